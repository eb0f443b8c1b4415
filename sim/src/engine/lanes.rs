//! Whether to play a matchup's games in lanes. Either way they are the same games.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use ludometer_rules::Cpu;

use super::interface::Play;
use crate::play::lanes::{BLOCK, Lanes, Terms, Wanted};
use crate::{Bot, Rows, Tallies};

/// Fewer games than this repay no lanes, and are not even looked at.
const MIN_GAMES: u64 = 4096;
/// Fewer games at a time than this would leave most lanes idle.
pub(crate) const MIN_IN_LANES: u64 = 64;
/// The games from which their length is judged.
const SAMPLE: u64 = 16;
/// The games that a graph must play as the loop does.
const TRIAL: u64 = 256;

/// How much the bots of a matchup think.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BotCost {
    None,
    /// About as much as it takes to make each legal move once.
    Quick,
    Slow,
}

impl BotCost {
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

/// The playing loop of a matchup, and what lanes need to play its games. Each call may unwind.
#[derive(Clone)]
pub(super) struct Loop {
    pub(super) play: Arc<dyn Play>,
    pub(super) terms: Terms,
    pub(super) cost: BotCost,
    pub(super) cpu: Cpu,
}

impl Loop {
    /// Plays `games`: in `lanes` as far as they go, and by itself where they stop.
    pub(super) fn play(
        &self,
        lanes: Option<&dyn Lanes>,
        mut games: Range<u64>,
        rows: &mut Rows,
        mut tallies: Option<&mut Tallies>,
    ) {
        let wanted = if tallies.is_some() { Wanted::Tallies } else { Wanted::Rows };
        let lanes = lanes.filter(|lanes| lanes.gives(wanted));
        loop {
            let mut end = games.end;
            if let Some(lanes) =
                lanes.filter(|_| games.end >= games.start.saturating_add(MIN_IN_LANES))
            {
                let before = rows.len();
                lanes.play(games.clone(), self.terms, rows, tallies.as_deref_mut(), self.cpu);
                games.start += (rows.len() - before) as u64;
                end = end.min(games.start.saturating_add(BLOCK as u64));
            }
            // Even with no game left, this names the places of the tallies.
            self.play.play(games.start..end, rows, tallies.as_deref_mut(), self.cpu);
            games.start = end;
            if games.is_empty() {
                return;
            }
        }
    }

    /// The lanes that would play so many `games` sooner than the loop, building them included.
    pub(super) fn lanes_for(&self, games: u64, wanted: Wanted) -> Option<Arc<dyn Lanes>> {
        let turns_to_a_move = self.cost.turns_to_a_move()?;
        if games < MIN_GAMES || !self.cpu.allows_lanes() {
            return None;
        }
        if let Some(kernel) = self.kernel(wanted).filter(|it| it.pays_on(self.cpu) == Some(true)) {
            return Some(kernel);
        }
        let (sample, _) = self.results(None, 0..SAMPLE, Wanted::Rows);
        let turns: u64 = sample.iter().map(|row| u64::from(row.turns)).sum();
        let graph =
            self.play.graph(wanted, turns.saturating_mul(games / SAMPLE) / turns_to_a_move)?;
        let pays =
            || graph.pays_on(self.cpu).unwrap_or_else(|| self.is_slower_than(&graph, wanted));
        // A graph trusts that equal states play alike, which a user's title may have got wrong.
        (self.agrees_with(&graph, 0..TRIAL, wanted) && pays()).then(|| Arc::new(graph) as _)
    }

    /// Whatever lanes there are, slower or not, and unchecked.
    pub(super) fn any_lanes(&self, wanted: Wanted, max_moves: u64) -> Option<Arc<dyn Lanes>> {
        self.cost.turns_to_a_move()?;
        self.kernel(wanted).or_else(|| Some(Arc::new(self.play.graph(wanted, max_moves)?)))
    }

    fn kernel(&self, wanted: Wanted) -> Option<Arc<dyn Lanes>> {
        self.play.kernel().filter(|kernel| kernel.gives(wanted))
    }

    fn agrees_with(&self, lanes: &dyn Lanes, games: Range<u64>, wanted: Wanted) -> bool {
        let (rows, tallies) = self.results(None, games.clone(), wanted);
        let (lane_rows, lane_tallies) = self.results(Some(lanes), games, wanted);
        (rows, tallies.rows(), tallies.places())
            == (lane_rows, lane_tallies.rows(), lane_tallies.places())
    }

    /// With bots that think, the loop always is. Random play is timed both ways.
    fn is_slower_than(&self, lanes: &dyn Lanes, wanted: Wanted) -> bool {
        // Other games each time, or the processor would learn the loop's branches.
        let best_time = |lanes| {
            let times = (1..=2).map(|heat| {
                let began = Instant::now();
                self.results(lanes, heat * TRIAL..(heat + 1) * TRIAL, wanted);
                began.elapsed()
            });
            times.min()
        };
        self.cost != BotCost::None || best_time(Some(lanes)) < best_time(None)
    }

    fn results(
        &self,
        lanes: Option<&dyn Lanes>,
        games: Range<u64>,
        wanted: Wanted,
    ) -> (Rows, Tallies) {
        let (mut rows, mut tallies) = Default::default();
        self.play(lanes, games, &mut rows, (wanted == Wanted::Tallies).then_some(&mut tallies));
        (rows, tallies)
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

    fn rows(simulator: &Simulator, games: Range<u64>) -> Rows {
        let mut rows = Rows::default();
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
            let (by_loop, games) = (simulator(variant, "random"), game - 1100..game + 1100);
            let in_lanes = by_loop.clone().in_lanes(Wanted::Rows, u64::MAX).unwrap().unwrap();
            assert_eq!(rows(&in_lanes, games.clone()), rows(&by_loop, games), "{variant}");
        }
    }

    #[test]
    fn a_draw_limit_that_is_played_as_a_cap_gives_the_games_that_are_watched() {
        for (variant, bot) in [
            ("checkers:draw_after=60", "random"),
            ("tic-tac-toe:draw_after=7", "random"),
            ("ludo:modern,players=2,draw_after=150", "greedy:noise=1"),
            ("snakes-and-ladders:players=1,draw_after=30", "random"),
            ("snakes-and-ladders:draw_after=10001", "random"),
        ] {
            let (simulator, mut watched) = (simulator(variant, bot), Rows::default());
            simulator.replay(0..300, &mut watched).unwrap();
            let in_lanes = simulator.clone().for_games(1 << 20, Wanted::Rows);
            assert_eq!(rows(&simulator, 0..300), watched, "{variant}");
            assert_eq!(rows(&in_lanes, 0..300), watched, "{variant}");
        }
    }

    #[test]
    fn lanes_that_count_no_tallies_leave_them_to_the_loop() {
        for variant in ["snakes-and-ladders", "ludo:classic"] {
            let by_loop = simulator(variant, "random");
            let in_lanes = by_loop.clone().in_lanes(Wanted::Rows, u64::MAX).unwrap().unwrap();
            let [found, expected] =
                [in_lanes, by_loop].map(|it| it.tally(0..200, &mut Rows::default()).unwrap());
            assert!(!expected.rows().is_empty(), "{variant}");
            assert_eq!((found.rows(), found.places()), (expected.rows(), expected.places()));
        }
    }

    #[test]
    fn a_graph_is_built_only_for_games_that_repay_it() {
        let has_lanes = |variant, bot, games| {
            simulator(variant, bot).on(Cpu::PORTABLE).for_games(games, Wanted::Rows).has_lanes()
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
