//! A rule file whose worker plays whole batches by itself, which is many times quicker than asking.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::Cpu;

use super::hosted::Hosted;
use super::narrator::{count_points, end_game, tell};
use super::opening::Opening;
use crate::bots::Effort;
use crate::engine::interface::{Play, Seating};
use crate::play::guard::fail;
use crate::python::protocol::{Event, Rating, Reply, Request, Watch};
use crate::python::{Remote, Worker};
use crate::replay::{Detail, Relay, Watcher};
use crate::{Bot, Result, Rows, Tallies};

pub(super) struct Straight {
    pub(super) opening: Arc<Opening>,
    pub(super) seating: Seating,
}

impl Straight {
    /// Whether the game has no amendments, and all who choose are plain `random` or a plain strategy.
    pub(super) fn suits(opening: &Opening, bots: &[Bot]) -> bool {
        let is_plain = |bot: &Bot| {
            bot.is_random() || bot.effort() == Effort::Rating && *bot == bot.without_noise()
        };
        !opening.amendments.are_any() && (!opening.may_choose() || bots.iter().all(is_plain))
    }

    /// Has a worker play `games`, for as long as `listen` wants to hear of them.
    fn run(
        &self,
        games: Range<u64>,
        watch: Option<Watch>,
        tallies: bool,
        mut listen: impl FnMut(Vec<Event>) -> bool,
    ) -> Result<()> {
        let Opening { rules, prefix, moves, .. } = &*self.opening;
        let Seating { bots, terms, .. } = &self.seating;
        let strategies = bots.iter().map(|bot| {
            let rating = Rating { name: bot.name(), settings: bot.settings() };
            (bot.effort() == Effort::Rating).then_some(rating)
        });
        let mut worker = rules.module.lease()?;
        worker.send(&Request::Play {
            title: rules.module.id(),
            prefix,
            has_openings: !moves.is_empty(),
            sides: &strategies.collect::<Vec<_>>(),
            seed: terms.seed,
            max_turns: terms.max_turns,
            games,
            watch,
            tallies,
        });
        loop {
            let goes_on = match worker.receive()? {
                Reply::Done(()) => false,
                Reply::Events(events) => listen(events),
                _ => return Err(Worker::out_of_turn()),
            };
            if !goes_on {
                return Ok(());
            }
        }
    }
}

impl Play for Straight {
    fn play(&self, games: Range<u64>, rows: &mut Rows, mut tallies: Option<&mut Tallies>, _: Cpu) {
        let seats = self.opening.rules.sides.seats();
        let (mut numbers, mut calls) = (games.clone(), Vec::new());
        let played = self.run(games, None, tallies.is_some(), |events| {
            let ended = events
                .into_iter()
                .filter_map(|it| if let Event::Rows(rows) = it { Some(rows) } else { None });
            for (played, game) in ended.flatten().zip(&mut numbers) {
                let row = played.row(seats);
                if let Some(tallies) = &mut tallies {
                    calls.extend(played.new_calls);
                    played.calls.into_iter().for_each(|index| calls[index].add_to(tallies));
                    count_points(tallies, played.points.as_ref());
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
        tallies: Option<&mut Tallies>,
        cpu: Cpu,
    ) {
        /// A worker that is left in mid-game must be replaced, which takes longer than most games.
        const IGNORED_MESSAGES: u32 = 20;
        if watcher.steering().is_some() {
            let (opening, seating) = (Arc::clone(&self.opening), self.seating.clone());
            let hosted = Hosted::<Remote> { opening, oracle: None, seating, choices: None };
            return hosted.replay(games, watcher, tallies, cpu);
        }
        let seats = self.opening.rules.sides.seats();
        let watch = Watch { detail: watcher.detail(), notation: watcher.reads_notation() };
        let is_tallied = tallies.is_some() || watch.detail == Detail::Figures;
        let relay = &mut Relay { watcher, tallies };
        while !games.is_empty() && !relay.watcher.is_done() {
            let mut ignored = 0;
            let played =
                self.run(games.start..games.start + 1, Some(watch), is_tallied, |events| {
                    for event in events {
                        match event {
                            _ if relay.watcher.is_done() => break,
                            Event::Rows(rows) => {
                                rows.into_iter().for_each(|it| {
                                    end_game(relay, games, it.row(seats), it.points)
                                });
                            }
                            event => tell(relay, event, &self.opening.state),
                        }
                    }
                    ignored += u32::from(relay.watcher.is_done());
                    ignored < IGNORED_MESSAGES
                });
            if !relay.watcher.is_done() {
                played.unwrap_or_else(|error| fail(error));
            }
        }
    }
}
