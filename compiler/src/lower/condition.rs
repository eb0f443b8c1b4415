//! Branches, and what they teach of a value's class.

use super::state::{Lowering, Operand, Path, Virtual};
use crate::exit::Exit;
use crate::ir::{Arg, Arithmetic, Edge, End, Op, Temp, Test};
use crate::kind::{Classes, Kind};
use crate::value::{Class, Layout, TAGGED, Value};

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Known(bool),
    Test(Test),
    Is(Operand, Classes),
}

/// A test, whether it holds where the condition does, and what each outcome shows of a temporary.
type Decided = (Test, bool, Option<(Temp, [Classes; 2])>);

impl Lowering<'_, '_> {
    pub(super) fn classes_of(&self, operand: Operand) -> Classes {
        self.classes_on(&self.path, operand)
    }

    pub(super) fn classes_on(&self, path: &Path, operand: Operand) -> Classes {
        match operand {
            Operand::Constant(value) => value.class().into(),
            Operand::Temp(temp) => path.fact(temp).unwrap_or(self.classes[temp.0 as usize]),
            Operand::Virtual(id) => match &self.virtuals[id] {
                Virtual::Record(Class::TUPLE, items)
                    if items.len() == 2
                        && items.iter().all(|&it| self.classes_on(path, it).has(Class::INT)) =>
                {
                    self.unit.classes(Kind::PlainTuple)
                }
                Virtual::Record(class, _) => (*class).into(),
                Virtual::Closure(..) | Virtual::Method(..) => Class::FUNCTION.into(),
                Virtual::Generator(..) => Class::GENERATOR.into(),
                Virtual::Keywords(..) => Class::DICT.into(),
            },
        }
    }

    pub(super) fn is_surely(&self, operand: Operand, kind: Kind) -> bool {
        self.classes_of(operand).is_within(self.unit.classes(kind))
    }

    /// Gives the outcome instead, if that is known.
    fn decide(&mut self, condition: Condition) -> Result<Decided, bool> {
        match condition {
            Condition::Known(holds) => Err(holds),
            Condition::Test(test) => match test {
                Test::Equal(a, b) if a == b => Err(true),
                Test::Equal(Arg::Word(_), Arg::Word(_)) => Err(false),
                Test::Less(Arg::Word(a), Arg::Word(b)) => Err((a as i64) < b as i64),
                Test::LessUnsigned(Arg::Word(a), Arg::Word(b)) => Err(a < b),
                _ => Ok((test, true, None)),
            },
            Condition::Is(operand, wanted) => {
                let possible = self.classes_of(operand);
                let (yes, no) = (possible & wanted, possible - wanted);
                if yes.is_empty() || no.is_empty() {
                    return Err(no.is_empty());
                }
                match self.real(operand) {
                    Arg::Word(word) => Err(wanted.has(Value(word).class())),
                    Arg::Temp(temp) => {
                        let (test, sense) = match self.tested.get(&temp) {
                            Some(&(test, sense)) => (test, sense == yes.has(Class::TRUE)),
                            None => self.class_test(temp, yes, no),
                        };
                        Ok((test, sense, Some((temp, [yes, no]))))
                    }
                }
            }
        }
    }

    /// The cheapest test that tells these two sets apart, and whether it holds for the first.
    fn class_test(&mut self, word: Temp, yes: Classes, no: Classes) -> (Test, bool) {
        let masks = (0..8).map(|bit| 1 << bit).chain([0xff, u32::MAX, 0xffff]);
        for mask in masks.chain([self.shared_bits(yes), self.shared_bits(no)]) {
            for (holding, others, sense) in [(yes, no, true), (no, yes, false)] {
                let are = self.fixed_bits(holding.iter().next().unwrap_or(Class::INT)).1 & mask;
                let all_match = holding.iter().map(|class| self.fixed_bits(class));
                let none_match = others.iter().map(|class| self.fixed_bits(class));
                if all_match.clone().all(|(fixed, bits)| mask & !fixed == 0 && bits & mask == are)
                    && none_match.clone().all(|(fixed, bits)| (bits ^ are) & mask & fixed != 0)
                {
                    return (Test::Bits { word: word.into(), mask, are }, sense);
                }
            }
        }
        (self.class_lookup(word.into(), yes, (yes | no).has(Class::INT)), false)
    }

    /// The bits of the lower half that are the same in all values of a class, and what they are.
    fn fixed_bits(&self, class: Class) -> (u32, u32) {
        let tag = self.unit.tag(class);
        let has_size = matches!(class, Class::FUNCTION | Class::FRAME | Class::LARGE_INT);
        let fixed = match tag.layout() {
            Layout::INT => 7,
            Layout::PAIR | Layout::SHORT_TEXT => 0xffff,
            _ if has_size => 0xffff,
            _ => u32::MAX,
        };
        (fixed, tag.0)
    }

    /// The bits of the layout on which all these classes agree.
    fn shared_bits(&self, classes: Classes) -> u32 {
        let mut all = classes.iter().map(|class| self.fixed_bits(class));
        let (fixed, first) = all.next().unwrap_or_default();
        all.fold(fixed & 0xff, |shared, (fixed, bits)| shared & fixed & !(bits ^ first))
    }

