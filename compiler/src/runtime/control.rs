//! What a program tells its referee, and how it raises and catches.

use super::machine::{Machine, Request, Root, Tallied};
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Value};

impl Machine {
    fn optional_seat(&self, seat: Value) -> Result<Option<i64>> {
        (seat != Value::NONE).then(|| self.index(seat)).transpose()
    }

    /// Waits for one of `count` faces or moves, and gives its index.
    #[inline]
    pub(super) fn ask(
        &mut self,
        kind: i64,
        count: i64,
        seat: Value,
        offered: Value,
    ) -> Result<Value> {
        ensure(!self.is_barred, Exit::Unsupported)?;
        self.request = Request { kind, count, seat: self.optional_seat(seat)? };
        self.set_root(Root::Offered, offered);
        Err(Exit::Paused)
    }

    pub(super) fn offer_strategies(&mut self, strategies: Value) -> Result<()> {
        self.set_root(Root::Strategies, strategies);
        Ok(())
    }

    /// `seats` has a bit for each seat that was named, or that leads.
    pub(super) fn end_game(&mut self, kind: i64, seats: i64) -> Result<()> {
        ensure(!self.is_barred, Exit::Unsupported)?;
        self.request = Request { kind, count: seats, seat: None };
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
        ensure(!self.is_barred && self.tallies.len() < 1 << 20, Exit::Unsupported)?;
        let (amount, seat) = (self.index(amount)?, self.optional_seat(seat)?);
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
