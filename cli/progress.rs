//! What each kind of long work shows on the line of progress.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};
use ludometer_analysis::text::visible;
use ludometer_sim::runner::{Monitor, Progress};
use ludometer_sim::study::Matchup;
use ludometer_sim::{Bot, solver};

use crate::interrupt::Interrupt;
use crate::output::Output;
use crate::screen;

/// Shows how much of its limit the solver has used, after the words in `subject`.
pub(crate) fn show_solving(subject: &str, progress: solver::Progress) {
    let solver::Progress { unit, done, limit } = progress;
    screen::show(|_| {
        let (subject, share) = (visible(subject), done as f64 / limit as f64);
        (share, format!("{subject}{} {unit}, of at most {}", HumanCount(done), HumanCount(limit)))
    });
}

/// Shows what the runner is doing, and tells it of signals.
pub(crate) struct Terminal {
    pub(crate) output: Output,
    pub(crate) interrupt: Interrupt,
    /// Whether the line is a search's, whose rounds are too short to have one each.
    pub(crate) is_searching: AtomicBool,
}

impl Monitor for Terminal {
    /// Shows the games played, their rate and the time left. The bar goes by time, not by games.
    fn playing(&self, progress: Progress) {
        if self.is_searching.load(Relaxed) {
            return;
        }
        screen::show(|elapsed| {
            let whole = elapsed.saturating_add(progress.time_left.unwrap_or(Duration::MAX));
            let rate = HumanCount((progress.played as f64 / elapsed.as_secs_f64()) as u64);
            let left = progress.time_left.map(|left| format!(", {:#} left", HumanDuration(left)));
            let (played, total) = (HumanCount(progress.played), HumanCount(progress.total));
            let message = format!("{played}/{total} games, {rate}/s{}", left.unwrap_or_default());
            (elapsed.div_duration_f64(whole), message)
        });
    }

    fn first_game_is_slow(&self, matchup: &Matchup, so_far: Duration) {
        let remedy = match matchup.any_bot(Bot::is_slow) {
            true => "give the bot a smaller depth or fewer playouts or nodes, or lower --max-turns",
            false => "lower --max-turns",
        };
        self.output.note(format_args!(
            "the first game of {} has not ended after {} seconds, with {} playing; if that is too \
             slow, press Ctrl-C and {remedy}",
            matchup.label,
            so_far.as_secs(),
            matchup.lineup(),
        ));
    }

    fn replaying(&self, played: u64, asked: u64) {
        screen::show(|_| {
            let games = format!("{}/{}", HumanCount(played), HumanCount(asked));
            (played as f64 / asked as f64, format!("replaying {games} stored games"))
        });
        if played == asked {
            screen::clear();
        }
    }

    fn trying_moves(&self, tried: u64, total: u64) {
        screen::show(|_| {
            let games = format!("{}/{}", HumanCount(tried), HumanCount(total));
            (tried as f64 / total as f64, format!("trying other moves in {games} games"))
        });
    }

    fn solving(&self, label: &str, progress: solver::Progress) {
        show_solving(&format!("solving {label}: "), progress);
    }

    fn searching(&self, tried: Option<usize>, most: usize) {
        self.is_searching.store(tried.is_some(), Relaxed);
        match tried {
            Some(tried) => screen::show(|_| {
                (
                    tried as f64 / most as f64,
                    format!("searching: {tried} candidates, of at most {most}"),
                )
            }),
            None => screen::clear(),
        }
    }

    fn finished(&self) {
        if !self.is_searching.load(Relaxed) {
            screen::clear();
        }
    }

    fn wants_stop(&self) -> bool {
        self.interrupt.has_come()
    }
}
