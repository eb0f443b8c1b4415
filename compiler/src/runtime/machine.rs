//! Runs compiled code on a heap, and resumes it where it has paused.

use std::sync::Arc;
use std::time::Instant;

use arrayvec::ArrayVec;
use ludometer_rules::{Label, Seat};
use rustc_hash::FxHashMap;

use super::draws::Draws;
use super::heap::{ARENA, CACHES, CONSTANTS, END, Heap, Register, Span};
use super::hook::Hook;
use super::image::{Entry, FunctionId, Image, RuntimeClass, resume_point};
use super::rank::Rank;
use super::selections::Selections;
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Value};

/// The turns of loops, and the calls, between two looks at the clock.
const FUEL: u64 = Value::int(4096).0;
/// How much of a thread's stack a program may take.
const STACK_BYTES: u64 = 400_000;
/// The frames that the worker's own code may take, of those that Python allows.
const RESERVED_FRAMES: u32 = 100;

/// The first words of the arena, from which all of a position can be reached.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    Game,
    /// The innermost of the calls that wait.
    Frames,
    FrameCount,
    Mover,
    /// What the waiting call offers: moves or a bag; and with the moves, the strategies.
    Offered,
    Strategies,
}

pub(super) const ROOTS: Span = Span { start: ARENA, len: EMPTY_ROOTS.len() };
/// Those of a game that is not set up.
pub(crate) const EMPTY_ROOTS: [Value; 6] =
    [Value::NONE, Value::NONE, Value::int(0), Value::int(0), Value::NONE, Value::NONE];

pub(crate) struct Machine {
    pub(crate) heap: Heap,
    pub(crate) image: Arc<Image>,
    pub(crate) draws: Draws,
    pub(crate) points: Vec<f64>,
    /// The calls of `tally` that are yet to be told, each with the number of its label.
    pub(crate) tallies: Vec<(u32, Seat, i64)>,
    pub(crate) labels: Vec<Label>,
    pub(super) label_numbers: FxHashMap<Vec<u8>, i64>,
    /// What was raised, or the reason that was stated.
    pub(crate) thrown: Value,
    /// Whether the text that is being written is only printed.
    pub(super) is_ignoring: bool,
    /// Whether something has been compared whose order may not be total.
    pub(super) has_odd_order: bool,
    /// What this call has put in caches, each with the copy that the cache has.
    pub(super) newly_cached: Vec<[Value; 2]>,
    /// Where the caches end.
    pub(crate) cache_top: usize,
    /// The size of the arena when it last had no garbage.
    pub(crate) restored: usize,
    /// The hashes of some texts that were met recently.
    pub(super) text_hashes: Box<[(Value, i64); 1024]>,
    /// The ranks of some constants and short keys that were sorted recently.
    pub(super) ranks: Box<[(Value, Rank); 512]>,
    /// The arguments and the pieces of some texts that were split recently.
    pub(super) splits: Vec<([Value; 3], ArrayVec<Value, 4>)>,
    pub(super) selections: Selections,
    pub(super) spare_text: String,
    pub(super) spare_bytes: Vec<u8>,
    pub(super) spare_words: Vec<Value>,
    pub(super) spare_runs: Vec<(u32, u32)>,
    /// Those of the image's functions that it has called.
    entries: Vec<Option<Entry>>,
    started: Option<Instant>,
}

impl Machine {
    pub(crate) fn new(image: &Arc<Image>) -> Result<Self> {
        let mut machine = Self {
            heap: Heap::new()?,
            image: Arc::clone(image),
            draws: Draws::default(),
            points: Vec::new(),
            tallies: Vec::new(),
            labels: Vec::new(),
            label_numbers: FxHashMap::default(),
            thrown: Value::NONE,
            is_ignoring: false,
            has_odd_order: false,
            newly_cached: Vec::new(),
            cache_top: CACHES,
            restored: 0,
            text_hashes: Box::new([(Value::ABSENT, 0); _]),
            ranks: Box::new([(Value::ABSENT, Rank::default()); _]),
            splits: Vec::new(),
            selections: Selections::default(),
            spare_text: String::new(),
            spare_bytes: Vec::new(),
            spare_words: Vec::new(),
            spare_runs: Vec::new(),
            entries: Vec::new(),
            started: None,
        };
        machine.load(image);
        Ok(machine)
    }

