//! A loaded rule file as the exporter describes it: a small language of expressions, and all the
//! objects that its functions can reach.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::value::Class;

pub(crate) type ConstantId = u32;
pub(crate) type DefId = u32;
pub(crate) type NodeId = u32;
/// A variable or a label of one definition. Its captured variables come first.
pub(crate) type Local = u32;
/// The name of an attribute or a keyword, as the number of its constant.
pub(crate) type Name = ConstantId;

/// A rule file with one set of options, and the part of the prelude that it needs.
#[derive(Debug, Deserialize)]
pub struct Export {
    pub(crate) dialect: Dialect,
    pub(crate) constants: Vec<Constant>,
    pub(crate) classes: Vec<ClassInfo>,
    pub(crate) defs: Vec<Def>,
    pub(crate) nodes: Vec<Node>,
    /// For each attribute, what it is in an instance of each class that has it.
    pub(crate) members: Vec<(Name, Vec<(Class, Member)>)>,
    /// The same for the classes themselves.
    pub(crate) statics: Vec<(Name, Vec<(Class, Member)>)>,
    /// The game's class, and the prelude's functions that the compiler calls by name.
    pub(crate) support: FxHashMap<String, ConstantId>,
    /// As the user would name them.
    pub(crate) files: Vec<String>,
}

/// What differs between versions of Python, or between its processes.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Dialect {
    /// The 11 of 3.11.
    pub(crate) minor: u8,
    pub(crate) has_siphash13: bool,
    pub(crate) hash_of_none: i64,
    pub(crate) recursion_limit: u32,
}

#[derive(Debug, Deserialize)]
pub(crate) enum Constant {
    None,
    Absent,
    NotImplemented,
    Bool(bool),
    /// In hexadecimal.
    Int(String),
    /// The bits of a float, or of the two parts of a complex number.
    Floats(Vec<u64>),
    Text(String),
    Def(DefId),
    Method(DefId, ConstantId),
    Primitive(String),
    Type(Class, i64),
    Object {
        class: Class,
        slots: Vec<ConstantId>,
        hash: i64,
        contents: Contents,
    },
}

/// What an object holds beside its slots.
#[derive(Debug, Deserialize)]
pub(crate) enum Contents {
    Nothing,
    Items(Vec<ConstantId>),
    /// Keys, values and the keys' hashes.
    Entries(Vec<(ConstantId, ConstantId, i64)>),
    /// CPython's own table, since it decides the order; and where `pop` goes on.
    Table(Vec<(Option<ConstantId>, i64)>, u32),
}

#[derive(Debug, Deserialize)]
pub(crate) struct ClassInfo {
    pub(crate) base: Base,
    /// The words of its header: those of its base, and then its slots.
    pub(crate) words: u16,
    pub(crate) object: ConstantId,
    /// The classes whose instances are instances of it.
    pub(crate) subclasses: Vec<Class>,
    /// What makes an instance, given the class and the call's arguments.
    pub(crate) constructor: Option<ConstantId>,
    /// Its special methods, by name.
    pub(crate) hooks: Vec<(String, ConstantId)>,
    pub(crate) comparison: Comparison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Base {
    Object,
    Tuple,
    List,
    Dict,
    Set,
    /// A member of an enum, which is never copied.
    Enum,
    /// A member that is also an int or a text, which is in its first slot.
    MixedEnum,
}

/// How a class compares and hashes its instances, where it has no method of its own for that.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Comparison {
    /// How many slots a dataclass compares, from the first, as if they were a tuple.
    pub(crate) fields: Option<usize>,
    pub(crate) is_ordered: bool,
    pub(crate) hashes_fields: bool,
    /// Whether its fields are compared, and cannot be set.
    pub(crate) is_frozen: bool,
    pub(crate) is_unhashable: bool,
    /// Whether it says itself how it is copied.
    pub(crate) is_uncopyable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Member {
    /// A word of the header, and the class's value for when that is unset.
    Slot {
        word: u16,
        default: Option<ConstantId>,
        is_frozen: bool,
    },
    Value(ConstantId),
    Method(DefId),
    ClassMethod(DefId),
    Property(DefId, Option<DefId>),
    Unsupported(ConstantId),
}

/// A function, a lambda or a comprehension.
#[derive(Debug, Deserialize)]
pub(crate) struct Def {
    pub(crate) origin: Origin,
    /// For each variable that it captures, whether that may change afterwards.
    pub(crate) captures: Vec<bool>,
    /// Their variables follow the captured ones, and are followed by those of `*` and `**`.
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) positional_only: usize,
    pub(crate) positional: usize,
    pub(crate) takes_rest: bool,
    pub(crate) takes_keywords: bool,
    /// The settings that its `**` takes, if it wraps another function and so that is known.
    pub(crate) settings: Option<Vec<Name>>,
    pub(crate) variables: u32,
    /// It leaves by label 0 to return.
    pub(crate) body: NodeId,
    pub(crate) yields: u32,
    /// The parameter whose iterator a generator takes as soon as it is made.
    pub(crate) iterated: Option<usize>,
    /// The number of its nodes.
    pub(crate) size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Origin {
    User,
    /// Only ever called where it stands.
    Comprehension,
    Prelude,
    /// Of the prelude, and never inlined.
    Outlined,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Parameter {
    pub(crate) name: Name,
    pub(crate) default: Option<DefaultValue>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum DefaultValue {
    Constant(ConstantId),
    /// One of the captures, which the closure worked out as it was made.
    Captured(usize),
}

/// A statement is an expression whose value is ignored.
#[derive(Debug, Deserialize)]
pub(crate) enum Node {
    Constant(ConstantId),
    Get(Local),
    Set(Local, NodeId),
    /// Gives the value of the last.
    Sequence(Vec<NodeId>),
    If(NodeId, NodeId, NodeId),
    And(NodeId, NodeId),
    Or(NodeId, NodeId),
    Not(NodeId),
    Block(Local, NodeId),
    /// Leaves the block of this label, which then has this value.
    Leave(Local, NodeId),
    /// Repeats until it is left.
    Loop(NodeId),
    For(Local, NodeId, NodeId),
    Yield(NodeId),
    /// The second runs if the first is interrupted.
    Try(NodeId, NodeId),
    Tuple(Vec<NodeId>),
    /// The variables that it captures, and then its defaults that are not constants.
    Closure(DefId, Vec<Local>, Vec<NodeId>),
    Call(Box<Call>),
    /// With what to give if it is missing.
    Attribute(NodeId, Name, Option<NodeId>),
    /// An object, a name, a value, and whether even a frozen slot is set.
    SetAttribute(NodeId, Name, NodeId, bool),
    /// A file, as an index, and a line in it.
    Line(u16, u32),
    /// With a text that says why.
    Unsupported(ConstantId),
}

#[derive(Debug, Deserialize)]
pub(crate) struct Call {
    pub(crate) function: NodeId,
    pub(crate) positional: Vec<NodeId>,
    /// A tuple of further arguments.
    pub(crate) rest: Option<NodeId>,
    pub(crate) named: Vec<(Name, NodeId)>,
    /// A dict of further keywords.
    pub(crate) keywords: Option<NodeId>,
}
