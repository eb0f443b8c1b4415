//! `copy.copy` and `copy.deepcopy`.

use rustc_hash::FxHashMap;

use super::heap::slots_of;
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::export::Base;
use crate::value::{Class, Layout, Value};

/// The copy of each object that was met; or `None` for a shallow copy.
type Copies = Option<FxHashMap<Value, Value>>;

impl Machine {
    pub(super) fn shallow_copy(&mut self, value: Value) -> Result<Value> {
        match value.class() {
            Class::SET => self.copy_set(value),
            Class::TUPLE | Class::FROZENSET => Ok(value),
            _ => self.copy(value, &mut None),
        }
    }

    pub(super) fn deep_copy(&mut self, value: Value) -> Result<Value> {
        self.copy(value, &mut Some(FxHashMap::with_capacity_and_hasher(14, Default::default())))
    }

    #[inline]
    fn copy_part(&mut self, part: Value, copies: &mut Copies) -> Result<Value> {
        match copies {
            Some(known) if part.layout().is_in_heap() => match known.get(&part) {
                Some(copy) => Ok(*copy),
                None => self.nested(|it| it.copy(part, copies)),
            },
            _ => Ok(part),
        }
    }

    fn copy(&mut self, value: Value, copies: &mut Copies) -> Result<Value> {
        let (class, tag) = (self.class_of(value), value.tag());
        ensure(!class.comparison.is_uncopyable, Exit::Unsupported)?;
        let is_container =
            matches!(tag.layout(), Layout::TUPLE | Layout::LIST | Layout::DICT | Layout::SET);
        let is_instance =
            value.class().is_declared() && !matches!(class.base, Base::Enum | Base::MixedEnum);
        if value.is_int() || !(is_container || is_instance) {
            // A deep copy of a bound method has a copy of its receiver.
            let is_closure = value.is(Layout::FUNCTION) && tag.words() > 1;
            return ensure(!is_closure, Exit::Unsupported).map(|()| value);
        }
        let copy = match tag.layout() {
            Layout::TUPLE | Layout::LIST => {
                let items = self.heap.span(value);
                let (copy, room) = self.heap.new_sequence(tag, items.len)?;
                self.heap.copy_span(items, room.start);
                copy
            }
            Layout::SET => self.heap.new_blank(tag).and_then(|set| self.heap.empty_set(set))?,
            _ => self.heap.new_blank(tag)?,
        };
        copies.iter_mut().for_each(|known| _ = known.insert(value, copy));
        for (from, to) in slots_of(value).range().zip(slots_of(copy).range()) {
            self.heap[to] = self.copy_part(self.heap[from], copies)?;
        }
        match tag.layout() {
            Layout::TUPLE | Layout::LIST => {
                self.copy_parts(self.heap.span(copy).range(), copies)?
            }
            Layout::DICT => self.copy_entries(value, copy, copies)?,
            Layout::SET => {
                let items = self.set_items(value)?;
                for at in self.heap.span(items).range() {
                    let item = self.copy_part(self.heap[at], copies)?;
                    self.set_add(copy, item)?;
                }
            }
            _ => {}
        }
        Ok(copy)
    }

    fn copy_parts(&mut self, places: std::ops::Range<usize>, copies: &mut Copies) -> Result<()> {
        for at in places {
            self.heap[at] = self.copy_part(self.heap[at], copies)?;
        }
        Ok(())
    }

    fn copy_entries(&mut self, dict: Value, copy: Value, copies: &mut Copies) -> Result<()> {
        let own = self.heap.dict(dict);
        if self.heap[own.keys].iter().all(|key| key.is_text() || !key.layout().is_in_heap()) {
            self.update_dict(copy, dict)?;
            return self.copy_parts(self.heap.dict(copy).values().range(), copies);
        }
        for (key, value) in own.keys.range().zip(own.values().range()) {
            let key = self.copy_part(self.heap[key], copies)?;
            let value = self.copy_part(self.heap[value], copies)?;
            self.put_entry(copy, key, value)?;
        }
        Ok(())
    }
}
