//! A game's board: with its pieces, or with a figure on each place.

mod frame;
mod jumps;

use std::collections::BTreeMap;

use frame::Frame;
use itertools::Itertools;
use ludometer_sim::board::Board;

use super::axis::Axis;
use super::colour::{self, Colour};
use super::data::Csv;
use super::font::Font;
use super::legend::{self, Symbol};
use super::paint;
use super::shading::Shading;
use super::sheet::{Anchor, Area, Sheet};
use crate::stats::Estimate;
use crate::text::visible;

/// A board with whatever pieces and jumps it has.
#[derive(Clone, Debug)]
pub(crate) struct BoardMap {
    board: Board,
    shades: Option<Shades>,
    /// The most that it may take, in CSS pixels.
    height: f64,
}

/// A figure on some places of a board.
#[derive(Clone, Debug)]
pub(crate) struct Shades {
    pub value: Axis,
    /// The value that is white, if figures lie on both sides of one.
    pub centre: Option<f64>,
    /// By the places' indices. One whose interval has no width is taken to have none.
    pub figures: BTreeMap<usize, Estimate>,
}

/// An empty board, for a page to put pieces on. Lengths are in the units of its `viewBox`.
pub(crate) struct Backdrop {
    pub svg: String,
    pub centres: Vec<(i32, i32)>,
    /// The width of a place.
    pub step: i32,
    /// The fill and the ink of nobody's pieces, then of each seat's.
    pub colours: Vec<[String; 2]>,
}

impl Backdrop {
    pub(crate) fn of(board: &Board) -> Self {
        let mut map = BoardMap { board: board.clone(), shades: None, height: 440.0 };
        map.board.pieces.clear();
        let mut sheet = Sheet::new(380.0, "");
        let frame = map.draw(&mut sheet);
        let css = |Colour(red, green, blue)| format!("#{red:02x}{green:02x}{blue:02x}");
        let fills = [NEUTRAL_PIECE].into_iter().chain(colour::SEATS);
        Self {
            svg: paint::svg(&sheet),
            centres: frame.centres.iter().copied().map(paint::scaled).collect(),
            step: paint::scaled((frame.step, 0.0)).0,
            colours: fills.map(|fill| [fill, colour::legible_on(fill)].map(css)).collect(),
        }
    }
}

impl BoardMap {
    /// The board as a game starts, small enough to share a page.
    pub(crate) fn at_start(board: &Board) -> Self {
        Self { board: board.clone(), shades: None, height: 330.0 }
    }

    /// The board with `shades` in place of its pieces, and its jumps only if it `has_jumps`.
    pub(crate) fn shaded(board: &Board, shades: Shades, has_jumps: bool) -> Self {
        let mut board = board.clone();
        board.pieces.clear();
        board.jumps.retain(|_| has_jumps);
        Self { board, shades: Some(shades), height: 460.0 }
    }

    pub(super) fn draw(&self, sheet: &mut Sheet) -> Frame {
        let board = &self.board;
        let mut fills = vec![colour::GRID; board.places.len()];
        if let Some(Shades { value, centre, figures }) = &self.shades {
            // Counts have no intervals to keep their noise pale, so their scale starts at 0.
            let zero = centre.is_none().then(|| Estimate::around(0.0, 0.0));
            let shading = Shading::new(
                *centre,
                value.unit,
                &figures.values().copied().chain(zero).collect_vec(),
            );
            shading.draw_bar(sheet, value);
            sheet.cursor += 4.0;
            for (&place, figure) in figures {
                fills[place] = shading.colour(figure.estimate);
            }
        }
        legend::draw(sheet, &jumps::legend(board).chain(mark_legend(board)).collect_vec());
        let frame = Frame::new(sheet, board, self.height);
        for &[from, to] in &board.lines {
            sheet.line(vec![frame.centres[from], frame.centres[to]], 1.5, colour::NEUTRAL);
        }
        for (index, (place, mark)) in board.places.iter().zip(mark_colours(board)).enumerate() {
            let (x, y) = frame.centres[index];
            let edge = (frame.step / 20.0).min(0.6);
            let square = |half: f64| Area::new(x - half, y - half, 2.0 * half, 2.0 * half);
            // A pale figure must not pass for the paper.
            let has_rim = fills[index] != colour::GRID && frame.step >= 12.0;
            let rim = mark.map(|colour| (MARK_WIDTH * frame.step, colour));
            let rim = rim.or(has_rim.then_some((1.0, colour::NEUTRAL)));
            let inside = (rim.map_or(0.0, |(width, _)| width), fills[index]);
            for (inset, fill) in rim.map(|(_, colour)| (0.0, colour)).into_iter().chain([inside]) {
                match place.is_square {
                    true => sheet.block(square(frame.step / 2.0 - edge - inset), fill),
                    false => sheet.dot((x, y), Frame::POINT * frame.step / 2.0 - inset, fill),
                }
            }
        }
        jumps::draw(sheet, board, &frame);
        self.draw_labels(sheet, &frame, &fills);
        draw_pieces(sheet, board, &frame);
        frame
    }

