//! Hashes of values by their contents, which identify a move across positions and guesses.

use xxhash_rust::xxh3::xxh3_64;

use crate::runtime::heap::{CACHES, Heap, slots_of};
use crate::value::{Layout, Value};

/// A hash of what `value` holds, `depth` levels down, wherever in the heap that is.
pub(super) fn fingerprint(heap: &Heap, value: Value, depth: u32) -> u64 {
    let parts = match value.layout() {
        layout if !layout.is_in_heap() => return value.0,
        Layout::TEXT | Layout::CONSTANT_TEXT => return xxh3_64(heap.text(&value).as_bytes()),
        Layout::NUMBER => return xxh3_64(bytemuck::cast_slice(&heap[slots_of(value)])),
        Layout::OBJECT | Layout::FUNCTION if value.index() < CACHES => return value.0,
        _ if depth == 0 => &[],
        Layout::TUPLE | Layout::LIST => heap.items(value),
        Layout::DICT => {
            let dict = heap.dict(value);
            return of_parts(
                heap,
                value,
                heap[dict.keys].iter().chain(&heap[dict.values()]),
                depth,
            );
        }
        // Each item is followed by its hash.
        Layout::SET => {
            let hashes = heap[heap.set(value).table()].iter().skip(1).step_by(2);
            return hashes.fold(0, |sum, hash| sum ^ xxh3_64(&hash.0.to_le_bytes()));
        }
        _ => &heap[slots_of(value)],
    };
    of_parts(heap, value, parts.iter(), depth)
}

#[inline(always)]
fn of_parts<'v>(
    heap: &Heap,
    whole: Value,
    parts: impl Iterator<Item = &'v Value>,
    depth: u32,
) -> u64 {
    let class = whole.class().0.into();
    parts.fold(class, |hash, &part| combine(hash, fingerprint(heap, part, depth - 1)))
}

#[inline]
pub(super) fn combine(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(29) ^ part).wrapping_mul(0xd134_2543_de82_ef95)
}
