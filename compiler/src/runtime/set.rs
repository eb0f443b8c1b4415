//! Sets that iterate in CPython's order, since moves are drawn from them.
//!
//! That order is the order of a table, so every step that places, removes or resizes must be the
//! one that CPython takes. The header has the number of items with the table's address, the
//! table's size with its slots that are not empty, the slot at which `pop` goes on, and a token.

use std::hint::{black_box, select_unpredictable};

use ludometer_rules::ones;

use super::heap::{Heap, Span, TOKEN, ensure_writable};
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Layout, Value};

pub(crate) const SMALLEST: usize = 8;
/// The slots after the first that a search tries before it jumps.
const NEIGHBOURS: usize = 9;
pub(crate) const EMPTY: [Value; 2] = [Value::ABSENT, Value(0)];

#[derive(Clone, Copy)]
pub(crate) struct Set {
    pub(crate) len: usize,
    /// Where the table starts. Each slot is an item and its hash, and a bitmap follows.
    start: usize,
    size: usize,
    /// The slots that have or have had an item.
    filled: usize,
}

impl Set {
    pub(crate) fn table(self) -> Span {
        Span { start: self.start, len: 2 * self.size }
    }

    /// The first two words of its header, were its table at `start`.
    pub(super) fn header(self, start: usize) -> [Value; 2] {
        [Span { start, len: self.len }.word(), Span { start: self.size, len: self.filled }.word()]
    }

    /// A bit for each slot that has an item. Which those are cannot be foreseen, so no branch asks.
    fn bitmap(self) -> Span {
        Span { start: self.table().end(), len: self.size.div_ceil(64) }
    }

    /// The table and its bitmap.
    pub(super) fn block(self) -> Span {
        Span { start: self.start, len: self.bitmap().end() - self.start }
    }

    fn is_crowded_with(self, more: usize) -> bool {
        (self.filled + more) * 5 >= (self.size - 1) * 3
    }

    fn roomy_size(self) -> usize {
        self.len * if self.len > 50_000 { 2 } else { 4 }
    }
}

#[inline]
fn is_item(word: Value) -> bool {
    (word != Value::ABSENT) & (word != Value::REMOVED)
}

/// The slots that a search tries, in order.
struct Probe {
    first: usize,
    step: usize,
    perturbation: u64,
    mask: usize,
}

impl Probe {
    #[inline(always)]
    fn new(hash: Value, set: Set) -> Self {
        let mask = set.size - 1;
        Self { first: hash.0 as usize & mask, step: 0, perturbation: hash.0, mask }
    }

    #[inline(always)]
    fn at(&self, set: Set) -> usize {
        set.start + 2 * (self.first + self.step)
    }

    #[inline(always)]
    fn advance(&mut self) {
        if self.step < NEIGHBOURS && self.first + NEIGHBOURS <= self.mask {
            self.step += 1;
        } else {
            self.perturbation >>= 5;
            let jump = (self.first * 5 + 1).wrapping_add(self.perturbation as usize);
            (self.first, self.step) = (jump & self.mask, 0);
        }
    }
}

impl Heap {
    #[inline(always)]
    pub(crate) fn set(&self, set: Value) -> Set {
        let (items, sizes) = (self.span(set), self.span_at(set.index() + 1));
        Set { len: items.len, start: items.start, size: sizes.start, filled: sizes.len }
    }

    #[inline(always)]
    fn store_set(&mut self, set: Value, own: Set) {
        [self[set.index()], self[set.index() + 1]] = own.header(own.start);
        self.drop_token(set);
    }

    #[inline(always)]
    fn empty_table(&mut self, size: usize) -> Result<Set> {
        let own = Set { len: 0, start: self.top(), size, filled: 0 };
        self.allocate(own.block().len)?;
        self[own.table()].as_chunks_mut().0.fill(EMPTY);
        own.bitmap().range().for_each(|at| self[at] = Value(0));
        Ok(own)
    }

    /// Notes that a `slot` has gained or lost an item, if it `has_changed`.
    #[inline(always)]
    fn flip(&mut self, set: Set, slot: usize, has_changed: bool) {
        let place = (slot - set.start) / 2;
        self[set.bitmap().start + place / 64].0 ^= u64::from(has_changed) << (place % 64);
    }

