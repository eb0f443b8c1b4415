//! The answer of a `tune` in sentences.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Requirement, Study};

use super::candidate::Candidate;
use super::names::{self, across_settings, cell_name, miss_wording, name, short_name};
use super::tuning::{Nearest, Tuning};
use crate::answers::phrases::{lineup, phrase, whole_phrase};
use crate::figures::Figures;
use crate::text::{Unit, Wording, count, counted, side_noun};

/// A choice that surely misses a share by more, or any other target by a larger part of it, is the best of a bad lot.
const CLEAR_MISS: f64 = 0.02;
/// The most tied candidates of a search that are named, since their names are long.
const MAX_NAMED_TIES: usize = 1;

pub(super) fn sentences(
    tuning: &Tuning,
    choice: Option<&Candidate>,
    folder: &Folder,
    figures: &[Figures],
) -> Vec<String> {
    let study = folder.study();
    if !folder.is_complete() {
        return vec!["The search is not over, so there is no choice yet.".to_owned()];
    }
    let (Some(best), Some(again), Some(choice)) = (&tuning.best, &tuning.confirmation, choice)
    else {
        return none_qualifies(tuning, study, figures);
    };
    let cell = |cell: usize| cell_name(study, choice, again, cell);
    let at = cell(again.matchup).map(|name| format!(" at {name}")).unwrap_or_default();
    let mut sentences =
        vec![chosen(tuning, study, choice, again, figures), confirmed(tuning, best, again, &at)];
    sentences.extend(
        start(best).filter(|_| tuning.target.is_fairness()).map(|start| format!("{start}{at}.")),
    );
    if !again.breaches.is_empty() {
        let broken = phrase(again.breaches.iter().map(|it| names::breach(it, cell)));
        sentences.push(format!("Those games break {broken}, so the choice is not confirmed."));
    }
    let wording = miss_wording(&tuning.target);
    sentences.extend(choice.exact_miss.map(|exact| {
        let decided = exact_values_decided(tuning, figures, "the choice");
        format!(
            "{decided}: its {} is {} {}.",
            wording.name,
            wording.level.exact(exact),
            wording.noun
        )
    }));
    match again.worst_miss() {
        Some(worst) => sentences.push(format!(
            "That is among the finished games; the unfinished ones could take the {} to {}.",
            wording.name,
            if worst.estimate.is_finite() {
                wording.level.rounded(worst)
            } else {
                "any size".to_owned()
            },
        )),
        None => sentences.extend(shortfall(tuning, best, again)),
    }
    sentences.extend(step_back(tuning, again));
    sentences.extend(renamed_items(tuning, best));
    sentences.extend(ties(tuning, study, choice));
    sentences
}

fn chosen(
    tuning: &Tuning,
    study: &Study,
    choice: &Candidate,
    again: &Candidate,
    figures: &[Figures],
) -> String {
    let is_open = again.worst_miss().is_some() && !tuning.ties.is_empty();
    let lead = if is_open {
        "Unfinished games leave the choice open. By the finished games of"
    } else {
        "Of"
    };
    let best = if tuning.target.is_fairness() {
        "fairest"
    } else {
        &format!("nearest to {}", tuning.target)
    };
    let across = (!tuning.across.is_empty())
        .then(|| format!(", by its worst cell over {},", phrase(&tuning.across)));
    let bots = choice.cells.iter().flat_map(|&cell| &figures[cell].bot_labels).unique();
    format!(
        "{lead} {}, the {best} within the limits{} is {}, played by {}.",
        candidates(tuning),
        across.unwrap_or_default(),
        name(study, choice.matchup),
        phrase(bots),
    )
}

fn candidates(tuning: &Tuning) -> String {
    let tried = if tuning.is_search { " that a search tried" } else { "" };
    counted(tuning.candidates.len() as u64, "candidate") + tried
}

