//! A share of a study, for one machine of several.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use ludometer_rules::text::{quoted, typed, whole_number};

use crate::{Error, Result, bail};

/// One of several contiguous shares of each matchup's games. It is written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    const MAX_COUNT: u64 = 1_000_000;

    /// Whether it is the only one.
    pub(super) fn is_whole(self) -> bool {
        self.count == 1
    }

    pub(crate) fn is_first(self) -> bool {
        self.number == 1
    }

    pub(super) fn share_of(self, games: u64) -> Range<u64> {
        let edge =
            |shards: u64| (u128::from(games) * u128::from(shards) / u128::from(self.count)) as u64;
        edge(self.number - 1)..edge(self.number)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(i, n)| whole_number(i).zip(whole_number(n)));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) && count <= Self::MAX_COUNT => {
                Ok(Self { number, count })
            }
            _ => bail!(
                "{} is not a shard; write I/N, with I from 1 to N and N at most {}",
                quoted(text),
                typed(Self::MAX_COUNT)
            ),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

serde_plain::derive_serialize_from_display!(Shard);
serde_plain::derive_deserialize_from_fromstr!(Shard, "a shard, as 1/4");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_each_game_once() {
        for (games, count) in [(10, 3), (2, 5), (1_000_000_000_000, 999)] {
            let shares = (1..=count).map(|number| Shard { number, count }.share_of(games));
            let end = shares.fold(0, |end, share| {
                assert_eq!(share.start, end);
                share.end
            });
            assert_eq!(end, games);
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!(" 2 / 3".parse::<Shard>().unwrap().to_string(), "2/3");
        for text in ["0/3", "4/3", "1/0", "2", "1/2000000"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
