//! Counts of games as a baseline spells them: words of the form `WHAT:GAMES`.

use std::fmt::Display;

use itertools::Itertools;
use ludometer_rules::{End, Ending, Seat, Seats, Sides};

use crate::stats::{Finish, Histogram, Totals};

/// As `TURNS:GAMES`, or `ROUNDS:GAMES`.
pub(super) fn spell_lengths(lengths: &Histogram) -> String {
    spell(lengths.counts())
}

/// `None` unless they are the lengths of so many `games`.
pub(super) fn parse_lengths(text: &str, games: u64) -> Option<Histogram> {
    let counts = parse(text, games, |length| length.parse().ok())?;
    Some(Histogram::of(counts.into_iter()))
}

/// As `END,WINNERS,STARTER:GAMES`, in the terms of the `games` table.
pub(super) fn spell_finishes(totals: &Totals) -> String {
    spell(totals.finishes().map(|(it, games)| {
        (format!("{},{},{}", it.end().word(), it.ending().winners().bits(), it.starter()), games)
    }))
}

/// `None` unless so many `games` between these `sides` can have finished so.
pub(super) fn parse_finishes(text: &str, games: u64, sides: Sides) -> Option<Totals> {
    let counts = parse(text, games, |finish| {
        let [end, winners, starter] = finish.split(',').collect_array()?;
        let end = End::ALL.into_iter().find(|it| it.word() == end)?;
        let ending = Ending::new(end, Seats::from_bits(winners.parse().ok()?));
        let starter = Seat::all(sides.seats()).find(|it| it.to_string() == starter)?;
        (sides.allows(ending) || ending == Ending::UNFINISHED).then(|| Finish::new(ending, starter))
    })?;
    Some(Totals::of(sides, counts))
}

fn spell(counts: impl Iterator<Item = (impl Display, u64)>) -> String {
    counts.map(|(what, games)| format!("{what}:{games}")).join(" ")
}

fn parse<T>(text: &str, total: u64, read: impl Fn(&str) -> Option<T>) -> Option<Vec<(T, u64)>> {
    let counts = text.split_whitespace().map(|count| {
        let (what, games) = count.split_once(':')?;
        Some((read(what)?, games.parse().ok()?))
    });
    let counts: Vec<(T, u64)> = counts.collect::<Option<_>>()?;
    (counts.iter().try_fold(0, |sum: u64, it| sum.checked_add(it.1))? == total).then_some(counts)
}
