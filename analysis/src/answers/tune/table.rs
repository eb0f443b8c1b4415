//! The answer of a `tune` as tables.

use itertools::{Itertools, chain};
use ludometer_sim::study::{Metric, Quantile, Study};

use super::candidate::{Candidate, EVERY_CELL};
use super::limits::measure;
use super::names::{self, across_settings, cell_name, miss_meaning, miss_wording, short_name};
use super::standing::shown_metrics;
use super::tuning::Tuning;
use super::words::{lack_of_figure, side_scores, worse};
use crate::document::{Section, Table};
use crate::figures::Figures;
use crate::stats::Estimate;
use crate::text::{Unit, Wording, count, left_out};

/// The most candidates that get a row. Those of a search have long names.
const MAX_ROWS: usize = 20;
const MAX_SEARCH_ROWS: usize = 5;
/// The most sides or items whose scores are shown before and after.
const MAX_PARTS: usize = 40;

/// Adds the choice, its figures, and the candidates.
pub(in crate::answers) fn add_tables(
    section: &mut Section,
    tuning: &Tuning,
    study: &Study,
    figures: &[Figures],
    level: &str,
) {
    if let (Some(variant), Some(again)) = (&tuning.variant, &tuning.confirmation) {
        section.paragraph("The variant to paste:");
        let chosen = &study.matchups[again.matchup];
        let has_new_bots = tuning
            .changes
            .iter()
            .any(|it| !chosen.options.contains_key(&it.key) && it.key.starts_with("bot"));
        let bots = if has_new_bots { chosen.bot_arguments() } else { Vec::new() };
        section.command(chain([variant.clone()], bots));
        match &again.cells[..] {
            &[only] => section.table(before_and_after(tuning, &figures[only])),
            _ => {
                section.paragraph("Each cell of the choice, on the fresh seed:");
                section.table(cells(tuning, study, again, figures));
            }
        }
    }
    let most = if tuning.is_search { MAX_SEARCH_ROWS } else { MAX_ROWS };
    section.table(candidates(tuning, study, figures, most));
    let rest = left_out(tuning.candidates.len().saturating_sub(most), "candidate", "summary.json");
    section.paragraph((legend(tuning, study, figures, level) + &rest).trim_end());
}

fn legend(tuning: &Tuning, study: &Study, figures: &[Figures], level: &str) -> String {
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
    let limits = Some(tuning.requirements.iter().join(", ")).filter(|it| !it.is_empty());
    format!(
        "The {} is the {}, with its {level} interval. A candidate got no more games once they \
         showed it clearly beaten or beyond a limit. {}Limits: {}. ",
        miss_wording(&tuning.target).name,
        miss_meaning(study, &tuning.target),
        notes.iter().filter(|it| it.0).map(|it| it.1).join(""),
        limits.as_deref().unwrap_or("none"),
    )
}

/// The figures of the choice's only cell, beside those of the rules as they stand; nothing without these.
fn before_and_after(tuning: &Tuning, after: &Figures) -> Table {
    let parts = Some(after.sample.parts(&tuning.target.metric)).filter(|it| it.len() <= MAX_PARTS);
    let mut shown = shown_metrics(&tuning.target, &tuning.requirements).cloned();
    let metrics = chain!(shown.next(), parts.unwrap_or_default(), shown).unique();
    let rows = metrics.filter_map(|metric| {
        let (wording, now) = (Wording::among(&metric, after.sides()), sampled(after, &metric)?);
        let was = before(tuning, 0, &metric, now)?;
        let is_fixed = metric.length_unit().and_then(|it| after.fixed_length(it)).is_some();
        let now = if is_fixed { Estimate::around(now.estimate, 0.0) } else { now };
        let is_always_zero = metric.is_rate() && now.estimate == 0.0 && was == "0%";
        (!is_always_zero).then(|| [wording.label(), was, wording.level.with_interval(now)])
    });
    let rows = rows.collect_vec();
    let column = |place: usize| rows.iter().map(move |row| &row[place]);
    Table::default()
        .words("On the fresh seed", column(0))
        .figures("Before", column(1))
        .figures("After", column(2))
}

fn sampled(figures: &Figures, metric: &Metric) -> Option<Estimate> {
    figures.as_cell(false).sampled(metric)?.reported()
}

/// What `metric` was in the `cell` at this place, to as many digits as it has `now`.
fn before(tuning: &Tuning, cell: usize, metric: &Metric, now: Estimate) -> Option<String> {
    let estimate = *tuning.before.get(cell)?.get(&metric.to_string())?;
    Some(Wording::of(metric).level.rounded(Estimate { estimate, ..now }))
}

