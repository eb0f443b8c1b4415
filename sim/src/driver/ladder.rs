//! The matchups of a ladder.

use itertools::Itertools;
use ludometer_rules::Spec;

use crate::runner::{Runner, climb, offers_choices};
use crate::study::input::Files;
use crate::study::{Entry, Plan, Question, Settings, Study};
use crate::{Bot, Error, Result};

/// The most bots in a ladder, whose matchups grow with their square.
const MAX_BOTS: usize = 32;

/// The study in which each bot of `settings` plays itself, and each other bot from every side.
/// A team's seats all have one bot, so the bots of a single side never meet.
///
/// With no bots it takes `random` and the title's strategies, and then climbs `expert`. Those meet
/// the lowest rung, and each rung meets only the next, as the rest would be routs. If `expert` never
/// ends a rule file's games, they get a lower cap.
pub fn ladder(runner: &Runner, variant: &str, settings: &Settings) -> Result<Study> {
    let of = |entries, question, max_turns| {
        let settings = Settings { bots: Vec::new(), max_turns, ..settings.clone() };
        Plan { entries, ..Plan::of_variants(&[]) }.into_study(
            runner.registry(),
            question,
            &settings,
        )
    };
    let entry = |bots: &[&Bot]| {
        let bots = bots.iter().map(ToString::to_string).collect_vec();
        let mut entry = Entry::new(variant);
        entry.settings = Settings { rotate: Some(bots.len() > 1), bots, ..Settings::default() };
        entry
    };

    // A check's number of games takes no trial to find.
    let alone =
        |bot: &Bot| of(vec![entry(&[bot])], Question::Check { result: None }, settings.max_turns);
    // `pie` refuses `random`, and a game with secrets may refuse `expert`.
    let plain = alone(&Bot::RANDOM).or_else(|_| match settings.bots.first() {
        Some(bot) => alone(&bot.clone().into()),
        None => alone(&Bot::expert(1)),
    })?;
    let (name, matchup) = (&plain.groups[0].label, &plain.matchups[0]);
    let (setup, sides) = (runner.setup(matchup)?, matchup.sides().count());
    if !offers_choices(&setup).map_err(|error| error.within(&matchup.label))? {
        return Err(Error::input(format!(
            "{name} gives its players no choices, so it is all luck and every bot plays alike; \
             use `run` for its balance, or a variant with choices"
        )));
    }

    let is_climb = settings.bots.is_empty();
    let mut max_turns = matchup.max_turns;
    let bots = match is_climb {
        true => {
            let blame = |error: Error| error.within(&matchup.label);
            if settings.max_turns.is_none() && setup.is_drawn_out(max_turns) {
                max_turns = setup.endless_cap(max_turns).map_err(blame)?;
            }
            let offered = climb(&setup, max_turns).map_err(blame)?;
            able_bots(offered, |bot| alone(bot).map(drop))?
        }
        false => distinct_bots(&settings.bots, setup.variant().spec())?,
    };
    let lowest_rung = bots.iter().position(|bot| bot.expert_nodes().is_some()).filter(|_| is_climb);
    let mut entries: Vec<Entry> = bots.iter().map(|bot| entry(&[bot])).collect();
    let pairs = (0..bots.len()).array_combinations().filter(|[first, second]| {
        sides > 1 && (lowest_rung.is_none_or(|it| *second <= it) || first + 1 == *second)
    });
    for [first, second] in pairs.map(|pair| pair.map(|place| &bots[place])) {
        let against = |lone, table| entry(&[vec![lone], vec![table; sides - 1]].concat());
        entries.push(against(first, second));
        // With two sides, the rotations of that entry already are those of this one.
        entries.extend((sides > 2).then(|| against(second, first)));
    }
    let mut study = of(entries, Question::Ladder { bots }, Some(max_turns))?;
    for matchup in &mut study.matchups {
        matchup.label = format!("{name}, {}", matchup.lineup());
    }
    Ok(study)
}

/// Those of the `offered` bots that pass the `check`, as none that looks ahead does without guesses.
fn able_bots(offered: Vec<Bot>, check: impl Fn(&Bot) -> Result<()>) -> Result<Vec<Bot>> {
    let (able, mut refusals): (Vec<_>, Vec<_>) =
        offered.into_iter().map(|bot| check(&bot).map(|()| bot)).partition_result();
    if able.len() > MAX_BOTS {
        return Err(Error::input(format!(
            "with the title's strategies, the ladder would have over {MAX_BOTS} bots; name some with --bot"
        )));
    }
    refusals.pop().filter(|_| able.len() < 2).map_or(Ok(able), Err)
}

fn distinct_bots(given: &[String], spec: &Spec) -> Result<Vec<Bot>> {
    let bots: Vec<Bot> =
        given.iter().map(|bot| Files::here().bot(bot, spec)).collect::<Result<_>>()?;
    if !(2..=MAX_BOTS).contains(&bots.len()) {
        return Err(Error::input(format!(
            "a ladder needs 2 to {MAX_BOTS} bots, as `--bot random --bot greedy --bot search:4`, or none, to climb from `random` to `expert`"
        )));
    }
    match bots.iter().duplicates_by(ToString::to_string).next() {
        Some(bot) => Err(Error::input(format!(
            "`{bot}` is named twice; name each bot once, and it also plays itself"
        ))),
        None => Ok(bots),
    }
}
