//! Texts, in UTF-8. One in the heap has its lengths in characters and in bytes, its hash once that
//! is known, and then its bytes.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::heap::{Heap, Span};
use super::machine::Machine;
use super::sequence::place;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, GOLDEN, Layout, Value};

const MAX_BYTES: usize = 1 << 24;
/// Of a text that is made in play and kept as a constant, and the words that are sure to hold one.
const MAX_KEPT_BYTES: usize = 32;
const ROOM_FOR_A_TEXT: usize = 16;

/// Python also counts four separators of ASCII.
fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

impl Heap {
    /// The words that hold the bytes of a text in the heap.
    pub(super) fn text_words(&self, text: Value) -> Span {
        Span { start: text.index() + 2, len: self.span(text).start.div_ceil(8) }
    }

    #[inline]
    pub(crate) fn bytes<'a>(&'a self, text: &'a Value) -> &'a [u8] {
        match text.is(Layout::SHORT_TEXT) {
            true => &bytemuck::bytes_of(text)[2..2 + text.short_len()],
            false => &bytemuck::cast_slice(&self[self.text_words(*text)])[..self.span(*text).start],
        }
    }

    #[inline]
    pub(crate) fn text<'a>(&'a self, text: &'a Value) -> &'a str {
        std::str::from_utf8(self.bytes(text)).unwrap_or_default()
    }

    #[inline]
    pub(super) fn text_len(&self, text: Value) -> usize {
        match text.is(Layout::SHORT_TEXT) {
            true if text.0 & 0x8080_8080_8080_0000 == 0 => text.short_len(),
            true => self.text(&text).chars().count(),
            false => self.len(text),
        }
    }

    #[inline]
    fn new_text(&mut self, text: impl AsRef<[u8]>) -> Result<Value> {
        Value::short_text(text.as_ref()).map_or_else(|| self.new_long_text(text.as_ref()), Ok)
    }

    fn new_long_text(&mut self, text: &[u8]) -> Result<Value> {
        if let Some(constant) = self.texts.get(text) {
            return Ok(*constant);
        }
        if self.text_room.len() > ROOM_FOR_A_TEXT && text.len() <= MAX_KEPT_BYTES {
            let arena = self.allocate_in(self.text_room.clone());
            let constant = self.intern_anew(text);
            self.text_room = self.allocate_in(arena);
            return constant;
        }
        self.lay_out_text(text)
    }

    fn lay_out_text(&mut self, text: &[u8]) -> Result<Value> {
        ensure(text.len() <= MAX_BYTES, Exit::Memory)?;
        let is_start = |byte: &&u8| **byte as i8 >= -0x40;
        let characters =
            if text.is_ascii() { text.len() } else { text.iter().filter(is_start).count() };
        let lengths = Span { start: text.len(), len: characters };
        let value = self.new_object(Class::TEXT.tag(), &[lengths.word(), Value(0)])?;
        let words = self.allocate(text.len().div_ceil(8))?;
        self[words.end() - 1] = Value(0);
        bytemuck::cast_slice_mut(&mut self[words])[..text.len()].copy_from_slice(text);
        Ok(value)
    }

    /// A text among the constants.
    pub(crate) fn intern(&mut self, text: &str) -> Result<Value> {
        let known =
            Value::short_text(text.as_bytes()).or_else(|| self.texts.get(text.as_bytes()).copied());
        known.map_or_else(|| self.intern_anew(text.as_bytes()), Ok)
    }

    fn intern_anew(&mut self, text: &[u8]) -> Result<Value> {
        let value = Class::CONSTANT_TEXT.tag().at(self.lay_out_text(text)?.index());
        Arc::make_mut(&mut self.texts).insert(text.into(), value);
        Ok(value)
    }
}

impl Machine {
    /// The text that `write` puts in an empty buffer.
    #[inline]
    pub(super) fn write_text(
        &mut self,
        write: impl FnOnce(&mut Self, &mut String) -> Result<()>,
    ) -> Result<Value> {
        let mut buffer = std::mem::take(&mut self.spare_text);
        buffer.clear();
        let text = write(self, &mut buffer).and_then(|()| self.heap.new_text(&buffer));
        self.spare_text = buffer;
        text
    }

