//! The course of a game of checkers.

use super::assess::Regions;
use super::board::{Board, rows};
use super::captures::{Capture, Crowning};
use super::evaluate::row_digits;
use super::moves::Moves;
use super::weights::LEEWAY;
use super::{BACK_CAPTURE, CAPTURE, CROWNING, FIRST, QUIET_LIMIT, ROWS, SIZE, fen, notation};
use crate::kernel::KernelHost;
use crate::options::Options;
use crate::squares::{Square, SquareSet};
use crate::titles::quiet::QuietLimit;
use crate::{
    Act, Cpu, Error, Facts, Game, Inputs, Layout, Next, Outcome, Piece, Seat, Step, Tally, Turn,
};

/// The rules. Whether kings fly is part of the type, so that short kings pay nothing for it.
#[derive(Clone)]
pub(super) struct Checkers<const FLYING: bool> {
    pub(super) board: Board,
    pub(super) back_capture: bool,
    pub(super) capture: Capture,
    pub(super) crowning: Crowning,
    pub(super) row_digits: [SquareSet; 4],
    pub(super) regions: Regions,
    pub(super) quiet_limit: QuietLimit,
    start: Position,
    fewest_states: u64,
}

/// The pieces, as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) own: SquareSet,
    pub(super) enemy: SquareSet,
    /// Kept apart from the other side's, so that finding the reply need not wait for a crowning.
    pub(super) own_kings: SquareSet,
    pub(super) enemy_kings: SquareSet,
    /// Turns since the last capture or man's move.
    pub(super) quiet: u32,
    pub(super) mover: Seat,
}

impl Position {
    /// The start of a game in which the seats have these `pieces`, of which some are `kings`.
    pub(super) fn at_start(pieces: [SquareSet; 2], kings: SquareSet) -> Self {
        let [own, enemy] = pieces;
        let (own_kings, enemy_kings) = (own & kings, enemy & kings);
        Self { own, enemy, own_kings, enemy_kings, quiet: 0, mover: Seat::FIRST }
    }
}

/// A step or a whole capture. Routes that have the same effect are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) taken: SquareSet,
    /// `to` if the piece is a king when the move is over, and otherwise empty.
    pub(super) king: SquareSet,
}

impl<const FLYING: bool> Checkers<FLYING> {
    pub(super) fn new(options: &Options) -> Self {
        let (size, depth) = (options.get(&SIZE), options.get(&ROWS));
        let (own, enemy) = (rows(size, 0..depth), rows(size, size - depth..size));
        Self {
            board: Board::new(size, options.get(&FIRST)),
            back_capture: options.get(&BACK_CAPTURE),
            capture: options.get(&CAPTURE),
            crowning: options.get(&CROWNING),
            row_digits: row_digits(size),
            regions: Regions::new(size),
            quiet_limit: QuietLimit::new(options.get(&QUIET_LIMIT)),
            start: Position::at_start([own, enemy], SquareSet::EMPTY),
            fewest_states: fewest_states(size, depth),
        }
    }

    #[inline(always)]
    pub(super) fn empty(&self, position: &Position) -> SquareSet {
        self.board.squares & !(position.own | position.enemy)
    }
}

/// A number of states that play reaches from a start of `depth` rows, even if no king may move.
///
/// These are far below the truth: they are what a test can show by how seldom random games meet.
fn fewest_states(size: u32, depth: u32) -> u64 {
    match (size, depth) {
        (6, _) | (8, 1) => 0,
        (8, 2) | (10, 1) => 30_000_000,
        _ => 500_000_000,
    }
}

/// Indices into [`Game::TALLIES`].
const CAPTURES: usize = 0;
const CROWNINGS: usize = 1;
const LANDINGS: usize = 2;

