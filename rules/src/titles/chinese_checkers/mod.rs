//! Chinese checkers: a race across a six-pointed star, by steps and chains of hops.

mod board;
mod lags;
mod moves;
mod position;
mod star;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::board::Board;
use self::lags::Lags;
use self::moves::{Move, Moves};
use self::position::Position;
use self::star::{Point, Star, TRIANGLES};
use super::wide::Wide;
use crate::options::{Count, Flag, Key, Keyword, Options};
use crate::{
    Act, Cpu, Error, Facts, Game, Host, Inputs, Layout, Next, Outcome, Piece, Seat, Spec, Step,
    Tally, Title, Turn, bail,
};

const PLAYERS: Key<Count> = Key::count("players", 2, 2..=6, "Number of players: 2, 3, 4 or 6");
const SIDE: Key<Count> = Key::count("side", 4, 2..=4, "Rows in each triangle of the star");
const GOAL: Key<Keyword<Goal>> = Key::keyword(
    "goal",
    Goal::Own,
    &[("own", Goal::Own), ("filled", Goal::Filled)],
    "Whose pieces must fill the target",
);
const CHAINS: Key<Flag> =
    Key::flag("chains", true, "Whether a move may make more than one hop").assumed();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Own,
    Filled,
}

pub(super) struct ChineseCheckers {
    star: Star,
    seats: usize,
    goal: Goal,
    chains: bool,
    start: Position,
    targets: [Wide; Seat::LIMIT],
    /// For each seat.
    lags: Vec<Lags>,
}

impl Title for ChineseCheckers {
    fn spec() -> Spec {
        Spec::new("chinese-checkers", "Race your pieces across a star by steps and hops")
            .alias("sternhalma")
            .alias("chinese-chequers")
            .rule(
                "The board is a six-pointed star whose triangles have `side` rows each; at 4 it \
                 has 121 points. Each player fills one triangle with pieces, and the triangle \
                 opposite is that player's target.",
            )
            .rule(
                "With the triangles numbered clockwise from 0, two players sit at 0 and 3, three \
                 at 0, 2 and 4, four at 0, 1, 3 and 4, and six at them all.",
            )
            .rule(
                "In a turn, one piece either steps to an empty point beside it, or hops over a \
                 piece beside it, of any colour, to the empty point straight behind. Nothing is \
                 captured.",
            )
            .rule(
                "With `chains`, a piece that has hopped may hop again, as often as it can. It may \
                 stop after any hop, on any point of the star but the one that it left. Routes \
                 with the same two ends are one move.",
            )
            .rule("A player who has no move passes.")
            .rule(
                "A player wins by ending a turn with the target full: of that player's own pieces \
                 under `goal=own`, or of any pieces, at least one of them that player's, under \
                 `goal=filled`. The second stops a rival from blocking by staying at home.",
            )
            .notation(
                "The points that the piece leaves and reaches, as `7-16`, or `pass`. Points are \
                 numbered from 1 in reading order, with triangle 0 at the top.",
            )
            .option(&PLAYERS)
            .option(&SIDE)
            .option(&GOAL)
            .option(&CHAINS)
            .played_by("greedy")
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self::new(options)?))
    }
}

/// The triangle in which each seat starts.
fn homes(players: u32) -> Result<&'static [usize], Error> {
    match players {
        2 => Ok(&[0, 3]),
        3 => Ok(&[0, 2, 4]),
        4 => Ok(&[0, 1, 3, 4]),
        6 => Ok(&[0, 1, 2, 3, 4, 5]),
        _ => bail!(
            at = PLAYERS,
            "{players} players cannot sit evenly round the star; set `players` to 2, 3, 4 or 6"
        ),
    }
}

impl ChineseCheckers {
    fn new(options: &Options) -> Result<Self, Error> {
        let homes = homes(options.get(&PLAYERS))?;
        let star = Star::new(options.get(&SIDE));
        let mut start = Position::default();
        let mut targets = [Wide::EMPTY; Seat::LIMIT];
        let mut lags = Vec::new();
        for (seat, &home) in Seat::all(homes.len()).zip(homes) {
            let target = (home + TRIANGLES / 2) % TRIANGLES;
            targets[seat.index()] = star.triangle(target).map(Point::place).collect();
            lags.push(Lags::new(&star, target));
            for point in star.triangle(home) {
                start.change(seat, Wide::only(point.place()), star.lag(point, target));
            }
        }
        start.last_mover = Seat::new(homes.len() - 1);
        let (goal, chains) = (options.get(&GOAL), options.get(&CHAINS));
        Ok(Self { star, seats: homes.len(), goal, chains, start, targets, lags })
    }

    /// The seat that has just moved, if it has reached its goal.
    #[inline(always)]
    fn winner(&self, position: &Position) -> Option<Seat> {
        let seat = position.last_mover;
        let target = self.targets[seat.index()];
        if !position.occupied.covers(target) {
            return None;
        }
        let pieces = position.pieces(seat);
        let has_won = match self.goal {
            Goal::Own => pieces.covers(target),
            Goal::Filled => !(pieces & target).is_empty(),
        };
        has_won.then_some(seat)
    }
}

