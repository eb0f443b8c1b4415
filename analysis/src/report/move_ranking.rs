//! The moves of one matchup from the best down, and the verdict on each.

use itertools::{Itertools, chain};
use ludometer_sim::runner::{MoveSums, MoveTrials};

use super::ranking::{Basis, MIN_GAMES};
use super::source::Source;
use crate::figures::Figures;
use crate::stats::{Bounds, Confidence, Estimate, MAX_UNFINISHED, MoveFigures, Standout, rate};

/// A worth in score that is nearer than this to 0 does not matter, however clear it is.
const LEAST_WORTH: f64 = 0.01;
/// How much of the time is "nearly always".
const NEARLY_ALWAYS: f64 = 0.9;
/// "Hardly ever" is this part of how often a random player picks a move: 10% for one of two.
const HARDLY_EVER: f64 = 0.2;

/// What can be said of a move, after allowing for how many were examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    NearlyAlwaysBest,
    /// On average. It may still be wrong in many positions.
    Better,
    Worse,
    HardlyEverWorthTaking,
}

impl Verdict {
    /// That on a move which is clearly on one `side` of the others.
    ///
    /// A mean cannot tell how often a move is right. That takes hindsight on the same dice, or else
    /// the picks of a bot that `is_skilled`.
    fn of(side: Standout, sums: &MoveSums, confidence: Confidence, is_skilled: bool) -> Self {
        let figures = MoveFigures::of(sums, confidence);
        let picked = figures.as_ref().map(|it| it.picked).filter(|_| is_skilled);
        // Equal moves beside a blunder are all best, so ties do not count in a move's favour.
        let alone = rate(sums.only_best, sums.only_best + sums.beaten, confidence);
        let (best, seldom) =
            (figures.and_then(|it| it.best), HARDLY_EVER * sums.even_picks / sums.picked.offers);
        match side {
            Standout::Above if chain(alone, picked).any(|it| it.low >= NEARLY_ALWAYS) => {
                Self::NearlyAlwaysBest
            }
            Standout::Above => Self::Better,
            Standout::Below if chain(best, picked).any(|it| it.high <= seldom) => {
                Self::HardlyEverWorthTaking
            }
            Standout::Below => Self::Worse,
        }
    }

    pub(super) fn side(self) -> Standout {
        match self {
            Self::NearlyAlwaysBest | Self::Better => Standout::Above,
            Self::Worse | Self::HardlyEverWorthTaking => Standout::Below,
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::NearlyAlwaysBest => "nearly always best",
            Self::Better => "better on average",
            Self::Worse => "worse on average",
            Self::HardlyEverWorthTaking => "hardly ever worth taking",
        }
    }
}

pub(super) struct RankedMove {
    pub figures: MoveFigures,
    /// On the ranking's basis.
    pub worth: Estimate,
    /// Whether unfinished games leave its worth in doubt.
    pub is_cut_short: bool,
    /// The games in which it was tried.
    pub games: u64,
    pub verdict: Option<Verdict>,
}

impl RankedMove {
    pub(super) fn is_judged(&self) -> bool {
        self.games as f64 >= MIN_GAMES
    }
}

pub(super) struct MoveRanking<'s> {
    pub trials: &'s MoveTrials,
    pub basis: Basis,
    /// How many moves get a verdict, in the whole study.
    pub examined: usize,
    /// Whether unfinished games leave some move's worth in doubt.
    pub is_cut_short: bool,
    pub moves: Vec<RankedMove>,
}

impl<'s> MoveRanking<'s> {
    /// `None` unless the matchup's moves were tried.
    pub(super) fn of(source: &Source<'s>, figures: &Figures) -> Option<Self> {
        let trials = source.inspector.move_trials(figures.matchup)?;
        let all =
            (0..source.study.matchups.len()).filter_map(|it| source.inspector.move_trials(it));
        let examined =
            all.flat_map(|it| &it.moves).filter(|it| it.worth.games as f64 >= MIN_GAMES).count();
        // Another move may lose a game that the bots' own moves always win.
        let lacks_points = |it: &MoveSums| {
            MoveFigures::of(it, source.confidence).is_none_or(|it| it.points.is_none())
        };
        let has_scores = trials.moves.iter().any(|it| it.worth.amount_squared > 0.0)
            || trials.moves.iter().all(lacks_points);
        let basis = Basis::of(figures).filter(|_| !has_scores).unwrap_or(Basis::Score);
        let (least, strict) =
            (basis.gap(LEAST_WORTH, figures), source.confidence.shared_among(examined));
        let is_skilled =
            source.study.matchups[figures.matchup].bots.iter().all(|bot| bot.is_skilled());
        let read = |sums, confidence: Confidence| {
            let figures = MoveFigures::of(sums, confidence)?;
            Some((if basis == Basis::Score { figures.worth } else { figures.points? }, figures))
        };
        let is_cut_short = |it: &MoveSums| it.doubt > MAX_UNFINISHED * it.worth.offers;
        let moves = trials.moves.iter().filter_map(|sums| {
            let (worth, figures) = read(sums, source.confidence)?;
            let (is_cut_short, games) = (is_cut_short(sums), sums.worth.games);
            let unjudged = RankedMove { figures, worth, is_cut_short, games, verdict: None };
            let side = Standout::of(read(sums, strict)?.0, Bounds { low: 0.0, high: 0.0 });
            let side = side.filter(|_| unjudged.is_judged() && worth.estimate.abs() > least);
            let verdict = side.map(|side| Verdict::of(side, sums, strict, is_skilled));
            Some(RankedMove { verdict, ..unjudged })
        });
        let moves = moves.sorted_by(|a, b| b.worth.estimate.total_cmp(&a.worth.estimate)).collect();
        let is_cut_short = trials.moves.iter().any(is_cut_short);
        Some(Self { trials, basis, examined, is_cut_short, moves })
    }

    /// Those with this `verdict`, the furthest from 0 first.
    pub(super) fn with(&self, verdict: Verdict) -> Vec<&RankedMove> {
        let moves = self.moves.iter().filter(|it| it.verdict == Some(verdict));
        if verdict.side() == Standout::Above { moves.collect() } else { moves.rev().collect() }
    }

    /// All its moves if they are no more than `most`. Otherwise those that are judged, or else the
    /// commonest, since chance puts rare ones at both ends.
    pub(super) fn worth_showing(&self, most: usize) -> Vec<&RankedMove> {
        let games = self.moves.iter().map(|it| it.games).sorted_by(|a, b| b.cmp(a)).nth(most - 1);
        let fewest = games.unwrap_or(0).min(MIN_GAMES as u64);
        self.moves.iter().filter(|it| it.games >= fewest).collect()
    }

    /// A move's notation, with its line where another move reads alike.
    pub(super) fn name(&self, own: &RankedMove) -> String {
        let MoveFigures { notation, line, .. } = &own.figures;
        let has_twin = self.moves.iter().filter(|it| it.figures.notation == *notation).count() > 1;
        line.filter(|_| has_twin)
            .map_or_else(|| notation.clone(), |line| format!("{notation} (line {line})"))
    }
}
