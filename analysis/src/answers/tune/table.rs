//! A search's result as tables.

use itertools::Itertools;
use ludometer_sim::study::{Metric, Quantile, Study};

use super::candidate::{Candidate, EVERY_CELL, Tuning};
use super::words::{across_settings, cell_name, imbalance_meaning, short_name, side_scores};

use super::limits::measure;
use crate::document::{Section, Table};
use crate::figures::Figures;
use crate::text::{Unit, Wording, count, left_out};

/// The most candidates that get a row.
const MAX_LISTED: usize = 20;
const IMBALANCE: &str = "Imbalance (% points)";

/// Adds the candidates; and, if the choice has several cells, each of those.
pub(in crate::answers) fn add_tables(
    section: &mut Section,
    tuning: &Tuning,
    study: &Study,
    figures: &[Figures],
    level: &str,
) {
    section.table(candidates(tuning, study, figures));
    section.paragraph(legend(tuning, study, figures, level).trim_end());
    if let Some(table) = cells(tuning, study, figures) {
        section.paragraph("Each cell of the choice, on the fresh seed:");
        section.table(table);
    }
}

fn legend(tuning: &Tuning, study: &Study, figures: &[Figures], level: &str) -> String {
    let rest =
        left_out(tuning.candidates.len().saturating_sub(MAX_LISTED), "candidate", "summary.json");
    let has_wins_by_all = tuning.requirements.iter().any(|it| it.metric == Metric::UndecidedRate)
        && figures.iter().any(|it| it.totals.wins_by_all() > 0);
    let notes = [
        (
            !tuning.across.is_empty(),
            "Each figure is that of its worst cell, and allows for how many cells there are. ",
        ),
        (
            tuning.is_exact,
            "Lengths and other limited figures are exact, where the rules give them. ",
        ),
        (has_wins_by_all, "The default limit counts a win by every side as a draw. "),
    ];
    format!(
        "The imbalance is the {}, in percentage points, with its {level} interval. A candidate got \
         no more games once they showed it clearly beaten or beyond a limit. {}Limits: {}. {rest}",
        imbalance_meaning(study),
        notes.iter().filter(|it| it.0).map(|it| it.1).join(""),
        tuning.requirements.iter().join(", ")
    )
}

fn candidates(tuning: &Tuning, study: &Study, figures: &[Figures]) -> Table {
    let rows = tuning.confirmation.iter().chain(tuning.ranked().take(MAX_LISTED)).collect_vec();
    let cells = || rows.iter().map(|it| it.cells.iter().map(|&cell| &figures[cell]));
    let exact = cells().map(|mut cells| {
        let worse =
            |worst: f64, it: &Figures| Some(worst.max(it.exact_metric(&Metric::Imbalance)?));
        cells.try_fold(0.0, worse).map(|worst| Unit::Distance.fixed(worst, 2))
    });
    let draws = cells().map(|cells| {
        let rates = cells.filter_map(|it| it.draw_rate);
        Unit::Percent.rounded(rates.max_by(|a, b| a.estimate.total_cmp(&b.estimate)))
    });
    let table = Table::default()
        .words("Candidate", rows.iter().map(|it| short_name(study, it.matchup)))
        .words("Standing", rows.iter().map(|it| standing(tuning, study, it)))
        .figures("Games", rows.iter().map(|it| count(figures[it.matchup].totals.games)))
        .shared()
        .figures(IMBALANCE, rows.iter().map(|it| Unit::Distance.with_interval(it.imbalance)))
        .figures("Exact imbalance (% points)", exact)
        .figures("Draws", draws)
        .shared();
    limited_metrics(tuning).iter().fold(table, |table, (metric, is_upper)| {
        let worst = cells().map(|cells| {
            let values = cells.map(|it| figure(tuning, it, metric));
            let mut values = values.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, text)| text);
            if *is_upper { values.next_back() } else { values.next() }
        });
        table.figures(&heading(metric), worst).shared()
    })
}

fn cells(tuning: &Tuning, study: &Study, figures: &[Figures]) -> Option<Table> {
    let again = tuning.confirmation.as_ref().filter(|it| it.cells.len() > 1)?;
    let choice = tuning.ranked().next()?;
    let cells = || again.cells.iter().map(|&cell| &figures[cell]);
    let table = Table::default()
        .words("Cell", cells().map(|it| cell_name(study, choice, again, it.matchup)))
        .figures("Scores", cells().map(|it| side_scores(it).join(" ")))
        .figures(IMBALANCE, cells().map(|it| Unit::Distance.with_interval(it.imbalance)));
    Some(limited_metrics(tuning).iter().fold(table, |table, (metric, _)| {
        table.figures(&heading(metric), cells().map(|it| figure(tuning, it, metric).1)).shared()
    }))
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
    match metric {
        Metric::Turns(Quantile::Percentile(95)) => "95% end within (turns)".to_owned(),
        Metric::UndecidedRate => "Draws or unfinished".to_owned(),
        Metric::EveryItem { .. } => Wording::of(metric).heading(),
        _ => metric.to_string(),
    }
}

/// The value of `metric` that the search went by, and its text.
fn figure(tuning: &Tuning, figures: &Figures, metric: &Metric) -> (f64, String) {
    let level = Wording::of(metric).level;
    let exact =
        figures.exact_figures.as_ref().filter(|_| tuning.is_exact).and_then(|it| it.read(metric));
    let reading = exact.or_else(|| measure(metric, &figures.sample, figures.confidence));
    let is_endless = reading.is_some_and(|it| it.core().high.is_infinite());
    match (metric.quantile().and(metric.length_unit()), reading) {
        (Some(unit), _) if is_endless => {
            (f64::INFINITY, format!("over {}", count(figures.sample.cap(unit).into())))
        }
        (None, _) if is_endless => (f64::INFINITY, "unknown".to_owned()),
        (Some(_), Some(it)) => (it.most.estimate, level.exact(it.most.estimate)),
        _ => {
            let figure = reading.and_then(|it| it.reported());
            (figure.map_or(0.0, |it| it.estimate), level.rounded(figure))
        }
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
