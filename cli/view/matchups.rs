//! The figures of a study's matchups, a row each.

use itertools::Itertools;
use ludometer_analysis::figures::{Figures, Pooled};
use ludometer_analysis::stats::Estimate;
use ludometer_analysis::summary::Summary;
use ludometer_analysis::text::{Unit, Wording, count, distinct};
use ludometer_sim::study::{Metric, Study};

use super::{Table, interval, label_and_bots, rounded, wrapped};

/// The most matchups that get a row each.
const MAX_ROWS: usize = 60;

/// The matchups that get a row: all in a small study, and otherwise those outside grids.
pub(super) fn rows<'s>(study: &Study, summary: &'s Summary) -> Vec<&'s Figures> {
    let is_single = |figures: &&Figures| study.matchups[figures.matchup].cell.is_empty();
    let is_small = summary.matchups.len() <= MAX_ROWS;
    summary.matchups.iter().filter(|figures| is_small || is_single(figures)).collect()
}

/// A column's name, whether it is shown, and how its cells are written.
type Column<'c> = (&'c str, bool, &'c dyn Fn(&Figures) -> String);

pub(super) fn table(rows: &[&Figures], study: &Study) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let shown = &rows[..rows.len().min(MAX_ROWS)];
    let rate =
        |figure, hits| if hits == 0 { "0".to_owned() } else { rounded(Unit::Percent, figure) };
    let has_exact = shown.iter().any(|row| row.exact.is_some());
    // An exact value gets the digits of the estimate beside it.
    let exact = |unit: Unit, beside: Option<Estimate>, value: Option<f64>| {
        beside
            .zip(value)
            .map(|(beside, value)| unit.value(value, beside.low, beside.high))
            .unwrap_or_default()
    };
    let exact =
        |unit, row: &Figures, metric| exact(unit, row.metric(&metric), row.exact_metric(&metric));
    // Among three seats or more, the first may have its share while others do not.
    let has_tables = shown.iter().any(|row| row.scores.len() > 2);
    let scores = |row: &Figures| row.scores.iter().map(|&it| rounded(Unit::Percent, it)).join(" ");
    let chosen = shown
        .iter()
        .find_map(|row| study.groups[study.matchups[row.matchup].group].metric.as_ref());
    let chosen_name = chosen.map(Metric::to_string).unwrap_or_default();
    let is_usual =
        |it: &&Metric| Metric::BASIC.contains(it) || (has_tables && **it == Metric::Imbalance);
    let columns: [Column<'_>; 14] = [
        ("games", true, &|row| count(row.totals.games)),
        (&chosen_name, chosen.is_some_and(|it| !is_usual(&it)), &|row| {
            chosen.map(|it| interval(Wording::of(it).level, row.metric(it))).unwrap_or_default()
        }),
        ("scores by seat", has_tables, &scores),
        ("imbalance", has_tables, &|row| interval(Unit::Distance, row.imbalance)),
        ("seat 1 scores", !has_tables, &|row| rounded(Unit::Percent, row.scores[0])),
        ("advantage", true, &|row| interval(Unit::Points, row.first_move_advantage)),
        ("exact", has_exact, &|row| exact(Unit::Points, row, Metric::FirstMoveAdvantage)),
        ("draws", true, &|row| rate(row.draw_rate, row.totals.draws)),
        ("unfinished", shown.iter().any(|row| row.totals.unfinished > 0), &|row| {
            rate(row.unfinished_rate, row.totals.unfinished)
        }),
        ("mean turns", true, &|row| rounded(Unit::Plain, row.mean_turns)),
        ("exact", has_exact, &|row| exact(Unit::Plain, row, Metric::MeanTurns)),
        ("p95", true, &|row| row.turns.p95.map_or("-".to_owned(), |turns| count(turns.into()))),
        ("in rounds", has_tables, &|row| {
            row.rounds.p95.map_or("-".to_owned(), |it| count(it.into()))
        }),
        ("distinct", shown.iter().any(|row| row.distinct_games.is_some()), &|row| {
            row.distinct_games.map_or("-".to_owned(), distinct)
        }),
    ];
    let columns = || columns.iter().filter(|(_, wanted, _)| *wanted);
    let mut table =
        Table::new(&["#", "matchup", "bots"], &columns().map(|(name, ..)| *name).collect_vec());
    for row in shown {
        let words = [row.matchup.to_string()]
            .into_iter()
            .chain(label_and_bots(&study.matchups[row.matchup]));
        table.row(words.chain(columns().map(|(.., cell)| cell(row))));
    }
    let rest = match rows.len() - shown.len() {
        0 => String::new(),
        rest => format!("and {} more, which summary.csv lists\n", count(rest as u64)),
    };
    let level = Unit::Percent.exact(study.confidence);
    let legend = format!(
        "The advantage is seat 1's score less a fair share, in percentage points, with its {level} interval.{}",
        if has_tables {
            " The imbalance is the largest distance of any seat's score from a fair share."
        } else {
            ""
        }
    );
    format!("{table}{rest}\n{}", wrapped(&legend, ""))
}

/// A sentence for each set of matchups that rotate the same bots over the seats.
pub(super) fn pooled(sets: &[Pooled], study: &Study) -> String {
    sets.iter().take(MAX_ROWS).map(|set| pooled_set(set, study)).join("")
}

fn pooled_set(set: &Pooled, study: &Study) -> String {
    let mut scores = set
        .bots
        .iter()
        .map(|bot| format!("{} scores {}", bot.bot, interval(Unit::Percent, bot.score)));
    let numbers = set.matchups.iter().join(", ");
    let label = &study.groups[study.matchups[set.matchups[0]].group].label;
    let advantage = interval(Unit::Points, set.first_move_advantage);
    let seats = set.scores.iter().map(|&score| rounded(Unit::Percent, score)).join(", ");
    let seats =
        if set.scores.len() > 2 { format!("the seats score {seats}; ") } else { String::new() };
    let text = format!(
        "Pooled over the rotations of {label} (matchups {numbers}): {}; {seats}the first-move advantage is {advantage}.",
        scores.join(", ")
    );
    wrapped(&text, "  ")
}
