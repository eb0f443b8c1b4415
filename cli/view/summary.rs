//! A result folder's summary.

use std::path::Path;

use itertools::Itertools;
use ludometer_analysis::answers::Answer;
use ludometer_analysis::figures::{Figures, Pooled};
use ludometer_analysis::stats::Estimate;
use ludometer_analysis::summary::Summary;
use ludometer_analysis::text::{Unit, Wording, count, counted, distinct};
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Question, Study, margin_of};

use super::{Table, answer, grid, interval, label_and_bots, rounded, tallies, wrapped};

/// The most matchups that get a row each.
const MAX_ROWS: usize = 60;

/// `report` is the page that was just written, if one was.
pub(crate) fn summary(
    inspector: &Inspector,
    folder: &Folder,
    summary: &Summary,
    report: Option<&Path>,
) -> String {
    let study = folder.study();
    let body = match &summary.answer {
        None => figures(study, summary),
        // A difference is read beside the figures that it is between.
        Some(it @ Answer::Compare(_)) => {
            vec![answer::answer(it, study, summary), table(&rows(study, summary), study)]
        }
        Some(it) => vec![answer::answer(it, study, summary)],
    };
    let ending = [
        grid::skipped(&summary.skipped).trim_start().to_owned(),
        margin(study, summary),
        caveats(inspector, study),
        whereabouts(folder, report),
    ];
    let paragraphs = [incomplete(folder)].into_iter().chain(body).chain(ending);
    paragraphs.filter(|paragraph| !paragraph.is_empty()).join("\n")
}

/// The paragraphs of a study whose figures are its answer.
fn figures(study: &Study, summary: &Summary) -> Vec<String> {
    let grids = study.groups.iter().enumerate().filter(|(_, group)| !group.axes.is_empty());
    let mut grids = grids.map(|(place, group)| {
        let range = study.matchups_of(place);
        grid::digest(group, &study.matchups[range.clone()], &summary.matchups[range])
    });
    let (grids, rows) = (grids.join(""), rows(study, summary));
    let table = table(&rows, study);
    // A sweep is asked for its grid; elsewhere grids follow the single matchups.
    let (first, second) =
        if study.question == Question::Sweep { (grids, table) } else { (table, grids) };
    let pooled = summary.pooled.iter().take(MAX_ROWS).map(|set| pooled(set, study)).join("");
    vec![first, second, pooled, tallies::table(&rows)]
}

fn incomplete(folder: &Folder) -> String {
    if folder.is_complete() {
        return String::new();
    }
    let shard =
        folder.manifest().shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
    let (stored, games) = (count(folder.stored_games()), counted(folder.study().games(), "game"));
    format!("This folder is incomplete{shard}: these figures are from {stored} of {games}.\n")
}

/// The matchups that get a row: all in a small study, and otherwise those outside grids.
fn rows<'s>(study: &Study, summary: &'s Summary) -> Vec<&'s Figures> {
    let is_single = |figures: &&Figures| study.matchups[figures.matchup].cell.is_empty();
    let is_small = summary.matchups.len() <= MAX_ROWS;
    summary.matchups.iter().filter(|figures| is_small || is_single(figures)).collect()
}

/// A column's name, whether it is shown, and how its cells are written.
type Column<'c> = (&'c str, bool, &'c dyn Fn(&Figures) -> String);

fn table(rows: &[&Figures], study: &Study) -> String {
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

fn pooled(set: &Pooled, study: &Study) -> String {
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

/// Python plays far fewer games by default than Rust does, so this says what they are good for.
fn margin(study: &Study, summary: &Summary) -> String {
    let scripted = study.matchups.iter().zip(&summary.matchups).filter(|(it, _)| it.has_scripts());
    // No number of games gives a margin that holds for unfinished ones.
    if scripted.clone().any(|(_, figures)| figures.totals.unfinished > 0) {
        return String::new();
    }
    let games = scripted.map(|(_, figures)| figures.totals.games).filter(|&games| games > 0);
    // A search plays few games of the candidates that it drops.
    let games = if !study.confirmation().is_empty() { games.max() } else { games.min() };
    games.map_or_else(String::new, |games| {
        let points = 100.0 * margin_of(games, study.confidence).min(0.5);
        let text = format!(
            "With {} a matchup, a seat's score is known to within {points:.*} points. Four times \
             the --games would halve that.",
            counted(games, "game"),
            if points < 1.0 { 2 } else { 1 },
        );
        wrapped(&text, "")
    })
}

/// A note for each title that is played by printed rules that most people do not know.
fn caveats(inspector: &Inspector, study: &Study) -> String {
    let firsts = (0..study.groups.len()).map(|group| study.matchups_of(group).start);
    let caveats = firsts.filter_map(|first| inspector.variant(first)?.caveat());
    caveats.unique().map(|caveat| wrapped(&format!("Note: {caveat}"), "  ")).join("")
}

fn whereabouts(folder: &Folder, report: Option<&Path>) -> String {
    let results = wrapped(&format!("Results: {}", folder.path().display()), "");
    let report = report.map(|page| wrapped(&format!("Report:  {}", page.display()), ""));
    results + &report.unwrap_or_default()
}
