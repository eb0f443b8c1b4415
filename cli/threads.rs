//! How many threads the process works on.

use std::num::NonZero;
use std::{env, thread};

use ludometer_sim::{Error, Result};

use crate::output::Output;

const POLARS_THREADS: &str = "POLARS_MAX_THREADS";

/// Starts the threads that were `asked` for, or one a core. Call it before any other thread is made.
pub(crate) fn start(asked: Option<usize>, output: Output) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    // Idle threads look for work at each other, so far more than the cores only slow a run down.
    let threads = asked.map(|asked| asked.min((4 * cores).max(16)));
    limit_polars(threads.unwrap_or(cores).min(cores));
    let Some(threads) = threads else { return Ok(()) };
    if Some(threads) < asked {
        output.note(format_args!(
            "using {threads} threads, since more gain nothing on {cores} cores"
        ));
    }
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(|cause| {
        Error::input(format!("cannot start {threads} threads: {cause}; give --threads fewer"))
    })
}

/// Polars has threads of its own, whose number it takes only from the environment. It panics at 0.
#[allow(unsafe_code)]
fn limit_polars(most: usize) {
    let given = env::var(POLARS_THREADS).ok().and_then(|text| text.parse::<NonZero<usize>>().ok());
    let threads = given.map_or(most, |given| given.get().min(most));
    if cfg!(windows) || num_threads::is_single_threaded() == Some(true) {
        // SAFETY: no other thread exists that could read the environment, or Windows guards it.
        unsafe { env::set_var(POLARS_THREADS, threads.to_string()) };
    }
}
