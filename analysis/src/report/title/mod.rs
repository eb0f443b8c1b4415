//! A section for each entry of one cell: all that is known of one variant with one set of bots.

mod feel;
mod implied_board;
mod item_findings;
mod items;
mod jumps;
mod lengths;
mod moves;
mod on_board;
mod openings;
mod points;
mod scores;
mod seating;
mod tallies;
mod verdict;

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_sim::Result;
use rayon::prelude::*;

use super::case::{Case, GroupFigures};
use super::part::Part;
use super::source::Source;
use super::{findings, rules, words};
use crate::chart::Chart;
use crate::document::{Section, Text, text};
use crate::figures::Figures;
use crate::tables;
pub(super) use item_findings::standouts_in_brief;
use seating::Seating;
pub(super) use tallies::{tally_rows, tally_table};
pub(super) use verdict::{perfect_result, pooled_verdict, sampled_verdict};

pub(super) fn part(source: &Source) -> Result<Part> {
    let cases: Vec<&Case> = source.described().into_iter().map(GroupFigures::first).collect();
    let matchups = cases.iter().flat_map(|case| case.rotations).map(|figures| figures.matchup);
    let openings = tables::opening_totals(source.folder, &matchups.collect::<BTreeSet<_>>())?;

    let all = source.single_count;
    let describe = |(place, case): (usize, &&Case)| {
        let mut section = Section::new(words::short(case.label()));
        let verdict = verdict::of(source, case);
        if all > 1 {
            section.paragraph(Text::joined(verdict.iter().cloned(), " "));
        }
        if source.entries.len() > 1 {
            findings::add_warnings(&mut section, source, case);
        }
        // A grid of which one cell is left is described here.
        findings::add_skipped(&mut section, &case.group.skipped);
        scores::pooled(&mut section, case);
        let board = source.inspector.board(case.figures().matchup)?;
        let drawn = board.as_ref().filter(|board| board.is_drawable());
        for figures in case.rotations {
            let seating = Seating { source, case, figures };
            moves::add(&mut section, &seating);
            scores::add(&mut section, &seating);
            points::add(&mut section, &seating);
            lengths::add(&mut section, &seating);
            openings::add(&mut section, &seating, openings.get(&figures.matchup), drawn);
            tallies::add(&mut section, &seating);
            items::add(&mut section, &seating);
            feel::add(&mut section, &seating)?;
            lengths::add_replays(&mut section, &seating);
        }
        on_board::add(&mut section, &Seating::as_given(source, case), board.as_ref())?;
        let earlier = cases[..place].iter().find(|it| it.matchup.shares_title_with(case.matchup));
        rules::add(&mut section, source, case, earlier.map(|it| it.label()));
        Ok((section, verdict))
    };
    let (sections, verdicts): (Vec<_>, Vec<_>) =
        cases.par_iter().enumerate().map(describe).collect::<Result<_>>()?;

    // Several are summed up by the overview instead.
    let mut findings = move_findings(source, &cases);
    findings.extend(verdicts.into_iter().exactly_one().unwrap_or_default());
    findings.extend(item_findings(source, &cases));
    let mut part = Part { findings, sections };
    part.leave_out(all - cases.len(), "section");
    Ok(part)
}

/// What stands out among the items of the first few `cases` that have any, as their bots were seated.
pub(super) fn item_findings(source: &Source, cases: &[&Case]) -> Vec<Text> {
    let findings = first_few(source, cases, has_items).flat_map(|(seating, label)| {
        item_findings::of(&seating).into_iter().map(move |finding| text![&label, finding])
    });
    findings.collect()
}

/// Adds the strongest and the weakest items of those cases.
pub(super) fn add_items(section: &mut Section, source: &Source, cases: &[&Case]) {
    first_few(source, cases, has_items)
        .for_each(|(seating, it)| items::add_brief(section, &seating, &it));
}

/// What stands out among the moves of the first few `cases`, if those were tried.
pub(super) fn move_findings(source: &Source, cases: &[&Case]) -> Vec<Text> {
    let tried = first_few(source, cases, |it| it.moves.is_some());
    tried.map(|(seating, label)| text![label, moves::finding(&seating)]).collect()
}

/// Adds the best and the worst moves of those cases.
pub(super) fn add_moves(section: &mut Section, source: &Source, cases: &[&Case]) {
    let tried = first_few(source, cases, |it| it.moves.is_some());
    tried.for_each(|(seating, label)| moves::add_brief(section, &seating, &label));
}

fn has_items(figures: &Figures) -> bool {
    figures.items.iter().any(|it| !it.is_empty())
}

/// The first few cases that `are_wanted`, each with the words that tell it from the other entries.
fn first_few<'s>(
    source: &'s Source,
    cases: &'s [&'s Case],
    are_wanted: fn(&Figures) -> bool,
) -> impl Iterator<Item = (Seating<'s>, String)> {
    const MAX_CASES: usize = 4;
    let cases = cases.iter().filter(move |it| are_wanted(it.figures()));
    cases.take(MAX_CASES).map(|case| {
        let label = (source.entries.len() > 1).then(|| words::short(case.label()) + ": ");
        (Seating::as_given(source, case), label.unwrap_or_default())
    })
}

/// Adds the tables of a `case` of one matchup: who wins, with how many points, and after how long.
pub(super) fn add_tables(section: &mut Section, source: &Source, case: &Case) {
    let seating = Seating::as_given(source, case);
    scores::add(section, &seating);
    points::add(section, &seating);
    lengths::add(section, &seating);
}

/// Adds what happens inside the games of one cell of a grid, and where.
pub(super) fn add_inside(section: &mut Section, source: &Source, case: &Case) -> Result<()> {
    let seating = Seating::as_given(source, case);
    points::add(section, &seating);
    tallies::add(section, &seating);
    items::add(section, &seating);
    moves::add(section, &seating);
    on_board::add(section, &seating, source.inspector.board(case.figures().matchup)?.as_ref())
}

/// A chart that stands for the board of a game that lays none out, with its caption.
pub(super) fn implied_board(source: &Source, case: &Case) -> Result<Option<(Chart, Text)>> {
    on_board::implied_map(&Seating::as_given(source, case))
}
