//! What the sections are written from: the summary, arranged by entry and by cell.

use ludometer_rules::{Spec, Variant};
use ludometer_sim::runner::Inspector;
use ludometer_sim::solver::Value;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Axis, Group, Matchup, Metric, Question, Study};

use crate::chart::Point;
use crate::figures::{Figures, Pooled};
use crate::stats::{Confidence, Estimate, MAX_UNFINISHED};
use crate::summary::Summary;
use crate::text::Unit;

/// The most matchups that are described in full.
pub(super) const MAX_DESCRIBED: usize = 32;

pub(super) struct Source<'s> {
    pub inspector: &'s Inspector<'s>,
    pub folder: &'s Folder,
    pub study: &'s Study,
    pub summary: &'s Summary,
    pub confidence: Confidence,
    /// One for each group of the study that has a matchup, but for the meetings of a ladder.
    pub entries: Vec<GroupFigures<'s>>,
    /// How many of them have one cell.
    pub single_count: usize,
}

/// How a seat fares against an equal share.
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

/// A group of the study, with its results.
pub(super) struct GroupFigures<'s> {
    /// The group's place in the study.
    pub place: usize,
    pub group: &'s Group,
    /// One, unless it is a grid.
    pub cases: Vec<Case<'s>>,
}

/// One variant with one set of bots: a matchup, or the rotations of one.
pub(super) struct Case<'s> {
    pub group: &'s Group,
    /// The matchup with the bots seated as they were given.
    pub matchup: &'s Matchup,
    /// That matchup's figures, then those of its other rotations.
    pub rotations: &'s [Figures],
    pub pooled: Option<&'s Pooled>,
}

impl<'s> Source<'s> {
    pub(super) fn new(
        inspector: &'s Inspector<'s>,
        folder: &'s Folder,
        summary: &'s Summary,
    ) -> Self {
        let study = folder.study();
        let case = |rotations: &'s [Figures]| {
            let first = rotations[0].matchup;
            let pooled = summary.pooled.binary_search_by_key(&first, |pooled| pooled.matchups[0]);
            let (matchup, pooled) =
                (&study.matchups[first], pooled.ok().map(|it| &summary.pooled[it]));
            Case { group: &study.groups[matchup.group], matchup, rotations, pooled }
        };
        let entries = study.groups.iter().enumerate().map(|(place, group)| {
            let figures = &summary.matchups[study.matchups_of(place)];
            let cases = figures.chunk_by(|_, next| study.matchups[next.matchup].rotation > 0);
            GroupFigures { place, group, cases: cases.map(case).collect() }
        });
        // The meetings of a ladder are many, and its own section sums them up.
        let is_ladder = matches!(study.question, Question::Ladder { .. });
        let is_shown =
            |entry: &GroupFigures| !(entry.cases.is_empty() || is_ladder && entry.group.rotated);
        let entries: Vec<GroupFigures> = entries.filter(is_shown).collect();
        let single_count = entries.iter().filter(|entry| entry.cases.len() == 1).count();
        let confidence = Confidence::new(study.confidence);
        Self { inspector, folder, study, summary, confidence, entries, single_count }
    }

    /// The level of the intervals, as `95%`.
    pub(super) fn level(&self) -> String {
        Unit::Percent.exact(self.study.confidence)
    }

    /// The entries of one cell each.
    pub(super) fn singles(&self) -> impl Iterator<Item = &GroupFigures<'s>> {
        self.entries.iter().filter(|entry| entry.cases.len() == 1)
    }

    /// Those of them that get a section.
    pub(super) fn described(&self) -> Vec<&GroupFigures<'s>> {
        let mut matchups = 0;
        let fits = |entry: &&GroupFigures| {
            matchups += entry.first().rotations.len();
            matchups <= MAX_DESCRIBED
        };
        self.singles().take_while(fits).collect()
    }

    pub(super) fn grids(&self) -> impl Iterator<Item = &GroupFigures<'s>> {
        self.entries.iter().filter(|entry| entry.cases.len() > 1)
    }

    /// The title of `case`, unless this build lacks it.
    pub(super) fn title(&self, case: &Case) -> Option<&'s Spec> {
        self.inspector.title(case.figures().matchup)
    }

    /// Its variant, unless this build lacks its title or would play it differently.
    pub(super) fn variant(&self, case: &Case) -> Option<&'s Variant> {
        self.inspector.variant(case.figures().matchup)
    }

    /// The first seat's result under perfect play, if the summary, a theory or a search of so many
    /// `states` gives it.
    pub(super) fn value(&self, case: &Case, states: u64) -> Option<Value> {
        let figures = case.figures();
        figures.perfect_value.or_else(|| self.inspector.value_within(figures.matchup, states))
    }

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

    /// How each seat of `case` fares, allowing for how many seats and cases the report judges.
    pub(super) fn leans(&self, case: &Case) -> Option<Vec<Lean>> {
        let fair = 1.0 / case.seats() as f64;
        let leans = (0..case.seats()).map(|seat| {
            let Point { sampled, exact } = case.point(&Metric::Score(seat));
            let gap = Point {
                sampled: sampled.map(|it| it.shifted(-fair)),
                exact: exact.map(|it| it - fair),
            };
            self.lean_among(case, gap, self.single_count * case.seats())
        });
        leans.collect()
    }

    /// What a seat's `gap` from an equal share amounts to, as one of so many that are `judged`.
    fn lean_among(&self, case: &Case, gap: Point, judged: usize) -> Option<Lean> {
        /// An exact advantage below this is written as 0.
        const NEGLIGIBLE: f64 = 5e-6;
        let (sampled, exact) = (gap.sampled?, gap.exact);
        let is_belied = exact.is_some_and(|it| it * sampled.estimate.signum() < NEGLIGIBLE);
        let strict = if exact.is_some() { sampled } else { self.widened(sampled, judged) };
        let is_shown = !strict.covers(0.0) && !is_belied;
        let is_open = case.unfinished_share() > MAX_UNFINISHED;
        Some(match is_shown {
            true if !case.holds_with_unfinished(strict) => Lean::Unsettled,
            true if sampled.estimate > 0.0 => Lean::Ahead,
            true => Lean::Behind,
            false if is_open => Lean::Unsettled,
            false if sampled.covers(0.0) => Lean::Unseen,
            false => Lean::Chance,
        })
    }

    /// Bonferroni's interval for one of so many `estimates`.
    fn widened(&self, it: Estimate, estimates: usize) -> Estimate {
        let stretch = self.confidence.shared_among(estimates).z() / self.confidence.z();
        let [low, high] = [it.low, it.high].map(|end| it.estimate + (end - it.estimate) * stretch);
        Estimate { low, high, ..it }
    }
}

