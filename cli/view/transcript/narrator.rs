//! A game in words, which the text and the page share.

use itertools::Itertools;
use ludometer_analysis::text::{capitalised, outcome, visible};
use ludometer_rules::{Points, Seat, Sides};
use ludometer_sim::replay::Action;
use ludometer_sim::study::Matchup;
use ludometer_sim::{Follower, Row};

/// Tells a run of dice, or of moves, at once: `seat 1: rolls 6, 0-1, rolls 3 2`.
pub(super) struct Narrator {
    pub(super) follower: Option<Box<dyn Follower>>,
    /// Who made the line's last step, and its verb; `None` between lines.
    last_step: Option<(Seat, &'static str)>,
}

impl Narrator {
    pub(super) fn new(follower: Option<Box<dyn Follower>>) -> Self {
        Self { follower, last_step: None }
    }

    pub(super) fn is_in_line(&self) -> bool {
        self.last_step.is_some()
    }

    pub(super) fn end_line(&mut self) {
        self.last_step = None;
    }

    /// The words that a step adds to the line.
    pub(super) fn step(&mut self, seat: Seat, action: Action<'_>) -> String {
        match action {
            Action::Move { notation, .. } => self.tell(seat, "", notation),
            // The remark says it all.
            Action::Roll(_) if !self.is_in_line() && self.is_formality() => format!("seat {seat}"),
            Action::Roll(face) => self.tell(seat, "rolls ", &face.to_string()),
        }
    }

    /// What the title adds to them. It is asked apart, so that a step in which it fails is still told.
    pub(super) fn remark(&mut self, seat: Seat, action: Action<'_>) -> String {
        let remark = self.follower.as_mut().and_then(|follower| follower.step(action));
        remark.map_or_else(String::new, |remark| {
            self.last_step = Some((seat, ":"));
            format!(": {}", visible(&remark))
        })
    }

    fn is_formality(&self) -> bool {
        self.follower.as_ref().is_some_and(|follower| follower.is_formality())
    }

    /// The words for `seat`'s doing something to an `object`. The `verb` ends with a space.
    pub(super) fn tell(&mut self, seat: Seat, verb: &'static str, object: &str) -> String {
        let lead = match self.last_step.replace((seat, verb)) {
            None => format!("seat {seat}: {verb}"),
            Some(last) if last == (seat, verb) => " ".to_owned(),
            Some((last_seat, _)) if last_seat == seat => format!(", {verb}"),
            Some(_) => format!("; seat {seat}: {verb}"),
        };
        lead + &visible(object)
    }
}

/// What the matchup is called, and what else makes its games the ones that they are.
pub(super) fn heading(matchup: &Matchup) -> (&str, String) {
    let Matchup { label, seed, start, .. } = matchup;
    let position = start.position.iter().map(|position| format!(", from {position}"));
    let after = start.after.iter().map(|moves| format!(", after {moves}"));
    let (bots, start) = (matchup.bots_by_side(), position.chain(after).join(""));
    (label, format!("{bots}, seed {seed}{start}"))
}

/// The result, then any points, then who started if that was not seat 1.
pub(super) fn ending(row: Row, points: Option<Points>, sides: Sides) -> String {
    let result = capitalised(outcome(row.end(), row.ending.winners(), sides, row.turns)) + ".";
    // Nothing is rounded away, since the last digit may be what decided the game. `Debug` gives a
    // vast number an exponent, and adding 0 takes the sign from -0.
    let in_full = |points: &f64| format!("{:?}", points + 0.0).trim_end_matches(".0").to_owned();
    let points = points.map(|points| {
        let by_seat = if points.len() > 1 { " by seat" } else { "" };
        format!("Points{by_seat}: {}.", points.iter().map(in_full).join(", "))
    });
    let starter = (row.starter != Seat::FIRST).then(|| format!("Seat {} started.", row.starter));
    [result].into_iter().chain(points).chain(starter).join(" ")
}
