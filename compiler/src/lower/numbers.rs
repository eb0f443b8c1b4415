//! Arithmetic on ints that fit a word, and on floats.

use super::condition::Condition;
use super::state::{Lowering, Operand};
use crate::exit::Exit;
use crate::ir::{Arg, Arithmetic, Test, Width};
use crate::kind::{Classes, Kind};
use crate::value::{Class, TAGGED};

impl Lowering<'_, '_> {
    pub(super) fn int(&mut self, operator: Arithmetic, a: Arg, b: Arg) -> Operand {
        let result = self.arithmetic(operator, a, b);
        self.typed(result, Class::INT.into())
    }

    /// Any result is some int, so a wrong one is harmless.
    pub(super) fn int_arithmetic(
        &mut self,
        operator: &str,
        a: Operand,
        b: Operand,
    ) -> Option<Operand> {
        let (a, b) = (self.real_of(a, Kind::Int)?, self.real_of(b, Kind::Int)?);
        let mut untagged = |word| self.arithmetic(Arithmetic::ShiftRightSigned, word, 3);
        let (operator, a, b) = match operator {
            "add" => (Arithmetic::Add, a, b),
            "sub" => (Arithmetic::Sub, a, b),
            "and" => (Arithmetic::And, a, b),
            "or" => (Arithmetic::Or, a, b),
            "xor" => (Arithmetic::Xor, a, b),
            "mul" if matches!(a, Arg::Word(_)) => (Arithmetic::Mul, b, untagged(a)),
            "mul" => (Arithmetic::Mul, a, untagged(b)),
            "shift_left" => (Arithmetic::ShiftLeft, a, untagged(b)),
            "shift_right" => {
                let by = untagged(b);
                (
                    Arithmetic::And,
                    self.arithmetic(Arithmetic::ShiftRightSigned, a, by),
                    Arg::Word(!7),
                )
            }
            _ => {
                self.guard(Condition::Test(Test::Less(0.into(), b)), true, Exit::Unsupported)?;
                match operator {
                    "remainder" => (Arithmetic::Rem, a, b),
                    _ => (
                        Arithmetic::ShiftLeft,
                        self.arithmetic(Arithmetic::Div, a, b),
                        Arg::Word(3),
                    ),
                }
            }
        };
        Some(self.int(operator, a, b))
    }

    /// Each operand is a float or an int.
    pub(super) fn float_arithmetic(
        &mut self,
        operator: Arithmetic,
        operands: [Operand; 2],
    ) -> Option<Operand> {
        let [a, b] = operands.map(|operand| {
            let word = self.real(operand);
            let is_int = Test::Bits { word, mask: TAGGED.into(), are: 0 };
            let number = self.arithmetic(Arithmetic::ShiftRightSigned, word, 3);
            let converted = self.arithmetic(Arithmetic::ToFloat, number, 0);
            if self.is_surely(operand, Kind::Int) {
                return Some(converted);
            }
            let is_real = Condition::Is(operand, Classes::from(Class::INT) | Class::FLOAT.into());
            self.guard(is_real, true, Exit::Unsupported)?;
            let is_float = self.is_surely(operand, Kind::Float);
            let float = if is_float { word } else { self.select(is_int, 0.into(), word) };
            let address = self.header(float, 0);
            let bits = self.load(float, Width::Word, address);
            Some(if is_float { bits } else { self.select(is_int, converted, bits) })
        });
        let result = self.arithmetic(operator, a?, b?);
        let size = self.arithmetic(Arithmetic::And, result, u64::MAX >> 1);
        let is_nan = Test::LessUnsigned(f64::INFINITY.to_bits().into(), size);
        self.guard(Condition::Test(is_nan), false, Exit::Unsupported)?;
        Some(self.new_object(Class::FLOAT.tag(), &[result]).into())
    }
}
