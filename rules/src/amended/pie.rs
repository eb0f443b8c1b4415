//! Which seat plays which side under the pie rule.

use crate::{Label, Seat, Tally};

/// How far the pie rule has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pie {
    /// The second seat's first turn is yet to come.
    Open,
    /// The second seat is to keep or swap.
    Offered,
    /// Each seat plays the side that it began with, as it does without the rule.
    Kept,
    Swapped,
}

impl Pie {
    /// The side that a seat plays, which is also the seat that plays a side.
    #[inline(always)]
    pub(super) fn across(self, seat: Seat) -> Seat {
        if self == Self::Swapped { seat.opponent() } else { seat }
    }

    /// What the `lead` of its side is worth to `seat`. The second seat will take the better side.
    #[inline(always)]
    pub(super) fn lead(self, seat: Seat, lead: i32) -> i32 {
        match (self, seat) {
            (Self::Kept | Self::Swapped, _) => lead,
            (Self::Open | Self::Offered, Seat::FIRST) => -lead.abs(),
            (Self::Open | Self::Offered, _) => lead.abs(),
        }
    }
}

/// Takes counts for sides, and hands them on for seats.
pub(super) struct BySeat<'t, T> {
    pub(super) pie: Pie,
    pub(super) tally: &'t mut T,
}

impl<T: Tally> Tally for BySeat<'_, T> {
    fn add(&mut self, name: usize, side: Seat, amount: i32) {
        self.tally.add(name, self.pie.across(side), amount);
    }

    fn add_at(&mut self, name: usize, side: Seat, amount: i32, place: u32) {
        self.tally.add_at(name, self.pie.across(side), amount, place);
    }

    fn add_item(&mut self, name: usize, side: Seat, amount: i32, item: &str) {
        self.tally.add_item(name, self.pie.across(side), amount, item);
    }

    fn add_labelled(&mut self, label: &Label, side: Seat, amount: i64) {
        self.tally.add_labelled(label, self.pie.across(side), amount);
    }

    fn end_turn(&mut self) {
        self.tally.end_turn();
    }
}
