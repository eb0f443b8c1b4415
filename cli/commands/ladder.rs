//! `ladder`: is it luck or skill, and does the advantage grow with skill?

use clap::Args;
use ludometer_sim::{Result, driver};

use crate::context::Context;
use crate::flags::RunFlags;

#[derive(Args, Debug)]
#[command(mut_arg("bots", |bots| bots.help(
    "random, greedy, search:DEPTH, mcts:PLAYOUTS, expert:NODES, perfect, a strategy or FILE.py; once for each bot, and the first is rated 0 [default: random, the title's strategies, and expert by powers of ten]"
)))]
pub(super) struct Ladder {
    /// A title with a preset or options, as checkers:russian
    variant: String,
    #[command(flatten)]
    flags: RunFlags,
}

impl Ladder {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let study = driver::ladder(&context.runner, &self.variant, &self.flags.sample.settings())?;
        context.play_study(study, &self.flags)
    }
}
