//! The course of every command that plays a study: take the folder, play, sum up, report.

use std::path::{Path, PathBuf};

use ludometer_analysis::report;
use ludometer_analysis::summary::Summary;
use ludometer_analysis::text::counted;
use ludometer_sim::runner::{Inspector, Runner};
use ludometer_sim::store::{Folder, FolderWriter, Manifest, Shard, files};
use ludometer_sim::study::Study;
use ludometer_sim::{Registry, Result};

use crate::flags::{FolderFlags, RunFlags};
use crate::interrupt::Interrupt;
use crate::output::Output;
use crate::{screen, view};

/// What every command has to work with.
pub(crate) struct Context {
    pub(crate) runner: Runner,
    pub(crate) output: Output,
    /// The words of the command line, from the program's name on.
    pub(crate) command: Vec<String>,
    pub(crate) interrupt: Interrupt,
}

impl Context {
    pub(crate) fn registry(&self) -> &Registry {
        self.runner.registry()
    }

    /// Plays `study` into its folder and prints its summary, unless `flags` ask only for its plan.
    pub(crate) fn play_study(&self, study: Study, flags: &RunFlags) -> Result<()> {
        self.drive_study(study, flags, |writer| self.runner.play(writer))
    }

    /// The same, where `drive` decides what is played.
    pub(crate) fn drive_study(
        &self,
        study: Study,
        flags: &RunFlags,
        drive: impl FnOnce(&mut FolderWriter) -> Result<()>,
    ) -> Result<()> {
        let out = out_folder(&flags.folder, &study, flags.shard);
        let mut manifest =
            Manifest::new(self.registry(), study, flags.shard, self.command.clone())?;
        if let Some(file) = &flags.save_plan {
            manifest.command = manifest.command_without(&["--save-plan"]);
            manifest.save_plan(file)?;
        } else if !flags.dry_run {
            let mut writer = self.open(&out, manifest, &flags.folder)?;
            self.interrupt.defer(|| drive(&mut writer))?;
            return self.conclude(writer.folder(), flags.folder.no_report);
        }
        let plan = view::Plan::new(&manifest, Some(&out));
        match flags.dry_run {
            true => self.print_dry_run(plan, &manifest),
            false => self.output.result(&plan, || plan.text()),
        }
    }

    /// Prints the `plan` of `manifest`, with the time that a short trial gives.
    pub(crate) fn print_dry_run(&self, plan: view::Plan<'_>, manifest: &Manifest) -> Result<()> {
        screen::begin("timing a few games");
        let plan = plan.with_time(self.runner.estimate_time(manifest));
        self.output.result(&plan, || plan.text())
    }

    /// Readies the bots, and takes the folder at `out`.
    pub(crate) fn open(
        &self,
        out: &Path,
        manifest: Manifest,
        flags: &FolderFlags,
    ) -> Result<FolderWriter> {
        let Self { runner, output, command, interrupt } = self;
        interrupt.resume_with(command);
        screen::begin("getting the bots and the folder ready");
        let writer = runner.open(out, manifest, flags.existing())?;
        // The old results are gone, and overwriting again would lose the new ones.
        interrupt.resume_with(command.iter().filter(|word| *word != "--overwrite"));
        self.warn_of_disk(writer.folder());
        for damage in writer.damaged() {
            output.warn(format_args!("{damage}; its games are played again"));
        }
        if let stored @ 1.. = writer.folder().stored_games() {
            output.note(format_args!(
                "{} already holds {}",
                out.display(),
                counted(stored, "game")
            ));
        }
        Ok(writer)
    }

    pub(crate) fn warn_of_disk(&self, folder: &Folder) {
        folder.cautions().iter().for_each(|caution| self.output.warn(caution));
    }

    /// Writes a folder's summary and its report.
    pub(crate) fn sum_up<'a>(
        &'a self,
        folder: &'a Folder,
        no_report: bool,
    ) -> Result<(Summary, Inspector<'a>)> {
        screen::begin("summing up the games");
        let inspector = self.runner.inspect(folder)?;
        let summary = Summary::of(&inspector, folder)?;
        if folder.is_writable() {
            summary.write(folder)?;
        } else {
            self.output.note(format_args!(
                "{} is read-only, and is left as it is",
                folder.path().display()
            ));
        }
        if !no_report {
            screen::begin("writing the report");
            report::write(&inspector, folder, &summary)?;
        }
        Ok((summary, inspector))
    }

    /// Writes a folder's summary and its report, and prints the summary.
    pub(crate) fn conclude(&self, folder: &Folder, no_report: bool) -> Result<()> {
        let (summary, inspector) = self.sum_up(folder, no_report)?;
        let page = (!no_report).then(|| folder.path().join(files::REPORT_HTML));
        // The text may read some games again, which JSON has no need of.
        let text = || view::summary(&inspector, folder, &summary, page.as_deref());
        let text = (!self.output.json).then(text).transpose()?;
        self.output.result(&summary, || text.unwrap_or_default())?;
        // A board's warnings came before play, unless it was read by an earlier command.
        let told: Vec<_> =
            self.registry().boards().into_iter().flat_map(|it| it.warnings).collect();
        let warnings = summary.warnings.iter().map(ToString::to_string);
        warnings.filter(|it| !told.contains(it)).for_each(|warning| self.output.warn(warning));
        Ok(())
    }
}

/// The folder that was named, or else one whose name follows from the study and the shard.
pub(crate) fn out_folder(flags: &FolderFlags, study: &Study, shard: Option<Shard>) -> PathBuf {
    const MAX_NAME_CHARS: usize = 40;
    flags.out.clone().unwrap_or_else(|| {
        let words =
            study.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name: String =
            words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME_CHARS).collect();
        let name = if name.is_empty() { "study" } else { &name };
        let share = shard.map(|shard| format!("-shard-{}", shard.to_string().replace('/', "-of-")));
        let hash = study.fingerprint() >> 32;
        Path::new("results")
            .join("runs")
            .join(format!("{name}-{hash:08x}{}", share.unwrap_or_default()))
    })
}
