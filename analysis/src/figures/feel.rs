//! How a game feels to play, measured on a small sample of replayed games.
//!
//! Each measure is a ratio of two totals. Turns of one game are not independent, so its interval
//! takes the game as the unit.

use ludometer_sim::replay::{Action, Detail, Replay};
use ludometer_sim::study::Matchup;
use ludometer_sim::{Bot, Simulator};
use rayon::prelude::*;

use crate::stats::{Confidence, Estimate, Ratio, Term, rate};

/// The measures. Each is missing where fewer than two games of the sample bear on it.
#[derive(Clone, Debug)]
pub(crate) struct Feel {
    /// The legal moves that a turn offers, over the turns that hold a decision.
    pub choices: Option<Estimate>,
    /// The share of decisions that have one legal move.
    pub forced: Option<Estimate>,
    /// How often in a game the lead passes from one seat to another.
    pub lead_changes: Option<Estimate>,
    /// The share of won games whose winner was behind at half-way, of those in which someone was.
    pub comebacks: Option<Estimate>,
    /// The share of a won game that has gone by when its winner takes the lead for good.
    pub decided: Option<Estimate>,
}

/// How many of the first `played` games to replay, if they last `mean_turns` each.
///
/// It depends on no clock, so a folder always gives the same report.
pub(crate) fn sample_size(matchup: &Matchup, played: u64, mean_turns: f64) -> u64 {
    let turns = if matchup.is_random() { 40_000.0 } else { 15_000.0 };
    let affordable = ((turns / mean_turns.max(1.0)) as u64).clamp(10, 1000);
    let most = if matchup.any_bot(Bot::is_slow) { (played / 20).clamp(10, 100) } else { played };
    affordable.min(most).min(played)
}

impl Feel {
    /// Replays games 0 to `games` − 1.
    pub(crate) fn measure(simulator: &Simulator, games: u64, confidence: Confidence) -> Self {
        const BATCHES: u64 = 16;
        let batch = |index: u64| {
            let mut courses = Vec::new();
            let numbers = games * index / BATCHES..games * (index + 1) / BATCHES;
            simulator.replay_each(numbers, Detail::Standings, |it| courses.push(Course::of(&it)));
            courses
        };
        let courses: Vec<Course> = (0..BATCHES).into_par_iter().flat_map_iter(batch).collect();
        let mean = |part: fn(&Course) -> Term| ratio(courses.iter().map(part), confidence);
        let share = |part: fn(&Course) -> Term| share(courses.iter().map(part), confidence);
        Self {
            choices: mean(|it| it.choices).map(|it| Estimate { low: it.low.max(1.0), ..it }),
            forced: share(|it| it.forced),
            lead_changes: mean(|it| it.lead_changes),
            comebacks: share(|it| it.comeback),
            decided: mean(|it| it.decided).map(|it| Estimate { high: it.high.min(1.0), ..it }),
        }
    }
}

/// What one game adds to each measure.
#[derive(Debug, Default)]
struct Course {
    choices: Term,
    forced: Term,
    lead_changes: Term,
    comeback: Term,
    decided: Term,
}

impl Course {
    fn of(replay: &Replay) -> Self {
        let winner = usize::from(replay.row.winner).checked_sub(1);
        let mut course = Self::of_lead(&replay.standings, winner);
        let mut last_turn = None;
        for step in &replay.steps {
            if let Action::Move { choices, .. } = step.action {
                course.choices.add(choices, last_turn.replace(step.turn) != Some(step.turn));
                course.forced.add(choices == 1, 1);
            }
        }
        course
    }

