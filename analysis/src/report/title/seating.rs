//! One matchup of a section.

use ludometer_sim::study::Matchup;

use crate::chart::{Chart, Plot};
use crate::document::{Text, text};
use crate::figures::Figures;
use crate::report::case::Case;
use crate::report::source::Source;
use crate::report::{layout, words};

/// One matchup of a case: its bots in one order.
pub(super) struct Seating<'s> {
    pub source: &'s Source<'s>,
    pub case: &'s Case<'s>,
    pub figures: &'s Figures,
}

impl<'s> Seating<'s> {
    /// That of `case` with its bots seated as they were given.
    pub(super) fn as_given(source: &'s Source<'s>, case: &'s Case<'s>) -> Self {
        Self { source, case, figures: case.figures() }
    }

    pub(super) fn matchup(&self) -> &Matchup {
        &self.source.study.matchups[self.figures.matchup]
    }

    /// A subheading, which names the seating if there are several.
    pub(super) fn heading(&self, topic: &str) -> Text {
        let topic = layout::heading(topic, self.case);
        match self.case.pooled {
            Some(_) => text![topic, ": ", words::bots(self.matchup())],
            None => topic,
        }
    }

    /// The start of a sentence that says who played.
    pub(super) fn players(&self) -> Text {
        match self.case.pooled {
            Some(_) => text!["Seated ", words::bots(self.matchup())],
            None => words::with_bots(self.case),
        }
    }

    /// A chart whose title names the game and the bots, so that it can stand alone.
    pub(super) fn chart(&self, topic: &str, plot: Plot) -> Chart {
        let (name, bots) = (&self.figures.name, words::bots(self.matchup()).words());
        let played =
            if name.contains(&bots) { String::new() } else { format!(", played by {bots}") };
        Chart::new(
            format!("{topic} {name}"),
            format!("{topic}: {}{played}", words::short(name)),
            plot,
        )
    }
}
