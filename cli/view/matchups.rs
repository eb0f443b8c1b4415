//! The figures of a study's matchups, a row each.

use itertools::Itertools;
use ludometer_analysis::answers::with_interval;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::report::terms::{self, Party};
use ludometer_analysis::stats::Estimate;
use ludometer_analysis::summary::Summary;
use ludometer_analysis::text::{Unit, Wording, count, distinct};
use ludometer_sim::study::{LengthUnit, Metric, Study};

use super::table::Column;
use super::{TextTable, brief, label_and_bots, rounded, wrapped};

/// The most matchups that get a row each.
pub(super) const MAX_ROWS: usize = 60;

/// The columns that a narrow terminal does without, the least useful first.
const SPARE: &[&str] = &[
    "exact turns",
    "p95 rounds",
    "distinct games",
    "exact points",
    "exact win rate",
    "exact (pp)",
    "p95 turns",
];

/// The matchups that get a row: all in a small study, and otherwise those outside grids.
pub(super) fn rows<'s>(study: &Study, summary: &'s Summary) -> Vec<&'s Figures> {
    let is_single = |figures: &&Figures| study.matchups[figures.matchup].cell.is_empty();
    let is_small = summary.matchups.len() <= MAX_ROWS;
    summary.matchups.iter().filter(|figures| is_small || is_single(figures)).collect()
}

pub(super) fn table(rows: &[&Figures], study: &Study) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let shown = &rows[..rows.len().min(MAX_ROWS)];
    let rate =
        |figure, hits| if hits == 0 { "0".to_owned() } else { rounded(Unit::Percent, figure) };
    let bounded = |unit, figure, row: &Figures| match row.is_cut_short() {
        true => brief(unit, figure, true),
        false => with_interval(unit, figure),
    };
    let any = |is_so: fn(&Figures) -> bool| shown.iter().any(|row| is_so(row));
    // An exact value gets the digits of the estimate beside it.
    let exact = |unit: Unit, beside: Option<Estimate>, value: Option<f64>| {
        beside
            .zip(value)
            .map(|(beside, value)| unit.value(value, beside.low, beside.high))
            .unwrap_or_default()
    };
    let exact =
        |unit, row: &Figures, metric| exact(unit, row.metric(&metric), row.exact_metric(&metric));
    let (has_rivals, has_win_rate) = (any(Figures::has_rivals), any(Figures::has_win_rate));
    let shows_win_rate = terms::shows_win_rate(shown.iter().copied());
    // Among three sides or more, the first may have its share while others do not.
    let has_tables = any(|row| row.sides().count() > 2);
    let leads_with_points = !has_rivals && !has_win_rate && any(|row| row.points.is_some());
    let by_side = format!("scores by {}", terms::side_noun(shown.iter().copied()));
    let mover = Party::moving_first(shown.iter().copied()).does("scores", "score");
    let of_rivals =
        |row: &Figures, cell: String| if row.has_rivals() { cell } else { "-".to_owned() };
    let chosen = shown
        .iter()
        .find_map(|row| study.groups[study.matchups[row.matchup].group].metric.as_ref());
    let chosen_name = chosen.map(Metric::to_string).unwrap_or_default();
    let is_usual = |it: &&Metric| match it {
        Metric::Imbalance => has_tables,
        Metric::Score(_) => has_win_rate && !has_rivals,
        Metric::MeanPoints => leads_with_points,
        _ => Metric::BASIC.contains(it),
    };
    let columns: [Column<'_, Figures>; _] = [
        ("games", true, &|row| count(row.totals.games)),
        (&chosen_name, chosen.is_some_and(|it| !is_usual(&it)), &|row| {
            chosen
                .map(|it| with_interval(Wording::of(it).level, row.metric(it)))
                .unwrap_or_default()
        }),
        ("win rate", has_win_rate, &|row| {
            bounded(Unit::Percent, row.scores[0].filter(|_| shows_win_rate(row)), row)
        }),
        (
            "exact win rate",
            shown.iter().any(|row| shows_win_rate(row) && row.exact.is_some()),
            &|row| {
                if shows_win_rate(row) {
                    exact(Unit::Percent, row, Metric::Score(0))
                } else {
                    String::new()
                }
            },
        ),
        ("mean points", leads_with_points, &|row| {
            rounded(
                Unit::Plain,
                row.points.as_ref().filter(|_| !row.is_cut_short()).map(|it| it.mean),
            )
        }),
        ("exact points", leads_with_points && any(|row| row.exact.is_some()), &|row| {
            exact(Unit::Plain, row, Metric::MeanPoints)
        }),
        (&by_side, any(Figures::needs_every_score), &|row| of_rivals(row, side_scores(row))),
        ("imbalance (pp)", has_tables, &|row| bounded(Unit::Distance, row.imbalance, row)),
        (mover.trim_start_matches("the "), has_rivals && !has_tables, &|row| {
            of_rivals(row, brief(Unit::Percent, starters_score(row), row.is_cut_short()))
        }),
        ("advantage (pp)", has_rivals, &|row| bounded(Unit::Points, row.first_move_advantage, row)),
        (
            "exact (pp)",
            any(|row| row.exact_metric(&Metric::FirstMoveAdvantage).is_some()),
            &|row| exact(Unit::Points, row, Metric::FirstMoveAdvantage),
        ),
        ("draws", has_rivals || any(|row| row.totals.draws > 0), &|row| {
            rate(row.draw_rate, row.totals.draws)
        }),
        ("unfinished", any(|row| row.totals.unfinished > 0), &|row| {
            rate(row.unfinished_rate, row.totals.unfinished)
        }),
        ("mean turns", true, &|row| brief(Unit::Plain, row.mean_turns, row.is_cut_short())),
        ("exact turns", any(|row| row.exact_metric(&Metric::MeanTurns).is_some()), &|row| {
            exact(Unit::Plain, row, Metric::MeanTurns)
        }),
        ("p95 turns", true, &|row| p95(row, LengthUnit::Turns)),
        ("p95 rounds", any(|row| row.bots.len() > 2), &|row| p95(row, LengthUnit::Rounds)),
        ("distinct games", any(|row| row.distinct_games.is_some()), &|row| {
            row.distinct_games.map_or("-".to_owned(), distinct)
        }),
    ];
    let named = shown.iter().map(|&row| {
        let [label, bots] = label_and_bots(&study.matchups[row.matchup]);
        (vec![row.matchup.to_string(), label, bots], row)
    });
    let table = TextTable::of(&["#", "matchup", "bots"], &columns, named)
        .sharing(&["bots", "games"])
        .sparing(SPARE);
    let rest = match rows.len() - shown.len() {
        0 => String::new(),
        rest => format!("and {} more, which summary.csv lists\n", count(rest as u64)),
    };
    format!("{table}{rest}\n{}", wrapped(&legend(shown, study), ""))
}

