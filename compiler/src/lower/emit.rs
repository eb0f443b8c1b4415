//! Appends ops to the current block, and folds those whose operands are known.

use super::state::{Lowering, Operand};
use crate::exit::Exit;
use crate::ir::{Address, Arg, Arithmetic, Block, BlockId, Callee, End, Op, Temp, Test, Width};
use crate::kind::{Classes, Kind};
use crate::runtime::heap::{Register, Span};
use crate::runtime::helpers::helper;
use crate::value::{Layout, Tag, Value};

impl Lowering<'_, '_> {
    pub(super) fn new_block(&mut self) -> BlockId {
        let end = End::Leave(Some(Exit::Unsupported));
        self.function.blocks.push(Block {
            parameters: Vec::new(),
            ops: Vec::new(),
            end,
            is_cold: false,
        });
        self.function.blocks.len() - 1
    }

    pub(super) fn new_temp(&mut self, classes: Classes) -> Temp {
        self.classes.push(classes);
        Temp(self.classes.len() as u32 - 1)
    }

    pub(super) fn new_parameter(&mut self, block: BlockId, classes: Classes) -> Temp {
        let temp = self.new_temp(classes);
        self.function.blocks[block].parameters.push(temp);
        temp
    }

    pub(super) fn any(&self) -> Classes {
        self.unit.classes(Kind::Any)
    }

    pub(super) fn emit(&mut self, op: Op) {
        if matches!(op, Op::Call(..) | Op::Store(..) | Op::Yield { .. }) {
            self.path.in_bounds = None;
        }
        self.function.blocks[self.path.block].ops.push(op);
    }

    pub(super) fn end<T>(&mut self, end: End) -> Option<T> {
        self.function.blocks[self.path.block].end = end;
        None
    }

    pub(super) fn give_up<T>(&mut self) -> Option<T> {
        self.end(End::Leave(Some(Exit::Unsupported)))
    }

    /// Says what a word that was just worked out holds.
    pub(super) fn typed(&mut self, word: Arg, classes: Classes) -> Operand {
        if let Arg::Temp(Temp(temp)) = word
            && self.classes[temp as usize].is_empty()
        {
            self.classes[temp as usize] = classes;
        }
        word.into()
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        a: impl Into<Arg>,
        b: impl Into<Arg>,
    ) -> Arg {
        match (a.into(), b.into()) {
            (Arg::Word(a), Arg::Word(b)) if let Some(result) = operator.apply(a, b) => {
                Arg::Word(result)
            }
            (a, b) => {
                let result = self.new_temp(Classes(0));
                self.emit(Op::Arithmetic(result, operator, a, b));
                result.into()
            }
        }
    }

    /// The address of a word of `object`'s header.
    pub(super) fn header(&mut self, object: Arg, word: usize) -> Address {
        Address(self.arithmetic(Arithmetic::ShiftRight, object, 32), 8 * word as i32)
    }

    /// Loads from an address that is part of `owner`. Of the constants, only dicts ever change.
    pub(super) fn load(&mut self, owner: Arg, width: Width, address: Address) -> Arg {
        if let (Arg::Word(owner), Address(Arg::Word(base), offset)) = (owner, address)
            && !Value(owner).is(Layout::DICT)
        {
            let byte = base as usize + offset as usize;
            let word = self.unit.constants.heap[byte / 8].0;
            return Arg::Word(if width == Width::Word {
                word
            } else {
                word >> (8 * (byte % 8)) & 0xffff_ffff
            });
        }
        self.emit_load(width, address)
    }

    pub(super) fn load_word(&mut self, address: Address) -> Arg {
        self.emit_load(Width::Word, address)
    }

    fn emit_load(&mut self, width: Width, address: Address) -> Arg {
        let result = self.new_temp(Classes(0));
        self.emit(Op::Load(result, width, address));
        result.into()
    }

    pub(super) fn load_register(&mut self, register: Register) -> Arg {
        self.load_word(Address(0.into(), 8 * register as i32))
    }

    pub(super) fn store_register(&mut self, register: Register, word: Arg) {
        self.emit(Op::Store(Address(0.into(), 8 * register as i32), word));
    }