/// Indices into [`Game::TALLIES`].
const HOPS: usize = 0;
const LANDINGS: usize = 1;

impl Game for ChineseCheckers {
    type State = Position;
    type Move = Move;
    type Moves = Moves;

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["hops", "landings"];

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn start(&self) -> Position {
        self.start.clone()
    }

    #[inline(always)]
    fn next(&self, position: &Position, moves: &mut Moves) -> Next {
        if let Some(winner) = self.winner(position) {
            return Next::Win(winner);
        }
        let seat = position.last_mover.next(self.seats);
        let board = Board::new(self.star.places, position.occupied);
        Next::Choose { seat, count: moves.find(&board, position.pieces(seat), self.chains) }
    }

    #[inline(always)]
    fn nth(&self, _: &Position, moves: &Moves, index: u32, cpu: Cpu) -> Move {
        moves.nth(index, cpu)
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, choice: Move) -> Turn {
        let (seat, from, to) = (position.last_mover.next(self.seats), choice.from(), choice.to());
        let lag = -self.lags[seat.index()].gain(from, to);
        position.change(seat, Wide::only(from) ^ Wide::only(to), lag);
        position.last_mover = seat;
        Turn::Ends
    }

    fn notation(&self, _: &Position, choice: Move) -> String {
        if choice == Move::PASS {
            return "pass".to_owned();
        }
        [choice.from(), choice.to()].iter().map(|&place| self.star.number(place)).join("-")
    }

    fn picture(&self, position: &Position) -> String {
        self.star.draw(|place| {
            let owner = Seat::all(self.seats).find(|&seat| position.pieces(seat).holds(place));
            owner.map_or('.', |seat| char::from(b'0' + seat.number()))
        })
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Position, Move>, tally: &mut impl Tally) {
        if let Act::Move(choice) = step.act
            && choice != Move::PASS
        {
            tally.add(HOPS, step.seat, choice.is_hop().into());
            tally.add_at(LANDINGS, step.seat, 1, choice.to().into());
        }
    }

    fn place_name(&self, place: u32) -> String {
        self.star.number(place as u8).to_string()
    }

    fn layout(&self) -> Option<Layout> {
        Some(self.star.layout())
    }

    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let piece = |point: &Point| {
            let owns = |&seat: &Seat| position.pieces(seat).holds(point.place());
            Some(Piece::new(point.place().into(), Seat::all(self.seats).find(owns)?))
        };
        self.star.points.iter().filter_map(piece).collect()
    }

    fn move_place(&self, _: &Position, choice: Move) -> Option<u32> {
        (choice != Move::PASS).then(|| choice.to().into())
    }

    /// How much less the seat lags than each rival, summed over the rivals.
    #[inline(always)]
    fn evaluate(&self, position: &Position, seat: Seat) -> Option<i32> {
        Some(position.total_lag - self.seats as i32 * position.lag(seat))
    }

    /// As the evaluation, but each seat has already gained part of its best hop. So one turn of
    /// search finds the moves that build a ladder for the next.
    #[inline(always)]
    fn assess(&self, position: &Position, seat: Seat) -> Option<i32> {
        let board = Board::new(self.star.places, position.occupied);
        let (mut own, mut total) = (0, 0);
        for (each, lags) in Seat::all(self.seats).zip(&self.lags) {
            let hop = lags.best_hop(&board, position.pieces(each), self.chains);
            // Less than the whole, or the hop would be as good kept as made. That of the seat which
            // must wait longest may well be blocked.
            let hop = i32::from(hop) * if each == position.last_mover { 4 } else { 7 } / 8;
            total += hop;
            own = if each == seat { hop } else { own };
        }
        Some(self.evaluate(position, seat)? + self.seats as i32 * own - total)
    }

    #[inline(always)]
    fn greedy_moves(&self, position: &Position, moves: &Moves, best: &mut Vec<u32>) -> bool {
        let seat = position.last_mover.next(self.seats).index();
        let might_win = (self.targets[seat] & !position.occupied).len() <= 1;
        !might_win && self.lags[seat].best_moves(moves.reaches(), best)
    }

    #[inline(always)]
    fn outcome(&self, position: &Position, _: &mut Moves) -> Option<Outcome> {
        self.winner(position).map(Outcome::Win)
    }

    fn facts(&self) -> Facts<Self> {
        // Every move can be taken back and much of the star is empty, so the pieces can be shuffled
        // into any order, with any seat to move. This counts the orders that leave each target's tip
        // empty, as nobody has won in those.
        let pieces = u128::from(self.targets[0].len());
        let mut free = (self.star.points.len() - self.seats) as u128;
        let mut states = self.seats as u128;
        for placed in 0..self.seats as u128 * pieces {
            states = states.saturating_mul(free) / (placed % pieces + 1);
            free -= 1;
        }
        Facts::built_in().at_least_states(states.try_into().unwrap_or(u64::MAX)).endless_at_random()
    }
}
