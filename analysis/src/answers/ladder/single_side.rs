//! The ladder of a single side, whose bots never meet. Their win rates rank them, or else their points.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use super::words::{NO_CLEAR_LEAD, UNRANKED};
use crate::answers::phrases::phrase;
use crate::figures::Figures;
use crate::stats::{Confidence, Shift};
use crate::text::Wording;

pub(super) const WIN_RATE: Metric = Metric::Score(0);
pub(super) const POINTS: Metric = Metric::MeanPoints;

/// The figures that may tell the bots apart, the chief one first.
pub(crate) fn measures(figures: &[Figures]) -> Vec<Metric> {
    let has_win_rate = figures.iter().any(|it| it.totals.has_win_rate());
    let has_points = figures.iter().any(|it| it.points.is_some());
    has_win_rate.then_some(WIN_RATE).into_iter().chain(has_points.then_some(POINTS)).collect()
}

/// The bots with the most and the least of one measure.
struct Gap<'a> {
    measure: Metric,
    top: &'a Figures,
    bottom: &'a Figures,
}

impl Gap<'_> {
    /// How far the top bot is above `other`.
    fn over(&self, other: &Figures, confidence: Confidence) -> Option<Shift> {
        Shift::of_samples(&self.measure, [&other.sample, &self.top.sample], confidence)
    }

    /// Whether it is surely above, whatever becomes of the unfinished games.
    fn is_clear_of(&self, other: &Figures, confidence: Confidence) -> bool {
        self.over(other, confidence).is_some_and(|it| it.range().low > 0.0)
    }

    fn name(&self) -> String {
        Wording::among(&self.measure, self.top.sides()).name
    }

    fn figures(&self) -> [String; 2] {
        let unit = Wording::of(&self.measure).level;
        [self.top, self.bottom].map(|it| unit.with_interval(it.metric(&self.measure)))
    }
}

/// How each bot fares alone, in a matchup of its own.
pub(super) struct Records<'a> {
    figures: &'a [Figures],
    gaps: Vec<Gap<'a>>,
    confidence: Confidence,
    /// The ends of each gap were picked from all the pairs, so chance gets that many tries.
    strict: Confidence,
}

impl<'a> Records<'a> {
    pub(super) fn of(figures: &'a [Figures], confidence: Confidence) -> Self {
        let measures = measures(figures);
        let tries = measures.len() * figures.len() * (figures.len() - 1) / 2;
        let gap = |measure: &Metric| {
            let measured = figures
                .iter()
                .filter(|it| it.read(measure).is_some_and(|it| it.finished.is_some()));
            let (bottom, top) = measured
                .minmax_by_key(|it| (value(it, measure), value(it, &POINTS)))
                .into_option()?;
            Some(Gap { measure: measure.clone(), top, bottom })
        };
        let gaps = measures.iter().filter_map(gap).collect();
        Self { figures, gaps, confidence, strict: confidence.shared_among(tries) }
    }

    /// The first gap that chance does not explain.
    fn deciding(&self) -> Option<&Gap<'a>> {
        self.gaps.iter().find(|gap| gap.is_clear_of(gap.bottom, self.strict))
    }

    pub(super) fn skill_counts(&self) -> bool {
        self.deciding().is_some()
    }

    /// What a bot with these games is ranked by, and what breaks a tie.
    pub(super) fn skill(&self, own: &Figures) -> [f64; 2] {
        [value(own, self.deciding().map_or(&WIN_RATE, |gap| &gap.measure)), value(own, &POINTS)]
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let Some(gap) = self.deciding() else { return vec![self.undecided()] };
        let (strongest, weakest) = (&gap.top.bot_labels[0], &gap.bottom.bot_labels[0]);
        let (measure, [most, least]) = (gap.name(), gap.figures());
        let verdict = format!(
            "Skill counts: {strongest} has the highest {measure}, {most}, against {least} for {weakest}."
        );
        let by_points = (gap.measure != self.gaps[0].measure)
            .then(|| "The win rates could not be told apart, so points rank the bots.".to_owned());
        let others = self.figures.iter().filter(|it| it.matchup != gap.top.matchup);
        let close = others.filter(|it| !gap.is_clear_of(it, self.confidence));
        let close = phrase(close.map(|it| &it.bot_labels[0]));
        let close = (!close.is_empty())
            .then(|| format!("By its {measure}, {strongest} could not be told from {close}."));
        [verdict].into_iter().chain(by_points).chain(close).collect()
    }

    fn undecided(&self) -> String {
        let seems_clear = |gap: &Gap<'_>| {
            gap.over(gap.bottom, self.strict).is_some_and(|it| it.finished.low > 0.0)
        };
        if self.gaps.iter().any(seems_clear) || self.figures.iter().any(Figures::is_cut_short) {
            return UNRANKED.to_owned();
        }
        if self.gaps.is_empty() {
            let is_plain_win = |it: &Figures| it.totals.games > 0 && it.points.is_none();
            return match self.figures.iter().all(is_plain_win) {
                true => {
                    "Every bot wins every game, and there are no points, so nothing ranks the bots."
                }
                false => "There are too few games to rank the bots.",
            }
            .to_owned();
        }
        format!("{NO_CLEAR_LEAD}.")
    }
}

fn value(figures: &Figures, measure: &Metric) -> f64 {
    figures.metric(measure).map_or(f64::MIN, |it| it.estimate)
}

#[cfg(test)]
mod tests {
    use ludometer_rules::{Ending, Seat};
    use xxhash_rust::xxh3::xxh3_64_with_seed;

    use super::*;
    use crate::stats::Totals;
    use crate::testing::Played;

    /// In how many of 1,000 seeds skill is said to count, for bots that win with these `chances`.
    fn verdicts(chances: &[f64]) -> usize {
        const GAMES: u64 = 200;
        let played = Played::new(&["snakes:players=1"], 1, 1000);
        let solo = Figures::of_all(&played.inspector(), played.folder()).unwrap().remove(0);
        let counts_skill = |&seed: &u64| {
            let of_bot = |(&chance, bot): (&f64, u64)| {
                let is_won = |game: &u64| {
                    (xxh3_64_with_seed(&game.to_le_bytes(), seed) as f64) < chance * u64::MAX as f64
                };
                let wins = (bot * GAMES..(bot + 1) * GAMES).filter(is_won).count() as u64;
                let endings = [(solo.sides().win(Seat::FIRST), wins), (Ending::LOSS, GAMES - wins)];
                let mut own = solo.clone();
                own.totals =
                    Totals::of(solo.sides(), endings.map(|(it, games)| (it.into(), games)));
                own.sample.totals = own.totals.clone();
                own
            };
            let figures = chances.iter().zip(0..).map(of_bot).collect_vec();
            Records::of(&figures, Confidence::new(0.95)).skill_counts()
        };
        (0..1000).filter(counts_skill).count()
    }

    #[test]
    fn equal_bots_are_seldom_ranked_and_unequal_ones_nearly_always() {
        let found = [&[0.5; 2][..], &[0.1; 5], &[0.4, 0.4, 0.65]].map(verdicts);
        assert!((30..=70).contains(&found[0]) && found[1] <= 60 && found[2] >= 990, "{found:?}");
    }
}
