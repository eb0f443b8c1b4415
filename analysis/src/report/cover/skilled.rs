//! Who played, and how to ask the same of better players.

use ludometer_sim::Result;
use ludometer_sim::study::Question;

use crate::document::{Section, text};
use crate::report::case::Case;
use crate::report::source::Source;
use crate::report::words;

/// A larger budget would leave a long rule file too few games to judge.
const SKILLED_BOT: &str = "expert:200";
/// The flags that the suggested command leaves out: those that take a value, and those that do not.
const DROPPED_OPTIONS: [&str; 8] =
    ["--bot", "--games", "--precision", "--out", "--shard", "--save-plan", "--markdown", "--junit"];
const DROPPED_SWITCHES: [&str; 5] = ["--overwrite", "--no-report", "--json", "--quiet", "-q"];

pub(super) fn add_bots(section: &mut Section, cases: &[&Case]) {
    let bots = words::distinct(cases.iter().map(|case| words::bots(case.matchup)));
    section.paragraph(text!["The games were played by ", bots, "."]);
}

/// Says how far the findings depend on those bots.
pub(super) fn add_caution(section: &mut Section, source: &Source, cases: &[&Case]) -> Result<()> {
    let is_random = source.study.matchups.iter().all(|matchup| matchup.is_random());
    let command = command(source).filter(|_| is_random);
    let mut choices = cases.iter().map(|it| source.inspector.offers_choices(it.figures().matchup));
    let has_choices = !is_random || choices.try_fold(false, |any, it| it.map(|it| any | it))?;
    section.paragraph(match (has_choices, &command) {
        (false, _) => "The players have no choices, so anyone would fare alike.",
        (true, None) => "Other players may find another balance.",
        (true, Some(_)) => {
            "Good players may find another balance. To ask the same of skilled bots:"
        }
    });
    command.filter(|_| has_choices).into_iter().for_each(|words| section.command(words));
    Ok(())
}

/// `None` unless the study was played by a command that takes one bot for all seats.
fn command(source: &Source) -> Option<Vec<String>> {
    let mut words = source.folder.manifest().command_without(&DROPPED_OPTIONS);
    words.retain(|word| !DROPPED_SWITCHES.contains(&word.as_str()));
    let question = &source.study.question;
    let place = words.iter().position(|word| word == question.command())?;
    match question {
        Question::Ladder { .. } => return None,
        Question::Check { .. } => {
            words[place] = "run".to_owned();
            words.retain(|word| word != "--");
            let file = words.iter().position(|word| word.ends_with(".toml"))?;
            words.insert(file, "--study".to_owned());
        }
        _ => {}
    }
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, ["--bot", SKILLED_BOT].map(str::to_owned));
    Some(words)
}
