//! Names, numbers and `NAME:WORD,key=value` phrases, as people type them and as messages show them.

mod names;
mod numbers;
mod phrase;

pub use names::{a_few, nearest, quoted, same_name, unknown};
pub use numbers::{counted, grouped, real_number, signed_number, typed, whole_number, yes_or_no};
pub use phrase::Phrase;
