//! Tac Tix: Nim on a grid, where a move takes a run of matches from a row or a column.

#[cfg(test)]
mod tests;

use super::cell::{self, Cell};
use super::last::Last;
use crate::bits::ones;
use crate::options::{Count, Key, Keyword, Options};
use crate::{
    Cpu, Error, Facts, Game, Host, Inputs, Layout, Next, Outcome, Piece, Removal, Seat, Spec, Step,
    Tally, Title, Turn, legal_moves,
};

/// The longest side, and the distance in bits from one row to the next.
const SIDE: u32 = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << (SIDE - 1);

/// Every run, from its lowest cell: one match, then two across and two up, three across…
const SHAPES: [u64; 2 * SIDE as usize - 1] = {
    let mut shapes = [1; _];
    let mut extra = 1;
    while extra < SIDE as usize {
        shapes[2 * extra - 1] = (2 << extra) - 1;
        shapes[2 * extra] = shapes[2 * extra - 2] << SIDE | 1;
        extra += 1;
    }
    shapes
};

const ROWS: Key<Count> = Key::count("rows", 5, 1..=SIDE, "Rows of matches");
const COLS: Key<Count> = Key::count("cols", 5, 1..=SIDE, "Columns of matches");
const LAST: Key<Keyword<Last>> = Last::key(Last::Loses);

pub(super) struct TacTix {
    rows: u32,
    cols: u32,
    last: Last,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    matches: u64,
    to_move: Seat,
}

/// The legal moves, by their place in [`SHAPES`].
#[derive(Default)]
pub(super) struct Runs {
    /// The cells from which each shape fits.
    starts: [u64; SHAPES.len()],
    /// How many moves have an earlier shape.
    before: [u32; SHAPES.len()],
}

impl TacTix {
    fn new(options: &Options) -> Self {
        Self { rows: options.get(&ROWS), cols: options.get(&COLS), last: options.get(&LAST) }
    }

    /// The longest run of a full grid. Loops go that far whatever is left, so as to be predictable.
    #[inline(always)]
    fn longest(&self) -> usize {
        self.rows.max(self.cols).min(SIDE) as usize
    }

    fn removal(&self) -> Removal {
        let takes = legal_moves(self, &self.start());
        let removal = match self.last {
            Last::Wins => Removal::last_wins(takes),
            Last::Loses => Removal::last_loses(takes),
        };
        let (top, right) = (self.rows - 1, self.cols - 1);
        let symmetries = if self.rows == self.cols { 8 } else { 4 };
        (1..symmetries).fold(removal, |removal, symmetry| {
            removal.symmetric_under(|place| {
                let Cell { row, col } = Cell::at(place, SIDE);
                let row = if symmetry & 1 == 0 { row } else { top - row };
                let col = if symmetry & 2 == 0 { col } else { right - col };
                if symmetry & 4 == 0 { row * SIDE + col } else { col * SIDE + row }
            })
        })
    }
}

/// The cells of `set` whose right-hand neighbour is in it too.
#[inline(always)]
fn pairs_across(set: u64) -> u64 {
    set & set >> 1 & !LAST_COLUMN
}

/// The cells of `set` whose upper neighbour is in it too.
#[inline(always)]
fn pairs_up(set: u64) -> u64 {
    set & set >> SIDE
}

impl Title for TacTix {
    fn spec() -> Spec {
        Spec::new("tac-tix", "Take a run of matches from a row or a column of a grid")
            .alias("tactix")
            .rule("Two players start with a match on every cell of a grid of `rows` by `cols`.")
            .rule(
                "In turn, each takes one match, or several that lie next to each other in one row \
                 or one column. A run cannot reach across an empty cell.",
            )
            .rule(
                "A move is known by the matches that it takes, so a single match is one move, \
                 though it lies in both a row and a column.",
            )
            .rule("Whoever takes the last match loses, or wins with `last=wins`.")
            .assuming(
                "The printed example bars taking from a row with a gap. That is read as taking the \
                 whole of such a row: a run on either side of the gap may be taken, as in Piet \
                 Hein's game.",
            )
            .notation(
                "A cell is its column's letter and its row's number, from the bottom left. `c3` \
                 takes one match, and `c1-c3` the run between two cells.",
            )
            .option(&ROWS)
            .option(&COLS)
            .option(&LAST)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self::new(options)))
    }
}

/// Indices into [`Game::TALLIES`].
const MATCHES: usize = 0;