    /// The text that `change` makes of `text`.
    #[inline]
    fn rewrite(&mut self, text: Value, change: impl FnOnce(&str, &mut String)) -> Result<Value> {
        self.write_text(|it, out| {
            change(it.heap.text(&text), out);
            Ok(())
        })
    }

    #[inline(always)]
    pub(super) fn join_two(&mut self, first: Value, second: Value) -> Result<Value> {
        self.join_three(first, second, Class::SHORT_TEXT.tag().at(0))
    }

    #[inline(always)]
    pub(super) fn join_three(
        &mut self,
        first: Value,
        second: Value,
        third: Value,
    ) -> Result<Value> {
        if !(first.is(Layout::SHORT_TEXT)
            && second.is(Layout::SHORT_TEXT)
            && third.is(Layout::SHORT_TEXT))
        {
            return self.join_long([first, second, third]);
        }
        let (before, len) = (first.short_len(), first.short_len() + second.short_len());
        let head = u128::from(first.0 >> 16) | u128::from(second.0 >> 16) << (8 * before);
        let (all, len) = (head | u128::from(third.0 >> 16) << (8 * len), len + third.short_len());
        match len {
            ..=6 => Ok(Value((all as u64) << 16 | first.0 & 0xffff)),
            7..=16 => self.heap.new_long_text(&all.to_le_bytes()[..len]),
            _ => self.join_long([first, second, third]),
        }
    }

    fn join_long(&mut self, parts: [Value; 3]) -> Result<Value> {
        self.spare_bytes.clear();
        parts.iter().for_each(|part| self.spare_bytes.extend_from_slice(self.heap.bytes(part)));
        self.heap.new_text(&self.spare_bytes)
    }

    pub(super) fn join(&mut self, separator: Value, parts: Value) -> Result<Value> {
        self.write_text(|it, out| {
            for (at, &part) in it.heap.items(parts).iter().enumerate() {
                let part = it.plain(part);
                ensure(part.is_text() && out.len() <= MAX_BYTES, Exit::Unsupported)?;
                if at > 0 {
                    out.push_str(it.heap.text(&separator));
                }
                out.push_str(it.heap.text(&part));
            }
            Ok(())
        })
    }

    pub(super) fn repeat_text(&mut self, text: Value, times: Value) -> Result<Value> {
        let times = self.index(times)?.max(0) as usize;
        ensure(
            times.saturating_mul(self.heap.bytes(&text).len().max(1)) <= MAX_BYTES,
            Exit::Memory,
        )?;
        self.rewrite(text, |text, out| out.extend(std::iter::repeat_n(text, times)))
    }

    #[inline]
    fn is_ascii(&self, text: Value) -> bool {
        self.heap.text_len(text) == self.heap.bytes(&text).len()
    }

    pub(super) fn character_at(&mut self, text: Value, index: i64) -> Result<Value> {
        let place = place(index, self.heap.text_len(text))?;
        match self.is_ascii(text) {
            true => self.heap.new_text([self.heap.bytes(&text)[place]]),
            false => self.rewrite(text, |text, out| out.extend(text.chars().nth(place))),
        }
    }

    #[inline]
    pub(super) fn character(&mut self, code: i64) -> Result<Value> {
        let character =
            u32::try_from(code).ok().and_then(char::from_u32).ok_or(Exit::Unsupported)?;
        self.heap.new_text(character.encode_utf8(&mut [0; 4]))
    }

    pub(super) fn code_of(&mut self, text: Value) -> Result<i64> {
        if let [byte] = *self.heap.bytes(&text) {
            return Ok(byte.into());
        }
        let first = self.heap.text(&text).chars().next().filter(|_| self.heap.text_len(text) == 1);
        first.map(|character| u32::from(character).into()).ok_or(Exit::Unsupported)
    }

    pub(super) fn characters(&mut self, text: Value) -> Result<Value> {
        self.pieces(text, |text, found| {
            text.char_indices().try_for_each(|(at, it)| found(&text[at..at + it.len_utf8()]))
        })
    }

