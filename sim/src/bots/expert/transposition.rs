//! The transposition table: what the searches of one game have found out.

use super::score::{Score, Window};
use crate::bots::key::Key;

/// The size at the start of a game. The table doubles as it fills, so clearing it never costs more
/// than a little of the work that filled it.
const MIN_BUCKETS: usize = 16;
/// 64 MiB.
const MAX_BUCKETS: usize = 1 << 20;
const BUCKET_ENTRIES: usize = 4;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bound {
    Exact,
    Lower,
    Upper,
}

/// The result of searching a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    /// The index of the move to try first. It may be beyond the legal moves.
    pub(super) hash_move: u8,
    /// How many turns deep the search was, or [`Self::TO_THE_END`].
    pub(super) turns: u8,
    bound: Bound,
    /// The decision that last used it, or 0 in an empty entry.
    age: u8,
}

impl Entry {
    /// The depth of a search in which every line reached the end of the game.
    pub(super) const TO_THE_END: u8 = u8::MAX;

    /// What a search within `window` has found.
    #[inline(always)]
    pub(super) fn new(score: Score, window: Window, hash_move: u32, turns: u8) -> Self {
        let bound = match score {
            _ if score <= window.alpha => Bound::Upper,
            _ if score >= window.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        Self { score, hash_move: hash_move.min(u8::MAX.into()) as u8, turns, bound, age: 0 }
    }

    /// Whether it answers a search of so many `turns` within `window`.
    #[inline(always)]
    pub(super) fn answers(&self, turns: u32, window: Window) -> bool {
        u32::from(self.turns) >= turns
            && match self.bound {
                Bound::Exact => true,
                Bound::Lower => self.score >= window.beta,
                Bound::Upper => self.score <= window.alpha,
            }
    }
}

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket {
    keys: [Key; BUCKET_ENTRIES],
    entries: [Entry; BUCKET_ENTRIES],
}

impl Bucket {
    const EMPTY: Self = Self {
        keys: [0; _],
        entries: [Entry { score: 0, hash_move: 0, turns: 0, bound: Bound::Exact, age: 0 }; _],
    };

    #[inline(always)]
    fn place_of(&self, key: Key) -> Option<usize> {
        let matches = (0..BUCKET_ENTRIES).map(|place| u32::from(self.keys[place] == key) << place);
        let place = matches.sum::<u32>().trailing_zeros() as usize;
        self.entries.get(place).is_some_and(|entry| entry.age != 0).then_some(place)
    }
}

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    filled: usize,
    age: u8,
}

impl TranspositionTable {
    /// A table with room for about two decisions of so many `nodes`.
    pub(super) fn new(nodes: u32) -> Self {
        let buckets = (2 * nodes as usize / BUCKET_ENTRIES).next_power_of_two();
        let max_buckets = buckets.clamp(MIN_BUCKETS, MAX_BUCKETS);
        Self { buckets: vec![Bucket::EMPTY; MIN_BUCKETS], max_buckets, filled: 0, age: 1 }
    }

    pub(super) fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.resize(MIN_BUCKETS, Bucket::EMPTY);
        (self.filled, self.age) = (0, 1);
    }

    /// Makes all that it holds the first to be replaced, until it is used again.
    pub(super) fn begin_decision(&mut self) {
        self.age = self.age % u8::MAX + 1;
    }

    #[inline(always)]
    pub(super) fn probe(&mut self, key: Key) -> Option<Entry> {
        let index = self.index_of(key);
        let bucket = &mut self.buckets[index];
        let entry = &mut bucket.entries[bucket.place_of(key)?];
        entry.age = self.age;
        Some(*entry)
    }

    /// Replaces what it has for `key`, or else the oldest and shallowest entry of the bucket.
    #[inline(always)]
    pub(super) fn store(&mut self, key: Key, entry: Entry) {
        let (index, age) = (self.index_of(key), self.age);
        let bucket = &mut self.buckets[index];
        let place = bucket.place_of(key).unwrap_or_else(|| {
            let worth = |place: usize| {
                let Entry { age: used, turns, .. } = bucket.entries[place];
                let freshness = usize::from(used != 0) + usize::from(used == age);
                (freshness << u8::BITS | usize::from(turns)) * BUCKET_ENTRIES + place
            };
            (0..BUCKET_ENTRIES).map(worth).fold(usize::MAX, usize::min) % BUCKET_ENTRIES
        });
        self.filled += usize::from(bucket.entries[place].age == 0);
        (bucket.keys[place], bucket.entries[place]) = (key, Entry { age, ..entry });
        if self.filled > self.buckets.len() && self.buckets.len() < self.max_buckets {
            self.grow();
        }
    }

    #[inline(always)]
    fn index_of(&self, key: Key) -> usize {
        (key >> u32::BITS) as usize & (self.buckets.len() - 1)
    }

    #[cold]
    fn grow(&mut self) {
        let half = self.buckets.len();
        self.buckets.resize(2 * half, Bucket::EMPTY);
        for old in 0..half {
            let Bucket { keys, entries } = std::mem::replace(&mut self.buckets[old], Bucket::EMPTY);
            for (place, (key, entry)) in keys.into_iter().zip(entries).enumerate() {
                let index = self.index_of(key);
                if entry.age != 0 {
                    let bucket = &mut self.buckets[index];
                    (bucket.keys[place], bucket.entries[place]) = (key, entry);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::streams::mix;

    fn fill(table: &mut TranspositionTable, entries: i32) {
        for number in 1..=entries {
            table.store(mix(number as u64), Entry::new(number, Window::FULL, 0, 1));
        }
    }

    #[test]
    fn growing_keeps_what_was_stored() {
        let mut table = TranspositionTable::new(100_000);
        fill(&mut table, 10_000);
        let is_kept = |&number: &i32| {
            table.probe(mix(number as u64)).is_some_and(|entry| entry.score == number)
        };
        assert!((1..=10_000).filter(is_kept).count() > 9_900);
    }

    #[test]
    fn its_size_is_bounded_and_a_new_game_starts_small() {
        assert_eq!(
            TranspositionTable::new(u32::MAX / 2).max_buckets * size_of::<Bucket>(),
            64 << 20
        );
        let mut table = TranspositionTable::new(1000);
        fill(&mut table, 50_000);
        assert_eq!(table.buckets.len(), 512);
        table.clear();
        assert_eq!(table.buckets.len(), MIN_BUCKETS);
        assert!((0..=50_000).all(|number| table.probe(mix(number)).is_none()));
    }
}
