//! Perfect play between two seats on a graph.
//!
//! A node's lead is the first seat's chance of winning less the second's, so a draw and a game
//! without end are both 0.

use ludometer_rules::{Inputs, Outcome, Seat};

use super::budget::{Budget, Excess};
use super::graph::{Graph, Lists, Node, UNREACHED};

/// Leads that are closer than this are taken to be equal.
pub(super) const TIE: f64 = 1e-11;
/// Sweeps stop once no lead moves by more than this.
const STILL: f64 = 1e-15;

/// The lead at every node of a graph.
pub(crate) struct Leads<'g> {
    graph: &'g Graph,
    leads: Vec<f64>,
}

/// The moves among which a perfect player picks, for each node.
pub(crate) struct Policy(Lists<u32>);

impl Policy {
    /// The indices of the moves, of which a choice has at least one.
    pub(crate) fn moves(&self, node: usize) -> &[u32] {
        self.0.of(node)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// The lead of a game that `winner` wins.
pub(super) fn lead_of(winner: Seat) -> f64 {
    if winner == Seat::FIRST { 1.0 } else { -1.0 }
}

/// The first seat's expected score, if that is its `lead`.
pub(super) fn score_of(lead: f64) -> f64 {
    (1.0 + lead) / 2.0
}

impl<'g> Leads<'g> {
    pub(crate) fn new(
        graph: &'g Graph,
        inputs: Inputs,
        budget: &mut Budget,
    ) -> Result<Self, Excess> {
        // A rule file's inputs are known from a few games, which may have missed a rare roll.
        let has_dice = inputs.has_dice() || graph.has_rolls();
        let leads = if has_dice { expected(graph, budget)? } else { forced(graph) };
        Ok(Self { graph, leads })
    }

    pub(super) fn at(&self, node: usize) -> f64 {
        self.leads[node]
    }

    pub(super) fn into_all(self) -> Vec<f64> {
        self.leads
    }

    fn are_tied(&self, a: usize, b: usize) -> bool {
        (self.leads[a] - self.leads[b]).abs() <= TIE
    }

    /// The index and the target of each edge that keeps the lead of `node`.
    pub(super) fn keeping(&self, node: usize) -> impl Iterator<Item = (u32, usize)> {
        let targets = self.graph.edges(node).iter().map(|edge| edge.target());
        (0..).zip(targets).filter(move |&(_, child)| self.are_tied(node, child))
    }

    fn is_mover_ahead(&self, node: usize) -> bool {
        matches!(self.graph.node(node), Node::Choice(seat) if lead_of(seat) * self.leads[node] > TIE)
    }

    /// The moves that keep the lead. Where play can cycle, a mover who is ahead must also come
    /// nearer to the end, or could keep the lead for ever without once cashing it.
    pub(crate) fn policy(&self) -> Policy {
        let distances = self.graph.has_cycle().then(|| self.distances());
        let mut moves = Lists::new();
        for node in self.graph.all() {
            let distances = distances
                .as_ref()
                .filter(|distances| self.is_mover_ahead(node) && distances[node] != UNREACHED);
            if let Node::Choice(_) = self.graph.node(node) {
                let is_nearer = |child: usize| distances.is_none_or(|to| to[child] < to[node]);
                let best = self.keeping(node).filter(|&(_, child)| is_nearer(child));
                best.for_each(|(index, _)| moves.push(index));
            }
            moves.close();
        }
        Policy(moves)
    }

    /// How far each node is from an end, if the side ahead hurries, the other stalls without giving
    /// anything up, and the dice help.
    fn distances(&self) -> Vec<u32> {
        let need = |node| match self.graph.node(node) {
            Node::End(_) => 0,
            _ if self.leads[node].abs() <= TIE => 0,
            Node::Choice(_) if !self.is_mover_ahead(node) => self.keeping(node).count(),
            Node::Choice(_) | Node::Roll => 1,
        };
        let counts =
            |parent, child| self.graph.node(parent) == Node::Roll || self.are_tied(parent, child);
        self.graph.attract(need, counts)
    }
}

/// Retrograde analysis: a seat wins where it has one winning move, or its rival has nothing else.
fn forced(graph: &Graph) -> Vec<f64> {
    let mut leads = vec![0.0; graph.all().len()];
    for winner in Seat::all(2) {
        let need = |node| match graph.node(node) {
            Node::End(outcome) => usize::from(outcome != Outcome::Win(winner)),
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
                Node::End(Outcome::Win(seat)) => lead_of(seat),
                Node::End(Outcome::Draw) => 0.0,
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
