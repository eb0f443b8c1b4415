//! Lowers each kind of node.

use super::condition::Condition;
use super::state::{At, Consumer, Dest, FrameId, Label, Lowering, Operand, Place, Virtual};
use crate::export::{Local, Node, NodeId, Origin};
use crate::ir::Op;
use crate::kind::Kind;
use crate::value::{Class, Value};

/// The most times that the body of a loop is written out.
const MAX_COPIES: usize = 4;

impl Lowering<'_, '_> {
    /// Ends the current path, and all that branch from it, by taking the node's value to `dest`.
    pub(super) fn lower(&mut self, frame: FrameId, node: NodeId, dest: Dest) -> Option<()> {
        let at = At { frame, node };
        let value = match self.unit.export.nodes[node as usize] {
            Node::Constant(id) => self.constant(id),
            Node::Get(local) => self.read(frame, local)?,
            Node::Set(local, value) => {
                let value = self.value(frame, value)?;
                self.write(frame, local, value).map(|()| value)?
            }
            Node::Sequence(ref nodes) => match nodes.split_last() {
                None => Operand::NONE,
                Some((&last, others)) => {
                    others.iter().try_for_each(|&node| self.effect(frame, node))?;
                    return self.lower(frame, last, dest);
                }
            },
            Node::If(test, then, otherwise) => {
                let [yes, no] = self.test(frame, test);
                self.bind(yes).and_then(|_| self.lower(frame, then, dest));
                return self.bind(no).and_then(|_| self.lower(frame, otherwise, dest));
            }
            Node::And(first, second) => {
                return self.short_circuit(at, [first, second], false, dest);
            }
            Node::Or(first, second) => return self.short_circuit(at, [first, second], true, dest),
            Node::Not(operand) => return self.negate(at, operand, dest),
            Node::Block(label, body) => {
                self.frames[frame].labels.push((label, dest));
                self.lower(frame, body, dest);
                self.frames[frame].labels.pop();
                return None;
            }
            Node::Leave(label, value) => return self.leave(frame, label, value),
            Node::Loop(body) => return self.lower_loop(at, body),
            Node::For(variable, items, body) => {
                let items = self.value(frame, items)?;
                self.lower_for(
                    at,
                    items,
                    Consumer { frame, variable, body, handler: self.handler },
                )?;
                Operand::NONE
            }
            Node::Yield(item) => {
                let item = self.value(frame, item)?;
                self.lower_yield(frame, item).map(|()| Operand::NONE)?
            }
            Node::Try(body, handler) => return self.lower_try(frame, body, handler, dest),
            Node::Tuple(ref items) => {
                let items = self.values(frame, items)?;
                self.new_tuple(items)
            }
            Node::Closure(def, ref locals, ref defaults) => {
                let defaults = self.values(frame, defaults)?;
                let mut captures = self.capture(frame, def, locals)?;
                captures.extend(defaults.into_iter().map(Place::Fixed));
                self.new_virtual(Virtual::Closure(def, captures))
            }
            Node::Call(ref call) => return self.lower_call(at, call, dest),
            Node::Attribute(object, name, default) => {
                let object = self.value(frame, object)?;
                return self.get_attribute(at, object, self.unit.constants[name], default, dest);
            }
            Node::SetAttribute(object, name, value, is_forced) => {
                let (value, object) = (self.value(frame, value)?, self.value(frame, object)?);
                self.set_attribute(at, object, self.unit.constants[name], value, is_forced)?;
                Operand::NONE
            }
            Node::Line(file, line) => {
                self.note_line(u64::from(file) << 32 | u64::from(line));
                Operand::NONE
            }
            Node::Unsupported(reason) => {
                self.call_helper("state_reason", &[self.constant(reason)])?
            }
        };
        self.deliver(at, value, dest)
    }

    pub(super) fn value(&mut self, frame: FrameId, node: NodeId) -> Option<Operand> {
        match self.unit.export.nodes[node as usize] {
            Node::Constant(id) => Some(self.constant(id)),
            Node::Get(local) => self.read(frame, local),
            _ => self.gather(|it, dest| it.lower(frame, node, dest)),
        }
    }

    pub(super) fn values(&mut self, frame: FrameId, nodes: &[NodeId]) -> Option<Vec<Operand>> {
        nodes.iter().map(|&node| self.value(frame, node)).collect()
    }

    pub(super) fn effect(&mut self, frame: FrameId, node: NodeId) -> Option<()> {
        let label = self.new_label();
        self.lower(frame, node, Dest::Effect(label));
        self.bind(label).map(drop)
    }

    /// Gives the labels that control reaches if the node is true, and if it is false.
    fn test(&mut self, frame: FrameId, node: NodeId) -> [Label; 2] {
        let (yes, no) = (self.new_label(), self.new_label());
        self.lower(frame, node, Dest::Test(yes, no));
        [yes, no]
    }

