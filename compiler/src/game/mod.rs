//! A compiled rule file as a [`Game`].

mod audit;
mod fingerprint;
mod lease;
mod outline;
mod position;
mod progress;
mod referee;
mod secrets;
mod straight;
mod tally_buffer;
mod tiers;

use std::sync::Arc;

use ludometer_rules::{
    Act, Cpu, Ending, Game, Inputs, Mover, Next, Outcome, Points, Seat, Sides, Tally, Turn,
};

use self::fingerprint::fingerprint;
use self::lease::Lease;
pub use self::position::Position;
use self::progress::{Phase, Progress, Standing};
use self::referee::Referee;
pub use self::secrets::Secrets;
pub use self::straight::{Played, Players};
use self::tally_buffer::TallyBuffer;
use self::tiers::Tiers;
use crate::exit::{Exit, Result, ensure};
use crate::program::Program;
use crate::runtime::machine::{EMPTY_ROOTS, Machine, Root};
use crate::value::Value;

/// Turns what the file's `evaluate` gives for each seat into each seat's lead, as a whole number.
pub type Scale = Arc<dyn Fn(&[f64]) -> [i32; Seat::LIMIT] + Send + Sync>;

/// A program's game. Where its code cannot go on, a method unwinds with a [`Refusal`](crate::Refusal).
#[derive(Clone)]
pub struct Compiled {
    program: Arc<Program>,
    tiers: Arc<Tiers>,
    sides: Sides,
    inputs: Inputs,
    scale: Option<Scale>,
    shuns_sets: bool,
    secrets: Secrets,
    start: Position,
    start_tallies: TallyBuffer,
}

impl Compiled {
    /// Sets the game up. With a `scale`, it has the file's `evaluate`, which slows its play.
    pub fn new(program: Arc<Program>, sides: Sides, inputs: Inputs, scale: Option<Scale>) -> Self {
        Self::set_up(program, sides, inputs, scale, false)
    }

    /// The same game, which refuses to carry a set from one turn to the next. CPython's copies
    /// refill such a set in another order, so looking ahead there might find other moves.
    #[must_use]
    pub fn shunning_sets(self) -> Self {
        Self::set_up(self.program, self.sides, self.inputs, self.scale, true).hiding(self.secrets)
    }

