use super::*;
use crate::testing::{options, variant};
use crate::titles::walks::{reachable, rolled};

fn game(settings: &str) -> CorridorRace {
    CorridorRace::new(&options::<CorridorRace>(settings)).unwrap()
}

/// Where the counters stand after seat 1 rolls `face` with them on `before`.
fn after<const SEATS: usize>(settings: &str, before: [u8; SEATS], face: u32) -> [u8; SEATS] {
    let game = game(&format!("players={SEATS},{settings}"));
    let mut track = game.start();
    Seat::all(SEATS).for_each(|seat| track.segments.set(seat, before[seat.index()]));
    assert_eq!(game.roll(&mut track, face), Turn::Ends);
    std::array::from_fn(|seat| track.segments.get(Seat::new(seat)))
}

#[test]
fn a_counter_that_is_landed_on_goes_back() {
    assert_eq!(after("", [15, 16, 19], 1), [16, 14, 19]);
    assert_eq!(after("setback=5", [18, 20, 20], 2), [20, 15, 15]);
    assert_eq!(after("", [15, 16], 2), [17, 16]);
}

#[test]
fn a_knock_to_the_corridor_or_before_it_leads_to_the_start() {
    assert_eq!(after("", [14, 15, 13], 1), [15, 0, 13]);
    assert_eq!(after("", [0, 5], 5), [5, 0]);
    assert_eq!(after("corridor=0", [0, 5], 5), [5, 3]);
    assert_eq!(after("corridor=0,setback=200", [0, 5], 5), [5, 0]);
}

#[test]
fn counters_that_are_knocked_onto_others_take_them_along() {
    assert_eq!(after("", [21, 22, 20, 18, 15], 1), [22, 16, 16, 16, 15]);
    assert_eq!(after("", [16, 17, 15], 1), [17, 0, 0]);
}

#[test]
fn the_segment_that_the_mover_left_is_free() {
    assert_eq!(after("", [18, 20], 2), [20, 18]);
    assert_eq!(after("", [18, 20, 18], 2), [20, 16, 16]);
}

#[test]
fn the_trap_moves_the_landing() {
    assert_eq!(after("", [22, 14], 3), [14, 0]);
    assert_eq!(after("trap_to=22", [22, 22], 3), [22, 20]);
    assert_eq!(after("trap_to=0", [22, 0, 7], 3), [0, 0, 7]);
    assert_eq!(after("trap=0", [22, 14], 3), [25, 14]);
}

#[test]
fn the_trap_ignores_a_counter_that_is_knocked_onto_it() {
    assert_eq!(after("length=40", [26, 27], 1), [27, 25]);
}

#[test]
fn a_roll_past_the_end_wins_or_does_nothing() {
    assert_eq!(after("", [24, 24], 6), [26, 24]);
    assert_eq!(after("finish=exact", [24, 24], 3), [24, 24]);
    assert_eq!(after("length=200", [199, 3], 6), [200, 3]);

    let game = game("length=4,corridor=0,trap=0,finish=exact");
    let (track, turns) = rolled(&game, &[5, 4]);
    assert_eq!((game.next(&track, &mut ()), turns), (Next::Win(Seat::SECOND), 2));
    assert_eq!(game.evaluate(&track, Seat::SECOND), Some(4));
    assert_eq!(game.picture(&track), "seat 1: segment 0 of 4\nseat 2: segment 4 of 4");
}

#[test]
fn places_beyond_the_track_are_refused_together() {
    for (settings, words) in [
        ("length=25", "no room for trap=25; give 0 to 24"),
        ("length=10", "no room for corridor=13 and trap=25 and trap_to=14"),
        ("trap_to=26", "no room for trap_to=26"),
        ("trap=14", "leads to itself"),
    ] {
        let error = variant::<CorridorRace>(settings).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::NoGame, "{error}");
        assert!(error.to_string().contains(words), "{settings}: {error}");
    }
    for settings in ["length=40", "length=14,trap=0", "trap=5", "trap=0,trap_to=0"] {
        assert!(variant::<CorridorRace>(settings).is_ok(), "{settings}");
    }
}

#[test]
fn a_state_is_no_more_than_the_counters_and_the_seat() {
    assert!(reachable(&game("")).len() <= 2 * 27 * 27);
}
