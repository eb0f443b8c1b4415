//! What each edge of a graph adds to the tallies. Edges that count alike share one effect.

use ludometer_rules::{MAX_TALLY_PLACES, Seat, Tally};

use crate::Tallies;
use crate::play::numbering::Numbering;
use crate::play::playout::MAX_TURN_STEPS;
use crate::play::tallies::MAX_AMOUNT;

/// A game's counters are added to in rows of this many, which is one vector.
pub(super) const WIDTH: usize = 8;
/// With more rows than this, the playing loop counts faster.
const MAX_ROWS: usize = 4;
/// The most that a step may count, so that no game of a block can pass the limit.
const MAX_STEP_AMOUNT: u64 = MAX_AMOUNT as u64 / MAX_TURN_STEPS as u64;

/// One call of [`Tally`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Event {
    name: usize,
    seat: Seat,
    amount: i32,
    place: Option<u32>,
}

/// All that one step counts.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Effect {
    events: Vec<Event>,
    /// Whether it counts for an item, which only the playing loop can.
    has_item: bool,
}

impl Effect {
    fn push(&mut self, event: Event) {
        self.events.extend((event.amount != 0).then_some(event));
    }
}

impl Tally for Effect {
    fn add(&mut self, name: usize, seat: Seat, amount: i32) {
        self.push(Event { name, seat, amount, place: None });
    }

    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, place: u32) {
        self.push(Event { name, seat, amount, place: Some(place) });
    }

    fn add_item(&mut self, _: usize, _: Seat, _: i32, _: &str) {
        self.has_item = true;
    }
}

pub(super) struct Effects {
    names: Vec<String>,
    seats: usize,
    /// The first is to count nothing.
    all: Numbering<Effect>,
    /// The number of each edge's effect.
    pub(super) of_edge: Vec<u16>,
    /// For each row of counters, what each effect adds to it. They go by name, and then by seat.
    pub(super) amounts: Vec<Vec<[i32; WIDTH]>>,
}

impl Effects {
    /// `None` if these do not fit, or break a limit, which it is for the playing loop to explain.
    pub(super) fn new(
        names: Vec<String>,
        seats: usize,
        all: Numbering<Effect>,
        of_edge: &[u32],
    ) -> Option<Self> {
        let rows = Some((names.len() * seats).div_ceil(WIDTH)).filter(|&rows| rows <= MAX_ROWS)?;
        let of_edge =
            of_edge.iter().map(|&number| number.try_into().ok()).collect::<Option<_>>()?;
        let mut amounts = vec![vec![[0; WIDTH]; all.len()]; rows];
        for (number, Effect { events, has_item }) in all.states().iter().enumerate() {
            if *has_item {
                return None;
            }
            let size: u64 = events.iter().map(|event| u64::from(event.amount.unsigned_abs())).sum();
            for &Event { name, seat, amount, place } in events {
                let is_placed = place.is_none_or(|place| (place as usize) < MAX_TALLY_PLACES);
                if size > MAX_STEP_AMOUNT
                    || name >= names.len()
                    || seat.index() >= seats
                    || !is_placed
                {
                    return None;
                }
                let counter = name * seats + seat.index();
                amounts[counter / WIDTH][number][counter % WIDTH] += amount;
            }
        }
        Some(Self { names, seats, all, of_edge, amounts })
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// Adds the sums by place of some games, in which each effect came so many `times`.
    pub(super) fn add_places(&self, times: &[u32], tallies: &mut Tallies) {
        tallies.declare(&self.names);
        for (Effect { events, .. }, &times) in self.all.states().iter().zip(times) {
            for &Event { name, amount, place, .. } in events {
                if let Some(place) = place {
                    tallies.add_sum_at(name, place, i64::from(amount) * i64::from(times));
                }
            }
        }
    }

    /// Adds the rows of game number `game`, which ended with these `counters`.
    #[inline(always)]
    pub(super) fn add_game(&self, game: u64, counters: &[i32], tallies: &mut Tallies) {
        tallies.add_game(game, self.seats, &counters[..self.names.len() * self.seats]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_counts_an_item_leaves_the_game_to_the_loop() {
        let fits = |count: fn(&mut Effect)| {
            let (mut all, mut effect) = (Numbering::new(Effect::default()), Effect::default());
            count(&mut effect);
            let of_edge = [all.number(effect)];
            Effects::new(vec!["cards".to_owned()], 2, all, &of_edge).is_some()
        };
        assert!(fits(|effect| effect.add(0, Seat::FIRST, 1)));
        assert!(!fits(|effect| effect.add_item(0, Seat::FIRST, 1, "ace")));
    }
}
