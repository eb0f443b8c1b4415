//! Matches the arguments of a call with a definition's parameters.

use super::state::{At, Lowering, Operand, Place, Virtual};
use crate::export::{Call, DefId, DefaultValue};
use crate::value::{Class, Value};

#[derive(Clone, Default)]
pub(super) struct Arguments {
    pub(super) positional: Vec<Operand>,
    /// A tuple of more, whose length is not known.
    pub(super) rest: Option<Operand>,
    pub(super) named: Vec<(Value, Operand)>,
    /// A dict of more, which is the call's own to change.
    pub(super) keywords: Option<Operand>,
    /// Settings, each for a parameter of its name if there is one.
    pub(super) offered: Vec<(Value, Operand)>,
}

impl Arguments {
    pub(super) fn of(positional: Vec<Operand>) -> Self {
        Self { positional, ..Self::default() }
    }

    pub(super) fn after(mut self, first: Operand) -> Self {
        self.positional.insert(0, first);
        self
    }
}

fn take(named: &mut Vec<(Value, Operand)>, name: Value) -> Option<Operand> {
    named.iter().position(|&(own, _)| own == name).map(|at| named.remove(at).1)
}

impl Lowering<'_, '_> {
    pub(super) fn evaluate_arguments(&mut self, at: At, call: &Call) -> Option<Arguments> {
        let mut arguments = Arguments::of(self.values(at.frame, &call.positional)?);
        if let Some(rest) = call.rest {
            let rest = self.value(at.frame, rest)?;
            match self.known_items(rest) {
                Some(items) => arguments.positional.extend(items),
                None => arguments.rest = Some(rest),
            }
        }
        for &(name, value) in &call.named {
            arguments.named.push((self.unit.constants[name], self.value(at.frame, value)?));
        }
        if let Some(keywords) = call.keywords {
            let keywords = self.value(at.frame, keywords)?;
            match self.known_keywords(keywords) {
                Some(entries) => arguments.named.extend(entries),
                None => arguments.keywords = Some(self.call_helper("copy_dict", &[keywords])?),
            }
        }
        Some(arguments)
    }

    /// The entries of a dict that is virtual.
    pub(super) fn known_keywords(&mut self, dict: Operand) -> Option<Vec<(Value, Operand)>> {
        let Virtual::Keywords(entries, creation) = self.as_virtual(dict)?.clone() else {
            return None;
        };
        self.peek(creation);
        Some(entries)
    }

    /// The items of a tuple that is virtual, or a short constant.
    pub(super) fn known_items(&self, tuple: Operand) -> Option<Vec<Operand>> {
        let constants = |items: &[Value]| {
            (items.len() <= 8).then(|| items.iter().map(|&it| Operand::Constant(it)).collect())
        };
        match tuple.constant().map(|value| (value, value.class())) {
            Some((pair, Class::PAIR)) => constants(&pair.halves()),
            Some((tuple, Class::TUPLE)) => constants(self.unit.constants.heap.items(tuple)),
            _ => self.written(tuple).map(Vec::from),
        }
    }

    /// The value of each parameter of `def`, with those of `*` and `**` last.
    pub(super) fn bind_arguments(
        &mut self,
        at: At,
        def: DefId,
        captures: &[Place],
        given: Arguments,
    ) -> Option<Vec<Operand>> {
        let (def, Arguments { positional, rest, mut named, keywords, mut offered }) =
            (self.def(def), given);
        if let Some(settings) = def.settings.as_ref().filter(|_| def.takes_keywords) {
            let is_taken =
                |name: &Value| settings.iter().any(|&it| self.unit.constants[it] == *name);
            named.extend(offered.drain(..).filter(|(name, _)| is_taken(name)));
        }
        let surplus = positional.get(def.positional..).unwrap_or_default().to_vec();
        if !surplus.is_empty() && !def.takes_rest || !offered.is_empty() && def.takes_keywords {
            return self.give_up();
        }
        let (mut values, mut taken_from_rest, mut may_take_rest) = (Vec::new(), 0, true);
        for (place, parameter) in def.parameters.iter().enumerate() {
            let (name, has_name) =
                (self.unit.constants[parameter.name], place >= def.positional_only);
            if let Some(&value) = positional.get(place).filter(|_| place < def.positional) {
                if has_name && take(&mut named, name).is_some() {
                    return self.give_up();
                }
                values.push(value);
                continue;
            }
            if let Some(value) = has_name.then(|| take(&mut named, name)).flatten() {
                values.push(value);
                may_take_rest = false;
                continue;
            }
            let mut value = match parameter.default {
                Some(_) if let Some(setting) = take(&mut offered, name) => setting,
                Some(DefaultValue::Constant(id)) => self.constant(id),
                Some(DefaultValue::Captured(at)) if let Place::Fixed(value) = captures[at] => value,
                _ => Operand::ABSENT,
            };
            if let Some(keywords) = keywords.filter(|_| has_name) {
                value =
                    self.call_helper("dict_pop", &[keywords, Operand::Constant(name), value])?;
            }
            if let Some(rest) = rest.filter(|_| place < def.positional && may_take_rest) {
                value = self.ask_support(
                    at,
                    "argument_at",
                    vec![rest, Operand::count(taken_from_rest), value],
                )?;
                taken_from_rest += 1;
            }
            values.push(if parameter.default.is_none() { self.present(value)? } else { value });
        }
        let (surplus, taken) = (self.new_tuple(surplus), Operand::count(taken_from_rest));
        match rest {
            Some(rest) if def.takes_rest => {
                values.push(self.ask_support(at, "arguments_from", vec![surplus, rest, taken])?)
            }
            Some(rest) => _ = self.ask_support(at, "require_at_most", vec![rest, taken])?,
            None => values.extend(def.takes_rest.then_some(surplus)),
        }
        if def.takes_keywords {
            let named = self.new_changing(At { node: !at.node, ..at }, |creation| {
                Virtual::Keywords(named, creation)
            });
            values.push(keywords.map_or(Some(named), |more| {
                self.ask_support(at, "all_keywords", vec![named, more])
            })?);
        } else if !named.is_empty() {
            return self.give_up();
        } else if let Some(keywords) = keywords {
            self.ask_support(at, "require_at_most", vec![keywords, Operand::count(0)])?;
        }
        Some(values)
    }
}
