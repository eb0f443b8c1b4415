//! One line of play from a decision: down the tree, and on by move averages and chance.

use ludometer_rules::{Act, Game, Mover, Next, Seat, Turn};

use super::Sampler;
use super::rewards::{self, Rewards};
use crate::bots::key::{Key, key_of};
use crate::bots::strategy::highest;
use crate::play::playout::{Decision, TurnCounter};
use crate::play::streams::{Stream, mix};

/// The most moves of a choice that a playout weighs, if moves recur, and if they do not.
const FEW_MOVES: u32 = 8;
const MANY_MOVES: u32 = 128;
/// What weighing a move costs, in steps: by its average, by the tree, and by making it.
const AVERAGE_STEPS: f64 = 0.15;
const TREE_STEPS: f64 = 0.3;
const GREEDY_STEPS: f64 = 3.0;

/// The chance of one playout. Those of one seed have the same in each turn, however the turns before
/// went, so that they differ by their moves and not by their luck.
struct Luck {
    seed: u64,
    turn: u32,
    dice: Stream,
    picks: Stream,
}

impl Luck {
    fn new(seed: u64, turn: u32) -> Self {
        let [dice, picks] = [0, 1].map(|it| Stream::new(seed, u64::from(2 * turn + it)));
        Self { seed, turn, dice, picks }
    }
}

impl<G: Game> Sampler<'_, G> {
    /// Plays on from `root`, by the move at `first` if that is given, and learns from the result.
    pub(super) fn play_out(
        &mut self,
        root: &Decision<'_, G>,
        mut first: Option<u32>,
        seed: u64,
    ) -> Rewards {
        let (game, style, mut state) = (root.game, self.style, root.state.clone());
        let (mut moves, mut counter) = (std::mem::take(&mut self.moves), TurnCounter::default());
        let (mut luck, mut after_own_turn) = (Luck::new(seed, 0), None);
        let mut rewards = loop {
            let act = match game.next(&state, &mut moves) {
                next if let Some(outcome) = next.outcome() => {
                    let end = (&state, outcome);
                    break rewards::of_end(game, &self.survey, end, luck.turn, style.margin);
                }
                Next::Roll { sides, .. } if luck.turn < style.horizon => {
                    let face = luck.dice.below(sides) + 1;
                    self.tree.roll(face);
                    Act::Roll(face)
                }
                Next::Choose { seat, count } if luck.turn < style.horizon => {
                    let here = &Decision { state: &state, moves: &moves, seat, count, ..*root };
                    let index =
                        if count > 1 { self.pick(here, first.take(), &mut luck) } else { 0 };
                    Act::Move(here.nth(index))
                }
                _ => break rewards::of_position(game, &self.survey, &state),
            };
            let is_own_turn = style.is_guided && luck.turn == 0;
            let turn = match is_own_turn || luck.turn + 1 == style.horizon {
                true => act.apply(game, &mut state),
                false => game.skim(&mut state, act),
            };
            self.steps += 1.0;
            counter.count(turn);
            if turn == Turn::Ends {
                luck = Luck::new(seed, counter.turns);
                self.tree.reveal();
                if is_own_turn && game.outcome(&state, &mut moves).is_none() {
                    after_own_turn = Some(rewards::of_position(game, &self.survey, &state));
                }
            }
        };
        // The evaluation just after the turn is free of the noise of all that follows.
        if let Some(early) = after_own_turn {
            rewards = std::array::from_fn(|seat| early[seat].midpoint(rewards[seat]));
        }
        self.moves = moves;
        self.learn(&rewards);
        rewards
    }

    fn pick(&mut self, decision: &Decision<'_, G>, given: Option<u32>, luck: &mut Luck) -> u32 {
        let Decision { game, state, seat, .. } = *decision;
        let is_secret = matches!(game.mover(state, seat), Mover::Together(_));
        let visits = self.tree.enter(seat, is_secret);
        let is_greedy = self.style.is_guided && luck.turn == 0 && !is_secret;
        let index = match given {
            Some(index) => index,
            None if visits >= decision.count => self.by_tree(decision, &mut luck.picks),
            None if self.style.bias > 0.0 || is_greedy => {
                self.by_averages(decision, is_greedy, luck)
            }
            None => luck.picks.below(decision.count),
        };
        if self.tree.is_descending() || self.style.bias > 0.0 {
            let key = self.key(decision, index);
            self.made.push((key, seat));
            self.tree.choose(seat, (index, key));
        }
        index
    }

    fn learn(&mut self, rewards: &Rewards) {
        self.tree.back_up(rewards);
        let mut merits = [0.0; Seat::LIMIT];
        for seat in 0..self.game.seats() {
            let seen = &mut self.rewards[seat];
            seen.add(rewards[seat]);
            merits[seat] = seen.standard(rewards[seat] - seen.mean) as f32;
        }
        for (key, seat) in self.made.drain(..).filter(|_| self.style.bias > 0.0) {
            self.averages.learn(key, merits[seat.index()]);
        }
    }

    /// What tells a seat's move from others. Without secrets, its index will do within one node.
    pub(super) fn key(&self, decision: &Decision<'_, G>, index: u32) -> Key {
        let (&Decision { game, state, seat, .. }, choice) = (decision, decision.nth(index));
        let key = game.move_key(state, choice).unwrap_or_else(|| match self.has_secrets {
            true => key_of(&game.notation(state, choice)),
            false => index.into(),
        });
        mix(key_of(&(key, seat)))
    }

    fn by_tree(&mut self, decision: &Decision<'_, G>, picks: &mut Stream) -> u32 {
        // While all rewards are alike, the moves take turns.
        let deviation = self.rewards[decision.seat.index()].deviation().max(1e-9);
        self.steps += TREE_STEPS * f64::from(decision.count);
        highest(decision.count, decision.count, picks, |index| {
            self.tree.bound((index, self.key(decision, index)), deviation)
        })
    }

    /// A random move, which leans to those that have done well. A greedy one is the best by the
    /// evaluation.
    fn by_averages(&mut self, decision: &Decision<'_, G>, is_greedy: bool, luck: &mut Luck) -> u32 {
        let Decision { game, state, seat, count, .. } = *decision;
        // Moves that are made only once keep one random order all through a playout, which makes
        // those of one seed more alike. Should they recur after all, that must not go on for ever.
        let is_ordered =
            !self.survey.do_moves_recur && f64::from(luck.turn) < 2.0 * self.survey.turns;
        let order = if is_ordered { luck.seed } else { luck.picks.seed() };
        let weighed = count.min(if is_ordered && !is_greedy { MANY_MOVES } else { FEW_MOVES });
        self.steps += f64::from(weighed) * if is_greedy { GREEDY_STEPS } else { AVERAGE_STEPS };
        let worth = |index| {
            let mut child = state.clone();
            game.play(&mut child, decision.nth(index));
            let Some(outcome) = game.outcome(&child, &mut G::Moves::default()) else {
                return game.assess(&child, seat).unwrap_or(0).into();
            };
            (game.sides().score(game.ending(&child, outcome), seat) - 0.5) * f64::from(i32::MAX)
        };
        highest(count, weighed, &mut luck.picks, |index| {
            let key = self.key(decision, index);
            let chance = (mix(key ^ order) >> 40) as f32 / (1 << 24) as f32;
            (is_greedy.then(|| worth(index)), chance + self.style.bias * self.averages.of(key))
        })
    }
}
