//! What the rest of the program takes for granted of a study, checked for one that was stored.

use itertools::Itertools;
use ludometer_rules::text::Phrase;
use ludometer_rules::{Seat, Sides};

use super::limits::{MAX_GAMES, MAX_TURNS};
use super::{Group, Matchup, Question, Study, seating};
use crate::play::streams::derived_seed;

/// A way in which the fields of a stored study contradict each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Inconsistency {
    #[error("its confidence is not between 0 and 1")]
    Confidence,
    #[error("its matchups do not fit their groups and grids")]
    Groups,
    #[error("the seats, games or cap on turns of matchup {0} are out of range")]
    Size(usize),
    #[error("the title, variant and options of matchup {0} disagree")]
    Variant(usize),
    #[error("the seed of matchup {0} is not the study's")]
    Seed(usize),
    #[error("the rotations from matchup {0} on do not follow from its bots")]
    Rotations(usize),
    #[error("its matchups do not fit its command")]
    Question,
}

impl Study {
    pub(crate) fn check_consistency(&self) -> Result<(), Inconsistency> {
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        require(self.confidence > 0.0 && self.confidence < 1.0, Inconsistency::Confidence)?;
        let groups = self.matchups.iter().map(|matchup| matchup.group).dedup();
        require(!self.groups.is_empty() && groups.eq(0..self.groups.len()), Inconsistency::Groups)?;

        let fresh = self.confirmation();
        for (number, matchup) in self.matchups.iter().enumerate() {
            let seed = if fresh.contains(&number) { derived_seed(self.seed) } else { self.seed };
            require(is_in_range(matchup), Inconsistency::Size(number))?;
            require(is_spelled_rightly(matchup), Inconsistency::Variant(number))?;
            require(matchup.seed == seed, Inconsistency::Seed(number))?;
            require(is_in_grid(matchup, &self.groups[matchup.group]), Inconsistency::Groups)?;
        }
        let cases = self.cases();
        for case in &cases {
            let rotations = &self.matchups[case.clone()];
            let holds = are_rotations(rotations, &self.groups[rotations[0].group]);
            require(holds, Inconsistency::Rotations(case.start))?;
        }
        let cells = cases.iter().map(|case| &self.matchups[case.start]);
        let cells = cells.map(|first| (first.group, &first.cell));
        require(cells.is_sorted_by(|a, b| a < b), Inconsistency::Groups)?;
        require(self.fits_question(cases.len()), Inconsistency::Question)
    }

    fn fits_question(&self, cases: usize) -> bool {
        let sides = || self.matchups.iter().map(Matchup::sides);
        match &self.question {
            Question::Compare { .. } => cases > 1,
            Question::Ladder { bots } => {
                let seated = self.matchups.iter().flat_map(|matchup| &matchup.bots);
                // The bots of a single side never meet.
                let are_apart = || !self.matchups.iter().any(Matchup::has_different_bots);
                sides().all_equal_value().is_ok_and(|sides| !sides.is_single() || are_apart())
                    && seated.unique_by(ToString::to_string).eq(bots)
            }
            Question::Tune { .. } => {
                cases == self.matchups.len()
                    && !self.candidates().is_empty()
                    && !sides().any(Sides::is_single)
            }
            _ => true,
        }
    }
}

fn is_in_range(matchup: &Matchup) -> bool {
    (1..=Seat::LIMIT).contains(&matchup.bots.len())
        && matchup.sides().seats() == matchup.bots.len()
        && (1..=MAX_GAMES).contains(&matchup.games)
        && (1..=MAX_TURNS).contains(&matchup.max_turns)
}

fn is_spelled_rightly(Matchup { title, variant, options, .. }: &Matchup) -> bool {
    let is_stored = |&(name, value): &(&str, &str)| {
        options.get(name).is_some_and(|stored| stored.to_string() == value)
    };
    let settings = variant.strip_prefix(title).filter(|it| it.is_empty() || it.starts_with(':'));
    let phrase = settings.and_then(|settings| Phrase::parse(settings).ok());
    phrase.is_some_and(|phrase| phrase.settings.iter().all(is_stored))
}

fn is_in_grid(matchup: &Matchup, group: &Group) -> bool {
    let mut places = matchup.cell.iter().zip(&group.axes);
    matchup.cell.len() == group.axes.len() && places.all(|(&place, axis)| place < axis.values.len())
}

/// Whether `rotations` are one matchup in each seating that its group asks for.
fn are_rotations(rotations: &[Matchup], group: &Group) -> bool {
    let first = &rotations[0];
    let seatings = match group.rotated {
        true => seating::rotations(&first.bots, first.sides()).unwrap_or_default().into_iter(),
        false => vec![first.bots.clone()].into_iter(),
    };
    let expected =
        seatings.enumerate().map(|(rotation, bots)| Matchup { rotation, bots, ..first.clone() });
    let unlabelled = |it: Matchup| Matchup { label: String::new(), games: 0, ..it };
    expected.map(unlabelled).eq(rotations.iter().cloned().map(unlabelled))
}
