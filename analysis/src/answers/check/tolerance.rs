//! How far a figure has moved since the baseline, held against its tolerance.

use ludometer_sim::study::Metric;
use ludometer_sim::study::check::{ExactChange, MetricResult, Verdict};

use crate::answers::unfinished;
use crate::stats::{
    Bounds, Confidence, Exact, ROUNDING, Sample, Shift, games_needed, margin_wanted,
};

/// A matchup in the baseline, and now.
#[derive(Clone, Copy)]
pub(crate) struct Versions<'s> {
    pub(crate) samples: [&'s Sample; 2],
    /// If both have exact values.
    pub(crate) exact: Option<[&'s Exact; 2]>,
}

impl Versions<'_> {
    /// How far `metric` has moved: exactly, if that is known, and otherwise by the samples.
    pub(super) fn shift(self, metric: &Metric, confidence: Confidence) -> Option<Shift> {
        match self.exact {
            Some(exact) => Shift::of_exact(metric, exact),
            None => Shift::of_samples(metric, self.samples, confidence),
        }
    }

    fn unfinished(self) -> [f64; 2] {
        let sampled = self.samples.map(|it| it.totals.unfinished_share());
        self.exact.map_or(sampled, |exact| exact.map(Exact::unfinished))
    }
}

/// A tolerance on one figure, and the level at which it is judged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance<'m> {
    pub(crate) metric: &'m Metric,
    pub(crate) most: f64,
    pub(crate) confidence: Confidence,
}

