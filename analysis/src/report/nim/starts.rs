//! Win rates by starting position, with the theory marked.

use itertools::Itertools;
use ludometer_rules::options;
use ludometer_sim::solver::Value;

use super::solved::{Solved, side_by_side};
use crate::chart::{Cell, Chart, Grid, Plot, Point};
use crate::document::{Section, Text, code, strong, text};
use crate::report::case::{Case, GroupFigures};
use crate::report::{layout, words};
use crate::text::{Unit, counted};

/// Whether `entry` varies the matches that its games start with.
pub(super) fn varies(entry: &GroupFigures) -> bool {
    entry.axes().iter().any(|(_, axis)| matches!(&*axis.key, "piles" | "matches"))
}

/// Whether two grids can share a chart, as normal and misère play do.
fn are_alike(a: &&Solved, b: &&Solved) -> bool {
    let (a, b) = (a.entry, b.entry);
    a.group.axes == b.group.axes
        && a.axes().len() <= 2
        && words::fixed_bots(a) == words::fixed_bots(b)
}

/// Adds `grids`, and gives a finding for each.
pub(super) fn add(section: &mut Section, grids: &[&Solved]) -> Vec<Text> {
    let mut findings = Vec::new();
    for alike in grids.chunk_by(are_alike) {
        let labels = alike.iter().map(|grid| words::short(&grid.entry.group.label));
        let heading = labels.clone().join(" beside ");
        section.subheading(&heading);
        for (grid, label) in alike.iter().zip(labels) {
            let (name, rates) = (strong(format!("{label}.")), rates(grid));
            let lead = if alike.len() > 1 { text![name.clone(), " "] } else { Text::default() };
            section.paragraph(text![lead, rates.clone(), nim_sum_rule(grid)]);
            findings.push(text![name, " ", rates]);
        }
        let entry = alike[0].entry;
        if entry.cases.iter().all(|case| case.matchup.is_random()) {
            section.warning(text![
                "Random bots pay no heed to the theory, so these rates say little about the starts. Try ",
                code("--bot perfect:noise=0.1"),
                ".",
            ]);
        }
        let (plot, caption) = plot(alike);
        let title = format!("Win rate by start: {heading}{}", words::played_by(entry));
        section.chart(Chart::new(format!("win rate {heading}"), title, Plot::Grid(plot)), caption);
    }
    findings
}

/// The exclusive or of the piles, in a game that has piles.
fn nim_sum(case: &Case) -> Option<u32> {
    match case.matchup.options.get("piles")? {
        options::Value::Counts(piles) => Some(piles.iter().fold(0, |sum, pile| sum ^ pile)),
        _ => None,
    }
}

/// The range of win rates from won starts, and from lost ones.
fn rates(grid: &Solved) -> Text {
    let kinds = [
        (Some(Value::Win), "won start"),
        (Some(Value::Loss), "lost start"),
        (None, "unsolved start"),
    ];
    let phrases = kinds.into_iter().filter_map(|(kind, noun)| {
        let cases = grid.entry.cases.iter().zip(&grid.values).filter(|(_, value)| **value == kind);
        let scores: Vec<_> = cases.filter_map(|(case, _)| case.scores()[0]).collect();
        let (low, high) =
            scores.iter().minmax_by(|a, b| a.estimate.total_cmp(&b.estimate)).into_option()?;
        let range = [low, high].map(|&it| Unit::Percent.rounded(it)).iter().dedup().join(" to ");
        Some(format!("{range} of its games from {}", counted(scores.len() as u64, noun)))
    });
    let subject = match words::fixed_bots(grid.entry) {
        Some(_) => text![words::with_bots(grid.entry.first()), ", seat 1 wins "],
        None => "Seat 1 wins ".into(),
    };
    text![subject, phrases.collect_vec().join(", and "), "."]
}

/// How well a nim-sum of zero picks out the lost starts.
fn nim_sum_rule(grid: &Solved) -> Text {
    let cases = grid.entry.cases.iter().zip(&grid.values);
    let known: Vec<_> =
        cases.filter_map(|(case, value)| Some((case, nim_sum(case)?, (*value)?))).collect();
    let odd = known.iter().filter(|(_, sum, value)| (*sum == 0) != (*value == Value::Loss));
    let odd: Vec<Text> = odd.map(|(case, ..)| code(layout::settings(case))).collect();
    let rule = " A start is lost just when its nim-sum is 0";
    match odd.len() {
        _ if known.is_empty() => Text::default(),
        0 => text![rule, "."],
        few if 4 * few <= known.len() => text![rule, ", except at ", Text::some_of(odd, 4), "."],
        _ => " Under these rules the nim-sum does not tell which starts are lost.".into(),
    }
}

/// The chart of `grids`, with its caption.
fn plot(grids: &[&Solved]) -> (Grid, &'static str) {
    let title =
        |it: &Solved| if grids.len() > 1 { it.entry.group.label.clone() } else { String::new() };
    let mut grid = side_by_side(grids, title, |case, value| Cell {
        point: Point {
            sampled: case.scores()[0],
            exact: value.map(|it| f64::from(it == Value::Win)),
        },
        is_marked: value == Some(Value::Loss),
        text: nim_sum(case).map(|sum| sum.to_string()),
    });
    grid.marks = if grid.y.is_some() { "Lost under perfect play" } else { "Perfect play" };
    let caption = match grid.y.as_ref().map(|y| y.values.len().max(grid.x.values.len())) {
        None => "Under perfect play, seat 1 wins all its games from a start, or none.",
        Some(..=16) if nim_sum(grids[0].entry.first()).is_some() => {
            grid.value.label += " as colour; nim-sum as number";
            "Blue favours seat 1, and orange seat 2. The nim-sum is the exclusive or of the piles."
        }
        Some(_) => "Blue favours seat 1, and orange seat 2.",
    };
    (grid, caption)
}
