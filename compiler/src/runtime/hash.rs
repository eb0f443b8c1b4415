//! CPython's hashes, under `PYTHONHASHSEED=0`, since they decide the order of sets.

use num_traits::{Float, ToPrimitive};
use siphasher::sip::{SipHasher13, SipHasher24};

use super::heap::CACHES;
use super::hook::Hook;
use super::machine::Machine;
use super::number::Number;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, GOLDEN, Layout, Value};

/// Numbers hash to their remainder by this prime.
const MODULUS: i64 = (1 << 61) - 1;
const PRIMES: [u64; 3] = [0x9e37_79b1_85eb_ca87, 0xc2b2_ae3d_27d4_eb4f, 0x27d4_eb2f_1656_67c5];

/// CPython keeps -1 for errors.
#[inline(always)]
fn valid(hash: i64) -> i64 {
    if hash == -1 { -2 } else { hash }
}

/// Hashes a tuple, an item at a time.
struct TupleHasher(u64);

impl TupleHasher {
    #[inline(always)]
    fn new() -> Self {
        Self(PRIMES[2])
    }

    #[inline(always)]
    fn add(&mut self, hash: i64) {
        let sum = self.0.wrapping_add((hash as u64).wrapping_mul(PRIMES[1]));
        self.0 = sum.rotate_left(31).wrapping_mul(PRIMES[0]);
    }

    #[inline(always)]
    fn finish(self, len: usize) -> i64 {
        match self.0.wrapping_add(len as u64 ^ PRIMES[2] ^ 3_527_539) {
            u64::MAX => 1_546_275_796,
            hash => hash as i64,
        }
    }
}

fn hash_of_float(number: f64) -> i64 {
    if number as i32 as f64 == number {
        return valid(number as i64);
    }
    if number.is_infinite() {
        return 314_159 * number.signum() as i64;
    }
    let (mantissa, exponent, sign) = number.integer_decode();
    // To multiply by a power of two under this modulus is to rotate 61 bits.
    let turn = exponent.rem_euclid(61) as u32;
    let rotated = (mantissa << turn) as i64 & MODULUS | (mantissa >> (61 - turn)) as i64;
    valid(rotated * i64::from(sign))
}

impl Machine {
    #[inline(always)]
    pub(super) fn hash(&mut self, value: Value) -> Result<i64> {
        self.hash_of_word(value).map_or_else(|| self.hash_of_whole(value), Ok)
    }

    /// That of an int, a pair, or a text that is not deep.
    #[inline(always)]
    fn hash_of_word(&mut self, value: Value) -> Option<i64> {
        if let Some(number) = value.as_int() {
            return Some(valid(number));
        }
        if value.is(Layout::PAIR) {
            let (mut hasher, [first, second]) = (TupleHasher::new(), value.halves());
            hasher.add(valid(first.0 as i64 >> 3));
            hasher.add(valid(second.0 as i64 >> 3));
            return Some(hasher.finish(2));
        }
        // Short texts and long ones are often mixed, so the same steps serve both.
        let slot = (value.0.wrapping_mul(GOLDEN) >> 54) as usize;
        if self.text_hashes[slot].0 != value {
            (value.is_text() && !value.is_deep()).then_some(())?;
            self.text_hashes[slot] = (value, self.hash_of_text(value));
        }
        Some(self.text_hashes[slot].1)
    }

    /// Mostly that of a tuple or a dataclass.
    #[inline(never)]
    fn hash_of_whole(&mut self, value: Value) -> Result<i64> {
        let has_parts = value.tag() == Class::TUPLE.tag() || self.class_of(value).hashes_parts;
        let Some(parts) = has_parts.then(|| self.parts(value)).flatten() else {
            return self.hash_of_other(value);
        };
        let is_exported = value.index() < CACHES && value.class().is_declared();
        if is_exported && self.hash_of_identity(value) != 0 {
            return Ok(self.hash_of_identity(value));
        }
        let mut hasher = TupleHasher::new();
        for at in parts.range() {
            let part = self.heap[at];
            hasher.add(self.hash_of_word(part).map_or_else(|| self.hash_of_part(part), Ok)?);
        }
        Ok(hasher.finish(parts.len))
    }

