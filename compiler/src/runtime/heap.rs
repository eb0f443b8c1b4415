//! A machine's memory: its registers, the constants, the caches and then a position's own objects.

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Layout, Tag, Value};

/// Where each part of the memory starts, in words.
pub(crate) const CONSTANTS: usize = 16;
pub(crate) const CACHES: usize = (1 << 22) + 128;
/// No object below this ever changes, but for the dicts that are caches.
pub(crate) const ARENA: usize = (3 << 22) + 256;
pub(crate) const END: usize = 1 << 25;

/// The word of a dict, a set or a deque that holds a token for the loops over it, or else 0. A change
/// of its keys or items drops the token, and so does a collection if no loop has it.
pub(crate) const TOKEN: usize = 3;

/// So many words may be read or written beyond an object's end, to spare a loop or a branch. No
/// allocation comes nearer than that to the end of its part.
pub(crate) const MARGIN: usize = 8;

/// The words that compiled code shares with the runtime.
#[derive(Clone, Copy)]
pub(crate) enum Register {
    /// The address of the machine, for calls of helpers.
    Machine,
    /// The address of the first free byte.
    Top,
    /// Counts down to the next look at the clock.
    Fuel,
    /// How many more frames CPython would allow.
    Depth,
    StackLimit,
    /// The code of the last [`Exit`].
    Status,
    /// The frames of the calls that have just paused, from the outermost.
    Paused,
    /// A file and a line, if the code keeps track.
    Line,
    /// 1 if tallies are wanted, and else 0.
    IsTallying,
    /// 1 if the running code may only look at the game, as a strategy may, and else 0.
    IsBarred,
    /// What the program asks of the referee: its kind, a number of faces or moves, and who picks.
    Request,
    Count,
    Actor,
    /// The result of a cold helper, whose thunk keeps all registers and so cannot return it.
    Result,
    /// Goes up with all that makes a call more than a function of its arguments.
    Effects,
    /// Goes up with each entry that is added to a cache.
    CacheEntries,
}

/// A run of words. Stored, it has its length as an int in the lower half, and its address above.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) len: usize,
}

impl Span {
    pub(crate) const fn end(self) -> usize {
        self.start + self.len
    }

    pub(crate) const fn range(self) -> Range<usize> {
        self.start..self.end()
    }

    pub(crate) const fn word(self) -> Value {
        Value((self.start as u64) << 35 | (self.len as u64) << 3)
    }
}

/// The constant texts that are too long for a word.
pub(crate) type Texts = FxHashMap<Box<[u8]>, Value>;

pub(crate) struct Heap {
    /// The system provides only the pages that are touched.
    words: Box<[Value; END + 2 * MARGIN]>,
    /// Where the part that is being filled ends.
    limit: usize,
    pub(crate) texts: Arc<Texts>,
    /// Where texts that are made in play become constants too, for as long as there is room.
    pub(super) text_room: Range<usize>,
}

impl Index<usize> for Heap {
    type Output = Value;

    #[inline]
    fn index(&self, index: usize) -> &Value {
        &self.words[index % END]
    }
}

impl IndexMut<usize> for Heap {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Value {
        &mut self.words[index % END]
    }
}

impl Index<Span> for Heap {
    type Output = [Value];

    #[inline]
    fn index(&self, span: Span) -> &[Value] {
        &self.words[span.range()]
    }
}

impl IndexMut<Span> for Heap {
    #[inline]
    fn index_mut(&mut self, span: Span) -> &mut [Value] {
        &mut self.words[span.range()]
    }
}

impl Index<Register> for Heap {
    type Output = u64;

    #[inline]
    fn index(&self, register: Register) -> &u64 {
        &self.words[register as usize].0
    }
}

impl IndexMut<Register> for Heap {
    #[inline]
    fn index_mut(&mut self, register: Register) -> &mut u64 {
        &mut self.words[register as usize].0
    }
}

impl Heap {
    /// An empty one, ready for the constants.
    pub(crate) fn new() -> Result<Self> {
        let words = bytemuck::try_zeroed_box().map_err(|()| Exit::Memory)?;
        let mut heap = Self { words, limit: 0, texts: Arc::default(), text_room: 0..0 };
        heap.allocate_in(CONSTANTS..CACHES);
        Ok(heap)
    }

    pub(crate) fn base(&mut self) -> *mut Value {
        self.words.as_mut_ptr()
    }

    /// Has new objects go into `free`, and gives what was free before.
    pub(super) fn allocate_in(&mut self, free: Range<usize>) -> Range<usize> {
        let before = self.top()..self.limit;
        (self[Register::Top], self.limit) = (free.start as u64 * 8, free.end);
        before
    }

    #[inline]
    pub(crate) fn top(&self) -> usize {
        (self[Register::Top] / 8) as usize
    }

