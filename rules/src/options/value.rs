//! An option's value, and how it is written.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::{real_number, signed_number};

/// How an empty list is written.
pub(super) const EMPTY_LIST: &str = "none";

/// An option's value. `Display` gives the spelling that users write, and JSON the plain value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Count(u32),
    /// A whole number that is negative, or too large for that.
    Integer(i64),
    /// A number that is not whole.
    Fraction(Fraction),
    /// A keyword or a point's name.
    Word(String),
    /// Pairs of numbers, as `3-22+27-1`. Every empty list is one of these, as JSON cannot tell.
    Pairs(Vec<[u32; 2]>),
    /// Whole numbers, as `3+4+5`.
    Counts(Vec<u32>),
    /// Lists of points' names, as `tl-c-br+tr-c-bl`.
    Paths(Vec<Vec<String>>),
}

/// A finite number that is not whole, and so can be ordered and hashed by its bits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fraction(f64);

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

impl Hash for Fraction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl Value {
    /// The one value that stands for the number in `text`, if that is one and is below 2⁶³.
    pub(super) fn read_number(text: &str) -> Option<Self> {
        let whole = match signed_number(text) {
            Some(whole) => whole,
            None => match real_number(text)? {
                real if real.fract() == 0.0 => real as i128,
                real => return Some(Self::Fraction(Fraction(real))),
            },
        };
        i64::try_from(whole).ok().map(Self::of_number)
    }

    /// The one value that stands for `number`.
    pub(crate) fn of_number(number: i64) -> Self {
        u32::try_from(number).map_or(Self::Integer(number), Self::Count)
    }

    /// The one value that stands for the list of `numbers`.
    pub(crate) fn of_numbers(numbers: Vec<u32>) -> Self {
        if numbers.is_empty() { Self::Pairs(Vec::new()) } else { Self::Counts(numbers) }
    }

    /// The whole number, if it is one.
    pub fn number(&self) -> Option<i64> {
        match *self {
            Self::Count(count) => Some(count.into()),
            Self::Integer(number) => Some(number),
            _ => None,
        }
    }

    /// The number, whole or not, if it is one.
    pub fn real(&self) -> Option<f64> {
        match *self {
            Self::Fraction(Fraction(real)) => Some(real),
            _ => self.number().map(|whole| whole as f64),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Fraction(Fraction(real)) => real.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Counts(counts) => counts.iter().format("+").fmt(f),
            Self::Pairs(pairs) if pairs.is_empty() => EMPTY_LIST.fmt(f),
            Self::Pairs(pairs) => pairs.iter().map(|p| p.iter().format("-")).format("+").fmt(f),
            Self::Paths(paths) => paths.iter().map(|p| p.iter().format("-")).format("+").fmt(f),
        }
    }
}
