//! A grid of matchups, summed up in a few lines.

use itertools::Itertools;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::report::terms::Measure;
use ludometer_analysis::stats::MAX_UNFINISHED;
use ludometer_analysis::text::{Unit, Wording, count, counted};
use ludometer_sim::study::{Group, Matchup, Metric, Skipped};

use super::{rounded, wrapped};

/// The most skipped cells that are listed.
const MAX_SKIPPED: usize = 10;

/// What a grid found, given its `matchups` and their `figures`.
pub(super) fn digest(group: &Group, matchups: &[Matchup], figures: &[Figures]) -> String {
    let range = |measure: &Measure| {
        let cells = figures.iter().zip(matchups).filter(|(it, _)| measure.applies_to(it));
        let known =
            cells.clone().filter_map(|(it, matchup)| Some((matchup, it.metric(&measure.metric)?)));
        let (least, most) = known.minmax_by_key(|(_, figure)| figure.estimate).into_option()?;
        let [(low, from), (high, to)] = [least, most].map(|(matchup, it)| {
            (rounded(measure.wording.level, Some(it)), group.cell_of(matchup))
        });
        let (is, runs) = (measure.verb("is", "are"), measure.verb("runs", "run"));
        Some(if cells.count() == 1 && figures.len() > 1 {
            format!("{is} {low} at {from}")
        } else if low == high {
            format!("{is} {low}")
        } else {
            format!("{runs} from {low} at {from} to {high} at {to}")
        })
    };

    let games: u64 = figures.iter().map(|figures| figures.totals.games).sum();
    let seated = matchups.iter().map(Matchup::lineup).all_equal_value();
    let seated = seated.map(|bots| format!(", played by {bots}")).unwrap_or_default();
    let size = counted(matchups.len() as u64, "matchup");
    let mut lines = vec![format!("{}: {size}, {} games{seated}.", group.label, count(games))];
    let all = figures.iter().collect_vec();
    let chosen = group.metric.iter().map(|metric| Measure::new(metric.clone(), &all));
    for measure in chosen.chain(Measure::usual(&all)).unique_by(|it| it.wording.name.clone()) {
        let Measure { metric, wording: Wording { name, level, noun, .. }, .. } = &measure;
        let is_counted = metric.tally().is_some() || *metric == Metric::MeanPoints;
        let unit = if *level == Unit::Percent || name.ends_with(noun) || is_counted {
            String::new()
        } else {
            format!(", in {noun},")
        };
        lines.extend(range(&measure).map(|range| format!("  The {name}{unit} {range}.")));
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
