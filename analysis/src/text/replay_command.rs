//! The command that shows games again, wherever it is run.

use itertools::Itertools;
use ludometer_sim::Start;
use ludometer_sim::study::DEFAULT_MAX_TURNS;

/// All that makes a matchup's games what they are.
pub(crate) struct ReplayCommand<'a> {
    pub(crate) variant: &'a str,
    pub(crate) bots: &'a [String],
    pub(crate) start: &'a Start,
    pub(crate) seed: u64,
    pub(crate) max_turns: u32,
}

impl ReplayCommand<'_> {
    /// The words that have `program` replay `games`, which are a number or a range.
    pub(crate) fn words(&self, program: &str, games: impl ToString) -> Vec<String> {
        let Self { variant, bots, start, seed, max_turns } = *self;
        let bots = if bots.iter().all_equal() { &bots[..1] } else { bots };
        let flags = bots.iter().map(|bot| ("--bot", Some(bot.clone()))).chain([
            ("--position", start.position.clone()),
            ("--after", start.after.clone()),
            ("--max-turns", (max_turns != DEFAULT_MAX_TURNS).then(|| max_turns.to_string())),
            ("--seed", Some(seed.to_string())),
            ("--game", Some(games.to_string())),
        ]);
        let flags = flags.filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        [program, "replay", variant].map(str::to_owned).into_iter().chain(flags).collect()
    }
}
