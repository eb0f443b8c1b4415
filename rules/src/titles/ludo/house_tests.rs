//! Each house rule and strategy, on set positions.
//!
//! With two players on the short track, seat 2's progress `n` is the square of seat 1's `n + 20`.

use super::tests::{Play, game_of, moves};
use super::*;
use crate::testing::variant;
use crate::{Game, Next, Seat, legal_moves};

const PAIR: &str = "players=2,one_at_a_time=false,capture=true";

fn pair(settings: &str, pawns: &[&[u32]]) -> Play {
    Play::from(&format!("{PAIR},{settings}"), pawns)
}

#[test]
fn the_long_track_has_51_squares_and_a_lane_of_five() {
    for (finish, expected) in [
        ("any", ["51-56", "51-57", "52-57"]),
        ("exact", ["51-56", "51-57", ""]),
        ("lane", ["51-56", "", ""]),
    ] {
        let settings = format!("track=52,pawns=1,finish={finish}");
        let moves = [(51, 5), (51, 6), (52, 6)].map(|(pawn, die)| moves(&settings, &[pawn], die));
        assert_eq!(moves, expected);
    }
}

#[test]
fn on_the_long_track_the_arms_lie_13_apart_and_the_lane_is_out_of_reach() {
    let enemy_after = |pawns: &[&[u32]], choice| {
        Play::from("track=52,capture=true", pawns).roll(2).play(choice).pawns(Seat::SECOND)
    };
    assert_eq!(enemy_after(&[&[13], &[2, 5]], "13-15"), [5]);
    assert_eq!(enemy_after(&[&[10], &[51]], "10-12"), []);
    assert_eq!(enemy_after(&[&[11], &[52]], "11-13"), [52]);
    assert_eq!(enemy_after(&[&[50], &[39]], "50-52"), [39]);
}

#[test]
fn stacked_pawns_are_one_move_and_leave_one_at_a_time() {
    let play = pair("stacking=true", &[&[3, 6, 6, 6]]).roll(3);
    assert_eq!(play.moves(), "3-6 6-9");
    let play = play.play("3-6").roll(1).play("0-1").roll(2);
    assert_eq!(play.moves(), "6-8");
    assert_eq!(play.play("6-8").pawns(Seat::FIRST), [6, 6, 6, 8]);
    assert_eq!(moves("classic,stacking=true,forced_entry=false", &[1], 6), "0-1 1-7");
}

#[test]
fn a_stack_in_the_lane_counts_as_home() {
    let won = Play::from("classic,stacking=true,pawns=3", &[&[40, 42, 42]]).roll(2).play("40-42");
    assert_eq!(won.game.next(&won.position, &mut ()), Next::Win(Seat::FIRST));
}

#[test]
fn a_capture_takes_the_whole_stack() {
    let play = pair("stacking=true", &[&[23], &[5, 5, 5, 9]]).roll(2).play("23-25");
    assert_eq!(play.pawns(Seat::SECOND), [9]);
}

#[test]
fn nothing_is_captured_on_a_safe_square() {
    for (settings, safe) in [
        ("safe=none", &[][..]),
        ("safe=starts", &[1, 11, 21, 31]),
        ("safe=stars", &[1, 9, 11, 19, 21, 29, 31, 39]),
        ("safe=stars,track=52", &[1, 9, 14, 22, 27, 35, 40, 48]),
    ] {
        let (length, visited) = if settings.ends_with("52") { (52, 51) } else { (40, 40) };
        let enemy_on = |square| (square + length / 2 - 1) % length + 1;
        let survives = |&square: &u32| {
            let own = if square == 1 { vec![] } else { vec![square - 1] };
            let play = pair(settings, &[&own, &[enemy_on(square)]]).roll(1);
            !play.play(&format!("{}-{square}", square - 1)).pawns(Seat::SECOND).is_empty()
        };
        let shared = (1..=visited).filter(|&square| enemy_on(square) <= visited);
        assert_eq!(shared.filter(survives).collect::<Vec<_>>(), safe, "{settings}");
        let marks = game_of(settings).layout().unwrap().marks;
        assert_eq!(marks.iter().map(|mark| mark.0).collect::<Vec<_>>(), safe);
    }
}

#[test]
fn a_blockade_may_be_neither_landed_on_nor_passed() {
    let moves = |settings: &str, enemy: &[u32], die| {
        let settings = format!("stacking=true,blockades=true,entry=six,pawns=2{settings}");
        pair(&settings, &[&[26, 45], enemy]).roll(die).moves()
    };
    assert_eq!([2, 3, 4, 6].map(|die| moves("", &[9, 9], die)), ["26-28", "", "", ""]);
    assert_eq!(moves("", &[9, 10], 5), "26-31", "single pawns block nothing");
    assert_eq!(moves("", &[5, 5], 5), "26-31", "nor does a stack behind");
    assert_eq!(moves(",safe=stars", &[9, 9], 3), "26-29", "nor one on a safe square");
    assert_eq!(moves(",safe=starts", &[9, 9], 3), "");
}

#[test]
fn a_blockade_stops_neither_its_own_side_nor_a_pawn_in_its_lane() {
    let play = |pawns, die| pair("stacking=true,blockades=true,pawns=3", pawns).roll(die).moves();
    assert_eq!(play(&[&[3, 5, 5]], 4), "3-7 5-9");
    assert_eq!(play(&[&[39, 45, 45], &[21, 21]], 4), "39-43");
    assert_eq!(play(&[&[39, 45, 45], &[20, 20]], 4), "");
}

