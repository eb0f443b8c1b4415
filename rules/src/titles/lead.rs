//! How far a seat is ahead, in titles where each seat has a figure of its own.

use crate::Seat;

/// The figure of `seat` less the best among its rivals. A seat that plays alone is level.
#[inline]
pub(super) fn lead(seat: Seat, seats: usize, figure: impl Fn(Seat) -> i32) -> i32 {
    let rivals = Seat::all(seats).filter(|&rival| rival != seat);
    rivals.map(&figure).max().map_or(0, |best| figure(seat) - best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_is_over_the_best_rival() {
        let figure = |seat: Seat| [4, 9, 7][seat.index()];
        assert_eq!(Seat::all(3).map(|seat| lead(seat, 3, figure)).collect::<Vec<_>>(), [-5, 2, -2]);
        assert_eq!(lead(Seat::FIRST, 1, figure), 0);
    }
}
