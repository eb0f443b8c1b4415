//! A search's result in sentences.

use itertools::Itertools;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Requirement, Study};

use super::candidate::Candidate;
use super::tuning::Tuning;
use crate::answers::phrases::{brief, phrase, whole_phrase, with_interval};
use crate::figures::Figures;
use crate::text::{Unit, count, counted};

/// A choice whose imbalance is surely above this is the best of a bad lot.
const CLEARLY_UNEVEN: f64 = 0.02;

pub(super) fn sentences(
    tuning: &Tuning,
    choice: Option<&Candidate>,
    folder: &Folder,
    figures: &[Figures],
) -> Vec<String> {
    if !folder.is_complete() {
        return vec!["The search is not over, so there is no choice yet.".to_owned()];
    }
    let (Some(best), Some(again), Some(choice)) = (&tuning.best, &tuning.confirmation, choice)
    else {
        return none_qualifies(tuning);
    };
    let study = folder.study();
    let bots = choice.cells.iter().flat_map(|&cell| &figures[cell].bots).unique();
    let across = (!tuning.across.is_empty())
        .then(|| format!(", by its worst cell over {},", phrase(&tuning.across)));
    let worst = again
        .worst_imbalance()
        .filter(|worst| again.imbalance.is_some_and(|it| worst.estimate > it.high));
    let is_open = worst.is_some() && !tuning.ties.is_empty();
    let mut sentences = vec![format!(
        "{} {}, the fairest within the limits{} is {}, with {} playing.",
        if is_open {
            "Unfinished games leave the choice open. By the finished games of"
        } else {
            "Of"
        },
        counted(tuning.candidates.len() as u64, "candidate"),
        across.unwrap_or_default(),
        name(study, choice.matchup),
        phrase(bots),
    )];
    let at = |cell: usize| {
        cell_name(study, choice, again, cell).map(|name| format!(" at {name}")).unwrap_or_default()
    };
    // Where exact values name the least fair cell, another may have the largest sampled imbalance.
    let imbalance_is = match again.cells.len() {
        1 => ": an imbalance, in points, of",
        _ => ". The largest imbalance of any cell, in points, is",
    };
    sentences.push(match again.imbalance {
        Some(_) => format!(
            "Played again on the fresh seed {}, its seats score {}{}{imbalance_is} {}.",
            best.seed,
            whole_phrase(best.scores.iter().map(|&score| brief(Unit::Percent, score)).collect()),
            at(again.matchup),
            with_interval(Unit::Distance, again.imbalance),
        ),
        None => format!(
            "Played again on the fresh seed {}, it finished no game{}.",
            best.seed,
            at(again.matchup)
        ),
    });
    if let Some(cell) = again.breaking_cell {
        let broken = phrase(&again.breaks);
        sentences.push(format!(
            "Those games break {broken}{}, so the choice is not confirmed.",
            at(cell)
        ));
    }
    sentences.extend(choice.exact_imbalance.map(|exact| {
        let exact = Unit::Distance.exact(exact);
        format!("{}: its imbalance is {exact} points.", exact_values_decided(tuning, "the choice"))
    }));
    sentences.extend(worst.map(|worst| {
        let worst = brief(Unit::Distance, Some(worst));
        format!(
            "That is among the finished games; the unfinished ones could take it to {worst} points."
        )
    }));
    if worst.is_none() && again.imbalance.is_some_and(|it| it.low > CLEARLY_UNEVEN) {
        sentences.push(
            "So even its seats are clearly uneven; vary other options to do better.".to_owned(),
        );
    }
    if !tuning.ties.is_empty() {
        // A name may itself hold commas.
        let tied = tuning.ties.iter().map(|&tie| short_name(study, tie));
        let tied = tied.map(|name| if name.contains(',') { format!("“{name}”") } else { name });
        sentences.push(format!("It could not be told from {}.", phrase(tied)));
    } else if tuning.candidates.iter().filter(|it| it.qualifies()).count() > 1 {
        sentences.push("Every other candidate within the limits is clearly less fair.".to_owned());
    }
    sentences
}

/// The settings that set a matchup apart from the other cells of its candidate, if it has any.
pub(super) fn across_settings(study: &Study, matchup: usize) -> Option<String> {
    let matchup = &study.matchups[matchup];
    let settings =
        study.groups[matchup.group].settings_of(matchup, |key| study.across().contains(key));
    Some(settings).filter(|settings| !settings.is_empty())
}

/// Those settings for a `cell` of the games that confirm `choice`.
pub(super) fn cell_name(
    study: &Study,
    choice: &Candidate,
    again: &Candidate,
    cell: usize,
) -> Option<String> {
    across_settings(study, *choice.cells.get(cell.checked_sub(again.cells[0])?)?)
}

/// What the candidate that has this matchup is called.
fn name(study: &Study, number: usize) -> String {
    let (matchup, group) = (&study.matchups[number], &study.groups[study.matchups[number].group]);
    if study.across().is_empty() {
        return matchup.label.clone();
    }
    let settings = group.settings_of(matchup, |key| !study.across().contains(key));
    [&group.label, &settings].into_iter().filter(|part| !part.is_empty()).join(", ")
}

/// That name, less the grid's if all the candidates are its cells.
pub(crate) fn short_name(study: &Study, matchup: usize) -> String {
    if study.confirmation().contains(&matchup) && !study.across().is_empty() {
        return "the choice, fresh seed".to_owned();
    }
    let (name, grid) = (name(study, matchup), &study.groups[0].label);
    let is_one_grid = study.matchups_of(0).len() == study.candidates().len();
    name.strip_prefix(&format!("{grid}, ")).filter(|_| is_one_grid).unwrap_or(&name).to_owned()
}

/// Says so of `what`, but for the limits on tallies and extremes, which have no exact values.
fn exact_values_decided(tuning: &Tuning, what: &str) -> String {
    let is_sampled = |it: &&Requirement| it.metric.tally().is_some() || it.metric.is_extreme();
    match phrase(tuning.requirements.iter().filter(is_sampled)) {
        none if none.is_empty() => {
            format!("Exact values, worked out from the rules, decided {what}")
        }
        sampled => format!(
            "The games that were played judged {sampled}, so another seed may judge otherwise. \
             Exact values decided the rest"
        ),
    }
}

fn none_qualifies(tuning: &Tuning) -> Vec<String> {
    let broken = tuning.candidates.iter().flat_map(|it| &it.breaks).counts();
    let counts = broken
        .into_iter()
        .sorted()
        .map(|(limit, it)| format!("{limit} rules out {}", count(it as u64)));
    let idle =
        tuning.candidates.iter().filter(|it| it.deciding_imbalance().is_none()).count() as u64;
    let idle = (idle > 0).then(|| format!("{} finished no game", count(idle)));
    let exact = tuning.is_exact.then(|| format!("{}.", exact_values_decided(tuning, "that")));
    let verdict = format!(
        "No candidate qualifies: of {}, {}.",
        count(tuning.candidates.len() as u64),
        phrase(counts.chain(idle))
    );
    let remedy = "Loosen a limit with --require, or vary other options.".to_owned();
    [verdict].into_iter().chain(exact).chain([remedy]).collect()
}
