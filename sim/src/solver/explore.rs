//! Walks a game into a [`Graph`]. Little else in the solver is compiled once for each title.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use ludometer_rules::{Cpu, Game, Next, Outcome};
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, Excess};
use super::graph::{Edge, Graph, Lists, Node};

/// States, numbered in the order in which they were met, so that nothing depends on their hashes.
pub(crate) struct Numbering<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
}

impl<S: Eq + Hash> Numbering<S> {
    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        let is_it = |&number: &u32| self.states[number as usize] == *state;
        self.numbers.find(FxBuildHasher.hash_one(state), is_it).map(|&number| number as usize)
    }

    /// About how much memory it holds, but for what its states keep on the heap.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.states) + self.numbers.allocation_size()
    }

    fn number(&mut self, state: S, budget: &mut Budget) -> Result<u32, Excess> {
        let Self { states, numbers } = self;
        let entry = numbers.entry(
            FxBuildHasher.hash_one(&state),
            |&number| states[number as usize] == state,
            |&number| FxBuildHasher.hash_one(&states[number as usize]),
        );
        match entry {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => {
                budget.spend_states(1)?;
                let number = *new.insert(states.len() as u32).get();
                states.push(state);
                Ok(number)
            }
        }
    }
}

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
    let mut numbering = Numbering { states: Vec::new(), numbers: HashTable::new() };
    numbering.number(start.clone(), budget)?;
    let (mut nodes, mut edges, mut moves) = (Vec::new(), Lists::new(), G::Moves::default());
    let cpu = Cpu::detect();
    while let Some(state) = numbering.states.get(nodes.len()).cloned() {
        let (node, count) = match game.next(&state, &mut moves) {
            Next::Choose { seat, count } => (Node::Choice(seat), count),
            Next::Roll { sides, .. } => (Node::Roll, sides),
            Next::Win(seat) => (Node::End(Outcome::Win(seat)), 0),
            Next::Draw => (Node::End(Outcome::Draw), 0),
        };
        budget.spend_edges(count)?;
        for index in 0..count {
            let mut child = state.clone();
            let turn = match node {
                Node::Roll => game.roll(&mut child, index + 1),
                _ => game.play(&mut child, game.nth(&state, &moves, index, cpu)),
            };
            edges.push(Edge::new(numbering.number(child, budget)?, turn));
        }
        edges.close();
        nodes.push(node);
    }
    Ok((Graph::new(nodes, edges), numbering))
}
