//! `moves`: what is each move worth against the others on offer?

use clap::Args;
use ludometer_sim::study::Question;
use ludometer_sim::{Result, bail, driver};

use crate::context::Context;
use crate::flags::{RunFlags, Subject};

#[derive(Args, Debug)]
pub(super) struct Moves {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    flags: RunFlags,
}

impl Moves {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let unnamed = || bail!("name a variant, as in `moves tic-tac-toe`, or give --study");
        let settings = self.flags.sample.settings();
        let study = self.subject.study(context.registry(), Question::Moves, settings, unnamed)?;
        driver::require_choices(&context.runner, &study)?;
        context.play_study(study, &self.flags)
    }
}
