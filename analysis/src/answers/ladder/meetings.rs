//! The games that the bots played against each other, and the ratings that they give.

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_sim::study::Study;

use super::rating::Rating;
use crate::figures::Figures;
use crate::stats::{Ratings, Scorer, Seating};

/// One bot alone against a table of another, from every side.
pub(super) struct Meeting {
    /// Their places among the bots.
    pub(super) player: usize,
    pub(super) table: usize,
    pub(super) seatings: Vec<Seating>,
    /// The unfinished games of each seating.
    unfinished: Vec<u64>,
}

impl Meeting {
    fn has(&self, bot: usize) -> bool {
        self.player == bot || self.table == bot
    }
}

/// Every meeting of a ladder.
pub(super) struct Meetings {
    bots: usize,
    pub(super) sides: usize,
    pub(super) all: Vec<Meeting>,
}

impl Meetings {
    pub(super) fn of(study: &Study, bots: &[Rating], figures: &[Figures]) -> Self {
        let sides = study.matchups[0].sides();
        let seating = |Figures { bots: seated, totals, .. }: &Figures| {
            let place = |seat: Seat| bots.iter().position(|it| it.bot == seated[seat.index()]);
            let score = |seat: Seat| totals.total_score(Scorer::Seat(seat.index()));
            Seating {
                players: sides.captains().filter_map(place).collect(),
                scores: sides.captains().map(score).collect(),
            }
        };
        let meetings = study.cases().into_iter().filter(|case| case.len() > 1).map(|matchups| {
            let figures = &figures[matchups];
            let seatings = figures.iter().map(seating).collect_vec();
            Meeting {
                player: seatings[0].players[0],
                table: seatings[0].players[1],
                seatings,
                unfinished: figures.iter().map(|it| it.totals.unfinished).collect(),
            }
        });
        Self { bots: bots.len(), sides: sides.count(), all: meetings.collect() }
    }

    /// The ratings from the finished games.
    pub(super) fn fit(&self) -> Ratings {
        let seatings = self.all.iter().flat_map(|meeting| meeting.seatings.clone());
        Ratings::fit(self.bots, self.sides, &seatings.collect_vec())
    }

    /// The ratings if `leader` lost all its unfinished games, and `chaser` won all its own.
    ///
    /// `None` if they have no such game.
    pub(super) fn fit_against(&self, leader: usize, chaser: usize) -> Option<Ratings> {
        let seatings = self.all.iter().flat_map(|meeting| {
            let rival = if meeting.player == leader { meeting.table } else { meeting.player };
            let winner =
                meeting.has(chaser).then_some(chaser).or(meeting.has(leader).then_some(rival));
            meeting.seatings.iter().zip(&meeting.unfinished).map(move |(seating, &unfinished)| {
                let mut seating = seating.clone();
                let sides =
                    seating.players.iter().positions(|&it| Some(it) == winner).collect_vec();
                sides
                    .iter()
                    .for_each(|&it| seating.scores[it] += unfinished as f64 / sides.len() as f64);
                seating
            })
        });
        self.have_unfinished(leader, chaser)
            .then(|| Ratings::fit(self.bots, self.sides, &seatings.collect_vec()))
    }

    /// Whether some meeting of either bot has unfinished games.
    pub(super) fn have_unfinished(&self, a: usize, b: usize) -> bool {
        let own = self.all.iter().filter(|it| it.has(a) || it.has(b));
        own.flat_map(|it| &it.unfinished).any(|&games| games > 0)
    }
}
