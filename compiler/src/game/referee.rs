//! Takes a game from one input to the next, by the rules of turns that Python's `Match` has.

use std::sync::Arc;

use ludometer_rules::{End, Ending, Points, Seat, Seats, Sides, Tally, Turn};

use super::progress::{Phase, Progress, Standing};
use crate::exit::{Exit, Result, ensure};
use crate::program::Entries;
use crate::runtime::draws::Request;
use crate::runtime::heap::{ARENA, CACHES, Register};
use crate::runtime::image::FunctionId;
use crate::runtime::machine::{Machine, Root};
use crate::value::{Layout, Value};

/// Python refuses a turn with more.
pub(super) const MAX_INPUTS: u32 = 100_000;

pub(super) struct Referee<'a, T> {
    entries: &'a Entries,
    sides: Sides,
    machine: &'a mut Machine,
    progress: &'a mut Progress,
    /// Whether positions between turns may be evaluated.
    pub(super) keeps_turns: bool,
    pub(super) shuns_sets: bool,
    /// Whether it leaves each turn to [`begin_turn`](Self::begin_turn).
    pub(super) stops_before_turns: bool,
    pub(super) tally: Option<&'a mut T>,
}

impl<'a, T: Tally> Referee<'a, T> {
    #[inline(always)]
    pub(super) fn new(
        entries: &'a Entries,
        sides: Sides,
        machine: &'a mut Machine,
        progress: &'a mut Progress,
    ) -> Self {
        Self {
            entries,
            sides,
            machine,
            progress,
            keeps_turns: false,
            shuns_sets: false,
            stops_before_turns: false,
            tally: None,
        }
    }

    /// Sets a game up, and plays it to its first input.
    pub(super) fn begin(&mut self) -> Result<Turn> {
        self.machine.heap[Register::IsTallying] = self.tally.is_some().into();
        let result = self.machine.start(self.entries.new_game, [Value::NONE; 3]);
        self.finish_step(result)
    }

    pub(super) fn begin_turn(&mut self) -> Result<Turn> {
        let result = self.call(self.entries.turn);
        self.finish_step(result)
    }

    /// Gives the waiting call the face or the move at `index`.
    #[inline(always)]
    pub(super) fn answer(&mut self, index: u32) -> Result<Turn> {
        let Progress { standing, inputs, between_turns, is_pick, .. } = self.progress;
        self.machine.heap[Register::IsTallying] = self.tally.is_some().into();
        (standing.was_undecided, standing.owes_tallies) = (standing.phase.is_undecided(), false);
        (*inputs, *between_turns, *is_pick) = (*inputs + 1, None, false);
        ensure(*inputs < MAX_INPUTS && index < standing.count, Exit::Time)?;
        let result = match standing.phase {
            Phase::Over(_) => return Err(Exit::Unsupported),
            Phase::LastPass(ending) => return Ok(self.end(ending)),
            Phase::Pass => {
                standing.phase = Phase::Turn;
                Ok(Value::NONE)
            }
            _ => self.machine.resume(Value::int(index.into())),
        };
        self.finish_step(result)
    }

    /// Has the waiting `choose_together` begin again, with `seat`.
    pub(super) fn take_back_picks(&mut self, seat: Seat) -> Result<Turn> {
        let result = self.machine.resume(Value::int(!(seat.index() as i64)));
        self.finish_step(result)
    }

    #[inline(always)]
    fn finish_step(&mut self, result: Result<Value>) -> Result<Turn> {
        let turn = self.go_on(result)?;
        self.tell_tallies();
        if self.machine.needs_collecting() {
            self.machine.collect()?;
        }
        Ok(turn)
    }

    #[inline(always)]
    fn go_on(&mut self, mut result: Result<Value>) -> Result<Turn> {
        let mut turn = Turn::Continues;
        loop {
            let Progress { standing, inputs, .. } = self.progress;
            let (function, phase) = match (result, standing.phase) {
                (Err(Exit::Paused), _) => return self.wait().map(|()| turn),
                (Err(Exit::GameOver), _) => return self.conclude(turn),
                (Err(exit), _) => return Err(exit),
                (Ok(game), Phase::SettingUp) => {
                    self.machine.set_root(Root::Game, game);
                    (self.entries.first_seat, Phase::FirstSeat)
                }
                (Ok(seat), Phase::FirstSeat | Phase::NextSeat) => {
                    standing.mover = Seat::new(seat.0 as usize / 8);
                    if standing.phase == Phase::FirstSeat && *inputs == 0 {
                        self.keep_turn()?;
                    }
                    (self.entries.turn, Phase::Turn)
                }
                (Ok(_), _) if *inputs == 0 || standing.was_undecided => {
                    self.pass(Phase::Pass);
                    return Ok(turn);
                }
                (Ok(_), _) => {
                    (turn, *inputs, standing.is_together) = (Turn::Ends, 0, false);
                    self.tell_tallies();
                    self.tally.iter_mut().for_each(|tally| tally.end_turn());
                    self.keep_turn()?;
                    (self.entries.next_seat, Phase::NextSeat)
                }
            };
            self.progress.standing.phase = phase;
            if self.stops_before_turns && phase == Phase::Turn {
                return Ok(turn);
            }
            result = self.call(function);
        }
    }

