//! Dicts. The keys and the values are each one run without gaps, in their order.
//!
//! The header spans the keys, the room for values, and the index, which also gives the [`Search`].
//! Then comes a token. With an index, the hashes follow the values.

use std::hint::select_unpredictable;

use super::heap::{ARENA, CACHES, Heap, MARGIN, Span, TOKEN, ensure_writable, first_of};
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, GOLDEN, Layout, Value};

/// The most keys that are scanned.
pub(crate) const SCANNED: usize = MARGIN;

/// How a dict finds a key. As keys are added, it goes from each way to a later one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Search {
    /// There are few, and none is deep.
    Scan,
    /// Each has a [word](Machine::word_of) that stands for it, and is its hash.
    ByWord,
    ByHash,
}

impl Search {
    pub(super) fn for_keys(keys: &[Value]) -> Self {
        keys.iter().fold(Self::Scan, |search, &key| search.max(Self::for_key(key, keys.len())))
    }

    /// What one of `len` keys needs.
    #[inline]
    fn for_key(key: Value, len: usize) -> Self {
        match len {
            _ if key.is_deep() => Self::ByHash,
            ..=SCANNED => Self::Scan,
            _ if moves(key) => Self::ByHash,
            _ => Self::ByWord,
        }
    }
}

/// Whether a collection changes its word, although it is not deep.
#[inline]
fn moves(key: Value) -> bool {
    key.is(Layout::OBJECT) && key.index() >= CACHES
}

#[derive(Clone, Copy)]
pub(crate) struct Dict {
    pub(super) search: Search,
    pub(crate) keys: Span,
    /// As long as the capacity.
    room: Span,
    /// Each half of a word is 0, or an entry's place plus one.
    index: Span,
}

impl Dict {
    /// Lays out a dict of `len` entries from `start`.
    pub(crate) fn laid_out(start: usize, len: usize, capacity: usize, search: Search) -> Self {
        let room = Span { start: start + capacity, len: capacity };
        let index = match search != Search::Scan {
            true => Span { start: room.end() + capacity, len: 2 * capacity.next_power_of_two() },
            false => Span { start: room.end(), len: 0 },
        };
        Self { search, keys: Span { start, len }, room, index }
    }

    pub(super) fn block(self) -> Span {
        Span { start: self.keys.start, len: self.index.end() - self.keys.start }
    }

    pub(crate) fn header(self) -> [Value; 3] {
        [self.keys.word(), self.room.word(), Value(self.index.word().0 | self.search as u64)]
    }

    pub(crate) fn values(self) -> Span {
        Span { start: self.room.start, len: self.keys.len }
    }

    pub(super) fn hashes(self) -> Span {
        Span { start: self.room.end(), len: self.keys.len }
    }

    pub(super) fn index(self) -> Span {
        self.index
    }

    pub(super) fn is_indexed(self) -> bool {
        self.search != Search::Scan
    }
}

/// Where the search for a hash starts, among a power of two of slots.
#[inline]
fn home(hash: Value, slots: usize) -> usize {
    let mixed = hash.0.wrapping_mul(GOLDEN);
    (((mixed >> 32) * slots as u64) >> 32) as usize
}

