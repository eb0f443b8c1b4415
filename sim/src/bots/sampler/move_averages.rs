//! How well each move has done in playouts, wherever it was made, as in move-average sampling (MAST).

use crate::bots::key::Key;

/// Moves whose keys have the same remainder share a place.
const PLACES: usize = 2048;
/// A move's record starts with so many playouts of no merit.
const PRIOR_PLAYOUTS: f32 = 8.0;

#[derive(Clone, Copy, Default)]
struct Record {
    total: f32,
    playouts: f32,
}

pub(super) struct MoveAverages(Box<[Record; PLACES]>);

impl MoveAverages {
    pub(super) fn new() -> Self {
        Self(Box::new([Record::default(); _]))
    }

    /// Keeps only a `share` of what it has learnt.
    pub(super) fn fade(&mut self, share: f32) {
        for Record { total, playouts } in self.0.iter_mut() {
            (*total, *playouts) = (*total * share, *playouts * share);
        }
    }

    /// By how many standard deviations the playouts with this move were better than the rest.
    #[inline]
    pub(super) fn of(&self, key: Key) -> f32 {
        let Record { total, playouts } = self.0[key as usize % PLACES];
        total / (playouts + PRIOR_PLAYOUTS)
    }

    #[inline]
    pub(super) fn learn(&mut self, key: Key, merit: f32) {
        let record = &mut self.0[key as usize % PLACES];
        (record.total, record.playouts) = (record.total + merit, record.playouts + 1.0);
    }
}
