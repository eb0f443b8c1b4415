//! How a game has ended: who shares its point, and the points that each seat made.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{Next, Seat, Seats};

/// How a game stopped. Digests depend on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// One side won, or several did together.
    Win = 0,
    /// A rule of the title drew it.
    Draw = 1,
    /// It was still going at the cap on turns.
    Unfinished = 2,
    /// Its single side lost.
    Loss = 3,
}

impl End {
    /// Every end, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Win, Self::Draw, Self::Unfinished, Self::Loss];

    /// The word that tables and JSON use.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
            Self::Loss => "loss",
        }
    }
}

/// How a game stopped, with the seats that share its point. [`Sides`](crate::Sides) makes wins and draws.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ending(u16);

impl Ending {
    /// The single side has lost.
    pub const LOSS: Self = Self::new(End::Loss, Seats::NONE);
    /// The game was cut off. No title ends so by its rules.
    pub const UNFINISHED: Self = Self::new(End::Unfinished, Seats::NONE);
    /// A number that every [`index`](Self::index) is below.
    pub const COUNT: usize = End::ALL.len() << Seat::LIMIT;

    /// An `end` whose point these `winners` share. They must be whole sides.
    #[inline(always)]
    pub const fn new(end: End, winners: Seats) -> Self {
        Self((end as u16) << Seat::LIMIT | winners.bits() as u16)
    }

    /// The one with this [`index`](Self::index).
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// A number of its own, by which to look it up in an array.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// How the game stopped.
    #[inline(always)]
    pub const fn end(self) -> End {
        match self.index() >> Seat::LIMIT {
            0 => End::Win,
            1 => End::Draw,
            2 => End::Unfinished,
            _ => End::Loss,
        }
    }

    /// The seats that share the point: those that won, or that drew at the top.
    #[inline(always)]
    pub const fn winners(self) -> Seats {
        Seats::from_bits(self.0 as u8)
    }

    /// The lowest winning seat; `None` unless the game was won.
    #[inline(always)]
    pub const fn winner(self) -> Option<Seat> {
        if matches!(self.end(), End::Win) { self.winners().first() } else { None }
    }
}

impl fmt::Debug for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.end().word(), self.winners())
    }
}

/// What [`Game::next`](crate::Game::next) says of a state that has this ending.
impl From<Ending> for Next {
    #[inline(always)]
    fn from(ending: Ending) -> Self {
        ending.winner().map_or(Self::Draw, Self::Win)
    }
}

/// What each seat has made in a finished game, such as victory points. Each is a finite number.
///
/// ```
/// # use ludometer_rules as ludometer;
/// let points: ludometer::Points = [12.0, 7.5].into_iter().collect();
/// assert_eq!(points[1], 7.5);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Points(ArrayVec<f64, { Seat::LIMIT }>);

impl FromIterator<f64> for Points {
    #[inline]
    fn from_iter<I: IntoIterator<Item = f64>>(by_seat: I) -> Self {
        Self(by_seat.into_iter().collect())
    }
}

impl Deref for Points {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        &self.0
    }
}
