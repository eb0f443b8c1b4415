//! A game that waits for a roll or a choice.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ludometer_rules::{Ending, Points, Seat};
use xxhash_rust::xxh3::xxh3_64;

use super::lease::Lease;
use crate::runtime::image::Image;
use crate::runtime::machine::Machine;
use crate::value::Value;

/// Which of the referee's calls is under way, or what it waits for instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    SettingUp,
    FirstSeat,
    NextSeat,
    Turn,
    /// The turn has ended with no input of its own.
    Pass,
    /// So has the game, and that turn counts.
    LastPass(Ending),
    Over(Ending),
}

/// What the referee knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub(super) phase: Phase,
    pub(super) mover: Seat,
    /// Who is asked, for one of how many faces or moves.
    pub(super) actor: Seat,
    pub(super) count: u32,
    pub(super) is_roll: bool,
    pub(super) is_together: bool,
    /// Whether no turn has had a roll or a choice, but for shuffles.
    pub(super) plays_itself: bool,
    /// Whether the last input was nobody's.
    pub(super) was_undecided: bool,
    /// Whether the start's own tallies are yet to be told.
    pub(super) owes_tallies: bool,
}

/// A position of a [`Compiled`](crate::Compiled) game.
///
/// While it is played on, its objects stay in a machine. To be copied or compared, it packs them.
pub struct Position {
    pub(super) standing: Standing,
    /// The inputs of this turn. Equal positions may differ in them, but not in having some.
    pub(super) inputs: u32,
    pub(super) points: Option<Arc<Points>>,
    /// The game as the last turn left it, if there has been no input since. That is what bots
    /// evaluate, since a turn's first lines may move things from the game into variables.
    pub(super) between_turns: Option<Arc<[Value]>>,
    pub(super) evaluations: OnceLock<[i32; Seat::LIMIT]>,
    packed: OnceLock<Box<[Value]>>,
    live: Mutex<Option<Lease>>,
}

impl Position {
    pub(super) fn new(standing: Standing, words: Box<[Value]>) -> Self {
        let (points, between_turns, evaluations, live) = Default::default();
        Self { standing, inputs: 0, points, between_turns, evaluations, packed: words.into(), live }
    }

    pub(super) fn words(&self) -> &[Value] {
        self.packed.get_or_init(|| {
            let lease = self.live.lock().unwrap_or_else(PoisonError::into_inner).take();
            pack(&mut lease.expect("a position that is not packed is in a machine"))
        })
    }

    /// Takes it out for a step, after which it must be [put back](Self::put_back).
    #[inline]
    pub(super) fn take_out(&mut self, image: &Arc<Image>) -> (Lease, bool) {
        (self.between_turns, self.evaluations) = Default::default();
        match self.live.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            Some(lease) => (lease, true),
            None => {
                (restored(image, &self.packed.take().unwrap_or_default()), Lease::may_be_kept())
            }
        }
    }

    #[inline]
    pub(super) fn put_back(&mut self, mut lease: Lease, may_keep: bool) {
        if !may_keep {
            self.packed = pack(&mut lease).into();
            return;
        }
        if lease.needs_collecting() {
            let collected = lease.collect();
            lease.settle(collected);
        }
        *self.live.get_mut().unwrap_or_else(PoisonError::into_inner) = Some(lease);
    }

    /// Does `work` on the game itself if that is in a machine, as a strategy must, or else on a copy.
    pub(super) fn look<T>(&self, image: &Arc<Image>, work: impl FnOnce(&mut Machine) -> T) -> T {
        if let Some(lease) = &mut *self.live.lock().unwrap_or_else(PoisonError::into_inner) {
            return work(lease);
        }
        work(&mut restored(image, self.words()))
    }

    fn key(&self) -> (Standing, bool, Option<&Points>, &[Value]) {
        (self.standing, self.inputs > 0, self.points.as_deref(), self.words())
    }
}

pub(super) fn restored(image: &Arc<Image>, words: &[Value]) -> Lease {
    let mut lease = Lease::new(image);
    lease.restore(words);
    lease
}

fn pack(machine: &mut Machine) -> Box<[Value]> {
    let words = machine.pack().map(Box::from);
    machine.settle(words)
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self {
            inputs: self.inputs,
            points: self.points.clone(),
            between_turns: self.between_turns.clone(),
            evaluations: self.evaluations.clone(),
            ..Self::new(self.standing, self.words().into())
        }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (standing, has_inputs, points, words) = self.key();
        (standing, has_inputs, xxh3_64(bytemuck::cast_slice(words))).hash(state);
        points.iter().flat_map(|points| points.iter()).for_each(|it| it.to_bits().hash(state));
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.standing.fmt(f)
    }
}
