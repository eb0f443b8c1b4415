use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use super::shape::along;
use super::*;
use crate::legal_moves;
use crate::testing::{after, options, seeded, variant};
use crate::titles::walks::{assert_twins, reachable};

fn game<G: Grid>(settings: &str) -> Marking<G> {
    Marking::new(&options::<TicTacToe>(settings)).unwrap()
}

fn end<G: Grid>(settings: &str, moves: &str) -> Next {
    let game = game::<G>(settings);
    game.next(&after(&game, moves), &mut ())
}

const GOMOKU: &str = "rows=15,cols=15,line=5";

#[test]
fn a_line_in_any_direction_wins_or_in_misere_loses() {
    for moves in ["a1 a2 b1 b2 c1", "a1 b1 a2 b2 a3", "a1 a2 b2 b1 c3", "c1 a1 b2 b1 a3"] {
        assert_eq!(end::<Small>("", moves), Next::Win(Seat::FIRST), "{moves}");
        assert_eq!(end::<Small>("misere=true", moves), Next::Win(Seat::SECOND), "{moves}");
    }
}

#[test]
fn a_full_grid_is_a_draw_unless_the_last_mark_makes_a_line() {
    assert_eq!(end::<Small>("", "a1 b2 c3 b1 b3 a3 c1 c2 a2"), Next::Draw);
    assert_eq!(end::<Small>("", "a1 b1 c1 a2 c2 b2 b3 a3 c3"), Next::Win(Seat::FIRST));
}

#[test]
fn a_line_may_be_too_long_and_may_reach_the_far_corner() {
    for moves in ["a9 a1 b9 c1 c9 e1 e9 g1 f9 i1 d9", "k11 a1 l12 c1 m13 e1 n14 g1 o15"] {
        assert_eq!(end::<Large>(GOMOKU, moves), Next::Win(Seat::FIRST), "{moves}");
    }
}

#[test]
fn no_line_runs_round_the_edge() {
    for moves in ["m4 a9 n4 c9 o4 e9 a5 g9 b5", "b1 a9 a2 c9 o2 e9 n3 g9 m4"] {
        assert_eq!(end::<Large>(GOMOKU, moves).outcome(), None, "{moves}");
    }
}

#[test]
fn a_line_that_cannot_fit_is_refused() {
    let error = variant::<TicTacToe>("rows=2,cols=2").unwrap_err();
    assert!(error.to_string().contains("set `line` to at most 2"), "{error}");
}

#[test]
fn the_picture_shows_each_seats_marks() {
    let game = game::<Small>("rows=2");
    assert_eq!(game.picture(&after(&game, "a1 c2 b1")), "2 . . O\n1 X X .\n  a b c");
}

#[test]
fn the_evaluation_takes_the_centre_and_blocks_a_threat() {
    let game = game::<Small>("");
    for (moves, best) in [("", "b2"), ("a1 b2 b1", "c1")] {
        let position = after(&game, moves);
        let chosen = legal_moves(&game, &position).into_iter().max_by_key(|&place| {
            let mut child = position.clone();
            game.play(&mut child, place);
            game.evaluate(&child, position.to_move())
        });
        assert_eq!(game.notation(&position, chosen.unwrap()), best);
    }
}

#[test]
fn the_bound_on_positions_holds_and_rules_out_large_grids() {
    assert_eq!(reachable(&game::<Small>("")).len(), 5478);
    for settings in ["", "line=1", "line=2", "rows=1,cols=9,line=9", "rows=2,cols=5,line=4"] {
        let game = game::<Small>(settings);
        assert!(game.facts().fewest_states <= reachable(&game).len() as u64, "{settings}");
    }
    for settings in ["rows=5,cols=5", "rows=15,cols=15,line=2", GOMOKU] {
        assert!(game::<Large>(settings).facts().fewest_states > 500_000_000, "{settings}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn small_and_large_grids_play_alike(
        rows in 1..=15_u32, cols in 0..15_u32, line in 0..15_u32, misere: bool, picks: [u32; 16],
    ) {
        let cols = 1 + cols % (Small::MAX_CELLS / rows);
        let line = 1 + line % rows.max(cols);
        let settings = format!("rows={rows},cols={cols},line={line},misere={misere}");
        assert_twins(&game::<Small>(&settings), &game::<Large>(&settings), &picks);
    }

    #[test]
    fn large_grids_find_the_lines_that_a_plain_count_does(
        rows in 1..=15_u32, cols in 1..=15_u32, line in 0..15_u32, picks in vec(any::<usize>(), 225),
    ) {
        let line = 1 + line % rows.max(cols);
        let game = game::<Large>(&format!("rows={rows},cols={cols},line={line}"));
        let mut position = game.start();
        for pick in picks {
            let moves = legal_moves(&game, &position);
            let Some(index) = pick.checked_rem(moves.len()) else { break };
            game.play(&mut position, moves[index]);
        }
        let (worths, mut prospects, mut lined) = (game.shape.worths(), 0, Vec::new());
        for (start, direction) in game.shape.line_starts() {
            let cells = (0..line).map(|steps| along(start, direction, steps)).collect_vec();
            let marks = |set| cells.iter().filter(|&&cell| game.grid.holds(set, cell)).count();
            let (own, other) = (marks(position.mover), marks(position.waiter));
            prospects += if other == 0 { worths.mover[own] } else { 0 };
            prospects += if own == 0 { worths.waiter[other] } else { 0 };
            prop_assert!(own < cells.len(), "play went on past a line");
            if other == cells.len() {
                lined.push(cells);
            }
        }
        let shared = |cell| lined.iter().all(|cells| cells.contains(cell));
        let last_move_made_all = lined.iter().flatten().any(shared);
        prop_assert_eq!(position.waiter_has_line, !lined.is_empty());
        prop_assert_eq!(position.waiter_has_line, last_move_made_all);
        prop_assert_eq!(game.evaluate(&position, position.to_move()), Some(prospects));
    }
}
