//! A compiled game with its bots, in the ordinary loop. Any call may unwind with a refusal.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use ludometer_compiler::{Played, Program, Streams};
use ludometer_rules::{Cpu, Inputs, Points, Seat, Turn};

use super::compiler::{strategies_of, strategy_of};
use super::counter::Counter;
use super::form::Form;
use super::root::{Needs, Root};
use super::scribe::{Scribe, StepFigures};
use crate::bots::{self, Aids, Oracle, Players, Strategy, Survey};
use crate::engine::rule_file::narrator::tell_points;
use crate::engine::rule_file::opening::Opening;
use crate::engine::rule_file::straight::Straight;
use crate::engine::seated::{Recorder, Seeded};
use crate::play::lanes::{Graph, Policy, Terms, Wanted};
use crate::play::playout::{Decision, Observer};
use crate::play::streams;
use crate::play::turn_order::TurnOrder;
use crate::replay::{Detail, Relay, Watcher};
use crate::{Bot, Row, Rows, Tallies};

pub(super) struct Table<G: Form> {
    opening: Arc<Opening>,
    program: Arc<Program>,
    bots: Vec<Bot>,
    oracle: Option<Arc<Oracle<G>>>,
    survey: OnceLock<Survey>,
    needs: Needs,
    root: Root<G>,
    /// For a watcher that wants evaluations, which the bots may not.
    evaluated_root: OnceLock<Root<G>>,
    /// Whether the games that were played both straight through and by the loop were the same.
    is_straight_right: OnceLock<AtomicBool>,
}

impl<G: Form> Table<G> {
    /// The `program` must have the [strategies of](strategies_of) these `bots`.
    pub(super) fn new(
        opening: &Arc<Opening>,
        program: Arc<Program>,
        bots: &[Bot],
        oracle: Option<Arc<Oracle<G>>>,
        survey: Option<Survey>,
        needs: Needs,
    ) -> Self {
        let (root, bots) = (Root::new(opening, &program, needs), bots.to_vec());
        let opening = Arc::clone(opening);
        let survey = survey.map_or_else(OnceLock::new, Into::into);
        let (evaluated_root, is_straight_right) = Default::default();
        Self {
            opening,
            program,
            bots,
            oracle,
            survey,
            needs,
            root,
            evaluated_root,
            is_straight_right,
        }
    }

    /// Adds each game's row as it ends, and moves the start of `games` past it.
    pub(super) fn play(
        &self,
        games: &mut Range<u64>,
        terms: Terms,
        rows: &mut Rows,
        tallies: Option<&mut Tallies>,
    ) {
        let tallies = tallies.map(Counter::new);
        let (root, scribe) = (&self.root, &mut Scribe::unwatched(tallies));
        let source = &mut Seeded::new(terms.seed, self.players(&root.at_start.game));
        let mut straight = self.straight(terms);
        while !games.is_empty() {
            let number = games.start;
            // CPython's games were held against other code, so a few of these are held against that.
            let is_due = self.is_straight_right.get().is_none() || number.is_power_of_two();
            if is_due
                && let Some(whole) = &mut straight
                && let Some(agrees) =
                    whole.agrees(root, number, terms, source, scribe.tallies.is_some())
            {
                self.is_straight_right.get_or_init(|| agrees.into()).fetch_and(agrees, Relaxed);
            }
            let is_trusted = self.is_straight_right.get().is_some_and(|it| it.load(Relaxed));
            let whole = straight.as_mut().filter(|_| is_trusted);
            let whole = whole.and_then(|it| it.play(root, number, scribe.tallies.as_mut()));
            let (row, points) =
                whole.unwrap_or_else(|| play_one(root, number, terms, source, scribe));
            rows.push(row, points);
            games.start += 1;
        }
    }

    /// The way to play whole games without a pause, if no bot needs a position.
    fn straight(&self, terms: Terms) -> Option<WholeGames> {
        if !Straight::suits(&self.opening, &self.bots) || self.opening.start.after.is_some() {
            return None;
        }
        let number = |seat: usize| Some(self.number_of(self.bots.get(seat)?)? as u8);
        let players = ludometer_compiler::Players {
            streams: Streams::default(),
            strategies: std::array::from_fn(number),
            max_turns: terms.max_turns,
        };
        let (streams, played) = (streams::Streams::new(terms.seed), Played::default());
        Some(WholeGames { players, streams, played })
    }

    /// The number in the program of the strategy that `bot` plays by.
    fn number_of(&self, bot: &Bot) -> Option<usize> {
        let own = strategy_of(&self.opening.rules, bot)?;
        strategies_of(&self.opening.rules, &self.bots).iter().position(|it| *it == own)
    }