    /// Each place's name, with its figure under it, as far as there is room.
    fn draw_labels(&self, sheet: &mut Sheet, frame: &Frame, fills: &[Colour]) {
        let (font, places) = (Font::SMALL, &self.board.places);
        let has_squares = places.iter().any(|place| place.is_square);
        let room = frame.step * if has_squares { 1.0 } else { Frame::POINT } - 2.0;
        let has_two_lines = room >= 2.0 * font.line_height();
        let fits = font.widest(places.iter().map(|place| visible(&place.name))) <= room;
        if room < font.line_height() || !(fits || has_two_lines) {
            return;
        }
        let shades = self.shades.as_ref().filter(|_| has_two_lines);
        let figures = shades.map(|shades| shades.texts(room)).unwrap_or_default();
        let mut is_covered = vec![false; places.len()];
        self.board.pieces.iter().for_each(|piece| is_covered[piece.place as usize] = true);
        for (index, place) in places.iter().enumerate().filter(|(index, _)| !is_covered[*index]) {
            let ((x, y), name) = (frame.centres[index], font.clip(&place.name, room));
            let ink = match fills[index] {
                colour::GRID => colour::SOFT_INK,
                fill => colour::legible_on(fill),
            };
            let shift = figures.get(&index).map_or(0.0, |_| font.line_height() / 2.0);
            sheet.label(&name, (x, y - shift), Anchor::Middle, font, ink);
            if let Some(figure) = figures.get(&index) {
                sheet.label(figure, (x, y + shift), Anchor::Middle, font, ink);
            }
        }
    }

    /// A row for each place.
    pub(super) fn csv(&self) -> Csv {
        let Board { places, jumps, meanings, pieces, .. } = &self.board;
        let mut csv =
            Csv::new(["place", "x", "y", "estimate", "low", "high", "jump_to", "pieces", "mark"]);
        let (ends, counts) = (
            jumps.iter().map(|it| (it.from, it.to)),
            pieces.iter().counts_by(|it| it.place as usize),
        );
        let ends: BTreeMap<usize, usize> = ends.collect();
        for (index, place) in places.iter().enumerate() {
            let figure = self.shades.as_ref().and_then(|shades| shades.figures.get(&index));
            let interval = figure.filter(|it| it.low < it.high);
            // Adding 0 turns -0 into 0.
            csv.texts([&place.name]).numbers([place.at.0 + 0.0, place.at.1 + 0.0]);
            csv.numbers([figure.map(|it| it.estimate)]);
            csv.numbers([interval.map(|it| it.low), interval.map(|it| it.high)]);
            csv.texts([ends.get(&index).map_or("", |&end| &places[end].name)]);
            csv.numbers([counts.get(&index).map(|&count| count as f64)]);
            csv.texts([place.mark.map_or("", |mark| meanings[mark])]).end_row();
        }
        csv
    }
}

impl Shades {
    /// The figures as text: none, unless all fit in `room`.
    fn texts(&self, room: f64) -> BTreeMap<usize, String> {
        let (unit, figures) = (self.value.unit, || self.figures.values());
        let supported =
            figures().filter(|it| it.low < it.high).map(|it| unit.decimals(it.low, it.high));
        let largest = figures().map(|it| it.estimate.abs()).fold(0.0, f64::max);
        let two_digits = (1.0 - largest.log10().floor()).clamp(0.0, 6.0) as usize;
        let decimals = match supported.min() {
            Some(most) => 0..=most.min(1),
            None => two_digits..=two_digits.max(2),
        };
        let with_decimals = |decimals| -> BTreeMap<usize, String> {
            self.figures
                .iter()
                .map(|(&place, it)| (place, unit.fixed(it.estimate, decimals)))
                .collect()
        };
        let fit = |texts: &BTreeMap<usize, String>| Font::SMALL.widest(texts.values()) <= room;
        decimals.rev().map(with_decimals).find(fit).unwrap_or_default()
    }
}

const NEUTRAL_PIECE: Colour = colour::SOFT_INK;

/// Discs in their seats' colours. Those that share a place stand in rows within it.
fn draw_pieces(sheet: &mut Sheet, board: &Board, frame: &Frame) {
    let pieces = board.pieces.iter().sorted_by_key(|piece| piece.place).collect_vec();
    for group in pieces.chunk_by(|a, b| a.place == b.place) {
        let across = (group.len() - 1).isqrt() + 1;
        let (down, width) = (group.len().div_ceil(across), frame.step / across as f64);
        let offset = |index: usize, of: usize| (index as f64 - (of - 1) as f64 / 2.0) * width;
        for (index, piece) in group.iter().enumerate() {
            let (x, y) = frame.centres[piece.place as usize];
            let at = (x + offset(index % across, across), y + offset(index / across, down));
            let fill = piece.seat.map_or(NEUTRAL_PIECE, |seat| colour::SEATS[seat.index()]);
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

/// The frames of places with a rule of their own, a colour for each meaning.
/// None is close to the colour of a jump, and those that are hardest to see on shading come last.
const MARK_COLOURS: [Colour; Board::MAX_MEANINGS] = [
    Colour(123, 63, 160),
    Colour(200, 30, 60),
    Colour(140, 110, 0),
    colour::SERIES[3],
    colour::INK,
    colour::SERIES[0],
];

/// The frame's width, as a share of a place's.
const MARK_WIDTH: f64 = 0.08;

fn mark_legend(board: &Board) -> impl Iterator<Item = (Symbol, &'static str)> {
    let meanings = board.meanings.iter().zip(MARK_COLOURS);
    meanings.map(|(&meaning, colour)| (Symbol::Frame(colour), meaning))
}

/// The colour of the frame of each place that has one.
fn mark_colours(board: &Board) -> Vec<Option<Colour>> {
    board.places.iter().map(|place| place.mark.map(|mark| MARK_COLOURS[mark])).collect()
}
