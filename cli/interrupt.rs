//! Ctrl-C and SIGTERM: keep what was played, and say how to carry on.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, process, thread};

use ludometer_analysis::text::command_line;
use ludometer_sim::{ErrorKind, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::output::complain;
use crate::screen;

/// How often the watcher looks for a signal.
const POLL: Duration = Duration::from_millis(50);
/// How long the runner gets to store its games. Other work is simply cut short, which is safe,
/// since no file appears before it is whole.
const PATIENCE: Duration = Duration::from_secs(3);

/// Notices the signals that ask the process to stop.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt {
    /// The signal's number, once one has come.
    signal: Arc<AtomicUsize>,
    /// Whether there are games to store before stopping.
    playing: Arc<AtomicBool>,
    /// The command that carries on, if there is something to carry on from.
    resume: Arc<Mutex<Option<String>>>,
}

impl Interrupt {
    /// From now on a signal ends the process, with 128 and its number as the status.
    pub(crate) fn watch() -> Self {
        let interrupt = Self::default();
        // Should a handler fail to install, the signal still ends the process, only less gently.
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register_usize(
                signal,
                Arc::clone(&interrupt.signal),
                signal as usize,
            );
        }
        // A write past the limit on a file's size then fails as on a full disk, with a message.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());

        let watcher = interrupt.clone();
        thread::spawn(move || {
            while !watcher.has_come() {
                thread::sleep(POLL);
            }
            if watcher.playing.load(Ordering::SeqCst) {
                thread::sleep(PATIENCE);
            }
            watcher.exit()
        });
        interrupt
    }

    /// Has the end of standard input count as SIGTERM. So a parent that is killed leaves no child playing.
    pub(crate) fn at_end_of_input(&self) {
        let signal = Arc::clone(&self.signal);
        thread::spawn(move || {
            // An input that cannot be read has ended too.
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            signal.store(SIGTERM as usize, Ordering::SeqCst);
        });
    }

    /// Sets the words of the command that a signal will offer.
    pub(crate) fn resume_with<'w>(&self, words: impl IntoIterator<Item = &'w String>) {
        *self.resume.lock().unwrap_or_else(PoisonError::into_inner) = Some(command_line(words));
    }

    pub(crate) fn has_come(&self) -> bool {
        self.signal.load(Ordering::SeqCst) != 0
    }

    /// Runs `play`, which stops by itself once a signal [has come](Self::has_come), and then exits.
    ///
    /// Any other failure of `play` outranks the signal, since the games may then not be stored.
    pub(crate) fn defer<R>(&self, play: impl FnOnce() -> Result<R>) -> Result<R> {
        self.playing.store(true, Ordering::SeqCst);
        let result = play();
        if result.as_ref().is_err_and(|error| error.kind() != ErrorKind::Interrupted) {
            // The watcher stays patient, so that the error is told.
            return result;
        }
        self.playing.store(false, Ordering::SeqCst);
        if self.has_come() {
            self.exit();
        }
        result
    }

    fn exit(&self) -> ! {
        // The lock is held to the end, so that only one thread speaks.
        let resume = self.resume.lock().unwrap_or_else(PoisonError::into_inner);
        screen::try_turn_off();
        if let Some(resume) = &*resume {
            complain(format_args!(
                "interrupted; the stored games are kept. To carry on, run:\n  {resume}"
            ));
        }
        process::exit(128 + self.signal.load(Ordering::SeqCst) as i32)
    }
}
