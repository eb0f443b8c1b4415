//! Words and numbers for people to read, and users' text made safe for where it goes.

pub(crate) mod cautions;
mod csv;
mod json;
mod numbers;
mod sentences;
mod shell;
mod visible;
mod wording;
pub mod wrap;

pub(crate) use csv::text_cell;
pub use json::json_document;
pub use ludometer_rules::text::counted;
pub use numbers::count;
pub(crate) use numbers::{NEGLIGIBLE, UNDEFINED, Unit, distinct};
pub use sentences::{capitalised, left_out, outcome};
pub(crate) use sentences::{listed, side_noun};
pub use shell::command_line;
pub use visible::visible;
pub(crate) use wording::Wording;