fn candidates(tuning: &Tuning, study: &Study, figures: &[Figures], most: usize) -> Table {
    let rows = tuning.confirmation.iter().chain(tuning.ranked().take(most)).collect_vec();
    let (target, miss) = (&tuning.target, miss_wording(&tuning.target));
    let cells = || rows.iter().map(|it| it.cells.iter().map(|&cell| &figures[cell]));
    let exact = cells().map(|mut cells| {
        let worse = |worst: f64, it: &Figures| {
            Some(worst.max((it.exact_metric(&target.metric)? - target.value).abs()))
        };
        cells.try_fold(0.0, worse).map(|worst| miss.level.fixed(worst, 2))
    });
    let draws = cells().map(|cells| {
        let rates = cells.filter_map(|it| it.draw_rate);
        Unit::Percent.rounded(rates.max_by(|a, b| a.estimate.total_cmp(&b.estimate)))
    });
    // With a target of 0, the miss is the figure itself.
    let own = Wording::among(&target.metric, study.matchups[0].sides());
    let aimed = rows.iter().map(|it| {
        (target.value != 0.0)
            .then(|| own.level.rounded(sampled(&figures[it.matchup], &target.metric)))
    });
    let exact_heading = Wording { name: format!("exact {}", miss.name), ..miss }.label();
    let table = Table::default()
        .words("Candidate", rows.iter().map(|it| short_name(study, it.matchup)))
        .words("Standing", rows.iter().map(|it| standing(tuning, study, it)))
        .figures("Games", rows.iter().map(|it| count(figures[it.matchup].totals.games)))
        .shared()
        .figures(&own.label(), aimed)
        .figures(&miss.label(), rows.iter().map(|it| miss.level.with_interval(it.miss)))
        .figures(&exact_heading, exact)
        .figures("Draws", draws)
        .shared();
    limited_metrics(tuning).iter().fold(table, |table, metric| {
        // That of the cell which is furthest beyond a limit, or else nearest to one.
        let beyond = |value: f64| {
            let limits = tuning.requirements.iter().filter(|it| it.metric == *metric);
            let gaps =
                limits.map(|it| if it.is_upper() { value - it.bound } else { it.bound - value });
            gaps.reduce(f64::max).unwrap_or(value)
        };
        let worst = cells().map(|cells| {
            let values = cells.map(|it| figure(tuning, it, metric));
            values.max_by(|a, b| beyond(a.0).total_cmp(&beyond(b.0))).map(|(_, text)| text)
        });
        table.figures(&heading(metric), worst).shared()
    })
}

fn cells(tuning: &Tuning, study: &Study, again: &Candidate, figures: &[Figures]) -> Table {
    let (metric, choice) = (&tuning.target.metric, tuning.ranked().next().unwrap_or(again));
    let cells = || again.cells.iter().map(|&cell| &figures[cell]);
    let own = Wording::among(metric, figures[again.matchup].sides());
    let was =
        cells().enumerate().map(|(place, it)| before(tuning, place, metric, sampled(it, metric)?));
    let scores = cells().map(|it| tuning.target.is_fairness().then(|| side_scores(it).join(" ")));
    let table = Table::default()
        .words("Cell", cells().map(|it| cell_name(study, choice, again, it.matchup)))
        .figures("Scores", scores)
        .figures(&own.label(), cells().map(|it| own.level.with_interval(sampled(it, metric))))
        .figures("Before", was);
    limited_metrics(tuning).iter().fold(table, |table, metric| {
        table.figures(&heading(metric), cells().map(|it| figure(tuning, it, metric).1)).shared()
    })
}

/// The metrics with a limit that have no other column. Without one on length, the 95th percentile stands in.
fn limited_metrics(tuning: &Tuning) -> Vec<Metric> {
    let limited = tuning.requirements.iter().map(|it| it.metric.clone()).unique();
    let mut limited = limited
        .filter(|it| ![&tuning.target.metric, &Metric::DrawRate].contains(&it))
        .collect_vec();
    if !limited.iter().chain([&tuning.target.metric]).any(Metric::is_length) {
        limited.push(Metric::Turns(Quantile::Percentile(95)));
    }
    limited
}

fn heading(metric: &Metric) -> String {
    match metric {
        Metric::Turns(Quantile::Percentile(95)) => "95% end within (turns)".to_owned(),
        Metric::UndecidedRate => "Draws or unfinished".to_owned(),
        Metric::UnfinishedRate => "Unfinished".to_owned(),
        Metric::EveryItem { .. } => Wording::of(metric).heading(),
        _ => metric.to_string(),
    }
}

/// The value of `metric` that a limit goes by, and its text.
fn figure(tuning: &Tuning, figures: &Figures, metric: &Metric) -> (f64, String) {
    let (level, cell) = (Wording::of(metric).level, figures.as_cell(tuning.is_exact));
    let reading = cell.exact.and_then(|it| it.read(metric)).or_else(|| measure(metric, cell));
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
    let mut breaches =
        candidate.breaches.iter().map(|it| names::breach(it, |cell| across_settings(study, cell)));
    match candidate.matchup {
        _ if candidate.breaks.iter().any(|it| it == EVERY_CELL) => {
            "some cell makes no game".to_owned()
        }
        _ if !candidate.breaks.is_empty() => format!("breaks {}", breaches.join(", ")),
        _ if !candidate.qualifies() => lack_of_figure(tuning),
        matchup if study.confirmation().contains(&matchup) => "within the limits again".to_owned(),
        matchup if Some(matchup) == tuning.chosen => "chosen".to_owned(),
        matchup if tuning.ties.contains(&matchup) => "tied".to_owned(),
        _ if tuning.chosen.is_none() => "within the limits".to_owned(),
        _ => worse(tuning).to_owned(),
    }
}