impl<const FLYING: bool> Game for Checkers<FLYING> {
    type State = Position;
    type Move = Move;
    type Moves = Moves;

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["captures", "crownings", "landings"];

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self) -> Position {
        self.start
    }

    #[inline(always)]
    fn next(&self, position: &Position, moves: &mut Moves) -> Next {
        let count = self.find_moves(position, moves);
        self.quiet_limit.next(position.mover, count, position.quiet)
    }

    #[inline(always)]
    fn nth(&self, position: &Position, moves: &Moves, index: u32, cpu: Cpu) -> Move {
        self.pick_move(position, moves, index, cpu)
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, choice: Move) -> Turn {
        let Position { own, enemy, own_kings, enemy_kings, quiet, mover } = *position;
        let is_quiet = (!own_kings & choice.from | choice.taken).is_empty();
        *position = Position {
            own: enemy ^ choice.taken,
            enemy: own ^ choice.from ^ choice.to,
            own_kings: enemy_kings & !choice.taken,
            enemy_kings: own_kings & !SquareSet::from(choice.from) | choice.king,
            quiet: std::hint::select_unpredictable(is_quiet, self.quiet_limit.one_more(quiet), 0),
            mover: mover.opponent(),
        };
        Turn::Ends
    }

    fn notation(&self, position: &Position, choice: Move) -> String {
        self.write_move(position, choice, "")
    }

    fn notation_like(&self, position: &Position, choice: Move, typed: &str) -> String {
        self.write_move(position, choice, typed)
    }

    fn picture(&self, position: &Position) -> String {
        notation::picture(&self.board, position)
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Position, Move>, tally: &mut impl Tally) {
        let Act::Move(Move { from, to, taken, king }) = step.act else { return };
        tally.add_at(LANDINGS, step.seat, 1, to.index());
        for square in taken.iter() {
            tally.add_at(CAPTURES, step.seat, 1, square.index());
        }
        if !king.is_empty() & !step.before.own_kings.contains(from) {
            tally.add_at(CROWNINGS, step.seat, 1, to.index());
        }
    }

    fn place_name(&self, place: u32) -> String {
        self.board.number(Square::new(place)).to_string()
    }

    fn layout(&self) -> Option<Layout> {
        Some(self.board.layout())
    }

    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let kings = position.own_kings | position.enemy_kings;
        let side = |seat, squares: SquareSet| {
            squares.iter().map(move |it| Piece::new(it.index(), seat).crowned(kings.contains(it)))
        };
        let mover = position.mover;
        side(mover, position.own).chain(side(mover.opponent(), position.enemy)).collect()
    }

    fn move_place(&self, _: &Position, choice: Move) -> Option<u32> {
        Some(choice.to.index())
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position, seat: Seat) -> Option<i32> {
        let lead = self.lead_of_mover(position);
        Some(if seat == position.mover { lead } else { -lead })
    }

    #[inline(always)]
    fn assess(&self, position: &Position, seat: Seat) -> Option<i32> {
        let lead = self.quiet_limit.faded(self.assessment(position), position.quiet);
        Some(if seat == position.mover { lead } else { -lead })
    }

    #[inline(always)]
    fn is_quiet(&self, position: &Position) -> bool {
        !self.can_capture(position)
    }

    #[inline(always)]
    fn is_forcing(&self, _: &Position, choice: Move) -> bool {
        !choice.taken.is_empty()
    }

    #[inline(always)]
    fn draw_clock(&self, position: &Position) -> Option<(Position, u32)> {
        Some((Position { quiet: 0, ..*position }, self.quiet_limit.left(position.quiet)?))
    }

    #[inline(always)]
    fn outcome(&self, position: &Position, _: &mut Moves) -> Option<Outcome> {
        let some_moves = u32::from(self.can_move(position));
        self.quiet_limit.next(position.mover, some_moves, position.quiet).outcome()
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in()
            .at_least_states(self.fewest_states)
            .steadily_assessed()
            .leeway(LEEWAY)
            .reading_records(notation::read_record)
    }

    fn offer_kernel<H: KernelHost<Self::State>>(&self, host: H) -> Option<H::Output> {
        // An optional capture is always listed, and a kernel declines those turns.
        (self.capture != Capture::Optional).then(|| host.take(self.clone()))
    }

    fn read_move<'t>(&self, position: &Position, choice: Move, text: &'t str) -> Option<&'t str> {
        self.is_spelling(position, choice, text).then_some("")
    }

    fn set_position(&mut self, text: &str) -> Result<(), Error> {
        let (board, mut start) = fen::read(self.board.size, text)?;
        start.quiet = start.quiet.min(self.quiet_limit.left(0).unwrap_or(0));
        if start != self.start {
            self.fewest_states = 0;
        }
        (self.board, self.start) = (board, start);
        Ok(())
    }
}
