//! Counts a compiled game's tallies for the seats that CPython would count them for.

use ludometer_rules::{Act, Label, Points, Seat, Tally, Turn};
use rustc_hash::FxHashMap;

use super::form::Form;
use crate::Tallies;
use crate::engine::rule_file::narrator::count_points;
use crate::play::tallies::Account;

pub(super) struct Counter<'t> {
    tallies: &'t mut Tallies,
    /// Whether a swap may be near. What a turn counts before its first input is then held back,
    /// since it belongs to whoever comes to play that side.
    holds_back: bool,
    held: Vec<(Label, Seat, i64)>,
    /// By the id of a label: its account, its place, and the sum that is added there in the end.
    accounts: FxHashMap<u64, (Account, Option<String>, i64)>,
}

impl<'t> Counter<'t> {
    pub(super) fn new(tallies: &'t mut Tallies) -> Self {
        Self { tallies, holds_back: false, held: Vec::new(), accounts: FxHashMap::default() }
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

    #[cold]
    fn hold(&mut self, label: &Label, seat: Seat, amount: i64) {
        self.held.push((label.clone(), seat, amount));
    }

    #[inline]
    fn release(&mut self, is_swapped: bool) {
        for (label, side, amount) in std::mem::take(&mut self.held) {
            self.add_labelled(&label, if is_swapped { side.opponent() } else { side }, amount);
        }
    }
}

#[cold]
fn open_account(tallies: &mut Tallies, label: &Label) -> (Account, Option<String>, i64) {
    let Label { name, place, item, .. } = label;
    (tallies.account(name, place.as_deref(), item.as_deref()), place.clone(), 0)
}

impl Drop for Counter<'_> {
    fn drop(&mut self) {
        for (account, place, sum) in self.accounts.values() {
            place.iter().for_each(|it| self.tallies.add_to_named_place(account.name, it, *sum));
        }
    }
}

/// A rule file declares no names, and so counts nothing by their numbers.
impl Tally for Counter<'_> {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    #[inline(always)]
    fn add_labelled(&mut self, label: &Label, seat: Seat, amount: i64) {
        if self.holds_back {
            return self.hold(label, seat, amount);
        }
        let (account, _, sum) = match self.accounts.get_mut(&label.id) {
            Some(known) => known,
            None => self.accounts.entry(label.id).or_insert(open_account(self.tallies, label)),
        };
        *sum = sum.saturating_add(amount);
        self.tallies.add_to(*account, seat, amount);
    }

    #[inline]
    fn end_turn(&mut self) {
        if std::mem::take(&mut self.holds_back) {
            self.release(false);
            self.holds_back = true;
        }
    }
}
