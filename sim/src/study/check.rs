//! The result of a `check`, which a folder's manifest keeps since the baseline is not in the folder.

use serde::{Deserialize, Serialize};

use super::{Estimate, Metric, Requirement};

/// What a check says of a figure, a matchup or a whole file. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing changed, or too little to matter.
    Pass,
    /// The games are too few to tell.
    Inconclusive,
    /// A game changed where none may, a figure moved beyond its tolerance, or a target is missed.
    Fail,
}

/// The result of a check. It serialises to the document of `--json`, less its `format`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    /// The worst of the matchups' verdicts.
    pub verdict: Verdict,
    /// That verdict in a sentence.
    pub answer: String,
    /// The check file, as the user named it.
    pub file: String,
    /// Its baseline.
    pub baseline: String,
    /// The seed of the games.
    pub seed: u64,
    /// The level at which all the intervals hold together.
    pub confidence: f64,
    /// Words for a title or bot that has been revised since the baseline, if one has.
    pub revision: Option<String>,
    /// What became of each matchup, in the study's order.
    pub matchups: Vec<MatchupResult>,
    /// What no verdict covers, and a reader should know.
    #[serde(default)]
    pub warnings: Vec<String>,
}

/// What became of one matchup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchupResult {
    /// Its place in the study.
    pub matchup: usize,
    /// What it is called.
    pub name: String,
    /// The variant's canonical spelling.
    pub variant: String,
    /// Each seat's bot.
    pub bots: Vec<String>,
    /// The games that were played now.
    pub games: u64,
    /// Those that each seat won.
    pub wins: Vec<u64>,
    /// Those drawn by a rule.
    pub draws: u64,
    /// Those that a single side lost.
    #[serde(default)]
    pub losses: u64,
    /// Those that reached the cap on turns.
    pub unfinished: u64,
    /// The games that the baseline has of it; 0 if it has only targets.
    pub baseline_games: u64,
    /// The worst verdict of its differences and targets; without either, whether no game changed.
    pub verdict: Verdict,
    /// Whether each game of the baseline was played again, move for move.
    pub unchanged: bool,
    /// The earliest changed game that can be named.
    pub change: Option<ChangedGames>,
    /// A sentence for each of its settings that is not the baseline's.
    pub edits: Vec<String>,
    /// Each figure that has a tolerance.
    pub differences: Vec<MetricResult>,
    /// Each limit that it must meet.
    #[serde(default)]
    pub targets: Vec<TargetResult>,
}

/// Games that are not played as they were.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedGames {
    /// A game that changed, if one can be named.
    pub game: Option<u64>,
    /// If none can: the first and last of a range in which several did.
    pub among: Option<[u64; 2]>,
    /// Whether all the games before that game or range are unchanged.
    pub is_first: bool,
    /// The command that shows the game, or the range, as it is played now.
    pub replay: String,
}

/// How far one figure has moved since the baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MetricResult {
    /// The figure.
    pub metric: Metric,
    /// Its value in the baseline, unless no game finished.
    pub baseline: Option<f64>,
    /// Its value now, unless no game finished.
    pub now: Option<f64>,
    /// Now less then, with an interval that allows for both samples.
    pub difference: Option<Estimate>,
    /// The largest difference that does not matter.
    pub tolerance: f64,
    /// Whether the interval lies within the tolerance, outside it, or across its edge.
    pub verdict: Verdict,
    /// If inconclusive: the games, here and in the baseline, that would pass an unmoved figure.
    pub games_needed: Option<u64>,
    /// If inconclusive: the games that would do so without a new baseline, if it has enough.
    pub games_needed_with_this_baseline: Option<u64>,
    /// The exact values, if they decided.
    pub exact: Option<ExactChange>,
    /// Why it is inconclusive, if unfinished games make it so.
    pub reason: Option<String>,
}

/// A figure that was worked out from the rules, both for the baseline and now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExactChange {
    /// Its value in the baseline.
    pub baseline: f64,
    /// Its value now.
    pub now: f64,
}

/// Whether one figure meets its limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetResult {
    /// The limit.
    pub require: Requirement,
    /// The figure in the finished games, unless there is none.
    pub value: Option<Estimate>,
    /// Whose figure that is, for a limit on every item.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// Its exact value, if that decided.
    pub exact: Option<f64>,
    /// Whether the interval meets the limit, lies beyond it, or across it.
    pub verdict: Verdict,
    /// Why it is inconclusive, if unfinished games make it so.
    pub reason: Option<String>,
    /// If inconclusive for another reason: about how many games would tell, if the estimate holds.
    pub games_needed: Option<u64>,
}

serde_plain::derive_display_from_serialize!(Verdict);
