//! A position as one word, so that the bot's memory holds no state of the game's.

use std::hash::{Hash, Hasher};

use crate::play::streams::GOLDEN;

/// Two positions share a key about once in 2⁶⁴ pairs, which is taken to be never.
pub(super) type Key = u64;

#[inline(always)]
pub(super) fn key_of(position: &impl Hash) -> Key {
    let mut hasher = Folding(GOLDEN);
    position.hash(&mut hasher);
    hasher.finish()
}

/// Hashes by folded multiplication. Keys decide what the table forgets, and so which games a seed
/// gives: a library's hasher could change them with its version or the machine.
struct Folding(u64);

impl Hasher for Folding {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0xd134_2543_de82_ef95;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
