//! How one game went: its choices, and who led when. It takes no more memory for a longer game.

use ludometer_rules::{Points, Seat};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::replay::{Action, Detail, Snapshot, Watcher};
use crate::{Result, Row, Simulator};

/// The turns whose standings are kept, so that half-way is at hand in all but the longest games.
const MAX_KEPT_TURNS: u32 = 4096;

/// How one game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Course {
    /// Its turns, from the start.
    pub turns: u32,
    /// Those that held a decision.
    pub turns_with_decisions: u32,
    /// Its decisions.
    pub decisions: u64,
    /// Those that had one legal move.
    pub forced_decisions: u64,
    /// The legal moves of all its decisions.
    pub legal_moves: u64,
    /// `None` without an evaluation, or with one seat.
    pub lead: Option<Lead>,
}

/// The course of a matchup's first games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Courses {
    /// Whether the title ever asks for a move.
    pub has_choices: bool,
    /// Each game, from game 0 on.
    pub games: Vec<Course>,
}

/// Who led, by the title's evaluation.
///
/// The lead is read once a round, as whoever has just moved tends to look ahead. At the end of a
/// won game it is the winner's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lead {
    /// How often it passed from one seat to another.
    pub changes: u32,
    /// In a won game, the turn from which it was the winner's for good.
    pub decided_at: Option<u32>,
    /// In a won game, whether the winner was behind at half-way; `None` if nobody was.
    pub is_comeback: Option<bool>,
}

impl Course {
    /// The course of each of the first so many `games`. `count` is called as each ends.
    pub(super) fn of_first(
        simulator: &Simulator,
        games: u64,
        count: &(dyn Fn() + Sync),
    ) -> Result<Vec<Self>> {
        let of = |game| Self::from_replays(|watcher| simulator.replay(game..game + 1, watcher));
        // Every game is played, so that the error is always that of the first to fail.
        let courses: Vec<_> = (0..games).into_par_iter().map(of).inspect(|_| count()).collect();
        courses.into_iter().collect()
    }

    /// Half-way is known only at the end, so the first half of a very long game is replayed twice.
    fn from_replays(replay: impl Fn(&mut dyn Watcher) -> Result<()>) -> Result<Self> {
        let mut watcher = CourseWatcher::default();
        replay(&mut watcher)?;
        let CourseWatcher { mut course, standing, rounds, winner, .. } = watcher;
        if let Some((lead, winner)) = course.lead.as_mut().zip(winner) {
            let seats = standing.len() as u32;
            let turns_left = course.turns / 2 / seats * seats;
            let mut half_way = StandingAfter { turns_left, standing: Vec::new() };
            match rounds.get(turns_left.saturating_sub(seats) as usize..turns_left as usize) {
                Some(kept) => half_way.standing = kept.to_vec(),
                None => replay(&mut half_way)?,
            }
            let standing = half_way.standing;
            let is_uneven = standing.iter().any(|&it| it != standing[0]);
            lead.is_comeback = is_uneven.then(|| standing.iter().any(|&it| it > standing[winner]));
        }
        Ok(course)
    }
}

/// Follows one game for its [`Course`].
#[derive(Default)]
struct CourseWatcher {
    course: Course,
    has_decided_in_turn: bool,
    /// The latest evaluations; none if there is no lead to follow.
    standing: Vec<i32>,
    /// The evaluations after each of the first rounds, end to end.
    rounds: Vec<i32>,
    last_leader: Option<usize>,
    changes: u32,
    /// For each seat, the last turn at which the lead was read and was not its own.
    last_behind: [u32; Seat::LIMIT],
    winner: Option<usize>,
}

impl CourseWatcher {
    fn read_lead(&mut self, leader: Option<usize>) {
        self.changes +=
            u32::from(leader.zip(self.last_leader).is_some_and(|(now, was)| now != was));
        self.last_leader = leader.or(self.last_leader);
        for seat in (0..self.standing.len()).filter(|&seat| leader != Some(seat)) {
            self.last_behind[seat] = self.course.turns;
        }
    }
}

impl Watcher for CourseWatcher {
    fn detail(&self) -> Detail {
        Detail::Standings
    }

    fn reads_notation(&self) -> bool {
        false
    }

