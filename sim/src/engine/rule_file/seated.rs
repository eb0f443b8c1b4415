//! A rule file with its bots. A worker plays whole batches, and asks only what to do for the bots
//! that look ahead.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::{Cpu, Game, Inputs, Next, Seat};
use serde_json::json;

use super::loaded::LoadedRules;
use crate::bots::{self, Aids, Oracle, Players};
use crate::engine::interface::{Play, Seating};
use crate::play::guard::fail;
use crate::play::playout::Decision;
use crate::play::streams::Stream;
use crate::play::tallies::{SCORE_TALLY, score_amounts};
use crate::python::protocol::{Event, Player, Reply, Request, Watch};
use crate::python::{BotFile, Remote, Worker};
use crate::replay::{Action, Detail, Snapshot, Watcher};
use crate::{Bot, Result, Rows, Tallies};

pub(super) struct Seated {
    pub(super) rules: Arc<LoadedRules>,
    pub(super) inputs: Inputs,
    pub(super) after: Option<String>,
    pub(super) has_openings: bool,
    pub(super) oracle: Option<Arc<Oracle<Remote>>>,
    pub(super) seating: Seating,
}

/// Hears what a worker tells of its games, and says whether to go on.
type Listener<'a> = dyn FnMut(Vec<Event>) -> bool + 'a;

impl Seated {
    fn player(&self, (bot, file): (&Bot, &Option<Arc<BotFile>>)) -> Player {
        let (noise, opening) = (bot.noise_threshold(), bot.opening());
        if bot.is_random() || !self.rules.may_choose {
            Player::Random
        } else if bot.looks_ahead() {
            let keys = bot.solves() || bot.expert_nodes().is_some();
            Player::Hosted { keys, evaluations: !bot.solves(), noise, opening }
        } else if let Some(file) = file {
            Player::File { script: file.module.id(), noise, opening }
        } else {
            let (name, settings) = (bot.name().to_owned(), bot.settings().clone());
            Player::Strategy { name, settings, noise, opening }
        }
    }

    fn run(
        &self,
        games: Range<u64>,
        watch: Option<Watch>,
        tallies: bool,
        listen: &mut Listener<'_>,
    ) -> Result<()> {
        let LoadedRules { module, sides, draw_after, .. } = &*self.rules;
        let Seating { bots, files, terms, .. } = &self.seating;
        let mut lease = module.lease()?;
        files.iter().flatten().try_for_each(|it| it.module.load_into(&mut lease))?;
        lease.send(&Request::Play {
            title: module.id(),
            after: self.after.as_deref(),
            has_openings: self.has_openings,
            bots: &bots.iter().zip(files).map(|seat| self.player(seat)).collect::<Vec<_>>(),
            seed: terms.seed,
            max_turns: terms.max_turns,
            games,
            watch,
            tallies,
        });
        let game = &Remote::new(lease, *sides, self.inputs, *draw_after, None);
        // The worker makes the random moves, and so asks less often.
        let exact: Vec<Bot> = bots.iter().map(Bot::without_noise).collect();
        let aids =
            Aids { oracle: self.oracle.as_deref(), playout: Some(Remote::playout), session: None };
        let mut players = bots::players(game, &exact, &aids);
        let mut in_play = None;
        loop {
            let reply = game.worker().receive()?;
            match reply {
                Reply::Done(()) => return Ok(()),
                Reply::Events(events) => {
                    if !listen(events) {
                        return Ok(());
                    }
                }
                Reply::Decide { game: number, stream, turns, position } => {
                    if in_play.replace(number) != Some(number) {
                        players.begin_game();
                    }
                    let (state, mut stream) =
                        (&game.begin(&position, turns), Stream::from_state(stream));
                    let Next::Choose { seat, count } = game.next(state, &mut ()) else {
                        return Err(Worker::confused("it asks for a move where there is none"));
                    };
                    let decision =
                        Decision { game, state, moves: &(), seat, count, cpu: Cpu::PORTABLE };
                    let index = players.choose(&decision, &mut stream);
                    game.worker().send(&Request::Answer { value: json!([index, stream.state()]) });
                }
                _ => return Err(Worker::out_of_turn()),
            }
        }
    }
}

