//! A few hundred bytes that tell whether any game of a matchup changed, and mostly which one.
//!
//! Games fall into blocks, each half as long as all before it. A block keeps the sum of its games'
//! traces, and their sum weighted by game number. If just one game of a block changes, the second
//! sum moves by that game's number times as much as the first, which names it. However rare or
//! common a change is, some blocks are of about the length that holds it once. A change so common
//! that even the first block holds it twice is named by the short hashes of that block's games.

use std::iter::successors;
use std::ops::Range;

use itertools::Itertools;

/// The games of the first block.
const FIRST_BLOCK: u64 = 32;

/// Stands for every move and roll of the games from 0 up to a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fingerprint {
    /// The short hash of each game of the first block.
    first: Vec<u16>,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Block {
    games: Range<u64>,
    sum: u64,
    weighted: u64,
}

/// Where two fingerprints differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Changed {
    /// This game changed, and none before it.
    First(u64),
    /// This game changed, and some earlier ones that cannot be named.
    Later(u64),
    /// Several of these games changed, and none before them.
    Among(Range<u64>),
}

impl Fingerprint {
    /// The fingerprint of so many games, before any is added.
    pub(super) fn blank(games: u64) -> Self {
        let edges = successors(Some(FIRST_BLOCK), |edge| edge.checked_add(edge / 2));
        let spans = [0].into_iter().chain(edges).tuple_windows();
        let spans = spans.take_while(|&(start, _)| start < games);
        let block =
            |(start, end): (u64, u64)| Block { games: start..end.min(games), sum: 0, weighted: 0 };
        Self { first: vec![0; FIRST_BLOCK.min(games) as usize], blocks: spans.map(block).collect() }
    }

    /// Adds a game, unless it lies beyond the last.
    pub(super) fn add(&mut self, game: u64, trace: u64) {
        let place = self.blocks.partition_point(|block| block.games.end <= game);
        if let Some(block) = self.blocks.get_mut(place) {
            block.add(trace, trace.wrapping_mul(game));
            if place == 0 {
                self.first[game as usize] = trace as u16;
            }
        }
    }

    /// The earliest change since `before`, among the blocks that both have whole.
    pub(super) fn change_since(&self, before: &Self) -> Option<Changed> {
        if let Some(game) = self.first.iter().zip(&before.first).position(|(now, was)| now != was) {
            return Some(Changed::First(game as u64));
        }
        let blocks = self.blocks.iter().zip(&before.blocks);
        let mut changed = blocks.filter(|(now, was)| now.games == was.games && now != was);
        let (now, was) = changed.next()?;
        let later = || changed.find_map(|(now, was)| now.sole_change(was)).map(Changed::Later);
        let named = now.sole_change(was).map(Changed::First).or_else(later);
        Some(named.unwrap_or_else(|| Changed::Among(now.games.clone())))
    }

    /// Words in hexadecimal: the short hashes, then each block's two sums.
    pub(super) fn spelled(&self) -> String {
        let first = self.first.iter().map(|hash| format!("{hash:04x}")).join("");
        let blocks = self.blocks.iter().map(|it| format!("{:016x}{:016x}", it.sum, it.weighted));
        [first].into_iter().chain(blocks).join(" ")
    }

    /// Reads what [`spelled`](Self::spelled) wrote for so many `games`.
    pub(super) fn parse(text: &str, games: u64) -> Option<Self> {
        let (mut read, mut words) = (Self::blank(games), text.split(' '));
        let first = words.next()?;
        for (game, hash) in read.first.iter_mut().enumerate() {
            *hash = u16::from_str_radix(first.get(4 * game..4 * game + 4)?, 16).ok()?;
        }
        for block in &mut read.blocks {
            let sums = u128::from_str_radix(words.next()?, 16).ok()?;
            block.add((sums >> 64) as u64, sums as u64);
        }
        (read.spelled() == text).then_some(read)
    }
}

impl Block {
    fn add(&mut self, sum: u64, weighted: u64) {
        self.sum = self.sum.wrapping_add(sum);
        self.weighted = self.weighted.wrapping_add(weighted);
    }

    /// The game that changed, if only one did. Several pass for one by a chance of about the
    /// block's length in 2⁶⁴. Trying each number costs far less than playing its game did.
    fn sole_change(&self, before: &Self) -> Option<u64> {
        let moved = self.sum.wrapping_sub(before.sum);
        let weighted = self.weighted.wrapping_sub(before.weighted);
        self.games.clone().filter(|game| game.wrapping_mul(moved) == weighted).exactly_one().ok()
    }
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_64_with_seed;

    use super::*;

    fn hash(game: u64, seed: u64) -> u64 {
        xxh3_64_with_seed(&game.to_le_bytes(), seed)
    }

    fn of(games: u64, is_changed: impl Fn(u64) -> bool) -> Fingerprint {
        let mut fingerprint = Fingerprint::blank(games);
        (0..games).for_each(|game| fingerprint.add(game, hash(game, is_changed(game).into())));
        fingerprint
    }

    #[test]
    fn any_one_change_is_named() {
        let before = of(200, |_| false);
        assert_eq!(before.change_since(&before), None);
        for changed in 0..200 {
            let now = of(200, |game| game == changed);
            assert_eq!(now.change_since(&before), Some(Changed::First(changed)));
        }
    }

    #[test]
    fn a_pair_in_one_block_gives_way_to_a_later_game_or_to_its_range() {
        let change =
            |games: &[u64]| of(200, |game| games.contains(&game)).change_since(&of(200, |_| false));
        assert_eq!(change(&[3, 5]), Some(Changed::First(3)));
        assert_eq!(change(&[50, 52]), Some(Changed::Among(48..72)));
        assert_eq!(change(&[50, 52, 199]), Some(Changed::Later(199)));
    }

    #[test]
    fn a_change_of_any_frequency_is_mostly_named_and_never_wrongly() {
        const GAMES: u64 = 3000;
        let before = of(GAMES, |_| false);
        for one_in in [2, 20, 100, 400] {
            let mut named = 0;
            for seed in 2..52 {
                let is_changed = |game| hash(game, seed).is_multiple_of(one_in);
                let first = (0..GAMES).find(|&game| is_changed(game)).unwrap();
                match of(GAMES, is_changed).change_since(&before).unwrap() {
                    Changed::First(game) => assert_eq!(game, first),
                    Changed::Later(game) => assert!(is_changed(game) && game > first),
                    Changed::Among(games) => {
                        assert!(games.contains(&first));
                        continue;
                    }
                }
                named += 1;
            }
            assert!(named >= 42, "{named} of 50 at one in {one_in}");
        }
    }

    #[test]
    fn fewer_games_are_compared_as_far_as_they_fill_a_block() {
        let before = of(200, |_| false);
        assert_eq!(of(60, |_| false).change_since(&before), None);
        assert_eq!(of(60, |game| game == 40).change_since(&before), Some(Changed::First(40)));
    }

    #[test]
    fn only_its_own_spelling_reads_back() {
        for games in [1, 32, 33, 1000] {
            let (fingerprint, text) = (of(games, |_| false), of(games, |_| false).spelled());
            assert_eq!(Fingerprint::parse(&text, games), Some(fingerprint));
            for damaged in [&text[1..], &format!("{text} 0"), &format!("é{text}"), ""] {
                assert_eq!(Fingerprint::parse(damaged, games), None);
            }
        }
    }
}