    #[inline(always)]
    pub(super) fn empty_set(&mut self, set: Value) -> Result<Value> {
        let table = self.empty_table(SMALLEST)?;
        self.store_set(set, table);
        Ok(set)
    }

    /// Gives `set` this table of items and hashes.
    pub(crate) fn fill_set(&mut self, set: Value, slots: &[[Value; 2]], finger: u32) -> Result<()> {
        let mut own = self.empty_table(slots.len())?;
        self[own.table()].copy_from_slice(slots.as_flattened());
        for slot in own.table().range().step_by(2) {
            self.flip(own, slot, is_item(self[slot]));
        }
        own.len = slots.iter().filter(|[item, _]| is_item(*item)).count();
        own.filled = slots.iter().filter(|[item, _]| *item != Value::ABSENT).count();
        self.store_set(set, own);
        self[set.index() + 2] = Value::int(finger.into());
        Ok(())
    }

    /// The slots with an item, among those of one word of the bitmap.
    #[inline(always)]
    fn taken_slots(&self, set: Set, word: usize) -> impl Iterator<Item = usize> + use<> {
        ones(self[set.bitmap().start + word].0)
            .map(move |bit| set.start + 2 * (64 * word + bit as usize))
    }

    /// Does `work` with each slot that has an item, in order.
    #[inline(always)]
    fn for_each_slot(&mut self, set: Set, mut work: impl FnMut(&mut Self, usize)) {
        for word in 0..set.bitmap().len {
            for slot in self.taken_slots(set, word) {
                work(self, slot);
            }
        }
    }

    /// Whether a set of the smallest size has `item`, if their words can tell. It takes no hash.
    #[inline(always)]
    fn scan(&self, set: Set, item: Value) -> Option<bool> {
        let table = (set.size == SMALLEST).then(|| self.window::<{ 2 * SMALLEST }>(set.start))?;
        let (mut has, mut tags) = (false, item.0);
        for at in 0..SMALLEST {
            (has, tags) = (has | (table[2 * at] == item), tags | table[2 * at].0);
        }
        (!Value(tags).is_deep()).then_some(has)
    }

    /// Puts the item of a `slot` into the table `to`, which has no equal one and has lost none.
    #[inline(always)]
    fn place(&mut self, slot: usize, to: Set) {
        let (item, hash) = (self[slot], self[slot + 1]);
        let mut probe = Probe::new(hash, to);
        while self[probe.at(to)] != Value::ABSENT {
            probe.advance();
        }
        (self[probe.at(to)], self[probe.at(to) + 1]) = (item, hash);
        self.flip(to, probe.at(to), true);
    }

    /// Puts all the items `from` a table into the empty table `to`.
    #[inline]
    fn place_all(&mut self, from: Set, to: Set) -> Set {
        self.for_each_slot(from, |heap, slot| heap.place(slot, to));
        Set { len: from.len, filled: from.len, ..to }
    }

    /// Moves the items to the smallest table that is larger than `least`.
    fn resize_set(&mut self, set: Value, least: usize) -> Result<Set> {
        let from = self.set(set);
        let to = self.empty_table((least + 1).next_power_of_two().max(SMALLEST))?;
        let to = self.place_all(from, to);
        self.store_set(set, to);
        Ok(to)
    }

    #[inline]
    fn remove_at(&mut self, set: Value, slot: usize) {
        (self[slot], self[slot + 1]) = (Value::REMOVED, Value(u64::MAX));
        self[set.index()].0 -= Value::int(1).0;
        self.flip(self.set(set), slot, true);
        self.drop_token(set);
    }
}

/// The slot that has an item, or else the one that would take it.
type Found = std::result::Result<usize, usize>;

