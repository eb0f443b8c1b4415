//! A search's result as tables.

use itertools::Itertools;
use ludometer_sim::study::{LengthUnit, Metric, Quantile, Study};

use super::candidate::{Candidate, EVERY_CELL};
use super::tuning::Tuning;
use super::words::{across_settings, cell_name, imbalance_meaning, short_name, side_scores};
use crate::answers::Listing;
use crate::answers::phrases::{brief, left_out, with_interval};
use crate::figures::Figures;
use crate::text::{Unit, Wording, count};

/// The most candidates that get a row.
const MAX_LISTED: usize = 20;

/// The candidates; and, if the choice has several cells, each of those.
pub(super) fn listings(
    tuning: &Tuning,
    study: &Study,
    figures: &[Figures],
    level: &str,
) -> Vec<Listing> {
    [candidates(tuning, study, figures, level)]
        .into_iter()
        .chain(cells(tuning, study, figures))
        .collect()
}

fn candidates(tuning: &Tuning, study: &Study, figures: &[Figures], level: &str) -> Listing {
    let rest = left_out(tuning.candidates.len().saturating_sub(MAX_LISTED), "candidate");
    let has_wins_by_all = tuning.requirements.iter().any(|it| it.metric == Metric::UndecidedRate)
        && figures.iter().any(|it| it.totals.wins_by_all() > 0);
    let legend = format!(
        "The imbalance is the {}, in percentage points, with its {level} interval. A candidate got \
         no more games once they showed it clearly beaten or beyond a limit. {}{}Limits: {}. {}{}",
        imbalance_meaning(study),
        if tuning.across.is_empty() {
            ""
        } else {
            "Each figure is that of its worst cell, and allows for how many cells there are. "
        },
        if tuning.is_exact {
            "The columns after the draws are exact, where the rules give them. "
        } else {
            ""
        },
        tuning.requirements.iter().join(", "),
        if has_wins_by_all { "The last counts a win by every side as a draw. " } else { "" },
        rest.unwrap_or_default(),
    );
    let (has_exact, limited) = (
        figures.iter().any(|it| it.exact_metric(&Metric::Imbalance).is_some()),
        limited_metrics(tuning),
    );
    let names = limited.iter().map(|(metric, _)| heading(metric)).collect_vec();
    let columns =
        ["games", "imbalance"].into_iter().chain(has_exact.then_some("exact")).chain(["draws"]);
    let columns = columns.chain(names.iter().map(String::as_str)).collect_vec();
    let mut listing = Listing::new(&["candidate", "standing"], &columns, &legend);
    for candidate in tuning.confirmation.iter().chain(tuning.ranked().take(MAX_LISTED)) {
        let cells = || candidate.cells.iter().map(|&cell| &figures[cell]);
        let sampled = [
            short_name(study, candidate.matchup),
            standing(tuning, study, candidate),
            count(figures[candidate.matchup].totals.games),
            with_interval(Unit::Distance, candidate.imbalance),
        ];
        let exact = cells()
            .try_fold(0.0, |worst: f64, it| Some(worst.max(it.exact_metric(&Metric::Imbalance)?)));
        let exact =
            has_exact.then(|| exact.map(|it| Unit::Distance.fixed(it, 2)).unwrap_or_default());
        let draws =
            cells().filter_map(|it| it.draw_rate).max_by(|a, b| a.estimate.total_cmp(&b.estimate));
        let limited = limited.iter().map(|(metric, is_upper)| {
            let mut values =
                cells().map(|it| figure(tuning, it, metric)).sorted_by(|a, b| a.0.total_cmp(&b.0));
            let worst = if *is_upper { values.next_back() } else { values.next() };
            worst.map(|(_, text)| text).unwrap_or_default()
        });
        listing.rows.push(
            sampled
                .into_iter()
                .chain(exact)
                .chain([brief(Unit::Percent, draws)])
                .chain(limited)
                .collect(),
        );
    }
    listing
}

