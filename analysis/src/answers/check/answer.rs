//! What a check made of a folder's games, from the result that its manifest keeps.

use ludometer_sim::study::check::CheckResult;
use serde::Serialize;

use super::words;

/// What a check made of a folder's games.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    /// The verdict, in sentences.
    pub(crate) answer: Vec<String>,
    /// The result, as it was given.
    #[serde(rename = "ruling")]
    pub(crate) result: CheckResult,
}

impl Checked {
    pub(in crate::answers) fn of(result: &CheckResult) -> Self {
        let answer = [result.answer.clone()].into_iter().chain(words::next_steps(result)).collect();
        Self { answer, result: result.clone() }
    }
}
