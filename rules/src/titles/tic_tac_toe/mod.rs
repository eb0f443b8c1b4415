//! Tic-tac-toe, on any grid up to that of gomoku.

mod large;
mod shape;
mod small;
#[cfg(test)]
mod tests;

use std::fmt::Debug;
use std::hash::Hash;

use self::large::Large;
use self::shape::Shape;
use self::small::Small;
use super::cell::{self, Cell};
use crate::options::{Count, Flag, Key, Options};
use crate::{
    Act, Cpu, Error, Facts, Game, Host, Inputs, Layout, Next, Piece, Seat, Spec, Step, Tally,
    Title, Turn,
};

const MAX_SIDE: u32 = 15;

const ROWS: Key<Count> = Key::count("rows", 3, 1..=MAX_SIDE, "Rows of the grid");
const COLS: Key<Count> = Key::count("cols", 3, 1..=MAX_SIDE, "Columns of the grid");
const LINE: Key<Count> = Key::count("line", 3, 1..=MAX_SIDE, "Marks that make a line");
const MISERE: Key<Flag> = Key::flag("misere", false, "Whether making a line loses");

pub(super) struct TicTacToe;

impl Title for TicTacToe {
    fn spec() -> Spec {
        Spec::new("tic-tac-toe", "Be the first to make a line of marks on a grid")
            .alias("noughts-and-crosses")
            .alias("xs-and-os")
            .rule(
                "Two players take turns to mark one empty cell of a grid of `rows` by `cols`. \
                 Seat 1 is X and seat 2 is O.",
            )
            .rule(
                "A player who gets `line` or more marks side by side, along a row, a column or a \
                 diagonal, wins. With `misere`, that player loses.",
            )
            .rule("If the grid fills up and nobody has a line, the game is drawn.")
            .notation("The column's letter, then the row counted from the bottom, as `b2`.")
            .option(&ROWS)
            .option(&COLS)
            .option(&LINE)
            .option(&MISERE)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(if Shape::new(options)?.cells() <= Small::MAX_CELLS {
            host.take(Marking::<Small>::new(options)?)
        } else {
            host.take(Marking::<Large>::new(options)?)
        })
    }
}

/// A way to hold sets of cells, and to find lines in them.
trait Grid: Send + Sync + 'static {
    /// A set of cells. The default is empty.
    type Set: Copy + Default + Eq + Hash + Debug + Send + Sync;
    /// One cell, in the form that is quickest to add to a set.
    type Place: Copy + Eq + Debug + Send + Sync;

    fn new(shape: Shape) -> Self;

    fn cell(&self, place: Self::Place) -> Cell;

    fn holds(&self, set: Self::Set, cell: Cell) -> bool;

    fn with(set: Self::Set, place: Self::Place) -> Self::Set;

    /// The cell at `index` among those in neither set, counting along the rows from the bottom.
    fn nth_empty(&self, sets: [Self::Set; 2], index: u32, cpu: Cpu) -> Self::Place;

    /// Whether `set` holds a line, given that it held none before `newest` was added.
    fn has_line(&self, set: Self::Set, newest: Self::Place) -> bool;

    /// The sum of [`Shape::worths`] over the lines that only one of the two players has marked.
    fn prospects(&self, mover: Self::Set, waiter: Self::Set) -> i32;
}

/// The rules, on either kind of grid.
struct Marking<G> {
    grid: G,
    shape: Shape,
    misere: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Position<Set> {
    /// The marks of the player to move.
    mover: Set,
    /// The marks of the player who has just moved.
    waiter: Set,
    marks: u8,
    waiter_has_line: bool,
}

impl<Set> Position<Set> {
    #[inline(always)]
    fn to_move(&self) -> Seat {
        Seat::new(usize::from(self.marks % 2))
    }
}

impl<G: Grid> Marking<G> {
    fn new(options: &Options) -> Result<Self, Error> {
        let shape = Shape::new(options)?;
        Ok(Self { grid: G::new(shape), shape, misere: options.get(&MISERE) })
    }

    fn owner(&self, position: &Position<G::Set>, cell: Cell) -> Option<Seat> {
        let mover = position.to_move();
        let sides = [(mover, position.mover), (mover.opponent(), position.waiter)];
        sides.into_iter().find_map(|(seat, marks)| self.grid.holds(marks, cell).then_some(seat))
    }
}

/// Indices into [`Game::TALLIES`].
const LANDINGS: usize = 0;
const LINES: usize = 1;

impl<G: Grid> Game for Marking<G> {
    type State = Position<G::Set>;
    type Move = G::Place;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["landings", "lines"];

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self) -> Self::State {
        Position::default()
    }

    #[inline(always)]
    fn next(&self, position: &Self::State, (): &mut ()) -> Next {
        let seat = position.to_move();
        if position.waiter_has_line {
            return Next::Win(if self.misere { seat } else { seat.opponent() });
        }
        match self.shape.cells() - u32::from(position.marks) {
            0 => Next::Draw,
            count => Next::Choose { seat, count },
        }
    }

    #[inline(always)]
    fn nth(&self, position: &Self::State, (): &(), index: u32, cpu: Cpu) -> G::Place {
        self.grid.nth_empty([position.mover, position.waiter], index, cpu)
    }

    #[inline(always)]
    fn play(&self, position: &mut Self::State, place: G::Place) -> Turn {
        let marked = G::with(position.mover, place);
        *position = Position {
            mover: position.waiter,
            waiter: marked,
            marks: position.marks + 1,
            waiter_has_line: self.grid.has_line(marked, place),
        };
        Turn::Ends
    }

    fn notation(&self, _: &Self::State, place: G::Place) -> String {
        self.grid.cell(place).to_string()
    }

    fn picture(&self, position: &Self::State) -> String {
        let symbol = |cell| self.owner(position, cell).map_or('.', |seat| ['X', 'O'][seat.index()]);
        cell::draw(self.shape.rows, self.shape.cols, symbol)
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Self::State, G::Place>, tally: &mut impl Tally) {
        let Act::Move(place) = step.act else { return };
        let place = self.grid.cell(place).place(MAX_SIDE);
        tally.add_at(LANDINGS, step.seat, 1, place);
        if step.after.waiter_has_line {
            tally.add_at(LINES, step.seat, 1, place);
        }
    }

    fn place_name(&self, place: u32) -> String {
        Cell::at(place, MAX_SIDE).to_string()
    }

    fn layout(&self) -> Option<Layout> {
        Some(cell::layout(self.shape.rows, self.shape.cols, MAX_SIDE))
    }

    fn pieces(&self, position: &Self::State) -> Vec<Piece> {
        let mark = |cell: Cell| Some(Piece::new(cell.place(MAX_SIDE), self.owner(position, cell)?));
        cell::all(self.shape.rows, self.shape.cols).filter_map(mark).collect()
    }

    fn move_place(&self, _: &Self::State, place: G::Place) -> Option<u32> {
        Some(self.grid.cell(place).place(MAX_SIDE))
    }

    #[inline(always)]
    fn evaluate(&self, position: &Self::State, seat: Seat) -> Option<i32> {
        let prospects = self.grid.prospects(position.mover, position.waiter);
        Some(if (seat == position.to_move()) != self.misere { prospects } else { -prospects })
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in().at_least_states(self.shape.fewest_positions())
    }
}
