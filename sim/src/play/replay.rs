//! A game step by step. Steps are handed on as they happen, so no game is too long to watch.

use ludometer_rules::{Act, Cpu, Game, Points, Seat, Tally, Turn};
use serde::Serialize;
use serde_json::json;

use super::playout::{Decision, Observer, Source};
use super::row::{Row, Rows};
pub use super::steering::Steering;
use super::tallies::Tallies;

/// Follows games as they are played again. Moves that were given as the start are not shown.
pub trait Watcher {
    /// What it wants to know of the position after each turn.
    fn detail(&self) -> Detail {
        Detail::Steps
    }

    /// Whether it reads how moves are written. If not, it may be given empty notations.
    fn reads_notation(&self) -> bool {
        true
    }

    /// What may make moves in the place of the bots.
    #[doc(hidden)]
    fn steering(&mut self) -> Option<&mut Steering> {
        None
    }

    /// A rule file or a user's bot has printed this line.
    fn printed(&mut self, _line: &str) {}

    /// A user's bot has been asked for the next move, with this `seed` for its own chance.
    fn consulted(&mut self, _seed: u64) {}

    /// A decision, forced or not, or a roll.
    fn step(&mut self, _seat: Seat, _action: Action<'_>) {}

    /// A move of a rule file's, which people read more easily by this `caption` than by its notation.
    fn moved(&mut self, seat: Seat, action: Action<'_>, _caption: &str) {
        self.step(seat, action);
    }

    /// A roll whose `face` took `item` from a rule file's list, as from a deck.
    fn took(&mut self, seat: Seat, face: u32, _item: &str) {
        self.step(seat, Action::Roll(face));
    }

    /// A roll whose `face` made `item` the next of a list that a rule file shuffles.
    fn shuffled(&mut self, seat: Seat, face: u32, item: &str) {
        self.took(seat, face, item);
    }

    /// With [`Detail::Figures`]: the last step, or the rules since, counted so much under `name`.
    fn tallied(&mut self, _name: &str, _amount: i64) {}

    /// With [`Detail::Figures`]: the first seat's evaluation, as things stand after the last step.
    fn evaluated(&mut self, _evaluation: i32) {}

    /// A turn is over, and has left this position.
    fn turn_ended(&mut self, _position: Snapshot<'_>) {}

    /// The game with this number is over, and has given these points.
    fn game_ended(&mut self, _game: u64, _row: Row, _points: Option<Points>) {}

    /// Whether it has seen enough. The game in play may then stop short, and no other is begun.
    fn is_done(&self) -> bool {
        false
    }
}

/// Keeps each game's row, and nothing else.
impl Watcher for Rows {
    fn reads_notation(&self) -> bool {
        false
    }

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        self.push(row, points);
    }
}

/// What a [`Watcher`] is told of the position after each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    /// Nothing.
    Steps,
    /// Its picture.
    Pictures,
    /// Each seat's evaluation.
    Standings,
    /// Nothing, but it is told of each step's tallies and evaluation.
    Figures,
}

/// What a player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<'a> {
    /// Picked a move.
    Move {
        /// The move, as it is written.
        notation: &'a str,
        /// How many moves were legal.
        choices: u32,
    },
    /// Rolled this face.
    Roll(u32),
}

impl Action<'_> {
    /// This action by `seat`, as a step in JSON.
    pub fn json(self, seat: Seat) -> serde_json::Value {
        match self {
            Self::Move { notation, choices } => {
                json!({ "seat": seat.number(), "move": notation, "choices": choices })
            }
            Self::Roll(face) => json!({ "seat": seat.number(), "roll": face }),
        }
    }

    /// Whether the player had more than one move.
    pub(crate) fn is_choice(self) -> bool {
        matches!(self, Self::Move { choices: 2.., .. })
    }
}

/// A position, in the [`Detail`] that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snapshot<'a> {
    /// None was asked for, or the title has no evaluation.
    Nothing,
    /// Its picture.
    Picture(&'a str),
    /// Each seat's evaluation.
    Standing(&'a [i32]),
}

/// Shows a [`Watcher`] the games of any type, and counts their tallies if those are wanted.
pub(crate) struct Relay<'w> {
    pub(crate) watcher: &'w mut dyn Watcher,
    pub(crate) tallies: Option<&'w mut Tallies>,
}

