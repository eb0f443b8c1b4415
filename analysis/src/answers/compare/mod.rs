//! `compare`: how each variant differs from the first, game for game.

mod tally;
mod words;

use std::collections::BTreeMap;
use std::ops::Range;

use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Question, Study};
use ludometer_sim::{Error, Result};
use serde::Serialize;

pub(super) use tally::Tally;
pub(crate) use words::Wording;

use crate::format::counted;
use crate::stats::{self, Confidence, Estimate, holm};
use crate::tables;

/// The default tolerance of scores and rates.
const SHARE_TOLERANCE: f64 = 0.005;
/// That of the mean length, as a share of the base's.
const LENGTH_TOLERANCE: f64 = 0.01;

/// How each variant differs from the first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The answer, in sentences.
    pub answer: Vec<String>,
    /// A row for each other variant and each metric that it has in common with the base.
    pub differences: Vec<Difference>,
    /// What was left out, and why.
    #[serde(skip)]
    pub(crate) caveats: Vec<String>,
}

/// One metric of one variant, less the base's. Its figures are `None` if a side finished no game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The base's matchup; the first, if it has rotations.
    pub base: usize,
    /// The other variant's.
    pub other: usize,
    /// What that variant is called.
    pub name: String,
    /// What is compared.
    pub metric: Metric,
    /// The game numbers that both sides have.
    pub pairs: u64,
    /// The base's figure over those.
    pub base_value: Option<f64>,
    /// The other's.
    pub other_value: Option<f64>,
    /// The other's less the base's.
    pub estimate: Option<f64>,
    /// The lower end of its interval.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
    /// Its p-value, with Holm's adjustment over all the rows that have one.
    pub p_adjusted: Option<f64>,
    /// The largest difference that does not matter.
    pub tolerance: Option<f64>,
    /// What to make of it.
    pub verdict: Verdict,
    /// If it is unclear, about how many games would show no difference to be equivalent.
    pub games_needed: Option<u64>,
}

/// What a difference amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The other variant's figure is above the base's.
    Higher,
    /// It is below.
    Lower,
    /// The whole interval lies within the tolerance.
    Equivalent,
    /// The games do not tell.
    Unclear,
}

/// The question that `compare` asks, with each of `tolerances` written as `METRIC=X`.
pub fn question(tolerances: &[String]) -> Result<Question> {
    let mut parsed = BTreeMap::new();
    for text in tolerances.iter().flat_map(|list| list.split(',')) {
        let (metric, tolerance) = text.split_once('=').ok_or_else(|| {
            Error::input("write each --tolerance as METRIC=X, as first_move_advantage=0.01")
        })?;
        let metric: Metric = metric.trim().parse()?;
        if parsed.insert(metric.name().to_owned(), metric.parse_tolerance(tolerance)?).is_some() {
            return Err(Error::input(format!("{metric} has two tolerances; keep one")));
        }
    }
    Ok(Question::Compare { tolerances: parsed })
}

/// Refuses a study that has nothing to compare, or that asks for what cannot be compared.
pub fn check(study: &Study) -> Result<()> {
    let cases = study.cases();
    if cases.len() < 2 {
        return Err(Error::input(
            "a comparison needs a base and another variant, as `compare mill mill:no-flying`",
        ));
    }
    let metric = Metric::FirstMoveAdvantage;
    let is_flagged = match &study.question {
        Question::Compare { tolerances } => tolerances.contains_key(metric.name()),
        _ => false,
    };
    let mut asked = cases[1..].iter().filter(|other| {
        let group = &study.groups[study.matchups[other.start].group];
        is_flagged || group.tolerances.contains_key(metric.name())
    });
    match asked.find_map(|other| different_seats(study, &cases[0], other)) {
        Some(why) => Err(Error::input(format!(
            "{metric} cannot be compared: {why}; drop its tolerance, or compare variants with the \
             same number of seats, two or more"
        ))),
        None => Ok(()),
    }
}

/// Why two cases' first-move advantages cannot be compared, if they cannot.
fn different_seats(study: &Study, base: &Range<usize>, other: &Range<usize>) -> Option<String> {
    let [own, others] = [base, other].map(|case| study.matchups[case.start].bots.len() as u64);
    let (base, other) = (label(study, base), label(study, other));
    match (own, others) {
        (1, 1) => Some(format!("{base} and {other} have one seat")),
        _ if own == others => None,
        _ => Some(format!("{base} has {} and {other} has {others}", counted(own, "seat"))),
    }
}

fn label<'s>(study: &'s Study, case: &Range<usize>) -> &'s str {
    let matchup = &study.matchups[case.start];
    let is_whole_group = study.matchups_of(matchup.group) == *case;
    if is_whole_group { &study.groups[matchup.group].label } else { &matchup.label }
}

