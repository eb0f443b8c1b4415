//! How each metric is written.

use ludometer_rules::{Seat, Sides};
use ludometer_sim::study::{Estimate, Metric, Quantile};

use super::{Unit, capitalised};

/// The name and the units of a metric.
pub(crate) struct Wording {
    /// Its name within a sentence.
    pub name: String,
    /// The unit of the figure itself.
    pub level: Unit,
    /// The unit of a change in it.
    pub change: Unit,
    /// What a change is counted in, in the plural.
    pub noun: &'static str,
}

impl Wording {
    /// How `metric` is written.
    pub(crate) fn of(metric: &Metric) -> Self {
        let name = match metric {
            Metric::FirstMoveAdvantage => "first-move advantage".to_owned(),
            Metric::DrawRate => "draw rate".to_owned(),
            Metric::UnfinishedRate => "unfinished rate".to_owned(),
            Metric::MeanTurns => "mean length".to_owned(),
            Metric::MeanRounds => "mean length in rounds".to_owned(),
            Metric::Turns(quantile) => length(*quantile),
            Metric::Rounds(quantile) => length(*quantile) + " in rounds",
            Metric::Scores => "score of every seat".to_owned(),
            Metric::Score(seat) => format!("score of seat {}", seat + 1),
            Metric::Tally(name) => format!("tally of {name}"),
            Metric::Spread(name) => format!("spread of {name}"),
            Metric::Item { name, item } => format!("score of {name} {item}"),
            Metric::EveryItem { name, is_highest } => {
                format!("{} score of any {name}", if *is_highest { "highest" } else { "lowest" })
            }
            Metric::Imbalance => "imbalance".to_owned(),
            Metric::MeanPoints => "mean points".to_owned(),
            Metric::UndecidedRate => "share of games without a winner".to_owned(),
            Metric::BotScore(seat) => format!("score of bot {}", seat + 1),
        };
        let (level, change, noun) = match (metric, metric.length_unit()) {
            (Metric::FirstMoveAdvantage, _) => (Unit::Points, Unit::Points, "percentage points"),
            (Metric::Tally(_), _) => (Unit::Plain, Unit::Signed, "per game"),
            (Metric::MeanPoints, _) => (Unit::Plain, Unit::Signed, "per seat"),
            (Metric::Imbalance | Metric::Spread(_), _) => {
                (Unit::Distance, Unit::Points, "percentage points")
            }
            (Metric::Turns(_) | Metric::Rounds(_), Some(unit)) => {
                (Unit::Whole, Unit::Signed, unit.noun())
            }
            (_, Some(unit)) => (Unit::Plain, Unit::Signed, unit.noun()),
            _ => (Unit::Percent, Unit::Points, "percentage points"),
        };
        Self { name, level, change, noun }
    }

    /// How it is written of a game between these `sides`.
    pub(crate) fn among(metric: &Metric, sides: Sides) -> Self {
        let name = match *metric {
            Metric::Score(_) if sides.is_single() => "win rate".to_owned(),
            Metric::Score(seat) if seat < sides.seats() => {
                format!("score of {}", sides.of(Seat::new(seat)))
            }
            _ => return Self::of(metric),
        };
        Self { name, ..Self::of(metric) }
    }

    /// Its name at the start of a sentence or a heading.
    pub(crate) fn heading(&self) -> String {
        capitalised(&self.name)
    }

    /// Its heading over a column or along an axis, with its unit unless the name or a figure has it.
    pub(crate) fn label(&self) -> String {
        match self.noun {
            _ if self.level.is_points() => format!("{} (% points)", self.heading()),
            noun @ ("turns" | "per game") => format!("{} ({noun})", self.heading()),
            _ => self.heading(),
        }
    }

    /// A figure within a sentence, with its unit and its interval.
    pub(crate) fn amount(&self, figure: Estimate) -> String {
        match self.level {
            Unit::Percent => self.level.with_interval(figure),
            _ => self.level.amount(figure, self.noun),
        }
    }

    /// What follows a change in a table. The label of a percentage has no unit to lend it.
    pub(crate) fn suffix(&self) -> &'static str {
        if self.level == Unit::Percent { " % points" } else { "" }
    }

    /// A change in a table, with its interval.
    pub(crate) fn difference(&self, change: Option<Estimate>) -> String {
        match change.filter(|_| self.level == Unit::Percent) {
            Some(it) => self.change.amount(it, "% points"),
            None => self.change.with_interval(change),
        }
    }

    /// How far it may move either way: `±0.5`.
    pub(crate) fn tolerance(&self, most: f64) -> String {
        format!("±{}{}", self.change.exact(most).trim_start_matches('+'), self.suffix())
    }
}

fn length(quantile: Quantile) -> String {
    match quantile {
        Quantile::Min => "shortest length".to_owned(),
        Quantile::Percentile(50) => "median length".to_owned(),
        Quantile::Percentile(percent) => format!("{percent}th percentile of length"),
        Quantile::Max => "longest length".to_owned(),
    }
}
