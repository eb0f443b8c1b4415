//! The report of a result folder: `report.html`, `report.md` and `charts/`, and what is printed of it.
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
mod move_ranking;
mod nim;
mod overview;
mod part;
mod places;
mod ranking;
mod rules;
mod solution;
mod source;
mod terminal;
mod terms;
mod title;
mod words;

use ludometer_sim::Result;
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::{Folder, files};

use crate::document::{Document, text};
use crate::summary::Summary;
pub use findings::add_skipped;
pub use solution::of_solution;
use source::Source;
pub use terminal::for_terminal;

/// Writes the report of `folder`, whose figures are `summary`, in place of any earlier one.
pub fn write(inspector: &Inspector, folder: &Folder, summary: &Summary) -> Result<()> {
    let rendered = document(&Source::new(inspector, folder, summary))?.render();
    files::replace_charts(folder.path(), &rendered.charts)?;
    files::write(folder.path(), files::REPORT_MD, rendered.markdown.as_bytes())?;
    files::write(folder.path(), files::REPORT_HTML, rendered.html.as_bytes())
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

    let title = text![kind, words::short(&source.study.name)];
    Ok(Document { title, subtitle: source.extent().into(), sections })
}
