//! The matchups of a ladder.

use itertools::Itertools;
use ludometer_sim::replay::{Action, Detail};
use ludometer_sim::study::{Entry, Matchup, Plan, Question, Settings, Study};
use ludometer_sim::{Bot, Error, Registry, Result};

/// The most bots in a ladder, whose matchups grow with their square.
const MAX_BOTS: usize = 32;

/// The study in which each bot of `settings` plays itself, and each other bot from every seat.
pub fn study(registry: &Registry, variant: &str, settings: &Settings) -> Result<Study> {
    let settings_alone = Settings { bots: Vec::new(), ..settings.clone() };
    let of = |entries, question| {
        Plan { entries, ..Plan::of_variants(&[]) }.into_study(registry, question, &settings_alone)
    };
    let entry = |bots: Vec<String>| {
        let mut entry = Entry::new(variant);
        entry.settings = Settings { rotate: Some(bots.len() > 1), bots, ..Settings::default() };
        entry
    };

    let plain = of(vec![entry(vec![Bot::RANDOM.to_string()])], Question::Run)?;
    let (name, seats) = (&plain.groups[0].label, plain.matchups[0].bots.len());
    if !offers_choices(registry, &plain.matchups[0])? {
        return Err(Error::input(format!(
            "{name} gives its players no choices, so it is all luck and every bot plays alike; \
             use `run` for its balance, or a variant with choices"
        )));
    }
    if seats < 2 {
        return Err(Error::input(format!(
            "{name} has one player, so bots cannot meet; give it more, or set the bots side by \
             side with `sweep --vary bot=random,greedy`"
        )));
    }

    let bots = distinct_bots(&settings.bots)?;
    let mut entries: Vec<Entry> = bots.iter().map(|bot| entry(vec![bot.clone()])).collect();
    for [first, second] in bots.iter().array_combinations() {
        let against = |lone: &String, table: &String| {
            entry([vec![lone.clone()], vec![table.clone(); seats - 1]].concat())
        };
        entries.push(against(first, second));
        // With two seats, the rotations of that entry already are those of this one.
        entries.extend((seats > 2).then(|| against(second, first)));
    }
    let mut study = of(entries, Question::Ladder { bots })?;
    for matchup in &mut study.matchups {
        let shown = if matchup.has_different_bots() { seats } else { 1 };
        matchup.label = format!("{name}, {}", matchup.bots[..shown].join(" vs "));
    }
    Ok(study)
}

/// Whether a player ever has a choice in some random games. Options may take a title's choices away.
fn offers_choices(registry: &Registry, matchup: &Matchup) -> Result<bool> {
    const SAMPLE: u64 = 200;
    const MAX_TURNS: u32 = 2000;
    let setup = registry.set_up(&registry.variant(&matchup.variant)?, &matchup.start)?;
    let cap = setup.start_turns().saturating_add(MAX_TURNS);
    let simulator = setup.simulator(&vec![Bot::RANDOM; setup.seats()], 0, cap)?;
    let replays = (0..SAMPLE).flat_map(|game| simulator.replay(game..game + 1, Detail::Steps));
    let mut steps = replays.flat_map(|replay| replay.steps);
    Ok(setup.inputs().has_choices()
        && steps.any(|step| matches!(step.action, Action::Move { choices: 2.., .. })))
}

/// The canonical spellings of the bots that were `given`.
fn distinct_bots(given: &[String]) -> Result<Vec<String>> {
    let bots: Vec<String> =
        given.iter().map(|bot| Ok(bot.parse::<Bot>()?.to_string())).collect::<Result<_>>()?;
    if !(2..=MAX_BOTS).contains(&bots.len()) {
        return Err(Error::input(format!(
            "a ladder needs 2 to {MAX_BOTS} bots, as `--bot random --bot greedy --bot search:4`"
        )));
    }
    match bots.iter().duplicates().next() {
        Some(bot) => Err(Error::input(format!(
            "`{bot}` is named twice; name each bot once, and it also plays itself"
        ))),
        None => Ok(bots),
    }
}
