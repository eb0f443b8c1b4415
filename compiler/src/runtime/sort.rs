//! Sorting.

use std::hint::select_unpredictable;

use super::heap::{CACHES, Span, ensure_writable};
use super::hook::Order;
use super::machine::Machine;
use super::rank::Rank;
use crate::exit::{Exit, Result, ensure};
use crate::value::{GOLDEN, Layout, Value};

/// The most items that are sorted by their ranks, and the bits that are left for an item's place.
const MOST_RANKED: usize = 64;
const PLACE_BITS: u32 = MOST_RANKED.ilog2();
/// From so many items, CPython merges runs in a way that we do not follow.
const MERGED: usize = 64;

impl Rank {
    /// A tuple at `DEPTH` 1 may have only ints.
    #[inline(always)]
    fn add<const DEPTH: u32>(mut self, machine: &Machine, key: Value) -> Option<Self> {
        if key.is_int() {
            return self.add_int(key);
        }
        self.parts += 1;
        let (heap, class) = (&machine.heap, machine.class_of(key));
        let whole = match key.layout() {
            Layout::SHORT_TEXT => self.add_text(key.0 >> 16, key.short_len()),
            Layout::CONSTANT_TEXT | Layout::TEXT => {
                self.add_text(heap.slot(key, 2).0, heap.bytes(&key).len())
            }
            layout => {
                let (halves, is_record) =
                    (key.halves(), class.comparison.is_ordered && self.parts == 1);
                let parts = match layout {
                    Layout::PAIR => &halves[..],
                    _ if class.compares_itself || !(layout == Layout::TUPLE || is_record) => {
                        return None;
                    }
                    _ => &heap[machine.parts(key)?],
                };
                let mut rank = self.open(2 + u64::from(is_record))?;
                for &part in parts {
                    rank =
                        if DEPTH == 0 { rank.add::<1>(machine, part) } else { rank.add_int(part) }?;
                }
                Some(rank)
            }
        };
        Some(whole?.push(0, 10))
    }
}

impl Machine {
    /// A stable sort of `list` by `keys`, which is a list of the same length or `list` itself.
    pub(super) fn sort(&mut self, list: Value, keys: Value, is_reversed: bool) -> Result<()> {
        ensure_writable(list)?;
        let (items, keys) = (self.heap.span(list), self.heap.span(keys));
        ensure(items.len == keys.len, Exit::ValueError)?;
        let is_sorted = match items.len {
            ..2 => Some(()),
            2..=16 if items.start == keys.start && self.heap[keys].iter().all(|it| it.is_int()) => {
                sort_few(&mut self.heap[items]);
                return if is_reversed { self.reverse(list) } else { Ok(()) };
            }
            2..=8 => self.sort_by_ranks::<8>(items, keys, is_reversed),
            _ => self.sort_by_ranks::<MOST_RANKED>(items, keys, is_reversed),
        };
        is_sorted.map_or_else(|| self.sort_by_comparing(list, keys, is_reversed), Ok)
    }

    #[inline(always)]
    fn rank(&mut self, key: Value) -> Option<Rank> {
        if key.is_int() || key.layout().is_in_heap() && key.index() >= CACHES {
            return Rank::default().add::<0>(self, key);
        }
        let slot = (key.0.wrapping_mul(GOLDEN) >> 55) as usize;
        if self.ranks[slot].0 != key {
            self.ranks[slot] = (key, self.rank_anew(key)?);
        }
        Some(self.ranks[slot].1)
    }

    #[inline(never)]
    fn rank_anew(&self, key: Value) -> Option<Rank> {
        Rank::default().add::<0>(self, key)
    }

    /// `None` unless there are at most `N` keys, and all have ranks.
    #[inline(always)]
    fn sort_by_ranks<const N: usize>(
        &mut self,
        items: Span,
        keys: Span,
        is_reversed: bool,
    ) -> Option<()> {
        let (mut ranks, mut unsorted) = ([0; N], [Value(0); N]);
        let (ranks, first) = (ranks.get_mut(..keys.len)?, self.heap[keys.start]);
        let mut shape = None;
        for (place, rank) in ranks.iter_mut().enumerate() {
            let key = self.heap[keys.start + place];
            let own = self.rank(key).filter(|it| it.bits <= u128::BITS - PLACE_BITS)?;
            let is_alike = *shape.get_or_insert(own.shape) == own.shape
                && (!key.is(Layout::DEEP_OBJECT) || key.tag() == first.tag());
            let digits = is_alike.then_some(own.digits << (u128::BITS - own.bits))?;
            *rank = (if is_reversed { !digits >> PLACE_BITS << PLACE_BITS } else { digits })
                | place as u128;
            unsorted[place] = self.heap[items.start + place];
        }
        if ranks.len() > 16 {
            ranks.sort_unstable();
            for (at, rank) in items.range().zip(ranks) {
                self.heap[at] = unsorted[*rank as usize % MOST_RANKED];
            }
            return Some(());
        }
        for (rank, item) in ranks.iter().zip(unsorted) {
            self.heap[items.start + ranks.iter().filter(|other| *other < rank).count()] = item;
        }
        Some(())
    }

