//! What `solve` found, in sentences and tables.

use ludometer_rules::{Seat, Sides};
use ludometer_sim::solver::{Omission, PerfectPlay, RandomPlay, Solution, Value};

use super::terms::Party;
use super::title::perfect_result;
use crate::document::{Document, Section, Table};
use crate::text::{Unit, capitalised, count};

/// The most best moves that are listed.
const MAX_MOVES: usize = 64;

/// The parts of `solution` that were found, and then why any other was not.
pub fn of_solution(Solution { sides, perfect, random_play, .. }: &Solution) -> Document {
    let mut section = Section::default();
    if let Ok(play) = perfect {
        // Random play comes to every end that there is.
        let is_unlosable = random_play.as_ref().is_ok_and(is_always_won);
        section.list(
            [perfect_play(play, *sides, is_unlosable)].into_iter().chain(best_moves(play, *sides)),
        );
    }
    if let Ok(play) = random_play {
        add_random_play(&mut section, play);
    }
    for (part, omission) in
        [("Perfect", perfect.as_ref().err()), ("Random", random_play.as_ref().err())]
    {
        let Some(omission) = omission else { continue };
        let verdict = match omission {
            Omission::Inapplicable(_) | Omission::Secret(_) => "does not apply",
            Omission::TooLarge(_) => "is too large to solve",
        };
        section.paragraph(format!("{part} play {verdict}: {omission}."));
    }
    vec![section].into()
}

/// Whether it has a single side, of which every game that ends is a win.
fn is_always_won(play: &RandomPlay) -> bool {
    play.sides.is_single() && play.draws + play.losses == 0.0
}

fn on_average(mean: f64, noun: &str) -> String {
    format!("{} {noun}{} on average", Unit::Plain.exact(mean), if mean == 1.0 { "" } else { "s" })
}

/// What a single side makes of its games, given its chance of a win unless that goes without saying.
fn single_result(wins: Option<f64>, points: Option<f64>) -> Option<String> {
    let wins = wins.map(|chance| format!("{} of games are won", Unit::Percent.exact(chance)));
    match (wins, points.map(|it| on_average(it, "point"))) {
        (Some(wins), Some(points)) => Some(format!("{wins}, with {points}")),
        (wins, points) => wins.or(points.map(|points| format!("a seat makes {points}"))),
    }
}

fn perfect_play(play: &PerfectPlay, sides: Sides, is_unlosable: bool) -> String {
    let result = if sides.is_single() {
        let wins = Some(play.score).filter(|&score| !is_unlosable || score < 1.0 - 1e-9);
        single_result(wins, play.points).unwrap_or_else(|| "every game is won".to_owned())
    } else {
        play.value.and_then(|value| perfect_result(sides, value)).unwrap_or_else(|| {
            let scores = Party::Side(sides.of(Seat::FIRST)).does("scores", "score");
            format!("{scores} {} on average", Unit::Percent.exact(play.score))
        })
    };
    let draw = if play.value == Some(Value::Draw) && !sides.is_single() {
        ", so the game is a draw"
    } else {
        ""
    };
    format!("With perfect play, {result}{draw}.{}", starter(play.starter_score, Some(play.score)))
}

fn best_moves(play: &PerfectPlay, sides: Sides) -> Option<String> {
    let (mover, best) = (play.to_move, &play.best_moves);
    let effect = match (play.value, sides.are_partners(mover, Seat::FIRST)) {
        (None, _) => "does best",
        _ if play.points.is_some() => "does best",
        (Some(Value::Win), true) | (Some(Value::Loss), false) => "wins",
        (Some(Value::Win | Value::Loss), _) => "loses",
        (Some(Value::Draw), _) => "holds the draw",
    };
    Some(match best.len() {
        0 => return None,
        _ if play.legal_moves == 1 => format!("Seat {mover} has only one move, {}.", best[0]),
        all if all == play.legal_moves => format!("Seat {mover} {effect} with any move."),
        1..=MAX_MOVES => format!("Seat {mover} {effect} with: {}", best.join(" ")),
        many => format!(
            "Seat {mover} {effect} with any of {} moves, which --json lists.",
            count(many as u64)
        ),
    })
}

/// A sentence on the starter's `score`, unless it is that of the `first` seat.
fn starter(score: Option<f64>, first: Option<f64>) -> String {
    let score = score.filter(|&score| first.is_none_or(|first| (score - first).abs() > 1e-9));
    score
        .map(|it| format!(" Whoever starts scores {}.", Unit::Percent.exact(it)))
        .unwrap_or_default()
}

fn add_random_play(section: &mut Section, play: &RandomPlay) {
    let (Some(mean), Some(sd)) = (play.mean_turns, play.sd_turns) else {
        return section.paragraph("With random play, the game never ends.");
    };
    let (sides, is_in_doubt) = (play.sides, !is_always_won(play) || play.unfinished > 0.0);
    let result = if sides.is_single() {
        single_result(is_in_doubt.then_some(play.wins[0]), play.mean_points)
    } else {
        let wins = Party::Side(sides.of(Seat::FIRST)).does("wins", "win");
        Some(format!("{wins} {} of games", Unit::Percent.exact(play.wins[0])))
    };
    let points = play.mean_points.filter(|_| !sides.is_single());
    section.paragraph(format!(
        "With random play, {}{} lasts {}.{}{}",
        result.map_or(String::new(), |result| result + ", and "),
        if play.unfinished > 0.0 { "one that ends" } else { "a game" },
        on_average(mean, "turn"),
        starter(play.starter_score, play.score(Seat::FIRST)),
        points.map(|it| format!(" A seat makes {}.", on_average(it, "point"))).unwrap_or_default(),
    ));
    if is_in_doubt {
        section.table(outcomes(play));
    }
    let mut turns = Table::new(&["Length"], &["Mean", "SD", "Median", "p95", "p99"]);
    let quantiles = [0.5, 0.95, 0.99].into_iter().filter_map(|share| play.turns_quantile(share));
    let moments = ["In turns".to_owned(), Unit::Plain.fixed(mean, 6), Unit::Plain.fixed(sd, 6)];
    turns.row(moments.into_iter().chain(quantiles.map(|turns| count(turns.into()))));
    section.table(turns);
}

/// The chance of each end, with the sides' scores where their wins do not tell those.
fn outcomes(play: &RandomPlay) -> Table {
    let (sides, percent) = (play.sides, |share| Unit::Percent.fixed(share, 6));
    let wins: f64 = sides.captains().map(|seat| play.wins[seat.index()]).sum();
    let has_joint_wins = wins + play.draws > play.finished() + 1e-9;
    let has_scores = has_joint_wins || (sides.count() > 2 && play.draws > 0.0);
    let mut table = Table::new(&["Outcome"], &["Chance", "Score"]);
    for seat in sides.captains() {
        let wins = capitalised(Party::Side(sides.of(seat)).does("wins", "win"));
        let outcome = if sides.is_single() { "Win".to_owned() } else { wins };
        let score = play.score(seat).filter(|_| has_scores).map(percent);
        table.row([outcome, percent(play.wins[seat.index()])].into_iter().chain(score));
    }
    let others = [("Draw", play.draws), ("Loss", play.losses), ("Never ends", play.unfinished)];
    for (outcome, chance) in others.into_iter().filter(|&(_, chance)| chance > 0.0) {
        table.row([outcome, &percent(chance)]);
    }
    table
}
