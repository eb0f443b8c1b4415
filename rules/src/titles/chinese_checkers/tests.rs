use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::star::AXES;
use super::*;
use crate::legal_moves;
use crate::testing::{after, options, seeded, variant, written_moves};

fn game(settings: &str) -> ChineseCheckers {
    ChineseCheckers::new(&options::<ChineseCheckers>(settings)).unwrap()
}

/// The position with each seat's pieces on these numbered points, and the first seat to move.
fn position(game: &ChineseCheckers, numbers: &[&[usize]]) -> Position {
    let mut position = Position::default();
    for (seat, numbers) in Seat::all(game.seats).zip(numbers) {
        for place in numbers.iter().map(|number| game.star.points[number - 1].place()) {
            position.change(seat, Wide::only(place), game.lags[seat.index()].at(place));
        }
        position.last_mover = seat;
    }
    position
}

fn outcome_after(settings: &str, numbers: &[&[usize]], moves: &str) -> Option<Outcome> {
    let game = game(settings);
    let mut position = position(&game, numbers);
    crate::play_written(&game, &mut position, moves).unwrap();
    game.next(&position, &mut Moves::default()).outcome()
}

/// The numbers of the points that a piece can reach, found by coordinates and without bit tricks.
fn plain_reach(game: &ChineseCheckers, taken: &[usize], from: usize) -> Vec<usize> {
    let points = &game.star.points;
    let number = |point| points.iter().position(|&other| other == point).map(|index| index + 1);
    let around = |from: usize, distance: i32| {
        let ways = AXES.into_iter().cartesian_product([distance, -distance]);
        ways.map(move |(axis, steps)| number(points[from - 1].moved(axis, steps)))
    };
    let is_free = |number: &usize| !taken.contains(number);
    let (mut landings, mut unexplored) = (Vec::new(), vec![from]);
    while let Some(at) = unexplored.pop() {
        for (over, to) in around(at, 1).zip(around(at, 2)).filter_map(|(over, to)| over.zip(to)) {
            if !is_free(&over) && is_free(&to) && !landings.contains(&to) {
                landings.push(to);
                unexplored.extend(game.chains.then_some(to));
            }
        }
    }
    around(from, 1).flatten().filter(is_free).chain(landings).collect()
}

#[test]
fn seats_sit_clockwise_from_the_top() {
    let game = game("side=2,players=4");
    let rows = [
        "  1        1",
        "  2       1 1",
        "  4  . . . . . 2 2",
        " 11   . . . . . 2",
        " 17    . . . . .",
        " 22   4 . . . . .",
        " 28  4 4 . . . . .",
        " 35       3 3",
        " 37        3",
    ];
    assert_eq!(game.picture(&game.start()), rows.join("\n"));
}

#[test]
fn five_players_are_refused() {
    let error = variant::<ChineseCheckers>("players=5").unwrap_err();
    assert!(error.to_string().ends_with("set `players` to 2, 3, 4 or 6"), "{error}");
}

#[test]
fn only_chains_allow_a_second_hop() {
    for chains in [true, false] {
        let game = game(&format!("side=2,chains={chains}"));
        let moves = written_moves(&game, &position(&game, &[&[1], &[2, 13]]));
        let expected = if chains { &["1-19", "1-3", "1-6"][..] } else { &["1-3", "1-6"] };
        assert_eq!(moves.iter().sorted().collect_vec(), expected);
    }
}

#[test]
fn a_player_with_no_move_passes() {
    let game = game("side=2,players=3");
    let mut walled_in = position(&game, &[&[1], &[2, 3], &[6, 8]]);
    assert_eq!(written_moves(&game, &walled_in), ["pass"]);
    let picture = game.picture(&walled_in);
    game.play(&mut walled_in, Move::PASS);
    assert_eq!((game.picture(&walled_in), walled_in.last_mover), (picture, Seat::FIRST));
}

