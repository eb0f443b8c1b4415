//! Positions in the FEN of Portable Draughts Notation, such as `W:W18,K27:B1-4,14`.

use super::board::{Board, Colour};
use super::game::Position;
use super::notation::{name_like, read_number, read_square};
use crate::squares::SquareSet;
use crate::text::quoted;
use crate::{Error, Seat, bail};

const FORM: &str = "write the side to move and then each side's squares, as in W:W18,K27:B5,14";

/// Reads a position, and gives it with the board on which the side to move is the first seat.
pub(super) fn read(size: u32, text: &str) -> Result<(Board, Position), Error> {
    let mut fields: Vec<&str> = unwrapped(text).split(':').collect();
    // Some programs add the number of the move, `F1`, and before it the quiet turns so far, `H0`.
    let mut take_clock = |letters| {
        let clock = read_number(fields.last()?.trim().strip_prefix(letters)?)?;
        fields.pop().map(|_| clock)
    };
    take_clock(['F', 'f']);
    let quiet = take_clock(['H', 'h']).unwrap_or(0);
    let &[turn, one, other] = fields.as_slice() else {
        let shown = quoted(text.trim());
        bail!("{shown} is not three parts joined by colons; {FORM}");
    };
    let Some((first, "")) = split_colour(turn) else {
        let shown = quoted(turn.trim());
        bail!("the side to move is {shown}, not W or B; {FORM}");
    };
    let lists = match [one, other].map(split_colour) {
        [Some((a, own)), Some((b, enemy))] | [Some((b, enemy)), Some((a, own))]
            if a == first && b != first =>
        {
            [own, enemy]
        }
        _ => {
            bail!("one list of squares must start with W and one with B; {FORM}");
        }
    };

    let board = Board::new(size, first);
    let (mut pieces, mut kings) = ([SquareSet::EMPTY; 2], SquareSet::EMPTY);
    for (seat, list) in Seat::all(2).zip(lists) {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (squares, crowned) = read_item(&board, seat, item, pieces[0] | pieces[1])?;
            pieces[seat.index()] |= squares;
            kings |= crowned;
        }
    }
    Ok((board, Position { quiet, ..Position::at_start(pieces, kings) }))
}

/// `text` without the tag, the quotes and the full stop that PDN files put round a position.
fn unwrapped(text: &str) -> &str {
    let is_wrapping = |c: char| c.is_whitespace() || "[]\"'“”.".contains(c);
    let text = text.trim_matches(is_wrapping);
    match text.split_at_checked(3) {
        Some((tag, rest)) if tag.eq_ignore_ascii_case("FEN") => rest.trim_matches(is_wrapping),
        _ => text,
    }
}

fn split_colour(field: &str) -> Option<(Colour, &str)> {
    match field.trim().split_at_checked(1)? {
        ("W" | "w", rest) => Some((Colour::White, rest)),
        ("B" | "b", rest) => Some((Colour::Black, rest)),
        _ => None,
    }
}

/// The pieces, and the kings among them, in one item of the list of `seat`: `18`, `Kc3` or `1-4`.
fn read_item(
    board: &Board,
    seat: Seat,
    item: &str,
    occupied: SquareSet,
) -> Result<(SquareSet, SquareSet), Error> {
    let crowned = item.strip_prefix(['K', 'k']);
    let squares = read_squares(board, crowned.unwrap_or(item).trim()).ok_or_else(|| {
        let (shown, size, last) = (quoted(item), board.size, board.last_number());
        Error::new(format!(
            "{shown} names no dark square on a board of size={size}; give a number from 1 to \
             {last}, a rising range such as 1-4, or a square such as c3"
        ))
    })?;
    if let Some(repeated) = (squares & occupied).iter().next() {
        let number = name_like(board, repeated, item);
        bail!("square {number} is given twice; keep one piece on it");
    }
    if crowned.is_some() {
        return Ok((squares, squares));
    }
    if let Some(uncrowned) = (squares & board.far_row(seat)).iter().next() {
        let (colour, number) = (board.colour(seat).name(), name_like(board, uncrowned, item));
        bail!(
            "{colour} has a man on square {number}, where it would have been crowned; write \
             K{number} for a king, and mind that Black starts on the low numbers"
        );
    }
    Ok((squares, SquareSet::EMPTY))
}

fn read_squares(board: &Board, text: &str) -> Option<SquareSet> {
    let Some((low, high)) = text.split_once(['-', '–']) else {
        return read_square(board, text).map(SquareSet::from);
    };
    let numbers = read_number(low.trim())?..=read_number(high.trim())?;
    let squares: SquareSet = numbers.map(|number| board.numbered(number)).collect::<Option<_>>()?;
    (!squares.is_empty()).then_some(squares)
}
