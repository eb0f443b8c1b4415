//! The evaluation that `expert` goes by.
//!
//! The weights are fixed constants: no code here derives them.
//! Features overlap, so no weight says by itself what its feature is worth.

use super::board::{Arrows, Points, closable, gaps, in_mills, mills, neighbours, points};
use super::game::{MIN_MEN, Mill, Position};
use crate::Seat;
use crate::squares::count;

/// About an eighth of a man.
pub(super) const LEEWAY: u16 = 12;
/// For having closed a mill, with the man yet to be removed.
const REMOVAL: i32 = 200;

/// The weights while both sides have men to place.
mod placing {
    pub(super) const MAN: i32 = 48;
    pub(super) const SLIDE: i32 = 22;
    /// For an empty point that would complete a mill.
    pub(super) const GAP: i32 = 29;
    pub(super) const MILL: i32 = 13;
    /// For the mover's being able to close a mill.
    pub(super) const CHANCE: i32 = 30;
    /// Against a mover who has two gaps to block.
    pub(super) const FORK: i32 = 25;
    /// For having the move, by seat. The second then has a man fewer on the board.
    pub(super) const MOVE: [i32; 2] = [-8, 80];
}

/// The weights from then on.
mod moving {
    pub(super) const MAN: i32 = 100;
    /// What a side with four men, or five, gets back: being taken down to three would let it fly.
    pub(super) const FOUR_MEN: i32 = 151;
    pub(super) const FIVE_MEN: i32 = 61;
    /// For a lead in men, as a share of all on the board, where the weaker side can come to fly.
    pub(super) const TRADE: i32 = -352;
    pub(super) const SLIDE: i32 = 1;
    /// Against the square of the slides that a side lacks to have [`ROOM`].
    pub(super) const CRAMP: i32 = 8;
    pub(super) const ROOM: i32 = 5;
    /// Against a man that cannot slide.
    pub(super) const BLOCKED: i32 = 14;
    pub(super) const GAP: i32 = 7;
    /// For each of up to two men that can leave a mill for a point that no enemy is next to.
    pub(super) const SWING: i32 = 39;
    pub(super) const CHANCE: i32 = 98;
    /// Against a mover whose enemy is about to close a mill, and more if that cannot be blocked.
    pub(super) const THREAT: i32 = 20;
    pub(super) const SURE_THREAT: i32 = 48;
    pub(super) const MOVE: i32 = 7;
}

/// The weights for a side that flies.
mod flying {
    /// For its three men.
    pub(super) const MEN: i32 = 464;
    pub(super) const CHANCE: i32 = 49;
}

/// One side, once the placing is all but over.
struct Side {
    men: i32,
    worth: i32,
    /// The points that it can move to.
    reach: Points,
    /// Those of them that close a mill.
    closings: Points,
    /// What it is worth to have one of those, and the move.
    chance: i32,
}

#[inline(always)]
fn slides(position: &Position, side: Arrows) -> i32 {
    (side & position.open).count_ones() as i32
}

#[inline(always)]
fn all_gaps(men: Points, empty: Points) -> Points {
    let [along, across] = gaps(men, empty);
    along | across
}

#[inline(always)]
fn lead_in_placing(position: &Position) -> i32 {
    use placing::*;
    let Position { own, enemy, mover, removing, .. } = *position;
    let side = |seat: Seat, side: Arrows| {
        let (men, gaps) = (points(side), all_gaps(points(side), position.empty()));
        let worth = MAN * (count(men) + position.in_hand(seat) as i32)
            + SLIDE * slides(position, side)
            + GAP * count(gaps)
            + MILL * mills(men) as i32;
        (worth, count(gaps))
    };
    let ((own, own_gaps), (enemy, enemy_gaps)) = (side(mover, own), side(mover.opponent(), enemy));
    let chance = if removing { REMOVAL } else { CHANCE * i32::from(own_gaps > 0) };
    own - enemy + chance - FORK * i32::from(enemy_gaps > 1) + MOVE[mover.index() % 2]
}

impl Mill {
    /// How far the player to move is ahead. A man is worth about 100.
    #[inline(always)]
    pub(super) fn assessment(&self, position: &Position) -> i32 {
        use moving::*;
        if position.unplaced > 1 {
            return lead_in_placing(position);
        }
        let own = self.side(position, position.mover, position.own, position.enemy);
        let enemy = self.side(position, position.mover.opponent(), position.enemy, position.own);
        let on_board = count(points(position.own | position.enemy));
        let chance = if position.removing {
            REMOVAL
        } else {
            own.chance * i32::from(!own.closings.is_empty())
        };
        let trade = if self.flying { TRADE * (own.men - enemy.men) / on_board.max(1) } else { 0 };
        let is_sure = count(enemy.closings) > 1 || !(enemy.closings & !own.reach).is_empty();
        own.worth - enemy.worth + trade + MOVE + chance
            - THREAT * i32::from(!enemy.closings.is_empty())
            - SURE_THREAT * i32::from(is_sure)
    }

    #[inline(always)]
    fn side(&self, position: &Position, seat: Seat, side: Arrows, other: Arrows) -> Side {
        use moving::*;
        let (own, empty, in_hand) = (points(side), position.empty(), position.in_hand(seat));
        let (men, gaps) = (count(own) + in_hand as i32, all_gaps(own, empty));
        if self.flying && men == MIN_MEN as i32 {
            let (worth, chance) = (flying::MEN, flying::CHANCE);
            return Side { men, worth, reach: empty, closings: gaps, chance };
        }
        let slides = slides(position, side);
        let swings = in_mills(own) & neighbours(empty & !neighbours(points(other)));
        let worth = MAN * men
            + FOUR_MEN * i32::from(self.flying && men == 4)
            + FIVE_MEN * i32::from(self.flying && men == 5)
            + SLIDE * slides
            - CRAMP * (ROOM - slides).max(0).pow(2)
            - BLOCKED * count(own & !neighbours(empty))
            + GAP * count(gaps)
            + SWING * count(swings).min(2);
        let (reach, closings) = match in_hand {
            0 => (neighbours(own) & empty, closable(own, empty)),
            _ => (empty, gaps),
        };
        Side { men, worth, reach, closings, chance: CHANCE }
    }
}
