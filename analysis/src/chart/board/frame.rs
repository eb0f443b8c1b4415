//! Where a board lies on the sheet.

use ludometer_sim::board::Board;

use crate::chart::sheet::{Sheet, Spot};

pub(in crate::chart) struct Frame {
    /// Of each place.
    pub centres: Vec<Spot>,
    /// The width of a place.
    pub step: f64,
}

impl Frame {
    /// The width of a round point, as a share of a square's.
    pub(super) const POINT: f64 = 0.88;
    const MAX_STEP: f64 = 64.0;

    /// Takes room for `board` at the cursor, up to `height`.
    pub(super) fn new(sheet: &mut Sheet, board: &Board, height: f64) -> Self {
        let ends = |along: fn((f64, f64)) -> f64| {
            let all = board.places.iter().map(|place| along(place.at));
            all.fold((f64::MAX, f64::MIN), |(low, high), it| {
                (low.min(it - 0.5), high.max(it + 0.5))
            })
        };
        let ((left, right), (bottom, top)) = (ends(|at| at.0), ends(|at| at.1));
        let step = (sheet.room() / (right - left)).min(height / (top - bottom)).min(Self::MAX_STEP);
        let margin = Sheet::MARGIN + (sheet.room() - step * (right - left)) / 2.0;
        let centre =
            |(x, y): (f64, f64)| (margin + (x - left) * step, sheet.cursor + (top - y) * step);
        let centres = board.places.iter().map(|place| centre(place.at)).collect();
        sheet.cursor += (top - bottom) * step;
        Self { centres, step }
    }
}
