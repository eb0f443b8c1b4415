//! `tune`: which options make it fairest?

use clap::Args;
use ludometer_analysis::answers::tune;
use ludometer_sim::study::Settings;
use ludometer_sim::{Result, bail, driver};

use crate::context::Context;
use crate::flags::{RunFlags, Subject};

#[derive(Args, Debug)]
#[command(
    mut_arg("shard", |shard| shard.hide(true)),
    mut_arg("save_plan", |plan| plan.hide(true)),
    mut_arg("rotate", |rotate| rotate.hide(true)),
    mut_arg("games", |games| games.long_help(None).help(
        "The most games for a candidate [default: 100k; 1000 with a search, mcts or expert bot]"
    ))
)]
pub(super) struct Tune {
    #[command(flatten)]
    subject: Subject,
    /// An option or bot setting and its candidate values, as head_start=0..12; several form a grid
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Judge each candidate by its worst cell over these values, as players=2..5
    #[arg(long, value_name = "KEY=VALUES")]
    across: Vec<String>,
    /// A limit that the choice must meet, as "turns_p95<=60", with <=, >=, < or >
    ///
    /// On any metric: imbalance, first_move_advantage, score_1 to score_8, draw_rate,
    /// unfinished_rate, mean_turns, turns_min, turns_median, turns_p90, turns_p95, turns_p99,
    /// turns_max, those lengths in rounds, mean_points or tally.NAME. By default, at most half the
    /// games may be drawn, won by every side, or unfinished.
    #[arg(long, value_name = "LIMIT")]
    require: Vec<String>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Tune {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        if self.flags.shard.is_some() || self.flags.save_plan.is_some() {
            bail!(
                "tune cannot be sharded, since each round depends on all the games before it; \
                 leave --shard and --save-plan out, or shard a `sweep` of the same grid"
            );
        }
        let question = tune::question(&self.require)?;
        let settings =
            Settings { vary: self.vary, across: self.across, ..self.flags.sample.settings() };
        let mut study = self.subject.study(context.registry(), question, settings, || {
            let example = "as `tune snakes-and-ladders --vary head_start=0..12`";
            bail!("name a variant to tune, {example}")
        })?;
        tune::complete(&mut study)?;
        if self.flags.dry_run {
            context.output.note(
                "this is the most that the search could play; then its choice is played once more",
            );
        } else {
            driver::cut_to_first_round(&mut study);
        }
        context.play_study(study, &self.flags)
    }
}
