//! `greedy`, `search` and `expert` for a single side, which goes for the win and then for points.

mod outlook;
mod search;

use ludometer_rules::Game;

use self::outlook::{Outlook, ROUNDING};
use self::search::Search;
use super::expert::playouts;
use super::mcts::Mcts;
use super::strategy::{Strategy, pick_among};
use crate::play::playout::{Decision, RandomPlayout};
use crate::play::streams::Stream;

/// The deepest iteration, which bounds the recursion.
const MAX_TURNS: u32 = 32;
/// The playouts that weigh points against playing on, for each turn of depth.
const PLAYOUTS_A_TURN: u32 = 200;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) enum SearchLimit {
    Turns(u32),
    /// As many turns as so many nodes pay for, and one at least.
    Nodes(u32),
}

pub(super) struct Single<'a, G: Game> {
    limit: SearchLimit,
    search: Search<'a, G>,
    /// After each of the decision's moves.
    outlooks: Vec<Outlook>,
    best: Vec<u32>,
    mcts: Mcts<G>,
}

impl<G: Game> Strategy<G> for Single<'_, G> {
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        if let playouts @ 1.. = self.think(decision) {
            let (most_visited, win_rate) = self.mcts.most_visited(decision, playouts, stream);
            // Playouts may not give up a chance of winning that the search has proven.
            let proven = self.outlooks[self.best[0] as usize].wins;
            let possible = 1.0 - self.outlooks[most_visited as usize].losses;
            if possible > ROUNDING && win_rate.min(possible) >= proven - ROUNDING {
                return most_visited;
            }
        }
        pick_among(&self.best, decision.count, stream)
    }

    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
        (matches!(self.limit, SearchLimit::Turns(_)) && self.think(decision) == 0)
            .then_some(&self.best)
    }
}

impl<'a, G: Game> Single<'a, G> {
    pub(super) fn new(game: &'a G, limit: SearchLimit, playout: Option<RandomPlayout<G>>) -> Self {
        Self {
            limit,
            search: Search::new(game, matches!(limit, SearchLimit::Nodes(_))),
            outlooks: Vec::new(),
            best: Vec::new(),
            mcts: Mcts::new(game, PLAYOUTS_A_TURN, playout),
        }
    }

    /// Finds the best moves, and gives the playouts that should have a say in the choice.
    ///
    /// A search cannot weigh the points of an early end against playing on, and would end the game
    /// at the first chance.
    fn think(&mut self, decision: &Decision<'_, G>) -> u32 {
        self.search.begin_decision(decision);
        match self.limit {
            SearchLimit::Turns(turns) => {
                let is_open = self.look(decision, turns) == Some(true);
                if is_open && self.search.has_met_points { PLAYOUTS_A_TURN * turns } else { 0 }
            }
            SearchLimit::Nodes(nodes) => {
                let is_blind = decision.game.assess(decision.state, decision.seat).is_none();
                match self.deepen(decision, if is_blind { nodes / 2 } else { nodes }) {
                    true if self.search.has_met_points => playouts(nodes).max(PLAYOUTS_A_TURN),
                    true if is_blind => playouts(nodes),
                    _ => 0,
                }
            }
        }
    }

    /// Searches ever deeper, and says whether more depth might still change the choice.
    fn deepen(&mut self, decision: &Decision<'_, G>, nodes: u32) -> bool {
        for turns in 1..=MAX_TURNS {
            let Some(is_open) = self.look(decision, turns) else { break };
            let is_won = self.outlooks[self.best[0] as usize].wins > 1.0 - ROUNDING;
            if !is_open || (is_won && !self.search.has_met_points) {
                return false;
            }
            if turns == 1 {
                let spent = u64::MAX - self.search.nodes_left;
                self.search.nodes_left = u64::from(nodes).saturating_sub(spent);
            }
        }
        true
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
