//! A result folder's figures: what `--json` prints, and what the terminal and the report show.

mod columns;
mod parquet;
mod warnings;

use ludometer_sim::runner::Inspector;
use ludometer_sim::store::{Folder, Shard, files};
use ludometer_sim::study::{BoardFile, Skipped};
use ludometer_sim::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::answers::Answer;
use crate::figures::{Figures, Pooled};
use crate::tables::polars_failed;
use crate::text::json_document;
use columns::MatchupColumns;
pub use warnings::Warning;
pub(crate) use warnings::incomplete;

/// The figures of a result folder. It serialises to the document of `--json`, less its `format`.
#[derive(Clone, Debug, Serialize)]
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
    pub(crate) answer: Option<Answer>,
    /// The figures of every matchup of the study, in its order.
    pub matchups: Vec<Figures>,
    /// The figures of each set of rotations, taken together.
    pub(crate) pooled: Vec<Pooled>,
    /// The cells of grids that make no game.
    pub skipped: Vec<Skipped>,
    /// What the study's board files gave.
    pub board_files: Vec<BoardFile>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<Warning>,
}

impl Summary {
    /// Reads every part of `folder`, and works out its figures.
    pub fn of(inspector: &Inspector, folder: &Folder) -> Result<Self> {
        let study = folder.study();
        let matchups = Figures::of_all(inspector, folder)?;
        let pooled = Pooled::of_all(folder)?;
        let answer = Answer::of(inspector, folder, &matchups, &pooled)?;
        Ok(Self {
            out: folder.path().display().to_string(),
            seed: study.seed,
            confidence: study.confidence,
            complete: folder.is_complete(),
            shard: folder.manifest().shard,
            pooled,
            skipped: study.groups.iter().flat_map(|group| group.skipped.clone()).collect(),
            board_files: study.board_files().cloned().collect(),
            warnings: warnings::of(inspector, folder, &matchups, answer.as_ref()),
            answer,
            matchups,
        })
    }

    /// Writes `summary.json`, `summary.csv` and the small Parquet files into the folder that it sums up.
    ///
    /// A report that tells of other figures is removed first.
    pub fn write(&self, folder: &Folder) -> Result<()> {
        let (json, path) = (json_document(self), folder.path());
        let stored = std::fs::read_to_string(path.join(files::SUMMARY_JSON));
        if !stored.is_ok_and(|it| it == json || self.was_renamed(&it)) {
            files::remove_report(path)?;
        }
        let columns = MatchupColumns::of(folder.study(), &self.matchups);
        let csv =
            columns.csv().map_err(|error| Error::damaged(format!("cannot encode CSV: {error}")))?;
        files::write(path, files::MATCHUPS, &columns.parquet().map_err(polars_failed)?)?;
        if !folder.tally_parts().is_empty() {
            let places = parquet::places(&self.matchups).map_err(polars_failed)?;
            files::write(path, files::PLACES, &places)?;
        }
        if folder.study().tries_moves() {
            files::write(
                path,
                files::MOVES,
                &parquet::moves(&self.matchups).map_err(polars_failed)?,
            )?;
        }
        files::write(path, files::SUMMARY_CSV, &csv)?;
        files::write(path, files::SUMMARY_JSON, json.as_bytes())
    }

    /// Whether a `stored` summary is this one, but for the name by which its folder was called.
    fn was_renamed(&self, stored: &str) -> bool {
        #[derive(Deserialize)]
        struct Name {
            out: String,
        }
        let out = serde_json::from_str(stored).map(|Name { out }| out);
        out.is_ok_and(|out| {
            out != self.out && json_document(&Self { out, ..self.clone() }) == stored
        })
    }
}
