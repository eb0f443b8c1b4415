//! Native code, by Cranelift. A function is compiled when the runtime first needs it.

mod emitter;

use std::sync::{Mutex, OnceLock};

use cranelift_codegen::ir::{AbiParam, Signature, types};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use self::emitter::{Links, emit, emit_thunk};
use crate::ir::Function;
use crate::passes::{find_pausing, find_recursive};
use crate::runtime::helpers::{COLD_HELPERS, Helper, helper};
use crate::runtime::image::{Code, Entry, FunctionId, Native};

pub(crate) struct Jit {
    functions: Vec<Function>,
    pauses: Vec<bool>,
    recursive: Vec<bool>,
    entries: Vec<OnceLock<Option<Entry>>>,
    linker: Mutex<Option<Linker>>,
}

struct Linker {
    module: JITModule,
    /// Of the functions that have been compiled.
    ids: Vec<Option<FuncId>>,
    thunks: Vec<(usize, FuncId)>,
}

/// `None` on a processor for which Cranelift has no code, or whose words run the other way.
fn host() -> Option<OwnedTargetIsa> {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    let chosen = [
        ("opt_level", "speed"),
        ("enable_pinned_reg", "true"),
        ("enable_verifier", verifies),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    chosen.into_iter().try_for_each(|(name, value)| flags.set(name, value)).ok()?;
    let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok();
    isa.filter(|_| cfg!(all(target_endian = "little", target_pointer_width = "64")))
}

impl Jit {
    pub(crate) fn new(functions: Vec<Function>) -> Option<Self> {
        static HOST: OnceLock<Option<OwnedTargetIsa>> = OnceLock::new();
        let builder =
            JITBuilder::with_isa(HOST.get_or_init(host).clone()?, default_libcall_names());
        let mut module = JITModule::new(builder);
        let thunks = COLD_HELPERS
            .iter()
            .map(|name| thunk(&mut module, helper(name)?))
            .collect::<Option<_>>()?;
        let linker = Linker { module, ids: vec![None; functions.len()], thunks };
        let entries = functions.iter().map(|_| OnceLock::new()).collect();
        Some(Self {
            pauses: find_pausing(&functions),
            recursive: find_recursive(&functions),
            functions,
            entries,
            linker: Mutex::new(Some(linker)),
        })
    }

    fn is_resumable(&self, function: FunctionId) -> bool {
        self.pauses[function as usize] || self.functions[function as usize].is_generator
    }

    /// Compiles `root`, and all that it calls that is not compiled yet.
    #[cold]
    #[expect(unsafe_code, reason = "a function is made of an address")]
    fn compile(&self, root: FunctionId) -> Option<Entry> {
        let mut guard = self.linker.lock().ok()?;
        // After a failure some functions have no code, so the linker is not put back.
        let mut linker = guard.take()?;
        let (mut pending, mut declared) = (vec![root], Vec::new());
        while let Some(id) = pending.pop() {
            if linker.ids[id as usize].is_none() {
                let function = &self.functions[id as usize];
                let words =
                    if self.is_resumable(id) { 3 } else { function.blocks[0].parameters.len() };
                let signature = signature(&linker.module, words);
                linker.ids[id as usize] =
                    Some(linker.module.declare_anonymous_function(&signature).ok()?);
                declared.push((id, signature));
                pending.extend(function.callees().filter_map(|callee| callee.function()));
            }
        }
        let (mut context, mut scratch) =
            (linker.module.make_context(), FunctionBuilderContext::new());
        for (id, signature) in declared {
            context.func.signature = signature;
            let links = Links {
                module: &mut linker.module,
                ids: &linker.ids,
                pauses: &self.pauses,
                recursive: &self.recursive,
                thunks: &linker.thunks,
            };
            emit(&self.functions[id as usize], id, links, &mut context.func, &mut scratch);
            let defined = linker.module.define_function(linker.ids[id as usize]?, &mut context);
            debug_assert!(defined.is_ok(), "{defined:?}");
            defined.ok()?;
            linker.module.clear_context(&mut context);
        }
        linker.module.finalize_definitions().ok()?;
        let address = linker.module.get_finalized_function(linker.ids[root as usize]?);
        *guard = Some(linker);
        let is_resumable = self.is_resumable(root);
        (is_resumable || self.functions[root as usize].blocks[0].parameters.len() == 3).then(|| {
            // SAFETY: it was declared with the system's convention, the memory and three words.
            let native = unsafe { std::mem::transmute::<*const u8, Native>(address) };
            Entry { native, is_resumable }
        })
    }
}

/// Of a function that takes an address and so many `words`, and gives a word.
fn signature(module: &JITModule, words: usize) -> Signature {
    let mut signature = module.make_signature();
    signature.params = vec![AbiParam::new(types::I64); 1 + words];
    signature.returns = vec![AbiParam::new(types::I64)];
    signature
}

/// A function that calls `helper` and keeps all registers, with that helper's address.
fn thunk(module: &mut JITModule, helper: Helper) -> Option<(usize, FuncId)> {
    let (plain, mut context) = (signature(module, helper.parameters.len()), module.make_context());
    context.func.signature =
        Signature { call_conv: CallConv::PreserveAll, returns: Vec::new(), ..plain.clone() };
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    emit_thunk(helper, module, plain, &mut context.func);
    module.define_function(id, &mut context).ok().map(|()| (helper.address, id))
}

impl Code for Jit {
    fn entry(&self, function: FunctionId) -> Option<Entry> {
        *self.entries.get(function as usize)?.get_or_init(|| self.compile(function))
    }
}

impl Drop for Jit {
    #[expect(unsafe_code, reason = "a sweep would otherwise keep the code of every cell")]
    fn drop(&mut self) {
        if let Ok(linker) = self.linker.get_mut()
            && let Some(linker) = linker.take()
        {
            // SAFETY: only a machine calls the code, and it holds the image that owns this.
            unsafe { linker.module.free_memory() };
        }
    }
}
