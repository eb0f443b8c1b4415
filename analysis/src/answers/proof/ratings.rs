//! How often a rating's interval holds the truth, in games that are drawn from the model itself.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::games::{SEEDS, assert_count};
use crate::stats::{Confidence, Ratings, Seating};

/// Each player meets a table of each other from every seat. Each seat is `seat_step` Elo below the last.
fn ladder(elos: &[f64], seats: usize, seat_step: f64, games: u64, seed: u64) -> Vec<Seating> {
    let pairs = (0..elos.len()).array_combinations().flat_map(|[a, b]| [(a, b), (b, a)]);
    let seatings = pairs.cartesian_product(0..seats).filter(|((a, b), _)| seats > 2 || a < b);
    let seatings = seatings.zip(0u64..).map(|(((lone, table), lone_seat), number)| {
        let players =
            (0..seats).map(|seat| if seat == lone_seat { lone } else { table }).collect_vec();
        let strength =
            |seat: usize| libm::pow(10.0, (elos[players[seat]] - seat_step * seat as f64) / 400.0);
        let ends = (0..seats).scan(0.0, |sum, seat| {
            Some(std::mem::replace(sum, *sum + strength(seat)) + strength(seat))
        });
        let (ends, mut points) = (ends.collect_vec(), vec![0.0; seats]);
        for game in number * games..(number + 1) * games {
            let draw = xxh3_64_with_seed(&game.to_le_bytes(), seed) as f64 / u64::MAX as f64;
            points[ends.partition_point(|&end| end < draw * ends[seats - 1])] += 1.0;
        }
        Seating { players, points }
    });
    seatings.collect()
}

#[test]
fn ratings_are_covered_however_uneven_the_seats() {
    for (elos, seats, seat_step, expected) in [
        (&[0.0, 100.0, 250.0][..], 2, 300.0, 930..=970),
        (&[0.0, 150.0], 4, 80.0, 930..=970),
        (&[0.0, -60.0], 8, 30.0, 930..=970),
        // Nearly every one of these is a clean sweep.
        (&[0.0, 1500.0], 2, 100.0, 930..=1000),
    ] {
        let covers = |seed| {
            let (last, seatings) = (elos.len() - 1, ladder(elos, seats, seat_step, 60, seed));
            let gap = Ratings::fit(elos.len(), seats, &seatings)
                .gap(last, 0, Confidence::new(0.95))
                .unwrap();
            gap.low.is_none_or(|low| low <= elos[last])
                && gap.high.is_none_or(|high| elos[last] <= high)
        };
        assert_count(format!("a rating of {elos:?} is covered"), expected, (0..SEEDS).map(covers));
    }
}
