//! The trials of a matchup, summed by move. Those of one game are not independent, so it is the unit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::trial::{Place, Trial};

/// The most moves that are kept, and the most that are told apart until then.
const MAX_KEPT: usize = 1000;
const MAX_GATHERED: usize = 200_000;

/// What the trials of a matchup's moves have found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveTrials {
    /// How many were tried.
    pub decisions: u64,
    /// How many moves they offered.
    pub distinct: u64,
    /// Whether they offered still more, which were too many to tell apart.
    pub has_more: bool,
    /// Those that were offered most often.
    pub moves: Vec<MoveSums>,
}

/// Sums over games of an amount and of the offers of the move that it comes from, with their squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Total {
    pub games: u64,
    pub amount: f64,
    pub offers: f64,
    pub amount_squared: f64,
    pub amount_times_offers: f64,
    pub offers_squared: f64,
}

/// The trials of one move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveSums {
    /// How it is written.
    pub notation: String,
    /// That of a rule file's `choose`.
    pub line: Option<u32>,
    /// The decisions at which the bot picked it.
    pub picked: Total,
    /// Those at which a random player would be expected to.
    pub even_picks: f64,
    /// The mover's score after it, less the mean after the other moves.
    pub worth: Total,
    /// The most by which unfinished games could move that sum.
    pub doubt: f64,
    /// The same in points, where every move led to some.
    pub points: Total,
    /// The games in which it alone did best, at the first decision that changed the result.
    pub only_best: u64,
    /// Those in which it was among the best.
    pub joint_best: u64,
    /// Those in which another move did better.
    pub beaten: u64,
}

impl Total {
    /// Adds one game, unless it has no `amounts`, or they are too large to square.
    fn add_game(&mut self, amounts: impl Iterator<Item = f64>) {
        let (amount, offers) = amounts.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        if offers > 0.0 && f64::is_finite(self.amount_squared + amount * amount) {
            self.games += 1;
            self.amount += amount;
            self.offers += offers;
            self.amount_squared += amount * amount;
            self.amount_times_offers += amount * offers;
            self.offers_squared += offers * offers;
        }
    }
}

impl MoveSums {
    fn add_game(&mut self, trials: &[Trial]) {
        self.picked.add_game(trials.iter().map(|it| it.is_picked.into()));
        self.even_picks += trials.iter().map(|it| 1.0 / it.among as f64).sum::<f64>();
        self.worth.add_game(trials.iter().map(|it| it.worth));
        self.doubt += trials.iter().map(|it| it.doubt).sum::<f64>();
        self.points.add_game(trials.iter().filter_map(|it| it.points));
        match trials.iter().find_map(|it| it.place) {
            Some(Place::OnlyBest) => self.only_best += 1,
            Some(Place::JointBest) => self.joint_best += 1,
            Some(Place::Beaten) => self.beaten += 1,
            None => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Gatherer {
    decisions: u64,
    has_more: bool,
    moves: BTreeMap<(Option<u32>, String), MoveSums>,
}

impl Gatherer {
    pub(super) fn add_game(&mut self, decisions: Vec<Vec<Trial>>) {
        self.decisions += decisions.len() as u64;
        let mut trials = decisions.concat();
        trials.sort_by(|a, b| (a.line, &a.notation).cmp(&(b.line, &b.notation)));
        for own in trials.chunk_by(|a, b| (a.line, &a.notation) == (b.line, &b.notation)) {
            let key = (own[0].line, own[0].notation.clone());
            // A move that is first met so late is a rare one.
            if self.moves.len() >= MAX_GATHERED && !self.moves.contains_key(&key) {
                self.has_more = true;
                continue;
            }
            self.moves.entry(key).or_default().add_game(own);
        }
    }

    pub(super) fn finish(self) -> MoveTrials {
        let Self { decisions, has_more, moves } = self;
        let distinct = moves.len() as u64;
        let moves =
            moves.into_iter().map(|((line, notation), it)| MoveSums { notation, line, ..it });
        let moves = moves.sorted_by_key(|it| Reverse(it.worth.offers as u64)).take(MAX_KEPT);
        MoveTrials { decisions, distinct, has_more, moves: moves.collect() }
    }
}
