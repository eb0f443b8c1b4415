//! One seat's lag on each place, and the moves that lower it most, found without making any.

use super::board::{ABREAST, Board, DIRECTIONS, Rank, neighbour};
use super::moves::{MAX_PIECES, Reach};
use super::star::Star;
use crate::bits::ones;
use crate::titles::wide::Wide;

/// For each set of directions, all ones in the words of those directions.
static SPREAD: [[i16; 8]; 256] = {
    let (mut spread, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 {
        spread[entry / 8][entry % 8] = -((entry / 8) as i16 >> (entry % 8) & 1);
        entry += 1;
    }
    spread
};

pub(super) struct Lags {
    /// [`Star::lag`], by place.
    lags: [i16; 256],
    /// For each place, how much a step in each direction lowers the lag.
    step_gains: [[i16; 8]; 256],
    /// For each place, those of its class that have a lower lag.
    nearer: [u64; 256],
}

impl Lags {
    pub(super) fn new(star: &Star, target: usize) -> Self {
        let mut this = Self { lags: [0; _], step_gains: [[0; _]; _], nearer: [0; _] };
        for &point in &star.points {
            this.lags[usize::from(point.place())] = star.lag(point, target);
        }
        for from in star.points.iter().map(|point| point.place()) {
            for way in 0..DIRECTIONS {
                this.step_gains[usize::from(from)][way] =
                    this.gain(from, neighbour(from, way as u32));
            }
            let is_nearer = |bit: u8| u64::from(this.gain(from, from & !63 | bit) > 0) << bit;
            this.nearer[usize::from(from)] = (0..64).map(is_nearer).sum();
        }
        this
    }

    #[inline(always)]
    pub(super) fn at(&self, place: u8) -> i16 {
        self.lags[usize::from(place)]
    }

    /// How much a move lowers the lag.
    #[inline(always)]
    pub(super) fn gain(&self, from: u8, to: u8) -> i16 {
        self.at(from) - self.at(to)
    }

    /// Adds the indices of the moves that gain most to `best`, if they gain anything, and says so.
    #[inline(always)]
    pub(super) fn best_moves(&self, reaches: &[Reach], best: &mut Vec<u32>) -> bool {
        let (mut gains, mut hoppers) = ([0; MAX_PIECES.next_power_of_two()], 0);
        for (piece, (gain, reach)) in gains.iter_mut().zip(reaches).enumerate() {
            *gain = self.open_steps(reach).into_iter().fold(0, i16::max);
            hoppers |= u64::from(self.onward_hops(reach) != 0) << piece;
        }
        for piece in ones(hoppers).map(|piece| piece as usize) {
            gains[piece] = self.furthest_hop(&reaches[piece], gains[piece]);
        }
        let most = gains.into_iter().fold(0, i16::max);
        if most == 0 {
            return false;
        }
        for reach in ones(equal_to(most, gains)).map(|piece| &reaches[piece as usize]) {
            let (first, steps) = (u32::from(reach.first), u64::from(reach.steps));
            let before = |set: u64, bit: u32| (set & !(u64::MAX << bit)).count_ones();
            for way in ones(equal_to(most, self.open_steps(reach))) {
                best.push(first + before(steps, way));
            }
            for bit in ones(self.onward_hops(reach)) {
                if self.hop_gain(reach, bit) == most {
                    best.push(first + steps.count_ones() + before(reach.landings, bit));
                }
            }
        }
        true
    }

    /// The most that any of `pieces` can gain by hopping, or 0.
    #[inline(always)]
    pub(super) fn best_hop(&self, board: &Board, mut pieces: Wide, chains: bool) -> i16 {
        let (mut most, mut ranks) = (0, [Rank::default(); ABREAST]);
        while !pieces.is_empty() {
            board.follow(&mut pieces, &mut ranks, chains);
            let (mut reaches, mut hoppers) = ([Reach::default(); 4 * ABREAST], 0);
            for (slot, reach) in reaches.iter_mut().enumerate() {
                *reach = Reach::of(&ranks[slot / 4], slot % 4, 0);
                hoppers |= u64::from(self.onward_hops(reach) != 0) << slot;
            }
            for reach in ones(hoppers).map(|slot| &reaches[slot as usize]) {
                most = self.furthest_hop(reach, most);
            }
        }
        most
    }

    /// The gain of a piece's best hop, or `least` if that is more.
    #[inline(always)]
    fn furthest_hop(&self, reach: &Reach, least: i16) -> i16 {
        ones(self.onward_hops(reach)).map(|bit| self.hop_gain(reach, bit)).fold(least, i16::max)
    }

    /// The gain of a piece's step in each direction, or 0 where it has none.
    #[inline(always)]
    fn open_steps(&self, reach: &Reach) -> [i16; 8] {
        let mut gains = self.step_gains[usize::from(reach.from)];
        for (gain, is_open) in gains.iter_mut().zip(SPREAD[usize::from(reach.steps)]) {
            *gain &= is_open;
        }
        gains
    }

    #[inline(always)]
    fn onward_hops(&self, reach: &Reach) -> u64 {
        reach.landings & self.nearer[usize::from(reach.from)]
    }

    #[inline(always)]
    fn hop_gain(&self, reach: &Reach, bit: u32) -> i16 {
        self.gain(reach.from, reach.landing(bit))
    }
}

/// The places among `gains` that hold `gain`, a bit each.
#[inline(always)]
fn equal_to<const N: usize>(gain: i16, gains: [i16; N]) -> u64 {
    let mut places = 0_u16;
    for (place, other) in gains.into_iter().enumerate() {
        places |= u16::from(other == gain) << place;
    }
    places.into()
}
