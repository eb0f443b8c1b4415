//! The figures of a matchup that can be named: in tolerances, in requirements and in charts.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use ludometer_rules::text::{nearest, quoted, same_name};
use ludometer_rules::{Seat, Sides};
use serde::Deserialize;

use crate::{Error, Result, bail};

/// A figure of a matchup. `Display` gives its name, and `Ord` the order in which it is shown.
///
/// It is not `Copy`, so that a metric can carry a name that a title gives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Metric {
    /// The score of the side that moves first, less a fair share.
    FirstMoveAdvantage,
    /// The share of games that are drawn.
    DrawRate,
    /// The share of games that reach the cap on turns.
    UnfinishedRate,
    /// The mean length of the finished games.
    MeanTurns,
    /// The same in rounds.
    MeanRounds,
    /// The length of the game at some rank.
    Turns(Quantile),
    /// The same in rounds.
    Rounds(Quantile),
    /// Every seat's score. Only a tolerance is on it.
    Scores,
    /// The score of the seat at this index, which is its side's.
    Score(usize),
    /// The largest distance of a side's score from a fair share.
    Imbalance,
    /// A seat's mean points, over the games that gave any.
    MeanPoints,
    /// The mean a game, over all seats, of the tally with this name.
    Tally(String),
    /// The highest score of an item of the tally with this name, less the lowest.
    Spread(String),
    /// The mean score of the seats that have one item.
    Item {
        /// The tally's name.
        name: String,
        /// The item's [word](item_word).
        item: String,
    },
    /// The score of every item of a tally. Only a limit is on it, which one extreme decides.
    EveryItem {
        /// The tally's name.
        name: String,
        /// Whether that is the highest score, rather than the lowest.
        is_highest: bool,
    },
    /// The draws, the wins by every side and the unfinished games. Only `tune`'s default limit is on it.
    UndecidedRate,
    /// The score, over any rotations, of the bot that was given for this seat. Only grids show it.
    BotScore(usize),
}

/// A place among games that are in order of length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantile {
    /// The shortest.
    Min,
    /// The length that this percentage of the games do not pass.
    Percentile(u8),
    /// The longest.
    Max,
}

impl Quantile {
    /// The percentiles that have names.
    pub const PERCENTS: [u8; 4] = [50, 90, 95, 99];
}

/// What a game's length is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LengthUnit {
    /// One player's whole go.
    Turns,
    /// The most turns that one seat had.
    Rounds,
}

impl LengthUnit {
    /// The length of a game of so many `turns` and `seats`, if the turns went round. A round that has begun counts.
    pub fn count(self, turns: u32, seats: usize) -> u32 {
        match self {
            Self::Turns => turns,
            Self::Rounds => turns.div_ceil(seats as u32),
        }
    }

    /// Its name, in the plural.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Rounds => "rounds",
        }
    }
}

impl Metric {
    /// The metrics that every summary and comparison has, in the order shown.
    pub const BASIC: [Self; 4] =
        [Self::FirstMoveAdvantage, Self::DrawRate, Self::UnfinishedRate, Self::MeanTurns];

    /// What it is counted in, if it says how long games last.
    pub fn length_unit(&self) -> Option<LengthUnit> {
        match self {
            Self::MeanTurns | Self::Turns(_) => Some(LengthUnit::Turns),
            Self::MeanRounds | Self::Rounds(_) => Some(LengthUnit::Rounds),
            _ => None,
        }
    }

    /// Whether it says how long games last.
    pub fn is_length(&self) -> bool {
        self.length_unit().is_some()
    }

    /// The name of its tally, if it is one.
    pub fn tally(&self) -> Option<&str> {
        if let Self::Tally(name) = self { Some(name) } else { None }
    }

    /// The name of the tally whose items it is about, if it is about any.
    pub fn items(&self) -> Option<&str> {
        match self {
            Self::Spread(name) | Self::Item { name, .. } | Self::EveryItem { name, .. } => {
                Some(name)
            }
            _ => None,
        }
    }

    /// The name of the tally that it needs, for its amounts or for its items.
    pub fn needed_tally(&self) -> Option<&str> {
        self.tally().or(self.items())
    }

