//! What positions are worth, and how deep they are searched.

use ludometer_rules::Turn;

/// A worth to the searching side, unless it is said to be the mover's.
pub(super) type Score = i32;

/// One point of an evaluation, large enough to keep some fractions of a mean over dice.
pub(super) const POINT: Score = 16;
/// A win with no step left to make. Each step before it takes one off.
const WIN: Score = 1 << 30;
/// The least that a proven win is worth, which is more than any evaluation.
pub(super) const PROVEN: Score = 1 << 29;
pub(super) const DRAW: Score = 0;
/// Below every score.
pub(super) const NONE: Score = -WIN - 1;

/// A win that comes `ply` steps after the decision.
#[inline(always)]
pub(super) fn of_win(ply: usize) -> Score {
    WIN - ply as Score
}

/// Whether it is a win or a loss that no play of the other side's can avert.
#[inline(always)]
pub(super) fn is_proven(score: Score) -> bool {
    score.abs() >= PROVEN
}

/// The steps to the end that a proven score stands for.
#[inline(always)]
pub(super) fn distance(score: Score) -> u32 {
    WIN.abs_diff(score.abs())
}

/// The same score, with a proven end so many `steps` further off.
#[inline(always)]
pub(super) fn delayed(score: Score, steps: i32) -> Score {
    if is_proven(score) { score - score.signum() * steps } else { score }
}

/// The scores that can still sway the choice: those strictly between the two bounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// Any proof ends the search of a position, so no window is wider. That makes every win or loss
    /// that a search returns a proof, though not always of the nearest one.
    pub(super) const FULL: Self = Self { alpha: -PROVEN, beta: PROVEN };

    /// The window as the searcher (1) or a rival (−1) sees it.
    #[inline(always)]
    pub(super) fn signed(self, sign: Score) -> Self {
        if sign > 0 { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}

/// How much further to search, in parts of a turn. Some turns can go on for ever, so one that has
/// used up its parts goes on as a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(u32);

impl Depth {
    const STEPS_TO_A_TURN: u32 = 4;

    pub(super) const HORIZON: Self = Self(0);

    #[inline(always)]
    pub(super) const fn of(turns: u32) -> Self {
        Self(turns * Self::STEPS_TO_A_TURN)
    }

    /// The turns that are left, with the current one.
    #[inline(always)]
    pub(super) const fn turns(self) -> u32 {
        self.0.div_ceil(Self::STEPS_TO_A_TURN)
    }

    /// What is left after a move or a roll.
    #[inline(always)]
    pub(super) fn after(self, turn: Turn) -> Self {
        let steps = self.0.saturating_sub(1);
        Self(if turn == Turn::Ends { steps - steps % Self::STEPS_TO_A_TURN } else { steps })
    }

    /// The same, with no more than so many `steps` left of the current turn.
    #[inline(always)]
    pub(super) fn within_turn(self, steps: u32) -> Self {
        self.min(Self(self.after(Turn::Ends).0 + steps))
    }

    #[inline(always)]
    pub(super) fn less(self, turns: u32) -> Self {
        Self(self.0.saturating_sub(Self::of(turns).0))
    }
}
