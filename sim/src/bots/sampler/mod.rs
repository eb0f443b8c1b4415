//! Monte Carlo search that samples dice and secrets alike: `expert` wherever alpha-beta is weak, and
//! `mcts` in a game with secrets.

mod move_averages;
mod playout;
mod rewards;
mod tree;

use ludometer_rules::{Game, Seat};

use self::move_averages::MoveAverages;
pub(super) use self::rewards::of_end as reward_of_end;
use self::tree::Tree;
use super::guesses::Guesses;
use super::key::Key;
use super::moments::Moments;
use super::strategy::{Strategy, highest};
use super::survey::{MAX_TURNS, Survey};
use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// What a guess costs, in moves and rolls.
const GUESS_STEPS: f64 = 20.0;
/// The share of what playouts have taught that is kept from one decision to the next.
const DECAY: f32 = 0.7;
const WIDE_CHOICE: usize = 20;

/// How playouts are played.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The turns after which one is cut short.
    pub(super) horizon: u32,
    /// Whether the rest of the turn at hand is played, and partly judged, by the evaluation.
    pub(super) is_guided: bool,
    /// How far it leans to the moves that have done well, against a chance from 0 to 1.
    pub(super) bias: f32,
    /// The weight of the margin of a win or a loss, from 0 to 1.
    pub(super) margin: f64,
}

impl Style {
    const PLAIN: Self = Self { horizon: MAX_TURNS, is_guided: false, bias: 0.0, margin: 0.01 };
}

pub(super) struct Sampler<'a, G: Game> {
    game: &'a G,
    has_secrets: bool,
    survey: Survey,
    style: Style,
    tree: Tree,
    averages: MoveAverages,
    /// Each seat's in this decision, and the moves and rolls that it has cost.
    rewards: [Moments; Seat::LIMIT],
    steps: f64,
    /// The moves of the playout.
    made: Vec<(Key, Seat)>,
    moves: G::Moves,
}

struct Candidate {
    index: u32,
    key: Key,
    playouts: f64,
    total: f64,
    /// The order of equals.
    tiebreak: u32,
}

impl<'a, G: Game> Sampler<'a, G> {
    pub(super) fn new(game: &'a G, survey: Survey, style: Style) -> Self {
        let (tree, rewards, steps, made, moves) = Default::default();
        let (has_secrets, averages) = (game.has_secrets(), MoveAverages::new());
        Self { game, has_secrets, survey, style, tree, averages, rewards, steps, made, moves }
    }

    pub(super) fn begin_game(&mut self) {
        self.averages.fade(0.0);
    }

    fn begin_decision(&mut self) {
        self.tree.clear();
        self.averages.fade(DECAY);
        (self.rewards, self.steps) = Default::default();
    }

    /// The best of the moves at `indices`, after about so many `steps`, by sequential halving.
    ///
    /// All that are left are tried in the same guess and with the same dice, and the worse half is
    /// dropped after each equal share of the steps.
    #[inline(never)]
    pub(super) fn best_of(
        &mut self,
        guesses: &Guesses<'_, G>,
        indices: &[u32],
        steps: f64,
        stream: &mut Stream,
    ) -> u32 {
        self.begin_decision();
        let (seat, mut left) = guesses.with_one(stream, |root, stream| {
            let candidate = |&index| {
                let (key, tiebreak) = (self.key(root, index), stream.bits());
                Candidate { index, key, playouts: 0.0, total: 0.0, tiebreak }
            };
            (root.seat, indices.iter().map(candidate).collect::<Vec<_>>())
        });
        // Playouts that are all alike would teach little about the moves that they leave untried.
        let is_wide = indices.len() > WIDE_CHOICE;
        self.rank(&mut left, seat);
        while left.len() > 1 && (self.steps < steps || self.steps == 0.0) {
            let rounds = left.len().next_power_of_two().ilog2();
            let limit = self.steps + (steps - self.steps) / f64::from(rounds);
            let mut is_first = true;
            while is_first || self.steps < limit {
                guesses.with_one(stream, |root, stream| {
                    let seed = stream.seed();
                    self.steps += GUESS_STEPS * f64::from(self.has_secrets);
                    for (place, candidate) in left.iter_mut().enumerate() {
                        // With more moves than playouts, the rest are judged by their averages.
                        if is_first && place >= 2 && self.steps >= limit {
                            break;
                        }
                        let seed = if is_first && is_wide { stream.seed() } else { seed };
                        let rewards = self.play_out(root, Some(candidate.index), seed);
                        candidate.total += rewards[seat.index()];
                        candidate.playouts += 1.0;
                    }
                });
                is_first = false;
            }
            self.rank(&mut left, seat);
            left.truncate(left.len().div_ceil(2));
        }
        left[0].index
    }

    /// Puts the best first. A move's average counts as a few playouts of its own.
    fn rank(&self, candidates: &mut [Candidate], seat: Seat) {
        let seen = self.rewards[seat.index()];
        let weight = if self.survey.do_moves_recur { 0.5 } else { 4.0 };
        let merit = |it: &Candidate| {
            let own = seen.standard(it.total - it.playouts * seen.mean);
            (own + weight * f64::from(self.averages.of(it.key))) / (it.playouts + weight)
        };
        candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)).then(a.tiebreak.cmp(&b.tiebreak)));
    }
}

/// `mcts` in a game with secrets: each playout starts from a guess of its own.
pub(super) struct InformationSets<'a, G: Game> {
    sampler: Sampler<'a, G>,
    playouts: u32,
}

impl<'a, G: Game> InformationSets<'a, G> {
    pub(super) fn new(game: &'a G, playouts: u32, survey: Survey) -> Self {
        Self { sampler: Sampler::new(game, survey, Style::PLAIN), playouts }
    }
}

impl<G: Game> Strategy<G> for InformationSets<'_, G> {
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        let (guesses, sampler) = (Guesses::new(decision), &mut self.sampler);
        sampler.begin_decision();
        for _ in 0..self.playouts {
            guesses.with_one(stream, |root, stream| sampler.play_out(root, None, stream.seed()));
        }
        let &Decision { seat, count, .. } = decision;
        highest(count, count, stream, |index| sampler.tree.merit(seat, index))
    }
}
