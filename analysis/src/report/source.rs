//! What the sections are written from: the summary, arranged by entry and by cell.

use ludometer_rules::{Spec, Variant};
use ludometer_sim::runner::Inspector;
use ludometer_sim::solver::{RandomPlay, Value};
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Axis, Group, Matchup, Metric, Question, Study};

use crate::chart::Point;
use crate::figures::{Figures, Pooled};
use crate::stats::{Bounds, Confidence, Estimate};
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

/// How the first seat fares against an equal share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lean {
    Ahead,
    Behind,
    /// Its interval excludes an equal share, but that is likely to be chance.
    Chance,
    /// Its interval holds an equal share.
    Unseen,
    /// The finished games show a side ahead, but the unfinished ones could turn that round.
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
        /// An exact advantage below this is written as 0.
        const NEGLIGIBLE: f64 = 5e-6;
        let Point { sampled, exact } = case.advantage();
        let sampled = sampled?;
        let is_belied = exact.is_some_and(|it| it * sampled.estimate.signum() < NEGLIGIBLE);
        let may_be_chance = exact.is_none() && self.widened(sampled, self.single_count).covers(0.0);
        Some(if sampled.covers(0.0) {
            Lean::Unseen
        } else if is_belied || may_be_chance {
            Lean::Chance
        } else if case.hangs_on_unfinished() {
            Lean::Unsettled
        } else if sampled.estimate > 0.0 {
            Lean::Ahead
        } else {
            Lean::Behind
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

    /// The exact answer, where the bots play at random and it is cheap.
    pub(super) fn exact(&self) -> Option<&'s RandomPlay> {
        self.figures().exact.as_ref()
    }

    /// Each seat's score, pooled over any rotations.
    pub(super) fn scores(&self) -> &'s [Option<Estimate>] {
        self.pooled.map_or(&self.figures().scores, |pooled| &pooled.scores)
    }

    /// Any metric. Scores are pooled over any rotations, and the rest are for the seating given.
    pub(super) fn point(&self, metric: &Metric) -> Point {
        match metric {
            Metric::FirstBotScore => self.pooled.and_then(|pooled| pooled.bots[0].score).into(),
            Metric::FirstMoveAdvantage => self.advantage(),
            Metric::MeanTurns => self.length(),
            Metric::DrawRate => self.draws(),
            Metric::UnfinishedRate => self.unfinished(),
            _ => self.figures().metric(metric).into(),
        }
    }

    /// The first-move advantage, pooled over any rotations.
    pub(super) fn advantage(&self) -> Point {
        let own = self.figures().first_move_advantage;
        Point {
            sampled: self.pooled.map_or(own, |pooled| pooled.first_move_advantage),
            exact: self.exact().and_then(RandomPlay::first_move_advantage),
        }
    }

    /// The first seat's score, pooled over any rotations.
    pub(super) fn first_score(&self) -> Point {
        let exact = self.advantage().exact.map(|it| it + 1.0 / self.seats() as f64);
        Point { sampled: self.scores()[0], exact }
    }

    /// The mean length, with the bots seated as they were given.
    pub(super) fn length(&self) -> Point {
        Point {
            sampled: self.figures().mean_turns,
            exact: self.exact().and_then(|it| it.mean_turns),
        }
    }

    /// The draw rate, with the bots seated as they were given.
    pub(super) fn draws(&self) -> Point {
        Point { sampled: self.figures().draw_rate, exact: self.exact().map(|it| it.draws) }
    }

    /// The unfinished rate, with the bots seated as they were given.
    pub(super) fn unfinished(&self) -> Point {
        Point {
            sampled: self.figures().unfinished_rate,
            exact: self.exact().map(|it| it.unfinished),
        }
    }

    /// Whether the way that the unfinished games would end decides which side is ahead.
    fn hangs_on_unfinished(&self) -> bool {
        let total = |end: fn(Bounds) -> f64| -> f64 {
            let ends = self.rotations.iter().map(|it| {
                let sampled = it.first_move_advantage.map_or(0.0, |it| it.estimate);
                it.first_move_advantage_bounds.map_or(sampled, end) * it.totals.games as f64
            });
            ends.sum()
        };
        total(|bounds| bounds.low) < 0.0 && 0.0 < total(|bounds| bounds.high)
    }
}