impl Relay<'_> {
    /// As [`Observer::pick`], for a game that knows the `line` of the decision.
    pub(crate) fn pick_at<G: Game>(
        &mut self,
        (decision, earlier): (&Decision<'_, G>, usize),
        source: &mut impl Source<G>,
        line: impl FnOnce() -> Option<u32>,
    ) -> u32 {
        match self.watcher.steering().filter(|_| decision.count > 1) {
            Some(steering) => steering.steer((decision, earlier), source, line),
            None => source.choose(decision),
        }
    }
}

/// Tells a watcher what a title counts, by these names, and hands that on.
struct TallyRelay<'w, Name, T> {
    watcher: &'w mut dyn Watcher,
    names: &'w [Name],
    counter: Option<T>,
}

impl<Name: AsRef<str>, T> TallyRelay<'_, Name, T> {
    fn tell(&mut self, name: usize, amount: i32) {
        if amount != 0 {
            self.watcher.tallied(self.names[name].as_ref(), amount.into());
        }
    }
}

impl<Name: AsRef<str>, T: Tally> Tally for TallyRelay<'_, Name, T> {
    fn add(&mut self, name: usize, seat: Seat, amount: i32) {
        self.tell(name, amount);
        self.counter.iter_mut().for_each(|counter| counter.add(name, seat, amount));
    }

    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, place: u32) {
        self.tell(name, amount);
        self.counter.iter_mut().for_each(|counter| counter.add_at(name, seat, amount, place));
    }

    fn add_item(&mut self, name: usize, seat: Seat, amount: i32, item: &str) {
        self.tell(name, amount);
        self.counter.iter_mut().for_each(|counter| counter.add_item(name, seat, amount, item));
    }
}

impl<G: Game> Observer<G> for Relay<'_> {
    fn pick(
        &mut self,
        decision: &Decision<'_, G>,
        earlier: usize,
        source: &mut impl Source<G>,
    ) -> u32 {
        self.pick_at((decision, earlier), source, || None)
    }

    fn chose(&mut self, decision: &Decision<'_, G>, index: u32) {
        let written = || decision.game.notation(decision.state, decision.nth(index));
        let notation = &self.watcher.reads_notation().then(written).unwrap_or_default();
        self.watcher.step(decision.seat, Action::Move { notation, choices: decision.count });
    }

    fn rolled(&mut self, seat: Seat, face: u32) {
        self.watcher.step(seat, Action::Roll(face));
    }

    fn apply(&mut self, game: &G, state: &mut G::State, seat: Seat, act: Act<G::Move>) -> Turn {
        if self.watcher.detail() != Detail::Figures {
            return match &mut self.tallies {
                Some(tallies) => tallies.apply(game, state, seat, act),
                None => act.apply(game, state),
            };
        }
        let counter = self.tallies.as_mut().map(|tallies| tallies.counter(game));
        let relay = &mut TallyRelay { watcher: self.watcher, names: game.tally_names(), counter };
        let (turn, evaluation) = Cpu::detect().run(
            #[inline(always)]
            |_| (game.apply_counting(state, seat, act, relay), game.evaluate(state, Seat::FIRST)),
        );
        if let Some(evaluation) = evaluation {
            self.watcher.evaluated(evaluation);
        }
        turn
    }

    fn turn_ended(&mut self, game: &G, state: &G::State) {
        match self.watcher.detail() {
            Detail::Steps | Detail::Figures => self.watcher.turn_ended(Snapshot::Nothing),
            Detail::Pictures => self.watcher.turn_ended(Snapshot::Picture(&game.picture(state))),
            Detail::Standings => {
                let standing = Seat::all(game.seats()).map(|seat| game.evaluate(state, seat));
                let standing: Option<Vec<i32>> = standing.collect();
                let snapshot = standing.as_deref().map_or(Snapshot::Nothing, Snapshot::Standing);
                self.watcher.turn_ended(snapshot);
            }
        }
    }

    fn is_done(&self) -> bool {
        self.watcher.is_done()
    }
}
