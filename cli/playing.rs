//! The course of every command that plays a study: take the folder, play, sum up, report.

use std::path::{Path, PathBuf};

use ludometer_analysis::answers::tune::Player;
use ludometer_analysis::report;
use ludometer_analysis::summary::Summary;
use ludometer_analysis::text::counted;
use ludometer_sim::runner::{Monitor, Progress, Runner};
use ludometer_sim::store::{Derived, Existing, Folder, FolderWriter, Manifest, Shard};
use ludometer_sim::study::Study;
use ludometer_sim::{Registry, Result};

use crate::flags::{FolderFlags, RunFlags};
use crate::interrupt::Interrupt;
use crate::output::Output;
use crate::progress::Bar;
use crate::view;

/// What every command has to work with.
pub(crate) struct Context<'r> {
    pub(crate) registry: &'r Registry,
    pub(crate) output: Output,
    /// The words of the command line, from the program's name on.
    pub(crate) command: Vec<String>,
    pub(crate) interrupt: Interrupt,
}

/// What becomes of a folder's report when the folder is summed up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Write,
    /// Leave any that is there, as it is still true.
    Leave,
    /// Remove any that is there, as the games have changed.
    Remove,
}

impl Context<'_> {
    /// Plays `study` into its folder and prints its summary, or under `--dry-run` prints its plan.
    pub(crate) fn play(&self, study: Study, flags: &RunFlags) -> Result<()> {
        match Playing::begin(self, study, flags)? {
            Some(mut playing) => playing.play().and_then(|()| playing.finish()),
            None => Ok(()),
        }
    }

    /// Writes a folder's summary and report.
    fn sum_up(&self, folder: &Folder, report: Report) -> Result<Summary> {
        let summary = Summary::of(self.registry, folder)?;
        summary.write(folder)?;
        match report {
            Report::Write => report::write(self.registry, folder, &summary)?,
            Report::Leave => {}
            Report::Remove => folder.remove_report()?,
        }
        Ok(summary)
    }

    /// Writes a folder's summary and report, and prints the summary.
    pub(crate) fn conclude(&self, folder: &Folder, report: Report) -> Result<()> {
        let summary = self.sum_up(folder, report)?;
        let page =
            (report == Report::Write).then(|| folder.path().join(Derived::ReportHtml.name()));
        self.output
            .result(&summary, || view::summary(self.registry, folder, &summary, page.as_deref()))?;
        summary.warnings.iter().for_each(|warning| self.output.warn(warning));
        Ok(())
    }
}

/// A study that has its folder, and is being played.
pub(crate) struct Playing<'c> {
    context: &'c Context<'c>,
    runner: Runner,
    writer: FolderWriter,
    report: Report,
}

impl<'c> Playing<'c> {
    /// Readies the bots and the folder; under `--dry-run`, prints the plan and gives `None`.
    pub(crate) fn begin(
        context: &'c Context<'c>,
        study: Study,
        flags: &RunFlags,
    ) -> Result<Option<Self>> {
        let Context { registry, output, command, interrupt } = context;
        let out = out_folder(&flags.folder, &study, flags.shard);
        let manifest = Manifest::new(registry, study, flags.shard, command.clone())?;
        if flags.dry_run {
            let plan = view::Plan::new(&manifest, &out);
            return output.result(&plan, || plan.text()).map(|()| None);
        }

        interrupt.resume_with(command);
        let runner = Runner::new(registry, &manifest.study)?;
        let writer = FolderWriter::new(registry, &out, manifest, flags.folder.existing())?;
        // The old results are gone, and overwriting again would lose the new ones.
        interrupt.resume_with(command.iter().filter(|word| *word != "--overwrite"));
        for damage in writer.damaged() {
            output.warn(format_args!("{damage}; its games are played again"));
        }
        let stored = writer.folder().stored_games();
        if stored > 0 {
            output.note(format_args!(
                "{} already holds {}",
                out.display(),
                counted(stored, "game")
            ));
        }
        let report = if flags.folder.no_report { Report::Leave } else { Report::Write };
        Ok(Some(Self { context, runner, writer, report }))
    }

    /// Readies the bots and the folder for a study that is never resumed.
    pub(crate) fn afresh(
        context: &'c Context<'c>,
        manifest: Manifest,
        out: &Path,
        existing: Existing,
        report: Report,
    ) -> Result<Self> {
        let runner = Runner::new(context.registry, &manifest.study)?;
        let writer = FolderWriter::new(context.registry, out, manifest, existing)?;
        Ok(Self { context, runner, writer, report })
    }

    /// Plays the games that the folder lacks. If a signal comes, it stores them and exits.
    pub(crate) fn play(&mut self) -> Result<()> {
        let stored = self.writer.folder().stored_games();
        let interrupt = &self.context.interrupt;
        interrupt.defer(|| {
            let mut monitor = Watch { bar: Bar::new(self.context.output), interrupt };
            self.runner.play(&mut self.writer, &mut monitor)
        })?;
        if self.report == Report::Leave && self.writer.folder().stored_games() != stored {
            self.report = Report::Remove;
        }
        Ok(())
    }

    /// The folder, to read and to ask more of.
    pub(crate) fn writer(&mut self) -> &mut FolderWriter {
        &mut self.writer
    }

    /// Writes the summary and the report, and prints the summary.
    pub(crate) fn finish(self) -> Result<()> {
        self.context.conclude(self.writer.folder(), self.report)
    }

    /// Writes the summary and the report, for a command that prints a result of its own.
    pub(crate) fn finish_silently(self) -> Result<()> {
        self.context.sum_up(self.writer.folder(), self.report).map(drop)
    }
}

impl Player for Playing<'_> {
    fn play(&mut self) -> Result<()> {
        Playing::play(self)
    }

    fn writer(&mut self) -> &mut FolderWriter {
        Playing::writer(self)
    }
}

struct Watch<'i> {
    bar: Bar,
    interrupt: &'i Interrupt,
}

impl Monitor for Watch<'_> {
    fn advance(&mut self, progress: Progress) {
        self.bar.show_games(progress);
    }

    fn wants_stop(&self) -> bool {
        self.interrupt.has_come()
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
