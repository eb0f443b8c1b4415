//! A game that waits for a roll or a choice.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ludometer_rules::{Points, Seat};
use xxhash_rust::xxh3::xxh3_64;

use super::lease::Lease;
use super::progress::{Phase, Progress, Standing};
use crate::exit::Result;
use crate::runtime::heap::Register;
use crate::runtime::image::Image;
use crate::runtime::machine::Machine;
use crate::value::Value;

/// A position of a [`Compiled`](crate::Compiled) game.
///
/// While it is played on, its objects stay in a machine. To be copied or compared, it packs them.
pub struct Position {
    pub(super) progress: Progress,
    pub(super) evaluations: OnceLock<[i32; Seat::LIMIT]>,
    packed: OnceLock<Box<[Value]>>,
    live: Mutex<Option<Lease>>,
}

impl Position {
    pub(super) fn new(progress: Progress, words: &[Value]) -> Self {
        let packed = OnceLock::from(Box::from(words));
        Self { progress, evaluations: OnceLock::new(), packed, live: Mutex::default() }
    }

    /// Whether it waits for a pass that only shows whose turn it was, and is no step of the game.
    pub fn is_untold_pass(&self) -> bool {
        let Standing { was_undecided, phase, .. } = self.progress.standing;
        was_undecided && matches!(phase, Phase::Pass | Phase::LastPass(_))
    }

    /// The line of the statement at which it waits, if the code is careful.
    pub fn line(&self) -> Option<u32> {
        Some(self.progress.line as u32).filter(|&line| line > 0)
    }

    /// From now on it is evaluated as it stands, even between turns.
    pub fn forget_last_turn(&mut self) {
        (self.progress.between_turns, self.evaluations) = Default::default();
    }

    pub(super) fn words(&self) -> &[Value] {
        self.packed.get_or_init(|| {
            let lease = self.live.lock().unwrap_or_else(PoisonError::into_inner).take();
            let machine = &mut *lease.expect("a position that is not packed is in a machine");
            let words = machine.pack().map(Box::from);
            machine.settle(words)
        })
    }

    /// Does `work`, which changes it.
    #[inline(always)]
    pub(super) fn step<T>(
        &mut self,
        image: &Arc<Image>,
        work: impl FnOnce(&mut Machine, &mut Progress) -> Result<T>,
    ) -> T {
        let (live, mut may_stay) =
            (self.live.get_mut().unwrap_or_else(PoisonError::into_inner), true);
        let machine = &mut **live.get_or_insert_with(|| {
            let lease = Lease::restored(image, &self.packed.take().unwrap_or_default());
            may_stay = Lease::may_be_kept();
            lease
        });
        machine.heap[Register::Line] = self.progress.line;
        let result = work(machine, &mut self.progress);
        let result = self.progress.settle(machine, result);
        if !may_stay {
            self.words();
        }
        result
    }

    /// Does `work` on the game itself if that is in a machine, as a strategy must, or else on a copy.
    pub(super) fn look<T>(
        &self,
        image: &Arc<Image>,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> T {
        let settled = |machine: &mut Machine| {
            let result = work(machine);
            self.progress.settle(machine, result)
        };
        if let Some(lease) = &mut *self.live.lock().unwrap_or_else(PoisonError::into_inner) {
            return settled(lease);
        }
        settled(&mut Lease::restored(image, self.words()))
    }

    fn key(&self) -> (Standing, bool, Option<&Points>, &[Value]) {
        let Progress { standing, inputs, points, .. } = &self.progress;
        (*standing, *inputs > 0, points.as_deref(), self.words())
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self {
            evaluations: self.evaluations.clone(),
            ..Self::new(self.progress.clone(), self.words())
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
        self.progress.standing.fmt(f)
    }
}
