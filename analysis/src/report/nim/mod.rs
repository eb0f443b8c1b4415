//! Win rates in Nim and take-away, beside their theory. No other section names a title.

mod fading;
mod solved;
mod starts;

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_rules::Amendments;
use ludometer_rules::options::Declaration;
use rayon::prelude::*;

use super::case::{Case, GroupFigures};
use super::part::Part;
use super::source::Source;
use crate::document::Section;
use solved::Solved;

/// The most grids that the section shows. Any others have only a grid's usual section.
const MAX_GRIDS: usize = 12;
/// The most states that are searched for a grid's values where no formula gives them.
const CHEAP_SEARCH: u64 = 500_000;

pub(super) struct Nim {
    pub part: Part,
    /// The groups that it shows.
    pub groups: BTreeSet<usize>,
}

/// The theory is that of the game without `pie` or `draw_after`.
fn is_amended(case: &Case) -> bool {
    let is_made = |it: &Declaration| {
        case.matchup.options.get(&it.name).is_some_and(|value| *value != it.default)
    };
    Amendments::options().iter().any(is_made)
}

pub(super) fn part(source: &Source) -> Nim {
    let is_match_game = |entry: &&GroupFigures| {
        matches!(&*entry.first().matchup.title, "nim" | "take-away")
            && entry.cases.iter().all(|case| case.seats() == 2 && !is_amended(case))
            && entry.cases.iter().any(|case| case.scores()[0].is_some())
            && (starts::varies(entry) || fading::varies(entry))
    };
    let solve = |entry| {
        let entry: &GroupFigures = entry;
        let states = CHEAP_SEARCH / entry.cases.len() as u64;
        let values = entry.cases.par_iter().map(|case| source.value(case, states));
        Solved { entry, values: values.collect() }
    };
    let grids: Vec<Solved> =
        source.grids().filter(is_match_game).take(MAX_GRIDS).map(solve).collect();
    let groups = grids.iter().map(|grid| grid.entry.place).collect();
    if grids.is_empty() {
        return Nim { part: Part::default(), groups };
    }

    let mut section = Section::new("Nim win rates");
    section.paragraph(
        "In these games every start is either won or lost for seat 1 if both sides play perfectly. \
         The charts show how much of that verdict is left when the players sometimes err. No game \
         is drawn, so a score is a win rate.",
    );
    let (by_start, by_noise): (Vec<_>, Vec<_>) =
        grids.iter().partition(|it| starts::varies(it.entry));
    let (starts, fading) =
        (starts::add(&mut section, &by_start), fading::add(&mut section, &by_noise));
    let findings = starts.into_iter().interleave(fading).take(2).collect();
    Nim { part: Part { findings, sections: vec![section] }, groups }
}
