//! The bots as users meet them: what they pick, how strong they are, and that seeds hold.

#![cfg(test)]

mod amendments;
mod expert;
#[path = "../shared/pig.rs"]
mod pig;
mod secrets;
mod sides;
mod toys;
#[path = "../shared/trees.rs"]
mod trees;

use std::collections::BTreeMap;
use std::ops::Range;

use ludometer_rules::{Cpu, Seat};
use ludometer_sim::replay::{Action, Watcher};
use ludometer_sim::{Bot, End, Registry, Row, Rows, Setup, Simulator, Start};

use crate::pig::Pig;
use crate::toys::{Bet, Counting, Treadmill};
use crate::trees::Trees;

const MAX_TURNS: u32 = 1000;

fn registry() -> Registry {
    Registry::standard()
        .with::<Bet>()
        .with::<Counting>()
        .with::<Pig>()
        .with::<Treadmill>()
        .with::<Trees>()
}

fn set_up(variant: &str, after: Option<&str>) -> Setup {
    let (registry, start) = (registry(), Start { position: None, after: after.map(str::to_owned) });
    registry.set_up(&registry.variant(variant).unwrap(), &start).unwrap()
}

/// The last of `bots` fills the seats that are left.
fn simulator(setup: &Setup, bots: &[&str], max_turns: u32) -> Simulator {
    let mut bots: Vec<Bot> = bots.iter().map(|bot| bot.parse().unwrap()).collect();
    bots.resize(setup.seats(), bots[bots.len() - 1].clone());
    setup.simulator(&bots, 1, max_turns).unwrap()
}

fn rows(simulator: &Simulator, games: u64) -> Rows {
    let mut rows = Rows::default();
    simulator.play(0..games, &mut rows).unwrap();
    rows
}

fn traced(simulator: &Simulator, games: Range<u64>) -> Vec<(Row, u64)> {
    let (mut rows, mut traces) = (Rows::default(), Vec::new());
    simulator.trace(games, &mut rows, &mut traces).unwrap();
    rows.iter().copied().zip(traces).collect()
}

fn play(variant: &str, bots: &[&str], games: u64) -> Rows {
    rows(&simulator(&set_up(variant, None), bots, MAX_TURNS), games)
}

/// The mean score of `bot` over `games` in each seat, with `rival` in the others.
fn score(variant: &str, bot: &str, rival: &str, games: u64) -> f64 {
    let seats = set_up(variant, None).seats();
    let points = Seat::all(seats).flat_map(|seat| {
        let mut bots = vec![rival; seats];
        bots[seat.index()] = bot;
        play(variant, &bots, games).to_vec().into_iter().map(move |row| match row.end() {
            End::Loss => 0.0,
            End::Win => f64::from(row.winner() == seat.number()),
            End::Draw | End::Unfinished => 1.0 / seats as f64,
        })
    });
    points.sum::<f64>() / (games as f64 * seats as f64)
}

/// Each case is the arguments of [`score`], and then the least that it may give.
#[track_caller]
fn assert_scores(cases: &[(&str, &str, &str, u64, f64)]) {
    for &(variant, bot, rival, games, least) in cases {
        let score = score(variant, bot, rival, games);
        assert!(score >= least, "{bot} scores {score} against {rival} in {variant}");
    }
}

/// How often `bot` makes each first move.
fn first_moves(setup: &Setup, bot: &str, games: u64) -> BTreeMap<String, u32> {
    let (openings, mut counts) = (setup.openings().unwrap(), BTreeMap::new());
    for row in rows(&simulator(setup, &[bot], setup.start_turns() + 1), games).iter() {
        *counts.entry(openings[row.opening as usize].clone()).or_default() += 1;
    }
    counts
}

fn moves_made(variant: &str, after: Option<&str>, bot: &str) -> Vec<String> {
    first_moves(&set_up(variant, after), bot, 60).into_keys().collect()
}

/// Holds a count of `games` to within four standard errors of its `chance`.
#[track_caller]
fn assert_share(count: u32, games: u64, chance: f64, what: &str) {
    let expected = games as f64 * chance;
    let is_near = (f64::from(count) - expected).abs() <= 4.0 * (expected * (1.0 - chance)).sqrt();
    assert!(is_near, "{what}: {count} times, not about {expected}");
}

