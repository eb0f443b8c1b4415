//! `perfect`: uniformly among the moves that keep the game's value, and among all when lost.

use ludometer_rules::{DrawLimit, Game, Inputs, ItemsLeft, Sides};

use super::strategy::Strategy;
use crate::play::guard::fail;
use crate::play::numbering::Numbering;
use crate::play::playout::Decision;
use crate::play::start::GameAtStart;
use crate::solver::{
    Budget, Deadlines, Excess, Graph, HIDDEN, Limits, LostSets, Policy, Progress, explore,
    fewest_states, perfect_policy,
};
use crate::{Error, ErrorKind, Result};

const INSTEAD: &str = "use a bot such as `search:4` or `mcts:1000` instead";

/// Knows the value of every state of one game.
pub(crate) enum Oracle<G: Game> {
    /// The game's own theory does, or it has no choices to ask about.
    Theory,
    Removal {
        lost: LostSets,
        left: ItemsLeft<G>,
    },
    Graph {
        numbering: Numbering<G::State>,
        policy: Policy,
        bytes: usize,
    },
    /// Under `draw_after`: the states are those of the game without that limit.
    Deadlines {
        numbering: Numbering<G::State>,
        graph: Graph,
        deadlines: Deadlines,
        limit: DrawLimit<G>,
        bytes: usize,
    },
}

impl<G: Game> Oracle<G> {
    /// Refuses a game for which there can be no oracle, as far as that is quick to tell.
    pub(crate) fn check(root: &GameAtStart<G>) -> Result<()> {
        let GameAtStart { game, start, .. } = root;
        if !game.inputs().has_choices() {
            return Ok(());
        }
        if game.has_secrets() {
            return Err(Error::input(format!("`perfect` would see {HIDDEN}; use `expert:1000`")));
        }
        require_few_sides(game.sides())?;
        let budget = Budget::silent(Limits::default());
        match (has_theory(root), game.facts().removal) {
            (true, _) => Ok(()),
            (false, Some((_, left))) => LostSets::foresee(left(start), &budget).map_err(too_large),
            (false, None) => budget
                .foresee(fewest_states(game, start), game.state_bytes(start))
                .map_err(too_large),
        }
    }

    pub(crate) fn new(root: &GameAtStart<G>, report: &dyn Fn(Progress)) -> Result<Self> {
        let GameAtStart { game, start, .. } = root;
        Self::check(root)?;
        // A constant condition, so that no table is built for a game without choices.
        if const { !G::INPUTS.has_choices() } || !game.inputs().has_choices() || has_theory(root) {
            return Ok(Self::Theory);
        }
        if let Some((describe, left)) = game.facts().removal {
            let budget = &mut Budget::new(Limits::default(), report);
            let lost = LostSets::new(&describe(game), left(start), budget).map_err(too_large)?;
            return Ok(Self::Removal { lost, left });
        }
        Self::by_graph(root, game.inputs(), Limits::default(), report)
    }

    /// The oracle that knows every state, whatever short cuts the game may have.
    pub(crate) fn by_graph(
        root @ GameAtStart { game, start, .. }: &GameAtStart<G>,
        inputs: Inputs,
        limits: Limits,
        report: &dyn Fn(Progress),
    ) -> Result<Self> {
        if !inputs.has_dice()
            && !game.sides().is_single()
            && let Some(oracle) = Self::by_deadlines(root, &mut Budget::new(limits, report))
        {
            return Ok(oracle);
        }
        let (budget, too_large) = (&mut Budget::new(limits, report), |it| beyond(limits, it));
        let (graph, numbering) = explore(game, start, budget).map_err(too_large)?;
        let policy = perfect_policy(&graph, inputs, budget).map_err(too_large)?;
        let bytes = bytes_of(game, &numbering) + policy.bytes();
        Ok(Self::Graph { numbering, policy, bytes })
    }

    /// `None` if the game has no `draw_after`, or must have its turns counted in its states.
    fn by_deadlines(
        GameAtStart { game, start, .. }: &GameAtStart<G>,
        budget: &mut Budget,
    ) -> Option<Self> {
        let limit = game.facts().draw_limit?;
        let fewest = if *start == game.start() { limit.fewest_states } else { 0 };
        budget.foresee(fewest, game.state_bytes(start)).ok()?;
        let mut start = start.clone();
        let turns_left = (limit.lift)(&mut start).get();
        let (graph, numbering) = explore(game, &start, budget).ok()?;
        let deadlines = Deadlines::new(&graph, turns_left, budget).ok()??;
        let bytes = bytes_of(game, &numbering) + graph.bytes() + deadlines.bytes();
        Some(Self::Deadlines { numbering, graph, deadlines, limit, bytes })
    }

