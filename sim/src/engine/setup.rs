//! A game at its starting position, with its type hidden.

use std::sync::Arc;

use ludometer_rules::{
    Cpu, Game, Host, Inputs, Title, Turn, Variant, legal_moves, perft, play_written,
};
use serde::{Deserialize, Serialize};

use crate::engine::simulator::{Play, Seated};
use crate::solver::{self, Limits, Progress, RandomPlay, Solution, Subject, Value};
use crate::{Bot, Error, Result, Simulator, bots, conformance};

/// The deepest that `perft` counts.
const MAX_PERFT_DEPTH: usize = 200;

/// Where games start, if not at the beginning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Start {
    /// A position in the title's notation. The side to move is the first seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// Moves that are made first, from `position` if there is one. Their turns count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

/// A game at its starting position. Calls go through one dynamic dispatch to code built for its type.
#[derive(Clone)]
pub struct Setup {
    engine: Arc<dyn Engine>,
    start: Start,
    start_turns: u32,
}

impl Setup {
    pub(crate) fn of<T: Title>(variant: &Variant, start: &Start) -> Result<Self> {
        T::build(variant.options(), start)?
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.engine.seats()
    }

    /// Whether the game has choices, dice or both.
    pub fn inputs(&self) -> Inputs {
        self.engine.inputs()
    }

    /// The start, with its moves in the title's own notation.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The turns that were played to reach the start.
    pub fn start_turns(&self) -> u32 {
        self.start_turns
    }

    /// The starting position, drawn as text.
    pub fn picture(&self) -> String {
        self.engine.picture()
    }

    /// The legal first moves, in their order. A game with dice has none.
    pub fn openings(&self) -> Vec<String> {
        self.engine.openings()
    }

    /// How many sequences of 1, 2, … `depth` turns there are.
    pub fn perft(&self, depth: usize) -> Result<Vec<u64>> {
        if self.inputs().has_dice() {
            return Err(Error::input(
                "perft counts moves, and this title has dice; use `solve` or `run` instead",
            ));
        }
        if !(1..=MAX_PERFT_DEPTH).contains(&depth) {
            let message =
                format!("a depth of {depth} is out of range; give 1 to {MAX_PERFT_DEPTH}");
            return Err(Error::input(message));
        }
        Ok(self.engine.perft(depth))
    }

    /// Works out perfect play and random play exactly, and tells `report` how far it has come.
    ///
    /// It fails only if neither can be had within `limits`.
    pub fn solve(&self, limits: Limits, report: impl Fn(Progress)) -> Result<Solution> {
        solver::solve(self.subject(), limits, &report)
    }

    /// Random play in games that are cut off at `max_turns`, as a sample's are.
    ///
    /// It gives up after about the work of finding `state_budget` states, or at once if the game is
    /// known to be larger. Whether it does depends on nothing but the game and the arguments.
    pub fn exact_if_cheap(&self, max_turns: u32, state_budget: u64) -> Option<RandomPlay> {
        solver::exact_if_cheap(self.subject(), max_turns, state_budget)
    }

    /// The first seat's result under perfect play, in a two-player game without dice.
    ///
    /// A theory gives it at once. Otherwise it gives up as [`Setup::exact_if_cheap`] does.
    pub fn value_if_cheap(&self, state_budget: u64) -> Option<Value> {
        solver::value_if_cheap(self.subject(), state_budget)
    }

    pub(crate) fn subject(&self) -> &dyn Subject {
        &*self.engine
    }

    /// Refuses what [`simulator`](Self::simulator) would, as far as that is quick to tell.
    pub fn check(&self, bots: &[Bot], max_turns: u32) -> Result<()> {
        let (given, seats) = (bots.len(), self.seats());
        if given != seats {
            return Err(Error::input(format!(
                "{given} bots cannot fill {seats} seats; give one bot for all, or one a seat"
            )));
        }
        if self.engine.is_over() {
            return Err(Error::input("the game is over at its start; start from an earlier point"));
        }
        if max_turns <= self.start_turns {
            return Err(Error::input(format!(
                "the opening leaves no turn to play; raise --max-turns above {}",
                self.start_turns
            )));
        }
        self.engine.check_bots(bots)
    }

