//! What happens in the games, and what winners do more of than losers.

use itertools::Itertools;

use super::seating::Seating;
use crate::document::{Section, Table, Text, code, text};
use crate::figures::Figures;
use crate::stats::TallyFigures;
use crate::text::{Unit, counted};

/// One tally of a matchup.
pub(in crate::report) struct TallyRow<'f> {
    pub figures: &'f Figures,
    name: &'f str,
    tally: &'f TallyFigures,
}

pub(in crate::report) fn tally_rows(figures: &Figures) -> impl Iterator<Item = TallyRow<'_>> {
    figures.shown_tallies().map(move |(name, tally)| TallyRow { figures, name, tally })
}

pub(in crate::report) fn tally_table(rows: &[TallyRow]) -> Table {
    let by_seat = rows.iter().map(|TallyRow { tally, .. }| {
        let mut means = tally.by_seat.iter().map(|&it| Unit::Plain.rounded(it));
        (tally.by_seat.len() > 1).then(|| means.join(", "))
    });
    // Only a game of several sides has both winners and losers.
    let rivals = || rows.iter().map(|it| it.tally.winner_less_losers.map(|gap| (it.tally, gap)));
    Table::default()
        .words("Tally", rows.iter().map(|it| code(it.name)))
        .figures("Mean per game", rows.iter().map(|it| Unit::Plain.with_interval(it.tally.mean)))
        .figures("Mean by seat", by_seat)
        .figures("Per winner", rivals().map(|it| Some(Unit::Plain.rounded(it?.0.winner))))
        .figures("Per loser", rivals().map(|it| Some(Unit::Plain.rounded(it?.0.losers))))
        .figures("Winner's lead", rivals().map(|it| Some(Unit::Signed.with_interval(it?.1))))
        .spare()
}

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let (figures, seats) = (seating.figures, seating.figures.totals.seats());
    let tallies = tally_rows(figures).collect_vec();
    if tallies.is_empty() {
        return;
    }
    section.subheading(seating.heading("Tallies"));
    section
        .paragraph(format!("Means per game, over {}.", counted(figures.tally_sums.games, "game")));
    section.table(tally_table(&tallies));

    // Each name is one more chance to see a difference where there is none.
    let strict =
        figures.tally_sums.figures(seats, seating.source.confidence.shared_among(tallies.len()));
    let strict = strict.iter().filter(|(name, _)| figures.shows_tally(name));
    let leads = strict.filter_map(|(name, it)| Some((name, it.winner_less_losers?))).collect_vec();
    if leads.is_empty() {
        return;
    }
    let clause = |more: &str, is_so: fn(f64, f64) -> bool| {
        let names =
            leads.iter().filter(|(_, it)| is_so(it.low, it.high)).map(|(name, _)| code(name));
        let names = names.collect_vec();
        (!names.is_empty())
            .then(|| text!["Winners have ", more, " ", Text::some_of(names, 8), " than losers. "])
    };
    let found = text![clause("more", |low, _| low > 0.0), clause("fewer", |_, high| high < 0.0)];
    let none = found.is_empty().then_some("No tally clearly sets winners apart from losers. ");
    let caution = "This is association, not cause: a player may win because of something, or get \
                   more of it by being ahead, or by having had one more turn.";
    section.paragraph(text![found, none, caution]);
}
