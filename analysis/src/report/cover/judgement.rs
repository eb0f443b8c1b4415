//! What is wrong with a game and what is fine, in order of importance.

use itertools::Itertools;

use crate::document::{Section, Text, strong, text};

/// The worst comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Grade {
    Fine,
    /// The games do not tell.
    Open,
    Wrong,
}

/// How a game fares in one respect.
pub(super) struct Judgement {
    pub grade: Grade,
    /// How much it matters, on the scale of a score's distance from an equal share.
    pub weight: f64,
    pub words: Text,
}

impl Grade {
    pub(super) fn of(self, weight: f64, headline: &str, detail: impl Into<Text>) -> Judgement {
        let words = text![strong(format!("{headline}.")), " ", detail];
        Judgement { grade: self, weight, words }
    }
}

/// Adds a list for each grade. Faults go by their weights, and the rest stay in their order.
pub(super) fn add(section: &mut Section, all: impl Iterator<Item = Judgement>) {
    let mut by_grade = all.into_group_map_by(|it| it.grade);
    for (grade, heading) in [
        (Grade::Wrong, "What is wrong"),
        (Grade::Open, "Not settled"),
        (Grade::Fine, "What is fine"),
    ] {
        let Some(mut own) = by_grade.remove(&grade) else { continue };
        if grade == Grade::Wrong {
            own.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        }
        section.subheading(heading);
        section.list(own.into_iter().map(|it| it.words));
    }
}
