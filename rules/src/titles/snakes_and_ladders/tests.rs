use proptest::prelude::*;

use super::*;
use crate::board::{BoardOption, BoardReader, Contents, Row};
use crate::options::Declaration;
use crate::testing::{options, seeded, variant};
use crate::titles::walks::rolled;
use crate::{Game, Next};

fn game(settings: &str) -> Race<{ Seat::LIMIT }> {
    Race::new(RaceSetup::new(&options::<SnakesAndLadders>(settings)).unwrap())
}

fn squares(settings: &str, faces: &[u32]) -> Vec<u16> {
    let game = game(settings);
    let (counters, _) = rolled(&game, faces);
    Seat::all(game.seats()).map(|seat| game.square(&counters, seat)).collect()
}

#[test]
fn ladders_lead_up_and_snakes_down() {
    assert_eq!(squares("", &[1, 4]), [38, 14]);
    assert_eq!(squares("", &[1, 4, 2, 2]), [40, 6]);
}

#[test]
fn jumps_do_not_chain_and_counters_share_squares() {
    assert_eq!(squares("squares=30,jumps=3-22+22-9", &[3, 3]), [22, 22]);
}

#[test]
fn a_roll_past_the_end_stays_bounces_or_wins() {
    for (finish, square) in [("exact", 8), ("bounce", 2), ("any", 10)] {
        let settings = format!("players=1,squares=10,jumps=1-8+8-3+7-2,finish={finish}");
        assert_eq!(squares(&settings, &[1, 5]), [square], "{finish}");
    }
}

#[test]
fn a_ladder_to_the_last_square_wins_and_ends_the_turn() {
    let game = game("squares=20,jumps=6-20,six_again=true");
    let (counters, turns) = rolled(&game, &[1, 6]);
    assert_eq!((game.next(&counters, &mut ()), turns), (Next::Win(Seat::SECOND), 2));
}

#[test]
fn the_top_face_of_any_die_earns_another_roll() {
    let settings = "jumps=none,sides=8,six_again=true";
    assert_eq!(squares(settings, &[8, 8, 6, 2]), [22, 2]);
    assert_eq!(rolled(&game(settings), &[8, 8, 6, 2]).1, 2);
    assert_eq!(rolled(&game(&format!("{settings},players=1")), &[8, 8, 6, 2]).1, 2);
    assert_eq!(squares("jumps=none", &[6, 6]), [6, 6]);
}

#[test]
fn a_head_start_takes_no_jump_and_carries_into_the_solo_game() {
    let game = game("players=3,head_start=4");
    assert_eq!(squares("players=3,head_start=4", &[]), [0, 4, 8]);
    assert_eq!(game.evaluate(&game.start(), Seat::FIRST), Some(-8));
    let solo = game.facts().solo.unwrap()(&game, Seat::new(2));
    assert_eq!(solo.picture(&solo.start()), "seat 1: square 8 of 100");
}

#[test]
fn options_that_make_no_game_are_refused_with_the_remedy() {
    for (settings, words) in [
        ("squares=30", "give `jumps` too, or jumps=none"),
        ("jumps=3-101", "3-101 is off the board, which ends at square 100"),
        ("jumps=4294967295-3", "is off the board, which ends at square 100"),
        ("jumps=0-5", "0-5 is off the board, which begins at square 1"),
        ("jumps=100-3", "100-3 leaves the last square"),
        ("jumps=7-7", "7-7 leads nowhere"),
        ("jumps=7-9+7-2", "7-2 is the second from square 7, after 7-9"),
        ("head_start=100", "`head_start` of at most 99"),
        ("players=8,head_start=10000", "`head_start` of at most 14"),
        ("squares=5,jumps=none,finish=bounce", "`squares` of at least 6"),
        ("sides=2,jumps=11-1+12-1", "seat 1 never gets beyond square 10"),
        ("sides=2,jumps=1-90+51-45+52-45,head_start=40", "seat 2 never gets beyond square 50"),
    ] {
        let error = variant::<SnakesAndLadders>(settings).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::NoGame, "{error}");
        assert!(error.to_string().contains(words), "{settings}: {error}");
    }
}

#[test]
fn games_at_the_limits_are_accepted() {
    for settings in [
        "squares=1,jumps=none",
        "squares=6,jumps=none,finish=bounce",
        "squares=10000,sides=20,players=8,head_start=1428,finish=bounce",
        "players=1,head_start=10000",
        "squares=10000,sides=100,dice=3,players=8,again=9999,miss=0-100",
    ] {
        assert!(variant::<SnakesAndLadders>(settings).is_ok(), "{settings}");
    }
}

#[test]
fn a_fault_in_a_board_file_is_traced_to_its_line() {
    struct TwoFromOneSquare;

    impl BoardReader for TwoFromOneSquare {
        fn read(&self, _: &str, _: &[&Declaration]) -> Result<Contents, Error> {
            let row = |line, cells: [&str; 2]| Row { line, cells: cells.map(String::from).into() };
            let rows = vec![row(2, ["9", "3"]), row(3, ["4", "8"]), row(5, ["9", "20"])];
            Ok(Contents {
                options: vec![BoardOption { key: "jumps".into(), line: 1, rows }],
                ..Contents::default()
            })
        }
    }

    let mut draft = crate::testing::defaults::<SnakesAndLadders>();
    draft.set("board", "mine.csv", &TwoFromOneSquare).unwrap();
    let message = draft.finish().unwrap_err().to_string();
    assert!(message.starts_with("mine.csv, line 5: the jump 9-20"), "{message}");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_pair_plays_as_a_larger_room_does(
        players in 1..=2,
        six_again: bool,
        faces in prop::collection::vec(1..=6u32, 100),
    ) {
        let settings = format!("players={players},six_again={six_again},head_start=3");
        let pair = Race::<PAIR>::new(RaceSetup::new(&options::<SnakesAndLadders>(&settings)).unwrap());
        let room = game(&settings);
        let (mut in_pair, mut in_room) = (pair.start(), room.start());
        for face in faces {
            prop_assert_eq!(pair.roll(&mut in_pair, face), room.roll(&mut in_room, face));
            prop_assert_eq!(pair.picture(&in_pair), room.picture(&in_room));
            let next = pair.next(&in_pair, &mut ());
            prop_assert_eq!(next, room.next(&in_room, &mut ()));
            if next.outcome().is_some() {
                break;
            }
        }
    }
}
