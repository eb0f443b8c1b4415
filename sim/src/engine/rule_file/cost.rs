//! What a rule file's games cost, counted in lines of Python and so alike on every machine.

use crate::Bot;
use crate::bots::Effort;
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

/// For a file whose trial did not end.
pub(super) const UNKNOWN_PACE: Pace =
    Pace { game_seconds: 0.01, state_seconds: 0.01, steps: f64::INFINITY };

pub(super) fn pace(trial: &Trial, bots: &[Bot], is_hosted: bool) -> Pace {
    let waiting = if is_hosted { HOSTED_LINES * trial.steps / LINES_PER_SECOND } else { 0.0 };
    let (game_seconds, steps) = (seconds_per_game(trial, bots) + waiting, trial.steps);
    Pace { game_seconds, state_seconds: seconds_per_state(trial), steps }
}

fn seconds_per_game(trial: &Trial, bots: &[Bot]) -> f64 {
    let &Trial { lines, steps, decisions, branching, width, has_dice, .. } = trial;
    let step = STEP_LINES + 3.0 * lines / steps.max(1.0);
    // With dice, a choice comes in the midst of its turn. Only without dice does pruning narrow the later turns.
    let (first, later) =
        if has_dice { (branching * width.sqrt(), width) } else { (width, width.powf(0.75)) };
    let decision = |bot: &Bot| match bot.effort() {
        Effort::None => 0.0,
        Effort::Rating => 10.0 * branching,
        Effort::Lookup => step + NOTATION_LINES * branching,
        Effort::Search { depth } => step * (2.0 + first * later.powf(f64::from(depth - 1))),
        Effort::Playouts(playouts) => f64::from(playouts) * (2.0 * step + lines / 2.0),
        // Pruning spares about half of a node's moves.
        Effort::Nodes(nodes) => step * (branching + f64::from(nodes) * (1.0 + branching / 2.0)),
    };
    let thinking = bots.iter().map(decision).sum::<f64>() / bots.len() as f64;
    (lines + CALL_LINES * (steps + 10.0) + decisions * thinking) / LINES_PER_SECOND
}

fn seconds_per_state(trial: &Trial) -> f64 {
    (2.0 * STEP_LINES + 3.0 * trial.lines / trial.steps.max(1.0)) / LINES_PER_SECOND
}