    fn step(&mut self, _: Seat, action: Action<'_>) {
        if let Action::Move { choices, .. } = action {
            self.has_decided_in_turn = true;
            self.course.decisions += 1;
            self.course.forced_decisions += u64::from(choices == 1);
            self.course.legal_moves += u64::from(choices);
        }
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        // Only now is it known that the turn before was not the last.
        if !self.standing.is_empty() && self.course.turns.is_multiple_of(self.standing.len() as u32)
        {
            self.read_lead(leader(&self.standing));
        }
        self.course.turns += 1;
        self.course.turns_with_decisions +=
            u32::from(std::mem::take(&mut self.has_decided_in_turn));
        if let Snapshot::Standing(standing @ [_, _, ..]) = position {
            standing.clone_into(&mut self.standing);
            let turns = self.course.turns;
            if turns <= MAX_KEPT_TURNS && turns.is_multiple_of(standing.len() as u32) {
                self.rounds.extend(standing);
            }
        }
    }

    fn game_ended(&mut self, _: u64, row: Row, _: Option<Points>) {
        if self.standing.is_empty() {
            return;
        }
        self.winner = usize::from(row.winner()).checked_sub(1);
        self.read_lead(self.winner.or_else(|| leader(&self.standing)));
        let (seats, turns) = (self.standing.len() as u32, self.course.turns);
        let decided_at = self.winner.map(|winner| turns.min(self.last_behind[winner] + seats));
        self.course.lead = Some(Lead { changes: self.changes, decided_at, is_comeback: None });
    }
}

/// The one seat that is ahead of all the others.
fn leader(standing: &[i32]) -> Option<usize> {
    let best = standing.iter().max()?;
    let mut leaders = (0..standing.len()).filter(|&seat| standing[seat] == *best);
    leaders.next().filter(|_| leaders.next().is_none())
}

/// Finds the evaluations after so many turns.
struct StandingAfter {
    turns_left: u32,
    standing: Vec<i32>,
}

impl Watcher for StandingAfter {
    fn detail(&self) -> Detail {
        Detail::Standings
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        if let (1, Snapshot::Standing(standing)) = (self.turns_left, position) {
            standing.clone_into(&mut self.standing);
        }
        self.turns_left = self.turns_left.saturating_sub(1);
    }

    fn is_done(&self) -> bool {
        self.turns_left == 0
    }
}

#[cfg(test)]
mod tests {
    use ludometer_rules::Outcome;

    use super::*;

    /// The lead in a game with these margins for the first seat after each turn.
    fn lead(margins: &[i32], outcome: Outcome) -> Option<Lead> {
        let course = Course::from_replays(|watcher| {
            margins.iter().for_each(|&it| watcher.turn_ended(Snapshot::Standing(&[it, -it])));
            watcher.game_ended(
                0,
                Row::new(
                    ludometer_rules::Sides::of_seats(2).ending(outcome),
                    margins.len() as u32,
                    0,
                ),
                None,
            );
            Ok(())
        });
        course.unwrap().lead
    }

    #[test]
    fn the_lead_is_read_once_a_round() {
        let margins = [9, 1, -9, 0, 9, -1, 9, -1, 9, 2, -9, 3];
        let won = Lead { changes: 2, decided_at: Some(10), is_comeback: Some(true) };
        assert_eq!(lead(&margins, Outcome::Win(Seat::FIRST)), Some(won));
        assert_eq!(lead(&margins, Outcome::Draw), Some(Lead { changes: 2, ..Lead::default() }));
    }

    #[test]
    fn half_way_is_found_beyond_the_turns_that_are_kept() {
        let half = 2 * MAX_KEPT_TURNS as usize;
        let mut margins = vec![1; 2 * half];
        margins[half - 1] = -1;
        assert_eq!(lead(&margins, Outcome::Win(Seat::FIRST)).unwrap().is_comeback, Some(true));
    }

    #[test]
    fn a_game_within_one_round_has_no_half_way() {
        let won = Lead { changes: 0, decided_at: Some(2), is_comeback: None };
        assert_eq!(lead(&[5, 5], Outcome::Win(Seat::SECOND)), Some(won));
    }
}
