//! What perfect players pick, and what follows from their picks.

use super::budget::{Budget, Excess};
use super::graph::{Graph, Lists, Node, ROOT};

/// The moves among which a perfect player picks, for each node.
pub(crate) struct Policy(Lists<u32>);

impl Policy {
    /// The moves that `is_picked` accepts, given the node of a choice and the one after the move.
    pub(super) fn new(graph: &Graph, is_picked: impl Fn(usize, usize) -> bool) -> Self {
        let mut moves = Lists::new();
        for node in graph.all() {
            if let Node::Choice(_) = graph.node(node) {
                let edges = (0..).zip(graph.edges(node));
                let picked = edges.filter(|(_, edge)| is_picked(node, edge.target()));
                picked.for_each(|(index, _)| moves.push(index));
            }
            moves.close();
        }
        Self(moves)
    }

    /// The indices of the moves, of which a choice has at least one.
    pub(crate) fn moves(&self, node: usize) -> &[u32] {
        self.0.of(node)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// The mean `reward` of a game that is played by it. See [`expected_rewards`].
    pub(super) fn mean(
        &self,
        graph: &Graph,
        reward: impl Fn(usize) -> Option<f64>,
        budget: &mut Budget,
    ) -> Result<f64, Excess> {
        let choose = |node: usize, rewards: &[f64]| {
            let edges = graph.edges(node);
            mean(self.moves(node).iter().map(|&index| rewards[edges[index as usize].target()]))
        };
        Ok(expected_rewards(graph, reward, choose, budget)?[ROOT])
    }
}

/// Value iteration, from below: what can be expected from each node, if play stops at the first
/// that has a `reward`, and earns 0 if it never does. No reward may be negative.
///
/// `choose` says what a choice is worth, given the figures of all nodes so far.
pub(super) fn expected_rewards(
    graph: &Graph,
    reward: impl Fn(usize) -> Option<f64>,
    choose: impl Fn(usize, &[f64]) -> f64,
    budget: &mut Budget,
) -> Result<Vec<f64>, Excess> {
    let mut rewards: Vec<f64> = graph.all().map(|node| reward(node).unwrap_or(0.0)).collect();
    let mut open = graph.children_first(|_| true);
    open.retain(|&node| reward(node as usize).is_none());
    loop {
        let mut has_risen = false;
        for node in open.iter().map(|&node| node as usize) {
            let edges = graph.edges(node);
            budget.spend_steps(edges.len())?;
            let given = match graph.node(node) {
                Node::Choice(_) => choose(node, &rewards),
                Node::Roll => mean(edges.iter().map(|edge| rewards[edge.target()])),
                Node::End(_) => 0.0,
            };
            has_risen |= given > rewards[node];
            rewards[node] = given.max(rewards[node]);
        }
        if !has_risen {
            return Ok(rewards);
        }
    }
}

/// Never above the largest of `terms`, or rounding could raise a cycle for ever.
fn mean(terms: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = terms.len() as f64;
    let (sum, largest) = terms.fold((0.0, 0.0), |(sum, most), it| (sum + it, it.max(most)));
    largest.min(sum / count)
}
