//! Tries every move of some decisions of one game, each with the same bots and the same dice.

use itertools::Itertools;
use ludometer_rules::text::quoted;
use ludometer_rules::{End, Points, Sides};
use rayon::prelude::*;

use crate::play::steering::{Offer, Steering};
use crate::play::streams::{Stream, derived_seed};
use crate::replay::Watcher;
use crate::study::Matchup;
use crate::{Result, Row, Simulator};

/// The games whose decisions are counted, to find how many to pass over for each that is tried.
const COUNTED_GAMES: u64 = 20;
/// About how many plain games take as long as the trials of one.
const PLAYS_A_GAME: u64 = 100;

/// One move of a decision, against the mean of the others.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trial {
    pub(super) notation: String,
    pub(super) line: Option<u32>,
    pub(super) is_picked: bool,
    pub(super) worth: f64,
    /// The most by which unfinished games could move that.
    pub(super) doubt: f64,
    /// `None` unless every move led to points.
    pub(super) points: Option<f64>,
    /// `None` if all moves did alike, or a game went unfinished.
    pub(super) place: Option<Place>,
    /// How many moves were on offer, this one included.
    pub(super) among: usize,
}

/// How a move did at one decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    OnlyBest,
    JointBest,
    Beaten,
}

/// What came of a move for the seat that made it.
#[derive(Clone, Copy)]
struct Rollout {
    score: f64,
    /// The most by which that could be wrong, for a game that went unfinished.
    doubt: f64,
    points: Option<f64>,
}

struct Steered {
    steering: Steering,
    end: Option<(Row, Option<Points>)>,
}

impl Watcher for Steered {
    fn reads_notation(&self) -> bool {
        false
    }

    fn steering(&mut self) -> Option<&mut Steering> {
        Some(&mut self.steering)
    }

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        self.end = Some((row, points));
    }
}

pub(super) struct Trier {
    simulator: Simulator,
    sides: Sides,
    seed: u64,
    /// One decision in so many is tried, which makes about one a game, and favours no length of game.
    stride: u32,
}

impl Trier {
    pub(super) fn new(simulator: Simulator, matchup: &Matchup) -> Result<Self> {
        simulator.expect(matchup.games.saturating_mul(PLAYS_A_GAME));
        let (sides, seed) = (matchup.sides(), derived_seed(matchup.seed));
        let trier = Self { simulator, sides, seed, stride: 1 };
        let games = matchup.games.min(COUNTED_GAMES);
        let count = |game| Ok(trier.play(game, Steering::default())?.steering.choices.len() as u64);
        let counts: Vec<Result<u64>> = (0..games).into_par_iter().map(count).collect();
        let stride = counts.into_iter().sum::<Result<u64>>()? / games;
        Ok(Self { stride: stride.clamp(1, u32::MAX.into()) as u32, ..trier })
    }

    fn play(&self, game: u64, steering: Steering) -> Result<Steered> {
        let mut steered = Steered { steering, end: None };
        self.simulator.replay(game..game + 1, &mut steered).map(|()| steered)
    }

    /// Those of each decision that is tried in this game.
    pub(super) fn trials(&self, game: u64) -> Result<Vec<Vec<Trial>>> {
        let first = Stream::new(self.seed, game).below(self.stride);
        let sampling = Steering::sampling(first as usize, self.stride as usize);
        let Steering { choices, offers, .. } = self.play(game, sampling)?.steering;
        let trials = offers.iter().map(|offer| {
            let rollout = |index| self.rollout(game, &choices[..offer.number], offer, index);
            let rollouts: Vec<_> = (0..offer.notations.len()).map(rollout).try_collect()?;
            Ok(compare(offer, choices[offer.number] as usize, &Rollout::fill_in(&rollouts)))
        });
        trials.filter_ok(|trials| !trials.is_empty()).collect()
    }

    /// `None` if the game goes unfinished.
    fn rollout(
        &self,
        game: u64,
        before: &[u32],
        offer: &Offer,
        index: usize,
    ) -> Result<Option<Rollout>> {
        let played = self.play(game, Steering::dictating([before, &[index as u32]].concat()));
        let played = played.map_err(|error| {
            let (choice, number) = (quoted(&offer.notations[index]), offer.number + 1);
            error.within(format_args!("with {choice} tried at decision {number}"))
        })?;
        let (row, points) = played.end.expect("a game that does not fail ends");
        let points = points.map(|it| it[offer.seat.index()]);
        let has_won = row.ending.winners().contains(offer.seat);
        let score = f64::from(has_won) / self.sides.sharers(row.ending) as f64;
        Ok((row.end() != End::Unfinished).then_some(Rollout { score, doubt: 0.0, points }))
    }
}

