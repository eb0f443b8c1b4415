//! Truth, identity, equality and order.

use super::heap::MEMOS;
use super::hook::{Hook, Order};
use super::machine::Machine;
use crate::exit::{Exit, Result, ensure};
use crate::export::Base;
use crate::value::{Class, Layout, Value};

/// What a method that compares has answered; `None` if it leaves that to the other side.
fn answer(result: Option<Result<Value>>) -> Result<Option<bool>> {
    match result.transpose()? {
        None | Some(Value::NOT_IMPLEMENTED) => Ok(None),
        Some(Value::TRUE) => Ok(Some(true)),
        Some(Value::FALSE) => Ok(Some(false)),
        Some(_) => Err(Exit::Unsupported),
    }
}

fn is_tuple(value: Value) -> bool {
    value.is(Layout::TUPLE) || value.is(Layout::PAIR)
}

/// Whether both are lists, both deques or both tuples.
fn are_like_sequences(a: Value, b: Value) -> bool {
    let are_lists = a.is(Layout::LIST) && b.is(Layout::LIST);
    are_lists && (a.class() == Class::DEQUE) == (b.class() == Class::DEQUE)
        || is_tuple(a) && is_tuple(b)
}

impl Machine {
    /// The int or the text that a member of an enum also is, or else `value` itself.
    #[inline]
    pub(crate) fn plain(&self, value: Value) -> Value {
        let is_mixed =
            value.is(Layout::DEEP_OBJECT) && self.class_of(value).base == Base::MixedEnum;
        if is_mixed { self.heap.slot(value, 0) } else { value }
    }

    /// One of the slots that a dataclass compares.
    #[inline]
    pub(super) fn field(&self, object: Value, at: usize) -> Value {
        let fields = self.class_of(object).comparison.fields.as_deref().unwrap_or_default();
        self.heap.slot(object, fields[at].into())
    }

    pub(super) fn is_true(&mut self, value: Value) -> Result<bool> {
        if let Some(is_true) = answer(self.hook(Hook::BOOL, &[value]))? {
            return Ok(is_true);
        }
        if let Some(len) = self.hook(Hook::LEN, &[value]) {
            return Ok(self.index(len?)? != 0);
        }
        let value = self.plain(value);
        ensure(value.class() != Class::OPAQUE, Exit::Unsupported)?;
        Ok(match self.number(value) {
            Some(number) => !self.is_zero(number),
            None if value.layout().is_sized() => self.heap.len(value) > 0,
            None => value.0 >> 16 != 0,
        })
    }

    /// `a is b`, where either may be a value whose identity we do not keep.
    pub(super) fn is_identical(&mut self, a: Value, b: Value) -> Result<bool> {
        let is_constant =
            |it: Value| it.layout().is_in_heap() && it.index() < MEMOS && !it.is_text();
        if a.class() != b.class() && !(is_tuple(a) && is_tuple(b)) {
            return Ok(false);
        }
        if is_constant(a) && is_constant(b) && !a.is(Layout::NUMBER) {
            return Ok(a == b);
        }
        // CPython has one object for each of these.
        let is_unique = a.as_int().is_some_and(|number| (-5..=256).contains(&number))
            || a.is(Layout::SHORT_TEXT) && a.short_len() <= 1;
        if is_unique {
            Ok(a == b)
        } else {
            ensure(!self.is_same(a, b)?, Exit::Identity).map(|()| false)
        }
    }

    /// How containers compare their items: the same object is equal without being asked.
    #[inline(always)]
    pub(super) fn is_same(&mut self, a: Value, b: Value) -> Result<bool> {
        Ok(a == b || (a.is_deep() || b.is_deep()) && self.are_equal(a, b)?)
    }

    pub(super) fn are_equal(&mut self, a: Value, b: Value) -> Result<bool> {
        if a.class().is_declared() || b.class().is_declared() || a.class() == Class::RANGE {
            for arguments in [[a, b], [b, a]] {
                if let Some(is_equal) = answer(self.hook(Hook::EQ, &arguments))? {
                    return Ok(is_equal);
                }
            }
        }
        let (a, b) = (self.plain(a), self.plain(b));
        if a == b {
            return Ok(true);
        }
        match (a.layout(), b.layout()) {
            _ if are_like_sequences(a, b) => {
                let (a, b) = (self.heap.unpacked(a)?, self.heap.unpacked(b)?);
                let (a, b) = (self.heap.span(a), self.heap.span(b));
                let items = |it: &Self, at| [a, b].map(|span| it.heap[span.start + at]);
                Ok(a.len == b.len && self.first_difference(a.len, items)?.is_none())
            }
            _ if a.class() == Class::OPAQUE || b.class() == Class::OPAQUE => Err(Exit::Unsupported),
            (Layout::DEEP_OBJECT, Layout::DEEP_OBJECT) => match self.shared_fields(a, b) {
                Some(len) => Ok(self.first_field_difference(len, a, b)?.is_none()),
                None => Ok(false),
            },
            (Layout::TEXT, Layout::TEXT) => Ok(self.heap.bytes(&a) == self.heap.bytes(&b)),
            (Layout::DICT, Layout::DICT) => self.nested(|it| it.dicts_are_equal(a, b)),
            (Layout::SET, Layout::SET) => {
                Ok(self.heap.len(a) == self.heap.len(b) && self.nested(|it| it.is_subset(a, b))?)
            }
            // A closure may have been made twice from one.
            (Layout::FUNCTION, Layout::FUNCTION) => {
                ensure(self.heap.slot(a, 0) != self.heap.slot(b, 0), Exit::Unsupported)
                    .map(|()| false)
            }
            _ => Ok(match (self.number(a), self.number(b)) {
                (Some(a), Some(b)) => self.compare_numbers(a, b).is_some_and(|it| it.is_eq()),
                _ => false,
            }),
        }
    }