#[inline]
fn add_to_index(index: &mut [Value], hash: Value, place: usize) {
    let slots: &mut [u32] = bytemuck::cast_slice_mut(index);
    let mut slot = home(hash, slots.len());
    while slots[slot] != 0 {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slots[slot] = place as u32 + 1;
}

/// Fills the index of a `block` whose hashes are set.
pub(super) fn reindex(dict: Dict, block: &mut [Value]) {
    let (entries, index) = block.split_at_mut(dict.index.start - dict.keys.start);
    index.fill(Value(0));
    let hashes = &entries[dict.hashes().start - dict.keys.start..][..dict.keys.len];
    hashes.iter().enumerate().for_each(|(place, &hash)| add_to_index(index, hash, place));
}

impl Heap {
    #[inline(always)]
    pub(crate) fn dict(&self, dict: Value) -> Dict {
        let at = dict.index();
        let search = match self[at + 2].0 & 3 {
            0 => Search::Scan,
            1 => Search::ByWord,
            _ => Search::ByHash,
        };
        Dict {
            search,
            keys: self.span_at(at),
            room: self.span_at(at + 1),
            index: self.span_at(at + 2),
        }
    }

    /// Gives `dict` new room for `len` entries, which the caller must set and then index.
    #[inline]
    fn give_room(&mut self, dict: Value, len: usize, room: usize, search: Search) -> Result<Dict> {
        let laid_out = Dict::laid_out(self.top(), len, room, search);
        self.allocate(laid_out.block().len)?;
        self[Span { start: dict.index(), len: 3 }].copy_from_slice(&laid_out.header());
        Ok(laid_out)
    }

    /// Gives an empty `dict` these keys, values and hashes.
    pub(crate) fn fill_dict(&mut self, dict: Value, entries: &[[Value; 3]]) -> Result<()> {
        let search = Search::for_keys(&entries.iter().map(|entry| entry[0]).collect::<Vec<_>>());
        let own = self.give_room(dict, entries.len(), entries.len(), search)?;
        for (place, &[key, value, hash]) in entries.iter().enumerate() {
            (self[own.keys.start + place], self[own.room.start + place]) = (key, value);
            if own.is_indexed() {
                self[own.hashes().start + place] =
                    if search == Search::ByWord { key } else { hash };
            }
        }
        if own.is_indexed() {
            reindex(own, &mut self[own.block()]);
        }
        Ok(())
    }

    /// The place of the key that has this word, in a dict that does not search by hash.
    #[inline(always)]
    fn find_word(&self, dict: Dict, key: Value) -> Option<usize> {
        if dict.search == Search::Scan {
            let place = first_of(self.window(dict.keys.start), |word| *word == key);
            return Some(place).filter(|&place| place < dict.keys.len);
        }
        let mut slot = home(key, 2 * dict.index.len);
        loop {
            let place = self.place_at(dict, slot)?;
            if self[dict.hashes().start + place] == key {
                return Some(place);
            }
            slot += 1;
        }
    }

    #[inline(always)]
    fn place_at(&self, dict: Dict, slot: usize) -> Option<usize> {
        let slot = slot & (2 * dict.index.len - 1);
        (self.half(2 * dict.index.start + slot) as usize).checked_sub(1)
    }

    /// `own` must have room.
    #[inline(always)]
    fn push_entry(&mut self, dict: Value, own: Dict, [key, value, hash]: [Value; 3]) {
        (self[own.keys.end()], self[own.values().end()]) = (key, value);
        self[dict.index()] = Span { len: own.keys.len + 1, ..own.keys }.word();
        self.drop_token(dict);
        if own.is_indexed() {
            self[own.hashes().end()] = hash;
            add_to_index(&mut self[own.index], hash, own.keys.len);
        }
    }

    /// Gives `dict` the entries `from`, in new room for `capacity`.
    fn move_entries(&mut self, dict: Value, from: Dict, capacity: usize) -> Result<()> {
        let to = self.give_room(dict, from.keys.len, capacity, from.search)?;
        self.copy_to_top(from.keys, to.keys.start);
        self.copy_to_top(from.values(), to.room.start);
        if from.is_indexed() {
            self.copy_span(from.hashes(), to.hashes().start);
            match from.index.len == to.index.len {
                true => self.copy_span(from.index, to.index.start),
                false => reindex(to, &mut self[to.block()]),
            }
        }
        Ok(())
    }

    fn remove_entry(&mut self, dict: Value, place: usize) {
        let own = self.dict(dict);
        if own.is_indexed() {
            self.remove_from_index(own, place);
        }
        for column in
            [own.keys, own.values(), own.hashes()].iter().take(2 + usize::from(own.is_indexed()))
        {
            self[*column].copy_within(place + 1.., place);
        }
        self[dict.index()] = Span { len: own.keys.len - 1, ..own.keys }.word();
        self.drop_token(dict);
    }

    /// Closes the gap in its run of slots, and renumbers the later entries.
    fn remove_from_index(&mut self, dict: Dict, place: usize) {
        let (entries, index) = self[dict.block()].split_at_mut(dict.index.start - dict.keys.start);
        let hashes = &entries[dict.hashes().start - dict.keys.start..];
        let slots: &mut [u32] = bytemuck::cast_slice_mut(index);
        let (mask, entry) = (slots.len() - 1, place as u32 + 1);
        let mut gap = home(hashes[place], mask + 1);
        while slots[gap] != entry {
            gap = (gap + 1) & mask;
        }
        let mut slot = (gap + 1) & mask;
        while slots[slot] != 0 {
            let from_home = slot.wrapping_sub(home(hashes[slots[slot] as usize - 1], mask + 1));
            if from_home & mask >= slot.wrapping_sub(gap) & mask {
                (slots[gap], gap) = (slots[slot], slot);
            }
            slot = (slot + 1) & mask;
        }
        slots[gap] = 0;
        if place + 1 < dict.keys.len {
            slots.iter_mut().for_each(|slot| *slot -= u32::from(*slot > entry));
        }
    }
}

/// The place of a key's entry, or else its hash if the search needed that.
type Found = std::result::Result<usize, Option<Value>>;

impl Machine {
    /// The same word for all keys that are equal, if it is one that never changes. A key that is deep
    /// has one if it is a tuple, or a frozen dataclass, of a few small ints.
    #[inline(always)]
    fn word_of(&self, key: Value) -> Option<Value> {
        const PART_BITS: u32 = 7;
        const BIAS: i64 = 32;
        if !key.is_deep() {
            return (!moves(key)).then_some(key);
        }
        let parts = self.parts(key).filter(|it| it.len <= 6 && self.class_of(key).is_plain_key)?;
        if key.is_sequence() && parts.len == 2 {
            return Value::pair(self.heap[parts.start], self.heap[parts.start + 1]);
        }
        let (mut digits, mut stray) = (1, 0);
        for at in parts.range() {
            let digit = self.heap[at].0.wrapping_add(Value::int(BIAS).0);
            (digits, stray) = (digits << PART_BITS | digit >> 3, stray | digit);
        }
        let class = if key.is_sequence() { Class::TUPLE } else { key.class() };
        // No value has 2 for its lowest byte.
        let word = Value(digits << 16 | u64::from(class.0) << 8 | 2);
        (stray & !(((1 << PART_BITS) - 1) << 3) == 0).then_some(word)
    }

    #[inline(always)]
    fn find_key(&mut self, dict: Value, key: Value) -> Result<Found> {
        let own = self.heap.dict(dict);
        if own.search != Search::ByHash && !key.is_deep() {
            return Ok(self.heap.find_word(own, key).ok_or(None));
        }
        if own.search == Search::ByWord
            && let Some(word) = self.word_of(key)
        {
            return Ok(self.heap.find_word(own, word).ok_or(None));
        }
        self.find_by_hash(dict, key)
    }

    #[inline(never)]
    fn find_by_hash(&mut self, dict: Value, key: Value) -> Result<Found> {
        let hash = Value(self.hash(key)? as u64);
        let mut own = self.heap.dict(dict);
        if own.search != Search::ByHash {
            // No text in the heap equals a key of these, nor a longer tuple one that is scanned.
            let is_long = key.class() == Class::TUPLE && self.heap.len(key) != 2;
            if key.is(Layout::TEXT) || is_long && own.search == Search::Scan {
                return Ok(Err(Some(hash)));
            }
            if own.search == Search::Scan || dict.index() < ARENA {
                return self.scan_for_deep(dict, key, hash);
            }
            own = self.grow(dict, Search::ByHash)?;
        }
        let mut slot = home(hash, 2 * own.index.len);
        while let Some(place) = self.heap.place_at(own, slot) {
            if self.heap[own.hashes().start + place] == hash
                && (self.heap[own.keys.start + place] == key
                    || self.has_key_at(dict, place, key)?)
            {
                return Ok(Ok(place));
            }
            slot += 1;
        }
        Ok(Err(Some(hash)))
    }

    fn scan_for_deep(&mut self, dict: Value, key: Value, hash: Value) -> Result<Found> {
        let keys = self.heap.span(dict);
        for place in 0..keys.len {
            let has_hash = self.hash(self.heap[keys.start + place])? == hash.0 as i64;
            if has_hash && self.has_key_at(dict, place, key)? {
                return Ok(Ok(place));
            }
        }
        Ok(Err(Some(hash)))
    }

    /// The place of `key`, or -1.
    pub(super) fn dict_find(&mut self, dict: Value, key: Value) -> Result<i64> {
        Ok(self.find_key(dict, key)?.map_or(-1, |place| place as i64))
    }

    #[inline(always)]
    fn has_key_at(&mut self, dict: Value, place: usize, key: Value) -> Result<bool> {
        let header = self.heap[dict.index()];
        let is_same = self.is_same(self.heap[header.index() + place], key)?;
        // An `__eq__` may have changed the dict.
        ensure(self.heap[dict.index()] == header, Exit::Unsupported).map(|()| is_same)
    }

    #[inline(always)]
    pub(super) fn dict_has(&mut self, dict: Value, key: Value) -> Result<bool> {
        Ok(self.find_key(dict, key)?.is_ok())
    }

    #[inline(always)]
    pub(super) fn dict_get(&mut self, dict: Value, key: Value, default: Value) -> Result<Value> {
        let found = self.find_key(dict, key)?;
        let value = self.heap[self.heap.slot(dict, 1).index() + found.unwrap_or(0)];
        Ok(select_unpredictable(found.is_ok(), value, default))
    }

    #[inline(always)]
    pub(super) fn dict_set(&mut self, dict: Value, key: Value, value: Value) -> Result<()> {
        let own = self.heap.dict(dict);
        let is_plain = !key.is_deep() && !moves(key) && dict.index() >= ARENA;
        if !is_plain || own.is_indexed() || own.keys.len == own.room.len {
            return self.set_entry(dict, key, value);
        }
        // Whether the key is new cannot be foreseen, so no branch asks, and no later scan waits.
        let place =
            first_of(self.heap.window(own.keys.start), |word| *word == key).min(own.keys.len);
        (self.heap[own.keys.end()], self.heap[own.room.start + place]) = (key, value);
        self.heap[dict.index()] = Span { len: own.keys.len.max(place + 1), ..own.keys }.word();
        self.heap[dict.index() + TOKEN].0 *= u64::from(place < own.keys.len);
        Ok(())
    }

    #[inline(never)]
    fn set_entry(&mut self, dict: Value, key: Value, value: Value) -> Result<()> {
        if dict.index() < ARENA {
            return self.add_to_cache(dict, key, value);
        }
        let own = self.heap.dict(dict);
        let word = self.word_of(key).filter(|_| own.search == Search::ByWord);
        let Some(word) = word.filter(|_| own.keys.len < own.room.len) else {
            return self.put_entry(dict, key, value);
        };
        match self.heap.find_word(own, word) {
            Some(place) => self.heap[own.room.start + place] = value,
            None => self.heap.push_entry(dict, own, [key, value, word]),
        }
        Ok(())
    }

    /// Sets an entry, even of a constant.
    #[inline(never)]
    pub(super) fn put_entry(&mut self, dict: Value, key: Value, value: Value) -> Result<()> {
        match self.find_key(dict, key)? {
            Ok(place) => {
                let start = self.heap.dict(dict).room.start;
                self.heap[start + place] = value;
                Ok(())
            }
            Err(hash) => self.add_entry(dict, key, value, hash),
        }
    }

    /// Adds an entry for a key that [`dict_has`](Self::dict_has) has not found. It runs no code of
    /// the file's, since a key that could has its `hash`.
    #[inline(always)]
    pub(super) fn add_entry(
        &mut self,
        dict: Value,
        key: Value,
        value: Value,
        hash: Option<Value>,
    ) -> Result<()> {
        let mut own = self.heap.dict(dict);
        let place = own.keys.len;
        let word = self.word_of(key);
        let search = match own.search {
            Search::Scan if place < SCANNED && !key.is_deep() => Search::Scan,
            search => search.max(if word.is_some() { Search::ByWord } else { Search::ByHash }),
        };
        if place == own.room.len || search != own.search {
            own = self.grow(dict, search)?;
        }
        let hash = match word.filter(|_| own.search != Search::ByHash).or(hash) {
            Some(hash) => hash,
            None => Value(self.hash(key)? as u64),
        };
        self.heap.push_entry(dict, own, [key, value, hash]);
        Ok(())
    }

    /// Makes room for one more entry, with at least this way to search.
    #[inline(never)]
    fn grow(&mut self, dict: Value, search: Search) -> Result<Dict> {
        let from = self.heap.dict(dict);
        // To index anew is slow, so one that outgrows the scan skips a size.
        let least = if from.keys.len < SCANNED { SCANNED } else { 4 * SCANNED };
        let capacity = (from.keys.len + 1).next_power_of_two().max(least);
        if search == from.search {
            self.heap.move_entries(dict, from, capacity)?;
            return Ok(self.heap.dict(dict));
        }
        let search =
            if self.heap[from.keys].iter().copied().any(moves) { Search::ByHash } else { search };
        let to = self.heap.give_room(dict, from.keys.len, capacity, search)?;
        self.heap.copy_span(from.keys, to.keys.start);
        self.heap.copy_span(from.values(), to.room.start);
        for (at, key) in to.hashes().range().zip(from.keys.range()) {
            let key = self.heap[key];
            self.heap[at] =
                if search == Search::ByWord { key } else { Value(self.hash(key)? as u64) };
        }
        reindex(to, &mut self.heap[to.block()]);
        Ok(to)
    }

    /// Removes an entry and gives its value, or else gives `default`.
    pub(super) fn dict_pop(&mut self, dict: Value, key: Value, default: Value) -> Result<Value> {
        ensure_writable(dict)?;
        let Ok(place) = self.find_key(dict, key)? else { return Ok(default) };
        let value = self.heap[self.heap.slot(dict, 1).index() + place];
        self.heap.remove_entry(dict, place);
        Ok(value)
    }

    pub(super) fn clear_dict(&mut self, dict: Value) -> Result<()> {
        ensure_writable(dict)?;
        self.heap.drop_token(dict);
        self.heap.give_room(dict, 0, 0, Search::Scan).map(drop)
    }

    pub(super) fn update_dict(&mut self, dict: Value, other: Value) -> Result<()> {
        ensure_writable(dict)?;
        let from = self.heap.dict(other);
        if self.heap.len(dict) == 0 && from.keys.len > 0 {
            self.heap.drop_token(dict);
            return self.heap.move_entries(dict, from, from.room.len);
        }
        for (key, value) in from.keys.range().zip(from.values().range()) {
            self.dict_set(dict, self.heap[key], self.heap[value])?;
        }
        Ok(())
    }

    pub(super) fn copy_dict(&mut self, dict: Value) -> Result<Value> {
        let copy = self.heap.new_blank(Class::DICT.tag())?;
        self.update_dict(copy, dict).map(|()| copy)
    }

    pub(super) fn dicts_are_equal(&mut self, first: Value, second: Value) -> Result<bool> {
        let own = self.heap.dict(first);
        if own.keys.len != self.heap.len(second) {
            return Ok(false);
        }
        for (key, value) in own.keys.range().zip(own.values().range()) {
            let other = self.dict_get(second, self.heap[key], Value::ABSENT)?;
            if other == Value::ABSENT || !self.is_same(self.heap[value], other)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
