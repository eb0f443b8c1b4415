//! Walks a game into a [`Graph`]. Little else in the solver is compiled once for each title.

use ludometer_rules::{Cpu, Game, Next, Outcome};

use super::budget::{Budget, Excess};
use super::graph::{Edge, Graph, Lists, Node, Nodes, camp};
use crate::play::contract::check_points;
use crate::play::guard::fail;
use crate::play::numbering::Numbering;
use crate::{Error, ErrorKind};

/// How many states play from `start` is known to reach. What a game declares holds for its own start.
pub(crate) fn fewest_states<G: Game>(game: &G, start: &G::State) -> u64 {
    if *start == game.start() { game.facts().fewest_states } else { 0 }
}

/// The mean of the seats' points in a finished `state`, if it gives any.
#[inline(always)]
pub(crate) fn mean_points<G: Game>(game: &G, state: &G::State) -> Option<f64> {
    let points = game.points(state)?;
    if let Err(problem) = check_points(Some(&points), game.seats()) {
        fail(Error::new(ErrorKind::GameFailed, problem));
    }
    Some(points.iter().map(|it| it / points.len() as f64).sum())
}

/// Finds every state that play from `start` can reach, breadth first.
#[inline(never)]
pub(crate) fn explore<G: Game>(
    game: &G,
    start: &G::State,
    budget: &mut Budget,
) -> Result<(Graph, Numbering<G::State>), Excess> {
    let mut bytes = game.state_bytes(start);
    budget.foresee(fewest_states(game, start), bytes)?;
    let mut numbering = Numbering::new(start.clone());
    budget.spend_states(1)?;
    let (mut nodes, mut edges, mut moves) = (Nodes::default(), Lists::new(), G::Moves::default());
    let (sides, cpu) = (game.sides(), Cpu::detect());
    while let Some(state) = numbering.states().get(nodes.len()).cloned() {
        let next = game.next(&state, &mut moves);
        let end = |outcome| (Node::End(game.ending(&state, outcome)), None, 0);
        let (node, actor, count) = match next {
            Next::Choose { seat, count } => (Node::Choice(camp(sides, seat)), Some(seat), count),
            Next::Roll { seat, sides } => (Node::Roll, Some(seat), sides),
            Next::Win(seat) => end(Outcome::Win(seat)),
            Next::Draw => end(Outcome::Draw),
        };
        budget.spend_edges(count)?;
        budget.allow_graph(bytes)?;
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
                bytes += game.state_bytes(&numbering.states()[known]);
            }
        }
        edges.close();
        let points = next.outcome().and_then(|_| mean_points(game, &state));
        nodes.push(node, actor.map(|actor| game.mover(&state, actor)), points);
    }
    Ok((Graph::new(sides, nodes, edges), numbering))
}
