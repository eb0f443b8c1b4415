//! The tallies of a study's matchups.

use itertools::Itertools;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::text::{Unit, counted};

use super::{Table, interval, rounded, wrapped};

/// The most rows that are shown.
const MAX_ROWS: usize = 40;

/// A row for each tally of each of `matchups`; nothing if they have none.
pub(super) fn table(matchups: &[&Figures]) -> String {
    let mut rows = matchups
        .iter()
        .flat_map(|it| it.tallies.iter().flatten().map(|tally| (it.matchup, tally)))
        .peekable();
    if rows.peek().is_none() {
        return String::new();
    }
    let mut table = Table::new(&["#", "tally"], &["a game", "by seat", "winner", "each loser"]);
    for (matchup, (name, tally)) in rows.by_ref().take(MAX_ROWS) {
        let by_seat = tally.by_seat.iter().map(|&it| rounded(Unit::Plain, it)).join(" ");
        let [winner, losers] = [tally.winner, tally.losers].map(|it| rounded(Unit::Plain, it));
        table.row([
            matchup.to_string(),
            name.clone(),
            interval(Unit::Plain, tally.mean),
            by_seat,
            winner,
            losers,
        ]);
    }
    let rest = Some(rows.count() as u64).filter(|&rest| rest > 0);
    let rest = rest
        .map(|rest| wrapped(&format!("and {}, which --json lists", counted(rest, "more row")), ""));
    format!("{table}{}", rest.unwrap_or_default())
}
