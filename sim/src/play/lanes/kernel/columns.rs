//! The games in the lanes, a word at a time, and the loop that the compiler makes vector code of.

use std::hint::select_unpredictable as select;

use ludometer_rules::Cpu;
use ludometer_rules::kernel::{Draws, Kernel, Lane, Words};

use crate::play::lanes::Aligned;
use crate::play::streams::Stream;

/// One for each bit of a word.
pub(super) const LANES: usize = u64::BITS as usize;

/// One game.
pub(super) struct Slot<K: Kernel<SEATS>, const SEATS: usize> {
    pub(super) lane: Lane<K, SEATS>,
    /// The states of the seats' dice and of their bots, from the mover's.
    pub(super) streams: [[u64; SEATS]; 2],
    pub(super) turns_left: u32,
}

/// Words of one width. With each in an allocation of its own, the compiler can tell them apart.
type Column<T> = Box<Aligned<<T as Words>::Columns<LANES>>>;

pub(super) struct Columns<K: Kernel<SEATS>, const SEATS: usize> {
    sides: Column<[K::Side; SEATS]>,
    shared: Column<K::Shared>,
    streams: Column<[[u64; SEATS]; 2]>,
    turns_left: Column<u32>,
    /// Any game, for others to be loaded over.
    blank: Lane<K, SEATS>,
}

impl<K: Kernel<SEATS>, const SEATS: usize> Columns<K, SEATS> {
    /// Lanes that have no turn left, and so stand still.
    pub(super) fn new(blank: Lane<K, SEATS>) -> Self {
        fn column<T: Words>(value: T) -> Column<T> {
            Box::new(Aligned(value.spread()))
        }
        let (sides, shared) = (column(blank.0), column(blank.1));
        Self {
            sides,
            shared,
            streams: column([[0_u64; SEATS]; 2]),
            turns_left: column(0_u32),
            blank,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Slot<K, SEATS> {
        let mut slot = Slot { lane: self.blank, streams: [[0; SEATS]; 2], turns_left: 0 };
        let (sides, shared): &mut Lane<K, SEATS> = &mut slot.lane;
        sides.load(&self.sides.0, lane);
        shared.load(&self.shared.0, lane);
        slot.streams.load(&self.streams.0, lane);
        slot.turns_left.load(&self.turns_left.0, lane);
        slot
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, slot: Slot<K, SEATS>, cpu: Cpu) {
        // If the sides come first, the compiler uses masked stores. Those pay with AVX-512, and are
        // slow in AMD's AVX2.
        let sides_first = cpu.has_avx512();
        if !sides_first {
            slot.turns_left.store(&mut self.turns_left.0, lane);
        }
        slot.lane.0.store(&mut self.sides.0, lane);
        slot.lane.1.store(&mut self.shared.0, lane);
        slot.streams.store(&mut self.streams.0, lane);
        if sides_first {
            slot.turns_left.store(&mut self.turns_left.0, lane);
        }
    }

    /// Steps every lane until some of the `busy` ones cannot go on, and gives those.
    #[inline(always)]
    pub(super) fn step_until_stalled(self, kernel: &K, busy: u64, cpu: Cpu) -> (Self, u64) {
        // The compiler knows that no store changes these, since it has its own copies.
        let (mut columns, kernel) = (self, kernel.clone());
        loop {
            let mut stalled = 0;
            for lane in 0..LANES {
                let mut slot = columns.get(lane);
                stalled |= u64::from(!slot.step(&kernel)) << lane;
                columns.set(lane, slot, cpu);
            }
            if stalled & busy != 0 {
                return (columns, stalled & busy);
            }
        }
    }
}

impl<K: Kernel<SEATS>, const SEATS: usize> Slot<K, SEATS> {
    /// Makes one step, or says that it cannot and changes nothing.
    #[inline(always)]
    fn step(&mut self, kernel: &K) -> bool {
        let (mut lane, [mut dice, mut bots]) = (self.lane, self.streams);
        let mut draws = FirstTries { dice: dice[0], bot: bots[0], might_redraw: false };
        let stepped = kernel.step(&mut lane, &mut draws);
        (dice[0], bots[0]) = (draws.dice, draws.bot);
        lane.0.set_if(stepped.ends_turn, rotated(lane.0));
        if K::HAS_DICE {
            dice.set_if(stepped.ends_turn, rotated(dice));
        }
        bots.set_if(stepped.ends_turn, rotated(bots));

        let is_made = !stepped.is_declined & !draws.might_redraw & (self.turns_left > 0);
        self.lane.0.set_if(is_made, lane.0);
        self.lane.1.set_if(is_made, lane.1);
        self.streams.set_if(is_made, [dice, bots]);
        self.turns_left -= u32::from(is_made & stepped.ends_turn);
        is_made
    }
}

/// The same, from the next seat's on.
#[inline(always)]
pub(super) fn rotated<T: Copy, const SEATS: usize>(by_seat: [T; SEATS]) -> [T; SEATS] {
    let mut rotated = [by_seat[0]; SEATS];
    // A copy of a slice would go through memory, which vector code cannot follow.
    #[expect(clippy::manual_memcpy)]
    for seat in 1..SEATS {
        rotated[seat - 1] = by_seat[seat];
    }
    rotated
}

/// The mover's streams, which draw without a branch and leave the rare second try to the loop.
struct FirstTries {
    dice: u64,
    bot: u64,
    might_redraw: bool,
}

impl FirstTries {
    #[inline(always)]
    fn below(&mut self, state: u64, bound: u32) -> (u32, u64) {
        let mut stream = Stream::from_state(state);
        let (number, might_redraw) = Stream::first_try(stream.bits(), bound);
        self.might_redraw |= might_redraw;
        (number, stream.state())
    }
}

impl Draws for FirstTries {
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        let number;
        (number, self.dice) = self.below(self.dice, sides);
        number + 1
    }

    #[inline(always)]
    fn pick(&mut self, count: u32) -> u32 {
        let (index, state) = self.below(self.bot, count);
        self.bot = select(count > 1, state, self.bot);
        index
    }
}
