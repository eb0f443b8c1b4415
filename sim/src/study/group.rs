//! One entry of a study, with its grid.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Matchup, Metric, Requirement, Tolerances};

/// One entry of a study: a variant on the command line, or a `[[matchup]]` of a file.
///
/// It stands for one matchup, or for one in each cell of a grid and each rotation of the bots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// The name that the user gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// That name, or else the variant's short name.
    pub label: String,
    /// The dimensions of its grid. The last one moves fastest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub axes: Vec<Axis>,
    /// Whether each cell is played in every distinct rotation of its bots.
    pub rotated: bool,
    /// The cells that make no game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<Skipped>,
    /// What its board files gave.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub board_files: Vec<BoardFile>,
    /// How far each metric may move. With none, and no limit, `check` lets no move or roll change.
    #[serde(default, skip_serializing_if = "Tolerances::is_empty")]
    pub tolerances: Tolerances,
    /// The limits that its figures must meet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<Requirement>,
    /// What its charts show, if the user chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
}

impl Group {
    /// The settings that make the cell of `matchup`, as users would write them.
    pub fn cell_of(&self, matchup: &Matchup) -> String {
        self.settings_of(matchup, |_| true)
    }

    /// Those of them whose key `is_wanted`.
    pub fn settings_of(&self, matchup: &Matchup, is_wanted: impl Fn(&String) -> bool) -> String {
        let places = self.axes.iter().zip(&matchup.cell).unique_by(|(axis, _)| &axis.key);
        let places = places.filter(|(axis, _)| is_wanted(&axis.key));
        let setting = |(axis, &place): (&Axis, &usize)| match matchup.options.get(&axis.key) {
            // Such an axis is one item of a list, and the option has the whole.
            Some(list) if axis.label != axis.key => format!("{}={list}", axis.key),
            _ => format!("{}={}", axis.key, axis.values[place]),
        };
        places.map(setting).join(",")
    }

    /// Whether `check` holds it against a baseline, as it does unless it has only targets.
    pub fn needs_baseline(&self) -> bool {
        self.requirements.is_empty() || !self.tolerances.is_empty()
    }
}

/// One dimension of a grid. A key with several ranges, as `piles=1..7+1..7`, has one for each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    /// The option or bot setting that varies, as `piles` or `bot.noise`.
    pub key: String,
    /// What to call the axis: the key, with the item's place if it has several, as `piles[2]`.
    pub label: String,
    /// Its values, as they are written.
    pub values: Vec<String>,
    /// In a `tune`: its value in the rules as they stand. If it is among those, it is written alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current: Option<String>,
}

impl Axis {
    /// The number of cells that these `axes` span.
    pub(crate) fn count_cells<'a>(axes: impl IntoIterator<Item = &'a Self>) -> usize {
        axes.into_iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul)
    }
}

/// What a board file gave, for a reader to hold against what was meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BoardFile {
    /// Its name and its board, as `a.csv: 30 squares, 4 ladders, 4 snakes`.
    pub read: String,
    /// The numbers and sheets that were not used, each with its line.
    pub left_out: Vec<String>,
}

/// A cell of a grid that makes no game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Skipped {
    /// Its settings, as `key=value,…`.
    pub cell: String,
    /// Why it makes no game.
    pub reason: String,
}
