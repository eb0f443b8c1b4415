//! Gives a compiled game the inputs of a game on CPython, and compares what comes of them.

use std::hash::{BuildHasher, RandomState};

use ludometer_compiler::{Compiled, Played, Players, Streams};
use ludometer_rules::stream::Stream;
use ludometer_rules::{Act, Ending, Game, Label, Next, Seat, Tally};
use serde::Deserialize;

use crate::cases::refusable;

/// A game on CPython.
#[derive(Deserialize)]
pub(crate) struct Record {
    pub(crate) name: String,
    /// The states with which the dice and the picks of each seat begin.
    #[serde(default)]
    streams: [Vec<u64>; 2],
    inputs: Vec<Input>,
    tallies: Vec<String>,
    /// The winning seats as bits, or else the fault that cut the game short.
    pub(crate) end: Result<u64, String>,
}

#[derive(Debug, Deserialize)]
struct Input {
    is_roll: bool,
    seat: usize,
    /// The index of the face or the move, and how many there were.
    pick: u32,
    among: u32,
    /// The notation of a move.
    text: Option<String>,
}

impl Input {
    fn answers(&self, next: Next) -> bool {
        let seat = Seat::new(self.seat);
        match self.is_roll {
            true => next == Next::Roll { seat, sides: self.among },
            false => next == Next::Choose { seat, count: self.among },
        }
    }
}

/// Tallies, as the records have them.
#[derive(Default)]
struct Told(Vec<String>);

impl Tally for Told {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    fn add_labelled(&mut self, Label { name, place, item, .. }: &Label, seat: Seat, amount: i64) {
        let [place, item] = [place, item].map(|it| it.as_deref().unwrap_or_default());
        self.0.push(format!("{name} |{} {amount} {place} {item}", seat.index()));
    }
}

impl Record {
    /// With `copies`, it goes on from a copy at every pause, as a search does.
    pub(crate) fn step(&self, game: &Compiled, copies: bool) -> Result<(), String> {
        let (mut position, mut told, hasher) = (game.start(), Told::default(), RandomState::new());
        let mut inputs = self.inputs.iter();
        let end = loop {
            let act = match (game.next(&position, &mut ()), inputs.next()) {
                (next, Some(it)) if it.answers(next) && it.is_roll => Act::Roll(it.pick + 1),
                (next, Some(it)) if it.answers(next) => {
                    match copies.then(|| refusable(|| game.notation(&position.clone(), it.pick))) {
                        Some(Ok(word)) if Some(&word) != it.text.as_ref() => {
                            break Err(format!("the move {word} for {it:?}"));
                        }
                        _ => Act::Move(it.pick),
                    }
                }
                (next, None) if let Some(outcome) = next.outcome() => {
                    break Ok(game.ending(&position, outcome));
                }
                (next, input) => break Err(format!("{next:?} where CPython has {input:?}")),
            };
            let mut twin = copies.then(|| position.clone());
            game.apply_counting(&mut position, Seat::FIRST, act, &mut told);
            if let Some(twin) = &mut twin {
                act.apply(game, twin);
                if *twin != position || hasher.hash_one(&*twin) != hasher.hash_one(&position) {
                    break Err(format!("{act:?} leads to two positions"));
                }
            }
        };
        self.compare(&told, end)
    }

    /// `None` if the game leaves it to be played step by step.
    pub(crate) fn play_through(&self, game: &Compiled) -> Option<Result<(), String>> {
        let [dice, picks] = self.streams.each_ref().map(|states| {
            std::array::from_fn(|seat| Stream::from_state(states[seat % states.len()]))
        });
        let streams = Streams { dice, picks };
        let (mut played, mut told) = (Played::default(), Told::default());
        let players = Players { streams, strategies: [None; _], max_turns: 1000 };
        let ending = game.play_through(&players, Some(&mut told), &mut played)?;
        Some(self.compare(&told, Ok(ending)))
    }

    fn compare(&self, told: &Told, end: Result<Ending, String>) -> Result<(), String> {
        let end = end.map(|ending| u64::from(ending.winners().bits()));
        let places = 0..told.0.len().max(self.tallies.len());
        let mut pairs = places.map(|at| (told.0.get(at), self.tallies.get(at)));
        match pairs.find(|(own, real)| own != real) {
            Some((own, real)) => Err(format!("{own:?} for {real:?}; {end:?} for {:?}", self.end)),
            None if end != self.end => Err(format!("{end:?} for {:?}", self.end)),
            None => Ok(()),
        }
    }
}