    pub(super) fn hash_of(&mut self, value: Value) -> Result<Value> {
        let hash = self.hash(value)?;
        self.heap.new_int(hash.into())
    }

    #[inline(never)]
    fn hash_of_other(&mut self, value: Value) -> Result<i64> {
        match value.layout() {
            Layout::TEXT => {
                if self.heap.slot(value, 1) == Value(0) {
                    self.heap[value.index() + 1] = Value(self.hash_of_text(value) as u64);
                }
                return Ok(self.heap.slot(value, 1).0 as i64);
            }
            Layout::BOOL | Layout::NUMBER => return self.hash_of_number(value),
            Layout::SINGLETON if value == Value::NONE => {
                return Ok(self.image.dialect.hash_of_none);
            }
            Layout::OBJECT => return Ok(self.hash_of_identity(value)),
            _ => {}
        }
        if let Some(result) = self.hook(Hook::HASH, &[value]) {
            let result = result?;
            ensure(
                matches!(self.number(result), Some(Number::Int(_) | Number::Large(_))),
                Exit::Unsupported,
            )?;
            // Python takes a hash that fits 64 bits as it is.
            return match self.narrow_int(result).and_then(|it| it.to_i64()) {
                Some(hash) => Ok(valid(hash)),
                None => self.hash_of_number(result),
            };
        }
        ensure(!self.class_of(value).comparison.is_unhashable, Exit::Unsupported)?;
        match value.layout() {
            Layout::SET => Ok(self.hash_of_set(value)),
            Layout::DEEP_OBJECT => Ok(self.hash_of_identity(value)),
            _ => Err(Exit::Unsupported),
        }
    }

    /// A constant has its own hash before its header. Other objects move, so they share one.
    fn hash_of_identity(&self, value: Value) -> i64 {
        if value.index() < CACHES {
            self.heap[value.index() - 1].0 as i64
        } else {
            value.class().0.into()
        }
    }

    #[inline(never)]
    fn hash_of_part(&mut self, part: Value) -> Result<i64> {
        self.nested(|it| it.hash_of_whole(part))
    }

    fn hash_of_number(&self, value: Value) -> Result<i64> {
        Ok(match self.number(value).ok_or(Exit::Unsupported)? {
            Number::Int(number) => valid(number),
            Number::Large(_) => match self.narrow_int(value) {
                Some(number) => valid((number % i128::from(MODULUS)) as i64),
                None => valid((self.large_int(value) % MODULUS).to_i64().unwrap_or_default()),
            },
            Number::Float(number) => hash_of_float(number),
            Number::Complex(real, imaginary) => valid(
                hash_of_float(real).wrapping_add(hash_of_float(imaginary).wrapping_mul(1_000_003)),
            ),
        })
    }

    /// CPython hashes the characters at the width of the widest.
    #[inline(never)]
    fn hash_of_text(&self, value: Value) -> i64 {
        let text = self.heap.text(&value);
        let hash = |bytes: &[u8]| match self.image.dialect.has_siphash13 {
            true => valid(SipHasher13::new().hash(bytes) as i64),
            false => valid(SipHasher24::new().hash(bytes) as i64),
        };
        let width = match text.chars().max().map(u32::from) {
            None => return 0,
            Some(..0x80) => return hash(text.as_bytes()),
            Some(..0x100) => 1,
            Some(..0x1_0000) => 2,
            Some(_) => 4,
        };
        let units = text.chars().flat_map(|it| u32::from(it).to_le_bytes().into_iter().take(width));
        hash(&units.collect::<Vec<_>>())
    }
}
