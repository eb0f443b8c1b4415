//! What each seat made of a game, in whole numbers.

use ludometer_rules::{Ending, Seat, Sides};

use crate::stats::{Finish, PointColumns, PointScale};

/// A score of 1. Up to eight sides can share it without a remainder.
pub(super) const WHOLE: u32 = 840;

/// How consecutive games of one matchup ended.
#[derive(Clone, Copy)]
pub(crate) struct Outcomes<'r> {
    pub(crate) sides: Sides,
    pub(crate) finishes: &'r [Finish],
    /// `None` if no game of the matchup gave any, or they are not wanted.
    pub(crate) points: Option<(&'r PointColumns, PointScale)>,
}

impl Outcomes<'_> {
    /// Each seat's points in one `game`, in the units of their scale.
    #[inline]
    pub(super) fn points(&self, game: usize) -> Option<[u32; Seat::LIMIT]> {
        let (columns, scale) = self.points?;
        let mut units = [0; _];
        units.iter_mut().zip(&*columns.of(game)?).for_each(|(own, &it)| *own = scale.units(it));
        Some(units)
    }
}

/// The score of each seat among the winners of `ending`.
#[inline]
pub(super) fn winners_score(ending: Ending, sides: Sides) -> u32 {
    WHOLE / sides.sharers(ending) as u32
}
