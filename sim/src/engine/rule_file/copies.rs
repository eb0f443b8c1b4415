//! The game that a rule file's copies make, with or without amendments.

use ludometer_rules::{Amended, Amendments, Cpu, Game, Inputs};

use super::opening::LiveState;
use crate::bots::RandomPlayers;
use crate::engine::seated::Seeded;
use crate::play::playout::{Stop, play_out};
use crate::python::{Position, Remote};

pub(super) trait Copies: Game<Moves = ()> {
    fn new(remote: Remote, amendments: Amendments) -> Self;
    fn remote(&self) -> &Remote;
    /// The state of a `copy` of the game that stands at `live`.
    fn state(live: &LiveState, copy: Position) -> Self::State;
    /// A [`RandomPlayout`](crate::play::playout::RandomPlayout), most of which is left to the worker.
    fn playout(&self, state: Self::State, turns: u32, seed: u64) -> (Self::State, Stop);
}

impl Copies for Remote {
    fn new(remote: Remote, _: Amendments) -> Self {
        remote
    }

    fn remote(&self) -> &Remote {
        self
    }

    fn state(_: &LiveState, copy: Position) -> Position {
        copy
    }

    fn playout(&self, state: Position, turns: u32, seed: u64) -> (Position, Stop) {
        let streams = seeded(self, seed).streams;
        let (state, turns) = self.play_on(state, turns, streams, |seat| seat);
        let outcome = self.outcome(&state, &mut ());
        (state, Stop { outcome, turns })
    }
}

impl Copies for Amended<Remote> {
    fn new(remote: Remote, amendments: Amendments) -> Self {
        Self::new(remote, amendments)
    }

    fn remote(&self) -> &Remote {
        self.inner()
    }

    fn state(live: &LiveState, copy: Position) -> Self::State {
        live.followed_by(copy, 0)
    }

    fn playout(&self, mut state: Self::State, limit: u32, seed: u64) -> (Self::State, Stop) {
        let (mut source, mut turns) = (seeded(self, seed), 0);
        let goes_on = |state: &_, turns| turns < limit && self.outcome(state, &mut ()).is_none();
        // The worker knows nothing of the pie rule.
        while !Self::is_pie_answered(&state) && goes_on(&state, turns) {
            turns +=
                play_out(self, &mut state, &mut (), 1, &mut source, &mut (), Cpu::PORTABLE).turns;
        }
        if goes_on(&state, turns) {
            let (copy, left) = (state.inner().clone(), state.turns_left().min(limit - turns));
            let (copy, more) =
                self.inner().play_on(copy, left, source.streams, |it| state.across(it));
            (state, turns) = (state.followed_by(copy, more), turns + more);
        }
        let outcome = self.outcome(&state, &mut ());
        (state, Stop { outcome, turns })
    }
}

fn seeded(game: &impl Game, seed: u64) -> Seeded<RandomPlayers> {
    let mut source = Seeded::new(seed, RandomPlayers);
    source.begin(0, game, Inputs::Both);
    source
}
