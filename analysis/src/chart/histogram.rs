//! Game lengths, stacked by outcome.

use std::collections::{BTreeMap, BTreeSet};

use super::bars::Bars;
use super::colour::{self, Colour};
use super::data::Csv;
use super::legend::{self, Symbol};
use super::sheet::Sheet;
use crate::text::{count, counted};

/// The share of games at each length.
#[derive(Clone, Debug)]
pub(crate) struct Histogram {
    /// What the shares are of: all the games, drawn or not.
    pub games: u64,
    /// The turns in a round.
    pub seats: usize,
    /// From the bottom up.
    pub stacks: Vec<Stack>,
    /// The exact chance of each length; empty if unknown.
    pub exact: BTreeMap<u32, f64>,
}

/// The games that ended one way.
#[derive(Clone, Debug)]
pub(crate) struct Stack {
    pub label: String,
    pub tint: Tint,
    /// How many games had each length.
    pub counts: BTreeMap<u32, u64>,
}

/// The kind of result, which picks a stack's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    /// By the side of this seat, from 0.
    Win(usize),
    JointWin,
    LeadersDraw,
    Draw,
    Loss,
}

impl Stack {
    fn colour(&self) -> Colour {
        match self.tint {
            Tint::Win(seat) => colour::SEATS[seat],
            Tint::JointWin => colour::SHARED,
            Tint::LeadersDraw => colour::SOFT_INK,
            Tint::Draw => colour::NEUTRAL,
            Tint::Loss => colour::SERIES[1],
        }
    }
}

/// Equal ranges of lengths, side by side.
struct Bins {
    first: u64,
    width: u64,
    count: usize,
}

impl Bins {
    /// The first length past the bins.
    fn end(&self) -> u64 {
        self.first + self.width * self.count as u64
    }

    fn totals(&self, amounts: impl Iterator<Item = (u32, f64)>) -> Vec<f64> {
        let mut totals = vec![0.0; self.count];
        for (turns, amount) in amounts {
            if (self.first..self.end()).contains(&turns.into()) {
                totals[((u64::from(turns) - self.first) / self.width) as usize] += amount;
            }
        }
        totals
    }
}

impl Histogram {
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let lengths = self.lengths();
        let bins = self.bins(&lengths);
        self.draw_legend(sheet);
        let across = match bins.width {
            1 => "Length (turns)".to_owned(),
            width => format!("Length (turns; {} to a bar)", count(width)),
        };
        let bars = Bars {
            // A bar of one length stands on its tick.
            start: bins.first as f64 - 0.5,
            width: bins.width as f64,
            count: bins.count,
            least_step: 1.0,
            layers: self.stacks.iter().map(|it| (it.colour(), self.shares(it, &bins))).collect(),
            exact: bins.totals(self.exact.iter().map(|(&turns, &chance)| (turns, chance))),
            across: &across,
            up: "Share of games",
        };
        bars.draw(sheet);
        note_tail(sheet, &lengths, &bins);
    }

    fn draw_legend(&self, sheet: &mut Sheet) {
        let stacks = self.stacks.iter().filter(|stack| !stack.counts.is_empty());
        let mut entries: Vec<_> =
            stacks.map(|it| (Symbol::Swatch(it.colour()), &*it.label)).collect();
        if !self.exact.is_empty() {
            entries.push((Symbol::Diamond, "Exact"));
        }
        legend::draw(sheet, &entries);
    }

    /// How many games had each length, whatever their outcome.
    fn lengths(&self) -> BTreeMap<u32, u64> {
        let mut lengths = BTreeMap::new();
        for (&turns, games) in self.stacks.iter().flat_map(|stack| &stack.counts) {
            *lengths.entry(turns).or_default() += games;
        }
        lengths
    }

    /// Bins for all the games, or all but the longest thousandth if those would squeeze the rest.
    fn bins(&self, lengths: &BTreeMap<u32, u64>) -> Bins {
        const MAX_BARS: u64 = 64;
        let turns = |entry: Option<(&u32, &u64)>| entry.map_or(0, |(&turns, _)| u64::from(turns));
        let (first, longest) = (turns(lengths.first_key_value()), turns(lengths.last_key_value()));
        let mut spare = lengths.values().sum::<u64>() / 1000;
        let bulk = turns(lengths.iter().rev().find(|&(_, &games)| {
            let is_kept = games > spare;
            spare = spare.saturating_sub(games);
            is_kept
        }));
        let span = 1 + if longest - first < 30 { longest } else { bulk } - first;
        // A bar holds whole rounds, or it would favour the seats whose turns it held more of.
        let width = if span <= MAX_BARS {
            1
        } else {
            span.div_ceil(MAX_BARS).next_multiple_of(self.seats as u64)
        };
        Bins { first, width, count: span.div_ceil(width) as usize }
    }

    fn shares(&self, stack: &Stack, bins: &Bins) -> Vec<f64> {
        let all = self.games.max(1) as f64;
        bins.totals(stack.counts.iter().map(|(&turns, &games)| (turns, games as f64 / all)))
    }

    pub(super) fn csv(&self) -> Csv {
        let outcomes = self.stacks.iter().map(|stack| &*stack.label);
        let mut csv = Csv::new(["turns"].into_iter().chain(outcomes).chain(["share", "exact"]));
        let lengths = self.lengths();
        let longest = lengths.keys().next_back().copied().unwrap_or(0);
        let possible = self.exact.range(..=longest).map(|(turns, _)| turns);
        for turns in lengths.keys().chain(possible).collect::<BTreeSet<_>>() {
            let games = |counts: &BTreeMap<u32, u64>| counts.get(turns).map_or(0.0, |&n| n as f64);
            csv.numbers([f64::from(*turns)])
                .numbers(self.stacks.iter().map(|it| games(&it.counts)));
            let share = games(&lengths) / self.games.max(1) as f64;
            csv.numbers([Some(share), self.exact.get(turns).copied()]).end_row();
        }
        csv
    }
}

fn note_tail(sheet: &mut Sheet, lengths: &BTreeMap<u32, u64>, bins: &Bins) {
    let tail = lengths.iter().filter(|&(&turns, _)| u64::from(turns) >= bins.end());
    if let Some((&longest, _)) = tail.clone().next_back() {
        let games = counted(tail.map(|(_, games)| games).sum(), "longer game");
        let longest = count(longest.into());
        sheet.note(&format!("Not drawn: {games}, of up to {longest} turns."));
    }
}
