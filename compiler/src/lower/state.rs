//! What is known at a point of the function that is being lowered.

use rustc_hash::{FxHashMap, FxHashSet};

use super::unit::Unit;
use crate::export::{ConstantId, Def, DefId, Local, NodeId};
use crate::ir::{Arg, BlockId, Function, Temp, Test};
use crate::kind::Classes;
use crate::value::{Class, GOLDEN, Value};

/// A place in the source, with all the calls that were inlined on the way to it, as a hash.
pub(super) type Site = u64;
/// A variable of one inlined call.
pub(super) type Slot = usize;
pub(super) type FrameId = usize;
pub(super) type Label = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Constant(Value),
    Temp(Temp),
    Virtual(usize),
}

impl Operand {
    pub(super) const NONE: Self = Self::Constant(Value::NONE);
    pub(super) const ABSENT: Self = Self::Constant(Value::ABSENT);

    pub(super) fn count(number: usize) -> Self {
        Self::Constant(Value::count(number))
    }

    pub(super) fn constant(self) -> Option<Value> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }

    pub(super) fn is_virtual(self) -> bool {
        matches!(self, Self::Virtual(_))
    }
}

impl From<Arg> for Operand {
    fn from(arg: Arg) -> Self {
        match arg {
            Arg::Word(word) => Self::Constant(Value(word)),
            Arg::Temp(temp) => Self::Temp(temp),
        }
    }
}

/// An object that is made only if it must be stored or passed on.
#[derive(Clone, Debug)]
pub(super) enum Virtual {
    /// A tuple, or an instance of one of the prelude's classes that never change.
    Record(Class, Vec<Operand>),
    Closure(DefId, Vec<Place>),
    Method(DefId, Operand),
    Generator(DefId, Vec<Place>, Vec<Operand>, Creation),
    /// The dict of a `**` parameter.
    Keywords(Vec<(Value, Operand)>, Creation),
}

/// Where and when an object was made that can change, so that it may be used only once as it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Creation {
    pub(super) site: Site,
    pub(super) serial: u32,
}

/// Where a variable is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Slot(Slot),
    /// In the heap, for a closure that outlives the call.
    Cell(Operand),
    /// It has been captured, and never changes.
    Fixed(Operand),
}

/// How a variable must be kept. Each starts as plain, and is promoted when a try finds that too weak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Storage {
    /// It is forgotten where paths meet that disagree on it, unless they only differ in words.
    #[default]
    Plain,
    /// It always holds a word.
    Word,
    /// It is in a [`Place::Cell`].
    Boxed,
}

/// What holds on one path through the function.
#[derive(Clone, Default)]
pub(super) struct Path {
    pub(super) block: BlockId,
    /// In the order of the slots.
    pub(super) variables: Vec<(Slot, Operand)>,
    /// What tests have shown, in the order of the temporaries.
    pub(super) facts: Vec<(Temp, Classes)>,
    /// The serial numbers of the virtual objects that have been used.
    pub(super) spent: Vec<u32>,
    /// The file and the line that careful code has last noted.
    pub(super) line: u64,
    /// A sequence and an index that has just been found to be within it.
    pub(super) in_bounds: Option<(Operand, Operand)>,
}

impl Path {
    pub(super) fn get(&self, slot: Slot) -> Option<Operand> {
        get_sorted(&self.variables, slot)
    }

    pub(super) fn set(&mut self, slot: Slot, operand: Operand) {
        set_sorted(&mut self.variables, slot, operand);
    }

    pub(super) fn fact(&self, temp: Temp) -> Option<Classes> {
        get_sorted(&self.facts, temp)
    }

    pub(super) fn learn(&mut self, temp: Temp, classes: Classes) {
        set_sorted(&mut self.facts, temp, classes);
    }
}

fn get_sorted<K: Copy + Ord, V: Copy>(entries: &[(K, V)], key: K) -> Option<V> {
    entries.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| entries[at].1)
}

fn set_sorted<K: Copy + Ord, V>(entries: &mut Vec<(K, V)>, key: K, value: V) {
    match entries.binary_search_by_key(&key, |entry| entry.0) {
        Ok(at) => entries[at].1 = value,
        Err(at) => entries.insert(at, (key, value)),
    }
}

/// Where control goes with an expression's value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Dest {
    Value(Label),
    Effect(Label),
    /// To the first label if it is true, and else to the second.
    Test(Label, Label),
}

/// A point that paths lead to.
pub(super) struct JoinPoint {
    pub(super) arrivals: Vec<(Path, Operand)>,
    /// Slots from here on belong to calls that have ended by then.
    pub(super) slots: Slot,
}

/// The loop that a generator's items go to.
#[derive(Clone, Copy)]
pub(super) struct Consumer {
    pub(super) frame: FrameId,
    pub(super) variable: Local,
    pub(super) body: NodeId,
    pub(super) handler: Option<Label>,
}