/// The figure on the fresh seed, `at` the worst cell, and what it was without the changes.
fn confirmed(tuning: &Tuning, best: &Figures, again: &Candidate, at: &str) -> String {
    let (target, lead) = (&tuning.target, format!("Played again on the fresh seed {}", best.seed));
    let (miss, own) = (miss_wording(target), Wording::among(&target.metric, best.sides()));
    let figure = best.as_cell(false).sampled(&target.metric).and_then(|it| it.reported());
    let (Some(figure), Some(worst)) = (figure, again.miss) else {
        return format!("{lead}, it has no {}{at}.", own.name);
    };
    let was = tuning.before.iter().map(|cell| cell.get(&target.metric.to_string()).copied());
    let was = was.collect::<Option<Vec<_>>>().unwrap_or_default();
    let before = |value: Option<f64>, unit: Unit| {
        let value = value.map(|it| unit.value(it, figure.low, figure.high));
        value.map(|it| format!(", against {it} before")).unwrap_or_default()
    };
    // Where exact values name the worst cell, another may have the largest sampled miss.
    let largest = || {
        let was = was.iter().map(|it| (it - target.value).abs()).reduce(f64::max);
        format!(
            "The largest {} of any cell is {}{}.",
            miss.name,
            miss.amount(worst),
            before(was, miss.level)
        )
    };
    let single = |figure| own.amount(figure) + &before(was.first().copied(), own.level);
    match (target.is_fairness(), again.cells.len()) {
        (true, 1) => format!("{lead}, {}: an imbalance of {}.", scores(best), single(worst)),
        (true, _) => format!("{lead}, {}{at}. {}", scores(best), largest()),
        (false, 1) => format!("{lead}, the {} is {}.", own.name, single(figure)),
        (false, _) => {
            format!("{lead}, the {} is {}{at}. {}", own.name, own.amount(figure), largest())
        }
    }
}

/// Says so, if even the choice is clearly wide of the target.
fn shortfall(tuning: &Tuning, best: &Figures, again: &Candidate) -> Option<String> {
    let target = &tuning.target;
    let scale = if target.metric.is_share() { 1.0 } else { target.value.abs() };
    again.miss.filter(|it| it.low > CLEAR_MISS * scale)?;
    let verdict = match target.is_fairness() {
        true => format!("its {}s are clearly uneven", side_noun([best])),
        false => "the choice clearly misses the target".to_owned(),
    };
    let more = if tuning.is_search { ", or allow more --candidates," } else { "" };
    Some(format!("So even {verdict}; vary other options{more} to do better."))
}

/// Says so, if the rules as they stand are no candidate, and are clearly nearer to the target.
fn step_back(Tuning { target, before, .. }: &Tuning, again: &Candidate) -> Option<String> {
    let miss = |cell: &BTreeMap<String, f64>| {
        Some((cell.get(&target.metric.to_string())? - target.value).abs())
    };
    let was = before.iter().map(miss).collect::<Option<Vec<_>>>()?.into_iter().reduce(f64::max)?;
    let now = again.miss?;
    (was < now.low - (now.estimate - now.low) / 2.0).then(|| {
        "The rules as they stand are nearer to the target, so keep them if they meet the limits.".to_owned()
    })
}

/// An item whose text holds a tuned number is another item in each candidate.
fn renamed_items(tuning: &Tuning, best: &Figures) -> Option<String> {
    let Metric::Spread(name) = &tuning.target.metric else { return None };
    let (before, prefix) = (tuning.before.first()?, format!("item.{name}."));
    let now = best.sample.parts(&tuning.target.metric).iter().map(Metric::to_string).collect_vec();
    let are_lost = before.keys().any(|it| it.starts_with(&prefix) && !now.contains(it));
    (are_lost && now.iter().any(|it| !before.contains_key(it))).then(|| {
        format!(
            "Some items of {name} read differently after the changes, so they could not be \
             followed; tally only each one's name, and tune again."
        )
    })
}

