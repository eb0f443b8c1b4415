//! An option's value, and how it is written.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// How an empty list is written.
pub(super) const EMPTY_LIST: &str = "none";

/// An option's value. `Display` gives the spelling that users write, and JSON the plain value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Count(u32),
    /// A whole number that is negative, or too large for that.
    Integer(i64),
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
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Counts(counts) => counts.iter().format("+").fmt(f),
            Self::Pairs(pairs) if pairs.is_empty() => EMPTY_LIST.fmt(f),
            Self::Pairs(pairs) => pairs.iter().map(|p| p.iter().format("-")).format("+").fmt(f),
            Self::Paths(paths) => paths.iter().map(|p| p.iter().format("-")).format("+").fmt(f),
        }
    }
}
