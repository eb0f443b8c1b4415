//! A grid of matchups, summed up in a few lines.

use itertools::Itertools;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::text::{count, counted};
use ludometer_sim::study::{Group, Skipped};

use super::wrapped;

/// The most skipped cells that are listed.
const MAX_SKIPPED: usize = 10;

/// The size of a grid, from the `figures` of its matchups, and then its `findings`.
pub(super) fn digest(group: &Group, figures: &[Figures], findings: &[String]) -> String {
    let games: u64 = figures.iter().map(|figures| figures.totals.games).sum();
    let size = counted(figures.len() as u64, "matchup");
    let heading = format!("{}: {size}, {}.", group.label, counted(games, "game"));
    let findings = findings.iter().map(|it| format!("  {it}"));
    [heading].into_iter().chain(findings).map(|line| wrapped(&line, "    ")).join("")
}

/// The cells that make no game, if there are any.
pub(super) fn skipped(cells: &[Skipped]) -> String {
    if cells.is_empty() {
        return String::new();
    }
    let listed = cells.iter().take(MAX_SKIPPED);
    let mut text =
        format!("\nSkipped {} with no valid game:\n", counted(cells.len() as u64, "cell"));
    text.extend(
        listed.map(|Skipped { cell, reason }| wrapped(&format!("  {cell}: {reason}"), "    ")),
    );
    if cells.len() > MAX_SKIPPED {
        text += &format!(
            "  and {} more, which --json lists\n",
            count((cells.len() - MAX_SKIPPED) as u64)
        );
    }
    text
}
