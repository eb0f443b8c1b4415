//! A rule file as native code.

use std::sync::Arc;
use std::time::Duration;

use crate::codegen::Jit;
use crate::exit::{Exit, Result, ensure};
use crate::export::Export;
use crate::lower::{Purpose, Trust, Unit, lower_all};
use crate::refusal::Refusal;
use crate::runtime::heap::{CONSTANTS, Heap};
use crate::runtime::hook::{HOOKS, Hook, Order};
use crate::runtime::image::{FunctionId, Image, RuntimeClass};
use crate::runtime::machine::{Machine, Root};
use crate::value::{Layout, Value};

/// Lowering recurses as deep as calls are inlined and statements nested.
const STACK_BYTES: usize = 256 << 20;

/// The value of a strategy's setting.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(untagged)]
pub enum Setting {
    /// A flag.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A word.
    Text(String),
}

/// A strategy that a bot plays by.
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    /// The keyword of `choose`.
    pub name: String,
    /// Each goes to the functions that have a parameter of its name.
    pub settings: Vec<(String, Setting)>,
}

/// What a file is compiled for.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Only these are compiled, so that the others cost nothing.
    pub strategies: Vec<Strategy>,
    /// Whether sums and products may outgrow 60 bits, and a [`Refusal`] knows its line.
    pub is_careful: bool,
    /// How long the code may run between two rolls or choices.
    pub patience: Duration,
}

/// The functions that the referee calls.
pub(crate) struct Entries {
    pub(crate) new_game: FunctionId,
    pub(crate) first_seat: FunctionId,
    pub(crate) next_seat: FunctionId,
    pub(crate) turn: FunctionId,
    pub(crate) evaluate: FunctionId,
    pub(crate) determinize: FunctionId,
    pub(crate) notation: FunctionId,
    /// For each of the [`Options::strategies`].
    pub(crate) best_moves: Vec<FunctionId>,
}

/// A rule file with one set of options, ready to be played as a [`Compiled`](crate::Compiled).
pub struct Program {
    pub(crate) image: Arc<Image>,
    pub(crate) entries: Entries,
    export: Arc<Export>,
    options: Options,
}

impl Entries {
    pub(crate) fn of_play(&self) -> [FunctionId; 4] {
        [self.new_game, self.first_seat, self.next_seat, self.turn]
    }

    /// A list of the indices of the moves that a strategy rates highest, or `None` if it is not named.
    pub(crate) fn rate(&self, machine: &mut Machine, strategy: usize) -> Result<Value> {
        let arguments = [machine.root(Root::Offered), machine.root(Root::Strategies), Value::NONE];
        machine.inspect(self.best_moves[strategy], arguments)
    }
}

impl Program {
    /// Lowers all of `export`. Each part becomes native code when it is first called.
    pub fn new(export: &Arc<Export>, options: &Options) -> std::result::Result<Self, Refusal> {
        Self::trusting(export, options, Trust::Nothing)
    }

    /// The same program in another build, whose entries have the same numbers.
    pub(crate) fn rebuilt(&self, trust: Trust) -> std::result::Result<Arc<Image>, Refusal> {
        Ok(Self::trusting(&self.export, &self.options, trust)?.image)
    }

