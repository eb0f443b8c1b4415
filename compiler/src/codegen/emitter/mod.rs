//! Writes one function in Cranelift's language.

mod arithmetic;
mod frames;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self as clif, AbiParam, BlockArg, InstBuilder, MemFlagsData};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use rustc_hash::FxHashMap;

use crate::exit::Exit;
use crate::ir::{Address, Arg, Callee, Edge, End, Function, Op, Temp, Test, Width};
use crate::passes::{live_across, loop_depths, may_pause, predecessors, reachable};
use crate::runtime::heap::{END, MARGIN, Register};
use crate::runtime::helpers::{Helper, helper};
use crate::runtime::image::{FunctionId, resume_point};
use crate::value::{Tag, Value};

/// What a function needs to know of the others.
pub(super) struct Links<'a> {
    pub(super) module: &'a mut JITModule,
    pub(super) ids: &'a [Option<FuncId>],
    pub(super) pauses: &'a [bool],
    pub(super) recursive: &'a [bool],
    /// The functions that call the cold helpers, by the helpers' addresses.
    pub(super) thunks: &'a [(usize, FuncId)],
}

#[derive(Clone, Copy)]
enum Home {
    Unset,
    Value(clif::Value),
    /// It is also set where the function is resumed.
    Variable(Variable),
}

/// A place at which the function goes on, with what a frame holds for that.
struct Point {
    block: clif::Block,
    kept: Vec<Temp>,
    /// Whether the block takes the value that the function is resumed with.
    takes_value: bool,
}

struct Emitter<'a> {
    builder: FunctionBuilder<'a>,
    links: Links<'a>,
    function: &'a Function,
    id: FunctionId,
    /// What the caller has in the pinned register, which holds the address of the memory meanwhile.
    outer: clif::Value,
    /// That address, if it has been read since the last call or meeting of paths. Each read is a move,
    /// and hides from Cranelift that two loads are the same; a value that lived longer would be spilled.
    memory: Option<clif::Value>,
    homes: Vec<Home>,
    blocks: Vec<Option<clif::Block>>,
    loop_depths: Vec<u32>,
    exits: FxHashMap<Option<Exit>, clif::Block>,
    /// For each result that is asked about, whether it has overflowed.
    overflows: FxHashMap<Temp, Option<clif::Value>>,
    signatures: FxHashMap<usize, clif::SigRef>,
    /// What is alive at each op that may leave off, from the last to the first.
    live: Vec<Vec<Temp>>,
    points: Vec<Point>,
    /// What it has taken of [`Register::Depth`].
    frames: i64,
}

pub(super) fn emit(
    function: &Function,
    id: FunctionId,
    links: Links<'_>,
    output: &mut clif::Function,
    scratch: &mut FunctionBuilderContext,
) {
    let is_resumable = function.is_generator || links.pauses[id as usize];
    let suspends = |op: &Op| match op {
        Op::Call(_, callee, _) => may_pause(*callee, links.pauses),
        _ => matches!(op, Op::Yield { .. }),
    };
    let mut live = if is_resumable { live_across(function, suspends) } else { Vec::new() };
    live.reverse();
    let mut builder = FunctionBuilder::new(output, scratch);
    let mut homes = vec![Home::Unset; function.temps];
    for temp in live.iter().flatten() {
        if let home @ Home::Unset = &mut homes[temp.0 as usize] {
            *home = Home::Variable(builder.declare_var(I64));
        }
    }
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let parameters = builder.block_params(entry).to_vec();
    let outer = builder.ins().get_pinned_reg(I64);
    builder.ins().set_pinned_reg(parameters[0]);
    let tests = function.blocks.iter().filter_map(|block| match block.end {
        End::Branch(Test::Overflowed(result), ..) => Some((result, None)),
        _ => None,
    });
    let mut emitter = Emitter {
        builder,
        links: Links { module: links.module, ..links },
        function,
        id,
        outer,
        memory: None,
        homes,
        blocks: vec![None; function.blocks.len()],
        loop_depths: loop_depths(function),
        exits: FxHashMap::default(),
        overflows: tests.collect(),
        signatures: FxHashMap::default(),
        live,
        points: Vec::new(),
        frames: 0,
    };
    emitter.run(&parameters[1..], is_resumable);
    emitter.builder.seal_all_blocks();
    emitter.builder.finalize(emitter.links.module.target_config());
}

