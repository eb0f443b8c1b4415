//! The line of progress on standard error, which only a person at a terminal sees.
//!
//! Whenever the program has shown nothing for a while, the line says what it is busy with. So no
//! wait is silent, even in work that cannot tell how far it has come.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The steps of a full bar.
const STEPS: u64 = 1000;
/// The longest that nothing new is shown.
const SILENCE: Duration = Duration::from_secs(1);

/// `None` unless someone is watching.
static SCREEN: Mutex<Option<Screen>> = Mutex::new(None);

struct Screen {
    bar: Option<ProgressBar>,
    /// What the program is busy with, and since when.
    activity: (&'static str, Instant),
    /// When the work last told how far it is, or printed.
    heard: Instant,
    /// What it told.
    message: Option<String>,
}

impl Screen {
    fn bar(&mut self) -> &ProgressBar {
        self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:24} {wide_msg}");
            let style = style.expect("the template is well formed");
            ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
        })
    }

    fn break_silence(&mut self) {
        if self.heard.elapsed() >= SILENCE {
            let (activity, since) = self.activity;
            let doing = self.message.as_deref().unwrap_or(activity);
            let message = format!("{doing}; {} s so far", since.elapsed().as_secs());
            self.bar().set_message(message);
        }
    }
}

fn lock() -> MutexGuard<'static, Option<Screen>> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, progress is shown.
pub(crate) fn turn_on() {
    let now = Instant::now();
    *lock() = Some(Screen { bar: None, activity: ("working", now), heard: now, message: None });
    thread::spawn(|| {
        while lock().as_mut().map(Screen::break_silence).is_some() {
            thread::sleep(SILENCE / 4);
        }
    });
}

/// Removes the line for good, as must be done before the process ends.
pub(crate) fn turn_off() {
    lock().take();
}

/// Names the work that begins now, for when it is silent.
pub(crate) fn begin(activity: &'static str) {
    if let Some(screen) = &mut *lock() {
        (screen.bar, screen.message, screen.activity) = (None, None, (activity, Instant::now()));
    }
}

/// Fills a share of the bar, from 0 to 1, beside a message.
///
/// `progress` makes both from the time that the bar has been there, if they will be seen.
pub(crate) fn show(progress: impl FnOnce(Duration) -> (f64, String)) {
    if let Some(screen) = &mut *lock() {
        let bar = screen.bar();
        let (share, message) = progress(bar.elapsed());
        bar.set_position((share * STEPS as f64) as u64);
        bar.set_message(message.clone());
        (screen.heard, screen.message) = (Instant::now(), Some(message));
    }
}

/// Removes the line until there is more to show.
pub(crate) fn clear() {
    if let Some(screen) = &mut *lock() {
        (screen.bar, screen.message) = (None, None);
    }
}

/// Runs `print` with the line out of its way.
pub(crate) fn aside<T>(print: impl FnOnce() -> T) -> T {
    let mut watched = lock();
    let Some(screen) = &mut *watched else {
        drop(watched);
        return print();
    };
    // A bar that only broke a silence has no more to say.
    if screen.message.is_none() {
        screen.bar = None;
    }
    let printed = match &screen.bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    };
    screen.heard = Instant::now();
    printed
}

/// As [`turn_off`], but without waiting for a `print` that a full pipe holds up.
pub(crate) fn try_turn_off() {
    if let Ok(mut screen) = SCREEN.try_lock() {
        screen.take();
    }
}
