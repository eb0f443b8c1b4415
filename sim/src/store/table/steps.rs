//! A table with a row for each step of some games, written as they are replayed.

use std::io::Write;
use std::iter::zip;
use std::mem::take;
use std::sync::Arc;

use ludometer_rules::{Points, Seat};
use parquet::basic::{Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{SchemaDescriptor, Type};

use super::builders::{Numbers, Words};
use super::column::Chunk;
use super::file::{append, properties};
use super::schema::parse;
use crate::Row;
use crate::replay::{Action, Detail, Snapshot, Watcher};

const COLUMNS: &str = "message steps {
    required int64 game;
    required int32 step;
    required int32 turn;
    required int32 seat (INTEGER(8, false));
    optional binary move (STRING);
    optional int64 roll;
    optional int32 choices;
    optional int32 evaluation;
}";
/// The places of some of those, and that of the first tally.
const MOVE: usize = 4;
const EVALUATION: usize = 7;
const TALLIES: usize = 8;

/// A file of steps, whose row groups come from [`StepEncoder`]s.
pub(crate) struct StepFile<W: Write + Send>(SerializedFileWriter<W>);

/// The columns of such a file.
pub(crate) struct StepColumns {
    schema: SchemaDescriptor,
    names: Vec<String>,
    /// The turn with which every game begins.
    first_turn: i64,
}

/// An encoded row group.
pub(crate) struct StepGroup(Vec<Chunk>);

/// Follows games, and hands their steps to a `sink`, a row group at a time.
pub(crate) struct StepEncoder<'a> {
    columns: &'a StepColumns,
    sink: &'a mut dyn FnMut(StepGroup) -> Result<()>,
    /// The game in play, its steps so far, and its turn.
    game: u64,
    step: i64,
    turn: i64,
    /// Whether the last step is of the turn in play, so that what is counted now belongs to it.
    is_turn_open: bool,
    /// For each name, what has been counted in this turn before its first step.
    early: Vec<i64>,
    /// For each column. That of the moves is not used.
    numbers: Vec<Numbers>,
    moves: Words,
    rows: u64,
    failure: Result<()>,
}

impl StepColumns {
    /// For games that begin after `start_turns` and have tallies by these `names`.
    pub(crate) fn new(start_turns: u32, names: Vec<String>) -> Result<Self> {
        let mut fields = parse(COLUMNS).root_schema().get_fields().to_vec();
        for name in &names {
            // A tally may be called `roll`, and another `tally_roll`.
            let mut column = name.clone();
            while fields.iter().any(|it| it.name() == column)
                || (column != *name && names.contains(&column))
            {
                column.insert_str(0, "tally_");
            }
            let field = Type::primitive_type_builder(&column, Physical::INT64)
                .with_repetition(Repetition::REQUIRED);
            fields.push(Arc::new(field.build()?));
        }
        let root = Arc::new(Type::group_type_builder("steps").with_fields(fields).build()?);
        let first_turn = i64::from(start_turns) + 1;
        Ok(Self { schema: SchemaDescriptor::new(root), names, first_turn })
    }
}

impl<W: Write + Send> StepFile<W> {
    pub(crate) fn new(out: W, columns: &StepColumns) -> Result<Self> {
        SerializedFileWriter::new(out, columns.schema.root_schema_ptr(), properties(None)).map(Self)
    }

    pub(crate) fn append(&mut self, group: StepGroup) -> Result<()> {
        append(&mut self.0, group.0)
    }

    pub(crate) fn close(self) -> Result<()> {
        self.0.close().map(drop)
    }
}

impl<'a> StepEncoder<'a> {
    /// The rows of a full row group.
    pub(crate) const FULL: usize = 1 << 17;

    /// For the games from number `game` on.
    pub(crate) fn new(
        columns: &'a StepColumns,
        game: u64,
        sink: &'a mut dyn FnMut(StepGroup) -> Result<()>,
    ) -> Self {
        Self {
            columns,
            sink,
            game,
            step: 0,
            turn: columns.first_turn,
            is_turn_open: false,
            early: vec![0; columns.names.len()],
            numbers: vec![Numbers::default(); TALLIES + columns.names.len()],
            moves: Words::default(),
            rows: 0,
            failure: Ok(()),
        }
    }

    /// Hands on the last rows, and says how many it has had.
    pub(crate) fn finish(mut self) -> Result<u64> {
        std::mem::replace(&mut self.failure, Ok(()))?;
        self.end_group().map(|()| self.rows)
    }

    fn end_group(&mut self) -> Result<()> {
        if self.numbers[0].values.is_empty() {
            return Ok(());
        }
        let chunks = (0..self.numbers.len()).map(|place| match place {
            MOVE => self.moves.encode(self.columns.schema.column(place)),
            _ => self.numbers[place].encode(self.columns.schema.column(place)),
        });
        (self.sink)(StepGroup(chunks.collect::<Result<_>>()?))
    }
}

impl Watcher for StepEncoder<'_> {
    fn detail(&self) -> Detail {
        Detail::Figures
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        if self.numbers[0].values.len() == Self::FULL {
            self.failure = self.end_group();
        }
        (self.step, self.rows) = (self.step + 1, self.rows + 1);
        let counters = [self.game as i64, self.step, self.turn, seat.number().into()];
        let (notation, roll, choices) = match action {
            Action::Move { notation, choices } => (Some(notation), None, Some(choices)),
            Action::Roll(face) => (None, Some(face), None),
        };
        self.moves.push(notation);
        let (own, tallies) = self.numbers.split_at_mut(TALLIES);
        zip(&mut own[..MOVE], counters).for_each(|(column, it)| column.values.push(it));
        zip(&mut own[MOVE + 1..], [roll, choices, None]).for_each(|(column, it)| column.push(it));
        zip(tallies, &mut self.early).for_each(|(column, early)| column.values.push(take(early)));
        self.is_turn_open = true;
    }

    fn tallied(&mut self, name: &str, amount: i64) {
        if let Some(name) = self.columns.names.iter().position(|known| known == name) {
            let last = self.numbers[TALLIES + name].values.last_mut().filter(|_| self.is_turn_open);
            let sum = last.unwrap_or(&mut self.early[name]);
            *sum = sum.saturating_add(amount);
        }
    }

    fn evaluated(&mut self, evaluation: i32) {
        self.numbers[EVALUATION].set_last(evaluation.into());
    }

    fn turn_ended(&mut self, _: Snapshot<'_>) {
        (self.turn, self.is_turn_open) = (self.turn + 1, false);
    }

    fn game_ended(&mut self, game: u64, _: Row, _: Option<Points>) {
        // What a rule file counts after the last turn belongs to the last step.
        for (column, early) in zip(&mut self.numbers[TALLIES..], &mut self.early) {
            let late = take(early);
            if let Some(sum) = column.values.last_mut().filter(|_| self.step > 0) {
                *sum = sum.saturating_add(late);
            }
        }
        (self.game, self.step, self.turn, self.is_turn_open) =
            (game + 1, 0, self.columns.first_turn, false);
    }

    fn is_done(&self) -> bool {
        self.failure.is_err()
    }
}
