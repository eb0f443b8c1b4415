//! A compiled game with or without amendments.

use ludometer_compiler::{Compiled, Position};
use ludometer_rules::{Amended, Amendments, Game, Next, Seat, Turn};

use crate::engine::rule_file::playout::{self, PlaysOn};
use crate::play::playout::RandomPlayout;
use crate::play::streams::Streams;

pub(super) trait Form: Game<Moves = ()> {
    const PLAYOUT: RandomPlayout<Self>;

    fn new(game: Compiled, amendments: Amendments) -> Self;
    fn compiled(&self) -> &Compiled;
    /// The file's own position, unless it is the pie rule that asks.
    fn asking(state: &Self::State) -> Option<&Position>;
    fn is_pie_answered(state: &Self::State) -> bool;
}

impl Form for Compiled {
    const PLAYOUT: RandomPlayout<Self> = playout::plain;

    fn new(game: Compiled, _: Amendments) -> Self {
        game
    }

    fn compiled(&self) -> &Compiled {
        self
    }

    fn asking(state: &Position) -> Option<&Position> {
        Some(state)
    }

    fn is_pie_answered(_: &Position) -> bool {
        true
    }
}

impl Form for Amended<Compiled> {
    const PLAYOUT: RandomPlayout<Self> = playout::amended;

    fn new(game: Compiled, amendments: Amendments) -> Self {
        Self::new(game, amendments)
    }

    fn compiled(&self) -> &Compiled {
        self.inner()
    }

    fn asking(state: &Self::State) -> Option<&Position> {
        (!state.is_pie_offered()).then(|| state.inner())
    }

    fn is_pie_answered(state: &Self::State) -> bool {
        Self::is_pie_answered(state)
    }
}

impl PlaysOn for Compiled {
    fn play_on(
        &self,
        mut position: Position,
        limit: u32,
        mut streams: Streams,
        seat_of: impl Fn(Seat) -> Seat,
    ) -> (Position, u32) {
        position.forget_last_turn();
        let mut turns = 0;
        while turns < limit {
            let index = match self.next(&position, &mut ()) {
                Next::Choose { seat, count } => streams.bots.of(seat_of(seat)).pick(count),
                Next::Roll { seat, sides } => streams.dice.of(seat_of(seat)).below(sides),
                Next::Win(_) | Next::Draw => break,
            };
            turns += u32::from(self.hurry(&mut position, index) == Turn::Ends);
        }
        (position, turns)
    }
}
