//! The trials of a matchup, summed by move. Those of one game are not independent, so it is the unit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::trial::Trial;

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

/// Sums over games of some amount, of its square, and of it times the game's offers of the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Total(pub [f64; 3]);

/// The trials of one move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveSums {
    /// How it is written.
    pub notation: String,
    /// That of a rule file's `choose`.
    pub line: Option<u32>,
    /// The games in which it was tried.
    pub games: u64,
    /// The decisions at which it was.
    pub offered: Total,
    /// Those at which the bot picked it.
    pub picked: Total,
    /// The mover's score after it, less the mean after the other moves.
    pub worth: Total,
    /// The most by which unfinished games could move that sum.
    pub doubt: f64,
    /// The same in points, if every game gave some.
    pub points: Option<Total>,
    /// The games in which the choice changed the result.
    pub decisive: u64,
    /// Those in which, at the first such decision, no other move did better.
    pub best: u64,
}

impl Total {
    fn plus(self, amount: f64, offers: f64) -> Self {
        let Self([sum, squares, products]) = self;
        Self([sum + amount, squares + amount * amount, products + amount * offers])
    }
}

impl MoveSums {
    fn add_game(&mut self, trials: &[Trial]) {
        let offers = trials.len() as f64;
        let sum = |part: fn(&Trial) -> f64| trials.iter().map(part).sum::<f64>();
        let points = trials.iter().map(|it| it.points).sum::<Option<f64>>();
        self.games += 1;
        self.offered = self.offered.plus(offers, offers);
        self.picked = self.picked.plus(sum(|it| it.is_picked.into()), offers);
        self.worth = self.worth.plus(sum(|it| it.worth), offers);
        self.doubt += sum(|it| it.doubt);
        self.points = self.points.zip(points).map(|(total, more)| total.plus(more, offers));
        self.points.take_if(|Total(sums)| !sums.iter().all(|it| it.is_finite()));
        if let Some(is_best) = trials.iter().find_map(|it| it.is_best) {
            (self.decisive, self.best) = (self.decisive + 1, self.best + u64::from(is_best));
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
            let blank = || MoveSums { points: Some(Total::default()), ..MoveSums::default() };
            self.moves.entry(key).or_insert_with(blank).add_game(own);
        }
    }

    pub(super) fn finish(self) -> MoveTrials {
        let Self { decisions, has_more, moves } = self;
        let distinct = moves.len() as u64;
        let moves =
            moves.into_iter().map(|((line, notation), it)| MoveSums { notation, line, ..it });
        let moves = moves.sorted_by_key(|it| Reverse(it.offered.0[0] as u64)).take(MAX_KEPT);
        MoveTrials { decisions, distinct, has_more, moves: moves.collect() }
    }
}
