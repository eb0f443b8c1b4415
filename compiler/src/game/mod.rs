//! A compiled rule file as a [`Game`].

mod lease;
mod position;
mod referee;

use std::sync::Arc;

use ludometer_rules::{
    Act, Cpu, Ending, Game, Inputs, Mover, Next, Outcome, Points, Seat, Sides, Tally, Turn,
};

pub use self::position::Position;
use self::position::{Phase, Standing, restored};
use self::referee::Referee;
use crate::exit::{Exit, Result, ensure};
use crate::program::Program;
use crate::runtime::heap::Register;
use crate::runtime::machine::{Machine, Root};
use crate::value::Value;

/// What a game's evaluations are multiplied by, and what then makes ints of their leads.
pub type Scale = Arc<dyn Fn(&[f64]) -> [i32; Seat::LIMIT] + Send + Sync>;

/// A program's game. Where its code cannot go on, a method unwinds with a [`Refusal`](crate::Refusal).
#[derive(Clone)]
pub struct Compiled {
    program: Arc<Program>,
    sides: Sides,
    inputs: Inputs,
    scale: Option<Scale>,
    start: Position,
    start_tallies: Log,
}

/// Calls of `tally` that are yet to be told.
#[derive(Clone, Default)]
struct Log(Vec<(String, Seat, i64, [Option<String>; 2])>);

impl Tally for Log {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    fn add_named(
        &mut self,
        name: &str,
        seat: Seat,
        amount: i64,
        place: Option<&str>,
        item: Option<&str>,
    ) {
        self.0.push((name.to_owned(), seat, amount, [place, item].map(|it| it.map(str::to_owned))));
    }
}

impl Compiled {
    /// Sets the game up. With a `scale`, it has the file's `evaluate`, which slows each turn a little.
    pub fn new(program: Arc<Program>, sides: Sides, inputs: Inputs, scale: Option<Scale>) -> Self {
        let roots = [Value::NONE, Value::NONE, Value::int(0), Value::NONE, Value::NONE];
        let mut start = Position::new(Standing::FIRST, roots.into());
        let mut game = Self {
            program,
            sides,
            inputs,
            scale,
            start: start.clone(),
            start_tallies: Log::default(),
        };
        let mut tallies = Log::default();
        game.step(&mut start, true, Some(&mut tallies), |referee| referee.begin());
        start.standing.owes_tallies = !tallies.0.is_empty();
        (game.start, game.start_tallies) = (start.clone(), tallies);
        game
    }

    /// The indices of the moves that one of the program's strategies rates highest. It leaves
    /// `best` empty if the choice does not name that strategy.
    pub fn best_moves(&self, strategy: usize, position: &Position, best: &mut Vec<u32>) {
        best.clear();
        position.look(&self.program.image, |machine| {
            let arguments =
                [machine.root(Root::Offered), machine.root(Root::Strategies), Value::NONE];
            let indices = machine.inspect(self.program.entries.best_moves[strategy], arguments);
            if let indices = machine.settle(indices)
                && indices.is_sequence()
            {
                best.extend(machine.heap.items(indices).iter().map(|index| (index.0 >> 3) as u32));
                machine.settle(ensure(!best.is_empty(), Exit::ValueError));
            }
        });
    }

    /// Makes the move or the roll at `index` as [`Game::play`] does, but so that the position is
    /// evaluated as it then stands, even between turns.
    #[inline]
    pub fn hurry(&self, position: &mut Position, index: u32) -> Turn {
        self.step(position, false, None::<&mut Log>, |referee| referee.answer(index))
    }

    #[inline]
    fn step<T: Tally>(
        &self,
        position: &mut Position,
        keeps_turns: bool,
        tally: Option<&mut T>,
        work: impl FnOnce(&mut Referee<'_, T>) -> Result<Turn>,
    ) -> Turn {
        let (mut lease, may_keep) = position.take_out(&self.program.image);
        let machine = &mut *lease;
        machine.heap[Register::IsTallying] = tally.is_some().into();
        position.standing.owes_tallies = false;
        let (entries, sides, keeps_turns) =
            (&self.program.entries, self.sides, keeps_turns && self.scale.is_some());
        let turn = work(&mut Referee { entries, sides, keeps_turns, machine, position, tally });
        let turn = machine.settle(turn);
        position.put_back(lease, may_keep);
        turn
    }

    /// What `evaluate` gives for each seat. Before the game is set up, and where it fails at the end, that is 0.
    fn worths(&self, machine: &mut Machine, is_over: bool) -> Result<()> {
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
        match position.standing {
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
        self.step(position, true, None::<&mut Log>, |referee| referee.answer(index))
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
        for (name, seat, amount, [place, item]) in
            self.start_tallies.0.iter().filter(|_| position.standing.owes_tallies)
        {
            tally.add_named(name, *seat, *amount, place.as_deref(), item.as_deref());
        }
        let index = match act {
            Act::Move(index) => index,
            Act::Roll(face) => face - 1,
        };
        self.step(position, true, Some(tally), |referee| referee.answer(index))
    }

    #[inline]
    fn mover(&self, position: &Position, _: Seat) -> Mover {
        match position.standing {
            Standing { phase: Phase::SettingUp | Phase::FirstSeat | Phase::NextSeat, .. } => {
                Mover::Undecided
            }
            Standing { is_together: true, mover, .. } => Mover::Together(mover),
            Standing { mover, .. } => Mover::Seat(mover),
        }
    }

    fn ending(&self, position: &Position, _: Outcome) -> Ending {
        if let Phase::Over(ending) = position.standing.phase { ending } else { self.sides.draw() }
    }

    fn points(&self, position: &Position) -> Option<Points> {
        position
            .points
            .as_deref()
            .filter(|_| matches!(position.standing.phase, Phase::Over(_)))
            .cloned()
    }

    fn notation(&self, position: &Position, index: u32) -> String {
        position.look(&self.program.image, |machine| match machine.root(Root::Offered) {
            Value::NONE => "pass".to_owned(),
            moves => {
                let word = machine.inspect(
                    self.program.entries.notation,
                    [moves, Value::int(index.into()), Value::NONE],
                );
                let word =
                    word.and_then(|word| ensure(word.is_text(), Exit::Unsupported).map(|()| word));
                machine.heap.text(&machine.settle(word)).to_owned()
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
            let words = position.between_turns.as_deref().unwrap_or_else(|| position.words());
            let machine = &mut *restored(&self.program.image, words);
            let worths = self.worths(machine, matches!(position.standing.phase, Phase::Over(_)));
            machine.settle(worths);
            let evaluations = scale(&machine.points);
            machine.points.clear();
            evaluations
        });
        Some(evaluations[seat.index()])
    }

    fn state_bytes(&self, position: &Position) -> usize {
        size_of_val(position)
            + size_of_val(position.words())
            + position.between_turns.as_deref().map_or(0, size_of_val)
    }
}
