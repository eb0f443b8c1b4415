//! A search's result in sentences.

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Requirement, Study, shortened};

use super::candidate::{Candidate, Tuning};
use crate::answers::phrases::{lineup, phrase, whole_phrase};
use crate::figures::Figures;
use crate::text::{Unit, count, counted, side_noun};

/// A choice whose imbalance is surely above this is the best of a bad lot.
const CLEARLY_UNEVEN: f64 = 0.02;
const MAX_NAME_CHARS: usize = 120;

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
        return none_qualifies(tuning, figures);
    };
    let study = folder.study();
    let bots = choice.cells.iter().flat_map(|&cell| &figures[cell].bot_labels).unique();
    let across = (!tuning.across.is_empty())
        .then(|| format!(", by its worst cell over {},", phrase(&tuning.across)));
    let worst = again.worst_imbalance();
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
        1 => ": an imbalance, in percentage points, of",
        _ => ". The largest imbalance of any cell, in percentage points, is",
    };
    sentences.push(match again.imbalance {
        Some(_) => format!(
            "Played again on the fresh seed {}, {}{}{imbalance_is} {}.",
            best.seed,
            scores(best),
            at(again.matchup),
            Unit::Distance.with_interval(again.imbalance),
        ),
        None => format!(
            "Played again on the fresh seed {}, it finished no game{}.",
            best.seed,
            at(again.matchup)
        ),
    });
    sentences.extend(start(best).map(|start| format!("{start}{}.", at(again.matchup))));
    if let Some(cell) = again.breaking_cell {
        let broken = phrase(&again.breaks);
        sentences.push(format!(
            "Those games break {broken}{}, so the choice is not confirmed.",
            at(cell)
        ));
    }
    sentences.extend(choice.exact_imbalance.map(|exact| {
        let decided = exact_values_decided(tuning, figures, "the choice");
        format!("{decided}: its imbalance is {} percentage points.", Unit::Distance.exact(exact))
    }));
    sentences.extend(worst.map(|worst| {
        let worst = Unit::Distance.rounded(worst);
        format!("That is among the finished games; the unfinished ones could take it to {worst}.")
    }));
    if worst.is_none() && again.imbalance.is_some_and(|it| it.low > CLEARLY_UNEVEN) {
        sentences.push(format!(
            "So even its {}s are clearly uneven; vary other options to do better.",
            side_noun([best])
        ));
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

/// Each side's score, in the order of their lowest seats.
pub(super) fn side_scores(figures: &Figures) -> impl Iterator<Item = String> {
    let write = if figures.is_cut_short() { Unit::with_interval } else { Unit::rounded };
    figures.sides().captains().map(move |seat| write(Unit::Percent, figures.scores[seat.index()]))
}

fn scores(figures: &Figures) -> String {
    let sides = figures.sides();
    let who = if sides.has_teams() { lineup(sides) } else { "its seats".to_owned() };
    format!("{who} score {}", whole_phrase(side_scores(figures)))
}

/// What starting is worth, unless seat 1 always does. Even sides may then hide a large advantage.
fn start(figures: &Figures) -> Option<String> {
    let advantage = Unit::Points.with_interval(figures.first_move_advantage?);
    let starter = match figures.totals.starter() {
        Some(Seat::FIRST) => return None,
        Some(seat) => format!("Seat {seat} starts, and"),
        None => format!("The starter varies, and the {} that starts", side_noun([figures])),
    };
    Some(format!("{starter} has a first-move advantage of {advantage} percentage points"))
}

/// What the imbalance of the candidates of `study` is.
pub(crate) fn imbalance_meaning(study: &Study) -> String {
    let side = side_noun(study.matchups.iter().map(|matchup| matchup.sides()));
    format!("largest distance of a {side}'s score from a fair share")
}

/// The settings that set a matchup apart from the other cells of its candidate, if it has any.
pub(super) fn across_settings(study: &Study, matchup: usize) -> Option<String> {
    settings(study, matchup, true)
}

/// A matchup's values of the keys of `--across`, or of the other keys; `None` without any.
fn settings(study: &Study, matchup: usize, are_across: bool) -> Option<String> {
    let matchup = &study.matchups[matchup];
    let settings = study.groups[matchup.group]
        .settings_of(matchup, |key| study.across().contains(key) == are_across);
    Some(matchup.short_paths.apply(&settings)).filter(|settings| !settings.is_empty())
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
    [group.label.clone()].into_iter().chain(settings(study, number, false)).join(", ")
}

/// That name, less the grid's if all the candidates are its cells.
pub(crate) fn short_name(study: &Study, matchup: usize) -> String {
    if study.confirmation().contains(&matchup) {
        return "the choice, fresh seed".to_owned();
    }

    let is_one_grid = study.matchups_of(0).len() == study.candidates().len();
    let own = settings(study, matchup, false).filter(|_| is_one_grid);
    own.map_or_else(|| name(study, matchup), |it| shortened(&it, MAX_NAME_CHARS))
}

/// The limits for which some matchup has no exact value, as none has for tallies and extremes.
fn sampled_limits(tuning: &Tuning, figures: &[Figures]) -> String {
    let is_sampled = |limit: &&Requirement| {
        figures.iter().flat_map(|it| &it.exact_figures).any(|it| it.read(&limit.metric).is_none())
    };
    phrase(tuning.requirements.iter().filter(is_sampled))
}

/// Says so of `what`, but for those limits.
fn exact_values_decided(tuning: &Tuning, figures: &[Figures], what: &str) -> String {
    match sampled_limits(tuning, figures) {
        none if none.is_empty() => {
            format!("Exact values, worked out from the rules, decided {what}")
        }
        sampled => format!(
            "The games that were played judged {sampled}, so another seed may judge otherwise. \
             Exact values decided the rest"
        ),
    }
}

fn none_qualifies(tuning: &Tuning, figures: &[Figures]) -> Vec<String> {
    let broken = tuning.candidates.iter().flat_map(|it| &it.breaks).counts();
    let counts = broken
        .into_iter()
        .sorted()
        .map(|(limit, it)| format!("{limit} rules out {}", count(it as u64)));
    let idle =
        tuning.candidates.iter().filter(|it| it.deciding_imbalance().is_none()).count() as u64;
    let idle = (idle > 0).then(|| format!("{} finished no game", count(idle)));
    let exact =
        tuning.is_exact.then(|| format!("{}.", exact_values_decided(tuning, figures, "that")));
    let verdict = format!(
        "No candidate qualifies: of {}, {}.",
        count(tuning.candidates.len() as u64),
        phrase(counts.chain(idle))
    );
    let lacks_points = tuning.requirements.iter().any(|it| it.metric == Metric::MeanPoints)
        && figures.iter().all(|it| it.points.is_none());
    let lacks_items = |limit: &&Requirement| {
        limit.metric.items().is_some() && figures.iter().all(|it| it.read(&limit.metric).is_none())
    };
    let remedy = match tuning.requirements.iter().find(lacks_items) {
        _ if lacks_points => "No game gave any points, so drop the limit on mean_points.",
        Some(limit) => &format!("No game has {}, so correct or drop that limit.", limit.metric),
        None => "Loosen a limit with --require, or vary other options.",
    };
    [verdict].into_iter().chain(exact).chain([remedy.to_owned()]).collect()
}
