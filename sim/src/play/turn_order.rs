//! Who has had how many turns.

use ludometer_rules::{Mover, Seat, Turn};

use super::row::Row;

/// The turns of a game so far, by whose they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TurnOrder {
    starter: Option<Seat>,
    by_seat: [u32; Seat::LIMIT],
    /// The turns that were every seat's, and whether the one in play is.
    together: u32,
    is_together: bool,
}

impl TurnOrder {
    /// Takes note of a step that belongs to `mover`, and does this to its `turn`.
    #[inline(always)]
    pub(crate) fn count(&mut self, mover: Mover, turn: Turn) {
        self.starter = self.starter.or(mover.seat());
        self.is_together |= matches!(mover, Mover::Together(_));
        if turn == Turn::Ends {
            match std::mem::take(&mut self.is_together) {
                true => self.together += 1,
                false => mover.seat().into_iter().for_each(|it| self.by_seat[it.index()] += 1),
            }
        }
    }

    /// Who had the first turn, if anyone has yet.
    pub(crate) fn starter(&self) -> Option<Seat> {
        self.starter
    }

    /// `row` with the starter and the rounds of this game, which has so many `seats`.
    #[inline(always)]
    pub(crate) fn complete(&self, row: Row, seats: usize) -> Row {
        let rounds = self.together + self.by_seat.into_iter().fold(0, u32::max);
        row.in_order_of_play(self.starter.unwrap_or_default(), rounds, seats)
    }

    /// Whether the turns so far are as many for each of the `seats` as if they had gone round from the first.
    pub(crate) fn goes_round(&self, seats: usize) -> bool {
        let turns: u32 = self.by_seat.iter().sum();
        let due = |seat: usize| (turns + (seats - 1 - seat) as u32) / seats as u32;
        (self.starter.unwrap_or_default(), self.together, self.is_together)
            == (Seat::FIRST, 0, false)
            && (0..seats).all(|seat| self.by_seat[seat] == due(seat))
    }
}