#[test]
fn the_nearer_win_is_taken() {
    // X has a1 and b1, so c1 wins now; b2 threatens twice and wins a turn later.
    for bot in ["greedy", "search:3", "search:9", "mcts:500", "expert:1", "expert:5000"] {
        assert_eq!(moves_made("tic-tac-toe", Some("a1 a2 b1 a3"), bot), ["c1"], "{bot}");
    }
}

#[test]
fn the_later_loss_is_taken() {
    // O is lost whatever it does, but all else than the block at c1 loses at once.
    assert_eq!(moves_made("tic-tac-toe", Some("a1 a2 b1"), "search:9"), ["c1"]);
}

#[test]
fn greedy_sees_a_loss_without_an_evaluation() {
    assert_eq!(moves_made("counting:target=3,avoid=true", None, "greedy"), ["1", "2"]);
}

#[test]
fn a_search_sees_as_many_turns_as_its_depth() {
    // Saying 2 or 3 loses on the fourth turn.
    let variant = "counting:target=9";
    assert_eq!(moves_made(variant, None, "search:4"), ["1"]);
    assert_eq!(moves_made(variant, None, "search:3"), ["1", "2", "3"]);
}

#[test]
fn ties_fall_uniformly() {
    const GAMES: u64 = 900;
    for (variant, bot, ties) in [
        ("counting", "greedy", 3),
        ("counting", "search:3", 3),
        // All first moves draw, though the evaluation has the search try them in a fixed order.
        ("tic-tac-toe", "search:9", 9),
        // No playout gets near the end of this count, so all are worth the same.
        ("counting", "mcts:2", 3),
        ("counting", "mcts:8", 3),
        ("counting", "expert:20", 3),
    ] {
        let counts = first_moves(&set_up(variant, None), bot, GAMES);
        assert_eq!(counts.len(), ties, "{bot}");
        counts.into_values().for_each(|count| assert_share(count, GAMES, 1.0 / ties as f64, bot));
    }
}

#[test]
fn noise_is_the_chance_of_a_random_move() {
    const GAMES: u64 = 4000;
    let setup = set_up("take-away:matches=4", None);
    for bot in ["greedy:", "search:2,", "mcts:100,"] {
        for noise in [0.0, 0.2, 0.7, 1.0] {
            let bot = format!("{bot}noise={noise}");
            // A random move is the winning one a quarter of the time.
            assert_share(first_moves(&setup, &bot, GAMES)["4"], GAMES, 1.0 - 0.75 * noise, &bot);
        }
    }
}

#[test]
fn an_opening_is_so_many_random_turns_of_the_bots_own() {
    let games = |variant, bots: &[&str], turns| {
        traced(&simulator(&set_up(variant, None), bots, turns), 0..40)
    };
    // A turn of Pig has many decisions, or none.
    for variant in ["checkers", "pig"] {
        for bot in ["greedy:opening=2", "expert:20,opening=2"] {
            let (bots, random) = ([bot, "random"], ["random"]);
            assert_eq!(games(variant, &bots, 4), games(variant, &random, 4), "{bot} in {variant}");
            assert_ne!(games(variant, &bots, 5), games(variant, &random, 5), "{bot} in {variant}");
        }
    }
    assert!(!"perfect:opening=1".parse::<Bot>().unwrap().is_perfect());
}

#[test]
fn every_bot_plays_the_same_games_however_they_are_run() {
    const GAMES: u64 = 4;
    for spec in registry().titles() {
        for bot in ["greedy", "search:2", "mcts:8", "search:2,noise=0.3", "expert:60,opening=1"] {
            let what = format!("{bot} in {}", spec.name);
            let simulator = simulator(&set_up(&spec.name, None), &[bot], 120);
            let replays = traced(&simulator, 0..GAMES);
            assert!(
                replays.iter().map(|&(row, _)| row).eq(rows(&simulator, GAMES).to_vec()),
                "{what}"
            );

            let portable = simulator.on(Cpu::PORTABLE);
            for (game, replay) in (0..).zip(replays) {
                assert_eq!(traced(&portable, game..game + 1), [replay], "{what}");
            }
        }
    }
}

