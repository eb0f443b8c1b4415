//! The files in which `check` sums up for a CI system, whatever its outcome.

use std::path::{Path, PathBuf};

use clap::Args;
use ludometer_analysis::answers::check;
use ludometer_sim::store::atomic::{check_replaceable, true_name, write_file};
use ludometer_sim::store::{Manifest, files};
use ludometer_sim::study::check::CheckResult;
use ludometer_sim::{Error, Result, bail};
use same_file::is_same_file;

#[derive(Args, Debug)]
pub(crate) struct SummaryFiles {
    /// Write a summary for a pull request to this file
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write JUnit XML to this file, with a test for each matchup
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl SummaryFiles {
    /// Refuses a summary that could not be written, or would take the place of another file in use,
    /// such as one that the check has `named`.
    pub(crate) fn check_paths(
        &self,
        check_file: &Path,
        named: &[PathBuf],
        out: Option<&Path>,
    ) -> Result<()> {
        let mut in_use = vec![true_name(check_file), true_name(&check::baseline_path(check_file))];
        in_use.extend(named.iter().map(|file| true_name(file)));
        let out = out.map(true_name);
        let results = files::DERIVED.into_iter().chain([Manifest::FILE]);
        in_use.extend(results.filter_map(|name| Some(out.as_ref()?.join(name))));
        let unmade = out.filter(|out| !out.exists());
        for path in self.markdown.iter().chain(&self.junit) {
            let real = true_name(path);
            if unmade.as_deref().is_none_or(|out| real.parent() != Some(out)) {
                check_replaceable(path)?;
            }
            // A hard link has a true name of its own.
            let is_linked = |used| real.is_file() && is_same_file(used, &real).unwrap_or(false);
            if in_use.contains(&real) || in_use.iter().filter(|it| it.is_file()).any(is_linked) {
                bail!(
                    "{} is the check file, its baseline, a file that it names, a bot, a result or the other \
                     summary; give each summary a file of its own",
                    path.display()
                );
            }
            in_use.push(real);
        }
        Ok(())
    }

    /// Gives the `outcome` of the check of `file`. An error is one too, so that no earlier verdict is left standing.
    pub(crate) fn write(&self, file: &Path, outcome: Result<&CheckResult, &Error>) -> Result<()> {
        let write = |path: &Option<PathBuf>, text: String| {
            path.iter().try_for_each(|path| write_file(path, text.as_bytes()).map(drop))
        };
        let markdown = write(&self.markdown, check::markdown(file, outcome));
        write(&self.junit, check::junit(file, outcome)).and(markdown)
    }
}
