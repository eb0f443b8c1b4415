//! What a grid shows, in plain sentences.

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::Metric;

use super::bots;
use super::contrast::{Found, contrast};
use crate::document::{Text, code, strong, text};
use crate::report::case::GroupFigures;
use crate::report::source::Source;
use crate::report::terms::Measure;
use crate::report::{layout, words};
use crate::stats::{Estimate, ROUNDING};
use crate::text::Unit;

/// What each of `measures` and of the usual ones does across the grid. The first says who played.
pub(super) fn sentences(
    source: &Source,
    entry: &GroupFigures,
    measures: &[Measure],
) -> Result<Vec<Text>> {
    let usual = usual(entry);
    let measures = measures.iter().chain(&usual).unique_by(|it| &it.wording.name);
    let mut sentences = bots::best(source, entry)?;
    let names_bots = !sentences.is_empty();
    for measure in measures {
        sentences.extend(trend(source, entry, measure)?);
    }
    if sentences.is_empty() {
        let is_empty = entry.cases.iter().all(|case| case.games() == 0);
        sentences
            .push(if is_empty { "No game is stored yet." } else { "No game finished." }.into());
    }
    let bots = match words::fixed_bots(entry) {
        Some(bots) => text![" The bots are ", bots, "."],
        None if names_bots => Text::default(),
        None => {
            let all = entry.cases.iter().map(|case| words::bots(case.matchup));
            text![" The bots vary, among ", words::distinct(all), "."]
        }
    };
    sentences[0] = std::mem::take(&mut sentences[0]).and(bots);
    Ok(sentences)
}

/// The measures that sum a grid up, the chief one first.
pub(super) fn usual(entry: &GroupFigures) -> Vec<Measure> {
    // Unless different bots take turns in the seats, a seat's lead may be its bot's.
    let hides_seats = entry.cases.iter().any(|case| case.mixes_skill_with_seat());
    let is_of_seats =
        |it: &Measure| matches!(it.metric, Metric::FirstMoveAdvantage | Metric::Imbalance);
    let others = Measure::usual(&entry.figures()).into_iter();
    bots::score(entry)
        .into_iter()
        .chain(others.filter(|it| !(hides_seats && is_of_seats(it))))
        .collect()
}

/// One measure across a grid.
struct Trend<'e> {
    measure: &'e Measure,
    /// Whether every cell has an exact value, which then stands in for its sample.
    is_exact: bool,
    cells: Vec<Found<'e>>,
}

impl<'e> Trend<'e> {
    fn of(entry: &'e GroupFigures, measure: &'e Measure) -> Self {
        let cases = entry.cases.iter().filter(|case| measure.applies_to(case.figures()));
        let points = cases.map(|case| (case, case.point(&measure.metric))).collect_vec();
        let exact = points.iter().map(|&(case, it)| Some((case, Estimate::around(it.exact?, 0.0))));
        let exact: Option<Vec<_>> = exact.collect();
        let sampled =
            || points.iter().filter_map(|&(case, it)| Some((case, it.sampled?))).collect();
        Self { measure, is_exact: exact.is_some(), cells: exact.unwrap_or_else(sampled) }
    }

    fn figure(&self, (case, it): Found) -> String {
        let (unit, metric) = (self.measure.wording.level, &self.measure.metric);
        match (self.is_exact, case.leaves_open(metric)) {
            (true, _) => unit.exact(it.estimate),
            (false, false) => unit.rounded(it),
            (false, true) if metric.is_share() => {
                format!("within {}", unit.brief(it, true))
            }
            (false, true) => unit.brief(it, true),
        }
    }

    /// `figure` with the name of its unit, unless that goes without saying.
    fn quantity(&self, figure: &str) -> String {
        let Measure { metric, wording, .. } = self.measure;
        match figure {
            _ if wording.level == Unit::Percent || *metric == Metric::MeanPoints => {
                figure.to_owned()
            }
            "1" => format!("1 {}", wording.noun.trim_end_matches('s')),
            _ => format!("{figure} {}", wording.noun),
        }
    }

    fn at(&self, cell: Found) -> Text {
        text![self.quantity(&self.figure(cell)), " at ", code(layout::settings(cell.0))]
    }
}

fn trend(source: &Source, entry: &GroupFigures, measure: &Measure) -> Result<Option<Text>> {
    let (mut trend, metric) = (Trend::of(entry, measure), &measure.metric);
    let name = strong(measure.wording.heading());
    let (is, runs) = (measure.verb("is", "are"), measure.verb("runs", "run"));
    let is_open = !trend.is_exact && trend.cells.iter().any(|it| it.0.leaves_open(metric));
    let unjudged =
        text![name.clone(), " cannot be compared, since too many games went unfinished."];
    // Unfinished games might have given any points, so such a cell has not even a bound.
    trend.cells.retain(|it| !(is_open && *metric == Metric::MeanPoints && it.0.is_cut_short()));
    // A mirror match tells nothing of how its characters compare.
    let has_mirrors =
        *metric == Metric::Imbalance && trend.cells.iter().any(|it| it.0.is_mirror_match());
    trend.cells.retain(|it| !(has_mirrors && it.0.is_mirror_match()));
    let ends = trend.cells.iter().minmax_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate));
    let Some((&lowest, &highest)) = ends.into_option() else {
        return Ok(is_open.then_some(unjudged));
    };
    let [low, high] = [lowest, highest].map(|it| trend.figure(it));
    let ends = match trend.is_exact {
        true => Some([lowest, highest])
            .filter(|_| low != high && highest.1.estimate - lowest.1.estimate > ROUNDING),
        // The finished games alone do not tell which cells are the extremes.
        false => contrast(source, metric, &trend.cells)?
            .map(|it| if is_open { it } else { [lowest, highest] }),
    };
    let finding = if trend.cells.len() == 1 {
        text![format!(" {is} "), trend.at(lowest), "."]
    } else if let Some(ends) = ends {
        let ending = if trend.is_exact { ", by exact values." } else { "." };
        let [from, to] = ends.map(|it| trend.at(it));
        text![format!(" {runs} from "), from, " to ", to, ending, most_even(&trend)]
    } else if trend.is_exact {
        format!(" {is} {} in every cell, by exact values.", trend.quantity(&low)).into()
    } else if is_open {
        return Ok(Some(unjudged));
    } else {
        let range = trend.quantity(&[low, high].iter().dedup().join(" to "));
        format!(" {is} {range}, and the sample cannot tell the cells apart.").into()
    };
    Ok(Some(text![name, has_mirrors.then_some(", apart from mirror matches,"), finding]))
}

/// Where two sides are nearest to even. Among more, the lowest imbalance already names that cell.
fn most_even(trend: &Trend) -> Option<Text> {
    let is_duel = trend.measure.metric == Metric::FirstMoveAdvantage
        && trend.cells.iter().all(|it| !it.0.needs_every_score());
    let settled = trend.cells.iter().filter(|it| is_duel && !it.0.is_cut_short());
    let (mirrors, settled): (Vec<&Found>, Vec<&Found>) =
        settled.partition(|it| it.0.is_mirror_match());
    let the = if mirrors.is_empty() { "The" } else { "Apart from mirror matches, the" };
    let &(case, it) =
        settled.into_iter().min_by(|a, b| a.1.estimate.abs().total_cmp(&b.1.estimate.abs()))?;
    let figure = Unit::Points.amount(it, trend.measure.wording.noun);
    let start = format!(" {the} {}s come nearest to even at ", case.side_noun());
    Some(text![start, code(layout::settings(case)), ", where it is ", figure, "."])
}
