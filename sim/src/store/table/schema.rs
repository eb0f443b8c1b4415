//! The columns of the tables.

use std::sync::{Arc, LazyLock};

use ludometer_rules::Seat;
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor};

pub(super) static GAMES: LazyLock<SchemaDescriptor> = LazyLock::new(|| {
    parse(
        "message games {
            required int32 matchup;
            required int64 game;
            required int32 winner (INTEGER(8, false));
            required binary end (STRING);
            required int32 turns;
            optional binary opening (STRING);
            required int32 winners (INTEGER(8, false));
            required int32 starter (INTEGER(8, false));
            optional int32 rounds;
            optional double points_1;
            optional double points_2;
            optional double points_3;
            optional double points_4;
            optional double points_5;
            optional double points_6;
            optional double points_7;
            optional double points_8;
        }",
    )
});

pub(super) static TALLIES: LazyLock<SchemaDescriptor> = LazyLock::new(|| {
    parse(
        "message tallies {
            required int32 matchup;
            required int64 game;
            required int32 seat (INTEGER(8, false));
            required binary name (STRING);
            required int64 amount;
            optional binary item (STRING);
        }",
    )
});

pub(super) fn parse(message: &str) -> SchemaDescriptor {
    SchemaDescriptor::new(Arc::new(parse_message_type(message).expect("the schema is well formed")))
}

/// The columns of `games`, in the schema's order.
#[derive(Clone, Copy)]
pub(super) enum Column {
    Matchup,
    Game,
    Winner,
    End,
    Turns,
    Opening,
    Winners,
    Starter,
    Rounds,
    /// The first of one for each seat.
    Points,
}

impl From<Column> for ColumnDescPtr {
    fn from(column: Column) -> Self {
        GAMES.column(column as usize)
    }
}

pub(super) fn points_column(seat: Seat) -> ColumnDescPtr {
    GAMES.column(Column::Points as usize + seat.index())
}

/// A table that a folder keeps in parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    Games,
    Tallies,
}

impl TableKind {
    pub(crate) const ALL: [Self; 2] = [Self::Games, Self::Tallies];

    pub(super) fn schema(self) -> &'static SchemaDescriptor {
        match self {
            Self::Games => &GAMES,
            Self::Tallies => &TALLIES,
        }
    }

    /// The name of the folder that holds its parts.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Tallies => "tallies",
        }
    }
}
