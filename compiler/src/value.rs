//! A Python value in one word.
//!
//! An int is shifted left by three bits. In any other value the lowest byte is its [`Layout`], and
//! the next its [`Class`]. A value in the heap then has the number of words in its header, and in
//! the upper half its address, which counts bytes from the start of the machine's memory.

use bytemuck::{Pod, Zeroable};
// Every bit of a word bears on the highest bits of its product with this.
pub(crate) use ludometer_rules::stream::GOLDEN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Value(pub(crate) u64);

/// Set in every value but an int.
pub(crate) const TAGGED: u8 = 1;
/// Set if values of other bits may be equal to this one.
const DEEP: u8 = 2;
/// Set if the first word of the header spans the items.
const SEQUENCE: u8 = 4;
/// Set if the first word of the header holds the length.
const SIZED: u8 = 8;
const IN_HEAP: u8 = 16;
/// All set in just the values that are in the heap.
pub(crate) const HEAP_BITS: u32 = (IN_HEAP | TAGGED) as u32;

/// How a value is stored. Compiled code tells the layouts apart by as few bits as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout(pub(crate) u8);

impl Layout {
    pub(crate) const INT: Self = Self(0);
    pub(crate) const SINGLETON: Self = Self::new(0, 0);
    pub(crate) const BOOL: Self = Self::new(0, DEEP);
    /// A tuple of two small ints, in the word itself.
    pub(crate) const PAIR: Self = Self::new(1, 0);
    /// A text of up to six bytes, in the word itself.
    pub(crate) const SHORT_TEXT: Self = Self::new(2, 0);
    /// A longer text that is among the constants. No equal one is ever made.
    pub(crate) const CONSTANT_TEXT: Self = Self::new(0, IN_HEAP | SIZED);
    pub(crate) const TEXT: Self = Self::new(0, IN_HEAP | SIZED | DEEP);
    pub(crate) const DICT: Self = Self::new(1, IN_HEAP | SIZED | DEEP);
    pub(crate) const SET: Self = Self::new(2, IN_HEAP | SIZED | DEEP);
    pub(crate) const TUPLE: Self = Self::new(0, IN_HEAP | SIZED | DEEP | SEQUENCE);
    pub(crate) const LIST: Self = Self::new(1, IN_HEAP | SIZED | DEEP | SEQUENCE);
    /// Slots that hold values. It is equal only to itself.
    pub(crate) const OBJECT: Self = Self::new(0, IN_HEAP);
    /// Slots that hold values. Its class says what is equal to it.
    pub(crate) const DEEP_OBJECT: Self = Self::new(0, IN_HEAP | DEEP);
    pub(crate) const FUNCTION: Self = Self::new(1, IN_HEAP | DEEP);
    /// The bits of a float, a complex number or a large int.
    pub(crate) const NUMBER: Self = Self::new(2, IN_HEAP | DEEP);

    const fn new(variant: u8, traits: u8) -> Self {
        Self(variant << 5 | traits | TAGGED)
    }

    pub(crate) const fn is_deep(self) -> bool {
        self.0 & DEEP != 0
    }

    pub(crate) const fn is_sequence(self) -> bool {
        self.0 & SEQUENCE != 0
    }

    pub(crate) const fn is_sized(self) -> bool {
        self.0 & SIZED != 0
    }

    /// Whether Python minds if an instance of this `class` changes under a loop.
    pub(crate) fn is_watched(self, class: Class) -> bool {
        self == Self::DICT || self == Self::SET || class == Class::DEQUE
    }

    pub(crate) const fn is_in_heap(self) -> bool {
        self.0 & IN_HEAP != 0
    }
}

/// A Python class in one of its layouts. The exporter numbers those below in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
pub(crate) struct Class(pub(crate) u8);

macro_rules! core_classes {
    ($($number:literal $name:ident $layout:ident $words:literal,)*) => {
        impl Class {
            $(pub(crate) const $name: Self = Self($number);)*
        }

        const CORE_TAGS: &[Tag] = &[$(Tag::new(Layout::$layout, Class::$name, $words)),*];
    };
}