    /// Plays `games` step by step. It notes each index that is picked among several in `choices`.
    pub(super) fn replay(
        &self,
        games: &mut Range<u64>,
        terms: Terms,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
        choices: Option<&mut Vec<u32>>,
    ) {
        let root = match watcher.detail() {
            Detail::Standings | Detail::Figures => self.evaluated_root.get_or_init(|| {
                Root::new(&self.opening, &self.program, Needs { evaluations: true, ..self.needs })
            }),
            _ => &self.root,
        };
        let source = &mut Seeded::new(terms.seed, self.players(&root.at_start.game));
        let tallies = tallies.map(Counter::new);
        let figures = (watcher.detail() == Detail::Figures).then(StepFigures::default);
        let relay = Some(Relay { watcher, tallies: None });
        let mut scribe = Scribe { tallies, relay, figures, choices };
        while !games.is_empty() && !Observer::<G>::is_done(&scribe) {
            let (row, points) = play_one(root, games.start, terms, source, &mut scribe);
            if let Some(Relay { watcher, .. }) = &mut scribe.relay
                && !watcher.is_done()
            {
                tell_points(*watcher, points.as_ref());
                watcher.game_ended(games.start, row, points);
                games.start += 1;
            }
        }
    }

    pub(super) fn graph(&self, wanted: Wanted, max_moves: u64) -> Option<Graph> {
        let root = &self.root.at_start;
        Graph::new(root, &mut self.players(&root.game), wanted, max_moves)
    }

    fn players<'a>(&'a self, game: &'a G) -> impl Players<G> + Policy<G> {
        let (oracle, survey) = (self.oracle.as_deref(), &self.survey);
        let aids = Aids { oracle, playout: Some(G::PLAYOUT), survey, session: None };
        bots::players(&self.bots, move |bot| match self.number_of(bot) {
            Some(number) => Some(Box::new(FilesStrategy { number, best: Vec::new() })),
            None => bots::strategy_of(game, bot, &aids),
        })
    }
}

struct WholeGames {
    players: ludometer_compiler::Players,
    streams: streams::Streams,
    played: Played,
}

impl WholeGames {
    /// Whether it plays this game as the loop does, if it plays it.
    fn agrees<G: Form>(
        &mut self,
        root: &Root<G>,
        number: u64,
        terms: Terms,
        source: &mut Seeded<impl Players<G>>,
        is_tallying: bool,
    ) -> Option<bool> {
        let [mut own, mut looped] = [(); 2].map(|()| is_tallying.then(Tallies::default));
        let game = self.play(root, number, own.as_mut().map(Counter::new).as_mut())?;
        let tallies = looped.as_mut().map(Counter::new);
        let twin = play_one(root, number, terms, source, &mut Scribe::unwatched(tallies));
        Some(game == twin && own.zip(looped).is_none_or(|(own, looped)| own.is_like(&looped)))
    }

    /// `None` for a game that the loop must play.
    fn play<G: Form>(
        &mut self,
        root: &Root<G>,
        number: u64,
        mut tallies: Option<&mut Counter<'_>>,
    ) -> Option<(Row, Option<Points>)> {
        let (Self { players, streams, played }, game) = (self, &root.at_start.game);
        for seat in Seat::all(game.seats()) {
            players.streams.dice[seat.index()] = streams.dice.at_start(seat, number);
            players.streams.picks[seat.index()] = streams.bots.at_start(seat, number);
        }
        let ending = game.compiled().play_through(players, tallies.as_deref_mut(), played)?;
        tallies
            .into_iter()
            .for_each(|it| it.end_game(number, played.points.as_ref(), game.seats()));
        let mut order = TurnOrder::default();
        played.movers.iter().for_each(|&mover| order.count(mover, Turn::Ends));
        let opening = played.opening.filter(|_| !game.inputs().has_dice()).unwrap_or(0);
        let row = Row::new(ending, played.movers.len() as u32, opening);
        Some((order.complete(row, game.seats()), played.points.take()))
    }
}

fn play_one<G: Form>(
    root: &Root<G>,
    number: u64,
    terms: Terms,
    source: &mut Seeded<impl Players<G>>,
    scribe: &mut Scribe<'_>,
) -> (Row, Option<Points>) {
    let at_start = &root.at_start;
    let mut state = scribe.start(root);
    // The trial may have missed a rare roll.
    source.begin(number, &at_start.game, Inputs::Both);
    let recorder = Recorder::new(Some(at_start.start_order), scribe);
    let (row, points) =
        recorder.play(at_start, &mut state, terms.max_turns, source, &mut (), Cpu::PORTABLE);
    if let Some(tallies) = &mut scribe.tallies {
        tallies.end_game(number, points.as_ref(), at_start.game.seats());
    }
    (row, points)
}

/// One of the program's strategies, by its number.
struct FilesStrategy {
    number: usize,
    best: Vec<u32>,
}

impl<G: Form> Strategy<G> for FilesStrategy {
    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
        let Some(position) = G::asking(decision.state) else { return Some(&[]) };
        decision.game.compiled().best_moves(self.number, position, &mut self.best);
        Some(&self.best)
    }
}