    /// Takes on a program.
    pub(crate) fn load(&mut self, image: &Arc<Image>) {
        self.image = Arc::clone(image);
        self.heap.texts = Arc::clone(&image.texts);
        self.clear_caches();
        self.text_hashes.fill((Value::ABSENT, 0));
        self.ranks.fill((Value::ABSENT, Rank::default()));
        self.splits = vec![([Value::NONE; 3], ArrayVec::new()); 512];
        // No other machine would know these texts, but a game that is played straight through stays here.
        let free = CONSTANTS + image.constants.len();
        self.heap.text_room =
            if image.is_straight { free..CACHES.min(free + 20_000) } else { 0..0 };
        self.entries.clear();
        self.tallies.clear();
        self.labels.clear();
        self.label_numbers.clear();
    }

    /// Empties the caches.
    pub(super) fn clear_caches(&mut self) {
        let constants = &self.image.constants;
        self.heap[Span { start: CONSTANTS, len: constants.len() }].copy_from_slice(constants);
        self.cache_top = CACHES;
    }

    /// Takes on the words of a position.
    pub(crate) fn restore(&mut self, arena: &[Value]) {
        self.heap[Span { start: ARENA, len: arena.len() }].copy_from_slice(arena);
        self.heap.allocate_in(ARENA + arena.len()..END);
        self.restored = arena.len();
    }

    pub(crate) fn root(&self, root: Root) -> Value {
        self.heap[ARENA + root as usize]
    }

    pub(crate) fn set_root(&mut self, root: Root, value: Value) {
        self.heap[ARENA + root as usize] = value;
    }

    #[inline(always)]
    pub(super) fn class_of(&self, value: Value) -> &RuntimeClass {
        &self.image.classes[usize::from(value.class().0)]
    }

    /// Calls a function for the host. If it pauses, [`resume`](Self::resume) goes on with it.
    #[inline(always)]
    pub(crate) fn start(&mut self, function: FunctionId, arguments: [Value; 3]) -> Result<Value> {
        self.begin();
        let result = self.call(function, arguments);
        let result = self.keep_paused_frames(result);
        self.check_caches(result)
    }

    /// Calls a function that cannot pause, after an earlier call of this game has returned.
    #[inline(always)]
    pub(crate) fn call_afresh(
        &mut self,
        function: FunctionId,
        arguments: [Value; 3],
    ) -> Result<Value> {
        self.started = None;
        let result = self.call(function, arguments);
        self.check_caches(result)
    }

    /// Calls a function that may look at the game, but not play it.
    pub(crate) fn inspect(&mut self, function: FunctionId, arguments: [Value; 3]) -> Result<Value> {
        self.begin();
        self.heap[Register::IsBarred] = 1;
        let result = self.call(function, arguments);
        self.check_caches(result)
    }

    /// Has the waiting call give `input`, and runs on until the outermost call returns.
    #[inline(always)]
    pub(crate) fn resume(&mut self, input: Value) -> Result<Value> {
        let mut result = Ok(input);
        self.set_root(Root::Offered, Value::NONE);
        self.set_root(Root::Strategies, Value::NONE);
        while let frame = self.root(Root::Frames)
            && frame != Value::NONE
        {
            self.set_root(Root::Frames, self.heap.slot(frame, 1));
            self.heap[ARENA + Root::FrameCount as usize].0 -= Value::int(1).0;
            self.begin();
            let function = (self.heap.slot(frame, 0).0 >> 32) as FunctionId;
            let given = result.unwrap_or_else(|exit| self.interrupt(exit));
            let next = self.run(function, |_, _| Ok([frame, given, Value::NONE]));
            result = self.keep_paused_frames(next);
            if matches!(result, Err(Exit::Paused | Exit::GameOver)) {
                break;
            }
        }
        self.check_caches(result)
    }

    #[inline(always)]
    fn begin(&mut self) {
        let frames = self.image.dialect.recursion_limit.saturating_sub(RESERVED_FRAMES);
        let waiting = self.root(Root::FrameCount).0 >> 3;
        self.heap[Register::Depth] = u64::from(frames).wrapping_sub(waiting);
        self.heap[Register::StackLimit] = (&raw const frames as u64).saturating_sub(STACK_BYTES);
        self.heap[Register::Fuel] = FUEL;
        self.heap[Register::Paused] = Value::NONE.0;
        (self.started, self.heap[Register::IsBarred]) = (None, 0);
    }

