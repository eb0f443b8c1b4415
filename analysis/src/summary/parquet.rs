//! The small tables, as Parquet files.

use std::sync::PoisonError;

use polars::df;
use polars::prelude::{DataFrame, ParquetCompression, ParquetWriter, PolarsResult};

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
