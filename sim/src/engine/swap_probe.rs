//! Whether a search has anything to go by when it keeps or swaps under the pie rule.

use itertools::Itertools;
use ludometer_rules::{Points, Seat};

use super::simulator::Simulator;
use crate::replay::{Action, Detail, Snapshot, Watcher};
use crate::{Result, Row};

/// Random games to look at. The first difference between the seats ends the probe.
const GAMES: u64 = 200;
/// The turns that the first seat may take before the swap is offered.
const TURNS_BEFORE_SWAP: u32 = 8;

/// Whether the seats stand level for `depth` turns from the swap, and no game ends within them.
///
/// `random_play` seats random bots for so many turns.
pub(super) fn is_level(depth: u32, random_play: impl FnOnce(u32) -> Result<Simulator>) -> bool {
    let mut probe = Probe { depth, turns_left: None, was_offered: false, has_seen_lead: false };
    let games = random_play(TURNS_BEFORE_SWAP + depth);
    // A fault of the rules is left for the real games, which name the one that shows it.
    let has_played = games.and_then(|it| it.replay(0..GAMES, &mut probe)).is_ok();
    has_played && probe.was_offered && !probe.has_seen_lead
}

struct Probe {
    depth: u32,
    /// How many more turns the search would see; `None` before the swap and beyond its horizon.
    turns_left: Option<u32>,
    was_offered: bool,
    has_seen_lead: bool,
}

impl Watcher for Probe {
    fn detail(&self) -> Detail {
        Detail::Standings
    }

    fn step(&mut self, _: Seat, action: Action<'_>) {
        if let Action::Move { notation: "keep" | "swap", .. } = action {
            self.was_offered = true;
            self.turns_left = Some(self.depth);
        }
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        self.turns_left = self.turns_left.and_then(|turns| turns.checked_sub(1));
        if let (Some(_), Snapshot::Standing(standing)) = (self.turns_left, position) {
            self.has_seen_lead |= !standing.iter().all_equal();
        }
    }

    fn game_ended(&mut self, _: u64, row: Row, _: Option<Points>) {
        let is_in_sight = self.turns_left.take().is_some();
        self.has_seen_lead |= is_in_sight && !row.ending.winners().is_empty();
    }

    fn is_done(&self) -> bool {
        self.has_seen_lead
    }
}
