//! A game with its bots: the loop over games, and their streams.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use ludometer_rules::{Act, Cpu, Game, Inputs, Mover, Points, Seat, Turn};

use super::interface::{Play, Seating};
use crate::bots::{self, Aids, Oracle, Players, RandomPlayers, Survey};
use crate::play::contract::check_points;
use crate::play::guard::fail;
use crate::play::lanes::{Graph, Lanes, Policy, Wanted, kernel_of};
use crate::play::playout::{Decision, Observer, Source, play_out};
use crate::play::start::GameAtStart;
use crate::play::streams::{Stream, Streams};
use crate::play::turn_order::TurnOrder;
use crate::python::BotSession;
use crate::replay::{Relay, Watcher};
use crate::solver::fewest_states;
use crate::{Bot, Error, ErrorKind, Row, Rows, Tallies};

pub(super) struct Seated<G: Game> {
    pub(super) root: Arc<GameAtStart<G>>,
    pub(super) oracle: Option<Arc<Oracle<G>>>,
    pub(super) survey: OnceLock<Survey>,
    pub(super) seating: Seating,
    /// As the game's facts say.
    pub(super) has_even_rounds: bool,
}

impl<G: Game> Seated<G> {
    fn players<'a>(&'a self, session: Option<&'a BotSession<'a>>) -> impl Players<G> + Policy<G> {
        let aids =
            Aids { oracle: self.oracle.as_deref(), playout: None, survey: &self.survey, session };
        bots::players(&self.seating.bots, move |bot| bots::strategy_of(&self.root.game, bot, &aids))
    }

    fn has_bots(&self) -> bool {
        self.root.game.inputs().has_choices() && !self.seating.bots.iter().all(Bot::is_random)
    }

    fn has_files(&self) -> bool {
        self.seating.files.iter().any(Option::is_some)
    }

    fn replay_with(
        &self,
        players: impl Players<G>,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        mut tallies: Option<&mut Tallies>,
        cpu: Cpu,
    ) {
        tallies.iter_mut().for_each(|tallies| tallies.declare(self.root.game.tally_names()));
        let mut source = Seeded::new(self.seating.terms.seed, players);
        let mut moves = G::Moves::default();
        for game in games.clone() {
            let mut relay = Relay { watcher, tallies: tallies.as_deref_mut() };
            let (row, points) = self.play_one(game, &mut source, &mut moves, &mut relay, cpu);
            if watcher.is_done() {
                break;
            }
            tallies.iter_mut().for_each(|tallies| tallies.end_game(game, self.root.game.seats()));
            watcher.game_ended(game, row, points);
            games.start += 1;
        }
        tallies.iter_mut().for_each(|it| it.name_places(|place| self.root.game.place_name(place)));
    }

    #[inline(always)]
    fn play_one<P: Players<G>>(
        &self,
        game: u64,
        source: &mut Seeded<P>,
        moves: &mut G::Moves,
        observer: &mut impl Observer<G>,
        cpu: Cpu,
    ) -> (Row, Option<Points>) {
        let (root, max_turns) = (&*self.root, self.seating.terms.max_turns);
        source.begin(game, &root.game, root.game.inputs());
        let order = (!self.has_even_rounds).then_some(root.start_order);
        let recorder = Recorder::new(order, observer);
        recorder.play(root, &mut root.start.clone(), max_turns, source, moves, cpu)
    }

    fn play_with(&self, players: impl Players<G>, games: Range<u64>, rows: &mut Rows, cpu: Cpu) {
        cpu.run(
            #[inline(always)]
            |cpu| {
                let mut source = Seeded::new(self.seating.terms.seed, players);
                let mut moves = G::Moves::default();
                for game in games {
                    let (row, points) = self.play_one(game, &mut source, &mut moves, &mut (), cpu);
                    rows.push(row, points);
                }
            },
        );
    }

    /// Only random play has a loop of its own for tallies, since each is compiled with all its bots.
    fn tally_at_random(&self, games: Range<u64>, rows: &mut Rows, tallies: &mut Tallies, cpu: Cpu) {
        tallies.declare(self.root.game.tally_names());
        tallies.reserve(games.end - games.start, self.root.game.seats());
        cpu.run(
            #[inline(always)]
            |cpu| {
                let mut source = Seeded::new(self.seating.terms.seed, RandomPlayers);
                let mut moves = G::Moves::default();
                for game in games {
                    let (row, points) = self.play_one(game, &mut source, &mut moves, tallies, cpu);
                    tallies.end_game(game, self.root.game.seats());
                    rows.push(row, points);
                }
            },
        );
        tallies.name_places(|place| self.root.game.place_name(place));
    }
}

impl<G: Game> Play for Seated<G> {
    fn play(
        &self,
        mut games: Range<u64>,
        rows: &mut Rows,
        tallies: Option<&mut Tallies>,
        cpu: Cpu,
    ) {
        let has_bots = self.has_bots();
        match tallies {
            // A user's bot is shown each game's steps.
            _ if self.has_files() => self.replay(&mut games, rows, tallies, cpu),
            Some(_) if has_bots => self.replay(&mut games, rows, tallies, cpu),
            Some(tallies) => self.tally_at_random(games, rows, tallies, cpu),
            None if const { G::INPUTS.has_choices() } && has_bots => {
                self.play_with(self.players(None), games, rows, cpu)
            }
            None => self.play_with(RandomPlayers, games, rows, cpu),
        }
    }

