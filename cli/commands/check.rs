//! `check`: did my change alter any game, or move the balance?

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use clap::Args;
use ludometer_analysis::answers::check::{self, Checker};
use ludometer_analysis::text::counted;
use ludometer_sim::store::{Derived, Existing, FolderWriter, Manifest};
use ludometer_sim::study::check::CheckResult;
use ludometer_sim::study::{Plan, Question, Settings, Study};
use ludometer_sim::{Error, Result};
use serde::Serialize;
use serde_json::json;

use crate::context::Context;
use crate::flags::SampleFlags;

use crate::status::Status;
use crate::view;

#[derive(Args, Debug)]
#[command(after_help = "Exit status: 0 passed, 1 failed, 4 inconclusive.")]
pub(super) struct Check {
    /// A study file, whose matchups may each have a tolerance
    file: PathBuf,
    /// Record the present games as the baseline, beside the file
    #[arg(long, conflicts_with_all = ["markdown", "junit", "out"])]
    bless: bool,
    /// Write a summary for a pull request to this file
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write JUnit XML to this file, with a test for each matchup
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Play each rotation of the bots over the seats, and judge each
    #[arg(long)]
    rotate: bool,
    /// Keep the games and a report in this result folder, in place of an earlier check's
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Remove the results that the folder holds, even if they are not a check's
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// With --out, write the tables and the summary, but no report
    #[arg(long)]
    no_report: bool,
    /// Print what would be played, and stop
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    sample: SampleFlags,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Document<'d> {
    #[serde(flatten)]
    result: &'d CheckResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    out: Option<String>,
}

impl Check {
    pub(super) fn execute(self, context: &Context) -> Result<Status> {
        let (Context { runner, output, command, .. }, registry) = (context, context.registry());
        let plan = Plan::from_file(&self.file)?;
        let settings = Settings { rotate: self.rotate.then_some(true), ..self.sample.settings() };
        let study = plan.into_study(registry, Question::Check { result: None }, &settings)?;
        let checker = Checker::new(runner, &study, &self.file)?;
        let baseline = if self.bless {
            checker.check_blessable().map(|()| None)?
        } else {
            Some(checker.baseline()?)
        };
        let manifest = || Manifest::new(registry, study.clone(), None, command.clone());
        if self.dry_run {
            let manifest = manifest()?;
            let plan =
                view::Plan::new(&manifest, self.out.as_deref().unwrap_or(checker.baseline_path()));
            let plan = if self.bless || self.out.is_some() { plan } else { plan.unstored() };
            return output.result(&plan, || plan.text()).map(|()| Status::Done);
        }
        self.check_summaries(checker.baseline_path())?;
        for cell in study.groups.iter().flat_map(|group| &group.skipped) {
            output.warn(format_args!("{} is skipped: {}", cell.cell, cell.reason));
        }

        let Some(baseline) = baseline else {
            return bless(context, &checker, &study).map(|()| Status::Done);
        };
        let writer = self.out.as_deref().map(|out| self.open(context, manifest()?, out));
        let mut writer = writer.transpose()?;
        let check = || checker.check(&baseline, &command[0], writer.as_mut());
        let result = context.interrupt.defer(check)?;
        if let Some(writer) = &mut writer {
            writer.keep_check(result.clone())?;
            context.sum_up(writer.folder(), self.no_report)?;
        }
        let out = self.out.as_ref().map(|out| out.display().to_string());
        let document = Document { result: &result, out };
        output.result(&document, || view::check(&result, document.out.as_deref()))?;
        for (path, render) in self.summaries() {
            fs::write(path, render(&result)).map_err(|cause| Error::io("write", path, &cause))?;
        }
        Ok(result.verdict.into())
    }

    /// Takes the folder at `out`. A check's games are always played afresh, so old ones are no loss.
    fn open(&self, context: &Context, manifest: Manifest, out: &Path) -> Result<FolderWriter> {
        let is_check = |stored: Manifest| matches!(stored.study.question, Question::Check { .. });
        let is_replaced = self.overwrite || Manifest::read(out).is_ok_and(is_check);
        let existing = if is_replaced { Existing::Overwrite } else { Existing::Resume };
        context.runner.open(out, manifest, existing)
    }

    /// The files that were asked for, each with what makes its text.
    fn summaries(&self) -> impl Iterator<Item = (&Path, fn(&CheckResult) -> String)> {
        let kinds = [(&self.markdown, check::markdown as _), (&self.junit, check::junit as _)];
        kinds.into_iter().filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }

    /// Refuses a summary that could not be written, or would take the place of another file in use.
    fn check_summaries(&self, baseline: &Path) -> Result<()> {
        let mut in_use: Vec<_> =
            [&self.file, baseline].into_iter().flat_map(fs::canonicalize).collect();
        let out = self.out.as_deref().map(true_name);
        let results = Derived::ALL.map(Derived::name).into_iter().chain([Manifest::FILE]);
        in_use.extend(results.filter_map(|name| Some(out.as_ref()?.join(name))));
        let unmade = out.filter(|out| !out.exists());
        for (path, _) in self.summaries() {
            let mut real = true_name(path);
            if unmade.as_deref().is_none_or(|out| real.parent() != Some(out)) {
                real = try_writing(path).map_err(|cause| Error::io("write", path, &cause))?;
            }
            if in_use.contains(&real) {
                return Err(Error::input(format!(
                    "{} is the check file, its baseline, a result or the other summary; give each \
                     summary a file of its own",
                    path.display()
                )));
            }
            in_use.push(real);
        }
        Ok(())
    }
}

/// The one name of `path`, as far as it has one: it may not exist yet, or be standard output.
fn true_name(path: &Path) -> PathBuf {
    let real = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
    real.unwrap_or_else(|_| path.to_owned())
}

/// Opens `path` for writing, leaves it as it was, and gives its one true name.
fn try_writing(path: &Path) -> std::io::Result<PathBuf> {
    let is_new = path.symlink_metadata().is_err();
    File::options().create(true).append(true).open(path)?;
    let real = true_name(path);
    if is_new {
        fs::remove_file(path)?;
    }
    Ok(real)
}

fn bless(context: &Context, checker: &Checker<'_>, study: &Study) -> Result<()> {
    context.interrupt.defer(|| checker.bless())?;
    let (path, games) = (checker.baseline_path().display().to_string(), study.games());
    let matchups = counted(study.matchups.len() as u64, "matchup");
    let answer = format!("Recorded {} of {matchups} in {path}.", counted(games, "game"));
    let document = json!({
        "verdict": "blessed", "answer": answer, "baseline": path, "seed": study.seed, "games": games
    });
    context.output.result(&document, || view::wrapped(&answer, ""))
}
