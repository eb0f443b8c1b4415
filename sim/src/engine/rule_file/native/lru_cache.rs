//! The last few things that were costly to make.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use crate::play::guard::lock;

pub(super) struct LruCache<K, V> {
    most: usize,
    /// The most recently used come first.
    entries: Mutex<VecDeque<(K, Arc<OnceLock<V>>)>>,
}

impl<K: PartialEq, V: Clone> LruCache<K, V> {
    pub(super) fn new(most: usize) -> Self {
        Self { most, entries: Mutex::default() }
    }

    pub(super) fn len(&self) -> usize {
        lock(&self.entries).len()
    }

    pub(super) fn has(&self, key: &K) -> bool {
        lock(&self.entries).iter().any(|(known, _)| known == key)
    }

    /// Threads that want the same value wait for one of them to `make` it, and others do not wait.
    pub(super) fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let cell = {
            let mut entries = lock(&self.entries);
            let place = entries.iter().position(|(known, _)| *known == key);
            let entry = place.and_then(|it| entries.remove(it));
            entries.truncate(self.most - 1);
            Arc::clone(&entries.push_front_mut(entry.unwrap_or((key, Arc::default()))).1)
        };
        cell.get_or_init(make).clone()
    }
}
