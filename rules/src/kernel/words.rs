//! Values made of plain words, which many games can keep as one array a word.

use std::hint::select_unpredictable;

use crate::squares::SquareSet;

/// A word, or an array of such values.
pub trait Words: Copy {
    /// The value of each of `LANES` games, laid out so that a vector loads one word of several.
    type Columns<const LANES: usize>: Copy;

    /// The same value in every lane.
    fn spread<const LANES: usize>(self) -> Self::Columns<LANES>;

    /// Takes the value of one `lane`.
    fn load<const LANES: usize>(&mut self, columns: &Self::Columns<LANES>, lane: usize);

    /// Makes this the value of one `lane`.
    fn store<const LANES: usize>(self, columns: &mut Self::Columns<LANES>, lane: usize);

    /// Takes the value of `other` if the `condition` holds, with no branch.
    fn set_if(&mut self, condition: bool, other: Self);
}

macro_rules! single_words {
    ($($word:ty),*) => {$(
        impl Words for $word {
            type Columns<const LANES: usize> = [Self; LANES];

            fn spread<const LANES: usize>(self) -> [Self; LANES] {
                [self; LANES]
            }

            #[inline(always)]
            fn load<const LANES: usize>(&mut self, column: &[Self; LANES], lane: usize) {
                *self = column[lane];
            }

            #[inline(always)]
            fn store<const LANES: usize>(self, column: &mut [Self; LANES], lane: usize) {
                column[lane] = self;
            }

            #[inline(always)]
            fn set_if(&mut self, condition: bool, other: Self) {
                *self = select_unpredictable(condition, other, *self);
            }
        }
    )*};
}

single_words!(u32, u64, SquareSet<u32>, SquareSet<u64>);

// Indices, since the vectoriser needs these loops unrolled before it runs, and iterators are not.
impl<T: Words, const N: usize> Words for [T; N] {
    type Columns<const LANES: usize> = [T::Columns<LANES>; N];

    fn spread<const LANES: usize>(self) -> Self::Columns<LANES> {
        self.map(T::spread)
    }

    #[inline(always)]
    fn load<const LANES: usize>(&mut self, columns: &Self::Columns<LANES>, lane: usize) {
        for item in 0..N {
            self[item].load(&columns[item], lane);
        }
    }

    #[inline(always)]
    fn store<const LANES: usize>(self, columns: &mut Self::Columns<LANES>, lane: usize) {
        for item in 0..N {
            self[item].store(&mut columns[item], lane);
        }
    }

    #[inline(always)]
    fn set_if(&mut self, condition: bool, other: Self) {
        for item in 0..N {
            self[item].set_if(condition, other[item]);
        }
    }
}