fn ties(tuning: &Tuning, study: &Study, choice: &Candidate) -> Option<String> {
    let mut others = tuning.ranked().skip(1).filter(|it| it.qualifies());
    let runner_up = others.next()?;
    // A name may itself hold commas.
    let tied = tuning.ties.iter().map(|&tie| short_name(study, tie));
    let tied = tied.map(|name| if name.contains(',') { format!("“{name}”") } else { name });
    let tied = match tuning.ties.len() {
        0 => {
            return Some(format!(
                "Every other candidate within the limits is clearly {}.",
                worse(tuning)
            ));
        }
        many if tuning.is_search && many > MAX_NAMED_TIES => {
            counted(many as u64, "other candidate")
        }
        _ => phrase(tied),
    };
    let is_preferred = runner_up.deciding_miss() < choice.deciding_miss();
    let why = if is_preferred { ". Among equals, the least change is chosen" } else { "" };
    Some(format!("It could not be told from {tied}{why}."))
}

/// What a candidate is that the choice has beaten.
pub(super) fn worse(tuning: &Tuning) -> &'static str {
    if tuning.target.is_fairness() { "less fair" } else { "further off" }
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

/// Says so of `what`, but for the limits that have no exact value, as none has on tallies and extremes.
fn exact_values_decided(tuning: &Tuning, figures: &[Figures], what: &str) -> String {
    let is_sampled = |limit: &&Requirement| {
        figures.iter().flat_map(|it| &it.exact_figures).any(|it| it.read(&limit.metric).is_none())
    };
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

fn none_qualifies(tuning: &Tuning, study: &Study, figures: &[Figures]) -> Vec<String> {
    let broken = tuning.candidates.iter().flat_map(|it| &it.breaks).counts().into_iter().sorted();
    let counts = broken.map(|(limit, it)| format!("{limit} rules out {}", count(it as u64)));
    let unmeasured =
        tuning.candidates.iter().filter(|it| it.deciding_miss().is_infinite()).count() as u64;
    let unmeasured =
        (unmeasured > 0).then(|| format!("{} {}", count(unmeasured), lack_of_figure(tuning)));
    let verdict = format!(
        "No candidate qualifies: of {}, {}.",
        candidates(tuning),
        phrase(counts.chain(unmeasured))
    );
    let exact =
        tuning.is_exact.then(|| format!("{}.", exact_values_decided(tuning, figures, "that")));

    let metrics = tuning.requirements.iter().map(|it| &it.metric).chain([&tuning.target.metric]);
    let mut lacking = metrics.filter(|metric| figures.iter().all(|it| it.read(metric).is_none()));
    let (nearest, remedy) = match lacking.next() {
        Some(Metric::MeanPoints) => {
            (None, "No game gave any points, so do without mean_points.".to_owned())
        }
        Some(metric) => {
            let why =
                figures.iter().find_map(|it| it.sample.lack(metric)).map(|it| format!(" ({it})"));
            (
                None,
                format!("No game has {metric}{}, so correct or drop it.", why.unwrap_or_default()),
            )
        }
        None => (
            tuning.nearest.as_ref().map(|it| nearest_miss(it, study)),
            "Loosen a limit with --require, or vary other options.".to_owned(),
        ),
    };
    [verdict].into_iter().chain(nearest).chain(exact).chain([remedy]).collect()
}

/// What is said of a candidate that lacks the target's figure.
pub(super) fn lack_of_figure(tuning: &Tuning) -> String {
    let metric = &tuning.target.metric;
    if tuning.target.is_fairness() {
        "finished no game".to_owned()
    } else {
        format!("had no {metric}")
    }
}

fn nearest_miss(Nearest { figures, breaches, .. }: &Nearest, study: &Study) -> String {
    let each = breaches.iter().map(|it| {
        let gap = Some((it.figure - it.limit.bound).abs()).filter(|gap| gap.is_finite());
        let way = if it.limit.is_upper() { "much" } else { "little" };
        let gap =
            gap.map(|gap| format!(" ({} too {way})", Unit::Plain.fixed(gap, names::decimals(it))));
        names::breach(it, |cell| across_settings(study, cell)) + &gap.unwrap_or_default()
    });
    let (name, games) = (name(study, figures.matchup), counted(figures.totals.games, "game"));
    format!("The nearest miss is {name}. After {games}, it breaks {}.", whole_phrase(each))
}
