//! `sweep`: how do the figures move with the options or the bots?

use clap::Args;
use ludometer_sim::study::{Metric, Question, Settings};
use ludometer_sim::{Result, bail};

use crate::context::Context;
use crate::flags::{RunFlags, Subject};

#[derive(Args, Debug)]
pub(super) struct Sweep {
    #[command(flatten)]
    subject: Subject,
    /// An option or bot setting and its values; several form a grid
    ///
    /// As max_take=1..5,10 or piles=1..7+1..7 or bot=random,mcts:100 or bot.noise=0..0.5:0.05
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// What to chart, as imbalance, score_3 or rounds_p95 [default: fairness, length and draws]
    #[arg(long, value_name = "NAME")]
    metric: Option<Metric>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Sweep {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let example = "as `sweep take-away --vary max_take=1..10`";
        let settings =
            Settings { vary: self.vary, metric: self.metric, ..self.flags.sample.settings() };
        let unnamed = || bail!("name a variant to sweep, {example}");
        let study = self.subject.study(context.registry(), Question::Sweep, settings, unnamed)?;
        if study.groups.iter().all(|group| group.axes.is_empty()) {
            bail!("a sweep needs something to vary, {example}");
        }
        context.play_study(study, &self.flags)
    }
}
