//! Plays a game again with another move in the place of one of its own.
//!
//! The game is played from its start, so that no position is ever copied, and every engine and bot
//! serves. A decision here is one among several moves.

use ludometer_rules::{Game, Seat};

use super::playout::{Decision, Source};

/// The moves of one decision.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    /// How many decisions came before it.
    pub(crate) number: usize,
    pub(crate) seat: Seat,
    /// That of a rule file's `choose`.
    pub(crate) line: Option<u32>,
    pub(crate) notations: Vec<String>,
}

/// What becomes of a game's decisions. It may be given the same game again from the start.
#[derive(Debug, Default)]
pub struct Steering {
    /// The index of each move so far, of which so many were `dictated` and the rest picked by bots.
    pub(crate) choices: Vec<u32>,
    dictated: usize,
    /// The first decision whose moves are noted, and how many come from each such to the next.
    sample: Option<(usize, usize)>,
    pub(crate) offers: Vec<Offer>,
}

impl Steering {
    /// Leaves the game to the bots, and notes the moves of one decision in every `stride`.
    pub(crate) fn sampling(first: usize, stride: usize) -> Self {
        Self { sample: Some((first, stride)), ..Self::default() }
    }

    /// Makes these `choices`, and leaves the rest of the game to the bots.
    pub(crate) fn dictating(choices: Vec<u32>) -> Self {
        Self { dictated: choices.len(), choices, ..Self::default() }
    }

    /// The index of the move to make at the decision with this `number`.
    pub(super) fn steer<G: Game>(
        &mut self,
        (decision, number): (&Decision<'_, G>, usize),
        source: &mut impl Source<G>,
        line: impl FnOnce() -> Option<u32>,
    ) -> u32 {
        let &Decision { game, state, seat, count, .. } = decision;
        if number < self.dictated {
            source.skip(decision);
            // A game that has gone astray still ends.
            return self.choices[number].min(count - 1);
        }
        if self.sample.is_some_and(|(first, stride)| number % stride == first) {
            let notations = (0..count).map(|it| game.notation(state, decision.nth(it))).collect();
            self.offers.retain(|offer| offer.number < number);
            self.offers.push(Offer { number, seat, line: line(), notations });
        }
        self.choices.truncate(number);
        *self.choices.push_mut(source.choose(decision))
    }
}
