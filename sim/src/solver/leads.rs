//! Perfect play between two sides on a graph.
//!
//! A node's lead is the score of the first seat's side less the other's, so a shared point and a
//! game without end are both 0.

use ludometer_rules::{Inputs, Mover, Seat};

use super::budget::{Budget, Excess};
use super::graph::{Graph, Node, UNREACHED, camp};
use super::policy::Policy;

/// Leads that are closer than this are taken to be equal.
pub(super) const TIE: f64 = 1e-11;
/// Sweeps stop once no lead moves by more than this.
const STILL: f64 = 1e-15;

/// The lead at every node of a graph.
pub(super) struct Leads<'g> {
    graph: &'g Graph,
    pub(super) by_node: Vec<f64>,
}

/// The lead of a game that the [`camp`] of `winner` wins.
pub(super) fn lead_of(winner: Seat) -> f64 {
    if winner == Seat::FIRST { 1.0 } else { -1.0 }
}

/// The first seat's expected score, if that is its `lead`.
pub(super) fn score_of(lead: f64) -> f64 {
    (1.0 + lead) / 2.0
}

impl<'g> Leads<'g> {
    pub(super) fn new(
        graph: &'g Graph,
        inputs: Inputs,
        budget: &mut Budget,
    ) -> Result<Self, Excess> {
        // A rule file's inputs are known from a few games, which may have missed a rare roll.
        let has_dice = inputs.has_dice() || graph.has_rolls();
        let by_node = if has_dice { expected(graph, budget)? } else { forced(graph) };
        Ok(Self { graph, by_node })
    }

    /// The score of the side that starts, where play from the root has yet to decide which that is.
    pub(super) fn starter_score(&self, budget: &mut Budget) -> Result<f64, Excess> {
        let score = |node| {
            let mover = self.graph.mover(node).map_or(Some(Seat::FIRST), Mover::seat)?;
            Some(score_of(lead_of(camp(self.graph.sides, mover)) * self.by_node[node]))
        };
        self.policy().mean(self.graph, score, budget)
    }

    pub(super) fn are_tied(&self, a: usize, b: usize) -> bool {
        (self.by_node[a] - self.by_node[b]).abs() <= TIE
    }

    fn is_mover_ahead(&self, node: usize) -> bool {
        matches!(self.graph.node(node), Node::Choice(seat) if lead_of(seat) * self.by_node[node] > TIE)
    }

    /// The moves that keep the lead. Where play can cycle, a mover who is ahead must also come
    /// nearer to the end, or could keep the lead for ever without once cashing it.
    pub(super) fn policy(&self) -> Policy {
        let distances = self.graph.has_cycle().then(|| self.distances());
        Policy::new(self.graph, |node, child| {
            let to_end =
                distances.as_ref().filter(|to| self.is_mover_ahead(node) && to[node] != UNREACHED);
            self.are_tied(node, child) && to_end.is_none_or(|to| to[child] < to[node])
        })
    }

    /// How far each node is from an end, if the side ahead hurries, the other stalls without giving
    /// anything up, and the dice help.
    fn distances(&self) -> Vec<u32> {
        let need = |node| match self.graph.node(node) {
            Node::End(_) => 0,
            _ if self.by_node[node].abs() <= TIE => 0,
            Node::Choice(_) if !self.is_mover_ahead(node) => {
                self.graph.edges(node).iter().filter(|it| self.are_tied(node, it.target())).count()
            }
            Node::Choice(_) | Node::Roll => 1,
        };
        let counts =
            |parent, child| self.graph.node(parent) == Node::Roll || self.are_tied(parent, child);
        self.graph.attract(need, counts)
    }
}

/// Retrograde analysis: a side wins where it has one winning move, or its rival has nothing else.
fn forced(graph: &Graph) -> Vec<f64> {
    let mut leads = vec![0.0; graph.all().len()];
    for winner in Seat::all(2) {
        let need = |node| match graph.node(node) {
            Node::End(_) => usize::from(graph.winner(node) != Some(winner)),
            Node::Choice(seat) if seat == winner => 1,
            Node::Choice(_) | Node::Roll => graph.edges(node).len(),
        };
        let distances = graph.attract(need, |_, _| true);
        let won = leads.iter_mut().zip(distances).filter(|(_, distance)| *distance != UNREACHED);
        won.for_each(|(lead, _)| *lead = lead_of(winner));
    }
    leads
}

/// Value iteration, from above.
///
/// Lowering each lead to what its children give is not enough: in a cycle that the players can keep
/// to, leads above 0 would only hold each other up. So those are then built again from 0, which
/// brings back just what is earned, and the two passes alternate until they agree.
fn expected(graph: &Graph, budget: &mut Budget) -> Result<Vec<f64>, Excess> {
    let order = graph.children_first(|_| true);
    let mut leads = vec![1.0; order.len()];
    loop {
        settle(graph, &order, &mut leads, f64::min, budget)?;
        let bounds = leads.clone();
        let mut ahead = order.clone();
        ahead.retain(|&node| leads[node as usize] > 0.0);
        ahead.iter().for_each(|&node| leads[node as usize] = 0.0);
        settle(graph, &ahead, &mut leads, f64::max, budget)?;
        if bounds.iter().zip(&leads).all(|(bound, lead)| bound - lead <= TIE) {
            // One more descent leaves every choice with a move that keeps its lead.
            settle(graph, &order, &mut leads, f64::min, budget)?;
            return Ok(leads);
        }
    }
}

/// Sweeps `nodes` until they are still. `pick` takes a node's lead and what its children give.
fn settle(
    graph: &Graph,
    nodes: &[u32],
    leads: &mut [f64],
    pick: impl Fn(f64, f64) -> f64,
    budget: &mut Budget,
) -> Result<(), Excess> {
    loop {
        let mut moved = false;
        for node in nodes.iter().map(|&node| node as usize) {
            let edges = graph.edges(node);
            budget.spend_steps(edges.len())?;
            let children = edges.iter().map(|edge| leads[edge.target()]);
            let given = match graph.node(node) {
                Node::End(_) => graph.winner(node).map_or(0.0, lead_of),
                Node::Choice(Seat::FIRST) => children.fold(-1.0, f64::max),
                Node::Choice(_) => children.fold(1.0, f64::min),
                Node::Roll => children.sum::<f64>() / edges.len() as f64,
            };
            let lead = pick(leads[node], given);
            moved |= (lead - leads[node]).abs() > STILL;
            leads[node] = lead;
        }
        if !moved {
            return Ok(());
        }
    }
}
