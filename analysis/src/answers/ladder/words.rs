//! A ladder in sentences, and as tables.

use ludometer_sim::study::Metric;

use super::rating::{Rating, by_skill};
use crate::answers::Listing;
use crate::answers::phrases::{brief, phrase, with_interval};
use crate::figures::Figures;
use crate::stats::{Confidence, Estimate, Ratings};
use crate::text::Unit;

pub(super) fn sentences(
    ratings: &[Rating],
    fit: &Ratings,
    figures: &[Figures],
    confidence: Confidence,
) -> Vec<String> {
    let (rated, unrated): (Vec<usize>, Vec<usize>) =
        by_skill(ratings).into_iter().partition(|&place| ratings[place].elo.is_some());
    let bot = |&place: &usize| &ratings[place].bot;
    let mut sentences = Vec::new();
    if let [weakest, .., strongest] = rated[..] {
        let gap = with_interval(Unit::Plain, fit.gap(strongest, weakest, confidence));
        // The two ends were picked from all the pairs, so chance gets that many tries.
        let strict = confidence.shared_among(rated.len() * (rated.len() - 1) / 2);
        let (top, bottom) = (bot(&strongest), bot(&weakest));
        if fit.gap(strongest, weakest, strict).is_some_and(|gap| gap.low > 0.0) {
            sentences.push(format!("Skill counts: {top} rates highest, {gap} Elo above {bottom}."));
            let is_close = |&&place: &&usize| {
                place != strongest
                    && fit.gap(strongest, place, confidence).is_some_and(|gap| gap.covers(0.0))
            };
            let close = phrase(rated.iter().rev().filter(is_close).map(bot));
            if !close.is_empty() {
                sentences.push(format!("Its rating could not be told from that of {close}."));
            }
            let ends = [weakest, strongest].map(|place| ratings[place].self_play);
            if let [Some(weak), Some(strong)] = ends {
                sentences.extend(trend(&figures[weak], &figures[strong]));
            }
        } else {
            sentences.push(format!(
                "No bot is clearly stronger than another: the widest gap, of {top} over {bottom}, \
                 is {gap} Elo."
            ));
        }
    }
    if !unrated.is_empty() {
        sentences.push(format!(
            "There is no rating for {}, as no finished game links it to {}.",
            phrase(unrated.iter().map(bot)),
            bot(&0)
        ));
    }
    sentences
}

/// What changes between the weakest bot's games against itself and the strongest's.
fn trend(weak: &Figures, strong: &Figures) -> Option<String> {
    let clause = |metric, name: &str, unit: Unit, noun: &str| {
        let (from, to): (Estimate, Estimate) = weak.metric(&metric).zip(strong.metric(&metric))?;
        let [before, after] = [from, to].map(|it| brief(unit, Some(it)));
        Some(match (to.low > from.high, to.high < from.low) {
            (true, _) => format!("the {name} rises from {before} to {after}{noun}"),
            (_, true) => format!("the {name} falls from {before} to {after}{noun}"),
            _ => format!("the {name} shows no clear change"),
        })
    };
    let has_draws = weak.totals.draws + strong.totals.draws > 0;
    let clauses = [
        clause(Metric::FirstMoveAdvantage, "first-move advantage", Unit::Points, " points"),
        clause(Metric::DrawRate, "draw rate", Unit::Percent, "").filter(|_| has_draws),
    ];
    let clauses = phrase(clauses.into_iter().flatten());
    let (weak, strong) = (&weak.bots[0], &strong.bots[0]);
    (!clauses.is_empty())
        .then(|| format!("From {weak} to {strong}, each playing itself, {clauses}."))
}

/// The ratings, and the cross table.
pub(super) fn listings(all: &[Rating], figures: &[Figures], level: &str) -> Vec<Listing> {
    let order: Vec<usize> = by_skill(all).into_iter().rev().collect();
    let ranked = || order.iter().map(|&place| &all[place]);
    let Some(first) = all.first() else { return Vec::new() };

    let legend = format!(
        "Ratings are in Elo, with {} at 0. The other figures are from each bot's games against \
             itself; the advantage is seat 1's, in percentage points. Brackets hold {level} intervals.",
        first.bot
    );
    let mut ratings = Listing::new(&["bot"], &["Elo", "advantage", "draws", "mean turns"], &legend);
    ratings.rows.extend(ranked().map(|Rating { bot, elo, self_play, .. }| {
        let own = |metric| figures[(*self_play)?].metric(&metric);
        vec![
            bot.clone(),
            with_interval(Unit::Signed, *elo),
            with_interval(Unit::Points, own(Metric::FirstMoveAdvantage)),
            brief(Unit::Percent, own(Metric::DrawRate)),
            brief(Unit::Plain, own(Metric::MeanTurns)),
        ]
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
