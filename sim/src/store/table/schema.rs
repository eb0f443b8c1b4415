//! The columns of the table.

use std::sync::{Arc, LazyLock};

use parquet::schema::parser::parse_message_type;
use parquet::schema::types::SchemaDescriptor;

pub(super) static SCHEMA: LazyLock<SchemaDescriptor> = LazyLock::new(|| {
    let schema = parse_message_type(
        "message games {
            required int32 matchup;
            required int64 game;
            required int32 winner (INTEGER(8, false));
            required binary end (STRING);
            required int32 turns;
            optional binary opening (STRING);
        }",
    );
    SchemaDescriptor::new(Arc::new(schema.expect("the schema is well formed")))
});

/// The columns, in the schema's order.
#[derive(Clone, Copy)]
pub(super) enum Column {
    Matchup,
    Game,
    Winner,
    End,
    Turns,
    Opening,
}