impl<'s> GroupFigures<'s> {
    pub(super) fn first(&self) -> &Case<'s> {
        &self.cases[0]
    }

    /// The axes that have more than one value, each with its place among all.
    pub(super) fn axes(&self) -> Vec<(usize, &'s Axis)> {
        self.group.axes.iter().enumerate().filter(|(_, axis)| axis.values.len() > 1).collect()
    }
}

impl<'s> Case<'s> {
    /// The figures with the bots seated as they were given.
    pub(super) fn figures(&self) -> &'s Figures {
        &self.rotations[0]
    }

    /// What to call it.
    pub(super) fn label(&self) -> &'s str {
        if self.pooled.is_some() && self.group.axes.is_empty() {
            &self.group.label
        } else {
            &self.matchup.label
        }
    }

    pub(super) fn seats(&self) -> usize {
        self.matchup.bots.len()
    }

    /// Its stored games, over all rotations.
    pub(super) fn games(&self) -> u64 {
        self.rotations.iter().map(|figures| figures.totals.games).sum()
    }

    /// Each seat's score, pooled over any rotations.
    pub(super) fn scores(&self) -> &'s [Option<Estimate>] {
        self.pooled.map_or(&self.figures().scores, |pooled| &pooled.scores)
    }

    /// Any metric. Scores are pooled over any rotations, and the rest are for the seating given.
    pub(super) fn point(&self, metric: &Metric) -> Point {
        let sampled = match (metric, self.pooled) {
            (Metric::FirstBotScore, pooled) => pooled.and_then(|pooled| pooled.bots[0].score),
            (Metric::FirstMoveAdvantage, Some(pooled)) => pooled.first_move_advantage,
            (Metric::Imbalance, Some(pooled)) => pooled.imbalance,
            (Metric::Score(seat), Some(pooled)) => pooled.scores.get(*seat).copied().flatten(),
            _ => self.figures().metric(metric),
        };
        Point { sampled, exact: self.figures().exact_metric(metric) }
    }

    /// The first-move advantage, pooled over any rotations.
    pub(super) fn advantage(&self) -> Point {
        self.point(&Metric::FirstMoveAdvantage)
    }

    /// The first seat's score, pooled over any rotations.
    pub(super) fn first_score(&self) -> Point {
        let exact = self.advantage().exact.map(|it| it + 1.0 / self.seats() as f64);
        Point { sampled: self.scores()[0], exact }
    }

    /// The share of its games, over all rotations, that are unfinished.
    pub(super) fn unfinished_share(&self) -> f64 {
        let unfinished: u64 = self.rotations.iter().map(|it| it.totals.unfinished).sum();
        unfinished as f64 / self.games().max(1) as f64
    }

    /// Whether the interval of a seat's `gap` from an equal share stays on its side of 0, however
    /// the unfinished games would end.
    fn holds_with_unfinished(&self, gap: Estimate) -> bool {
        let (open, fair) = (self.unfinished_share(), 1.0 / self.seats() as f64);
        gap.low * (1.0 - open) > open * fair || gap.high * (1.0 - open) < -open * (1.0 - fair)
    }
}
