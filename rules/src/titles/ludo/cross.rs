//! The cross-shaped board as it is drawn. Its places are numbered by the progress of seat 1.

use super::side::{ARM_LENGTH, ARMS, CENTRE, LANE};
use crate::Layout;

const LANE_START: u32 = LANE.trailing_zeros();
pub(super) const HOME: u32 = CENTRE.trailing_zeros();
/// What each further arm adds to the numbers of its own lane and yard.
const ARM_STRIDE: u32 = 64;

/// The first arm's stretch of the track, and its yard, measured from the centre.
const STRETCH: [(i32, i32); ARM_LENGTH as usize] =
    [(-5, 1), (-4, 1), (-3, 1), (-2, 1), (-1, 1), (-1, 2), (-1, 3), (-1, 4), (-1, 5), (0, 5)];
const YARD: [(i32, i32); 4] = [(-5, 5), (-4, 5), (-5, 4), (-4, 4)];

/// Where a pawn that is out stands, if its side is `arm` arms on from that of seat 1.
pub(super) fn place(arm: u32, progress: u32) -> u32 {
    match progress {
        HOME => HOME,
        LANE_START.. => arm * ARM_STRIDE + progress,
        _ => (progress - 1 + arm * ARM_LENGTH) % (LANE_START - 1) + 1,
    }
}

/// Where the `pawn`th of the pawns in a yard stands.
pub(super) fn yard_place(arm: u32, pawn: u32) -> u32 {
    arm * ARM_STRIDE + if pawn == 0 { 0 } else { HOME + pawn }
}

pub(super) fn layout() -> Layout {
    let mut layout = Layout::default().point(HOME, 0.0, 0.0);
    for arm in 0..ARMS as u32 {
        let turned = |(x, y): (i32, i32)| {
            (0..arm).fold((x.into(), y.into()), |(x, y): (f64, f64), _| (y, -x))
        };
        for (progress, (x, y)) in (1..).zip(STRETCH.map(turned)) {
            layout = layout.square(place(arm, progress), x, y);
        }
        for (progress, (x, y)) in (LANE_START..HOME).zip((-4..0).map(|x| turned((x, 0)))) {
            layout = layout.point(place(arm, progress), x, y);
        }
        for (pawn, (x, y)) in (0..).zip(YARD.map(turned)) {
            layout = layout.point(yard_place(arm, pawn), x, y);
        }
    }
    layout
}
