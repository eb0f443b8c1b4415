//! Lanes play the very games of the loop. This is tested here, where they are compiled to vectors.

use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::Cpu;
use ludometer_sim::{Bot, Registry, Rows, Setup, Simulator, Start, Wanted};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::Workspace;

const WITH_KERNELS: [&str; 3] = ["checkers", "mill", "ludo"];
/// Keeps the building of graphs quick.
const MAX_MOVES: u64 = 150_000;

/// All that may differ between runs of one variant.
#[derive(Debug)]
struct Case {
    seed: u64,
    games: Range<u64>,
    /// The turns that the cap allows after the start.
    turns: u32,
    opening: Vec<Index>,
}

fn cases() -> impl Strategy<Value = Case> {
    let turns = prop_oneof![1..20_u32, 20..300_u32, Just(2000)];
    let opening = prop_oneof![Just(Vec::new()), prop::collection::vec(any::<Index>(), 1..24)];
    (
        any::<u64>(),
        0..1_u64 << 40,
        prop_oneof![9 => 64..500_u64, 1 => 1000..1200_u64],
        turns,
        opening,
    )
        .prop_map(|(seed, first, count, turns, opening)| Case {
            seed,
            games: first..first + count,
            turns,
            opening,
        })
}

/// Positions of checkers, often with many kings and long captures.
fn positions() -> impl Strategy<Value = String> {
    let squares = prop::collection::vec(0..9_usize, 32);
    (select(&["W", "B"][..]), squares).prop_map(|(mover, squares)| {
        let side = |man, king| {
            let own = (1..).zip(&squares).filter(|&(_, &it)| it == man || it == king);
            let is_king = |square, it| it == king || !(5..=28).contains(&square);
            own.map(|(at, &it)| format!("{}{at}", if is_king(at, it) { "K" } else { "" })).join(",")
        };
        format!("{mover}:W{}:B{}", side(0, 1), side(2, 3))
    })
}

fn draw<T>(runner: &mut TestRunner, strategy: impl Strategy<Value = T>) -> T {
    strategy.new_tree(runner).unwrap().current()
}

/// The game after the moves of `opening`, as far as it has them; `None` if that is no game.
fn set_up(variant: &str, position: Option<String>, opening: &[Index]) -> Option<Setup> {
    let registry = Registry::standard().with::<crate::pig::Pig>();
    let (variant, mut after) = (registry.variant(variant).ok()?, Vec::new());
    let mut setup =
        registry.set_up(&variant, &Start { position: position.clone(), after: None }).ok()?;
    for index in opening {
        let moves = setup.openings().unwrap();
        if moves.is_empty() {
            break;
        }
        after.push(index.get(&moves).clone());
        let start = Start { position: position.clone(), after: Some(after.join(" ")) };
        let later = registry.set_up(&variant, &start).unwrap();
        if later.openings().unwrap().is_empty() {
            break;
        }
        setup = later;
    }
    Some(setup)
}

fn rows(simulator: &Simulator, games: &Range<u64>) -> Rows {
    let mut rows = Rows::default();
    simulator.play(games.clone(), &mut rows).unwrap();
    rows
}

fn counted(simulator: &Simulator, games: &Range<u64>) -> impl PartialEq + use<> {
    let mut rows = Rows::default();
    let tallies = simulator.tally(games.clone(), &mut rows).unwrap();
    (rows, tallies.names().to_vec(), tallies.rows().to_vec(), tallies.places().clone())
}

/// Holds the lanes against the loop on every instruction set, and says whether there were any.
fn compare(variant: &str, position: Option<String>, bots: &[&str], case: &Case) -> bool {
    let Some(setup) = set_up(variant, position, &case.opening) else { return false };
    let names = bots.iter().cycle().take(setup.seats());
    let bots =
        names.map(|name| Bot::among(name, &setup.variant().spec().strategy_names()).unwrap());
    let bots = bots.collect_vec();
    let Ok(by_loop) = setup.simulator(&bots, case.seed, setup.start_turns() + case.turns) else {
        return false;
    };
    let Some(in_lanes) = by_loop.clone().in_lanes(Wanted::Rows, MAX_MOVES).unwrap() else {
        return false;
    };
    let expected = rows(&by_loop, &case.games);
    for cpu in Cpu::available() {
        let found = rows(&in_lanes.clone().on(cpu), &case.games);
        let wrong = found
            .iter()
            .zip_eq(expected.iter())
            .find_position(|(found, expected)| found != expected);
        assert_eq!(wrong, None, "{variant} {:?} {bots:?} {case:?} {cpu:?}", setup.start());
    }
    if let Some(in_lanes) = by_loop.clone().in_lanes(Wanted::Tallies, MAX_MOVES).unwrap() {
        let expected = counted(&by_loop, &case.games);
        for cpu in Cpu::available() {
            let found = counted(&in_lanes.clone().on(cpu), &case.games);
            assert!(found == expected, "{variant} {:?} {bots:?} {case:?} {cpu:?}", setup.start());
        }
    }
    true
}

