//! Sets of up to 256 places, for boards that do not fit in a word.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of places. Place `p` is bit `p % 64` of word `p / 64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Wide(pub(super) [u64; 4]);

static SINGLES: [Wide; 256] = {
    let mut singles = [Wide::EMPTY; 256];
    let mut place = 0;
    while place < singles.len() {
        singles[place].0[place / 64] = 1 << (place % 64);
        place += 1;
    }
    singles
};

impl Wide {
    pub(super) const EMPTY: Self = Self([0; 4]);

    /// Builds a set word by word. Unlike `array::from_fn`, this is sure to be inlined.
    #[inline(always)]
    pub(super) fn from_words(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3)])
    }

    #[inline(always)]
    pub(super) fn only(place: u8) -> Self {
        SINGLES[usize::from(place)]
    }

    pub(super) fn holds(self, place: u8) -> bool {
        self.covers(Self::only(place))
    }

    #[inline(always)]
    pub(super) fn covers(self, other: Self) -> bool {
        (other & !self).is_empty()
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
}

impl FromIterator<u8> for Wide {
    fn from_iter<I: IntoIterator<Item = u8>>(places: I) -> Self {
        places.into_iter().map(Self::only).fold(Self::EMPTY, Self::bitor)
    }
}

macro_rules! word_by_word {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|i| self.0[i].$method(other.0[i]))
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_words(|i| !self.0[i])
    }
}
