//! How a game feels to play, measured on a small sample of replayed games.
//!
//! Each measure is a ratio of two totals. Turns of one game are not independent, so its interval
//! takes the game as the unit.

use ludometer_sim::runner::GameStats;

use crate::stats::{Confidence, Estimate, Term, ratio_of_totals, share_of_totals};

/// The measures. Each is missing where fewer than two games of the sample bear on it.
#[derive(Clone, Debug)]
pub(crate) struct Feel {
    /// The legal moves that a turn offers, over the turns that hold a decision.
    pub(crate) choices: Option<Estimate>,
    /// The share of decisions that have one legal move.
    pub(crate) forced: Option<Estimate>,
    /// How often in a game the lead passes from one seat to another.
    pub(crate) lead_changes: Option<Estimate>,
    /// The share of won games whose winner was behind at half-way, of those in which someone was.
    pub(crate) comebacks: Option<Estimate>,
    /// The share of a won game that has gone by when its winner takes the lead for good.
    pub(crate) decided: Option<Estimate>,
}

impl Feel {
    pub(crate) fn of(sample: &[GameStats], confidence: Confidence) -> Self {
        let mean = |term: fn(&GameStats) -> Option<Term>| {
            ratio_of_totals(sample.iter().filter_map(term), confidence)
        };
        let share = |term: fn(&GameStats) -> Option<Term>| {
            share_of_totals(sample.iter().filter_map(term), confidence)
        };
        let choices = mean(|it| {
            Some(Term { part: it.legal_moves as f64, whole: it.turns_with_decisions.into() })
        });
        let decided =
            mean(|it| Some(Term::once(f64::from(it.lead?.decided_at?) / f64::from(it.turns))));
        Self {
            choices: choices.map(|it| Estimate { low: it.low.max(1.0), ..it }),
            forced: share(|it| {
                Some(Term { part: it.forced_decisions as f64, whole: it.decisions as f64 })
            }),
            lead_changes: mean(|it| Some(Term::once(it.lead?.changes))),
            comebacks: share(|it| Some(Term::once(it.lead?.is_comeback?))),
            decided: decided.map(|it| Estimate { high: it.high.min(1.0), ..it }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Played;

    fn feel(variant: &str, games: u64) -> Feel {
        let played = Played::new(&[variant], games, 10_000);
        let sample = played.inspector().sample_stats(0, games, 1.0).unwrap().unwrap();
        Feel::of(&sample.games, Confidence::new(0.999))
    }

    fn covers(found: Option<Estimate>, exact: f64) -> bool {
        found.is_some_and(|it| it.low < exact && exact < it.high && it.high - it.low < 0.1)
    }

    #[test]
    fn choices_and_forced_moves_match_a_game_worked_by_hand() {
        // Half the games are one turn of two choices; the others add a forced turn.
        let feel = feel("take-away:matches=2", 1000);
        assert!(covers(feel.choices, 2.5 / 1.5), "{feel:?}");
        assert!(covers(feel.forced, 0.5 / 1.5), "{feel:?}");
    }

    #[test]
    fn a_game_of_dice_alone_has_a_lead_but_no_choices() {
        let feel = feel("snakes-and-ladders", 100);
        assert!(feel.choices.is_none() && feel.forced.is_none());
        assert!(feel.comebacks.is_some_and(|it| 0.0 < it.low && it.high < 1.0), "{feel:?}");
    }
}
