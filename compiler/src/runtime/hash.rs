//! CPython's hashes, under `PYTHONHASHSEED=0`, since they decide the order of sets.

use num_traits::{Float, ToPrimitive};
use siphasher::sip::{SipHasher13, SipHasher24};

use super::heap::MEMOS;
use super::hook::Hook;
use super::machine::Machine;
use super::number::Number;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Layout, Value};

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
        if let Some(number) = value.as_int() {
            Ok(valid(number))
        } else if value.is(Layout::PAIR) {
            let mut hasher = TupleHasher::new();
            value.halves().into_iter().for_each(|half| hasher.add(valid(half.0 as i64 >> 3)));
            Ok(hasher.finish(2))
        } else {
            self.hash_of_other(value)
        }
    }

    pub(super) fn hash_of(&mut self, value: Value) -> Result<Value> {
        let hash = self.hash(value)?;
        self.heap.new_int(hash.into())
    }

    fn hash_of_other(&mut self, value: Value) -> Result<i64> {
        match value.layout() {
            Layout::TUPLE if value.tag() == Class::TUPLE.tag() => {
                let items = self.heap.span(value);
                return self.hash_of_items(items.start, 0..items.len);
            }
            Layout::SHORT_TEXT => {
                let slot = (value.0.wrapping_mul(PRIMES[0]) >> 54) as usize;
                if self.text_hashes[slot].0 != value {
                    self.text_hashes[slot] = (value, self.hash_of_text(value));
                }
                return Ok(self.text_hashes[slot].1);
            }
            Layout::CONSTANT_TEXT | Layout::TEXT => {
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
        let comparison = &self.class_of(value).comparison;
        ensure(!comparison.is_unhashable, Exit::Unsupported)?;
        match value.layout() {
            Layout::TUPLE => {
                let items = self.heap.span(value);
                self.hash_of_items(items.start, 0..items.len)
            }
            Layout::SET => Ok(self.hash_of_set(value)),
            _ if comparison.hashes_fields => {
                self.hash_of_items(value.index(), self.fields(value).ok_or(Exit::Unsupported)?)
            }
            Layout::DEEP_OBJECT => Ok(self.hash_of_identity(value)),
            _ => Err(Exit::Unsupported),
        }
    }

    /// A constant has its own hash before its header. Other objects move, so they share one.
    fn hash_of_identity(&self, value: Value) -> i64 {
        if value.index() < MEMOS {
            self.heap[value.index() - 1].0 as i64
        } else {
            value.class().0.into()
        }
    }

    #[inline(always)]
    fn hash_of_items(&mut self, start: usize, places: impl Iterator<Item = usize>) -> Result<i64> {
        let (mut hasher, mut len) = (TupleHasher::new(), 0);
        for at in places {
            let item = self.heap[start + at];
            hasher.add(match item.as_int() {
                Some(number) => valid(number),
                None => self.hash_of_item(item)?,
            });
            len += 1;
        }
        Ok(hasher.finish(len))
    }

    fn hash_of_item(&mut self, item: Value) -> Result<i64> {
        if item.is_deep() { self.nested(|it| it.hash(item)) } else { self.hash(item) }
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
