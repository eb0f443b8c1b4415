//! A rule file in the ordinary loop, with the ordinary players and amendments.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};
use std::vec;

use ludometer_compiler::Secrets;
use ludometer_rules::{Amended, Cpu, Game, Inputs, Seat};

use super::copies::Copies;
use super::narrator::{Narrator, end_game};
use super::opening::Opening;
use crate::bots::{self, Aids, Oracle, Strategy, Survey, pick_among};
use crate::engine::interface::{Play, Seating};
use crate::engine::seated::{Recorder, Seeded};
use crate::play::guard::{fail, guard, lock};
use crate::play::lanes::Terms;
use crate::play::playout::Decision;
use crate::play::streams::Stream;
use crate::python::protocol::{
    Event, Question, Rating, Settings, Sitting, Tracking, ViewPart, Watch,
};
use crate::python::{BotSession, Live, Remote, View};
use crate::replay::{Detail, Relay, Watcher};
use crate::{Bot, Rows, Tallies};

type LiveDecision<'a> = Decision<'a, Amended<Live>>;

pub(super) struct Hosted<C: Copies> {
    pub(super) opening: Arc<Opening>,
    pub(super) oracle: Option<Arc<Oracle<C>>>,
    pub(super) seating: Seating,
    /// The choices that are yet to be made, if it is [`fed`] them.
    pub(super) choices: Option<Mutex<vec::IntoIter<u32>>>,
}

/// The one game in which each decision among several moves is the next of `choices`.
pub(super) fn fed(opening: &Arc<Opening>, terms: Terms, choices: Vec<u32>) -> Arc<dyn Play> {
    let (bots, options) = (vec![Bot::RANDOM; opening.rules.sides.seats()], Settings::new());
    let seating = Seating { bots, files: Vec::new(), options, terms, is_compiled: false };
    let (opening, choices) = (Arc::clone(opening), Some(Mutex::new(choices.into_iter())));
    Arc::new(Hosted::<Remote> { opening, oracle: None, seating, choices })
}

impl<C: Copies> Hosted<C> {
    fn run(
        &self,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
        is_audited: bool,
    ) {
        let (opening, Seating { bots, files, options, terms, .. }) =
            (&*self.opening, &self.seating);
        let root = opening.root(opening.live(), opening.state.clone());
        let (game, session) = (&root.game, BotSession::new(files, options));
        let copies = C::new(game.inner().remote(), opening.amendments);
        let survey = OnceLock::from(opening.assumed_survey());
        let players = bots::players(bots, |bot| self.strategy(bot, &copies, &survey, &session));
        let source = &mut Seeded::new(terms.seed, players);

        let mut recorder;
        let watcher: &mut dyn Watcher = if files.iter().any(Option::is_some) {
            recorder = session.before(watcher);
            &mut recorder
        } else {
            watcher
        };
        let sitting = Sitting {
            tracking: self.tracking(),
            watch: Watch { detail: watcher.detail(), notation: watcher.reads_notation() },
            tallies: tallies.is_some() || watcher.detail() == Detail::Figures,
            is_audited,
            ..opening.sitting()
        };
        let narrator = &mut Narrator { relay: Relay { watcher, tallies } };
        while !games.is_empty() && !narrator.relay.watcher.is_done() {
            let mut state = game.start();
            let played = guard(|| {
                // The written moves are not shown, but they count.
                let is_told = |it: &Event| matches!(it, Event::Tally(_) | Event::Print(_));
                state = opening.begin(game, sitting, |it| narrator.catch_up(game, it, is_told));
                // The trial may have missed a rare roll.
                source.begin(games.start, game, Inputs::Both);
                let recorder = Recorder::new(Some(root.start_order), narrator);
                let result = recorder.play(
                    &root,
                    &mut state,
                    terms.max_turns,
                    source,
                    &mut (),
                    Cpu::PORTABLE,
                );
                game.inner().stop().map(|()| result)
            });
            if narrator.relay.watcher.is_done() {
                return;
            }
            // What came just before a failure is what the user needs to see.
            narrator.catch_up(game, &state, |_| true);
            let (row, points) = played.flatten().unwrap_or_else(|error| fail(error));
            end_game(&mut narrator.relay, games, row, points);
        }
    }

    fn tracking(&self) -> Option<Tracking> {
        let bots = || self.seating.bots.iter().filter(|_| self.opening.may_choose());
        // A table's keys are those of copies of copies, whose form may differ from the game's own.
        if bots().any(Bot::looks_ahead) && !bots().any(Bot::needs_table) {
            return Some(Tracking::Turns);
        }
        bots().any(|bot| bot.needs_table() || bot.path().is_some()).then_some(Tracking::Steps)
    }

    fn strategy<'a>(
        &'a self,
        bot: &'a Bot,
        copies: &'a C,
        survey: &'a OnceLock<Survey>,
        session: &'a BotSession<'a>,
    ) -> Option<Box<dyn Strategy<Amended<Live>> + 'a>> {
        if let Some(choices) = &self.choices {
            Some(Box::new(Fed(choices)))
        } else if bot.is_random() || !self.opening.may_choose() {
            None
        } else if bot.looks_ahead() {
            assert!(self.opening.rules.secrecy().is_none(), "CPython's copies hide no secret");
            let (oracle, playout) = (self.oracle.as_deref(), Some(C::PLAYOUT));
            let aids = Aids { oracle, playout, survey, session: None };
            Some(Box::new(OnCopies {
                bot,
                copies,
                strategy: bots::strategy_of(copies, bot, &aids)?,
            }))
        } else if bot.path().is_some() {
            Some(Box::new(UsersBot { opening: &self.opening, session }))
        } else {
            Some(Box::new(FilesStrategy(bot)))
        }
    }
}

