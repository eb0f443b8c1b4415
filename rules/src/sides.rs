//! Who plays with whom.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{End, Ending, Error, Outcome, Seat, Seats, ensure};

/// The sides of a game: its teams, or else its seats. A co-operative game has a single side.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::{End, Seat, Sides};
///
/// let partners = Sides::of_teams(4, [[0, 2], [1, 3]])?;
/// let won = partners.win(Seat::SECOND);
/// assert_eq!((won.winners().bits(), partners.score(won, Seat::new(3))), (0b1010, 1.0));
///
/// // Only those at the top share a draw. A tuple's later entries break ties.
/// let rivals = Sides::of_seats(3);
/// let drawn = rivals.finish([(9, 1), (9, 1), (9, 0)]);
/// assert_eq!(drawn.end(), End::Draw);
/// assert_eq!([0, 1, 2].map(|seat| rivals.score(drawn, Seat::new(seat))), [0.5, 0.5, 0.0]);
/// # Ok::<(), ludometer::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<u8>>", into = "Vec<Vec<u8>>")]
pub struct Sides {
    seats: u8,
    /// Each seat's side, if some side has several. Without teams, all of this folds away.
    teams: Option<[Seats; Seat::LIMIT]>,
}

impl Sides {
    /// Each of so many `seats` plays for itself.
    #[inline(always)]
    pub const fn of_seats(seats: usize) -> Self {
        Self { seats: seats as u8, teams: None }
    }

    /// All the `seats` win or lose together.
    #[inline]
    pub fn single(seats: usize) -> Self {
        let side = |index| if index < seats { Seats::all(seats) } else { Seats::NONE };
        Self { seats: seats as u8, teams: (seats > 1).then(|| std::array::from_fn(side)) }
    }

    /// These `teams`, each given by the indices of its seats. Each seat must be in exactly one.
    pub fn of_teams(
        seats: usize,
        teams: impl IntoIterator<Item: IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        let teams: Vec<Vec<usize>> = teams.into_iter().map(Vec::from_iter).collect();
        let is_partition = (1..=Seat::LIMIT).contains(&seats)
            && teams.iter().all(|team| !team.is_empty())
            && teams.iter().flatten().copied().sorted().eq(0..seats);
        ensure!(
            is_partition,
            "the teams {teams:?} do not fit {seats} players; put each seat, counted from 0, \
                 in exactly one team"
        );
        let mut of_seat = [Seats::NONE; Seat::LIMIT];
        for team in &teams {
            let side = team.iter().copied().map(Seat::new).collect();
            team.iter().for_each(|&index| of_seat[index] = side);
        }
        Ok(Self { seats: seats as u8, teams: (teams.len() < seats).then_some(of_seat) })
    }

    /// The number of seats.
    #[inline(always)]
    pub const fn seats(self) -> usize {
        self.seats as usize
    }

    /// The number of sides.
    #[inline(always)]
    pub fn count(self) -> usize {
        if self.has_teams() { self.count_among(Seats::all(self.seats())) } else { self.seats() }
    }

    /// Whether some side has several seats.
    #[inline(always)]
    pub const fn has_teams(self) -> bool {
        self.teams.is_some()
    }

    /// Whether there is one side: a game for one, or a co-operative game.
    #[inline(always)]
    pub fn is_single(self) -> bool {
        self.of(Seat::FIRST) == Seats::all(self.seats())
    }

    /// The side that `seat` is on.
    #[inline(always)]
    pub const fn of(self, seat: Seat) -> Seats {
        match self.teams {
            Some(teams) => teams[seat.index()],
            None => Seats::only(seat),
        }
    }

    /// Whether two seats are on one side, as a seat is with itself.
    #[inline(always)]
    pub fn are_partners(self, seat: Seat, other: Seat) -> bool {
        self.teams.map_or(seat == other, |teams| teams[seat.index()].contains(other))
    }

