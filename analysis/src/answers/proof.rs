//! The intervals and verdicts keep their promises on really played games, over a thousand seeds.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_sim::study::{Matchup, Metric, Plan, Settings, Study};
use ludometer_sim::{Registry, Row};
use rayon::prelude::*;

use super::compare::{self, Comparison, Difference, PairedSums, Verdict};
use crate::stats::{Accumulator, Confidence, Estimate, Totals};
use crate::tables::Results;

const SEEDS: u64 = 1000;

fn study(variants: &[&str], games: u64, max_turns: Option<u32>) -> Study {
    let plan = Plan::of_variants(&variants.iter().map(|&it| it.to_owned()).collect_vec());
    let settings = Settings { games: Some(games), max_turns, ..Settings::default() };
    plan.into_study(&Registry::standard(), compare::question(&[]).unwrap(), &settings).unwrap()
}

fn play(registry: &Registry, matchup: &Matchup, seed: u64) -> Vec<Row> {
    let setup = registry.set_up(&registry.variant(&matchup.variant).unwrap(), &matchup.start);
    let simulator = setup.unwrap().simulator(&matchup.bots, seed, matchup.max_turns);
    let mut rows = Vec::new();
    simulator.unwrap().play(0..matchup.games, &mut rows).unwrap();
    rows
}

/// The totals of the study's one matchup under each seed.
fn totals_by_seed(study: Study) -> Vec<Totals> {
    let (registry, matchup) = (Registry::standard(), &study.matchups[0]);
    let totals = |seed| {
        let mut sums = Accumulator::new(matchup.bots.len());
        for row in play(&registry, matchup, seed) {
            sums.add(row.end, row.winner, row.turns, 1);
        }
        sums.finish()
    };
    (0..SEEDS).into_par_iter().map(totals).collect()
}

fn comparisons(study: &Study) -> Vec<Vec<Difference>> {
    let registry = Registry::standard();
    let compare = |seed| {
        let [base, other] = [0, 1].map(|side| &study.matchups[side]);
        let results = |matchup| [Results::of_rows(&play(&registry, matchup, seed))];
        let mut sums = PairedSums::new(base.bots.len(), other.bots.len());
        sums.add(&results(base), &results(other));
        Comparison::judge(study, &BTreeMap::new(), &[sums]).differences
    };
    (0..SEEDS).into_par_iter().map(compare).collect()
}

fn row<'r>(rows: &'r [Difference], metric: &Metric) -> &'r Difference {
    rows.iter().find(|row| row.metric == *metric).unwrap()
}

#[track_caller]
fn assert_covers(what: &str, exact: f64, intervals: impl Iterator<Item = Option<Estimate>>) {
    let covered = intervals.filter(|interval| interval.unwrap().covers(exact)).count();
    assert!((930..=970).contains(&covered), "{covered} of {SEEDS} intervals hold the {what}");
}

#[test]
fn intervals_cover_the_exact_figures_of_tic_tac_toe() {
    // Counts are whole, so a rate's true coverage wavers with the games. With 600 it is 95.05%.
    let (samples, confidence) =
        (totals_by_seed(study(&["tic-tac-toe"], 600, None)), Confidence::new(0.95));
    // Of 1,260 random games, the first seat wins 737 and 160 are drawn.
    for (metric, exact) in [
        (Metric::FirstMoveAdvantage, (737.0 + 80.0) / 1260.0 - 0.5),
        (Metric::DrawRate, 160.0 / 1260.0),
        (Metric::MeanTurns, 3203.0 / 420.0),
    ] {
        let intervals = samples.iter().map(|totals| totals.metric(&metric, 9, confidence));
        assert_covers(&metric.to_string(), exact, intervals);
    }
}

#[test]
fn intervals_cover_the_exact_figures_of_a_race_of_three() {
    let (samples, confidence) =
        (totals_by_seed(study(&["corridor-race:players=3"], 300, None)), Confidence::new(0.95));
    assert_covers("last score", 0.296_863_051_7, samples.iter().map(|it| it.score(2, confidence)));
    let lengths = samples.iter().map(|totals| totals.mean_turns(10_000, confidence));
    assert_covers("mean length", 23.122_044_391, lengths);
}

#[test]
fn intervals_cover_an_exact_difference() {
    let all = comparisons(&study(&["tic-tac-toe", "tic-tac-toe:line=2"], 300, None));
    let lengths = all.iter().map(|rows| row(rows, &Metric::MeanTurns).interval());
    assert_covers("change in length", 3.658_465_608 - 3203.0 / 420.0, lengths);
}

#[test]
fn equal_games_seldom_seem_to_differ() {
    // One board turned on its side: the same game, in which a seed makes other moves. The cap
    // leaves some games unfinished.
    let boards = ["tic-tac-toe:rows=3,cols=4", "tic-tac-toe:rows=4,cols=3"];
    let all = comparisons(&study(&boards, 300, Some(10)));
    let differs = |row: &Difference| matches!(row.verdict, Verdict::Higher | Verdict::Lower);
    let alarms = all.iter().filter(|rows| rows.iter().any(differs)).count();
    // With none at all, the two sides would be playing alike.
    assert!((1..=50).contains(&alarms), "{alarms} false alarms in {SEEDS}");
}

#[test]
fn a_planted_difference_is_found() {
    // The free centre is worth 20 points to the first seat, and ends games 35 turns sooner.
    let all = comparisons(&study(&["mu-torere", "mu-torere:centre_rule=free"], 250, None));
    for (metric, verdict) in
        [(Metric::FirstMoveAdvantage, Verdict::Higher), (Metric::MeanTurns, Verdict::Lower)]
    {
        let found = all.iter().filter(|rows| row(rows, &metric).verdict == verdict).count();
        assert!(found >= 950, "the change in {metric} was found {found} times in {SEEDS}");
    }
}
