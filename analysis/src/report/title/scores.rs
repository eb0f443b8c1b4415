//! Who wins: each seat's score, the draws and the unfinished games.

use ludometer_rules::Seat;

use super::seating::Seating;
use crate::chart::{Axis, Chart, Forest, Plot, Point};
use crate::document::{Section, Table, Text, code};
use crate::report::case::Case;
use crate::report::words;
use crate::text::{Unit, count, counted};

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let Seating { source, case, figures } = seating;
    let (totals, exact) = (&figures.totals, figures.exact.as_ref());
    if totals.games == 0 {
        return;
    }
    let seats: Vec<(String, Point)> = (Seat::all(totals.seats()).zip(&figures.scores))
        .map(|(seat, &sampled)| {
            let point = Point { sampled, exact: exact.and_then(|exact| exact.score(seat)) };
            (format!("Seat {}", seat.number()), point)
        })
        .collect();

    section.subheading(seating.heading("Scores"));
    let mut table = Table::new(&["Seat", "Bot"], &["Wins", "Score", "Exact"]);
    for (((name, score), bot), &wins) in seats.iter().zip(&figures.bots).zip(&totals.wins) {
        let [sampled, exact] = cells(*score);
        table.row([name.into(), code(bot), count(wins).into(), sampled, exact]);
    }
    section.table(table);
    let mut table = Table::new(&["No winner"], &["Games", "Rate", "Exact"]);
    for (name, games, sampled, exact) in [
        ("Drawn", totals.draws, figures.draw_rate, exact.map(|it| it.draws)),
        ("Unfinished", totals.unfinished, figures.unfinished_rate, exact.map(|it| it.unfinished)),
    ] {
        if games > 0 {
            let [sampled, exact] = cells(Point { sampled, exact });
            table.row([name.into(), count(games).into(), sampled, exact]);
        }
    }
    section.table(table);
    if totals.draws + totals.unfinished == 0 {
        section.paragraph(format!(
            "Of {}, none was drawn or unfinished.",
            counted(totals.games, "game")
        ));
    }
    // The warning about a single matchup already gives its bounds.
    if let Some(bounds) = figures.first_move_advantage_bounds.filter(|_| case.pooled.is_some()) {
        let [low, high] = [bounds.low, bounds.high].map(|end| Unit::Points.exact(end));
        section.warning(format!(
            "The scores leave out the unfinished games. Were seat 1 to lose them all, or win them \
             all, its advantage would be {low} or {high} points."
        ));
    }

    // The overview's chart already shows all that there is to see of two seats.
    let adds_something = totals.seats() > 2 || (totals.seats() == 2 && source.single_count == 1);
    if adds_something && case.pooled.is_none() && totals.finished() > 0 {
        section
            .chart(seating.chart("Scores", forest(seats, case)), "The line marks an equal share.");
    }
}

/// The scores over all rotations, if there are several.
pub(super) fn pooled(section: &mut Section, case: &Case) {
    let Some(pooled) = case.pooled else { return };
    section.subheading("Scores over all rotations");
    section.paragraph(format!(
        "The bots took each seat in turn, for {} in all. So a bot's score shows its skill, and a \
         seat's score shows the worth of that seat.",
        counted(pooled.games, "game")
    ));
    let bots = pooled.bots.iter().map(|it| (code(&it.bot), it.score));
    let seats =
        pooled.scores.iter().zip(1..).map(|(&it, seat)| (format!("Seat {seat}").into(), it));
    let rows: Vec<(Text, _)> = bots.chain(seats).collect();
    let mut table = Table::new(&["Bot or seat"], &["Score"]);
    for (name, score) in &rows {
        table.row([name.clone(), words::figure(Unit::Percent, *score).into()]);
    }
    section.table(table);
    let rows = rows.into_iter().map(|(name, score)| (name.words(), score.into())).collect();
    let title = format!("Scores over all rotations: {}", words::short(case.label()));
    section.chart(Chart::new(&title, &title, forest(rows, case)), "The line marks an equal share.");
}

fn cells(point: Point) -> [Text; 2] {
    [words::figure(Unit::Percent, point.sampled), words::exact(Unit::Percent, point.exact)]
        .map(Text::from)
}

fn forest(rows: Vec<(String, Point)>, case: &Case) -> Plot {
    let (axis, reference) = (Axis::new("Score", Unit::Percent), Some(1.0 / case.seats() as f64));
    Plot::Forest(Forest { axis, rows, reference, tolerance: None })
}
