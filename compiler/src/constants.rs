//! Lays out an export's constants in a heap, and gives each class its tag.

use num_bigint::BigInt;

use crate::exit::{Exit, Result};
use crate::export::{Base, ClassInfo, Constant, ConstantId, Contents, Export};
use crate::runtime::heap::{Heap, Span, slots_of};
use crate::value::{Callable, Class, Layout, Tag, Value};

pub(crate) struct Constants {
    pub(crate) heap: Heap,
    pub(crate) tags: Vec<Tag>,
    values: Vec<Value>,
    /// The functions and classes that other constants hold.
    pub(crate) held: Vec<Value>,
}

impl std::ops::Index<ConstantId> for Constants {
    type Output = Value;

    fn index(&self, id: ConstantId) -> &Value {
        &self.values[id as usize]
    }
}

fn tag_of(class: Class, info: &ClassInfo) -> Tag {
    let is_deep = info.comparison.fields.is_some()
        || info.comparison.is_unhashable
        || info.hooks.iter().any(|(name, _)| matches!(&**name, "__eq__" | "__ne__" | "__hash__"));
    let layout = match info.base {
        _ if !class.is_declared() => return class.tag(),
        Base::Tuple => Layout::TUPLE,
        Base::List => Layout::LIST,
        Base::Dict => Layout::DICT,
        Base::Set => Layout::SET,
        Base::Object | Base::Enum if !is_deep => Layout::OBJECT,
        Base::Object | Base::Enum | Base::MixedEnum => Layout::DEEP_OBJECT,
    };
    Tag::new(layout, class, info.words)
}

impl Constants {
    /// Objects are made empty and then filled, since they may hold each other.
    pub(crate) fn new(export: &Export) -> Result<Self> {
        let tags =
            export.classes.iter().zip(0..).map(|(info, id)| tag_of(Class(id), info)).collect();
        let mut own = Self { heap: Heap::new()?, tags, values: Vec::new(), held: Vec::new() };
        for (constant, id) in export.constants.iter().zip(0..) {
            let value = own.make(constant, id)?;
            own.values.push(value);
        }
        for (constant, id) in export.constants.iter().zip(0..) {
            own.pack(constant, id);
        }
        for (constant, id) in export.constants.iter().zip(0..) {
            own.fill(constant, own[id])?;
        }
        Ok(own)
    }

    fn make(&mut self, constant: &Constant, id: ConstantId) -> Result<Value> {
        let heap = &mut self.heap;
        let function = |heap: &mut Heap, header: &[Value]| {
            heap.new_object(Class::FUNCTION.tag().with_words(header.len() as u16), header)
        };
        match *constant {
            Constant::None => Ok(Value::NONE),
            Constant::Absent => Ok(Value::ABSENT),
            Constant::NotImplemented => Ok(Value::NOT_IMPLEMENTED),
            Constant::Bool(is_true) => Ok(Value::bool(is_true)),
            Constant::Int(ref digits) => heap.new_large_int(
                &BigInt::parse_bytes(digits.as_bytes(), 16).ok_or(Exit::Unsupported)?,
            ),
            Constant::Floats(ref bits) => match **bits {
                [real, imaginary] => {
                    heap.new_complex(f64::from_bits(real), f64::from_bits(imaginary))
                }
                _ => heap.new_float(f64::from_bits(bits[0])),
            },
            Constant::Text(ref text) => heap.intern(text),
            Constant::Def(def) => function(heap, &[Callable::Def(def).word()]),
            Constant::Method(def, _) => {
                function(heap, &[Callable::Method(def).word(), Value::NONE])
            }
            Constant::Primitive(_) => function(heap, &[Callable::Primitive(id).word()]),
            Constant::Type(class, hash) => {
                heap.new_object(Class::FRAME.tag(), &[Value(hash as u64)])?;
                heap.new_object(Class::TYPE.tag(), &[Callable::Type(class.0).word()])
            }
            Constant::Object { class, hash, ref contents, .. } => {
                heap.new_object(Class::FRAME.tag(), &[Value(hash as u64)])?;
                let tag = self.tags[usize::from(class.0)];
                match contents {
                    Contents::Items(items) => Ok(heap.new_sequence(tag, items.len())?.0),
                    _ => heap.new_blank(tag),
                }
            }
        }
    }

    fn pack(&mut self, constant: &Constant, id: ConstantId) {
        if let Constant::Object { class: Class::TUPLE, contents: Contents::Items(items), .. } =
            constant
            && let [first, second] = **items
            && let Some(pair) = Value::pair(self[first], self[second])
        {
            self.values[id as usize] = pair;
        }
    }

    fn hold(&mut self, id: ConstantId) -> Value {
        let value = self[id];
        self.held.extend(matches!(value.class(), Class::FUNCTION | Class::TYPE).then_some(value));
        value
    }

    fn store(&mut self, span: Span, ids: &[ConstantId]) {
        for (at, &id) in span.range().zip(ids) {
            self.heap[at] = self.hold(id);
        }
    }

    fn fill(&mut self, constant: &Constant, value: Value) -> Result<()> {
        match constant {
            Constant::Method(_, receiver) => self.heap[value.index() + 1] = self.hold(*receiver),
            Constant::Object { slots, contents, .. } if !value.is(Layout::PAIR) => {
                self.store(slots_of(value), slots);
                match contents {
                    Contents::Nothing => {}
                    Contents::Items(items) => self.store(self.heap.span(value), items),
                    Contents::Entries(entries) => {
                        let entry = |&(key, item, hash)| {
                            [self.hold(key), self.hold(item), Value(hash as u64)]
                        };
                        let entries: Vec<_> = entries.iter().map(entry).collect();
                        self.heap.fill_dict(value, &entries)?;
                    }
                    Contents::Table(slots, finger) => {
                        let slot = |&(item, hash): &(Option<ConstantId>, i64)| {
                            let vacant = if hash == -1 { Value::REMOVED } else { Value::ABSENT };
                            [item.map_or(vacant, |id| self.hold(id)), Value(hash as u64)]
                        };
                        let slots: Vec<_> = slots.iter().map(slot).collect();
                        self.heap.fill_set(value, &slots, *finger)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
