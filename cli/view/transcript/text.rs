//! A line a turn, with the picture that follows it if that is wanted.

use std::ops::Range;

use itertools::Itertools;
use ludometer_analysis::text::visible;
use ludometer_rules::{Points, Seat, Sides};
use ludometer_sim::replay::{Action, Detail, Snapshot, Watcher};
use ludometer_sim::{Result, Row};

use super::Games;
use super::narrator::{self, Narrator};
use crate::output::Printer;
use crate::view::wrapped;

pub(crate) fn write_transcript(
    games: &Games<'_>,
    numbers: Range<u64>,
    out: &mut Printer,
) -> Result<()> {
    let (label, setting) = narrator::heading(games.matchup);
    out.push(&wrapped(&format!("{label}: {setting}"), "  "));
    if games.detail == Detail::Pictures {
        out.push(&indented(&games.setup.picture()?));
    }
    for game in numbers {
        out.push(&format!("\nGame {game}\n"));
        let turn = games.setup.start_turns() + 1;
        // Titles remark only on rolls.
        let narrator =
            Narrator::new(games.setup.follower().filter(|_| games.setup.inputs().has_dice()));
        let (detail, sides) = (games.detail, games.setup.sides());
        let mut writer = TurnWriter { out, detail, sides, turn, narrator };
        let replayed = games.runner.replay(games.matchup, game..game + 1, &mut writer);
        writer.end_line();
        out.flush();
        if replayed.is_err() || out.is_closed() {
            return replayed;
        }
    }
    Ok(())
}

struct TurnWriter<'o> {
    out: &'o mut Printer,
    detail: Detail,
    sides: Sides,
    turn: u32,
    narrator: Narrator,
}

impl TurnWriter<'_> {
    fn begin_line(&mut self) {
        if !self.narrator.is_in_line() {
            self.out.push(&format!("{:>5}. ", self.turn));
        }
    }

    fn end_line(&mut self) {
        if self.narrator.is_in_line() {
            self.narrator.end_line();
            self.out.push("\n");
        }
    }
}

impl Watcher for TurnWriter<'_> {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.begin_line();
        self.out.push(&self.narrator.step(seat, action));
        self.out.push(&self.narrator.remark(seat, action));
    }

    fn moved(&mut self, seat: Seat, _: Action<'_>, caption: &str) {
        self.begin_line();
        self.out.push(&self.narrator.tell(seat, "", caption));
    }

    fn took(&mut self, seat: Seat, _: u32, item: &str) {
        self.begin_line();
        self.out.push(&self.narrator.tell(seat, "draws ", item));
    }

    fn shuffled(&mut self, seat: Seat, _: u32, item: &str) {
        self.begin_line();
        self.out.push(&self.narrator.tell(seat, "shuffles ", item));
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

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        self.end_line();
        self.out.push(&(narrator::ending(row, points, self.sides) + "\n"));
    }

    fn is_done(&self) -> bool {
        self.out.is_closed()
    }
}

fn indented(picture: &str) -> String {
    let picture = picture.trim_end().lines().map(visible).join("\n");
    format!("\n{}\n\n", textwrap::indent(&picture, "       "))
}
