//! The search against one that prunes, orders and merges nothing.

use ludometer_rules::options::Options;
use ludometer_rules::{Host, Title, Turn, legal_moves, titles};

use super::*;
use crate::Registry;
use crate::play::playout::play_out;
use crate::play::streams::Stream;

const POSITIONS: usize = 40;

/// Plain expectiminimax.
fn plain<G: Game>(game: &G, state: &G::State, searcher: Seat, horizon: Horizon) -> Value {
    match game.next(state, &mut G::Moves::default()) {
        Next::Win(seat) => value::of_end(game, state, Outcome::Win(seat), searcher, horizon),
        Next::Draw => 0,
        Next::Choose { seat, .. } if !horizon.is_reached() => {
            let values = plain_moves(game, state, searcher, horizon).into_iter();
            if seat == searcher { values.max() } else { values.min() }.unwrap()
        }
        Next::Roll { sides, .. } if !horizon.before_roll().is_reached() => {
            let values = (1..=sides).map(|face| {
                let mut child = state.clone();
                let turn = game.roll(&mut child, face);
                plain(game, &child, searcher, horizon.before_roll().after_roll(sides, turn))
            });
            values.sum::<Value>() / Value::from(sides)
        }
        Next::Choose { .. } | Next::Roll { .. } => value::of_position(game, state, searcher),
    }
}

fn plain_moves<G: Game>(game: &G, state: &G::State, seat: Seat, horizon: Horizon) -> Vec<Value> {
    let moves = legal_moves(game, state);
    let value = |&choice| {
        let mut child = state.clone();
        let turn = game.play(&mut child, choice);
        plain(game, &child, seat, horizon.after_move(moves.len() as u32, turn))
    };
    moves.iter().map(value).collect()
}

/// Compares the two searches at decisions drawn from random games.
struct Comparison<'a> {
    variant: &'a str,
    options: &'a Options,
    title: &'a str,
    depth: u32,
    compared: usize,
}

impl titles::Visitor for Comparison<'_> {
    fn visit<T: Title>(&mut self) {
        if T::spec().name == self.title {
            T::build(self.options, self).unwrap();
        }
    }
}

impl Host for &mut Comparison<'_> {
    type Output = ();

    fn take<G: Game>(self, game: G) {
        if const { !G::INPUTS.has_choices() } {
            return;
        }
        let mut search = Search::new(&game, self.depth);
        let (mut stream, mut moves, cpu) = (Stream::new(1, 0), G::Moves::default(), Cpu::detect());
        let mut state = game.start();
        while self.compared < POSITIONS {
            match game.next(&state, &mut moves) {
                Next::Choose { seat, count } => {
                    let values = plain_moves(&game, &state, seat, Horizon::new(self.depth));
                    let value = *values.iter().max().unwrap();
                    let best: Vec<_> =
                        (0..count).filter(|&i| values[i as usize] == value).collect();
                    let decision =
                        Decision { game: &game, state: &state, moves: &moves, seat, count, cpu };
                    let found = search.best_of(&decision);
                    let (variant, picture) = (self.variant, game.picture(&state));
                    assert_eq!((found.value, &found.moves), (value, &best), "{variant}\n{picture}");
                    assert_eq!(search.shortlist(&decision).unwrap(), best, "{variant}\n{picture}");
                    self.compared += 1;

                    // One move stops in mid-turn now and then; a few turns more reach the endgames.
                    let choice = decision.nth(stream.below(count));
                    if game.play(&mut state, choice) == Turn::Ends {
                        let turns = stream.below(12);
                        play_out(&game, &mut state, &mut moves, turns, &mut stream, &mut (), cpu);
                    }
                }
                Next::Roll { sides, .. } => _ = game.roll(&mut state, stream.below(sides) + 1),
                Next::Win(_) | Next::Draw => state = game.start(),
            }
        }
    }
}

#[test]
fn alpha_beta_finds_the_value_and_best_moves_of_plain_minimax() {
    let registry = Registry::standard();
    for (variant, deepest) in [
        ("tic-tac-toe", 6),
        ("checkers", 4),
        ("mill", 3),
        ("mu-torere", 8),
        ("nim", 5),
        ("nim:players=3", 4),
        ("take-away:matches=20,max_take=3", 8),
        ("chinese-checkers:players=3", 2),
        ("ludo:classic,players=2", 3),
        ("ludo:classic,players=3", 3),
    ] {
        let parsed = registry.variant(variant).unwrap();
        let (title, options) = (&*parsed.spec().name, parsed.options());
        for depth in 1..=deepest {
            let mut comparison = Comparison { variant, options, title, depth, compared: 0 };
            titles::visit_all(&mut comparison);
            assert_eq!(comparison.compared, POSITIONS, "{variant}");
        }
    }
}

#[test]
fn a_move_and_a_removal_are_one_turn() {
    let horizon = Horizon::new(2).after_move(60, Turn::Continues);
    assert_eq!(horizon.turns(), 2);
    assert_eq!(horizon.after_move(12, Turn::Ends), Horizon::new(1));
}

#[test]
fn dice_with_no_move_between_are_one_throw() {
    let roll = |horizon: Horizon| horizon.before_roll().after_roll(6, Turn::Continues);
    let thrown = roll(roll(Horizon::new(2).after_move(2, Turn::Continues)));
    assert_eq!(thrown.before_roll().turns(), 2);
    assert_eq!(thrown.after_move(2, Turn::Continues).before_roll(), Horizon::new(1));
}

#[test]
fn an_endless_turn_is_charged_every_nine_steps_at_most() {
    let steps = |count| {
        let step = |horizon: &Horizon| Some(horizon.after_move(count, Turn::Continues));
        std::iter::successors(Some(Horizon::new(2)), step).position(|h| h.turns() == 1)
    };
    assert_eq!([1, 2, 16, 17, u32::MAX].map(steps), [9, 9, 3, 2, 1].map(Some));
}