#[test]
fn a_rival_at_home_blocks_only_the_own_goal() {
    let won = Some(Outcome::Win(Seat::FIRST));
    assert_eq!(outcome_after("side=2", &[&[31, 35, 37], &[4, 5, 6]], "31-36"), won);
    let blocked: &[&[usize]] = &[&[31, 35, 19], &[4, 5, 37]];
    assert_eq!(outcome_after("side=2", blocked, "31-36"), None);
    assert_eq!(outcome_after("side=2,goal=filled", blocked, "31-36"), won);
}

#[test]
fn a_filled_target_needs_an_own_piece_and_wins_only_on_the_own_turn() {
    let filled = "side=2,goal=filled";
    assert_eq!(outcome_after(filled, &[&[4, 5, 19], &[35, 36, 37]], "19-20"), None);
    let nearly: &[&[usize]] = &[&[4, 19, 35], &[31, 10, 37]];
    assert_eq!(outcome_after(filled, nearly, "19-20 31-36"), None);
    assert_eq!(outcome_after(filled, nearly, "19-20 31-36 20-19"), Some(Outcome::Win(Seat::FIRST)));
}

#[test]
fn moves_taken_back_restore_the_state() {
    let game = game("");
    assert_eq!(after(&game, "7-16 115-106 16-7 106-115"), game.start());
}

#[test]
fn the_running_evaluation_equals_a_fresh_count() {
    let game = game("players=6");
    let mut position = game.start();
    for turn in 0..600 {
        let moves = legal_moves(&game, &position);
        game.play(&mut position, moves[turn * turn % moves.len()]);
        let lag = |seat: Seat| -> i32 {
            let places = (0..=u8::MAX).filter(|&place| position.pieces(seat).holds(place));
            places.map(|place| i32::from(game.lags[seat.index()].at(place))).sum()
        };
        let lags = Seat::all(6).map(lag).collect_vec();
        for (seat, own) in Seat::all(6).zip(&lags) {
            let lead = lags.iter().map(|other| other - own).sum();
            assert_eq!(game.evaluate(&position, seat), Some(lead));
        }
    }
}

#[test]
fn even_the_smallest_star_declares_many_states() {
    assert_eq!(game("side=2").facts().fewest_states, 2 * 6545 * 4960);
    assert_eq!(game("players=6").facts().fewest_states, u64::MAX);
}

#[test]
fn following_the_evaluation_finishes_every_game() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    for (players, side, chains) in iproduct!([2, 3, 4, 6], 2..=4, [true, false]) {
        let settings = format!("players={players},side={side},chains={chains}");
        let game = game(&settings);
        for _ in 0..10 {
            let (mut position, mut turns) = (game.start(), 0);
            while let Next::Choose { seat, .. } = game.next(&position, &mut Moves::default()) {
                let children = legal_moves(&game, &position).into_iter().map(|choice| {
                    let mut child = position.clone();
                    game.play(&mut child, choice);
                    child
                });
                let best =
                    children.max_by_key(|child| (game.evaluate(child, seat), rng.next_u32()));
                (position, turns) = (best.unwrap(), turns + 1);
                assert!(turns < 1000, "{settings}\n{}", game.picture(&position));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn bitboards_find_the_moves_that_coordinates_do(
        side in 2..=4_usize,
        players in select(&[2, 3, 4, 6][..]),
        chains: bool,
        shuffled in Just((1..=121_usize).collect_vec()).prop_shuffle(),
    ) {
        let game = game(&format!("side={side},players={players},chains={chains}"));
        let each = side * (side + 1) / 2;
        let on_star = shuffled.into_iter().filter(|&number| number <= game.star.points.len());
        let taken = on_star.take(players * each).collect_vec();
        let position = position(&game, &taken.chunks(each).collect_vec());
        let expected = taken[..each].iter().flat_map(|&from| {
            plain_reach(&game, &taken, from).into_iter().map(move |to| (from, to))
        });
        let found = legal_moves(&game, &position).into_iter();
        let found = found.map(|m| (game.star.number(m.from()), game.star.number(m.to())));
        prop_assert_eq!(found.sorted().collect_vec(), expected.sorted().collect_vec());
    }
}
