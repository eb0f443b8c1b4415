//! An option's value, and how it is written.

use std::fmt;

use itertools::Itertools;
use ordered_float::OrderedFloat;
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
    Integer(i64),
    /// A number that is not whole.
    Fraction(OrderedFloat<f64>),
    /// A keyword or a point's name.
    Word(String),
    /// Pairs of numbers, as `3-22+27-1`. Every empty list is one of these, as JSON cannot tell.
    Pairs(Vec<[u32; 2]>),
    /// Whole numbers, as `3+4+5`.
    Counts(Vec<u32>),
    /// Lists of points' names, as `tl-c-br+tr-c-bl`.
    Paths(Vec<Vec<String>>),
}

impl Value {
    /// The one value that stands for the number in `text`, if that is one and is below 2⁶³.
    pub(super) fn read_number(text: &str) -> Option<Self> {
        let whole = match signed_number(text) {
            Some(whole) => whole,
            None => match real_number(text)? {
                real if real.fract() == 0.0 => real as i128,
                real => return Some(Self::Fraction(real.into())),
            },
        };
        i64::try_from(whole).ok().map(Self::Integer)
    }

    /// The one value that stands for the list of `numbers`.
    pub(crate) fn of_numbers(numbers: Vec<u32>) -> Self {
        if numbers.is_empty() { Self::Pairs(Vec::new()) } else { Self::Counts(numbers) }
    }

    /// The whole number, if it is one.
    pub fn number(&self) -> Option<i64> {
        if let Self::Integer(number) = *self { Some(number) } else { None }
    }

    /// The number, whole or not, if it is one.
    pub fn real(&self) -> Option<f64> {
        match *self {
            Self::Fraction(OrderedFloat(real)) => Some(real),
            _ => self.number().map(|whole| whole as f64),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Fraction(OrderedFloat(real)) => real.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Counts(counts) => counts.iter().format("+").fmt(f),
            Self::Pairs(pairs) if pairs.is_empty() => EMPTY_LIST.fmt(f),
            Self::Pairs(pairs) => pairs.iter().map(|p| p.iter().format("-")).format("+").fmt(f),
            Self::Paths(paths) => paths.iter().map(|p| p.iter().format("-")).format("+").fmt(f),
        }
    }
}
