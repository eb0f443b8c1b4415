//! Operators on values of any class. The prelude has the quick cases, and leaves the rest to these.

use super::heap::{Span, ensure_writable};
use super::hook::{Hook, Operator};
use super::image::RuntimeClass;
use super::machine::Machine;
use super::sequence::place;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Callable, Class, Layout, Value};

impl Machine {
    pub(super) fn binary(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        match self.arithmetic(operator, a, b) {
            Some(result) => result,
            None => self.binary_of_others(operator, a, b),
        }
    }

    fn binary_of_others(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        for (hook, arguments) in
            [(Hook::plain(operator), [a, b]), (Hook::reflected(operator), [b, a])]
        {
            match self.hook(hook, &arguments) {
                None | Some(Ok(Value::NOT_IMPLEMENTED)) => {}
                Some(result) => return result,
            }
        }
        let (a, b) = (self.heap.unpacked(self.plain(a))?, self.heap.unpacked(self.plain(b))?);
        let are = |layout| a.is(layout) && b.is(layout);
        match operator {
            Operator::Add if a.is_text() && b.is_text() => self.join_two(a, b),
            Operator::Add if a.is_sequence() && b.is_sequence() => self.concatenate(a, b),
            Operator::Mul if a.is_sequence() => self.repeat(a, b),
            Operator::Mul if b.is_sequence() => self.repeat(b, a),
            Operator::Mul if a.is_text() => self.repeat_text(a, b),
            Operator::Mul if b.is_text() => self.repeat_text(b, a),
            Operator::Sub if are(Layout::SET) => self.difference(a, b),
            Operator::And if are(Layout::SET) => self.intersection(a, b),
            Operator::Xor if are(Layout::SET) => self.symmetric_difference(a, b),
            Operator::Or if are(Layout::SET) => {
                let union = self.copy_set(a)?;
                if a == b { Ok(union) } else { self.update_set(union, b).map(|()| union) }
            }
            Operator::Or if are(Layout::DICT) => {
                let union = self.copy_dict(a)?;
                self.update_dict(union, b).map(|()| union)
            }
            _ => self.arithmetic(operator, a, b).unwrap_or(Err(Exit::Unsupported)),
        }
    }

    pub(super) fn in_place(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        match self.hook(Hook::in_place(operator), &[a, b]) {
            None | Some(Ok(Value::NOT_IMPLEMENTED)) => self.binary(operator, a, b),
            Some(result) => result,
        }
    }

    pub(super) fn length_of(&mut self, value: Value) -> Result<i64> {
        if let Some(len) = self.hook(Hook::LEN, &[value]) {
            return Some(self.index(len?)?).filter(|&len| len >= 0).ok_or(Exit::ValueError);
        }
        let value = self.plain(value);
        match value.layout() {
            Layout::PAIR => Ok(2),
            Layout::SHORT_TEXT => Ok(self.heap.text_len(value) as i64),
            layout if layout.is_sized() => Ok(self.heap.len(value) as i64),
            _ => Err(Exit::Unsupported),
        }
    }

