//! A game as a plain graph, so that the code that solves it is compiled once for all titles.

use std::ops::Range;

use ludometer_rules::{Ending, Mover, Seat, Sides, Turn};

/// The node at which play starts.
pub(super) const ROOT: usize = 0;
/// The distance of a node that [`Graph::attract`] does not reach.
pub(super) const UNREACHED: u32 = u32::MAX;

/// What happens at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
    /// By the side that this seat [stands for](camp).
    Choice(Seat),
    Roll,
    End(Ending),
}

/// Perfect play knows two sides: that of the first seat, and another for which the second stands.
#[inline(always)]
pub(super) fn camp(sides: Sides, seat: Seat) -> Seat {
    if sides.are_partners(Seat::FIRST, seat) { Seat::FIRST } else { Seat::SECOND }
}

/// How a game has ended, with the mean of its seats' points if it gave any.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) ending: Ending,
    pub(super) points: Option<f64>,
}

impl From<Ending> for Finish {
    fn from(ending: Ending) -> Self {
        Self { ending, points: None }
    }
}

/// What happens at each node of a graph.
#[derive(Default)]
pub(super) struct Nodes {
    kinds: Vec<Node>,
    /// Whose turn it is; `None` at an end.
    movers: Vec<Option<Mover>>,
    /// The ends that give points, in order.
    points: Vec<(u32, f64)>,
}

impl Nodes {
    #[inline]
    pub(super) fn push(&mut self, node: Node, mover: Option<Mover>, points: Option<f64>) {
        self.points.extend(points.map(|points| (self.kinds.len() as u32, points)));
        self.kinds.push(node);
        self.movers.push(mover);
    }

    pub(super) fn len(&self) -> usize {
        self.kinds.len()
    }
}

/// A move or a face: the node to which it leads, and in the lowest bit whether it ends the turn.
#[derive(Clone, Copy)]
pub(super) struct Edge(u32);

impl Edge {
    #[inline]
    pub(super) fn new(target: u32, turn: Turn) -> Self {
        Self(target << 1 | u32::from(turn == Turn::Ends))
    }

    #[inline]
    pub(super) fn target(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub(super) fn ends_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A list for each node, stored end to end.
pub(super) struct Lists<T> {
    /// Where each list begins, and where the last one ends.
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    pub(super) fn new() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }

    /// Adds to the list that is open.
    #[inline]
    pub(super) fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Closes one node's list, and opens the next.
    #[inline]
    pub(super) fn close(&mut self) {
        self.bounds.push(self.items.len() as u32);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.bounds) + size_of_val(&*self.items)
    }

    #[inline]
    pub(super) fn of(&self, node: usize) -> &[T] {
        &self.items[self.bounds[node] as usize..self.bounds[node + 1] as usize]
    }
}

/// Every state that play can reach, numbered from the [`ROOT`].
pub(crate) struct Graph {
    pub(super) sides: Sides,
    nodes: Nodes,
    /// In the order of the moves or faces.
    edges: Lists<Edge>,
    /// A node's parents, each once for every edge that it has to that node.
    parents: Lists<u32>,
}

impl Graph {
    pub(super) fn new(sides: Sides, nodes: Nodes, edges: Lists<Edge>) -> Self {
        // A counting sort: each bound is first a list's end, and steps back as the list fills.
        let mut bounds = vec![0; nodes.len() + 1];
        edges.items.iter().for_each(|edge| bounds[edge.target()] += 1);
        (1..bounds.len()).for_each(|node| bounds[node] += bounds[node - 1]);
        let mut items = vec![0; edges.items.len()];
        for parent in 0..nodes.len() {
            for edge in edges.of(parent) {
                bounds[edge.target()] -= 1;
                items[bounds[edge.target()] as usize] = parent as u32;
            }
        }
        Self { sides, nodes, edges, parents: Lists { bounds, items } }
    }

    /// About how much memory it holds.
    pub(crate) fn bytes(&self) -> usize {
        let Nodes { kinds, movers, points } = &self.nodes;
        let nodes = size_of_val(&**kinds) + size_of_val(&**movers) + size_of_val(&**points);
        nodes + self.edges.bytes() + self.parents.bytes()
    }

