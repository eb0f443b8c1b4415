//! Counts a compiled game's tallies for the seats that CPython would count them for.

use ludometer_rules::{Act, Points, Seat, Tally, Turn};

use super::form::Form;
use crate::Tallies;
use crate::engine::rule_file::narrator::count_points;

pub(super) struct Counter<'t> {
    tallies: &'t mut Tallies,
    /// Whether a swap may be near. What a turn counts before its first input is then held back,
    /// since it belongs to whoever comes to play that side.
    holds_back: bool,
    held: Vec<(String, Seat, i64, [Option<String>; 2])>,
}

impl<'t> Counter<'t> {
    pub(super) fn new(tallies: &'t mut Tallies) -> Self {
        Self { tallies, holds_back: false, held: Vec::new() }
    }

    #[inline]
    pub(super) fn apply<G: Form>(
        &mut self,
        game: &G,
        state: &mut G::State,
        seat: Seat,
        act: Act<G::Move>,
    ) -> Turn {
        if G::is_pie_answered(state) {
            return game.apply_counting(state, seat, act, self);
        }
        let is_answer = G::asking(state).is_none();
        self.holds_back = true;
        let turn = game.apply_counting(state, seat, act, self);
        self.holds_back = false;
        if G::asking(state).is_some() {
            self.release(is_answer && turn == Turn::Ends);
        }
        turn
    }

    pub(super) fn end_game(&mut self, number: u64, points: Option<&Points>, seats: usize) {
        self.release(false);
        count_points(self.tallies, points);
        self.tallies.end_game(number, seats);
    }

    #[inline]
    fn release(&mut self, is_swapped: bool) {
        for (name, side, amount, [place, item]) in self.held.drain(..) {
            let seat = if is_swapped { side.opponent() } else { side };
            self.tallies.add_named(&name, seat, amount, place.as_deref(), item.as_deref());
        }
    }
}

/// A rule file declares no names, and so counts nothing by their numbers.
impl Tally for Counter<'_> {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    #[inline]
    fn add_named(
        &mut self,
        name: &str,
        seat: Seat,
        amount: i64,
        place: Option<&str>,
        item: Option<&str>,
    ) {
        if self.holds_back {
            let texts = [place, item].map(|text| text.map(str::to_owned));
            self.held.push((name.to_owned(), seat, amount, texts));
        } else {
            self.tallies.add_named(name, seat, amount, place, item);
        }
    }

    #[inline]
    fn end_turn(&mut self) {
        if self.holds_back {
            self.release(false);
        }
    }
}
