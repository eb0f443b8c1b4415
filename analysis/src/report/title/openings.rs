//! The starter's score, or the win rate, after each opening move.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_sim::board::Board;
use ludometer_sim::study::Metric;

use super::seating::Seating;
use crate::chart::{Axis, BoardMap, Plot, Shades};
use crate::document::{Section, Text, code, text};
use crate::report::terms::Party;
use crate::report::words;
use crate::stats::{Estimate, Totals};
use crate::text::{Unit, Wording};

/// A board with more places has no room to write their figures.
const MAX_LABELLED: usize = 100;

pub(super) fn add(
    section: &mut Section,
    seating: &Seating,
    openings: Option<&BTreeMap<String, Totals>>,
    board: Option<&Board>,
) {
    let Seating { source, case, figures } = seating;
    let Some(starter) = figures.totals.starter().filter(|_| case.has_scores()).map(Seat::index)
    else {
        return;
    };
    let scored = openings.into_iter().flatten();
    let scored =
        scored.filter_map(|(name, totals)| Some((name, totals.score(starter, source.confidence)?)));
    let scored = scored.sorted_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate)).collect_vec();
    let Some(overall) = figures.scores[starter] else { return };
    let [best, .., worst] = scored[..] else { return };

    section.subheading(seating.heading("Opening moves"));
    let mover = Party::moving_first([*figures]);
    let (score, scores_from) = match case.has_rivals() {
        true => (mover.score(), mover.does("scores", "score")),
        false => ("the win rate".to_owned(), "the win rate runs".to_owned()),
    };
    let axis =
        Axis::new(Wording::among(&Metric::Score(starter), case.sides()).heading(), Unit::Percent);
    let after = |(name, score): (&String, Estimate)| {
        text![Unit::Percent.with_interval(score), " after ", code(words::short(name))]
    };
    let scores: Vec<Estimate> = scored.iter().map(|&(_, score)| score).collect();
    let [from, to] = [worst, best].map(after);
    section.paragraph(match source.differ(&scores) {
        true => text!["The first move matters: ", scores_from, " from ", from, " to ", to, "."],
        false => "The sample cannot tell the first moves apart.".into(),
    });

    let notation = source.title(seating.case).and_then(|spec| spec.notation.as_deref());
    let notation = notation.map(|it| Text::ticked(&format!(" Notation: {it}"))).unwrap_or_default();
    let by_place =
        board.zip(openings).map(|(board, all)| (board, by_place(seating, starter, board, all)));
    if let Some((board, figures)) = by_place.filter(|(_, figures)| figures.len() > 1) {
        let is_whole = figures.len() == scored.len() && board.places.len() <= MAX_LABELLED;
        let (value, centre) = (axis.clone(), Some(overall.estimate));
        let plot = Plot::Board(BoardMap::shaded(board, Shades { value, centre, figures }, false));
        let caption = format!(
            "Each first move is shown where it goes. White is {score} over all openings, and the \
             CSV file has the intervals."
        );
        if is_whole {
            return section.chart(seating.chart("Opening moves", plot), text![caption, notation]);
        }
        let pooled = " Moves to one place are pooled, and any that have no one place are left out.";
        section.chart(seating.chart("Opening moves by place", plot), text![caption, pooled]);
    }
    let rows = scored.iter().map(|&(name, score)| (name.clone(), Some(score).into())).collect();
    let chart = seating.chart("Opening moves", Plot::forest(axis, rows, Some(overall.estimate)));
    section.chart(chart, text![format!("The line marks {score} over all openings."), notation]);
}

/// The score of the seat `starter` after the openings that go to each place of `board`.
fn by_place(
    seating: &Seating,
    starter: usize,
    board: &Board,
    openings: &BTreeMap<String, Totals>,
) -> BTreeMap<usize, Estimate> {
    let mut pooled = BTreeMap::new();
    for (name, totals) in openings {
        let Some(&place) = board.openings.get(name) else { continue };
        let sum = pooled.entry(place).or_insert_with(|| Totals::of(totals.sides, []));
        totals.finishes().for_each(|(finish, games)| sum.add(finish, games));
    }
    let score = |(place, sum): (usize, Totals)| {
        Some((place, sum.score(starter, seating.source.confidence)?))
    };
    pooled.into_iter().filter_map(score).collect()
}
