//! The bots of one matchup, from their names to the players of a batch.

use ludometer_rules::Game;

use super::mcts::Mcts;
use super::name::Kind;
use super::perfect::Oracle;
use super::search::Search;
use super::{Bot, Strategy};
use crate::Result;
use crate::engine::setup::Table;
use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// Refuses bots that cannot play this game, as far as that is quick to tell.
pub(crate) fn check<G: Game>(table: &Table<G>, bots: &[Bot]) -> Result<()> {
    bots.iter().try_for_each(|bot| match bot.kind {
        Kind::Perfect => Oracle::check(table),
        Kind::Random | Kind::Greedy | Kind::Search { .. } | Kind::Mcts { .. } => Ok(()),
    })
}

/// The bots of one matchup, with what they work out once and share among threads.
pub(crate) struct Lineup<G: Game> {
    bots: Vec<Bot>,
    oracle: Option<Oracle<G>>,
}

impl<G: Game> Lineup<G> {
    pub(crate) fn new(table: &Table<G>, bots: &[Bot]) -> Result<Self> {
        let needs_oracle = bots.iter().any(|bot| bot.solves() && !bot.is_random());
        let oracle = needs_oracle.then(|| Oracle::new(table)).transpose()?;
        Ok(Self { bots: bots.to_vec(), oracle })
    }

    pub(crate) fn is_all_random(&self) -> bool {
        self.bots.iter().all(Bot::is_random)
    }

    /// Whether building this took real work.
    pub(crate) fn was_costly(&self) -> bool {
        self.oracle.as_ref().is_some_and(Oracle::was_costly)
    }

    /// One thread's players, with their scratch space.
    pub(crate) fn players<'a>(&'a self, game: &'a G) -> impl Players<G> {
        let player = |bot: &Bot| Player {
            strategy: self.strategy(game, bot),
            noise: (bot.noise * 2f64.powi(32)) as u32,
        };
        self.bots.iter().map(player).collect::<Vec<_>>()
    }

    fn strategy<'a>(&'a self, game: &'a G, bot: &Bot) -> Option<Box<dyn Strategy<G> + 'a>> {
        // A constant condition, so that no bot is built for a game without choices.
        if const { !G::INPUTS.has_choices() } || bot.is_random() {
            return None;
        }
        match bot.kind {
            Kind::Random => None,
            Kind::Greedy => Some(Box::new(Search::new(game, 1))),
            Kind::Search { depth } => Some(Box::new(Search::new(game, depth))),
            Kind::Mcts { playouts } => Some(Box::new(Mcts::new(game, playouts))),
            Kind::Perfect => Some(Box::new(self.oracle.as_ref()?.player())),
        }
    }
}

/// Picks the moves of every seat.
pub(crate) trait Players<G: Game> {
    /// The index of the move to make, drawing on the mover's `stream`.
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32;
}

/// `random` in every seat, as a type of its own so that it compiles to a bare loop.
pub(crate) struct RandomPlayers;

impl<G: Game> Players<G> for RandomPlayers {
    #[inline(always)]
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        stream.pick(decision.count)
    }
}

struct Player<'a, G: Game> {
    /// `None` plays at random.
    strategy: Option<Box<dyn Strategy<G> + 'a>>,
    /// The chance of a random move, in units of 2⁻³².
    noise: u32,
}

impl<G: Game> Players<G> for Vec<Player<'_, G>> {
    #[inline(always)]
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        let Player { strategy, noise } = &mut self[decision.seat.index()];
        match strategy {
            Some(strategy) if decision.count > 1 && (*noise == 0 || stream.bits() >= *noise) => {
                strategy.choose(decision, stream)
            }
            _ => stream.pick(decision.count),
        }
    }
}
