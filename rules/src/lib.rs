//! The rules of ludometer's games: the [`Game`] trait, options and presets, and a module a title.
//!
//! Nothing here opens a file, starts a thread or owns a source of chance. A [`Title`] declares its
//! options once, as [`Key`](options::Key)s, and builds a [`Game`] from their values. A [`Variant`]
//! is a title with values that are known to make a game.

mod amended;
mod amendments;
mod bits;
pub mod board;
mod cpu;
mod draft;
mod ending;
mod error;
mod flow;
mod game;
pub mod kernel;
mod layout;
mod moves;
pub mod options;
mod perft;
mod record;
mod removal;
mod seat;
mod seats;
mod sides;
mod squares;
#[doc(hidden)]
pub mod stream;
mod tally;
#[cfg(test)]
mod testing;
pub mod text;
mod title;
pub mod titles;
mod variant;

pub use amended::Amended;
pub use amendments::{Amendments, TurnsLeft};
pub use bits::ones;
pub use cpu::Cpu;
pub use draft::Draft;
pub use ending::{End, Ending, Points};
pub use error::{Error, ErrorKind};
pub use flow::{Inputs, Mover, Next, Outcome, Turn};
pub use game::{DrawLimit, Facts, Game, ItemsLeft};
pub use layout::{Layout, Piece, Spot};
pub use moves::{WrittenMove, legal_moves, mover_of, play_written};
pub use perft::{MAX_PERFT_DECISIONS, perft};
pub use record::Record;
pub use removal::Removal;
pub use seat::Seat;
pub use seats::Seats;
pub use sides::Sides;
pub use tally::{Act, Label, MAX_TALLY_ITEMS, MAX_TALLY_NAMES, MAX_TALLY_PLACES, Step, Tally};
pub use title::{Host, Preset, Spec, Strategy, Title};
pub use variant::Variant;
