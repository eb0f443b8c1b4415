//! Games won by leaving the other player no move: one set of rules, on any board of lines.

mod board;
#[cfg(test)]
mod tests;
mod traditions;

use std::hint::select_unpredictable;

use itertools::Itertools;

use self::board::Board;
use self::traditions::Tradition;
pub(super) use self::traditions::{Madelinette, MuTorere, PongHauKi};
use crate::bits::ones;
use crate::options::{Count, Key, Options};
use crate::{Act, Cpu, Error, Facts, Game, Inputs, Layout, Next, Piece, Seat, Step, Tally, Turn};

const DRAW_AFTER: Key<Count> =
    Key::count("draw_after", 0, 0..=1_000_000, "Turns after which the game is drawn; 0 for never")
        .draw_limit()
        .counting_a_swap();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CentreRule {
    Free,
    BesideEnemy,
}

struct Blocking {
    board: Board,
    draw_after: u32,
    /// Whether moves are quicker to find from the empty points than from the pieces.
    is_crowded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position {
    /// The pieces of the player to move.
    mover: u64,
    waiter: u64,
    /// The turns until the draw. Without `draw_after` it stays at 1, so that positions recur.
    turns_left: u32,
    to_move: Seat,
}

/// One player's moves. Each joins a point of `anchors` to a neighbour among `partners`: one of the
/// two sets is that player's pieces, and the other is the empty points.
#[derive(Default)]
struct Slides {
    anchors: u64,
    partners: u64,
    /// No move joins two of these: the centre if it is guarded and empty, and the pieces that may
    /// not enter it.
    apart: u64,
}

impl Slides {
    #[inline(always)]
    fn partners_of(&self, anchor: u32, board: &Board) -> u64 {
        let barred = select_unpredictable(self.apart >> anchor & 1 == 1, self.apart, 0);
        board.neighbours(anchor) & self.partners & !barred
    }

    #[inline(always)]
    fn count(&self, board: &Board) -> u32 {
        let mut count = 0;
        for anchor in ones(self.anchors) {
            count += self.partners_of(anchor, board).count_ones();
        }
        count
    }
}

impl Blocking {
    fn new(tradition: &Tradition, options: &Options) -> Result<Self, Error> {
        let board = Board::new(tradition, options)?;
        let [first, second] = board.start;
        let is_crowded = (board.points & !(first | second)).count_ones() <= first.count_ones();
        let game = Self { board, draw_after: options.get(&DRAW_AFTER), is_crowded };
        if game.slides(first, second).count(&game.board) == 0 {
            let remedy = match game.board.guarded_centre {
                0 => "leave an empty point next to one of its pieces",
                _ => {
                    "leave an empty point next to one of its pieces that `centre_rule` lets it enter"
                }
            };
            let error = Error::new(format!("seat 1 has no move at the start; {remedy}"));
            return Err(error.at_item(&tradition.start, 0));
        }
        Ok(game)
    }

    #[inline(always)]
    fn slides(&self, own: u64, enemy: u64) -> Slides {
        let empty = self.board.points & !(own | enemy);
        let mut apart = 0;
        if self.board.guarded_centre != 0 {
            let mut beside_enemy = 0;
            for piece in ones(enemy) {
                beside_enemy |= self.board.neighbours(piece);
            }
            apart = own & !(beside_enemy | self.board.guarded_centre);
            apart |= empty & self.board.guarded_centre;
        }
        let (anchors, partners) = if self.is_crowded { (empty, own) } else { (own, empty) };
        Slides { anchors, partners, apart }
    }
}

/// Indices into [`Game::TALLIES`].
const LANDINGS: usize = 0;

impl Game for Blocking {
    type State = Position;
    /// The point that the piece leaves and the one that it reaches.
    type Move = u64;
    type Moves = Slides;

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["landings"];

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self) -> Position {
        let [mover, waiter] = self.board.start;
        Position { mover, waiter, turns_left: self.draw_after.max(1), to_move: Seat::FIRST }
    }

    #[inline(always)]
    fn next(&self, position: &Position, slides: &mut Slides) -> Next {
        *slides = self.slides(position.mover, position.waiter);
        match slides.count(&self.board) {
            0 => Next::Win(position.to_move.opponent()),
            _ if position.turns_left == 0 => Next::Draw,
            count => Next::Choose { seat: position.to_move, count },
        }
    }

    #[inline(always)]
    fn nth(&self, _: &Position, slides: &Slides, mut index: u32, cpu: Cpu) -> u64 {
        for anchor in ones(slides.anchors) {
            let partners = slides.partners_of(anchor, &self.board);
            match index.checked_sub(partners.count_ones()) {
                Some(later) => index = later,
                None => return 1 << anchor | cpu.nth_one(partners, index),
            }
        }
        unreachable!("the index is below the number of moves")
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, ends: u64) -> Turn {
        *position = Position {
            mover: position.waiter,
            waiter: position.mover ^ ends,
            turns_left: position.turns_left - u32::from(self.draw_after != 0),
            to_move: position.to_move.opponent(),
        };
        Turn::Ends
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in()
    }

    fn notation(&self, position: &Position, ends: u64) -> String {
        let (from, to) = (ends & position.mover, ends & !position.mover);
        self.board.names(from).chain(self.board.names(to)).join("-")
    }

    fn picture(&self, position: &Position) -> String {
        let mut pieces = [position.mover, position.waiter];
        pieces.rotate_left(position.to_move.index());
        self.board.draw(pieces)
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Position, u64>, tally: &mut impl Tally) {
        let Act::Move(ends) = step.act else { return };
        tally.add_at(LANDINGS, step.seat, 1, (ends & !step.before.mover).trailing_zeros());
    }

    fn place_name(&self, place: u32) -> String {
        self.board.names(1 << place).collect()
    }

    fn layout(&self) -> Option<Layout> {
        Some(self.board.layout())
    }

    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let side = |seat, points| ones(points).map(move |point| Piece::new(point, seat));
        let mover = position.to_move;
        side(mover, position.mover).chain(side(mover.opponent(), position.waiter)).collect()
    }

    fn move_place(&self, position: &Position, ends: u64) -> Option<u32> {
        Some((ends & !position.mover).trailing_zeros())
    }

    /// How many more moves the seat has than its rival.
    #[inline(always)]
    fn evaluate(&self, position: &Position, seat: Seat) -> Option<i32> {
        let Position { mover, waiter, .. } = *position;
        let lead = self.slides(mover, waiter).count(&self.board) as i32
            - self.slides(waiter, mover).count(&self.board) as i32;
        Some(if seat == position.to_move { lead } else { -lead })
    }
}
