use std::collections::HashMap;

use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::legal_moves;
use crate::testing::{after, options, seeded, written_moves};
use crate::titles::walks::{assert_twins, reachable};

fn game<E: Encoding>(settings: &str) -> Taking<E> {
    Taking::new(&options::<Nim>(settings))
}

fn minimax<G: Game>(game: &G, state: &G::State, known: &mut HashMap<G::State, Seat>) -> Seat {
    let seat = match (known.get(state), game.next(state, &mut G::Moves::default())) {
        (Some(&winner), _) | (_, Next::Win(winner)) => return winner,
        (_, Next::Choose { seat, .. }) => seat,
        (_, other) => panic!("Nim has no {other:?}"),
    };
    let wins = legal_moves(game, state).into_iter().any(|choice| {
        let mut child = state.clone();
        game.play(&mut child, choice);
        minimax(game, &child, known) == seat
    });
    *known.entry(state.clone()).or_insert(if wins { seat } else { seat.opponent() })
}

fn assert_theory_is_minimax(game: &impl Game) {
    let mut known = HashMap::new();
    for state in reachable(game) {
        assert_eq!(game.theory(&state), Some(minimax(game, &state, &mut known)), "{state:?}");
    }
}

#[test]
fn equal_piles_give_distinct_moves() {
    let game = game::<Packed>("piles=2+2");
    assert_eq!(written_moves(&game, &game.start()), ["1:2", "1:1", "2:2", "2:1"]);
}

#[test]
fn last_alone_bars_only_emptying_the_table_of_several_matches() {
    for (settings, moves, legal) in [
        ("piles=1+3", "1:1", &["2:2", "2:1"][..]),
        ("piles=1+3", "1:1 2:2", &["2:1"]),
        ("misere,piles=1+3", "1:1", &["2:3", "2:2", "2:1"]),
    ] {
        let game = game::<Packed>(settings);
        assert_eq!(written_moves(&game, &after(&game, moves)), legal);
    }
}

#[test]
fn the_last_match_wins_for_its_taker_or_for_the_next_seat() {
    for (last, winner) in [("wins", 1), ("loses", 2)] {
        let game = game::<Packed>(&format!("piles=2+1,players=3,last={last}"));
        assert_eq!(game.next(&after(&game, "1:2 2:1"), &mut 0), Next::Win(Seat::new(winner)));
    }
}

#[test]
fn the_theory_is_minimax() {
    let rules = ["normal", "misere", "last=loses"];
    for (rules, piles) in iproduct!(rules, ["4+5+6+7", "1+1+1+1+2+2+3", "64", "17+33"]) {
        let settings = format!("{rules},piles={piles}");
        assert_theory_is_minimax(&game::<Packed>(&settings));
        assert_theory_is_minimax(&game::<Counted>(&settings));
    }
    assert_theory_is_minimax(&game::<Counted>("piles=255+2"));
}

#[test]
fn there_is_no_theory_for_three_players_or_a_lone_last_match_that_wins() {
    for settings in ["players=3", "last=wins"] {
        let game = game::<Packed>(settings);
        assert_eq!(game.theory(&game.start()), None);
    }
    for piles in ["1+3+4", "2+3+5", "4+9+12"] {
        let game = game::<Packed>(&format!("last=wins,piles={piles}"));
        assert_eq!(minimax(&game, &game.start(), &mut HashMap::new()), Seat::SECOND);
    }
}

#[test]
fn the_evaluation_counts_off_single_matches() {
    let game = game::<Packed>("piles=1+1+1+1,players=3");
    let leads = Seat::all(3).map(|seat| game.evaluate(&game.start(), seat).unwrap());
    assert_eq!(leads.collect_vec(), [-100, 100, -100]);
}

#[test]
fn the_largest_piles_are_held_and_drawn() {
    let game = game::<Counted>(&format!("piles={}", ["255"; 16].join("+")));
    let table = after(&game, "16:253 2:255");
    assert_eq!(game.next(&table, &mut 0), Next::Choose { seat: Seat::FIRST, count: 14 * 255 + 2 });
    let picture = game.picture(&table);
    assert!(picture.contains("|... (255)\n 2: (0)\n") && picture.ends_with("\n16: || (2)"));
    assert_eq!(game.facts().fewest_states, u64::MAX);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn packed_and_counted_piles_play_alike(
        mut sizes in vec(prop_oneof![4 => 1..=3_u32, 1 => 1..=64_u32], 1..=MAX_PILES),
        players in 2..=4,
        rules in prop::sample::select(&["normal", "misere", "last=wins", "last=loses"][..]),
        picks: [u32; 32],
    ) {
        while !Packed::fits(&sizes) {
            sizes.pop();
        }
        let settings = format!("{rules},players={players},piles={}", sizes.iter().join("+"));
        assert_twins(&game::<Packed>(&settings), &game::<Counted>(&settings), &picks);
    }
}