    /// The lowest seat of each side, in order. It stands for its side wherever a seat is asked for.
    #[inline]
    pub fn captains(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.seats()).filter(move |&seat| self.of(seat).first() == Some(seat))
    }

    /// Each side, in the order of their lowest seats.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seats> + Clone {
        self.captains().map(move |seat| self.of(seat))
    }

    /// The score that each side of a fair game has.
    #[inline]
    pub fn fair_share(self) -> f64 {
        1.0 / self.count() as f64
    }

    /// The score of `seat`, which is its side's: 1 ÷ the sides that share the point, or 0.
    #[inline(always)]
    pub fn score(self, ending: Ending, seat: Seat) -> f64 {
        let winners = ending.winners();
        if winners.contains(seat) { 1.0 / self.count_among(winners) as f64 } else { 0.0 }
    }

    /// How many sides split the point of an `ending`, if a joint win is a whole one for each. Then
    /// an item or a move is not marked down for another side's success.
    #[inline]
    pub fn sharers(self, ending: Ending) -> usize {
        if ending.end() == End::Win { 1 } else { self.count_among(ending.winners()).max(1) }
    }

    /// How many sides have a seat among `seats`.
    #[inline(always)]
    pub fn count_among(self, seats: Seats) -> usize {
        if !self.has_teams() {
            return seats.len();
        }
        self.iter().filter(|&side| !(side & seats).is_empty()).count()
    }

    /// A win by these `seats`, with their teams.
    #[inline(always)]
    pub fn win(self, seats: impl Into<Seats>) -> Ending {
        Ending::new(End::Win, self.with_partners(seats.into()))
    }

    /// A draw between all sides. A single side has not won, and scores 0.
    #[inline(always)]
    pub fn draw(self) -> Ending {
        Ending::new(
            End::Draw,
            if self.is_single() { Seats::NONE } else { Seats::all(self.seats()) },
        )
    }

    /// The ending by a score for each seat. The sides of the highest seats lead: one leader wins,
    /// and several draw.
    #[inline]
    pub fn finish<T: PartialOrd>(self, scores: impl IntoIterator<Item = T>) -> Ending {
        let (mut best, mut leaders) = (None, Seats::NONE);
        for (seat, score) in Seat::all(self.seats()).zip(scores) {
            match &best {
                Some(best) if score < *best => {}
                Some(best) if score == *best => leaders = leaders | seat.into(),
                _ => (best, leaders) = (Some(score), seat.into()),
            }
        }
        let end = if self.count_among(leaders) == 1 { End::Win } else { End::Draw };
        Ending::new(end, self.with_partners(leaders))
    }

    /// The ending that an `outcome` is, unless its game [says more](crate::Game::ending).
    #[inline(always)]
    pub fn ending(self, outcome: Outcome) -> Ending {
        match outcome {
            Outcome::Win(seat) => self.win(seat),
            Outcome::Draw => self.draw(),
        }
    }

    /// Whether a game of these sides can end so by its rules.
    pub fn allows(self, ending: Ending) -> bool {
        let winners = ending.winners();
        let are_whole = self.with_partners(winners & Seats::all(self.seats())) == winners;
        match ending.end() {
            End::Win => are_whole && !winners.is_empty(),
            End::Draw | End::Loss if self.is_single() => winners.is_empty(),
            End::Draw => are_whole && self.count_among(winners) > 1,
            End::Loss | End::Unfinished => false,
        }
    }

    #[inline(always)]
    fn with_partners(self, seats: Seats) -> Seats {
        if !self.has_teams() {
            return seats;
        }
        seats.iter().fold(seats, |all, seat| all | self.of(seat))
    }
}

/// Each side's seats, counted from 1.
impl From<Sides> for Vec<Vec<u8>> {
    fn from(sides: Sides) -> Self {
        sides.iter().map(|side| side.iter().map(Seat::number).collect()).collect()
    }
}

impl TryFrom<Vec<Vec<u8>>> for Sides {
    type Error = Error;

    fn try_from(teams: Vec<Vec<u8>>) -> Result<Self, Error> {
        let index = |&number: &u8| usize::from(number.wrapping_sub(1));
        Self::of_teams(teams.iter().flatten().count(), teams.iter().map(|it| it.iter().map(index)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(sides: Sides, ending: Ending) -> Vec<f64> {
        assert!(sides.allows(ending), "{ending:?}");
        Seat::all(sides.seats()).map(|seat| sides.score(ending, seat)).collect()
    }

    #[test]
    fn sides_share_the_point_whatever_their_sizes() {
        let sides = Sides::of_teams(4, [vec![3], vec![0, 2], vec![1]]).unwrap();
        assert_eq!(Vec::<Vec<u8>>::from(sides), [vec![1, 3], vec![2], vec![4]]);
        assert_eq!(scores(sides, sides.finish([0, 1, 5, 2])), [1.0, 0.0, 1.0, 0.0]);
        assert_eq!(sides.finish([5, 1, 5, 2]).end(), End::Win);
        assert_eq!(scores(sides, sides.finish([0, 1, 5, 5])), [0.5, 0.0, 0.5, 0.5]);
        assert_eq!(scores(sides, sides.win(Seats::from_bits(0b1010))), [0.0, 0.5, 0.0, 0.5]);
        assert_eq!(scores(sides, sides.draw()), [1.0 / 3.0; 4]);
    }

    #[test]
    fn a_single_side_scores_only_by_winning() {
        for sides in [Sides::of_seats(1), Sides::single(3)] {
            let endings = [sides.finish(vec![-4.5; sides.seats()]), sides.draw(), Ending::LOSS];
            assert_eq!(endings.map(|ending| scores(sides, ending)[0]), [1.0, 0.0, 0.0]);
        }
        assert_eq!(Sides::of_teams(3, [[0, 1, 2]]), Ok(Sides::single(3)));
        assert_eq!(Sides::of_teams(2, [[1], [0]]), Ok(Sides::of_seats(2)));
    }

    #[test]
    fn teams_and_endings_that_do_not_fit_are_refused() {
        for teams in [vec![vec![0, 1], vec![1, 2]], vec![vec![0, 1]], vec![vec![0, 1, 2], vec![]]] {
            assert!(Sides::of_teams(3, teams).is_err());
        }
        let sides = Sides::of_teams(4, [[0, 2], [1, 3]]).unwrap();
        let ending = |end, bits| Ending::new(end, Seats::from_bits(bits));
        for wrong in [ending(End::Win, 1), ending(End::Draw, 0b101), ending(End::Win, 0b1_0101)] {
            assert!(!sides.allows(wrong), "{wrong:?}");
        }
        assert!(!sides.allows(Ending::LOSS));
    }
}
