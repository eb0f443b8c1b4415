//! The bots of one matchup, from their names to the players of a batch.

use ludometer_rules::Game;

use super::Bot;
use super::mcts::Mcts;
use super::name::Kind;
use super::perfect::Oracle;
use super::search::Search;
use super::strategy::Strategy;
use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// One thread's players, with their scratch space. `perfect` needs the `oracle`.
pub(crate) fn players<'a, G: Game>(
    game: &'a G,
    bots: &[Bot],
    oracle: Option<&'a Oracle<G>>,
) -> impl Players<G> + use<'a, G> {
    let player =
        |bot: &Bot| Player { strategy: strategy(game, bot, oracle), noise: bot.noise_threshold() };
    bots.iter().map(player).collect::<Vec<_>>()
}

fn strategy<'a, G: Game>(
    game: &'a G,
    bot: &Bot,
    oracle: Option<&'a Oracle<G>>,
) -> Option<Box<dyn Strategy<G> + 'a>> {
    // A constant condition, so that no bot is built for a game without choices.
    if const { !G::INPUTS.has_choices() } || bot.is_random() {
        return None;
    }
    match bot.kind {
        Kind::Random | Kind::Unknown(_) => None,
        Kind::Greedy => Some(Box::new(Search::new(game, 1))),
        Kind::Search { depth } => Some(Box::new(Search::new(game, depth))),
        Kind::Mcts { playouts } => Some(Box::new(Mcts::new(game, playouts))),
        Kind::Perfect => Some(Box::new(oracle?.player())),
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