fn cells(tuning: &Tuning, study: &Study, figures: &[Figures]) -> Option<Listing> {
    let again = tuning.confirmation.as_ref().filter(|it| it.cells.len() > 1)?;
    let choice = tuning.ranked().next()?;
    let limited = limited_metrics(tuning);
    let names = limited.iter().map(|(metric, _)| heading(metric)).collect_vec();
    let columns = ["scores", "imbalance"].into_iter().chain(names.iter().map(String::as_str));
    let mut listing = Listing::new(
        &["cell"],
        &columns.collect_vec(),
        "Each cell of the choice, on the fresh seed.",
    );
    listing.rows.extend(again.cells.iter().map(|&cell| {
        let own = &figures[cell];
        let scores = side_scores(own).join(" ");
        let name = cell_name(study, choice, again, cell).unwrap_or_default();
        let limited = limited.iter().map(|(metric, _)| figure(tuning, own, metric).1);
        [name, scores, with_interval(Unit::Distance, own.imbalance)]
            .into_iter()
            .chain(limited)
            .collect()
    }));
    Some(listing)
}

/// The metrics with a limit that have no other column, each with whether it is an upper one.
///
/// Without a limit on length, the 95th percentile stands in.
fn limited_metrics(tuning: &Tuning) -> Vec<(Metric, bool)> {
    let limits = tuning.requirements.iter().unique_by(|it| &it.metric);
    let limits = limits.filter(|it| !matches!(it.metric, Metric::Imbalance | Metric::DrawRate));
    let mut limits = limits.map(|it| (it.metric.clone(), it.is_upper())).collect_vec();
    if !limits.iter().any(|(metric, _)| metric.is_length()) {
        limits.push((Metric::Turns(Quantile::Percentile(95)), true));
    }
    limits
}

fn heading(metric: &Metric) -> String {
    if *metric == Metric::Turns(Quantile::Percentile(95)) {
        "p95".to_owned()
    } else {
        metric.to_string()
    }
}

/// The value of `metric` that the search went by, and its text.
fn figure(tuning: &Tuning, figures: &Figures, metric: &Metric) -> (f64, String) {
    let level = Wording::of(metric).level;
    let exact = figures.exact_figures.as_ref().filter(|_| tuning.is_exact);
    let unit = metric.length_unit().unwrap_or(LengthUnit::Turns);
    let cap = count(figures.sample.cap(unit).into());
    let endless =
        if metric.quantile().is_some() { format!("over {cap}") } else { "unknown".to_owned() };
    let endless = (f64::INFINITY, endless);
    match (exact.and_then(|exact| exact.read(metric)), metric.quantile()) {
        (Some(exact), _) if exact.may_be_longer => endless,
        (Some(exact), Some(_)) => (exact.most.estimate, level.exact(exact.most.estimate)),
        (Some(exact), None) => {
            exact.finished.map_or(endless, |it| (it.estimate, level.exact(it.estimate)))
        }
        (None, Some(quantile)) => figures
            .sample
            .known_length(unit, quantile)
            .map_or(endless, |it| (it.into(), count(it.into()))),
        (None, None) if metric.is_length() && figures.totals.unfinished > 0 => endless,
        (None, None) if figures.read(metric).is_some_and(|it| it.most.estimate.is_infinite()) => {
            endless
        }
        (None, None) => (
            figures.metric(metric).map_or(0.0, |it| it.estimate),
            brief(level, figures.metric(metric)),
        ),
    }
}

fn standing(tuning: &Tuning, study: &Study, candidate: &Candidate) -> String {
    let at = candidate.breaking_cell.and_then(|cell| across_settings(study, cell));
    let at = at.map(|cell| format!(", first at {cell}")).unwrap_or_default();
    match candidate.matchup {
        _ if candidate.breaks.iter().any(|it| it == EVERY_CELL) => {
            "some cell makes no game".to_owned()
        }
        _ if !candidate.breaks.is_empty() => format!("breaks {}{at}", candidate.breaks.join(", ")),
        _ if !candidate.qualifies() => "finished no game".to_owned(),
        matchup if study.confirmation().contains(&matchup) => "within the limits again".to_owned(),
        matchup if Some(matchup) == tuning.chosen => "chosen".to_owned(),
        matchup if tuning.ties.contains(&matchup) => "tied".to_owned(),
        _ if tuning.chosen.is_none() => "within the limits".to_owned(),
        _ => "less fair".to_owned(),
    }
}
