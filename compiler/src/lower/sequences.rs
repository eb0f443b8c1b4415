//! The items of lists and tuples, and the entries of dicts, by their places.

use super::condition::Condition;
use super::state::{Dest, Lowering, Operand};
use crate::exit::Exit;
use crate::ir::{Address, Arg, Arithmetic, Op, Test, Width};
use crate::kind::Kind;
use crate::value::{Class, Value};

impl Lowering<'_, '_> {
    pub(super) fn length(&mut self, sized: Arg) -> Arg {
        let address = self.header(sized, 0);
        let len = self.load(sized, Width::Half, address);
        self.typed(len, Class::INT.into());
        len
    }

    /// The word of a sequence or a dict, and whether `index` is that of an item of it.
    fn index_test(&mut self, sequence: Operand, index: Operand) -> Option<(Arg, Condition)> {
        let kind = if self.is_surely(sequence, Kind::Dict) { Kind::Dict } else { Kind::Sequence };
        let (word, index_word) = (self.real_of(sequence, kind)?, self.real_of(index, Kind::Int)?);
        if self.path.in_bounds == Some((sequence, index)) {
            return Some((word, Condition::Known(true)));
        }
        Some((word, Condition::Test(Test::LessUnsigned(index_word, self.length(word)))))
    }

    pub(super) fn test_index(
        &mut self,
        sequence: Operand,
        index: Operand,
        dest: Dest,
    ) -> Option<()> {
        let (Dest::Test(yes, no), (_, condition)) = (dest, self.index_test(sequence, index)?)
        else {
            return self.give_up();
        };
        self.when(condition, |it| {
            it.path.in_bounds = Some((sequence, index));
            it.jump(yes, Operand::NONE)
        })?;
        self.jump(no, Operand::NONE)
    }

    /// Where an item is among those that a word of the header spans.
    fn item_address(
        &mut self,
        sequence: Operand,
        index: Operand,
        span: usize,
    ) -> Option<(Arg, Address)> {
        let (word, is_within) = self.index_test(sequence, index)?;
        self.guard(is_within, true, Exit::Unsupported)?;
        let index = self.real(index);
        Some((word, self.unchecked_address(word, index, span)))
    }

    pub(super) fn unchecked_address(&mut self, sequence: Arg, index: Arg, span: usize) -> Address {
        let Address(header, offset) = self.header(sequence, span);
        let start = self.load(sequence, Width::Half, Address(header, offset + 4));
        match index {
            Arg::Word(bytes) if bytes < 1 << 20 => Address(start, bytes as i32),
            _ => Address(self.arithmetic(Arithmetic::Add, start, index), 0),
        }
    }

    pub(super) fn load_item(
        &mut self,
        sequence: Operand,
        index: Operand,
        span: usize,
    ) -> Option<Operand> {
        let (word, address) = self.item_address(sequence, index, span)?;
        let classes = match sequence.constant().filter(|it| it.is_sequence()) {
            Some(constant) => {
                self.unit.constants.heap.items(constant).iter().map(|it| it.class()).collect()
            }
            None => self.any(),
        };
        let item = self.load(word, Width::Word, address);
        Some(self.typed(item, classes))
    }

    /// Replaces an item of a list, or a value of a dict.
    pub(super) fn store_item(
        &mut self,
        (container, kind): (Operand, Kind),
        index: Operand,
        value: Operand,
    ) -> Option<Operand> {
        let (word, value) = (self.real_of(container, kind)?, self.real(value));
        self.ensure_writable(word)?;
        let (_, address) = self.item_address(word.into(), index, (kind == Kind::Dict).into())?;
        self.emit(Op::Store(address, value));
        Some(Operand::NONE)
    }

    /// The items of a sequence that has `count` of them, as a virtual tuple.
    pub(super) fn spread(&mut self, sequence: Operand, count: Value) -> Option<Operand> {
        let word = self.real_of(sequence, Kind::Sequence)?;
        let has_count = Condition::Test(Test::Equal(self.length(word), count.into()));
        self.guard(has_count, true, Exit::Unsupported)?;
        let items = (0..count.0).step_by(8).map(|index| {
            let address = self.unchecked_address(word, index.into(), 0);
            let item = self.load(word, Width::Word, address);
            self.typed(item, self.any())
        });
        let items = items.collect();
        Some(self.new_tuple(items))
    }

    pub(super) fn pop(&mut self, list: Operand, is_first: bool) -> Option<Operand> {
        let (word, one) = (self.real_of(list, Kind::List)?, Value::int(1).0);
        self.ensure_writable(word)?;
        let (len, header) = (self.length(word), self.header(word, 0));
        let place =
            if is_first { Operand::count(0) } else { self.int(Arithmetic::Sub, len, one.into()) };
        let (item, span) = (self.load_item(list, place, 0)?, self.load_word(header));
        let change = (u64::from(is_first) * (one << 32)).wrapping_sub(one);
        let rest = self.arithmetic(Arithmetic::Add, span, change);
        self.emit(Op::Store(header, rest));
        if is_first {
            let capacity = self.load_slot(word, 1);
            let capacity = self.real(capacity);
            let capacity = self.arithmetic(Arithmetic::Sub, capacity, one);
            self.store_slot(word, 1, capacity);
        }
        Some(item)
    }

    /// The `count` is 1, or else 0 to leave the item out without a branch.
    pub(super) fn append(
        &mut self,
        list: Operand,
        item: Operand,
        count: Operand,
    ) -> Option<Operand> {
        let (item, list, has_room) =
            (self.real(item), self.real_of(list, Kind::List)?, self.new_label());
        self.ensure_writable(list)?;
        let (len, capacity) = (self.length(list), self.load_slot(list, 1));
        let is_below = Test::LessUnsigned(len, self.real(capacity));
        self.when(Condition::Test(is_below), |it| it.jump(has_room, Operand::NONE))?;
        self.function.blocks[self.path.block].is_cold = true;
        let made = self.call_helper("make_room", &[list.into()]);
        made.and_then(|_| self.jump::<()>(has_room, Operand::NONE));
        self.bind(has_room)?;
        let (header, count) = (self.header(list, 0), self.real(count));
        let span = self.load_word(header);
        let start = self.arithmetic(Arithmetic::ShiftRight, span, 32);
        let end = self.arithmetic(Arithmetic::Add, start, len);
        self.emit(Op::Store(Address(end, 0), item));
        // The whole word, since a helper that loads it would wait for a store of half.
        let longer = self.arithmetic(Arithmetic::Add, span, count);
        self.emit(Op::Store(header, longer));
        Some(Operand::NONE)
    }
}
