//! Adding up items, in whole numbers, so that the order of the games leaves no mark.

use std::collections::BTreeMap;

use ludometer_rules::{End, Ending, Seat};
use rustc_hash::FxHashMap;

use super::holders::Holders;
use super::outcomes::{Outcomes, WHOLE, winners_score};
use crate::stats::PointScale;

/// The most items of a name that are set each against each.
pub(super) const MAX_PAIRED: usize = 256;

/// That a seat has an item in a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holding {
    /// The game's index among its [`Outcomes`].
    pub(crate) game: u32,
    /// The index of its tally's name and its text among some labels.
    pub(crate) label: u32,
    pub(crate) seat: Seat,
    /// A number that only the holdings of that tally have.
    pub(crate) name: u32,
}

/// The sums of one item.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Held<T = u128> {
    /// Over the finished games.
    pub(super) scores: Holders<T>,
    /// Over those that gave any.
    pub(super) points: Holders<T>,
    /// Over the other games, in which nothing is made.
    pub(super) unfinished: Holders<T>,
}

impl Held {
    fn join(&mut self, other: Held<impl Into<u128>>) {
        self.scores += other.scores;
        self.points += other.points;
        self.unfinished += other.unfinished;
    }
}

/// The games in which one item scored 0, ½ and 1 against another, and those that went unfinished.
pub(super) type Meetings = [u64; 4];

/// The items of one name.
#[derive(Clone, Debug, Default)]
pub(super) struct NameSums {
    pub(super) indices: FxHashMap<String, usize>,
    pub(super) items: Vec<Held>,
    /// Of the games in which each of two rivals has just one. It is incomplete beyond [`MAX_PAIRED`].
    pub(super) pairs: FxHashMap<[usize; 2], Meetings>,
}

impl NameSums {
    fn index(&mut self, text: &str) -> usize {
        self.indices.get(text).copied().unwrap_or_else(|| {
            self.indices.insert(text.to_owned(), self.items.len());
            self.items.push(Held::default());
            self.items.len() - 1
        })
    }

    /// Adds a game between two items, which scored so many `halves` if it finished.
    fn add_meeting(&mut self, [first, second]: [usize; 2], halves: Option<[usize; 2]>) {
        let mut add = |pair, halves: Option<usize>| {
            self.pairs.entry(pair).or_default()[halves.unwrap_or(3)] += 1;
        };
        // An item that meets itself has still played one game.
        if first == second {
            return add([first; 2], halves.map(|[own, other]| (own + other) / 2));
        }
        add([first, second], halves.map(|it| it[0]));
        add([second, first], halves.map(|it| it[1]));
    }

    fn join(&mut self, other: &Self) {
        let mut own = vec![0; other.items.len()];
        for (text, &index) in &other.indices {
            own[index] = self.index(text);
            self.items[own[index]].join(other.items[index]);
        }
        for (pair, more) in other.pairs.iter().filter(|_| self.items.len() <= MAX_PAIRED) {
            let games = self.pairs.entry(pair.map(|it| own[it])).or_default();
            games.iter_mut().zip(more).for_each(|(sum, it)| *sum += it);
        }
    }
}

/// The items of some games of one matchup. Those of several may be joined, but for their points.
#[derive(Clone, Debug, Default)]
pub(crate) struct ItemSums {
    /// The sums of an item that every seat has in every game.
    pub(super) everyone: Held,
    pub(super) names: BTreeMap<String, NameSums>,
}

impl ItemSums {
    /// The most games whose holdings may be added at once, so that their sums fit in 64 bits.
    pub(crate) const MAX_GAMES: usize =
        1 << (63 - 2 * (PointScale::BITS as u32 + Seat::LIMIT.ilog2()));

    /// Counts games, of which so many had each of these `endings`. Their holdings follow.
    pub(in crate::stats) fn count_games(&mut self, games: Outcomes<'_>, endings: &[(Ending, u64)]) {
        let seats = games.sides.seats() as u32;
        for &(ending, copies) in endings {
            let total = winners_score(ending, games.sides) * ending.winners().len() as u32;
            match ending.end() {
                End::Unfinished => {
                    self.everyone.unfinished += Holders::of(seats, 0, 0).times(copies)
                }
                _ => self.everyone.scores += Holders::of(seats, total, total).times(copies),
            }
        }
        let pointed = 0..games.points.map_or(0, |_| games.finishes.len());
        for total in pointed.filter_map(|game| Some(games.points(game)?.iter().sum())) {
            self.everyone.points += Holders::of(seats, total, total);
        }
    }

