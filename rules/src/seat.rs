//! A place in the turn order.

use std::fmt;

/// A place in the turn order. Code counts seats from 0; people, and `Display`, count from 1.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::Seat;
///
/// let last = Seat::new(2);
/// assert_eq!((last.index(), last.number()), (2, 3));
/// assert_eq!(last.next(3), Seat::FIRST);
/// assert_eq!(Seat::FIRST.opponent(), Seat::SECOND);
/// assert_eq!(Seat::all(3).last(), Some(last));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The most seats that a game may have.
    pub const LIMIT: usize = 8;
    /// The seat that moves first.
    pub const FIRST: Self = Self(0);
    /// The seat that moves second.
    pub const SECOND: Self = Self(1);

    /// The seat at `index`, which must be below [`Seat::LIMIT`].
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        debug_assert!(index < Self::LIMIT);
        Self(index as u8)
    }

    /// Every seat at a table of `seats`, in turn order.
    #[inline]
    pub fn all(seats: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seats).map(Self::new)
    }

    /// The place counted from 0. It is visibly below [`Seat::LIMIT`], which spares bounds checks.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::LIMIT
    }

    /// The place counted from 1, as tables and reports give it.
    #[inline(always)]
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// The seat that follows this one at a table of `seats`.
    #[inline(always)]
    pub const fn next(self, seats: usize) -> Self {
        let next = self.0 + 1;
        Self(if next == seats as u8 { 0 } else { next })
    }

    /// The other seat of a two-player game.
    #[inline(always)]
    pub const fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
