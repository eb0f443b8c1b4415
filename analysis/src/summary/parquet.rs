//! The small tables, as Parquet files.

use std::sync::PoisonError;

use itertools::Itertools;
use polars::df;
use polars::prelude::{Column, DataFrame, ParquetCompression, ParquetWriter, PolarsResult};

use crate::figures::Figures;

pub(super) fn encode(frame: &DataFrame) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let writer = ParquetWriter::new(&mut bytes).with_compression(ParquetCompression::Uncompressed);
    let mut writer = writer.set_parallel(false).batched(frame.schema())?;
    writer.write_batch(frame)?;
    // Polars would add an Arrow schema of string views, which pyarrow cannot filter, sort or join.
    writer.get_writer().lock().unwrap_or_else(PoisonError::into_inner).end(Some(Vec::new()))?;
    drop(writer);
    Ok(bytes)
}

/// `places.parquet`: each tally at each place, summed over the games.
pub(super) fn places(figures: &[Figures]) -> PolarsResult<Vec<u8>> {
    let mut rows = Vec::new();
    for Figures { matchup, tally_sums, .. } in figures {
        for (name, amounts) in &tally_sums.places {
            let counted = amounts.iter().filter(|(_, amount)| **amount != 0);
            rows.extend(counted.map(|(at, &amount)| (*matchup as i32, &**name, &**at, amount)));
        }
    }
    let (matchups, names, places, amounts): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        rows.into_iter().collect();
    encode(&df!("matchup" => matchups, "name" => names, "at" => places, "amount" => amounts)?)
}

/// `moves.parquet`: each move that was tried, from the most worth down.
pub(super) fn moves(figures: &[Figures]) -> PolarsResult<Vec<u8>> {
    let tables = figures.iter().filter_map(|it| Some((it.matchup as i32, it.moves.as_ref()?)));
    let rows = tables.flat_map(|(matchup, table)| table.moves.iter().map(move |it| (matchup, it)));
    let (matchups, moves): (Vec<_>, Vec<_>) = rows.unzip();
    let mut frame = df!(
        "matchup" => matchups,
        "move" => moves.iter().map(|it| &*it.notation).collect_vec(),
        "line" => moves.iter().map(|it| it.line.map(i64::from)).collect_vec(),
        "offered" => moves.iter().map(|it| it.offered as i64).collect_vec(),
    )?;
    let estimates = moves.iter().map(|it| [Some(it.picked), Some(it.worth), it.points, it.best]);
    for (place, name) in ["picked", "worth", "points", "best"].into_iter().enumerate() {
        for (part, suffix) in ["", "_low", "_high"].into_iter().enumerate() {
            let values = estimates
                .clone()
                .map(|all| all[place].map(|it| [it.estimate, it.low, it.high][part]));
            frame
                .with_column(Column::new(format!("{name}{suffix}").into(), values.collect_vec()))?;
        }
    }
    encode(&frame)
}
