//! Attributes. All classes are known, so each use tests for those that have the name.

use super::arguments::Arguments;
use super::condition::Condition;
use super::state::{At, Dest, Lowering, Operand, Virtual};
use crate::exit::Exit;
use crate::export::{Member, NodeId};
use crate::ir::{Arg, End, Test};
use crate::kind::{Classes, Kind};
use crate::value::{Class, Value};

impl Lowering<'_, '_> {
    /// The classes whose instances have this attribute.
    pub(super) fn classes_with(&self, name: Value) -> Classes {
        self.unit.members_named(name).iter().map(|&(class, _)| class).collect()
    }

    /// Each thing that `name` may be in `object`, with when it is that.
    pub(super) fn cases(&self, object: Operand, name: Value) -> Vec<(Member, Condition)> {
        let possible = self.classes_of(object);
        let mut groups: Vec<(Member, Classes)> = Vec::new();
        for &(class, member) in self.unit.members_named(name) {
            match groups.iter_mut().find(|(own, _)| *own == member) {
                _ if !possible.has(class) => {}
                Some((_, classes)) => *classes = *classes | class.into(),
                None => groups.push((member, class.into())),
            }
        }
        // The file's own classes are the likeliest.
        groups.sort_by_key(|(_, classes)| classes.iter().all(|class| !class.is_declared()));
        let mut cases: Vec<_> = groups
            .into_iter()
            .map(|(member, classes)| (member, Condition::Is(object, classes)))
            .collect();
        let word: Option<Arg> = match object {
            Operand::Constant(value) => Some(value.into()),
            Operand::Temp(temp) => Some(temp.into()),
            Operand::Virtual(_) => None,
        };
        if let Some(word) = word.filter(|_| possible.has(Class::TYPE)) {
            let statics = self.unit.statics.get(&name).copied().unwrap_or_default().iter();
            let is =
                |class| Condition::Test(Test::Equal(word, self.unit.class_object(class).into()));
            cases.extend(statics.map(|&(class, member)| (member, is(class))));
        }
        cases.sort_by_key(|(member, _)| matches!(member, Member::Unsupported(_)));
        cases
    }

    /// What a class method of `object` is given.
    fn class_for(&mut self, object: Operand) -> Option<Operand> {
        let (done, is_class) =
            (self.new_label(), Condition::Is(object, self.unit.classes(Kind::Type)));
        self.when(is_class, |it| it.jump(done, object))
            .and_then(|()| self.type_of(object))
            .and_then(|class| self.jump::<()>(done, class));
        self.bind(done)
    }

    pub(super) fn type_of(&mut self, object: Operand) -> Option<Operand> {
        let mut objects = self.classes_of(object).iter().map(|class| self.unit.class_object(class));
        match objects.next() {
            Some(first) if objects.all(|other| other == first) => Some(Operand::Constant(first)),
            _ => {
                let declared = self.classes_of(object).iter().filter(|class| class.is_declared());
                for class in declared {
                    self.real(Operand::Constant(self.unit.class_object(class)));
                }
                self.call_helper("class_object", &[object])
            }
        }
    }

    /// What `member` is for `object`. It is absent if it is a slot that is not set.
    pub(super) fn member_value(
        &mut self,
        at: At,
        object: Operand,
        member: Member,
    ) -> Option<Operand> {
        match member {
            Member::Value(id) => Some(self.constant(id)),
            Member::Method(def) => Some(self.new_virtual(Virtual::Method(def, object))),
            Member::ClassMethod(def) => {
                let class = self.class_for(object)?;
                Some(self.new_virtual(Virtual::Method(def, class)))
            }
            Member::Property(getter, _) => self.gather(|it, dest| {
                it.call_def(at, getter, Vec::new(), Arguments::of(vec![object]), dest)
            }),
            Member::Unsupported(reason) => {
                self.call_helper("state_reason", &[self.constant(reason)])
            }
            Member::Slot { word, default, .. } => {
                if let Some(Virtual::Record(_, fields)) = self.as_virtual(object) {
                    return Some(fields[usize::from(word)]);
                }
                let object = self.real(object);
                let value = self.load_slot(object, word.into());
                let Some(default) = default else { return Some(value) };
                let done = self.new_label();
                let is_unset = Condition::Is(value, Class::ABSENT.into());
                self.in_case(At { node: !at.node, ..at }, is_unset, |it| {
                    it.jump(done, it.constant(default))
                })
                .and_then(|()| self.jump::<()>(done, value));
                self.bind(done)
            }
        }
    }

    pub(super) fn get_attribute(
        &mut self,
        at: At,
        object: Operand,
        name: Value,
        default: Option<NodeId>,
        dest: Dest,
    ) -> Option<()> {
        let missing = self.new_label();
        // A value is tested for truth once, and not in each case.
        let found = if let Dest::Test(..) = dest { Dest::Value(self.new_label()) } else { dest };
        let unmatched = self.cases(object, name).into_iter().try_for_each(|(member, condition)| {
            self.in_case(at, condition, |it| {
                let value = it.member_value(at, object, member)?;
                match (member, default) {
                    (Member::Slot { .. }, None) => _ = it.present(value)?,
                    (Member::Slot { .. }, Some(_)) => {
                        it.when(Condition::Is(value, Class::ABSENT.into()), |it| {
                            it.jump(missing, Operand::NONE)
                        })?;
                    }
                    _ => {}
                }
                it.deliver(at, value, found)
            })
        });
        match default {
            None => _ = unmatched.and_then(|()| self.give_up::<()>()),
            Some(default) => {
                let is_opaque = Condition::Is(object, Class::OPAQUE.into());
                let is_known =
                    unmatched.and_then(|()| self.guard(is_opaque, false, Exit::Unsupported));
                is_known.and_then(|()| self.jump::<()>(missing, Operand::NONE));
                self.bind(missing).and_then(|_| self.lower(at.frame, default, found));
            }
        }
        let (Dest::Test(..), Dest::Value(label)) = (dest, found) else { return None };
        let value = self.bind(label)?;
        self.deliver(at, value, dest)
    }

    pub(super) fn set_attribute(
        &mut self,
        at: At,
        object: Operand,
        name: Value,
        value: Operand,
        is_forced: bool,
    ) -> Option<()> {
        let (done, word) = (self.new_label(), self.real(value));
        let unmatched = self.cases(object, name).into_iter().try_for_each(|(member, condition)| {
            self.in_case(at, condition, |it| match member {
                Member::Slot { word: slot, is_frozen, .. }
                    if (is_forced || !is_frozen) && !object.is_virtual() =>
                {
                    let object = it.real(object);
                    it.ensure_writable(object)?;
                    it.store_slot(object, slot.into(), word);
                    it.jump(done, Operand::NONE)
                }
                Member::Property(_, Some(setter)) => it.call_def(
                    at,
                    setter,
                    Vec::new(),
                    Arguments::of(vec![object, word.into()]),
                    Dest::Effect(done),
                ),
                Member::Unsupported(_) => it.member_value(at, object, member).map(drop),
                // It is the class's own.
                Member::Value(_) => it.end(End::Leave(Some(Exit::ChangedConstant))),
                _ => it.give_up(),
            })
        });
        unmatched.and_then(|()| self.give_up::<()>());
        self.bind(done).map(drop)
    }
}
