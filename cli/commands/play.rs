//! `play`: plays a plan that `--save-plan` wrote, or a shard of it.

use std::path::PathBuf;

use clap::Args;
use ludometer_sim::store::{Manifest, Shard};
use ludometer_sim::study::Question;
use ludometer_sim::{Error, Result};

use crate::context::{Context, out_folder};
use crate::flags::FolderFlags;
use crate::view;

#[derive(Args, Debug)]
pub(super) struct Play {
    /// A file that --save-plan wrote
    plan: PathBuf,
    /// Play only share I of N, counted from 1, for `merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print what would be played and what the folder already holds, and stop
    #[arg(long)]
    dry_run: bool,
    /// Run the Python files that the plan holds, with your rights
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    flags: FolderFlags,
}

impl Play {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let Manifest { study, command, revisions, scripts, .. } = Manifest::read_plan(&self.plan)?;
        let file = self.plan.display();
        if matches!(study.question, Question::Tune { .. } | Question::Check { .. }) {
            let command = study.question.command();
            return Err(Error::input(format!(
                "{file} is of a `{command}`; run that command itself"
            )));
        }
        if self.trust {
            scripts.check_python(context.registry())?;
            scripts.trust(context.registry(), &study.matchups)?;
        }
        let out = out_folder(&self.flags, &study, self.shard);
        let manifest = Manifest::new(context.registry(), study, self.shard, command)?;
        if let Some(difference) = revisions.difference(&manifest.revisions) {
            return Err(Error::input(format!(
                "{file} was saved by another build: {difference}; use one build on every machine"
            )));
        }
        if self.dry_run {
            let stored = context.runner.preview(&out, manifest.clone(), self.flags.existing())?;
            let plan = view::Plan::new(&manifest, &out).with_stored(stored);
            return context.print_dry_run(plan, &manifest);
        }
        let mut writer = context.open(&out, manifest, &self.flags)?;
        context.play(&mut writer)?;
        context.conclude(writer.folder(), self.flags.no_report)
    }
}
