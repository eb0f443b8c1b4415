//! Sorting.

use std::hint::select_unpredictable;
use std::num::NonZeroU8;

use arrayvec::ArrayVec;

use super::heap::{Span, ensure_writable};
use super::hook::Order;
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Layout, Value};

/// The bits of a [`Rank`] that are left for an item's place.
const PLACE_BITS: u32 = 8;

/// A key as a number in the same order, for keys of small ints, short texts and tuples of those.
/// To compare keys takes branches that cannot be foreseen, and to compare these takes none.
struct Rank {
    /// The digits so far. A text or a tuple ends in a 0, which is below every other digit.
    digits: u128,
    free_bits: u32,
    /// Two bits for what each part is. Keys that agree in these have only like parts to compare.
    shape: u64,
    parts: u32,
}

impl Rank {
    #[inline(always)]
    fn push(&mut self, digit: u64, bits: u32) -> Option<()> {
        self.free_bits = self.free_bits.checked_sub(bits).filter(|&free| free >= PLACE_BITS)?;
        self.digits = self.digits << bits | u128::from(digit);
        Some(())
    }

    #[inline(always)]
    fn add(&mut self, machine: &Machine, key: Value) -> Option<()> {
        self.parts += 1;
        match key.as_int() {
            Some(number @ -511..512) => self.push((number + 512) as u64, 10),
            _ => self.add_other(machine, machine.plain_for_order(key)?),
        }
    }

    fn add_other(&mut self, machine: &Machine, key: Value) -> Option<()> {
        self.shape |= (2 - u64::from(key.is_text())).checked_shl(2 * self.parts)?;
        self.push(1, 10)?;
        match key.layout() {
            Layout::SHORT_TEXT => {
                // A text with a zero in it would look shorter.
                machine
                    .heap
                    .bytes(&key)
                    .iter()
                    .try_for_each(|&byte| self.push(NonZeroU8::new(byte)?.get().into(), 8))?;
            }
            Layout::PAIR => {
                key.halves().into_iter().try_for_each(|half| self.add(machine, half))?
            }
            Layout::TUPLE => {
                machine.heap.items(key).iter().try_for_each(|&item| self.add(machine, item))?
            }
            _ => return None,
        }
        self.push(0, 10)
    }
}

impl Machine {
    /// `key`, unless a method of the file's orders it.
    fn plain_for_order(&self, key: Value) -> Option<Value> {
        (!self.class_of(key).compares_itself).then_some(key)
    }

    /// A stable sort of `list` by `keys`, which is a list of the same length or `list` itself.
    pub(super) fn sort(&mut self, list: Value, keys: Value, is_reversed: bool) -> Result<()> {
        ensure_writable(list)?;
        let (items, keys) = (self.heap.span(list), self.heap.span(keys));
        ensure(items.len == keys.len, Exit::ValueError)?;
        if items.len < 2 {
            return Ok(());
        }
        let all = |test: fn(&Value) -> bool| self.heap[keys].iter().all(test);
        let is_by_word = all(|key| key.is_int()) || all(|key| key.is(Layout::PAIR));
        if is_by_word && items.start == keys.start {
            sort_few(&mut self.heap[items], |item| item.0 as i64);
            return if is_reversed { self.reverse(list) } else { Ok(()) };
        }
        let mut entries = std::mem::take(&mut self.spare_words);
        entries.clear();
        entries.extend(self.heap[keys].iter().zip(&self.heap[items]).flat_map(|(a, b)| [*a, *b]));
        let pairs = entries.as_chunks_mut().0;
        if is_reversed {
            pairs.reverse();
        }
        if self.sort_by_ranks(pairs, items).is_none() {
            match is_by_word {
                true => pairs.sort_by_key(|[key, _]| key.0 as i64),
                false => self.merge_sort(pairs)?,
            }
            self.heap[items].iter_mut().zip(pairs).for_each(|(place, [_, item])| *place = *item);
        }
        if is_reversed {
            self.heap[items].reverse();
        }
        self.spare_words = entries;
        Ok(())
    }

    /// Puts the items of `entries` in `sorted`, if all their keys have ranks.
    fn sort_by_ranks(&mut self, entries: &[[Value; 2]], sorted: Span) -> Option<()> {
        let (mut ranks, mut shape) = (ArrayVec::<u128, 64>::new(), None);
        for (&[key, _], place) in entries.iter().zip(0..) {
            let mut rank = Rank { digits: 0, free_bits: 128, shape: 0, parts: 0 };
            rank.add(self, key)?;
            (*shape.get_or_insert(rank.shape) == rank.shape).then_some(())?;
            ranks.try_push(rank.digits << rank.free_bits | place).ok()?;
        }
        sort_few(&mut ranks, |rank| rank);
        let items = ranks.iter().map(|&rank| entries[usize::from(rank as u8)][1]);
        self.heap[sorted].iter_mut().zip(items).for_each(|(place, item)| *place = item);
        Some(())
    }

    /// The library's sorts cannot fail, and may panic on an order that is not total.
    fn merge_sort(&mut self, entries: &mut [[Value; 2]]) -> Result<()> {
        // These are CPython's own steps, which matters where the file's order is not total.
        if entries.len() < 64 {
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
fn sort_few<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(T) -> K) {
    if items.len() > 12 {
        return items.sort_unstable_by_key(|&item| key(item));
    }
    for next in 1..items.len() {
        let mut carried = items[next];
        for item in &mut items[..next] {
            (*item, carried) =
                select_unpredictable(key(carried) < key(*item), (carried, *item), (*item, carried));
        }
        items[next] = carried;
    }
}