    /// A list of the pieces that `cut` finds in `text`.
    #[inline]
    fn pieces(
        &mut self,
        text: Value,
        cut: impl FnOnce(&str, &mut dyn FnMut(&str) -> Result<()>) -> Result<()>,
    ) -> Result<Value> {
        let mut whole = std::mem::take(&mut self.spare_text);
        whole.clear();
        whole.push_str(self.heap.text(&text));
        let (list, heap) = (self.heap.new_list()?, &mut self.heap);
        let result =
            cut(&whole, &mut |piece| heap.new_text(piece).and_then(|piece| heap.push(list, piece)));
        self.spare_text = whole;
        result.map(|()| list)
    }

    pub(super) fn slice_text(&mut self, text: Value, bounds: [Value; 3]) -> Result<Value> {
        let (slice, is_ascii) =
            (self.slice(self.heap.text_len(text), bounds)?, self.is_ascii(text));
        self.rewrite(text, |text, out| match is_ascii {
            true => out.extend(slice.places().map(|place| char::from(text.as_bytes()[place]))),
            false => {
                let characters: Vec<char> = text.chars().collect();
                out.extend(slice.places().map(|place| characters[place]));
            }
        })
    }

    /// At runs of spaces if `separator` is `None`, and at most `limit` times unless that is negative.
    pub(super) fn split(&mut self, text: Value, separator: Value, limit: i64) -> Result<Value> {
        // Cards and the like are split again and again.
        let key = [text, separator, Value::int(limit)];
        let slot = (text.0.wrapping_mul(GOLDEN) >> 55) as usize;
        if let (known, pieces) = &self.splits[slot]
            && *known == key
        {
            let (list, items) = self.heap.new_sequence(Class::LIST.tag(), pieces.len())?;
            pieces.iter().zip(items.range()).for_each(|(&piece, at)| self.heap[at] = piece);
            return Ok(list);
        }
        let list = self.split_anew(text, separator, limit)?;
        if let Ok(pieces) = ArrayVec::try_from(self.heap.items(list))
            && !key.iter().chain(&pieces).any(|it| it.is_deep())
        {
            self.splits[slot] = (key, pieces);
        }
        Ok(list)
    }

    fn split_anew(&mut self, text: Value, separator: Value, limit: i64) -> Result<Value> {
        let most = usize::try_from(limit).unwrap_or(MAX_BYTES) + 1;
        if separator == Value::NONE {
            ensure(limit < 0, Exit::Unsupported)?;
            return self.pieces(text, |text, found| {
                text.split(is_space).filter(|piece| !piece.is_empty()).try_for_each(found)
            });
        }
        ensure(separator.is_text() && !self.heap.bytes(&separator).is_empty(), Exit::Unsupported)?;
        self.spare_bytes.clear();
        [text, separator]
            .iter()
            .for_each(|part| self.spare_bytes.extend_from_slice(self.heap.bytes(part)));
        let (text, separator) = self.spare_bytes.split_at(self.heap.bytes(&text).len());
        let (list, mut start, mut at) = (self.heap.new_list()?, 0, 0);
        while let Some(&byte) = text.get(at) {
            if byte == separator[0]
                && text[at..].iter().take(separator.len()).eq(separator)
                && self.heap.len(list) + 1 < most
            {
                self.heap
                    .new_text(&text[start..at])
                    .and_then(|piece| self.heap.push(list, piece))?;
                start = at + separator.len();
            }
            at = start.max(at + 1);
        }
        self.heap
            .new_text(&text[start..])
            .and_then(|piece| self.heap.push(list, piece))
            .map(|()| list)
    }

    /// Takes spaces, or else these `characters`, from the start, from the end or from both.
    pub(super) fn strip(
        &mut self,
        text: Value,
        characters: Value,
        start: bool,
        end: bool,
    ) -> Result<Value> {
        ensure(characters == Value::NONE || characters.is_text(), Exit::Unsupported)?;
        self.write_text(|it, out| {
            let goes = |character| match characters {
                Value::NONE => is_space(character),
                _ => it.heap.text(&characters).contains(character),
            };
            let text = it.heap.text(&text);
            let text = if start { text.trim_start_matches(goes) } else { text };
            out.push_str(if end { text.trim_end_matches(goes) } else { text });
            Ok(())
        })
    }