    /// Adds the `holdings` of up to [`MAX_GAMES`](Self::MAX_GAMES) of those `games`, in which those of
    /// one game and one name are together. Each of the `labels` is a name and an item's text.
    pub(crate) fn add(&mut self, games: Outcomes<'_>, holdings: &[Holding], labels: &[[&str; 2]]) {
        let batch = Batch::of(games, holdings, labels.len());
        let mut indices = vec![0; labels.len()];
        for (label, held) in batch.items.into_iter().enumerate() {
            if held != Held::default() {
                let sums = self.name(labels[label][0]);
                indices[label] = sums.index(labels[label][1]);
                sums.items[indices[label]].join(held);
            }
        }
        for (pair, halves) in batch.meetings {
            let sums = self.name(labels[pair[0]][0]);
            if sums.items.len() <= MAX_PAIRED {
                sums.add_meeting(pair.map(|label| indices[label]), halves);
            }
        }
    }

    pub(in crate::stats) fn join(&mut self, other: &Self) {
        self.everyone.join(other.everyone);
        other.names.iter().for_each(|(name, more)| self.name(name).join(more));
    }

    fn name(&mut self, name: &str) -> &mut NameSums {
        if !self.names.contains_key(name) {
            self.names.insert(name.to_owned(), NameSums::default());
        }
        self.names.get_mut(name).expect("it has just been added")
    }
}

/// The sums of a few games, by label.
struct Batch {
    items: Vec<Held<u64>>,
    /// The two seats' only items of some name, and their scores in halves.
    meetings: Vec<([usize; 2], Option<[usize; 2]>)>,
}

impl Batch {
    fn of(games: Outcomes<'_>, holdings: &[Holding], labels: usize) -> Self {
        let (mut items, mut meetings) = (vec![Held::<u64>::default(); labels], Vec::new());
        let is_duel = games.sides.seats() == 2 && !games.sides.is_single();
        // For each label, the open game's holders, their score and their points.
        let mut open = vec![[0u32; 4]; labels];
        let mut distinct = Vec::new();
        for held in holdings.chunk_by(|a, b| (a.game, a.name) == (b.game, b.name)) {
            let game = held[0].game as usize;
            let (finish, points) = (games.finishes[game], games.points(game));
            let (winners, score) =
                (finish.ending().winners(), winners_score(finish.ending(), games.sides));
            let by_seat: [[u32; 4]; Seat::LIMIT] = std::array::from_fn(|seat| {
                let has_won = winners.contains(Seat::new(seat));
                [1, score * u32::from(has_won), points.map_or(0, |it| it[seat]), 0]
            });

            distinct.clear();
            distinct.resize(held.len(), 0);
            let mut count = 0;
            for &Holding { label, seat, .. } in held {
                let (sums, own) = (&mut open[label as usize], by_seat[seat.index()]);
                // Whether a label is new is up to the dice, so this takes no branch.
                distinct[count] = label as usize;
                count += usize::from(sums[0] == 0);
                *sums = std::array::from_fn(|place| sums[place].wrapping_add(own[place]));
            }
            let (all_scores, all_points) =
                (score * winners.len() as u32, points.map(|it| it.iter().sum()));
            for &label in &distinct[..count] {
                let ([holders, score, points, _], sums) =
                    (std::mem::take(&mut open[label]), &mut items[label]);
                match finish.is_finished() {
                    true => sums.scores.add(Holders::of(holders, score, all_scores)),
                    false => sums.unfinished.add(Holders::of(holders, 0, 0)),
                }
                if let Some(all_points) = all_points {
                    sums.points.add(Holders::of(holders, points, all_points));
                }
            }

            if let &[first, second] = held
                && is_duel
                && first.seat != second.seat
            {
                let halves = |it: Holding| (2 * by_seat[it.seat.index()][1] / WHOLE) as usize;
                let halves = finish.is_finished().then(|| [first, second].map(halves));
                meetings.push(([first, second].map(|it| it.label as usize), halves));
            }
        }
        Self { items, meetings }
    }
}
