//! What happens in the games, and what winners do more of than losers.

use itertools::Itertools;

use super::seating::Seating;
use crate::document::{Section, Table, Text, code, text};
use crate::report::words;
use crate::text::{Unit, counted};

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let (figures, seats) = (seating.figures, seating.figures.totals.seats());
    let tallies = figures.shown_tallies().collect_vec();
    if tallies.is_empty() {
        return;
    }
    section.subheading(seating.heading("Tallies"));
    section
        .paragraph(format!("Means per game, over {}.", counted(figures.tally_sums.games, "game")));
    let mut table =
        Table::new(&["Tally"], &[if seats > 1 { "All seats" } else { "Mean" }, "By seat"]);
    for (name, tally) in &tallies {
        let by_seat = tally.by_seat.iter().flatten().filter(|_| seats > 1);
        let by_seat = by_seat.map(|&it| words::value(Unit::Plain, it)).join(", ");
        table.row([code(name), words::figure(Unit::Plain, tally.mean).into(), by_seat.into()]);
    }
    section.table(table);

    // Each name is one more chance to see a difference where there is none.
    let strict =
        figures.tally_sums.figures(seats, seating.source.confidence.shared_among(tallies.len()));
    let strict = strict.iter().filter(|(name, _)| figures.shows_tally(name));
    let leads = strict.filter_map(|(name, it)| Some((name, it.winner_less_losers?))).collect_vec();
    if leads.is_empty() {
        return;
    }
    section.subheading(seating.heading("Winners and losers"));
    let clause = |more: &str, is_so: fn(f64, f64) -> bool| {
        let names =
            leads.iter().filter(|(_, it)| is_so(it.low, it.high)).map(|(name, _)| code(name));
        let names = names.collect_vec();
        (!names.is_empty())
            .then(|| text!["Winners have ", more, " ", words::some_of(names, 8), " than losers. "])
    };
    let found = [clause("more", |low, _| low > 0.0), clause("fewer", |_, high| high < 0.0)];
    let found = found.into_iter().flatten().collect_vec();
    let found = if found.is_empty() {
        "No tally clearly sets winners apart from losers. ".into()
    } else {
        Text::joined(found, "")
    };
    section.paragraph(text![
        found,
        "This is association, not cause: a player may win because of something, or get more of it \
         by being ahead, or by having had one more turn."
    ]);
    let winner = if figures.has_several_winners() { "Each winner" } else { "Winner" };
    let mut table = Table::new(&["Tally"], &[winner, "Each loser", "Difference"]);
    for (name, tally) in tallies {
        let cells = [
            (Unit::Plain, tally.winner),
            (Unit::Plain, tally.losers),
            (Unit::Signed, tally.winner_less_losers),
        ];
        table.row(
            [code(name)].into_iter().chain(cells.map(|(unit, it)| words::figure(unit, it).into())),
        );
    }
    section.table(table);
}
