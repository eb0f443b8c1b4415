//! `itertools.combinations`, with and without replacement.

use super::heap::{Span, ensure_writable};
use super::machine::Machine;
use crate::exit::{Exit, Result};
use crate::value::{Class, Value};

/// About the most tuples that are made before any is asked for.
const BATCH: usize = 128;
const MOST_PLACES: usize = 64;

impl Machine {
    /// The next tuples of items of `pool`, from that at `places`, which are moved on, and emptied in
    /// the end. Each place is at least `gap` after the one before it.
    pub(super) fn next_selections(
        &mut self,
        pool: Value,
        places: Value,
        gap: i64,
    ) -> Result<Value> {
        ensure_writable(places)?;
        let (pool, gap) = (self.heap.span(pool), gap as usize);
        // With a size that is known, the loops over places are written out.
        match self.heap.len(places) {
            1 => self.select(pool, places, gap, &mut [0; 1], &mut [Value(0); 1]),
            2 => self.select(pool, places, gap, &mut [0; 2], &mut [Value(0); 2]),
            3 => self.select(pool, places, gap, &mut [0; 3], &mut [Value(0); 3]),
            4 => self.select(pool, places, gap, &mut [0; 4], &mut [Value(0); 4]),
            size => {
                let (at, picked) = (&mut [0; MOST_PLACES], &mut [Value(0); MOST_PLACES]);
                let at = at.get_mut(..size).ok_or(Exit::Unsupported)?;
                self.select(pool, places, gap, at, &mut picked[..size])
            }
        }
    }

    #[inline(always)]
    fn select(
        &mut self,
        pool: Span,
        places: Value,
        gap: usize,
        at: &mut [usize],
        picked: &mut [Value],
    ) -> Result<Value> {
        let (heap, size, tag) = (&mut self.heap, at.len(), Class::TUPLE.tag());
        let (batch, room) = heap.new_sequence(
            Class::LIST.tag(),
            BATCH.min(pool.len.saturating_pow(size as u32)) + pool.len,
        )?;
        at.iter_mut().zip(heap.items(places)).for_each(|(at, place)| *at = place.0 as usize / 8);
        let (mut count, mut has_more) = (0, size > 0);
        while has_more && count < BATCH {
            let last = size - 1;
            (0..last).for_each(|nth| picked[nth] = heap[pool.start + at[nth]]);
            let mut tuple = heap.allocate((size + 1) * pool.len.saturating_sub(at[last]))?.start;
            for place in at[last]..pool.len {
                picked[last] = heap[pool.start + place];
                heap[tuple] = Span { start: tuple + 1, len: size }.word();
                heap[Span { start: tuple + 1, len: size }].copy_from_slice(picked);
                let pair = (size == 2).then(|| Value::pair(picked[0], picked[last])).flatten();
                heap[room.start + count] = pair.unwrap_or(tag.at(tuple));
                (count, tuple) = (count + 1, tuple + size + 1);
            }
            let moved = (0..last).rfind(|&nth| at[nth] + gap * (last - nth) + 1 < pool.len);
            has_more = moved.is_some();
            if let Some(moved) = moved {
                let first = at[moved] + 1;
                (moved..size).for_each(|nth| at[nth] = first + gap * (nth - moved));
            }
        }
        let places = heap.resize(places, if has_more { size } else { 0 })?;
        heap[places].iter_mut().zip(at).for_each(|(place, at)| *place = Value::count(*at));
        heap.resize(batch, count).map(|_| batch)
    }
}
