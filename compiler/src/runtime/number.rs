//! Ints of any size, floats and complex numbers. No NaN is ever made, so equal words are equal.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::heap::{Heap, Span};
use super::hook::Operator;
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Value};

/// The most bits of an int.
const MAX_BITS: u64 = 1 << 16;
/// Up to here, every int is a float.
const EXACT: u64 = 1 << 53;

#[derive(Clone, Copy)]
pub(super) enum Number {
    Int(i64),
    /// One that does not fit a word. Its words are in two's complement, and there are two or more.
    Large(Value),
    Float(f64),
    Complex(f64, f64),
}

impl Number {
    pub(super) fn is_zero(self) -> bool {
        match self {
            Self::Int(number) => number == 0,
            Self::Large(_) => false,
            Self::Float(number) => number == 0.0,
            Self::Complex(real, imaginary) => real == 0.0 && imaginary == 0.0,
        }
    }
}

impl Heap {
    #[inline]
    pub(crate) fn new_float(&mut self, number: f64) -> Result<Value> {
        ensure(!number.is_nan(), Exit::Unsupported)?;
        self.new_object(Class::FLOAT.tag(), &[Value(number.to_bits())])
    }

    #[inline]
    pub(crate) fn new_complex(&mut self, real: f64, imaginary: f64) -> Result<Value> {
        ensure(real.is_finite() && imaginary.is_finite(), Exit::Unsupported)?;
        self.new_object(Class::COMPLEX.tag(), &[real, imaginary].map(|it| Value(it.to_bits())))
    }

    #[inline]
    pub(super) fn new_int(&mut self, number: i128) -> Result<Value> {
        match i64::try_from(number).ok().and_then(Value::checked_int) {
            Some(small) => Ok(small),
            None => {
                let words = [Value(number as u64), Value((number >> 64) as u64)];
                self.new_object(Class::LARGE_INT.tag().with_words(2), &words)
            }
        }
    }

    pub(crate) fn new_large_int(&mut self, number: &BigInt) -> Result<Value> {
        if let Some(number) = number.to_i128() {
            return self.new_int(number);
        }
        ensure(number.bits() <= MAX_BITS, Exit::Unsupported)?;
        let mut bytes = number.to_signed_bytes_le();
        bytes.resize(bytes.len().next_multiple_of(8), if number.is_negative() { 0xff } else { 0 });
        let words: Vec<Value> = bytemuck::pod_collect_to_vec(&bytes);
        self.new_object(Class::LARGE_INT.tag().with_words(words.len() as u16), &words)
    }
}

fn floor_divide<T: Integer + Signed>(operator: Operator, a: &T, b: &T) -> Result<T> {
    ensure(!b.is_zero(), Exit::ZeroDivisionError)?;
    Ok(if operator == Operator::Mod { a.mod_floor(b) } else { a.div_floor(b) })
}

/// `None` if the result needs more bits.
#[inline]
fn narrow_arithmetic(operator: Operator, a: i128, b: i128) -> Result<Option<i128>> {
    Ok(match operator {
        Operator::Add => a.checked_add(b),
        Operator::Sub => a.checked_sub(b),
        Operator::Mul => a.checked_mul(b),
        Operator::FloorDiv | Operator::Mod if a != i128::MIN => {
            Some(floor_divide(operator, &a, &b)?)
        }
        Operator::Pow => u32::try_from(b).ok().and_then(|power| a.checked_pow(power)),
        Operator::LShift if (0..127).contains(&b) => Some(a << b).filter(|it| it >> b == a),
        Operator::RShift if b >= 0 => Some(a >> b.min(127)),
        Operator::And => Some(a & b),
        Operator::Or => Some(a | b),
        Operator::Xor => Some(a ^ b),
        _ => None,
    })
}

fn large_arithmetic(operator: Operator, a: BigInt, b: BigInt) -> Result<BigInt> {
    let count = || {
        ensure(!b.is_negative(), Exit::ValueError)?;
        b.to_u32().filter(|&it| u64::from(it) <= MAX_BITS).ok_or(Exit::Unsupported)
    };
    Ok(match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul => a * b,
        Operator::FloorDiv | Operator::Mod => floor_divide(operator, &a, &b)?,
        Operator::Pow if b.is_negative() => return Err(Exit::Unsupported),
        Operator::Pow if a.bits() * u64::from(count()?) <= 2 * MAX_BITS => a.pow(count()?),
        Operator::LShift => a << count()?,
        Operator::RShift => a >> count()?,
        Operator::And => a & b,
        Operator::Or => a | b,
        Operator::Xor => a ^ b,
        Operator::Pow | Operator::TrueDiv => return Err(Exit::Unsupported),
    })
}

