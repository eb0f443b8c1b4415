//! A result folder: its manifest, the parts of its tables, and the files made from them.
//!
//! Every file appears under its name only when whole, so the process may die at any moment.

pub mod atomic;
mod coverage;
pub mod disk;
mod distinct;
pub mod files;
mod folder;
mod manifest;
mod merge;
mod merge_tallies;
mod part;
mod recovery;
mod resume;
mod revisions;
mod scan;
mod scripts;
mod shard;
pub(crate) mod table;
mod upgrade;
mod verify;
mod writer;

pub(crate) use coverage::{Gap, Lacking};
pub use distinct::{DistinctGames, distinct_games};
pub use folder::{Folder, Stretch};
pub use manifest::Manifest;
pub(crate) use merge::merge;
pub use part::Part;
pub use resume::Existing;
pub use revisions::Revisions;
pub(crate) use scan::readable_parts;
pub use scripts::StoredScripts;
pub use shard::Shard;
pub use table::Span;
pub(crate) use verify::{Replayer, check_options, differing_span};
pub use writer::FolderWriter;