fn p95(row: &Figures, unit: LengthUnit) -> String {
    row.p95_or_cap(unit).unwrap_or_else(|| "-".to_owned())
}

fn side_scores(row: &Figures) -> String {
    let (seats, is_open) = (row.sides().captains(), row.is_cut_short());
    let mut scores = seats.map(|it| brief(Unit::Percent, row.scores[it.index()], is_open));
    scores.join(if is_open { ", " } else { " " })
}

fn starters_score(row: &Figures) -> Option<Estimate> {
    match row.starter() {
        Some(seat) => row.scores[seat.index()],
        None => Some(row.first_move_advantage?.shifted(row.sides().fair_share())),
    }
}

fn legend(rows: &[&Figures], study: &Study) -> String {
    let all = || rows.iter().copied();
    let (level, noun) = (Unit::Percent.exact(study.confidence), terms::side_noun(all()));
    let mut sentences = Vec::new();
    if all().any(Figures::has_win_rate) {
        sentences.push(format!(
            "The win rate is the share of finished games that were won, with its {level} interval."
        ));
    }
    if all().any(Figures::has_rivals) {
        let score = Party::moving_first(all()).score();
        sentences.push(format!("The advantage is {score} less a fair share, in percentage points (pp), with its {level} interval."));
    } else if sentences.is_empty() && all().any(|it| it.totals.wins[0] > 0) {
        sentences.push("No game was lost or drawn.".to_owned());
    }
    if all().any(|it| it.sides().count() > 2) {
        sentences.push(format!(
            "The imbalance is the largest distance of any {noun}'s score from a fair share."
        ));
    }
    let teams = all().filter(|it| it.has_rivals()).filter_map(|it| it.teams).unique();
    let teams = teams
        .map(|sides| sides.iter().map(|team| team.iter().join("+")).join(" vs "))
        .join(", or ");
    if !teams.is_empty() && all().any(Figures::needs_every_score) {
        sentences.push(format!("The teams are seats {teams}."));
    }
    if all().any(|it| it.leaders_draws() > 0) {
        sentences.push("Only the leaders share a draw.".to_owned());
    }
    if all().any(|it| it.joint_wins() > 0) {
        sentences.push(format!("A joint win is shared among the {noun}s that won."));
    }
    if all().any(Figures::is_cut_short) {
        sentences.push("Ranges hold however the unfinished games would end.".to_owned());
    }
    sentences.push("At most 5% of games are longer than p95.".to_owned());
    sentences.join(" ")
}
