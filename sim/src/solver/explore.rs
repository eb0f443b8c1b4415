//! Walks a game into a [`Graph`]. Little else in the solver is compiled once for each title.

use ludometer_rules::{Cpu, Game, Next, Outcome};

use super::budget::{Budget, Excess};
use super::graph::{Edge, Graph, Lists, Node};
use crate::play::numbering::Numbering;

/// How many states play from `start` is known to reach. What a game declares holds for its own start.
pub(crate) fn fewest_states<G: Game>(game: &G, start: &G::State) -> u64 {
    if *start == game.start() { game.facts().fewest_states } else { 0 }
}

/// Finds every state that play from `start` can reach, breadth first.
#[inline(never)]
pub(crate) fn explore<G: Game>(
    game: &G,
    start: &G::State,
    budget: &mut Budget,
) -> Result<(Graph, Numbering<G::State>), Excess> {
    budget.foresee(fewest_states(game, start))?;
    let mut numbering = Numbering::new(start.clone());
    budget.spend_states(1)?;
    let (mut nodes, mut edges, mut moves) = (Vec::new(), Lists::new(), G::Moves::default());
    let cpu = Cpu::detect();
    while let Some(state) = numbering.states().get(nodes.len()).cloned() {
        let (node, count) = match game.next(&state, &mut moves) {
            Next::Choose { seat, count } => (Node::Choice(seat), count),
            Next::Roll { sides, .. } => (Node::Roll, sides),
            Next::Win(seat) => (Node::End(Outcome::Win(seat)), 0),
            Next::Draw => (Node::End(Outcome::Draw), 0),
        };
        budget.spend_edges(count)?;
        budget.allow_graph(game.state_bytes(&state))?;
        for index in 0..count {
            let mut child = state.clone();
            let turn = match node {
                Node::Roll => game.roll(&mut child, index + 1),
                _ => game.play(&mut child, game.nth(&state, &moves, index, cpu)),
            };
            let known = numbering.len();
            edges.push(Edge::new(numbering.number(child), turn));
            if numbering.len() > known {
                budget.spend_states(1)?;
            }
        }
        edges.close();
        nodes.push(node);
    }
    Ok((Graph::new(nodes, edges), numbering))
}
