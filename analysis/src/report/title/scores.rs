//! Who wins: each side's score, the draws and the unfinished games.

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_sim::study::Metric;

use super::seating::Seating;
use crate::chart::{Axis, Chart, Forest, Plot, Point};
use crate::document::{Section, Table, Text, code};
use crate::figures::Figures;
use crate::report::case::Case;
use crate::report::words;
use crate::text::{Unit, capitalised, count, counted};

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let Seating { case, figures, .. } = seating;
    let (totals, exact) = (&figures.totals, figures.exact.as_ref());
    if totals.games == 0 || !case.has_rivals() {
        return;
    }
    let (sides, noun) = (case.sides(), case.side_noun());
    section.subheading(seating.heading("Scores"));
    let bots = if sides.has_teams() { "Bots" } else { "Bot" };
    let mut table = Table::new(&[&capitalised(noun), bots], &["Wins", "Score", "Exact score"]);
    for ((name, score), captain) in scores(figures).into_iter().zip(sides.captains()) {
        let bots = sides.of(captain).iter().map(|seat| &figures.bot_labels[seat.index()]).unique();
        let ([sampled, exact], wins) = (cells(score), count(totals.wins[captain.index()]));
        table.row([name.into(), Text::listing(bots.map(code)), wins.into(), sampled, exact]);
    }
    section.table(table);
    let mut table = Table::new(&["No winner"], &["Games", "Rate", "Exact rate"]);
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
    if let draws @ 1.. = figures.leaders_draws() {
        section.paragraph(format!(
            "In {}, only the leaders shared the point, and the others scored 0.",
            counted(draws, "drawn game")
        ));
    }
    if let joint @ 1.. = figures.joint_wins() {
        section.paragraph(format!(
            "In {}, several {noun}s won jointly. Each has that among its wins, and scores an equal part of it.",
            counted(joint, "game")
        ));
    }
}

/// Each side's score, after its name.
fn scores(figures: &Figures) -> Vec<(String, Point)> {
    let score = |seat: Seat| {
        let exact = figures.exact_metric(&Metric::Score(seat.index()));
        let point = Point { sampled: figures.scores[seat.index()], exact };
        (capitalised(figures.sides().of(seat)), point)
    };
    figures.sides().captains().map(score).collect()
}

pub(super) fn add_chart(section: &mut Section, seating: &Seating) {
    let Seating { source, case, figures } = seating;
    // The overview's chart already shows all that there is to see of two sides.
    let adds_something = case.needs_every_score() || source.single_count == 1;
    if adds_something && case.has_rivals() && case.pooled.is_none() && figures.totals.finished() > 0
    {
        section.chart(
            seating.chart("Scores", forest(scores(figures), case)),
            "The line marks an equal share.",
        );
    }
}

/// The scores over all rotations, if there are several.
pub(super) fn pooled(section: &mut Section, case: &Case) {
    let Some(pooled) = case.pooled.filter(|_| case.has_rivals()) else { return };
    let (sides, noun) = (case.sides(), case.side_noun());
    section.subheading("Scores over all rotations");
    section.paragraph(format!(
        "The bots {} each {noun} in turn, for {} in all. So a bot's score shows its skill, and a \
         {noun}'s score shows the worth of {}.",
        if sides.has_teams() { "played for" } else { "took" },
        counted(pooled.games, "game"),
        if sides.has_teams() { "its seats" } else { "that seat" },
    ));
    let bots = pooled.bots.iter().map(|it| (code(&it.label), it.score));
    let seats = sides.iter().map(|side| capitalised(side).into()).zip(case.side_scores());
    let rows: Vec<(Text, _)> = bots.chain(seats).collect();
    let mut table = Table::new(&[&format!("Bot or {noun}")], &["Score"]);
    for (name, score) in &rows {
        table.row([name.clone(), Unit::Percent.with_interval(*score).into()]);
    }
    section.table(table);
    let rows = rows.into_iter().map(|(name, score)| (name.words(), score.into())).collect();
    let title = format!("Scores over all rotations: {}", words::short(case.label()));
    section.chart(Chart::new(&title, &title, forest(rows, case)), "The line marks an equal share.");
}

fn cells(point: Point) -> [Text; 2] {
    [Unit::Percent.with_interval(point.sampled), words::exact(Unit::Percent, point.exact)]
        .map(Text::from)
}

fn forest(rows: Vec<(String, Point)>, case: &Case) -> Plot {
    let (axis, reference) = (Axis::new("Score", Unit::Percent), Some(case.sides().fair_share()));
    Plot::Forest(Forest { axis, rows, reference, tolerance: None })
}
