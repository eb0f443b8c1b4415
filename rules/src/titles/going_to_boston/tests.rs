use super::*;
use crate::testing::options;
use crate::titles::walks::{reachable, rolled};

fn game(settings: &str) -> GoingToBoston {
    GoingToBoston::new(&options::<GoingToBoston>(settings))
}

/// What happens after `faces`, and the turns played so far.
fn after(settings: &str, faces: &[u32]) -> (Next, usize) {
    let game = game(settings);
    let (state, turns) = rolled(&game, faces);
    (game.next(&state, &mut ()), turns)
}

fn roll_of(seat: usize) -> Next {
    Next::Roll { seat: Seat::new(seat - 1), sides: 6 }
}

#[test]
fn a_turn_keeps_one_highest_die_of_each_throw() {
    let game = game("");
    let (state, turns) = rolled(&game, &[5, 2, 5, 1, 3, 2, 1, 4, 1]);
    assert_eq!(turns, 1);
    assert_eq!(
        game.picture(&state),
        "seat 1: rounds taken 0, leads with 10\nseat 2: rounds taken 0, set aside 4, dice in hand 2"
    );
}

#[test]
fn only_tied_leaders_play_on() {
    let settings = "players=4,rounds=1,dice=1";
    assert_eq!(after(settings, &[3, 5, 5, 5]), (roll_of(2), 4));
    assert_eq!(after(settings, &[3, 5, 5, 5, 2, 1, 2, 1]), (roll_of(4), 8));
    assert_eq!(after(settings, &[3, 5, 5, 5, 2, 1, 2, 1, 2]), (Next::Win(Seat::new(3)), 9));
}

#[test]
fn every_round_is_played_though_the_winner_is_known() {
    let game = game("dice=1");
    let (state, _) = rolled(&game, &[6, 1, 6, 1]);
    assert_eq!(game.next(&state, &mut ()), roll_of(1));
    assert_eq!(game.evaluate(&state, Seat::SECOND), Some(-2));
    assert_eq!(after("dice=1", &[6, 1, 6, 1, 1, 6]), (Next::Win(Seat::FIRST), 6));
}

#[test]
fn those_who_tie_for_the_most_rounds_play_one_more() {
    let settings = "players=3,rounds=2,dice=1";
    assert_eq!(after(settings, &[1, 6, 1, 1, 1, 6]), (roll_of(2), 6));
    assert_eq!(after(settings, &[1, 6, 1, 1, 1, 6, 4, 4, 5, 3]), (Next::Win(Seat::SECOND), 10));
}

#[test]
fn the_largest_game_overflows_nothing() {
    let game = game("players=8,rounds=250,dice=6,sides=20");
    let round = [[19; 21].repeat(7), vec![20; 21]].concat();
    let (state, turns) = rolled(&game, &round.repeat(250));
    assert_eq!((game.next(&state, &mut ()), turns), (Next::Win(Seat::new(7)), 2000));
    assert!(game.facts().fewest_states > 1 << 60);
}

#[test]
fn the_declared_states_are_reached_and_the_default_game_is_small() {
    for settings in ["", "players=4,dice=1,sides=2", "players=3,rounds=5,dice=2,sides=3"] {
        let game = game(settings);
        let states = reachable(&game).len() as u64;
        assert!((game.facts().fewest_states..10_000).contains(&states), "{settings}: {states}");
    }
}