    /// `or` if the first operand `settles_if` true, and else `and`.
    fn short_circuit(
        &mut self,
        at: At,
        [first, second]: [NodeId; 2],
        settles_if: bool,
        dest: Dest,
    ) -> Option<()> {
        let unsettled = self.new_label();
        let towards = |settled| {
            if settles_if { Dest::Test(settled, unsettled) } else { Dest::Test(unsettled, settled) }
        };
        match dest {
            Dest::Test(yes, no) => {
                _ = self.lower(at.frame, first, towards(if settles_if { yes } else { no }))
            }
            Dest::Effect(done) => _ = self.lower(at.frame, first, towards(done)),
            Dest::Value(done) => {
                let (settled, value) = (self.new_label(), self.value(at.frame, first)?);
                self.deliver(at, value, towards(settled));
                self.bind(settled).and_then(|_| self.jump::<()>(done, value));
            }
        }
        self.bind(unsettled)?;
        self.lower(at.frame, second, dest)
    }

    fn negate(&mut self, at: At, operand: NodeId, dest: Dest) -> Option<()> {
        if let Dest::Test(yes, no) = dest {
            return self.lower(at.frame, operand, Dest::Test(no, yes));
        }
        let (value, labels) =
            (self.value(at.frame, operand)?, [self.new_label(), self.new_label()]);
        if self.is_surely(value, Kind::Bool) {
            return self.deliver_condition(Condition::Is(value, Class::FALSE.into()), dest);
        }
        self.deliver(at, value, Dest::Test(labels[0], labels[1]));
        for (label, value) in labels.into_iter().zip([Value::FALSE, Value::TRUE]) {
            self.bind(label).and_then(|_| self.deliver(at, Operand::Constant(value), dest));
        }
        None
    }

    fn leave(&mut self, frame: FrameId, label: Local, value: NodeId) -> Option<()> {
        match self.frames[frame].labels.iter().rfind(|(own, _)| *own == label) {
            Some(&(_, dest)) => self.lower(frame, value, dest),
            None => self.give_up(),
        }
    }

    fn lower_try(
        &mut self,
        frame: FrameId,
        body: NodeId,
        handler: NodeId,
        dest: Dest,
    ) -> Option<()> {
        let interrupted = self.new_label();
        let outer = self.handler.replace(interrupted);
        self.lower(frame, body, dest);
        self.handler = outer;
        self.bind(interrupted)?;
        self.lower(frame, handler, dest)
    }

    /// Runs a `for` loop. The prelude turns all but a short tuple into a generator, whose code is
    /// then inlined with the loop's body in the place of each `yield`.
    fn lower_for(&mut self, at: At, mut items: Operand, consumer: Consumer) -> Option<()> {
        // An `__iter__` may give another iterable, and in the end `each` takes any.
        for support in ["iterate", "iterate", "each", ""] {
            let has_room = self.has_room();
            match self.as_virtual(items).cloned() {
                Some(Virtual::Generator(def, captures, parameters, creation))
                    if let own = self.def(def)
                        && self.may_inline(at, def)
                        && (has_room && own.yields as usize <= MAX_COPIES
                            || own.origin == Origin::Prelude && own.yields == 1) =>
                {
                    self.spend(creation);
                    let done = self.new_label();
                    let frame = self.new_frame(at, def, captures, &parameters);
                    self.frames[frame].consumer = Some(consumer);
                    self.run_frame(frame, def, Dest::Effect(done));
                    return self.bind(done).map(drop);
                }
                Some(Virtual::Generator(..)) => items = self.real(items).into(),
                _ => {}
            }
            if let Some(each) = self.unrolled(items) {
                return each.into_iter().try_for_each(|item| self.consume(consumer, item));
            }
            if !support.is_empty() {
                items = self.ask_support(at, support, vec![items])?;
            }
        }
        self.give_up()
    }

    /// The items of a tuple, if the body of a loop is written out for each.
    pub(super) fn unrolled(&self, tuple: Operand) -> Option<Vec<Operand>> {
        let is_worth = tuple.is_virtual() || self.is_trusting();
        let most = if is_worth && self.has_room() { MAX_COPIES } else { 1 };
        self.known_items(tuple).filter(|items| items.len() <= most)
    }

    fn consume(&mut self, consumer: Consumer, item: Operand) -> Option<()> {
        let handler = std::mem::replace(&mut self.handler, consumer.handler);
        let written = self.write(consumer.frame, consumer.variable, item);
        let goes_on = written.and_then(|()| self.effect(consumer.frame, consumer.body));
        self.handler = handler;
        goes_on
    }

    /// Yields `item`.
    fn lower_yield(&mut self, frame: FrameId, item: Operand) -> Option<()> {
        match (self.frames[frame].consumer, self.generator) {
            (Some(consumer), _) => self.consume(consumer, item),
            (None, Some(generator)) => {
                let item = self.real(item);
                self.emit(Op::Yield { generator: generator.into(), item });
                Some(())
            }
            (None, None) => self.give_up(),
        }
    }
}
