//! One game as a page.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use ludometer_analysis::replay_page::{Position, ReplayPage};
use ludometer_rules::{Points, Seat, Sides};
use ludometer_sim::board::Board;
use ludometer_sim::replay::{Action, Detail, Snapshot, Watcher};
use ludometer_sim::store::atomic::write_file;
use ludometer_sim::{Error, Result, Row};

use super::Games;
use super::narrator::{self, Narrator};

/// The words of a turn stop at about this length.
const MAX_TURN_BYTES: usize = 10_000;

pub(crate) fn write_page(games: &Games<'_>, numbers: Range<u64>, file: &Path) -> Result<()> {
    let (setup, game) = (games.setup, numbers.start);
    if numbers.end != game + 1 {
        return Err(Error::input("--html shows one game; give --game one number"));
    }
    refuse_foreign(file)?;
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

/// A page replaces no file but another page, so a slip cannot cost a rule file or a board.
fn refuse_foreign(file: &Path) -> Result<()> {
    const PAGE_START: &[u8] = b"<!DOCTYPE html";
    let mut start = Vec::new();
    if file.is_file() {
        let read = File::open(file)
            .and_then(|it| it.take(PAGE_START.len() as u64).read_to_end(&mut start));
        read.map_err(|cause| Error::io("read", file, &cause))?;
    }
    if start.is_empty() || start.eq_ignore_ascii_case(PAGE_START) {
        return Ok(());
    }
    let file = file.display();
    Err(Error::input(format!("{file} is there, and is not a web page; give --html a new file")))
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
            _ if self.page.is_cut_short() => {}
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
