//! Marks the moves of some games against perfect play.

use ludometer_rules::{Game, ItemsLeft, Next, Seat, legal_moves};
use serde::{Deserialize, Serialize};

use super::budget::{Budget, Excess};
use super::explore::explore;
use super::graph::camp;
use super::leads::{Leads, TIE, lead_of, score_of};
use super::removal::LostSets;
use crate::play::numbering::Numbering;
use crate::play::start::GameAtStart;

/// A move as it is written, or the face of a roll.
pub(crate) enum Played {
    Move(String),
    Roll(u32),
}

/// Gives the steps of each game to be graded. It is called only once the game is solved.
pub(crate) type Games<'a> = &'a dyn Fn() -> Vec<Vec<Played>>;

/// How well one game was played, by both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    /// The decisions in which some move loses value.
    pub critical: u32,
    /// Those of them in which the move that was made kept it.
    pub kept: u32,
}

/// Some games, held against perfect play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    /// The score of the side that starts, under perfect play. A game without end scores a half.
    pub perfect_score: f64,
    /// The grade of each game.
    pub games: Vec<Grade>,
}

/// Knows the lead of the first seat's side in every state of a game of two sides.
enum Values<G: Game> {
    Theory,
    Removal(LostSets, ItemsLeft<G>),
    Graph(Numbering<G::State>, Vec<f64>),
}

impl<G: Game> Values<G> {
    /// With the score of the side that starts.
    fn new(root: &GameAtStart<G>, budget: &mut Budget) -> Result<(Self, f64), Excess> {
        let GameAtStart { game, start, .. } = root;
        let values = if game.theory(start).is_some() {
            Self::Theory
        } else if let Some((describe, left)) = game.facts().removal {
            Self::Removal(LostSets::new(&describe(game), left(start), budget)?, left)
        } else {
            let (graph, numbering) = explore(game, start, budget)?;
            let leads = Leads::new(&graph, game.inputs(), budget)?;
            if root.starter().is_none() {
                let score = leads.starter_score(budget)?;
                return Ok((Self::Graph(numbering, leads.by_node), score));
            }
            Self::Graph(numbering, leads.by_node)
        };
        let score =
            score_of(sign(game, root.starter().unwrap_or_default()) * values.lead(game, start));
        Ok((values, score))
    }

    fn lead(&self, game: &G, state: &G::State) -> f64 {
        match self {
            Self::Theory => game.theory(state).map_or(0.0, |winner| sign(game, winner)),
            Self::Removal(lost, left) => match game.next(state, &mut G::Moves::default()) {
                Next::Choose { seat, .. } if lost.contains(left(state)) => lead_of(seat.opponent()),
                Next::Choose { seat, .. } | Next::Win(seat) => lead_of(seat),
                Next::Roll { .. } | Next::Draw => 0.0,
            },
            Self::Graph(numbering, leads) => numbering.find(state).map_or(0.0, |node| leads[node]),
        }
    }

    /// For the `written` move of `mover`: the state that it leaves, and its grade.
    fn mark(
        &self,
        game: &G,
        state: &G::State,
        mover: Seat,
        written: &str,
    ) -> Option<(G::State, Grade)> {
        let (mut worst, mut best, mut made) = (f64::MAX, f64::MIN, None);
        for choice in legal_moves(game, state) {
            let mut child = state.clone();
            game.play(&mut child, choice);
            let worth = sign(game, mover) * self.lead(game, &child);
            (worst, best) = (worst.min(worth), best.max(worth));
            if made.is_none() && game.notation(state, choice) == written {
                made = Some((child, worth));
            }
        }
        let ((child, worth), is_critical) = (made?, best - worst > TIE);
        let is_kept = is_critical && best - worth <= TIE;
        Some((child, Grade { critical: is_critical.into(), kept: is_kept.into() }))
    }

    fn grade(&self, game: &G, start: &G::State, steps: &[Played]) -> Grade {
        let (mut state, mut sum) = (start.clone(), Grade::default());
        for step in steps {
            match (step, game.next(&state, &mut G::Moves::default())) {
                (&Played::Roll(face), Next::Roll { sides, .. }) if face <= sides => {
                    _ = game.roll(&mut state, face)
                }
                (Played::Move(written), Next::Choose { seat, .. })
                    if let Some((child, grade)) = self.mark(game, &state, seat, written) =>
                {
                    state = child;
                    sum.critical += grade.critical;
                    sum.kept += grade.kept;
                }
                // Only a title that breaks its contract leaves the two games apart.
                _ => break,
            }
        }
        sum
    }
}

/// 1 for the first seat's side, and −1 for the other.
fn sign(game: &impl Game, seat: Seat) -> f64 {
    lead_of(camp(game.sides(), seat))
}

/// Solves a game of two sides, and then grades the `games` that began at its start.
pub(super) fn grade<G: Game>(
    root @ GameAtStart { game, start, .. }: &GameAtStart<G>,

    games: Games<'_>,
    budget: &mut Budget,
) -> Result<Graded, Excess> {
    let (values, perfect_score) = Values::new(root, budget)?;
    let games = games().iter().map(|steps| values.grade(game, start, steps)).collect();
    Ok(Graded { perfect_score, games })
}
