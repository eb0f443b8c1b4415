//! Small questions about a game, which a few replays answer.

use itertools::Itertools;
use ludometer_rules::{Points, Seat};

use super::cache::Cache;
use crate::play::trace::StepHasher;
use crate::replay::{Action, Watcher};
use crate::study::Matchup;
use crate::{Bot, Result, Row, Rows, Setup, Simulator};

/// Whether a player ever has a choice in some random games. Options may take a title's away.
pub(crate) fn offers_choices(setup: &Setup) -> Result<bool> {
    const GAMES: u64 = 200;
    const MAX_TURNS: u32 = 2000;
    if !setup.inputs().has_choices() {
        return Ok(false);
    }
    let cap = setup.start_turns().saturating_add(MAX_TURNS);
    let mut finder = Finder { seeks_choice: true, ..Finder::default() };
    setup.simulator(&vec![Bot::RANDOM; setup.seats()], 0, cap)?.replay(0..GAMES, &mut finder)?;
    Ok(finder.has_found)
}

/// `random`, the title's strategies, and then `expert` by powers of ten, up to the most nodes at
/// which a game still takes a moment.
pub(crate) fn climb(setup: &Setup, max_turns: u32) -> Result<Vec<Bot>> {
    const NODES_A_GAME: u64 = 3_000_000;
    const TRIAL_GAMES: u64 = 8;
    /// The lowest top rung, and that of every file that CPython plays.
    const LOWEST_TOP: u32 = 2;
    /// What a game of a compiled rule file may take, by its counted pace.
    const SECONDS_A_GAME: f64 = 0.1;
    let top = if setup.script().is_some() {
        let is_quick = |&power: &u32| {
            let bots = &vec![Bot::expert(10u32.pow(power)); setup.seats()];
            let seconds = setup.pace(bots).filter(|it| it.is_compiled).map(|it| it.game_seconds);
            let seconds = seconds.filter(|&it| it <= SECONDS_A_GAME);
            seconds
                .is_some_and(|it| it * setup.length_ratio(bots, max_turns) <= 2.0 * SECONDS_A_GAME)
        };
        (LOWEST_TOP..=5).rfind(is_quick).unwrap_or(LOWEST_TOP)
    } else {
        // Good players' games may be far longer than random ones.
        let (bots, mut rows) = (vec![Bot::expert(100); setup.seats()], Rows::default());
        let cap = max_turns.min(setup.start_turns().saturating_add(10_000));
        setup.simulator(&bots, 0, cap)?.play(0..TRIAL_GAMES, &mut rows)?;
        let turns: u64 = rows.iter().map(|row| u64::from(row.turns - setup.start_turns())).sum();
        (NODES_A_GAME * TRIAL_GAMES / turns.max(TRIAL_GAMES)).max(1).ilog10().max(LOWEST_TOP)
    };
    let names = &setup.variant().spec().strategy_names();
    let strategies: Vec<Bot> = names.iter().map(|name| Bot::among(name, names)).try_collect()?;
    let rungs = (1..=top).map(|power| Bot::expert(10u32.pow(power)));
    Ok([Bot::RANDOM].into_iter().chain(strategies).chain(rungs).unique_by(Bot::to_string).collect())
}

/// Refuses a user's bot whose games do not repeat, in the first of `matchups` that seats it.
pub(super) fn check_bots_repeat(cache: &Cache, matchups: &[Matchup]) -> Result<()> {
    /// Games are played until they have come to so many turns, or are so many.
    const ENOUGH_TURNS: u32 = 40;
    const MAX_GAMES: u64 = 20;
    let seated = matchups.iter().flat_map(|it| it.bot_files.iter().map(move |file| (it, file)));
    for (matchup, file) in seated.unique_by(|&(_, file)| file) {
        // Any other bot would only take time, or the blame.
        let alone = |bot: &Bot| match matchup.file_of(bot) {
            Some(own) if own == file => bot.without_noise(),
            _ => Bot::RANDOM,
        };
        let trial = Matchup { bots: matchup.bots.iter().map(alone).collect(), ..matchup.clone() };
        let repeats = || -> Result<bool> {
            let simulator = cache.simulator(&trial)?;
            let (mut rows, mut traces, mut games) = (Rows::default(), Vec::new(), 0);
            while games < 2
                || (games < MAX_GAMES
                    && rows.iter().map(|row| row.turns).sum::<u32>() < ENOUGH_TURNS)
            {
                simulator.trace(games..games + 1, &mut rows, &mut traces)?;
                games += 1;
            }
            let mut again = Vec::new();
            for game in (0..games).rev() {
                simulator.trace(game..game + 1, &mut rows, &mut again)?;
            }
            Ok(traces.iter().eq(again.iter().rev()))
        };
        if !repeats().map_err(|error| trial.blame(error))? {
            return Err(cache.registry.scripts().bot(file)?.unrepeatable());
        }
    }
    Ok(())
}

/// Whether the first games of `bots` are alike, move for move.
pub(super) fn is_one_game(simulator: &Simulator, bots: &[Bot]) -> Result<bool> {
    /// Even one toss of a coin a game would show among so many, all but surely.
    const GAMES: u64 = 24;
    // A little noise might not show, but it gives other games wherever there is a choice.
    let seeks_choice = bots.iter().any(|bot| bot.noise() > 0.0);
    let mut finder = Finder { seeks_choice, seeks_variety: true, ..Finder::default() };
    simulator.replay(0..GAMES, &mut finder)?;
    Ok(!finder.has_found)
}

/// Follows games up to a choice, or to one that is unlike the first.
#[derive(Default)]
struct Finder {
    seeks_choice: bool,
    seeks_variety: bool,
    steps: StepHasher,
    first_game: Option<u64>,
    has_found: bool,
}

impl Watcher for Finder {
    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.steps.add(seat, action);
        self.has_found |= self.seeks_choice && action.is_choice();
    }

    fn game_ended(&mut self, _: u64, _: Row, _: Option<Points>) {
        let game = self.steps.finish();
        self.has_found |= self.seeks_variety && *self.first_game.get_or_insert(game) != game;
    }

    fn is_done(&self) -> bool {
        self.has_found
    }
}
