//! A title's board as plain data, for drawing.

use std::collections::BTreeMap;

use ludometer_rules::{Game, Layout, Piece, legal_moves};

use super::start::GameAtStart;
use crate::{Error, ErrorKind, Result};

/// A board with the pieces of the start. Everything on it goes by its index in `places`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    /// Its squares and points.
    pub places: Vec<Place>,
    /// The ends of its lines.
    pub lines: Vec<[usize; 2]>,
    /// Its snakes and ladders.
    pub jumps: Vec<Jump>,
    /// What the marks of its places mean.
    pub meanings: Vec<&'static str>,
    /// The pieces at the start.
    pub pieces: Vec<Piece>,
    /// Where the opening moves go, by their notation.
    pub openings: BTreeMap<String, usize>,
    /// The index of each of the title's numbers for its places.
    indices: BTreeMap<u32, usize>,
}

/// A square or a point, 1 wide.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// In the title's notation. It may be empty.
    pub name: String,
    /// Its centre, to the right and up.
    pub at: (f64, f64),
    /// Whether it is a square.
    pub is_square: bool,
    /// Its own rule, if it has one, as an index into the board's `meanings`.
    pub mark: Option<usize>,
}

/// A snake or a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// Where it starts.
    pub from: usize,
    /// Where it leads.
    pub to: usize,
    /// The title's numbers for those two places.
    pub numbers: [u32; 2],
}

impl Jump {
    /// Whether it is a ladder.
    pub fn is_forward(self) -> bool {
        self.numbers[1] > self.numbers[0]
    }
}

impl Board {
    /// The most places, and the most lines, jumps or pieces, that are drawn.
    pub const MAX_DRAWN: usize = 2600;
    /// The most meanings that marks may have.
    pub const MAX_MEANINGS: usize = 6;
    const MAX_COORDINATE: f64 = 1e6;

    /// The empty board of `layout`, whose places are called by their `name`.
    pub fn new(layout: &Layout, name: impl Fn(u32) -> String) -> Result<Self> {
        let mut board = Self::default();
        for spot in &layout.spots {
            let (number, at) = (spot.place, (spot.x, spot.y));
            if !(at.0.abs() <= Self::MAX_COORDINATE && at.1.abs() <= Self::MAX_COORDINATE) {
                return Err(fault(format!(
                    "puts place {number} at {at:?}; keep it within a million of 0"
                )));
            }
            if board.indices.insert(number, board.places.len()).is_some() {
                return Err(fault(format!("has place {number} twice; give each its own number")));
            }
            board.places.push(Place {
                name: name(number),
                at,
                is_square: spot.is_square,
                mark: None,
            });
        }
        for &[from, to] in &layout.lines {
            board.lines.push([board.index(from, "a line")?, board.index(to, "a line")?]);
        }
        for &numbers in &layout.jumps {
            let [from, to] = numbers.map(|end| board.index(end, "a jump"));
            board.jumps.push(Jump { from: from?, to: to?, numbers });
        }
        for &(number, meaning) in &layout.marks {
            board.mark(number, meaning)?;
        }
        Ok(board)
    }

    fn mark(&mut self, number: u32, meaning: &'static str) -> Result<()> {
        let place = self.index(number, "a mark")?;
        let known = self.meanings.iter().position(|&known| known == meaning);
        let mark = known.unwrap_or(self.meanings.len());
        if mark == Self::MAX_MEANINGS {
            return Err(fault(format!("has marks of more than {mark} meanings; merge some")));
        }
        if self.places[place].mark.replace(mark).is_some() {
            return Err(fault(format!("marks place {number} twice; keep one mark")));
        }
        self.meanings.extend(known.is_none().then_some(meaning));
        Ok(())
    }

    pub(crate) fn of<G: Game>(root: &GameAtStart<G>) -> Result<Option<Self>> {
        let GameAtStart { game, start, .. } = root;
        let Some(layout) = game.layout().filter(|layout| !layout.spots.is_empty()) else {
            return Ok(None);
        };
        let mut board = Self::new(&layout, |place| game.place_name(place))?;
        board.pieces = board.locate(&game.pieces(start))?;
        for choice in legal_moves(game, start) {
            if let Some(place) = game.move_place(start, choice) {
                board.openings.insert(game.notation(start, choice), board.index(place, "a move")?);
            }
        }
        Ok(Some(board))
    }

    /// Whether it is small enough to draw.
    pub fn is_drawable(&self) -> bool {
        let counts = [self.places.len(), self.lines.len(), self.jumps.len(), self.pieces.len()];
        counts.iter().all(|&count| count <= Self::MAX_DRAWN)
    }

    /// A title's `pieces`, with indices in place of its numbers.
    pub fn locate(&self, pieces: &[Piece]) -> Result<Vec<Piece>> {
        let locate =
            |&it: &Piece| Ok(Piece { place: self.index(it.place, "a piece")? as u32, ..it });
        pieces.iter().map(locate).collect()
    }

    fn index(&self, number: u32, user: &str) -> Result<usize> {
        let lacking = || fault(format!("lacks place {number}, which {user} is on; add that place"));
        self.indices.get(&number).copied().ok_or_else(lacking)
    }
}

fn fault(problem: String) -> Error {
    Error::new(ErrorKind::GameFailed, format!("the title's `layout` {problem}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_layout_is_refused_with_its_place() {
        let one = || Layout::default().square(7, 0.0, 0.0);
        for (layout, words) in [
            (one().point(7, 1.0, 0.0), "place 7 twice"),
            (one().point(8, f64::NAN, 0.0), "puts place 8 at (NaN, 0.0)"),
            (one().line(7, 9), "lacks place 9, which a line"),
            (one().jump(3, 7), "lacks place 3, which a jump"),
            (one().mark(3, "Safe"), "lacks place 3, which a mark"),
            (one().mark(7, "Safe").mark(7, "Trap"), "marks place 7 twice"),
        ] {
            let error = Board::new(&layout, |place| place.to_string()).unwrap_err();
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}
