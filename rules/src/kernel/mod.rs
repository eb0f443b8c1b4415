//! A title's rules without branches, which the compiler turns into vector code over many games.
//!
//! A kernel makes only the common steps. It declines the rest, which are then made by the `Game`:
//! so the start, the end and every rare rule are still written once.

mod words;

pub use self::words::Words;
use crate::{Cpu, Seat};

/// Random play of a game in which `SEATS` players take turns in order.
pub trait Kernel<const SEATS: usize>: Clone + Send + Sync + 'static {
    /// Whether it ever rolls a die.
    const HAS_DICE: bool;

    /// A state of the game that it plays.
    type State;
    /// One player's pieces.
    type Side: Words;
    /// The rest of a state, but for whose turn it is.
    type Shared: Words;

    /// Whether it is faster than the playing loop with these instructions.
    fn pays_on(&self, cpu: Cpu) -> bool;

    /// A state at the start of a turn, as words.
    fn pack(&self, state: &Self::State) -> Lane<Self, SEATS>;

    /// The state that `lane` stands for in a turn of `mover`'s.
    fn unpack(&self, lane: Lane<Self, SEATS>, mover: Seat) -> Self::State;

    /// Makes the next step, with the very `draws` that the playing loop would take.
    ///
    /// It must have no branch that depends on `lane`, and never panic. The caller passes the turn,
    /// by rotating the sides.
    fn step(&self, lane: &mut Lane<Self, SEATS>, draws: &mut impl Draws) -> Stepped;
}

/// One game in progress: the sides in turn order from the mover's, and what they share.
pub type Lane<K, const SEATS: usize> =
    ([<K as Kernel<SEATS>>::Side; SEATS], <K as Kernel<SEATS>>::Shared);

/// What came of a [`Kernel::step`].
#[derive(Clone, Copy, Debug)]
pub struct Stepped {
    /// If so, all that it changed and drew is undone. It must be so where the game is over.
    pub is_declined: bool,
    /// Whether the step was the last of its turn.
    pub ends_turn: bool,
}

/// The mover's chance.
pub trait Draws {
    /// A face from 1 to `sides`.
    fn roll(&mut self, sides: u32) -> u32;

    /// The index of one of `count` moves. With fewer than two it is 0, and nothing is drawn.
    fn pick(&mut self, count: u32) -> u32;
}

/// Whatever takes a kernel from a game that has this `State`, whichever the kernel's type.
pub trait KernelHost<State> {
    /// What it makes of the kernel.
    type Output;

    /// Takes the kernel.
    fn take<K: Kernel<SEATS, State = State>, const SEATS: usize>(self, kernel: K) -> Self::Output;
}
