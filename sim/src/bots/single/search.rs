//! The best move at each choice and the mean over each roll. With no rival, nothing can be pruned.

use ludometer_rules::{Cpu, Game, Next, Outcome, Seat, Turn};
use rustc_hash::FxHashMap;

use super::outlook::Outlook;
use crate::bots::horizon::Horizon;
use crate::bots::key::{Key, key_of};
use crate::play::playout::Decision;
use crate::solver::mean_points;

/// The most positions that are remembered, which take under 64 MiB.
const MAX_TRANSPOSITIONS: usize = 900_000;

pub(super) struct Search<'a, G: Game> {
    game: &'a G,
    /// Whether it assesses positions and remembers them, as `expert` does.
    is_expert: bool,
    has_small_throws: bool,
    searcher: Seat,
    cpu: Cpu,
    pub(super) nodes_left: u64,
    /// Rises whenever an outlook rests on anything but ends of the game.
    pub(super) guesses: u64,
    pub(super) has_met_points: bool,
    /// Whether it has sampled a throw, so that its chances are only estimates.
    pub(super) has_sampled: bool,
    /// Of those samples.
    pub(super) seed: u64,
    /// By the position and the horizon, or by the position alone if every line from it has ended.
    transpositions: FxHashMap<Key, Outlook>,
    /// A stack of the moves of every choice on the line.
    choices: Vec<G::Move>,
    moves: G::Moves,
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn new(game: &'a G, is_expert: bool) -> Self {
        Self {
            game,
            is_expert,
            has_small_throws: game.facts().vetted,
            searcher: Seat::FIRST,
            cpu: Cpu::PORTABLE,
            nodes_left: 0,
            guesses: 0,
            has_met_points: false,
            has_sampled: false,
            seed: 0,
            transpositions: FxHashMap::default(),
            choices: Vec::new(),
            moves: G::Moves::default(),
        }
    }

    /// Forgets everything, and has no limit on its nodes.
    pub(super) fn begin_decision(&mut self, decision: &Decision<'_, G>) {
        (self.searcher, self.cpu) = (decision.seat, decision.cpu);
        (self.nodes_left, self.has_met_points, self.has_sampled) = (u64::MAX, false, false);
        self.transpositions.clear();
        self.choices.clear();
    }

    /// The outlook after each move, so many `turns` deep; `None` if the nodes run out.
    pub(super) fn outlooks(
        &mut self,
        decision: &Decision<'_, G>,
        turns: u32,
    ) -> Option<Vec<Outlook>> {
        let (&Decision { state, count, .. }, horizon) = (decision, Horizon::new(turns));
        (0..count)
            .map(|index| self.after_move(state, decision.nth(index), count, horizon))
            .collect()
    }

    fn after_move(
        &mut self,
        state: &G::State,
        choice: G::Move,
        count: u32,
        horizon: Horizon,
    ) -> Option<Outlook> {
        let mut state = state.clone();
        let turn = self.game.play(&mut state, choice);
        self.after(turn, &state, horizon.after_move(count, turn))
    }

    /// The outlook of `state`, as it is seen from before the step that did this to its `turn`.
    fn after(&mut self, turn: Turn, state: &G::State, horizon: Horizon) -> Option<Outlook> {
        let outlook = if horizon.is_reached() {
            self.as_it_stands(state)
        } else if self.is_expert {
            self.probe_or_search(state, horizon)?
        } else {
            self.search(state, horizon)?
        };
        Some(if turn == Turn::Ends { outlook.a_turn_earlier() } else { outlook })
    }

    fn probe_or_search(&mut self, state: &G::State, horizon: Horizon) -> Option<Outlook> {
        let position = key_of(state);
        let so_deep = key_of(&(position, horizon));
        if let Some(&outlook) = self.transpositions.get(&position) {
            return Some(outlook);
        }
        if let Some(&outlook) = self.transpositions.get(&so_deep) {
            self.guesses += 1;
            return Some(outlook);
        }
        let guesses = self.guesses;
        let outlook = self.search(state, horizon)?;
        if self.transpositions.len() < MAX_TRANSPOSITIONS {
            self.transpositions
                .insert(if self.guesses == guesses { position } else { so_deep }, outlook);
        }
        Some(outlook)
    }

    fn search(&mut self, state: &G::State, horizon: Horizon) -> Option<Outlook> {
        let game = self.game;
        match game.next(state, &mut self.moves) {
            Next::Choose { count, .. } => {
                self.nodes_left = self.nodes_left.checked_sub(1)?;
                let first = self.choices.len();
                self.choices
                    .extend((0..count).map(|it| game.nth(state, &self.moves, it, self.cpu)));
                let mut best = self.after_move(state, self.choices[first], count, horizon)?;
                for place in first + 1..first + count as usize {
                    let outlook = self.after_move(state, self.choices[place], count, horizon)?;
                    best = std::cmp::max_by(outlook, best, Outlook::compare);
                }
                self.choices.truncate(first);
                Some(best)
            }
            Next::Roll { sides, .. }
                if G::INPUTS.has_dice() && !horizon.before_roll().is_reached() =>
            {
                self.nodes_left = self.nodes_left.checked_sub(1)?;
                let mut mean = Outlook::default();
                if !self.has_small_throws
                    && let Some(throws) =
                        horizon.before_roll().sample_throw(game, state, &mut self.moves, self.seed)
                {
                    self.guesses += 1;
                    for (thrown, turn, rest) in &throws {
                        mean.add_face(self.after(*turn, thrown, *rest)?, throws.len() as f64);
                    }
                    self.has_sampled = true;
                    return Some(mean);
                }
                let mut previous = None;
                for face in 1..=sides {
                    let mut rolled = state.clone();
                    let turn = game.roll(&mut rolled, face);
                    let child = (rolled, turn);
                    // Faces that allow no move all lead to one position, which is searched once.
                    let outlook = match previous {
                        Some((earlier, outlook)) if earlier == child => outlook,
                        _ => self.after(
                            turn,
                            &child.0,
                            horizon.before_roll().after_roll(sides, turn),
                        )?,
                    };
                    mean.add_face(outlook, sides.into());
                    previous = Some((child, outlook));
                }
                Some(mean)
            }
            _ => Some(self.as_it_stands(state)),
        }
    }

    fn as_it_stands(&mut self, state: &G::State) -> Outlook {
        let game = self.game;
        if let Some(outcome) = game.outcome(state, &mut self.moves) {
            let points = mean_points(game, state);
            self.has_met_points |= points.is_some();
            return Outlook::of_end(outcome != Outcome::Draw, points);
        }
        self.guesses += 1;
        let evaluate = if self.is_expert { G::assess } else { G::evaluate };
        Outlook::of_evaluation(evaluate(game, state, self.searcher).unwrap_or(0))
    }
}