    fn replay(
        &self,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
        cpu: Cpu,
    ) {
        let session = BotSession::new(&self.seating.files, &self.seating.options);
        let players = self.players(Some(&session));
        if self.has_files() {
            self.replay_with(players, games, &mut session.before(watcher), tallies, cpu);
        } else {
            self.replay_with(players, games, watcher, tallies, cpu);
        }
    }

    fn kernel(&self) -> Option<Arc<dyn Lanes>> {
        if self.has_bots() { None } else { kernel_of(&self.root) }
    }

    fn graph(&self, wanted: Wanted, max_moves: u64) -> Option<Graph> {
        let fits =
            fewest_states(&self.root.game, &self.root.start) <= max_moves.min(Graph::MAX_EDGES);
        if fits { Graph::new(&self.root, &mut self.players(None), wanted, max_moves) } else { None }
    }
}

/// Players and dice that draw on the streams of the game in progress.
pub(super) struct Seeded<P> {
    pub(super) streams: Streams,
    players: P,
}

impl<P> Seeded<P> {
    #[inline(always)]
    pub(super) fn new(seed: u64, players: P) -> Self {
        Self { streams: Streams::new(seed), players }
    }

    /// Gets ready for the game with this number, and these `inputs`.
    #[inline(always)]
    pub(super) fn begin<G: Game>(&mut self, game: u64, rules: &G, inputs: Inputs)
    where
        P: Players<G>,
    {
        self.streams.restart(game, rules.seats(), inputs);
        self.players.begin_game();
    }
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

    fn skip(&mut self, decision: &Decision<'_, G>) {
        if self.players.remembers(decision.seat) {
            self.choose(decision);
        } else {
            // The numbers that it would have drawn have made the position, so must not come later.
            let stream = self.streams.bots.of(decision.seat);
            *stream = Stream::new(stream.state(), 0);
        }
    }

    #[inline(always)]
    fn turn_ended(&mut self, mover: Mover) {
        self.players.turn_ended(mover);
    }
}

/// Notes whose the turns are and the first move of a game without dice, and passes everything on.
pub(super) struct Recorder<'a, O> {
    opening: Option<u32>,
    order: Option<TurnOrder>,
    observer: &'a mut O,
}

impl<'a, O> Recorder<'a, O> {
    /// It counts rounds only if it is given the `order` of the turns so far.
    #[inline(always)]
    pub(super) fn new(order: Option<TurnOrder>, observer: &'a mut O) -> Self {
        Self { opening: None, order, observer }
    }

    /// Plays one game on `state`, which stands at the start of `root`, and gives what is kept of it.
    #[inline(always)]
    pub(super) fn play<G: Game>(
        mut self,
        GameAtStart { game, start_turns, .. }: &GameAtStart<G>,
        state: &mut G::State,
        max_turns: u32,
        source: &mut impl Source<G>,
        moves: &mut G::Moves,
        cpu: Cpu,
    ) -> (Row, Option<Points>)
    where
        O: Observer<G>,
    {
        let stop = play_out(game, state, moves, max_turns - start_turns, source, &mut self, cpu);
        let (turns, opening) = (start_turns + stop.turns, self.opening.unwrap_or(0));
        let row = Row::new(stop.ending(game, state), turns, opening);
        let points = stop.outcome.and_then(|_| game.points(state));
        if let Err(problem) = check_points(points.as_deref(), game.seats()) {
            fail(Error::new(ErrorKind::GameFailed, problem));
        }
        (self.order.map_or(row, |order| order.complete(row, game.seats())), points)
    }
}

impl<G: Game, O: Observer<G>> Observer<G> for Recorder<'_, O> {
    #[inline(always)]
    fn pick(
        &mut self,
        decision: &Decision<'_, G>,
        earlier: usize,
        source: &mut impl Source<G>,
    ) -> u32 {
        self.observer.pick(decision, earlier, source)
    }

    #[inline(always)]
    fn chose(&mut self, decision: &Decision<'_, G>, index: u32) {
        if !decision.game.inputs().has_dice() {
            self.opening = self.opening.or(Some(index));
        }
        self.observer.chose(decision, index);
    }

    #[inline(always)]
    fn rolled(&mut self, seat: Seat, face: u32) {
        self.observer.rolled(seat, face);
    }

    #[inline(always)]
    fn apply(&mut self, game: &G, state: &mut G::State, seat: Seat, act: Act<G::Move>) -> Turn {
        let mover = game.mover(state, seat);
        let turn = self.observer.apply(game, state, seat, act);
        if let Some(order) = &mut self.order {
            order.count(mover, turn);
        }
        turn
    }

    #[inline(always)]
    fn turn_ended(&mut self, game: &G, state: &G::State) {
        self.observer.turn_ended(game, state);
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.observer.is_done()
    }
}