/// Writes a function that calls `helper`, and leaves the result in [`Register::Result`].
pub(super) fn emit_thunk(
    helper: Helper,
    module: &JITModule,
    signature: clif::Signature,
    output: &mut clif::Function,
) {
    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(output, &mut scratch);
    let (block, flags) = (builder.create_block(), MemFlagsData::trusted());
    builder.append_block_params_for_function_params(block);
    builder.switch_to_block(block);
    let mut words = builder.block_params(block).to_vec();
    let (memory, signature) = (words[0], builder.import_signature(signature));
    words[0] = builder.ins().load(I64, flags, memory, 8 * Register::Machine as i32);
    let address = builder.ins().iconst(I64, helper.address as i64);
    let call = builder.ins().call_indirect(signature, address, &words);
    let result = builder.inst_results(call)[0];
    builder.ins().store(flags, result, memory, 8 * Register::Result as i32);
    builder.ins().return_(&[]);
    builder.seal_all_blocks();
    builder.finalize(module.target_config());
}

impl Emitter<'_> {
    fn run(&mut self, parameters: &[clif::Value], is_resumable: bool) {
        if self.links.recursive[self.id as usize] {
            self.enter_recursion();
        }
        let (first, dispatch) = (self.block(0), self.builder.create_block());
        let arguments: Vec<BlockArg> = parameters.iter().map(|&it| it.into()).collect();
        match is_resumable {
            true => self.builder.ins().jump(dispatch, &[]),
            false => self.builder.ins().jump(first, &arguments),
        };
        let (predecessors, mut memories) =
            (predecessors(self.function), vec![None; self.blocks.len()]);
        for (id, _) in reachable(self.function).into_iter().enumerate().filter(|it| it.1) {
            let (own, Some(block)) = (&self.function.blocks[id], self.blocks[id]) else { continue };
            self.enter(block);
            if let [only] = predecessors[id][..]
                && !own.is_cold
            {
                self.memory = memories[only];
            }
            for (at, &parameter) in own.parameters.iter().enumerate() {
                self.define(parameter, self.builder.block_params(block)[at]);
            }
            own.ops.iter().for_each(|op| self.op(op));
            memories[id] = self.memory;
            self.end(&own.end);
        }
        if is_resumable {
            self.enter(dispatch);
            self.resume(parameters[0], parameters[1], first);
        }
        let mut exits: Vec<_> = self.exits.iter().map(|(&exit, &block)| (block, exit)).collect();
        exits.sort_by_key(|&(block, _)| block);
        for (block, exit) in exits {
            self.enter(block);
            if let Some(exit) = exit {
                let code = self.word(exit as u64);
                self.set_register(Register::Status, code);
            }
            let interrupted = self.word(Value::INTERRUPTED.0);
            self.leave(interrupted);
        }
    }

    /// Counts its frames as CPython would, and minds the native stack too.
    fn enter_recursion(&mut self) {
        self.frames = self.function.frames.into();
        let depth = self.register(Register::Depth);
        let depth = self.builder.ins().iadd_imm_s(depth, -self.frames);
        self.set_register(Register::Depth, depth);
        let is_too_deep = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, depth, 0);
        self.leave_if(is_too_deep, true, Some(Exit::Depth));
        let (stack, limit) =
            (self.builder.ins().get_stack_pointer(I64), self.register(Register::StackLimit));
        let is_full = self.builder.ins().icmp(IntCC::UnsignedLessThan, stack, limit);
        self.leave_if(is_full, true, Some(Exit::Depth));
        self.tick(Value::int(1).into());
    }

    fn leave(&mut self, result: clif::Value) {
        if self.frames > 0 {
            let depth = self.register(Register::Depth);
            let depth = self.builder.ins().iadd_imm_s(depth, self.frames);
            self.set_register(Register::Depth, depth);
        }
        self.builder.ins().set_pinned_reg(self.outer);
        self.builder.ins().return_(&[result]);
    }

    fn block(&mut self, id: usize) -> clif::Block {
        let own = &self.function.blocks[id];
        if let (End::Leave(exit), [], [], 1..) = (&own.end, &*own.ops, &*own.parameters, id) {
            return self.exit(*exit);
        }
        *self.blocks[id].get_or_insert_with(|| {
            let block = self.builder.create_block();
            own.parameters.iter().for_each(|_| _ = self.builder.append_block_param(block, I64));
            if own.is_cold && id > 0 {
                self.builder.set_cold_block(block);
            }
            block
        })
    }

    fn enter(&mut self, block: clif::Block) {
        self.memory = None;
        self.builder.switch_to_block(block);
    }

    fn cold_block(&mut self) -> clif::Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    fn exit(&mut self, exit: Option<Exit>) -> clif::Block {
        let block = self.exits.get(&exit).copied().unwrap_or_else(|| self.cold_block());
        self.exits.insert(exit, block);
        block
    }

    /// A block that is as cold as the current one.
    fn next_block(&mut self) -> clif::Block {
        match self.builder.current_block().is_some_and(|it| self.builder.func.layout.is_cold(it)) {
            true => self.cold_block(),
            false => self.builder.create_block(),
        }
    }

    /// Branches to `block` where `condition` comes out as `sense`, and else goes on.
    fn branch_if(&mut self, condition: clif::Value, sense: bool, block: clif::Block) {
        let next = self.next_block();
        let (yes, no) = if sense { (block, next) } else { (next, block) };
        self.builder.ins().brif(condition, yes, &[], no, &[]);
        self.builder.switch_to_block(next);
    }

    fn leave_if(&mut self, condition: clif::Value, sense: bool, exit: Option<Exit>) {
        let block = self.exit(exit);
        self.branch_if(condition, sense, block);
    }

    fn word(&mut self, word: u64) -> clif::Value {
        self.builder.ins().iconst(I64, word as i64)
    }

    fn arg(&mut self, arg: Arg) -> clif::Value {
        match arg {
            Arg::Word(word) => self.word(word),
            Arg::Temp(temp) => match self.homes[temp.0 as usize] {
                Home::Value(value) => value,
                Home::Variable(variable) => self.builder.use_var(variable),
                Home::Unset => unreachable!("a block comes after those that dominate it"),
            },
        }
    }

    fn define(&mut self, temp: Temp, value: clif::Value) {
        match &mut self.homes[temp.0 as usize] {
            Home::Variable(variable) => self.builder.def_var(*variable, value),
            home => *home = Home::Value(value),
        }
    }

    fn memory(&mut self) -> clif::Value {
        *self.memory.get_or_insert_with(|| self.builder.ins().get_pinned_reg(I64))
    }

    fn register(&mut self, register: Register) -> clif::Value {
        let memory = self.memory();
        self.builder.ins().load(I64, MemFlagsData::trusted(), memory, 8 * register as i32)
    }

    fn set_register(&mut self, register: Register, value: clif::Value) {
        let memory = self.memory();
        self.builder.ins().store(MemFlagsData::trusted(), value, memory, 8 * register as i32);
    }

    fn address_of(&mut self, object: clif::Value) -> clif::Value {
        let (memory, offset) = (self.memory(), self.builder.ins().ushr_imm_u(object, 32));
        self.builder.ins().iadd(memory, offset)
    }

    fn allocate(&mut self, tag: Tag, words: usize) -> clif::Value {
        let top = self.register(Register::Top);
        let end = self.builder.ins().iadd_imm_s(top, 8 * words as i64);
        let is_full = self.builder.ins().icmp_imm_u(
            IntCC::UnsignedGreaterThan,
            end,
            8 * (END - MARGIN) as i64,
        );
        self.leave_if(is_full, true, Some(Exit::Memory));
        self.set_register(Register::Top, end);
        let upper = self.builder.ins().ishl_imm_u(top, 32);
        self.builder.ins().bor_imm_u(upper, i64::from(tag.0))
    }

    fn tick(&mut self, turns: Arg) {
        let (fuel, turns) = (self.register(Register::Fuel), self.arg(turns));
        let fuel = self.builder.ins().isub(fuel, turns);
        self.set_register(Register::Fuel, fuel);
        let (empty, next) = (self.cold_block(), self.builder.create_block());
        let is_left = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThan, fuel, 0);
        self.builder.ins().brif(is_left, next, &[], empty, &[]);
        self.enter(empty);
        let result = self.call_helper(helper("refuel").expect("the runtime has it"), Vec::new());
        let is_interrupted = self.is_interrupted(result);
        let exit = self.exit(None);
        self.builder.ins().brif(is_interrupted, exit, &[], next, &[]);
        self.enter(next);
    }

    fn is_interrupted(&mut self, result: clif::Value) -> clif::Value {
        self.builder.ins().icmp_imm_u(IntCC::Equal, result, Value::INTERRUPTED.0 as i64)
    }

    fn address(&mut self, Address(base, offset): Address) -> (clif::Value, i32) {
        let (memory, base) = (self.memory(), self.arg(base));
        (self.builder.ins().iadd(memory, base), offset)
    }

    fn op(&mut self, op: &Op) {
        let flags = MemFlagsData::trusted();
        let value = match *op {
            Op::Arithmetic(result, operator, a, b) => self.arithmetic(result, operator, a, b),
            Op::Select(_, test, yes, no) => {
                let (test, yes, no) = (self.test(test), self.arg(yes), self.arg(no));
                self.builder.ins().select(test, yes, no)
            }
            Op::Load(_, width, address) => match (width, self.address(address)) {
                (Width::Word, (base, offset)) => self.builder.ins().load(I64, flags, base, offset),
                (Width::Half, (base, offset)) => self.builder.ins().uload32(flags, base, offset),
            },
            Op::Store(address, value) => {
                let ((base, offset), value) = (self.address(address), self.arg(value));
                self.builder.ins().store(flags, value, base, offset);
                return;
            }
            Op::Allocate(_, tag, words) => self.allocate(tag, words),
            Op::Call(_, callee, ref arguments) => self.call(callee, arguments),
            Op::Guard(test, sense, exit) => {
                let test = self.test(test);
                return self.leave_if(test, !sense, exit);
            }
            Op::Yield { generator, item } => {
                let (generator, item, link) =
                    (self.arg(generator), self.arg(item), self.word(Value::NONE.0));
                let (frame, next) = self.suspend(link, false);
                let address = self.address_of(generator);
                self.builder.ins().store(flags, frame, address, 8);
                self.leave(item);
                return self.enter(next);
            }
            Op::Tick(turns) => return self.tick(turns),
        };
        op.result().into_iter().for_each(|result| self.define(result, value));
    }

    fn call_helper(&mut self, helper: Helper, mut words: Vec<clif::Value>) -> clif::Value {
        if let Some(&(_, thunk)) =
            self.links.thunks.iter().find(|(address, _)| *address == helper.address)
        {
            let thunk = self.links.module.declare_func_in_func(thunk, self.builder.func);
            let memory = self.memory();
            self.builder.ins().call(thunk, &[&[memory], &*words].concat());
            self.memory = None;
            return self.register(Register::Result);
        }
        words.insert(0, self.register(Register::Machine));
        let signature = *self.signatures.entry(words.len()).or_insert_with(|| {
            let mut signature = self.builder.func.signature.clone();
            signature.params = vec![AbiParam::new(I64); words.len()];
            self.builder.import_signature(signature)
        });
        let address = self.word(helper.address as u64);
        let call = self.builder.ins().call_indirect(signature, address, &words);
        self.memory = None;
        self.builder.inst_results(call)[0]
    }

    fn call(&mut self, callee: Callee, arguments: &[Arg]) -> clif::Value {
        let words: Vec<_> = arguments.iter().map(|&argument| self.arg(argument)).collect();
        let (pauses, none) = (may_pause(callee, self.links.pauses), self.word(Value::NONE.0));
        let (function, words) = match callee {
            Callee::Helper(helper) => return self.call_helper(helper, words),
            Callee::Pause => {
                let (paused, interrupted) =
                    (self.word(Exit::Paused as u64), self.word(Value::INTERRUPTED.0));
                self.set_register(Register::Status, paused);
                let next = self.pause(none, interrupted);
                self.enter(next);
                return self.builder.block_params(next)[0];
            }
            Callee::Resume(function) => (function, vec![words[0], none, none]),
            Callee::Function(function) if pauses => (
                function,
                vec![self.new_frame(resume_point(function, 0), none, &words), none, none],
            ),
            Callee::Function(function) => (function, words),
        };
        let id = self.links.ids[function as usize].expect("all that it calls is declared");
        let function = self.links.module.declare_func_in_func(id, self.builder.func);
        let memory = self.memory();
        let call = self.builder.ins().call(function, &[&[memory], &*words].concat());
        self.memory = None;
        let result = self.builder.inst_results(call)[0];
        if pauses { self.pause_after(result) } else { result }
    }

    fn jump(&mut self, edge: &Edge) {
        let block = self.block(edge.block);
        let arguments: Vec<_> = edge.arguments.iter().map(|&it| self.arg(it).into()).collect();
        self.builder.ins().jump(block, &arguments);
    }

    /// Cranelift puts the second target of a branch next, so that is the likelier. Each gets a
    /// block of its own, or the moves of registers for the other would stand in its way.
    fn branch(&mut self, test: Test, mut edges: [&Edge; 2]) {
        let function = self.function;
        let is_cold = |edge: &Edge| {
            let block = &function.blocks[edge.block];
            block.is_cold || matches!(block.end, End::Leave(Some(_)))
        };
        let [yes, no] = edges.map(|it| (!is_cold(it), self.loop_depths[it.block], !it.block));
        let mut condition = self.test(test);
        if yes > no {
            condition = self.builder.ins().icmp_imm_u(IntCC::Equal, condition, 0);
            edges.reverse();
        }
        let blocks = edges.map(|edge| match is_cold(edge) {
            true => self.cold_block(),
            false => self.next_block(),
        });
        self.builder.ins().brif(condition, blocks[0], &[], blocks[1], &[]);
        for (block, edge) in blocks.into_iter().zip(edges) {
            self.enter(block);
            self.jump(edge);
        }
    }

    fn end(&mut self, end: &End) {
        match end {
            End::Jump(edge) => self.jump(edge),
            End::Branch(test, yes, no) => self.branch(*test, [yes, no]),
            End::Return(result) => {
                let result = self.arg(*result);
                self.leave(result);
            }
            End::Leave(exit) => {
                let block = self.exit(*exit);
                self.builder.ins().jump(block, &[]);
            }
        }
    }
}
