//! The same promises with teams, shared wins, a tossed start and a single side.

use itertools::{Itertools, iproduct, izip};
use ludometer_rules::Sides;
use ludometer_sim::study::Metric;
use rayon::prelude::*;

use super::games::{ABOUT_95, AT_LEAST_95, Game, SEEDS, assert_count};
use super::intervals::assert_covers;
use super::verdicts::{assert_judges_edges, assert_judges_targets, comparisons, row};
use crate::stats::{Confidence, PointSums};

/// Draws among the leaders; partners; uneven teams; joint wins; and two single sides.
const CONTESTS: [&str; 6] = [
    "players=3",
    "teams=2,toss=true",
    "teams=3",
    "toss=true,joint=true",
    "players=3,teams=1",
    "players=1",
];

fn contest(options: &str, bonus: u8) -> Game {
    Game::new(&format!("contest:{options},bonus={bonus}"), 400)
}

/// The metrics that depend on how a game ends, among those that `sides` have.
fn metrics(sides: Sides) -> Vec<Metric> {
    let scores = sides.captains().map(|seat| Metric::Score(seat.index()));
    let others = [Metric::FirstMoveAdvantage, Metric::Imbalance, Metric::MeanPoints];
    scores.chain(others).filter(|metric| metric.exists_with(sides)).collect()
}

#[test]
fn scores_the_advantage_the_imbalance_and_the_mean_points_are_covered() {
    for options in CONTESTS {
        let game = contest(options, 1);
        let samples = game.samples(0);
        for metric in metrics(game.matchup.sides()) {
            let expected = if metric == Metric::Imbalance { AT_LEAST_95 } else { ABOUT_95 };
            assert_covers(&samples, &metric, game.truth(&metric), expected);
        }
    }
}

#[test]
fn true_rounds_are_covered() {
    // Each of three seats needs just one turn in 3 games of 4, and at most two in 15 of 16.
    let samples = contest("players=3", 0).samples(0);
    let truth = 3.0 - 27.0 / 64.0 - 3375.0 / 4096.0;
    assert_covers(&samples, &Metric::MeanRounds, truth, ABOUT_95);
}

#[test]
fn each_seats_points_and_the_margin_are_covered() {
    // A face is 1 only after three of them, so the chances are 1, 21, 21 and 21 in 64.
    let faces = [(1.0, 1.0), (2.0, 21.0), (3.0, 21.0), (4.0, 21.0)]
        .map(|(it, n)| (it * it / 2.0, n / 64.0));
    let of_seat = 2.5 + faces.iter().map(|(points, chance)| points * chance).sum::<f64>();
    for (options, has_teams) in [("players=4", false), ("teams=2", true)] {
        let margins = iproduct!(faces, faces, faces, faces).map(|(a, b, c, d)| {
            let sides: Vec<f64> = match has_teams {
                true => vec![f64::max(a.0, c.0), f64::max(b.0, d.0)],
                false => vec![a.0, b.0, c.0, d.0],
            };
            let best = sides.into_iter().sorted_by(|a, b| b.total_cmp(a)).collect_vec();
            (best[0] - best[1]) * a.1 * b.1 * c.1 * d.1
        });
        let (margin, game): (f64, _) = (margins.sum(), contest(options, 0));
        let figures = |seed| {
            let (mut sums, rows) = (PointSums::default(), game.rows(seed));
            sums.add(game.matchup.sides(), rows.with_points().filter_map(|it| it.1.cloned()));
            sums.figures(Confidence::new(0.95)).unwrap()
        };
        let all: Vec<_> = (0..SEEDS).into_par_iter().map(figures).collect();
        let covers = all.iter().map(|it| it.margin.unwrap().covers(margin));
        assert_count(format!("the margin with {options} is covered"), ABOUT_95, covers);
        let covers = all.iter().map(|it| it.by_seat[1].covers(of_seat));
        assert_count(format!("a seat's points with {options} are covered"), ABOUT_95, covers);
    }
}

#[test]
fn differences_are_covered() {
    for options in CONTESTS {
        let [base, other] = [0, 1].map(|bonus| contest(options, bonus));
        let metrics = metrics(base.matchup.sides());
        let all = comparisons([&base, &other], izip!(metrics.clone(), [0.0; 8]).collect(), 0);
        for metric in metrics {
            let truth = other.truth(&metric) - base.truth(&metric);
            let covers =
                all.iter().map(|rows| row(rows, &metric).interval().unwrap().covers(truth));
            assert_count(
                format!("a change in {metric} with {options} is covered"),
                AT_LEAST_95,
                covers,
            );
        }
    }
}

#[test]
fn a_check_on_the_edge_of_every_tolerance_or_target_seldom_gets_any_wrong() {
    let [mut tolerances, mut targets] = [0; 2];
    for options in CONTESTS {
        let [base, other] = [0, 1].map(|bonus| contest(options, bonus));
        let metrics = metrics(base.matchup.sides());
        // A single side's two figures are nearly independent, so the rate is all of the 5% allowed.
        let most = if base.matchup.sides().is_single() { 1000 - ABOUT_95.start() } else { 50 };
        tolerances += assert_judges_edges([&base, &other], &metrics, most);
        targets += assert_judges_targets(&other, &metrics, most);
    }
    assert!(tolerances > 0 && targets > 0, "no verdict is ever given");
}
