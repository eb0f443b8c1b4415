//! The loops over the `games` table give what a group-by gives.

use std::collections::BTreeSet;
use std::io::Cursor;

use itertools::{Itertools, izip};
use ludometer_sim::store::{Folder, Part};
use polars::prelude::{Column, DataFrame, DataType, IdxCa, ParquetReader, SerReader};

use super::*;

use crate::stats::Histogram;
use crate::testing::Played;

/// Wins, draws and unfinished games.
fn played() -> Played {
    Played::new(&["tic-tac-toe", "mu-torere", "corridor-race:players=3"], 20_000, 30)
}

/// The games that share each mix of `keys`, with the first of them, by Polars's own group-by.
fn group_by(folder: &Folder, keys: [&str; 4]) -> DataFrame {
    let read =
        |part: &Part| ParquetReader::new(Cursor::new(part.read().unwrap())).finish().unwrap();
    let games = folder.parts().iter().map(read).reduce(|all, more| all.vstack(&more).unwrap());
    let games = games.unwrap().sort(["game"], Default::default()).unwrap();
    let groups = games.group_by(keys).unwrap();
    let (firsts, sizes): (Vec<_>, Vec<_>) =
        groups.get_groups().iter().map(|it| (it.first(), it.len() as u64)).unzip();
    let mut counts = games.take(&IdxCa::from_vec("".into(), firsts)).unwrap();
    counts.with_column(Column::new("games".into(), sizes)).unwrap();
    counts
}

fn numbers(frame: &DataFrame, name: &str) -> Vec<u64> {
    let column = frame.column(name).unwrap().cast(&DataType::UInt64).unwrap();
    column.u64().unwrap().into_no_null_iter().collect()
}

fn words<'f>(frame: &'f DataFrame, name: &str) -> impl Iterator<Item = Option<&'f str>> {
    frame.column(name).unwrap().str().unwrap().iter()
}

#[test]
fn the_histogram_of_lengths_is_a_group_by() {
    let played = played();
    let counts = group_by(played.folder(), ["matchup", "turns", "winner", "end"]);
    let [matchups, turns, winners, games, firsts] =
        ["matchup", "turns", "winner", "games", "game"].map(|name| numbers(&counts, name));
    let ends = words(&counts, "end").flatten();
    let queried: BTreeSet<_> = izip!(matchups, turns, winners, ends, games, firsts).collect();

    let counted = game_sums(played.folder(), &[20_000; 3]).unwrap();
    let counted = (0..).zip(&counted).flat_map(|(matchup, counts)| {
        counts.lengths().into_iter().map(move |it| {
            let winner = it.finish.ending().winner().map_or(0, |seat| seat.number().into());
            (matchup, it.turns.into(), winner, it.finish.end().word(), it.games, it.first_game)
        })
    });
    assert_eq!(counted.collect::<BTreeSet<_>>(), queried);
    assert_eq!(queried.iter().map(|row| row.3).unique().count(), 3);
}

#[test]
fn the_openings_are_a_group_by() {
    let played = played();
    let counts = group_by(played.folder(), ["matchup", "opening", "winner", "end"]);
    let [matchups, winners, games] = ["matchup", "winner", "games"].map(|it| numbers(&counts, it));
    let rows = izip!(matchups, words(&counts, "opening"), winners, words(&counts, "end"), games);

    let openings = opening_totals(played.folder(), &[0, 1, 2].into()).unwrap();
    assert_eq!(openings.values().map(|it| it.len()).collect_vec(), [9, 2]);
    for (matchup, opening, winner, end, games) in rows.filter(|row| row.1.is_some()) {
        let totals = &openings[&(matchup as usize)][opening.unwrap()];
        let counted = match (winner, end) {
            (0, Some("draw")) => totals.draws,
            (0, _) => totals.unfinished,
            _ => totals.wins[winner as usize - 1],
        };
        assert_eq!(counted, games);
    }
}

#[test]
fn endings_starters_and_rounds_are_group_bys_beside_a_plain_title() {
    let variants =
        ["tic-tac-toe", "contest:players=3,teams=2,toss=true", "contest:players=2,teams=1"];
    let played = Played::new(&variants, 3000, 6);
    let counted = game_sums(played.folder(), &[3000; 3]).unwrap();
    let samples = counted.iter().map(|sums| sums.sample(6)).collect_vec();

    let counts = group_by(played.folder(), ["matchup", "winners", "starter", "end"]);
    let [matchups, winners, starters, games] =
        ["matchup", "winners", "starter", "games"].map(|name| numbers(&counts, name));
    let ends = words(&counts, "end").flatten();
    let queried: BTreeSet<_> = izip!(matchups, winners, starters, ends, games).collect();
    let found = (0..).zip(&samples).flat_map(|(matchup, sample)| {
        sample.totals.finishes().map(move |(it, games)| {
            let [winners, starter] = [it.ending().winners().bits(), it.starter().number()];
            (matchup, winners.into(), starter.into(), it.end().word(), games)
        })
    });
    assert_eq!(found.collect::<BTreeSet<_>>(), queried);
    assert_eq!(queried.iter().map(|row| row.3).unique().count(), 4);

    let counts = group_by(played.folder(), ["matchup", "rounds", "winner", "end"]);
    let [matchups, rounds, games] = ["matchup", "rounds", "games"].map(|it| numbers(&counts, it));
    let rows = izip!(matchups, rounds, games, words(&counts, "end"));
    let rows = rows.filter(|row| row.0 == 1 && row.3 != Some("unfinished"));
    let queried = Histogram::of(rows.map(|(_, rounds, games, _)| (rounds as u32, games)));
    assert_eq!(samples[1].rounds, Some(queried));
}

#[test]
fn an_altered_part_is_refused() {
    let played = played();
    let path = played.folder().parts()[0].path();
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[100] ^= 1;
    std::fs::write(&path, bytes).unwrap();
    let error = opening_totals(played.folder(), &[0, 1, 2].into()).unwrap_err();
    assert!(error.to_string().contains("altered"), "{error}");
}