    /// All from `start` that is in use.
    pub(crate) fn used_from(&self, start: usize) -> &[Value] {
        &self.words[start..self.top()]
    }

    /// The words hold whatever they held, so each must be set before a program can reach it.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, len: usize) -> Result<Span> {
        let start = self.top();
        ensure(start.saturating_add(len) <= self.limit - MARGIN, Exit::Memory)?;
        self[Register::Top] = (start + len) as u64 * 8;
        Ok(Span { start, len })
    }

    #[inline(always)]
    pub(crate) fn new_object(&mut self, tag: Tag, header: &[Value]) -> Result<Value> {
        let span = self.allocate(header.len())?;
        self[span].copy_from_slice(header);
        Ok(tag.at(span.start))
    }

    /// An instance with no slot set. A list or a dict is empty, and a set has no table yet.
    #[inline(always)]
    pub(crate) fn new_blank(&mut self, tag: Tag) -> Result<Value> {
        let object = tag.at(self.allocate(tag.words())?.start);
        // No layout has more words of its own, and those beyond are free.
        (0..4).for_each(|word| self[object.index() + word] = Value(0));
        if tag.words() > own_words(tag) {
            self[slots_of(object)].fill(Value::ABSENT);
        }
        Ok(object)
    }

    #[inline]
    pub(super) fn span_at(&self, index: usize) -> Span {
        let word = self[index];
        Span { start: word.index(), len: word.0 as u32 as usize / 8 }
    }

    /// The items of a list or a tuple in the heap, or the keys of a dict.
    #[inline]
    pub(crate) fn span(&self, value: Value) -> Span {
        self.span_at(value.index())
    }

    #[inline]
    pub(crate) fn items(&self, value: Value) -> &[Value] {
        &self[self.span(value)]
    }

    /// The length of a value whose layout is sized.
    #[inline]
    pub(crate) fn len(&self, value: Value) -> usize {
        self.span(value).len
    }

    #[inline]
    pub(crate) fn slot(&self, object: Value, slot: usize) -> Value {
        self[object.index() + slot]
    }

    #[inline(always)]
    pub(super) fn drop_token(&mut self, container: Value) {
        self[container.index() + TOKEN] = Value(0);
    }

    #[inline(always)]
    pub(super) fn window<const N: usize>(&self, start: usize) -> &[Value; N] {
        self.words[start % END..].first_chunk().expect("the margin has room")
    }

    #[inline(always)]
    pub(super) fn window_mut<const N: usize>(&mut self, start: usize) -> &mut [Value; N] {
        self.words[start % END..].first_chunk_mut().expect("the margin has room")
    }

    /// Memory as halves of words.
    #[inline(always)]
    pub(crate) fn half(&self, index: usize) -> u32 {
        bytemuck::cast_slice(&self.words[..])[index % (2 * END)]
    }

    /// Copies to the last words that were allocated, and may write beyond those.
    #[inline(always)]
    pub(super) fn copy_to_top(&mut self, from: Span, to: usize) {
        if from.len <= MARGIN {
            // Word by word, since a wider load would wait for the words that were just stored.
            let (start, to) = (from.start % END, to % END);
            for at in 0..MARGIN / 2 {
                self.words[to + at] = self.words[start + at];
            }
            if from.len > MARGIN / 2 {
                for at in MARGIN / 2..MARGIN {
                    self.words[to + at] = self.words[start + at];
                }
            }
        } else {
            self.copy_span(from, to);
        }
    }

    #[inline]
    pub(super) fn copy_span(&mut self, from: Span, to: usize) {
        self.words.copy_within(from.range(), to);
    }
}

/// The place of the first of `words` that passes, or beyond them. Which that is cannot be foreseen,
/// so all are tried without a branch.
#[inline(always)]
pub(super) fn first_of(words: &[Value; MARGIN], passes: impl Fn(&Value) -> bool) -> usize {
    let places = words.iter().enumerate().rev();
    places.fold(MARGIN, |first, (place, word)| select_unpredictable(passes(word), place, first))
}

/// The words of a header that its layout needs. Slots follow them.
#[inline]
pub(super) const fn own_words(tag: Tag) -> usize {
    match tag.layout() {
        Layout::TUPLE => Class::TUPLE.tag().words(),
        Layout::LIST => Class::LIST.tag().words(),
        Layout::DICT => Class::DICT.tag().words(),
        Layout::SET => Class::SET.tag().words(),
        _ => 0,
    }
}

/// The slots of an object, a function, or an instance of a container's subclass.
pub(crate) const fn slots_of(object: Value) -> Span {
    let own = own_words(object.tag());
    Span { start: object.index() + own, len: object.tag().words() - own }
}

#[inline]
pub(crate) fn ensure_writable(object: Value) -> Result<()> {
    ensure(object.index() >= ARENA, Exit::ChangedConstant)
}
