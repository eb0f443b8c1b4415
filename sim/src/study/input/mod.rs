//! The files that users write, read as people really save them.
//!
//! Every text file comes in through [`read_text`], so its size, encoding and line ends are dealt
//! with once. Whatever is wrong with one is bad input, told with the file and the line.

mod board;
mod files;
mod json;
mod line_error;
mod scripts;
mod text;
pub(crate) mod tree;

pub use files::{Files, files_named_in};
pub(crate) use line_error::{LineError, LineResult, refuse};
pub(crate) use scripts::load_bot;
pub(crate) use text::read_study;
pub use text::{MAX_FILE_BYTES, read_text};
