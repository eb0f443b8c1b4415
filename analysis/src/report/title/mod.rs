//! A section for each entry of one cell: all that is known of one variant with one set of bots.

mod feel;
mod lengths;
mod openings;
pub(super) mod rules;
mod scores;
mod verdict;

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::Matchup;
use rayon::prelude::*;

use super::source::{Case, Entry, Source};
use super::{Part, findings, grid, words};
use crate::chart::{Chart, Plot};
use crate::document::{Section, Text, code, text};
use crate::format::counted;
use crate::summary::Figures;
use crate::tables;

/// The most matchups that are described in full.
const MAX_MATCHUPS: usize = 32;

/// The entries that get a section.
pub(super) fn described<'s>(source: &'s Source) -> Vec<&'s Entry<'s>> {
    let mut matchups = 0;
    let fits = |entry: &&Entry| {
        matchups += entry.first().rotations.len();
        matchups <= MAX_MATCHUPS
    };
    source.singles().take_while(fits).collect()
}

pub(super) fn part(source: &Source) -> Result<Part> {
    let cases: Vec<&Case> = described(source).into_iter().map(Entry::first).collect();
    let matchups = cases.iter().flat_map(|case| case.rotations).map(|figures| figures.matchup);
    let openings = tables::opening_totals(source.folder, &matchups.collect::<BTreeSet<_>>())?;

    let all = source.single_count;
    let describe = |(place, case): (usize, &&Case)| {
        let mut section = Section::new(words::short(case.label()));
        let verdict = verdict::of(source, case);
        if all > 1 {
            section.paragraph(Text::joined(verdict.iter().cloned(), " "));
        }
        if source.entries.len() > 1 {
            findings::add_warnings(&mut section, source, case);
        }
        // A grid of which one cell is left is described here.
        grid::add_skipped(&mut section, case.group);
        scores::pooled(&mut section, case);
        for figures in case.rotations {
            let seating = Seating { source, case, figures };
            scores::add(&mut section, &seating);
            lengths::add(&mut section, &seating);
            openings::add(&mut section, &seating, openings.get(&figures.matchup));
            feel::add(&mut section, &seating);
            lengths::add_replays(&mut section, &seating);
        }
        let earlier = cases[..place].iter().find(|it| it.matchup.title == case.matchup.title);
        rules::add(&mut section, source, case, earlier.map(|it| it.label()));
        (section, verdict)
    };
    let (mut sections, verdicts): (Vec<_>, Vec<_>) =
        cases.par_iter().enumerate().map(describe).unzip();
    if all > cases.len() {
        sections.push(left_out(all - cases.len()));
    }
    // Several are summed up by the overview instead.
    let findings = verdicts.into_iter().exactly_one().unwrap_or_default();
    Ok(Part { findings, sections })
}

fn left_out(entries: usize) -> Section {
    let mut section = Section::new("The rest of the study");
    section.paragraph(text![
        format!(
            "Only the first {MAX_MATCHUPS} matchups can be described in full, which leaves out "
        ),
        counted(entries as u64, "section"),
        ". Their figures are in ",
        code("summary.csv"),
        "; for the rest, run one by itself.",
    ]);
    section
}

/// One matchup of a case: its bots in one order.
struct Seating<'s> {
    source: &'s Source<'s>,
    case: &'s Case<'s>,
    figures: &'s Figures,
}

impl Seating<'_> {
    fn matchup(&self) -> &Matchup {
        &self.source.study.matchups[self.figures.matchup]
    }

    /// A subheading, which names the seating if there are several.
    fn heading(&self, topic: &str) -> Text {
        match self.case.pooled {
            Some(_) => text![topic, ": ", words::bots(&self.figures.bots)],
            None => topic.into(),
        }
    }

    /// A chart whose title names the game and the bots, so that it can stand alone.
    fn chart(&self, topic: &str, plot: Plot) -> Chart {
        let (name, bots) = (&self.figures.name, words::bots(&self.figures.bots).words());
        let played =
            if name.contains(&bots) { String::new() } else { format!(", played by {bots}") };
        Chart::new(
            format!("{topic} {name}"),
            format!("{topic}: {}{played}", words::short(name)),
            plot,
        )
    }
}
