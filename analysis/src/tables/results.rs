//! How games ended and how long they took, in five bytes each.

use ludometer_sim::End;

/// How a game ended, in one byte: 0 for a draw, a winner's number, or [`Finish::UNFINISHED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Finish(pub(super) u8);

impl Finish {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const UNFINISHED: Self = Self(ludometer_rules::Seat::LIMIT as u8 + 1);
    /// How many there are.
    pub(super) const KINDS: usize = Self::UNFINISHED.0 as usize + 1;

    /// Up to 16 finishes, which two sides' rotations never pass, as one number.
    pub(crate) fn packed(finishes: impl Iterator<Item = Self>) -> u64 {
        finishes.fold(0, |packed, finish| packed << 4 | u64::from(finish.0))
    }

    pub(crate) fn end(self) -> End {
        match self {
            Self::DRAW => End::Draw,
            Self::UNFINISHED => End::Unfinished,
            _ => End::Win,
        }
    }

    /// The winner's number, or 0.
    pub(crate) fn winner(self) -> u8 {
        if self == Self::UNFINISHED { 0 } else { self.0 }
    }

    /// The score of the seat at `index` among `seats`; `None` for an unfinished game.
    pub(crate) fn score(self, index: usize, seats: usize) -> Option<f64> {
        match self {
            Self::UNFINISHED => None,
            Self::DRAW => Some(1.0 / seats as f64),
            Self(winner) => Some(f64::from(usize::from(winner) == index + 1)),
        }
    }
}

/// The results of consecutive rows or games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub(crate) finishes: Vec<Finish>,
    pub(crate) turns: Vec<u32>,
}

#[cfg(test)]
impl Results {
    /// The results of games that were never stored.
    pub(crate) fn of_rows(rows: &[ludometer_sim::Row]) -> Self {
        let finishes = rows.iter().map(|row| match row.end() {
            End::Unfinished => Finish::UNFINISHED,
            End::Win | End::Draw | End::Loss => Finish(row.winner()),
        });
        Self { finishes: finishes.collect(), turns: rows.iter().map(|row| row.turns).collect() }
    }
}
