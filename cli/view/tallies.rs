//! The tallies of a study's matchups.

use itertools::Itertools;
use ludometer_analysis::answers::with_interval;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::stats::TallyFigures;
use ludometer_analysis::text::{Unit, counted};

use super::table::Column;
use super::{TextTable, rounded, wrapped};

/// The most rows that are shown.
const MAX_ROWS: usize = 40;

/// A row for each tally of each of `matchups`; nothing if they have none.
pub(super) fn table(matchups: &[&Figures]) -> String {
    let tallies = matchups
        .iter()
        .flat_map(|&it| it.shown_tallies().map(move |(name, tally)| (name, (it, tally))));
    let rows = tallies.clone().take(MAX_ROWS).collect_vec();
    if rows.is_empty() {
        return String::new();
    }
    let any = |is_so: fn(&Figures) -> bool| rows.iter().any(|(_, (it, _))| is_so(it));
    let has_rivals = any(Figures::has_rivals);
    let winner = if any(|it| it.has_rivals() && it.has_several_winners()) {
        "each winner"
    } else {
        "winner"
    };
    let columns: [Column<'_, (&Figures, &TallyFigures)>; 4] = [
        ("mean per game", true, &|(_, tally)| with_interval(Unit::Plain, tally.mean)),
        ("by seat", any(|it| it.bots.len() > 1), &|(_, tally)| {
            tally.by_seat.iter().map(|&it| rounded(Unit::Plain, it)).join(" ")
        }),
        (winner, has_rivals, &|(it, tally)| {
            rounded(Unit::Plain, tally.winner.filter(|_| it.has_rivals()))
        }),
        ("each loser", has_rivals, &|(_, tally)| rounded(Unit::Plain, tally.losers)),
    ];
    let named =
        rows.iter().map(|&(name, ref row)| (vec![row.0.matchup.to_string(), name.clone()], row));
    let table = TextTable::of(&["#", "tally"], &columns, named);
    let rest = Some((tallies.count() - rows.len()) as u64).filter(|&rest| rest > 0);
    let rest = rest
        .map(|rest| wrapped(&format!("and {}, which --json lists", counted(rest, "more row")), ""));
    format!("{table}{}", rest.unwrap_or_default())
}