impl Tolerance<'_> {
    pub(crate) fn judge(self, versions: Versions<'_>) -> MetricResult {
        // The rules give no tally exactly, and not every game's rounds or points.
        let are_given = |both: &[&Exact; 2]| both.iter().all(|it| it.read(self.metric).is_some());
        let versions = Versions { exact: versions.exact.filter(are_given), ..versions };
        let mut result =
            MetricResult { verdict: Verdict::Inconclusive, ..self.passed(versions.samples) };
        let Some(shift) = versions.shift(self.metric, self.confidence) else { return result };
        let most = if versions.exact.is_some() { self.most + ROUNDING } else { self.most };
        let verdict = |range: Bounds| match range {
            _ if range.is_within(most) => Verdict::Pass,
            _ if range.is_beyond(most) => Verdict::Fail,
            _ => Verdict::Inconclusive,
        };
        result.verdict = verdict(shift.range());
        result.exact = versions.exact.and_then(|[was, now]| {
            Some(ExactChange { baseline: was.value(self.metric)?, now: now.value(self.metric)? })
        });
        if result.verdict != Verdict::Inconclusive {
            return result;
        }
        let would_decide = verdict(shift.finished_range()) != Verdict::Inconclusive;
        if versions.exact.is_some() || shift.hangs_on_unfinished(most, would_decide) {
            let [was, now] = versions.unfinished();
            result.reason = Some(unfinished::of_shift(
                self.metric,
                &shift,
                [("the baseline", was), ("this check", now)],
            ));
        } else if let Some((each, alone)) = self.needed(versions.samples) {
            (result.games_needed, result.games_needed_with_this_baseline) = (Some(each), alone);
        }
        result
    }

    /// The games that are needed on each side, and those needed now if the baseline can stay.
    fn needed(self, [was, now]: [&Sample; 2]) -> Option<(u64, Option<u64>)> {
        let margin = |was: &Sample, now: &Sample| {
            Some(Shift::of_samples(self.metric, [was, now], self.confidence)?.margin())
        };
        let wanted = margin_wanted(margin(was, now)?, self.most);
        let suffice = |was: &Sample, now: &Sample| margin(was, now).is_some_and(|it| it <= wanted);
        let fewer = was.totals.games.min(now.totals.games);
        let each = games_needed(fewer, |games| suffice(&was.resized(games), &now.resized(games)))?;
        let alone = games_needed(now.totals.games, |games| suffice(was, &now.resized(games)));
        // A baseline that is barely enough takes more games than a new one and its check together.
        Some((each, alone.filter(|&alone| alone <= 2 * each)))
    }

    /// The figures of games that did not change, and so pass however wide the interval.
    pub(super) fn passed(self, samples: [&Sample; 2]) -> MetricResult {
        let [baseline, now] =
            samples.map(|it| Some(it.estimate(self.metric, self.confidence)?.estimate));
        MetricResult {
            metric: self.metric.clone(),
            baseline,
            now,
            difference: Shift::of_samples(self.metric, samples, self.confidence)
                .map(|it| it.reported(self.metric)),
            tolerance: self.most,
            verdict: Verdict::Pass,
            games_needed: None,
            games_needed_with_this_baseline: None,
            exact: None,
            reason: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Estimate, Totals};

    fn side(wins: [u64; 2], draws: u64) -> Sample {
        let totals = Totals::of_seats(&wins, draws, 0);
        Sample { totals, lengths: None, rounds: None, max_turns: 100, tallies: None, points: None }
    }

    fn versions<'s>(was: &'s Sample, now: &'s Sample) -> Versions<'s> {
        Versions { samples: [was, now], exact: None }
    }

    fn limit(metric: &Metric, most: f64) -> Tolerance<'_> {
        Tolerance { metric, most, confidence: Confidence::new(0.95) }
    }

    #[test]
    fn a_score_has_both_variances() {
        let (was, now) = (side([5_000, 5_000], 0), side([20_800, 19_200], 0));
        let shift = limit(&Metric::FirstMoveAdvantage, 0.01).judge(versions(&was, &now));
        let Estimate { estimate, low, high } = shift.difference.unwrap();
        let margin = 1.959_964 * (0.25 / 10_000.0 + 0.52 * 0.48 / 40_000.0_f64).sqrt();
        assert!((estimate - 0.02).abs() < 1e-12);
        assert!((high - 0.02 - margin).abs() < 1e-5 && (0.02 - low - margin).abs() < 1e-5);
    }

    #[test]
    fn a_rate_that_was_never_seen_is_still_uncertain() {
        let never = side([5, 5], 0);
        let difference =
            limit(&Metric::DrawRate, 0.01).judge(versions(&never, &never)).difference.unwrap();
        // Wilson's upper limit for 0 in 10 is z² / (10 + z²).
        assert!((difference.high - 0.277_53).abs() < 1e-5 && difference.low == -difference.high);
    }

    #[test]
    fn the_verdict_follows_the_whole_interval_on_either_side() {
        // The difference is ±0.02, give or take 0.0139.
        let (even, ahead) = (side([5_000, 5_000], 0), side([5_200, 4_800], 0));
        for (was, now) in [(&even, &ahead), (&ahead, &even)] {
            let verdict =
                |most| limit(&Metric::FirstMoveAdvantage, most).judge(versions(was, now)).verdict;
            assert_eq!(verdict(0.006), Verdict::Fail);
            assert_eq!(verdict(0.007), Verdict::Inconclusive);
            assert_eq!(verdict(0.033), Verdict::Inconclusive);
            assert_eq!(verdict(0.034), Verdict::Pass);
        }
    }

    fn needed(limit: Tolerance<'_>, was: &Sample, now: &Sample) -> (Option<u64>, Option<u64>) {
        let shift = limit.judge(versions(was, now));
        (shift.games_needed, shift.games_needed_with_this_baseline)
    }

    #[test]
    fn the_games_needed_leave_half_the_tolerance_whatever_the_estimate() {
        let limit = limit(&Metric::FirstMoveAdvantage, 0.01);
        for wins in [1_000, 1_019, 1_020, 1_021, 1_060] {
            let now = side([wins, 2_000 - wins], 0);
            // z² (¼ + ¼) / 0.005² is 76,829.
            assert_eq!(needed(limit, &side([1_000, 1_000], 0), &now), (Some(77_000), None));
            let ample = side([500_000, 500_000], 0);
            assert_eq!(needed(limit, &ample, &now), (Some(77_000), Some(40_000)));
            assert_eq!(needed(limit, &side([20_000, 20_000], 0), &now), (Some(77_000), None));
        }
    }

    #[test]
    fn a_narrow_interval_on_the_edge_is_halved() {
        let (was, now) = (side([5_100, 5_100], 0), side([6_120, 4_080], 0));
        let needed = |most| needed(limit(&Metric::FirstMoveAdvantage, most), &was, &now);
        assert_eq!(needed(0.1), (Some(41_000), None));
        assert_eq!(needed(0.2), (None, None));
    }

    #[test]
    fn a_rate_that_was_never_seen_narrows_with_the_games_themselves() {
        let never = side([5, 5], 0);
        // z² / (n + z²) is 0.005 at 765 games.
        assert_eq!(needed(limit(&Metric::DrawRate, 0.01), &never, &never), (Some(770), None));
        assert_eq!(needed(limit(&Metric::DrawRate, 0.0), &never, &never), (None, None));
    }
}
