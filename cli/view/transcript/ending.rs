//! How a game ended, in words.

use itertools::Itertools;
use ludometer_analysis::text::counted;
use ludometer_rules::{Points, Seat, Sides};
use ludometer_sim::{End, Row};

/// The result, then any points, then who started if that was not seat 1.
pub(super) fn in_words(row: Row, points: Option<&Points>, sides: Sides) -> String {
    let result = format!("{} after {}.", result(row, sides), counted(row.turns.into(), "turn"));
    let points = points.map(|points| {
        let by_seat = if points.len() > 1 { " by seat" } else { "" };
        format!("Points{by_seat}: {}.", points.iter().copied().map(in_full).join(", "))
    });
    let starter = (row.starter != Seat::FIRST).then(|| format!("Seat {} started.", row.starter));
    [result].into_iter().chain(points).chain(starter).join(" ")
}

fn result(row: Row, sides: Sides) -> String {
    let winners = row.ending.winners();
    let seats = || winners.to_string().replacen('s', "S", 1);
    match (row.end(), sides.count_among(winners)) {
        (End::Unfinished, _) => "Unfinished".to_owned(),
        (End::Loss, _) => "A loss".to_owned(),
        (End::Win, _) if sides.is_single() => "A win".to_owned(),
        (End::Win, 1) if winners.len() > 1 => format!("The team of {winners} wins"),
        (End::Win, 1) => format!("{} wins", seats()),
        (End::Win, _) => format!("{} win together", seats()),
        (End::Draw, 0) => "A draw, which scores 0,".to_owned(),
        (End::Draw, sharing) if sharing == sides.count() => "A draw".to_owned(),
        (End::Draw, _) => format!("{} share a draw", seats()),
    }
}

/// Nothing is rounded away, since the last digit may be what decided the game.
fn in_full(points: f64) -> String {
    // `Debug` gives a vast number an exponent, and adding 0 takes the sign from -0.
    format!("{:?}", points + 0.0).trim_end_matches(".0").to_owned()
}
