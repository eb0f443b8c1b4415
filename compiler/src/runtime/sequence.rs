//! Lists, tuples and deques. A list's header spans its items, and then gives its capacity.

use std::hint::select_unpredictable;

use super::heap::{Heap, MARGIN, Span, ensure_writable, first_of, own_words, slots_of};
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Layout, Tag, Value};

/// The places that a slice picks from a sequence.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) start: i64,
    pub(super) step: i64,
    pub(super) len: usize,
}

impl Slice {
    pub(super) fn places(self) -> impl Iterator<Item = usize> {
        (0..self.len as i64).map(move |at| (self.start + at * self.step) as usize)
    }
}

/// The place of `index` among `len` items, from the end if it is negative.
#[inline]
pub(super) fn place(index: i64, len: usize) -> Result<usize> {
    let place = if index < 0 { index + len as i64 } else { index } as usize;
    ensure(place < len, Exit::IndexError).map(|()| place)
}

impl Heap {
    /// A list or a tuple of `len` items, which the caller must set.
    #[inline(always)]
    pub(crate) fn new_sequence(&mut self, tag: Tag, len: usize) -> Result<(Value, Span)> {
        let block = self.allocate(tag.words().saturating_add(len))?;
        let (sequence, items) =
            (tag.at(block.start), Span { start: block.start + tag.words(), len });
        // A tuple has no capacity, and its first item or a free word takes that place.
        (self[block.start], self[block.start + 1]) = (items.word(), Value::count(len));
        if tag.words() > own_words(tag) {
            self[slots_of(sequence)].fill(Value::ABSENT);
        }
        Ok((sequence, items))
    }

    #[inline]
    pub(crate) fn new_tuple(&mut self, items: &[Value]) -> Result<Value> {
        let (tuple, span) = self.new_sequence(Class::TUPLE.tag(), items.len())?;
        self[span].copy_from_slice(items);
        Ok(self.packed(tuple))
    }

    #[inline(always)]
    fn sequence_of(&mut self, tag: Tag, items: Span) -> Result<Value> {
        let (sequence, span) = self.new_sequence(tag, items.len)?;
        self.copy_to_top(items, span.start);
        Ok(self.packed(sequence))
    }

    /// The same value, in one word if it is a tuple that fits.
    #[inline(always)]
    pub(super) fn packed(&self, sequence: Value) -> Value {
        let items = self.span(sequence);
        let pair = || Value::pair(self[items.start], self[items.start + 1]);
        (sequence.tag() == Class::TUPLE.tag() && items.len == 2)
            .then(pair)
            .flatten()
            .unwrap_or(sequence)
    }

    /// The same value, in the heap if it was a pair.
    #[inline]
    pub(super) fn unpacked(&mut self, value: Value) -> Result<Value> {
        if !value.is(Layout::PAIR) {
            return Ok(value);
        }
        let (tuple, items) = self.new_sequence(Class::TUPLE.tag(), 2)?;
        self[items].copy_from_slice(&value.halves());
        Ok(tuple)
    }

    /// Makes `list` longer or shorter. The caller must set any new items.
    #[inline(always)]
    fn resize(&mut self, list: Value, len: usize) -> Result<Span> {
        ensure_writable(list)?;
        let mut items = self.span(list);
        if Value::count(len).0 > self.slot(list, 1).0 {
            let room = self.allocate((2 * len).max(4 * MARGIN))?;
            self.copy_to_top(items, room.start);
            self[list.index() + 1] = Value::count(room.len);
            items.start = room.start;
        }
        items.len = len;
        self[list.index()] = items.word();
        Ok(items)
    }

    /// An empty list with room for a few items.
    #[inline(always)]
    pub(super) fn new_list(&mut self) -> Result<Value> {
        let (list, items) = self.new_sequence(Class::LIST.tag(), 8)?;
        self[list.index()] = Span { len: 0, ..items }.word();
        Ok(list)
    }

    #[inline]
    pub(super) fn push(&mut self, list: Value, item: Value) -> Result<()> {
        let items = self.resize(list, self.len(list) + 1)?;
        self[items.end() - 1] = item;
        Ok(())
    }

    /// Takes `removed` items out at `place`, and leaves room for `added` ones there.
    #[inline(always)]
    fn splice(&mut self, list: Value, place: usize, removed: usize, added: usize) -> Result<Span> {
        let len = self.len(list);
        ensure(place + removed <= len, Exit::Unsupported)?;
        let start = self.resize(list, len - removed + added)?.start + place;
        let tail = Span { start: start + removed, len: len - place - removed };
        if tail.len > 0 {
            self.copy_span(tail, start + added);
        }
        Ok(Span { start, len: added })
    }
}

/// The plain class of a list or a tuple, which is what a slice or a sum of it has.
fn plain_tag(sequence: Value) -> Result<Tag> {
    ensure(sequence.class() != Class::DEQUE, Exit::Unsupported)?;
    Ok(if sequence.is(Layout::LIST) { Class::LIST } else { Class::TUPLE }.tag())
}

