//! How many games finished at each length, and the ranks between which a quantile lies.

use itertools::Itertools;
use statrs::distribution::{Binomial, DiscreteCDF};

use super::Confidence;
use super::totals::scaled;

/// Each length that occurs, shortest first, with the games that are no longer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram(Vec<(u32, u64)>);

impl Histogram {
    /// From the games of each length, in any order. A length may come more than once.
    pub(crate) fn of(counts: impl Iterator<Item = (u32, u64)>) -> Self {
        let running = counts.sorted_unstable().scan(0u64, |seen, (turns, games)| {
            *seen = seen.saturating_add(games);
            Some((turns, *seen))
        });
        Self(running.coalesce(|a, b| if a.0 == b.0 { Ok(b) } else { Err((a, b)) }).collect())
    }

    /// The games of each length, shortest first.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        let before = [0].into_iter().chain(self.0.iter().map(|&(_, seen)| seen));
        self.0.iter().zip(before).map(|(&(turns, seen), before)| (turns, seen - before))
    }

    pub(crate) fn games(&self) -> u64 {
        self.0.last().map_or(0, |&(_, seen)| seen)
    }

    /// The length of the game that is `rank`th shortest, from 1, if there are so many.
    pub(super) fn at(&self, rank: u64) -> Option<u32> {
        self.0.get(self.0.partition_point(|&(_, seen)| seen < rank)).map(|&(turns, _)| turns)
    }

    /// The histogram of so many `games`, were they to turn out as these did.
    pub(super) fn resized(&self, games: u64) -> Self {
        Self(
            self.0
                .iter()
                .map(|&(turns, seen)| (turns, scaled(seen, games, self.games())))
                .collect(),
        )
    }
}

/// The ranks, among so many `games`, whose lengths enclose the one that `share` of all games do not
/// pass, whatever the distribution. A rank of 0, or beyond the games, means that none does.
///
/// The games that fall short of that length are binomial, and these ranks cut off its two tails.
pub(super) fn enclosing_ranks(games: u64, share: f64, confidence: Confidence) -> [u64; 2] {
    let first_in = |share: f64| {
        let (mean, z) = (games as f64 * share, confidence.z());
        let variance = mean * (1.0 - share);
        match Binomial::new(share, games) {
            Ok(binomial) if variance < 100.0 => {
                let mut below_mean = (0..=mean as u64).rev();
                below_mean.find(|&k| binomial.cdf(k) <= confidence.tail()).map_or(0, |k| k + 1)
            }
            // Cornish and Fisher's expansion, with the half rank that suits counts left as a margin.
            _ => (mean - z * variance.sqrt() + (1.0 - 2.0 * share) * (z * z - 1.0) / 6.0) as u64,
        }
    };
    [first_in(share), games + 1 - first_in(1.0 - share)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_are_those_of_the_published_table() {
        // Conover, Practical Nonparametric Statistics: a median of 100 lies from rank 40 to 61.
        assert_eq!(enclosing_ranks(100, 0.5, Confidence::new(0.95)), [40, 61]);
        // All of 71 games are within the 95th percentile more than one time in 40; of 72, less.
        assert_eq!(enclosing_ranks(71, 0.95, Confidence::new(0.95))[1], 72);
        assert_eq!(enclosing_ranks(72, 0.95, Confidence::new(0.95))[1], 72);
    }

    #[test]
    fn each_tail_is_within_its_share_and_at_most_a_rank_wide_of_it() {
        let sizes = [1, 7, 300, 401, 2200, 10_200, 30_000];
        let cases = itertools::iproduct!(sizes, [0.5, 0.9, 0.95, 0.99], [0.8, 0.95, 0.9999]);
        for (games, share, level) in cases {
            let confidence = Confidence::new(level);
            let [low, high] = enclosing_ranks(games, share, confidence);
            for (rank, share) in [(low, share), (games + 1 - high, 1.0 - share)] {
                let binomial = Binomial::new(share, games).unwrap();
                let case = format!("{games} games, {share}, {level}");
                assert!(rank == 0 || binomial.cdf(rank - 1) <= confidence.tail(), "{case}");
                assert!(binomial.cdf(rank + 1) > confidence.tail(), "{case}");
            }
        }
    }
}
