//! `str`, `repr` and `format`.

use std::fmt::Write;

use super::heap::{Register, Span};
use super::hook::Hook;
use super::machine::Machine;
use super::number::Number;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Layout, Value};

const MAX_WIDTH: usize = 1000;

/// Python's language of formats.
#[derive(Default)]
struct Spec {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    has_prefix: bool,
    has_zeros: bool,
    width: usize,
    grouping: Option<char>,
    precision: Option<usize>,
    kind: Option<char>,
}

impl Spec {
    fn parse(text: &str) -> Option<Self> {
        let (mut spec, mut rest) = (Self::default(), text.chars().peekable());
        if text.chars().nth(1).is_some_and(|it| "<>^=".contains(it)) {
            spec.fill = rest.next();
        }
        spec.align = rest.next_if(|&it| matches!(it, '<' | '>' | '^' | '='));
        spec.sign = rest.next_if(|&it| matches!(it, '+' | '-' | ' '));
        spec.has_prefix = rest.next_if_eq(&'#').is_some();
        spec.has_zeros = rest.next_if_eq(&'0').is_some();
        let number = |rest: &mut std::iter::Peekable<std::str::Chars<'_>>| {
            let digits = std::iter::from_fn(|| rest.next_if(char::is_ascii_digit));
            digits
                .map(|it| it as usize - '0' as usize)
                .reduce(|all, it| (all * 10 + it).min(MAX_WIDTH))
        };
        spec.width = number(&mut rest).unwrap_or(0);
        spec.grouping = rest.next_if(|&it| matches!(it, ',' | '_'));
        if rest.next_if_eq(&'.').is_some() {
            spec.precision = Some(number(&mut rest)?);
        }
        spec.kind = rest.next();
        let is_small = spec.width.max(spec.precision.unwrap_or(0)) < MAX_WIDTH;
        let is_plain = spec.grouping.is_none() || !(spec.has_zeros || spec.fill == Some('0'));
        let may_prefix = !spec.has_prefix || matches!(spec.kind, Some('b' | 'o' | 'x' | 'X'));
        (rest.next().is_none() && is_small && is_plain && may_prefix).then_some(spec)
    }

    /// Pads `out`, of which the first `sign` bytes are a number's sign and prefix.
    fn pad(&self, out: &mut String, sign: usize, default: char) {
        let missing = self.width.saturating_sub(out.chars().count());
        let fill = self.fill.unwrap_or(if self.has_zeros { '0' } else { ' ' });
        let (at, before) = match self.align.unwrap_or(if self.has_zeros { '=' } else { default }) {
            '<' => (0, 0),
            '^' => (0, missing / 2),
            '=' => (sign, missing),
            _ => (0, missing),
        };
        (0..before).for_each(|_| out.insert(at, fill));
        out.extend(std::iter::repeat_n(fill, missing - before));
    }

    /// Gives the digits in `out` their groups, their sign and their padding.
    fn finish_number(&self, out: &mut String, is_negative: bool) {
        if let Some(separator) = self.grouping {
            let whole = out.bytes().take_while(u8::is_ascii_digit).count();
            (1..whole).rev().skip(2).step_by(3).for_each(|at| out.insert(at, separator));
        }
        let prefix = self.kind.filter(|_| self.has_prefix);
        prefix.into_iter().flat_map(|kind| [kind, '0']).for_each(|it| out.insert(0, it));
        let sign = if is_negative { Some('-') } else { self.sign.filter(|&it| it != '-') };
        sign.into_iter().for_each(|sign| out.insert(0, sign));
        self.pad(out, sign.iter().count() + 2 * prefix.iter().count(), '>');
    }
}

fn push(out: &mut String, arguments: std::fmt::Arguments<'_>) {
    out.write_fmt(arguments).expect("a string takes all that is written");
}

/// Writes a float that is not negative with these `digits`, or the fewest that tell it. It has an
/// exponent if that is below -4, or `limit` or more. It says whether it has one.
fn write_general(out: &mut String, size: f64, digits: Option<usize>, limit: i32) -> bool {
    let scientific = digits.map_or_else(|| format!("{size:e}"), |it| format!("{size:.*e}", it - 1));
    let Some((mantissa, exponent)) = scientific.split_once('e') else {
        out.push_str("inf");
        return true;
    };
    let exponent: i32 = exponent.parse().unwrap_or_default();
    let trimmed = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    let has_exponent = !(-4..limit).contains(&exponent);
    match digits {
        _ if has_exponent => push(out, format_args!("{}e{exponent:+03}", trimmed(mantissa))),
        Some(it) => {
            out.push_str(&trimmed(&format!("{size:.*}", (it as i32 - 1 - exponent) as usize)))
        }
        None => push(out, format_args!("{size}")),
    }
    has_exponent
}