/// If this fails, a bot's games have changed, which calls for a new `Bot::revision`.
#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    let digest = |bot| {
        let variants = ["counting:target=30", "counting", "pig:players=3"];
        let replays = variants
            .into_iter()
            .flat_map(|variant| traced(&simulator(&set_up(variant, None), &[bot], 30), 0..3));
        replays.fold(0, |digest, (_, trace)| digest ^ trace as u32)
    };
    assert_eq!(
        ["greedy", "search:3,noise=0.1", "mcts:30"].map(digest),
        [0xef2a_a7bd, 0x6344_e4e6, 0x5374_7a85]
    );
}

#[test]
fn skill_tells() {
    assert_scores(&[
        ("checkers", "search:4", "random", 40, 0.95),
        ("mill", "search:3", "random", 40, 0.95),
        ("checkers", "search:6", "search:2", 12, 0.7),
        ("checkers", "mcts:400", "mcts:25", 10, 0.8),
        ("ludo:classic,players=2", "greedy", "random", 300, 0.65),
        ("chinese-checkers", "mcts:200", "greedy:noise=0.5", 5, 0.8),
        ("take-away:matches=12,max_take=3,players=3", "mcts:200", "random", 50, 0.6),
        ("pig", "search:3", "random", 50, 0.7),
        ("pig:players=3", "search:2", "random", 50, 0.55),
        ("pig:judged=false", "mcts:100", "random", 50, 0.65),
    ]);
}

#[test]
fn a_search_to_the_end_never_loses_a_drawn_game() {
    assert!(play("tic-tac-toe", &["search:9", "random"], 50).iter().all(|row| row.winner() != 2));
    assert!(play("tic-tac-toe", &["random", "search:9"], 50).iter().all(|row| row.winner() != 1));
}

#[test]
fn bots_finish_chinese_checkers() {
    for variant in ["chinese-checkers:players=2", "chinese-checkers:players=3"] {
        for (bot, games) in [("greedy", 500), ("search:2", 4), ("mcts:200", 4)] {
            let wins = play(variant, &[bot], games).iter().filter(|r| r.end() == End::Win).count();
            assert!(wins as f64 >= 0.99 * games as f64, "{bot} finishes {wins} of {variant}");
        }
    }
}

struct Moves(Vec<String>);

impl Watcher for Moves {
    fn step(&mut self, _: Seat, action: Action<'_>) {
        if let Action::Move { notation, .. } = action {
            self.0.push(notation.to_owned());
        }
    }
}

#[test]
fn greedy_takes_the_mean_over_a_roll_in_mid_turn() {
    // A roll gains 20/6 on average and loses a sixth of the stake. Only first turns are looked at,
    // as no win is in sight in them.
    let simulator = simulator(&set_up("pig", None), &["greedy"], 1);
    let (mut highest_roll, mut lowest_hold) = (0, u32::MAX);
    let mut moves = Moves(Vec::new());
    simulator.replay(0..500, &mut moves).unwrap();
    for notation in moves.0 {
        match notation.split_once('@').unwrap() {
            ("roll", stake) => highest_roll = highest_roll.max(stake.parse().unwrap()),
            (_, stake) => lowest_hold = lowest_hold.min(stake.parse().unwrap()),
        }
    }
    assert_eq!((highest_roll, lowest_hold), (20, 20));
}

#[test]
fn a_lone_player_makes_for_the_end() {
    let turns = |bot| play("pig:players=1", &[bot], 200).iter().map(|row| row.turns).sum::<u32>();
    let at_random = turns("random");
    for bot in ["greedy", "search:3", "mcts:100"] {
        let turns = turns(bot);
        assert!(10 * turns < 9 * at_random, "{bot} takes {turns} turns, and random {at_random}");
    }
}

#[test]
fn the_deepest_search_of_a_long_turn_fits_a_small_stack() {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let rows = thread.spawn(|| play("treadmill", &["search:32"], 1)).unwrap().join().unwrap();
    assert_eq!((rows[0].winner(), rows[0].turns), (1, 1));
}