    /// A word whose lowest byte is the value's class.
    pub(super) fn class_number(&mut self, word: Arg, may_be_int: bool) -> Arg {
        let class = self.arithmetic(Arithmetic::ShiftRight, word, 8);
        let is_int = Test::Bits { word, mask: TAGGED.into(), are: 0 };
        if may_be_int { self.select(is_int, 0.into(), class) } else { class }
    }

    /// A test that holds unless the value's class is among `classes`.
    fn class_lookup(&mut self, word: Arg, classes: Classes, may_be_int: bool) -> Test {
        let class = self.class_number(word, may_be_int);
        let mut table = Arg::Word(classes.0 as u64);
        if self.unit.constants.tags.len() > 64 {
            let is_low = Test::Bits { word: class, mask: 64, are: 0 };
            table = self.select(is_low, table, Arg::Word((classes.0 >> 64) as u64));
        }
        Test::Bits { word: self.arithmetic(Arithmetic::ShiftRight, table, class), mask: 1, are: 0 }
    }

    pub(super) fn select(&mut self, test: Test, yes: Arg, no: Arg) -> Arg {
        let result = self.new_temp(Classes(0));
        self.emit(Op::Select(result, test, yes, no));
        result.into()
    }

    /// `yes` where the bool `flag` is true, and else `no`.
    pub(super) fn select_by(&mut self, flag: Arg, yes: Arg, no: Arg) -> Arg {
        match self.decide(Condition::Is(flag.into(), Class::TRUE.into())) {
            Err(holds) => {
                if holds {
                    yes
                } else {
                    no
                }
            }
            Ok((test, true, _)) => self.select(test, yes, no),
            Ok((test, false, _)) => self.select(test, no, yes),
        }
    }

    pub(super) fn as_bool(&mut self, condition: Condition) -> Operand {
        match self.decide(condition) {
            Err(holds) => Operand::Constant(Value::bool(holds)),
            Ok((test, sense, _)) => {
                let word = self.select(test, Value::bool(sense).into(), Value::bool(!sense).into());
                // The test's own words may be no values, so no frame must have to keep them.
                if let Arg::Temp(temp) = word
                    && self.is_straight()
                    && !self.function.is_generator
                {
                    self.tested.insert(temp, (test, sense));
                }
                self.typed(word, self.unit.classes(Kind::Bool))
            }
        }
    }

    /// Ends the current path, and gives the ones on which `test` holds and on which it does not.
    pub(super) fn branch(&mut self, test: Test) -> [Path; 2] {
        let (yes, no) = (self.new_block(), self.new_block());
        self.end::<()>(End::Branch(test, Edge::to(yes), Edge::to(no)));
        let path = std::mem::take(&mut self.path);
        [Path { block: yes, ..path.clone() }, Path { block: no, ..path }]
    }

    /// The same, but without a path that cannot be taken.
    fn fork(&mut self, condition: Condition) -> [Option<Path>; 2] {
        match self.decide(condition) {
            Err(true) => [Some(std::mem::take(&mut self.path)), None],
            Err(false) => [None, Some(std::mem::take(&mut self.path))],
            Ok((test, sense, shown)) => {
                let mut paths = self.branch(test);
                paths.rotate_left(usize::from(!sense));
                if let Some((temp, classes)) = shown {
                    paths
                        .iter_mut()
                        .zip(classes)
                        .for_each(|(path, classes)| path.learn(temp, classes));
                }
                paths.map(Some)
            }
        }
    }

    /// Does `work`, which ends its path, where `condition` holds, and goes on where it does not.
    pub(super) fn when(
        &mut self,
        condition: Condition,
        work: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let [yes, no] = self.fork(condition);
        if let Some(path) = yes {
            self.path = path;
            work(self);
        }
        no.map(|path| self.path = path)
    }

    /// Goes on where `condition` comes out as `wanted`, and else leaves the function.
    pub(super) fn guard(&mut self, condition: Condition, wanted: bool, exit: Exit) -> Option<()> {
        match self.decide(condition) {
            Err(holds) if holds == wanted => {}
            Err(_) => return self.end(End::Leave(Some(exit))),
            Ok((test, sense, shown)) => {
                self.emit(Op::Guard(test, sense == wanted, Some(exit)));
                shown.into_iter().for_each(|(temp, classes)| {
                    self.path.learn(temp, classes[usize::from(!wanted)])
                });
            }
        }
        Some(())
    }

    /// The word of `operand`, on the path on which it is of this kind.
    pub(super) fn real_of(&mut self, operand: Operand, kind: Kind) -> Option<Arg> {
        let word = self.real(operand);
        let condition = Condition::Is(word.into(), self.unit.classes(kind));
        self.guard(condition, true, Exit::Unsupported).map(|()| word)
    }

    /// Goes on where a slot or a variable was set.
    pub(super) fn present(&mut self, operand: Operand) -> Option<Operand> {
        let is_absent = Condition::Is(operand, Class::ABSENT.into());
        self.guard(is_absent, false, Exit::Unsupported).map(|()| operand)
    }
}
