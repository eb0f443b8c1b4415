//! How much further a search may look.

use ludometer_rules::Turn;

/// A turn that has branched into more lines than this goes on as a new one.
const MAX_LINES: u32 = 256;

/// The turns that are left to search, and how far the current one has come.
///
/// Some turns can go on for ever, so a long one is charged as several. No turn is followed for more
/// than nine steps on one charge, which also bounds the search's recursion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Horizon {
    turns: u32,
    /// The product of the moves and faces on offer at each step of this turn, taking each as two
    /// at least.
    lines: u32,
    dice: Dice,
}

/// What has become of this turn's dice. Rolls with no move between them are one throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Dice {
    Unthrown,
    Thrown,
    Used,
}

impl Horizon {
    #[inline(always)]
    pub(super) const fn new(turns: u32) -> Self {
        Self { turns, lines: 1, dice: Dice::Unthrown }
    }

    /// The turns that are left, with the current one.
    #[inline(always)]
    pub(super) const fn turns(self) -> u32 {
        self.turns
    }

    #[inline(always)]
    pub(super) const fn is_reached(self) -> bool {
        self.turns == 0
    }

    /// Charges a second throw as a new turn.
    #[inline(always)]
    pub(super) fn before_roll(self) -> Self {
        if self.dice == Dice::Used { Self::new(self.turns - 1) } else { self }
    }

    #[inline(always)]
    pub(super) fn after_roll(self, sides: u32, turn: Turn) -> Self {
        self.after_step(sides, turn, Dice::Thrown)
    }

    #[inline(always)]
    pub(super) fn after_move(self, count: u32, turn: Turn) -> Self {
        let dice = if self.dice == Dice::Unthrown { Dice::Unthrown } else { Dice::Used };
        self.after_step(count, turn, dice)
    }

    #[inline(always)]
    fn after_step(self, branches: u32, turn: Turn, dice: Dice) -> Self {
        let lines = self.lines.saturating_mul(branches.max(2));
        if turn == Turn::Ends || lines > MAX_LINES {
            Self::new(self.turns - 1)
        } else {
            Self { lines, dice, ..self }
        }
    }
}