impl<C: Copies> Play for Hosted<C> {
    fn play(&self, mut games: Range<u64>, rows: &mut Rows, tallies: Option<&mut Tallies>, _: Cpu) {
        self.run(&mut games, rows, tallies, true);
    }

    fn replay(
        &self,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
        _: Cpu,
    ) {
        self.run(games, watcher, tallies, false);
    }
}

struct Fed<'a>(&'a Mutex<vec::IntoIter<u32>>);

impl Strategy<Amended<Live>> for Fed<'_> {
    /// A game that has gone astray still ends, and then differs.
    fn choose(&mut self, decision: &LiveDecision<'_>, _: &mut Stream) -> u32 {
        lock(self.0).next().unwrap_or(0).min(decision.count - 1)
    }
}

/// A strategy that the file names in its calls of `choose`.
struct FilesStrategy<'a>(&'a Bot);

impl Strategy<Amended<Live>> for FilesStrategy<'_> {
    fn choose(&mut self, decision: &LiveDecision<'_>, stream: &mut Stream) -> u32 {
        let question = Question::Best(Rating { name: self.0.name(), settings: self.0.settings() });
        let best: Vec<u32> = match decision.state.is_pie_offered() {
            true => Vec::new(),
            false => decision.game.inner().ask(question),
        };
        pick_among(&best, decision.count, stream)
    }
}

/// A bot that looks ahead, and is shown a copy of the game.
struct OnCopies<'a, C: Copies> {
    bot: &'a Bot,
    copies: &'a C,
    strategy: Box<dyn Strategy<C> + 'a>,
}

impl<C: Copies> Strategy<Amended<Live>> for OnCopies<'_, C> {
    fn begin_game(&mut self) {
        self.strategy.begin_game();
    }

    fn choose(&mut self, decision: &LiveDecision<'_>, stream: &mut Stream) -> u32 {
        let Decision { game, state: live, seat, count, cpu, .. } = *decision;
        let keys = self.bot.solves() || self.bot.expert_nodes().is_some();
        let (copy, order) = game.inner().copy(self.copies.remote(), keys, !self.bot.solves());
        let (game, state) = (self.copies, &C::state(live, copy));
        let index =
            self.strategy.choose(&Decision { game, state, moves: &(), seat, count, cpu }, stream);
        if live.is_pie_offered() { index } else { order[index as usize] }
    }
}

/// A user's bot, which is shown no secret, and the file's own evaluations.
struct UsersBot<'a> {
    opening: &'a Opening,
    session: &'a BotSession<'a>,
}

impl UsersBot<'_> {
    fn evaluations(&self, decision: &LiveDecision<'_>) -> serde_json::Value {
        let Decision { game, state: live, seat, count, .. } = *decision;
        let mut values = vec![serde_json::Number::from(0); count as usize];
        if !self.opening.rules.facts.has_evaluation {
            return values.into();
        }
        let copies = Amended::new(game.inner().remote(), self.opening.amendments);
        let (copy, order) = game.inner().copy(copies.inner(), false, false);
        for index in 0..count {
            let mut child = live.followed_by(copy.clone(), 0);
            let choice = copies.nth(&child, &(), index, Cpu::PORTABLE);
            copies.play(&mut child, choice);
            let worth = |side| copies.inner().worth(child.inner(), side);
            let own = if live.is_pie_offered() { index } else { order[index as usize] };
            values[own as usize] = if Amended::<Remote>::is_pie_answered(&child) {
                worth(child.across(seat))
            } else {
                // The second seat will take the better side.
                let [first, second] = [Seat::FIRST, Seat::SECOND].map(worth);
                if (first.as_f64() > second.as_f64()) == (seat == Seat::SECOND) {
                    first
                } else {
                    second
                }
            };
        }
        values.into()
    }
}

impl Strategy<Amended<Live>> for UsersBot<'_> {
    fn remembers(&self) -> bool {
        true
    }

    fn choose(&mut self, decision: &LiveDecision<'_>, stream: &mut Stream) -> u32 {
        let (rules, &Decision { game, state, seat, .. }) = (&self.opening.rules, decision);
        let show = |part, seed| match part {
            _ if rules.secrets() == Secrets::Guessed => {
                let (side, is_pie_offered) = (state.across(seat).index(), state.is_pie_offered());
                game.inner().ask(Question::Guess { part, side, seed, is_pie_offered })
            }
            ViewPart::Picture => game.picture(state).into(),
            ViewPart::Evaluations => self.evaluations(decision),
        };
        let view = View {
            secrecy: Some(&rules.facts.secrecy),
            withheld: rules.facts.secret.map_or(0, |_| game.inner().ask(Question::Withheld)),
            show: &show,
        };
        self.session.decide_by(decision, &view, stream).unwrap_or_else(|error| fail(error))
    }
}
