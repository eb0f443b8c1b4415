//! The solver and the `perfect` bot against outside figures, and against the games that are played.

#![cfg(test)]

#[path = "../shared/pig.rs"]
mod pig;
mod sides;
#[path = "../shared/trees.rs"]
mod trees;

use std::cell::Cell;

use ludometer_rules::Seat;
use ludometer_sim::solver::{Limits, Omission, Solution, Value};
use ludometer_sim::{End, Registry, Row, Rows, Setup, Start};

fn set_up(variant: &str, start: &Start) -> Setup {
    let registry = Registry::standard().with::<pig::Pig>().with::<trees::Trees>();
    registry.set_up(&registry.variant(variant).unwrap(), start).unwrap()
}

fn setup(variant: &str) -> Setup {
    set_up(variant, &Start::default())
}

fn after(moves: &str) -> Start {
    Start { after: Some(moves.to_owned()), position: None }
}

fn solve(setup: &Setup) -> Solution {
    setup.solve(Limits::default(), |_| {}).unwrap()
}

fn play(setup: &Setup, bots: &[&str], games: u64, max_turns: u32) -> Rows {
    let bots: Vec<_> = bots.iter().map(|bot| bot.parse().unwrap()).collect();
    let mut rows = Rows::default();
    setup.simulator(&bots, 1, max_turns).unwrap().play(0..games, &mut rows).unwrap();
    rows
}

/// Each line of a data file, as its variant and its other words.
fn entries(text: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut words = line.split(' ');
        (words.next().unwrap(), words.collect())
    })
}

/// Asserts that the share of `rows` that `holds` is within four standard errors of `chance`.
fn assert_share(rows: &[Row], holds: impl Fn(&Row) -> bool, chance: f64) {
    let games = rows.len() as f64;
    let share = rows.iter().filter(|row| holds(row)).count() as f64 / games;
    let margin = 4.0 * (chance * (1.0 - chance) / games).sqrt() + 2.0 / games;
    assert!((share - chance).abs() <= margin, "a share of {share} against a chance of {chance}");
}

#[test]
fn random_play_matches_a_separate_implementation() {
    let rows = include_str!("../data/random_play.txt").lines();
    let exact: Vec<_> = rows.filter_map(|row| row.split_once(" | exact | ")).collect();
    assert!(!exact.is_empty());
    for (variant, figures) in exact {
        let (figures, _sd) = figures.rsplit_once(" | ").unwrap();
        let figures: Vec<&str> = figures.split(' ').filter(|&word| word != "|").collect();
        let play = setup(variant).exact_if_cheap(u32::MAX, Limits::DEFAULT_STATES).unwrap();
        let found =
            [play.wins, vec![play.draws, play.unfinished, play.mean_turns.unwrap()]].concat();
        assert_eq!((found.len(), play.unfinished), (figures.len(), 0.0), "{variant}");
        for (found, expected) in found.iter().zip(figures) {
            let error = (found - expected.parse::<f64>().unwrap()).abs();
            assert!(error < 1e-8 * found.max(1.0), "{variant}: {found} is not {expected}");
        }
    }
}

#[test]
fn perfect_play_matches_a_separate_implementation() {
    for (variant, mut words) in entries(include_str!("../data/perfect_play.txt")) {
        // Too few states for random play in full-size Tac Tix, which is not asked about here.
        let solution = setup(variant).solve(Limits::states(1 << 20), |_| {}).unwrap();
        let mut perfect = solution.perfect.unwrap();
        assert_eq!(serde_json::to_value(perfect.value).unwrap(), words.remove(0), "{variant}");
        if perfect.value == Some(Value::Win) {
            perfect.best_moves.sort();
            words.sort_unstable();
            assert_eq!(perfect.best_moves, words, "{variant}");
        }
    }
}

#[test]
fn exact_lengths_are_those_of_games_cut_at_the_same_cap() {
    let ending = Start { position: Some("W:WK1,K2:BK17".to_owned()), after: None };
    for (setup, cap) in [
        (set_up("tic-tac-toe", &after("b2 a1 c3")), 8),
        (set_up("tac-tix:rows=4,cols=4", &after("b2")), 10),
        (set_up("checkers:size=6,rows=2,quiet_limit=9", &ending), 14),
        (setup("mu-torere"), 30),
        (setup("snakes-and-ladders:six_again=true,head_start=3"), 40),
        (setup("pig:passing=true,goal=12"), 12),
    ] {
        let exact = setup.exact_if_cheap(cap, 1 << 20).unwrap();
        let rows = play(&setup, &["random"; 2], 20_000, cap);
        assert!((exact.finished() + exact.unfinished - 1.0).abs() < 1e-12);
        assert_share(&rows, |row| row.end() == End::Unfinished, exact.unfinished);
        for length in &exact.lengths {
            for (winner, &chance) in (0..).zip([&length.draws].into_iter().chain(&length.wins)) {
                let is_it = |row: &Row| (row.turns, row.winner()) == (length.turns, winner);
                assert_share(&rows, |row| is_it(row) && row.end() != End::Unfinished, chance);
            }
        }
    }
}

#[test]
fn the_value_stays_the_first_seats_after_an_opening() {
    let perfect = solve(&set_up("tic-tac-toe", &after("b2"))).perfect.unwrap();
    assert_eq!((perfect.value, perfect.to_move), (Some(Value::Draw), Seat::SECOND));
    assert_eq!(perfect.best_moves, ["a1", "c1", "a3", "c3"]);
    assert_eq!(set_up("tic-tac-toe", &after("b2 b1 a1")).value_if_cheap(999), Some(Value::Win));
}

