//! The chances of each way in which random games end, gathered into a [`RandomPlay`].

use std::collections::BTreeMap;

use ludometer_rules::{End, Ending, Seat, Sides};

use super::answer::{Length, RandomPlay, total};
use super::graph::Finish;

pub(super) struct Outcomes {
    sides: Sides,
    lengths: BTreeMap<u32, Length>,
    /// By the ending, and the seat that started.
    chances: BTreeMap<(Ending, Seat), f64>,
    /// The chance of a game that gives points, and the sum of each such chance times its points.
    with_points: f64,
    points: f64,
    pub(super) unfinished: f64,
    pub(super) has_even_rounds: bool,
}

impl Outcomes {
    pub(super) fn new(sides: Sides, has_even_rounds: bool) -> Self {
        let (lengths, chances) = Default::default();
        let (with_points, points, unfinished) = Default::default();
        Self { sides, lengths, chances, with_points, points, unfinished, has_even_rounds }
    }

    /// Adds the `chance` of a game that `starter` began, and that came to `finish` in so many `turns`.
    pub(super) fn add(&mut self, turns: u32, finish: Finish, starter: Seat, chance: f64) {
        if chance == 0.0 {
            return;
        }
        let seats = self.sides.seats();
        let length = self.lengths.entry(turns).or_insert_with(|| Length::empty(turns, seats));
        length.add(finish.ending, chance);
        *self.chances.entry((finish.ending, starter)).or_default() += chance;
        if let Some(points) = finish.points {
            self.with_points += chance;
            self.points += chance * points;
        }
    }

    /// Draws the games that were still going when they were cut off at `turns`.
    pub(super) fn draw_at(&mut self, turns: u32) {
        // All sides score alike, so it does not matter who started.
        let unfinished = std::mem::take(&mut self.unfinished);
        self.add(turns, self.sides.draw().into(), Seat::FIRST, unfinished);
    }

    pub(super) fn into_play(self) -> RandomPlay {
        let Self { sides, ref chances, .. } = self;
        let lengths: Vec<Length> = self.lengths.into_values().collect();
        let mean_of = |figure: &dyn Fn(f64) -> f64| {
            total(lengths.iter().map(|length| length.chance * figure(length.turns.into())))
                / total(lengths.iter().map(|length| length.chance))
        };
        let mean_turns = (!lengths.is_empty()).then(|| mean_of(&|turns| turns));
        let sd = |mean| mean_of(&|turns| (turns - mean) * (turns - mean)).sqrt();

        let mut all = Length::empty(0, sides.seats());
        chances.iter().for_each(|(&(ending, _), &chance)| all.add(ending, chance));
        let score = |seat: Option<Seat>| {
            let shares = chances.iter().map(|(&(ending, starter), chance)| {
                chance * sides.score(ending, seat.unwrap_or(starter))
            });
            total(shares) / all.chance
        };
        let scores = || Seat::all(sides.seats()).map(|seat| score(Some(seat))).collect();
        RandomPlay {
            sides,
            wins: all.wins.iter().map(|chance| chance.min(1.0)).collect(),
            draws: all.draws.min(1.0),
            losses: all.losses.min(1.0),
            unfinished: self.unfinished.min(1.0),
            scores: mean_turns.map(|_| scores()),
            starter_score: mean_turns.map(|_| score(None)),
            mean_points: (self.with_points > 0.0).then(|| self.points / self.with_points),
            mean_turns,
            sd_turns: mean_turns.map(sd),
            has_even_rounds: self.has_even_rounds,
            lengths,
        }
    }
}

impl RandomPlay {
    /// From the `lengths` of a game without teams, joint wins or losses, which seat 1 starts.
    ///
    /// `None` if there are draws among three seats or more, as these do not say who shared them.
    pub(crate) fn of_plain_lengths(
        seats: usize,
        lengths: &[Length],
        unfinished: f64,
    ) -> Option<Self> {
        let sides = Sides::of_seats(seats);
        let mut outcomes = Outcomes { unfinished, ..Outcomes::new(sides, seats == 1) };
        for Length { turns, wins, draws, .. } in lengths {
            if wins.len() != seats || (seats > 2 && *draws > 0.0) {
                return None;
            }
            let wins = Seat::all(seats).map(|seat| sides.win(seat)).zip(wins);
            for (ending, &chance) in wins.chain([(sides.draw(), draws)]) {
                outcomes.add(*turns, ending.into(), Seat::FIRST, chance);
            }
        }
        Some(outcomes.into_play())
    }
}

impl Length {
    fn empty(turns: u32, seats: usize) -> Self {
        Self { turns, chance: 0.0, wins: vec![0.0; seats], draws: 0.0, losses: 0.0 }
    }

    fn add(&mut self, ending: Ending, chance: f64) {
        self.chance += chance;
        match ending.end() {
            End::Win => ending.winners().iter().for_each(|seat| self.wins[seat.index()] += chance),
            End::Draw => self.draws += chance,
            End::Loss | End::Unfinished => self.losses += chance,
        }
    }
}
