//! What a program tells its referee, and how it raises and catches.

use ludometer_rules::Seat;

use super::draws::{Request, Streams};
use super::heap::Register;
use super::image::FunctionId;
use super::machine::{Machine, Root, Tallied};
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Value};

impl Machine {
    fn ensure_in_play(&self) -> Result<()> {
        ensure(self.heap[Register::IsBarred] == 0, Exit::Unsupported)
    }

    /// Picks one of `count` faces, or of so many `moves`, where a pause would ask the referee.
    #[inline]
    pub(super) fn draw(
        &mut self,
        kind: i64,
        count: i64,
        actor: Value,
        moves: Value,
    ) -> Result<i64> {
        self.ensure_in_play()?;
        let count =
            u32::try_from(count).ok().filter(|&count| count > 0).ok_or(Exit::Unsupported)?;
        let seat = if actor.is_int() { actor } else { self.root(Root::Mover) }.0 as usize / 8
            % Seat::LIMIT;
        let (request, draws) = (Request::of(kind), &mut self.draws);
        draws.left = draws.left.checked_sub(1).ok_or(Exit::Paused)?;
        draws.kinds |= request.bit();
        if request.is_roll() {
            return Ok((draws.streams.below)(&mut draws.streams.dice[seat], count).into());
        }
        let index = match draws.raters[seat] {
            _ if count == 1 => 0,
            None => (draws.streams.below)(&mut draws.streams.picks[seat], count),
            Some(rater) => self.draw_best(rater, seat, moves, count)?,
        };
        self.draws.opening.get_or_insert(index);
        Ok(index.into())
    }

    #[inline(never)]
    fn draw_best(
        &mut self,
        rater: FunctionId,
        seat: usize,
        moves: Value,
        count: u32,
    ) -> Result<u32> {
        // No handler of the file's may catch what a strategy raises.
        let best = self.call_hook(rater, [moves, self.root(Root::Strategies), Value::NONE]);
        let best =
            best.map_err(|exit| if exit == Exit::Time { exit } else { Exit::Unsupported })?;
        self.set_root(Root::Strategies, Value::NONE);
        let Streams { picks, below, .. } = &mut self.draws.streams;
        if !best.is_sequence() {
            return Ok(below(&mut picks[seat], count));
        }
        match self.heap.items(best) {
            [] => Err(Exit::Unsupported),
            [only] => Ok((only.0 >> 3) as u32),
            best => Ok((best[below(&mut picks[seat], best.len() as u32) as usize].0 >> 3) as u32),
        }
    }

    pub(super) fn offer_strategies(&mut self, strategies: Value) -> Result<()> {
        self.set_root(Root::Strategies, strategies);
        Ok(())
    }

    /// `seats` has a bit for each seat that was named, or that leads.
    pub(super) fn end_game(&mut self, kind: Value, seats: Value) -> Result<()> {
        self.ensure_in_play()?;
        (self.heap[Register::Request], self.heap[Register::Count]) = (kind.0, seats.0);
        Err(Exit::GameOver)
    }

    /// Notes the number of the next seat: its points, or its evaluation.
    pub(super) fn note_number(&mut self, number: Value) -> Result<()> {
        self.points.push(self.real(number)?);
        Ok(())
    }

    /// `label` is the name, the place and the item.
    pub(super) fn note_tally(&mut self, label: Value, amount: Value, seat: Value) -> Result<()> {
        let &[name, place, item] = self.heap.items(label) else { return Err(Exit::Unsupported) };
        self.ensure_in_play()?;
        // Python would take an address out of an item.
        let has_address = item.is_text() && self.heap.text(&item).contains("0x");
        ensure(self.tallies.len() < 1 << 20 && !has_address, Exit::Unsupported)?;
        let seat = if seat == Value::NONE { self.root(Root::Mover) } else { seat };
        let (amount, seat) = (self.index(amount)?, self.index(seat)?);
        self.tallies.push(Tallied { name, amount, seat, place, item });
        Ok(())
    }

    pub(super) fn state_reason(&mut self, reason: Value) -> Result<()> {
        self.thrown = reason;
        Err(Exit::Stated)
    }

    pub(super) fn throw(&mut self, exception: Value) -> Result<()> {
        self.thrown = exception;
        Err(Exit::Raised)
    }

    /// The exception that has just interrupted a call. The exporter declares the classes of the
    /// runtime's own first, in the order of their exits, and these have no arguments.
    pub(super) fn caught(&mut self) -> Result<Value> {
        match self.status() {
            Exit::Raised => Ok(self.thrown),
            exit @ (Exit::IndexError
            | Exit::KeyError
            | Exit::ValueError
            | Exit::ZeroDivisionError) => {
                let class =
                    usize::from(Class::DECLARED.0) + exit as usize - Exit::IndexError as usize;
                self.heap.new_blank(self.image.classes[class].tag)
            }
            exit => Err(exit),
        }
    }
}
