//! The statistics of a Monte Carlo search. They hold no position, so one copy serves every game.

use std::iter;

use ludometer_rules::Seat;

use super::reward::Rewards;
use crate::play::streams::Stream;

/// The tree stops growing at this many nodes, which take 64 MiB.
const MAX_NODES: usize = 1 << 21;
/// The weight of uncertainty against a mean reward between 0 and 1: the constant of UCT.
const EXPLORATION: f32 = 0.5;
/// Below this many visits, a node's exploration weight is looked up.
const TABULATED_VISITS: u32 = 4096;
const ROOT: usize = 0;

/// A move or a face, with what came of it.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The sum of the rewards of the seat that made the move.
    total: f64,
    /// `total / visits` and `1 / √visits`, kept because they are read far more often than changed.
    mean: f32,
    uncertainty: f32,
    visits: u32,
    /// The move's index in its decision.
    index: u32,
    /// Where its children start, side by side; 0 until it has some.
    children: u32,
    /// How many of the children have been tried. They come first, in the order of trial.
    tried: u32,
}

impl Node {
    #[inline(always)]
    fn update(&mut self) {
        let share = 1.0 / self.visits as f32;
        (self.mean, self.uncertainty) = (self.total as f32 * share, share.sqrt());
    }
}

/// A tree in one reused arena, and the path of the current descent through it.
pub(super) struct Tree {
    nodes: Vec<Node>,
    most_nodes: usize,
    /// The nodes below the root that the descent has passed, and who moved or rolled into each.
    path: Vec<(usize, Seat)>,
    /// Where the descent stands.
    here: usize,
    exploration_weights: Vec<f32>,
}

/// One of the root's moves: where its node is, its index in the decision, and its playouts.
pub(super) struct MostVisited {
    pub(super) place: usize,
    pub(super) index: u32,
    pub(super) visits: u32,
}

impl Tree {
    pub(super) fn new(playouts: u32) -> Self {
        Self {
            nodes: Vec::new(),
            most_nodes: MAX_NODES,
            path: Vec::new(),
            here: ROOT,
            exploration_weights: (0..playouts.min(TABULATED_VISITS))
                .map(exploration_weight)
                .collect(),
        }
    }

    /// Forgets everything, and stands at a root with `count` moves.
    pub(super) fn restart(&mut self, count: u32) {
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.add_children(count);
    }

    /// Whether the descent has come to a node that no playout has yet started from.
    #[inline(always)]
    pub(super) fn is_at_new_node(&self) -> bool {
        self.here != ROOT && self.nodes[self.here].visits == 0
    }

    /// Descends by one of `seat`'s `count` moves, and gives its index; `None` if the tree is full.
    ///
    /// Each move is tried once, in random order; after that, the highest upper bound is taken. Ties
    /// go to the first tried, and so fall at random too.
    pub(super) fn choose(&mut self, seat: Seat, count: u32, stream: &mut Stream) -> Option<u32> {
        let first = self.children(count)?;
        let Node { visits, tried, .. } = self.nodes[self.here];
        let children = &mut self.nodes[first..][..count as usize];
        let place = if tried < count {
            children.swap(tried as usize, (tried + stream.below(count - tried)) as usize);
            self.nodes[self.here].tried += 1;
            tried as usize
        } else {
            let weight = self
                .exploration_weights
                .get(visits as usize)
                .copied()
                .unwrap_or_else(|| exploration_weight(visits));
            highest_ucb(children, weight)
        };
        self.step(first + place, seat);
        Some(self.nodes[self.here].index)
    }

    /// Descends by a roll of `seat`'s die, and gives the face; `None` if the tree is full.
    pub(super) fn roll(&mut self, seat: Seat, sides: u32, stream: &mut Stream) -> Option<u32> {
        let first = self.children(sides)?;
        let place = stream.below(sides);
        self.step(first + place as usize, seat);
        Some(place + 1)
    }

    /// Credits each step of the descent with its seat's reward, and returns to the root.
    pub(super) fn back_up(&mut self, rewards: &Rewards) {
        for (place, seat) in self.path.drain(..) {
            let node = &mut self.nodes[place];
            node.visits += 1;
            node.total += f64::from(rewards[seat.index()]);
            node.update();
        }
        self.nodes[ROOT].visits += 1;
        self.here = ROOT;
    }

    /// Gives each node that has been visited the `total` of its place.
    pub(super) fn revalue(&mut self, total: impl Fn(usize) -> f64) {
        for (place, node) in self.nodes.iter_mut().enumerate().filter(|(_, it)| it.visits > 0) {
            node.total = total(place);
            node.update();
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The places of the nodes that the descent has passed.
    pub(super) fn path(&self) -> impl Iterator<Item = usize> {
        self.path.iter().map(|&(place, _)| place)
    }

    /// The root's most visited move, with the higher reward deciding between equals.
    pub(super) fn most_visited(&self) -> MostVisited {
        let Node { children, tried, .. } = self.nodes[ROOT];
        let merit = |place: usize| (self.nodes[place].visits, self.nodes[place].total);
        let better = |best, place| if merit(place) > merit(best) { place } else { best };
        let place =
            (children as usize..(children + tried) as usize).fold(children as usize, better);
        MostVisited { place, index: self.nodes[place].index, visits: self.nodes[place].visits }
    }

    /// Where the current node's `count` children start. They are added if there is room.
    #[inline(always)]
    fn children(&mut self, count: u32) -> Option<usize> {
        if self.nodes[self.here].children == 0 {
            if count as usize > self.most_nodes.saturating_sub(self.nodes.len()) {
                return None;
            }
            self.add_children(count);
        }
        Some(self.nodes[self.here].children as usize)
    }

    fn add_children(&mut self, count: u32) {
        self.nodes[self.here].children = self.nodes.len() as u32;
        self.nodes.extend((0..count).map(|index| Node { index, ..Node::default() }));
    }

    #[inline(always)]
    fn step(&mut self, place: usize, seat: Seat) {
        self.path.push((place, seat));
        self.here = place;
    }
}

/// What a child's uncertainty is multiplied by, once its parent has had this many visits.
fn exploration_weight(visits: u32) -> f32 {
    EXPLORATION * libm::logf(visits.max(1) as f32).sqrt()
}

/// The place of the first child with the highest upper bound.
#[inline(always)]
fn highest_ucb(children: &[Node], weight: f32) -> usize {
    // Bounds are not negative, so their bits sort as they do, and a whole-number maximum has no
    // branch to mispredict.
    let key = |(child, place): (&Node, u32)| {
        u64::from((child.mean + weight * child.uncertainty).to_bits()) << 32 | u64::from(!place)
    };
    !(iter::zip(children, 0..).map(key).fold(0, u64::max) as u32) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_tree_stops_growing_and_goes_on_learning() {
        let mut tree = Tree { most_nodes: 12, ..Tree::new(500) };
        let mut stream = Stream::new(1, 0);
        tree.restart(5);
        for _ in 0..500 {
            let first_move = tree.choose(Seat::FIRST, 5, &mut stream).unwrap();
            while !tree.is_at_new_node() && tree.roll(Seat::SECOND, 3, &mut stream).is_some() {}
            tree.back_up(&[if first_move == 3 { 0.6 } else { 0.4 }; Seat::LIMIT]);
        }
        assert_eq!((tree.nodes.len(), tree.most_visited().index), (12, 3));
    }

    #[test]
    fn the_largest_tree_takes_64_mebibytes() {
        assert_eq!(MAX_NODES * size_of::<Node>(), 64 << 20);
    }
}
