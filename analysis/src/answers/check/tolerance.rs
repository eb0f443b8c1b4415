//! How far a figure has moved since the baseline, held against its tolerance.

use ludometer_sim::study::Metric;
use ludometer_sim::study::check::{MetricResult, Verdict};

use crate::stats::{Confidence, Estimate, Totals, games_needed, margin_wanted};

/// The games of a matchup, then or now.
#[derive(Clone, Debug)]
pub(super) struct Side {
    pub(super) totals: Totals,
    pub(super) max_turns: u32,
}

impl Side {
    fn resized(&self, games: u64) -> Self {
        Self { totals: self.totals.resized(games), max_turns: self.max_turns }
    }
}

/// A tolerance on one figure, and the level at which it is judged.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tolerance<'m> {
    pub(super) metric: &'m Metric,
    pub(super) most: f64,
    pub(super) confidence: Confidence,
}

impl Tolerance<'_> {
    pub(super) fn judge(self, was: &Side, now: &Side) -> MetricResult {
        let verdict = self.verdict(was, now);
        let needed = (verdict == Verdict::Inconclusive).then(|| self.needed(was, now)).flatten();
        MetricResult {
            games_needed: needed.map(|(each, _)| each),
            games_needed_with_this_baseline: needed.and_then(|(_, alone)| alone),
            verdict,
            ..self.passed(was, now)
        }
    }

    /// The games that are needed on each side, and those needed now if the baseline can stay.
    fn needed(self, was: &Side, now: &Side) -> Option<(u64, Option<u64>)> {
        let margin = |was: &Side, now: &Side| {
            let Estimate { estimate, low, high } = self.difference(was, now)?;
            Some((high - estimate).max(estimate - low))
        };
        let wanted = margin_wanted(margin(was, now)?, self.most);
        let suffice = |was: &Side, now: &Side| margin(was, now).is_some_and(|it| it <= wanted);
        let fewer = was.totals.games.min(now.totals.games);
        let each = games_needed(fewer, |games| suffice(&was.resized(games), &now.resized(games)))?;
        let alone = games_needed(now.totals.games, |games| suffice(was, &now.resized(games)));
        // A baseline that is barely enough takes more games than a new one and its check together.
        Some((each, alone.filter(|&alone| alone <= 2 * each)))
    }

    /// The figures of games that did not change, and so pass however wide the interval.
    pub(super) fn passed(self, was: &Side, now: &Side) -> MetricResult {
        MetricResult {
            metric: self.metric.clone(),
            baseline: self.figure(was).map(|figure| figure.estimate),
            now: self.figure(now).map(|figure| figure.estimate),
            difference: self.difference(was, now),
            tolerance: self.most,
            verdict: Verdict::Pass,
            games_needed: None,
            games_needed_with_this_baseline: None,
        }
    }

    fn figure(self, side: &Side) -> Option<Estimate> {
        side.totals.metric(self.metric, side.max_turns, self.confidence)
    }

    /// Adds the two samples' variances, as each one's own interval shows them on the side that
    /// counts. For rates this is Newcombe's interval, which keeps its width when both are 0.
    fn difference(self, was: &Side, now: &Side) -> Option<Estimate> {
        let (was, now) = (self.figure(was)?, self.figure(now)?);
        let estimate = now.estimate - was.estimate;
        let [down, up] = [f64::MIN, f64::MAX].map(|towards| {
            let [was, now] = reaches(was, now, towards);
            (was * was + now * now).sqrt()
        });
        Some(Estimate { estimate, low: estimate - down, high: estimate + up })
    }

    fn verdict(self, was: &Side, now: &Side) -> Verdict {
        let most = self.most;
        match self.difference(was, now) {
            Some(Estimate { low, high, .. }) if -most <= low && high <= most => Verdict::Pass,
            Some(Estimate { low, high, .. }) if most < low || high < -most => Verdict::Fail,
            _ => Verdict::Inconclusive,
        }
    }
}

/// How far the intervals then and now each let their difference reach, upwards or downwards.
fn reaches(was: Estimate, now: Estimate, towards: f64) -> [f64; 2] {
    if towards > now.estimate - was.estimate {
        [was.estimate - was.low, now.high - now.estimate]
    } else {
        [was.high - was.estimate, now.estimate - now.low]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn side(wins: [u64; 2], draws: u64) -> Side {
        let games = wins[0] + wins[1] + draws;
        let totals = Totals { games, wins: wins.into(), draws, ..Totals::default() };
        Side { totals, max_turns: 100 }
    }

    fn limit(metric: &Metric, most: f64) -> Tolerance<'_> {
        Tolerance { metric, most, confidence: Confidence::new(0.95) }
    }

    #[test]
    fn a_score_has_both_variances() {
        let (was, now) = (side([5_000, 5_000], 0), side([20_800, 19_200], 0));
        let shift = limit(&Metric::FirstMoveAdvantage, 0.01).judge(&was, &now);
        let Estimate { estimate, low, high } = shift.difference.unwrap();
        let margin = 1.959_964 * (0.25 / 10_000.0 + 0.52 * 0.48 / 40_000.0_f64).sqrt();
        assert!((estimate - 0.02).abs() < 1e-12);
        assert!((high - 0.02 - margin).abs() < 1e-5 && (0.02 - low - margin).abs() < 1e-5);
    }

    #[test]
    fn a_rate_that_was_never_seen_is_still_uncertain() {
        let never = side([5, 5], 0);
        let difference = limit(&Metric::DrawRate, 0.01).difference(&never, &never).unwrap();
        // Wilson's upper limit for 0 in 10 is z² / (10 + z²).
        assert!((difference.high - 0.277_53).abs() < 1e-5 && difference.low == -difference.high);
    }

    #[test]
    fn the_verdict_follows_the_whole_interval_on_either_side() {
        // The difference is ±0.02, give or take 0.0139.
        let (even, ahead) = (side([5_000, 5_000], 0), side([5_200, 4_800], 0));
        for (was, now) in [(&even, &ahead), (&ahead, &even)] {
            let verdict = |most| limit(&Metric::FirstMoveAdvantage, most).verdict(was, now);
            assert_eq!(verdict(0.006), Verdict::Fail);
            assert_eq!(verdict(0.007), Verdict::Inconclusive);
            assert_eq!(verdict(0.033), Verdict::Inconclusive);
            assert_eq!(verdict(0.034), Verdict::Pass);
        }
    }

    fn needed(limit: Tolerance<'_>, was: &Side, now: &Side) -> (Option<u64>, Option<u64>) {
        let shift = limit.judge(was, now);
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