/// Writes a float that is not negative as `repr` does.
fn write_float(out: &mut String, size: f64) {
    if !write_general(out, size, None, 16) && size.fract() == 0.0 {
        out.push_str(".0");
    }
}

fn write_quoted(out: &mut String, text: &str) -> Result<()> {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(quote);
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' | '\\' => out.extend(character.escape_default()),
            _ if character == quote => out.extend(['\\', quote]),
            ' '..='~' => out.push(character),
            _ if character.escape_debug().len() == 1 => out.push(character),
            _ => return Err(Exit::Unsupported),
        }
    }
    out.push(quote);
    Ok(())
}

fn text_from_hook(result: Result<Value>) -> Result<Value> {
    result.and_then(|text| ensure(text.is_text(), Exit::Unsupported).map(|()| text))
}

impl Machine {
    #[inline]
    pub(super) fn str_of(&mut self, value: Value) -> Result<Value> {
        match value.as_int() {
            Some(digit @ 0..=9) => self.character(i64::from(b'0') + digit),
            _ if value.is_text() => Ok(value),
            _ => match self.hook(Hook::STR, &[value]) {
                Some(result) => text_from_hook(result),
                None => self.repr_of(value),
            },
        }
    }

    pub(super) fn repr_of(&mut self, value: Value) -> Result<Value> {
        self.write_text(|it, out| it.write_repr(out, value))
    }

    /// Has the effects and the faults of `str`, for a text that nobody reads.
    pub(super) fn ignore_text(&mut self, value: Value) -> Result<()> {
        let is_plain =
            |it: &Value| it.is_text() || !it.layout().is_in_heap() || it.class() == Class::FLOAT;
        let is_flat = matches!(value.class(), Class::LIST | Class::TUPLE)
            && self.heap.items(value).iter().all(is_plain);
        if is_plain(&value) || is_flat {
            return Ok(());
        }
        let was_ignoring = std::mem::replace(&mut self.is_ignoring, true);
        let text = self.str_of(value);
        self.is_ignoring = was_ignoring;
        text.map(drop)
    }

    /// Stands for a text that only CPython can write, such as an address, where nobody reads it.
    pub(super) fn unwritten(&mut self) -> Result<Value> {
        ensure(self.is_ignoring, Exit::Unsupported)?;
        self.heap[Register::Effects] += 1;
        self.character('?' as i64)
    }

    fn write_repr(&mut self, out: &mut String, value: Value) -> Result<()> {
        ensure(out.len() < 1 << 24, Exit::Memory)?;
        if let Some(result) = self.hook(Hook::REPR, &[value]) {
            out.push_str(self.heap.text(&text_from_hook(result)?));
            return Ok(());
        }
        let value = self.heap.unpacked(value)?;
        match (value.layout(), self.number(value)) {
            (Layout::BOOL, _) => out.push_str(if value == Value::TRUE { "True" } else { "False" }),
            (_, Some(Number::Int(number))) => push(out, format_args!("{number}")),
            (_, Some(Number::Large(_))) if value.tag().words() < 200 => {
                push(out, format_args!("{}", self.large_int(value)));
            }
            (_, Some(Number::Float(number))) => {
                out.extend(number.is_sign_negative().then_some('-'));
                write_float(out, number.abs());
            }
            (Layout::LIST, _) if value.class() != Class::DEQUE => {
                self.write_items(out, self.heap.span(value), ["[", "]"])?;
            }
            (Layout::TUPLE, _) => {
                let items = self.heap.span(value);
                self.write_items(out, items, ["(", if items.len == 1 { ",)" } else { ")" }])?;
            }
            (Layout::SET, _) if !value.class().is_declared() => {
                let brackets = match (value.class() == Class::SET, self.heap.len(value)) {
                    (true, 0) => ["set(", ")"],
                    (true, _) => ["{", "}"],
                    (false, 0) => ["frozenset(", ")"],
                    (false, _) => ["frozenset({", "})"],
                };
                let items = self.set_items(value)?;
                self.write_items(out, self.heap.span(items), brackets)?;
            }
            (Layout::DICT, _) => self.write_entries(out, value)?,
            _ if value.is_text() => write_quoted(out, self.heap.text(&value))?,
            _ if value == Value::NONE => out.push_str("None"),
            _ => ensure(self.is_ignoring && value != Value::ABSENT, Exit::Unsupported)?,
        }
        Ok(())
    }

