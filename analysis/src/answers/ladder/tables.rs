//! A ladder as tables.

use ludometer_sim::study::Metric;

use super::rating::{Rating, by_skill, spelled};
use crate::answers::Listing;
use crate::answers::phrases::{brief, with_interval};
use crate::figures::Figures;
use crate::text::{self, Unit};

/// The ratings, and the cross table.
pub(super) fn listings(all: &[Rating], figures: &[Figures], level: &str) -> Vec<Listing> {
    let order: Vec<usize> = by_skill(all).into_iter().rev().collect();
    let ranked = || order.iter().map(|&place| &all[place]);
    let Some(first) = all.first() else { return Vec::new() };

    let has_sweep = all.iter().any(|it| it.elo.is_some_and(|elo| elo.bounded().is_none()));
    let mut legend = format!(
        "Ratings are in Elo, with {} at 0. They are from the finished games, and allow for the \
         seats. {}The other figures are from each bot's games against itself; the advantage is seat \
         1's, in percentage points. Brackets hold {level} intervals.",
        first.bot,
        if has_sweep {
            "A bot that never lost from some seat may be any amount stronger. "
        } else {
            ""
        },
    );
    let distinct = |rating: &Rating| figures[rating.self_play?].distinct_games;
    let has_accuracy = all.iter().any(|rating| rating.accuracy.is_some());
    let has_distinct = all.iter().any(|rating| distinct(rating).is_some());
    let mut columns = vec!["Elo", "advantage", "draws", "mean turns"];
    if has_accuracy {
        columns.push("accuracy");
        legend += " Accuracy is the share of a bot's decisions that keep the game's value, of \
                   those in which some move loses it, in a sample of its games.";
    }
    if has_distinct {
        columns.push("distinct");
        legend += " Distinct games differ in some move or roll.";
    }
    let mut ratings = Listing::new(&["bot"], &columns, &legend);
    ratings.rows.extend(ranked().map(|rating| {
        let own = |metric| figures[rating.self_play?].metric(&metric);
        let mut row = vec![
            rating.bot.clone(),
            spelled(Unit::Signed, rating.elo),
            with_interval(Unit::Points, own(Metric::FirstMoveAdvantage)),
            brief(Unit::Percent, own(Metric::DrawRate)),
            brief(Unit::Plain, own(Metric::MeanTurns)),
        ];
        let distinct = distinct(rating).map(text::distinct);
        row.extend(has_accuracy.then(|| brief(Unit::Percent, rating.accuracy)));
        row.extend(has_distinct.then(|| distinct.unwrap_or("-".to_owned())));
        row
    }));

    let legend = format!(
        "Each row's score against a table of each column's bot, over all seats. Equals would \
         score {}.",
        Unit::Percent.exact(figures[0].totals.fair_share())
    );
    let names: Vec<String> = ranked().map(|rating| format!("vs {}", rating.bot)).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut cross = Listing::new(&["score of"], &names, &legend);
    cross.rows.extend(ranked().map(|rating| {
        let scores = order.iter().map(|&table| brief(Unit::Percent, rating.against[table]));
        [rating.bot.clone()].into_iter().chain(scores).collect()
    }));
    vec![ratings, cross]
}
