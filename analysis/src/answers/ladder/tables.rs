//! A ladder as tables.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use super::rating::{Rating, by_skill, spelled};
use super::single_side::measures;
use crate::document::{Section, Table};
use crate::figures::Figures;
use crate::text::{Unit, Wording, distinct, side_noun};

/// Adds the ratings and, if the bots have met, the cross table.
pub(in crate::answers) fn add_tables(
    section: &mut Section,
    ratings: &[Rating],
    figures: &[Figures],
    level: &str,
) {
    let (sides, order) = (figures[0].sides(), by_skill(ratings).into_iter().rev().collect_vec());
    let ranked = || order.iter().map(|&place| &ratings[place]);
    let bots = |heading| Table::default().words(heading, ranked().map(|rating| &rating.label));
    // Each bot's games against itself.
    let self_play = || ranked().map(|rating| rating.self_play.map(|it| &figures[it]));
    let own = |metric: Metric| self_play().map(move |it| it?.metric(&metric));
    let is_open = figures.iter().any(Figures::is_cut_short);

    let (mut table, mut measures) = (bots("Bot"), measures(figures));
    if !sides.is_single() {
        table = table.figures("Elo", ranked().map(|rating| spelled(Unit::Signed, rating.elo)));
        measures = vec![Metric::FirstMoveAdvantage];
    }
    for measure in measures {
        let wording = Wording::among(&measure, sides);
        let cells = own(measure).map(|it| wording.level.with_interval(it));
        table = table.figures(&wording.label(), cells);
    }
    let may_draw = !sides.is_single() || figures.iter().any(|it| it.totals.draws > 0);
    let draws = own(Metric::DrawRate).map(|it| may_draw.then(|| Unit::Percent.rounded(it)));
    let accuracy = || ranked().map(|it| it.accuracy.map(|it| Unit::Percent.rounded(it)));
    let distinct = || self_play().map(|it| it?.distinct_games.map(distinct));
    let table = table
        .figures("Draws", draws)
        .figures("Mean turns", own(Metric::MeanTurns).map(|it| Unit::Plain.brief(it, is_open)))
        .figures("Accuracy", accuracy())
        .spare()
        .figures("Distinct games", distinct())
        .spare();
    section.table(table);
    let mut legend = format!("{} Brackets hold {level} intervals.", legend(ratings, sides));
    if accuracy().any(|it| it.is_some()) {
        legend += " Accuracy is the share of a bot's decisions that keep the game's value, of \
                   those in which some move loses it, in a sample of its games.";
    }
    if distinct().any(|it| it.is_some()) {
        legend += " Distinct games differ in some move or roll.";
    }
    section.paragraph(legend);

    if !sides.is_single() {
        section.table(order.iter().fold(bots("Score of"), |table, &rival| {
            let scores = ranked().map(|it| Some(Unit::Percent.brief(it.against[rival]?, is_open)));
            table.figures(&format!("vs {}", ratings[rival].label), scores)
        }));
        let fair_share = Unit::Percent.exact(sides.fair_share());
        section.paragraph(format!("{} Equals would score {fair_share}.", cross_legend(sides)));
    }
}

/// How to read the ratings.
fn legend(ratings: &[Rating], sides: Sides) -> String {
    if sides.is_single() {
        return "With a single side the bots do not meet, so they have no Elo ratings. Each plays in \
                every seat, and its figures are from its finished games."
            .to_owned();
    }
    let side = side_noun([sides]);
    let has_sweep = ratings.iter().any(|it| it.elo.is_some_and(|elo| elo.bounded().is_none()));
    let sweep = has_sweep
        .then(|| format!("A bot that never lost from some {side} may be any amount stronger. "));
    format!(
        "Ratings are in Elo, with {} at 0. They are from the finished games, and allow for the \
         {side}s. {}The other figures are from each bot's games against itself.",
        ratings[0].label,
        sweep.unwrap_or_default(),
    )
}

/// How to read the cross table.
pub(crate) fn cross_legend(sides: Sides) -> &'static str {
    match sides.has_teams() {
        true => {
            "Each row's score as a whole team, with each column's bot in all other seats, over all teams."
        }
        false => "Each row's score against a table of each column's bot, over all seats.",
    }
}
