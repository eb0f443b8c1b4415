//! The report of a result folder: `report.html`, `report.md` and `charts/`.
//!
//! Each module writes one kind of section from a `Source`. Nothing here reads a clock or walks a
//! hash map, so a folder always gives the same bytes.

mod answer;
mod case;
mod cover;
mod findings;
mod grid;
mod layout;
mod lean;
mod method;
mod nim;
mod overview;
mod part;
mod places;
mod rules;
mod skipped;
mod source;
pub mod terms;
mod title;
mod words;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::{Derived, Folder};

use crate::document::{Document, Text, text};
use crate::summary::Summary;
use crate::text::counted;
use source::Source;

/// Writes the report of `folder`, whose figures are `summary`, in place of any earlier one.
pub fn write(inspector: &Inspector, folder: &Folder, summary: &Summary) -> Result<()> {
    let rendered = document(&Source::new(inspector, folder, summary))?.render();
    folder.write_charts(&rendered.charts)?;
    folder.write(Derived::ReportMarkdown, rendered.markdown.as_bytes())?;
    folder.write(Derived::ReportHtml, rendered.html.as_bytes())
}

/// The report's findings as plain sentences, for the terminal. They take no search of a game.
pub struct Findings {
    /// On the matchups outside grids.
    pub singles: Vec<String>,
    /// On each grid, with the place of its group.
    pub grids: Vec<(usize, Vec<String>)>,
    /// On each set of rotations that `singles` does not cover.
    pub rotations: Vec<String>,
}

impl Findings {
    /// Those of `folder`, whose figures are `summary`.
    pub fn of(inspector: &Inspector, folder: &Folder, summary: &Summary) -> Result<Self> {
        let source = Source::new(inspector, folder, summary);
        let only = source.singles().exactly_one().ok();
        let singles = match only {
            Some(only) => title::sampled_verdict(&source, only.first()),
            None => overview::part(&source).findings,
        };
        let others = source.entries.iter().filter(|it| only.is_none() || it.cases.len() > 1);
        let rotations = others.flat_map(|it| &it.cases).filter_map(title::pooled_verdict);
        Ok(Self {
            singles: singles.iter().map(Text::words).collect(),
            grids: grid::findings(&source)?,
            rotations: rotations.map(|it| it.words()).collect(),
        })
    }
}

fn document(source: &Source) -> Result<Document> {
    let (titles, nim) = rayon::join(|| title::part(source), || nim::part(source));
    let (mut overview, mut grids) = (overview::part(source), grid::part(source, &nim.groups)?);
    // An answer weighs the same figures by the study's own terms, so it alone sums them up.
    if source.summary.answer.is_some() {
        overview.findings.clear();
        grids.findings.clear();
    }
    let parts = [answer::part(source), overview, titles?, nim.part, grids];

    let findings = parts.iter().flat_map(|part| part.findings.iter().cloned()).collect();
    let cover = cover::section(source)?;
    let kind = if cover.is_some() { "" } else { "Ludometer report: " };
    let mut sections = Vec::from_iter(cover);
    sections.push(findings::section(source, findings));
    sections.extend(parts.into_iter().flat_map(|part| part.sections));
    sections.push(method::section(source));

    let study = source.study;
    let (games, matchups) = (source.folder.stored_games(), study.matchups.len() as u64);
    let subtitle = format!(
        "{} in {}, with seed {}. Figures in brackets are {} confidence intervals.",
        counted(games, "game"),
        counted(matchups, "matchup"),
        study.seed,
        source.level(),
    );
    Ok(Document {
        title: text![kind, words::short(&study.name)],
        subtitle: subtitle.into(),
        sections,
    })
}
