//! Calls: inlined, direct, or through a function that tries all that may be called.

use super::arguments::Arguments;
use super::state::{At, Dest, FrameId, Lowering, Operand, Place, Virtual};
use super::unit::{Called, Purpose, Shape};
use crate::export::{Call, DefId, Member, Node, Origin};
use crate::ir::{Arg, Callee};
use crate::value::{Callable, Class};

/// A function of the user's with more nodes than this is called, unless it is given a closure.
const MAX_INLINED_NODES: u32 = 160;
/// A smaller one takes less time to work out than to look up.
const MIN_MEMOIZED_NODES: u32 = 30;
/// Once a function has this many blocks, it takes in only the prelude.
const ROOMY_BLOCKS: usize = 2500;
/// How often a function of the prelude may be inlined within itself, as `sum` is in a sum of sums.
const MAX_NESTING: usize = 6;

impl Lowering<'_, '_> {
    pub(super) fn lower_call(&mut self, at: At, call: &Call, dest: Dest) -> Option<()> {
        let Node::Attribute(object, name, None) = self.unit.export.nodes[call.function as usize]
        else {
            let function = self.value(at.frame, call.function)?;
            let arguments = self.evaluate_arguments(at, call)?;
            return self.call(at, function, arguments, dest);
        };
        let (object, name) = (self.value(at.frame, object)?, self.unit.constants[name]);
        let cases = self.cases(object, name);
        // Python finds the method before it works out the arguments, which may change a slot.
        if cases
            .iter()
            .any(|(member, _)| matches!(member, Member::Slot { .. } | Member::Property(..)))
        {
            let function =
                self.gather(|it, dest| it.get_attribute(at, object, name, None, dest))?;
            let arguments = self.evaluate_arguments(at, call)?;
            return self.call(at, function, arguments, dest);
        }
        let arguments = self.evaluate_arguments(at, call)?;
        // A large method is inlined only where at most two can be meant.
        let are_few =
            cases.iter().filter(|(member, _)| !matches!(member, Member::Unsupported(_))).count()
                <= 2;
        cases.into_iter().try_for_each(|(member, condition)| {
            self.in_case(at, condition, |it| {
                let function = it.member_value(at, object, member)?;
                let was_polymorphic = std::mem::replace(&mut it.is_polymorphic, !are_few);
                it.call(at, function, arguments.clone(), dest);
                it.is_polymorphic = was_polymorphic;
                None
            })
        })?;
        self.give_up()
    }

    /// Calls one of the prelude's functions that the compiler knows by name.
    pub(super) fn call_support(
        &mut self,
        at: At,
        name: &str,
        arguments: Vec<Operand>,
        dest: Dest,
    ) -> Option<()> {
        self.call(at, Operand::Constant(self.unit.support(name)), Arguments::of(arguments), dest)
    }

    /// The same, and goes on with its result.
    pub(super) fn ask_support(
        &mut self,
        at: At,
        name: &str,
        arguments: Vec<Operand>,
    ) -> Option<Operand> {
        self.gather(|it, dest| it.call_support(at, name, arguments, dest))
    }

    pub(super) fn call(
        &mut self,
        at: At,
        function: Operand,
        arguments: Arguments,
        dest: Dest,
    ) -> Option<()> {
        match (self.as_virtual(function), function.constant().and_then(|it| self.unit.callable(it)))
        {
            (Some(Virtual::Closure(def, captures)), _) => {
                self.call_def(at, *def, captures.clone(), arguments, dest)
            }
            (Some(&Virtual::Method(def, receiver)), _) => {
                self.call_def(at, def, Vec::new(), arguments.after(receiver), dest)
            }
            (_, Some(callable)) => {
                let word = Arg::from(function.constant()?);
                self.call_as(at, word, callable, arguments, dest)
            }
            _ => self.dispatch(at, function, arguments, dest),
        }
    }

    /// Calls a function or a class whose first slot is known to be `callable`.
    pub(super) fn call_as(
        &mut self,
        at: At,
        word: Arg,
        callable: Callable,
        arguments: Arguments,
        dest: Dest,
    ) -> Option<()> {
        match callable {
            Callable::Def(def) => {
                let words: Vec<_> = (1..=self.def(def).captures.len())
                    .map(|slot| self.load_slot(word, slot))
                    .collect();
                self.call_def(at, def, self.places_of(def, &words), arguments, dest)
            }
            Callable::Method(def) => {
                let receiver = self.load_slot(word, 1);
                self.call_def(at, def, Vec::new(), arguments.after(receiver), dest)
            }
            Callable::Type(class) => {
                let info = &self.unit.export.classes[usize::from(class)];
                let Some(constructor) = info.constructor else { return self.give_up() };
                self.call(
                    at,
                    self.constant(constructor),
                    arguments.after(self.constant(info.object)),
                    dest,
                )
            }
            Callable::Primitive(id) => self.call_primitive(at, id, arguments, dest),
        }
    }

