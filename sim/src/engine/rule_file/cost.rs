//! What a rule file's games cost, counted in lines of Python and so alike on every machine.

use ludometer_compiler::Secrets;

use super::loaded::LoadedRules;
use crate::Bot;
use crate::bots::{Effort, VOTES};
use crate::engine::interface::Pace;
use crate::python::Trial;

/// The lines that one thread runs in about a second.
const LINES_PER_SECOND: f64 = 1.5e7;
/// What a roll or a choice costs.
const CALL_LINES: f64 = 20.0;
/// What a request, a copy of the game and an evaluation add to one step of look-ahead.
const STEP_LINES: f64 = 2500.0;
/// What a request adds to each step of a game that is not played straight through.
const HOSTED_LINES: f64 = 600.0;
/// What a move costs beyond the game's own lines, if its notation must be written.
const NOTATION_LINES: f64 = 40.0;

/// How many times as fast compiled code runs.
const SPEEDUP: f64 = 20.0;
/// What copying, hashing and evaluating add to one step of compiled look-ahead.
const COMPILED_STEP_SECONDS: f64 = 0.3e-6;
/// What numbering and keeping a compiled position add to that in the solver.
const COMPILED_STATE_SECONDS: f64 = 2e-6;

/// Of a die, or of a draw from a pile.
const TYPICAL_FACES: f64 = 10.0;
/// The steps of look-ahead that take as long as one node's worth of `expert`'s playouts.
const PLAYOUT_NODE_STEPS: f64 = 5.0;

/// For a file whose trial did not end.
const UNKNOWN_PACE: Pace = Pace {
    game_seconds: 0.01,
    trial_seconds: 1.0,
    state_seconds: 0.01,
    steps: f64::INFINITY,
    is_compiled: false,
};

/// How the games are played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Speed {
    Compiled,
    Straight,
    Hosted,
}

pub(super) fn pace(rules: &LoadedRules, bots: &[Bot], speed: Speed) -> Pace {
    let Ok(Some(trial @ &Trial { lines, steps, .. })) = rules.trial() else { return UNKNOWN_PACE };
    let (own, is_compiled) = (lines / steps.max(1.0), speed == Speed::Compiled);
    let rate = LINES_PER_SECOND * if is_compiled { SPEEDUP } else { 1.0 };
    // The lines that one step of look-ahead, and one state of the solver's, are worth.
    let (step, state) = match speed {
        Speed::Compiled => {
            let step = COMPILED_STEP_SECONDS * rate + CALL_LINES + own;
            let ways = trial.branching.max(if trial.has_dice { TYPICAL_FACES } else { 2.0 });
            (step, COMPILED_STATE_SECONDS * rate + ways * step)
        }
        _ => (STEP_LINES + 3.0 * own, 2.0 * STEP_LINES + 3.0 * own),
    };
    let waiting = if speed == Speed::Hosted { HOSTED_LINES * steps } else { 0.0 };
    let game_seconds = (lines_per_game(rules, trial, bots, step) + waiting) / rate;
    // Each move takes a game of its own, which is played step by step.
    let stepping = if is_compiled { step } else { HOSTED_LINES };
    let trial_seconds = (2.0 + trial.branching) * (game_seconds + stepping * steps / rate);
    Pace { game_seconds, trial_seconds, state_seconds: state / rate, steps, is_compiled }
}

fn lines_per_game(rules: &LoadedRules, trial: &Trial, bots: &[Bot], step: f64) -> f64 {
    let &Trial { lines, steps, decisions, branching, width, has_dice, .. } = trial;
    // With dice, a choice comes in the midst of its turn. Only without dice does pruning narrow the later turns.
    let (first, later) =
        if has_dice { (branching * width.sqrt(), width) } else { (width, width.powf(0.75)) };
    // The searches of a decision, and the steps of look-ahead that a node of `expert`'s is worth.
    let (searches, node) = match rules.secrets() {
        // Pruning spares about half of a node's moves.
        Secrets::None if rules.facts.has_evaluation && !has_dice => (1.0, 1.0 + branching / 2.0),
        Secrets::None => (1.0, PLAYOUT_NODE_STEPS),
        Secrets::Picks | Secrets::Guessed => (VOTES.into(), 2.0 * PLAYOUT_NODE_STEPS),
    };
    let decision = |bot: &Bot| match bot.effort() {
        Effort::None => 0.0,
        Effort::Rating => 10.0 * branching,
        Effort::Lookup => step + NOTATION_LINES * branching,
        Effort::Search { depth } => {
            searches * step * (2.0 + first * later.powf(f64::from(depth - 1)))
        }
        Effort::Playouts(playouts) => f64::from(playouts) * (2.0 * step + lines / 2.0),
        Effort::Nodes(nodes) => step * (branching + f64::from(nodes) * node),
    };
    let thinking = bots.iter().map(decision).sum::<f64>() / bots.len().max(1) as f64;
    lines + CALL_LINES * (steps + 10.0) + decisions * thinking
}