#[test]
fn pawns_of_two_sides_make_no_blockade() {
    let play = Play::from("stacking=true,blockades=true", &[&[23], &[15], &[5]]);
    assert_eq!(play.roll(4).moves(), "23-27");
}

#[test]
fn a_blockade_bars_the_way_in() {
    let moves = |entry: &str, enemy: &[u32], die| {
        let settings = format!("stacking=true,blockades=true,entry={entry}");
        pair(&settings, &[&[], enemy]).roll(die).moves()
    };
    assert_eq!([2, 3, 5].map(|die| moves("any", &[23, 23], die)), ["0-2", "", ""]);
    assert_eq!(moves("six", &[21, 21], 6), "");
    assert_eq!(moves("six", &[23, 23], 6), "0-1");
}

#[test]
fn a_third_six_in_a_row_is_not_played_and_ends_the_turn() {
    let two_sixes = |pawns| {
        Play::from("modern,players=2,pawns=1", pawns).roll(6).play("2-8").roll(6).play("8-14")
    };
    let third = two_sixes(&[&[2]]).roll(6);
    assert_eq!((third.turns, third.pawns(Seat::FIRST)), (1, vec![14]));
    assert_eq!(third.roll(6).moves(), "0-1", "the next player starts a new count");

    let interrupted = two_sixes(&[&[2], &[42]]).roll(2).play("14-16").roll(6);
    assert_eq!((interrupted.turns, interrupted.moves().as_str()), (0, "16-22"));
    assert_eq!(Play::from("modern,tries=3", &[&[57, 57, 57, 55]]).roll(6).roll(6).roll(6).turns, 1);
}

#[test]
fn a_capture_earns_one_roll_even_with_a_six() {
    let play = |die: u32, enemy| {
        let play = pair("capture_again=true,six_again=true,safe=starts", &[&[25], &[enemy]]);
        play.roll(die).play(&format!("25-{}", 25 + die))
    };
    assert_eq!([play(2, 7).turns, play(2, 8).turns], [0, 1]);
    let with_six = pair("capture_again=true,six_again=true", &[&[25], &[11]]).roll(6).play("25-31");
    assert_eq!((with_six.turns, with_six.roll(1).play("31-32").turns), (0, 1));
    let sharing = pair("capture_again=true,safe=starts", &[&[29], &[11]]).roll(2).play("29-31");
    assert_eq!(sharing.turns, 1);
}

#[test]
fn the_evaluation_counts_each_stacked_pawn_and_knows_what_is_safe() {
    let lead = |settings, pawns| pair(settings, pawns).lead();
    assert_eq!(lead("stacking=true", &[&[7, 7]]), lead("stacking=true", &[&[6, 8]]));
    assert!(lead("safe=starts", &[&[31], &[9]]) > lead("safe=none", &[&[31], &[9]]));
    let stack: &[&[u32]] = &[&[31, 31], &[9]];
    assert!(lead("stacking=true,blockades=true", stack) > lead("stacking=true", stack));
}

#[test]
fn rules_that_make_no_game_are_refused_with_the_remedy() {
    for (settings, remedy) in [
        ("track=44", "give `track` of 40 or 52"),
        ("blockades=true", "give stacking=true, or blockades=false"),
        ("modern,six_again=false", "give six_again=true, or three_sixes=false"),
        ("capture_again=true", "give capture=true, or capture_again=false"),
    ] {
        let error = variant::<Ludo>(settings).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::NoGame, "{error}");
        assert!(error.to_string().ends_with(remedy), "{error}");
    }
}

/// The moves that `strategy` rates highest.
fn favourites(strategy: &str, Play { game, position, .. }: &Play) -> String {
    let rating = |&from: &u64| game.rate(strategy, position, from).unwrap();
    let best =
        itertools::Itertools::max_set_by_key(legal_moves(game, position).into_iter(), rating);
    best.into_iter().map(|from| game.notation(position, from)).collect::<Vec<_>>().join(" ")
}

#[test]
fn leader_moves_the_foremost_pawn_that_can_move() {
    assert_eq!(favourites("leader", &pair("finish=exact", &[&[3, 20, 44]]).roll(2)), "20-22");
}

#[test]
fn aggressive_takes_the_most_progress() {
    let favourites =
        |settings, enemy| favourites("aggressive", &pair(settings, &[&[3, 33], enemy]).roll(2));
    assert_eq!(favourites("stacking=true", &[15, 25]), "3-5");
    assert_eq!(favourites("stacking=true", &[15, 15, 25]), "33-35");
    assert_eq!(favourites("stacking=true", &[16]), "0-2 3-5 33-35");
}

#[test]
fn defensive_leaves_the_fewest_pawns_in_reach() {
    let favourites = |settings: &str, pawns, die| {
        favourites("defensive", &pair(&format!("pawns=2,entry=six,{settings}"), pawns).roll(die))
    };
    assert_eq!(favourites("safe=none", &[&[5, 28], &[4]], 3), "28-31", "it runs out of reach");
    assert_eq!(favourites("safe=none", &[&[5, 18], &[]], 3), "5-8", "it shuns an enemy's start");
    assert_eq!(favourites("safe=starts", &[&[5, 18], &[]], 3), "5-8 18-21");
    assert_eq!(favourites("safe=none", &[&[22, 26], &[4]], 2), "22-24", "it takes the hunter");
    assert_eq!(favourites("stacking=true,blockades=true", &[&[25, 27], &[4]], 2), "25-27");
}
