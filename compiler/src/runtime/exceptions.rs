//! How a program raises and catches, and how it gives up with a reason.

use super::machine::Machine;
use crate::exit::{Exit, Result};
use crate::value::{Class, Value};

impl Machine {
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
