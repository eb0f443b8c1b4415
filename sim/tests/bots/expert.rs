//! `expert`: quick forms of the figures in docs/bots.md.

use itertools::Itertools;

use super::*;

fn ending(variant: &str, position: &str) -> Setup {
    let (registry, start) = (registry(), Start { position: Some(position.into()), after: None });
    registry.set_up(&registry.variant(variant).unwrap(), &start).unwrap()
}

#[test]
fn it_beats_the_other_bots() {
    assert_scores(&[
        ("checkers", "expert:600", "search:6", 10, 0.7),
        ("checkers:russian", "expert:300", "search:4", 10, 0.7),
        ("mill", "expert:450", "search:4", 25, 0.65),
        ("tac-tix", "expert:1000", "search:3", 20, 0.7),
        ("nim:piles=5+7+9+11", "expert:1000", "search:4", 20, 0.8),
        ("chinese-checkers", "expert:10", "search:2", 5, 0.8),
        ("ludo:classic,players=2", "expert:30", "random", 50, 0.75),
        ("pig", "expert:100", "random", 30, 0.7),
        // With no evaluation, or with rivals who could win together, it goes by playouts.
        ("pig:judged=false", "expert:800", "random", 20, 0.65),
        ("take-away:matches=12,max_take=3,players=3", "expert:1600", "random", 50, 0.6),
    ]);
}

#[test]
fn eight_times_the_nodes_beat_it() {
    assert_scores(&["checkers", "mill"].map(|it| (it, "expert:400", "expert:50", 20, 0.65)));
}

#[test]
fn two_kings_beat_one_against_the_best_defence() {
    for position in ["B:WK32:BK1,K5", "B:WK1:BK14,K32", "B:WK28:BK3,K4"] {
        let bots = ["expert:200000", "expert:20000"];
        let rows = rows(&simulator(&ending("checkers", position), &bots, MAX_TURNS), 2);
        assert!(rows.iter().all(|row| row.winner() == 1), "{position}: {rows:?}");
    }
}

/// It may still change a sure draw for one king against one, where it sees a slight edge.
#[test]
fn it_loses_no_ending_to_put_off_a_draw() {
    let setup = ending("checkers:quiet_limit=10", "B:WK32:BK1,K5");
    let rows = rows(&simulator(&setup, &["expert:2000"], MAX_TURNS), 40);
    assert!(rows.iter().all(|row| row.winner() != 2), "{rows:?}");
    assert!(rows.iter().filter(|row| row.turns > 10).count() <= 8, "{rows:?}");
}

#[test]
fn it_gets_the_value_of_a_small_game_from_either_seat() {
    for (variant, nodes) in [
        ("tac-tix:rows=4,cols=4", 1_000_000),
        ("tic-tac-toe", 10_000),
        ("tic-tac-toe:misere=true", 10_000),
        ("tic-tac-toe:rows=3,cols=4", 10_000),
        ("nim:marienbad", 10_000),
        ("take-away", 30_000),
        ("pong-hau-ki", 1000),
        ("madelinette", 1000),
        ("mu-torere", 1000),
        ("mu-torere:centre_rule=free", 1000),
    ] {
        let (setup, bot) = (set_up(variant, None), &*format!("expert:{nodes}"));
        let winners = |bots: &[&str]| {
            rows(&simulator(&setup, bots, 60), 3).iter().map(|row| row.winner()).collect_vec()
        };
        let perfect = winners(&["perfect"]);
        // It would only spend its whole budget in a seat that is lost.
        if perfect[0] != 2 {
            assert_eq!(winners(&[bot, "perfect"]), perfect, "{variant}");
        }
        if perfect[0] != 1 {
            assert_eq!(winners(&["perfect", bot]), perfect, "{variant}");
        }
    }
}

#[test]
fn its_games_against_itself_differ() {
    for variant in ["checkers", "mill"] {
        let games = traced(&simulator(&set_up(variant, None), &["expert:200"], 40), 0..30);
        let distinct = games.iter().map(|&(_, trace)| trace).unique().count();
        assert!(distinct >= 27, "{distinct} in {variant}");
    }
}

#[test]
fn a_table_that_has_grown_leaves_no_trace_in_the_next_game() {
    for variant in ["checkers", "mill", "ludo:classic", "pig:judged=false"] {
        let simulator = simulator(&set_up(variant, None), &["expert:1000"], 24);
        let (together, portable) = (traced(&simulator, 0..3), simulator.on(Cpu::PORTABLE));
        assert_eq!(traced(&portable, 2..3), together[2..], "{variant}");
    }
}

#[test]
fn the_longest_line_fits_a_small_stack() {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let rows = thread.spawn(|| play("treadmill", &["expert:100000"], 1)).unwrap().join().unwrap();
    assert_eq!((rows[0].winner(), rows[0].turns), (1, 1));
}

/// If this fails, its games have changed, which calls for a new `Bot::revision`.
#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    let digest = |variant| {
        let replays = traced(&simulator(&set_up(variant, None), &["expert:200"], 120), 0..2);
        replays.iter().fold(0, |digest, &(_, trace)| digest ^ trace as u32)
    };
    assert_eq!(
        ["checkers", "checkers:russian", "mill", "pig:players=3", "counting"].map(digest),
        [4294368323, 121645914, 296893391, 598267079, 829574094]
    );
}
