//! `itertools.combinations`, with and without replacement.

use rustc_hash::FxHashMap;

use super::heap::{Heap, Span};
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Value};

/// The most tuples that are made before any is asked for.
const BATCH: usize = 128;
/// The most batches whose places are kept.
const KEPT_BATCHES: usize = 256;

/// A batch of the ways to pick `size` places of so many, each at least `gap` after the one before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Batch {
    among: usize,
    size: usize,
    gap: usize,
    number: usize,
}

/// The places of the batches that were made recently, one way after another. To step from way to way
/// takes branches that cannot be foreseen, and to read them here takes none.
#[derive(Default)]
pub(crate) struct Selections(FxHashMap<Batch, Vec<u32>>);

impl Batch {
    /// Moves `places` on to the next way, if there is one.
    fn advance(self, places: &mut [u32]) -> bool {
        let has_room =
            |&nth: &usize| places[nth] as usize + self.gap * (self.size - 1 - nth) + 1 < self.among;
        let Some(moved) = (0..self.size).rfind(has_room) else { return false };
        self.lay_out(places[moved] + 1, &mut places[moved..]);
        true
    }

    fn lay_out(self, first: u32, places: &mut [u32]) {
        (0..).zip(places).for_each(|(nth, place)| *place = first + self.gap as u32 * nth);
    }

    /// It goes on from the batch `before`, or else counts from the first way.
    #[cold]
    fn places(self, before: Option<&Vec<u32>>) -> Vec<u32> {
        let (mut way, mut all) = (vec![0; self.size], Vec::new());
        let mut has_more = match before.and_then(|it| it.rchunks_exact(self.size).next()) {
            Some(last) => {
                way.copy_from_slice(last);
                self.advance(&mut way)
            }
            None => {
                self.lay_out(0, &mut way);
                self.gap * (self.size - 1) < self.among
                    && (0..self.number * BATCH).all(|_| self.advance(&mut way))
            }
        };
        while has_more && all.len() < BATCH * self.size {
            all.extend(&way);
            has_more = self.advance(&mut way);
        }
        all
    }
}

impl Selections {
    /// The batch with this `number` of the tuples of `size` items of `pool`, where each is at least
    /// `gap` places after the one before it. Only the last batch has fewer than [`BATCH`].
    pub(super) fn tuples(
        &mut self,
        heap: &mut Heap,
        pool: Value,
        size: i64,
        gap: i64,
        number: i64,
    ) -> Result<Value> {
        ensure((1..=64).contains(&size) && (0..=1).contains(&gap), Exit::Unsupported)?;
        let (pool, [size, gap, number]) =
            (heap.span(pool), [size, gap, number].map(|it| it as usize));
        let batch = Batch { among: pool.len, size, gap, number };
        let places = match self.0.get(&batch) {
            Some(places) => places,
            None => {
                let before = Batch { number: number.wrapping_sub(1), ..batch };
                let places = batch.places(self.0.get(&before));
                if self.0.len() >= KEPT_BATCHES {
                    self.0.clear();
                }
                self.0.entry(batch).or_insert(places)
            }
        };
        // With a size that is known, the loop over a tuple's items is written out.
        match size {
            1 => heap.select(pool, places, 1),
            2 => heap.select(pool, places, 2),
            3 => heap.select(pool, places, 3),
            4 => heap.select(pool, places, 4),
            _ => heap.select(pool, places, size),
        }
    }
}

impl Heap {
    #[inline(always)]
    fn select(&mut self, pool: Span, places: &[u32], size: usize) -> Result<Value> {
        let (list, room) = self.new_sequence(Class::LIST.tag(), places.len() / size)?;
        let mut tuple = self.allocate((size + 1) * room.len)?.start;
        for (at, way) in room.range().zip(places.chunks_exact(size)) {
            self[tuple] = Span { start: tuple + 1, len: size }.word();
            for (nth, &place) in way.iter().enumerate() {
                self[tuple + 1 + nth] = self[pool.start + place as usize];
            }
            let pair = (size == 2).then(|| Value::pair(self[tuple + 1], self[tuple + 2])).flatten();
            self[at] = pair.unwrap_or(Class::TUPLE.tag().at(tuple));
            tuple += size + 1;
        }
        Ok(list)
    }
}
