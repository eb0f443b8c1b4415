//! The positions that it would be no progress to come back to.
//!
//! Whoever can win can do so without a repetition. So a line that repeats is scored as a draw, even
//! where the rules would let it go on.

use crate::bots::key::Key;

/// The most positions that are kept from earlier decisions.
const MAX_EARLIER: usize = 48;
const FILTER_SIZE: usize = 1024;

/// Earlier decisions at which the bot was ahead, and then the line that is being searched.
pub(super) struct Repetitions {
    keys: Vec<Key>,
    /// How many of the keys come before the latest roll. A cycle through dice can be left by luck.
    before_roll: usize,
    /// How many keys have each remainder, which spares nearly every scan.
    filter: [u8; FILTER_SIZE],
}

impl Repetitions {
    pub(super) fn new() -> Self {
        Self { keys: Vec::new(), before_roll: 0, filter: [0; _] }
    }

    pub(super) fn clear(&mut self) {
        while !self.keys.is_empty() {
            self.pop();
        }
    }

    #[inline(always)]
    pub(super) fn holds(&self, key: Key) -> bool {
        self.filter[key as usize % FILTER_SIZE] != 0 && self.keys[self.before_roll..].contains(&key)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: Key) {
        self.filter[key as usize % FILTER_SIZE] += 1;
        self.keys.push(key);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        if let Some(key) = self.keys.pop() {
            self.filter[key as usize % FILTER_SIZE] -= 1;
        }
    }

    /// Keeps the position of a decision for the rest of the game, or until many others have come.
    pub(super) fn keep_last(&mut self) {
        if self.keys.len() > MAX_EARLIER {
            self.keys.rotate_left(1);
            self.pop();
        }
    }

    /// Hides all that it holds, until what this gives is handed to [`Self::leave_roll`].
    pub(super) fn enter_roll(&mut self) -> usize {
        std::mem::replace(&mut self.before_roll, self.keys.len())
    }

    pub(super) fn leave_roll(&mut self, before_roll: usize) {
        self.before_roll = before_roll;
    }
}