    pub(super) fn call_def(
        &mut self,
        at: At,
        def: DefId,
        captures: Vec<Place>,
        arguments: Arguments,
        dest: Dest,
    ) -> Option<()> {
        let most_nodes = if std::mem::take(&mut self.is_polymorphic) {
            MAX_INLINED_NODES / 4
        } else {
            MAX_INLINED_NODES
        };
        let (own, mut parameters) =
            (self.def(def), self.bind_arguments(at, def, &captures, arguments)?);
        if own.yields > 0 {
            if let Some(items) = own.iterated.map(|place| &mut parameters[place])
                && self.unrolled(*items).is_none()
                && !matches!(self.as_virtual(*items), Some(Virtual::Generator(..)))
            {
                *items = self.ask_support(At { node: !at.node, ..at }, "iterate", vec![*items])?;
            }
            let generator = self.new_changing(at, |creation| {
                Virtual::Generator(def, captures, parameters, creation)
            });
            return self.deliver(at, generator, dest);
        }
        let is_word = |&it: &Operand| !it.is_virtual() || self.classes_of(it).has(Class::PAIR);
        let may_memoize = own.origin == Origin::User
            && own.size >= MIN_MEMOIZED_NODES
            && captures.is_empty()
            && parameters.iter().all(is_word)
            && self.may_inline(at, def);
        if may_memoize && self.is_worth_memoizing(at, Called::Def(def)) {
            let words: Vec<_> = self.reals(&parameters).into_iter().map(Operand::from).collect();
            let result = self.memoize(at, (Called::Def(def), &words, self.any()), |it| {
                it.gather(|it, dest| it.enter(at, (def, most_nodes), captures, &words, dest))
            })?;
            return self.deliver(at, result, dest);
        }
        self.enter(at, (def, most_nodes), captures, &parameters, dest)
    }

    /// Inlines a definition if that gains, as it does with at most `most_nodes`, and else calls it.
    fn enter(
        &mut self,
        at: At,
        (def, most_nodes): (DefId, u32),
        captures: Vec<Place>,
        parameters: &[Operand],
        dest: Dest,
    ) -> Option<()> {
        let own = self.def(def);
        let has_code = |&it: &Operand| {
            matches!(self.as_virtual(it), Some(Virtual::Closure(..) | Virtual::Generator(..)))
        };
        // An entry has no other work than to call it.
        let gains = own.size <= most_nodes && !self.is_watching()
            || self.frames[at.frame].depth == 0 && self.is_entry
            || parameters.iter().any(has_code)
            || captures.iter().any(|place| matches!(place, Place::Slot(_)));
        if self.may_inline(at, def) && (own.origin != Origin::User || gains && self.has_room()) {
            let frame = self.new_frame(at, def, captures, parameters);
            if own.origin == Origin::Prelude || !self.unit.target.is_careful {
                return self.run_frame(frame, def, dest);
            }
            let line = self.path.line;
            let result = self.gather(|it, dest| it.run_frame(frame, def, dest))?;
            self.note_line(line);
            return self.deliver(at, result, dest);
        }
        let words = [self.real_captures(&captures), self.reals(parameters)].concat();
        self.call_native(at, Purpose::Def(def), words, dest)
    }

    pub(super) fn run_frame(&mut self, frame: FrameId, def: DefId, dest: Dest) -> Option<()> {
        self.frames[frame].labels.push((0, dest));
        self.lower(frame, self.def(def).body, dest)
    }

    pub(super) fn has_room(&self) -> bool {
        self.function.blocks.len() < ROOMY_BLOCKS
    }

    pub(super) fn may_inline(&self, at: At, def: DefId) -> bool {
        let callers = std::iter::successors(Some(at.frame), |&frame| self.frames[frame].caller);
        let nesting = callers.filter(|&frame| self.frames[frame].def == Some(def)).count();
        match self.def(def).origin {
            Origin::User => nesting == 0,
            Origin::Prelude | Origin::Comprehension => nesting < MAX_NESTING,
            Origin::Outlined => false,
        }
    }

    pub(super) fn call_native(
        &mut self,
        at: At,
        purpose: Purpose,
        words: Vec<Arg>,
        dest: Dest,
    ) -> Option<()> {
        self.function.frames = self.function.frames.max(self.frames[at.frame].depth);
        let callee = Callee::Function(self.unit.function(purpose));
        let result = self.emit_call(callee, words, self.any())?;
        self.deliver(at, result, dest)
    }

    fn dispatch(
        &mut self,
        at: At,
        function: Operand,
        arguments: Arguments,
        dest: Dest,
    ) -> Option<()> {
        let Arguments { positional, rest, named, keywords, offered } = arguments;
        let ((names, named), (settings, offered)): ((_, Vec<_>), (_, Vec<_>)) =
            (named.into_iter().unzip(), offered.into_iter().unzip());
        let shape = Shape {
            positional: positional.len(),
            has_rest: rest.is_some(),
            named: names,
            has_keywords: keywords.is_some(),
            offered: settings,
        };
        let operands = [
            vec![function],
            positional,
            Vec::from_iter(rest),
            named,
            Vec::from_iter(keywords),
            offered,
        ];
        let words = self.reals(&operands.concat());
        self.call_native(at, Purpose::Dispatch(shape), words, dest)
    }
}
