//! What `solve` prints.

use ludometer_analysis::text::{Unit, count};
use ludometer_rules::{Seat, Sides};
use ludometer_sim::Start;
use ludometer_sim::solver::{Omission, PerfectPlay, RandomPlay, Solution, Value};
use serde::Serialize;

use super::{TextTable, wrapped};

/// The most best moves that the text lists.
const MAX_MOVES: usize = 64;

#[derive(Serialize)]
pub(crate) struct Document<'a> {
    variant: String,
    #[serde(flatten)]
    start: &'a Start,
    perfect: Option<Perfect<'a>>,
    random_play: Option<&'a RandomPlay>,
    /// Why each part that is null is so.
    omitted: Omitted,
}

#[derive(Serialize)]
struct Perfect<'a> {
    value: Option<Value>,
    score: f64,
    starter_score: Option<f64>,
    points: Option<f64>,
    to_move: u8,
    best_moves: &'a [String],
}

#[derive(Serialize)]
struct Omitted {
    perfect: Option<String>,
    random_play: Option<String>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(variant: String, start: &'a Start, solution: &'a Solution) -> Self {
        let (perfect, random_play) = (solution.perfect.as_ref(), solution.random_play.as_ref());
        Self {
            variant,
            start,
            perfect: perfect.ok().map(|play| Perfect {
                value: play.value,
                score: play.score,
                starter_score: play.starter_score,
                points: play.points,
                to_move: play.to_move.number(),
                best_moves: &play.best_moves,
            }),
            random_play: random_play.ok(),
            omitted: Omitted {
                perfect: perfect.err().map(Omission::to_string),
                random_play: random_play.err().map(Omission::to_string),
            },
        }
    }
}

