//! Any game, played under its [`Amendments`].
//!
//! The inner game's players are called sides here, and the real ones seats. They differ after a swap.

mod pie;
#[cfg(test)]
mod tests;

use std::mem;

use self::pie::{BySeat, Pie};
use crate::kernel::KernelHost;
use crate::{
    Act, Amendments, Cpu, DrawLimit, Ending, Error, Facts, Game, Inputs, Layout, Mover, Next,
    Outcome, Piece, Points, Seat, Sides, Step, Tally, Turn, TurnsLeft, legal_moves,
};

/// What the picture of a game adds once its seats have swapped.
const SWAPPED: &str = "swapped: seat 2 now plays the side that seat 1 began with";

/// A game with the pie rule, a limit on its length, or both.
///
/// Every bot is compiled again for this type. So that this costs little, the inner game's methods
/// are compiled once, here, and are not inlined into those bots.
pub struct Amended<G> {
    game: G,
    amendments: Amendments,
    cpu: Cpu,
    /// The winner from the start, if the inner game's theory serves this one.
    winner: Option<Seat>,
}

/// A position of the inner game, with what the amendments keep track of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position<S> {
    inner: S,
    pie: Pie,
    turns_left: TurnsLeft,
}

/// An answer to the pie rule, or a move of the inner game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move<M> {
    Keep,
    Swap,
    Inner(M),
}

impl<S> Position<S> {
    /// The inner game's position.
    pub fn inner(&self) -> &S {
        &self.inner
    }

    /// This position once so many more `turns`, with no offer of a swap, have led to `inner`.
    /// That may be of another form of the same game.
    pub fn followed_by<T>(&self, inner: T, turns: u32) -> Position<T> {
        let mut turns_left = self.turns_left;
        (0..turns).for_each(|_| turns_left.count(Turn::Ends));
        Position { inner, pie: self.pie, turns_left }
    }

    /// The turns that `draw_after` still allows.
    pub fn turns_left(&self) -> u32 {
        self.turns_left.get()
    }

    /// Whether the second seat is now to keep or swap.
    pub fn is_pie_offered(&self) -> bool {
        self.pie == Pie::Offered
    }

    /// The side that a seat plays, which is also the seat that plays a side.
    pub fn across(&self, seat: Seat) -> Seat {
        self.pie.across(seat)
    }

    /// What the `lead` of its side is worth to `seat`.
    pub fn lead(&self, seat: Seat, lead: i32) -> i32 {
        self.pie.lead(seat, lead)
    }

    /// The inner game's `picture`, with a word on any swap.
    pub fn captioned(&self, picture: String) -> String {
        match self.pie {
            Pie::Swapped => format!("{}\n{SWAPPED}", picture.trim_end_matches('\n')),
            _ => picture,
        }
    }
}

impl<G: Game> Amended<G> {
    /// With the pie rule, `game` must have two seats.
    pub fn new(game: G, amendments: Amendments) -> Self {
        let mut amended = Self { game, amendments, cpu: Cpu::detect(), winner: None };
        amended.winner = amended.winner_by_theory();
        amended
    }

    /// The game that it amends.
    pub fn inner(&self) -> &G {
        &self.game
    }

    /// Whether no swap is left to choose.
    pub fn is_pie_answered(position: &Position<G::State>) -> bool {
        matches!(position.pie, Pie::Kept | Pie::Swapped)
    }

    /// Under the pie rule the second seat takes the winning side, unless the first wins at once.
    ///
    /// A theory knows nothing of a limit, so it is of no use under one.
    fn winner_by_theory(&self) -> Option<Seat> {
        let start = self.start();
        let winner = self.game.theory(&start.inner).filter(|_| self.amendments.draw_after == 0)?;
        if !self.amendments.pie {
            return Some(winner);
        }
        let mut winner = None;
        for choice in legal_moves(self, &start) {
            let mut child = start.clone();
            self.play(&mut child, choice);
            let after = match child.pie {
                Pie::Offered => Seat::SECOND,
                Pie::Kept => self.game.theory(&child.inner)?,
                // The first seat has more to do, which only a search could judge.
                Pie::Open | Pie::Swapped => return None,
            };
            winner = Some(if winner == Some(Seat::FIRST) { Seat::FIRST } else { after });
        }
        winner
    }

    #[inline(always)]
    fn after_step(&self, position: &mut Position<G::State>, turn: Turn) -> Turn {
        position.turns_left.count(turn);
        if position.pie == Pie::Open {
            position.pie = self.pie_after_opening(&position.inner);
        }
        turn
    }

