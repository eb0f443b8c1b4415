//! What a move is worth, from the sums of its trials.

use ludometer_sim::runner::{MoveSums, Total};
use serde::Serialize;

use super::{Confidence, Estimate, Ratio, Term, rate};

/// The figures of one move, over the sampled decisions that offered it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MoveFigures {
    #[serde(rename = "move")]
    pub(crate) notation: String,
    /// That of a rule file's `choose`.
    pub(crate) line: Option<u32>,
    pub(crate) offered: u64,
    /// The share of them at which the bot picked it.
    pub(crate) picked: Estimate,
    /// The mover's score after it, less the mean after the other moves.
    pub(crate) worth: Estimate,
    /// The same in points, if every game gave some.
    pub(crate) points: Option<Estimate>,
    /// How often no other move did better, where the choice changed the result.
    pub(crate) best: Option<Estimate>,
}

impl MoveFigures {
    /// `None` for sums of no trial.
    pub(crate) fn of(sums: &MoveSums, confidence: Confidence) -> Option<Self> {
        let Total([offered, offered_squares, _]) = sums.offered;
        let ratio = |Total([part, squares, products])| {
            let total = Term { part, whole: offered };
            Ratio::of_sums(sums.games as f64, total, [squares, products, offered_squares])
        };
        // Halfway from −1 to 1, a worth is a share, whose interval has width even if all trials agree.
        let Total([worth, squares, products]) = sums.worth;
        let as_share = Total([
            worth.midpoint(offered),
            (squares + 2.0 * products + offered_squares) / 4.0,
            products.midpoint(offered_squares),
        ]);
        let (share, doubt) = (ratio(as_share).share(confidence)?, sums.doubt / offered);
        Some(Self {
            notation: sums.notation.clone(),
            line: sums.line,
            offered: offered as u64,
            picked: ratio(sums.picked).share(confidence)?,
            worth: Estimate {
                estimate: worth / offered,
                low: (2.0 * share.low - 1.0 - doubt).max(-1.0),
                high: (2.0 * share.high - 1.0 + doubt).min(1.0),
            },
            points: sums.points.and_then(|it| ratio(it).mean(confidence)),
            best: rate(sums.best, sums.decisive, confidence),
        })
    }
}
