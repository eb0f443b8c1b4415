//! Whatever is encoded here, the `parquet` crate's own reader must read back.

use bytes::Bytes;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{End, Row};

/// A matchup, its first game's number, how many openings it has, and its rows.
type Piece = (usize, u64, u32, Vec<Row>);

fn piece() -> impl Strategy<Value = Piece> {
    let spreads = prop::sample::select(vec![1u32, 2, 9, 300, 600, 1_000_000_000]);
    let openings = prop::sample::select(vec![0u32, 1, 9, 700]);
    let first = prop_oneof![Just(0), 0..1_000_000_000_000u64];
    (0..70_000usize, first, spreads, openings).prop_flat_map(
        |(matchup, first, spread, openings)| {
            let end = prop::sample::select(End::ALL.to_vec());
            let row = (0..=8u8, end, 5..5 + spread, 0..openings.max(1))
                .prop_map(|(winner, end, turns, opening)| Row { winner, end, turns, opening });
            let rows = prop_oneof![1..10usize, 127..131usize, 1200..1500usize]
                .prop_flat_map(move |count| prop::collection::vec(row.clone(), count));
            (Just(matchup), Just(first), Just(openings), rows)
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
            for (matchup, first, openings, rows) in pieces {
                let names = Openings::new((0..*openings).map(opening_name).collect());
                batch.add(*matchup, *first, rows, &names);
                expected.extend(rows.iter().zip(*first..).map(|(row, game)| vec![
                    Field::Int(*matchup as i32),
                    Field::Long(game as i64),
                    Field::UByte(row.winner),
                    Field::Str(row.end.word().to_owned()),
                    Field::Int(row.turns as i32),
                    if *openings > 0 { Field::Str(opening_name(row.opening)) } else { Field::Null },
                ]));
            }
            encoded.push(batch.encode().unwrap());
        }
        let spans: Vec<_> = encoded.iter().flat_map(|group| group.spans.clone()).collect();
        let file = Bytes::from(assemble(Table::Games, encoded, "a note".to_owned()).unwrap());

        prop_assert_eq!(note(&file), Some("a note".to_owned()));
        let reader = SerializedFileReader::new(file.clone()).unwrap();
        let read: Vec<Vec<Field>> = reader
            .get_row_iter(None)
            .unwrap()
            .map(|row| row.unwrap().into_columns().into_iter().map(|(_, field)| field).collect())
            .collect();
        prop_assert_eq!(read, expected);

        let (decoded, mut place) = (decode(file).unwrap(), 0);
        for span in spans {
            let rows = &decoded.rows[place..][..span.size() as usize];
            prop_assert_eq!(decoded.openings_at(place).digest(span.games.start, rows), span.digest);
            place += rows.len();
        }
    }
}
