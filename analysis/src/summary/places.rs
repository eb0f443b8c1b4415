//! `places.parquet`: each tally at each place, summed over the games.

use polars::df;
use polars::prelude::PolarsResult;

use super::parquet;
use crate::figures::Figures;

pub(super) fn parquet(figures: &[Figures]) -> PolarsResult<Vec<u8>> {
    let mut rows = Vec::new();
    for Figures { matchup, tally_sums, .. } in figures {
        for (name, amounts) in &tally_sums.places {
            let counted = amounts.iter().filter(|(_, amount)| **amount != 0);
            rows.extend(counted.map(|(at, &amount)| (*matchup as i32, &**name, &**at, amount)));
        }
    }
    let (matchups, names, places, amounts): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        rows.into_iter().collect();
    parquet::encode(
        &df!("matchup" => matchups, "name" => names, "at" => places, "amount" => amounts)?,
    )
}
