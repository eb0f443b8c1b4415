//! Which games are stored, and which are still wanted.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::{Manifest, Span};

/// Games of one matchup that are not stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub(crate) matchup: usize,
    pub(crate) games: Range<u64>,
}

/// What is not stored of some games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lacking {
    pub(crate) rows: bool,
    pub(crate) tallies: bool,
}

impl From<&Span> for Gap {
    fn from(span: &Span) -> Self {
        Self { matchup: span.matchup, games: span.games.clone() }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Range { start, end } = self.games;
        write!(f, "games {start}..{} of matchup {}", end - 1, self.matchup)
    }
}

/// Disjoint ranges of games, each with a `T` that says where it is stored.
#[derive(Debug, Default)]
pub(super) struct Coverage<T = ()> {
    /// From a matchup and a range's start to its end.
    ranges: BTreeMap<(usize, u64), (u64, T)>,
}

impl Coverage {
    /// Adds the games of `spans`, and gives those that it lacked.
    pub(super) fn claim(&mut self, spans: &[Span]) -> Vec<Gap> {
        let lacking = self.lacking(spans);
        lacking.iter().for_each(|gap| self.add(gap.matchup, gap.games.clone(), ()));
        lacking
    }

    /// The games of `spans` that are not covered.
    pub(super) fn lacking(&self, spans: &[Span]) -> Vec<Gap> {
        spans.iter().flat_map(|span| self.gaps_in(span.matchup, span.games.clone())).collect()
    }

    pub(super) fn of<'s>(spans: impl Iterator<Item = &'s Span>) -> Self {
        let ranges = spans.map(|span| ((span.matchup, span.games.start), (span.games.end, ())));
        Self { ranges: ranges.collect() }
    }
}

impl<T: Copy> Coverage<T> {
    /// Adds games that are not yet covered.
    pub(super) fn add(&mut self, matchup: usize, games: Range<u64>, holder: T) {
        self.ranges.insert((matchup, games.start), (games.end, holder));
    }

    /// Cuts `games` into pieces, in order, each with its holder or with none.
    pub(super) fn pieces(&self, matchup: usize, games: Range<u64>) -> Vec<(Range<u64>, Option<T>)> {
        let earlier = self.ranges.range((matchup, 0)..(matchup, games.start)).next_back();
        let within = self.ranges.range((matchup, games.start)..(matchup, games.end));
        let (mut pieces, mut done) = (Vec::new(), games.start);
        for (&(_, start), &(end, holder)) in earlier.into_iter().chain(within) {
            let (start, end) = (start.max(done), end.clamp(done, games.end));
            pieces.extend([(done..start, None), (start..end, Some(holder))]);
            done = end;
        }
        pieces.push((done..games.end, None));
        pieces.retain(|(games, _)| !games.is_empty());
        pieces
    }

    /// Those of these `games` that are not covered.
    fn gaps_in(&self, matchup: usize, games: Range<u64>) -> impl Iterator<Item = Gap> + use<T> {
        let pieces = self.pieces(matchup, games).into_iter();
        pieces.filter(|(_, holder)| holder.is_none()).map(move |(games, _)| Gap { matchup, games })
    }

    /// The games that `manifest` wants and that are not covered.
    pub(super) fn gaps(&self, manifest: &Manifest) -> Vec<Gap> {
        let matchups = 0..manifest.study.matchups.len();
        matchups.flat_map(|matchup| self.gaps_in(matchup, manifest.wanted(matchup))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_cut_where_its_holder_changes() {
        let mut coverage = Coverage::default();
        coverage.add(0, 0..100, 'z');
        coverage.add(1, 0..4, 'a');
        coverage.add(1, 6..8, 'b');
        coverage.add(1, 8..20, 'c');
        assert_eq!(
            coverage.pieces(1, 2..10),
            [(2..4, Some('a')), (4..6, None), (6..8, Some('b')), (8..10, Some('c'))]
        );
        assert_eq!(coverage.pieces(1, 5..6), [(5..6, None)]);
        assert_eq!(coverage.pieces(2, 0..3), [(0..3, None)]);
        assert_eq!(coverage.pieces(1, 3..3), []);
    }
}