    #[inline(always)]
    fn keep_paused_frames(&mut self, result: Result<Value>) -> Result<Value> {
        let mut frame = Value(self.heap[Register::Paused]);
        while frame != Value::NONE {
            let caller = self.root(Root::Frames);
            self.set_root(Root::Frames, frame);
            self.heap[ARENA + Root::FrameCount as usize].0 += Value::int(1).0;
            frame = std::mem::replace(&mut self.heap[frame.index() + 1], caller);
        }
        result
    }

    #[inline(always)]
    fn call(&mut self, function: FunctionId, arguments: [Value; 3]) -> Result<Value> {
        self.run(function, |heap, is_resumable| {
            if !is_resumable {
                return Ok(arguments);
            }
            let [first, second, third] = arguments;
            let header = [resume_point(function, 0), Value::NONE, first, second, third];
            let frame = heap.new_object(Class::FRAME.tag().with_words(5), &header)?;
            Ok([frame, Value::NONE, Value::NONE])
        })
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "compiled code can only be called")]
    fn run(
        &mut self,
        function: FunctionId,
        arguments: impl FnOnce(&mut Heap, bool) -> Result<[Value; 3]>,
    ) -> Result<Value> {
        let entry = match self.entries.get(function as usize) {
            Some(&Some(entry)) => entry,
            _ => self.link(function)?,
        };
        let [first, second, third] = arguments(&mut self.heap, entry.is_resumable)?;
        let (base, machine) = (self.heap.base(), &raw mut *self);
        // SAFETY: the image keeps the code alive, and it was compiled for this memory's constants.
        // It checks each value's tag before it follows the address, and each index against the
        // length, so it stays inside the memory. Nothing else uses the machine until it returns.
        let result = Value(unsafe {
            base.add(Register::Machine as usize).write(Value(machine as u64));
            (entry.native)(base, first.0, second.0, third.0)
        });
        if result == Value::INTERRUPTED { Err(self.status()) } else { Ok(result) }
    }

    #[cold]
    fn link(&mut self, function: FunctionId) -> Result<Entry> {
        let entry = self.image.code.entry(function);
        self.entries.resize(self.entries.len().max(function as usize + 1), None);
        self.entries[function as usize] = entry;
        entry.ok_or(Exit::Unsupported)
    }

    pub(crate) fn status(&self) -> Exit {
        Exit::ALL[self.heap[Register::Status] as usize]
    }

    /// What tells compiled code that a call has not returned.
    pub(super) fn interrupt(&mut self, exit: Exit) -> Value {
        self.heap[Register::Status] = exit as u64;
        Value::INTERRUPTED
    }

    /// Calls a special method of the first argument, if its class has that.
    #[inline(always)]
    pub(crate) fn hook(&mut self, hook: Hook, arguments: &[Value]) -> Option<Result<Value>> {
        let function = self.class_of(arguments[0]).hooks[hook.0]?;
        let padded = std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(Value::NONE));
        Some(self.call_hook(function, padded))
    }

    pub(super) fn call_hook(
        &mut self,
        function: FunctionId,
        arguments: [Value; 3],
    ) -> Result<Value> {
        // The runtime's own frames are in between, and cannot wait.
        let was_barred = std::mem::replace(&mut self.heap[Register::IsBarred], 1);
        let result = self.nested(|machine| machine.call(function, arguments));
        self.heap[Register::IsBarred] = was_barred;
        result
    }

    /// Does work that may recurse as deep as objects are nested.
    #[inline]
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.heap[Register::Depth];
        let has_stack = &raw const depth as u64 > self.heap[Register::StackLimit];
        ensure(depth as i64 > 0 && has_stack, Exit::Depth)?;
        self.burn_fuel()?;
        self.heap[Register::Depth] = depth - 1;
        let result = work(self);
        self.heap[Register::Depth] = depth;
        result
    }

    #[inline]
    fn burn_fuel(&mut self) -> Result<()> {
        self.heap[Register::Fuel] = self.heap[Register::Fuel].wrapping_sub(Value::int(1).0);
        if self.heap[Register::Fuel] as i64 <= 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn refuel(&mut self) -> Result<()> {
        self.heap[Register::Fuel] = FUEL;
        let started = *self.started.get_or_insert_with(Instant::now);
        ensure(started.elapsed() < self.image.patience, Exit::Time)
    }
}
