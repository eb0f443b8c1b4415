//! Random play, a connected group of items at a time.
//!
//! No take spans two groups, and a move that falls in a group is uniform among that group's moves.
//! So each group lasts as many turns as it would alone, independently of the others, and the game's
//! length is their sum. Of the 2²⁵ sets of a 5×5 grid, under 300,000 are groups that differ in shape.

use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::{Removal, Seat};
use rustc_hash::FxHashMap;

use super::sets::{Set, SetMap, foresee, renumbering, takes_within};
use crate::solver::budget::{Budget, Excess};
use crate::solver::outcomes::Outcomes;
use crate::solver::random::Span;

/// On a grid, this many sets take about as much time as one state of a graph.
const SETS_PER_STATE: u64 = 4;
/// A group takes about as much memory as this many.
const STATES_PER_GROUP: u64 = 2;

/// The chance of each number of turns, from 0.
type Lengths = [f64; Set::BITS as usize + 1];

pub(in crate::solver) fn random_play(
    removal: &Removal,
    items: u64,
    to_move: Seat,
    span: Span,
    budget: &mut Budget,
) -> Result<Outcomes, Excess> {
    foresee(items, SETS_PER_STATE, SETS_PER_STATE * size_of::<u32>() as u64, budget)?;
    let renumbered = renumbering(items);
    let takes = takes_within(removal, items, &renumbered);
    let mut groups = Groups {
        neighbours: neighbours(&takes),
        symmetries: symmetries(removal, items, &renumbered),
        takes: &takes,
        known: FxHashMap::default(),
        chances: Vec::new(),
    };
    let mut chances: Lengths = [0.0; _];
    groups.add_lengths(renumbered.of(items), &mut chances, budget)?;

    let (mut outcomes, starter) =
        (Outcomes::new(span.sides, true), span.starter.unwrap_or(to_move));
    for (more, chance) in (0..).zip(chances).filter(|&(_, chance)| chance > 0.0) {
        let mover_takes_last = more % 2 == 1;
        let winner =
            if mover_takes_last == removal.last_wins { to_move } else { to_move.opponent() };
        match span.start_turns + more {
            turns if turns > span.max_turns => outcomes.unfinished += chance,
            turns => outcomes.add(turns, span.sides.win(winner).into(), starter, chance),
        }
    }
    Ok(outcomes)
}

/// Links items so that every take is connected in itself. Fewer links make smaller groups, so the
/// ends of a run are not linked if it is connected through its pairs.
fn neighbours(takes: &[Set]) -> SetMap<4> {
    let link = |takes: &[Set]| {
        SetMap::new(|item| {
            let holding = takes.iter().filter(|&take| take >> item & 1 == 1);
            holding.fold(0, |union, take| union | take) & !(1 << item)
        })
    };
    let mut links = takes.iter().copied().filter(|take| take.count_ones() == 2).collect_vec();
    let by_pairs = link(&links);
    links.extend(takes.iter().filter(|&&take| first_group(take, &by_pairs) != take));
    link(&links)
}

/// The group that holds the lowest item of `set`.
#[inline]
fn first_group(set: Set, neighbours: &SetMap<4>) -> Set {
    let mut group = set & set.wrapping_neg();
    loop {
        let grown = group | neighbours.of(group) & set;
        if grown == group || grown == set {
            return grown;
        }
        group = grown;
    }
}

/// The symmetries that the start still has, on its renumbered items.
fn symmetries(removal: &Removal, items: u64, renumbered: &SetMap<8>) -> Vec<SetMap<4>> {
    let places = (0..64).filter(|place| items >> place & 1 == 1).collect_vec();
    let maps = removal.symmetries.iter().map(|images| {
        SetMap::new(|item| {
            places.get(item).map_or(0, |&place| renumbered.of(1_u64 << images[place]))
        })
    });
    let all = renumbered.of(items);
    maps.filter(|map| map.of(all) == all).collect()
}

struct Groups<'a> {
    takes: &'a [Set],
    neighbours: SetMap<4>,
    symmetries: Vec<SetMap<4>>,
    /// Where the lengths of a group begin in `chances`, by the least of its images.
    known: FxHashMap<Set, usize>,
    chances: Vec<f64>,
}

impl Groups<'_> {
    /// Adds the chance of each length of the game on `set` to `sum`.
    fn add_lengths(
        &mut self,
        mut set: Set,
        sum: &mut [f64],
        budget: &mut Budget,
    ) -> Result<(), Excess> {
        // A lone item takes exactly one turn.
        let lone = set & !self.neighbours.of(set);
        let sum = &mut sum[lone.count_ones() as usize..];
        set ^= lone;
        if set == 0 {
            sum[0] += 1.0;
            return Ok(());
        }
        let group = first_group(set, &self.neighbours);
        let place = self.lengths_of(group, budget)?;
        if group == set {
            add_scaled(sum, 1.0, &self.chances[place]);
            return Ok(());
        }
        let mut others: Lengths = [0.0; _];
        self.add_lengths(set ^ group, &mut others, budget)?;
        for turns in 1..=(set ^ group).count_ones() as usize {
            add_scaled(&mut sum[turns..], others[turns], &self.chances[place.clone()]);
        }
        Ok(())
    }

    /// Where the lengths of the game on `group` lie in `chances`.
    fn lengths_of(&mut self, group: Set, budget: &mut Budget) -> Result<Range<usize>, Excess> {
        let group = self.symmetries.iter().map(|map| map.of(group)).fold(group, Set::min);
        let size = group.count_ones() as usize + 1;
        if let Some(&first) = self.known.get(&group) {
            return Ok(first..first + size);
        }
        budget.spend_states(STATES_PER_GROUP)?;
        let (mut sum, mut moves): (Lengths, _) = ([0.0; _], 0.0);
        for take in self.takes.iter().filter(|&take| take & !group == 0) {
            self.add_lengths(group ^ take, &mut sum[1..], budget)?;
            moves += 1.0;
        }
        let first = self.chances.len();
        self.chances.extend(sum[..size].iter().map(|sum| sum / moves));
        self.known.insert(group, first);
        Ok(first..first + size)
    }
}

#[inline]
fn add_scaled(sums: &mut [f64], scale: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_parts_a_run_unless_a_take_needs_no_pairs() {
        let row = neighbours(&[0b001, 0b010, 0b100, 0b011, 0b110, 0b111]);
        assert_eq!([0b101, 0b111].map(|set| first_group(set, &row)), [0b001, 0b111]);
        let triple = neighbours(&[0b001, 0b010, 0b100, 0b111]);
        assert_eq!(first_group(0b111, &triple), 0b111);
    }
}