    pub(super) fn are_unequal(&mut self, a: Value, b: Value) -> Result<bool> {
        for arguments in [[a, b], [b, a]] {
            if let Some(is_unequal) = answer(self.hook(Hook::NE, &arguments))? {
                return Ok(is_unequal);
            }
        }
        Ok(!self.are_equal(a, b)?)
    }

    /// How many slots two instances of one dataclass compare.
    #[inline]
    fn shared_fields(&self, a: Value, b: Value) -> Option<usize> {
        let fields = self.class_of(a).comparison.fields.as_ref();
        fields.filter(|_| a.class() == b.class()).map(Vec::len)
    }

    #[inline]
    fn first_field_difference(
        &mut self,
        len: usize,
        a: Value,
        b: Value,
    ) -> Result<Option<[Value; 2]>> {
        self.first_difference(len, |it, at| [a, b].map(|object| it.field(object, at)))
    }

    #[inline(always)]
    fn first_difference(
        &mut self,
        len: usize,
        items: impl Fn(&Self, usize) -> [Value; 2],
    ) -> Result<Option<[Value; 2]>> {
        for at in 0..len {
            let [a, b] = items(self, at);
            if a != b && !((a.is_deep() || b.is_deep()) && self.nested(|it| it.are_equal(a, b))?) {
                return Ok(Some([a, b]));
            }
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn compare(&mut self, order: Order, a: Value, b: Value) -> Result<bool> {
        if a.is_int() && b.is_int() || a.is(Layout::PAIR) && b.is(Layout::PAIR) {
            return Ok(order.holds((a.0 as i64).cmp(&(b.0 as i64))));
        }
        self.compare_others(order, a, b)
    }

    fn compare_others(&mut self, order: Order, a: Value, b: Value) -> Result<bool> {
        if a.class().is_declared() || b.class().is_declared() {
            for (order, arguments) in [(order, [a, b]), (order.mirrored(), [b, a])] {
                if let Some(holds) = answer(self.hook(Hook::ordering(order), &arguments))? {
                    return Ok(holds);
                }
            }
        }
        let (a, b) = (self.plain(a), self.plain(b));
        let (difference, lengths) = if let (Some(x), Some(y)) = (self.number(a), self.number(b)) {
            ensure(a.class() != Class::COMPLEX && b.class() != Class::COMPLEX, Exit::Unsupported)?;
            return self.compare_numbers(x, y).map(|it| order.holds(it)).ok_or(Exit::Unsupported);
        } else if a.is_text() && b.is_text() {
            return Ok(order.holds(self.heap.bytes(&a).cmp(self.heap.bytes(&b))));
        } else if are_like_sequences(a, b) {
            let (a, b) = (self.heap.unpacked(a)?, self.heap.unpacked(b)?);
            let (a, b) = (self.heap.span(a), self.heap.span(b));
            let items = |it: &Self, at| [a, b].map(|span| it.heap[span.start + at]);
            (self.first_difference(a.len.min(b.len), items)?, a.len.cmp(&b.len))
        } else if a.is(Layout::SET) && b.is(Layout::SET) {
            let (small, large) =
                if matches!(order, Order::Lt | Order::Le) { (a, b) } else { (b, a) };
            let has_sizes = order.holds(self.heap.len(a).cmp(&self.heap.len(b)));
            return Ok(has_sizes && self.is_subset(small, large)?);
        } else {
            let len = self.shared_fields(a, b).filter(|_| self.class_of(a).comparison.is_ordered);
            (self.first_field_difference(len.ok_or(Exit::Unsupported)?, a, b)?, 0.cmp(&0))
        };
        match difference {
            Some([a, b]) if a.is_deep() => self.nested(|it| it.compare(order, a, b)),
            Some([a, b]) => self.compare(order, a, b),
            None => Ok(order.holds(lengths)),
        }
    }
}