#[inline]
fn float_arithmetic(operator: Operator, a: f64, b: f64) -> Result<f64> {
    Ok(match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul => a * b,
        Operator::TrueDiv | Operator::FloorDiv | Operator::Mod if b == 0.0 => {
            return Err(Exit::ZeroDivisionError);
        }
        Operator::TrueDiv => a / b,
        Operator::Mod => float_divmod(a, b).1,
        Operator::FloorDiv => float_divmod(a, b).0,
        Operator::Pow => Some(a.powf(b)).filter(|it| it.is_finite()).ok_or(Exit::Unsupported)?,
        _ => return Err(Exit::Unsupported),
    })
}

/// The remainder is exact and has the divisor's sign, and the quotient is worked out from it.
fn float_divmod(a: f64, b: f64) -> (f64, f64) {
    let (mut remainder, mut quotient) = (a % b, (a - a % b) / b);
    if remainder == 0.0 {
        remainder = 0f64.copysign(b);
    } else if (b < 0.0) != (remainder < 0.0) {
        (remainder, quotient) = (remainder + b, quotient - 1.0);
    }
    if quotient == 0.0 {
        return (0f64.copysign(a / b), remainder);
    }
    let floor = quotient.floor();
    (if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder)
}

impl Machine {
    /// A bool is an int here.
    #[inline(always)]
    pub(super) fn number(&self, value: Value) -> Option<Number> {
        let float = |slot| f64::from_bits(self.heap.slot(value, slot).0);
        Some(match value.class() {
            Class::INT => Number::Int(value.0 as i64 >> 3),
            Class::FLOAT => Number::Float(float(0)),
            Class::FALSE => Number::Int(0),
            Class::TRUE => Number::Int(1),
            Class::LARGE_INT => Number::Large(value),
            Class::COMPLEX => Number::Complex(float(0), float(1)),
            _ => return None,
        })
    }

    /// A small int, as an index or a count must be.
    #[inline(always)]
    pub(crate) fn index(&self, value: Value) -> Result<i64> {
        value.as_int().map_or_else(|| self.index_of_other(value), Ok)
    }

    fn index_of_other(&self, value: Value) -> Result<i64> {
        match self.number(self.plain(value)) {
            Some(Number::Int(number)) => Ok(number),
            _ => Err(Exit::Unsupported),
        }
    }

    /// An int that fits 128 bits.
    #[inline]
    pub(super) fn narrow_int(&self, value: Value) -> Option<i128> {
        match self.number(value)? {
            Number::Int(number) => Some(number.into()),
            Number::Large(_) if value.tag().words() == 2 => {
                let [low, high] = [0, 1].map(|slot| i128::from(self.heap.slot(value, slot).0));
                Some(high << 64 | low)
            }
            _ => None,
        }
    }

    /// `value` must be an int.
    pub(super) fn large_int(&self, value: Value) -> BigInt {
        self.narrow_int(value).map(BigInt::from).unwrap_or_else(|| {
            let words = &self.heap[Span { start: value.index(), len: value.tag().words() }];
            BigInt::from_signed_bytes_le(bytemuck::cast_slice(words))
        })
    }

    /// An int or a float, as a float.
    #[inline]
    pub(crate) fn real(&self, value: Value) -> Result<f64> {
        match self.number(self.plain(value)) {
            Some(Number::Int(number)) => Ok(number as f64),
            Some(Number::Float(number)) => Ok(number),
            Some(Number::Large(large)) => {
                self.narrow_int(large).map(|it| it as f64).ok_or(Exit::Unsupported)
            }
            _ => Err(Exit::Unsupported),
        }
    }

