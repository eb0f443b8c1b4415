//! A graph while it is being built. Nothing here is compiled for each title.

use ludometer_rules::{Ending, Seat, Turn};

use super::link::Link;
use super::overlap::Edge;

/// More moves than this could not all be edges, even if early states have more than later ones.
const MAX_MOVES: u64 = 2 * Link::MAX_EDGES as u64;
/// The most memory that the states may take while the graph is built.
const MAX_STATE_BYTES: usize = 32 << 20;

/// One of a game's random streams.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) seat: Seat,
    pub(super) is_dice: bool,
    pub(super) noise: u32,
}

/// Where an edge leads. A state's own link is known only once that state has been visited.
#[derive(Clone, Copy)]
pub(super) enum Target {
    State { number: u32, turn: Turn, effect: u32 },
    Link(Link),
}

pub(super) struct Draft {
    /// By the state's number.
    pub(super) nodes: Vec<Link>,
    edges: Vec<Target>,
    pub(super) sources: Vec<Source>,
    pub(super) openings: Vec<u32>,
    moves_made: u64,
    max_moves: u64,
}

impl Draft {
    pub(super) fn new(max_moves: u64) -> Self {
        let edges = vec![
            Target::State { number: 0, turn: Turn::Continues, effect: 0 },
            Target::Link(Link::to_end(Ending::UNFINISHED)),
        ];
        let (nodes, sources, openings) = Default::default();
        let max_moves = max_moves.min(MAX_MOVES);
        Self { nodes, edges, sources, openings, moves_made: 0, max_moves }
    }

    pub(super) fn spend(&mut self, moves: u32) -> Option<()> {
        self.moves_made += u64::from(moves);
        (1..=Link::MAX_BOUND).contains(&moves).then_some(())
    }

    /// Gives up early if so many `states`, in all those bytes, would be too many, were they like those visited so far.
    pub(super) fn foresee(&self, states: usize, state_bytes: usize) -> Option<()> {
        let is_quick = self.moves_made * states as u64 <= self.max_moves * self.nodes.len() as u64;
        (is_quick && state_bytes <= MAX_STATE_BYTES).then_some(())
    }

    pub(super) fn add_roll(&mut self, seat: Seat, faces: &[Target]) -> Option<Link> {
        let source = Source { seat, is_dice: true, noise: 0 };
        match *faces {
            // Unlike a forced move, a die with one face is still drawn for.
            [face] => self.add_draw(source, 2, [face; 2]),
            _ => self.add_draw(source, faces.len() as u32, faces.iter().copied()),
        }
    }

    /// A forced move has no `best`, since no bot thinks about it.
    pub(super) fn add_choice(
        &mut self,
        source: Source,
        moves: &[Target],
        best: Option<&[u32]>,
    ) -> Option<Link> {
        let all = || 0..moves.len() as u32;
        let thought = match best {
            Some(best @ [_, ..]) => self.add_pick(source, moves, best.iter().copied())?,
            _ => self.add_pick(source, moves, all())?,
        };
        let unthought = match best {
            Some([]) if source.noise > 0 => thought,
            Some(_) if source.noise > 0 => self.add_pick(source, moves, all())?,
            _ => return Some(thought),
        };
        self.add_draw(source, Link::NOISE, [unthought, thought].map(Target::Link))
    }

    /// Adds a node that picks one of the `moves` at these `indices`.
    fn add_pick(
        &mut self,
        source: Source,
        moves: &[Target],
        indices: impl ExactSizeIterator<Item = u32> + Clone,
    ) -> Option<Link> {
        if self.nodes.is_empty() {
            self.openings.resize(self.edges.len(), 0);
            self.openings.extend(indices.clone());
        }
        let bound = if indices.len() == 1 { Link::FORCED } else { indices.len() as u32 };
        self.add_draw(source, bound, indices.map(|index| moves[index as usize]))
    }

    fn add_draw(
        &mut self,
        source: Source,
        bound: u32,
        targets: impl IntoIterator<Item = Target>,
    ) -> Option<Link> {
        let known = self.sources.iter().position(|&it| it == source);
        let stream = known.unwrap_or_else(|| {
            self.sources.push(source);
            self.sources.len() - 1
        }) as u32;
        let first = self.edges.len();
        self.edges.extend(targets);
        let fits = stream < Link::NO_STREAM && self.edges.len() <= Link::MAX_EDGES;
        fits.then(|| Link::to_draw(stream, bound, first))
    }

    /// The finished edges, once every state has been visited.
    pub(super) fn edges(&self) -> Vec<Edge> {
        let edges = self.edges.iter().map(|&target| match target {
            Target::State { number, turn, effect } => {
                (self.nodes[number as usize].by(turn), effect)
            }
            Target::Link(link) => (link, 0),
        });
        edges.collect()
    }
}
