//! Ladders as straight arrows, and snakes as winding ones.

use std::f64::consts::PI;

use ludometer_sim::board::Board;

use super::frame::Frame;
use crate::chart::colour::Colour;
use crate::chart::legend::Symbol;
use crate::chart::sheet::Sheet;

/// Pale enough for the places' names to be read over them.
const FORWARD: Colour = Colour(92, 196, 160);
const BACK: Colour = Colour(240, 150, 100);
/// With more jumps than this, the snakes are straight too, which keeps the file small.
const MAX_WINDING: usize = 100;

pub(super) fn legend(board: &Board) -> impl Iterator<Item = (Symbol, &'static str)> {
    let kinds = [(true, FORWARD, "Jump forward"), (false, BACK, "Jump back")].into_iter();
    let kinds = kinds.filter(|kind| board.jumps.iter().any(|jump| jump.is_forward() == kind.0));
    kinds.map(|(_, colour, words)| (Symbol::Swatch(colour), words))
}

pub(super) fn draw(sheet: &mut Sheet, board: &Board, frame: &Frame) {
    let (step, width) = (frame.step, (frame.step / 12.0).max(0.7));
    for jump in &board.jumps {
        let (from, to) = (frame.centres[jump.from], frame.centres[jump.to]);
        let length = (to.0 - from.0).hypot(to.1 - from.1).max(f64::EPSILON);
        let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at = |along: f64, aside: f64| {
            (from.0 + dx * along - dy * aside, from.1 + dy * along + dx * aside)
        };
        // It runs between the edges of its two places, clear of what is written in them.
        let (start, tip) = (0.45 * step, (length - 0.28 * step).max(0.7 * step));
        let neck = tip - 0.25 * step;
        let winds = !jump.is_forward() && board.jumps.len() <= MAX_WINDING;
        let bends = if winds { ((neck - start) / step * 1.5).round().min(12.0) } else { 0.0 };
        let parts = (6 * bends as u32).max(1);
        let body = (0..=parts).map(|part| f64::from(part) / f64::from(parts)).map(|share| {
            at(start + share * (neck - start), 0.12 * step * (share * bends * PI).sin())
        });
        let colour = if jump.is_forward() { FORWARD } else { BACK };
        sheet.line(body.collect(), width, colour);
        sheet.polygon(
            vec![at(tip, 0.0), at(neck, 0.14 * step), at(neck, -0.14 * step)],
            1.0,
            colour,
        );
    }
}
