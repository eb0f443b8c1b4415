//! What a move is worth, from the sums of its trials.

use ludometer_sim::runner::{MoveSums, Total};
use serde::Serialize;

use super::{Confidence, Estimate, MAX_UNFINISHED, Ratio, Term, rate};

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
    /// The same in points, if nearly every game gave some.
    pub(crate) points: Option<Estimate>,
    /// How often no other move did better, where the choice changed the result.
    pub(crate) best: Option<Estimate>,
}

impl MoveFigures {
    /// `None` for sums of no trial.
    pub(crate) fn of(sums: &MoveSums, confidence: Confidence) -> Option<Self> {
        let ratio = |it: Total| {
            let squares = [it.amount_squared, it.amount_times_offers, it.offers_squared];
            Ratio::of_sums(it.games as f64, Term { part: it.amount, whole: it.offers }, squares)
        };
        // Halfway from −1 to 1, a worth is a share, whose interval has width even if all trials agree.
        let Total { amount, offers, amount_squared, amount_times_offers, offers_squared, .. } =
            sums.worth;
        let as_share = Total {
            amount: amount.midpoint(offers),
            amount_squared: (amount_squared + 2.0 * amount_times_offers + offers_squared) / 4.0,
            amount_times_offers: amount_times_offers.midpoint(offers_squared),
            ..sums.worth
        };
        let (share, doubt) = (ratio(as_share).share(confidence)?, sums.doubt / offers);
        let has_points = sums.points.offers >= offers * (1.0 - MAX_UNFINISHED);
        let best = sums.only_best + sums.joint_best;
        Some(Self {
            notation: sums.notation.clone(),
            line: sums.line,
            offered: offers as u64,
            picked: ratio(sums.picked).share(confidence)?,
            worth: Estimate {
                estimate: amount / offers,
                low: (2.0 * share.low - 1.0 - doubt).max(-1.0),
                high: (2.0 * share.high - 1.0 + doubt).min(1.0),
            },
            points: ratio(sums.points).mean(confidence).filter(|_| has_points),
            best: rate(best, best + sums.beaten, confidence),
        })
    }
}