    /// Has careful code store the file and the line that a refusal would name.
    pub(super) fn note_line(&mut self, line: u64) {
        if self.unit.target.is_careful && line != 0 {
            self.path.line = line;
            self.store_register(Register::Line, line.into());
        }
    }

    /// Notes this path's line again, after a call or a pause in which other code noted its own.
    pub(super) fn restore_line(&mut self) {
        self.note_line(self.path.line);
    }

    pub(super) fn load_slot(&mut self, object: Arg, word: usize) -> Operand {
        let address = self.header(object, word);
        let value = self.load(object, Width::Word, address);
        self.typed(value, self.any())
    }

    pub(super) fn store_slot(&mut self, object: Arg, word: usize, value: Arg) {
        let address = self.header(object, word);
        self.emit(Op::Store(address, value));
    }

    /// Makes an object of so many `words`, which the caller must store.
    pub(super) fn allocate(&mut self, tag: Tag, words: usize) -> Arg {
        let object = self.new_temp(tag.at(0).class().into());
        self.emit(Op::Allocate(object, tag, words));
        self.fresh.insert(object);
        object.into()
    }

    pub(super) fn new_object(&mut self, tag: Tag, header: &[Arg]) -> Arg {
        let object = self.allocate(tag.with_words(header.len() as u16), header.len());
        header.iter().enumerate().for_each(|(word, &value)| self.store_slot(object, word, value));
        object
    }

    /// The word of a `span` that counts from the start of an object: that of the object itself, with
    /// the address moved on and the length for the tag.
    pub(super) fn span_within(&mut self, (object, tag): (Arg, Tag), span: Value) -> Arg {
        self.arithmetic(Arithmetic::Add, object, span.0 - u64::from(tag.0))
    }

    pub(super) fn new_sequence(&mut self, tag: Tag, items: &[Arg], capacity: usize) -> Arg {
        let sequence = self.allocate(tag, tag.words() + capacity);
        let span = Span { start: tag.words(), len: items.len() };
        let span = self.span_within((sequence, tag), span.word());
        let header = [span, Value::count(capacity).into()];
        let slots = std::iter::repeat(Value::ABSENT.into());
        let words = header.into_iter().chain(slots).take(tag.words()).chain(items.iter().copied());
        words.enumerate().for_each(|(word, value)| self.store_slot(sequence, word, value));
        sequence
    }

    /// Makes a call, and goes on where it has returned.
    pub(super) fn emit_call(
        &mut self,
        callee: Callee,
        arguments: Vec<Arg>,
        gives: Classes,
    ) -> Option<Operand> {
        let result = self.new_temp(gives);
        self.emit(Op::Call(result, callee, arguments));
        let is_interrupted = Test::Equal(result.into(), Value::INTERRUPTED.into());
        match self.handler {
            Some(handler) if gives.is_empty() => return self.jump(handler, Operand::NONE),
            None if gives.is_empty() => return self.end(End::Leave(None)),
            Some(handler) => {
                let [interrupted, returned] = self.branch(is_interrupted);
                self.path = interrupted;
                self.jump::<()>(handler, Operand::NONE);
                self.path = returned;
            }
            None => self.emit(Op::Guard(is_interrupted, false, None)),
        }
        if !matches!(callee, Callee::Helper(_)) {
            self.restore_line();
        }
        Some(if gives == self.unit.classes(Kind::Nothing) {
            Operand::NONE
        } else {
            Operand::Temp(result)
        })
    }

    pub(super) fn call_helper(&mut self, name: &str, arguments: &[Operand]) -> Option<Operand> {
        let helper = helper(name).filter(|it| it.parameters.len() == arguments.len());
        let Some(helper) = helper else { return self.give_up() };
        let checked =
            arguments.iter().zip(helper.parameters).map(|(&it, &kind)| self.real_of(it, kind));
        let arguments = checked.collect::<Option<_>>()?;
        self.emit_call(Callee::Helper(helper), arguments, self.unit.classes(helper.result))
    }
}
