//! How one game went: its choices, and who led when. It takes no more memory for a longer game.

use std::ops::RangeInclusive;

use itertools::Itertools;
use ludometer_rules::{Points, Seat, Sides};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::replay::{Action, Detail, Snapshot, Watcher};
use crate::{Result, Row, Setup, Simulator};

/// The turns whose standings are kept, so that half-way is at hand in all but the longest games.
const MAX_KEPT_TURNS: u32 = 4096;

/// How one game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameStats {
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
    /// `None` without an evaluation, or with a single side.
    pub lead: Option<Lead>,
}

/// The statistics of a matchup's first games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SampleStats {
    /// Whether the title ever asks for a move.
    pub has_choices: bool,
    /// Each game, from game 0 on.
    pub games: Vec<GameStats>,
}

/// Which side led, by the title's evaluation of its best seat.
///
/// The lead is read once a round, as whoever has just moved tends to look ahead. At the end of a
/// won game it is the winner's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    /// How often it passed from one side to another.
    pub changes: u32,
    /// In a game that one side won, the turn from which it was the winner's for good.
    pub decided_at: Option<u32>,
    /// In such a game, whether the winner was behind at half-way; `None` if nobody was.
    pub is_comeback: Option<bool>,
}

impl SampleStats {
    /// Those of the first so many `games`. `count` is called as each ends.
    pub(super) fn of(
        setup: &Setup,
        simulator: &Simulator,
        games: u64,
        count: &(dyn Fn() + Sync),
    ) -> Result<Self> {
        let of = |game| {
            GameStats::from_replays(setup.sides(), |it| simulator.replay(game..game + 1, it))
        };
        // Every game is played, so that the error is always that of the first to fail.
        let stats: Vec<_> = (0..games).into_par_iter().map(of).inspect(|_| count()).collect();
        Ok(Self {
            has_choices: setup.inputs().has_choices(),
            games: stats.into_iter().try_collect()?,
        })
    }
}

impl GameStats {
    /// Half-way is known only at the end, so a very long game is replayed twice.
    fn from_replays(sides: Sides, replay: impl Fn(&mut dyn Watcher) -> Result<()>) -> Result<Self> {
        let watch = |kept_turns| {
            let mut watcher = StatsWatcher::new(sides, kept_turns);
            replay(&mut watcher).map(|()| watcher)
        };
        let StatsWatcher { mut stats, standing, rounds, winner, .. } = watch(1..=MAX_KEPT_TURNS)?;
        if let Some((lead, winner)) = stats.lead.as_mut().zip(winner) {
            let seats = standing.len() as u32;
            let half = stats.turns / 2 / seats * seats;
            let half_way = match rounds.get(half.saturating_sub(seats) as usize..half as usize) {
                Some(kept) => kept.to_vec(),
                None => watch(half..=half)?.rounds,
            };
            let standing = by_side(sides, &half_way).collect_vec();
            let is_uneven = standing.iter().any(|&it| it != standing[0]);
            lead.is_comeback = is_uneven.then(|| standing.iter().any(|&it| it > standing[winner]));
        }
        Ok(stats)
    }
}

/// Follows one game for its [`GameStats`].
struct StatsWatcher {
    sides: Sides,
    stats: GameStats,
    has_decided_in_turn: bool,
    /// The latest evaluations; none if there is no lead to follow.
    standing: Vec<i32>,
    /// The evaluations after each round that ends within the `kept_turns`, end to end.
    rounds: Vec<i32>,
    kept_turns: RangeInclusive<u32>,
    /// Here a side is given by its place among the sides.
    last_leader: Option<usize>,
    changes: u32,
    /// For each side, the last turn at which the lead was read and was not its own.
    last_behind: [u32; Seat::LIMIT],
    winner: Option<usize>,
}

impl StatsWatcher {
    fn new(sides: Sides, kept_turns: RangeInclusive<u32>) -> Self {
        Self {
            sides,
            kept_turns,
            stats: GameStats::default(),
            has_decided_in_turn: false,
            standing: Vec::new(),
            rounds: Vec::new(),
            last_leader: None,
            changes: 0,
            last_behind: [0; _],
            winner: None,
        }
    }

    /// The one side that is ahead of all the others.
    fn leader(&self) -> Option<usize> {
        let standing = || by_side(self.sides, &self.standing);
        let best = standing().max()?;
        standing().positions(|it| it == best).exactly_one().ok()
    }

