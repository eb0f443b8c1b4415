//! A search's result in sentences, and as a table.

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_sim::store::Folder;
use ludometer_sim::study::Study;

use super::tuning::{Candidate, Tuning};
use crate::answers::Listing;
use crate::answers::phrases::{brief, left_out, phrase, with_interval};
use crate::figures::Figures;
use crate::stats::Estimate;
use crate::text::{Unit, count, counted};

/// The most candidates that get a row.
const MAX_LISTED: usize = 20;

pub(super) fn sentences(tuning: &Tuning, folder: &Folder, figures: &[Figures]) -> Vec<String> {
    if !folder.is_complete() {
        return vec!["The search is not over, so there is no choice yet.".to_owned()];
    }
    let (Some(best), Some(again), Some(chosen)) =
        (&tuning.best, &tuning.confirmation, tuning.chosen)
    else {
        return none_qualifies(tuning);
    };
    let mut sentences = vec![format!(
        "The fairest of {} within the limits is {}, with {} playing.",
        counted(tuning.candidates.len() as u64, "candidate"),
        figures[chosen].name,
        phrase(best.bots.iter().unique()),
    )];
    sentences.push(match again.imbalance {
        Some(_) => format!(
            "Played again on the fresh seed {}, its seats score {}: an imbalance, in points, of {}.",
            best.seed,
            scores(best),
            imbalance(again.imbalance),
        ),
        None => format!("Played again on the fresh seed {}, it finished no game.", best.seed),
    });
    if !again.breaks.is_empty() {
        let broken = phrase(&again.breaks);
        sentences.push(format!("Those games break {broken}, so the choice is not confirmed."));
    }
    if !tuning.ties.is_empty() {
        let tied = tuning.ties.iter().map(|&tie| short_name(folder.study(), tie));
        sentences.push(format!("It could not be told from {}.", phrase(tied)));
    } else if tuning.candidates.iter().filter_map(Candidate::qualified).count() > 1 {
        sentences.push("Every other candidate within the limits is clearly less fair.".to_owned());
    }
    sentences
}

/// A matchup's label, less that of the grid if all the candidates are its cells.
pub(crate) fn short_name(study: &Study, matchup: usize) -> &str {
    let (label, grid) = (&study.matchups[matchup].label, &study.groups[0].label);
    let is_one_grid = study.matchups_of(0).len() == study.candidates().len();
    label.strip_prefix(&format!("{grid}, ")).filter(|_| is_one_grid).unwrap_or(label)
}

fn scores(figures: &Figures) -> String {
    let mut scores = figures.scores.iter().map(|&score| brief(Unit::Percent, score));
    let last = scores.next_back().unwrap_or_default();
    format!("{} and {last}", scores.join(", "))
}

fn none_qualifies(tuning: &Tuning) -> Vec<String> {
    let counts = tuning.requirements.iter().filter_map(|limit| {
        let broken = tuning.candidates.iter().filter(|it| it.breaks.contains(limit)).count();
        (broken > 0).then(|| format!("{limit} rules out {}", count(broken as u64)))
    });
    let idle = tuning.candidates.iter().filter(|it| it.imbalance.is_none()).count() as u64;
    let idle = (idle > 0).then(|| format!("{} finished no game", count(idle)));
    vec![
        format!(
            "No candidate qualifies: of {}, {}.",
            count(tuning.candidates.len() as u64),
            phrase(counts.chain(idle))
        ),
        "Loosen a limit with --require, or vary other options.".to_owned(),
    ]
}

/// An imbalance in percentage points, which needs no sign.
fn imbalance(figure: Option<Estimate>) -> String {
    with_interval(Unit::Points, figure).replace('+', "")
}

pub(super) fn listing(tuning: &Tuning, study: &Study, figures: &[Figures], level: &str) -> Listing {
    let rest = tuning.candidates.len().saturating_sub(MAX_LISTED);
    let rest = left_out(rest, "candidate").unwrap_or_default();
    let legend = format!(
        "The imbalance is the largest distance of a seat's score from a fair share, in \
             percentage points, with its {level} interval. A candidate got no more games once it \
             was clearly beaten or beyond a limit. Limits: {}. {rest}",
        tuning.requirements.join(", ")
    );
    let has_exact = figures.iter().any(|figures| figures.exact.is_some());
    let exact_column = has_exact.then_some("exact");
    let columns = ["games", "imbalance"].into_iter().chain(exact_column).chain(["draws", "p95"]);
    let mut listing =
        Listing::new(&["candidate", "standing"], &columns.collect::<Vec<_>>(), &legend);
    for candidate in tuning.confirmation.iter().chain(tuning.ranked().take(MAX_LISTED)) {
        let figures = &figures[candidate.matchup];
        let p95 = figures.sample().length_at((figures.totals.games * 95).div_ceil(100));
        let sampled = [
            short_name(study, candidate.matchup).to_owned(),
            standing(tuning, candidate),
            count(figures.totals.games),
            imbalance(candidate.imbalance),
        ];
        let exact = has_exact.then(|| exact_imbalance(figures).unwrap_or_default());
        let rest = [
            brief(Unit::Percent, figures.draw_rate),
            if p95.is_finite() { count(p95 as u64) } else { "endless".to_owned() },
        ];
        listing.rows.push(sampled.into_iter().chain(exact).chain(rest).collect());
    }
    listing
}

fn standing(tuning: &Tuning, candidate: &Candidate) -> String {
    match candidate.matchup {
        _ if !candidate.breaks.is_empty() => format!("breaks {}", candidate.breaks.join(", ")),
        _ if candidate.imbalance.is_none() => "finished no game".to_owned(),
        matchup if matchup >= tuning.candidates.len() => "confirmed".to_owned(),
        matchup if Some(matchup) == tuning.chosen => "chosen".to_owned(),
        matchup if tuning.ties.contains(&matchup) => "tied".to_owned(),
        _ if tuning.chosen.is_none() => "within the limits".to_owned(),
        _ => "less fair".to_owned(),
    }
}

/// The imbalance that the rules give, in points, where it is known.
fn exact_imbalance(figures: &Figures) -> Option<String> {
    let (exact, fair) = (figures.exact.as_ref()?, figures.totals.fair_share());
    let scores = Seat::all(exact.wins.len()).filter_map(|seat| exact.score(seat));
    let gap = scores.map(|score| (score - fair).abs()).reduce(f64::max)?;
    Some(Unit::Plain.fixed(100.0 * gap, 2))
}
