//! Whether to play a matchup's games in lanes. Either way they are the same games.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ludometer_rules::Cpu;

use super::interface::Play;
use crate::play::lanes::{Lanes, Terms};
use crate::{Bot, Row};

/// Fewer games than this repay no lanes, and are not even looked at.
const MIN_GAMES: u64 = 4096;
/// The games from which their length is judged.
const SAMPLE: u64 = 16;
/// The games that a graph must play as the loop does.
const TRIAL: u64 = 256;

/// How much the bots of a matchup think.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thought {
    None,
    /// About as much as it takes to make each legal move once.
    Quick,
    Slow,
}

impl Thought {
    pub(super) fn of(bots: &[Bot]) -> Self {
        match (bots.iter().all(Bot::is_random), bots.iter().any(Bot::is_slow)) {
            (true, _) => Self::None,
            (false, false) => Self::Quick,
            (false, true) => Self::Slow,
        }
    }

    /// The turns of play that pay for one move of a graph, so that even a graph that is given up
    /// costs only a few hundredths of the time.
    fn turns_to_a_move(self) -> Option<u64> {
        match self {
            Self::None => Some(48),
            Self::Quick => Some(5),
            Self::Slow => None,
        }
    }
}

/// The loop, and what lanes need in order to play its games. Each call may unwind.
pub(super) struct Choice<'a> {
    pub(super) play: &'a dyn Play,
    pub(super) terms: Terms,
    pub(super) thought: Thought,
    pub(super) cpu: Cpu,
}

impl Choice<'_> {
    /// The lanes that would play so many `games` sooner than the loop, building them included.
    pub(super) fn for_games(&self, games: u64) -> Option<Arc<dyn Lanes>> {
        let turns_to_a_move = self.thought.turns_to_a_move()?;
        if games < MIN_GAMES || !self.cpu.allows_lanes() {
            return None;
        }
        if let Some(kernel) = self.play.kernel().filter(|it| it.pays_on(self.cpu) == Some(true)) {
            return Some(kernel);
        }
        let turns: u64 = self.by_loop(0..SAMPLE).iter().map(|row| u64::from(row.turns)).sum();
        let graph = self.play.graph(turns.saturating_mul(games / SAMPLE) / turns_to_a_move)?;
        // A graph trusts that equal states play alike, which a user's title may have got wrong.
        let is_sound = self.by_loop(0..TRIAL).starts_with(&self.by(&graph, 0..TRIAL));
        let pays = || graph.pays_on(self.cpu).unwrap_or_else(|| self.wins_race(&graph));
        (is_sound && pays()).then(|| Arc::new(graph) as _)
    }

    /// Whatever lanes there are, slower or not, and unchecked.
    pub(super) fn any(&self, max_moves: u64) -> Option<Arc<dyn Lanes>> {
        self.thought.turns_to_a_move()?;
        self.play.kernel().or_else(|| Some(Arc::new(self.play.graph(max_moves)?)))
    }

    fn wins_race(&self, lanes: &dyn Lanes) -> bool {
        // Other games each time, or the processor would learn the loop's branches.
        let best_time = |play: &dyn Fn(Range<u64>) -> Vec<Row>| -> Option<Duration> {
            let times = (1..=2).map(|heat| {
                let began = Instant::now();
                play(heat * TRIAL..(heat + 1) * TRIAL);
                began.elapsed()
            });
            times.min()
        };
        self.thought != Thought::None
            || best_time(&|games| self.by(lanes, games)) < best_time(&|games| self.by_loop(games))
    }

    fn by_loop(&self, games: Range<u64>) -> Vec<Row> {
        let mut rows = Vec::new();
        self.play.play(games, &mut rows, None, self.cpu);
        rows
    }

    fn by(&self, lanes: &dyn Lanes, games: Range<u64>) -> Vec<Row> {
        let mut rows = Vec::new();
        lanes.play(games, self.terms, &mut rows, self.cpu);
        rows
    }
}

#[cfg(test)]
mod tests {
    use ludometer_rules::Seat;

    use super::*;
    use crate::play::streams::Streams;
    use crate::{Registry, Simulator, Start};

    fn simulator(variant: &str, bot: &str) -> Simulator {
        let registry = Registry::standard();
        let setup =
            registry.set_up(&registry.variant(variant).unwrap(), &Start::default()).unwrap();
        setup.simulator(&vec![bot.parse().unwrap(); setup.seats()], 1, 10_000).unwrap()
    }

    fn rows(simulator: &Simulator, games: Range<u64>) -> Vec<Row> {
        let mut rows = Vec::new();
        simulator.play(games, &mut rows).unwrap();
        rows
    }

    #[test]
    fn a_draw_that_must_be_made_again_is_made_again_in_lanes() {
        let Streams { dice, bots } = Streams::new(1);
        for (variant, streams, seat) in [
            ("nim:piles=5+6+8", &bots, Seat::FIRST),
            ("snakes-and-ladders", &dice, Seat::SECOND),
            ("mill", &bots, Seat::SECOND),
            ("checkers", &bots, Seat::SECOND),
            ("ludo:classic", &dice, Seat::new(3)),
        ] {
            let game = streams.game_that_draws_zero(seat);
            assert_eq!(streams.at_start(seat, game).bits(), 0);
            let (by_loop, games) = (simulator(variant, "random"), game - 600..game + 600);
            let in_lanes = by_loop.clone().in_lanes(u64::MAX).unwrap().unwrap();
            assert_eq!(rows(&in_lanes, games.clone()), rows(&by_loop, games), "{variant}");
        }
    }

    #[test]
    fn a_graph_is_built_only_for_games_that_repay_it() {
        let has_lanes = |variant, bot, games| {
            simulator(variant, bot).on(Cpu::PORTABLE).for_games(games).has_lanes()
        };
        let (nim, noisy) = ("nim:piles=7+7+7", "perfect:noise=0.1");
        assert_eq!(
            [100, 5000, 20_000].map(|games| has_lanes(nim, noisy, games)),
            [false, false, true]
        );
        for (variant, bot) in [
            ("tac-tix", "random"),
            ("mill", "greedy"),
            (nim, "search:2"),
            (nim, "mcts:10"),
            (nim, "perfect:opening=1"),
        ] {
            assert!(!has_lanes(variant, bot, 1_000_000), "{variant} {bot}");
        }
    }
}