    #[inline]
    pub(super) fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        match container.layout() {
            Layout::DICT => self.dict_has(container, item),
            Layout::SET => self.set_has(container, item),
            Layout::LIST | Layout::TUPLE => Ok(self.find(container, item, 0)? >= 0),
            _ => self.other_contains(container, item),
        }
    }

    #[inline(never)]
    fn other_contains(&mut self, container: Value, item: Value) -> Result<bool> {
        if container.is(Layout::PAIR) {
            let [first, second] = container.halves();
            return Ok(self.is_same(first, item)? || self.is_same(second, item)?);
        }
        if let Some(result) = self.hook(Hook::CONTAINS, &[container, item]) {
            return self.is_true(result?);
        }
        let (text, part) = (self.plain(container), self.plain(item));
        ensure(text.is_text() && part.is_text(), Exit::Unsupported)?;
        Ok(self.heap.text(&text).contains(self.heap.text(&part)))
    }

    #[inline]
    pub(super) fn item_of(&mut self, container: Value, key: Value) -> Result<Value> {
        if !container.is(Layout::DICT) {
            return self.item_of_other(container, key);
        }
        match self.dict_get(container, key, Value::ABSENT)? {
            Value::ABSENT => {
                self.hook(Hook::MISSING, &[container, key]).unwrap_or(Err(Exit::KeyError))
            }
            value => Ok(value),
        }
    }

    #[inline]
    fn item_of_other(&mut self, container: Value, key: Value) -> Result<Value> {
        if container.is_sequence() {
            let items = self.heap.items(container);
            Ok(items[place(self.index(key)?, items.len())?])
        } else if container.is(Layout::PAIR) {
            Ok(container.halves()[place(self.index(key)?, 2)?])
        } else if container.is_text() {
            self.character_at(container, self.index(key)?)
        } else {
            self.hook(Hook::GET_ITEM, &[container, key]).unwrap_or(Err(Exit::Unsupported))
        }
    }

    pub(super) fn set_item_of(&mut self, container: Value, key: Value, item: Value) -> Result<()> {
        if container.is(Layout::DICT) {
            self.dict_set(container, key, item)
        } else if container.is(Layout::LIST) {
            ensure_writable(container)?;
            let Span { start, len } = self.heap.span(container);
            let place = place(self.index(key)?, len)?;
            self.heap[start + place] = item;
            Ok(())
        } else {
            let result = self.hook(Hook::SET_ITEM, &[container, key, item]);
            result.unwrap_or(Err(Exit::Unsupported)).map(drop)
        }
    }

    pub(super) fn delete_item_of(&mut self, container: Value, key: Value) -> Result<()> {
        if let Some(result) = self.hook(Hook::DELETE_ITEM, &[container, key]) {
            return result.map(drop);
        }
        match container.layout() {
            Layout::DICT => ensure(
                self.dict_pop(container, key, Value::ABSENT)? != Value::ABSENT,
                Exit::KeyError,
            ),
            Layout::LIST => {
                self.pop_at(container, self.index(key)?)?;
                if container.is_watched() {
                    self.heap.drop_token(container);
                }
                Ok(())
            }
            _ => Err(Exit::Unsupported),
        }
    }

    pub(super) fn slice_of(
        &mut self,
        whole: Value,
        start: Value,
        stop: Value,
        step: Value,
    ) -> Result<Value> {
        match self.heap.unpacked(whole)? {
            sequence if sequence.is_sequence() => {
                self.slice_sequence(sequence, [start, stop, step])
            }
            text if text.is_text() => self.slice_text(text, [start, stop, step]),
            _ => Err(Exit::Unsupported),
        }
    }

    /// What a loop over a pair, a text, a dict, a set or a short range meets, as a sequence in the
    /// heap. It is absent for any other value.
    pub(super) fn listing(&mut self, value: Value) -> Result<Value> {
        const LONGEST_RANGE: i64 = 256;
        match value.layout() {
            Layout::PAIR => self.heap.unpacked(value),
            Layout::DICT => self.list_from(value),
            Layout::SET => self.set_items(value),
            _ if value.is_text() => self.characters(value),
            _ if value.class() == Class::RANGE => {
                let bound = |slot| self.index(self.heap.slot(value, slot));
                let (start, stop, step) = (bound(0)?, bound(1)?, bound(2)?);
                ensure(step != 0, Exit::Unsupported)?;
                let len = (((stop - start) * step.signum()).max(0) + step.abs() - 1) / step.abs();
                if len > LONGEST_RANGE {
                    return Ok(Value::ABSENT);
                }
                let (tuple, items) = self.heap.new_sequence(Class::TUPLE.tag(), len as usize)?;
                let numbers = (0..len).map(|at| Value::int(start + at * step));
                self.heap[items].iter_mut().zip(numbers).for_each(|(item, number)| *item = number);
                Ok(tuple)
            }
            _ => Ok(Value::ABSENT),
        }
    }

    /// The class that `object`, a value of the class `type`, stands for.
    pub(super) fn named_class(&self, object: Value) -> &RuntimeClass {
        match Callable::of(self.heap.slot(object, 0)) {
            Callable::Type(class) => &self.image.classes[usize::from(class)],
            _ => self.class_of(Value::ABSENT),
        }
    }

    pub(super) fn class_object(&mut self, value: Value) -> Result<Value> {
        ensure(value.class() != Class::OPAQUE, Exit::Unsupported)
            .map(|()| self.class_of(value).object)
    }

    pub(super) fn is_instance(&mut self, value: Value, class: Value) -> Result<bool> {
        ensure(value.class() != Class::OPAQUE, Exit::Unsupported)?;
        Ok(self.named_class(class).subclasses >> value.class().0 & 1 == 1)
    }

    pub(super) fn is_subclass(&mut self, class: Value, parent: Value) -> Result<bool> {
        let number = self.named_class(class).tag.at(0).class().0;
        Ok(self.named_class(parent).subclasses >> number & 1 == 1)
    }

    /// An instance of `class` with nothing in it.
    pub(super) fn blank_of(&mut self, class: Value) -> Result<Value> {
        let tag = self.named_class(class).tag;
        match tag.layout() {
            Layout::SET => self.heap.new_blank(tag).and_then(|set| self.heap.empty_set(set)),
            Layout::LIST | Layout::DICT => self.heap.new_blank(tag),
            Layout::OBJECT | Layout::DEEP_OBJECT if tag.at(0).class().is_declared() => {
                self.heap.new_blank(tag)
            }
            _ => Err(Exit::Unsupported),
        }
    }
}
