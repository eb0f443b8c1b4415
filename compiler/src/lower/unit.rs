//! What the functions of one program share while they are lowered.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::constants::Constants;
use crate::exit::Result;
use crate::export::{Constant, DefId, Export, Member, Name};
use crate::kind::{Classes, Kind};
use crate::runtime::image::FunctionId;
use crate::value::{Callable, Class, Tag, Value};

/// For each place that was watched, its mark, which is 0 unless it was reached.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile(pub(crate) FxHashMap<u64, u64>);

/// What a build makes of the classes that its tests meet.
#[derive(Clone, Debug, Default)]
pub(crate) enum Trust {
    #[default]
    Nothing,
    /// It marks each class that a test meets, and each rare place that is reached.
    Watch,
    /// It leaves off at any other.
    Only(Profile),
}

/// What a program is compiled for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    /// The names of the strategies that may be asked, each with its settings.
    pub(crate) strategies: Vec<(Value, Vec<(Value, Value)>)>,
    /// Whether a sum may outgrow a word, and lines are tracked. It makes code a little slower.
    pub(crate) is_careful: bool,
    pub(crate) trust: Trust,
}

/// The arguments of a call whose function is known only as it runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) positional: usize,
    pub(super) has_rest: bool,
    pub(crate) named: Vec<Value>,
    pub(super) has_keywords: bool,
    pub(crate) offered: Vec<Value>,
}

/// A helper, by its address, or a definition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Called {
    Helper(usize),
    Def(DefId),
}

/// What a native function stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// A definition, given its captures and its parameters.
    Def(DefId),
    /// For the runtime: it calls a constant with any `leading` one and so many of three arguments.
    Entry { function: Value, leading: Option<Value>, arguments: usize },
    /// It calls whichever function it is given.
    Dispatch(Shape),
    /// It gives the next item of whichever generator it is given.
    Resume,
}

pub(crate) struct Unit<'e> {
    pub(crate) export: &'e Export,
    pub(crate) constants: Constants,
    pub(crate) target: Target,
    /// The word that marks each place that is watched.
    pub(crate) marks: FxHashMap<u64, usize>,
    /// The address of each table of results, by what is called, its constants and its keys.
    pub(super) memo_tables: FxHashMap<(Called, Vec<Option<Value>>, usize), u64>,
    members: FxHashMap<Value, &'e [(Class, Member)]>,
    pub(super) statics: FxHashMap<Value, &'e [(Class, Member)]>,
    kinds: Vec<Classes>,
    /// By the number of the function.
    pub(super) purposes: Vec<Purpose>,
    numbers: FxHashMap<Purpose, FunctionId>,
    /// All that may be called without being known.
    pub(super) escaped: BTreeSet<Callable>,
    /// The definitions of all generators that may be resumed without being known.
    pub(super) generators: BTreeSet<DefId>,
}

impl<'e> Unit<'e> {
    pub(crate) fn new(export: &'e Export) -> Result<Self> {
        let constants = Constants::new(export)?;
        let by_name = |table: &'e [(Name, Vec<(Class, Member)>)]| {
            table.iter().map(|(name, members)| (constants[*name], &**members)).collect()
        };
        let is_opaque = |it: &Constant| matches!(it, Constant::Object { class: Class::OPAQUE, .. });
        let has_opaque = export.constants.iter().any(is_opaque);
        let classes_of = |kind: &Kind| {
            let classes = export.classes.iter().zip(&constants.tags).zip((0..).map(Class));
            let holding = classes.filter(|&((info, &tag), class)| {
                let has_truth =
                    info.hooks.iter().any(|(name, _)| matches!(&**name, "__bool__" | "__len__"));
                (class != Class::OPAQUE || has_opaque) && kind.holds(class, tag, has_truth)
            });
            holding.map(|(_, class)| class).collect()
        };
        let callable = |it: &Value| Callable::of(constants.heap.slot(*it, 0));
        Ok(Self {
            export,
            target: Target::default(),
            marks: FxHashMap::default(),
            memo_tables: FxHashMap::default(),
            members: by_name(&export.members),
            statics: by_name(&export.statics),
            kinds: Kind::ALL.iter().map(classes_of).collect(),
            purposes: Vec::new(),
            numbers: FxHashMap::default(),
            escaped: constants.held.iter().map(callable).collect(),
            generators: BTreeSet::new(),
            constants,
        })
    }

    pub(super) fn classes(&self, kind: Kind) -> Classes {
        self.kinds[kind as usize]
    }

    /// The function for this purpose, which is lowered later.
    pub(crate) fn function(&mut self, purpose: Purpose) -> FunctionId {
        *self.numbers.entry(purpose).or_insert_with_key(|purpose| {
            self.purposes.push(purpose.clone());
            self.purposes.len() as FunctionId - 1
        })
    }

    /// The constant that the exporter gives under this name.
    pub(crate) fn support(&self, name: &str) -> Value {
        self.constants[self.export.support[name]]
    }

    /// What a constant does when it is called, if it is a function or a class.
    pub(super) fn callable(&self, constant: Value) -> Option<Callable> {
        let is_callable = matches!(constant.class(), Class::FUNCTION | Class::TYPE);
        is_callable.then(|| Callable::of(self.constants.heap.slot(constant, 0)))
    }

    /// What this attribute is in an instance of each class that has it.
    pub(super) fn members_named(&self, name: Value) -> &'e [(Class, Member)] {
        self.members.get(&name).copied().unwrap_or_default()
    }

    pub(super) fn tag(&self, class: Class) -> Tag {
        self.constants.tags[usize::from(class.0)]
    }

    pub(super) fn class_object(&self, class: Class) -> Value {
        self.constants[self.export.classes[usize::from(class.0)].object]
    }
}
