//! How the games of a single side end.

use super::seating::Seating;
use crate::document::{Section, Table};
use crate::report::words;
use crate::text::{Unit, count, counted};

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let Seating { case, figures, .. } = seating;
    let (totals, exact) = (&figures.totals, figures.exact.as_ref());
    if figures.has_rivals() || !(case.has_win_rate() || totals.unfinished > 0) {
        return;
    }
    section.subheading(seating.heading("Results"));
    if let Some(rate) = figures.scores[0].filter(|_| case.has_win_rate()) {
        section.paragraph(format!(
            "The sampled win rate is {}, over {}.{}",
            Unit::Percent.with_interval(rate),
            counted(
                totals.finished(),
                if totals.unfinished > 0 { "finished game" } else { "game" }
            ),
            if totals.draws > 0 { " A draw is not a win." } else { "" },
        ));
    }
    let won = if case.has_win_rate() { "Won" } else { "Finished" };
    let mut table = Table::new(&["Result"], &["Games", "Share", "Exact share"]);
    for (name, games, exact) in [
        (won, totals.wins[0], exact.map(|it| it.wins[0])),
        ("Lost", totals.losses, exact.map(|it| it.losses)),
        ("Drawn", totals.draws, exact.map(|it| it.draws)),
        ("Unfinished", totals.unfinished, exact.map(|it| it.unfinished)),
    ] {
        if games > 0 {
            let share = Unit::Percent.fixed(games as f64 / totals.games as f64, 1);
            table.row([name.to_owned(), count(games), share, words::exact(Unit::Percent, exact)]);
        }
    }
    section.table(table);
}
