//! Perfect play of a single side on a graph: the best chance of a win, and then the most points.

use ludometer_rules::End;

use super::budget::{Budget, Excess};
use super::graph::{Finish, Graph, Node, ROOT};
use super::policy::{Policy, expected_rewards};

/// Chances that differ by less than this share are taken to be equal. A slow cycle leaves its
/// chances a little low, and must not lose its say in the points for that.
const CHANCE_TIE: f64 = 1e-10;
const POINTS_TIE: f64 = 1e-14;

/// What the side can expect at every node.
pub(super) struct Prospects<'g> {
    graph: &'g Graph,
    chances: Vec<f64>,
    /// The points above the fewest that any game gives, which a game without points counts as.
    gains: Vec<f64>,
}

impl<'g> Prospects<'g> {
    pub(super) fn new(graph: &'g Graph, budget: &mut Budget) -> Result<Self, Excess> {
        let best = |node: usize, figures: &[f64], is_allowed: &dyn Fn(usize) -> bool| {
            let children = graph.edges(node).iter().map(|edge| edge.target());
            children.filter(|&it| is_allowed(it)).map(|it| figures[it]).fold(0.0, f64::max)
        };
        let won = |node| Some(f64::from(graph.finish(node)?.ending.end() == End::Win));
        let chances = expected_rewards(graph, won, |node, it| best(node, it, &|_| true), budget)?;

        let points = graph.all().filter_map(|node| graph.finish(node)?.points);
        let fewest = points.fold(f64::MAX, f64::min);
        // Halves, since the difference of two finite numbers may not be one.
        let gain =
            |node| Some(graph.finish(node)?.points.map_or(0.0, |it| it / 2.0 - fewest / 2.0));
        let choose = |node: usize, gains: &[f64]| {
            best(node, gains, &|child| keeps(&chances, node, child, CHANCE_TIE))
        };
        let gains = expected_rewards(graph, gain, choose, budget)?;
        Ok(Self { graph, chances, gains })
    }

    /// The chance of a win from the start.
    pub(super) fn score(&self) -> f64 {
        self.chances[ROOT]
    }

    /// The mean points of the games that give any, as the policy plays them.
    pub(super) fn points(&self, budget: &mut Budget) -> Result<Option<f64>, Excess> {
        let (graph, policy) = (self.graph, self.policy());
        let mut mean = |figure: fn(f64) -> f64| {
            let of = |finish: Finish| finish.points.map_or(0.0, figure);
            policy.mean(graph, |node| graph.finish(node).map(of), budget)
        };
        let chance = mean(|_| 1.0)?;
        if chance == 0.0 {
            return Ok(None);
        }
        Ok(Some((mean(|points| points.max(0.0))? - mean(|points| (-points).max(0.0))?) / chance))
    }

    /// Whether the move from `node` to `child` gives up neither chance nor points.
    pub(super) fn is_best(&self, node: usize, child: usize) -> bool {
        keeps(&self.chances, node, child, CHANCE_TIE) && keeps(&self.gains, node, child, POINTS_TIE)
    }

    /// The best moves. Where play can cycle, they must also bring the end nearer, unless there is
    /// nothing left to play for.
    pub(super) fn policy(&self) -> Policy {
        let graph = self.graph;
        let is_settled = |node: usize| {
            graph.finish(node).is_some() || (self.chances[node], self.gains[node]) == (0.0, 0.0)
        };
        let counts = |node, child| graph.node(node) == Node::Roll || self.is_best(node, child);
        let distances =
            graph.has_cycle().then(|| graph.attract(|node| usize::from(!is_settled(node)), counts));
        Policy::new(graph, |node, child| {
            let is_nearer = distances.as_ref().is_none_or(|to| to[child] < to[node]);
            self.is_best(node, child) && (is_nearer || is_settled(node))
        })
    }
}

fn keeps(figures: &[f64], node: usize, child: usize, tie: f64) -> bool {
    figures[child] >= figures[node] * (1.0 - tie)
}
