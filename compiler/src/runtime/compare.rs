//! Truth, identity, equality and order.

use std::cmp::Ordering;
use std::sync::atomic::Ordering::Relaxed;

use super::heap::{CACHES, Span, slots_of};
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

    /// The items of a list or a tuple in the heap, or the slots that a dataclass compares.
    #[inline(always)]
    pub(super) fn parts(&self, value: Value) -> Option<Span> {
        if value.is_sequence() {
            return Some(self.heap.span(value));
        }
        Some(Span { start: value.index(), len: self.class_of(value).comparison.fields? })
    }

    /// The order of ints, texts and tuples of those, where no method of a file's has a say.
    #[inline(always)]
    pub(super) fn plain_order(&self, a: Value, b: Value) -> Option<Ordering> {
        self.order_of_words(a, b).or_else(|| self.order_in_heap(a, b, 3))
    }

    #[inline(always)]
    fn order_of_words(&self, a: Value, b: Value) -> Option<Ordering> {
        if (a.0 | b.0) & 1 == 0 || a.is(Layout::PAIR) && b.is(Layout::PAIR) {
            return Some((a.0 as i64).cmp(&(b.0 as i64)));
        }
        (a.is(Layout::SHORT_TEXT) && b.is(Layout::SHORT_TEXT))
            .then(|| a.0.swap_bytes().cmp(&b.0.swap_bytes()))
    }

    fn order_in_heap(&self, a: Value, b: Value, depth: u32) -> Option<Ordering> {
        let is_plain = |it: Value| it.is(Layout::TUPLE) && !self.class_of(it).compares_itself;
        if !(is_plain(a) && is_plain(b)) {
            return (a.is_text() && b.is_text())
                .then(|| self.heap.bytes(&a).cmp(self.heap.bytes(&b)));
        }
        let (a, b) = (self.heap.span(a), self.heap.span(b));
        for at in 0..a.len.min(b.len) {
            let (a, b) = (self.heap[a.start + at], self.heap[b.start + at]);
            if a != b {
                let deeper = || self.order_in_heap(a, b, depth.checked_sub(1)?);
                if let order @ (Ordering::Less | Ordering::Greater) =
                    self.order_of_words(a, b).or_else(deeper)?
                {
                    return Some(order);
                }
            }
        }
        Some(a.len.cmp(&b.len))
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
            Some(number) => !number.is_zero(),
            None if value.layout().is_sized() => self.heap.len(value) > 0,
            None => value.0 >> 16 != 0,
        })
    }

    /// `a is b`, where either may be a value whose identity we do not keep.
    pub(super) fn is_identical(&mut self, a: Value, b: Value) -> Result<bool> {
        let is_constant =
            |it: Value| it.layout().is_in_heap() && it.index() < CACHES && !it.is_text();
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

    /// `a is b`, for two objects at different addresses, of which one may be a copy from a cache.
    pub(super) fn is_copy(&mut self, a: Value, b: Value) -> Result<bool> {
        let may_be = a.class() == b.class() && self.class_of(a).is_cached.load(Relaxed);
        let are_constants = a.index().max(b.index()) < CACHES;
        ensure(!(may_be && !are_constants && self.is_same(a, b)?), Exit::Identity).map(|()| false)
    }

    /// How containers compare their items: the same object is equal without being asked.
    #[inline(always)]
    pub(super) fn is_same(&mut self, a: Value, b: Value) -> Result<bool> {
        Ok(a == b || (a.is_deep() || b.is_deep()) && self.are_equal(a, b)?)
    }

    #[inline(always)]
    pub(super) fn are_equal(&mut self, a: Value, b: Value) -> Result<bool> {
        if a.tag() == b.tag()
            && a.is_deep()
            && !self.class_of(a).compares_itself
            && let (Some(first), Some(second)) = (self.parts(a), self.parts(b))
        {
            // Most parts are told apart by their words alone.
            let (mut differences, mut tags) = (0, 0);
            for (a, b) in self.heap[first].iter().zip(&self.heap[second]) {
                differences |= a.0 ^ b.0;
                tags |= a.0 | b.0;
            }
            if differences == 0 || !Value(tags).is_deep() {
                return Ok(differences == 0 && first.len == second.len);
            }
        }
        self.are_others_equal(a, b)
    }

    #[inline(never)]
    fn are_others_equal(&mut self, a: Value, b: Value) -> Result<bool> {
        if a.tag() == b.tag()
            && a.is(Layout::NUMBER)
            && self.heap[slots_of(a)].iter().eq(&self.heap[slots_of(b)])
        {
            return Ok(true);
        }
        if self.class_of(a).compares_itself || self.class_of(b).compares_itself {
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
                Ok(a.len == b.len && self.first_difference([a, b])?.is_none())
            }
            _ if a.class() == Class::OPAQUE || b.class() == Class::OPAQUE => Err(Exit::Unsupported),
            (Layout::DEEP_OBJECT, Layout::DEEP_OBJECT) => match self.shared_fields(a, b) {
                Some(fields) => Ok(self.first_difference(fields)?.is_none()),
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

    /// The slots that two instances of one dataclass compare.
    #[inline(always)]
    fn shared_fields(&self, a: Value, b: Value) -> Option<[Span; 2]> {
        Some([self.parts(a)?, self.parts(b)?]).filter(|_| a.class() == b.class())
    }

    /// The first values at the same place that are not equal.
    #[inline(always)]
    fn first_difference(&mut self, [first, second]: [Span; 2]) -> Result<Option<[Value; 2]>> {
        for (a, b) in first.range().zip(second.range()) {
            let (a, b) = (self.heap[a], self.heap[b]);
            if a != b && !((a.is_deep() || b.is_deep()) && self.nested(|it| it.are_equal(a, b))?) {
                return Ok(Some([a, b]));
            }
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn compare(&mut self, order: Order, a: Value, b: Value) -> Result<bool> {
        match self.plain_order(a, b) {
            Some(ordering) => Ok(order.holds(ordering)),
            None => self.compare_others(order, a, b),
        }
    }

    fn compare_others(&mut self, order: Order, a: Value, b: Value) -> Result<bool> {
        if self.class_of(a).compares_itself || self.class_of(b).compares_itself {
            self.has_odd_order = true;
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
            (self.first_difference([a, b])?, a.len.cmp(&b.len))
        } else if a.is(Layout::SET) && b.is(Layout::SET) {
            self.has_odd_order = true;
            let (small, large) =
                if matches!(order, Order::Lt | Order::Le) { (a, b) } else { (b, a) };
            let has_sizes = order.holds(self.heap.len(a).cmp(&self.heap.len(b)));
            return Ok(has_sizes && self.is_subset(small, large)?);
        } else {
            let fields =
                self.shared_fields(a, b).filter(|_| self.class_of(a).comparison.is_ordered);
            (self.first_difference(fields.ok_or(Exit::Unsupported)?)?, Ordering::Equal)
        };
        match difference {
            Some([a, b]) if a.is_deep() => self.nested(|it| it.compare(order, a, b)),
            Some([a, b]) => self.compare(order, a, b),
            None => Ok(order.holds(lengths)),
        }
    }
}
