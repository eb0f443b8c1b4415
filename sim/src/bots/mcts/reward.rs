//! What a playout is worth to each seat, from 0 to 1.

use ludometer_rules::{Ending, Game, Seat, Sides};

use crate::play::playout::Decision;

pub(super) type Rewards = [f32; Seat::LIMIT];

/// What each turn takes from a win and adds to a loss: too little to outweigh a result, but enough
/// that a bot that cannot lose makes for the end.
const DELAY: f32 = 1e-4;

/// The rewards of a game that came to this `ending` after `turns` more turns.
#[inline(always)]
pub(super) fn of_ending(sides: Sides, ending: Ending, turns: u32) -> Rewards {
    let (winners, delay) = (ending.winners(), DELAY * turns as f32);
    let share = match sides.count_among(winners) {
        ..=1 => 1.0 - delay,
        sharers => 1.0 / sharers as f32,
    };
    std::array::from_fn(|seat| if winners.contains(Seat::new(seat)) { share } else { delay })
}

/// The rewards of an unfinished playout, of which nothing is known. A single side must still
/// prefer a win.
#[inline(always)]
pub(super) fn even(sides: Sides) -> Rewards {
    [1.0 / sides.count().max(2) as f32; Seat::LIMIT]
}

/// Rewards an unfinished playout by how each seat's evaluation has changed since the decision.
pub(super) struct CutoffEvaluator {
    before: [i32; Seat::LIMIT],
    /// The most that one of the decision's moves changes the mover's evaluation. Games choose their
    /// own units, so this stands for "a good move's worth".
    unit: f32,
}

impl CutoffEvaluator {
    /// `None` if the game has no evaluation.
    pub(super) fn new<G: Game>(decision: &Decision<'_, G>) -> Option<Self> {
        let Decision { game, state, seat, count, .. } = *decision;
        let before = evaluations(game, state)?;
        let mut unit = 1;
        for index in 0..count {
            let mut child = state.clone();
            game.play(&mut child, decision.nth(index));
            let after = evaluations(game, &child)?;
            unit = unit.max(after[seat.index()].abs_diff(before[seat.index()]));
        }
        Some(Self { before, unit: unit as f32 })
    }

    /// No change gives a half; a gain of one unit gives three quarters.
    pub(super) fn rewards<G: Game>(&self, game: &G, state: &G::State) -> Option<Rewards> {
        let after = evaluations(game, state)?;
        Some(std::array::from_fn(|seat| {
            let gain = after[seat] as f32 - self.before[seat] as f32;
            0.5 + 0.5 * gain / (gain.abs() + self.unit)
        }))
    }
}

#[inline(never)]
fn evaluations<G: Game>(game: &G, state: &G::State) -> Option<[i32; Seat::LIMIT]> {
    let mut evaluations = [0; Seat::LIMIT];
    for seat in Seat::all(game.seats()) {
        evaluations[seat.index()] = game.evaluate(state, seat)?;
    }
    Some(evaluations)
}