impl Play for Seated {
    fn play(&self, games: Range<u64>, rows: &mut Rows, mut tallies: Option<&mut Tallies>, _: Cpu) {
        let seats = self.rules.sides.seats();
        let (mut numbers, mut calls) = (games.clone(), Vec::new());
        let played = self.run(games, None, tallies.is_some(), &mut |events| {
            let ended = events
                .into_iter()
                .filter_map(|it| if let Event::Rows(rows) = it { Some(rows) } else { None });
            for (played, game) in ended.flatten().zip(&mut numbers) {
                let row = played.row(seats);
                if let Some(tallies) = &mut tallies {
                    calls.extend(played.new_calls);
                    played.calls.into_iter().for_each(|index| calls[index].add_to(tallies));
                    for (seat, amount) in score_amounts(played.points.as_deref().unwrap_or(&[])) {
                        tallies.add_named(SCORE_TALLY, seat, amount, None, None);
                    }
                    tallies.end_game(game, seats);
                }
                rows.push(row, played.points);
            }
            true
        });
        played.unwrap_or_else(|error| fail(error));
    }

    fn replay(
        &self,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        mut tallies: Option<&mut Tallies>,
        _: Cpu,
    ) {
        /// A worker that is left in mid-game must be replaced, which takes longer than most games.
        const IGNORED_MESSAGES: u32 = 20;
        let seats = self.rules.sides.seats();
        while !games.is_empty() && !watcher.is_done() {
            let watch = Watch { detail: watcher.detail(), notation: watcher.reads_notation() };
            let mut ignored = 0;
            let is_tallied = tallies.is_some() || watch.detail == Detail::Figures;
            let played =
                self.run(games.start..games.start + 1, Some(watch), is_tallied, &mut |events| {
                    for event in events {
                        if !watcher.is_done() {
                            tell(watcher, tallies.as_deref_mut(), event, games, seats);
                        }
                    }
                    ignored += u32::from(watcher.is_done());
                    ignored < IGNORED_MESSAGES
                });
            if !watcher.is_done() {
                played.unwrap_or_else(|error| fail(error));
            }
        }
    }
}

fn tell(
    watcher: &mut dyn Watcher,
    mut tallies: Option<&mut Tallies>,
    event: Event,
    games: &mut Range<u64>,
    seats: usize,
) {
    match event {
        Event::Move(seat, notation, choices) => {
            watcher.step(Seat::new(seat), Action::Move { notation: &notation, choices });
        }
        Event::Roll(seat, face, None) => watcher.step(Seat::new(seat), Action::Roll(face)),
        Event::Roll(seat, face, Some(item)) => watcher.took(Seat::new(seat), face, &item),
        Event::Shuffle(seat, face, item) => watcher.shuffled(Seat::new(seat), face, &item),
        Event::Turn([]) => watcher.turn_ended(Snapshot::Nothing),
        Event::Picture(picture) => watcher.turn_ended(Snapshot::Picture(&picture)),
        Event::Standing(standing) if watcher.detail() == Detail::Figures => {
            standing.first().into_iter().for_each(|&first| watcher.evaluated(first));
            watcher.turn_ended(Snapshot::Nothing);
        }
        Event::Standing(standing) => watcher.turn_ended(Snapshot::Standing(&standing)),
        Event::Tally(call) => match tallies {
            Some(tallies) => call.add_to(tallies),
            None => watcher.tallied(&call.name, call.amount),
        },
        Event::Points(points) => {
            for (seat, amount) in score_amounts(&points) {
                match &mut tallies {
                    Some(tallies) => tallies.add_named(SCORE_TALLY, seat, amount, None, None),
                    None => watcher.tallied(SCORE_TALLY, amount),
                }
            }
        }
        Event::Print(line) => watcher.printed(&line),
        Event::Rows(rows) => {
            for row in rows {
                tallies.iter_mut().for_each(|tallies| tallies.end_game(games.start, Seat::LIMIT));
                watcher.game_ended(games.start, row.row(seats), row.points);
                games.start += 1;
            }
        }
    }
}
