//! `run`: who wins, and how long does it take?

use clap::Args;
use ludometer_sim::Result;
use ludometer_sim::study::{Plan, Question, Settings};

use crate::context::Context;
use crate::flags::{RunFlags, Subject};

#[derive(Args, Debug)]
pub(super) struct Run {
    #[command(flatten)]
    subject: Subject,
    /// Play each variant over a grid, as `sweep` does
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Run {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let settings = Settings { vary: self.vary, ..self.flags.sample.settings() };
        let standard = || Ok(Plan::standard());
        let study = self.subject.study(context.registry(), Question::Run, settings, standard)?;
        context.play_study(study, &self.flags)
    }
}