impl Machine {
    #[inline(always)]
    fn find_item(&mut self, set: Value, item: Value, hash: Value) -> Result<Found> {
        let own = self.heap.set(set);
        let (mut probe, mut vacated) = (Probe::new(hash, own), None);
        loop {
            let slot = probe.at(own);
            let found = self.heap[slot];
            match found {
                _ if found == item => return Ok(Ok(slot)),
                Value::ABSENT => return Ok(Err(vacated.unwrap_or(slot))),
                Value::REMOVED if self.reuses_slots() => vacated = Some(slot),
                _ if self.heap[slot + 1] == hash && self.has_item_at(set, slot, item)? => {
                    return Ok(Ok(slot));
                }
                _ => {}
            }
            probe.advance();
        }
    }

    #[inline(always)]
    fn has_hashed(&mut self, set: Value, item: Value, hash: Value) -> Result<bool> {
        let scanned = self.heap.scan(self.heap.set(set), item);
        scanned.map_or_else(|| Ok(self.find_item(set, item, hash)?.is_ok()), Ok)
    }

    fn reuses_slots(&self) -> bool {
        self.image.dialect.minor != 9
    }

    #[inline(never)]
    fn has_item_at(&mut self, set: Value, slot: usize, item: Value) -> Result<bool> {
        let (header, found) = (self.heap[set.index()], self.heap[slot]);
        let is_same = self.is_same(found, item)?;
        // An `__eq__` may have changed the set.
        let is_intact = self.heap[set.index()] == header && self.heap[slot] == found;
        ensure(is_intact, Exit::Unsupported).map(|()| is_same)
    }

    #[inline(always)]
    fn hash_word(&mut self, item: Value) -> Result<Value> {
        Ok(Value(self.hash(item)? as u64))
    }

    /// Whether an item is new cannot be foreseen, so no branch asks if its first slot decides that.
    #[inline(always)]
    fn add_hashed(&mut self, set: Value, item: Value, hash: Value) -> Result<()> {
        let own = self.heap.set(set);
        let slot = Probe::new(hash, own).at(own);
        let (found, is_new) = (self.heap[slot], self.heap[slot] == Value::ABSENT);
        // Left to itself, the optimiser makes several branches of that again.
        if !black_box(select_unpredictable(is_new, !own.is_crowded_with(1), found == item)) {
            return self.add_by_search(set, item, hash);
        }
        (self.heap[slot], self.heap[slot + 1]) = (item, hash);
        self.heap.flip(own, slot, is_new);
        let added = Value::count(is_new.into()).0;
        self.heap[set.index()].0 += added;
        self.heap[set.index() + 1].0 += added;
        self.heap[set.index() + TOKEN].0 *= u64::from(!is_new);
        Ok(())
    }

    #[inline(never)]
    fn add_by_search(&mut self, set: Value, item: Value, hash: Value) -> Result<()> {
        let Err(slot) = self.find_item(set, item, hash)? else { return Ok(()) };
        let (mut own, was_empty) = (self.heap.set(set), self.heap[slot] == Value::ABSENT);
        (self.heap[slot], self.heap[slot + 1]) = (item, hash);
        self.heap.flip(own, slot, true);
        (own.len, own.filled) = (own.len + 1, own.filled + usize::from(was_empty));
        self.heap.store_set(set, own);
        if was_empty && own.is_crowded_with(0) {
            self.heap.resize_set(set, own.roomy_size())?;
        }
        Ok(())
    }

    #[inline]
    fn discard_hashed(&mut self, set: Value, item: Value, hash: Value) -> Result<bool> {
        let found = self.find_item(set, item, hash)?;
        Ok(found.map(|slot| self.heap.remove_at(set, slot)).is_ok())
    }

