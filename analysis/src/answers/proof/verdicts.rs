//! How often `compare` and `check` give a verdict that is false of the games played to their ends.

use itertools::{Itertools, iproduct, izip};
use ludometer_sim::study::{Metric, Question, Requirement, Tolerances, check};
use rayon::prelude::*;

use super::games::{ABOUT_95, Game, SEEDS, assert_count, metrics, race, study};
use crate::answers::check::target;
use crate::answers::check::tolerance::{Tolerance, Versions};
use crate::answers::compare::{Comparison, Difference, PairedSums, Pairing, Verdict};
use crate::stats::{Confidence, ROUNDING};
use crate::tables::Results;

/// Seats, with the share of the second side's games that its cap leaves unfinished.
const CASES: [(usize, f64); 6] = [(3, 0.0), (4, 0.2), (5, 0.005), (6, 0.0), (7, 0.03), (8, 0.0)];

/// The rows under each seed. The second side's seed is so much `apart` from the first's.
pub(super) fn comparisons(
    sides: [&Game; 2],
    tolerances: Tolerances,
    apart: u64,
) -> Vec<Vec<Difference>> {
    let variants = sides.map(|side| &*side.matchup.variant);
    let mut study = study(&variants, Question::Compare { tolerances }, sides[0].matchup.games);
    izip!(&mut study.matchups, sides).for_each(|(it, side)| it.max_turns = side.matchup.max_turns);
    let compare = |seed| {
        let pairing = Pairing::new(&study, &(0..1), &(1..2));
        let mut sums = PairedSums::new(&pairing);
        sums.add([
            &[Results::of_rows(&sides[0].rows(seed))],
            &[Results::of_rows(&sides[1].rows(seed + apart))],
        ]);
        Comparison::judge(&study, &[(sums, pairing)]).differences
    };
    (0..SEEDS).into_par_iter().map(compare).collect()
}

pub(super) fn row<'r>(rows: &'r [Difference], metric: &Metric) -> &'r Difference {
    rows.iter().find(|row| row.metric == *metric).unwrap()
}

fn differs(row: &Difference) -> bool {
    matches!(row.verdict, Verdict::Higher | Verdict::Lower)
}

/// A race, and one that differs in every score and length, with some games unfinished.
fn unlike_races(seats: usize, unfinished: f64) -> [Game; 2] {
    let other = Game::new(&format!("{},head_start=2,finish=any", race(seats)), 400);
    [Game::new(&race(seats), 400), other.leaving_unfinished(unfinished)]
}

#[test]
fn intervals_cover_an_exact_difference() {
    let sides = ["tic-tac-toe", "tic-tac-toe:line=2"].map(|it| Game::new(it, 300));
    let all = comparisons(sides.each_ref(), Tolerances::new(), 0);
    let covers = |rows: &Vec<_>| {
        row(rows, &Metric::MeanTurns).interval().unwrap().covers(3.658_465_608 - 3203.0 / 420.0)
    };
    assert_count("a change in length is covered", ABOUT_95, all.iter().map(covers));
}

#[test]
fn equal_games_seldom_seem_to_differ() {
    // One board turned on its side: the same game, in which a seed makes other moves.
    let sides =
        ["tic-tac-toe:rows=3,cols=4", "tic-tac-toe:rows=4,cols=3"].map(|it| Game::new(it, 300));
    let all = comparisons(sides.each_ref(), Tolerances::new(), 0);
    // With none at all, the two sides would be playing alike.
    assert_count("a false alarm", 1..=50, all.iter().map(|rows| rows.iter().any(differs)));
}

#[test]
fn a_cap_does_not_make_equal_games_seem_to_differ() {
    for (seats, unfinished) in CASES {
        let sides = [0.0, unfinished].map(|it| Game::new(&race(seats), 400).leaving_unfinished(it));
        let tolerances = metrics(seats).into_iter().map(|metric| (metric, 0.0)).collect();
        let all = comparisons(sides.each_ref(), tolerances, SEEDS);
        let is_false = |row: &Difference| row.metric != Metric::UnfinishedRate && differs(row);
        let what = format!("a false alarm with {seats} seats and {unfinished} unfinished");
        assert_count(what, 0..=50, all.iter().map(|rows| rows.iter().any(is_false)));
    }
}

