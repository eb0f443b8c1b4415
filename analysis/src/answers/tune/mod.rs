//! `tune`: the fairest candidate that meets the limits, confirmed on a fresh seed.

mod candidate;
mod limits;
mod question;
mod standing;
mod table;
mod words;

use ludometer_sim::store::Folder;
use ludometer_sim::study::Matchup;

pub(crate) use candidate::{Candidate, Tuning};
pub use question::{complete, question};
pub use standing::standings;
pub(super) use table::add_tables;
pub(crate) use words::{imbalance_meaning, short_name};

use crate::figures::Figures;
use candidate::EVERY_CELL;

impl Tuning {
    pub(super) fn of(folder: &Folder, is_exact: bool, figures: &[Figures]) -> Self {
        let (study, limits) = (folder.study(), limits::of(folder.study()));
        // A build that lacks the title has no exact values to show.
        let is_exact = is_exact && figures.iter().all(|it| it.exact.is_some());
        let judged = |cells| Candidate::of(cells, figures, &limits, is_exact);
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
        let mut tuning = Self {
            answer: Vec::new(),
            requirements: limits,
            across: study.across().to_vec(),
            is_exact,
            best: confirmation.as_ref().map(|it| figures[it.matchup].clone()),
            confirmation,
            chosen: choice.as_ref().map(|it| it.matchup),
            ties: Vec::new(),
            candidates,
        };
        if let Some(choice) = &choice {
            let tied = tuning.ranked().skip(1).filter(|it| it.qualifies() && it.ties_with(choice));
            tuning.ties = tied.map(|candidate| candidate.matchup).collect();
        }
        tuning.answer = words::sentences(&tuning, choice.as_ref(), folder, figures);
        tuning
    }
}
