//! Dicts among the constants that a file adds to in play, as `functools.cache` does.

use std::sync::atomic::Ordering::Relaxed;

use super::heap::{ARENA, CACHES, Register, Span, TOKEN};
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Layout, Value};

impl Machine {
    /// Adds an entry to a dict among the constants, which is then a cache. Each machine has its own,
    /// and may empty it at any pause, so an entry must never change.
    pub(super) fn add_to_cache(&mut self, dict: Value, key: Value, value: Value) -> Result<()> {
        ensure(dict.index() < CACHES, Exit::ChangedConstant)?;
        if let known = self.dict_get(dict, key, Value::ABSENT)?
            && known != Value::ABSENT
        {
            return ensure(self.is_same(known, value)?, Exit::ChangedConstant);
        }
        let hash = Value(self.hash(key)? as u64);
        self.copy_out(&[key, value], self.cache_top, true)?;
        // A copy of an object that is equal only to itself would be another object.
        let mut values = self
            .spare_runs
            .iter()
            .flat_map(|&(start, end)| &self.spare_words[start as usize..end as usize]);
        let has_identity = |it: &Value| it.is(Layout::OBJECT) && it.index() >= CACHES;
        ensure(!values.any(has_identity), Exit::ChangedConstant)?;
        for value in
            self.spare_runs.iter().flat_map(|run| &self.spare_words[run.0 as usize..run.1 as usize])
        {
            if let is_cached = &self.class_of(*value).is_cached
                && !is_cached.load(Relaxed)
            {
                is_cached.store(true, Relaxed);
            }
        }
        let copies = Span { start: self.cache_top, len: self.spare_words.len() };
        self.heap[copies].copy_from_slice(&self.spare_words);
        if value != self.spare_words[1] {
            self.newly_cached.push([value, self.spare_words[1]]);
        }
        let arena = self.heap.allocate_in(copies.end()..ARENA);
        let added = self.add_entry(dict, self.spare_words[0], self.spare_words[1], Some(hash));
        self.cache_top = self.heap.allocate_in(arena).start;
        self.heap[Register::CacheEntries] += 1;
        // A constant can hold no token, so its length tells a loop that it has changed.
        self.heap[dict.index() + TOKEN] = Value::count(self.heap.len(dict));
        added
    }

    /// Gives `result`, unless the call has gone on to change what it has put in a cache.
    #[inline(always)]
    pub(super) fn check_caches(&mut self, result: Result<Value>) -> Result<Value> {
        if self.newly_cached.is_empty() { result } else { self.compare_cached().and(result) }
    }

    #[cold]
    fn compare_cached(&mut self) -> Result<()> {
        while let Some([value, copy]) = self.newly_cached.pop() {
            if self.is_same(value, copy) != Ok(true) {
                self.newly_cached.clear();
                self.load(&self.image.clone());
                return Err(Exit::ChangedConstant);
            }
        }
        Ok(())
    }
}
