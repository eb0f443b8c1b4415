//! Squares, moves and positions as people write them.

use itertools::Itertools;

use super::board::{Board, Colour};
use super::game::{Checkers, Move, Position};
use crate::record::JOINERS;
use crate::squares::Square;
use crate::{Error, Record};

impl<const FLYING: bool> Checkers<FLYING> {
    /// `choice` with every landing, by the route whose numbers are lowest, in the style of `typed`.
    pub(super) fn write_move(&self, position: &Position, choice: Move, typed: &str) -> String {
        let name = |&square: &Square| name_like(&self.board, square, typed);
        if choice.taken.is_empty() {
            return [name(&choice.from), name(&choice.to)].join("-");
        }
        let mut routes: Vec<Vec<Square>> = Vec::new();
        self.for_each_route(position, choice.from, |capture, landings| {
            if capture == choice {
                routes.push(landings.to_vec());
            }
        });
        let numbers =
            |route: &&Vec<Square>| route.iter().map(|&it| self.board.number(it)).collect_vec();
        let route = routes.iter().min_by_key(numbers).into_iter().flatten();
        let joiner = if typed.contains(':') { ":" } else { "x" };
        [choice.from].iter().chain(route).map(name).join(joiner)
    }

    /// Whether `text` gives the two ends of `choice`, or any one of its routes.
    pub(super) fn is_spelling(&self, position: &Position, choice: Move, text: &str) -> bool {
        // Older records write a capture with a dash too.
        let marks: &[char] = if choice.taken.is_empty() { &['-', '–'] } else { &JOINERS };
        let names = text.split(marks).flat_map(split_squares).collect_vec();
        // Russian records may give only the file that the piece leaves: `cd4`.
        let is_its_file = |name: &str| {
            name.len() == 1 && name.eq_ignore_ascii_case(&self.board.name(choice.from)[..1])
        };
        let squares = names.iter().enumerate().map(|(place, &name)| match place {
            0 if is_its_file(name) => Some(choice.from),
            _ => read_square(&self.board, name),
        });
        let squares: Option<Vec<Square>> = squares.collect();
        match squares.as_deref() {
            Some(&[from, to]) => (from, to) == (choice.from, choice.to),
            Some([from, route @ ..]) if *from == choice.from && route.ends_with(&[choice.to]) => {
                let mut found = false;
                self.for_each_route(position, *from, |capture, landings| {
                    found |= capture == choice && landings == route;
                });
                found
            }
            _ => false,
        }
    }
}

/// `square` as `c3` if what was `typed` has squares like that, and otherwise as `22`.
pub(super) fn name_like(board: &Board, square: Square, typed: &str) -> String {
    let mut pairs = typed.as_bytes().array_windows();
    let has_files = pairs.any(|[file, rank]| {
        matches!(file.to_ascii_lowercase(), b'a'..=b'j') && rank.is_ascii_digit()
    });
    if has_files { board.name(square) } else { board.number(square).to_string() }
}

/// `text` cut before each letter, so that `c3d4` gives its two squares.
fn split_squares(text: &str) -> impl Iterator<Item = &str> {
    let cuts = text
        .match_indices(|c: char| c.is_ascii_alphabetic())
        .map(|(at, _)| at)
        .filter(|&at| at > 0);
    [0].into_iter()
        .chain(cuts)
        .chain([text.len()])
        .tuple_windows()
        .map(|(start, end)| &text[start..end])
}

/// The dark square that `name` gives as `22` or as `c3`.
pub(super) fn read_square(board: &Board, name: &str) -> Option<Square> {
    match name.bytes().next()?.to_ascii_lowercase() {
        letter @ b'a'..=b'z' => {
            board.at(u32::from(letter - b'a'), read_number(&name[1..])?.checked_sub(1)?)
        }
        _ => board.numbered(read_number(name)?),
    }
}

/// A number in plain digits.
pub(super) fn read_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The board with White at the bottom and kings in capitals, beside a key to the squares' numbers.
pub(super) fn picture(board: &Board, position: &Position) -> String {
    let mover = board.colour(position.mover);
    let white = if mover == Colour::White { position.own } else { position.enemy };
    let kings = position.own_kings | position.enemy_kings;
    let piece = |square: Square| match (white.contains(square), kings.contains(square)) {
        _ if !(position.own | position.enemy).contains(square) => '.',
        (true, true) => 'W',
        (true, false) => 'w',
        (false, true) => 'B',
        (false, false) => 'b',
    };
    let rank_line = |rank: u32| {
        let squares = (0..board.size).map(|file| board.at(file, rank));
        let pieces = squares.clone().map(|square| square.map_or(' ', piece)).join(" ");
        let mut numbers = squares
            .map(|square| square.map_or("  ".to_owned(), |s| format!("{:2}", board.number(s))));
        format!("{:2}  {pieces}    {}", rank + 1, numbers.join("")).trim_end().to_owned()
    };
    let ranks = (0..board.size).rev().map(rank_line).join("\n");
    let files = ('a'..).take(board.size as usize).join(" ");
    format!("{ranks}\n    {files}\n{} to move", mover.name())
}

/// Reads one game, with each of its moves as one word in Latin letters.
pub(super) fn read_record(text: &str) -> Result<Record, Error> {
    let Record { position, moves } = Record::read(text)?;
    let moves = in_latin(&moves);
    // A step may have only a space between its squares: `a3 b4`.
    let mut words = moves.split(' ').map(str::to_owned).coalesce(|from, to| {
        if is_square(&from) && is_square(&to) {
            Ok(format!("{from}-{to}"))
        } else {
            Err((from, to))
        }
    });
    Ok(Record { position: position.as_deref().map(in_latin), moves: words.join(" ") })
}

/// Russian records often have the Cyrillic letters that look the same.
fn in_latin(text: &str) -> String {
    let twins = "асехАВСЕНКХ".chars().zip("acexABCEHKX".chars());
    let latin = |letter| twins.clone().find(|it| it.0 == letter).map_or(letter, |it| it.1);
    text.chars().map(latin).collect()
}

fn is_square(word: &str) -> bool {
    let rank = word.strip_prefix(|file: char| file.is_ascii_alphabetic());
    rank.is_some_and(|rank| read_number(rank).is_some())
}

#[cfg(test)]
#[test]
fn moves_come_out_as_words_in_latin_letters() {
    let text = "1. a3 b4 b6 a5 2. \u{441}3-d4 \u{430}5\u{445}c3 3. \u{435}3f4";
    assert_eq!(read_record(text).unwrap().moves, "a3-b4 b6-a5 c3-d4 a5xc3 e3f4");
    let text = "[FEN \"W:W\u{441}3:\u{412}d4\"] \u{421}3 \u{445} \u{415}5 J10 I9";
    let expected = Record { position: Some("W:Wc3:Bd4".into()), moves: "C3xE5 J10-I9".into() };
    assert_eq!(read_record(text), Ok(expected));
}
