//! Points, moves and positions as people write them.

use super::board::{ALL_POINTS, Arrows, Move, Point, ends, points};
use super::game::Position;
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
fn coordinates(point: Point) -> (u8, u8) {
    let (ring, place) = (point.index() as u8 / 8, point.index() as usize % 8);
    let (low, high) = (ring, 6 - ring);
    let files = [low, 3, high, high, high, 3, low, low];
    let ranks = [high, high, high, 3, low, low, low, 3];
    (files[place], ranks[place])
}

pub(super) fn layout() -> Layout {
    let layout = ALL_POINTS.iter().fold(Layout::default(), |layout, point| {
        let (file, rank) = coordinates(point);
        layout.point(point.index(), file.into(), rank.into())
    });
    let lines = (0..Arrows::BITS as usize).map(ends).filter(|(from, to)| from < to);
    lines.fold(layout, |layout, (from, to)| layout.line(from as u32, to as u32))
}

pub(super) fn name(point: Point) -> String {
    let (file, rank) = coordinates(point);
    format!("{}{}", char::from(b'a' + file), rank + 1)
}

pub(super) fn write_move(position: &Position, choice: Move) -> String {
    let changed = points(choice.leaving);
    match (changed & points(position.own)).iter().next() {
        _ if position.removing => format!("x{}", name(changed.single())),
        None => name(changed.single()),
        Some(from) => format!("{}-{}", name(from), name((changed ^ from).single())),
    }
}

/// The board with the first seat's men as `W` and the second's as `B`, and what each has in hand.
pub(super) fn picture(position: &Position) -> String {
    let mut lines: Vec<Vec<char>> = DIAGRAM.lines().map(|line| line.chars().collect()).collect();
    let mover = position.mover;
    for (seat, side) in [(mover, position.own), (mover.opponent(), position.enemy)] {
        for (file, rank) in points(side).iter().map(coordinates) {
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
