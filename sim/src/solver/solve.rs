//! Picks the way to each exact answer.

use itertools::Itertools;
use ludometer_rules::{Inputs, Seat};

use super::answer::{Omission, PerfectPlay, RandomPlay, Solution, Value};
use super::budget::{Budget, Excess, Limits, Progress};
use super::deadlines::Deadlines;
use super::grade::{Games, Graded};
use super::graph::{Graph, ROOT};
use super::leads::{Leads, lead_of, score_of};
use super::outcomes::Outcomes;
use super::policy::Policy;
use super::random::{self, Span};
use super::removal::{self, LostSets};
use super::single::Prospects;
use super::subject::{Outline, Subject, Unlimited};
use crate::{Result, bail};

pub(crate) fn grade_if_solvable(
    subject: &dyn Subject,
    states: u64,
    games: Games<'_>,
) -> Option<Graded> {
    let Outline { sides, secrecy, .. } = subject.outline();
    if sides.count() != 2 || secrecy.is_some() {
        return None;
    }
    subject.grade(games, &mut Budget::silent(Limits::states(states))).ok()
}

/// The moves of perfect players in a game of one side or two.
pub(crate) fn perfect_policy(
    graph: &Graph,
    inputs: Inputs,
    budget: &mut Budget,
) -> Result<Policy, Excess> {
    Ok(match graph.sides.is_single() {
        true => Prospects::new(graph, budget)?.policy(),
        false => Leads::new(graph, inputs, budget)?.policy(),
    })
}

/// The indices of the edges from the root whose target `is_best`.
fn best_edges(graph: &Graph, is_best: impl Fn(usize) -> bool) -> Vec<usize> {
    graph.edges(ROOT).iter().positions(|edge| is_best(edge.target())).collect()
}

fn value_of(score: f64) -> Value {
    match score {
        1.0 => Value::Win,
        0.0 => Value::Loss,
        _ => Value::Draw,
    }
}

/// Picks the way to each part of a solution. Each part has the whole of the limits.
pub(crate) struct Solver<'a> {
    subject: &'a dyn Subject,
    outline: Outline,
    to_move: Seat,
    limits: Limits,
    report: &'a dyn Fn(Progress),
    /// Both parts may need it, and a failure is as costly to repeat as a success.
    graph: Option<Result<Graph, Excess>>,
    /// The solver of the game without its `draw_after`, and that limit. It is tried first; where it
    /// fails, a low limit may still leave few enough states.
    unlimited: Option<(Box<Self>, u32)>,
}

impl<'a> Solver<'a> {
    /// `None` if the game is over.
    pub(crate) fn new(
        subject: &'a dyn Subject,
        unlimited: Option<Unlimited<'a>>,
        limits: Limits,
        report: &'a dyn Fn(Progress),
    ) -> Option<Self> {
        let outline = subject.outline();
        let to_move = outline.to_move?;
        let unlimited = unlimited.and_then(|Unlimited { subject, draw_after }| {
            Some((Box::new(Self::new(subject, None, limits, report)?), draw_after))
        });
        Some(Self { subject, outline, to_move, limits, report, graph: None, unlimited })
    }

    /// Both parts. There is no random play while the pie rule `offers_swap`.
    pub(crate) fn solve(mut self, offers_swap: bool) -> Result<Solution> {
        let (perfect, limits) = (self.perfect_part(), self.limits);
        let random_play = if offers_swap {
            Err(Omission::Inapplicable(
                "under `pie` it would toss a coin for the swap, which makes any game look fair",
            ))
        } else {
            let explain = |it| Omission::TooLarge(limits.explain(it, "estimate it with `run`"));
            self.random_play(u32::MAX).map(Outcomes::into_play).map_err(explain)
        };
        match (perfect, random_play) {
            (Err(secret @ Omission::Secret(_)), Err(Omission::TooLarge(why))) => {
                bail!(
                    "perfect play does not apply, since {secret}; and random play is too large \
                     to solve: {why}"
                )
            }
            (Err(_), Err(Omission::TooLarge(why))) | (Err(Omission::TooLarge(why)), Err(_)) => {
                bail!("too large to solve: {why}; a smaller variant or a later start may fit")
            }
            (perfect, random_play) => {
                Ok(Solution { sides: self.outline.sides, perfect, random_play })
            }
        }
    }

    /// Random play in games that are cut off at `max_turns`.
    pub(crate) fn exact(mut self, max_turns: u32) -> Option<RandomPlay> {
        self.random_play(max_turns).map(Outcomes::into_play).ok()
    }

    /// The first seat's result, in a game of two sides without dice or secrets.
    pub(crate) fn value(mut self) -> Option<Value> {
        let Outline { inputs, sides, secrecy, start, .. } = self.outline;
        match start.winner {
            _ if inputs.has_dice() || sides.count() != 2 || secrecy.is_some() => None,
            Some(seat) => Some(value_of(score_of(lead_of(seat)))),
            None => self.perfect_play().ok()?.value,
        }
    }

    fn graph(&mut self, budget: &mut Budget) -> Result<&Graph, Excess> {
        let graph = self.graph.get_or_insert_with(|| self.subject.graph(budget));
        graph.as_ref().map_err(|excess| *excess)
    }

