//! How each metric is written.

use ludometer_sim::study::{Metric, Quantile};

use super::Unit;

/// The name and the units of a metric.
pub(crate) struct Wording {
    /// Its name within a sentence.
    pub(crate) name: String,
    /// The unit of the figure itself.
    pub(crate) level: Unit,
    /// The unit of a change in it.
    pub(crate) change: Unit,
    /// What a change is counted in, in the plural.
    pub(crate) noun: &'static str,
}

impl Wording {
    pub(crate) fn of(metric: &Metric) -> Self {
        let name = match metric {
            Metric::FirstMoveAdvantage => "first-move advantage".to_owned(),
            Metric::DrawRate => "draw rate".to_owned(),
            Metric::UnfinishedRate => "unfinished rate".to_owned(),
            Metric::MeanTurns => "mean length".to_owned(),
            Metric::Turns(Quantile::Min) => "shortest length".to_owned(),
            Metric::Turns(Quantile::Max) => "longest length".to_owned(),
            Metric::Turns(quantile) => format!("{quantile} length"),
            Metric::UndecidedRate => "share of games without a winner".to_owned(),
            Metric::FirstBotScore => "score of the first bot".to_owned(),
        };
        let (level, change, noun) = match metric {
            Metric::FirstMoveAdvantage => (Unit::Points, Unit::Points, "points"),
            length if length.is_length() => (Unit::Plain, Unit::Signed, "turns"),
            _ => (Unit::Percent, Unit::Points, "points"),
        };
        Self { name, level, change, noun }
    }

    /// Its name at the start of a sentence or a heading.
    pub(crate) fn heading(&self) -> String {
        let (initial, rest) = self.name.split_at(1);
        initial.to_uppercase() + rest
    }
}