    #[inline(never)]
    fn sort_by_comparing(&mut self, list: Value, keys: Span, is_reversed: bool) -> Result<()> {
        let (items, mut entries) = (self.heap.span(list), std::mem::take(&mut self.spare_words));
        entries.clear();
        entries.extend(self.heap[keys].iter().zip(&self.heap[items]).flat_map(|(a, b)| [*a, *b]));
        let pairs = entries.as_chunks_mut().0;
        if is_reversed {
            pairs.reverse();
        }
        let all = |test: fn(&Value) -> bool| self.heap[keys].iter().all(test);
        if all(|key| key.is_int()) || all(|key| key.is(Layout::PAIR)) {
            pairs.sort_by_key(|[key, _]| key.0 as i64);
        } else {
            let was_odd = std::mem::take(&mut self.has_odd_order);
            // CPython empties a list while it sorts it, and leaves it half sorted after a fault.
            let emptied = Span { len: 0, ..items }.word();
            self.heap[list.index()] = emptied;
            self.merge_sort(pairs)
                .map_err(|exit| if exit.may_be_caught() { Exit::Unsupported } else { exit })?;
            let during = std::mem::replace(&mut self.heap[list.index()], items.word());
            ensure(during == emptied, Exit::Unsupported)?;
            ensure(pairs.len() < MERGED || !self.has_odd_order, Exit::OddOrder)?;
            self.has_odd_order |= was_odd;
        }
        if is_reversed {
            pairs.reverse();
        }
        self.heap[items].iter_mut().zip(pairs).for_each(|(place, [_, item])| *place = *item);
        self.spare_words = entries;
        Ok(())
    }

    /// The library's sorts cannot fail, and may panic on an order that is not total.
    fn merge_sort(&mut self, entries: &mut [[Value; 2]]) -> Result<()> {
        // These are CPython's own steps, which matters where the file's order is not total.
        if entries.len() < MERGED {
            for next in self.first_run(entries)?..entries.len() {
                let (mut low, mut high) = (0, next);
                while low < high {
                    let middle = low.midpoint(high);
                    match self.sorts_before(entries[next][0], entries[middle][0])? {
                        true => high = middle,
                        false => low = middle + 1,
                    }
                }
                let entry = entries[next];
                entries.copy_within(low..next, low + 1);
                entries[low] = entry;
            }
            return Ok(());
        }
        let (middle, mut right) = (entries.len() / 2, entries.len() / 2);
        self.merge_sort(&mut entries[..middle])?;
        self.merge_sort(&mut entries[middle..])?;
        for (taken, entry) in Vec::from(&entries[..middle]).into_iter().enumerate() {
            while right < entries.len() && self.sorts_before(entries[right][0], entry[0])? {
                entries[taken + right - middle] = entries[right];
                right += 1;
            }
            entries[taken + right - middle] = entry;
        }
        Ok(())
    }

    /// Where the run from `start` ends, in which each key `falls` below the last, or none does.
    fn end_of_run(&mut self, entries: &[[Value; 2]], start: usize, falls: bool) -> Result<usize> {
        let mut end = start;
        while end < entries.len()
            && self.sorts_before(entries[end][0], entries[end - 1][0])? == falls
        {
            end += 1;
        }
        Ok(end)
    }

    /// How many of the first entries are in order, once those that fall have been turned round.
    fn first_run(&mut self, entries: &mut [[Value; 2]]) -> Result<usize> {
        let rising = self.end_of_run(entries, 1, false)?;
        let is_old = self.image.dialect.minor < 13;
        if rising >= entries.len()
            || rising > 1 && (is_old || self.sorts_before(entries[0][0], entries[rising - 1][0])?)
        {
            return Ok(rising);
        }
        if is_old {
            let end = self.end_of_run(entries, 2, true)?;
            entries[..end].reverse();
            return Ok(end);
        }
        // From Python 3.13 a fall may have equal keys, which are turned round twice.
        entries[..rising].reverse();
        let (mut end, mut first_equal) = (rising + 1, rising);
        while end < entries.len() {
            if self.sorts_before(entries[end][0], entries[end - 1][0])? {
                entries[first_equal..end].reverse();
                first_equal = end;
            } else if self.sorts_before(entries[end - 1][0], entries[end][0])? {
                break;
            }
            end += 1;
        }
        entries[first_equal..end].reverse();
        entries[..end].reverse();
        self.end_of_run(entries, end, false)
    }

    #[inline(always)]
    fn sorts_before(&mut self, first: Value, second: Value) -> Result<bool> {
        if let Some(order) = self.plain_order(first, second) {
            return Ok(order.is_lt());
        }
        // Sets are only partly ordered, so their order would depend on CPython's own method.
        ensure(!first.is(Layout::SET), Exit::Unsupported)?;
        self.compare(Order::Lt, first, second)
    }
}

/// For a hand or a few dice, an insertion sort that takes no branch on what it compares.
#[inline]
fn sort_few(ints: &mut [Value]) {
    let sorted = 1 + ints.windows(2).take_while(|it| it[0].0 as i64 <= it[1].0 as i64).count();
    for next in sorted..ints.len() {
        let mut carried = ints[next];
        for item in &mut ints[..next] {
            let is_before = (carried.0 as i64) < item.0 as i64;
            (*item, carried) = select_unpredictable(is_before, (carried, *item), (*item, carried));
        }
        ints[next] = carried;
    }
}
