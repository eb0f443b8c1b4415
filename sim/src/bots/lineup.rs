//! The bots of one matchup, from their names to the players of a batch.

use std::sync::OnceLock;

use ludometer_rules::{Game, Mover, Seat};

use super::bot::{Bot, Kind};
use super::expert::Expert;
use super::guesses::Majority;
use super::mcts::Mcts;
use super::perfect::Oracle;
use super::play_off::survey;
use super::rater::Rater;
use super::sampler::InformationSets;
use super::search::Search;
use super::single::SingleSearch;
use super::strategy::Strategy;
use super::survey::Survey;
use crate::play::guard::fail;
use crate::play::lanes::Policy;
use crate::play::playout::{Decision, RandomPlayout};
use crate::play::streams::Stream;
use crate::python::BotSession;

/// What some bots need beside the game.
pub(crate) struct Aids<'a, G: Game> {
    /// For `perfect`.
    pub(crate) oracle: Option<&'a Oracle<G>>,
    /// For the bots that use playouts, if the game has one.
    pub(crate) playout: Option<RandomPlayout<G>>,
    /// For those that need a survey. It is made once for each matchup.
    pub(crate) survey: &'a OnceLock<Survey>,
    /// For users' bots.
    pub(crate) session: Option<&'a BotSession<'a>>,
}

/// One thread's players, who think by the strategy that each bot is given.
pub(crate) fn players<'a, G: Game, F: Fn(&'a Bot) -> Option<Box<dyn Strategy<G> + 'a>>>(
    bots: &'a [Bot],
    strategy: F,
) -> impl Players<G> + Policy<G> + use<'a, G, F> {
    let player = |bot: &'a Bot| Player {
        strategy: strategy(bot),
        noise: bot.noise_threshold(),
        opening: bot.opening(),
        turns: 0,
    };
    bots.iter().map(player).collect::<Vec<_>>()
}

/// How `bot` picks its moves, with its scratch space; `None` if at random.
pub(crate) fn strategy_of<'a, G: Game>(
    game: &'a G,
    bot: &Bot,
    aids: &Aids<'a, G>,
) -> Option<Box<dyn Strategy<G> + 'a>> {
    // A constant condition, so that no bot is built for a game without choices.
    if const { !G::INPUTS.has_choices() } || bot.is_random() {
        return None;
    }
    let survey = || *aids.survey.get_or_init(|| survey(game, u64::MAX));
    let search = |depth| -> Box<dyn Strategy<G> + 'a> {
        let search: Box<dyn Strategy<G>> = match game.sides().is_single() {
            true => Box::new(SingleSearch::new(game, depth, aids.playout)),
            false => Box::new(Search::new(game, depth)),
        };
        if game.has_secrets() { Box::new(Majority(search)) } else { search }
    };
    match bot.kind {
        Kind::Random | Kind::Unknown(_) => None,
        Kind::Strategy(ref name) => Some(Box::new(Rater::new(name))),
        Kind::Greedy => Some(search(1)),
        Kind::Search => Some(search(bot.budget)),
        Kind::Mcts if game.has_secrets() => {
            Some(Box::new(InformationSets::new(game, bot.budget, survey())))
        }
        Kind::Mcts => Some(Box::new(Mcts::new(game, bot.budget, aids.playout))),
        Kind::Expert => Some(Box::new(Expert::new(game, bot.budget, survey()))),
        Kind::Perfect => Some(Box::new(aids.oracle?.player())),
        Kind::File(_) => Some(Box::new(aids.session?)),
    }
}

impl<G: Game> Strategy<G> for &BotSession<'_> {
    fn remembers(&self) -> bool {
        true
    }

    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        self.decide(decision, stream).unwrap_or_else(|error| fail(error))
    }
}

/// Picks the moves of every seat.
pub(crate) trait Players<G: Game> {
    /// The index of the move to make, drawing on the mover's `stream`.
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32;

    /// Whether the bot in `seat` [remembers](Strategy::remembers).
    fn remembers(&self, _seat: Seat) -> bool {
        false
    }

    /// A game is about to start.
    #[inline(always)]
    fn begin_game(&mut self) {}

    /// A turn of the `mover`'s is over.
    #[inline(always)]
    fn turn_ended(&mut self, _mover: Mover) {}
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
    /// How many of its first turns are random.
    opening: u32,
    /// The turns that it has had in this game.
    turns: u32,
}

impl<G: Game> Players<G> for Vec<Player<'_, G>> {
    #[inline(always)]
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        let Player { strategy, noise, opening, turns } = &mut self[decision.seat.index()];
        let thinks = decision.count > 1 && turns >= opening;
        match strategy {
            Some(strategy) if thinks && (*noise == 0 || stream.bits() >= *noise) => {
                strategy.choose(decision, stream)
            }
            _ => stream.pick(decision.count),
        }
    }

    fn remembers(&self, seat: Seat) -> bool {
        self[seat.index()].strategy.as_ref().is_some_and(|it| it.remembers())
    }

    #[inline(always)]
    fn begin_game(&mut self) {
        for player in self {
            player.turns = 0;
            player.strategy.iter_mut().for_each(|strategy| strategy.begin_game());
        }
    }

    #[inline(always)]
    fn turn_ended(&mut self, mover: Mover) {
        match mover {
            Mover::Seat(seat) => self[seat.index()].turns += 1,
            Mover::Together(_) => self.iter_mut().for_each(|player| player.turns += 1),
            Mover::Undecided => {}
        }
    }
}

impl<G: Game> Policy<G> for Vec<Player<'_, G>> {
    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
        match &mut self[decision.seat.index()] {
            Player { strategy: None, .. } => Some(&[]),
            Player { strategy: Some(strategy), opening: 0, .. } => strategy.shortlist(decision),
            // It counts its turns, which no position tells.
            Player { .. } => None,
        }
    }

    fn noise(&self, seat: Seat) -> u32 {
        let player = &self[seat.index()];
        if player.strategy.is_some() { player.noise } else { 0 }
    }
}
