//! Takes a game from one input to the next, by the rules of turns that Python's `Match` has.

use std::fmt::Write;
use std::sync::Arc;

use ludometer_rules::{End, Ending, Seat, Seats, Sides, Tally, Turn};

use super::position::{Phase, Position, Standing};
use crate::exit::{Exit, Result, ensure};
use crate::program::Entries;
use crate::runtime::heap::{ARENA, MEMOS};
use crate::runtime::machine::{Machine, Request, Root, Tallied};
use crate::value::{Layout, Value};

/// Python refuses a turn with more.
const MAX_INPUTS: u32 = 100_000;

/// The kinds of requests, as the prelude numbers them.
const DEAL: i64 = 1;
const CHOOSE_TOGETHER: i64 = 3;
const WIN: i64 = 0;
const LOSE: i64 = 1;
const TIE: i64 = 2;

pub(super) struct Referee<'a, T> {
    pub(super) entries: &'a Entries,
    pub(super) sides: Sides,
    /// Whether positions between turns may be evaluated.
    pub(super) keeps_turns: bool,
    pub(super) machine: &'a mut Machine,
    pub(super) position: &'a mut Position,
    pub(super) tally: Option<&'a mut T>,
}

impl<T: Tally> Referee<'_, T> {
    /// Sets a game up, and plays it to its first input.
    pub(super) fn begin(&mut self) -> Result<Turn> {
        let result = self.machine.start(self.entries.new_game, [Value::NONE; 3]);
        self.go_on(result)
    }

    /// Gives the waiting call the face or the move at `index`.
    #[inline]
    pub(super) fn answer(&mut self, index: u32) -> Result<Turn> {
        let standing = &mut self.position.standing;
        standing.was_undecided =
            matches!(standing.phase, Phase::SettingUp | Phase::FirstSeat | Phase::NextSeat);
        self.position.inputs += 1;
        ensure(self.position.inputs < MAX_INPUTS && index < standing.count, Exit::Time)?;
        let result = match standing.phase {
            Phase::Over(_) => return Err(Exit::Unsupported),
            Phase::LastPass(ending) => return Ok(self.end(ending)),
            Phase::Pass => {
                standing.phase = Phase::Turn;
                Ok(Value::NONE)
            }
            _ => self.machine.resume(Value::int(index.into())),
        };
        self.go_on(result)
    }

    #[inline]
    fn go_on(&mut self, mut result: Result<Value>) -> Result<Turn> {
        let mut turn = Turn::Continues;
        loop {
            if !self.machine.tallies.is_empty() {
                self.tell_tallies()?;
            }
            let standing = &mut self.position.standing;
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
                    if standing.phase == Phase::FirstSeat && self.position.inputs == 0 {
                        self.keep_turn()?;
                    }
                    (self.entries.turn, Phase::Turn)
                }
                (Ok(_), _) if self.position.inputs == 0 || standing.was_undecided => {
                    self.pass(Phase::Pass);
                    return Ok(turn);
                }
                (Ok(_), _) => {
                    (turn, self.position.inputs, standing.is_together) = (Turn::Ends, 0, false);
                    self.keep_turn()?;
                    (self.entries.next_seat, Phase::NextSeat)
                }
            };
            self.position.standing.phase = phase;
            let seat = Value::count(self.position.standing.mover.index());
            result =
                self.machine.start(function, [self.machine.root(Root::Game), seat, Value::NONE]);
        }
    }

    #[inline]
    fn keep_turn(&mut self) -> Result<()> {
        if self.keeps_turns {
            // No other machine has this one's caches.
            if self.machine.memo_top > MEMOS {
                self.machine.collect()?;
            }
            self.position.between_turns = Some(self.machine.heap.used_from(ARENA).into());
        }
        Ok(())
    }

    #[inline]
    fn wait(&mut self) -> Result<()> {
        let (Request { kind, count, seat }, standing) =
            (self.machine.request, &mut self.position.standing);
        standing.count =
            u32::try_from(count).ok().filter(|&count| count > 0).ok_or(Exit::ValueError)?;
        standing.actor = seat.map_or(standing.mover, |seat| Seat::new(seat as usize));
        standing.is_roll = kind <= DEAL;
        standing.is_together |= kind == CHOOSE_TOGETHER;
        standing.plays_itself &=
            kind == DEAL || matches!(standing.phase, Phase::SettingUp | Phase::FirstSeat);
        ensure(!standing.is_together || standing.phase == Phase::Turn, Exit::Unsupported)
    }

    fn pass(&mut self, phase: Phase) {
        let standing = &mut self.position.standing;
        *standing =
            Standing { phase, actor: standing.mover, count: 1, is_roll: false, ..*standing };
    }

    fn conclude(&mut self, turn: Turn) -> Result<Turn> {
        let (ending, standing) = (self.ending()?, self.position.standing);
        self.machine.set_root(Root::Frames, Value::NONE);
        self.machine.set_root(Root::FrameCount, Value::int(0));
        let counts_unplayed =
            standing.was_undecided || standing.plays_itself && self.position.inputs == 0;
        if !counts_unplayed {
            return Ok(self.end(ending));
        }
        ensure(standing.phase == Phase::Turn, Exit::Unsupported)?;
        self.pass(Phase::LastPass(ending));
        Ok(turn)
    }

    /// All that does not matter any more is made alike, so that equal ends are one position.
    fn end(&mut self, ending: Ending) -> Turn {
        self.position.standing = Standing { phase: Phase::Over(ending), ..Standing::FIRST };
        (self.position.inputs, self.position.between_turns) = (0, None);
        Turn::Ends
    }

    fn ending(&mut self) -> Result<Ending> {
        let (Request { kind, count, .. }, sides) = (self.machine.request, self.sides);
        let named = Seat::all(sides.seats()).filter(|seat| count >> seat.index() & 1 == 1);
        let winners = Seats::from_bits(named.fold(0, |all, seat| all | sides.of(seat).bits()));
        match kind {
            WIN if sides.is_single() => Ok(Ending::new(End::Win, sides.of(Seat::FIRST))),
            WIN => ensure(count != 0, Exit::ValueError).map(|()| Ending::new(End::Win, winners)),
            LOSE => ensure(sides.is_single(), Exit::ValueError).map(|()| Ending::LOSS),
            TIE => Ok(sides.draw()),
            _ => {
                let points = &mut self.machine.points;
                ensure(
                    points.len() == sides.seats() && points.iter().all(|it| it.is_finite()),
                    Exit::ValueError,
                )?;
                // Adding 0 takes the sign from -0.0.
                self.position.points =
                    Some(Arc::new(points.drain(..).map(|it| it + 0.0).collect()));
                Ok(Ending::new(
                    if sides.count_among(winners) == 1 { End::Win } else { End::Draw },
                    winners,
                ))
            }
        }
    }

    fn tell_tallies(&mut self) -> Result<()> {
        let Machine { heap, tallies, spare_text, .. } = &mut *self.machine;
        for Tallied { name, amount, seat, place, item } in tallies.drain(..) {
            spare_text.clear();
            _ = match (place.as_int(), place.halves().map(|half| half.0 as i64 >> 3)) {
                (Some(number), _) => write!(spare_text, "{number}"),
                (_, [x, y]) if place.is(Layout::PAIR) => write!(spare_text, "{x},{y}"),
                _ if place.is_text() => spare_text.write_str(heap.text(&place)),
                _ => Ok(()),
            };
            let (place, item) = (
                (place != Value::NONE).then_some(&**spare_text),
                item.is_text().then(|| heap.text(&item)),
            );
            // Python would take an address out.
            ensure(!item.is_some_and(|text| text.contains("0x")), Exit::Unsupported)?;
            let seat = seat.map_or(self.position.standing.mover, |seat| Seat::new(seat as usize));
            self.tally
                .iter_mut()
                .for_each(|tally| tally.add_named(heap.text(&name), seat, amount, place, item));
        }
        Ok(())
    }
}

impl Standing {
    pub(super) const FIRST: Self = Self {
        phase: Phase::SettingUp,
        mover: Seat::FIRST,
        actor: Seat::FIRST,
        count: 0,
        is_roll: false,
        is_together: false,
        plays_itself: true,
        was_undecided: false,
        owes_tallies: false,
    };
}
