//! The primitives in which the prelude is written. Each checks all that it relies on, and a check
//! that the prelude has just made costs nothing, so no mistake there can reach stray memory.

use super::arguments::Arguments;
use super::condition::Condition;
use super::state::{At, Dest, Lowering, Operand, Virtual};
use super::unit::{Called, Purpose};
use crate::exit::Exit;
use crate::export::{Constant, ConstantId, Member, Origin};
use crate::ir::{Address, Arg, Arithmetic, Callee, End, Op, Test};
use crate::kind::Kind;
use crate::runtime::dict::Search;
use crate::runtime::heap::{ARENA, Register, TOKEN};
use crate::runtime::helpers::helper;
use crate::runtime::hook::Operator;
use crate::runtime::machine::Root;
use crate::value::{Callable, Class, Layout, PAIR_BIAS, PAIR_RANGE, Value};

/// The room of a list that begins empty.
const SPARE_ITEMS: usize = 12;

impl<'e> Lowering<'_, 'e> {
    fn primitive_name(&self, id: ConstantId) -> &'e str {
        match &self.unit.export.constants[id as usize] {
            Constant::Primitive(name) => name,
            _ => "",
        }
    }

    pub(super) fn call_primitive(
        &mut self,
        at: At,
        id: ConstantId,
        arguments: Arguments,
        dest: Dest,
    ) -> Option<()> {
        let (name, operands) = (self.primitive_name(id), &*arguments.positional);
        let value = match (name, operands) {
            _ if arguments.rest.is_some() => return self.give_up(),
            ("concatenation", tuples) => self.concatenation(tuples)?,
            ("resume", &[generator]) => {
                let generator = self.real_of(generator, Kind::Generator)?;
                return self.call_native(at, Purpose::Resume, vec![generator], dest);
            }
            ("call_with_settings", &[Operand::Constant(strategy), function, ref given @ ..]) => {
                let settings = &self.unit.target.strategies[strategy.0 as usize / 8].1;
                let offered = settings
                    .iter()
                    .map(|&(name, value)| (name, Operand::Constant(value)))
                    .collect();
                return self.call(
                    at,
                    function,
                    Arguments { offered, ..Arguments::of(given.to_vec()) },
                    dest,
                );
            }
            ("ask", &[kind, count, _, Operand::NONE]) if self.is_straight() => {
                self.call_helper("draw_face", &[kind, count])?
            }
            ("ask", _) if self.is_straight() => self.call_helper("draw_move", operands)?,
            ("ask", &[kind, count, seat, offered]) => self.ask([kind, count, seat], offered)?,
            ("rarely", []) => {
                self.pass(at)?;
                self.function.blocks[self.path.block].is_cold |=
                    self.path.block >= self.frames[at.frame].first_block;
                Operand::NONE
            }
            ("sometimes", []) => self.pass(at).map(|()| Operand::NONE)?,
            ("has_index", &[sequence, index]) => return self.test_index(sequence, index, dest),
            _ if let Some(condition) = self.condition(name, operands) => {
                let condition = self.watch(at, condition?)?;
                return self.deliver_condition(condition, dest);
            }
            _ if let Some(helper) = helper(name)
                && !matches!(helper.result, Kind::Nothing | Kind::Never) =>
            {
                let words: Vec<_> = self.reals(operands).into_iter().map(Operand::from).collect();
                let call =
                    (Called::Helper(helper.address), &*words, self.unit.classes(helper.result));
                self.memoize(at, call, |it| it.call_helper(name, &words))?
            }
            _ => self.primitive(name, operands)?,
        };
        self.deliver(at, value, dest)
    }

    /// The outer `None` is for a primitive that is no test.
    fn condition(&mut self, name: &str, operands: &[Operand]) -> Option<Option<Condition>> {
        Some(Some(match (name, operands) {
            (_, &[value]) if let Some(kind) = Kind::tested_by(name) => {
                Condition::Is(value, self.unit.classes(kind))
            }
            ("surely", &[Operand::Constant(test), value]) => {
                let Callable::Primitive(test) = self.unit.callable(test)? else { return None };
                Condition::Known(self.is_surely(value, Kind::tested_by(self.primitive_name(test))?))
            }
            ("is_constant", &[value]) => Condition::Known(value.constant().is_some()),
            ("is_virtual", &[value]) => Condition::Known(value.is_virtual()),
            ("is_written", &[value]) => Condition::Known(self.written(value).is_some()),
            ("is_monomorphic", &[value]) => {
                Condition::Known(self.classes_of(value).iter().count() == 1)
            }
            ("is_paid_for", []) => {
                self.paid_loops.extend(self.is_straight().then_some(self.innermost_loop));
                Condition::Known(true)
            }
            ("is_careful", []) => Condition::Known(self.unit.target.is_careful),
            ("has", &[value, Operand::Constant(name)]) => {
                Condition::Is(value, self.classes_with(name))
            }
            ("defines", &[value, Operand::Constant(name)]) => {
                let members = self.unit.members_named(name).iter();
                let methods = members.filter(|(_, member)| match *member {
                    Member::Method(def) => self.def(def).origin == Origin::User,
                    _ => false,
                });
                Condition::Is(value, methods.map(|&(class, _)| class).collect())
            }
            ("belongs_to", &[value, class]) => {
                let subclasses =
                    &self.unit.export.classes[usize::from(self.named_class(class)?.0)].subclasses;
                let is_opaque = Condition::Is(value, Class::OPAQUE.into());
                let condition = Condition::Is(value, subclasses.iter().copied().collect());
                return Some(self.guard(is_opaque, false, Exit::Unsupported).map(|()| condition));
            }
            ("same", &[a, b]) => self.same(a, b),
            ("below", &[a, b]) => Condition::Test(Test::Less(self.real(a), self.real(b))),
            ("is_within", &[place, length]) => {
                Condition::Test(Test::LessUnsigned(self.real(place), self.real(length)))
            }
            ("has_payload", &[value]) => {
                Condition::Test(Test::LessUnsigned(0xffff.into(), self.real(value)))
            }
            ("is_writable", &[value]) => {
                let word = self.real(value);
                self.is_writable(word)
            }
            ("overflowed", &[Operand::Temp(result)]) => Condition::Test(Test::Overflowed(result)),
            ("overflowed", &[_]) => Condition::Known(false),
            ("is_tallying", []) => {
                let effects = self.load_register(Register::Effects);
                let effects = self.arithmetic(Arithmetic::Add, effects, 1);
                self.store_register(Register::Effects, effects);
                self.is_set(Register::IsTallying)
            }
            ("searches_by_word", &[dict]) => return Some(self.searches(dict, Search::ByWord)),
            ("searches_by_scan", &[dict]) => return Some(self.searches(dict, Search::Scan)),
            ("is_tuned", []) => Condition::Known(self.is_straight()),
            _ => return None,
        }))
    }

    fn is_set(&mut self, register: Register) -> Condition {
        Condition::Test(Test::Equal(self.load_register(register), 1.into()))
    }

    /// Waits for one of so many faces or moves, and gives its index.
    fn ask(&mut self, request: [Operand; 3], offered: Operand) -> Option<Operand> {
        let is_barred = self.is_set(Register::IsBarred);
        self.guard(is_barred, false, Exit::Unsupported)?;
        self.real_of(request[1], Kind::Int)?;
        let registers = [Register::Request, Register::Count, Register::Actor].map(|it| it as usize);
        let offer = (offered != Operand::NONE).then_some((ARENA + Root::Offered as usize, offered));
        for (word, value) in registers.into_iter().zip(request).chain(offer) {
            let value = self.real(value);
            self.emit(Op::Store(Address(0.into(), 8 * word as i32), value));
        }
        let index = self.new_temp(Class::INT.into());
        self.emit(Op::Call(index, Callee::Pause, Vec::new()));
        self.restore_line();
        Some(Operand::Temp(index))
    }

    fn same(&mut self, a: Operand, b: Operand) -> Condition {
        let is_alone = |it: Value| matches!(it.layout(), Layout::SINGLETON | Layout::BOOL);
        // A function that is only compared does not escape.
        let word = |it: &mut Self, operand: Operand| {
            operand.constant().map_or_else(|| it.real(operand), Arg::from)
        };
        match (a, b) {
            _ if (self.classes_of(a) & self.classes_of(b)).is_empty() => Condition::Known(false),
            (Operand::Constant(it), other) | (other, Operand::Constant(it)) if is_alone(it) => {
                Condition::Is(other, it.class().into())
            }
            _ => Condition::Test(Test::Equal(word(self, a), word(self, b))),
        }
    }

    /// The class that a constant stands for.
    fn named_class(&self, class: Operand) -> Option<Class> {
        let Callable::Type(class) = self.unit.callable(class.constant()?)? else { return None };
        Some(Class(class))
    }

    fn primitive(&mut self, name: &str, operands: &[Operand]) -> Option<Operand> {
        Some(match (name, operands) {
            (_, &[a, b]) if let Some(operator) = name.strip_prefix("int_") => {
                self.int_arithmetic(operator, a, b)?
            }
            ("float_add", &[a, b]) => self.float_arithmetic(Arithmetic::FloatAdd, [a, b])?,
            ("float_sub", &[a, b]) => self.float_arithmetic(Arithmetic::FloatSub, [a, b])?,
            ("float_mul", &[a, b]) => self.float_arithmetic(Arithmetic::FloatMul, [a, b])?,
            ("pay_for", _) if !self.is_straight() => Operand::NONE,
            ("pay_for", &[turns]) => {
                // Such a loop never looks at the clock, so a long one is for the build that does.
                let turns = self.real_of(turns, Kind::Int)?;
                let is_short = Test::LessUnsigned(turns, Value::int(1 << 14).into());
                self.guard(Condition::Test(is_short), true, Exit::Unsupported)?;
                self.emit(Op::Tick(turns));
                Operand::NONE
            }
            ("give_up", []) => return self.give_up(),
            ("outgrow", []) => return self.end(End::Leave(Some(Exit::Overflow))),
            (_, &[value]) if let Some(kind) = Kind::named(name) => {
                self.real_of(value, kind)?.into()
            }
            ("instance", &[value, class]) if let Some(class) = self.named_class(class) => self
                .guard(Condition::Is(value, class.into()), true, Exit::Unsupported)
                .map(|()| value)?,
            ("real", &[value]) => self.real(value).into(),
            ("type_of", &[value]) => self.type_of(value)?,
            ("from_bool", &[flag]) => {
                let flag = self.real_of(flag, Kind::Bool)?;
                let count = self.select_by(flag, Value::int(1).into(), 0.into());
                self.typed(count, Class::INT.into())
            }
            ("length", &[value]) if let Some(items) = self.written(value) => {
                Operand::count(items.len())
            }
            ("length", &[value]) => {
                let value = self.real_of(value, Kind::Sized)?;
                self.length(value).into()
            }
            ("item", &[tuple, Operand::Constant(index)])
                if let Some(items) = self.written(tuple) =>
            {
                items.get(index.0 as usize / 8).copied().or_else(|| self.give_up())?
            }
            ("item", &[sequence, index]) => self.load_item(sequence, index, 0)?,
            ("value_at", &[dict, index]) => {
                self.real_of(dict, Kind::Dict)?;
                self.load_item(dict, index, 1)?
            }
            ("select", &[flag, yes, no]) => {
                let (flag, classes) =
                    (self.real_of(flag, Kind::Bool)?, self.classes_of(yes) | self.classes_of(no));
                let (yes, no) = (self.real(yes), self.real(no));
                let picked = self.select_by(flag, yes, no);
                self.typed(picked, classes)
            }
            ("scan", &[dict, key]) => self.scan(dict, key)?,
            ("probe", &[dict, key]) => self.probe(dict, key)?,
            ("value_or", &[dict, place, default]) => self.value_or([dict, place, default])?,
            ("new_dict", entries) => self.new_dict(Class::DICT.tag(), entries)?,
            ("put_value", &[dict, index, value]) => {
                self.store_item((dict, Kind::Dict), index, value)?
            }
            ("pop_first", &[list]) => self.pop(list, true)?,
            ("pop_last", &[list]) => self.pop(list, false)?,
            ("token_of", &[container]) => self.token_of(container)?,
            ("put", &[list, index, value]) => self.store_item((list, Kind::List), index, value)?,
            ("token", &[container]) => {
                let container = self.real_of(container, Kind::Watched)?;
                self.load_slot(container, TOKEN)
            }
            ("append", &[list, item]) => self.append(list, item, Operand::count(1))?,
            ("append", &[list, item, is_kept]) => {
                let count = self.primitive("from_bool", &[is_kept])?;
                self.append(list, item, count)?
            }
            ("half", &[pair, Operand::Constant(which)]) => {
                let pair = self.real_of(pair, Kind::Pair)?;
                let half = self.arithmetic(
                    Arithmetic::ShiftRight,
                    pair,
                    if which.0 == 0 { 37 } else { 13 },
                );
                let half = self.arithmetic(Arithmetic::And, half, (PAIR_RANGE - 1) << 3);
                self.int(Arithmetic::Sub, half, Value::int(PAIR_BIAS).into())
            }
            ("spread", &[sequence, Operand::Constant(count)]) => self.spread(sequence, count)?,
            ("new_list", items) => {
                let items = self.reals(items);
                let capacity = if items.is_empty() { SPARE_ITEMS } else { items.len() };
                self.new_sequence(Class::LIST.tag(), &items, capacity).into()
            }
            ("record", &[class, ref fields @ ..]) if let Some(class) = self.named_class(class) => {
                self.record(class, fields)?
            }
            ("blank", &[class]) => self.blank(class)?,
            ("new_hint", []) => Operand::Constant(
                self.unit
                    .constants
                    .heap
                    .new_object(Class::FRAME.tag().with_words(1), &[Value(0)])
                    .ok()?,
            ),
            ("hint", &[Operand::Constant(hint)]) => {
                let place = self.load_word(Address(0.into(), 8 * hint.index() as i32));
                self.typed(place, Class::INT.into())
            }
            ("set_hint", &[Operand::Constant(hint), place]) => {
                let place = self.real_of(place, Kind::Int)?;
                self.store_slot(hint.into(), 0, place);
                Operand::NONE
            }
            ("strategy_names", []) => {
                let names = self
                    .unit
                    .target
                    .strategies
                    .iter()
                    .map(|&(name, _)| Operand::Constant(name))
                    .collect();
                self.new_tuple(names)
            }
            ("keyword", &[keywords, Operand::Constant(name)])
                if let Some(entries) = self.known_keywords(keywords) =>
            {
                entries
                    .iter()
                    .find(|&&(own, _)| own == name)
                    .map_or(Operand::NONE, |&(_, value)| value)
            }
            ("keyword_count", &[keywords]) => match self.known_keywords(keywords) {
                Some(entries) => Operand::count(entries.len()),
                None => self.primitive("length", operands)?,
            },
            ("add_keywords", &[dict, keywords])
                if let Some(entries) = self.known_keywords(keywords) =>
            {
                let mut entries =
                    entries.into_iter().map(|(name, value)| [dict, Operand::Constant(name), value]);
                entries
                    .try_for_each(|entry| self.call_helper("dict_set", &entry).map(drop))
                    .map(|()| Operand::NONE)?
            }
            ("add_keywords", _) => self.call_helper("update_dict", operands)?,
            ("keyword", &[keywords, name]) => {
                self.call_helper("dict_get", &[keywords, name, Operand::NONE])?
            }
            _ => self.call_helper(name, operands)?,
        })
    }

    /// Joins tuples, which stay virtual if all are.
    fn concatenation(&mut self, tuples: &[Operand]) -> Option<Operand> {
        if let Some(parts) =
            tuples.iter().map(|&it| self.known_items(it)).collect::<Option<Vec<_>>>()
        {
            return Some(self.new_tuple(parts.concat()));
        }
        let add = Operand::count(Operator::Add as usize);
        tuples[1..]
            .iter()
            .try_fold(tuples[0], |all, &more| self.call_helper("binary", &[add, all, more]))
    }

    /// An instance that never changes: a named tuple, or else a virtual one of the prelude's.
    fn record(&mut self, class: Class, fields: &[Operand]) -> Option<Operand> {
        let tag = self.unit.tag(class);
        match tag.layout() {
            Layout::TUPLE if tag.words() == 1 => {
                let items = self.reals(fields);
                Some(self.new_sequence(tag, &items, items.len()).into())
            }
            Layout::OBJECT | Layout::DEEP_OBJECT if tag.words() == fields.len() => {
                Some(self.new_virtual(Virtual::Record(class, fields.to_vec())))
            }
            _ => self.give_up(),
        }
    }

    fn blank(&mut self, class: Operand) -> Option<Operand> {
        let Some(known) = self.named_class(class) else {
            return self.call_helper("blank_of", &[class]);
        };
        let tag = self.unit.tag(known);
        if tag.layout() == Layout::DICT {
            return self.new_dict(tag, &[]);
        }
        if matches!(known, Class::SET | Class::FROZENSET) {
            return Some(self.new_set(tag).into());
        }
        if tag.layout() == Layout::LIST {
            return Some(self.new_sequence(tag, &[], SPARE_ITEMS).into());
        }
        let is_inline =
            known.is_declared() && matches!(tag.layout(), Layout::OBJECT | Layout::DEEP_OBJECT);
        if !is_inline {
            let blank = self.call_helper("blank_of", &[class])?;
            let is_known = Condition::Is(blank, known.into());
            return self.guard(is_known, true, Exit::Unsupported).map(|()| blank);
        }
        Some(self.new_object(tag, &vec![Value::ABSENT.into(); tag.words()]).into())
    }
}
