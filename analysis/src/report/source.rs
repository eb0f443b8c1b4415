//! What the sections are written from: the summary, arranged by entry and by cell.

use itertools::Itertools;
use ludometer_rules::{Spec, Variant};
use ludometer_sim::runner::Inspector;
use ludometer_sim::solver::Value;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Question, Study};

use super::case::{Case, GroupFigures};
use super::ranking::{self, Ranking};
use crate::figures::Figures;
use crate::stats::Confidence;
use crate::summary::Summary;
use crate::text::{Unit, counted};

/// The most matchups that are described in full.
const MAX_DESCRIBED: usize = 32;

pub(super) struct Source<'s> {
    pub inspector: &'s Inspector<'s>,
    pub folder: &'s Folder,
    pub study: &'s Study,
    pub summary: &'s Summary,
    pub confidence: Confidence,
    /// One for each group of the study that has a matchup, but for a ladder's meetings and a search's grid.
    pub entries: Vec<GroupFigures<'s>>,
    /// How many of them have one cell.
    pub single_count: usize,
    /// How many items get a verdict, in them and in the first cell of each grid.
    pub examined_items: usize,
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
        // The meetings of a ladder and the candidates of a search are many, and their answer sums them up.
        let is_ladder = matches!(study.question, Question::Ladder { .. });
        let is_shown = |entry: &GroupFigures| {
            let is_searched = study.is_search() && entry.place == 0;
            !(entry.cases.is_empty() || is_ladder && entry.group.rotated || is_searched)
        };
        let entries: Vec<GroupFigures> = entries.filter(is_shown).collect();
        let single_count = entries.iter().filter(|entry| entry.cases.len() == 1).count();
        let confidence = Confidence::new(study.confidence);
        let examined_items =
            entries.iter().flat_map(|it| it.first().rotations).map(ranking::examined).sum();
        Self {
            inspector,
            folder,
            study,
            summary,
            confidence,
            entries,
            single_count,
            examined_items,
        }
    }

    /// The items of one matchup, with verdicts that allow for all the items that get one.
    pub(super) fn rankings<'f>(&self, figures: &'f Figures) -> Vec<Ranking<'f>> {
        Ranking::of_all(figures, self.confidence.shared_among(self.examined_items))
    }

    /// Where the items or moves that were examined are, if that is not plain.
    pub(super) fn scope(&self) -> &'static str {
        if self.study.matchups.len() > 1 { " over all matchups" } else { "" }
    }

    /// The level of the intervals, as `95%`.
    pub(super) fn level(&self) -> String {
        Unit::Percent.exact(self.study.confidence)
    }

    /// How much was played, and how to read the figures.
    pub(super) fn extent(&self) -> String {
        format!(
            "{} in {}, with seed {}. Figures in brackets are {} confidence intervals.",
            counted(self.folder.stored_games(), "game"),
            counted(self.study.matchups.len() as u64, "matchup"),
            self.study.seed,
            self.level(),
        )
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

    /// The caveat of each title that is played by printed rules that most people do not know.
    pub(super) fn caveats(&self) -> impl Iterator<Item = &'s str> {
        self.entries.iter().filter_map(|entry| self.variant(entry.first())?.caveat()).unique()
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
}
