//! Users' Python code, run in worker processes. No bot, solver or study is known here.
//!
//! A [`Script`] is such code as data. A [`Module`] is one that may run, and a [`Pool`] lends out
//! the workers that run it. `python/ludometer/_runtime/worker.py` is the other end of the line.

mod bot;
mod interpreter;
mod lifeline;
mod live;
mod module;
mod pool;
pub(crate) mod protocol;
mod remote;
mod script;
mod source;
mod trial;
mod worker;

pub(crate) use bot::{BotFile, BotSession, View};
pub(crate) use live::Live;
pub(crate) use module::Module;
pub(crate) use pool::Pool;
pub(crate) use remote::{Position, Remote};
pub(crate) use script::{Description, OptionValues, shown_path};
pub use script::{Script, ScriptId, split_script_path};
pub(crate) use source::Source;
pub(crate) use trial::Trial;
pub(crate) use worker::Worker;
