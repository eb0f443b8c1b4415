//! Compiled code unwinds with a [`Refusal`] wherever it cannot be sure to do what CPython does.

use std::panic::{self, AssertUnwindSafe};

use ludometer_compiler::Refusal;

use crate::Error;
use crate::play::guard::fail;

/// Runs compiled code, under guard. A panic in it is a refusal too, and an [`Error`] unwinds on.
pub(super) fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        match payload.downcast::<Error>().map_err(|other| other.downcast::<Refusal>()) {
            Ok(error) => fail(*error),
            Err(Ok(refusal)) => *refusal,
            Err(Err(_)) => Refusal::new("the compiler has failed on it; please report that"),
        }
    })
}

/// Abandons the [`attempt`].
pub(super) fn refuse(refusal: Refusal) -> ! {
    panic::resume_unwind(Box::new(refusal))
}

/// Does `work` with the quickest code, and failing that with code that is careful.
pub(super) fn carefully_if_need_be<T>(
    is_careful: bool,
    mut work: impl FnMut(bool) -> T,
) -> Result<T, Refusal> {
    match attempt(|| work(is_careful)) {
        Err(_) if !is_careful => attempt(|| work(true)),
        result => result,
    }
}