    /// `None` unless both are numbers.
    #[inline(always)]
    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        a: Value,
        b: Value,
    ) -> Option<Result<Value>> {
        let (x, y) = match (self.number(a)?, self.number(b)?) {
            (Number::Float(x), Number::Float(y)) => (x, y),
            (Number::Float(x), Number::Int(y)) => (x, y as f64),
            (Number::Int(x), Number::Float(y)) => (x as f64, y),
            (Number::Int(x), Number::Int(y))
                if operator == Operator::TrueDiv
                    && x.unsigned_abs().max(y.unsigned_abs()) <= EXACT
                    || operator == Operator::Pow && y < 0 =>
            {
                (x as f64, y as f64)
            }
            (Number::Int(_) | Number::Large(_), Number::Int(_) | Number::Large(_)) => {
                return Some(self.int_arithmetic(operator, a, b));
            }
            _ => return Some(self.mixed_arithmetic(operator, a, b)),
        };
        Some(float_arithmetic(operator, x, y).and_then(|result| self.heap.new_float(result)))
    }

    fn int_arithmetic(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        if let (Some(x), Some(y)) = (self.narrow_int(a), self.narrow_int(b))
            && let Some(result) = narrow_arithmetic(operator, x, y)?
        {
            let is_logic = matches!(operator, Operator::And | Operator::Or | Operator::Xor)
                && [a, b].iter().all(|it| matches!(*it, Value::TRUE | Value::FALSE));
            return if is_logic { Ok(Value::bool(result != 0)) } else { self.heap.new_int(result) };
        }
        let result = large_arithmetic(operator, self.large_int(a), self.large_int(b))?;
        self.heap.new_large_int(&result)
    }

    /// With a complex number, or with a float and a large int.
    fn mixed_arithmetic(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        let parts = |value| match self.number(value) {
            Some(Number::Complex(real, imaginary)) => Ok((real, Some(imaginary))),
            _ => self.real(value).map(|real| (real, None)),
        };
        let ((p, q), (r, s)) = (parts(a)?, parts(b)?);
        // From Python 3.14 a real operand has no imaginary zero, which shows in signs of zero.
        let keeps_reals = self.image.dialect.minor >= 14;
        let (real, imaginary) = match (operator, q, s) {
            (_, None, None) => return self.heap.new_float(float_arithmetic(operator, p, r)?),
            (Operator::Add, Some(q), None) | (Operator::Add, None, Some(q)) if keeps_reals => {
                (p + r, q)
            }
            (Operator::Sub, Some(q), None) if keeps_reals => (p - r, q),
            (Operator::Sub, None, Some(s)) if keeps_reals => (p - r, -s),
            (Operator::Mul, Some(q), None) if keeps_reals => (p * r, q * r),
            (Operator::Mul, None, Some(s)) if keeps_reals => (p * r, p * s),
            _ => match (operator, q.unwrap_or(0.0), s.unwrap_or(0.0)) {
                (Operator::Add, q, s) => (p + r, q + s),
                (Operator::Sub, q, s) => (p - r, q - s),
                (Operator::Mul, q, s) => (p * r - q * s, p * s + q * r),
                _ => return Err(Exit::Unsupported),
            },
        };
        self.heap.new_complex(real, imaginary)
    }

    /// Exact, even between an int and a float. `None` for a complex number that is not equal.
    #[inline]
    pub(super) fn compare_numbers(&self, a: Number, b: Number) -> Option<Ordering> {
        match (a, b) {
            (Number::Int(x), Number::Int(y)) => Some(x.cmp(&y)),
            (Number::Float(x), Number::Float(y)) => x.partial_cmp(&y),
            (Number::Int(x), Number::Float(y)) if x.unsigned_abs() <= EXACT => {
                (x as f64).partial_cmp(&y)
            }
            (Number::Float(x), Number::Int(y)) if y.unsigned_abs() <= EXACT => {
                x.partial_cmp(&(y as f64))
            }
            (Number::Complex(p, q), Number::Complex(r, s)) => {
                (p == r && q == s).then_some(Ordering::Equal)
            }
            _ => self.compare_unlike_numbers(a, b),
        }
    }

    fn compare_unlike_numbers(&self, a: Number, b: Number) -> Option<Ordering> {
        let whole = |number| match number {
            Number::Int(number) => Some(Value::int(number)),
            Number::Large(value) => Some(value),
            _ => None,
        };
        match (a, b) {
            (Number::Complex(real, imaginary), _) => (imaginary == 0.0)
                .then(|| self.compare_numbers(Number::Float(real), b).filter(|it| it.is_eq()))?,
            (_, Number::Complex(..) | Number::Float(_)) => {
                self.compare_unlike_numbers(b, a).map(Ordering::reverse)
            }
            (Number::Float(x), _) => Some(match BigInt::from_f64(x.floor()) {
                Some(floor) => floor.cmp(&self.large_int(whole(b)?)).then(x.total_cmp(&x.floor())),
                None => x.total_cmp(&0.0),
            }),
            _ => match (self.narrow_int(whole(a)?), self.narrow_int(whole(b)?)) {
                (Some(x), Some(y)) => Some(x.cmp(&y)),
                _ => Some(self.large_int(whole(a)?).cmp(&self.large_int(whole(b)?))),
            },
        }
    }

    pub(super) fn negative(&mut self, value: Value) -> Result<Value> {
        match self.number(self.plain(value)).ok_or(Exit::Unsupported)? {
            Number::Float(number) => self.heap.new_float(-number),
            Number::Complex(real, imaginary) => self.heap.new_complex(-real, -imaginary),
            _ => self.int_arithmetic(Operator::Sub, Value::int(0), self.plain(value)),
        }
    }

    pub(super) fn absolute(&mut self, value: Value) -> Result<Value> {
        match self.number(self.plain(value)).ok_or(Exit::Unsupported)? {
            Number::Int(number) => self.heap.new_int(number.abs().into()),
            Number::Large(large) => self.heap.new_large_int(&self.large_int(large).abs()),
            Number::Float(number) => self.heap.new_float(number.abs()),
            Number::Complex(real, imaginary) => self.heap.new_float(real.hypot(imaginary)),
        }
    }

    /// Rounds a number to an int: towards zero, down, up, or to the nearest, by `mode` from 0.
    pub(super) fn whole(&mut self, value: Value, mode: i64) -> Result<Value> {
        let number = match self.number(self.plain(value)) {
            Some(Number::Int(number)) => return Ok(Value::int(number)),
            Some(Number::Large(large)) => return Ok(large),
            Some(Number::Float(number)) => number,
            _ => return Err(Exit::Unsupported),
        };
        let rounded = match mode {
            0 if number.abs() < EXACT as f64 => return Ok(Value::int(number as i64)),
            0 => number.trunc(),
            1 => number.floor(),
            2 => number.ceil(),
            _ => number.round_ties_even(),
        };
        if rounded.abs() < EXACT as f64 {
            return Ok(Value::int(rounded as i64));
        }
        self.heap.new_large_int(&BigInt::from_f64(rounded).ok_or(Exit::Unsupported)?)
    }

    /// Rounds a float's exact decimal value, as Python does.
    pub(super) fn round_to(&mut self, value: Value, digits: i64) -> Result<Value> {
        ensure((0..=20).contains(&digits), Exit::Unsupported)?;
        let text = format!("{:.*}", digits as usize, self.real(value)?);
        self.heap.new_float(text.parse().map_err(|_| Exit::Unsupported)?)
    }

    pub(super) fn float_from(&mut self, value: Value) -> Result<Value> {
        self.heap.new_float(self.real(value)?)
    }

    pub(super) fn complex_from(&mut self, real: Value, imaginary: Value) -> Result<Value> {
        self.heap.new_complex(self.real(real)?, self.real(imaginary)?)
    }

    pub(super) fn complex_part(&mut self, complex: Value, is_imaginary: bool) -> Result<Value> {
        self.heap.new_float(f64::from_bits(self.heap.slot(complex, is_imaginary.into()).0))
    }

    /// The length in bits of an int's size, or else the number of its bits that are set.
    pub(super) fn bits(&mut self, value: Value, counts_ones: bool) -> Result<i64> {
        Ok(match (self.narrow_int(value).map(i128::unsigned_abs), counts_ones) {
            (Some(size), true) => size.count_ones().into(),
            (Some(size), false) => (128 - size.leading_zeros()).into(),
            (None, true) => self.large_int(value).magnitude().count_ones() as i64,
            (None, false) => self.large_int(value).bits() as i64,
        })
    }

    /// A function of the system's library, as CPython's are. The prelude numbers them.
    pub(super) fn math(&mut self, function: i64, a: Value, b: Value) -> Result<Value> {
        const FUNCTIONS: [fn(f64, f64) -> f64; 12] = [
            |x, _| x.sqrt(),
            |x, _| x.exp(),
            |x, _| x.ln(),
            |x, _| x.log2(),
            |x, _| x.log10(),
            |x, _| x.sin(),
            |x, _| x.cos(),
            |x, _| x.tan(),
            |x, _| x.tanh(),
            |x, _| x.atan(),
            f64::atan2,
            f64::copysign,
        ];
        let result = FUNCTIONS[function as usize](self.real(a)?, self.real(b)?);
        ensure(result.is_finite(), Exit::Unsupported)?;
        self.heap.new_float(result)
    }
}
