//! The short cuts against the plain graph, and the graph's solvers on cases that no title has.

use itertools::{Itertools, iproduct};
use ludometer_rules::{End, Ending, Inputs, Mover, Removal, Seat, Seats, Sides, Turn};

use super::graph::{Edge, Graph, Lists, Node, Nodes, ROOT};
use super::leads::Leads;
use super::random::Span;
use super::subject::{Hints, Outline};
use super::*;
use crate::{Registry, Start};

/// A game without its theory and its short cuts.
struct Plain<'a>(&'a dyn Subject);

impl Subject for Plain<'_> {
    fn outline(&self) -> Outline {
        Outline { start: Hints { winner: None, items: None }, ..self.0.outline() }
    }

    fn first_moves(&self) -> Vec<(String, Hints)> {
        self.0.first_moves()
    }

    fn removal(&self) -> Option<Removal> {
        None
    }

    fn graph(&self, budget: &mut Budget) -> Result<Graph, Excess> {
        self.0.graph(budget)
    }

    fn grade(&self, games: Games<'_>, budget: &mut Budget) -> Result<Graded, Excess> {
        self.0.grade(games, budget)
    }

    fn solo_graph(&self, _: Seat, _: &mut Budget) -> Option<Result<Graph, Excess>> {
        None
    }
}

fn solve(game: &dyn Subject, unlimited: Option<Unlimited<'_>>, limits: Limits) -> Solution {
    Solver::new(game, unlimited, limits, &|_| {}).unwrap().solve(false).unwrap()
}

fn exact_if_cheap(
    game: &dyn Subject,
    unlimited: Option<Unlimited<'_>>,
    max_turns: u32,
    states: u64,
) -> Option<RandomPlay> {
    Solver::new(game, unlimited, Limits::cheap(states), &|_| {})?.exact(max_turns)
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-10, "{found} is not {expected}");
}

fn assert_alike(a: &RandomPlay, b: &RandomPlay) {
    assert_near(a.unfinished, b.unfinished);
    assert_near(a.starter_score.unwrap_or(0.0), b.starter_score.unwrap_or(0.0));
    assert!(a.has_even_rounds && b.has_even_rounds);
    assert_near(a.mean_turns.unwrap_or(0.0), b.mean_turns.unwrap_or(0.0));
    for (a, b) in a.lengths.iter().zip(&b.lengths) {
        assert_eq!(a.turns, b.turns);
        a.wins.iter().zip_eq(&b.wins).for_each(|(&a, &b)| assert_near(a, b));
    }
}

fn assert_short_cuts_agree(registry: &Registry, variant: &str, after: &str) {
    let start = Start { after: (!after.is_empty()).then(|| after.to_owned()), position: None };
    let setup = registry.set_up(&registry.variant(variant).unwrap(), &start).unwrap();
    let subjects = [setup.subject(), &Plain(setup.subject())];
    let [quick, plain] = subjects.map(|game| solve(game, None, Limits::default()));
    assert_eq!(quick.perfect, plain.perfect, "{variant} {after}");
    assert_alike(&quick.random_play.unwrap(), &plain.random_play.unwrap());
    let [quick, plain] = subjects.map(|game| exact_if_cheap(game, None, 7, 1 << 20).unwrap());
    assert_alike(&quick, &plain);
}

#[test]
fn the_theory_of_nim_equals_the_solver() {
    let registry = Registry::standard();
    let piles = (1..=4).flat_map(|piles| (1..=5).combinations_with_replacement(piles));
    for (piles, last, alone) in iproduct!(piles, ["wins", "loses"], [true, false]) {
        let variant =
            format!("nim:piles={},last={last},last_alone={alone}", piles.iter().join("+"));
        assert_short_cuts_agree(&registry, &variant, "");
    }
    assert_short_cuts_agree(&registry, "nim", "1:2");
}

#[test]
fn the_theory_of_nim_under_the_pie_rule_equals_the_solver() {
    let registry = Registry::standard();
    let piles = (1..=3).flat_map(|piles| (1..=4).combinations_with_replacement(piles));
    for (piles, last, alone) in iproduct!(piles, ["wins", "loses"], [true, false]) {
        let piles = piles.iter().join("+");
        let variant = format!("nim:pie=true,piles={piles},last={last},last_alone={alone}");
        assert_short_cuts_agree(&registry, &variant, "");
    }
    for after in ["1:2", "1:2 keep", "1:2 swap", "3:1 swap 1:3"] {
        assert_short_cuts_agree(&registry, "nim:pie=true", after);
    }
}

#[test]
fn a_limit_is_solved_alike_whether_or_not_the_states_count_turns() {
    let registry = Registry::standard();
    let games = [
        ("tic-tac-toe:line=2", None),
        ("nim:piles=2+3+4", Some("1:1")),
        ("tac-tix:rows=2,cols=3", None),
        ("checkers:size=6,rows=1,quiet_limit=0", None),
        ("snakes-and-ladders:players=2,squares=20,jumps=3-11+17-2", None),
    ];
    for ((game, after), pie, limit) in iproduct!(games, [false, true], 2..=5) {
        let variant = registry.variant(&format!("{game},pie={pie},draw_after={limit}")).unwrap();
        let start = Start { after: after.map(str::to_owned), position: None };
        let setup = registry.set_up(&variant, &start).unwrap();
        let limits = Limits::states(20_000);
        let counted = solve(setup.subject(), None, limits);
        let quick = solve(setup.subject(), setup.unlimited(), limits);
        assert_eq!(quick.perfect, counted.perfect, "{variant}");
        let [quick, counted] = [quick, counted].map(|it| it.random_play.unwrap());
        assert_alike(&quick, &counted);
        assert_near(quick.draws, counted.draws);
        let capped = exact_if_cheap(setup.subject(), None, 3, 20_000).unwrap();
        let quick = exact_if_cheap(setup.subject(), setup.unlimited(), 3, 20_000).unwrap();
        assert_alike(&quick, &capped);
    }
}

