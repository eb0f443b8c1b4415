//! A table with a row for each step of some games, written as they are replayed.

use std::io::Write;
use std::sync::Arc;

use ludometer_rules::{Points, Seat};
use parquet::basic::{Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{SchemaDescriptor, Type};

use super::builders::{Numbers, Words};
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
/// The rows of a full row group.
const FULL: usize = 1 << 17;

/// Follows games, and writes their steps to `W`.
pub(crate) struct StepWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    schema: SchemaDescriptor,
    names: Vec<String>,
    /// The game in play, its steps so far, its turn, and the turn with which every game begins.
    game: u64,
    step: i64,
    turn: i64,
    first_turn: i64,
    /// Whether the last step is of the turn in play, so that what is counted now belongs to it.
    is_turn_open: bool,
    /// The last step's evaluation, if there is a last step.
    evaluation: Option<Option<i32>>,
    /// For each name, what has been counted in this turn before its first step.
    early: Vec<i64>,
    counters: [Numbers; 4],
    moves: Words,
    rolls: Numbers,
    choices: Numbers,
    evaluations: Numbers,
    tallies: Vec<Numbers>,
    rows: u64,
    failure: Result<()>,
}

impl<W: Write + Send> StepWriter<W> {
    /// For games from `first_game` on, which begin after `start_turns` and have tallies by these `names`.
    pub(crate) fn new(
        out: W,
        first_game: u64,
        start_turns: u32,
        names: Vec<String>,
    ) -> Result<Self> {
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
        Ok(Self {
            file: SerializedFileWriter::new(out, Arc::clone(&root), properties(None))?,
            schema: SchemaDescriptor::new(root),
            game: first_game,
            step: 0,
            turn: first_turn,
            first_turn,
            is_turn_open: false,
            evaluation: None,
            early: vec![0; names.len()],
            counters: Default::default(),
            moves: Words::default(),
            rolls: Numbers::default(),
            choices: Numbers::default(),
            evaluations: Numbers::default(),
            tallies: names.iter().map(|_| Numbers::default()).collect(),
            names,
            rows: 0,
            failure: Ok(()),
        })
    }

    /// Ends the file, and gives its rows.
    pub(crate) fn finish(mut self) -> Result<u64> {
        self.end_step();
        std::mem::replace(&mut self.failure, Ok(()))?;
        self.write_group()?;
        self.file.close().map(|_| self.rows)
    }

    fn end_step(&mut self) {
        if let Some(evaluation) = self.evaluation.take() {
            self.evaluations.push(evaluation);
        }
    }

    fn write_group(&mut self) -> Result<()> {
        if self.counters[0].values.is_empty() {
            return Ok(());
        }
        let mut columns = self.schema.columns().iter().cloned();
        let mut chunks = Vec::new();
        for (numbers, column) in self.counters.iter_mut().zip(&mut columns) {
            chunks.push(numbers.encode(column)?);
        }
        chunks.extend(columns.next().map(|column| self.moves.encode(column)).transpose()?);
        let rest = [&mut self.rolls, &mut self.choices, &mut self.evaluations];
        for (numbers, column) in rest.into_iter().chain(&mut self.tallies).zip(columns) {
            chunks.push(numbers.encode(column)?);
        }
        append(&mut self.file, chunks)
    }
}

impl<W: Write + Send> Watcher for StepWriter<W> {
    fn detail(&self) -> Detail {
        Detail::Figures
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.end_step();
        if self.counters[0].values.len() == FULL {
            self.failure = self.write_group();
        }
        (self.step, self.rows) = (self.step + 1, self.rows + 1);
        let counters = [self.game as i64, self.step, self.turn, seat.number().into()];
        self.counters.iter_mut().zip(counters).for_each(|(column, it)| column.values.push(it));
        let (notation, roll, choices) = match action {
            Action::Move { notation, choices } => (Some(notation), None, Some(choices)),
            Action::Roll(face) => (None, Some(face), None),
        };
        self.moves.push(notation);
        self.rolls.push(roll);
        self.choices.push(choices);
        self.tallies
            .iter_mut()
            .zip(&mut self.early)
            .for_each(|(it, early)| it.values.push(std::mem::take(early)));
        (self.is_turn_open, self.evaluation) = (true, Some(None));
    }

    fn tallied(&mut self, name: &str, amount: i64) {
        if let Some(name) = self.names.iter().position(|known| known == name) {
            let last = self.tallies[name].values.last_mut().filter(|_| self.is_turn_open);
            let sum = last.unwrap_or(&mut self.early[name]);
            *sum = sum.saturating_add(amount);
        }
    }

    fn evaluated(&mut self, evaluation: i32) {
        self.evaluation = self.evaluation.map(|_| Some(evaluation));
    }

    fn turn_ended(&mut self, _: Snapshot<'_>) {
        (self.turn, self.is_turn_open) = (self.turn + 1, false);
    }

    fn game_ended(&mut self, game: u64, _: Row, _: Option<Points>) {
        // What a rule file counts after the last turn belongs to the last step.
        for (column, early) in self.tallies.iter_mut().zip(&mut self.early) {
            let late = std::mem::take(early);
            if let Some(sum) = column.values.last_mut().filter(|_| self.step > 0) {
                *sum = sum.saturating_add(late);
            }
        }
        (self.game, self.step, self.turn, self.is_turn_open) =
            (game + 1, 0, self.first_turn, false);
    }

    fn is_done(&self) -> bool {
        self.failure.is_err()
    }
}
