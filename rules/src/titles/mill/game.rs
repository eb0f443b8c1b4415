//! The course of a game of mill.

use super::assess::LEEWAY;
use super::board::{
    ALL_POINTS, ALONG_ARROW, AT_POINT, Arrows, LINE_COUNT, Move, POINT_COUNT, Point, Points,
    open_pairs, points, unprotected,
};
use super::kernel::MillKernel;
use super::{FLYING, MEN, PROTECT_MILLS, QUIET_LIMIT, notation};
use crate::kernel::KernelHost;
use crate::options::Options;
use crate::titles::quiet::QuietLimit;
use crate::{Act, Cpu, Facts, Game, Inputs, Layout, Next, Piece, Record, Seat, Step, Tally, Turn};

/// A player with fewer men than this has lost, and one with just this many may fly.
pub(super) const MIN_MEN: u32 = 3;

/// What the evaluation gives for a man, for a line that lacks one man, and for a possible slide.
const MAN: i32 = 100;
const OPEN_PAIR: i32 = 12;
const SLIDE: i32 = 4;

pub(in crate::titles) struct Mill {
    men: u8,
    pub(super) flying: bool,
    protect_mills: bool,
    quiet_limit: QuietLimit,
}

/// The men, as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::titles) struct Position {
    /// The arrows that leave the mover's men.
    pub(super) own: Arrows,
    /// The arrows that leave the other side's men.
    pub(super) enemy: Arrows,
    /// The arrows that enter empty points.
    pub(super) open: Arrows,
    /// Turns since the last placement or removal.
    pub(super) quiet: u32,
    /// The men that both sides together have yet to place.
    pub(super) unplaced: u8,
    pub(super) mover: Seat,
    /// Whether the mover has closed a mill, and has yet to remove a man.
    pub(super) removing: bool,
}

impl Position {
    #[inline(always)]
    pub(super) fn empty(&self) -> Points {
        ALL_POINTS & !points(self.own | self.enemy)
    }

    /// The point on which `choice` puts a man, or from which it removes one.
    #[inline(always)]
    fn place_of(&self, choice: Move) -> u32 {
        points(choice.leaving & !self.own).single().index()
    }

    /// How many men `seat` has yet to place. The second seat places the last.
    #[inline(always)]
    pub(super) fn in_hand(&self, seat: Seat) -> u32 {
        (u32::from(self.unplaced) + seat.index() as u32) / 2
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Turn {
        (self.own, self.enemy) = (self.enemy, self.own);
        self.mover = self.mover.opponent();
        Turn::Ends
    }

    /// What the men of `seat`, which are `side`, are worth.
    #[inline(always)]
    fn worth(&self, seat: Seat, side: Arrows) -> i32 {
        let men = points(side).len() + self.in_hand(seat);
        MAN * men as i32
            + OPEN_PAIR * open_pairs(points(side), self.empty()) as i32
            + SLIDE * (side & self.open).count_ones() as i32
    }
}

/// The legal moves.
#[derive(Clone, Copy, Debug)]
pub(in crate::titles) enum Moves {
    /// Placing or removing a man on one of these points.
    At(Points),
    /// Sliding along one of these arrows.
    Along(Arrows),
    /// Taking any of three men to one of these points.
    FlyingTo(Points),
}

impl Default for Moves {
    fn default() -> Self {
        Self::At(Points::EMPTY)
    }
}

impl Mill {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            men: options.get(&MEN) as u8,
            flying: options.get(&FLYING),
            protect_mills: options.get(&PROTECT_MILLS),
            quiet_limit: QuietLimit::new(options.get(&QUIET_LIMIT)),
        }
    }

    #[inline(always)]
    fn removable(&self, men: Points) -> Points {
        /// If inlined, it is hoisted into turns that remove nothing.
        #[inline(never)]
        fn exposed(men: Points) -> Points {
            unprotected(men)
        }
        if self.protect_mills { exposed(men) } else { men }
    }
}

/// Indices into [`Game::TALLIES`].
const CAPTURES: usize = 0;
const LANDINGS: usize = 1;
const MILLS: usize = 2;

