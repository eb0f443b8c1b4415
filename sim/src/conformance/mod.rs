//! The one suite that every title must pass, whoever wrote it.

pub(crate) mod contract;

use ludometer_rules::{Cpu, Variant};

use crate::play::replay::Detail;
use crate::{Bot, Registry, Start};

/// The cap on a checked game, which keeps endless ones short.
const MAX_TURNS: u32 = 400;
/// The random games that are checked for each variant.
const GAMES: u64 = 12;

/// A way in which a title breaks the contract of [`Game`](ludometer_rules::Game).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{variant}: {problem}")]
pub struct Fault {
    variant: String,
    problem: String,
}

/// Checks the default and every preset of the title called `name`.
pub fn check_title(registry: &Registry, name: &str) -> Result<(), Fault> {
    let spec = registry.title(name).map_err(|error| fault(name, error))?;
    check_variant(registry, spec.name)?;
    let mut presets = spec.presets.iter();
    presets
        .try_for_each(|preset| check_variant(registry, &format!("{}:{}", spec.name, preset.name)))
}

/// Checks one variant: each state of some random games against the contract of the trait, and that
/// its games are the same whether replayed, played in another order, or on the portable path.
pub fn check_variant(registry: &Registry, text: &str) -> Result<(), Fault> {
    let variant = registry.variant(text).map_err(|error| fault(text, error))?;
    check(registry, &variant).map_err(|problem| fault(text, problem))
}

fn fault(variant: &str, problem: impl ToString) -> Fault {
    Fault { variant: variant.to_owned(), problem: problem.to_string() }
}

fn check(registry: &Registry, variant: &Variant) -> Result<(), Box<dyn std::error::Error>> {
    for spelling in [variant.to_string(), variant.short_name()] {
        let same = registry.variant(&spelling)?.options() == variant.options();
        require(same, "its own spelling reads back as another game")?;
    }
    let setup = registry.set_up(variant, &Start::default())?;
    setup.check_contract(GAMES)?;

    for (bot, games) in [(Bot::RANDOM, GAMES), (variant.spec().default_bot.parse()?, 2)] {
        let simulator = setup.simulator(&vec![bot; setup.seats()], 1, MAX_TURNS)?;
        let (mut rows, mut backwards) = (Vec::new(), Vec::new());
        simulator.play(0..games, &mut rows);
        (0..games).rev().for_each(|game| simulator.play(game..game + 1, &mut backwards));
        require(rows.iter().eq(backwards.iter().rev()), "a game depends on the one before")?;

        let replays = simulator.replay(0..games, Detail::Steps);
        require(replays.iter().map(|r| &r.row).eq(&rows), "a replay differs from its row")?;

        let portable = simulator.on(Cpu::PORTABLE);
        let mut portable_rows = Vec::new();
        portable.play(0..games, &mut portable_rows);
        let same = portable_rows == rows && portable.replay(0..games, Detail::Steps) == replays;
        require(same, "the portable path plays other games")?;
    }
    Ok(())
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}
