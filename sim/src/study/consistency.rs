//! What the rest of the program takes for granted of a study, checked for one that was stored.

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_rules::text::Phrase;

use super::limits::{MAX_GAMES, MAX_TURNS};
use super::{Group, Matchup, Question, Study, seating};

impl Study {
    /// Says how its fields contradict each other, if they do.
    pub(crate) fn check_consistency(&self) -> Result<(), String> {
        const MISFIT: &str = "its matchups do not fit their groups and grids";
        let require = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
        require(
            self.confidence > 0.0 && self.confidence < 1.0,
            "its confidence is not between 0 and 1",
        )?;
        let groups = self.matchups.iter().map(|matchup| matchup.group).dedup();
        require(!self.groups.is_empty() && groups.eq(0..self.groups.len()), MISFIT)?;
        let fresh = self.confirmation();
        for (number, matchup) in self.matchups.iter().enumerate() {
            let seed = if fresh.contains(&number) { self.fresh_seed() } else { self.seed };
            let (fields, fault) = match matchup {
                it if !is_in_range(it) => ("seats, games or cap on turns", "are out of range"),
                it if !is_spelled_rightly(it) => ("title, variant and options", "disagree"),
                it if it.seed != seed => ("seed", "is not the study's"),
                it if !is_in_grid(it, &self.groups[it.group]) => return Err(MISFIT.to_owned()),
                _ => continue,
            };
            return Err(format!("the {fields} of matchup {number} {fault}"));
        }
        let cases = self.cases();
        for case in &cases {
            let (first, rotations) = (case.start, &self.matchups[case.clone()]);
            if !are_rotations(rotations, &self.groups[rotations[0].group]) {
                return Err(format!(
                    "the rotations from matchup {first} on do not follow from its bots"
                ));
            }
        }
        let cells = cases.iter().map(|case| &self.matchups[case.start]);
        let mut cells = cells.map(|first| (first.group, &first.cell));
        // A search goes to and fro.
        let is_orderly =
            if self.is_search() { cells.all_unique() } else { cells.is_sorted_by(|a, b| a < b) };
        require(is_orderly, MISFIT)?;
        require(self.fits_question(cases.len()), "its matchups do not fit its command")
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
            Question::Tune(_) => cases == self.matchups.len() && !self.candidates().is_empty(),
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
