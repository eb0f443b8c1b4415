//! How often each interval holds the exact value.

use std::ops::RangeInclusive;

use ludometer_sim::study::{LengthUnit, Metric, Quantile};

use super::games::{ABOUT_95, AT_LEAST_95, Game, assert_count, metrics, race};
use crate::stats::{Bounds, Confidence, Sample};

#[track_caller]
pub(super) fn assert_covers(
    samples: &[Sample],
    metric: &Metric,
    exact: f64,
    expected: RangeInclusive<usize>,
) {
    // The interval that is reported holds this one.
    let read = |it: &Sample| it.read(metric, Confidence::new(0.95)).unwrap().finished.unwrap();
    let covers = |it: &Sample| read(it).covers(exact);
    let totals = &samples[0].totals;
    let what = format!("{metric} of {} games of {} seats is covered", totals.games, totals.seats());
    assert_count(what, expected, samples.iter().map(covers));
}

#[test]
fn intervals_cover_the_exact_figures_of_tic_tac_toe() {
    // Counts are whole, so a rate's true coverage wavers with the games. With 600 it is 95.05%.
    let samples = Game::new("tic-tac-toe", 600).samples(0);
    // Of 1,260 random games, the first seat wins 737 and 160 are drawn.
    for (metric, exact) in [
        (Metric::FirstMoveAdvantage, (737.0 + 80.0) / 1260.0 - 0.5),
        (Metric::DrawRate, 160.0 / 1260.0),
        (Metric::MeanTurns, 3203.0 / 420.0),
    ] {
        assert_covers(&samples, &metric, exact, ABOUT_95);
    }
}

#[test]
fn intervals_cover_the_exact_figures_of_a_race_of_three() {
    let samples = Game::new("corridor-race:players=3", 300).samples(0);
    assert_covers(&samples, &Metric::Score(2), 0.296_863_051_7, ABOUT_95);
    assert_covers(&samples, &Metric::MeanTurns, 23.122_044_391, ABOUT_95);
}

#[test]
fn a_mean_length_is_covered_in_small_skewed_samples() {
    for (variant, games) in
        itertools::iproduct!(["pong-hau-ki", "mu-torere", "snakes"], [5, 10, 30])
    {
        let game = Game::new(variant, games);
        let samples = game.samples(0);
        assert_covers(&samples, &Metric::MeanTurns, game.truth(&Metric::MeanTurns), 930..=985);
        for sample in &samples {
            let shortest = sample.finished_length(LengthUnit::Turns, Quantile::Min).unwrap();
            let mean = sample.read(&Metric::MeanTurns, Confidence::new(0.95)).unwrap();
            assert!(mean.finished.unwrap().low >= shortest.into());
        }
    }
}

#[test]
fn rounds_quantiles_and_the_imbalance_are_covered_for_three_to_eight_seats() {
    for seats in 3..=8 {
        let game = Game::new(&race(seats), 400);
        let samples = game.samples(0);
        assert_covers(&samples, &Metric::MeanRounds, game.truth(&Metric::MeanRounds), ABOUT_95);
        let quantiles = Quantile::PERCENTS.map(Quantile::Percentile);
        let lengths = quantiles.into_iter().flat_map(|it| [Metric::Turns(it), Metric::Rounds(it)]);
        for metric in lengths.chain([Metric::Imbalance]) {
            assert_covers(&samples, &metric, game.truth(&metric), AT_LEAST_95);
        }
    }
}

#[test]
fn the_imbalance_of_a_fair_game_is_covered() {
    for seats in [2, 3, 8] {
        let samples = Game::new(&format!("going-to-boston:players={seats}"), 400).samples(0);
        assert_covers(&samples, &Metric::Imbalance, 0.0, 930..=975);
    }
}

#[test]
fn the_range_holds_what_the_games_would_have_shown_without_a_cap() {
    for (seats, share) in [(3, 0.3), (5, 0.05), (8, 0.005)] {
        let game = Game::new(&race(seats), 400).leaving_unfinished(share);
        let samples = game.samples(0);
        for metric in metrics(seats) {
            let truth = game.truth(&metric);
            let ranges =
                samples.iter().map(|it| it.read(&metric, Confidence::new(0.95)).unwrap().range());
            let holds = ranges.map(|Bounds { low, high }| (low..=high).contains(&truth));
            assert_count(
                format!("{metric} with {share} unfinished is in range"),
                AT_LEAST_95,
                holds,
            );
        }
    }
}