impl Game for TacTix {
    type State = Grid;
    /// The matches taken.
    type Move = u64;
    type Moves = Runs;

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["matches"];

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self) -> Grid {
        let (row, column) = ((1 << self.cols) - 1, FIRST_COLUMN >> (SIDE * (SIDE - self.rows)));
        Grid { matches: row * column, to_move: Seat::FIRST }
    }

    #[inline(always)]
    fn next(&self, grid: &Grid, runs: &mut Runs) -> Next {
        if grid.matches == 0 {
            return Next::Win(self.last.winner(grid.to_move, 2));
        }
        let (mut across, mut up) = (grid.matches, grid.matches);
        let mut count = grid.matches.count_ones();
        runs.starts[0] = grid.matches;
        for extra in 1..self.longest() {
            (across, up) = (pairs_across(across), pairs_up(up));
            for (shape, starts) in [(2 * extra - 1, across), (2 * extra, up)] {
                (runs.starts[shape], runs.before[shape]) = (starts, count);
                count += starts.count_ones();
            }
        }
        Next::Choose { seat: grid.to_move, count }
    }

    #[inline(always)]
    fn nth(&self, _: &Grid, runs: &Runs, index: u32, cpu: Cpu) -> u64 {
        let mut shape = 0;
        for extra in 1..self.longest() {
            shape += usize::from(runs.before[2 * extra - 1] <= index);
            shape += usize::from(runs.before[2 * extra] <= index);
        }
        SHAPES[shape] * cpu.nth_one(runs.starts[shape], index - runs.before[shape])
    }

    #[inline(always)]
    fn play(&self, grid: &mut Grid, run: u64) -> Turn {
        *grid = Grid { matches: grid.matches ^ run, to_move: grid.to_move.opponent() };
        Turn::Ends
    }

    fn notation(&self, _: &Grid, run: u64) -> String {
        match ends(run) {
            [first, last] if first == last => first.to_string(),
            [first, last] => format!("{first}-{last}"),
        }
    }

    /// Takes a run's ends in either order.
    fn read_move<'t>(&self, grid: &Grid, run: u64, text: &'t str) -> Option<&'t str> {
        let [first, last] = ends(run);
        let spellings = [self.notation(grid, run), format!("{last}-{first}")];
        spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(text)).then_some("")
    }

    fn picture(&self, grid: &Grid) -> String {
        let holds = |cell: Cell| ones(grid.matches).any(|place| Cell::at(place, SIDE) == cell);
        cell::draw(self.rows, self.cols, |cell| if holds(cell) { '|' } else { '.' })
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Grid, u64>, tally: &mut impl Tally) {
        for place in ones(step.before.matches ^ step.after.matches) {
            tally.add_at(MATCHES, step.seat, 1, place);
        }
    }

    fn place_name(&self, place: u32) -> String {
        Cell::at(place, SIDE).to_string()
    }

    fn layout(&self) -> Option<Layout> {
        Some(cell::layout(self.rows, self.cols, SIDE))
    }

    fn pieces(&self, grid: &Grid) -> Vec<Piece> {
        ones(grid.matches).map(Piece::neutral).collect()
    }

    fn move_place(&self, _: &Grid, run: u64) -> Option<u32> {
        run.is_power_of_two().then(|| run.trailing_zeros())
    }

    /// Sees only what a casual player does: that lone matches can be counted off, and that whoever
    /// gets to cut down the last run chooses how many of them there will be.
    #[inline(always)]
    fn evaluate(&self, grid: &Grid, seat: Seat) -> Option<i32> {
        let (across, up) = (pairs_across(grid.matches), pairs_up(grid.matches));
        let runs = (across & !(across << 1)).count_ones() + (up & !(up << SIDE)).count_ones();
        let (favourite, lead) = match runs {
            0 => {
                let turn = grid.to_move.index() + grid.matches.count_ones() as usize;
                (self.last.winner(Seat::new(turn % 2), 2), 100)
            }
            1 => (grid.to_move, 50),
            _ => return Some(0),
        };
        Some(if seat == favourite { lead } else { -lead })
    }

    #[inline(always)]
    fn outcome(&self, grid: &Grid, _: &mut Runs) -> Option<Outcome> {
        (grid.matches == 0).then(|| Outcome::Win(self.last.winner(grid.to_move, 2)))
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in()
            .at_least_states(2u64.saturating_pow(self.rows * self.cols))
            .at_most_turns(self.rows * self.cols)
            .removal(Self::removal, |grid| grid.matches)
    }
}

fn ends(run: u64) -> [Cell; 2] {
    [run.trailing_zeros(), run.ilog2()].map(|place| Cell::at(place, SIDE))
}