    fn read_lead(&mut self, leader: Option<usize>) {
        self.changes +=
            u32::from(leader.zip(self.last_leader).is_some_and(|(now, was)| now != was));
        self.last_leader = leader.or(self.last_leader);
        for side in (0..self.sides.count()).filter(|&side| leader != Some(side)) {
            self.last_behind[side] = self.stats.turns;
        }
    }
}

impl Watcher for StatsWatcher {
    fn detail(&self) -> Detail {
        Detail::Standings
    }

    fn reads_notation(&self) -> bool {
        false
    }

    fn step(&mut self, _: Seat, action: Action<'_>) {
        if let Action::Move { choices, .. } = action {
            self.has_decided_in_turn = true;
            self.stats.decisions += 1;
            self.stats.forced_decisions += u64::from(choices == 1);
            self.stats.legal_moves += u64::from(choices);
        }
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        // Only now is it known that the turn before was not the last.
        if !self.standing.is_empty() && self.stats.turns.is_multiple_of(self.standing.len() as u32)
        {
            self.read_lead(self.leader());
        }
        self.stats.turns += 1;
        self.stats.turns_with_decisions += u32::from(std::mem::take(&mut self.has_decided_in_turn));
        if let Snapshot::Standing(standing) = position
            && !self.sides.is_single()
        {
            standing.clone_into(&mut self.standing);
            let turns = self.stats.turns;
            if self.kept_turns.contains(&turns) && turns.is_multiple_of(standing.len() as u32) {
                self.rounds.extend(standing);
            }
        }
    }

    fn game_ended(&mut self, _: u64, row: Row, _: Option<Points>) {
        if self.standing.is_empty() {
            return;
        }
        self.winner = self.sides.iter().position(|side| side == row.ending.winners());
        self.read_lead(self.winner.or_else(|| self.leader()));
        let (seats, turns) = (self.standing.len() as u32, self.stats.turns);
        let decided_at = self.winner.map(|winner| turns.min(self.last_behind[winner] + seats));
        self.stats.lead = Some(Lead { changes: self.changes, decided_at, is_comeback: None });
    }
}

/// The evaluation of each side's best seat; none if there is no `standing`.
fn by_side(sides: Sides, standing: &[i32]) -> impl Iterator<Item = i32> {
    sides
        .iter()
        .filter_map(|side| side.iter().filter_map(|it| standing.get(it.index())).max().copied())
}

#[cfg(test)]
mod tests {
    use ludometer_rules::{Ending, Outcome, Seats};

    use super::*;

    /// The lead in a game with these `standings` after each turn.
    fn lead_among<const SEATS: usize>(
        sides: Sides,
        standings: &[[i32; SEATS]],
        ending: Ending,
    ) -> Option<Lead> {
        let stats = GameStats::from_replays(sides, |watcher| {
            standings.iter().for_each(|it| watcher.turn_ended(Snapshot::Standing(it)));
            watcher.game_ended(0, Row::new(ending, standings.len() as u32, 0), None);
            Ok(())
        });
        stats.unwrap().lead
    }

    /// The lead in a game of two with these margins for the first seat after each turn.
    fn lead(margins: &[i32], outcome: Outcome) -> Option<Lead> {
        let sides = Sides::of_seats(2);
        lead_among(sides, &margins.iter().map(|&it| [it, -it]).collect_vec(), sides.ending(outcome))
    }

    #[test]
    fn the_lead_does_not_change_between_partners() {
        let sides = Sides::of_teams(4, [[0, 2], [1, 3]]).unwrap();
        let rounds = [[1, -1, -5, -1], [-5, -1, 1, -1], [1, -1, 1, -1], [1, -1, -5, -1]];
        let standings = rounds.into_iter().flat_map(|it| [it; 4]).collect_vec();
        let led = Lead { changes: 0, decided_at: Some(4), is_comeback: Some(false) };
        assert_eq!(lead_among(sides, &standings, sides.win(Seat::FIRST)), Some(led));
        let caught = Lead { changes: 1, decided_at: Some(16), is_comeback: Some(true) };
        assert_eq!(lead_among(sides, &standings, sides.win(Seat::SECOND)), Some(caught));
    }

    #[test]
    fn a_joint_win_has_no_comeback_and_a_single_side_no_lead() {
        let (rivals, partners, standings) = (Sides::of_seats(2), Sides::single(2), [[-1, 1]; 8]);
        let jointly = rivals.win(Seats::all(2));
        assert_eq!(lead_among(rivals, &standings, jointly), Some(Lead::default()));
        assert_eq!(lead_among(partners, &standings, partners.win(Seat::FIRST)), None);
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
