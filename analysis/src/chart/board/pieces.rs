//! Pieces, as discs in their seats' colours.

use itertools::Itertools;
use ludometer_sim::board::Board;

use super::frame::Frame;
use crate::chart::colour::{self, Colour};
use crate::chart::font::Font;
use crate::chart::sheet::{Anchor, Sheet};

pub(super) const NEUTRAL: Colour = colour::SOFT_INK;

/// Pieces that share a place stand in rows within it.
pub(super) fn draw(sheet: &mut Sheet, board: &Board, frame: &Frame) {
    let pieces = board.pieces.iter().sorted_by_key(|piece| piece.place).collect_vec();
    for group in pieces.chunk_by(|a, b| a.place == b.place) {
        let across = (group.len() - 1).isqrt() + 1;
        let (down, width) = (group.len().div_ceil(across), frame.step / across as f64);
        let offset = |index: usize, of: usize| (index as f64 - (of - 1) as f64 / 2.0) * width;
        for (index, piece) in group.iter().enumerate() {
            let (x, y) = frame.centres[piece.place];
            let at = (x + offset(index % across, across), y + offset(index / across, down));
            let fill = piece.seat.map_or(NEUTRAL, |seat| colour::SEATS[seat.index()]);
            let ink = colour::legible_on(fill);
            sheet.dot(at, 0.38 * width, fill);
            if piece.is_crowned {
                sheet.dot(at, 0.31 * width, ink);
                sheet.dot(at, 0.26 * width, fill);
            }
            if let Some(seat) = piece.seat.filter(|_| width >= 15.0) {
                sheet.label(&seat.to_string(), at, Anchor::Middle, Font::SMALL, ink);
            }
        }
    }
}
