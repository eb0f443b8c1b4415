//! `check`: did my change alter any game, or move the balance?

use std::path::{Path, PathBuf};

use clap::Args;
use ludometer_analysis::answers::check::{self, Checker};
use ludometer_analysis::text::counted;
use ludometer_sim::store::{Existing, FolderWriter, Manifest, atomic};
use ludometer_sim::study::check::CheckResult;
use ludometer_sim::study::input::files_named_in;
use ludometer_sim::study::{Entry, Plan, Question, Settings, Study};
use ludometer_sim::{Result, driver, split_script_path};
use serde_json::json;

use crate::context::Context;
use crate::flags::{self, SampleFlags};
use crate::status::Status;
use crate::summaries::SummaryFiles;
use crate::view;

#[derive(Args, Debug)]
#[command(after_help = "Exit status: 0 passed, 1 failed, 4 inconclusive.")]
pub(super) struct Check {
    /// A study file, whose matchups may each have tolerances and targets
    file: PathBuf,
    /// Record the present games as the baseline, beside the file
    #[arg(long, conflicts_with_all = ["markdown", "junit", "out"])]
    bless: bool,
    #[command(flatten)]
    summaries: Option<SummaryFiles>,
    /// Play each rotation of the bots over the seats, and judge each
    #[arg(long)]
    rotate: bool,
    /// Keep the games and a report in this result folder, in place of an earlier check's
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Remove the results that the folder holds, even if they are not a check's
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// With --out, what the report calls the game [default: the name in the file, or the file's]
    #[arg(long, value_name = "NAME", value_parser = flags::name, requires = "out")]
    name: Option<String>,
    /// With --out, write the tables and the summary, but no report
    #[arg(long)]
    no_report: bool,
    /// Print what would be played, and stop
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    sample: SampleFlags,
}

impl Check {
    pub(super) fn execute(self, context: &Context) -> Result<Status> {
        let plan = Plan::from_file(&self.file);
        let summaries = self.summaries.as_ref().filter(|_| !self.dry_run);
        if let Some(summaries) = summaries {
            // A faulty check writes its summaries too, so its files are kept safe as well.
            let mut named = plan.as_ref().map_or_else(|_| files_named_in(&self.file), Plan::files);
            let bots = self.sample.game.bots.iter().filter_map(|bot| split_script_path(bot));
            named.extend(bots.map(|(path, _)| PathBuf::from(path)));
            summaries.check_paths(&self.file, &named, self.out.as_deref())?;
        }
        let outcome = plan.and_then(|plan| self.run(context, plan)).inspect_err(|error| {
            // The error itself matters more than a failure to write it down.
            if let Some(Err(failure)) = summaries.map(|it| it.write(&self.file, Err(error))) {
                context.output.warn(failure);
            }
        });
        let Some(result) = outcome? else { return Ok(Status::Done) };
        let out = self.out.as_ref().map(|out| out.display().to_string());
        let mut document = json!(result);
        out.iter().for_each(|out| document["out"] = json!(out));
        let written = summaries.map_or(Ok(()), |it| it.write(&self.file, Ok(&result)));
        context.output.result(&document, || view::check(&result, out.as_deref()))?;
        check::warnings(&result).for_each(|warning| context.output.warn(warning));
        written.map(|()| result.verdict.into())
    }

    /// `None` after a dry run or a blessing, which print their own results.
    fn run(&self, context: &Context, plan: Plan) -> Result<Option<CheckResult>> {
        let (Context { runner, output, command, .. }, registry) = (context, context.registry());
        let plan = Plan { name: self.name.clone().unwrap_or(plan.name), ..plan };
        let spellings: Vec<_> = plan.entries.iter().map(Entry::variant_from_here).collect();
        let settings = Settings { rotate: self.rotate.then_some(true), ..self.sample.settings() };
        let mut study = plan.into_study(registry, Question::Check { result: None }, &settings)?;
        if self.bless {
            check::cut_to_baseline(&mut study);
        }
        let mut checker = Checker::new(registry, &study, &self.file, self.bless)?;
        let manifest = || Manifest::new(registry, study.clone(), None, command.clone());
        let baseline_path = check::baseline_path(&self.file);
        if self.dry_run {
            let manifest = manifest()?;
            let out = self.out.as_deref().or(self.bless.then_some(&baseline_path));
            let plan = view::Plan::new(&manifest, out);
            return context.print_dry_run(plan, &manifest).map(|()| None);
        }
        for cell in study.groups.iter().flat_map(|group| &group.skipped) {
            output.warn(format_args!("{} is skipped: {}", cell.cell, cell.reason));
        }

        if self.bless {
            if study.games() > 0 {
                atomic::check_replaceable(&baseline_path)?;
                let bless = || driver::record(runner, &study, None, &mut checker);
                let plays = context.interrupt.defer(bless)?;
                checker
                    .bless(&plays)?
                    .caution(&baseline_path)
                    .into_iter()
                    .for_each(|it| output.warn(it));
            }
            return print_blessing(context, &study, &baseline_path).map(|()| None);
        }
        let writer = self.out.as_deref().map(|out| self.open(context, manifest()?, out));
        let mut writer = writer.transpose()?;
        let record = || driver::record(runner, &study, writer.as_mut(), &mut checker);
        let plays = context.interrupt.defer(record)?;
        let result = checker.judge(&plays, &command[0], &spellings)?;
        if let Some(writer) = &mut writer {
            writer.keep_check(result.clone())?;
            context.sum_up(writer.folder(), self.no_report)?;
        }
        Ok(Some(result))
    }

    /// Takes the folder at `out`. A check's games are always played afresh, so old ones are no loss.
    fn open(&self, context: &Context, manifest: Manifest, out: &Path) -> Result<FolderWriter> {
        let is_check = |stored: Manifest| matches!(stored.study.question, Question::Check { .. });
        let is_replaced = self.overwrite || Manifest::read(out).is_ok_and(is_check);
        let existing = if is_replaced { Existing::Overwrite } else { Existing::Resume };
        let writer = context.runner.open(out, manifest, existing)?;
        context.warn_of_disk(writer.folder());
        Ok(writer)
    }
}

fn print_blessing(context: &Context, study: &Study, baseline: &Path) -> Result<()> {
    let (path, games) = (baseline.display().to_string(), study.games());
    let answer = match study.matchups.iter().filter(|matchup| matchup.games > 0).count() as u64 {
        0 => "Every matchup has only targets, so there is no baseline to record.".to_owned(),
        some => format!(
            "Recorded {} of {} in {path}.",
            counted(games, "game"),
            counted(some, "matchup")
        ),
    };
    let document = json!({
        "verdict": "blessed", "answer": answer, "baseline": path, "seed": study.seed, "games": games
    });
    context.output.result(&document, || view::wrapped(&answer, ""))
}