#[test]
fn perfect_never_loses_a_drawn_game() {
    for variant in
        ["tic-tac-toe", "tic-tac-toe:misere=true", "pong-hau-ki", "madelinette", "mu-torere"]
    {
        for (bots, rival) in [(["perfect", "random"], 2), (["random", "perfect"], 1)] {
            let rows = play(&setup(variant), &bots, 500, 200);
            assert!(rows.iter().all(|row| row.winner() != rival), "{variant}");
        }
    }
}

#[test]
fn perfect_always_wins_a_won_game() {
    let two_kings = Start { position: Some("W:WK8,K11:BK3".to_owned()), after: None };
    for (setup, winner) in [
        (setup("tic-tac-toe:rows=3,cols=4"), 1),
        (setup("mu-torere:centre_rule=free"), 1),
        (set_up("checkers:size=6,rows=2,quiet_limit=0", &two_kings), 1),
        (setup("take-away:last=loses"), 2),
        (setup("nim:piles=200+100+50+25"), 1),
        (setup("nim:piles=1+3+5+7,last=wins"), 2),
        (setup("tac-tix:rows=4,cols=4"), 2),
        (set_up("tac-tix:rows=3,cols=3", &after("b2")), 1),
    ] {
        for rival in ["random", "perfect"] {
            let bots = if winner == 1 { ["perfect", rival] } else { [rival, "perfect"] };
            let rows = play(&setup, &bots, 200, 100);
            assert!(rows.iter().all(|row| row.winner() == winner), "{}", setup.picture().unwrap());
        }
    }
}

#[test]
fn perfect_picks_evenly_among_the_best_moves_and_among_all_when_lost() {
    for variant in
        ["nim:piles=5+6+7", "nim:marienbad", "tac-tix:rows=3,cols=3", "tic-tac-toe:cols=4"]
    {
        let setup = setup(variant);
        let best = solve(&setup).perfect.unwrap().best_moves;
        let rows = play(&setup, &["perfect"; 2], 4000, 1);
        for (index, opening) in (0..).zip(setup.openings().unwrap()) {
            let chance = if best.contains(&opening) { 1.0 / best.len() as f64 } else { 0.0 };
            assert_share(&rows, |row| row.opening == index, chance);
        }
    }
}

#[test]
fn a_users_game_with_dice_and_choices_has_a_best_score() {
    // With a goal of 2 the mover wins on anything but a 1, so p = 5/6 + (1 − p)/6.
    let shortest = solve(&setup("pig:passing=true,goal=2")).perfect.unwrap();
    assert!((shortest.score - 6.0 / 7.0).abs() < 1e-12);
    assert_eq!((shortest.value, shortest.best_moves), (None, vec!["roll@0".to_owned()]));

    let pig = setup("pig:passing=true,goal=25");
    let rows = play(&pig, &["perfect"; 2], 20_000, 1000);
    assert!(rows.iter().all(|row| row.end() == End::Win));
    assert_share(&rows, |row| row.winner() == 1, solve(&pig).perfect.unwrap().score);
}

#[test]
fn what_is_plainly_too_large_is_refused_before_any_work() {
    for variant in ["checkers", "mill", "chinese-checkers", "tac-tix:rows=8,cols=8", "ludo:classic"]
    {
        let (setup, reports) = (setup(variant), Cell::new(0));
        let refusal = setup.solve(Limits::default(), |_| reports.set(reports.get() + 1));
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains("too large") && message.contains("`run`"), "{message}");
        assert_eq!(reports.get(), 0, "{variant}");
        let refusal = setup.check(&vec!["perfect".parse().unwrap(); setup.seats()], 100);
        assert!(refusal.unwrap_err().to_string().contains("mcts:1000"), "{variant}");
    }
}

#[test]
fn the_limit_on_states_is_exact() {
    // Tic-tac-toe has 5,478 positions.
    let setup = setup("tic-tac-toe");
    assert_eq!(setup.value_if_cheap(5478), Some(Value::Draw));
    assert_eq!((setup.value_if_cheap(5477), setup.exact_if_cheap(100, 5477)), (None, None));
    let message = setup.solve(Limits::states(5477), |_| {}).unwrap_err().to_string();
    assert!(message.contains("5,477") && message.contains("--max-states"), "{message}");
    assert_eq!(
        (setup.value_if_cheap(0), setup.value_if_cheap(u64::MAX)),
        (None, Some(Value::Draw))
    );
}

#[test]
fn one_part_is_given_when_the_other_cannot_be() {
    let big_nim = solve(&setup("nim:piles=255+255+255+255+1"));
    assert_eq!(big_nim.perfect.unwrap().value, Some(Value::Win));
    assert!(matches!(big_nim.random_play, Err(Omission::TooLarge(_))));

    let race = setup("ludo:players=2").solve(Limits::states(5000), |_| {}).unwrap();
    assert!(matches!(race.perfect, Err(Omission::TooLarge(_))) && race.random_play.is_ok());

    for variant in ["nim:players=3", "snakes-and-ladders"] {
        assert!(matches!(solve(&setup(variant)).perfect, Err(Omission::Inapplicable(_))));
    }
}

#[test]
fn perfect_needs_two_sides_at_most_unless_there_is_nothing_to_choose() {
    let refusal = setup("nim:players=3").check(&vec!["perfect".parse().unwrap(); 3], 100);
    assert!(refusal.unwrap_err().to_string().contains("two players"));
    let race = setup("snakes-and-ladders:players=3");
    assert_eq!(play(&race, &["perfect"; 3], 20, 500), play(&race, &["random"; 3], 20, 500));
}

#[test]
fn a_finished_game_is_refused() {
    let over = set_up("take-away:matches=3", &after("3"));
    assert!(over.solve(Limits::default(), |_| {}).unwrap_err().to_string().contains("over"));
    assert_eq!((over.exact_if_cheap(9, 99), over.value_if_cheap(99)), (None, None));
}
