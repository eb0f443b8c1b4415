//! Makes the objects that could not stay virtual.

use super::condition::Condition;
use super::state::{At, Creation, Label, Lowering, Operand, Virtual};
use super::unit::Purpose;
use crate::exit::Exit;
use crate::ir::{Arg, Arithmetic, Test};
use crate::runtime::heap::ARENA;
use crate::runtime::image::resume_point;
use crate::value::{Callable, Class, PAIR_BIAS, PAIR_RANGE, PAIR_TAG, Value};

impl Lowering<'_, '_> {
    /// The word of `operand`, which may then go anywhere.
    pub(super) fn real(&mut self, operand: Operand) -> Arg {
        match operand {
            Operand::Constant(value) => {
                self.unit.escaped.extend(self.unit.callable(value));
                value.into()
            }
            Operand::Temp(temp) => temp.into(),
            Operand::Virtual(id) => self.make(self.virtuals[id].clone()),
        }
    }

    pub(super) fn reals(&mut self, operands: &[Operand]) -> Vec<Arg> {
        operands.iter().map(|&operand| self.real(operand)).collect()
    }

    /// A virtual object that can change. It is made at once if an earlier try has used it twice.
    pub(super) fn new_changing(
        &mut self,
        at: At,
        object: impl FnOnce(Creation) -> Virtual,
    ) -> Operand {
        self.serial += 1;
        let creation = Creation { site: self.site(at), serial: self.serial };
        let operand = self.new_virtual(object(creation));
        if self.lessons.eager.contains(&creation.site) {
            self.real(operand).into()
        } else {
            operand
        }
    }

    /// Notes a look at such an object, which must still be as it began.
    pub(super) fn peek(&mut self, creation: Creation) {
        if self.path.spent.contains(&creation.serial) {
            self.is_stale |= self.lessons.eager.insert(creation.site);
        }
    }

    /// Notes the one use of such an object. In a loop that began after it, that would be many.
    pub(super) fn spend(&mut self, creation: Creation) {
        if self.innermost_loop > creation.serial {
            self.path.spent.push(creation.serial);
        }
        self.peek(creation);
        self.path.spent.push(creation.serial);
    }

    fn make(&mut self, object: Virtual) -> Arg {
        match object {
            Virtual::Record(class, fields) => {
                let fields = self.reals(&fields);
                self.make_record(class, &fields)
            }
            Virtual::Closure(def, captures) => {
                let captures = self.real_captures(&captures);
                self.make_function(Callable::Def(def), captures)
            }
            Virtual::Method(def, receiver) => {
                let receiver = self.real(receiver);
                self.make_function(Callable::Method(def), vec![receiver])
            }
            Virtual::Generator(def, captures, parameters, creation) => {
                self.spend(creation);
                self.unit.generators.insert(def);
                let start = resume_point(self.unit.function(Purpose::Def(def)), 0);
                let words = [self.real_captures(&captures), self.reals(&parameters)].concat();
                let header = [Value::int(def.into()), Value::NONE].map(Arg::from);
                let generator = self.new_object(Class::GENERATOR.tag(), &header);
                let frame = [&[start.into(), Value::NONE.into(), generator], &*words].concat();
                let frame = self.new_object(Class::FRAME.tag(), &frame);
                self.store_slot(generator, 1, frame);
                generator
            }
            Virtual::Keywords(entries, creation) => {
                self.spend(creation);
                let dict = self.new_dict(Class::DICT.tag(), &[]).unwrap_or(Operand::NONE);
                // These can only run out of memory, which no handler catches.
                let handler = self.handler.take();
                for (name, value) in entries {
                    self.call_helper("dict_set", &[dict, Operand::Constant(name), value]);
                }
                self.handler = handler;
                self.real(dict)
            }
        }
    }

    fn make_function(&mut self, callable: Callable, mut words: Vec<Arg>) -> Arg {
        self.unit.escaped.insert(callable);
        words.insert(0, callable.word().into());
        self.make_record(Class::FUNCTION, &words)
    }

    fn make_record(&mut self, class: Class, fields: &[Arg]) -> Arg {
        let tag = self.unit.tag(class);
        let constants: Option<Vec<Value>> =
            fields.iter().map(|&it| Operand::from(it).constant()).collect();
        let heap = &mut self.unit.constants.heap;
        let constant = constants.and_then(|fields| match class {
            Class::TUPLE => heap.new_tuple(&fields).ok(),
            // Python makes a new one each time, which is not equal to the last.
            Class::FUNCTION => None,
            _ => heap.new_object(tag.with_words(fields.len() as u16), &fields).ok(),
        });
        match (constant, class, fields) {
            (Some(constant), ..) => constant.into(),
            (_, Class::TUPLE, &[first, second]) => self.make_pair(first, second),
            (_, Class::TUPLE, _) => self.new_sequence(tag, fields, fields.len()),
            _ => self.new_object(tag, fields),
        }
    }

    fn make_pair(&mut self, first: Arg, second: Arg) -> Arg {
        let (done, large) = (self.new_label(), self.new_label());
        self.pack_pair([first, second], done, large);
        if self.bind(large).is_some() {
            let may_pack = !self.join_points[done].arrivals.is_empty();
            self.function.blocks[self.path.block].is_cold |= may_pack;
            let tuple = self.new_sequence(Class::TUPLE.tag(), &[first, second], 2);
            self.jump::<()>(done, tuple.into());
        }
        let pair = self.bind(done).unwrap_or(Operand::NONE);
        self.real(pair)
    }

    /// Takes the packed word to `done`, or goes to `large` if the halves do not fit one.
    fn pack_pair(&mut self, halves: [Arg; 2], done: Label, large: Label) -> Option<()> {
        let others = self.any() - Class::INT.into();
        if halves.iter().any(|&half| self.classes_of(half.into()).is_within(others)) {
            return self.jump(large, Operand::NONE);
        }
        // An int that is in range has none of these bits once it has the bias, and no other value.
        let [a, b] =
            halves.map(|half| self.arithmetic(Arithmetic::Add, half, Value::int(PAIR_BIAS)));
        let both = self.arithmetic(Arithmetic::Or, a, b);
        let stray = self.arithmetic(Arithmetic::And, both, !((PAIR_RANGE - 1) << 3));
        self.when(Condition::Test(Test::Equal(stray, 0.into())), |it| {
            let [a, b] =
                [(a, 37), (b, 13)].map(|(half, by)| it.arithmetic(Arithmetic::ShiftLeft, half, by));
            let word = it.arithmetic(Arithmetic::Or, a, b);
            let word = it.arithmetic(Arithmetic::Or, word, PAIR_TAG);
            let pair = it.typed(word, Class::PAIR.into());
            it.jump(done, pair)
        })?;
        self.jump(large, Operand::NONE)
    }

    /// Whether a value in the heap is neither a constant nor in a cache.
    pub(super) fn is_writable(&self, object: Arg) -> Condition {
        match object {
            Arg::Temp(temp) if self.fresh.contains(&temp) => Condition::Known(true),
            _ => Condition::Test(Test::LessUnsigned(Arg::Word((ARENA as u64) << 35), object)),
        }
    }

    pub(super) fn ensure_writable(&mut self, object: Arg) -> Option<()> {
        self.guard(self.is_writable(object), true, Exit::ChangedConstant)
    }
}