/// A call that is inlined, or the function's own.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) def: Option<DefId>,
    pub(super) caller: Option<FrameId>,
    pub(super) site: Site,
    /// The same, but only from the innermost function of the user's, wherever that is inlined.
    pub(super) watched_site: Site,
    pub(super) places: Vec<Place>,
    pub(super) labels: Vec<(Local, Dest)>,
    pub(super) consumer: Option<Consumer>,
    /// Blocks from here on are its own.
    pub(super) first_block: BlockId,
    /// How many frames CPython would have, down to this one.
    pub(super) depth: u32,
}

/// A node in a frame.
#[derive(Clone, Copy)]
pub(super) struct At {
    pub(super) frame: FrameId,
    pub(super) node: NodeId,
}

/// What earlier tries at a function have taught. It only ever grows, so the tries come to an end.
#[derive(Default)]
pub(super) struct Lessons {
    pub(super) storage: FxHashMap<Site, Storage>,
    /// The generators and dicts that must be made at once.
    pub(super) eager: FxHashSet<Site>,
    /// For a loop and a variable that it changes: the classes, or `None` if it is not always a word.
    pub(super) carried: FxHashMap<(Site, Site), Option<Classes>>,
}

/// Turns one function into [`Function`], by running it on all that is known before it runs.
///
/// A method that gives `None` has ended the current path.
pub(super) struct Lowering<'u, 'e> {
    pub(super) unit: &'u mut Unit<'e>,
    pub(super) lessons: &'u mut Lessons,
    /// Whether something has been learnt that calls for another try.
    pub(super) is_stale: bool,
    /// Whether the next call's site has many possible targets, so that less should be inlined.
    pub(super) is_polymorphic: bool,
    pub(super) is_entry: bool,
    pub(super) function: Function,
    pub(super) path: Path,
    /// What each temporary may hold.
    pub(super) classes: Vec<Classes>,
    pub(super) virtuals: Vec<Virtual>,
    pub(super) frames: Vec<Frame>,
    pub(super) slots: Vec<(Site, Storage)>,
    pub(super) join_points: Vec<JoinPoint>,
    /// The label of each jump so far.
    pub(super) jumps: Vec<Label>,
    /// Where an interrupted call leads, inside `try`.
    pub(super) handler: Option<Label>,
    /// The function's own generator, if it is one.
    pub(super) generator: Option<Temp>,
    /// Numbers loops and virtual objects in the order in which they begin.
    pub(super) serial: u32,
    pub(super) innermost_loop: u32,
    /// The open loops whose fuel was burnt before they began.
    pub(super) paid_loops: Vec<u32>,
    /// The objects that it has made itself.
    pub(super) fresh: FxHashSet<Temp>,
    /// The bools that were made of a test, each with what it is where that holds.
    pub(super) tested: FxHashMap<Temp, (Test, bool)>,
}

pub(super) fn site_within(site: Site, part: u32) -> Site {
    (site.rotate_left(23) ^ u64::from(part)).wrapping_add(1).wrapping_mul(GOLDEN)
}

impl<'u, 'e> Lowering<'u, 'e> {
    pub(super) fn new(unit: &'u mut Unit<'e>, lessons: &'u mut Lessons) -> Self {
        Self {
            unit,
            lessons,
            is_stale: false,
            is_polymorphic: false,
            is_entry: false,
            function: Function::default(),
            path: Path::default(),
            classes: Vec::new(),
            virtuals: Vec::new(),
            frames: vec![Frame::default()],
            slots: Vec::new(),
            join_points: Vec::new(),
            jumps: Vec::new(),
            handler: None,
            generator: None,
            serial: 0,
            innermost_loop: 0,
            paid_loops: Vec::new(),
            tested: FxHashMap::default(),
            fresh: FxHashSet::default(),
        }
    }

    pub(super) fn def(&self, def: DefId) -> &'e Def {
        &self.unit.export.defs[def as usize]
    }

    pub(super) fn site(&self, at: At) -> Site {
        site_within(self.frames[at.frame].site, at.node)
    }

    pub(super) fn constant(&self, id: ConstantId) -> Operand {
        Operand::Constant(self.unit.constants[id])
    }

    pub(super) fn as_virtual(&self, operand: Operand) -> Option<&Virtual> {
        if let Operand::Virtual(id) = operand { Some(&self.virtuals[id]) } else { None }
    }

    /// The items of a tuple that has not been made.
    pub(super) fn written(&self, operand: Operand) -> Option<&[Operand]> {
        match self.as_virtual(operand)? {
            Virtual::Record(Class::TUPLE, items) => Some(items),
            _ => None,
        }
    }

    pub(super) fn new_virtual(&mut self, object: Virtual) -> Operand {
        self.virtuals.push(object);
        Operand::Virtual(self.virtuals.len() - 1)
    }

    pub(super) fn new_tuple(&mut self, items: Vec<Operand>) -> Operand {
        self.new_virtual(Virtual::Record(Class::TUPLE, items))
    }
}
