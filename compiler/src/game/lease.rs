//! Each thread's few machines, which it lends to the positions that it plays.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::exit::Exit;
use crate::refusal::Refusal;
use crate::runtime::heap::Register;
use crate::runtime::image::Image;
use crate::runtime::machine::Machine;
use crate::value::Value;

/// Beyond so many, a position gives its machine back after each step. Each reserves 256 MB.
const MAX_MACHINES: usize = 3;

#[derive(Default)]
struct Pool {
    #[expect(clippy::vec_box, reason = "a machine is large, and moves in and out at each step")]
    idle: Vec<Box<Owned>>,
    /// Each of the thread's machines holds it, wherever that is.
    token: Arc<()>,
}

struct Owned {
    machine: Machine,
    token: Arc<()>,
}

impl Pool {
    /// One that has the program is best, since it has its caches too.
    fn take(&mut self, image: &Arc<Image>) -> Option<Box<Owned>> {
        let is_full = Arc::strong_count(&self.token) > MAX_MACHINES && !self.idle.is_empty();
        match self.idle.iter().rposition(|owned| Arc::ptr_eq(&owned.machine.image, image)) {
            Some(at) => Some(self.idle.remove(at)),
            None if is_full => Some(self.idle.remove(0)),
            None => Some(Box::new(Owned {
                machine: Machine::new(image).ok()?,
                token: Arc::clone(&self.token),
            })),
        }
    }
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

pub(super) struct Lease(Option<Box<Owned>>);

impl Lease {
    /// A machine for this program, with the words of a position.
    pub(super) fn restored(image: &Arc<Image>, words: &[Value]) -> Self {
        let Some(mut owned) = POOL.with_borrow_mut(|pool| pool.take(image)) else {
            Refusal::new(Exit::Memory.reason()).unwind()
        };
        let machine = &mut owned.machine;
        if !Arc::ptr_eq(&machine.image, image) {
            machine.load(image);
        }
        // An earlier game may have been cut short.
        machine.heap[Register::Line] = 0;
        machine.points.clear();
        machine.tallies.clear();
        machine.restore(words);
        Self(Some(owned))
    }

    /// Whether the thread can do without it.
    pub(super) fn may_be_kept() -> bool {
        POOL.with_borrow(|pool| {
            !pool.idle.is_empty() || Arc::strong_count(&pool.token) <= MAX_MACHINES
        })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        _ = POOL.try_with(|pool| {
            let pool = &mut *pool.borrow_mut();
            pool.idle.extend(self.0.take().filter(|owned| Arc::ptr_eq(&owned.token, &pool.token)));
        });
    }
}

impl Deref for Lease {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.0.as_ref().expect("it has one until it is dropped").machine
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Machine {
        &mut self.0.as_mut().expect("it has one until it is dropped").machine
    }
}