    fn trusting(
        export: &Arc<Export>,
        options: &Options,
        trust: Trust,
    ) -> std::result::Result<Self, Refusal> {
        let failed = || Refusal::new("the compiler has failed on it; please report that");
        let built = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || Self::build(export, options, trust)).ok()?.join().ok()
        });
        built.ok_or_else(failed)?.map_err(|exit| match exit {
            Exit::Memory => {
                Refusal::new("its top level takes over 32 MB, or memory is short; keep less there")
            }
            _ => Refusal::new(
                "the compiler has no code for this processor, or for one of its constants",
            ),
        })
    }

    fn build(export: &Arc<Export>, options: &Options, trust: Trust) -> Result<Self> {
        let mut unit = Unit::new(export)?;
        (unit.target.is_careful, unit.target.trust) = (options.is_careful, trust);
        for Strategy { name, settings } in &options.strategies {
            let heap = &mut unit.constants.heap;
            let settings =
                settings.iter().map(|(name, it)| Ok((heap.intern(name)?, it.value(heap)?)));
            let settings = settings.collect::<Result<_>>()?;
            unit.target.strategies.push((heap.intern(name)?, settings));
        }
        let mut entry = |name, leading, arguments| {
            unit.function(Purpose::Entry { function: unit.support(name), leading, arguments })
        };
        let strategies = (0..options.strategies.len()).map(Value::count);
        let entries = Entries {
            new_game: entry("new_game", None, 0),
            first_seat: entry("first_seat", None, 1),
            next_seat: entry("next_seat", None, 2),
            turn: entry("turn", None, 2),
            evaluate: entry("evaluate", None, 1),
            determinize: entry("determinize", None, 2),
            notation: entry("notation", None, 2),
            best_moves: strategies.map(|number| entry("best_moves", Some(number), 2)).collect(),
        };
        let classes = runtime_classes(&mut unit)?;
        let code = Box::new(Jit::new(lower_all(&mut unit)).ok_or(Exit::Unsupported)?);
        let heap = &unit.constants.heap;
        let image = Image {
            dialect: export.dialect,
            classes,
            constants: heap.used_from(CONSTANTS).to_vec(),
            texts: Arc::clone(&heap.texts),
            files: export.files.clone(),
            marks: unit.marks.iter().map(|(&site, &word)| (site, word)).collect(),
            is_straight: !matches!(unit.target.trust, Trust::Nothing),
            code,
            patience: options.patience,
        };
        Ok(Self {
            image: Arc::new(image),
            entries,
            export: Arc::clone(export),
            options: options.clone(),
        })
    }
}

fn runtime_classes(unit: &mut Unit<'_>) -> Result<Vec<RuntimeClass>> {
    let classes = unit.export.classes.iter().enumerate().map(|(number, info)| {
        let mut hooks = [None; HOOKS.len()];
        for (name, method) in &info.hooks {
            let Some(Hook(hook)) = Hook::named(name) else { continue };
            let entry = Purpose::Entry {
                function: unit.constants[*method],
                leading: None,
                arguments: HOOKS[hook].1,
            };
            hooks[hook] = Some(unit.function(entry));
        }
        let (comparison, tag) = (&info.comparison, unit.constants.tags[number]);
        ensure(comparison.fields.is_none_or(|it| it <= tag.words()), Exit::Unsupported)?;
        let has_own_hash = hooks[Hook::HASH.0].is_some() || comparison.is_unhashable;
        let comparing = Order::ALL.map(Hook::ordering).into_iter().chain([Hook::EQ]);
        let compares_itself = comparing.into_iter().any(|Hook(hook)| hooks[hook].is_some());
        let is_tuple = tag.layout() == Layout::TUPLE;
        let hashes_parts = !has_own_hash && (is_tuple || comparison.hashes_fields);
        Ok(RuntimeClass {
            compares_itself,
            hashes_parts,
            is_cached: false.into(),
            is_plain_key: hashes_parts && !compares_itself && (is_tuple || comparison.is_frozen),
            tag,
            base: info.base,
            object: unit.constants[info.object],
            subclasses: info.subclasses.iter().fold(0, |all, class| all | 1 << class.0),
            hooks,
            comparison: info.comparison.clone(),
        })
    });
    classes.collect()
}

impl Setting {
    fn value(&self, heap: &mut Heap) -> Result<Value> {
        match *self {
            Self::Bool(is_true) => Ok(Value::bool(is_true)),
            Self::Int(number) => heap.new_large_int(&number.into()),
            Self::Float(number) => heap.new_float(number),
            Self::Text(ref text) => heap.intern(text),
        }
    }
}