    /// Whether it is a share of all the games, finished or not.
    pub fn is_rate(&self) -> bool {
        matches!(self, Self::DrawRate | Self::UnfinishedRate | Self::UndecidedRate)
    }

    /// Whether it is a share of 1. Any other metric may grow for as long as a game goes on.
    pub fn is_share(&self) -> bool {
        !self.is_length() && !matches!(self, Self::MeanPoints | Self::Tally(_))
    }

    /// The rank of the game whose length it is, if it is that.
    pub fn quantile(&self) -> Option<Quantile> {
        match *self {
            Self::Turns(quantile) | Self::Rounds(quantile) => Some(quantile),
            _ => None,
        }
    }

    /// Whether it follows the score of one side, or of each.
    pub fn is_score(&self) -> bool {
        matches!(self, Self::FirstMoveAdvantage | Self::Scores | Self::Score(_) | Self::BotScore(_))
    }

    /// Whether a game between these `sides` can have it.
    pub fn exists_with(&self, sides: Sides) -> bool {
        match *self {
            Self::FirstMoveAdvantage | Self::Imbalance => !sides.is_single(),
            Self::Score(seat) => seat < sides.seats(),
            Self::BotScore(seat) => seat < sides.seats() && !sides.is_single(),
            _ => true,
        }
    }

    /// Whether it means the same in two games, which have these sides.
    pub fn is_comparable(&self, [own, others]: [Sides; 2]) -> bool {
        let is_alike = match self {
            Self::FirstMoveAdvantage | Self::Item { .. } | Self::Spread(_) => {
                own.count() == others.count()
            }
            // A win rate is one for any number of partners.
            _ if self.is_score() => own == others || (own.is_single() && others.is_single()),
            _ => true,
        };
        is_alike && self.exists_with(own) && self.exists_with(others)
    }

    /// Reads a value that it can have, or says what to give instead.
    pub(super) fn read_value(&self, text: &str) -> Result<f64, String> {
        let (range, remedy) = match (self, self.length_unit()) {
            (Self::FirstMoveAdvantage, _) => {
                (-1.0..=1.0, "a share from -1 to 1, as 0.01 for one percentage point".to_owned())
            }
            (_, Some(unit)) => (0.0..=f64::from(u32::MAX), format!("a number of {}", unit.noun())),
            (Self::Tally(_), _) => (f64::MIN..=f64::MAX, "an amount a game".to_owned()),
            (Self::MeanPoints, _) => (f64::MIN..=f64::MAX, "a number of points".to_owned()),
            _ => (0.0..=1.0, "a share from 0 to 1, as 0.1 for 10%".to_owned()),
        };
        text.trim().parse().ok().filter(|value| range.contains(value)).ok_or(remedy)
    }

    /// Reads any name that users may write, `scores` too.
    pub(super) fn named(name: &str) -> Result<Self> {
        match Self::of_tally(name)? {
            Some(Self::EveryItem { name, .. }) => bail!(
                "`*` stands for every item only in a limit; name one item, or use spread.{name}"
            ),
            Some(metric) => return Ok(metric),
            None => {}
        }
        let percentiles = Quantile::PERCENTS.map(Quantile::Percentile);
        let quantiles = [Quantile::Min].into_iter().chain(percentiles).chain([Quantile::Max]);
        let lengths = quantiles.flat_map(|it| [Self::Turns(it), Self::Rounds(it)]);
        let others = [Self::MeanRounds, Self::Imbalance, Self::Scores, Self::MeanPoints];
        let known = Self::BASIC.into_iter().chain(others).chain(lengths);
        let known: Vec<Self> = known.chain((0..Seat::LIMIT).map(Self::Score)).collect();
        let names: Vec<String> = known.iter().map(Self::to_string).collect();
        if let Some(place) = names.iter().position(|known| same_name(known, name)) {
            return Ok(known[place].clone());
        }
        let win_rate = same_name(name, "win_rate").then_some("score_1");
        let guess = win_rate.or_else(|| nearest(name, names.iter().map(String::as_str)));
        let guess = guess.map(|guess| format!("did you mean `{guess}`? ")).unwrap_or_default();
        bail!(
            "unknown metric {}; {guess}The metrics are first_move_advantage, imbalance, score_1 to \
             score_{}, draw_rate, unfinished_rate, mean_turns, turns_min, turns_median, turns_p90, \
             turns_p95, turns_p99, turns_max, the same lengths in rounds, as rounds_p95, \
             mean_points, tally.NAME, spread.NAME and item.NAME.ITEM",
            quoted(name),
            Seat::LIMIT
        )
    }

