//! What `solve` prints.

use ludometer_analysis::text::{Unit, count};
use ludometer_rules::Seat;
use ludometer_sim::Start;
use ludometer_sim::solver::{Omission, PerfectPlay, RandomPlay, Solution, Value};
use serde::Serialize;

use super::{Table, wrapped};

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
pub(crate) fn text(Solution { perfect, random_play, .. }: &Solution) -> String {
    let missing = |part: &str, omission: &Omission| {
        let verdict = match omission {
            Omission::Inapplicable(_) => "does not apply",
            Omission::TooLarge(_) => "is too large to solve",
        };
        wrapped(&format!("{part} play {verdict}: {omission}."), "")
    };
    let paragraphs = [
        perfect.as_ref().ok().map(perfect_text),
        random_play.as_ref().ok().map(random_text),
        perfect.as_ref().err().map(|omission| missing("Perfect", omission)),
        random_play.as_ref().err().map(|omission| missing("Random", omission)),
    ];
    paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn perfect_text(play: &PerfectPlay) -> String {
    let result = match play.value {
        Some(Value::Win) => "seat 1 wins".to_owned(),
        Some(Value::Loss) => "seat 2 wins".to_owned(),
        Some(Value::Draw) => "neither seat can force a win, so the game is a draw".to_owned(),
        None => format!("seat 1 scores {} on average", Unit::Percent.exact(play.score)),
    };
    let (mover, best) = (play.to_move, &play.best_moves);
    let effect = match (play.value, mover == Seat::FIRST) {
        (Some(Value::Win), true) | (Some(Value::Loss), false) => "wins",
        (Some(Value::Win | Value::Loss), _) => "loses",
        (Some(Value::Draw), _) => "holds the draw",
        (None, _) => "does best",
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
    format!("With perfect play, {result}.\n{moves}")
}

fn random_text(play: &RandomPlay) -> String {
    let (Some(mean), Some(sd)) = (play.mean_turns, play.sd_turns) else {
        return "With random play, the game never ends.\n".to_owned();
    };
    let game = if play.unfinished > 0.0 { "one that ends" } else { "a game" };
    let answer = format!(
        "With random play, seat 1 wins {} of games, and {game} lasts {} turn{} on average.",
        Unit::Percent.exact(play.wins[0]),
        Unit::Plain.exact(mean),
        if mean == 1.0 { "" } else { "s" },
    );

    let mut outcomes = Table::new(&["outcome"], &["chance"]);
    let wins = (1..).zip(&play.wins).map(|(seat, &chance)| (format!("seat {seat} wins"), chance));
    let others = [("draw", play.draws), ("never ends", play.unfinished)].into_iter();
    let others = others.filter(|(_, chance)| *chance > 0.0).map(|(name, p)| (name.to_owned(), p));
    for (outcome, chance) in wins.chain(others) {
        outcomes.row([outcome, Unit::Percent.fixed(chance, 6)]);
    }

    let mut turns = Table::new(&[""], &["mean", "sd", "median", "p95", "p99"]);
    let quantiles = [0.5, 0.95, 0.99].into_iter().filter_map(|share| play.turns_quantile(share));
    let moments = ["turns".to_owned(), Unit::Plain.fixed(mean, 6), Unit::Plain.fixed(sd, 6)];
    turns.row(moments.into_iter().chain(quantiles.map(|turns| count(turns.into()))));
    format!("{}\n{outcomes}\n{turns}", wrapped(&answer, ""))
}
