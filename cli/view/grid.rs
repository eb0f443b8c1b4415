//! A grid of matchups, summed up in a few lines.

use itertools::Itertools;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::stats::MAX_UNFINISHED;
use ludometer_analysis::text::{Unit, Wording, count, counted};
use ludometer_sim::study::{Group, Matchup, Metric, Skipped};

use super::{rounded, wrapped};

/// The most skipped cells that are listed.
const MAX_SKIPPED: usize = 10;

/// What a grid found, given its `matchups` and their `figures`.
pub(super) fn digest(group: &Group, matchups: &[Matchup], figures: &[Figures]) -> String {
    let range = |unit: Unit, metric: &Metric| {
        let known =
            figures.iter().enumerate().filter_map(|(place, it)| Some((place, it.metric(metric)?)));
        let (least, most) = known.minmax_by_key(|(_, figure)| figure.estimate).into_option()?;
        let [(low, from), (high, to)] = [least, most]
            .map(|(place, figure)| (rounded(unit, Some(figure)), group.cell_of(&matchups[place])));
        Some(if low == high {
            format!("is {low}")
        } else {
            format!("runs from {low} at {from} to {high} at {to}")
        })
    };

    let games: u64 = figures.iter().map(|figures| figures.totals.games).sum();
    let seated = matchups.iter().map(Matchup::lineup).all_equal_value();
    let seated = seated.map(|bots| format!(", played by {bots}")).unwrap_or_default();
    let size = counted(matchups.len() as u64, "matchup");
    let mut lines = vec![format!("{}: {size}, {} games{seated}.", group.label, count(games))];
    let imbalance = figures.iter().any(|it| it.scores.len() > 2).then_some(Metric::Imbalance);
    let usual = imbalance.into_iter().chain([Metric::FirstMoveAdvantage, Metric::MeanTurns]);
    for metric in group.metric.iter().cloned().chain(usual).unique() {
        let Wording { name, level, noun, .. } = Wording::of(&metric);
        let unit = if level == Unit::Percent || name.ends_with(noun) || metric.tally().is_some() {
            String::new()
        } else {
            format!(", in {noun},")
        };
        lines.extend(range(level, &metric).map(|range| format!("  The {name}{unit} {range}.")));
    }
    if figures.iter().any(|it| it.totals.unfinished_share() > MAX_UNFINISHED) {
        lines.insert(1, "  These leave out the unfinished games, which are the longest and could reverse any order:".to_owned());
    }
    lines.iter().map(|line| wrapped(line, "    ")).join("")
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