    fn perfect_part(&mut self) -> Result<PerfectPlay, Omission> {
        match self.outline {
            Outline { inputs, .. } if !inputs.has_choices() => {
                Err(Omission::Inapplicable("the players have no choices to make"))
            }
            Outline { secrecy: Some(secret), .. } => Err(Omission::Secret(secret)),
            Outline { sides, .. } if sides.count() <= 2 => self.perfect_play().map_err(|excess| {
                let instead = "see how strong players fare with `run --bot mcts:1000`";
                Omission::TooLarge(self.limits.explain(excess, instead))
            }),
            Outline { .. } => Err(Omission::Inapplicable("it is defined for one side or two only")),
        }
    }

    fn perfect_play(&mut self) -> Result<PerfectPlay, Excess> {
        let Outline { inputs, sides, start, starter, .. } = self.outline;
        let (subject, to_move) = (self.subject, self.to_move);
        let budget = &mut Budget::new(self.limits, self.report);
        let (moves, mut points, mut starter_score) = (subject.first_moves(), None, None);
        let (score, best): (_, Vec<usize>) = if sides.is_single() {
            let graph = self.graph(budget)?;
            let prospects = Prospects::new(graph, budget)?;
            points = prospects.points(budget)?;
            (prospects.score(), best_edges(graph, |child| prospects.is_best(ROOT, child)))
        } else if let Some(winner) = start.winner {
            let best = moves.iter().positions(|(_, after)| after.winner == Some(winner));
            (score_of(lead_of(winner)), best.collect())
        } else if let Some((lead, best)) = self.by_deadlines() {
            (score_of(lead), best)
        } else if let Some((items, removal)) = start.items.zip(subject.removal()) {
            let lost = LostSets::new(&removal, items, budget)?;
            let is_lost = lost.contains(items);
            let keeps = |left| lost.contains(left) != is_lost;
            let best = moves.iter().positions(|(_, after)| after.items.is_some_and(keeps));
            (score_of(lead_of(if is_lost { to_move.opponent() } else { to_move })), best.collect())
        } else {
            let graph = self.graph(budget)?;
            let leads = Leads::new(graph, inputs, budget)?;
            starter_score = starter.is_none().then(|| leads.starter_score(budget)).transpose()?;
            (score_of(leads.by_node[ROOT]), best_edges(graph, |child| leads.are_tied(ROOT, child)))
        };
        let has_dice = inputs.has_dice() || self.graph.iter().flatten().any(Graph::has_rolls);
        Ok(PerfectPlay {
            value: (!has_dice).then(|| value_of(score)),
            score,
            starter_score,
            points,
            to_move,
            // The edges of a roll are no moves.
            best_moves: best.into_iter().filter_map(|it| Some(moves.get(it)?.0.clone())).collect(),
            legal_moves: moves.len(),
        })
    }

    /// The lead under `draw_after` and the moves that keep it, if the game without it tells them.
    fn by_deadlines(&mut self) -> Option<(f64, Vec<usize>)> {
        let Outline { inputs, start_turns, .. } = self.outline;
        let (unlimited, draw_after) = self.unlimited.as_mut().filter(|_| !inputs.has_dice())?;
        let budget = &mut Budget::new(self.limits, self.report);
        let (graph, turns_left) = (unlimited.graph(budget).ok()?, *draw_after - start_turns);
        let deadlines = Deadlines::new(graph, turns_left, budget).ok()??;
        let best = deadlines.keeping(graph, ROOT, turns_left).map(|index| index as usize);
        Some((deadlines.winner(ROOT, turns_left).map_or(0.0, lead_of), best.collect()))
    }

    fn random_play(&mut self, max_turns: u32) -> Result<Outcomes, Excess> {
        if let Some((unlimited, draw_after)) = &mut self.unlimited
            && let Ok(mut outcomes) = unlimited.random_play(max_turns.min(*draw_after))
        {
            if *draw_after <= max_turns {
                outcomes.draw_at(*draw_after);
            }
            return Ok(outcomes);
        }
        let Outline { sides, starter, start_turns, has_gone_round, has_even_rounds, .. } =
            self.outline;
        let mut outcomes = self.follow(Span { sides, starter, start_turns, max_turns })?;
        outcomes.has_even_rounds = has_even_rounds || (has_gone_round && outcomes.has_even_rounds);
        Ok(outcomes)
    }

    fn follow(&mut self, span: Span) -> Result<Outcomes, Excess> {
        let budget = &mut Budget::new(self.limits, self.report);
        if let Some((items, removal)) = self.outline.start.items.zip(self.subject.removal()) {
            return removal::random_play(&removal, items, self.to_move, span, budget);
        }
        let seats = Seat::all(span.sides.seats());
        let solos = seats.map_while(|seat| self.subject.solo_graph(seat, budget));
        let solos = solos.collect::<Result<Vec<Graph>, Excess>>()?;
        if solos.is_empty() {
            random::follow(self.graph(budget)?, span, budget)
        } else {
            random::race(&solos, span, budget)
        }
    }
}
