//! Games as one JSON document.
//!
//! A game's result comes before its steps, which are therefore held back. If they are too many to
//! hold, the game is played again and they go straight out.

use std::ops::Range;

use itertools::Itertools;
use ludometer_analysis::text::json_document;
use ludometer_rules::{Points, Seat};
use ludometer_sim::replay::{Action, Detail, Snapshot, Watcher};
use ludometer_sim::study::Matchup;
use ludometer_sim::{Result, Row};
use serde_json::{Value, json};

use super::Games;
use crate::output::Printer;

/// The most that is held back of one list.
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
    let replay = |watcher: &mut GameWriter<'_>| (games.replay)(game..game + 1, watcher);
    let mut held =
        GameWriter::new(games.detail, List::Held(String::new()), List::Held(String::new()));
    let outcome = replay(&mut held);
    let fields = json!({
        "game": game,
        "winner": held.row.map(|row| row.winner()),
        "end": held.row.map(|row| row.end()),
        "turns": held.row.map(|row| row.turns),
        "opening": held.row.and_then(|row| openings.get(row.opening as usize)),
        "winners": held.row.map(|row| row.ending.winners().iter().map(Seat::number).collect_vec()),
        "starter": held.row.map(|row| row.starter.number()),
        "rounds": held.row.map(|row| row.rounds(games.setup.seats())),
        "points": held.points,
    });
    out.push(fields.to_string().trim_end_matches('}'));

    // A failure in a second pass is that of the first.
    out.push(",\"steps\":[");
    match &held.steps {
        List::Held(steps) => out.push(steps),
        _ => _ = replay(&mut GameWriter::new(Detail::Steps, List::printed(out), List::Dropped)),
    }
    if games.detail == Detail::Pictures {
        out.push("],\"boards\":[");
        match &held.boards {
            List::Held(boards) => out.push(boards),
            _ => _ = replay(&mut GameWriter::new(games.detail, List::Dropped, List::printed(out))),
        }
    }
    out.push("]");
    if !held.printed.is_empty() {
        out.push(&format!(",\"printed\":{}", json!(held.printed)));
    }
    if !held.bot_seeds.is_empty() {
        out.push(&format!(",\"bot_seeds\":{}", json!(held.bot_seeds)));
    }
    out.push("}");
    outcome
}

/// Where the items of a JSON list go.
enum List<'o> {
    Held(String),
    Printed { out: &'o mut Printer, is_empty: bool },
    Dropped,
}

impl<'o> List<'o> {
    fn printed(out: &'o mut Printer) -> Self {
        Self::Printed { out, is_empty: true }
    }

    fn push(&mut self, item: impl FnOnce() -> Value) {
        let encoded = |is_first: bool| format!("{}{}", if is_first { "" } else { "," }, item());
        match self {
            Self::Held(text) if text.len() > MAX_HELD_BYTES => *self = Self::Dropped,
            Self::Held(text) => text.push_str(&encoded(text.is_empty())),
            Self::Printed { out, is_empty } => out.push(&encoded(std::mem::take(is_empty))),
            Self::Dropped => {}
        }
    }

    fn is_closed(&self) -> bool {
        matches!(self, Self::Printed { out, .. } if out.is_closed())
    }
}

struct GameWriter<'o> {
    detail: Detail,
    steps: List<'o>,
    boards: List<'o>,
    row: Option<Row>,
    points: Option<Points>,
    /// The first lines that Python printed, and their bytes.
    printed: Vec<String>,
    printed_bytes: usize,
    steps_made: u64,
    /// What `rules.play` needs in order to ask users' bots as they were asked.
    bot_seeds: Vec<Value>,
}

impl<'o> GameWriter<'o> {
    fn new(detail: Detail, steps: List<'o>, boards: List<'o>) -> Self {
        Self {
            detail,
            steps,
            boards,
            row: None,
            points: None,
            printed: Vec::new(),
            printed_bytes: 0,
            steps_made: 0,
            bot_seeds: Vec::new(),
        }
    }
}

impl Watcher for GameWriter<'_> {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.steps.push(|| action.json(seat));
        self.steps_made += 1;
    }

    fn consulted(&mut self, seed: u64) {
        self.bot_seeds.push(json!({ "step": self.steps_made, "seed": seed.to_string() }));
    }

    fn printed(&mut self, line: &str) {
        self.printed_bytes += line.len() + 1;
        if self.printed_bytes <= MAX_HELD_BYTES {
            self.printed.push(line.to_owned());
        }
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        if let Snapshot::Picture(picture) = position {
            self.boards.push(|| picture.into());
        }
    }

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        (self.row, self.points) = (Some(row), points);
    }

    fn is_done(&self) -> bool {
        self.steps.is_closed() || self.boards.is_closed()
    }
}
