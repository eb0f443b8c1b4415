//! The points of a study's matchups.

use itertools::Itertools;
use ludometer_analysis::answers::with_interval;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::stats::PointFigures;
use ludometer_analysis::text::{Unit, count};

use super::matchups::MAX_ROWS;
use super::table::Column;
use super::{TextTable, rounded, wrapped};

type Row<'f> = (&'f Figures, &'f PointFigures);

/// A row for each of `matchups` that has points; nothing if none has.
pub(super) fn table(matchups: &[&Figures]) -> String {
    let rows = matchups.iter().take(MAX_ROWS).filter_map(|&it| Some((it, it.points.as_ref()?)));
    let rows: Vec<Row<'_>> = rows.collect();
    if rows.is_empty() {
        return String::new();
    }
    let holders = rows.iter().map(|(it, _)| it.points_by_holder()).filter(|it| it.len() > 1);
    let are_teams = holders.map(|all| all.iter().any(|(seats, _)| seats.len() > 1)).collect_vec();
    let by_holder = match are_teams.iter().all_equal_value() {
        Ok(true) => "points by team",
        Ok(false) => "points by seat",
        Err(_) => "points by seat or team",
    };
    let is_partial = rows.iter().any(|(it, points)| points.games < it.totals.games);
    let has_margin = rows.iter().any(|(_, points)| points.margin.is_some());
    let columns: [Column<'_, Row<'_>>; 8] = [
        ("games with points", is_partial, &|(_, it)| count(it.games)),
        ("mean points", true, &|(_, it)| with_interval(Unit::Plain, Some(it.mean))),
        (by_holder, !are_teams.is_empty(), &|(it, _)| match &it.points_by_holder()[..] {
            [_] => "-".to_owned(),
            all => all.iter().map(|&(_, mean)| rounded(Unit::Plain, Some(mean))).join(" "),
        }),
        ("sd points", true, &|(_, it)| {
            it.sd.map_or("-".to_owned(), |sd| Unit::Plain.value(sd, it.mean.low, it.mean.high))
        }),
        ("min points", true, &|(_, it)| Unit::Plain.exact(it.min)),
        ("median points", true, &|(_, it)| Unit::Plain.exact(it.median)),
        ("max points", true, &|(_, it)| Unit::Plain.exact(it.max)),
        ("mean margin", has_margin, &|(_, it)| rounded(Unit::Plain, it.margin)),
    ];
    let table = TextTable::of(
        &["#"],
        &columns,
        rows.iter().map(|row| (vec![row.0.matchup.to_string()], row)),
    )
    .sparing(&["sd points", "min points", "max points", "median points"]);
    let legend = "Points are those of a seat at the end of a game. The margin is the leader's points less its best rival's.";
    format!(
        "{table}{}",
        if has_margin { format!("\n{}", wrapped(legend, "")) } else { String::new() }
    )
}
