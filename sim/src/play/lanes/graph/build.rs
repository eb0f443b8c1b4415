//! Every step that some bots can make in a small game, as one array, built from its `Game`.

use std::mem::take;

use ludometer_rules::{Act, Cpu, Game, Next, Seat};

use super::draft::{Draft, Source, Target};
use super::effects::{Effect, Effects};
use super::link::Link;
use super::overlap::overlapped;
use super::rotation::Rotation;
use crate::play::lanes::Wanted;
use crate::play::numbering::Numbering;
use crate::play::playout::Decision;
use crate::play::start::GameAtStart;

/// Bots that pick uniformly among moves which the position alone decides.
pub(crate) trait Policy<G: Game> {
    /// The moves that the mover picks among when it thinks, where an empty list stands for all of
    /// them. `None` if the position does not decide that.
    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]>;

    /// The chance that `seat` does not think, in units of 2⁻³².
    fn noise(&self, seat: Seat) -> u32;
}

pub(crate) struct Graph {
    pub(super) edges: Vec<Link>,
    /// What each of the links' streams is. The start draws on the first.
    pub(super) sources: Vec<Source>,
    /// For a game without dice, the index of the move that each of the first edges stands for.
    pub(super) openings: Vec<u32>,
    pub(super) start_turns: u32,
    /// Whether its rows give their rounds, as the playing loop's would.
    pub(super) has_rounds: bool,
    /// If it was built for tallies.
    pub(super) effects: Option<Effects>,
}

impl Graph {
    pub(crate) const MAX_EDGES: u64 = Link::MAX_EDGES as u64;
    /// The two edges that every graph begins with.
    pub(super) const TO_THE_START: u32 = 0;
    pub(super) const TO_AN_END: u32 = 1;

    /// `None` if it seems to need more than `max_moves` moves and rolls, or does not fit its links.
    /// A link tells only how a game ends, so a game with points or an uneven order of turns has none.
    pub(crate) fn new<G: Game>(
        root: &GameAtStart<G>,
        policy: &mut dyn Policy<G>,
        wanted: Wanted,
        max_moves: u64,
    ) -> Option<Self> {
        let GameAtStart { game, start, start_turns, start_order } = root;
        let mut rotation = Rotation::new(game.seats(), *start_turns);
        let (has_rounds, mut state_bytes) = (!game.facts().even_rounds, 0);
        let (mut states, mut effects) =
            (Numbering::new(start.clone()), Numbering::new(Effect::default()));
        let mut draft = Draft::new(max_moves);
        let (mut moves, mut targets, cpu) = (G::Moves::default(), Vec::new(), Cpu::detect());
        while let Some(state) = states.states().get(draft.nodes.len()).cloned() {
            let mut step = |seat, act| {
                let (mut child, mut counted) = (state.clone(), Effect::default());
                let (turn, effect) = match wanted {
                    Wanted::Rows => (Act::apply(act, game, &mut child), 0),
                    Wanted::Tallies => (
                        game.apply_counting(&mut child, seat, act, &mut counted),
                        effects.number(counted),
                    ),
                };
                let (known, bytes) = (states.len(), game.state_bytes(&child));
                let number = states.number(child);
                state_bytes += (states.len() - known) * bytes;
                Target::State { number, turn, effect }
            };
            targets.clear();
            let next = game.next(&state, &mut moves);
            let node = match next {
                Next::Win(_) | Next::Draw if game.points(&state).is_some() => return None,
                Next::Win(_) | Next::Draw => Link::to_end(game.ending(&state, next.outcome()?)),
                Next::Roll { seat, sides } => {
                    draft.spend(sides)?;
                    targets.extend((1..=sides).map(|face| step(seat, Act::Roll(face))));
                    draft.add_roll(seat, &targets)?
                }
                Next::Choose { seat, count } => {
                    draft.spend(count)?;
                    let decision =
                        Decision { game, state: &state, moves: &moves, seat, count, cpu };
                    targets.extend((0..count).map(|it| step(seat, Act::Move(decision.nth(it)))));
                    let noise = policy.noise(seat);
                    let best = if count > 1 { Some(policy.shortlist(&decision)?) } else { None };
                    draft.add_choice(Source { seat, is_dice: false, noise }, &targets, best)?
                }
            };
            if has_rounds && let Next::Choose { seat, .. } | Next::Roll { seat, .. } = next {
                rotation.add(draft.nodes.len(), game.mover(&state, seat), &targets);
            }
            draft.nodes.push(node);
            draft.foresee(states.len(), state_bytes)?;
        }
        if has_rounds && !(start_order.goes_round(game.seats()) && rotation.holds()) {
            return None;
        }
        let (edges, openings) = if game.inputs().has_dice() {
            (overlapped(&draft.edges(), Self::TO_AN_END as usize + 1), Vec::new())
        } else {
            (draft.edges(), take(&mut draft.openings))
        };
        let (edges, of_edge): (_, Vec<_>) = edges.into_iter().unzip();
        let effects = match wanted {
            Wanted::Rows => None,
            Wanted::Tallies => {
                let names = game.tally_names().iter().map(|it| it.as_ref().to_owned()).collect();
                Some(Effects::new(names, game.seats(), effects, &of_edge)?)
            }
        };
        Some(Self {
            edges,
            sources: draft.sources,
            openings,
            start_turns: *start_turns,
            has_rounds,
            effects,
        })
    }
}
