//! Whatever is encoded here, the `parquet` crate's own reader must read back.

use bytes::Bytes;
use ludometer_rules::{Ending, Points, Seat, Sides};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Row, Rows};

/// A matchup, its first game's number, how many openings and seats it has, and its rows.
type Piece = (usize, u64, u32, usize, Vec<(Row, Option<Points>)>);

fn piece() -> impl Strategy<Value = Piece> {
    let spreads = prop::sample::select(vec![1u32, 2, 9, 300, 600, 1_000_000_000]);
    let openings = prop::sample::select(vec![0u32, 1, 9, 700]);
    let first = prop_oneof![Just(0), 0..1_000_000_000_000u64];
    (0..70_000usize, first, spreads, openings, 1..=8usize, any::<[bool; 2]>()).prop_flat_map(
        |(matchup, first, spread, openings, seats, [is_uneven, has_points])| {
            let order = if is_uneven { (0..seats, 0..5u32) } else { (0..1, 0..1) };
            let points = prop::option::of(prop::collection::vec(-1e6..1e6, seats));
            let row = (0..Ending::COUNT, 5..5 + spread, 0..openings.max(1), order, points);
            let row =
                row.prop_map(move |(ending, turns, opening, (starter, extra_rounds), points)| {
                    let (ending, starter) = (Ending::from_index(ending), Seat::new(starter));
                    let points = points.filter(|_| has_points).map(Points::from_iter);
                    let has_rounds = is_uneven;
                    (Row { ending, starter, has_rounds, turns, extra_rounds, opening }, points)
                });
            let rows = prop_oneof![1..10usize, 127..131usize, 1200..1500usize]
                .prop_flat_map(move |count| prop::collection::vec(row.clone(), count));
            (Just(matchup), Just(first), Just(openings), Just(seats), rows)
        },
    )
}

fn opening_name(index: u32) -> String {
    format!("ход{index}")
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rows_read_back(groups in prop::collection::vec(prop::collection::vec(piece(), 1..3), 1..3)) {
        let (mut batch, mut encoded, mut expected) = (Batch::default(), Vec::new(), Vec::new());
        for pieces in &groups {
            for (matchup, first, openings, seats, rows) in pieces {
                let rows: Rows = rows.iter().cloned().collect();
                let names = Openings::new((0..*openings).map(opening_name).collect());
                batch.add(*matchup, *first, &rows, *seats, &names);
                expected.extend(rows.with_points().zip(*first..).map(|((row, points), game)| [
                    Field::Int(*matchup as i32),
                    Field::Long(game as i64),
                    Field::UByte(row.winner()),
                    Field::Str(row.end().word().to_owned()),
                    Field::Int(row.turns as i32),
                    if *openings > 0 { Field::Str(opening_name(row.opening)) } else { Field::Null },
                    Field::UByte(row.ending.winners().bits()),
                    Field::UByte(row.starter.number()),
                    if row.has_rounds { Field::Int(row.rounds(*seats) as i32) } else { Field::Null },
                ].into_iter().chain((0..Seat::LIMIT).map(|seat| {
                    points.and_then(|it| it.get(seat)).map_or(Field::Null, |&it| Field::Double(it))
                })).collect::<Vec<_>>()));
            }
            encoded.push(batch.encode().unwrap());
        }
        let spans: Vec<_> = encoded.iter().flat_map(|group| group.spans.clone()).collect();
        let file = Bytes::from(assemble(TableKind::Games, encoded, "a note".to_owned()).unwrap());

        prop_assert_eq!(note(&file), Some("a note".to_owned()));
        let reader = SerializedFileReader::new(file.clone()).unwrap();
        let read: Vec<Vec<Field>> = reader
            .get_row_iter(None)
            .unwrap()
            .map(|row| row.unwrap().into_columns().into_iter().map(|(_, field)| field).collect())
            .collect();
        prop_assert_eq!(read, expected);

        let games = groups.iter().flatten().flat_map(|piece| &piece.4);
        let seats: Vec<_> = groups.iter().flatten().map(|piece| piece.3).collect();
        let sides = |span: &Span| Sides::of_seats(seats[spans.iter().position(|it| it == span).unwrap()]);
        let decoded = decode(file, &spans, sides).unwrap();
        for ((row, points), read) in games.zip(decoded.rows.with_points()) {
            prop_assert_eq!((Row { opening: row.opening, ..read.0 }, read.1), (*row, points.as_ref()));
        }
        for span in &spans {
            let (rows, openings) = decoded.games(span.matchup, &span.games);
            prop_assert_eq!(openings.digest(span.games.start, &rows), span.digest);
        }
    }
}
