//! One game as a page.

use std::ops::Range;
use std::path::Path;

use ludometer_analysis::replay_page::{Position, ReplayPage};
use ludometer_rules::{Points, Seat, Sides};
use ludometer_sim::board::Board;
use ludometer_sim::replay::{Action, Detail, Snapshot, Watcher};
use ludometer_sim::store::atomic::{is_foreign, write_file};
use ludometer_sim::{Error, Result, Row, bail, ensure};

use super::Games;
use super::narrator::{self, Narrator};

/// The words of a turn stop at about this length.
const MAX_TURN_BYTES: usize = 10_000;

pub(crate) fn write_page(games: &Games<'_>, numbers: Range<u64>, file: &Path) -> Result<()> {
    let (setup, game) = (games.setup, numbers.start);
    ensure!(numbers.end == game + 1, "--html shows one game; give --game one number");
    if is_foreign(file, b"<!DOCTYPE html")? {
        bail!("{} is there, and is not a web page; give --html a new file", file.display());
    }
    let board = setup.board()?.filter(Board::is_drawable);
    let page = match &board {
        Some(board) => ReplayPage::new(&Position::Pieces(&board.pieces)),
        None => ReplayPage::new(&Position::Picture(&setup.picture()?)),
    };
    let mut writer = PageWriter {
        page,
        board: board.as_ref(),
        sides: setup.sides(),
        narrator: Narrator::new(setup.follower()),
        turn: setup.start_turns() + 1,
        words: String::new(),
        ending: String::new(),
        fault: None,
    };
    games.runner.replay(games.matchup, numbers, &mut writer)?;
    writer.fault.map_or(Ok(()), Err)?;
    let (label, setting) = narrator::heading(games.matchup);
    let html =
        writer.page.html(label, &format!("Game {game}: {setting}"), writer.board, &writer.ending);
    write_file(file, html.as_bytes()).map(drop)
}

struct PageWriter<'b> {
    page: ReplayPage,
    board: Option<&'b Board>,
    sides: Sides,
    narrator: Narrator,
    turn: u32,
    words: String,
    ending: String,
    /// A piece that is off the board.
    fault: Option<Error>,
}

impl PageWriter<'_> {
    fn tell(&mut self, words: &str) {
        if self.words.len() < MAX_TURN_BYTES {
            self.words += words;
        } else if !self.words.ends_with('…') {
            self.words.push('…');
        }
    }
}

impl Watcher for PageWriter<'_> {
    fn detail(&self) -> Detail {
        if self.board.is_some() { Detail::Steps } else { Detail::Pictures }
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        let words = self.narrator.step(seat, action) + &self.narrator.remark(seat, action);
        self.tell(&words);
    }

    fn moved(&mut self, seat: Seat, _: Action<'_>, caption: &str) {
        let words = self.narrator.tell(seat, "", caption);
        self.tell(&words);
    }

    fn took(&mut self, seat: Seat, _: u32, item: &str) {
        let words = self.narrator.tell(seat, "draws ", item);
        self.tell(&words);
    }

    fn shuffled(&mut self, seat: Seat, _: u32, item: &str) {
        let words = self.narrator.tell(seat, "shuffles ", item);
        self.tell(&words);
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        let words = format!("Turn {}, {}", self.turn, std::mem::take(&mut self.words));
        let words = words.trim_end_matches([',', ' ']);
        self.narrator.end_line();
        self.turn += 1;
        match (self.board.zip(self.narrator.follower.as_ref()), position) {
            _ if self.page.is_cut_short => {}
            (Some((board, follower)), _) => match board.locate(&follower.pieces()) {
                Ok(pieces) => self.page.add_turn(words, &Position::Pieces(&pieces)),
                Err(fault) => self.fault = Some(fault),
            },
            (None, Snapshot::Picture(picture)) => {
                self.page.add_turn(words, &Position::Picture(picture))
            }
            (None, _) => self.page.add_turn(words, &Position::Picture("")),
        }
    }

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        self.ending = narrator::ending(row, points, self.sides);
    }

    fn is_done(&self) -> bool {
        self.fault.is_some()
    }
}
