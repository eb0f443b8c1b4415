//! A tree of information sets: its nodes are what has been played, and not the positions.
//!
//! A node offers other moves in each guess, so a move is known by its key, and counts how often it
//! was on offer. The root's moves are the same in all, and are known by their indices, since the key
//! of one that holds a secret changes with the guess.

use ludometer_rules::{Seat, Seats};
use rustc_hash::FxHashMap;

use super::rewards::Rewards;
use crate::bots::key::{Key, key_of};

/// The tree stops growing at this many records, which take under 64 MiB.
const MAX_RECORDS: usize = 1_800_000;
const ROOT: Key = 0;

/// A move's index and key.
type Choice = (u32, Key);

/// That of a node has only visits.
#[derive(Clone, Copy, Default)]
struct Record {
    total: f64,
    visits: u32,
    offers: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    records: FxHashMap<Key, Record>,
    /// All that the descent has played, and that less the picks which are still secret.
    played: Key,
    shown: Key,
    pickers: Seats,
    /// Where the choice at hand is made, and whether no descent had come there before.
    node: Key,
    is_at_new_node: bool,
    /// Whether the playout has gone beyond that.
    is_left: bool,
    path: Vec<(Key, Seat)>,
}

impl Tree {
    pub(super) fn clear(&mut self) {
        self.records.clear();
    }

    /// Comes to a choice of `seat`'s, and gives the descents that have come there before.
    pub(super) fn enter(&mut self, seat: Seat, is_secret: bool) -> u32 {
        self.is_left |= self.is_at_new_node;
        if self.is_left {
            return 0;
        }
        if !is_secret || self.pickers.contains(seat) {
            self.reveal();
        }
        self.node = key_of(&(self.shown, seat));
        if is_secret {
            self.pickers = self.pickers.iter().chain([seat]).collect();
        }
        let visits = self.record(self.node).map_or(0, |record| {
            record.visits += 1;
            record.visits - 1
        });
        self.is_at_new_node = visits == 0;
        visits
    }

    pub(super) fn is_descending(&self) -> bool {
        !self.is_left
    }

    /// The upper confidence bound of a move that is on offer, if rewards have this `deviation`.
    pub(super) fn bound(&mut self, choice: Choice, deviation: f64) -> f64 {
        let Some(record) = self.records.get_mut(&key_of(&(self.node, self.name(choice)))) else {
            return f64::INFINITY;
        };
        record.offers += 1;
        let visits = f64::from(record.visits);
        let doubt = libm::log(record.offers.max(record.visits).into()) / visits;
        record.total / visits + deviation * doubt.sqrt()
    }

    /// The visits of a move of `seat`'s at the root, and their total reward.
    pub(super) fn merit(&self, seat: Seat, index: u32) -> (u32, f64) {
        let key = key_of(&(key_of(&(ROOT, seat)), Key::from(index)));
        self.records.get(&key).map_or((0, 0.0), |it| (it.visits, it.total))
    }

    pub(super) fn choose(&mut self, seat: Seat, choice: Choice) {
        if self.is_left {
            return;
        }
        let choice = self.name(choice);
        self.path.push((key_of(&(self.node, choice)), seat));
        self.played = key_of(&(self.played, choice));
        if self.pickers == Seats::NONE {
            self.reveal();
        }
    }

    pub(super) fn roll(&mut self, face: u32) {
        self.played = key_of(&(self.played, face));
        self.reveal();
    }

    pub(super) fn reveal(&mut self) {
        (self.shown, self.pickers) = (self.played, Seats::NONE);
    }

    /// Credits each move of the descent with its seat's reward, and returns to the root.
    pub(super) fn back_up(&mut self, rewards: &Rewards) {
        while let Some((key, seat)) = self.path.pop() {
            if let Some(record) = self.record(key) {
                (record.total, record.visits) =
                    (record.total + rewards[seat.index()], record.visits + 1);
            }
        }
        (self.played, self.is_at_new_node, self.is_left) = (ROOT, false, false);
        self.reveal();
    }

    fn name(&self, (index, key): Choice) -> Key {
        if self.path.is_empty() { index.into() } else { key }
    }

    fn record(&mut self, key: Key) -> Option<&mut Record> {
        match self.records.len() < MAX_RECORDS {
            true => Some(self.records.entry(key).or_default()),
            false => self.records.get_mut(&key),
        }
    }
}
