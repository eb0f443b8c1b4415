//! Turns a failure in a title's own code into an error.
//!
//! The methods of `Game` return no `Result`, which keeps them fast, so a failure unwinds to here.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::{Error, ErrorKind, Result};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// Where this thread last panicked under guard. Only the panic hook is told that.
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives an error in place of its panic or its [`fail`].
pub(crate) fn guard<T>(work: impl FnOnce() -> T) -> Result<T> {
    install_hook();
    let was_guarded = IS_GUARDED.replace(true);
    // Whatever `work` left half done is dropped with the error.
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    outcome.map_err(error_of)
}

/// Abandons the work under [`guard`], which then gives `error`.
#[cold]
pub(crate) fn fail(error: Error) -> ! {
    if cfg!(panic = "unwind") {
        panic::resume_unwind(Box::new(error));
    }
    panic!("{error}")
}

/// Locks `mutex` even if a failure has unwound past it. It must hold nothing that is left half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn error_of(payload: Box<dyn Any + Send>) -> Error {
    let payload = match payload.downcast::<Error>() {
        Ok(error) => return *error,
        Err(payload) => payload,
    };
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    let place = LOCATION.take().map(|place| format!(" at {place}")).unwrap_or_default();
    let message = format!("the title's code panicked{place}: {text}; fix the title");
    Error::new(ErrorKind::GameFailed, message)
}

/// Keeps a guarded panic from being printed twice, unless a backtrace is wanted.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        INSTALLED.call_once(|| {
            let earlier = panic::take_hook();
            let wants_backtrace = std::env::var_os("RUST_BACKTRACE").is_some_and(|it| it != "0");
            panic::set_hook(Box::new(move |panic| {
                if IS_GUARDED.get() {
                    LOCATION.set(panic.location().map(ToString::to_string));
                }
                if !IS_GUARDED.get() || wants_backtrace {
                    earlier(panic);
                }
            }));
        });
    }
}
