//! How often a rating's interval holds the truth, in games that are drawn from the model itself.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::games::{SEEDS, assert_count};
use crate::stats::{Confidence, Ratings, Seating};

const GAMES: u64 = 60;

/// Each player meets a table of each other from every side. Each side is `side_step` Elo below the last.
///
/// A game's point is given out in so many `pieces`, so that with several the sides often share it.
fn ladder(elos: &[f64], sides: usize, side_step: f64, pieces: u64, seed: u64) -> Vec<Seating> {
    let draws = GAMES * pieces;
    let pairs = (0..elos.len()).array_combinations().flat_map(|[a, b]| [(a, b), (b, a)]);
    let seatings = pairs.cartesian_product(0..sides).filter(|((a, b), _)| sides > 2 || a < b);
    let seatings = seatings.zip(0u64..).map(|(((lone, table), lone_side), number)| {
        let players =
            (0..sides).map(|side| if side == lone_side { lone } else { table }).collect_vec();
        let strength =
            |side: usize| libm::pow(10.0, (elos[players[side]] - side_step * side as f64) / 400.0);
        let ends = (0..sides).scan(0.0, |sum, side| {
            Some(std::mem::replace(sum, *sum + strength(side)) + strength(side))
        });
        let (ends, mut scores) = (ends.collect_vec(), vec![0.0; sides]);
        for piece in number * draws..(number + 1) * draws {
            let draw = xxh3_64_with_seed(&piece.to_le_bytes(), seed) as f64 / u64::MAX as f64;
            scores[ends.partition_point(|&end| end < draw * ends[sides - 1])] +=
                1.0 / pieces as f64;
        }
        Seating { players, scores }
    });
    seatings.collect()
}

#[test]
fn ratings_are_covered_however_uneven_the_sides() {
    for (elos, sides, side_step, pieces, expected) in [
        (&[0.0, 100.0, 250.0][..], 2, 300.0, 1, 930..=970),
        (&[0.0, 150.0], 4, 80.0, 1, 930..=970),
        (&[0.0, -60.0], 8, 30.0, 1, 930..=970),
        // Shared results vary less than wins and losses, so the intervals err on the wide side.
        (&[0.0, 150.0], 3, 120.0, 2, 970..=1000),
        // Nearly every one of these is a clean sweep.
        (&[0.0, 1500.0], 2, 100.0, 1, 930..=1000),
    ] {
        let covers = |seed| {
            let (last, seatings) = (elos.len() - 1, ladder(elos, sides, side_step, pieces, seed));
            let gap = Ratings::fit(elos.len(), sides, &seatings)
                .gap(last, 0, Confidence::new(0.95))
                .unwrap();
            gap.low.is_none_or(|low| low <= elos[last])
                && gap.high.is_none_or(|high| elos[last] <= high)
        };
        assert_count(format!("a rating of {elos:?} is covered"), expected, (0..SEEDS).map(covers));
    }
}