impl Game for Mill {
    type State = Position;
    type Move = Move;
    type Moves = Moves;

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["captures", "landings", "mills"];

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self) -> Position {
        Position {
            own: 0,
            enemy: 0,
            open: Arrows::MAX,
            quiet: 0,
            unplaced: 2 * self.men,
            mover: Seat::FIRST,
            removing: false,
        }
    }

    #[inline(always)]
    fn next(&self, position: &Position, moves: &mut Moves) -> Next {
        let on_board = points(position.own).len();
        let at = |points: Points| (Moves::At(points), points.len());
        let count;
        (*moves, count) = if position.removing {
            at(self.removable(points(position.enemy)))
        } else if position.unplaced > 0 {
            let men = on_board + position.in_hand(position.mover);
            at(if men < MIN_MEN { Points::EMPTY } else { position.empty() })
        } else if on_board >= MIN_MEN + u32::from(self.flying) {
            let slides = position.own & position.open;
            (Moves::Along(slides), slides.count_ones())
        } else if on_board == MIN_MEN {
            (Moves::FlyingTo(position.empty()), MIN_MEN * position.empty().len())
        } else {
            (Moves::default(), 0)
        };
        self.quiet_limit.next(position.mover, count, position.quiet)
    }

    #[inline(always)]
    fn nth(&self, position: &Position, moves: &Moves, index: u32, cpu: Cpu) -> Move {
        let nth = |set: u64, index: u32| cpu.nth_one(set, index).trailing_zeros() as usize;
        match *moves {
            Moves::At(points) => AT_POINT[nth(points.0.into(), index)],
            Moves::Along(arrows) => ALONG_ARROW[nth(arrows, index)],
            Moves::FlyingTo(empty) => Move::between(
                nth(position.own, index % MIN_MEN),
                nth(empty.0.into(), index / MIN_MEN),
            ),
        }
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, choice: Move) -> Turn {
        position.open ^= choice.entering;
        if position.removing {
            position.enemy ^= choice.leaving;
            position.removing = false;
            return position.end_turn();
        }
        position.own ^= choice.leaving;
        if position.unplaced > 0 {
            position.unplaced -= 1;
        } else {
            position.quiet = self.quiet_limit.one_more(position.quiet);
        }
        // There is always a man to remove: the first mill comes after two enemy men are placed, and
        // from then on the enemy places one for each that goes, or has three on the board.
        if choice.closes_mill(position.own) {
            (position.removing, position.quiet) = (true, 0);
            return Turn::Continues;
        }
        position.end_turn()
    }

    fn notation(&self, position: &Position, choice: Move) -> String {
        notation::write_move(position, choice)
    }

    fn picture(&self, position: &Position) -> String {
        notation::picture(position)
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Position, Move>, tally: &mut impl Tally) {
        let Act::Move(choice) = step.act else { return };
        let place = step.before.place_of(choice);
        if step.before.removing {
            return tally.add_at(CAPTURES, step.seat, 1, place);
        }
        tally.add_at(LANDINGS, step.seat, 1, place);
        if step.after.removing {
            tally.add_at(MILLS, step.seat, 1, place);
        }
    }

    fn place_name(&self, place: u32) -> String {
        notation::name(Point::new(place))
    }

    fn layout(&self) -> Option<Layout> {
        Some(notation::layout())
    }

    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let men = |seat, side| points(side).iter().map(move |it| Piece::new(it.index(), seat));
        let mover = position.mover;
        men(mover, position.own).chain(men(mover.opponent(), position.enemy)).collect()
    }

    fn move_place(&self, position: &Position, choice: Move) -> Option<u32> {
        Some(position.place_of(choice))
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position, seat: Seat) -> Option<i32> {
        let lead = position.worth(position.mover, position.own)
            - position.worth(position.mover.opponent(), position.enemy)
            + MAN * i32::from(position.removing);
        Some(if seat == position.mover { lead } else { -lead })
    }

    #[inline(always)]
    fn assess(&self, position: &Position, seat: Seat) -> Option<i32> {
        let lead = self.quiet_limit.faded(self.assessment(position), position.quiet);
        Some(if seat == position.mover { lead } else { -lead })
    }

    #[inline(always)]
    fn is_quiet(&self, position: &Position) -> bool {
        !position.removing
    }

    #[inline(always)]
    fn is_forcing(&self, position: &Position, choice: Move) -> bool {
        position.removing || choice.closes_mill(position.own ^ choice.leaving)
    }

    #[inline(always)]
    fn draw_clock(&self, position: &Position) -> Option<(Position, u32)> {
        Some((Position { quiet: 0, ..*position }, self.quiet_limit.left(position.quiet)?))
    }

    fn facts(&self) -> Facts<Self> {
        // Beyond seven men a side, so many arrangements hold a mill that the bound falls.
        Facts::built_in()
            .at_least_states(arrangements_without_mills(self.men.min(7).into()))
            .steadily_assessed()
            .leeway(LEEWAY)
            .reading_records(Record::read)
    }

    fn offer_kernel<H: KernelHost<Self::State>>(&self, host: H) -> Option<H::Output> {
        let Self { flying, quiet_limit, .. } = *self;
        Some(if self.protect_mills {
            host.take(MillKernel::<true> { flying, quiet_limit })
        } else {
            host.take(MillKernel::<false> { flying, quiet_limit })
        })
    }

    fn read_move<'t>(&self, position: &Position, choice: Move, text: &'t str) -> Option<&'t str> {
        let notation = self.notation(position, choice);
        let (written, rest) = text.split_at_checked(notation.len())?;
        let goes_on = || self.play(&mut position.clone(), choice) == Turn::Continues;
        let ends_well = rest.is_empty() || rest.starts_with(['x', 'X']) && goes_on();
        (written.eq_ignore_ascii_case(&notation) && ends_well).then_some(rest)
    }
}

/// At least how many ways there are to set out `men` a side with no mill. Placing reaches them all.
fn arrangements_without_mills(men: u64) -> u64 {
    let choose = |from: u64, some: u64| (0..some).fold(1, |ways, i| ways * (from - i) / (i + 1));
    let (points, lines) = (POINT_COUNT as u64, LINE_COUNT as u64);
    let with_a_mill = lines * choose(points - 3, men - 3);
    (choose(points, men) - 2 * with_a_mill) * choose(points - men, men)
}