/// Holds each move against the others. Those that read alike, as two copies of a card do, are one.
fn compare(offer: &Offer, picked: usize, rollouts: &[Rollout]) -> Vec<Trial> {
    let plain = |index: usize| plain_notation(&offer.notations, index);
    let by_notation =
        (0..rollouts.len()).sorted_by_key(|&index| plain(index)).chunk_by(|&it| plain(it));
    let moves = by_notation.into_iter().map(|(notation, indices)| {
        let own = indices.map(|index| rollouts[index]).collect_vec();
        (notation, Rollout::total(&own, own.len() as f64))
    });
    let (notations, rollouts): (Vec<_>, Vec<_>) = moves.unzip();
    let (all, others) = (Rollout::total(&rollouts, 1.0), rollouts.len() as f64 - 1.0);
    let rank = |it: &Rollout| (it.score, all.points.and(it.points));
    let best = rollouts.iter().map(rank).reduce(|a, b| if b > a { b } else { a });
    let leaders = rollouts.iter().filter(|it| Some(rank(it)) == best).count();
    let is_decisive = all.doubt == 0.0 && leaders < rollouts.len();
    let lead = |own: f64, total: f64| (own * (others + 1.0) - total) / others;
    let trial = |(notation, own): (&str, &Rollout)| Trial {
        notation: notation.to_owned(),
        line: offer.line,
        is_picked: notation == plain(picked),
        worth: if rollouts.iter().all(|it| it.score == own.score) {
            0.0
        } else {
            lead(own.score, all.score)
        },
        doubt: own.doubt + (all.doubt - own.doubt) / others,
        points: own.points.zip(all.points).map(|(own, total)| lead(own, total)),
        place: is_decisive.then(|| match leaders {
            _ if Some(rank(own)) != best => Place::Beaten,
            1 => Place::OnlyBest,
            _ => Place::JointBest,
        }),
        among: rollouts.len(),
    };
    notations.into_iter().zip(&rollouts).filter(|_| others > 0.0).map(trial).collect()
}

impl Rollout {
    /// A game that went unfinished counts as the mean of the rest, which favours no move.
    fn fill_in(rollouts: &[Option<Self>]) -> Vec<Self> {
        let finished = rollouts.iter().flatten().copied().collect_vec();
        let score = match finished.iter().map(|it| it.score).all_equal_value() {
            Ok(score) => score,
            Err(_) if finished.is_empty() => 0.5,
            Err(_) => Self::total(&finished, finished.len() as f64).score,
        };
        let unfinished = Self { score, doubt: score.max(1.0 - score), points: None };
        rollouts.iter().map(|it| it.unwrap_or(unfinished)).collect()
    }

    /// The sum of `rollouts`, over a `divisor`.
    fn total(rollouts: &[Self], divisor: f64) -> Self {
        let share = |part: fn(&Self) -> f64| rollouts.iter().map(part).sum::<f64>() / divisor;
        let points = rollouts.iter().map(|it| it.points).sum::<Option<f64>>();
        Self {
            score: share(|it| it.score),
            doubt: share(|it| it.doubt),
            points: points.map(|it| it / divisor),
        }
    }
}

/// Without the `#2` that tells a rule file's move from an earlier one that reads alike.
fn plain_notation(notations: &[String], index: usize) -> &str {
    let is_repeat = |(stem, count): &(&str, &str)| {
        count.parse::<u32>().is_ok() && notations[..index].iter().any(|it| it == stem)
    };
    notations[index].rsplit_once('#').filter(is_repeat).map_or(&notations[index], |it| it.0)
}

#[cfg(test)]
mod tests {
    use ludometer_rules::Seat;

    use super::*;

    fn worths(moves: &[(&str, f64)], picked: usize) -> Vec<(String, bool, f64, Option<Place>)> {
        let notations = moves.iter().map(|it| it.0.to_owned()).collect();
        let offer = Offer { number: 0, seat: Seat::FIRST, line: None, notations };
        let rollouts = moves.iter().map(|it| Rollout { score: it.1, doubt: 0.0, points: None });
        let trials = compare(&offer, picked, &rollouts.collect_vec()).into_iter();
        trials.map(|it| (it.notation, it.is_picked, it.worth, it.place)).collect()
    }

    #[test]
    fn copies_of_a_move_are_one_move() {
        let found = worths(&[("a", 1.0), ("b#2", 0.0), ("a#2", 0.5)], 2);
        assert_eq!(
            found,
            [
                ("a".into(), true, 0.75, Some(Place::OnlyBest)),
                ("b#2".into(), false, -0.75, Some(Place::Beaten))
            ]
        );
        assert_eq!(worths(&[("a", 1.0), ("a#2", 0.0)], 0), []);
    }

    #[test]
    fn moves_that_do_alike_are_worth_nothing() {
        let moves = ["a", "b", "c", "d", "e", "f"].map(|it| (it, 1.0 / 3.0));
        assert!(worths(&moves, 0).iter().all(|it| it.2 == 0.0 && it.3.is_none()));
    }
}
