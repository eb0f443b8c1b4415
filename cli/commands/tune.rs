//! `tune`: which options make it fairest, or bring it nearest to a target?

use clap::Args;
use ludometer_analysis::answers::tune;
use ludometer_sim::driver::tune::{Tuner, cut_to_first_round};
use ludometer_sim::study::{Settings, Target, parse_candidates, parse_requirements};
use ludometer_sim::{Result, bail};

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
    ///
    /// A key alone takes all the option's values, and * stands for any text in it, as '*_hp'. A grid
    /// that is too large to play is searched.
    #[arg(long, value_name = "KEY[=VALUES]")]
    vary: Vec<String>,
    /// What to aim at, as score_1=0.6 or spread.hero=0 [default: imbalance=0]
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Option<Target>,
    /// Try at most so many candidates, and search a grid that has more [default in a search: 60, and 15 for each option]
    #[arg(long, value_name = "N", value_parser = parse_candidates, allow_negative_numbers = true)]
    candidates: Option<usize>,
    /// Judge each candidate by its worst cell over these values, as players=2..5
    #[arg(long, value_name = "KEY=VALUES")]
    across: Vec<String>,
    /// A limit that the choice must meet, as "turns_p95<=60", with <=, >=, < or >
    ///
    /// On any metric: imbalance, first_move_advantage, score_1 to score_8, draw_rate,
    /// unfinished_rate, mean_turns, turns_min, turns_median, turns_p90, turns_p95, turns_p99,
    /// turns_max, those lengths in rounds, mean_points, tally.NAME, spread.NAME or item.NAME.ITEM. By
    /// default, at most half the games may be drawn, won by every side, or unfinished.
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
        let Self { subject, vary, across, target, candidates, require, flags } = self;
        let settings = Settings { vary, across, target, candidates, ..flags.sample.settings() };
        let (plan, settings) = subject.plan(settings, || {
            bail!("name a variant to tune, as `tune snakes-and-ladders --vary head_start=0..12`")
        })?;
        let tuner = Tuner::new(&context.runner, &plan, &settings, parse_requirements(&require)?)?;
        let mut study = tuner.study()?;
        tune::complete(&mut study)?;
        if flags.dry_run {
            context.output.note(
                "this is the most that `tune` could play; then its choice is played once more",
            );
        } else {
            cut_to_first_round(&mut study);
        }
        context.drive_study(study, &flags, |writer| tuner.play(writer, tune::standings))
    }
}
