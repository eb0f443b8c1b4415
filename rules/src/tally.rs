//! Counting what happens in a game, outside its state.

use crate::Seat;

/// A move or a roll, with the positions on either side of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step<'s, State, Move> {
    /// Who moved or rolled.
    pub seat: Seat,
    /// What they did.
    pub act: Act<Move>,
    /// The position before it.
    pub before: &'s State,
    /// The position after it.
    pub after: &'s State,
}

impl<'s, State, Move> Step<'s, State, Move> {
    /// The step by which `seat` made `after` of `before`.
    pub fn new(seat: Seat, act: Act<Move>, before: &'s State, after: &'s State) -> Self {
        Self { seat, act, before, after }
    }
}

/// What a player did in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act<Move> {
    /// Made this move.
    Move(Move),
    /// Rolled this face.
    Roll(u32),
}

/// Takes the counts of [`Game::tally`](crate::Game::tally).
///
/// A `name` is an index into [`Game::TALLIES`](crate::Game::TALLIES).
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::{Act, Step, Tally};
///
/// const TALLIES: &[&str] = &["sixes", "landings"];
/// const SIXES: usize = 0;
/// const LANDINGS: usize = 1;
///
/// /// What a race whose state is each seat's square might give as its `Game::tally`.
/// fn tally(step: &Step<'_, [u32; 2], ()>, tally: &mut impl Tally) {
///     tally.add(SIXES, step.seat, (step.act == Act::Roll(6)).into());
///     tally.add_at(LANDINGS, step.seat, 1, step.after[step.seat.index()]);
/// }
/// ```
pub trait Tally {
    /// Counts `amount` for `seat`.
    fn add(&mut self, name: usize, seat: Seat, amount: i32);

    /// Counts it at a `place` too, which [`Game::place_name`](crate::Game::place_name) names.
    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, place: u32);

    /// Counts it for an `item` too: a card, a character or anything else with a short text.
    ///
    /// A seat has an item in a game if its amount is above 0, and reports rank the items by how
    /// those seats fare. A name may have 4,096 items.
    fn add_item(&mut self, name: usize, seat: Seat, amount: i32, _item: &str) {
        self.add(name, seat, amount);
    }

    /// Counts as a rule file does, by texts that no title declares. Only those that play rule files take these.
    #[doc(hidden)]
    fn add_labelled(&mut self, _: &Label, _: Seat, _amount: i64) {}

    /// What a rule file counts in the rest of this step belongs to its next turn.
    #[doc(hidden)]
    fn end_turn(&mut self) {}
}

/// The texts under which a rule file counts.
#[derive(Clone, Debug)]
pub struct Label {
    /// No label with other texts has it.
    pub id: u64,
    /// The tally's name.
    pub name: String,
    /// Where it is counted.
    pub place: Option<String>,
    /// What it is counted for.
    pub item: Option<String>,
}

/// The most names that the tallies of a matchup may have.
pub const MAX_TALLY_NAMES: usize = 64;
/// The most items that each may have.
pub const MAX_TALLY_ITEMS: usize = 4096;
/// The most places at which each may be counted. A title in Rust numbers them from 0.
pub const MAX_TALLY_PLACES: usize = 16_384;