impl Machine {
    pub(super) fn selections(
        &mut self,
        pool: Value,
        size: i64,
        gap: i64,
        number: i64,
    ) -> Result<Value> {
        self.selections.tuples(&mut self.heap, pool, size, gap, number)
    }

    /// For one more item.
    pub(super) fn make_room(&mut self, list: Value) -> Result<()> {
        let len = self.heap.len(list);
        self.heap.resize(list, len + 1)?;
        self.heap.resize(list, len).map(drop)
    }

    pub(super) fn extend(&mut self, list: Value, more: Value) -> Result<()> {
        let (more, len) = (self.heap.span(more), self.heap.len(list));
        let items = self.heap.resize(list, len + more.len)?;
        match more.len <= MARGIN && self.heap.slot(list, 1).0 >= Value::count(len + MARGIN).0 {
            true => self.heap.copy_to_top(more, items.start + len),
            false => self.heap.copy_span(more, items.start + len),
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, list: Value, index: Value, item: Value) -> Result<()> {
        let (index, len) = (self.index(index)?, self.heap.len(list) as i64);
        let place = if index < 0 { index + len } else { index }.clamp(0, len);
        let room = self.heap.splice(list, place as usize, 0, 1)?;
        self.heap[room.start] = item;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop_at(&mut self, list: Value, index: i64) -> Result<Value> {
        let items = self.heap.span(list);
        let place = place(index, items.len)?;
        let item = self.heap[items.start + place];
        ensure_writable(list)?;
        let mut rest = Span { len: items.len - 1, ..items };
        if rest.len <= MARGIN {
            // The place cannot be foreseen, so the words move with no branch on it.
            let beyond = *self.heap.window::<MARGIN>(items.end());
            *self.heap.window_mut(items.start + place) =
                *self.heap.window::<MARGIN>(items.start + place + 1);
            *self.heap.window_mut(items.end()) = beyond;
        } else if place == 0 {
            rest.start += 1;
            self.heap[list.index() + 1].0 -= Value::int(1).0;
        } else {
            self.heap[items].copy_within(place + 1.., place);
        }
        self.heap[list.index()] = rest.word();
        Ok(item)
    }

    pub(super) fn clear_list(&mut self, list: Value) -> Result<()> {
        self.heap.resize(list, 0).map(drop)
    }

    pub(super) fn reverse(&mut self, list: Value) -> Result<()> {
        let items = self.heap.resize(list, self.heap.len(list))?;
        self.heap[items].reverse();
        Ok(())
    }

    #[inline]
    pub(super) fn list_from(&mut self, sequence: Value) -> Result<Value> {
        self.heap.sequence_of(Class::LIST.tag(), self.heap.span(sequence))
    }

    pub(super) fn plain_tuple_from(&mut self, sequence: Value) -> Result<Value> {
        self.heap.sequence_of(Class::TUPLE.tag(), self.heap.span(sequence))
    }

    /// An instance of `class`, which is `tuple` or a subclass, with the items of `sequence`.
    pub(super) fn tuple_from(&mut self, class: Value, sequence: Value) -> Result<Value> {
        let tag = match self.named_class(class).tag {
            tag if tag == Class::PAIR.tag() => Class::TUPLE.tag(),
            tag => tag,
        };
        ensure(tag.layout() == Layout::TUPLE, Exit::Unsupported)?;
        self.heap.sequence_of(tag, self.heap.span(sequence))
    }

    #[inline(always)]
    pub(super) fn concatenate(&mut self, first: Value, second: Value) -> Result<Value> {
        ensure(plain_tag(first)? == plain_tag(second)?, Exit::Unsupported)?;
        // With a tag that is known, most of the work falls away.
        match first.is(Layout::LIST) {
            true => self.concatenate_as(Class::LIST.tag(), first, second),
            false => self.concatenate_as(Class::TUPLE.tag(), first, second),
        }
    }

    #[inline(always)]
    fn concatenate_as(&mut self, tag: Tag, first: Value, second: Value) -> Result<Value> {
        let (first, second) = (self.heap.span(first), self.heap.span(second));
        let (sum, items) = self.heap.new_sequence(tag, first.len + second.len)?;
        self.heap.copy_to_top(first, items.start);
        self.heap.copy_to_top(second, items.start + first.len);
        if sum.is(Layout::LIST) {
            // A sum is often added to.
            self.heap[sum.index() + 1] =
                Value::count(items.len + self.heap.allocate(MARGIN / 2)?.len);
        }
        Ok(self.heap.packed(sum))
    }

    pub(super) fn repeat(&mut self, sequence: Value, times: Value) -> Result<Value> {
        let (times, once) = (self.index(times)?.max(0) as usize, self.heap.span(sequence));
        let len = times.saturating_mul(once.len);
        let (repeated, items) = self.heap.new_sequence(plain_tag(sequence)?, len)?;
        match self.heap[once] {
            [item] => self.heap[items].fill(item),
            _ => items
                .range()
                .zip(once.range().cycle())
                .for_each(|(to, from)| self.heap[to] = self.heap[from]),
        }
        Ok(self.heap.packed(repeated))
    }

    /// Python's rules for the bounds of a slice, any of which may be `None`.
    #[inline(always)]
    pub(super) fn slice(&self, len: usize, [start, stop, step]: [Value; 3]) -> Result<Slice> {
        if step == Value::NONE {
            self.slice_by(len, [start, stop], 1)
        } else {
            self.slice_by(len, [start, stop], self.index(step)?)
        }
    }

    #[inline(always)]
    fn slice_by(&self, len: usize, [start, stop]: [Value; 2], step: i64) -> Result<Slice> {
        ensure(step != 0, Exit::ValueError)?;
        let len = len as i64;
        let (low, high) = if step > 0 { (0, len) } else { (-1, len - 1) };
        let within = |at: i64| if at < 0 { at + len } else { at }.max(low).min(high);
        let (first, last) = if step > 0 { (low, high) } else { (high, low) };
        let start = if start == Value::NONE { first } else { within(self.index(start)?) };
        let stop = if stop == Value::NONE { last } else { within(self.index(stop)?) };
        let distance = ((stop - start) * step.signum()).max(0) as usize;
        let len =
            if step == 1 { distance } else { distance.div_ceil(step.unsigned_abs() as usize) };
        Ok(Slice { start, step, len })
    }

    /// A slice without a step, whose bounds are ints.
    #[inline(always)]
    pub(super) fn part_of(&mut self, sequence: Value, start: i64, stop: i64) -> Result<Value> {
        let items = self.heap.span(sequence);
        let slice = self.slice_by(items.len, [start, stop].map(Value::int), 1)?;
        let part = Span { start: items.start + slice.start as usize, len: slice.len };
        match plain_tag(sequence)?.layout() {
            Layout::LIST => self.heap.sequence_of(Class::LIST.tag(), part),
            _ => self.heap.sequence_of(Class::TUPLE.tag(), part),
        }
    }

    pub(super) fn slice_sequence(&mut self, sequence: Value, bounds: [Value; 3]) -> Result<Value> {
        let from = self.heap.span(sequence);
        let slice = self.slice(from.len, bounds)?;
        let (part, items) = self.heap.new_sequence(plain_tag(sequence)?, slice.len)?;
        for (to, place) in items.range().zip(slice.places()) {
            self.heap[to] = self.heap[from.start + place];
        }
        Ok(self.heap.packed(part))
    }

    /// Puts `items`, a fresh list, in the place of a slice; or with none, deletes that.
    pub(super) fn set_slice(&mut self, list: Value, bounds: Value, items: Value) -> Result<()> {
        plain_tag(list)?;
        ensure_writable(list)?;
        let bounds = self.heap.items(bounds).try_into().map_err(|_| Exit::Unsupported)?;
        let slice = self.slice(self.heap.len(list), bounds)?;
        let added = if items.is_sequence() { Some(self.heap.span(items)) } else { None };
        if slice.step == 1 {
            let added = added.unwrap_or(Span { start: 0, len: 0 });
            let room = self.heap.splice(list, slice.start as usize, slice.len, added.len)?;
            self.heap.copy_span(added, room.start);
            return Ok(());
        }
        let (added, start) = (added.ok_or(Exit::Unsupported)?, self.heap.span(list).start);
        ensure(added.len == slice.len, Exit::ValueError)?;
        for (place, from) in slice.places().zip(added.range()) {
            self.heap[start + place] = self.heap[from];
        }
        Ok(())
    }

    /// The first place from `start` at which `sequence` has `item`, or -1.
    #[inline(always)]
    pub(super) fn find(&mut self, sequence: Value, item: Value, start: i64) -> Result<i64> {
        let items = self.heap.span(sequence);
        if items.len <= MARGIN && start == 0 && !item.is_deep() {
            let words = self.heap.window::<MARGIN>(items.start);
            let is_candidate = |word: &Value| (*word == item) | word.is_deep();
            let first = first_of(words, is_candidate);
            if (first >= items.len) | (words[first % MARGIN] == item) {
                return Ok(select_unpredictable(first < items.len, first as i64, -1));
            }
        }
        self.find_from(items, item, start as usize)
    }

    #[inline(never)]
    fn find_from(&mut self, items: Span, item: Value, start: usize) -> Result<i64> {
        for place in start..items.len {
            if self.is_same(self.heap[items.start + place], item)? {
                return Ok(place as i64);
            }
        }
        Ok(-1)
    }

    pub(super) fn count_of(&mut self, sequence: Value, item: Value) -> Result<i64> {
        let mut places = self.heap.span(sequence).range();
        places.try_fold(0, |count, at| Ok(count + i64::from(self.is_same(self.heap[at], item)?)))
    }
}
