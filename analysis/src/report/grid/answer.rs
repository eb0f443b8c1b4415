//! What a grid shows, in plain sentences.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use crate::document::{Text, code, strong, text};
use crate::report::case::{Case, GroupFigures};
use crate::report::layout;
use crate::report::source::Source;
use crate::report::terms::Measure;
use crate::report::words;
use crate::stats::{Estimate, MAX_UNFINISHED};
use crate::text::Unit;

/// A cell, with one of its figures.
pub(super) type Found<'e> = (&'e Case<'e>, Estimate);

/// What each of `measures` does across the grid, then who played.
pub(super) fn sentences(source: &Source, entry: &GroupFigures, measures: &[Measure]) -> Vec<Text> {
    let mut sentences: Vec<Text> =
        measures.iter().filter_map(|it| course(source, entry, it)).collect();
    if sentences.is_empty() {
        sentences.push("No game is stored yet.".into());
    }
    sentences.push(match words::fixed_bots(entry) {
        Some(bots) => text!["The bots are ", bots, "."],
        None => {
            let all = entry.cases.iter().map(|case| words::bots(case.matchup));
            text!["The bots vary, among ", words::distinct(all), "."]
        }
    });
    sentences
}

fn course(source: &Source, entry: &GroupFigures, measure: &Measure) -> Option<Text> {
    let (lowest, highest) = extremes(entry, measure)?;
    let Measure { metric, wording, .. } = measure;
    let is_rate = matches!(metric, Metric::DrawRate | Metric::UnfinishedRate);
    let is_partial =
        !is_rate && entry.cases.iter().any(|it| it.unfinished_share() > MAX_UNFINISHED);
    let name = text![
        strong(wording.heading()),
        if is_partial { ", in the finished games alone," } else { "" }
    ];
    let unit = wording.level;
    let is_named = unit == Unit::Percent || *metric == Metric::MeanPoints;
    let (is, runs) = (measure.verb("is", "are"), measure.verb("runs", "run"));
    let noun = if is_named { String::new() } else { format!(" {}", wording.noun) };
    let at = |figure: String, case| {
        let noun = if figure == "1" { noun.trim_end_matches('s') } else { &noun };
        text![figure, noun, " at ", code(layout::settings(case))]
    };
    if entry.cases.iter().filter(|it| measure.applies_to(it.figures())).count() == 1 {
        return Some(text![
            name,
            format!(" {is} "),
            at(words::value(unit, lowest.1), lowest.0),
            "."
        ]);
    }
    let sampled = entry.cases.iter().filter_map(|it| it.measured(measure).sampled).collect_vec();
    if source.differ(&sampled) {
        let [from, to] = [lowest, highest].map(|(case, it)| at(words::value(unit, it), case));
        // The lowest imbalance already names the cell, where there is that sentence.
        let is_duel = *metric == Metric::FirstMoveAdvantage
            && entry.cases.iter().all(|it| !it.needs_every_score());
        let fairest = fairest(entry).filter(|_| is_duel).map(|(case, it)| {
            let (cell, figure) =
                (code(layout::settings(case)), words::amount(Unit::Points, it, wording.noun));
            text![
                format!(" The {}s come nearest to even at ", case.side_noun()),
                cell,
                ", where it is ",
                figure,
                "."
            ]
        });
        return Some(text![
            name,
            format!(" {runs} from "),
            from,
            " to ",
            to,
            ".",
            fairest.unwrap_or_default()
        ]);
    }

    let range = [lowest, highest].map(|(_, it)| words::value(unit, it)).iter().dedup().join(" to ");
    let exact = entry.cases.iter().filter_map(|case| Some((case, case.measured(measure).exact?)));
    let ends = exact.minmax_by(|a, b| a.1.total_cmp(&b.1)).into_option();
    let ends = ends.filter(|(low, high)| unit.exact(low.1) != unit.exact(high.1));
    let exactly = ends.map(|(low, high)| {
        let [from, to] = [low, high].map(|(case, it)| at(unit.exact(it), case));
        text![measure.verb(" Its", " Their"), " exact values run from ", from, " to ", to, "."]
    });
    let ending = format!(" {is} {range}{noun}, and the sample cannot tell the cells apart.");
    Some(text![name, ending, exactly.unwrap_or_default()])
}

/// The cells where `measure` is lowest and highest.
pub(super) fn extremes<'e>(
    entry: &'e GroupFigures,
    measure: &Measure,
) -> Option<(Found<'e>, Found<'e>)> {
    let known = entry.cases.iter().filter_map(|case| Some((case, case.measured(measure).sampled?)));
    known.minmax_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate)).into_option()
}

/// The cell whose side furthest from an equal share is nearest to it, with its advantage.
pub(super) fn fairest<'e>(entry: &'e GroupFigures) -> Option<Found<'e>> {
    let imbalance =
        |case: &Case| case.point(&Metric::Imbalance).sampled.map_or(1.0, |it| it.estimate);
    let known = entry.cases.iter().filter_map(|case| Some((case, case.advantage().sampled?)));
    known.min_by(|a, b| imbalance(a.0).total_cmp(&imbalance(b.0)))
}