    fn write_items(
        &mut self,
        out: &mut String,
        items: Span,
        [open, close]: [&str; 2],
    ) -> Result<()> {
        out.push_str(open);
        for at in items.range() {
            out.push_str(if at == items.start { "" } else { ", " });
            self.nested(|it| it.write_repr(out, it.heap[at]))?;
        }
        out.push_str(close);
        Ok(())
    }

    fn write_entries(&mut self, out: &mut String, dict: Value) -> Result<()> {
        let own = self.heap.dict(dict);
        out.push('{');
        for (key, value) in own.keys.range().zip(own.values().range()) {
            out.push_str(if key == own.keys.start { "" } else { ", " });
            self.write_items(out, Span { start: key, len: 1 }, ["", ": "])?;
            self.write_items(out, Span { start: value, len: 1 }, ["", ""])?;
        }
        out.push('}');
        Ok(())
    }

    pub(super) fn format_of(&mut self, value: Value, spec: Value) -> Result<Value> {
        if let Some(result) = self.hook(Hook::FORMAT, &[value, spec]) {
            return text_from_hook(result);
        }
        if self.heap.bytes(&spec).is_empty() {
            return self.str_of(value);
        }
        // A whole float is often written as a coordinate.
        if let Some(Number::Float(number @ 1.0..1e9)) = self.number(value)
            && self.heap.bytes(&spec) == b".0f"
            && number as u32 as f64 == number
        {
            return self.str_of(Value::int(number as i64));
        }
        let spec = Spec::parse(self.heap.text(&spec)).ok_or(Exit::Unsupported)?;
        self.write_text(|it, out| match (it.number(value), spec.kind) {
            (Some(Number::Int(_) | Number::Large(_)), None | Some('d' | 'b' | 'o' | 'x' | 'X')) => {
                format_int(out, it.narrow_int(value).ok_or(Exit::Unsupported)?, &spec)
            }
            (Some(_), _) => format_float(out, it.real(value)?, &spec),
            (None, None | Some('s')) if value.is_text() => {
                let is_plain = spec.sign.or(spec.grouping).is_none() && spec.align != Some('=');
                ensure(is_plain && !spec.has_zeros, Exit::Unsupported)?;
                out.extend(it.heap.text(&value).chars().take(spec.precision.unwrap_or(usize::MAX)));
                spec.pad(out, 0, '<');
                Ok(())
            }
            _ => Err(Exit::Unsupported),
        })
    }
}

fn format_int(out: &mut String, number: i128, spec: &Spec) -> Result<()> {
    let size = number.unsigned_abs();
    match (spec.kind, spec.grouping, spec.precision) {
        (None | Some('d'), _, None) => push(out, format_args!("{size}")),
        (Some('b'), None, None) => push(out, format_args!("{size:b}")),
        (Some('o'), None, None) => push(out, format_args!("{size:o}")),
        (Some('x'), None, None) => push(out, format_args!("{size:x}")),
        (Some('X'), None, None) => push(out, format_args!("{size:X}")),
        _ => return Err(Exit::Unsupported),
    }
    spec.finish_number(out, number < 0);
    Ok(())
}

fn format_float(out: &mut String, number: f64, spec: &Spec) -> Result<()> {
    ensure(number.is_finite(), Exit::Unsupported)?;
    let (size, digits) = (number.abs(), spec.precision.unwrap_or(6));
    match (spec.kind, spec.precision) {
        (Some('f'), _) => push(out, format_args!("{size:.digits$}")),
        (Some('%'), _) => push(out, format_args!("{:.digits$}%", size * 100.0)),
        (Some('g'), _) => drop(write_general(out, size, Some(digits.max(1)), digits.max(1) as i32)),
        (None, None) => write_float(out, size),
        _ => return Err(Exit::Unsupported),
    }
    spec.finish_number(out, number.is_sign_negative());
    Ok(())
}