    pub(super) fn has_rolls(&self) -> bool {
        self.nodes.kinds.contains(&Node::Roll)
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    #[inline]
    pub(super) fn node(&self, node: usize) -> Node {
        self.nodes.kinds[node]
    }

    /// Whose turn it is at `node`, unless the game is over.
    #[inline]
    pub(super) fn mover(&self, node: usize) -> Option<Mover> {
        self.nodes.movers[node]
    }

    pub(super) fn finish(&self, node: usize) -> Option<Finish> {
        let Node::End(ending) = self.node(node) else { return None };
        let place = self.nodes.points.binary_search_by_key(&node, |&(end, _)| end as usize);
        Some(Finish { ending, points: place.ok().map(|place| self.nodes.points[place].1) })
    }

    /// The [`camp`] that has the whole point, if the game is over at `node`.
    #[inline]
    pub(super) fn winner(&self, node: usize) -> Option<Seat> {
        let Node::End(ending) = self.node(node) else { return None };
        let winner = ending.winner().filter(|&seat| self.sides.of(seat) == ending.winners())?;
        Some(camp(self.sides, winner))
    }

    /// Whether every turn goes to the seat after the one that had the turn before.
    pub(super) fn goes_round(&self) -> bool {
        let seats = self.sides.seats();
        self.all().all(|node| {
            self.edges(node).iter().all(|edge| {
                match (self.mover(node), self.mover(edge.target())) {
                    (Some(Mover::Together(_)), _) => false,
                    (_, None) => true,
                    (Some(Mover::Seat(seat)), Some(next)) => {
                        next == Mover::Seat(if edge.ends_turn() { seat.next(seats) } else { seat })
                    }
                    (Some(Mover::Undecided) | None, _) => !edge.ends_turn(),
                }
            })
        })
    }

    #[inline]
    pub(super) fn edges(&self, node: usize) -> &[Edge] {
        self.edges.of(node)
    }

    /// Spreads backwards from the nodes that `need` nothing, and gives each node's distance from them.
    ///
    /// A node is reached once as many of its children as it needs have been. Only the pairs of a
    /// parent and a child that `counts` accepts are followed.
    pub(super) fn attract(
        &self,
        need: impl Fn(usize) -> usize,
        counts: impl Fn(usize, usize) -> bool,
    ) -> Vec<u32> {
        let mut needs: Vec<u32> = self.all().map(|node| need(node) as u32).collect();
        let mut distances = vec![UNREACHED; needs.len()];
        let mut layer: Vec<u32> = (0..).zip(&needs).filter(|n| *n.1 == 0).map(|n| n.0).collect();
        let (mut distance, mut next) = (0, Vec::new());
        while !layer.is_empty() {
            for child in layer.drain(..).map(|child| child as usize) {
                distances[child] = distance;
                for &parent in self.parents.of(child) {
                    let need = &mut needs[parent as usize];
                    if *need > 0 && counts(parent as usize, child) {
                        *need -= 1;
                        next.extend((*need == 0).then_some(parent));
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
            distance += 1;
        }
        distances
    }

    /// Whether play can come back to a state that it has left.
    pub(super) fn has_cycle(&self) -> bool {
        self.attract(|node| self.edges(node).len(), |_, _| true)[ROOT] == UNREACHED
    }

    /// Every node, after those to which its `followed` edges lead, as far as cycles allow.
    pub(super) fn children_first(&self, followed: impl Fn(Edge) -> bool) -> Vec<u32> {
        let mut order = Vec::with_capacity(self.nodes.len());
        let (mut seen, mut path) = (vec![false; self.nodes.len()], Vec::new());
        for first in self.all() {
            if !std::mem::replace(&mut seen[first], true) {
                path.push((first, self.edges(first).iter()));
            }
            while let Some((node, edges)) = path.last_mut() {
                match edges.find(|&&edge| followed(edge) && !seen[edge.target()]) {
                    Some(edge) => {
                        seen[edge.target()] = true;
                        path.push((edge.target(), self.edges(edge.target()).iter()));
                    }
                    None => {
                        order.push(*node as u32);
                        path.pop();
                    }
                }
            }
        }
        order
    }
}
