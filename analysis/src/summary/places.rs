//! `places.parquet`: each tally at each place, summed over the games.

use polars::prelude::{Column, DataFrame, PolarsResult};

use super::parquet;
use crate::figures::Figures;

pub(super) fn parquet(figures: &[Figures]) -> PolarsResult<Vec<u8>> {
    let rows = figures.iter().flat_map(|it| {
        let names = it
            .tally_sums
            .places
            .iter()
            .map(move |(name, amounts)| (it.matchup as i32, name, amounts));
        names.flat_map(|(matchup, name, amounts)| {
            amounts.iter().map(move |(at, &amount)| (matchup, &**name, &**at, amount))
        })
    });
    let (matchups, names, places, amounts): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        rows.filter(|row| row.3 != 0).collect();
    let columns = vec![
        Column::new("matchup".into(), &matchups),
        Column::new("name".into(), names),
        Column::new("at".into(), places),
        Column::new("amount".into(), amounts),
    ];
    parquet::encode(&DataFrame::new(matchups.len(), columns)?)
}