    #[cold]
    fn pie_after_opening(&self, inner: &G::State) -> Pie {
        match self.inner_next(inner, &mut G::Moves::default()) {
            Next::Choose { seat, .. } | Next::Roll { seat, .. }
                if self.game.mover(inner, seat).seat() != Some(Seat::SECOND) =>
            {
                Pie::Open
            }
            Next::Choose { .. } | Next::Roll { .. } => Pie::Offered,
            Next::Win(_) | Next::Draw => Pie::Kept,
        }
    }

    /// Whether the limit has ended a game that its own rules would carry on.
    #[inline(always)]
    fn is_cut_short(&self, state: &Position<G::State>) -> bool {
        state.turns_left.get() == 0
            && self.inner_next(&state.inner, &mut G::Moves::default()).outcome().is_none()
    }

    #[inline(never)]
    fn inner_next(&self, inner: &G::State, moves: &mut G::Moves) -> Next {
        self.cpu.run(
            #[inline(always)]
            |_| self.game.next(inner, moves),
        )
    }
}

// A method that was left to its default would hide the inner game's.
#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for Amended<G> {
    type State = Position<G::State>;
    type Move = Move<G::Move>;
    type Moves = G::Moves;

    /// The pie rule is a choice even among dice.
    const INPUTS: Inputs = if G::INPUTS.has_dice() { Inputs::Both } else { Inputs::Choices };

    const TALLIES: &'static [&'static str] = G::TALLIES;

    fn seats(&self) -> usize {
        self.game.seats()
    }

    #[inline(always)]
    fn sides(&self) -> Sides {
        self.game.sides()
    }

    #[inline(always)]
    fn inputs(&self) -> Inputs {
        match self.game.inputs() {
            Inputs::Dice if self.amendments.pie => Inputs::Both,
            inputs => inputs,
        }
    }

    fn start(&self) -> Self::State {
        Position {
            inner: self.game.start(),
            pie: if self.amendments.pie { Pie::Open } else { Pie::Kept },
            turns_left: TurnsLeft::new(self.amendments.draw_after, 0),
        }
    }

    #[inline(never)]
    fn next(&self, state: &Self::State, moves: &mut G::Moves) -> Next {
        let seat_of = |side| state.pie.across(side);
        match self.inner_next(&state.inner, moves) {
            Next::Win(side) => Next::Win(seat_of(side)),
            Next::Draw => Next::Draw,
            _ if state.turns_left.get() == 0 => Next::Draw,
            _ if state.pie == Pie::Offered => Next::Choose { seat: Seat::SECOND, count: 2 },
            Next::Choose { seat, count } => Next::Choose { seat: seat_of(seat), count },
            Next::Roll { seat, sides } => Next::Roll { seat: seat_of(seat), sides },
        }
    }

    #[inline(never)]
    fn nth(&self, state: &Self::State, moves: &G::Moves, index: u32, cpu: Cpu) -> Self::Move {
        match (state.pie, index) {
            (Pie::Offered, 0) => Move::Keep,
            (Pie::Offered, _) => Move::Swap,
            _ => Move::Inner(cpu.run(
                #[inline(always)]
                |cpu| self.game.nth(&state.inner, moves, index, cpu),
            )),
        }
    }

    #[inline(never)]
    fn play(&self, state: &mut Self::State, choice: Self::Move) -> Turn {
        let turn = match choice {
            Move::Keep => {
                state.pie = Pie::Kept;
                Turn::Continues
            }
            Move::Swap => {
                state.pie = Pie::Swapped;
                Turn::Ends
            }
            Move::Inner(choice) => self.cpu.run(
                #[inline(always)]
                |_| self.game.play(&mut state.inner, choice),
            ),
        };
        self.after_step(state, turn)
    }

    #[inline(never)]
    fn roll(&self, state: &mut Self::State, face: u32) -> Turn {
        let turn = self.game.roll(&mut state.inner, face);
        self.after_step(state, turn)
    }

    #[inline(always)]
    fn mover(&self, state: &Self::State, actor: Seat) -> Mover {
        match self.game.mover(&state.inner, state.pie.across(actor)) {
            _ if state.pie == Pie::Offered => Mover::Seat(actor),
            Mover::Seat(side) => Mover::Seat(state.pie.across(side)),
            Mover::Together(side) => Mover::Together(state.pie.across(side)),
            Mover::Undecided => Mover::Undecided,
        }
    }

    #[inline(never)]
    fn ending(&self, state: &Self::State, outcome: Outcome) -> Ending {
        let outcome = match outcome {
            Outcome::Win(seat) => Outcome::Win(state.pie.across(seat)),
            Outcome::Draw if self.is_cut_short(state) => return self.sides().draw(),
            Outcome::Draw => Outcome::Draw,
        };
        let ending = self.game.ending(&state.inner, outcome);
        Ending::new(ending.end(), ending.winners().iter().map(|it| state.pie.across(it)).collect())
    }

    #[inline(always)]
    fn points(&self, state: &Self::State) -> Option<Points> {
        if self.is_cut_short(state) {
            return None;
        }
        let points = self.game.points(&state.inner)?;
        Some(Seat::all(points.len()).map(|seat| points[state.pie.across(seat).index()]).collect())
    }

    fn notation(&self, state: &Self::State, choice: Self::Move) -> String {
        match choice {
            Move::Keep => "keep".to_owned(),
            Move::Swap => "swap".to_owned(),
            Move::Inner(choice) => self.game.notation(&state.inner, choice),
        }
    }

    fn picture(&self, state: &Self::State) -> String {
        state.captioned(self.game.picture(&state.inner))
    }

    #[inline(never)]
    fn evaluate(&self, state: &Self::State, seat: Seat) -> Option<i32> {
        let lead = self.cpu.run(
            #[inline(always)]
            |_| self.game.evaluate(&state.inner, state.pie.across(seat)),
        )?;
        Some(state.pie.lead(seat, lead))
    }

    fn determinize(
        &self,
        state: &Self::State,
        seat: Seat,
        below: &mut dyn FnMut(u32) -> u32,
    ) -> Option<Self::State> {
        let guess = self.game.determinize(&state.inner, state.pie.across(seat), below)?;
        Some(state.followed_by(guess, 0))
    }

    fn has_secrets(&self) -> bool {
        self.game.has_secrets()
    }

    #[inline(always)]
    fn move_key(&self, state: &Self::State, choice: Self::Move) -> Option<u64> {
        let Move::Inner(choice) = choice else { return None };
        self.game.move_key(&state.inner, choice)
    }

    #[inline(never)]
    fn skim(&self, state: &mut Self::State, act: Act<Self::Move>) -> Turn {
        let act = match act {
            Act::Move(answer @ (Move::Keep | Move::Swap)) => return self.play(state, answer),
            Act::Move(Move::Inner(choice)) => Act::Move(choice),
            Act::Roll(face) => Act::Roll(face),
        };
        let turn = self.game.skim(&mut state.inner, act);
        self.after_step(state, turn)
    }

    /// A strategy knows nothing of the pie rule, so it likes both answers alike.
    #[inline(never)]
    fn rate(&self, strategy: &str, state: &Self::State, choice: Self::Move) -> Option<i32> {
        let Move::Inner(choice) = choice else { return Some(0) };
        self.game.rate(strategy, &state.inner, choice)
    }

    #[inline(never)]
    fn assess(&self, state: &Self::State, seat: Seat) -> Option<i32> {
        let lead = self.cpu.run(
            #[inline(always)]
            |_| self.game.assess(&state.inner, state.pie.across(seat)),
        )?;
        Some(state.pie.lead(seat, lead))
    }

    #[inline(never)]
    fn is_quiet(&self, state: &Self::State) -> bool {
        self.game.is_quiet(&state.inner)
    }

    #[inline(never)]
    fn is_forcing(&self, state: &Self::State, choice: Self::Move) -> bool {
        match choice {
            // Either answer leads on to whatever keeps the inner game from being quiet.
            Move::Keep | Move::Swap => true,
            Move::Inner(choice) => self.game.is_forcing(&state.inner, choice),
        }
    }

    #[inline(never)]
    fn draw_clock(&self, state: &Self::State) -> Option<(Self::State, u32)> {
        let (inner, inner_turns) = match self.game.draw_clock(&state.inner) {
            None if state.turns_left == TurnsLeft::UNLIMITED => return None,
            None => (state.inner.clone(), u32::MAX),
            Some(clock) => clock,
        };
        let position = Position { inner, pie: state.pie, turns_left: TurnsLeft::UNLIMITED };
        Some((position, inner_turns.min(state.turns_left.get())))
    }

    #[inline(never)]
    fn theory(&self, state: &Self::State) -> Option<Seat> {
        let at_start = self.winner?;
        match state.pie {
            Pie::Open => Some(at_start),
            Pie::Offered => Some(Seat::SECOND),
            pie => Some(pie.across(self.game.theory(&state.inner)?)),
        }
    }

    #[inline(never)]
    fn outcome(&self, state: &Self::State, moves: &mut G::Moves) -> Option<Outcome> {
        let outcome = self.cpu.run(
            #[inline(always)]
            |_| self.game.outcome(&state.inner, moves),
        );
        match outcome {
            Some(Outcome::Win(side)) => Some(Outcome::Win(state.pie.across(side))),
            None if state.turns_left.get() > 0 => None,
            Some(Outcome::Draw) | None => Some(Outcome::Draw),
        }
    }

    /// Only the inner game is shown its steps.
    fn tally(&self, _: &Step<'_, Self::State, Self::Move>, _: &mut impl Tally) {}

    #[inline(always)]
    fn tally_names(&self) -> &[impl AsRef<str>] {
        self.game.tally_names()
    }

    #[inline(never)]
    fn apply_counting(
        &self,
        state: &mut Self::State,
        seat: Seat,
        act: Act<Self::Move>,
        tally: &mut impl Tally,
    ) -> Turn {
        let act = match act {
            Act::Move(answer @ (Move::Keep | Move::Swap)) => return self.play(state, answer),
            Act::Move(Move::Inner(choice)) => Act::Move(choice),
            Act::Roll(face) => Act::Roll(face),
        };
        let (side, tally) = (state.pie.across(seat), &mut BySeat { pie: state.pie, tally });
        let turn = self.cpu.run(
            #[inline(always)]
            |_| self.game.apply_counting(&mut state.inner, side, act, tally),
        );
        self.after_step(state, turn)
    }

    fn state_bytes(&self, state: &Self::State) -> usize {
        size_of_val(state) - size_of_val(&state.inner) + self.game.state_bytes(&state.inner)
    }

    fn place_name(&self, place: u32) -> String {
        self.game.place_name(place)
    }

    fn layout(&self) -> Option<Layout> {
        self.game.layout()
    }

    fn pieces(&self, state: &Self::State) -> Vec<Piece> {
        let mut pieces = self.game.pieces(&state.inner);
        for piece in &mut pieces {
            piece.seat = piece.seat.map(|side| state.pie.across(side));
        }
        pieces
    }

    fn move_place(&self, state: &Self::State, choice: Self::Move) -> Option<u32> {
        let Move::Inner(choice) = choice else { return None };
        self.game.move_place(&state.inner, choice)
    }

    fn describe_roll(&self, state: &Self::State, face: u32) -> Option<String> {
        self.game.describe_roll(&state.inner, face)
    }

    fn facts(&self) -> Facts<Self> {
        // Every fact is named, so that a new one must be thought about here.
        let Facts {
            fewest_states,
            most_turns,
            endless_at_random,
            steady,
            leeway,
            read_record,
            without_jump,
            even_rounds,
            vetted,
            // These hold only for a game with no swap and no limit.
            solo: _,
            removal: _,
            // No game is amended twice.
            draw_limit: _,
        } = self.game.facts();
        let Amendments { pie, draw_after } = self.amendments;
        let draw_limit = (draw_after > 0).then_some(DrawLimit::<Self> {
            lift: |state| mem::replace(&mut state.turns_left, TurnsLeft::UNLIMITED),
            fewest_states,
        });
        let without_jump = without_jump.map(|_| -> fn(&Self, u32) -> Self {
            |Self { game, amendments, .. }, from| {
                let without = game.facts().without_jump.expect("a game's facts do not change");
                Self::new(without(game, from), *amendments)
            }
        });
        Facts {
            fewest_states: if draw_limit.is_some() { 0 } else { fewest_states },
            most_turns: most_turns.map(|turns| turns.saturating_add(pie.into())),
            endless_at_random,
            steady,
            leeway,
            read_record,
            without_jump,
            solo: None,
            removal: None,
            even_rounds,
            vetted,
            draw_limit,
        }
    }

    // The inner game's short cuts know nothing of a swap or a limit.

    #[inline(always)]
    fn greedy_moves(&self, _: &Self::State, _: &G::Moves, _: &mut Vec<u32>) -> bool {
        false
    }

    fn offer_kernel<H: KernelHost<Self::State>>(&self, _: H) -> Option<H::Output> {
        None
    }

    fn read_move<'t>(
        &self,
        state: &Self::State,
        choice: Self::Move,
        text: &'t str,
    ) -> Option<&'t str> {
        match choice {
            Move::Inner(choice) => self.game.read_move(&state.inner, choice, text),
            _ => self.notation(state, choice).eq_ignore_ascii_case(text).then_some(""),
        }
    }

    fn notation_like(&self, state: &Self::State, choice: Self::Move, typed: &str) -> String {
        match choice {
            Move::Inner(choice) => self.game.notation_like(&state.inner, choice, typed),
            _ => self.notation(state, choice),
        }
    }

    fn set_position(&mut self, text: &str) -> Result<(), Error> {
        self.game.set_position(text)?;
        self.winner = self.winner_by_theory();
        Ok(())
    }
}
