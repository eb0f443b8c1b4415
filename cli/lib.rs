//! Plays millions of seeded bot-against-bot games, and reports how fair and how long they are.
//!
//! This library is the `ludometer` program, open to games of your own. Implement [`Game`] and
//! [`Title`], and a `main` of one line gets every command, bot and report:
//!
//! ```no_run
//! use ludometer::options::Options;
//! use ludometer::{Cpu, Error, Game, Host, Inputs, Next, Registry, Seat, Spec, Title, Turn};
//!
//! /// Two players add 1 or 2 in turn, and whoever reaches ten wins.
//! struct Ten;
//!
//! impl Game for Ten {
//!     type State = (u32, Seat);
//!     type Move = u32;
//!     type Moves = ();
//!     const INPUTS: Inputs = Inputs::Choices;
//!
//!     fn seats(&self) -> usize { 2 }
//!     fn start(&self) -> (u32, Seat) { (0, Seat::FIRST) }
//!     fn next(&self, &(sum, seat): &(u32, Seat), _: &mut ()) -> Next {
//!         if sum < 10 { Next::Choose { seat, count: 2 } } else { Next::Win(seat.opponent()) }
//!     }
//!     fn nth(&self, _: &(u32, Seat), _: &(), index: u32, _: Cpu) -> u32 { index + 1 }
//!     fn play(&self, (sum, seat): &mut (u32, Seat), step: u32) -> Turn {
//!         (*sum, *seat) = (*sum + step, seat.opponent());
//!         Turn::Ends
//!     }
//!     fn notation(&self, _: &(u32, Seat), step: u32) -> String { step.to_string() }
//!     fn picture(&self, (sum, _): &(u32, Seat)) -> String { format!("sum: {sum}") }
//! }
//!
//! impl Title for Ten {
//!     fn spec() -> Spec { Spec::new("ten", "Add 1 or 2, and be the one to reach ten") }
//!     fn build<H: Host>(_: &Options, host: H) -> Result<H::Output, Error> { Ok(host.take(Ten)) }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     ludometer::main(&Registry::standard().with::<Ten>())
//! }
//! ```
//!
//! To get figures as values, with no command line, see [`study`].
//!
//! `examples/pig.rs` is a whole title, and `docs/adding-a-title.md` walks through it. What is
//! documented here keeps working in later releases; the crates behind it promise nothing more.

mod commands;
mod context;
mod flags;
mod interrupt;
mod output;
mod progress;
mod screen;
mod status;
pub mod study;
mod summaries;
mod threads;
mod view;

use std::process::ExitCode;

#[doc(inline)]
pub use ludometer_title::{
    Act, Cpu, End, Ending, Error, Facts, Game, Host, Inputs, Layout, Mover, Next, Outcome, Piece,
    Points, Registry, Removal, Seat, Seats, Sides, Spec, Step, Tally, Title, Turn, conformance,
    options,
};

/// Runs the command line of this process with the titles in `registry`, and gives its exit status.
///
/// Call it once, from `main`, before any other thread is started: it sets up the process's thread
/// pools, through the environment, and its signal handlers.
pub fn main(registry: &Registry) -> ExitCode {
    commands::dispatch(registry.inner())
}

#[cfg(test)]
#[test]
#[should_panic = "overflow"]
fn overflow_is_checked_in_every_profile() {
    std::hint::black_box(std::hint::black_box(u8::MAX) + 1);
}
