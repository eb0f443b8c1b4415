//! Squares and sets of squares, as bitboards. Each board says which bit stands for which square.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use crate::bits::{Word, ones};

/// A square, held as its bit, so that it joins a set with no shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Square<W = u64>(W);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct SquareSet<W = u64>(pub(crate) W);

impl<W: Word> Square<W> {
    #[inline(always)]
    pub(crate) fn new(index: u32) -> Self {
        Self(W::from(true) << index)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> u32 {
        self.0.into().trailing_zeros()
    }
}

impl<W: Word> SquareSet<W> {
    pub(crate) const EMPTY: Self = Self(W::ZERO);

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == W::ZERO
    }

    #[inline(always)]
    pub(crate) fn contains(self, square: Square<W>) -> bool {
        !(self & square).is_empty()
    }

    /// The square of a set that is known to have just one.
    #[inline(always)]
    pub(crate) fn single(self) -> Square<W> {
        Square(self.0)
    }

    /// Its squares, from the lowest.
    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Square<W>> {
        ones(self.0.into()).map(Square::new)
    }
}

/// The size of `set`, as a term of an evaluation.
#[inline(always)]
pub(crate) fn count<W: Word>(set: SquareSet<W>) -> i32 {
    set.len() as i32
}

impl<W> From<Square<W>> for SquareSet<W> {
    #[inline(always)]
    fn from(square: Square<W>) -> Self {
        Self(square.0)
    }
}

impl<W: Word> FromIterator<Square<W>> for SquareSet<W> {
    fn from_iter<I: IntoIterator<Item = Square<W>>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::bitor)
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident($($other:ident: $type:ty => $word:expr)?)),*) => {$(
        impl<W: Word> $operator$(<$type>)? for SquareSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: $type)?) -> Self {
                Self(self.0.$method($($word)?))
            }
        }
    )*};
}

operators! {
    BitAnd::bitand(set: Self => set.0), BitAnd::bitand(square: Square<W> => square.0),
    BitOr::bitor(set: Self => set.0), BitOr::bitor(square: Square<W> => square.0),
    BitXor::bitxor(set: Self => set.0), BitXor::bitxor(square: Square<W> => square.0),
    Shl::shl(bits: u32 => bits), Shr::shr(bits: u32 => bits), Not::not()
}

impl<W: Word> BitOrAssign for SquareSet<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
