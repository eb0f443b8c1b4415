//! How the worth of a won or a lost start fades as the players err more.

use itertools::Itertools;
use ludometer_sim::Bot;
use ludometer_sim::solver::Value;

use super::solved::{Solved, side_by_side};
use crate::chart::{Chart, Plot, Point};
use crate::document::{Section, Text, code, strong, text};
use crate::report::case::{Case, GroupFigures};
use crate::report::words;
use crate::text::Unit;

/// Whether `entry` varies the noise of all its bots, and nothing else.
pub(super) fn varies(entry: &GroupFigures) -> bool {
    matches!(entry.axes()[..], [(_, axis)] if axis.key == "bot.noise")
}

/// Adds `grids`, and gives a finding for each chart.
pub(super) fn add(section: &mut Section, grids: &[&Solved]) -> Vec<Text> {
    let mut findings = Vec::new();
    for alike in grids.chunk_by(|a, b| a.entry.group.axes == b.entry.group.axes) {
        section.subheading("As the players err more");
        let sentences: Vec<Text> = alike.iter().filter_map(|grid| sentence(grid)).collect();
        findings.extend(sentences.first().cloned());
        section.list(sentences);

        let mut curves = side_by_side(alike, label, |case, value| {
            let (point, theory) =
                (case.first_score(), value.filter(|_| bots(case).all(Bot::is_perfect)));
            Point { exact: theory.map(|it| f64::from(it == Value::Win)).or(point.exact), ..point }
                .into()
        });
        curves.x.label = "Noise (chance that a move is random)".to_owned();
        section.chart(
            Chart::new("win rate by noise", "Win rate as the players err more", Plot::Grid(curves)),
            "Exact values are marked where known: by the theory for perfect play, and from the rules \
             for random play.",
        );
    }
    findings
}

fn bots<'s>(case: &Case<'s>) -> impl Iterator<Item = &'s Bot> {
    case.matchup.bots.iter()
}

/// The grid's label, with its start unless the label already gives it.
fn label(grid: &Solved) -> String {
    let (label, matchup) = (&grid.entry.group.label, grid.entry.first().matchup);
    let start = ["piles", "matches"].into_iter().find_map(|key| matchup.options.get(key));
    let start = start.map(ToString::to_string).filter(|start| !label.contains(start));
    start.map_or_else(|| label.clone(), |start| format!("{label} ({start})"))
}

/// Where the win rate starts and ends, and the noise by which half of its distance from even is gone.
fn sentence(grid: &Solved) -> Option<Text> {
    let noise = |case: &Case| bots(case).next().map_or(0.0, |bot| bot.noise());
    let steps = grid.entry.cases.iter().filter_map(|case| Some((noise(case), case.scores()[0]?)));
    let steps = steps.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
    let [first, .., last] = steps[..] else { return None };
    let at = |(noise, score)| format!("{} at noise {noise}", Unit::Percent.rounded(score));
    let edge = (first.1.estimate - 0.5).abs();
    let halved = steps
        .iter()
        .find(|(_, it)| !first.1.covers(0.5) && (it.estimate - 0.5).abs() <= edge / 2.0);
    let halved = halved.map(|(noise, _)| format!(" Half of the edge is gone by noise {noise}."));
    let players = Text::listing(bots(grid.entry.first()).map(|bot| bot.name()).unique().map(code));
    Some(text![
        strong(format!("{}.", words::short(&label(grid)))),
        " With ",
        players,
        format!(" bots, seat 1 wins {}, and {}.", at(first), at(last)),
        halved.unwrap_or_default(),
    ])
}
