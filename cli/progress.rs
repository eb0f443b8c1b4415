//! The progress bar, which only a person at a terminal sees.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use ludometer_analysis::text::visible;
use ludometer_sim::runner::{Monitor, Progress};
use ludometer_sim::solver::{self, Stage};

use crate::interrupt::Interrupt;
use crate::output::Output;

/// The steps of a full bar.
const STEPS: u64 = 1000;

/// A bar on standard error that vanishes when dropped.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new(output: Output) -> Self {
        let bar =
            if output.shows_progress() { ProgressBar::new(STEPS) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}");
        Self(
            bar.with_style(style.expect("the template is well formed"))
                .with_finish(ProgressFinish::AndClear),
        )
    }

    /// Fills `share` of the bar, from 0 to 1, beside a message that is made only if it will be seen.
    pub(crate) fn show(&self, share: f64, message: impl FnOnce() -> String) {
        if !self.0.is_hidden() {
            self.0.set_position((share * STEPS as f64) as u64);
            self.0.set_message(message());
        }
    }

    /// Shows how much of its limit the solver has used, after the words in `subject`.
    pub(crate) fn show_solving(&self, subject: &str, progress: solver::Progress) {
        let solver::Progress { stage, done, limit, .. } = progress;
        let things = match stage {
            Stage::States => "states",
            Stage::Steps => "steps",
        };
        self.show(done as f64 / limit as f64, || {
            format!(
                "{}{} {things}, of at most {}",
                visible(subject),
                HumanCount(done),
                HumanCount(limit)
            )
        });
    }

    /// Shows the games played, their rate and the time left. The bar goes by time, not by games.
    fn show_games(&self, progress: Progress) {
        let elapsed = self.0.elapsed();
        let left = progress.time_left.unwrap_or(Duration::MAX);
        self.show(elapsed.div_duration_f64(elapsed.saturating_add(left)), || {
            let rate = HumanCount((progress.played as f64 / elapsed.as_secs_f64()) as u64);
            let left = progress.time_left.map(|left| format!(", {:#} left", HumanDuration(left)));
            let (played, total) = (HumanCount(progress.played), HumanCount(progress.total));
            format!("{played}/{total} games, {rate}/s{}", left.unwrap_or_default())
        });
    }
}

/// Shows what the runner is doing on a bar, and tells it of signals.
pub(crate) struct Terminal {
    output: Output,
    interrupt: Interrupt,
    /// There is one only while work goes on.
    bar: Mutex<Option<Bar>>,
}

impl Terminal {
    pub(crate) fn new(output: Output, interrupt: Interrupt) -> Self {
        Self { output, interrupt, bar: Mutex::default() }
    }

    fn draw(&self, show: impl FnOnce(&Bar)) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        show(bar.get_or_insert_with(|| Bar::new(self.output)));
    }
}

impl Monitor for Terminal {
    fn playing(&self, progress: Progress) {
        self.draw(|bar| bar.show_games(progress));
    }

    fn solving(&self, label: &str, progress: solver::Progress) {
        self.draw(|bar| bar.show_solving(&format!("solving {label}: "), progress));
    }

    fn finished(&self) {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    fn wants_stop(&self) -> bool {
        self.interrupt.has_come()
    }
}
