//! A line a turn, with the picture that follows it if that is wanted.

use std::ops::Range;

use itertools::Itertools;
use ludometer_analysis::text::counted;
use ludometer_analysis::text::visible;
use ludometer_rules::Seat;
use ludometer_sim::replay::{Action, Detail, Snapshot, Watcher};
use ludometer_sim::study::Matchup;
use ludometer_sim::{End, Result, Row};

use super::Games;
use crate::output::Printer;
use crate::view::wrapped;

pub(crate) fn write_transcript(
    games: &Games<'_>,
    numbers: Range<u64>,
    out: &mut Printer,
) -> Result<()> {
    let Matchup { bots, seed, start, .. } = games.matchup;
    let position = start.position.iter().map(|position| format!(", from {position}"));
    let after = start.after.iter().map(|moves| format!(", after {moves}"));
    let (bots, start) = (bots.iter().join(" vs "), position.chain(after).join(""));
    let label = &games.matchup.label;
    let label = label.strip_suffix(&format!(", {}", games.matchup.lineup())).unwrap_or(label);
    out.push(&wrapped(&format!("{label}: {bots}, seed {seed}{start}"), "  "));
    if games.detail == Detail::Pictures {
        out.push(&indented(&games.setup.picture()?));
    }
    for game in numbers {
        out.push(&format!("\nGame {game}\n"));
        let turn = games.setup.start_turns() + 1;
        let mut writer = TurnWriter { out, detail: games.detail, turn, last_step: None };
        let replayed = (games.replay)(game..game + 1, &mut writer);
        writer.end_line();
        out.flush();
        if replayed.is_err() || out.is_closed() {
            return replayed;
        }
    }
    Ok(())
}

/// Tells a run of dice, or of moves, at once: `rolls 6, 0-1, rolls 3 2`.
struct TurnWriter<'o> {
    out: &'o mut Printer,
    detail: Detail,
    turn: u32,
    /// Who made the line's last step, and its verb; `None` between lines.
    last_step: Option<(Seat, &'static str)>,
}

impl TurnWriter<'_> {
    fn tell(&mut self, seat: Seat, verb: &'static str, object: &str) {
        self.out.push(&match self.last_step.replace((seat, verb)) {
            None => format!("{:>5}. seat {seat}: {verb}", self.turn),
            Some(last) if last == (seat, verb) => " ".to_owned(),
            Some((last_seat, _)) if last_seat == seat => format!(", {verb}"),
            Some(_) => format!("; seat {seat}: {verb}"),
        });
        self.out.push(&visible(object));
    }

    fn end_line(&mut self) {
        if self.last_step.take().is_some() {
            self.out.push("\n");
        }
    }
}

impl Watcher for TurnWriter<'_> {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        match action {
            Action::Move { notation, .. } => self.tell(seat, "", notation),
            Action::Roll(face) => self.tell(seat, "rolls ", &face.to_string()),
        }
    }

    fn took(&mut self, seat: Seat, _: u32, item: &str) {
        self.tell(seat, "draws ", item);
    }

    fn printed(&mut self, line: &str) {
        self.end_line();
        self.out.push(&format!("     | {}\n", visible(line)));
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        self.end_line();
        self.turn += 1;
        if let Snapshot::Picture(picture) = position {
            self.out.push(&indented(picture));
        }
    }

    fn game_ended(&mut self, _: u64, row: Row) {
        self.end_line();
        let turns = counted(row.turns.into(), "turn");
        self.out.push(&match row.end {
            End::Win => format!("Seat {} wins after {turns}.\n", row.winner),
            End::Draw => format!("A draw after {turns}.\n"),
            End::Unfinished => format!("Unfinished after {turns}.\n"),
        });
    }

    fn is_done(&self) -> bool {
        self.out.is_closed()
    }
}

fn indented(picture: &str) -> String {
    let picture = picture.trim_end().lines().map(visible).join("\n");
    format!("\n{}\n\n", textwrap::indent(&picture, "       "))
}
