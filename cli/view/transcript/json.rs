//! Games as one JSON document.
//!
//! A game's steps go straight out. Its boards follow them, and wait in a temporary file if they are many.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::ops::Range;

use itertools::Itertools;
use ludometer_analysis::text::json_document;
use ludometer_rules::{Points, Seat};
use ludometer_sim::replay::{Action, Detail, Snapshot, Watcher};
use ludometer_sim::study::Matchup;
use ludometer_sim::{Error, Result, Row};
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use super::Games;
use crate::output::Printer;

/// The most that memory holds of a game's boards, and of what it prints.
const MAX_HELD_BYTES: usize = 1 << 20;

/// The document is whole even if a game fails. That game then has its steps so far, and no result.
pub(crate) fn write_json_transcript(
    games: &Games<'_>,
    numbers: Range<u64>,
    out: &mut Printer,
) -> Result<()> {
    let Matchup { variant, bots, teams, seed, .. } = games.matchup;
    let openings = games.setup.openings()?;
    let mut fields = json!({ "variant": variant, "bots": bots, "teams": teams, "seed": seed });
    if let Some(after) = &games.setup.start().after {
        fields["after"] = json!(after);
    }
    fields["games"] = json!([]);
    let document = json_document(&fields);
    let (head, tail) = document.rsplit_once("[]").unwrap_or_default();
    out.push(&format!("{head}["));
    let mut outcome = Ok(());
    for game in numbers.clone() {
        out.push(if game == numbers.start { "\n    " } else { ",\n    " });
        outcome = write_game(games, game, &openings, out);
        if outcome.is_err() || out.is_closed() {
            break;
        }
    }
    out.push(&format!("\n  ]{tail}"));
    outcome
}

fn write_game(games: &Games<'_>, game: u64, openings: &[String], out: &mut Printer) -> Result<()> {
    out.push(&format!("{{\"game\":{game},\"steps\":["));
    let boards =
        (games.detail == Detail::Pictures).then(|| Ok(SpooledTempFile::new(MAX_HELD_BYTES)));
    let mut writer = GameWriter { out, boards, held: Held::default() };
    let outcome = games.runner.replay(games.matchup, game..game + 1, &mut writer);
    let GameWriter { boards, held: Held { row, points, printed, bot_seeds, .. }, .. } = writer;
    let copied = boards.map_or(Ok(()), |boards| write_boards(boards?, out));
    out.push("]");
    let fields = [
        ("winner", json!(row.map(|row| row.winner()))),
        ("end", json!(row.map(|row| row.end()))),
        ("turns", json!(row.map(|row| row.turns))),
        ("opening", json!(row.and_then(|row| openings.get(row.opening as usize)))),
        (
            "winners",
            json!(row.map(|it| it.ending.winners().iter().map(Seat::number).collect_vec())),
        ),
        ("starter", json!(row.map(|row| row.starter.number()))),
        ("rounds", json!(row.map(|row| row.rounds(games.setup.seats())))),
        ("points", json!(points)),
    ];
    let lists = [("printed", printed), ("bot_seeds", bot_seeds)].into_iter();
    let lists = lists.filter(|(_, list)| !list.is_empty()).map(|(name, list)| (name, list.into()));
    for (name, value) in fields.into_iter().chain(lists) {
        out.push(&format!(",\"{name}\":{value}"));
    }
    out.push("}");
    outcome.and(copied.map_err(|cause| Error::io("write in", &std::env::temp_dir(), &cause)))
}

fn write_boards(mut boards: SpooledTempFile, out: &mut Printer) -> io::Result<()> {
    out.push("],\"boards\":[");
    boards.rewind()?;
    for (place, board) in BufReader::new(boards).lines().enumerate() {
        out.push(&format!("{}{}", if place == 0 { "" } else { "," }, board?));
    }
    Ok(())
}

struct GameWriter<'o> {
    out: &'o mut Printer,
    /// A line of JSON for each, if they are wanted.
    boards: Option<io::Result<SpooledTempFile>>,
    held: Held,
}

/// What is kept of a game until its steps are out.
#[derive(Default)]
struct Held {
    row: Option<Row>,
    points: Option<Points>,
    /// The first lines that Python printed, and their bytes.
    printed: Vec<Value>,
    printed_bytes: usize,
    steps: u64,
    /// What `rules.play` needs in order to ask users' bots as they were asked.
    bot_seeds: Vec<Value>,
}

impl Watcher for GameWriter<'_> {
    fn detail(&self) -> Detail {
        if self.boards.is_some() { Detail::Pictures } else { Detail::Steps }
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        let comma = if self.held.steps == 0 { "" } else { "," };
        self.out.push(&format!("{comma}{}", action.json(seat)));
        self.held.steps += 1;
    }

    fn consulted(&mut self, seed: u64) {
        self.held.bot_seeds.push(json!({ "step": self.held.steps, "seed": seed.to_string() }));
    }

    fn printed(&mut self, line: &str) {
        self.held.printed_bytes += line.len() + 1;
        if self.held.printed_bytes <= MAX_HELD_BYTES {
            self.held.printed.push(line.into());
        }
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        if let (Snapshot::Picture(picture), Some(Ok(boards))) = (position, &mut self.boards)
            && let Err(cause) = boards.write_all(format!("{}\n", json!(picture)).as_bytes())
        {
            self.boards = Some(Err(cause));
        }
    }

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        (self.held.row, self.held.points) = (Some(row), points);
    }

    fn is_done(&self) -> bool {
        self.out.is_closed()
    }
}
