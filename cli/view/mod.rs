//! Results as text for the terminal. It fits the terminal's width, and ignores the locale.

mod plan;
pub(crate) mod titles;
mod transcript;

use std::path::Path;

use console::Term;
use ludometer_analysis::answers::check;
use ludometer_analysis::document::{Document, Section};
use ludometer_analysis::report;
use ludometer_analysis::summary::Summary;
use ludometer_analysis::text::{visible, wrap};
use ludometer_sim::Result;
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::Folder;
use ludometer_sim::study::check::CheckResult;

use crate::output::width;

pub(crate) use plan::Plan;
pub(crate) use transcript::{Games, write_json_transcript, write_page, write_transcript};

/// `document` for standard output.
pub(crate) fn rendered(document: impl Into<Document>) -> String {
    document.into().terminal(width(&Term::stdout()))
}

/// A paragraph, wrapped, with `indent` before each line but the first, and a newline at its end.
pub(crate) fn wrapped(text: &str, indent: &str) -> String {
    wrap::paragraph(&visible(text), ["", indent], width(&Term::stdout())) + "\n"
}

/// A result folder's summary. `page` is the report that was just written, if one was.
pub(crate) fn summary(
    inspector: &Inspector,
    folder: &Folder,
    summary: &Summary,
    page: Option<&Path>,
) -> Result<String> {
    let mut document = report::for_terminal(inspector, folder, summary)?;
    let paths = document.sections.push_mut(Section::default());
    paths.verbatim(&format!("Results: {}", folder.path().display()));
    if let Some(page) = page {
        paths.verbatim(&format!("Report:  {}", page.display()));
    }
    Ok(rendered(document))
}

/// A check's result, and the folder that holds its games if one does.
pub(crate) fn check(result: &CheckResult, out: Option<&str>) -> String {
    let out = out.map(|out| format!("\nResults: {}\n", visible(out)));
    check::terminal(result, width(&Term::stdout())) + &out.unwrap_or_default()
}