    /// The same game, of which bots see only guesses if it has `secrets`.
    #[must_use]
    pub fn hiding(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    /// A copy of `position` on which the file's `determinize`, if it has one, has run for `seat`.
    pub fn redealt(
        &self,
        position: &Position,
        seat: Seat,
        below: &mut dyn FnMut(u32) -> u32,
    ) -> Position {
        let mut guess = position.clone();
        guess.forget_last_turn();
        guess.progress.is_guess = true;
        if self.secrets == Secrets::Guessed {
            secrets::redeal(&self.program, &mut guess, seat, below);
        }
        guess
    }

    /// Has the `choose_together` that waits begin again, with the pick of `seat`.
    fn take_back_picks(&self, guess: &mut Position, seat: Seat, below: &mut dyn FnMut(u32) -> u32) {
        guess.step(&self.program.image, |machine, progress| {
            Referee::<TallyBuffer>::new(&self.program.entries, self.sides, machine, progress)
                .take_back_picks(seat)
        });
        // Chance may have a say in the moves of the others.
        while let Next::Roll { sides, .. } = self.next(guess, &mut ()) {
            self.hurry(guess, below(sides));
        }
    }

    fn set_up(
        program: Arc<Program>,
        sides: Sides,
        inputs: Inputs,
        scale: Option<Scale>,
        shuns_sets: bool,
    ) -> Self {
        let (machine, mut progress, mut start_tallies) = (
            &mut *Lease::restored(&program.image, &EMPTY_ROOTS),
            Progress::default(),
            TallyBuffer::default(),
        );
        let mut referee = Referee::new(&program.entries, sides, machine, &mut progress);
        (referee.keeps_turns, referee.tally) = (scale.is_some(), Some(&mut start_tallies));
        referee.shuns_sets = shuns_sets;
        let words = referee.begin().and_then(|_| machine.pack().map(Vec::from));
        progress.standing.owes_tallies = !start_tallies.is_empty();
        let start = Position::new(progress, &machine.settle(words));
        Self {
            program,
            tiers: Arc::default(),
            sides,
            inputs,
            scale,
            shuns_sets,
            secrets: Secrets::None,
            start,
            start_tallies,
        }
    }

    /// Plays a whole game from the start, several times as fast as step by step, and with the same
    /// result. It gives `None` for a game that must be played so, as the first few are, and then
    /// tallies nothing.
    pub fn play_through(
        &self,
        players: &Players,
        tally: Option<&mut impl Tally>,
        played: &mut Played,
    ) -> Option<Ending> {
        straight::play((&self.program, &self.tiers, self.sides), players, tally, played)
    }

    /// The indices of the moves that one of the program's strategies rates highest. It leaves
    /// `best` empty if the choice does not name that strategy.
    pub fn best_moves(&self, strategy: usize, position: &Position, best: &mut Vec<u32>) {
        best.clear();
        position.look(&self.program.image, |machine| {
            let indices = self.program.entries.rate(machine, strategy)?;
            if indices.is_sequence() {
                best.extend(machine.heap.items(indices).iter().map(|index| (index.0 >> 3) as u32));
            }
            ensure(!indices.is_sequence() || !best.is_empty(), Exit::ValueError)
        });
    }

    /// Makes the move or the roll at `index` as [`Game::play`] does, but so that the position is
    /// evaluated as it then stands, even between turns.
    pub fn hurry(&self, position: &mut Position, index: u32) -> Turn {
        self.step(position, index, false, None::<&mut TallyBuffer>)
    }

    #[inline(always)]
    fn step(
        &self,
        position: &mut Position,
        index: u32,
        keeps_turns: bool,
        tally: Option<&mut impl Tally>,
    ) -> Turn {
        if self.scale.is_some() {
            position.evaluations.take();
        }
        position.step(&self.program.image, |machine, progress| {
            let mut referee = Referee::new(&self.program.entries, self.sides, machine, progress);
            (referee.keeps_turns, referee.tally) = (keeps_turns && self.scale.is_some(), tally);
            referee.shuns_sets = keeps_turns && self.shuns_sets;
            referee.answer(index)
        })
    }

    /// What `evaluate` gives for each seat. Before the game is set up, and where it fails at the end, that is 0.
    fn evaluate_seats(&self, machine: &mut Machine, is_over: bool) -> Result<()> {
        let game = machine.root(Root::Game);
        machine.points.clear();
        let result = match game {
            Value::NONE => Ok(game),
            _ => machine.inspect(self.program.entries.evaluate, [game, Value::NONE, Value::NONE]),
        };
        match result {
            Err(Exit::IndexError | Exit::KeyError | Exit::ValueError | Exit::ZeroDivisionError)
                if is_over =>
            {
                machine.points.clear();
            }
            _ => _ = result?,
        }
        machine.points.resize(self.seats(), 0.0);
        Ok(())
    }
}

fn index_of(act: Act<u32>) -> u32 {
    match act {
        Act::Move(index) => index,
        Act::Roll(face) => face - 1,
    }
}

impl Game for Compiled {
    type State = Position;
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Both;

    fn seats(&self) -> usize {
        self.sides.seats()
    }

    fn sides(&self) -> Sides {
        self.sides
    }

    fn inputs(&self) -> Inputs {
        self.inputs
    }

    fn start(&self) -> Position {
        self.start.clone()
    }

    #[inline]
    fn next(&self, position: &Position, (): &mut ()) -> Next {
        match position.progress.standing {
            Standing { phase: Phase::Over(ending), .. } => ending.into(),
            Standing { is_roll: true, actor, count, .. } => {
                Next::Roll { seat: actor, sides: count }
            }
            Standing { actor, count, .. } => Next::Choose { seat: actor, count },
        }
    }

