//! Turns an export into functions of words, by partial evaluation.
//!
//! Each function is run on what is known before the game runs: constants, the classes that tests
//! have shown, and virtual objects, such as tuples, closures and generators that need never be made.
//! The prelude is inlined, so that of each of its operators only the cases that can occur are left.

mod arguments;
mod attributes;
mod calls;
mod condition;
mod containers;
mod emit;
mod flow;
mod memoize;
mod nodes;
mod numbers;
mod objects;
mod primitives;
mod profile;
mod sequences;
mod state;
mod unit;
mod variables;

use self::arguments::Arguments;
use self::condition::Condition;
use self::state::{At, Dest, Lessons, Lowering, Operand};
use self::unit::Shape;
pub(crate) use self::unit::{Profile, Purpose, Trust, Unit};
use crate::exit::Exit;
use crate::export::DefId;
use crate::ir::{Arg, Callee, End, Function, Test};
use crate::kind::Kind;
use crate::passes::simplify;
use crate::value::{Callable, Class, Value};

/// Where a function begins.
const START: At = At { frame: 0, node: 0 };

/// Lowers each function that `unit` has been asked for, and all that those need.
pub(crate) fn lower_all(unit: &mut Unit<'_>) -> Vec<Function> {
    let mut functions: Vec<Function> = Vec::new();
    // For each, how much had escaped when it was lowered, if it must know of all that has.
    let mut seen: Vec<Option<usize>> = Vec::new();
    loop {
        let escaped = |unit: &Unit<'_>, id: usize| match unit.purposes[id] {
            Purpose::Dispatch(_) => Some(unit.escaped.len()),
            Purpose::Resume => Some(unit.generators.len()),
            _ => None,
        };
        // Those that dispatch are left until nothing else is.
        for id in functions.len()..unit.purposes.len() {
            seen.push(escaped(unit, id).map(|_| usize::MAX));
            functions.push(if seen[id].is_some() { Function::default() } else { lower(unit, id) });
        }
        if functions.len() == unit.purposes.len() {
            let Some(id) = (0..functions.len()).find(|&id| seen[id] != escaped(unit, id)) else {
                return functions;
            };
            seen[id] = escaped(unit, id);
            functions[id] = lower(unit, id);
        }
    }
}

fn lower(unit: &mut Unit<'_>, id: usize) -> Function {
    let (purpose, mut lessons) = (unit.purposes[id].clone(), Lessons::default());
    loop {
        let mut lowering = Lowering::new(unit, &mut lessons);
        lowering.lower_function(&purpose);
        if !lowering.is_stale {
            let mut function = Function { temps: lowering.classes.len(), ..lowering.function };
            simplify(&mut function);
            return function;
        }
    }
}

impl Lowering<'_, '_> {
    fn lower_function(&mut self, purpose: &Purpose) -> Option<()> {
        self.new_block();
        let result = self.gather(|it, dest| match *purpose {
            Purpose::Def(def) => it.lower_def(def, dest),
            Purpose::Entry { function, leading, arguments } => {
                it.is_entry = true;
                let given = it.parameters(3).into_iter().take(arguments);
                let given = leading.map(Operand::Constant).into_iter().chain(given).collect();
                it.call(START, Operand::Constant(function), Arguments::of(given), dest)
            }
            Purpose::Dispatch(ref shape) => it.lower_dispatch(shape, dest),
            Purpose::Resume => it.lower_resume(dest),
        })?;
        let result = match self.generator {
            Some(generator) => {
                self.store_slot(generator.into(), 1, Value::NONE.into());
                Value::ABSENT.into()
            }
            None => self.real(result),
        };
        self.end(End::Return(result))
    }

    fn parameters(&mut self, count: usize) -> Vec<Operand> {
        (0..count).map(|_| Operand::Temp(self.new_parameter(0, self.any()))).collect()
    }

