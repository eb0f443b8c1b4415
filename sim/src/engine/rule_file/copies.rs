//! The game that a rule file's copies make, with or without amendments.

use ludometer_rules::{Amended, Amendments, Game, Seat};

use super::opening::LiveState;
use super::playout::{self, PlaysOn};
use crate::play::playout::RandomPlayout;
use crate::play::streams::Streams;
use crate::python::{Position, Remote};

pub(super) trait Copies: Game<Moves = ()> {
    /// Most of it is left to the worker.
    const PLAYOUT: RandomPlayout<Self>;

    fn new(remote: Remote, amendments: Amendments) -> Self;
    fn remote(&self) -> &Remote;
    /// The state of a `copy` of the game that stands at `live`.
    fn state(live: &LiveState, copy: Position) -> Self::State;
}

impl Copies for Remote {
    const PLAYOUT: RandomPlayout<Self> = playout::plain;

    fn new(remote: Remote, _: Amendments) -> Self {
        remote
    }

    fn remote(&self) -> &Remote {
        self
    }

    fn state(_: &LiveState, copy: Position) -> Position {
        copy
    }
}

impl Copies for Amended<Remote> {
    const PLAYOUT: RandomPlayout<Self> = playout::amended;

    fn new(remote: Remote, amendments: Amendments) -> Self {
        Self::new(remote, amendments)
    }

    fn remote(&self) -> &Remote {
        self.inner()
    }

    fn state(live: &LiveState, copy: Position) -> Self::State {
        live.followed_by(copy, 0)
    }
}

impl PlaysOn for Remote {
    fn play_on(
        &self,
        state: Position,
        limit: u32,
        streams: Streams,
        seat_of: impl Fn(Seat) -> Seat,
    ) -> (Position, u32) {
        self.play_in_worker(state, limit, streams, seat_of)
    }
}