/// Compares random cases of the variants that are drawn, until `wanted` of them have had lanes.
fn compare_many(
    wanted: usize,
    mut variant: impl FnMut(&mut TestRunner) -> (String, Option<String>),
) {
    let mut runner = TestRunner::deterministic();
    let tries = (0..100 * wanted).filter(|_| {
        let (variant, position) = variant(&mut runner);
        compare(&variant, position, &["random"], &draw(&mut runner, cases()))
    });
    assert_eq!(
        tries.take(wanted).count(),
        wanted,
        "too few have lanes: {:?}",
        variant(&mut runner)
    );
}

#[test]
fn kernels_play_the_games_of_the_loop_in_any_mix_of_options() {
    let registry = Registry::standard();
    for title in WITH_KERNELS {
        let variants = crate::mixes::variants(registry.title(title).unwrap());
        compare_many(120, |runner| (draw(runner, &variants), None));
    }
}

#[test]
fn every_preset_has_its_kernel() {
    let (registry, mut runner) = (Registry::standard(), TestRunner::deterministic());
    for title in WITH_KERNELS {
        let presets = registry.title(title).unwrap().presets.iter().map(|preset| preset.name);
        let tables: &[_] = if title == "ludo" { &["", "players=2", "players=3"] } else { &[""] };
        for (preset, table) in presets.chain([""]).cartesian_product(tables) {
            let variant =
                format!("{title}:{}", [preset, table].iter().filter(|it| !it.is_empty()).join(","));
            let case = Case { turns: 10_000, ..draw(&mut runner, cases()) };
            assert!(compare(&variant, None, &["random"], &case), "{variant}");
        }
    }
}

#[test]
fn the_kernel_of_checkers_plays_from_any_position() {
    let presets = select(&["english", "long-jump", "russian", "pool", "brazilian"][..]);
    compare_many(80, |runner| {
        (format!("checkers:{}", draw(runner, &presets)), Some(draw(runner, positions())))
    });
}

#[test]
fn graphs_play_the_games_of_the_loop_in_any_mix_of_options() {
    let registry = Registry::standard().with::<crate::pig::Pig>();
    let is_small = |name: &&str| !WITH_KERNELS.contains(name) && *name != "chinese-checkers";
    for title in registry.titles().map(|spec| &*spec.name).filter(is_small) {
        let variants = crate::mixes::variants(registry.title(title).unwrap());
        compare_many(12, |runner| (draw(runner, &variants), None));
    }
}

#[test]
fn graphs_serve_any_table_and_the_bots_that_go_by_the_position() {
    let mut runner = TestRunner::deterministic();
    for (variant, bots) in [
        ("nim:piles=3+4+5", &["perfect:noise=0.1"][..]),
        ("nim:piles=1+3+5+7", &["perfect:noise=0.3", "random"]),
        ("nim:misere,piles=1+1+4", &["perfect", "perfect:noise=0.9"]),
        ("take-away:players=8", &["random"]),
        ("take-away:players=3", &["greedy:noise=0.2", "random"]),
        ("tic-tac-toe", &["greedy", "perfect:noise=0.05"]),
        ("tic-tac-toe:pie=true,draw_after=7", &["random", "greedy"]),
        ("madelinette", &["perfect:noise=0.2"]),
        ("ludo:classic,players=2,pawns=1", &["leader:noise=0.5", "aggressive"]),
        ("pig:goal=7,players=3", &["greedy:noise=0.1"]),
        ("snakes-and-ladders", &["random"]),
    ] {
        for _ in 0..6 {
            assert!(compare(variant, None, bots, &draw(&mut runner, cases())), "{variant}");
        }
    }
}

#[test]
fn graphs_count_the_tallies_of_the_small_titles() {
    for variant in
        ["snakes-and-ladders", "tic-tac-toe", "nim", "corridor-race", "take-away:players=8"]
    {
        let setup = set_up(variant, None, &[]).unwrap();
        let by_loop = setup.simulator(&vec![Bot::RANDOM; setup.seats()], 1, 10_000).unwrap();
        let in_lanes =
            by_loop.clone().in_lanes(Wanted::Tallies, MAX_MOVES).unwrap().expect(variant);
        assert!(counted(&in_lanes, &(0..3000)) == counted(&by_loop, &(0..3000)), "{variant}");
    }
}

#[test]
fn the_variable_forces_each_instruction_set_and_changes_no_digest() {
    let workspace = Workspace::new();
    let run = |cpu: &str| {
        let line = "run nim:marienbad ludo:classic mill checkers --games 20k --no-report --json";
        workspace
            .command(&format!("{line} --out out-{cpu}"))
            .env("LUDOMETER_CPU", cpu)
            .output()
            .unwrap()
    };
    let digests = |cpu| crate::support::digests(&serde_json::from_slice(&run(cpu).stdout).unwrap());
    let has = |feature: fn(Cpu) -> bool| Cpu::available().into_iter().any(feature);
    let expected = digests("scalar");
    for (cpu, is_offered) in
        [("portable", true), ("avx2", has(Cpu::has_avx2)), ("avx512", has(Cpu::has_avx512))]
    {
        if is_offered {
            assert_eq!(digests(cpu), expected, "{cpu}");
        }
    }
    let refused = run("sse9");
    assert_eq!(refused.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&refused.stderr)
            .contains("LUDOMETER_CPU=sse9 is not a known value")
    );
}