core_classes! {
    0 INT INT 0,
    1 NONE SINGLETON 0,
    2 FALSE BOOL 0,
    3 TRUE BOOL 0,
    4 ABSENT SINGLETON 0,
    5 PAIR PAIR 0,
    6 SHORT_TEXT SHORT_TEXT 0,
    7 CONSTANT_TEXT CONSTANT_TEXT 2,
    8 TEXT TEXT 2,
    9 LARGE_INT NUMBER 0,
    10 FLOAT NUMBER 1,
    11 COMPLEX NUMBER 2,
    12 TUPLE TUPLE 1,
    13 LIST LIST 2,
    14 DEQUE LIST 4,
    15 DICT DICT 4,
    16 SET SET 4,
    17 FROZENSET SET 4,
    18 FUNCTION FUNCTION 0,
    19 TYPE OBJECT 1,
    20 GENERATOR OBJECT 2,
    21 FRAME OBJECT 0,
    22 OPAQUE DEEP_OBJECT 1,
    23 RANGE DEEP_OBJECT 3,
    24 NOT_IMPLEMENTED SINGLETON 0,
}

impl Class {
    /// The first class that a file or the prelude declares.
    pub(crate) const DECLARED: Self = Self(CORE_TAGS.len() as u8);
    /// The class of the words that only the runtime sees.
    const MARKER: Self = Self(u8::MAX);

    /// The tag of a class that is below [`DECLARED`](Self::DECLARED).
    pub(crate) const fn tag(self) -> Tag {
        CORE_TAGS[self.0 as usize]
    }

    pub(crate) const fn is_declared(self) -> bool {
        self.0 >= Self::DECLARED.0
    }
}

/// The lower half of a value in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag(pub(crate) u32);

impl Tag {
    pub(crate) const fn new(layout: Layout, class: Class, words: u16) -> Self {
        Self(layout.0 as u32 | (class.0 as u32) << 8 | (words as u32) << 16)
    }

    pub(crate) const fn layout(self) -> Layout {
        Layout(self.0 as u8)
    }

    pub(crate) const fn words(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The tag of a function, a frame or a large int of this size.
    pub(crate) const fn with_words(self, words: u16) -> Self {
        Self(self.0 & 0xffff | (words as u32) << 16)
    }

    /// The value whose header starts at this word.
    pub(crate) const fn at(self, index: usize) -> Value {
        Value((index as u64) << 35 | self.0 as u64)
    }
}

/// Added to each half of a pair, so that pairs are ordered as their words are.
pub(crate) const PAIR_BIAS: i64 = 1 << 22;
/// What a half is below once it has that bias.
pub(crate) const PAIR_RANGE: u64 = 1 << 23;
/// Set in every pair, so that none looks false.
pub(crate) const PAIR_TAG: u64 = 1 << 63 | Class::PAIR.tag().0 as u64;

impl Value {
    pub(crate) const NONE: Self = Class::NONE.tag().at(0);
    pub(crate) const FALSE: Self = Class::FALSE.tag().at(0);
    /// Its upper half is the int 1.
    pub(crate) const TRUE: Self = Class::TRUE.tag().at(1);
    pub(crate) const NOT_IMPLEMENTED: Self = Class::NOT_IMPLEMENTED.tag().at(1);
    /// Stands for a missing item, an unset slot or an unbound variable.
    pub(crate) const ABSENT: Self = Class::ABSENT.tag().at(0);
    /// What a call gives when it does not return. The machine's status says why.
    pub(crate) const INTERRUPTED: Self = Self::MARKER.at(0);
    /// What a set keeps where an item was.
    pub(crate) const REMOVED: Self = Self::MARKER.at(1);
    /// Its address leads from a collected object to the copy.
    pub(crate) const MARKER: Tag = Tag::new(Layout::SINGLETON, Class::MARKER, 0);

