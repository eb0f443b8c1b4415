//! The search of a single side, which goes for the win and then for points.

mod outlook;
mod search;

use ludometer_rules::Game;

use self::outlook::{Outlook, ROUNDING};
use self::search::Search;
use super::mcts::Mcts;
use super::strategy::{Sieve, Strategy, pick_among};
use crate::play::playout::{Decision, RandomPlayout};
use crate::play::streams::Stream;

/// The deepest iteration, which bounds the recursion.
const MAX_TURNS: u32 = 32;
/// The playouts that weigh points against playing on, for each turn of depth.
const PLAYOUTS_A_TURN: u32 = 200;

/// `greedy` and `search`.
pub(super) struct SingleSearch<'a, G: Game> {
    turns: u32,
    findings: Findings<'a, G>,
    mcts: Mcts<G>,
}

impl<'a, G: Game> SingleSearch<'a, G> {
    pub(super) fn new(game: &'a G, turns: u32, playout: Option<RandomPlayout<G>>) -> Self {
        let mcts = Mcts::new(game, PLAYOUTS_A_TURN, playout);
        Self { turns, findings: Findings::new(game, false), mcts }
    }

    /// A search cannot weigh the points of an early end against playing on, and would end the game
    /// at the first chance. Playouts then have a say.
    fn settles(&mut self, decision: &Decision<'_, G>) -> bool {
        let findings = &mut self.findings;
        findings.search.begin_decision(decision);
        let is_open = findings.look(decision, self.turns) == Some(true);
        !is_open || !findings.search.has_met_points
    }
}

impl<G: Game> Strategy<G> for SingleSearch<'_, G> {
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        self.findings.search.seed = stream.state();
        if !self.settles(decision) {
            let playouts = PLAYOUTS_A_TURN * self.turns;
            let (most_visited, win_rate) = self.mcts.most_visited(decision, playouts, stream);
            if self.findings.may_be_best(most_visited, win_rate) {
                return most_visited;
            }
        }
        pick_among(&self.findings.best, decision.count, stream)
    }

    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
        (self.settles(decision) && !self.findings.search.has_sampled).then_some(&self.findings.best)
    }
}

/// `expert`'s search: as many turns as its nodes pay for, and one at least.
pub(super) struct SingleSieve<'a, G: Game> {
    nodes: u32,
    findings: Findings<'a, G>,
}

impl<'a, G: Game> SingleSieve<'a, G> {
    pub(super) fn new(game: &'a G, nodes: u32) -> Self {
        Self { nodes, findings: Findings::new(game, true) }
    }

    /// Searches ever deeper, and says whether more depth might still change the choice.
    fn deepen(&mut self, decision: &Decision<'_, G>, must_look: bool) -> bool {
        let findings = &mut self.findings;
        findings.search.begin_decision(decision);
        findings.outlooks.clear();
        for turns in 1..=MAX_TURNS {
            if turns == 1 + u32::from(must_look) {
                let spent = u64::MAX - findings.search.nodes_left;
                findings.search.nodes_left = u64::from(self.nodes).saturating_sub(spent);
            }
            let Some(is_open) = findings.look(decision, turns) else { break };
            let is_won = findings.outlooks[findings.best[0] as usize].wins > 1.0 - ROUNDING;
            let Search { has_met_points, has_sampled, .. } = findings.search;
            if !is_open || (is_won && !has_met_points && !has_sampled) {
                return false;
            }
        }
        true
    }
}

impl<G: Game> Sieve<G> for SingleSieve<'_, G> {
    fn sift(
        &mut self,
        decision: &Decision<'_, G>,
        trusts_evaluation: bool,
        stream: &mut Stream,
        left: &mut Vec<u32>,
    ) {
        self.findings.search.seed = stream.state();
        let (is_open, findings) = (self.deepen(decision, trusts_evaluation), &self.findings);
        if is_open && (!trusts_evaluation || findings.search.has_met_points) {
            let is_unknown = findings.outlooks.is_empty() || findings.search.has_sampled;
            left.extend(
                (0..decision.count).filter(|&it| is_unknown || findings.may_be_best(it, 1.0)),
            );
        }
        if left.is_empty() {
            left.push(pick_among(&findings.best, decision.count, stream));
        }
    }
}

/// A search, and what its latest look has found.
struct Findings<'a, G: Game> {
    search: Search<'a, G>,
    /// After each of the decision's moves.
    outlooks: Vec<Outlook>,
    best: Vec<u32>,
}

impl<'a, G: Game> Findings<'a, G> {
    fn new(game: &'a G, is_expert: bool) -> Self {
        Self { search: Search::new(game, is_expert), outlooks: Vec::new(), best: Vec::new() }
    }

    /// Whether a move with this `win_rate` gives up no chance of winning that has been proven.
    fn may_be_best(&self, index: u32, win_rate: f64) -> bool {
        let proven = self.outlooks[self.best[0] as usize].wins;
        let possible = 1.0 - self.outlooks[index as usize].losses;
        possible > ROUNDING && win_rate.min(possible) >= proven - ROUNDING
    }

    /// Searches so many `turns` deep, and says whether some line goes on beyond them. If the nodes
    /// run out, it changes nothing.
    fn look(&mut self, decision: &Decision<'_, G>, turns: u32) -> Option<bool> {
        let guesses = self.search.guesses;
        self.outlooks = self.search.outlooks(decision, turns)?;
        let top = self.outlooks.iter().copied().max_by(Outlook::compare)?;
        self.best.clear();
        let indexed = (0..).zip(&self.outlooks);
        self.best
            .extend(indexed.filter(|(_, it)| it.compare(&top).is_ge()).map(|(index, _)| index));
        Some(self.search.guesses != guesses)
    }
}