    /// The place of the first `part` or of the last, or -1.
    pub(super) fn find_text(&mut self, text: Value, part: Value, is_last: bool) -> Result<i64> {
        let (text, part) = (self.heap.text(&text), self.heap.text(&part));
        let found = if is_last { text.rfind(part) } else { text.find(part) };
        Ok(found.map_or(-1, |at| text[..at].chars().count() as i64))
    }

    pub(super) fn count_text(&mut self, text: Value, part: Value) -> Result<i64> {
        Ok(self.heap.text(&text).matches(self.heap.text(&part)).count() as i64)
    }

    pub(super) fn has_affix(&mut self, text: Value, affix: Value, is_suffix: bool) -> Result<bool> {
        let (text, affix) = (self.heap.bytes(&text), self.heap.bytes(&affix));
        Ok(if is_suffix { text.ends_with(affix) } else { text.starts_with(affix) })
    }

    pub(super) fn replace(
        &mut self,
        text: Value,
        old: Value,
        new: Value,
        limit: i64,
    ) -> Result<Value> {
        let [text, old, new] = [&text, &old, &new].map(|it| self.heap.text(it));
        ensure((text.len() + 1).saturating_mul(new.len()) <= MAX_BYTES, Exit::Memory)?;
        let replaced = text.replacen(old, new, usize::try_from(limit).unwrap_or(MAX_BYTES));
        self.heap.new_text(&replaced)
    }

    pub(super) fn with_case(&mut self, text: Value, is_upper: bool) -> Result<Value> {
        self.rewrite(text, |text, out| match (text.is_ascii(), is_upper) {
            (true, true) => out.extend(text.chars().map(|it| it.to_ascii_uppercase())),
            (true, false) => out.extend(text.chars().map(|it| it.to_ascii_lowercase())),
            (false, true) => out.push_str(&text.to_uppercase()),
            (false, false) => out.push_str(&text.to_lowercase()),
        })
    }

    /// Whether a text has characters, and all are digits, letters, either, or spaces, by `kind`.
    pub(super) fn is_all(&mut self, text: Value, kind: i64) -> Result<bool> {
        const KINDS: [fn(char) -> bool; 4] =
            [char::is_numeric, char::is_alphabetic, char::is_alphanumeric, is_space];
        let text = self.heap.text(&text);
        // Beyond these, Python's classes of digits and marks are not Rust's.
        let is_plain = |it: char| {
            it.is_ascii() || !it.is_alphanumeric() || it.is_lowercase() || it.is_uppercase()
        };
        ensure(
            text.chars().all(|it| is_plain(it) && !('\u{2160}'..'\u{2500}').contains(&it)),
            Exit::Unsupported,
        )?;
        Ok(!text.is_empty() && text.chars().all(KINDS[kind as usize]))
    }

    pub(super) fn is_printable(&mut self, text: Value) -> Result<bool> {
        Ok(!self
            .heap
            .text(&text)
            .contains(|it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}')))
    }

    pub(super) fn parse_int(&mut self, text: Value, base: i64) -> Result<Value> {
        if let digits @ ([_] | [_, _]) = self.heap.bytes(&text)
            && base == 10
            && digits.iter().all(u8::is_ascii_digit)
        {
            return Ok(Value::int(
                digits.iter().fold(0, |all, digit| all * 10 + i64::from(digit - b'0')),
            ));
        }
        let text = self.heap.text(&text).trim_matches(is_space);
        let radix = u32::try_from(base).ok().filter(|it| (2..=36).contains(it));
        match i128::from_str_radix(text, radix.ok_or(Exit::Unsupported)?) {
            Ok(number) => self.heap.new_int(number),
            Err(_) if base == 10 && text.is_ascii() && text.len() < 30 && !text.contains('_') => {
                Err(Exit::ValueError)
            }
            Err(_) => Err(Exit::Unsupported),
        }
    }

    pub(super) fn parse_float(&mut self, text: Value) -> Result<Value> {
        let text = self.heap.text(&text).trim_matches(is_space);
        ensure(text.is_ascii() && !text.contains('_'), Exit::Unsupported)?;
        self.heap.new_float(text.parse().map_err(|_| Exit::ValueError)?)
    }
}