    /// `number` must fit 61 bits.
    pub(crate) const fn int(number: i64) -> Self {
        Self((number << 3) as u64)
    }

    pub(crate) const fn count(number: usize) -> Self {
        Self::int(number as i64)
    }

    pub(crate) fn checked_int(number: i64) -> Option<Self> {
        number.checked_mul(8).map(|word| Self(word as u64))
    }

    pub(crate) const fn bool(is_true: bool) -> Self {
        if is_true { Self::TRUE } else { Self::FALSE }
    }

    #[inline]
    pub(crate) fn pair(first: Self, second: Self) -> Option<Self> {
        let half = |it: Self| Some((it.as_int()? + PAIR_BIAS) as u64).filter(|&it| it < PAIR_RANGE);
        Some(Self(half(first)? << 40 | half(second)? << 16 | PAIR_TAG))
    }

    #[inline(always)]
    pub(crate) fn halves(self) -> [Self; 2] {
        let half = |shift: u32| Self::int((self.0 >> shift & (PAIR_RANGE - 1)) as i64 - PAIR_BIAS);
        [half(40), half(16)]
    }

    #[inline]
    pub(crate) fn short_text(bytes: &[u8]) -> Option<Self> {
        (bytes.len() <= 6 && bytes.last() != Some(&0)).then(|| {
            let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            Self(word << 16 | u64::from(Class::SHORT_TEXT.tag().0))
        })
    }

    /// The number of bytes in a short text.
    pub(crate) const fn short_len(self) -> usize {
        8 - (self.0 >> 16).leading_zeros() as usize / 8
    }

    pub(crate) const fn is_int(self) -> bool {
        self.0 as u8 & TAGGED == 0
    }

    pub(crate) const fn as_int(self) -> Option<i64> {
        if self.is_int() { Some(self.0 as i64 >> 3) } else { None }
    }

    pub(crate) const fn is_deep(self) -> bool {
        Layout(self.0 as u8).is_deep()
    }

    pub(crate) const fn is_sequence(self) -> bool {
        Layout(self.0 as u8).is_sequence()
    }

    pub(crate) const fn is_text(self) -> bool {
        matches!(self.layout(), Layout::SHORT_TEXT | Layout::CONSTANT_TEXT | Layout::TEXT)
    }

    pub(crate) fn is_watched(self) -> bool {
        self.layout().is_watched(self.class())
    }

    /// Whether it has this `layout`, which is not that of an int.
    pub(crate) const fn is(self, layout: Layout) -> bool {
        self.0 as u8 == layout.0
    }

    pub(crate) const fn layout(self) -> Layout {
        if self.is_int() { Layout::INT } else { Layout(self.0 as u8) }
    }

    pub(crate) const fn class(self) -> Class {
        if self.is_int() { Class::INT } else { Class((self.0 >> 8) as u8) }
    }

    pub(crate) const fn tag(self) -> Tag {
        Tag(self.0 as u32)
    }

    /// The word at which its header starts.
    pub(crate) const fn index(self) -> usize {
        (self.0 >> 35) as usize
    }
}

/// What a function or a class does when it is called. It is the first slot of either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Callable {
    /// A definition. The other slots hold what it has captured.
    Def(u32),
    /// A definition that is bound to the receiver in the next slot.
    Method(u32),
    Type(u8),
    /// A primitive, by the number of its constant.
    Primitive(u32),
}

impl Callable {
    pub(crate) fn word(self) -> Value {
        let (variant, number) = match self {
            Self::Def(def) => (0, def),
            Self::Method(def) => (1, def),
            Self::Type(class) => (2, class.into()),
            Self::Primitive(constant) => (3, constant),
        };
        Value::int(variant << 24 | i64::from(number))
    }

    pub(crate) fn of(word: Value) -> Self {
        let number = (word.0 >> 3) as u32 & 0xff_ffff;
        match word.0 >> 27 {
            0 => Self::Def(number),
            1 => Self::Method(number),
            2 => Self::Type(number as u8),
            _ => Self::Primitive(number),
        }
    }
}
