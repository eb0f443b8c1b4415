//! Finds out whether a game's evaluation helps, by playing with it against playing without it.
//!
//! No statistic of random games tells that. Points in hand foretell who wins those, even in a game
//! where good play puts off scoring.

use ludometer_rules::{Cpu, Game, Seat};

use super::expert::Expert;
use super::guesses::Redealer;
use super::moments::Moments;
use super::sampler::reward_of_end;
use super::strategy::Strategy;
use super::survey::{MAX_TURNS, Survey};
use crate::play::playout::{Decision, Source, play_out};
use crate::play::streams::Stream;

/// The budget of its players.
pub(crate) const PLAY_OFF_NODES: u32 = 40;
const MAX_GAMES: u64 = 200;
/// It ends early once so many pairs of games have shown a gain of so many standard errors.
const FEWEST_PAIRS: u64 = 6;
const CLEAR_GAIN: f64 = 3.0;

/// The survey of `game`, whose evaluation is put to the test of so many `games` at most.
#[inline(never)]
pub(crate) fn survey<G: Game>(game: &G, games: u64) -> Survey {
    let trusting = Survey::of(game);
    if !trusting.trusts_evaluation || game.facts().vetted {
        return trusting;
    }
    let (blind, sides) = (Survey { trusts_evaluation: false, ..trusting }, game.sides());
    let max_turns = MAX_TURNS.min(3 * trusting.turns.ceil() as u32);
    let mut gains = Moments::default();
    for (pair, seat) in (1..=games.min(MAX_GAMES) / 2).zip(sides.captains().cycle()) {
        // One side plays by one survey and its rivals by the other, and then the other way round.
        let [with, without] = [[trusting, blind], [blind, trusting]].map(|surveys| {
            let player = |it: Seat| {
                let survey = surveys[usize::from(!sides.are_partners(it, seat))];
                (Expert::new(game, PLAY_OFF_NODES, survey), Stream::new(pair, it.index() as u64))
            };
            let seats = Seat::all(sides.seats()).map(player).collect();
            let table = &mut Table { seats, chance: Stream::new(0, pair) };
            let (state, moves) = (&mut game.start(), &mut G::Moves::default());
            let redealer = &mut Redealer::new(pair);
            let stop = play_out(game, state, moves, max_turns, table, redealer, Cpu::detect());
            let reward =
                |it| reward_of_end(game, &trusting, (state, it), stop.turns, 1.0)[seat.index()];
            stop.outcome.map_or(sides.fair_share().min(0.5), reward)
        });
        gains.add(with - without);
        let doubt = gains.deviation() / (pair as f64).sqrt();
        if pair >= FEWEST_PAIRS && gains.mean.abs() > CLEAR_GAIN * doubt {
            break;
        }
    }
    if gains.mean < 0.0 { blind } else { trusting }
}

struct Table<'a, G: Game> {
    /// Each seat's player and dice.
    seats: Vec<(Expert<'a, G>, Stream)>,
    chance: Stream,
}

impl<G: Game> Source<G> for Table<'_, G> {
    fn choose(&mut self, decision: &Decision<'_, G>) -> u32 {
        let (player, _) = &mut self.seats[decision.seat.index()];
        if decision.count == 1 { 0 } else { player.choose(decision, &mut self.chance) }
    }

    fn roll(&mut self, seat: Seat, sides: u32) -> u32 {
        self.seats[seat.index()].1.below(sides) + 1
    }
}
