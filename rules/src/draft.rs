//! A variant on its way from text to a checked game.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use crate::board::{BoardOption, BoardReader, Contents, Reading};
use crate::options::{Declaration, Kind, Options, Value};
use crate::text::{Phrase, quoted, same_name, unknown};
use crate::title::BOARD;
use crate::{Amendments, Error, Game, Host, Seat, Spec, Title, Variant};

type Values = BTreeMap<String, Value>;
type SeatCounter = dyn Fn(&Options) -> Result<usize, Error> + Send + Sync;

/// A title with some options set, which need not make a game until it is [finished](Self::finish).
///
/// An option that is set by name outranks the board file, which outranks the preset.
#[derive(Clone)]
pub struct Draft {
    spec: Arc<Spec>,
    count_seats: Arc<SeatCounter>,
    preset: Values,
    board: Option<Arc<BoardFile>>,
    named: Values,
}

impl Draft {
    /// The defaults of a title. `count_seats` gives the players of the game that some options make,
    /// or says why they make none.
    pub fn new(
        spec: Spec,
        count_seats: impl Fn(&Options) -> Result<usize, Error> + Send + Sync + 'static,
    ) -> Self {
        let (spec, count_seats) = (Arc::new(spec.with_amendments()), Arc::new(count_seats));
        Self { spec, count_seats, preset: Values::new(), board: None, named: Values::new() }
    }

    /// The players of the game that `options` make of title `T`.
    pub fn count_seats<T: Title>(options: &Options) -> Result<usize, Error> {
        T::build(options, CountSeats)
    }

    /// The title.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Applies the preset and the settings of `phrase`.
    pub fn apply(&mut self, phrase: &Phrase<'_>, boards: &dyn BoardReader) -> Result<(), Error> {
        if let Some(name) = phrase.word {
            self.preset = self.spec.preset_values(self.spec.find_preset(name)?)?;
        }
        let mut settings = phrase.settings.iter();
        settings.try_for_each(|(key, text)| self.set(key, text, boards))
    }

    /// Sets the option `key` to the value written in `text`.
    pub fn set(&mut self, key: &str, text: &str, boards: &dyn BoardReader) -> Result<(), Error> {
        let option = self.spec.find_option(key)?;
        match &option.kind {
            Kind::Board { own, .. } if same_name(own, text) => self.board = None,
            Kind::Board { .. } => {
                // The board's own parts come first, since a spreadsheet's table is the first list.
                let others = self.spec.options.iter().filter(|other| other.name != option.name);
                let mut keys: Vec<_> = others.collect();
                keys.sort_by_key(|key| !self.spec.is_part_of_board(&key.name));
                self.board = Some(Arc::new(BoardFile::read(text.trim(), &keys, boards)?));
            }
            _ => {
                self.named.insert(option.name.clone(), option.parse(text)?);
            }
        }
        Ok(())
    }

    /// Checks that the options make a game.
    pub fn finish(&self) -> Result<Variant, Error> {
        let defaults = self.spec.options.iter();
        let mut values: Values = defaults.map(|o| (o.name.clone(), o.default.clone())).collect();
        values.extend(self.preset.clone());
        values.extend(self.board.iter().flat_map(|board| board.values.clone()));
        values.extend(self.named.clone());

        let mut options = Options(values);
        let seats = (self.count_seats)(&options).map_err(|error| self.locate(error).no_game())?;
        if !(1..=Seat::LIMIT).contains(&seats) {
            let message = format!("a game has 1 to {} players, not {seats}", Seat::LIMIT);
            return Err(Error::new(message).no_game());
        }
        if seats != 2 && Amendments::of(&self.spec.options, &options).pie {
            let has_players = self.spec.find_option("players").is_ok();
            let remedy = if has_players { "add players=2, or leave" } else { "leave" };
            let message = format!(
                "`pie` swaps two sides, so it needs two players, not {seats}; {remedy} `pie` out"
            );
            return Err(Error::new(message).within(&self.spec.name).no_game());
        }
        if let Some(board) = &self.board {
            let given = [&self.preset, &board.values, &self.named];
            let is_given = |key: &str| given.iter().any(|values| values.contains_key(key));
            (self.spec.check_board_file)(&options, &is_given)
                .map_err(|it| it.within(&board.path))?;
        }
        // Sorting comes last, so that a fault is traced to its item as the user wrote it.
        for Declaration { name, kind, .. } in &self.spec.options {
            options.0.entry(name.clone()).and_modify(|value| kind.make_canonical(value));
        }
        // The option `board` says so if the board is not the title's own, however it was given.
        let mut parts = self.spec.options.iter().filter(|it| self.spec.is_part_of_board(&it.name));
        if parts.any(|part| options.0[&part.name] != part.default) {
            options.0.insert(BOARD.to_owned(), Value::Word("custom".to_owned()));
        }
        let reading = self.board.as_ref().map(|board| board.reading(&self.spec, &options));
        Ok(Variant { spec: Arc::clone(&self.spec), options, seats, reading })
    }

