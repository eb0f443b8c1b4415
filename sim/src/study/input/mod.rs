//! The files that users write, read as people really save them.
//!
//! Every such file comes in through [`read_text`], so its size, encoding and line ends are dealt
//! with once. Whatever is wrong with one is bad input, told with the file and the line.

mod boards;
mod line_error;
mod scripts;
mod sheet;
mod text;
pub(crate) mod tree;

pub use boards::Files;
pub(crate) use line_error::LineError;
pub(crate) use scripts::load_bot;
pub use text::{MAX_FILE_BYTES, read_text};
