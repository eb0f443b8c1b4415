//! Perfect play without dice under `draw_after`, on the graph of the game without that limit.
//!
//! A win counts only if it can be forced in time. So the turns that each win takes settle every
//! limit at once, where a graph that counted turns would hold each state once for each of them.

use ludometer_rules::Seat;

use super::budget::{Budget, Excess};
use super::graph::{Edge, Graph, Node};

/// A win that can be forced, and the turns that it takes against the longest defence.
#[derive(Clone, Copy)]
struct ForcedWin {
    winner: Seat,
    turns: u32,
}

/// The win that can be forced at each node of a graph, if there is one within the limit.
pub(crate) struct Deadlines(Vec<Option<ForcedWin>>);

impl Deadlines {
    /// Finds the wins of up to `limit` turns; `None` for a single side, if there are dice, or if
    /// a turn can go in circles.
    pub(crate) fn new(
        graph: &Graph,
        limit: u32,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Excess> {
        let is_duel = !graph.has_rolls() && !graph.sides.is_single();
        let Some(mut open) = later_steps_first(graph).filter(|_| is_duel) else {
            return Ok(None);
        };
        let won = |node| Some(ForcedWin { winner: graph.winner(node)?, turns: 0 });
        let mut deadlines = Self(graph.all().map(won).collect());
        open.retain(|&node| matches!(graph.node(node as usize), Node::Choice(_)));
        for turns in 1..=limit {
            budget.spend_steps(open.iter().map(|&node| graph.edges(node as usize).len()).sum())?;
            let before = open.len();
            open.retain(|&node| !deadlines.settle(graph, node as usize, turns));
            if open.len() == before {
                break;
            }
        }
        Ok(Some(deadlines))
    }

    /// Whether `node` is won within `turns`, given all the quicker wins.
    fn settle(&mut self, graph: &Graph, node: usize, turns: u32) -> bool {
        let Node::Choice(mover) = graph.node(node) else { return false };
        let winners = || graph.edges(node).iter().map(|&edge| self.winner_after(edge, turns));
        let winner = if winners().any(|winner| winner == Some(mover)) {
            mover
        } else if winners().all(|winner| winner.is_some()) {
            mover.opponent()
        } else {
            return false;
        };
        self.0[node] = Some(ForcedWin { winner, turns });
        true
    }

    /// Who wins from `node` with so many turns left.
    pub(super) fn winner(&self, node: usize, turns_left: u32) -> Option<Seat> {
        self.0[node].filter(|win| win.turns <= turns_left).map(|win| win.winner)
    }

    fn winner_after(&self, edge: Edge, turns_left: u32) -> Option<Seat> {
        self.winner(edge.target(), turns_left - u32::from(edge.ends_turn()))
    }

    /// The indices of the moves that keep the result at `node`, with one turn left or more.
    pub(crate) fn keeping(
        &self,
        graph: &Graph,
        node: usize,
        turns_left: u32,
    ) -> impl Iterator<Item = u32> {
        let winner = self.winner(node, turns_left);
        let keeps = move |&edge| self.winner_after(edge, turns_left) == winner;
        (0..).zip(graph.edges(node)).filter_map(move |(index, edge)| keeps(edge).then_some(index))
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// Every node, after those that follow it in the same turn, if there is such an order.
fn later_steps_first(graph: &Graph) -> Option<Vec<u32>> {
    let order = graph.children_first(|edge| !edge.ends_turn());
    let mut is_placed = vec![false; order.len()];
    let is_sound = order.iter().all(|&node| {
        let mut edges = graph.edges(node as usize).iter();
        let follows = edges.all(|edge| edge.ends_turn() || is_placed[edge.target()]);
        is_placed[node as usize] = true;
        follows
    });
    is_sound.then_some(order)
}