    /// Does `work` with each item of `set` and its hash, until it says to stop.
    #[inline(always)]
    fn all_items(
        &mut self,
        set: Value,
        mut work: impl FnMut(&mut Self, Value, Value) -> Result<bool>,
    ) -> Result<bool> {
        let own = self.heap.set(set);
        for word in 0..own.bitmap().len {
            for slot in self.heap.taken_slots(own, word) {
                let (item, hash) = (self.heap[slot], self.heap[slot + 1]);
                if is_item(item) && !work(self, item, hash)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// An empty set, which is frozen if `like` is.
    #[inline(always)]
    fn set_like(&mut self, like: Value) -> Result<Value> {
        let class = if like.class() == Class::FROZENSET { Class::FROZENSET } else { Class::SET };
        let set = self.heap.new_blank(class.tag())?;
        self.heap.empty_set(set)
    }

    #[inline(always)]
    pub(super) fn set_has(&mut self, set: Value, item: Value) -> Result<bool> {
        if let Some(has) = self.heap.scan(self.heap.set(set), item) {
            return Ok(has);
        }
        let hash = self.hash_word(item)?;
        Ok(self.find_item(set, item, hash)?.is_ok())
    }

    #[inline(always)]
    pub(super) fn set_add(&mut self, set: Value, item: Value) -> Result<()> {
        ensure_writable(set)?;
        let hash = self.hash_word(item)?;
        self.add_hashed(set, item, hash)
    }

    pub(super) fn set_discard(&mut self, set: Value, item: Value) -> Result<bool> {
        ensure_writable(set)?;
        let hash = self.hash_word(item)?;
        self.discard_hashed(set, item, hash)
    }

    pub(super) fn set_pop(&mut self, set: Value) -> Result<Value> {
        ensure_writable(set)?;
        let (own, finger) = (self.heap.set(set), self.heap.slot(set, 2).0 as usize / 8);
        let mut slots = (finger..finger + own.size).map(|slot| slot & (own.size - 1));
        let slot = slots.find(|slot| is_item(self.heap[own.start + 2 * slot]));
        let slot = slot.ok_or(Exit::KeyError)?;
        let item = self.heap[own.start + 2 * slot];
        self.heap.remove_at(set, own.start + 2 * slot);
        self.heap[set.index() + 2] = Value::count(slot + 1);
        Ok(item)
    }

    pub(super) fn clear_set(&mut self, set: Value) -> Result<()> {
        ensure_writable(set)?;
        self.heap.empty_set(set).map(drop)
    }

    /// Adds the items of a set, or the keys of a plain dict.
    pub(super) fn update_set(&mut self, set: Value, other: Value) -> Result<()> {
        ensure_writable(set)?;
        let (mut own, more) = (self.heap.set(set), self.heap.len(other));
        if set == other || more == 0 {
            return Ok(());
        }
        if own.is_crowded_with(more) {
            own = self.heap.resize_set(set, (own.len + more) * 2)?;
        }
        if other.is(Layout::DICT) {
            let mut keys = self.heap.span(other).range();
            return keys.try_for_each(|key| self.set_add(set, self.heap[key]));
        }
        let from = self.heap.set(other);
        if own.filled > 0 {
            let add = |it: &mut Self, item, hash| it.add_hashed(set, item, hash).map(|()| true);
            return self.all_items(other, add).map(drop);
        }
        if own.size == from.size && from.filled == from.len {
            self.heap.copy_span(from.block(), own.start);
            own = Set { start: own.start, ..from };
        } else {
            own = self.heap.place_all(from, own);
        }
        self.heap.store_set(set, own);
        Ok(())
    }

    pub(super) fn copy_set(&mut self, set: Value) -> Result<Value> {
        let copy = self.set_like(set)?;
        self.update_set(copy, set).map(|()| copy)
    }

    pub(super) fn intersection(&mut self, set: Value, other: Value) -> Result<Value> {
        if set == other {
            return self.copy_set(set);
        }
        let (large, small) =
            if self.heap.len(other) > self.heap.len(set) { (other, set) } else { (set, other) };
        let result = self.set_like(set)?;
        self.all_items(small, |it, item, hash| {
            let is_shared = it.has_hashed(large, item, hash)?;
            if is_shared { it.add_hashed(result, item, hash).map(|()| true) } else { Ok(true) }
        })?;
        Ok(result)
    }

    /// For a `set` of the smallest size, whose items all fit the first table. No branch asks which stay.
    #[inline(always)]
    fn small_difference(&mut self, set: Value, other: Value) -> Result<Value> {
        let (own, mut kept) = (self.heap.set(set), 0);
        for slot in self.heap.taken_slots(own, 0) {
            let is_shared = self.has_hashed(other, self.heap[slot], self.heap[slot + 1])?;
            kept |= u64::from(!is_shared) << (slot - own.start);
        }
        let (result, mut len) = (self.set_like(set)?, 0);
        let to = self.heap.set(result);
        for offset in ones(kept) {
            self.heap.place(own.start + offset as usize, to);
            len += 1;
        }
        self.heap.store_set(result, Set { len, filled: len, ..to });
        Ok(result)
    }

    /// Has `set` take over the table of a fresh set.
    pub(super) fn take_table(&mut self, set: Value, fresh: Value) -> Result<()> {
        ensure_writable(set)?;
        self.heap.store_set(set, self.heap.set(fresh));
        Ok(())
    }

    /// `other` is a set or a plain dict.
    pub(super) fn difference(&mut self, set: Value, other: Value) -> Result<Value> {
        if self.heap.len(set) / 4 > self.heap.len(other) {
            let copy = self.copy_set(set)?;
            return self.subtract(copy, other).map(|()| copy);
        }
        if other.is(Layout::SET) && self.heap.set(set).size == SMALLEST {
            return self.small_difference(set, other);
        }
        let result = self.set_like(set)?;
        self.all_items(set, |it, item, hash| {
            let is_shared = match other.is(Layout::DICT) {
                true => it.dict_has(other, item)?,
                false => it.has_hashed(other, item, hash)?,
            };
            if is_shared { Ok(true) } else { it.add_hashed(result, item, hash).map(|()| true) }
        })?;
        Ok(result)
    }

    /// Removes the items of a set or a sequence, or the keys of a dict.
    pub(super) fn subtract(&mut self, set: Value, other: Value) -> Result<()> {
        ensure_writable(set)?;
        if set == other {
            return self.clear_set(set);
        }
        if other.is(Layout::SET) {
            self.all_items(other, |it, item, hash| {
                it.discard_hashed(set, item, hash).map(|_| true)
            })?;
        } else {
            let mut items = self.heap.span(other).range();
            items.try_for_each(|at| self.set_discard(set, self.heap[at]).map(drop))?;
        }
        let own = self.heap.set(set);
        if own.filled - own.len > (own.size - 1) / 4 {
            self.heap.resize_set(set, own.roomy_size())?;
        }
        Ok(())
    }

    /// Removes each item of the set `other` that `set` has, and adds the rest.
    pub(super) fn toggle(&mut self, set: Value, other: Value) -> Result<()> {
        ensure_writable(set)?;
        if set == other {
            return self.clear_set(set);
        }
        let toggled = self.all_items(other, |it, item, hash| {
            Ok(it.discard_hashed(set, item, hash)?
                || it.add_hashed(set, item, hash).map(|()| true)?)
        });
        toggled.map(drop)
    }

    pub(super) fn symmetric_difference(&mut self, set: Value, other: Value) -> Result<Value> {
        let result = self.set_like(set)?;
        self.update_set(result, other)?;
        self.toggle(result, set).map(|()| result)
    }

    pub(super) fn is_subset(&mut self, set: Value, other: Value) -> Result<bool> {
        Ok(self.heap.len(set) <= self.heap.len(other)
            && self.all_items(set, |it, item, hash| it.has_hashed(other, item, hash))?)
    }

    /// The items in their order, as a list.
    pub(super) fn set_items(&mut self, set: Value) -> Result<Value> {
        let own = self.heap.set(set);
        let (list, Span { start: mut next, .. }) =
            self.heap.new_sequence(Class::LIST.tag(), own.len)?;
        self.heap.for_each_slot(own, |heap, slot| {
            heap[next] = heap[slot];
            next += 1;
        });
        Ok(list)
    }

    pub(super) fn hash_of_set(&self, set: Value) -> i64 {
        let own = self.heap.set(set);
        let slots = self.heap[own.table()].as_chunks().0.iter();
        let mixed = slots.fold(0, |all, &[item, Value(hash)]| {
            all ^ ((hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167)
                * u64::from(is_item(item)))
        });
        let hash = mixed ^ (own.len as u64 + 1).wrapping_mul(1_927_868_237);
        match (hash ^ hash >> 11 ^ hash >> 25).wrapping_mul(69_069).wrapping_add(907_133_923) {
            u64::MAX => 590_923_713,
            hash => hash as i64,
        }
    }
}