    /// About how much memory its table holds.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Theory => 0,
            Self::Removal { lost, .. } => lost.bytes(),
            Self::Graph { bytes, .. } | Self::Deadlines { bytes, .. } => *bytes,
        }
    }

    pub(super) fn player(&self) -> impl Strategy<G> {
        Perfect { oracle: self, winning: Vec::new() }
    }
}

/// A theory names the winner, which says nothing of a single side's points.
fn has_theory<G: Game>(GameAtStart { game, start, .. }: &GameAtStart<G>) -> bool {
    game.theory(start).is_some() && !game.sides().is_single()
}

/// The memory of `numbering`, with what its states keep on the heap.
fn bytes_of<G: Game>(game: &G, numbering: &Numbering<G::State>) -> usize {
    let on_heap = |state| game.state_bytes(state).saturating_sub(size_of::<G::State>());
    numbering.bytes() + numbering.states().iter().map(on_heap).sum::<usize>()
}

pub(crate) fn require_few_sides(sides: Sides) -> Result<()> {
    let (count, kind) = (sides.count(), if sides.has_teams() { "teams" } else { "players" });
    if count <= 2 {
        return Ok(());
    }
    Err(Error::input(format!("`perfect` needs one or two {kind}, not {count}; {INSTEAD}")))
}

fn too_large(excess: Excess) -> Error {
    beyond(Limits::default(), excess)
}

fn beyond(limits: Limits, excess: Excess) -> Error {
    let cause = limits.cause(excess);
    Error::input(format!("`perfect` cannot solve this game: {cause}; {INSTEAD}"))
}

struct Perfect<'a, G: Game> {
    oracle: &'a Oracle<G>,
    /// Room for the index of every move.
    winning: Vec<u32>,
}

impl<G: Game> Strategy<G> for Perfect<'_, G> {
    /// The moves that keep the game's value; none if it is lost.
    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
        let Decision { game, state, seat, .. } = *decision;
        Some(match self.oracle {
            Oracle::Theory => decision.cpu.run(
                #[inline(always)]
                |cpu| {
                    let wins = |state: &G::State| {
                        game.theory(state).is_some_and(|it| game.sides().are_partners(it, seat))
                    };
                    if !wins(state) {
                        return &[][..];
                    }
                    moves_where(&Decision { cpu, ..*decision }, &mut self.winning, wins)
                },
            ),
            Oracle::Removal { lost, left } if lost.contains(left(state)) => &[],
            Oracle::Removal { lost, left } => {
                moves_where(decision, &mut self.winning, |child| lost.contains(left(child)))
            }
            Oracle::Graph { numbering, policy, .. } => {
                let moves = policy.moves(numbering.find(state).unwrap_or_else(|| astray()));
                legal(moves, decision.count)
            }
            Oracle::Deadlines { numbering, graph, deadlines, limit, .. } => {
                let mut state = state.clone();
                let turns_left = (limit.lift)(&mut state).get();
                let node = numbering.find(&state).unwrap_or_else(|| astray());
                self.winning.clear();
                self.winning.extend(deadlines.keeping(graph, node, turns_left));
                legal(&self.winning, decision.count)
            }
        })
    }
}

/// The table's `moves`, which rise, for a state that has `count` of them.
fn legal(moves: &[u32], count: u32) -> &[u32] {
    if moves.last().is_some_and(|&last| last >= count) { astray() } else { moves }
}

#[cold]
fn astray() -> ! {
    fail(Error::new(
        ErrorKind::GameFailed,
        "the game has come to a position that `perfect` did not meet in solving it, so copies of \
         the game play differently from the game itself; keep all that changes in its state, as \
         plain data",
    ))
}

/// The indices of the moves that leave a state that `is_good`, written to `room`.
#[inline(always)]
fn moves_where<'r, G: Game>(
    decision: &Decision<'_, G>,
    room: &'r mut Vec<u32>,
    is_good: impl Fn(&G::State) -> bool,
) -> &'r [u32] {
    if room.len() < decision.count as usize {
        room.resize(decision.count as usize, 0);
    }
    let mut found = 0;
    for index in 0..decision.count {
        let mut child = decision.state.clone();
        decision.game.play(&mut child, decision.nth(index));
        // Good moves come at random, so writing every index is cheaper than a branch.
        room[found] = index;
        found += usize::from(is_good(&child));
    }
    &room[..found]
}
