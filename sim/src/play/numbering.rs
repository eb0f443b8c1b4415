//! A game's states, numbered in the order in which they were met, so that nothing depends on hashes.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub(crate) struct Numbering<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
}

impl<S: Eq + Hash> Numbering<S> {
    /// Only the `start`, which is number 0.
    pub(crate) fn new(start: S) -> Self {
        let mut numbering = Self { states: Vec::new(), numbers: HashTable::new() };
        numbering.number(start);
        numbering
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    /// In the order of their numbers.
    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        let is_it = |&number: &u32| self.states[number as usize] == *state;
        self.numbers.find(FxBuildHasher.hash_one(state), is_it).map(|&number| number as usize)
    }

    /// About how much memory it holds, but for what its states keep on the heap.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.states) + self.numbers.allocation_size()
    }

    /// The number of `state`, which is the next one if it is new.
    pub(crate) fn number(&mut self, state: S) -> u32 {
        let Self { states, numbers } = self;
        let entry = numbers.entry(
            FxBuildHasher.hash_one(&state),
            |&number| states[number as usize] == state,
            |&number| FxBuildHasher.hash_one(&states[number as usize]),
        );
        let add = || {
            states.push(state);
            states.len() as u32 - 1
        };
        *entry.or_insert_with(add).get()
    }
}
