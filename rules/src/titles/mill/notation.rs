//! Points, moves and positions as people write them.

use super::board::{Arrows, Move, POINT_COUNT, Points, ends, points};
use super::game::Position;
use crate::bits::ones;
use crate::{Layout, Seat};

const MARKS: [char; 2] = ['W', 'B'];

/// The empty board. A point's column is 3 + 4 × its file, and its line is 2 × (6 − its rank).
const DIAGRAM: &str = "\
7  .-----------.-----------.
   |           |           |
6  |   .-------.-------.   |
   |   |       |       |   |
5  |   |   .---.---.   |   |
   |   |   |       |   |   |
4  .---.---.       .---.---.
   |   |   |       |   |   |
3  |   |   .---.---.   |   |
   |   |       |       |   |
2  |   .-------.-------.   |
   |           |           |
1  .-----------.-----------.
   a   b   c   d   e   f   g";

/// The file and the rank of `point`, from 0 at the bottom left.
fn coordinates(point: u32) -> (u8, u8) {
    let ring = point as u8 / 8;
    let (low, high) = (ring, 6 - ring);
    let files = [low, 3, high, high, high, 3, low, low];
    let ranks = [high, high, high, 3, low, low, low, 3];
    (files[point as usize % 8], ranks[point as usize % 8])
}

pub(super) fn layout() -> Layout {
    let layout = (0..POINT_COUNT as u32).fold(Layout::default(), |layout, point| {
        let (file, rank) = coordinates(point);
        layout.point(point, file.into(), rank.into())
    });
    let lines = (0..Arrows::BITS as usize).map(ends).filter(|(from, to)| from < to);
    lines.fold(layout, |layout, (from, to)| layout.line(from as u32, to as u32))
}

/// The name of the one point in `point`.
pub(super) fn name(point: Points) -> String {
    let (file, rank) = coordinates(point.trailing_zeros());
    format!("{}{}", char::from(b'a' + file), rank + 1)
}

pub(super) fn write_move(position: &Position, choice: Move) -> String {
    let changed = points(choice.leaving);
    match changed & points(position.own) {
        _ if position.removing => format!("x{}", name(changed)),
        0 => name(changed),
        from => format!("{}-{}", name(from), name(changed ^ from)),
    }
}

/// The board with the first seat's men as `W` and the second's as `B`, and what each has in hand.
pub(super) fn picture(position: &Position) -> String {
    let mut lines: Vec<Vec<char>> = DIAGRAM.lines().map(|line| line.chars().collect()).collect();
    let mover = position.mover;
    for (seat, side) in [(mover, position.own), (mover.opponent(), position.enemy)] {
        for (file, rank) in ones(points(side).into()).map(coordinates) {
            lines[2 * usize::from(6 - rank)][3 + 4 * usize::from(file)] = MARKS[seat.index()];
        }
    }
    let board: String = lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect();
    let hand = |seat: Seat| {
        format!("{} (seat {seat}) has {} in hand", MARKS[seat.index()], position.in_hand(seat))
    };
    let (first, second) = (hand(Seat::FIRST), hand(Seat::SECOND));
    let task = if position.removing { "remove a man" } else { "move" };
    format!("{board}{first}, {second}; {} to {task}", MARKS[mover.index()])
}
