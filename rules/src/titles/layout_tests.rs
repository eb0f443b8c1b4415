//! Each title's drawn board, against its notation and its text picture.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::walks::{Dice, random_game};
use super::*;
use crate::testing::options;
use crate::{Act, Game, Host, Piece, Seat};

/// Follows random games, and gives the board's numbers of places, lines and jumps.
struct Survey;

impl Host for Survey {
    type Output = [usize; 3];

    fn take<G: Game>(self, game: G) -> [usize; 3] {
        let layout = game.layout().unwrap();
        let places: BTreeSet<u32> = layout.spots.iter().map(|spot| spot.place).collect();
        assert_eq!(places.len(), layout.spots.len());
        for [a, b] in layout.spots.iter().array_combinations() {
            assert!((a.x - b.x).hypot(a.y - b.y) > 0.99, "{a:?} overlaps {b:?}");
        }
        assert!(layout.lines.iter().chain(&layout.jumps).flatten().all(|end| places.contains(end)));
        assert!(layout.marks.iter().all(|(place, _)| places.contains(place)));
        random_game(&game, &mut Dice(3), 2000, |step| {
            let [before, after] = [step.before, step.after].map(|state| game.pieces(state));
            assert!(after.iter().all(|piece| places.contains(&piece.place)));
            let Act::Move(choice) = step.act else { return };
            let Some(place) = game.move_place(step.before, choice) else { return };
            let at =
                |pieces: &[Piece]| pieces.iter().find(|it| it.place == place).map(|it| it.seat);
            match at(&before) {
                None => assert_eq!(at(&after), Some(Some(step.seat))),
                Some(None) => assert_eq!(at(&after), None),
                Some(_) => assert!(game.notation(step.before, choice).contains('x')),
            }
            if at(&before) != Some(None) {
                assert!(game.notation(step.before, choice).ends_with(&game.place_name(place)));
            }
        });
        [places.len(), layout.lines.len(), layout.jumps.len()]
    }
}

fn survey<T: Title>(settings: &str) -> [usize; 3] {
    T::build(&options::<T>(settings), Survey).unwrap()
}

#[test]
fn every_board_holds_its_pieces_and_its_moves() {
    assert_eq!(survey::<tic_tac_toe::TicTacToe>("rows=4,cols=15"), [60, 0, 0]);
    assert_eq!(survey::<checkers::CheckersTitle>("english"), [32, 0, 0]);
    assert_eq!(survey::<checkers::CheckersTitle>("international"), [50, 0, 0]);
    assert_eq!(survey::<mill::Mill>("men=9"), [24, 32, 0]);
    assert_eq!(survey::<ludo::Ludo>("classic,players=3"), [40 + 16 + 16 + 1, 0, 0]);
    assert_eq!(survey::<ludo::Ludo>("modern"), [52 + 20 + 16 + 1, 0, 0]);
    assert_eq!(survey::<chinese_checkers::ChineseCheckers>("players=6"), [121, 0, 0]);
    assert_eq!(survey::<blocking::PongHauKi>("draw_after=9"), [5, 7, 0]);
    assert_eq!(survey::<blocking::PongHauKi>("lines=a-b-c-d-a,start=a+b"), [4, 4, 0]);
    assert_eq!(survey::<blocking::Madelinette>("draw_after=9"), [7, 11, 0]);
    assert_eq!(survey::<blocking::MuTorere>("draw_after=9"), [9, 16, 0]);
    assert_eq!(survey::<corridor_race::CorridorRace>("players=6"), [27, 0, 1]);
    assert_eq!(survey::<snakes_and_ladders::SnakesAndLadders>("players=3"), [101, 0, 19]);
    let goose = "squares=63,dice=2,jumps=58-0,miss=19-1,again=5";
    assert_eq!(survey::<snakes_and_ladders::SnakesAndLadders>(goose), [64, 0, 1]);
    assert_eq!(survey::<take_away::TakeAway>("matches=21"), [21, 0, 0]);
    assert_eq!(survey::<nim::Nim>("marienbad"), [4 + 16, 0, 0]);
    assert_eq!(survey::<nim::Nim>("piles=255+1"), [2 + 256, 0, 0]);
    assert_eq!(survey::<tac_tix::TacTix>("rows=3"), [15, 0, 0]);
}

/// Gives how many pieces were sent back, having checked that each stood where the mover came to.
struct Captures;

impl Host for Captures {
    type Output = usize;

    fn take<G: Game>(self, game: G) -> usize {
        let layout = game.layout().unwrap();
        let track: BTreeSet<u32> =
            layout.spots.iter().filter(|spot| spot.is_square).map(|spot| spot.place).collect();
        let owners = |state: &G::State| -> BTreeMap<u32, Option<Seat>> {
            let pieces = game.pieces(state).into_iter().filter(|it| track.contains(&it.place));
            pieces.map(|piece| (piece.place, piece.seat)).collect()
        };
        let mut captures = 0;
        random_game(&game, &mut Dice(4), 5000, |step| {
            let after = owners(step.after);
            for (place, seat) in owners(step.before) {
                if seat != Some(step.seat) && after.get(&place) != Some(&seat) {
                    assert_eq!(after.get(&place), Some(&Some(step.seat)));
                    captures += 1;
                }
            }
        });
        captures
    }
}

#[test]
fn ludo_draws_a_capture_on_the_square_of_the_pawn_that_is_taken() {
    for (players, track) in itertools::iproduct!(2..=4, [40, 52]) {
        let options = options::<ludo::Ludo>(&format!("classic,players={players},track={track}"));
        assert!(ludo::Ludo::build(&options, Captures).unwrap() > 0);
    }
}

/// Gives what the title says of these rolls from the start, perhaps without the jump from a place.
struct Commentary(&'static [u32], Option<u32>);

impl Host for Commentary {
    type Output = Vec<String>;

    fn take<G: Game>(self, game: G) -> Vec<String> {
        let without = self.1.map(|from| game.facts().without_jump.unwrap()(&game, from));
        let game = without.unwrap_or(game);
        let mut state = game.start();
        let tell = |&face: &u32| {
            let told = game.describe_roll(&state, face).unwrap();
            game.roll(&mut state, face);
            told
        };
        self.0.iter().map(tell).collect()
    }
}

#[test]
fn a_race_says_what_each_roll_does_with_its_jumps_and_without() {
    type Snakes = snakes_and_ladders::SnakesAndLadders;
    let snakes = options::<Snakes>("players=1,squares=14,jumps=6-12+13-2");
    let told = |faces, without| Snakes::build(&snakes, Commentary(faces, without)).unwrap();
    assert_eq!(
        told(&[6, 3, 1], None),
        ["0 → 6, ladder to 12", "stays on 12", "12 → 13, snake to 2"]
    );
    assert_eq!(told(&[6, 3, 4], Some(6)), ["0 → 6", "6 → 9", "9 → 13, snake to 2"]);

    type Corridor = corridor_race::CorridorRace;
    let corridor = options::<Corridor>("corridor=0,trap=5,trap_to=3");
    let told = |without| Corridor::build(&corridor, Commentary(&[3, 5], without)).unwrap();
    assert_eq!(told(None), ["0 → 3", "0 → 5, trap to 3, knocks seat 1 back to 1"]);
    assert_eq!(told(Some(5)), ["0 → 3", "0 → 5"]);
}
