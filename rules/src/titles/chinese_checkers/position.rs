//! Where the pieces stand.

use std::hint::select_unpredictable;

use crate::Seat;
use crate::titles::wide::Wide;

/// The bits of [`Position::lags`] that each seat has.
const LAG_BITS: usize = 16;
const SEATS_TO_A_WORD: usize = u64::BITS as usize / LAG_BITS;

/// Nothing here is an array indexed by seat. So a bot that tries a move on a copy keeps the copy in
/// registers, and pays only for the parts that it then reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::titles) struct Position {
    pub(super) occupied: Wide,
    /// The index of each piece's seat, a binary digit to a set.
    digits: [Wide; 3],
    /// The sum of the lags of each seat's pieces, with the first seat's in the low bits.
    lags: [u64; 2],
    pub(super) total_lag: i32,
    pub(super) last_mover: Seat,
}

/// Every place if `seat`'s index has a one at `digit`, and otherwise none.
#[inline(always)]
fn spread(seat: Seat, digit: usize) -> Wide {
    Wide([(seat.index() as u64 >> digit & 1).wrapping_neg(); 4])
}

#[inline(always)]
fn lag_shift(seat: Seat) -> usize {
    LAG_BITS * (seat.index() % SEATS_TO_A_WORD)
}

impl Position {
    #[inline(always)]
    pub(super) fn pieces(&self, seat: Seat) -> Wide {
        let differs = |digit: usize| self.digits[digit] ^ spread(seat, digit);
        self.occupied & !(differs(0) | differs(1) | differs(2))
    }

    #[inline(always)]
    pub(super) fn lag(&self, seat: Seat) -> i32 {
        let word = select_unpredictable(seat.index() < SEATS_TO_A_WORD, self.lags[0], self.lags[1]);
        i32::from((word >> lag_shift(seat)) as u16)
    }

    /// Lifts `seat`'s pieces from `places`, puts its pieces on those that were empty, and adds `lag`.
    #[inline(always)]
    pub(super) fn change(&mut self, seat: Seat, places: Wide, lag: i16) {
        let changed = |digit: usize| self.digits[digit] ^ (places & spread(seat, digit));
        self.digits = [changed(0), changed(1), changed(2)];
        self.occupied = self.occupied ^ places;
        let added = i64::from(lag) << lag_shift(seat);
        let low = select_unpredictable(seat.index() < SEATS_TO_A_WORD, added, 0);
        self.lags =
            [self.lags[0].wrapping_add_signed(low), self.lags[1].wrapping_add_signed(added - low)];
        self.total_lag += i32::from(lag);
    }
}
