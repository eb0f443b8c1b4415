//! A result folder's figures: what `--json` prints, and what the terminal and the report show.

mod exact;
mod figures;
mod files;
mod pooled;
mod warnings;

use std::collections::BTreeMap;

use ludometer_sim::store::{Folder, Shard};
use ludometer_sim::study::Skipped;
use ludometer_sim::{Registry, Result};
use serde::Serialize;

use crate::answers::Answer;

pub use figures::Figures;
pub use pooled::{BotScore, Pooled};
pub use warnings::Warning;

/// The figures of a result folder. It serialises to the document of `--json`, less its `format`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The folder, as the user named it.
    pub out: String,
    /// The study's seed.
    pub seed: u64,
    /// The level of every interval.
    pub confidence: f64,
    /// Whether the folder holds every game of its study.
    pub complete: bool,
    /// The share of the study that the folder is for, if not all.
    pub shard: Option<Shard>,
    /// The answer of `compare`, `ladder`, `tune` or `check`.
    #[serde(flatten)]
    pub answer: Option<Answer>,
    /// The figures of every matchup of the study, in its order.
    pub matchups: Vec<Figures>,
    /// The figures of each set of rotations, taken together.
    pub pooled: Vec<Pooled>,
    /// The cells of grids that make no game.
    pub skipped: Vec<Skipped>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<Warning>,
}

impl Summary {
    /// Reads every part of `folder`, and works out its figures.
    ///
    /// `registry` serves for exact answers and replays, which are left out for a title that it lacks.
    pub fn of(registry: &Registry, folder: &Folder) -> Result<Self> {
        let study = folder.study();
        let matchups = Figures::of_all(registry, folder)?;
        let pooled = Pooled::of_all(folder)?;
        let answer = Answer::of(folder, &matchups, &pooled)?;
        Ok(Self {
            out: folder.path().display().to_string(),
            seed: study.seed,
            confidence: study.confidence,
            complete: folder.is_complete(),
            shard: folder.manifest().shard,
            pooled,
            skipped: study.groups.iter().flat_map(|group| group.skipped.clone()).collect(),
            warnings: warnings::of(folder, &matchups, answer.as_ref()),
            answer,
            matchups,
        })
    }
}

/// The value of each option of a title, by name.
type OptionValues = BTreeMap<String, ludometer_rules::options::Value>;
