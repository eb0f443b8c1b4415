//! How much longer good players make a rule file's games than the random ones that its pace is counted on.

use super::Setup;
use crate::{Bot, End, Result, Rows};

/// A game that is so many times as long as a random one is taken never to end.
const ENDLESS: f64 = 10.0;
/// No shorter game is.
const FEWEST_TURNS: u32 = 200;
const RANDOM_GAMES: u64 = 8;
/// The counted time of the games that are tried, and the most of them.
const SECONDS: f64 = 0.1;
const MAX_GAMES: u64 = 4;

impl Setup {
    /// How many times as long as random ones the games of `bots` are, under a cap of `max_turns`.
    ///
    /// It is 1 unless all of them look ahead in compiled code, since one weak player ends a game.
    pub(crate) fn length_ratio(&self, bots: &[Bot], max_turns: u32) -> f64 {
        let are_skilled = bots.iter().all(|bot| bot.looks_ahead() && !bot.needs_table());
        let Some(pace) = self.pace(bots).filter(|pace| pace.is_compiled && are_skilled) else {
            return 1.0;
        };
        let games = ((SECONDS / pace.game_seconds) as u64).clamp(1, MAX_GAMES);
        let ratio = || -> Result<f64> {
            let skilled = self.mean_turns(bots, games, self.endless_cap(max_turns)?, max_turns)?;
            Ok(skilled / self.random_turns(max_turns)?)
        };
        // The run will meet a fault again, and name its game.
        ratio().map_or(1.0, |ratio| ratio.max(1.0))
    }

    /// Whether `expert` can keep its games from ending.
    pub(crate) fn is_drawn_out(&self, max_turns: u32) -> bool {
        self.length_ratio(&vec![Bot::expert(100); self.seats()], max_turns) > ENDLESS
    }

    /// The cap beyond which its games are taken never to end, or `max_turns` if that is lower.
    pub(crate) fn endless_cap(&self, max_turns: u32) -> Result<u32> {
        let turns = ((ENDLESS * self.random_turns(max_turns)?) as u32).max(FEWEST_TURNS);
        Ok(self.start_turns().saturating_add(turns.next_multiple_of(100)).min(max_turns))
    }

    fn random_turns(&self, max_turns: u32) -> Result<f64> {
        self.mean_turns(&vec![Bot::RANDOM; self.seats()], RANDOM_GAMES, max_turns, max_turns)
    }

    /// The mean length of so many `games`, in which one that reaches `cap` counts as `max_turns`.
    fn mean_turns(&self, bots: &[Bot], games: u64, cap: u32, max_turns: u32) -> Result<f64> {
        let mut rows = Rows::default();
        self.simulator(bots, 0, cap)?.play(0..games, &mut rows)?;
        let turns = rows
            .iter()
            .map(|it| if it.ending.end() == End::Unfinished { max_turns } else { it.turns });
        let played = turns.map(|turns| f64::from(turns.saturating_sub(self.start_turns())));
        Ok((played.sum::<f64>() / games as f64).max(1.0))
    }
}
