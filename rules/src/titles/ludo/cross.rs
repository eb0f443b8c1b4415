//! The cross-shaped board as it is drawn. Its places are numbered by the progress of seat 1.

use super::track::{ARMS, Track};
use crate::Layout;
use crate::bits::ones;

/// What each further arm adds to the numbers of its own lane and yard.
const ARM_STRIDE: u32 = 64;
/// The square of the long track that seat 1 never visits, and so has no progress for.
const UNVISITED: u32 = ARM_STRIDE - 1;

/// The first arm's squares, yard and first place in the lane, measured from the centre.
struct Arm {
    stretch: &'static [(i32, i32)],
    yard: [(i32, i32); 4],
    lane_from: i32,
}

#[rustfmt::skip]
const SHORT_ARM: Arm = Arm {
    stretch: &[
        (-5, 1), (-4, 1), (-3, 1), (-2, 1), (-1, 1), (-1, 2), (-1, 3), (-1, 4), (-1, 5), (0, 5),
    ],
    yard: [(-5, 5), (-4, 5), (-5, 4), (-4, 4)],
    lane_from: -4,
};

#[rustfmt::skip]
const LONG_ARM: Arm = Arm {
    stretch: &[
        (-6, 1), (-5, 1), (-4, 1), (-3, 1), (-2, 1), (-1, 2), (-1, 3), (-1, 4), (-1, 5), (-1, 6),
        (-1, 7), (0, 7), (1, 7),
    ],
    yard: [(-6, 6), (-5, 6), (-6, 5), (-5, 5)],
    lane_from: -6,
};

pub(super) fn centre(track: Track) -> u32 {
    track.centre.trailing_zeros()
}

/// Where a pawn that is out stands, if its side is `arm` arms on from that of seat 1.
pub(super) fn place(track: Track, arm: u32, progress: u32) -> u32 {
    match 1 << progress {
        place if place == track.centre => progress,
        place if place & track.lane != 0 => arm * ARM_STRIDE + progress,
        _ => match (progress - 1 + arm * track.arm_length) % track.length() + 1 {
            square if track.shared >> square & 1 == 0 => UNVISITED,
            square => square,
        },
    }
}

/// Where the `pawn`th of the pawns in a yard stands.
pub(super) fn yard_place(track: Track, arm: u32, pawn: u32) -> u32 {
    arm * ARM_STRIDE + if pawn == 0 { 0 } else { centre(track) + pawn }
}

pub(super) fn layout(track: Track, safe: u64) -> Layout {
    let Arm { stretch, yard, lane_from } = if track == Track::SHORT { SHORT_ARM } else { LONG_ARM };
    let mut layout = Layout::default().point(centre(track), 0.0, 0.0);
    for arm in 0..ARMS as u32 {
        let turned = |(x, y): (i32, i32)| {
            (0..arm).fold((x.into(), y.into()), |(x, y): (f64, f64), _| (y, -x))
        };
        for (progress, (x, y)) in (1..).zip(stretch.iter().copied().map(turned)) {
            layout = layout.square(place(track, arm, progress), x, y);
        }
        for (progress, (x, y)) in ones(track.lane).zip((lane_from..).map(|x| turned((x, 0)))) {
            layout = layout.point(place(track, arm, progress), x, y);
        }
        for (pawn, (x, y)) in (0..).zip(yard.map(turned)) {
            layout = layout.point(yard_place(track, arm, pawn), x, y);
        }
    }
    ones(safe).fold(layout, |layout, square| layout.mark(square, "Safe square"))
}
