//! Random play, followed until next to no game is left.

use ludometer_rules::{Outcome, Seat, Sides};

use super::budget::{Budget, Excess};
use super::flow::Flow;
use super::graph::{Finish, Graph};
use super::outcomes::Outcomes;

/// Games are followed until those that may yet end are this share of those that have.
const SETTLED: f64 = 1e-15;

/// Who plays, and over which turns.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) sides: Sides,
    /// Who had the first turn, unless that is yet to be decided.
    pub(super) starter: Option<Seat>,
    /// The turns that were played to reach the start.
    pub(super) start_turns: u32,
    /// The length at which a game is cut off.
    pub(super) max_turns: u32,
}

/// Follows the games on a graph, once for each seat that may start them.
pub(super) fn follow(graph: &Graph, span: Span, budget: &mut Budget) -> Result<Outcomes, Excess> {
    let mut outcomes = Outcomes::new(span.sides, graph.goes_round());
    let mut flows = [Flow::new(graph)];
    for seat in flows[0].starters().iter() {
        flows[0].start(seat);
        let starter = span.starter.unwrap_or(seat);
        let ended = |turns, _, finish, chance| outcomes.add(turns, finish, starter, chance);
        outcomes.unfinished += take_turns(&mut flows, span, budget, ended)?;
    }
    Ok(outcomes)
}

/// Follows a race, of which `solos` holds the game that each seat would play alone.
pub(super) fn race(solos: &[Graph], span: Span, budget: &mut Budget) -> Result<Outcomes, Excess> {
    let mut outcomes = Outcomes::new(span.sides, true);
    let mut flows: Vec<Flow> = solos.iter().map(Flow::new).collect();
    flows.iter_mut().for_each(|flow| flow.start(Seat::FIRST));
    let ended = |turns, mover, finish: Finish, chance| {
        let outcome = finish.ending.winner().map_or(Outcome::Draw, |_| Outcome::Win(mover));
        outcomes.add(turns, span.sides.ending(outcome).into(), Seat::FIRST, chance);
    };
    outcomes.unfinished = take_turns(&mut flows, span, budget, ended)?;
    Ok(outcomes)
}

/// Follows independent games that take a turn each, in order, and gives the chance that none ends.
///
/// It tells `ended` after how many turns which of them is the first to end, how, and by what chance.
fn take_turns(
    flows: &mut [Flow],
    span: Span,
    budget: &mut Budget,
    mut ended: impl FnMut(u32, Seat, Finish, f64),
) -> Result<f64, Excess> {
    let (mut finished, mut going) = (0.0, 1.0);
    for (turns_before, mover) in (span.start_turns..span.max_turns).zip((0..flows.len()).cycle()) {
        let turns = turns_before + 1;
        budget.allow_turns(turns - span.start_turns)?;
        let others = flows.iter().enumerate().filter(|(other, _)| *other != mover);
        let others_going: f64 = others.map(|(_, flow)| flow.going()).product();
        flows[mover].advance(budget, |finish, chance| {
            finished += chance * others_going;
            ended(turns, Seat::new(mover), finish, chance * others_going);
        })?;
        going = others_going * flows[mover].going();
        if open_chance(flows) <= SETTLED * finished {
            return Ok(flows.iter().map(|flow| flow.endless).product());
        }
    }
    Ok(going)
}

/// The chance that no game has ended and some game still can, found without a subtraction.
fn open_chance(flows: &[Flow]) -> f64 {
    let (mut open, mut endless) = (0.0, 1.0);
    for flow in flows {
        (open, endless) = (open * flow.going() + endless * flow.open, endless * flow.endless);
    }
    open
}
