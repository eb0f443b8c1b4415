//! One variant with its bots, as a manifest stores it.

use std::collections::BTreeMap;

use ludometer_rules::options::Value;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Bot, Start};

/// One variant with its bots, to be played so many times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matchup {
    /// What summaries and reports call it: its group's label, and what sets it apart there.
    pub label: String,
    /// The title's name.
    pub title: String,
    /// The variant's canonical spelling.
    pub variant: String,
    /// The value of every option of the title.
    pub options: BTreeMap<String, Value>,
    /// Each seat's bot, in its canonical spelling.
    pub bots: Vec<String>,
    /// Where its games start.
    #[serde(flatten)]
    pub start: Start,
    /// The study's seed, unless this matchup confirms another on a fresh one.
    pub seed: u64,
    /// The cap on a game's turns.
    pub max_turns: u32,
    /// How many games it has.
    pub games: u64,
    /// Its group's place in the study.
    pub group: usize,
    /// Its place along each axis of that group.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cell: Vec<usize>,
    /// By how many seats the bots have moved on: the bot that was given first has this seat index.
    pub rotation: usize,
}

impl Matchup {
    /// A hash of everything on which its games depend.
    pub fn fingerprint(&self) -> u64 {
        let Self { variant, bots, start, seed, max_turns, .. } = self;
        let (position, after) = (start.position.as_deref(), start.after.as_deref());
        let (bots, position, after) = (bots.join(" "), position.unwrap_or(""), after.unwrap_or(""));
        xxh3_64(format!("{variant}\n{bots}\n{position}\n{after}\n{seed}\n{max_turns}").as_bytes())
    }

    /// Whether `holds` is true of some seat's bot. It is of none that this build lacks.
    pub fn any_bot(&self, holds: impl Fn(&Bot) -> bool) -> bool {
        self.bots.iter().any(|bot| bot.parse().is_ok_and(|bot| holds(&bot)))
    }

    /// Whether every move is a random one.
    pub fn is_random(&self) -> bool {
        self.bots.iter().all(|bot| bot.parse().is_ok_and(|bot: Bot| bot.is_random()))
    }

    /// Its bots in a phrase: one name if they are alike.
    pub fn lineup(&self) -> String {
        if self.has_different_bots() { self.bots.join(" vs ") } else { self.bots[0].clone() }
    }

    /// Whether the seats have different bots, so that a seat's score mixes skill with seat.
    pub fn has_different_bots(&self) -> bool {
        self.bots.iter().any(|bot| *bot != self.bots[0])
    }
}
