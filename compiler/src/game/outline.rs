//! All that a value holds, by the path that leads to each part, so that two positions can be compared
//! part by part.

use std::collections::VecDeque;

use bytemuck::bytes_of;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::fingerprint::{combine, fingerprint};
use crate::runtime::heap::{CACHES, Heap, slots_of};
use crate::value::{Layout, Value};

/// Objects may form cycles, so only so many of the nearest parts are taken.
const MAX_PARTS: usize = 4096;

/// A path, with the hash of what is there in each of two outlines.
pub(super) type Difference = (u64, [u64; 2]);

#[derive(PartialEq, Eq)]
pub(super) struct Outline {
    parts: FxHashMap<u64, u64>,
    /// The sum of the hashes of its leaves, which stays the same when things only change places.
    pub(super) contents: u64,
}

impl Outline {
    /// It does not follow a way back to the `game`.
    pub(super) fn of(heap: &Heap, root: Value, game: Value) -> Self {
        let mut outline = Self { parts: FxHashMap::default(), contents: 0 };
        let mut waiting = VecDeque::from([(0, root)]);
        while let Some((path, value)) = waiting.pop_front() {
            let children = children(heap, value);
            // The items of a set have no places, so it differs only as a whole.
            let depth = u32::from(value.is(Layout::SET));
            let hash = xxh3_64(bytes_of(&[fingerprint(heap, value, depth), children.len() as u64]));
            outline.parts.insert(path, hash);
            if children.is_empty() && !value.layout().is_sized() || value.is_text() {
                outline.contents = outline.contents.wrapping_add(hash);
            }
            let room = MAX_PARTS.saturating_sub(outline.parts.len() + waiting.len());
            let children = children.into_iter().filter(|&(_, child)| child != game).take(room);
            waiting.extend(children.map(|(place, child)| (combine(path, place + 1), child)));
        }
        outline
    }

    pub(super) fn differences(&self, other: &Self) -> impl Iterator<Item = Difference> {
        let both = |(&path, &own)| Some((path, [own, *other.parts.get(&path)?]));
        self.parts.iter().filter_map(both).filter(|(_, [own, other])| own != other)
    }

    pub(super) fn at(&self, path: u64) -> Option<u64> {
        self.parts.get(&path).copied()
    }
}

/// Each has a number for its place.
fn children(heap: &Heap, value: Value) -> Vec<(u64, Value)> {
    let items = match value.layout() {
        layout if !layout.is_in_heap() || layout == Layout::NUMBER || value.is_text() => &[],
        Layout::OBJECT | Layout::FUNCTION if value.index() < CACHES => &[],
        Layout::TUPLE | Layout::LIST => heap.items(value),
        Layout::DICT => {
            let dict = heap.dict(value);
            return (0..).zip([&heap[dict.keys], &heap[dict.values()]].concat()).collect();
        }
        Layout::SET => {
            let slots = heap[heap.set(value).table()].as_chunks().0.iter();
            let items = slots.filter(|[item, _]| ![Value::ABSENT, Value::REMOVED].contains(item));
            return items.map(|&[item, hash]| (hash.0 >> 1, item)).collect();
        }
        _ => &heap[slots_of(value)],
    };
    (0..).zip(items.iter().copied()).collect()
}
