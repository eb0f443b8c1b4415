//! One player's pawns, as sets of places.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::track::{Track, YARD};
use crate::bits::ones;

/// The layers of a side whose pawns never share a square.
pub(super) const FLAT: usize = 1;
/// The layers of a side whose pawns may all share one.
pub(super) const STACKED: usize = 4;

/// The places of a side's pawns. Layer `n` has those that hold more than `n`.
///
/// Pawns in the yard have no bit. Those in the centre are all in layer 0, where they take a bit each
/// from the centre's upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side<const LAYERS: usize>(pub(super) [u64; LAYERS]);

/// An array would hash its length too.
impl<const LAYERS: usize> Hash for Side<LAYERS> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&layer| hasher.write_u64(layer));
    }
}

impl<const LAYERS: usize> Side<LAYERS> {
    /// Every pawn in the yard.
    pub(super) const NEW: Self = Self([0; LAYERS]);
    /// An arm that nobody plays, marked by the one bit that no pawn sets.
    pub(super) const VACANT: Self = {
        let mut side = Self::NEW;
        side.0[0] = YARD;
        side
    };

    #[inline(always)]
    pub(super) fn is_vacant(self) -> bool {
        self.places() == YARD
    }

    #[inline(always)]
    pub(super) fn places(self) -> u64 {
        self.0[0]
    }

    /// The places with two pawns or more, but for the centre.
    #[inline(always)]
    pub(super) fn stacks(self) -> u64 {
        self.0.get(1).copied().unwrap_or(0)
    }

    /// The sum of a `measure` of sets of places, which takes in each pawn once.
    #[inline(always)]
    pub(super) fn sum(self, measure: impl Fn(u64) -> u32) -> u32 {
        let mut sum = 0;
        for layer in self.0 {
            sum += measure(layer);
        }
        sum
    }

    /// How many pawns stand on `places`.
    #[inline(always)]
    pub(super) fn count(self, places: u64) -> u32 {
        self.sum(
            #[inline(always)]
            |layer| (layer & places).count_ones(),
        )
    }

    /// How many pawns have left the yard.
    #[inline(always)]
    pub(super) fn out(self) -> u32 {
        self.count(u64::MAX)
    }

    /// The progress of each pawn that has left the yard, from the hindmost.
    pub(super) fn progress(self, track: Track) -> impl Iterator<Item = u32> {
        let places = self.0.into_iter().flat_map(ones);
        places.map(move |place| place.min(track.centre.trailing_zeros())).sorted_unstable()
    }

    /// Moves the top pawn at `from` to the top of those at `to`.
    #[inline(always)]
    pub(super) fn shift(&mut self, track: Track, mut from: u64, to: u64) {
        let (ground, above) = self.0.split_at_mut(1);
        for layer in above.iter_mut().rev() {
            (*layer, from) = (*layer & !from, from & !*layer);
        }
        let rest = ground[0] & !from;
        let mut climbing = if LAYERS == FLAT { 0 } else { rest & to & !track.centre };
        // In the centre, the sum carries to the first free bit.
        ground[0] = rest | (rest + (to ^ climbing));
        for layer in above {
            (*layer, climbing) = (*layer | climbing, climbing & *layer);
        }
    }

    /// Sends the pawns at `places` back to the yard.
    #[inline(always)]
    pub(super) fn lose(&mut self, places: u64) {
        for layer in &mut self.0 {
            *layer &= !places;
        }
    }
}
