//! A set of seats.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use crate::{Seat, ones};

/// A set of seats, such as a team or the winners of a game.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::{Seat, Seats};
///
/// let partners: Seats = [0, 2].map(Seat::new).into_iter().collect();
/// assert!(partners.contains(Seat::FIRST) && !partners.contains(Seat::SECOND));
/// assert_eq!((partners.len(), partners.bits()), (2, 0b101));
/// assert_eq!(partners.to_string(), "seats 1 and 3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seats(u8);

impl Seats {
    /// No seat.
    pub const NONE: Self = Self(0);

    /// `seat` alone.
    #[inline(always)]
    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.index())
    }

    /// Every seat at a table of `seats`, which is at most [`Seat::LIMIT`].
    #[inline(always)]
    pub const fn all(seats: usize) -> Self {
        Self(((1u32 << seats) - 1) as u8)
    }

    /// The set that has a seat for each of these `bits`, from the lowest.
    #[inline(always)]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// A bit for each of its seats, from the lowest.
    #[inline(always)]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether it has `seat`.
    #[inline(always)]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    /// How many seats it has.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has none.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its lowest seat.
    #[inline(always)]
    pub const fn first(self) -> Option<Seat> {
        if self.is_empty() { None } else { Some(Seat::new(self.0.trailing_zeros() as usize)) }
    }

    /// Its seats, from the lowest.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        ones(self.0.into()).map(|index| Seat::new(index as usize))
    }
}

impl From<Seat> for Seats {
    #[inline(always)]
    fn from(seat: Seat) -> Self {
        Self::only(seat)
    }
}

impl FromIterator<Seat> for Seats {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, |set, seat| set | seat.into())
    }
}

impl BitOr for Seats {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Seats {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// As in a sentence: `no seat`, `seat 2`, or `seats 1, 3 and 5`.
impl fmt::Display for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["no seat", "seat", "seats"][self.len().min(2)])?;
        self.iter().enumerate().try_for_each(|(place, seat)| match place {
            0 => write!(f, " {seat}"),
            _ if place + 1 == self.len() => write!(f, " and {seat}"),
            _ => write!(f, ", {seat}"),
        })
    }
}
