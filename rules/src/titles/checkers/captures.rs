//! The rules of capture in full: every route of every piece, and which of them may be played.

use arrayvec::ArrayVec;

use super::board::Direction;
use super::game::{Checkers, Move, Position};
use crate::Seat;
use crate::squares::{Square, SquareSet};

/// Which captures a player may choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    Free,
    KingFirst,
    Most,
    Optional,
}

/// What a man does on reaching the far row during a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crowning {
    Stop,
    Continue,
    Pass,
}

/// No piece on an edge can be jumped, and the largest board has this many other squares.
const MAX_JUMPS: usize = 32;

impl<const FLYING: bool> Checkers<FLYING> {
    /// Fills `list` with the legal captures. `pieces` must include every piece that can capture.
    #[inline(never)]
    pub(super) fn list_captures(
        &self,
        position: Position,
        pieces: SquareSet,
        list: &mut Vec<Move>,
    ) {
        list.clear();
        let mut most_jumps = 0;
        for group in [pieces & position.own_kings, pieces & !position.own_kings] {
            for from in group.iter() {
                self.for_each_route(&position, from, |capture, landings| {
                    if self.capture == Capture::Most && landings.len() > most_jumps {
                        most_jumps = landings.len();
                        list.clear();
                    }
                    if landings.len() >= most_jumps && !list.contains(&capture) {
                        list.push(capture);
                    }
                });
            }
            if self.capture == Capture::KingFirst && !list.is_empty() {
                break;
            }
        }
    }

    /// Tells `visit` of each complete capture by the piece on `from`, with where it lands on the way.
    #[inline(always)]
    pub(super) fn for_each_route(
        &self,
        position: &Position,
        from: Square,
        visit: impl FnMut(Move, &[Square]),
    ) {
        let mut walk = Walk {
            game: self,
            mover: position.mover,
            from,
            enemy: position.enemy,
            empty: self.empty(position) | from,
            landings: ArrayVec::new(),
            visit,
        };
        if position.own_kings.contains(from) {
            walk.king_jumps(from, SquareSet::EMPTY);
        } else {
            walk.man_jumps(from, SquareSet::EMPTY);
        }
    }
}

/// A search through the routes of one piece. Its victims never join `empty`, so they stay in the way.
struct Walk<'g, const FLYING: bool, V> {
    game: &'g Checkers<FLYING>,
    mover: Seat,
    from: Square,
    enemy: SquareSet,
    empty: SquareSet,
    landings: ArrayVec<Square, MAX_JUMPS>,
    visit: V,
}

impl<const FLYING: bool, V: FnMut(Move, &[Square])> Walk<'_, FLYING, V> {
    /// Follows every jump of a man on `at` that has `taken` some pieces. Gives whether there was one.
    fn man_jumps(&mut self, at: Square, taken: SquareSet) -> bool {
        let far_row = self.game.board.far_row(self.mover);
        let forwards = if self.mover == Seat::FIRST { 0b0011 } else { 0b1100 };
        let allowed = if self.game.back_capture { 0b1111 } else { forwards };
        let open = self.open_ways(|way| way.step(at), taken) & allowed;
        for way in directions(open) {
            let victim = way.step(at);
            let (to, taken) = (way.step(victim).single(), taken | victim);
            self.landings.push(to);
            let king = far_row & to;
            let went_on = match self.game.crowning {
                Crowning::Stop if !king.is_empty() => false,
                Crowning::Continue if !king.is_empty() => self.king_jumps(to, taken),
                _ => self.man_jumps(to, taken),
            };
            if !went_on {
                (self.visit)(Move { from: self.from, to, taken, king }, &self.landings);
            }
            self.landings.pop();
        }
        open != 0
    }

    /// Follows every jump of a king on `at` that has `taken` some pieces. Gives whether there was one.
    fn king_jumps(&mut self, at: Square, taken: SquareSet) -> bool {
        let empty = self.empty;
        let first_met = |way: Direction| {
            if FLYING { way.step(way.slide(at, empty) | at) & !empty } else { way.step(at) }
        };
        let open = self.open_ways(first_met, taken);
        for way in directions(open) {
            let victim = first_met(way);
            let taken = taken | victim;
            let beyond = if FLYING { way.slide(victim, empty) } else { way.step(victim) };
            let mut went_on = false;
            for to in beyond.iter() {
                self.landings.push(to);
                went_on |= self.king_jumps(to, taken);
                self.landings.pop();
            }
            // The king may stop behind this victim only if no landing lets it go on.
            for to in if went_on { SquareSet::EMPTY } else { beyond }.iter() {
                self.landings.push(to);
                (self.visit)(Move { from: self.from, to, taken, king: to.into() }, &self.landings);
                self.landings.pop();
            }
        }
        open != 0
    }

    /// The directions, as bits in the order of [`Direction::ALL`], in which the square that is
    /// `first_met` holds an enemy that can be jumped.
    #[inline(always)]
    fn open_ways(&self, first_met: impl Fn(Direction) -> SquareSet, taken: SquareSet) -> u64 {
        let mut open = 0;
        for (place, way) in Direction::ALL.into_iter().enumerate() {
            let landing = way.step(first_met(way) & self.enemy & !taken) & self.empty;
            open |= u64::from(!landing.is_empty()) << place;
        }
        open
    }
}

#[inline(always)]
fn directions(ways: u64) -> impl Iterator<Item = Direction> {
    crate::bits::ones(ways).map(|place| Direction::ALL[place as usize % 4])
}