    /// Calls a method of the game's for the mover.
    #[inline(always)]
    fn call(&mut self, function: FunctionId) -> Result<Value> {
        let seat = Value::count(self.progress.standing.mover.index());
        self.machine.set_root(Root::Mover, seat);
        self.machine.start(function, [self.machine.root(Root::Game), seat, Value::NONE])
    }

    #[inline(always)]
    fn keep_turn(&mut self) -> Result<()> {
        if self.shuns_sets && self.may_hold_set() {
            self.machine.collect()?;
            ensure(!self.may_hold_set(), Exit::KeptSet)?;
        }
        if self.keeps_turns {
            // No other machine has this one's caches, and garbage would be copied at every turn.
            if self.machine.cache_top > CACHES || self.machine.has_garbage_beyond(256) {
                self.machine.collect()?;
            }
            self.progress.between_turns = Some(self.machine.heap.used_from(ARENA).into());
        }
        Ok(())
    }

    /// Garbage counts too, until it is collected.
    fn may_hold_set(&self) -> bool {
        let (heap, words) = (&self.machine.heap, self.machine.heap.used_from(ARENA));
        let is_set =
            |word: &Value| word.is(Layout::SET) & (CACHES..heap.top()).contains(&word.index());
        words.iter().fold(false, |found, word| found | is_set(word))
    }

    #[inline(always)]
    fn wait(&mut self) -> Result<()> {
        let ([kind, count], actor) =
            (request(self.machine), Value(self.machine.heap[Register::Actor]));
        let Progress { standing, line, is_pick, .. } = self.progress;
        *line = self.machine.heap[Register::Line];
        standing.count =
            u32::try_from(count).ok().filter(|&count| count > 0).ok_or(Exit::ValueError)?;
        standing.actor = actor.as_int().map_or(standing.mover, |seat| Seat::new(seat as usize));
        let kind = Request::of(kind);
        standing.is_roll = kind.is_roll();
        *is_pick = kind == Request::Together;
        standing.is_together |= *is_pick;
        standing.plays_itself &=
            kind == Request::Deal || matches!(standing.phase, Phase::SettingUp | Phase::FirstSeat);
        ensure(!standing.is_together || standing.phase == Phase::Turn, Exit::Unsupported)
    }

    #[inline(always)]
    fn tell_tallies(&mut self) {
        self.tally.iter_mut().for_each(|tally| self.machine.tell_tallies(&mut **tally));
    }

    fn pass(&mut self, phase: Phase) {
        let standing = &mut self.progress.standing;
        *standing =
            Standing { phase, actor: standing.mover, count: 1, is_roll: false, ..*standing };
    }

    fn conclude(&mut self, turn: Turn) -> Result<Turn> {
        let ((ending, points), standing) =
            (conclusion(self.machine, self.sides)?, self.progress.standing);
        self.progress.points = points.map(Arc::new);
        for (root, value) in [
            (Root::Frames, Value::NONE),
            (Root::FrameCount, Value::int(0)),
            (Root::Mover, Value::int(0)),
        ] {
            self.machine.set_root(root, value);
        }
        let counts_unplayed =
            standing.was_undecided || standing.plays_itself && self.progress.inputs == 0;
        if !counts_unplayed {
            return Ok(self.end(ending));
        }
        ensure(standing.phase == Phase::Turn, Exit::Unsupported)?;
        self.pass(Phase::LastPass(ending));
        Ok(turn)
    }

    /// All that does not matter any more is made alike, so that equal ends are one position.
    fn end(&mut self, ending: Ending) -> Turn {
        self.progress.standing = Standing { phase: Phase::Over(ending), ..Standing::default() };
        (self.progress.inputs, self.progress.between_turns) = (0, None);
        Turn::Ends
    }
}

/// How the game has ended that has just said that it is over.
pub(super) fn conclusion(machine: &mut Machine, sides: Sides) -> Result<(Ending, Option<Points>)> {
    // As the prelude numbers them.
    const WIN: i64 = 0;
    const LOSE: i64 = 1;
    const TIE: i64 = 2;
    let [kind, seats] = request(machine);
    let named = Seat::all(sides.seats()).filter(|seat| seats >> seat.index() & 1 == 1);
    let winners = Seats::from_bits(named.fold(0, |all, seat| all | sides.of(seat).bits()));
    let ending = match kind {
        WIN if sides.is_single() => Ending::new(End::Win, sides.of(Seat::FIRST)),
        WIN if seats != 0 => Ending::new(End::Win, winners),
        LOSE if sides.is_single() => Ending::LOSS,
        TIE => sides.draw(),
        _ => {
            let points = &mut machine.points;
            ensure(
                points.len() == sides.seats() && points.iter().all(|it| it.is_finite()),
                Exit::ValueError,
            )?;
            let end = if sides.count_among(winners) == 1 { End::Win } else { End::Draw };
            // Adding 0 takes the sign from -0.0.
            return Ok((
                Ending::new(end, winners),
                Some(points.drain(..).map(|it| it + 0.0).collect()),
            ));
        }
    };
    Ok((ending, None))
}

pub(super) fn request(machine: &Machine) -> [i64; 2] {
    [Register::Request, Register::Count].map(|register| machine.heap[register] as i64 >> 3)
}
