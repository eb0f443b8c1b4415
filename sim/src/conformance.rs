//! The one suite that every title must pass, whoever wrote it.

use itertools::Itertools;
use ludometer_rules::text::same_name;
use ludometer_rules::{Cpu, Spec, Variant};

use crate::bots::Effort;
use crate::engine::MIN_IN_LANES;
use crate::play::contract::MAX_TURNS;
use crate::{Bot, Error, ErrorKind, Registry, Result, Rows, Simulator, Start, Wanted};

/// The random games that are checked for each variant.
const GAMES: u64 = 12;
/// The moves of the largest graph that is checked.
const GRAPH_MOVES: u64 = 20_000;

/// A way in which a title breaks the contract of [`Game`](ludometer_rules::Game).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{variant}: {problem}")]
pub struct Fault {
    variant: String,
    kind: FaultKind,
    problem: String,
}

/// Why a variant did not pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// It is unknown or makes no game, so nothing was checked. Skip it, if its options were random.
    Refused,
    /// Its code breaks the contract, or panics.
    Broken,
}

impl Fault {
    fn new(variant: &str, error: &Error) -> Self {
        let is_broken = error.kind() == ErrorKind::GameFailed;
        let kind = if is_broken { FaultKind::Broken } else { FaultKind::Refused };
        Self { variant: variant.to_owned(), kind, problem: error.to_string() }
    }

    /// The variant that did not pass.
    pub fn variant(&self) -> &str {
        &self.variant
    }

    /// Why it did not.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }
}

/// Checks the default and every preset of the title called `name`.
pub fn check_title(registry: &Registry, name: &str) -> Result<(), Fault> {
    let spec = registry.title(name).map_err(|error| Fault::new(name, &error))?;
    check_variant(registry, &spec.name)?;
    let mut presets = spec.presets.iter();
    presets
        .try_for_each(|preset| check_variant(registry, &format!("{}:{}", spec.name, preset.name)))
}

/// Checks one variant: each state of some random games against the contract of the trait, and that
/// its games are the same whether replayed, played in another order, on the portable path or in lanes.
pub fn check_variant(registry: &Registry, text: &str) -> Result<(), Fault> {
    let variant = registry.variant(text).map_err(|error| Fault::new(text, &error))?;
    check(registry, &variant).map_err(|error| {
        // A variant that makes a game must also be playable, so any refusal now is the title's fault.
        Fault { kind: FaultKind::Broken, ..Fault::new(text, &error) }
    })
}

fn check(registry: &Registry, variant: &Variant) -> Result<()> {
    let same = registry.variant(&variant.to_string())?.options() == variant.options();
    require(same, "its own spelling reads back as another game")?;
    check_names(variant.spec())?;
    let setup = registry.set_up(variant, &Start::default())?;
    setup.check_contract(GAMES)?;

    let own_bots = own_bots(variant.spec())?.into_iter().map(|bot| (bot, 2));
    for (bot, games) in [(Bot::RANDOM, GAMES)].into_iter().chain(own_bots) {
        let simulator = setup.simulator(&vec![bot; setup.seats()], 1, MAX_TURNS)?;
        let (mut rows, mut backwards) = (Rows::default(), Rows::default());
        simulator.play(0..games, &mut rows)?;
        (0..games).rev().try_for_each(|game| simulator.play(game..game + 1, &mut backwards))?;
        require(rows.iter().eq(backwards.iter().rev()), "a game depends on the one before")?;

        let replays = traced(&simulator, games)?;
        require(replays.0 == rows, "a replay differs from its row")?;

        let portable = simulator.on(Cpu::PORTABLE);
        let mut portable_rows = Rows::default();
        portable.play(0..games, &mut portable_rows)?;
        let same = portable_rows == rows && traced(&portable, games)? == replays;
        require(same, "the portable path plays other games")?;
    }
    check_lanes(setup.simulator(&vec![Bot::RANDOM; setup.seats()], 1, MAX_TURNS)?)
}

/// These are faults of the whole title, but a user may check its variants alone.
fn check_names(spec: &Spec) -> Result<()> {
    let is_each_named = spec.presets.iter().map(|preset| preset.name).all_unique();
    require(is_each_named, "two presets share a name, so one reads back as another game")?;
    for [earlier, name] in spec.strategy_names().into_iter().array_combinations() {
        require(!same_name(earlier, name), &format!("two strategies are called `{name}`"))?;
    }
    Ok(())
}

fn check_lanes(by_loop: Simulator) -> Result<()> {
    let Some(in_lanes) = by_loop.clone().in_lanes(Wanted::Rows, GRAPH_MOVES)? else {
        return Ok(());
    };
    let (mut rows, mut lane_rows) = (Rows::default(), Rows::default());
    by_loop.play(0..MIN_IN_LANES, &mut rows)?;
    in_lanes.play(0..MIN_IN_LANES, &mut lane_rows)?;
    require(rows == lane_rows, "states that are equal play differently; compare all of a state")
}

/// The title's strategies, and its default bot.
fn own_bots(spec: &Spec) -> Result<Vec<Bot>> {
    let read = |name| Bot::among(name, &spec.strategy_names());
    let mut bots = vec![read(&spec.default_bot)?];
    for name in spec.strategy_names() {
        let is_own = |bot: &Bot| bot.name() == name && bot.effort() == Effort::Rating;
        let problem = format!("`{name}` does not read back as a strategy; give it another name");
        bots.push(read(name).ok().filter(is_own).ok_or_else(|| fault(&problem))?);
    }
    Ok(bots)
}

fn traced(simulator: &Simulator, games: u64) -> Result<(Rows, Vec<u64>)> {
    let (mut rows, mut traces) = (Rows::default(), Vec::new());
    simulator.trace(0..games, &mut rows, &mut traces)?;
    Ok((rows, traces))
}

fn require(holds: bool, problem: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(fault(problem)) }
}

fn fault(problem: &str) -> Error {
    Error::new(ErrorKind::GameFailed, problem)
}
