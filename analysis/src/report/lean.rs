//! The report's own verdicts, which allow for how many it gives.

use ludometer_sim::study::Metric;

use super::case::Case;
use super::source::Source;
use crate::chart::Point;
use crate::stats::Estimate;
use crate::text::NEGLIGIBLE;

/// How a side fares against an equal share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lean {
    Ahead,
    Behind,
    /// Its interval excludes an equal share, but that is likely to be chance.
    Chance,
    /// Its interval holds an equal share.
    Unseen,
    /// The unfinished games could turn round what the finished ones show.
    Unsettled,
}

impl Source<'_> {
    /// Whether some of `estimates` differ by more than chance would give among so many.
    pub(super) fn differ(&self, estimates: &[Estimate]) -> bool {
        let widened = estimates.iter().map(|&it| self.widened(it, estimates.len()));
        let narrowed = |(low, high): (f64, f64), it: Estimate| (low.max(it.low), high.min(it.high));
        let (low, high) = widened.fold((f64::MIN, f64::MAX), narrowed);
        low > high
    }

    /// Whom the first move favours in `case`, allowing for how many cases the report judges.
    pub(super) fn lean(&self, case: &Case) -> Option<Lean> {
        self.lean_among(case, case.advantage(), self.single_count)
    }

    /// How each side of `case` fares, allowing for how many sides and cases the report judges.
    pub(super) fn leans(&self, case: &Case) -> Option<Vec<Lean>> {
        let (sides, fair) = (case.sides(), case.sides().fair_share());
        let leans = sides.captains().map(|seat| {
            let Point { sampled, exact } = case.point(&Metric::Score(seat.index()));
            let gap = Point {
                sampled: sampled.map(|it| it.shifted(-fair)),
                exact: exact.map(|it| it - fair),
            };
            self.lean_among(case, gap, self.single_count * sides.count())
        });
        leans.collect()
    }

    /// What a side's `gap` from an equal share amounts to, as one of so many that are `judged`.
    fn lean_among(&self, case: &Case, gap: Point, judged: usize) -> Option<Lean> {
        let (sampled, exact) = (gap.sampled?, gap.exact);
        let is_belied = exact.is_some_and(|it| it * sampled.estimate.signum() < NEGLIGIBLE);
        let strict =
            if exact.is_some() { sampled } else { self.widened_gap(case, sampled, judged) };
        let is_shown = !strict.covers(0.0) && !is_belied;
        let is_open = case.is_cut_short();
        Some(match is_shown {
            true if sampled.estimate > 0.0 => Lean::Ahead,
            true => Lean::Behind,
            false if is_open => Lean::Unsettled,
            false if sampled.covers(0.0) => Lean::Unseen,
            false => Lean::Chance,
        })
    }

    /// Bonferroni's interval for a side's `gap`, in which the part that unfinished games add stays as it is.
    fn widened_gap(&self, case: &Case, gap: Estimate, judged: usize) -> Estimate {
        let (open, score) = (case.unfinished_share(), gap.estimate + case.sides().fair_share());
        let [least, most] = [gap.estimate - open * score, gap.estimate + open * (1.0 - score)]
            .map(|estimate| self.widened(Estimate { estimate, ..gap }, judged));
        Estimate { low: least.low, high: most.high, ..gap }
    }

    /// Bonferroni's interval for one of so many `estimates`.
    pub(super) fn widened(&self, it: Estimate, estimates: usize) -> Estimate {
        let stretch = self.confidence.shared_among(estimates).z() / self.confidence.z();
        let [low, high] = [it.low, it.high].map(|end| it.estimate + (end - it.estimate) * stretch);
        Estimate { low, high, ..it }
    }
}