    /// Reads the name of the figure that a limit is on, which is an upper one or a lower.
    pub(super) fn limited(name: &str, is_upper: bool) -> Result<Self> {
        match Self::of_tally(name)? {
            Some(Self::EveryItem { name, .. }) => {
                Ok(Self::EveryItem { name, is_highest: is_upper })
            }
            _ => name.parse(),
        }
    }

    /// Reads a `name` that holds a tally's; `None` for any other.
    fn of_tally(name: &str) -> Result<Option<Self>> {
        let parts = name.split_once('.').map(|(kind, rest)| (kind, rest.trim()));
        let Some((kind, rest)) = parts.filter(|(_, rest)| !rest.is_empty()) else {
            return Ok(None);
        };
        Ok(Some(match rest.split_once('.').map(|(name, item)| (name.to_owned(), item)) {
            _ if same_name(kind, "tally") => Self::Tally(rest.to_owned()),
            _ if same_name(kind, "spread") => Self::Spread(rest.to_owned()),
            _ if !same_name(kind, "item") => return Ok(None),
            Some((name, "*")) => Self::EveryItem { name, is_highest: true },
            Some((name, item)) if !item.is_empty() => Self::Item { name, item: item_word(item) },
            _ => bail!(
                "{} names no item; write the tally's name and then the item, as item.hero.knight",
                quoted(name)
            ),
        }))
    }
}

/// An item's `text` as one word, as a rule file makes one of a move's: `Black_Knight`.
pub fn item_word(text: &str) -> String {
    let is_gap = |it: char| it.is_whitespace() || it.is_control() || matches!(it, ',' | ';');
    let word = text.split(is_gap).filter(|part| !part.is_empty()).join("_");
    if word.is_empty() { "_".to_owned() } else { word }
}

impl FromStr for Metric {
    type Err = Error;

    /// Reads the name of one figure.
    fn from_str(text: &str) -> Result<Self> {
        match Self::named(text.trim())? {
            Self::Scores => bail!(
                "`scores` stands for every seat only in a tolerance; name one seat, as score_2, \
                 or use imbalance"
            ),
            metric => Ok(metric),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstMoveAdvantage => f.write_str("first_move_advantage"),
            Self::DrawRate => f.write_str("draw_rate"),
            Self::UnfinishedRate => f.write_str("unfinished_rate"),
            Self::MeanTurns => f.write_str("mean_turns"),
            Self::MeanRounds => f.write_str("mean_rounds"),
            Self::Turns(quantile) => write!(f, "turns_{quantile}"),
            Self::Rounds(quantile) => write!(f, "rounds_{quantile}"),
            Self::Scores => f.write_str("scores"),
            Self::Score(seat) => write!(f, "score_{}", seat + 1),
            Self::Tally(name) => write!(f, "tally.{name}"),
            Self::Spread(name) => write!(f, "spread.{name}"),
            Self::Item { name, item } => write!(f, "item.{name}.{item}"),
            Self::EveryItem { name, .. } => write!(f, "item.{name}.*"),
            Self::Imbalance => f.write_str("imbalance"),
            Self::MeanPoints => f.write_str("mean_points"),
            Self::UndecidedRate => f.write_str("draw_rate+unfinished_rate"),
            Self::BotScore(seat) => write!(f, "bot{}_score", seat + 1),
        }
    }
}

impl fmt::Display for Quantile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Min => f.write_str("min"),
            Self::Percentile(50) => f.write_str("median"),
            Self::Percentile(percent) => write!(f, "p{percent}"),
            Self::Max => f.write_str("max"),
        }
    }
}

serde_plain::derive_serialize_from_display!(Metric);

impl TryFrom<String> for Metric {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        Self::named(&name)
    }
}