#[test]
fn the_theory_of_take_away_equals_the_solver() {
    let registry = Registry::standard();
    for (matches, most, last) in iproduct!(1..=25, 1..=7, ["wins", "loses"]) {
        let variant = format!("take-away:matches={matches},max_take={most},last={last}");
        assert_short_cuts_agree(&registry, &variant, "");
    }
}

#[test]
fn a_removal_game_equals_its_graph() {
    let registry = Registry::standard();
    for (rows, cols, last) in iproduct!(1..=6, 1..=8, ["wins", "loses"]) {
        if rows * cols <= 12 {
            let variant = format!("tac-tix:rows={rows},cols={cols},last={last}");
            assert_short_cuts_agree(&registry, &variant, "");
        }
    }
    // These leave all of the symmetries, one, and none, and either seat to move.
    for after in ["a1 a4 d1 d4", "a1-d1", "a1-c1 b3"] {
        assert_short_cuts_agree(&registry, "tac-tix:rows=4,cols=4", after);
    }
    assert_short_cuts_agree(&registry, "tac-tix:rows=8,cols=3", "a1-a8 b1-b5");
}

#[test]
fn a_race_equals_its_graph() {
    let registry = Registry::standard();
    for variant in [
        "snakes-and-ladders:squares=12,jumps=3-9+11-2,players=3,head_start=2",
        "snakes-and-ladders:squares=15,jumps=4-13+14-1,six_again=true,finish=bounce",
        // Whoever falls to square 1 or 2 is there for good.
        "snakes-and-ladders:squares=9,sides=2,jumps=1-5+3-2+4-2+7-1,players=3",
        "snakes:squares=12,jumps=9-0,miss=4-2+7-1,again=2+6,six_again=true,players=3,starts=4+0+6",
        "snakes:squares=11,dice=2,sides=3,jumps=3-7,miss=7-1,again=5,finish=bounce,starts=0+1",
        // A counter on square 8 or 9 is stuck.
        "snakes:squares=10,dice=3,sides=2,jumps=none,miss=4-1",
        "ludo:players=2,pawns=1,track=52,six_again=true,three_sixes=true",
        "ludo:players=2,pawns=1,entry=six,tries=3,six_again=true",
    ] {
        assert_short_cuts_agree(&registry, variant, "");
    }
}

const FIRST: Node = Node::Choice(Seat::FIRST);
const SECOND: Node = Node::Choice(Seat::SECOND);
const WON: Node = Node::End(Ending::new(End::Win, Seats::only(Seat::FIRST)));
const LOST: Node = Node::End(Ending::new(End::Win, Seats::only(Seat::SECOND)));

/// A graph in which every edge is a turn.
fn graph(nodes: &[(Node, &[u32])]) -> Graph {
    let (mut kinds, mut edges) = (Nodes::default(), Lists::new());
    for &(node, targets) in nodes {
        kinds.push(node, (!targets.is_empty()).then_some(Mover::Seat(Seat::FIRST)), None);
        targets.iter().for_each(|&target| edges.push(Edge::new(target, Turn::Ends)));
        edges.close();
    }
    Graph::new(Sides::of_seats(2), kinds, edges)
}

fn leads_with_dice(graph: &Graph) -> Leads<'_> {
    Leads::new(graph, Inputs::Both, &mut Budget::silent(Limits::default())).unwrap()
}

#[test]
fn players_who_would_both_rather_pass_draw() {
    let graph = graph(&[
        (FIRST, &[1, 2]),
        (SECOND, &[0, 3]),
        (Node::Roll, &[4, 5, 5]),
        (Node::Roll, &[4, 4, 5]),
        (WON, &[]),
        (LOST, &[]),
    ]);
    let leads = leads_with_dice(&graph);
    assert_near(leads.by_node[ROOT], 0.0);
    assert_eq!([0, 1].map(|node| leads.policy().moves(node).to_vec()), [[0], [0]]);
}

#[test]
fn a_player_who_is_ahead_does_not_pass_for_ever() {
    for (mover, lead, faces) in [(FIRST, 0.5, [2, 2, 2, 3]), (SECOND, -0.5, [2, 3, 3, 3])] {
        let graph = graph(&[(mover, &[0, 1]), (Node::Roll, &faces), (WON, &[]), (LOST, &[])]);
        let leads = leads_with_dice(&graph);
        assert_near(leads.by_node[ROOT], lead);
        assert_eq!(leads.policy().moves(ROOT), [1]);
    }
}

#[test]
fn a_class_that_cannot_be_left_never_ends() {
    let graph = graph(&[(Node::Roll, &[0, 1, 2, 2]), (WON, &[]), (FIRST, &[3]), (SECOND, &[2])]);
    let span = Span { sides: graph.sides, starter: None, start_turns: 0, max_turns: u32::MAX };
    let play =
        random::follow(&graph, span, &mut Budget::silent(Limits::default())).unwrap().into_play();
    assert_near(play.wins[0], 1.0 / 3.0);
    assert_near(play.unfinished, 2.0 / 3.0);
    assert_near(play.mean_turns.unwrap(), 4.0 / 3.0);
}
