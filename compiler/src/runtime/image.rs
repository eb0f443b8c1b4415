//! What all the machines that run one program share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::heap::Texts;
use super::hook::HOOKS;
use crate::export::{Base, Comparison, Dialect};
use crate::value::{Tag, Value};

pub(crate) type FunctionId = u32;

pub(crate) struct Image {
    pub(crate) dialect: Dialect,
    pub(crate) classes: Vec<RuntimeClass>,
    /// The words of the constants.
    pub(crate) constants: Vec<Value>,
    pub(crate) texts: Arc<Texts>,
    /// As a [`Register::Line`](super::heap::Register::Line) numbers them.
    pub(crate) files: Vec<String>,
    /// In a build that watches: places in the source, each with the word that marks what it has met.
    pub(crate) marks: Vec<(u64, usize)>,
    /// Whether it never pauses, and plays only whole games.
    pub(crate) is_straight: bool,
    pub(crate) code: Box<dyn Code>,
    /// How long a call from the host may take.
    pub(crate) patience: Duration,
}

pub(crate) struct RuntimeClass {
    pub(crate) tag: Tag,
    pub(crate) base: Base,
    pub(crate) object: Value,
    /// A bit for each class whose instances are instances of it.
    pub(crate) subclasses: u128,
    pub(crate) hooks: [Option<FunctionId>; HOOKS.len()],
    pub(crate) comparison: Comparison,
    /// Whether it has a method for equality or for order.
    pub(crate) compares_itself: bool,
    /// Whether its hash is that of a tuple of its items or its fields.
    pub(crate) hashes_parts: bool,
    /// Whether those alone say what is equal to an instance, and never change.
    pub(crate) is_plain_key: bool,
    /// Whether a cache of any machine has had an instance. Those are copied, so `is` may be wrong.
    pub(crate) is_cached: AtomicBool,
}

/// A program's native functions, which stay valid for as long as it lives.
pub(crate) trait Code: Send + Sync {
    /// A function that the runtime may call: one of three arguments, or a resumable one.
    fn entry(&self, function: FunctionId) -> Option<Entry>;
}

/// It is given the memory, and three arguments or else a frame and the value to go on with.
pub(crate) type Native = unsafe extern "C" fn(*mut Value, u64, u64, u64) -> u64;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) native: Native,
    pub(crate) is_resumable: bool,
}

/// A frame starts with where to go on, and the frame of its caller. Its live values follow.
pub(crate) const FRAME_HEADER: usize = 2;

/// The first word of a frame. Point 0 is the function's start.
pub(crate) const fn resume_point(function: FunctionId, point: u32) -> Value {
    Value((function as u64) << 32 | (point as u64) << 3)
}