    /// Names the file and line of a fault in a board file, and otherwise the title.
    fn locate(&self, error: Error) -> Error {
        let blamed = error.option.filter(|&key| !self.named.contains_key(key));
        match (&self.board, blamed) {
            (Some(board), Some(key)) => match board.entries.get(key) {
                Some(entry) => at_line(error, &board.path, entry),
                None => {
                    error.within(format!("{} sets no `{key}`, so it is the default", board.path))
                }
            },
            _ => error.within(&self.spec.name),
        }
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draft").field("title", &self.spec.name).finish_non_exhaustive()
    }
}

/// The options that a file sets, with the lines on which it does.
#[derive(Debug)]
struct BoardFile {
    /// As it was written.
    path: String,
    found_at: PathBuf,
    warnings: Vec<String>,
    values: Values,
    entries: BTreeMap<String, BoardOption>,
}

impl BoardFile {
    fn read(
        path: &str,
        declared: &[&Declaration],
        boards: &dyn BoardReader,
    ) -> Result<Self, Error> {
        let (mut values, mut entries) = (Values::new(), BTreeMap::new());
        let Contents { path: found_at, options, warnings } = boards.read(path, declared)?;
        for entry in options {
            let located = |error| at_line(error, path, &entry);
            let Some(option) = declared.iter().find(|it| same_name(&it.name, &entry.key)) else {
                let known = declared.iter().map(|option| option.name.as_str());
                return Err(located(Error::new(unknown("key", &entry.key, known))));
            };
            let rows = entry.rows.iter();
            let rows: Vec<Vec<&str>> =
                rows.map(|row| row.cells.iter().map(String::as_str).collect()).collect();
            let value = option.kind.read(&rows).map_err(|e| located(e.within(&option.name)))?;
            if values.insert(option.name.clone(), value).is_some() {
                let message = format!("{} is set twice; keep one", quoted(&entry.key));
                return Err(located(Error::new(message)));
            }
            entries.insert(option.name.clone(), entry);
        }
        Ok(Self { path: path.to_owned(), found_at, warnings, values, entries })
    }

    /// The board that `options` make, and whatever else of this file's they have kept.
    fn reading(&self, spec: &Spec, options: &Options) -> Reading {
        let is_described = |key: &str| spec.describe_board.is_some() && spec.is_part_of_board(key);
        let kept = self.values.keys().filter(|key| !is_described(key));
        let others = kept
            .map(|key| format!("{key}={}", quoted(&options.0[key].to_string()).trim_matches('`')));
        let board = spec.describe_board.map(|describe| describe(options));
        let summary = format!("{}: {}", self.path, board.into_iter().chain(others).join(", "));
        Reading { path: self.found_at.clone(), summary, warnings: self.warnings.clone() }
    }
}

fn at_line(error: Error, path: &str, entry: &BoardOption) -> Error {
    let row = error.item.and_then(|item| entry.rows.get(item));
    let line = row.map_or(entry.line, |row| row.line);
    error.located(path, Some(line))
}

struct CountSeats;

impl Host for CountSeats {
    type Output = usize;

    fn take<G: Game>(self, game: G) -> usize {
        game.seats()
    }
}