impl Comparison {
    pub(super) fn of(folder: &Folder, tolerances: &BTreeMap<String, f64>) -> Result<Self> {
        let (study, cases) = (folder.study(), folder.study().cases());
        let (base, others) = (&cases[0], &cases[1..]);
        let sets: Vec<Vec<usize>> =
            others.iter().map(|other| base.clone().chain(other.clone()).collect()).collect();
        let seats = |case: &Range<usize>| study.matchups[case.start].bots.len();
        let mut tallies: Vec<Tally> =
            others.iter().map(|other| Tally::new(seats(base), seats(other))).collect();
        tables::for_each_window(folder, &sets, |set, window| {
            let (base, other) = window.split_at(base.len());
            tallies[set].add(base, other);
        })?;
        Ok(Self::judge(study, tolerances, &tallies))
    }

    /// Gives the verdicts, from a tally for each case but the first.
    pub(super) fn judge(
        study: &Study,
        tolerances: &BTreeMap<String, f64>,
        tallies: &[Tally],
    ) -> Self {
        let (cases, confidence) = (study.cases(), Confidence::new(study.confidence));
        let (base, mut rows, mut caveats) = (&cases[0], Vec::new(), Vec::new());
        for (other, tally) in cases[1..].iter().zip(tallies) {
            let left_out = different_seats(study, base, other);
            let own = &study.groups[study.matchups[other.start].group].tolerances;
            for metric in Metric::ALL {
                if metric != Metric::FirstMoveAdvantage || left_out.is_none() {
                    let given = tolerances.get(metric.name()).or(own.get(metric.name()));
                    rows.push(Difference::open(study, other, metric, tally, given.copied()));
                }
            }
            caveats.extend(left_out.map(|why| {
                format!(
                    "the first-move advantage is not compared, since {why}; that takes the same \
                     number of seats, two or more"
                )
            }));
            let [own, others] = [base, other].map(|case| study.matchups[case.start].games);
            caveats.extend((own != others).then(|| {
                format!(
                    "{} and the base have different numbers of games, so only the first {} are \
                     paired; give --games to even them out",
                    label(study, other),
                    counted(own.min(others), "game"),
                )
            }));
        }

        let mut tested: Vec<_> =
            rows.iter_mut().filter_map(|(row, sample)| Some((row, (*sample)?))).collect();
        let p_values: Vec<f64> = tested.iter().map(|(_, it)| it.p_value(confidence)).collect();
        for ((row, sample), p) in tested.iter_mut().zip(holm(&p_values)) {
            row.decide(*sample, p, confidence);
        }
        let differences: Vec<_> = rows.into_iter().map(|(row, _)| row).collect();
        let answer = words::sentences(study, label(study, base), &differences);
        Self { answer, differences, caveats }
    }
}

impl Difference {
    /// A row without a verdict yet, and the sample that will decide it.
    fn open(
        study: &Study,
        other: &Range<usize>,
        metric: Metric,
        tally: &Tally,
        tolerance: Option<f64>,
    ) -> (Self, Option<stats::Difference>) {
        let means = tally.means(metric);
        let (default, step) = match metric {
            Metric::MeanTurns => {
                (means.map(|[base, _]| base * LENGTH_TOLERANCE), means.map_or(1.0, |it| it[0]))
            }
            _ => (Some(SHARE_TOLERANCE), 1.0),
        };
        let row = Self {
            base: 0,
            other: other.start,
            name: label(study, other).to_owned(),
            metric,
            pairs: tally.count(),
            base_value: means.map(|[base, _]| base),
            other_value: means.map(|[_, other]| other),
            estimate: None,
            low: None,
            high: None,
            p_adjusted: None,
            tolerance: tolerance.or(default),
            verdict: Verdict::Unclear,
            games_needed: None,
        };
        (row, tally.pairs(metric).difference(step.max(1.0)))
    }

    fn decide(&mut self, sample: stats::Difference, p: f64, confidence: Confidence) {
        let Estimate { estimate, low, high } = sample.interval(confidence);
        let widest = if self.metric == Metric::MeanTurns { f64::INFINITY } else { 1.0 };
        let (low, high) = (low.max(-widest), high.min(widest));
        (self.estimate, self.low, self.high) = (Some(estimate), Some(low), Some(high));
        self.p_adjusted = Some(p);
        let tolerance = self.tolerance.unwrap_or(0.0);
        self.verdict = if -tolerance <= low && high <= tolerance {
            Verdict::Equivalent
        } else if p >= 1.0 - confidence.level() {
            self.games_needed = sample.pairs_needed(tolerance, confidence);
            Verdict::Unclear
        } else if estimate > 0.0 {
            Verdict::Higher
        } else {
            Verdict::Lower
        };
    }

    /// The difference with its interval.
    pub fn interval(&self) -> Option<Estimate> {
        Some(Estimate { estimate: self.estimate?, low: self.low?, high: self.high? })
    }
}
