//! `compare`: what does this rule change do?

use clap::Args;
use ludometer_analysis::answers::compare;
use ludometer_sim::{Result, bail};

use crate::context::Context;
use crate::flags::{RunFlags, Subject};

#[derive(Args, Debug)]
pub(super) struct Compare {
    #[command(flatten)]
    subject: Subject,
    /// The largest difference that does not matter, as scores=0.01 or mean_turns=2
    ///
    /// Naming a metric, as imbalance or rounds_p95, adds it to the comparison.
    /// [default: 0.005 for scores and rates; 1% of the base's mean_turns]
    #[arg(long, value_name = "METRIC=X")]
    tolerance: Vec<String>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Compare {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let question = compare::question(&self.tolerance)?;
        let study = self.subject.study(
            context.registry(),
            question,
            self.flags.sample.settings(),
            || bail!("name a base and another variant, as `compare mill mill:no-flying`"),
        )?;
        compare::check(&study)?;
        context.play_study(study, &self.flags)
    }
}