    /// Seats one bot a seat, for games that stop after `max_turns`.
    pub fn simulator(&self, bots: &[Bot], seed: u64, max_turns: u32) -> Result<Simulator> {
        self.check(bots, max_turns)?;
        Ok(Simulator::new(self.clone(), Arc::clone(&self.engine).seat(bots, seed, max_turns)?))
    }

    /// Checks `games` random games against the contract of [`Game`].
    pub(crate) fn check_contract(&self, games: u64) -> Result<(), String> {
        self.engine.check_contract(games)
    }
}

/// A game and the state from which it is played.
pub(crate) struct Table<G: Game> {
    pub(crate) game: G,
    pub(crate) start: G::State,
    /// The turns that were played to reach `start`.
    pub(crate) start_turns: u32,
}

impl Host for &Start {
    type Output = Result<Setup>;

    fn take<G: Game>(self, mut game: G) -> Result<Setup> {
        if let Some(position) = &self.position {
            game.set_position(position).map_err(|error| Error::from(error).within("position"))?;
        }
        let mut state = game.start();
        let played = match &self.after {
            None => Vec::new(),
            Some(_) if G::INPUTS.has_dice() => {
                let message = "a title with dice cannot start after given moves; leave --after out";
                return Err(Error::input(message));
            }
            Some(moves) => play_written(&game, &mut state, moves)
                .map_err(|error| Error::from(error).within("opening"))?,
        };
        let start_turns = played.iter().filter(|(_, turn)| *turn == Turn::Ends).count() as u32;
        let written: Vec<String> = played.into_iter().map(|(notation, _)| notation).collect();
        let start = Start {
            position: self.position.as_deref().map(|position| position.trim().to_owned()),
            after: (!written.is_empty()).then(|| written.join(" ")),
        };
        let engine = Arc::new(Table { game, start: state, start_turns });
        Ok(Setup { engine, start, start_turns })
    }
}

/// What a [`Setup`] needs of a [`Table`] of any type.
trait Engine: Subject + Send + Sync {
    fn seats(&self) -> usize;
    fn inputs(&self) -> Inputs;
    fn is_over(&self) -> bool;
    fn picture(&self) -> String;
    fn openings(&self) -> Vec<String>;
    fn perft(&self, depth: usize) -> Vec<u64>;
    fn check_bots(&self, bots: &[Bot]) -> Result<()>;
    fn seat(self: Arc<Self>, bots: &[Bot], seed: u64, max_turns: u32) -> Result<Arc<dyn Play>>;
    fn check_contract(&self, games: u64) -> Result<(), String>;
}

impl<G: Game> Engine for Table<G> {
    fn seats(&self) -> usize {
        self.game.seats()
    }

    fn inputs(&self) -> Inputs {
        G::INPUTS
    }

    fn is_over(&self) -> bool {
        self.game.outcome(&self.start, &mut G::Moves::default()).is_some()
    }

    fn picture(&self) -> String {
        self.game.picture(&self.start)
    }

    fn openings(&self) -> Vec<String> {
        if G::INPUTS.has_dice() {
            return Vec::new();
        }
        let moves = legal_moves(&self.game, &self.start).into_iter();
        moves.map(|choice| self.game.notation(&self.start, choice)).collect()
    }

    fn perft(&self, depth: usize) -> Vec<u64> {
        // A constant condition, so that no counting code is built for a game with dice.
        if const { G::INPUTS.has_dice() } {
            return Vec::new();
        }
        perft(&self.game, &self.start, depth, Cpu::detect())
    }

    fn check_bots(&self, bots: &[Bot]) -> Result<()> {
        bots::check(self, bots)
    }

    fn seat(self: Arc<Self>, bots: &[Bot], seed: u64, max_turns: u32) -> Result<Arc<dyn Play>> {
        Ok(Arc::new(Seated::new(self, bots, seed, max_turns)?))
    }

    fn check_contract(&self, games: u64) -> Result<(), String> {
        conformance::contract::check(self, games)
    }
}
