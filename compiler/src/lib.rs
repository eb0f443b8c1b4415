//! Compiles ludometer's rule files from Python to native code.
//!
//! Python loads the file and describes it as an [`Export`]. That becomes a [`Program`], and the
//! program a [`Compiled`], which is a `Game` like any other. `docs/compiler.md` explains the design.

mod codegen;
mod constants;
mod exit;
mod export;
mod game;
mod ir;
mod kind;
mod lower;
mod passes;
mod program;
mod refusal;
mod runtime;
mod value;

pub use export::Export;
pub use game::{Compiled, Played, Players, Position, Scale, Secrets};
pub use program::{Options, Program, Setting, Strategy};
pub use refusal::Refusal;
pub use runtime::draws::Streams;
