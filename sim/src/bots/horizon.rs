//! How much further a search may look.

use ludometer_rules::{Game, Next, Turn};

use crate::play::streams::Stream;

/// A turn that has branched into more lines than this goes on as a new one.
pub(super) const MAX_LINES: u32 = 256;
/// The samples of the first throw on a line that is too large to list. Each later one has a
/// quarter as many as the one before.
const SAMPLES: u8 = 8;
/// The most rolls that are taken as one throw.
const MAX_ROLLS: u32 = 1000;

/// The turns that are left to search, and how far the current one has come.
///
/// Some turns can go on for ever, so a long one is charged as several. No turn is followed for more
/// than nine steps on one charge, which also bounds the search's recursion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Horizon {
    turns: u32,
    /// The product of the moves and faces on offer at each step of this turn, taking each as two
    /// at least.
    lines: u32,
    dice: Dice,
    samples: u8,
}

/// What has become of this turn's dice. Rolls with no move between them are one throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Dice {
    Unthrown,
    Thrown,
    Used,
}

impl Horizon {
    #[inline(always)]
    pub(super) const fn new(turns: u32) -> Self {
        Self { turns, lines: 1, dice: Dice::Unthrown, samples: SAMPLES }
    }

    #[inline(always)]
    const fn next_turn(self) -> Self {
        Self { samples: self.samples, ..Self::new(self.turns - 1) }
    }

    /// The turns that are left, with the current one.
    #[inline(always)]
    pub(super) const fn turns(self) -> u32 {
        self.turns
    }

    #[inline(always)]
    pub(super) const fn is_reached(self) -> bool {
        self.turns == 0
    }

    /// Charges a second throw as a new turn.
    #[inline(always)]
    pub(super) fn before_roll(self) -> Self {
        if self.dice == Dice::Used { self.next_turn() } else { self }
    }

    #[inline(always)]
    pub(super) fn after_roll(self, sides: u32, turn: Turn) -> Self {
        self.after_step(sides, turn, Dice::Thrown)
    }

    /// If a throw with too many outcomes to list begins in `state`: some of them, each with what it
    /// has done to the turn and the horizon. One `seed` gives the same for every move, which keeps
    /// moves comparable, and each die shows its faces about equally often.
    #[inline(never)]
    pub(super) fn sample_throw<G: Game>(
        self,
        game: &G,
        state: &G::State,
        moves: &mut G::Moves,
        seed: u64,
    ) -> Option<Vec<(G::State, Turn, Self)>> {
        let samples = u32::from(self.samples);
        let mut throw = |sample: u32| {
            let (mut state, mut turn, mut outcomes) = (state.clone(), Turn::Continues, 1_u32);
            let mut chance = Stream::new(seed, self.turns.into());
            for _ in 0..MAX_ROLLS {
                let (Turn::Continues, Next::Roll { sides, .. }) = (turn, game.next(&state, moves))
                else {
                    break;
                };
                // An odd stride visits each of a power of two of strata once.
                let stratum = (sample * (2 * chance.below(4) + 1) + chance.below(8)) % samples;
                turn = game.roll(&mut state, sample_face(sides, stratum, samples, &mut chance));
                outcomes = outcomes.saturating_mul(sides);
            }
            let rest = Self { lines: 1, samples: self.samples.div_ceil(4), ..self };
            (outcomes, (state, turn, rest.after_roll(MAX_LINES, turn)))
        };
        let (outcomes, first) = (self.dice == Dice::Unthrown).then(|| throw(0))?;
        let rest = (1..samples).map(|sample| throw(sample).1);
        (outcomes > MAX_LINES).then(|| [first].into_iter().chain(rest).collect())
    }

    #[inline(always)]
    pub(super) fn after_move(self, count: u32, turn: Turn) -> Self {
        let dice = if self.dice == Dice::Unthrown { Dice::Unthrown } else { Dice::Used };
        self.after_step(count, turn, dice)
    }

    #[inline(always)]
    fn after_step(self, branches: u32, turn: Turn, dice: Dice) -> Self {
        let lines = self.lines.saturating_mul(branches.max(2));
        if turn == Turn::Ends || lines > MAX_LINES {
            self.next_turn()
        } else {
            Self { lines, dice, ..self }
        }
    }
}

/// A random face of a die, from one `stratum` of so many equal `strata` of its `sides`.
pub(super) fn sample_face(sides: u32, stratum: u32, strata: u32, chance: &mut Stream) -> u32 {
    let share = (u64::from(stratum) << 32 | u64::from(chance.bits())) / u64::from(strata);
    ((share * u64::from(sides)) >> 32) as u32 + 1
}
