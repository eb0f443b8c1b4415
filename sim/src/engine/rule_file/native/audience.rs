//! Whoever a matchup's games are played for. A game that is begun again is still heard only once.

use ludometer_rules::{Points, Seat};

use crate::replay::{Action, Detail, Snapshot, Steering, Watcher};
use crate::{Row, Rows};

pub(super) enum Audience<'a> {
    Rows(&'a mut Rows),
    Watcher(Unrepeated<'a>),
}

impl<'a> Audience<'a> {
    pub(super) fn of(watcher: &'a mut dyn Watcher) -> Self {
        Self::Watcher(Unrepeated { watcher, reached: 0, told: 0, held: Held::default() })
    }

    pub(super) fn is_done(&self) -> bool {
        matches!(self, Self::Watcher(watcher) if watcher.is_done())
    }

    pub(super) fn steers(&mut self) -> bool {
        let Self::Watcher(watcher) = self else { return false };
        watcher.steering().is_some()
    }

    /// The game in play is about to start again.
    pub(super) fn rewind(&mut self) {
        if let Self::Watcher(watcher) = self {
            (watcher.reached, watcher.held) = Default::default();
        }
    }
}

/// Passes on each step and each turn the first time that play comes to it.
pub(super) struct Unrepeated<'a> {
    watcher: &'a mut dyn Watcher,
    reached: u64,
    told: u64,
    held: Held,
}

/// The figures since the last step or turn, which are new if the next one is.
#[derive(Default)]
struct Held {
    counts: Vec<(String, i64)>,
    evaluation: Option<i32>,
}

impl Unrepeated<'_> {
    fn is_new(&mut self) -> bool {
        self.reached += 1;
        let is_new = self.reached > self.told;
        self.told += u64::from(is_new);
        self.release(is_new);
        is_new
    }

    fn release(&mut self, are_new: bool) {
        let Held { counts, evaluation } = std::mem::take(&mut self.held);
        if are_new {
            counts.iter().for_each(|(name, amount)| self.watcher.tallied(name, *amount));
            evaluation.into_iter().for_each(|it| self.watcher.evaluated(it));
        }
    }
}

impl Watcher for Unrepeated<'_> {
    fn detail(&self) -> Detail {
        self.watcher.detail()
    }

    fn reads_notation(&self) -> bool {
        self.watcher.reads_notation()
    }

    fn steering(&mut self) -> Option<&mut Steering> {
        self.watcher.steering()
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        if self.is_new() {
            self.watcher.step(seat, action);
        }
    }

    fn tallied(&mut self, name: &str, amount: i64) {
        self.held.counts.push((name.to_owned(), amount));
    }

    fn evaluated(&mut self, evaluation: i32) {
        self.held.evaluation = Some(evaluation);
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        if self.is_new() {
            self.watcher.turn_ended(position);
        }
    }

    fn game_ended(&mut self, game: u64, row: Row, points: Option<Points>) {
        self.release(true);
        (self.reached, self.told) = (0, 0);
        self.watcher.game_ended(game, row, points);
    }

    fn is_done(&self) -> bool {
        self.watcher.is_done()
    }
}