#[test]
fn a_difference_just_beyond_its_tolerance_is_seldom_called_equivalent() {
    for (seats, unfinished) in CASES {
        let [base, other] = &unlike_races(seats, unfinished);
        let truths =
            metrics(seats).into_iter().map(|it| (it.clone(), other.truth(&it) - base.truth(&it)));
        let truths = truths.filter(|(_, truth)| *truth != 0.0).collect_vec();
        let tolerances = truths.iter().map(|(metric, truth)| (metric.clone(), 0.999 * truth.abs()));
        let all = comparisons([base, other], tolerances.collect(), 0);
        for (metric, _) in &truths {
            let equivalent =
                all.iter().map(|rows| row(rows, metric).verdict == Verdict::Equivalent);
            assert_count(
                format!("{metric} is falsely equivalent with {seats} seats"),
                0..=50,
                equivalent,
            );
        }
        let is_reversed = |rows: &Vec<_>| {
            let wrong = |truth: f64| if truth > 0.0 { Verdict::Lower } else { Verdict::Higher };
            truths.iter().any(|(metric, truth)| row(rows, metric).verdict == wrong(*truth))
        };
        assert_count(
            format!("a verdict is reversed with {seats} seats"),
            0..=50,
            all.iter().map(is_reversed),
        );
    }
}

#[test]
fn a_planted_difference_is_found() {
    // The free centre is worth 20 points to the first seat, and ends games 35 turns sooner.
    let sides = ["mu-torere", "mu-torere:centre_rule=free"].map(|it| Game::new(it, 250));
    let all = comparisons(sides.each_ref(), Tolerances::new(), 0);
    for (metric, verdict) in
        [(Metric::FirstMoveAdvantage, Verdict::Higher), (Metric::MeanTurns, Verdict::Lower)]
    {
        let found = all.iter().map(|rows| row(rows, &metric).verdict == verdict);
        assert_count(format!("the change in {metric} is found"), 950..=1000, found);
    }
}

/// With each limit a hair from the truth, a pass is wrong on one side and a fail on the other.
const WRONG_VERDICTS: [(f64, check::Verdict); 2] =
    [(0.999, check::Verdict::Pass), (1.001, check::Verdict::Fail)];

/// Asserts that tolerances right at the true changes are misjudged under at `most` so many seeds,
/// and says under how many.
pub(super) fn assert_judges_edges(
    [base, other]: [&Game; 2],
    metrics: &[Metric],
    most: usize,
) -> usize {
    let (was, now) = (base.samples(0), other.samples(SEEDS));
    let truths = metrics.iter().map(|it| (it, (other.truth(it) - base.truth(it)).abs()));
    let truths = truths.filter(|&(_, truth)| truth > ROUNDING).collect_vec();
    let confidence = Confidence::new(0.95).shared_among(metrics.len());
    let is_wrong = |(was, now)| {
        iproduct!(&truths, WRONG_VERDICTS).any(|(&(metric, truth), (scale, wrong))| {
            let tolerance = Tolerance { metric, most: scale * truth, confidence };
            tolerance.judge(Versions { samples: [was, now], exact: None }).verdict == wrong
        })
    };
    let wrong: Vec<bool> = was.par_iter().zip(&now).map(is_wrong).collect();
    let what = format!("a tolerance of {} is misjudged", other.matchup.variant);
    assert_count(what, 0..=most, wrong.into_iter())
}

/// The same for targets right at the true values.
pub(super) fn assert_judges_targets(game: &Game, metrics: &[Metric], most: usize) -> usize {
    let confidence = Confidence::new(0.95).shared_among(metrics.len());
    let truths = metrics.iter().map(|it| (it, game.truth(it))).filter(|it| it.1 > ROUNDING);
    let limits = iproduct!(truths, WRONG_VERDICTS).map(|((metric, truth), (scale, wrong))| {
        (Requirement::at_most(metric.clone(), scale * truth), wrong)
    });
    let limits = limits.collect_vec();
    let is_wrong = |sample| {
        limits
            .iter()
            .any(|(it, wrong)| target::judge(it, sample, None, confidence).verdict == *wrong)
    };
    let wrong: Vec<bool> = game.samples(0).par_iter().map(is_wrong).collect();
    let what = format!("a target of {} is misjudged", game.matchup.variant);
    assert_count(what, 0..=most, wrong.into_iter())
}

#[test]
fn a_check_on_the_edge_of_every_tolerance_seldom_gets_any_wrong() {
    let wrong = CASES.map(|(seats, unfinished)| {
        assert_judges_edges(unlike_races(seats, unfinished).each_ref(), &metrics(seats), 50)
    });
    assert_ne!(wrong, [0; 6], "no verdict is ever given");
}

#[test]
fn a_check_on_the_edge_of_every_target_seldom_gets_any_wrong() {
    let wrong = CASES.map(|(seats, unfinished)| {
        let game = Game::new(&race(seats), 400).leaving_unfinished(unfinished);
        assert_judges_targets(&game, &metrics(seats), 50)
    });
    assert_ne!(wrong, [0; 6], "no verdict is ever given");
}