/// The parts that were found, and then why any other was not.
pub(crate) fn text(Solution { sides, perfect, random_play, .. }: &Solution) -> String {
    // Random play comes to every end that there is.
    let is_unlosable = random_play.as_ref().is_ok_and(is_always_won);
    let missing = |part: &str, omission: &Omission| {
        let verdict = match omission {
            Omission::Inapplicable(_) | Omission::Secret(_) => "does not apply",
            Omission::TooLarge(_) => "is too large to solve",
        };
        wrapped(&format!("{part} play {verdict}: {omission}."), "")
    };
    let paragraphs = [
        perfect.as_ref().ok().map(|play| perfect_text(play, *sides, is_unlosable)),
        random_play.as_ref().ok().map(random_text),
        perfect.as_ref().err().map(|omission| missing("Perfect", omission)),
        random_play.as_ref().err().map(|omission| missing("Random", omission)),
    ];
    paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Whether it has a single side, of which every game that ends is a win.
fn is_always_won(play: &RandomPlay) -> bool {
    play.sides.is_single() && play.draws + play.losses == 0.0
}

/// The name of each of several sides.
fn names(sides: Sides) -> Vec<String> {
    let name = |(side, number)| match sides.has_teams() {
        true => format!("team {number} ({side})"),
        false => format!("{side}"),
    };
    sides.iter().zip(1..).map(name).collect()
}

fn points_text(points: f64) -> String {
    format!(
        "{} point{} on average",
        Unit::Plain.exact(points),
        if points == 1.0 { "" } else { "s" }
    )
}

/// What a single side makes of its games, given its chance of a win unless that goes without saying.
fn single_result(wins: Option<f64>, points: Option<f64>) -> Option<String> {
    let wins = wins.map(|chance| format!("{} of games are won", Unit::Percent.exact(chance)));
    match (wins, points.map(points_text)) {
        (Some(wins), Some(points)) => Some(format!("{wins}, with {points}")),
        (wins, points) => wins.or(points.map(|points| format!("a seat makes {points}"))),
    }
}

fn perfect_text(play: &PerfectPlay, sides: Sides, is_unlosable: bool) -> String {
    let names = names(sides);
    let result = match play.value {
        _ if sides.is_single() => {
            let wins = Some(play.score).filter(|&score| !is_unlosable || score < 1.0 - 1e-9);
            single_result(wins, play.points).unwrap_or_else(|| "every game is won".to_owned())
        }
        Some(Value::Win) => format!("{} wins", names[0]),
        Some(Value::Loss) => format!("{} wins", names[1]),
        Some(Value::Draw) => {
            let side = if sides.has_teams() { "team" } else { "seat" };
            format!("neither {side} can force a win, so the game is a draw")
        }
        None => format!("{} scores {} on average", names[0], Unit::Percent.exact(play.score)),
    };
    let (mover, best) = (play.to_move, &play.best_moves);
    let effect = match (play.value, sides.are_partners(mover, Seat::FIRST)) {
        (None, _) => "does best",
        _ if play.points.is_some() => "does best",
        (Some(Value::Win), true) | (Some(Value::Loss), false) => "wins",
        (Some(Value::Win | Value::Loss), _) => "loses",
        (Some(Value::Draw), _) => "holds the draw",
    };
    let moves = match best.len() {
        0 => String::new(),
        _ if play.legal_moves == 1 => format!("Seat {mover} has only one move, {}.", best[0]),
        all if all == play.legal_moves => format!("Seat {mover} {effect} with any move."),
        1..=MAX_MOVES => format!("Seat {mover} {effect} with: {}", best.join(" ")),
        many => format!(
            "Seat {mover} {effect} with any of {} moves, which --json lists.",
            count(many as u64)
        ),
    };
    let moves = if moves.is_empty() { moves } else { wrapped(&moves, "  ") };
    let starter = starter_text(play.starter_score, Some(play.score)).unwrap_or_default();
    wrapped(&format!("With perfect play, {result}.{starter}"), "") + &moves
}

/// The `starter`'s score, unless it is that of the `first` seat.
fn starter_text(starter: Option<f64>, first: Option<f64>) -> Option<String> {
    let score = starter.filter(|&score| first.is_none_or(|first| (score - first).abs() > 1e-9))?;
    Some(format!(" Whoever starts scores {}.", Unit::Percent.exact(score)))
}

fn random_text(play: &RandomPlay) -> String {
    let (Some(mean), Some(sd)) = (play.mean_turns, play.sd_turns) else {
        return "With random play, the game never ends.\n".to_owned();
    };
    let game = if play.unfinished > 0.0 { "one that ends" } else { "a game" };
    let result = match play.sides.is_single() {
        true => {
            let is_in_doubt = !is_always_won(play) || play.unfinished > 0.0;
            single_result(is_in_doubt.then_some(play.wins[0]), play.mean_points)
        }
        false => {
            let (first, chance) = (&names(play.sides)[0], Unit::Percent.exact(play.wins[0]));
            Some(format!("{first} wins {chance} of games"))
        }
    };
    let answer = format!(
        "With random play, {}{game} lasts {} turn{} on average.{}",
        result.map_or(String::new(), |result| result + ", and "),
        Unit::Plain.exact(mean),
        if mean == 1.0 { "" } else { "s" },
        remarks(play).concat(),
    );

    let mut turns = TextTable::new(&[""], &["mean", "sd", "median", "p95", "p99"]);
    let quantiles = [0.5, 0.95, 0.99].into_iter().filter_map(|share| play.turns_quantile(share));
    let moments = ["turns".to_owned(), Unit::Plain.fixed(mean, 6), Unit::Plain.fixed(sd, 6)];
    turns.row(moments.into_iter().chain(quantiles.map(|turns| count(turns.into()))));
    let outcomes = outcomes(play).map_or(String::new(), |table| format!("{table}\n"));
    format!("{}\n{outcomes}{turns}", wrapped(&answer, ""))
}

/// What several sides' chances leave unsaid.
fn remarks(play: &RandomPlay) -> Vec<String> {
    let starter = starter_text(play.starter_score, play.score(Seat::FIRST));
    let points = play.mean_points.filter(|_| !play.sides.is_single());
    starter
        .into_iter()
        .chain(points.map(|it| format!(" A seat makes {}.", points_text(it))))
        .collect()
}

/// The chance of each end, with the sides' scores where their wins do not tell those.
fn outcomes(play: &RandomPlay) -> Option<TextTable> {
    if is_always_won(play) && play.unfinished == 0.0 {
        return None;
    }
    let sides = play.sides;
    let wins = sides.captains().map(|seat| play.wins[seat.index()]);
    let has_joint_wins = wins.clone().sum::<f64>() + play.draws > play.finished() + 1e-9;
    let has_scores = has_joint_wins || (sides.count() > 2 && play.draws > 0.0);
    let mut table = TextTable::new(&["outcome"], &["chance", "score"][..=usize::from(has_scores)]);
    let percent = |share| Unit::Percent.fixed(share, 6);
    for ((name, chance), seat) in names(sides).into_iter().zip(wins).zip(sides.captains()) {
        let outcome = if sides.is_single() { "win".to_owned() } else { format!("{name} wins") };
        let score = play.score(seat).filter(|_| has_scores).map(percent);
        table.row([outcome, percent(chance)].into_iter().chain(score));
    }
    for (outcome, chance) in
        [("draw", play.draws), ("loss", play.losses), ("never ends", play.unfinished)]
    {
        if chance > 0.0 {
            table.row([outcome.to_owned(), percent(chance)]);
        }
    }
    Some(table)
}
