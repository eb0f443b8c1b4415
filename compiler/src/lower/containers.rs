//! What compiled code does with a dict or a set by itself. The runtime has their layouts, and the rest.

use super::condition::Condition;
use super::state::{Lowering, Operand};
use crate::exit::Exit;
use crate::ir::{Address, Arg, Arithmetic, Test, Width};
use crate::kind::Kind;
use crate::runtime::dict::{Dict, SCANNED, Search};
use crate::runtime::heap::{Span, TOKEN};
use crate::runtime::set::{EMPTY, SMALLEST};
use crate::value::{Class, GOLDEN, Layout, Tag, Value};

impl Lowering<'_, '_> {
    /// A dict with room for as many keys as are scanned. Its `entries` are keys, which must all be
    /// different and not deep, and values.
    pub(super) fn new_dict(&mut self, tag: Tag, entries: &[Operand]) -> Option<Operand> {
        let entries = self.reals(entries);
        let entries = entries.as_chunks().0;
        let is_plain = |[key, _]: &[Arg; 2]| matches!(key, Arg::Word(it) if !Value(*it).is_deep());
        if entries.len() > SCANNED || !entries.iter().all(is_plain) {
            return self.give_up();
        }
        let layout = Dict::laid_out(tag.words(), entries.len(), SCANNED, Search::Scan);
        let dict = self.allocate(tag, tag.words() + 2 * SCANNED);
        for (word, span) in layout.header().into_iter().enumerate() {
            let span = self.span_within((dict, tag), span);
            self.store_slot(dict, word, span);
        }
        for word in layout.header().len()..tag.words() {
            let is_own = word < Class::DICT.tag().words();
            self.store_slot(dict, word, if is_own { 0.into() } else { Value::ABSENT.into() });
        }
        for (&[key, value], word) in entries.iter().zip(tag.words()..) {
            self.store_slot(dict, word, key);
            self.store_slot(dict, word + SCANNED, value);
        }
        Some(dict.into())
    }

    pub(super) fn new_set(&mut self, tag: Tag) -> Arg {
        let set = self.allocate(tag, tag.words() + 2 * SMALLEST + 1);
        let table = self.span_within((set, tag), Span { start: tag.words(), len: 0 }.word());
        let header = [table, Span { start: SMALLEST, len: 0 }.word().into(), 0.into(), 0.into()];
        let slots = [EMPTY; SMALLEST].into_iter().flatten().chain([Value(0)]).map(Arg::from);
        header
            .into_iter()
            .chain(slots)
            .enumerate()
            .for_each(|(word, it)| self.store_slot(set, word, it));
        set
    }

    /// The [`TOKEN`] that a dict, a set or a deque has until it changes.
    pub(super) fn token_of(&mut self, container: Operand) -> Option<Operand> {
        let (container, done) = (self.real_of(container, Kind::Watched)?, self.new_label());
        let may_change = self.when(self.is_writable(container), |it| {
            let (old, new) =
                (it.load_slot(container, TOKEN), it.new_sequence(Class::LIST.tag(), &[], 0));
            let old = it.real(old);
            let token = it.select(
                Test::Bits { word: old, mask: 0xff, are: Layout::LIST.0.into() },
                old,
                new,
            );
            it.store_slot(container, TOKEN, token);
            let token = it.typed(token, it.any());
            it.jump(done, token)
        });
        may_change.and_then(|()| {
            let token = self.load_slot(container, TOKEN);
            self.jump::<()>(done, token)
        });
        self.bind(done)
    }

    pub(super) fn searches(&mut self, dict: Operand, search: Search) -> Option<Condition> {
        let dict = self.real_of(dict, Kind::Dict)?;
        let address = self.header(dict, 2);
        let word = self.load(dict, Width::Half, address);
        Some(Condition::Test(Test::Bits { word, mask: 3, are: search as u32 }))
    }

    /// The place of a `key` that is not deep, or one beyond the last, in a dict that is scanned.
    pub(super) fn scan(&mut self, dict: Operand, key: Operand) -> Option<Operand> {
        let (dict, key) = (self.real_of(dict, Kind::Dict)?, self.real(key));
        let Address(start, _) = self.unchecked_address(dict, 0.into(), 0);
        let mut first = Value::count(SCANNED).into();
        for place in (0..SCANNED).rev() {
            let word = self.load_word(Address(start, 8 * place as i32));
            first = self.select(Test::Equal(word, key), Value::count(place).into(), first);
        }
        Some(self.typed(first, Class::INT.into()))
    }

    /// The place of a `key` that is not deep, or -1, in a dict that searches by word. It has no
    /// branch but for a collision.
    pub(super) fn probe(&mut self, dict: Operand, key: Operand) -> Option<Operand> {
        let (dict, key) = (self.real_of(dict, Kind::Dict)?, self.real_of(key, Kind::Shallow)?);
        let Address(header, _) = self.header(dict, 0);
        let [keys, size, index] =
            [4, 16, 20].map(|offset| self.load(dict, Width::Half, Address(header, offset)));
        let mut slot = key;
        // The index has a slot for each four bytes of its size, whose lowest bits say the search.
        let bytes = self.arithmetic(Arithmetic::And, size, !7);
        for (operator, operand) in [
            (Arithmetic::Mul, GOLDEN.into()),
            (Arithmetic::ShiftRight, 32.into()),
            (Arithmetic::Mul, bytes),
            (Arithmetic::ShiftRight, 32.into()),
            (Arithmetic::And, (!3).into()),
            (Arithmetic::Add, index),
        ] {
            slot = self.arithmetic(operator, slot, operand);
        }
        let is_indexed = self.searches(dict.into(), Search::ByWord)?;
        self.guard(is_indexed, true, Exit::Unsupported)?;
        let entry = self.load(dict, Width::Half, Address(slot, 0));
        let end = self.arithmetic(Arithmetic::ShiftLeft, entry, 3);
        let (place, after) =
            (self.arithmetic(Arithmetic::Sub, end, 8), self.arithmetic(Arithmetic::Add, keys, end));
        let found = self.load_word(Address(after, -8));
        let found = self.select(Test::Equal(entry, 0.into()), key, found);
        let (place, done) = (self.typed(place, Class::INT.into()), self.new_label());
        self.when(Condition::Test(Test::Equal(found, key)), |it| it.jump(done, place))?;
        self.function.blocks[self.path.block].is_cold = true;
        let place = self.call_helper("dict_find", &[dict.into(), key.into()]);
        place.and_then(|place| self.jump::<()>(done, place));
        self.bind(done)
    }

    /// The value at `place`, or `default` if there is none, without a branch.
    pub(super) fn value_or(&mut self, [dict, place, default]: [Operand; 3]) -> Option<Operand> {
        let (dict, place) = (self.real_of(dict, Kind::Dict)?, self.real_of(place, Kind::Int)?);
        let (is_found, default) =
            (Test::LessUnsigned(place, self.length(dict)), self.real(default));
        let place = self.select(is_found, place, 0.into());
        let address = self.unchecked_address(dict, place, 1);
        let value = self.load_word(address);
        let value = self.select(is_found, value, default);
        Some(self.typed(value, self.any()))
    }
}
