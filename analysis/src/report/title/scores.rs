//! Who wins: each side's score or the win rate, the draws and the unfinished games.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use super::seating::Seating;
use crate::chart::{Axis, Chart, Plot, Point};
use crate::document::{Section, Table, Text, code};
use crate::report::case::Case;
use crate::report::words;
use crate::text::{Unit, capitalised, count, counted};

const EQUAL_SHARE: &str = "The line marks an equal share.";

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let Seating { source, case, figures } = seating;
    let (totals, sides, noun) = (&figures.totals, case.sides(), case.side_noun());
    if !case.has_rivals() && (case.has_win_rate() || totals.unfinished > 0) {
        section.subheading(seating.heading("Results"));
        section.table(results(seating));
    }
    if totals.games == 0 || !case.has_rivals() {
        return;
    }
    section.subheading(seating.heading("Scores"));
    let bots = if sides.has_teams() { "Bots" } else { "Bot" };
    let mut table = Table::new(&[&capitalised(noun), bots], &["Wins", "Score", "Exact score"]);
    let mut scores = Vec::new();
    for captain in sides.captains() {
        let (name, sampled) = (capitalised(sides.of(captain)), figures.scores[captain.index()]);
        let exact = figures.exact_metric(&Metric::Score(captain.index()));
        let bots = sides.of(captain).iter().map(|seat| &figures.bot_labels[seat.index()]).unique();
        let (bots, wins) = (Text::listing(bots.map(code)), count(totals.wins[captain.index()]));
        let shares = [Unit::Percent.with_interval(sampled), words::exact(Unit::Percent, exact)];
        table.row([(&name).into(), bots, wins.into()].into_iter().chain(shares.map(Text::from)));
        scores.push((name, Point { sampled, exact }));
    }
    section.table(table);
    section.table(results(seating));

    if let draws @ 1.. = figures.totals.leaders_draws() {
        section.paragraph(format!(
            "In {}, only the leaders shared the point, and the others scored 0.",
            counted(draws, "drawn game")
        ));
    }
    if let joint @ 1.. = figures.joint_wins() {
        section.paragraph(format!(
            "In {}, several {noun}s won jointly. Each has that among its wins, and scores an equal \
             part of it.",
            counted(joint, "game")
        ));
    }
    // The overview's chart already shows all that there is to see of two sides.
    let adds_something = case.needs_every_score() || source.single_count == 1;
    if adds_something && case.pooled.is_none() && totals.finished() > 0 {
        section.chart(seating.chart("Scores", forest(scores, case)), EQUAL_SHARE);
    }
}

/// How the games ended, but for the wins of rival sides.
fn results(Seating { case, figures, .. }: &Seating) -> Table {
    let (totals, exact) = (&figures.totals, figures.exact.as_ref());
    let won = if case.has_win_rate() { "Won" } else { "Finished" };
    let wins = if case.has_rivals() { 0 } else { totals.wins[0] };
    // It is a share of the finished games only.
    let win_rate = figures.scores[0].filter(|_| case.has_win_rate() && totals.unfinished == 0);
    let mut table = Table::new(&["Result"], &["Games", "Share", "Exact share"]);
    for (name, games, rate, exact) in [
        (won, wins, win_rate, exact.map(|it| it.wins[0])),
        ("Lost", totals.losses, None, exact.map(|it| it.losses)),
        ("Drawn", totals.draws, figures.draw_rate, exact.map(|it| it.draws)),
        ("Unfinished", totals.unfinished, figures.unfinished_rate, exact.map(|it| it.unfinished)),
    ] {
        if games > 0 {
            let share = match rate {
                Some(rate) => Unit::Percent.with_interval(rate),
                None => Unit::Percent.fixed(games as f64 / totals.games as f64, 1),
            };
            table.row([name.to_owned(), count(games), share, words::exact(Unit::Percent, exact)]);
        }
    }
    table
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
    section.chart(Chart::new(&title, &title, forest(rows, case)), EQUAL_SHARE);
}

fn forest(rows: Vec<(String, Point)>, case: &Case) -> Plot {
    Plot::forest(Axis::new("Score", Unit::Percent), rows, Some(case.sides().fair_share()))
}
