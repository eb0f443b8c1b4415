//! What the games show of one metric's difference.

use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use super::question::Pairing;
use super::sums::{Countings, PairedSums, is_paired};
use crate::stats::{Confidence, PairedDifference, Sample, Shift, games_needed, margin_wanted};

/// A difference, before it is judged.
pub(super) enum Evidence {
    /// Between two means, game for game.
    Paired {
        /// Among the finished games, and with the others counted to make it least and most.
        differences: [PairedDifference; 3],
        may_be_longer: [bool; 2],
    },
    /// Between two figures that each take a whole sample, or that are of tallies.
    Unpaired { metric: Metric, samples: Box<[Sample; 2]>, rotations: usize },
}

impl Evidence {
    /// The base's figure and the other's, and the evidence on their difference.
    ///
    /// `None` if a side has no such figure.
    pub(super) fn of(
        pairing: &Pairing<'_>,
        metric: &Metric,
        sums: &PairedSums,
    ) -> Option<([f64; 2], Self)> {
        if is_paired(metric) {
            return Self::paired(metric, sums, pairing.sides());
        }
        let Pairing { study, cases, seen } = pairing;
        let mut samples =
            sums.samples(cases.each_ref().map(|it| study.matchups[it.start].max_turns))?;
        samples.iter_mut().zip(seen).for_each(|(sample, it)| sample.tallies = it.tallies.clone());
        let value = |side: usize| samples[side].estimate(metric, Confidence::new(study.confidence));
        let values = [value(0)?.estimate, value(1)?.estimate];
        let (metric, rotations) = (metric.clone(), cases[0].len().max(cases[1].len()));
        Some((values, Self::Unpaired { metric, samples: Box::new(samples), rotations }))
    }

    pub(super) fn paired(
        metric: &Metric,
        sums: &PairedSums,
        sides: [Sides; 2],
    ) -> Option<([f64; 2], Self)> {
        let Countings { finished, least, most } = sums.pairs.get(metric)?;
        let means = finished.means()?;
        let step = if metric.is_share() { 1.0 } else { means[0].abs().max(1.0) };
        let is_advantage = *metric == Metric::FirstMoveAdvantage;
        let fair = sides.map(|it| if is_advantage { it.fair_share() } else { 0.0 });
        let mut differences =
            [finished.difference(step)?, least.difference(step)?, most.difference(step)?];
        differences.iter_mut().for_each(|it| it.estimate -= fair[1] - fair[0]);
        let may_be_longer = Shift::open_ends(metric, sums.unfinished());
        let values = [means[0] - fair[0], means[1] - fair[1]];
        Some((values, Self::Paired { differences, may_be_longer }))
    }

    pub(super) fn shift(&self, confidence: Confidence) -> Option<Shift> {
        match self {
            &Self::Paired { differences, may_be_longer } => {
                let [finished, least, most] = differences.map(|it| it.interval(confidence));
                Some(Shift { finished, least, most, may_be_longer })
            }
            // Rotations share their dice, so at worst they say no more than one of them does.
            Self::Unpaired { metric, samples, rotations } => Shift::of_samples(
                metric,
                samples.each_ref(),
                confidence.widened((*rotations as f64).sqrt()),
            ),
        }
    }

    /// The largest p-value under any way of counting the unfinished games; 1 if one turns it round.
    pub(super) fn p_value(&self, confidence: Confidence) -> Option<f64> {
        let Self::Paired { differences, may_be_longer } = self else { return None };
        let is_higher = differences[0].estimate > 0.0;
        let shorter_side = usize::from(!is_higher);
        let agree = differences.iter().all(|it| (it.estimate > 0.0) == is_higher);
        Some(match agree && !may_be_longer[shorter_side] {
            true => differences.iter().map(|it| it.p_value(confidence)).fold(0.0, f64::max),
            false => 1.0,
        })
    }

    /// The pairs that would show a true difference of 0 to be within `tolerance`.
    pub(super) fn pairs_needed(
        &self,
        pairs: u64,
        tolerance: f64,
        confidence: Confidence,
    ) -> Option<u64> {
        let (metric, samples, rotations) = match self {
            Self::Paired { differences, .. } => {
                return differences[0].pairs_needed(tolerance, confidence);
            }
            Self::Unpaired { metric, samples, rotations } => (metric, samples, *rotations),
        };
        let margin = |more: u64| {
            let samples =
                Box::new(samples.each_ref().map(|it| it.resized(it.totals.games / pairs * more)));
            let shift =
                Self::Unpaired { metric: metric.clone(), samples, rotations }.shift(confidence)?;
            Some(shift.margin())
        };
        let wanted = margin_wanted(margin(pairs)?, tolerance);
        games_needed(pairs, |more| margin(more).is_some_and(|it| it <= wanted))
    }
}
