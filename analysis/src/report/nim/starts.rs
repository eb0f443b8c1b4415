//! Win rates by starting position, with the theory marked.

use itertools::Itertools;
use ludometer_rules::options;
use ludometer_sim::solver::Value;

use super::solved::{Solved, win_rate_axis};
use crate::chart::{Cell, Chart, Curves, HeatMaps, Panel, Plot, Point, Series, Shading};
use crate::document::{Section, Text, code, strong, text};
use crate::report::case::{Case, GroupFigures};
use crate::report::layout;
use crate::report::words;
use crate::text::{Unit, counted};

/// Whether `entry` varies the matches that its games start with.
pub(super) fn varies(entry: &GroupFigures) -> bool {
    entry.axes().iter().any(|(_, axis)| matches!(&*axis.key, "piles" | "matches"))
}

/// How many of `grids`, from the first on, can share a chart: as normal and misère play do.
pub(super) fn like_the_first(grids: &[&Solved]) -> usize {
    grids.chunk_by(are_alike).next().map_or(0, <[_]>::len)
}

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
        let (plot, caption) = if entry.axes().len() == 1 { curves(alike) } else { maps(alike) };
        let title = format!("Win rate by start: {heading}{}", words::played_by(entry));
        section.chart(Chart::new(format!("win rate {heading}"), title, plot), caption);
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
        few if 4 * few <= known.len() => text![rule, ", except at ", words::some_of(odd, 4), "."],
        _ => " Under these rules the nim-sum does not tell which starts are lost.".into(),
    }
}

/// A panel's title, which names its grid if there are several.
fn panel_title(grids: &[&Solved], grid: &Solved) -> String {
    if grids.len() > 1 { grid.entry.group.label.clone() } else { String::new() }
}

fn curves(grids: &[&Solved]) -> (Plot, &'static str) {
    let curve = |grid: &Solved| {
        layout::curve(grid.entry, |index| Point {
            sampled: grid.entry.cases[index].scores()[0],
            exact: grid.values[index].map(|value| f64::from(value == Value::Win)),
        })
    };
    let panels = grids.iter().map(|grid| {
        let series = Series { label: String::new(), points: curve(grid).1 };
        Panel { title: panel_title(grids, grid), content: vec![series] }
    });
    let (mut x, y, panels) = (curve(grids[0]).0, win_rate_axis(), panels.collect());
    if x.label == "matches" {
        x.label = "Matches in the heap".to_owned();
    }
    let curves = Curves { x, y, reference: Some(0.5), exact_label: "Perfect play", panels };
    (Plot::Curves(curves), "Under perfect play, seat 1 wins all its games from a start, or none.")
}

fn maps(grids: &[&Solved]) -> (Plot, &'static str) {
    let arranged = |grid: &Solved| {
        let mut maps = layout::maps(grid.entry, |index| {
            let case = &grid.entry.cases[index];
            let text = nim_sum(case).map(|sum| sum.to_string());
            Cell {
                point: case.first_score(),
                is_marked: grid.values[index] == Some(Value::Loss),
                text,
            }
        });
        maps.panels.iter_mut().for_each(|panel| panel.title += &panel_title(grids, grid));
        maps
    };
    let layout::Maps { mut x, mut y, mut panels } = arranged(grids[0]);
    panels.extend(grids[1..].iter().flat_map(|grid| arranged(grid).panels));
    let titles = panels.iter_mut().map(|panel| &mut panel.title).filter(|_| grids.len() == 1);
    for label in titles.chain([&mut x.label, &mut y.label]) {
        *label = label.replace("piles[", "Pile ").replace("]=", " = ").replace(']', "");
    }
    let (mut value, mark_label) = (win_rate_axis(), "Lost under perfect play".to_owned());
    let has_room = x.values.len().max(y.values.len()) <= 16;
    let caption = if has_room && nim_sum(grids[0].entry.first()).is_some() {
        value.label += " as colour; nim-sum as number";
        "Blue favours seat 1, and orange seat 2. The nim-sum is the exclusive or of the piles."
    } else {
        "Blue favours seat 1, and orange seat 2."
    };
    let shading = Shading::Diverging(0.5);
    (Plot::HeatMaps(HeatMaps { x, y, value, shading, mark_label, panels }), caption)
}
