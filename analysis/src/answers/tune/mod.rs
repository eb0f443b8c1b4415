//! `tune`: the candidate that is nearest to a target within the limits, confirmed on a fresh seed.

mod candidate;
mod cell;
mod limits;
mod names;
mod question;
mod standing;
mod table;
mod tuning;
mod words;

use ludometer_sim::store::Folder;
use ludometer_sim::study::{Matchup, Tune};

pub(crate) use names::{miss_meaning, miss_wording, short_name};
pub use question::complete;
pub use standing::standings;
pub(super) use table::add_tables;
pub(crate) use tuning::Tuning;

use crate::figures::Figures;
use candidate::{Candidate, EVERY_CELL};
use tuning::{Change, Nearest};

impl Tuning {
    pub(super) fn of(folder: &Folder, tune: &Tune, figures: &[Figures]) -> Self {
        let (study, limits) = (folder.study(), folder.study().limits());
        // A build that lacks the title has no exact values to show.
        let is_exact = tune.is_exact && figures.iter().all(|it| it.exact.is_some());
        let judged = |cells| Candidate::of(cells, figures, &tune.target, &limits, is_exact);
        let candidates = study.candidate_cells().into_iter().map(|cells| {
            let mut candidate = judged(cells.clone());
            candidate.breaks.extend((!study.has_every_cell(&cells)).then(|| EVERY_CELL.to_owned()));
            candidate
        });
        let candidates: Vec<Candidate> = candidates.collect();

        let fresh =
            Some(study.confirmation()).filter(|cells| folder.is_complete() && !cells.is_empty());
        let choice = fresh.as_ref().and_then(|fresh| {
            let original = |it: usize| {
                Matchup { seed: study.seed, ..study.matchups[it].clone() }.fingerprint()
            };
            let cells = |it: &Candidate| {
                it.cells.iter().map(|&cell| original(cell)).eq(fresh.clone().map(original))
            };
            candidates.iter().find(|it| cells(it)).cloned()
        });
        let confirmation = fresh.map(judged);
        let changes = choice.iter().flat_map(|it| study.changes(&study.matchups[it.matchup]));
        let changes = changes.map(|(axis, to)| Change {
            key: axis.label.clone(),
            from: axis.current.clone(),
            to: to.clone(),
        });
        let mut tuning = Self {
            answer: Vec::new(),
            target: tune.target.clone(),
            requirements: limits,
            across: study.across().to_vec(),
            is_search: study.is_search(),
            is_exact,
            best: confirmation.as_ref().map(|it| figures[it.matchup].clone()),
            confirmation,
            chosen: choice.as_ref().map(|it| it.matchup),
            changes: changes.collect(),
            variant: choice.as_ref().map(|it| names::variant(study, &it.cells)),
            before: tune.before.clone(),
            nearest: None,
            ties: Vec::new(),
            candidates,
        };
        if let Some(choice) = &choice {
            let tied = tuning.ranked().skip(1).filter(|it| it.qualifies() && it.ties_with(choice));
            tuning.ties = tied.map(|candidate| candidate.matchup).collect();
        } else if folder.is_complete() {
            let nearest = tuning.ranked().next().filter(|it| !it.breaches.is_empty());
            tuning.nearest = nearest.map(|it| Nearest::of(it, figures));
        }
        tuning.answer = words::sentences(&tuning, choice.as_ref(), folder, figures);
        tuning
    }
}