    /// The measures of the lead, from every seat's evaluation after each turn.
    ///
    /// The lead is read once a round, as whoever has just moved tends to look ahead. At the end of
    /// a won game it is the winner's.
    fn of_lead(standings: &[Vec<i32>], winner: Option<usize>) -> Self {
        let Some(seats) = standings.first().map(Vec::len).filter(|&seats| seats > 1) else {
            return Self::default();
        };
        let turns = standings.len();
        let rounds = (seats..turns).step_by(seats).map(|turn| (turn, leader(&standings[turn - 1])));
        let end = (turns, winner.or_else(|| leader(&standings[turns - 1])));
        let (mut changes, mut last_leader, mut last_open) = (0, None, 0);
        for (turn, leader) in rounds.chain([end]) {
            changes +=
                u32::from(leader.is_some() && last_leader.is_some() && leader != last_leader);
            last_leader = leader.or(last_leader);
            if leader != winner {
                last_open = turn;
            }
        }
        let mut course = Self { lead_changes: Term::once(changes), ..Self::default() };
        if let Some(winner) = winner {
            course.decided = Term::once((last_open + seats).min(turns) as f64 / turns as f64);
            let half_way = (turns / 2 / seats * seats).checked_sub(1).map(|turn| &standings[turn]);
            if let Some(standing) = half_way.filter(|it| it.iter().any(|&seat| seat != it[0])) {
                course.comeback = Term::once(standing.iter().any(|&it| it > standing[winner]));
            }
        }
        course
    }
}

/// The one seat that is ahead of all the others.
fn leader(standing: &[i32]) -> Option<usize> {
    let best = standing.iter().max()?;
    let mut leaders = (0..standing.len()).filter(|&seat| standing[seat] == *best);
    leaders.next().filter(|_| leaders.next().is_none())
}

/// The ratio of the totals, which is never below 0.
fn ratio(terms: impl Iterator<Item = Term>, confidence: Confidence) -> Option<Estimate> {
    let found = terms.filter(|term| term.whole > 0.0).collect::<Ratio>().mean(confidence)?;
    Some(Estimate { low: found.low.max(0.0), ..found })
}

/// A ratio between 0 and 1. Where each game gives all or nothing, the interval is Wilson's, which
/// keeps its width when they all give the same.
fn share(terms: impl Iterator<Item = Term> + Clone, confidence: Confidence) -> Option<Estimate> {
    let found = ratio(terms.clone(), confidence)?;
    let terms = terms.filter(|term| term.whole > 0.0);
    let is_count = terms.clone().all(|it| it.whole == 1.0);
    if is_count || found.estimate == 0.0 || found.estimate == 1.0 {
        let hits = terms.clone().filter(|it| it.part > 0.0).count();
        rate(hits as u64, terms.count() as u64, confidence)
    } else {
        Some(Estimate { high: found.high.min(1.0), ..found })
    }
}

#[cfg(test)]
mod tests {
    use ludometer_sim::{Registry, Start};

    use super::*;

    fn feel(variant: &str, games: u64) -> Feel {
        let registry = Registry::standard();
        let setup = registry.set_up(&registry.variant(variant).unwrap(), &Start::default());
        let simulator = setup.unwrap().simulator(&[Bot::RANDOM; 2], 1, 10_000).unwrap();
        Feel::measure(&simulator, games, Confidence::new(0.999))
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

    #[test]
    fn the_lead_is_read_once_a_round() {
        let margins = [9, 1, -9, 0, 9, -1, 9, -1, 9, 2, -9, 3];
        let standings = margins.map(|margin| vec![margin, -margin]);
        let course = Course::of_lead(&standings, Some(0));
        assert_eq!(course.lead_changes, Term::once(2));
        assert_eq!(course.comeback, Term::once(1));
        assert_eq!(course.decided, Term::once(10.0 / 12.0));

        let drawn = Course::of_lead(&standings, None);
        assert_eq!((drawn.comeback.whole, drawn.decided.whole), (0.0, 0.0));
    }

    #[test]
    fn with_one_part_a_game_the_interval_is_students() {
        // The mean is 3, the standard error √(2.5/5), and t for four degrees of freedom 2.776445.
        let found =
            ratio([1, 2, 3, 4, 5].into_iter().map(Term::once), Confidence::new(0.95)).unwrap();
        assert!((found.high - 3.0 - 2.776_445 * 0.5f64.sqrt()).abs() < 1e-5, "{found:?}");
        assert!(ratio([Term::once(1)].into_iter(), Confidence::new(0.95)).is_none());
    }

    #[test]
    fn a_share_never_seen_keeps_an_interval() {
        let found = share([Term { part: 0.0, whole: 30.0 }; 10].into_iter(), Confidence::new(0.95))
            .unwrap();
        assert!(found.estimate == 0.0 && found.high > 0.2, "{found:?}");
    }
}