    fn lower_def(&mut self, def: DefId, dest: Dest) -> Option<()> {
        let own = self.def(def);
        self.function.is_generator = own.yields > 0;
        self.generator =
            self.function.is_generator.then(|| self.new_parameter(0, Class::GENERATOR.into()));
        let captures = self.parameters(own.captures.len());
        let parameters = self.parameters(
            own.parameters.len() + usize::from(own.takes_rest) + usize::from(own.takes_keywords),
        );
        let frame = self.new_frame(START, def, self.places_of(def, &captures), &parameters);
        self.run_frame(frame, def, dest)
    }

    fn lower_dispatch(&mut self, shape: &Shape, dest: Dest) -> Option<()> {
        let function = self.parameters(1)[0];
        let named = |it: &mut Self, names: &[Value]| {
            names.iter().copied().zip(it.parameters(names.len())).collect()
        };
        let arguments = Arguments {
            positional: self.parameters(shape.positional),
            rest: self.parameters(shape.has_rest.into()).pop(),
            named: named(self, &shape.named),
            keywords: self.parameters(shape.has_keywords.into()).pop(),
            offered: named(self, &shape.offered),
        };
        let is_callable = Condition::Is(
            function,
            self.unit.classes(Kind::Function) | self.unit.classes(Kind::Type),
        );
        self.when(is_callable, |it| {
            let word = it.real(function);
            let first_slot = it.load_slot(word, 0);
            let (key, callables) =
                (it.real(first_slot), Vec::from_iter(it.unit.escaped.iter().copied()));
            it.search(key, &callables, Callable::word, &mut |it, callable| {
                it.is_polymorphic = true;
                let at = At { node: callable.word().0 as u32, ..START };
                it.call_as(at, word, callable, arguments.clone(), dest)
            })
        })?;
        for (member, condition) in self.cases(function, self.unit.support("__call__")) {
            self.when(condition, |it| {
                let method = it.member_value(START, function, member)?;
                it.call(START, method, arguments.clone(), dest)
            })?;
        }
        self.give_up()
    }

    /// A generator has the number of its definition, and then a frame. It has `None` instead once it
    /// has ended, and nothing while it runs.
    fn lower_resume(&mut self, dest: Dest) -> Option<()> {
        let generator = Arg::from(self.new_parameter(0, Class::GENERATOR.into()));
        let frame = self.load_slot(generator, 1);
        self.when(Condition::Is(frame, Class::NONE.into()), |it| {
            it.deliver(START, Operand::ABSENT, dest)
        })?;
        self.guard(Condition::Is(frame, Class::FRAME.into()), true, Exit::Unsupported)?;
        self.ensure_writable(generator)?;
        self.store_slot(generator, 1, Value::ABSENT.into());
        let def = self.load_slot(generator, 0);
        let (key, frame, defs) = (
            self.real(def),
            self.real(frame),
            Vec::from_iter(self.unit.generators.iter().copied()),
        );
        self.search(key, &defs, |def| Value::int(def.into()), &mut |it, def| {
            let callee = Callee::Resume(it.unit.function(Purpose::Def(def)));
            let item = it.emit_call(callee, vec![frame], it.any())?;
            it.deliver(START, item, dest)
        })
    }

    /// Does `work` for the one of the sorted `cases` whose word is `key`.
    fn search<T: Copy>(
        &mut self,
        key: Arg,
        cases: &[T],
        word: fn(T) -> Value,
        work: &mut dyn FnMut(&mut Self, T) -> Option<()>,
    ) -> Option<()> {
        if let [] | [_] | [_, _] = cases {
            for &case in cases {
                self.when(Condition::Test(Test::Equal(key, word(case).into())), |it| {
                    work(it, case)
                })?;
            }
            return self.give_up();
        }
        let (low, high) = cases.split_at(cases.len() / 2);
        self.when(Condition::Test(Test::Less(key, word(high[0]).into())), |it| {
            it.search(key, low, word, work)
        })?;
        self.search(key, high, word, work)
    }
}
