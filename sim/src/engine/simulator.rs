//! A game with its bots, seed and cap: everything that makes game number I what it is.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::{Cpu, Game, Seat};

use crate::bots::{Lineup, Players, RandomPlayers};
use crate::engine::setup::Table;
use crate::play::playout::{Decision, Observer, Source, play_out};
use crate::play::replay::{Detail, Recorder, Replay};
use crate::play::streams::Streams;
use crate::{Bot, Result, Row, Setup};

/// A game with its bots, seed and cap. Each of its games is a function of that game's number alone.
#[derive(Clone)]
pub struct Simulator {
    setup: Setup,
    play: Arc<dyn Play>,
    cpu: Cpu,
}

impl Simulator {
    pub(crate) fn new(setup: Setup, play: Arc<dyn Play>) -> Self {
        Self { setup, play, cpu: Cpu::detect() }
    }

    /// The game at its start.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same games, played with the instructions of `cpu`.
    #[must_use]
    pub fn on(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Plays the numbered games, and adds a row for each to `rows`.
    pub fn play(&self, games: Range<u64>, rows: &mut Vec<Row>) {
        self.play.play(games, rows, self.cpu);
    }

    /// Plays the numbered games step by step, and hands each to `take`.
    pub fn replay_each(&self, games: Range<u64>, detail: Detail, mut take: impl FnMut(Replay)) {
        self.play.replay(games, detail, &mut take, self.cpu);
    }

    /// Plays the numbered games step by step.
    pub fn replay(&self, games: Range<u64>, detail: Detail) -> Vec<Replay> {
        let mut replays = Vec::new();
        self.replay_each(games, detail, |replay| replays.push(replay));
        replays
    }

    /// Whether seating the bots took real work, so that this is better kept than built again.
    pub(crate) fn was_costly(&self) -> bool {
        self.play.was_costly()
    }
}

/// What a [`Simulator`] needs of a [`Seated`] game of any type.
pub(crate) trait Play: Send + Sync {
    fn play(&self, games: Range<u64>, rows: &mut Vec<Row>, cpu: Cpu);
    fn replay(&self, games: Range<u64>, detail: Detail, take: &mut dyn FnMut(Replay), cpu: Cpu);
    fn was_costly(&self) -> bool;
}

pub(crate) struct Seated<G: Game> {
    table: Arc<Table<G>>,
    lineup: Lineup<G>,
    seed: u64,
    /// The turns that may be played from the start.
    turns_left: u32,
}

impl<G: Game> Seated<G> {
    pub(crate) fn new(table: Arc<Table<G>>, bots: &[Bot], seed: u64, cap: u32) -> Result<Self> {
        let lineup = Lineup::new(&table, bots)?;
        Ok(Self { turns_left: cap - table.start_turns, table, lineup, seed })
    }

    #[inline(always)]
    fn play_one<P: Players<G>>(
        &self,
        game: u64,
        source: &mut Seeded<P>,
        moves: &mut G::Moves,
        observer: &mut impl Observer<G>,
        cpu: Cpu,
    ) -> Row {
        let Table { game: rules, start, start_turns } = &*self.table;
        source.streams.restart(game, rules.seats(), G::INPUTS);
        let mut observer = WithOpening { opening: None, observer };
        let mut state = start.clone();
        let stop = play_out(rules, &mut state, moves, self.turns_left, source, &mut observer, cpu);
        Row::new(stop.outcome, start_turns + stop.turns, observer.opening.unwrap_or(0))
    }

    fn play_with(
        &self,
        players: impl Players<G>,
        games: Range<u64>,
        rows: &mut Vec<Row>,
        cpu: Cpu,
    ) {
        cpu.run(
            #[inline(always)]
            |cpu| {
                let mut source = Seeded { streams: Streams::new(self.seed), players };
                let mut moves = G::Moves::default();
                for game in games {
                    rows.push(self.play_one(game, &mut source, &mut moves, &mut (), cpu));
                }
            },
        );
    }
}

impl<G: Game> Play for Seated<G> {
    fn play(&self, games: Range<u64>, rows: &mut Vec<Row>, cpu: Cpu) {
        if const { G::INPUTS.has_choices() } && !self.lineup.is_all_random() {
            self.play_with(self.lineup.players(&self.table.game), games, rows, cpu);
        } else {
            self.play_with(RandomPlayers, games, rows, cpu);
        }
    }

    fn replay(&self, games: Range<u64>, detail: Detail, take: &mut dyn FnMut(Replay), cpu: Cpu) {
        let players = self.lineup.players(&self.table.game);
        let mut source = Seeded { streams: Streams::new(self.seed), players };
        let mut moves = G::Moves::default();
        for game in games {
            let mut recorder = Recorder::new(detail);
            let row = self.play_one(game, &mut source, &mut moves, &mut recorder, cpu);
            take(recorder.finish(game, row));
        }
    }

    fn was_costly(&self) -> bool {
        self.lineup.was_costly()
    }
}

/// Players and dice that draw on the streams of the game in progress.
struct Seeded<P> {
    streams: Streams,
    players: P,
}

impl<G: Game, P: Players<G>> Source<G> for Seeded<P> {
    #[inline(always)]
    fn choose(&mut self, decision: &Decision<'_, G>) -> u32 {
        self.players.choose(decision, self.streams.bots.of(decision.seat))
    }

    #[inline(always)]
    fn roll(&mut self, seat: Seat, sides: u32) -> u32 {
        self.streams.dice.of(seat).below(sides) + 1
    }
}

/// Notes the first move of a game without dice, and passes everything on.
struct WithOpening<'a, O> {
    opening: Option<u32>,
    observer: &'a mut O,
}

impl<G: Game, O: Observer<G>> Observer<G> for WithOpening<'_, O> {
    #[inline(always)]
    fn chose(&mut self, decision: &Decision<'_, G>, index: u32) {
        if !G::INPUTS.has_dice() {
            self.opening = self.opening.or(Some(index));
        }
        self.observer.chose(decision, index);
    }

    #[inline(always)]
    fn rolled(&mut self, seat: Seat, face: u32) {
        self.observer.rolled(seat, face);
    }

    #[inline(always)]
    fn turn_ended(&mut self, game: &G, state: &G::State) {
        self.observer.turn_ended(game, state);
    }
}
