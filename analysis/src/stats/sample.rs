//! A matchup's games, as far as its metrics need them.

use ludometer_sim::End;
use ludometer_sim::study::Quantile;

use super::{Confidence, Estimate, LengthCount, Totals};

/// Some games of one matchup.
pub(crate) struct Sample<'s> {
    pub(crate) totals: &'s Totals,
    /// In order of length.
    pub(crate) lengths: &'s [LengthCount],
    pub(crate) max_turns: u32,
}

impl Sample<'_> {
    /// The largest distance of a seat's score from a fair share; `None` without a finished game.
    pub(crate) fn imbalance(&self, confidence: Confidence) -> Option<Estimate> {
        let seats = self.totals.seats();
        // Of two seats, each one's score gives the other's.
        let confidence = confidence.shared_among(if seats > 2 { seats } else { 1 });
        (0..seats).try_fold(Estimate::around(0.0, 0.0), |worst, seat| {
            let gap = self.totals.score(seat, confidence)?.shifted(-self.totals.fair_share());
            Some(Estimate {
                estimate: worst.estimate.max(gap.estimate.abs()),
                low: worst.low.max(gap.low).max(-gap.high),
                high: worst.high.max(gap.high).max(-gap.low),
            })
        })
    }

    /// A quantile of the finished games' lengths, by nearest rank; `None` without any.
    pub(crate) fn finished_length(&self, quantile: Quantile) -> Option<u32> {
        let games = Some(self.totals.finished()).filter(|&games| games > 0)?;
        Some(self.length_at(match quantile {
            Quantile::Min => 1,
            Quantile::Percentile(percent) => (games * u64::from(percent)).div_ceil(100),
            Quantile::Max => games,
        }) as u32)
    }

    /// The length of the game that is `rank`th shortest, from 1. Unfinished games are endless.
    pub(crate) fn length_at(&self, rank: u64) -> f64 {
        let mut seen = 0;
        let mut finished = self.lengths.iter().filter(|count| count.end != End::Unfinished);
        let found = finished.find(|count| {
            seen += count.games;
            seen >= rank
        });
        if rank == 0 { 0.0 } else { found.map_or(f64::INFINITY, |count| count.turns.into()) }
    }
}
