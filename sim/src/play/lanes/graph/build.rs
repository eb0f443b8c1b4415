//! Every step that some bots can make in a small game, as one array, built from its `Game`.

use ludometer_rules::{Cpu, Game, Next, Outcome, Seat, Turn};

use super::link::Link;
use crate::play::numbering::Numbering;
use crate::play::playout::Decision;
use crate::play::start::GameAtStart;

/// More moves than this could not all be edges, even if early states have more than later ones.
const MAX_MOVES: u64 = 2 * Graph::MAX_EDGES;
/// The most memory that the states may take while the graph is built.
const MAX_STATE_BYTES: usize = 32 << 20;

/// Bots that pick uniformly among moves which the position alone decides.
pub(crate) trait Policy<G: Game> {
    /// The moves that the mover picks among when it thinks, where an empty list stands for all of
    /// them. `None` if the position does not decide that.
    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]>;

    /// The chance that `seat` does not think, in units of 2⁻³².
    fn noise(&self, seat: Seat) -> u32;
}

/// One of a game's random streams.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) seat: Seat,
    pub(super) is_dice: bool,
    pub(super) noise: u32,
}

pub(crate) struct Graph {
    pub(super) edges: Vec<Link>,
    /// What each of the links' streams is. The start draws on the first.
    pub(super) sources: Vec<Source>,
    /// For a game without dice, the index of the move that each of the first edges stands for.
    pub(super) openings: Vec<u32>,
    pub(super) start_turns: u32,
}

impl Graph {
    pub(crate) const MAX_EDGES: u64 = Link::MAX_EDGES as u64;
    /// The two edges that every graph begins with.
    pub(super) const TO_THE_START: u32 = 0;
    pub(super) const TO_A_DRAW: u32 = 1;

    /// `None` if it seems to need more than `max_moves` moves and rolls, or does not fit its links.
    pub(crate) fn new<G: Game>(
        root: &GameAtStart<G>,
        policy: &mut dyn Policy<G>,
        max_moves: u64,
    ) -> Option<Self> {
        let GameAtStart { game, start, start_turns } = root;
        let mut numbering = Numbering::new(start.clone());
        let mut draft = Draft::new(max_moves);
        let (mut moves, mut targets, cpu) = (G::Moves::default(), Vec::new(), Cpu::detect());
        while let Some(state) = numbering.state(draft.nodes.len()).cloned() {
            let mut step = |apply: &dyn Fn(&mut G::State) -> Turn| {
                let mut child = state.clone();
                let turn = apply(&mut child);
                Target::State(numbering.number(child), turn)
            };
            targets.clear();
            let node = match game.next(&state, &mut moves) {
                Next::Win(seat) => Link::to_end(Outcome::Win(seat)),
                Next::Draw => Link::to_end(Outcome::Draw),
                Next::Roll { seat, sides } => {
                    draft.spend(sides)?;
                    targets.extend((1..=sides).map(|face| step(&|it| game.roll(it, face))));
                    draft.add_roll(seat, &targets)?
                }
                Next::Choose { seat, count } => {
                    draft.spend(count)?;
                    let decision =
                        Decision { game, state: &state, moves: &moves, seat, count, cpu };
                    let play = |index| step(&|it| game.play(it, decision.nth(index)));
                    targets.extend((0..count).map(play));
                    let noise = policy.noise(seat);
                    let best = if count > 1 { Some(policy.shortlist(&decision)?) } else { None };
                    draft.add_choice(Source { seat, is_dice: false, noise }, &targets, best)?
                }
            };
            draft.nodes.push(node);
            draft.foresee(numbering.len(), size_of::<G::State>())?;
        }
        let mut graph = draft.finish(*start_turns);
        if G::INPUTS.has_dice() {
            graph.openings.clear();
        }
        Some(graph)
    }
}

/// Where an edge leads. A state's own link is known only once that state has been visited.
#[derive(Clone, Copy)]
enum Target {
    State(u32, Turn),
    Link(Link),
}

/// A graph that is being built. Nothing here is compiled for each title.
struct Draft {
    /// By the state's number.
    nodes: Vec<Link>,
    edges: Vec<Target>,
    sources: Vec<Source>,
    openings: Vec<u32>,
    moves_made: u64,
    max_moves: u64,
}

impl Draft {
    fn new(max_moves: u64) -> Self {
        let edges =
            vec![Target::State(0, Turn::Continues), Target::Link(Link::to_end(Outcome::Draw))];
        let (nodes, sources, openings) = Default::default();
        let max_moves = max_moves.min(MAX_MOVES);
        Self { nodes, edges, sources, openings, moves_made: 0, max_moves }
    }

    fn spend(&mut self, moves: u32) -> Option<()> {
        self.moves_made += u64::from(moves);
        (1..=Link::MAX_BOUND).contains(&moves).then_some(())
    }

    /// Gives up early if so many `states` would be too many, were they like those visited so far.
    fn foresee(&self, states: usize, state_bytes: usize) -> Option<()> {
        let is_quick = self.moves_made * states as u64 <= self.max_moves * self.nodes.len() as u64;
        (is_quick && states * state_bytes <= MAX_STATE_BYTES).then_some(())
    }

    fn add_roll(&mut self, seat: Seat, faces: &[Target]) -> Option<Link> {
        let source = Source { seat, is_dice: true, noise: 0 };
        match *faces {
            // Unlike a forced move, a die with one face is still drawn for.
            [face] => self.add_draw(source, 2, [face; 2]),
            _ => self.add_draw(source, faces.len() as u32, faces.iter().copied()),
        }
    }

    /// A forced move has no `best`, since no bot thinks about it.
    fn add_choice(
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

    fn finish(self, start_turns: u32) -> Graph {
        let Self { nodes, edges, sources, openings, .. } = self;
        let edges = edges.iter().map(|&target| match target {
            Target::State(number, turn) => nodes[number as usize].by(turn),
            Target::Link(link) => link,
        });
        Graph { edges: edges.collect(), sources, openings, start_turns }
    }
}