    #[inline]
    fn nth(&self, _: &Position, (): &(), index: u32, _: Cpu) -> u32 {
        index
    }

    fn play(&self, position: &mut Position, index: u32) -> Turn {
        self.step(position, index, true, None::<&mut TallyBuffer>)
    }

    #[inline]
    fn roll(&self, position: &mut Position, face: u32) -> Turn {
        self.play(position, face - 1)
    }

    fn apply_counting(
        &self,
        position: &mut Position,
        _: Seat,
        act: Act<u32>,
        tally: &mut impl Tally,
    ) -> Turn {
        if position.progress.standing.owes_tallies {
            self.start_tallies.tell(tally);
        }
        self.step(position, index_of(act), true, Some(tally))
    }

    #[inline]
    fn mover(&self, position: &Position, _: Seat) -> Mover {
        match position.progress.standing {
            Standing { phase, .. } if phase.is_undecided() => Mover::Undecided,
            Standing { is_together: true, mover, .. } => Mover::Together(mover),
            Standing { mover, .. } => Mover::Seat(mover),
        }
    }

    fn ending(&self, position: &Position, _: Outcome) -> Ending {
        if let Phase::Over(ending) = position.progress.standing.phase {
            ending
        } else {
            self.sides.draw()
        }
    }

    fn points(&self, position: &Position) -> Option<Points> {
        position
            .progress
            .points
            .as_deref()
            .filter(|_| matches!(position.progress.standing.phase, Phase::Over(_)))
            .cloned()
    }

    fn notation(&self, position: &Position, index: u32) -> String {
        position.look(&self.program.image, |machine| match machine.root(Root::Offered) {
            Value::NONE => Ok("pass".to_owned()),
            moves => {
                let arguments = [moves, Value::int(index.into()), Value::NONE];
                let word = machine.inspect(self.program.entries.notation, arguments)?;
                ensure(word.is_text(), Exit::Unsupported)
                    .map(|()| machine.heap.text(&word).to_owned())
            }
        })
    }

    /// Python draws the games that are shown.
    fn picture(&self, position: &Position) -> String {
        format!("{position:?}")
    }

    fn evaluate(&self, position: &Position, seat: Seat) -> Option<i32> {
        let scale = self.scale.as_ref()?;
        let evaluations = position.evaluations.get_or_init(|| {
            let words =
                position.progress.between_turns.as_deref().unwrap_or_else(|| position.words());
            let machine = &mut *Lease::restored(&self.program.image, words);
            let evaluated = self.evaluate_seats(
                machine,
                matches!(position.progress.standing.phase, Phase::Over(_)),
            );
            position.progress.settle(machine, evaluated);
            let evaluations = scale(&machine.points);
            machine.points.clear();
            evaluations
        });
        Some(evaluations[seat.index()])
    }

    fn determinize(
        &self,
        position: &Position,
        seat: Seat,
        below: &mut dyn FnMut(u32) -> u32,
    ) -> Option<Position> {
        let mut guess = self.has_secrets().then(|| self.redealt(position, seat, below))?;
        if guess.progress.is_pick {
            self.take_back_picks(&mut guess, seat, below);
        }
        Some(guess)
    }

    fn has_secrets(&self) -> bool {
        self.secrets != Secrets::None
    }

    #[inline]
    fn move_key(&self, position: &Position, index: u32) -> Option<u64> {
        position.look(&self.program.image, |machine| {
            let (heap, moves) = (&machine.heap, machine.root(Root::Offered));
            let choice = moves.is_sequence().then(|| heap.items(moves).get(index as usize));
            Ok(choice.flatten().map(|&choice| fingerprint(heap, choice, 3)))
        })
    }

    #[inline]
    fn skim(&self, position: &mut Position, act: Act<u32>) -> Turn {
        self.hurry(position, index_of(act))
    }

    fn state_bytes(&self, position: &Position) -> usize {
        size_of_val(position)
            + size_of_val(position.words())
            + position.progress.between_turns.as_deref().map_or(0, size_of_val)
    }
}
