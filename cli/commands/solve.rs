//! `solve`: what is the exact answer?

use clap::Args;
use ludometer_analysis::report;
use ludometer_sim::solver::{Limits, Omission, Solution};
use ludometer_sim::study::parse_games;
use ludometer_sim::{Result, Start};
use serde_json::{Value, json};

use crate::context::Context;
use crate::flags::{self, StartFlags};
use crate::progress::show_solving;
use crate::{screen, view};

#[derive(Args, Debug)]
pub(super) struct Solve {
    /// A title with any preset or options
    variant: String,
    /// Give up beyond this many states, as 5e7 or 50M; each takes up to about 200 bytes
    ///
    /// [default: 10M; 100k for a rule file]
    #[arg(long, value_name = "N", value_parser = max_states, allow_negative_numbers = true)]
    max_states: Option<u64>,
    #[command(flatten)]
    start: StartFlags,
}

fn max_states(text: &str) -> Result<u64> {
    let states = parse_games(text).ok().filter(|&states| states <= Limits::MAX_STATES);
    states.ok_or_else(|| flags::out_of_range(text, Limits::MAX_STATES))
}

/// The memory of this machine, or of the container that the process is in.
fn memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let limit = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.total_memory().min(limit)).filter(|&bytes| bytes > 0)
}

impl Solve {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let variant = flags::variant(context.registry(), &self.variant)?;
        let setup = context.registry().set_up(&variant, &self.start.start())?;
        let limits = Limits::states(self.max_states.unwrap_or(setup.default_states()));
        let limits = memory().map_or(limits, |bytes| limits.within_memory(bytes));
        screen::begin("solving");
        let solution = setup.solve(limits, |at| show_solving("", at))?;
        screen::clear();
        let document = json(&variant.to_string(), setup.start(), &solution);
        context.output.result(&document, || view::rendered(report::of_solution(&solution)))?;
        variant.warnings().iter().for_each(|warning| context.output.warn(warning));
        Ok(())
    }
}

/// What `--json` prints.
fn json(variant: &str, start: &Start, solution: &Solution) -> Value {
    let (perfect, random_play) = (solution.perfect.as_ref(), solution.random_play.as_ref());
    let mut document = json!(start);
    document["variant"] = variant.into();
    document["perfect"] = json!(perfect.ok().map(|play| json!({
        "value": play.value,
        "score": play.score,
        "starter_score": play.starter_score,
        "points": play.points,
        "to_move": play.to_move.number(),
        "best_moves": play.best_moves,
    })));
    document["random_play"] = json!(random_play.ok());
    // Why each part that is null is so.
    document["omitted"] = json!({
        "perfect": perfect.err().map(Omission::to_string),
        "random_play": random_play.err().map(Omission::to_string),
    });
    document
}
