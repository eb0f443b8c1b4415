//! The builds of a program that play games straight through.
//!
//! Once a program has been played for a while, it is built so that it never pauses, and notes which
//! classes its tests meet. A later build takes no others to occur, and so is free of most branches
//! and calls. A game in which that does not hold is played again by the build that watches, which
//! learns from it. All play the same games, so it does not matter when each takes over.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::lower::{Profile, Trust};
use crate::program::Program;
use crate::runtime::image::Image;
use crate::runtime::machine::Machine;

/// The first watches, and each later one trusts all that was seen until then.
const BUILDS: usize = 7;
/// The play after which a build is first worth its time. It doubles with each that trusts.
const WARM_UP: Duration = Duration::from_millis(10);

#[derive(Default)]
struct Learning {
    /// For each mark of the build that watches, the bits that any machine has set in it.
    marked: Vec<u64>,
    /// The time of the games that were watched since the last build.
    spent: Duration,
}

#[derive(Default)]
pub(super) struct Tiers {
    first_asked: OnceLock<Instant>,
    builds: [OnceLock<Arc<Image>>; BUILDS],
    /// How many there are.
    count: AtomicUsize,
    learning: Mutex<Learning>,
    /// Held by the thread that makes a build, while the others play on. It is true after a failure.
    building: Mutex<bool>,
}

impl Tiers {
    /// The newest build that trusts, if there is one; and the one that watches.
    #[inline]
    pub(super) fn builds(&self, program: &Program) -> Option<(Option<&Arc<Image>>, &Arc<Image>)> {
        let count = self.count.load(Ordering::Acquire);
        if count == 0 && self.first_asked.get_or_init(Instant::now).elapsed() >= WARM_UP {
            self.build(program, 0);
        }
        let trusting = self.builds[..count].last().filter(|_| count > 1).and_then(OnceLock::get);
        Some((trusting, self.builds[0].get()?))
    }

    /// Learns from a game that `machine` has watched for so long.
    pub(super) fn learn(&self, program: &Program, machine: &Machine, time: Duration) {
        let count = self.count.load(Ordering::Acquire);
        let mut learning = self.learning.lock().unwrap_or_else(PoisonError::into_inner);
        learning.marked.resize(machine.image.marks.len(), 0);
        for (bits, &(_, word)) in learning.marked.iter_mut().zip(&machine.image.marks) {
            *bits |= machine.heap[word].0;
        }
        learning.spent += time;
        if count < BUILDS && learning.spent >= WARM_UP * (1 << count) / 2 {
            drop(learning);
            self.build(program, count);
        }
    }

    #[cold]
    fn build(&self, program: &Program, number: usize) {
        let Ok(mut has_failed) = self.building.try_lock() else { return };
        if self.count.load(Ordering::Acquire) != number || *has_failed {
            return;
        }
        let learning = || self.learning.lock().unwrap_or_else(PoisonError::into_inner);
        let trust = self.builds[0].get().map_or(Trust::Watch, |watching| {
            let sites = watching.marks.iter().map(|&(site, _)| site);
            Trust::Only(Profile(sites.zip(learning().marked.iter().copied()).collect()))
        });
        let image = program.rebuilt(trust).ok().filter(|image| {
            // Here, so that no other thread waits for the code, and no game is charged for it.
            program.entries.of_play().iter().all(|&entry| image.code.entry(entry).is_some())
        });
        *has_failed = image.is_none_or(|image| self.builds[number].set(image).is_err());
        learning().spent = Duration::ZERO;
        self.count.fetch_add(usize::from(!*has_failed), Ordering::Release);
    }
}
