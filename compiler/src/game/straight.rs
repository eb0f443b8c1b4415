//! Plays a whole game without a pause, where no bot needs a position. It gives exactly what playing
//! step by step gives.

use std::time::Instant;

use ludometer_rules::{Ending, Mover, Points, Seat, Sides, Tally};

use super::lease::Lease;
use super::referee::{MAX_INPUTS, conclusion};
use super::tiers::Tiers;
use crate::exit::{Exit, Result, ensure};
use crate::program::{Entries, Program};
use crate::runtime::draws::{Draws, Request, Streams};
use crate::runtime::heap::Register;
use crate::runtime::image::FunctionId;
use crate::runtime::machine::{EMPTY_ROOTS, Machine, Root};
use crate::value::Value;

/// What a game is played with.
#[derive(Clone, Copy)]
pub struct Players {
    /// Each seat's dice, and the chance of its bot.
    pub streams: Streams,
    /// For each seat, the number of its strategy in the program, unless it plays at random.
    pub strategies: [Option<u8>; Seat::LIMIT],
    /// A game that would go on beyond so many turns is unfinished.
    pub max_turns: u32,
}

/// How a game went, and the room that is kept from one to the next.
#[derive(Default)]
pub struct Played {
    /// Whose each turn was.
    pub movers: Vec<Mover>,
    /// The index of the first move.
    pub opening: Option<u32>,
    /// If it ended by counting them.
    pub points: Option<Points>,
}

/// `None` if the game must be played step by step.
pub(super) fn play(
    (program, tiers, sides): (&Program, &Tiers, Sides),
    players: &Players,
    mut tally: Option<&mut impl Tally>,
    played: &mut Played,
) -> Option<Ending> {
    let (trusting, watching) = tiers.builds(program)?;
    let mut attempt = |machine: &mut Machine| {
        machine.heap[Register::IsTallying] = tally.is_some().into();
        let ending =
            Straight { entries: &program.entries, sides, machine, played }.play(players)?;
        tally.iter_mut().for_each(|tally| machine.tell_tallies(&mut **tally));
        Ok(ending)
    };
    match trusting.map(|image| attempt(&mut Lease::restored(image, &EMPTY_ROOTS))) {
        Some(Ok(ending)) => return Some(ending),
        Some(Err(Exit::Time | Exit::Memory)) => return None,
        _ => {}
    }
    let (machine, began) = (&mut *Lease::restored(watching, &EMPTY_ROOTS), Instant::now());
    let ending = attempt(machine).ok()?;
    tiers.learn(program, machine, began.elapsed());
    Some(ending)
}

struct Straight<'a> {
    entries: &'a Entries,
    sides: Sides,
    machine: &'a mut Machine,
    played: &'a mut Played,
}

impl Straight<'_> {
    fn play(&mut self, players: &Players) -> Result<Ending> {
        let raters =
            players.strategies.map(|it| it.map(|it| self.entries.best_moves[usize::from(it)]));
        self.machine.draws = Draws::new(players.streams, raters, MAX_INPUTS);
        self.played.movers.clear();
        self.played.points = None;
        let ending = match self.turns(players.max_turns as usize) {
            Err(Exit::Paused) if self.played.movers.len() == players.max_turns as usize => {
                Ending::UNFINISHED
            }
            ending => ending?,
        };
        self.played.opening = self.machine.draws.opening;
        Ok(ending)
    }

    /// It gives [`Exit::Paused`] at the first input beyond the last turn.
    fn turns(&mut self, max_turns: usize) -> Result<Ending> {
        let game = self.machine.start(self.entries.new_game, [Value::NONE; 3])?;
        self.machine.set_root(Root::Game, game);
        let (mut seat, mut plays_itself) = (self.call(self.entries.first_seat)?, true);
        self.machine.draws.kinds = 0;
        loop {
            self.machine.set_root(Root::Mover, seat);
            let (before, result) = (self.machine.draws.left, self.call(self.entries.turn));
            let Draws { left, kinds, ref mut opening, .. } = self.machine.draws;
            plays_itself &= kinds & !Request::Deal.bit() == 0;
            let is_capped = self.played.movers.len() == max_turns;
            let is_over = result == Err(Exit::GameOver);
            if !is_over {
                result?;
            }
            if !is_over || plays_itself || left < MAX_INPUTS && !is_capped {
                ensure(!is_capped, Exit::Paused)?;
                if left == before {
                    opening.get_or_insert(0);
                }
                let seat = Seat::new(seat.0 as usize / 8);
                self.played.movers.push(match kinds & Request::Together.bit() {
                    0 => Mover::Seat(seat),
                    _ => Mover::Together(seat),
                });
            }
            if is_over {
                let ending;
                (ending, self.played.points) = conclusion(self.machine, self.sides)?;
                return Ok(ending);
            }
            let draws = &mut self.machine.draws;
            (draws.left, draws.kinds) =
                (if self.played.movers.len() == max_turns { 0 } else { MAX_INPUTS }, 0);
            if self.machine.needs_collecting() {
                self.machine.collect()?;
            }
            seat = match result {
                Ok(following) if following.is_int() => following,
                _ => self.call(self.entries.next_seat)?,
            };
            ensure(self.machine.draws.kinds & Request::Together.bit() == 0, Exit::Unsupported)?;
        }
    }

    #[inline(always)]
    fn call(&mut self, function: FunctionId) -> Result<Value> {
        let arguments =
            [self.machine.root(Root::Game), self.machine.root(Root::Mover), Value::NONE];
        self.machine.call_afresh(function, arguments)
    }
}
