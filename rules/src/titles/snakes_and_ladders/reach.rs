//! Which squares a counter can get to, and which it then cannot get away from.

use std::mem::replace;

use super::board::Board;

/// The [`dead_ends`] from which no counter can win.
pub(super) fn stuck_squares(board: &Board, starts: &[u16]) -> Vec<u16> {
    dead_ends(board, starts, |square, throw| board.after(square, throw) == board.last)
}

/// The squares, in order, that a counter can reach from `starts` and from which no run of throws
/// comes to one that `is_way_out`. That is asked of a square and a throw from it.
pub(super) fn dead_ends(
    board: &Board,
    starts: &[u16],
    is_way_out: impl Fn(u16, u32) -> bool,
) -> Vec<u16> {
    let size = usize::from(board.last) + 1;
    // A square that has been reached is dead until a way out is found.
    let (mut is_dead, mut sources) = (vec![false; size], vec![Vec::new(); size]);
    let (mut unexplored, mut alive) = (starts.to_vec(), Vec::new());
    while let Some(square) = unexplored.pop() {
        if square == board.last || replace(&mut is_dead[usize::from(square)], true) {
            continue;
        }
        for rest in board.throws().map(|throw| board.after(square, throw)) {
            sources[usize::from(rest)].push(square);
            unexplored.extend((!is_dead[usize::from(rest)]).then_some(rest));
        }
        alive.extend(board.throws().any(|throw| is_way_out(square, throw)).then_some(square));
    }
    while let Some(square) = alive.pop() {
        if replace(&mut is_dead[usize::from(square)], false) {
            alive.append(&mut sources[usize::from(square)]);
        }
    }
    (0..board.last).filter(|&square| is_dead[usize::from(square)]).collect()
}
