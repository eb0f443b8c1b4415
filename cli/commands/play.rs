//! `play`: plays a plan that `--save-plan` wrote, or a shard of it.

use std::path::{Path, PathBuf};

use clap::Args;
use ludometer_sim::store::{Manifest, Shard, Stretch};
use ludometer_sim::study::input::read_text;
use ludometer_sim::study::{Question, Study};
use ludometer_sim::{Error, Result, bail};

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
    /// Play only the games in this JSON file, which is the `lacking` of a dry run
    #[arg(long, value_name = "FILE", conflicts_with = "dry_run")]
    only: Option<PathBuf>,
    /// Stop, as on SIGTERM, once standard input is closed
    #[arg(long)]
    until_eof: bool,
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
        if self.until_eof {
            context.interrupt.at_end_of_input();
        }
        let Manifest { study, command, revisions, scripts, .. } = Manifest::read_plan(&self.plan)?;
        let file = self.plan.display();
        if matches!(study.question, Question::Tune(_) | Question::Check { .. }) {
            let command = study.question.command();
            bail!("{file} is of a `{command}`; run that command itself");
        }
        if self.trust {
            scripts.check_python(context.registry())?;
            scripts.trust(context.registry(), &study.matchups)?;
        }
        let out = out_folder(&self.flags, &study, self.shard);
        let manifest = Manifest::new(context.registry(), study, self.shard, command)?;
        if let Some(difference) = revisions.difference(&manifest.revisions) {
            bail!(
                "{file} was saved by another build: {difference}; use one build on every machine"
            );
        }
        if self.dry_run {
            let stored = context.runner.preview(&out, manifest.clone(), self.flags.existing())?;
            let plan = view::Plan::new(&manifest, Some(&out)).with_stored(&stored);
            return context.print_dry_run(plan, &manifest);
        }
        let only =
            self.only.as_deref().map(|file| read_stretches(file, &manifest.study)).transpose()?;
        let mut writer = context.open(&out, manifest, &self.flags)?;
        context.interrupt.defer(|| match &only {
            Some(only) => context.runner.play_only(&mut writer, only),
            None => context.runner.play(&mut writer),
        })?;
        context.conclude(writer.folder(), self.flags.no_report)
    }
}

fn read_stretches(file: &Path, study: &Study) -> Result<Vec<Stretch>> {
    let refuse = |problem: String| {
        let file = file.display();
        Error::input(format!("{file} {problem}; give each stretch as [matchup, first, end]"))
    };
    let stretches: Vec<Stretch> = serde_json::from_str(&read_text(file)?)
        .map_err(|cause| refuse(format!("is not a list of games: {cause}")))?;
    for &(matchup, first, end) in &stretches {
        if study.matchups.get(matchup).is_none_or(|it| first > end || end > it.games) {
            return Err(refuse(format!(
                "has [{matchup}, {first}, {end}], which the plan does not"
            )));
        }
    }
    Ok(stretches)
}
