//! A ladder as tables.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use super::rating::{Rating, by_skill, spelled};
use super::single_side::measures;
use crate::answers::Listing;
use crate::answers::phrases::{brief, brief_unless, side_noun, with_interval};
use crate::figures::Figures;
use crate::stats::Estimate;
use crate::text::{self, Unit, Wording};

/// A heading, and a cell for each bot.
type Column = (String, Vec<String>);

/// The ratings and, if the bots have met, the cross table.
pub(super) fn listings(
    all: &[Rating],
    sides: Sides,
    figures: &[Figures],
    level: &str,
) -> Vec<Listing> {
    let order = by_skill(all).into_iter().rev().collect();
    let tables = Tables { all, order, sides, figures };
    [tables.ratings(level)]
        .into_iter()
        .chain((!sides.is_single()).then(|| tables.cross()))
        .collect()
}

struct Tables<'a> {
    all: &'a [Rating],
    /// The places of the bots, from the strongest down.
    order: Vec<usize>,
    sides: Sides,
    figures: &'a [Figures],
}

impl Tables<'_> {
    fn ranked(&self) -> impl Iterator<Item = &Rating> {
        self.order.iter().map(|&place| &self.all[place])
    }

    fn brief(&self) -> fn(Unit, Option<Estimate>) -> String {
        brief_unless(self.figures.iter().any(Figures::is_cut_short))
    }

    /// A `metric` of each bot's games against itself.
    fn own(&self, metric: &Metric, write: fn(Unit, Option<Estimate>) -> String) -> Vec<String> {
        let figure = |rating: &Rating| self.figures[rating.self_play?].metric(metric);
        self.ranked().map(|rating| write(Wording::of(metric).level, figure(rating))).collect()
    }

    fn ratings(&self, level: &str) -> Listing {
        let (mut columns, mut legend) =
            if self.sides.is_single() { self.records() } else { self.elos() };
        legend += &format!(" Brackets hold {level} intervals.");
        if !self.sides.is_single() || self.figures.iter().any(|it| it.totals.draws > 0) {
            columns.push(("draws".to_owned(), self.own(&Metric::DrawRate, brief)));
        }
        columns.push(("mean turns".to_owned(), self.own(&Metric::MeanTurns, self.brief())));
        if self.ranked().any(|rating| rating.accuracy.is_some()) {
            let cells = self.ranked().map(|rating| brief(Unit::Percent, rating.accuracy));
            columns.push(("accuracy".to_owned(), cells.collect()));
            legend += " Accuracy is the share of a bot's decisions that keep the game's value, of \
                       those in which some move loses it, in a sample of its games.";
        }
        let distinct = |rating: &Rating| self.figures[rating.self_play?].distinct_games;
        if self.ranked().any(|rating| distinct(rating).is_some()) {
            let cells = self.ranked().map(|it| distinct(it).map_or("-".to_owned(), text::distinct));
            columns.push(("distinct".to_owned(), cells.collect()));
            legend += " Distinct games differ in some move or roll.";
        }
        let headings = columns.iter().map(|(heading, _)| heading.as_str()).collect_vec();
        let mut listing = Listing::new(&["bot"], &headings, &legend);
        listing.rows.extend(self.ranked().enumerate().map(|(row, rating)| {
            [&rating.label]
                .into_iter()
                .chain(columns.iter().map(|it| &it.1[row]))
                .cloned()
                .collect()
        }));
        listing
    }

    /// The first columns of a single side, and their legend.
    fn records(&self) -> (Vec<Column>, String) {
        let column = |measure| {
            (Wording::among(&measure, self.sides).name, self.own(&measure, with_interval))
        };
        let legend = "With a single side the bots do not meet, so they have no Elo ratings. Each \
                      plays in every seat, and its figures are from its finished games.";
        (measures(self.figures).into_iter().map(column).collect(), legend.to_owned())
    }

    /// Those of several sides.
    fn elos(&self) -> (Vec<Column>, String) {
        let side = side_noun(self.sides);
        let has_sweep = self.ranked().any(|it| it.elo.is_some_and(|elo| elo.bounded().is_none()));
        let sweep = has_sweep.then(|| {
            format!("A bot that never lost from some {side} may be any amount stronger. ")
        });
        let legend = format!(
            "Ratings are in Elo, with {} at 0. They are from the finished games, and allow for the \
             {side}s. {}The other figures are from each bot's games against itself; the advantage is \
             the starting {side}'s, in percentage points.",
            self.all[0].label,
            sweep.unwrap_or_default(),
        );
        let elos = self.ranked().map(|rating| spelled(Unit::Signed, rating.elo)).collect();
        let advantages = self.own(&Metric::FirstMoveAdvantage, with_interval);
        (vec![("Elo".to_owned(), elos), ("advantage".to_owned(), advantages)], legend)
    }

    fn cross(&self) -> Listing {
        let fair_share = Unit::Percent.exact(self.sides.fair_share());
        let legend = format!("{} Equals would score {fair_share}.", cross_legend(self.sides));
        let names = self.ranked().map(|rating| format!("vs {}", rating.label)).collect_vec();
        let names = names.iter().map(String::as_str).collect_vec();
        let mut cross = Listing::new(&["score of"], &names, &legend);
        cross.rows.extend(self.ranked().map(|rating| {
            let scores =
                self.order.iter().map(|&table| self.brief()(Unit::Percent, rating.against[table]));
            [rating.label.clone()].into_iter().chain(scores).collect()
        }));
        cross
    }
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
