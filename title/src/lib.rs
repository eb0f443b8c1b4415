//! What a title is written and tested with. It builds in seconds, as it needs no Polars.
//!
//! The `ludometer` crate has these very items under the same paths, and adds the command line. So a
//! library of titles can depend on this crate alone, and only its program on `ludometer`.

pub mod conformance;
mod registry;

pub use ludometer_rules::{
    Act, Cpu, End, Ending, Error, Facts, Game, Host, Inputs, Layout, Mover, Next, Outcome, Piece,
    Points, Removal, Seat, Seats, Sides, Spec, Step, Tally, Title, Turn,
};
pub use registry::Registry;

/// A title's options, each declared once as a constant [`Key`](options::Key).
///
/// A board is some options that a file may set together:
///
/// ```
/// # use ludometer_title as ludometer;
/// use ludometer::options::{Count, Key, Options, Pairs};
/// use ludometer::{Error, Spec};
///
/// const ROOMS: Key<Count> = Key::count("rooms", 9, 2..=64, "Rooms in the maze");
/// const DOORS: Key<Pairs> = Key::pairs("doors", &[[1, 9]], ["from", "to"], "The rooms joined");
///
/// fn spec() -> Spec {
///     let spec = Spec::new("maze", "Find the way out");
///     spec.board("small", &[ROOMS.name(), DOORS.name()]).option(&ROOMS).option(&DOORS)
/// }
///
/// fn check(options: &Options) -> Result<(), Error> {
///     let rooms = 1..=options.get(&ROOMS);
///     let is_stray = |door: &[u32; 2]| !door.iter().all(|room| rooms.contains(room));
///     match options.get(&DOORS).iter().position(is_stray) {
///         // Blaming the item names its line, if it came from a file.
///         Some(door) => Err(Error::new("a door leads to no room").at_item(&DOORS, door)),
///         None => Ok(()),
///     }
/// }
/// ```
pub mod options {
    pub use ludometer_rules::options::{
        Count, Counts, Flag, Key, Keyword, Options, Pairs, Paths, Point,
    };
}
