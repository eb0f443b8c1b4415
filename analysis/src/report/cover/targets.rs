//! The designer's own targets, met or missed.

use itertools::Itertools;
use ludometer_sim::study::Requirement;
use ludometer_sim::study::check::{TargetResult, Verdict};

use super::judgement::{Grade, Judgement};
use crate::answers::Answer;
use crate::answers::check::target;
use crate::document::{Section, Table, Text, strong, text};
use crate::report::case::Case;
use crate::report::source::Source;
use crate::report::terms::Measure;
use crate::report::words::row_name;
use crate::text::{Unit, Wording, left_out};

/// The most that fit on the page. Those that are missed come first.
const MAX_TARGETS: usize = 6;

type Results<'c> = [(&'c Case<'c>, TargetResult)];

/// How many of them are met; `None` without any.
pub(super) fn judgement(results: &Results) -> Option<Judgement> {
    let worst = results.iter().map(|(_, it)| it.verdict).max()?;
    let number = |is_counted: &dyn Fn(Verdict) -> bool| {
        let own = results.iter().filter(|(_, it)| is_counted(it.verdict));
        own.map(|(_, it)| it.require.to_string()).unique().count()
    };
    let (grade, headline, state) = match worst {
        Verdict::Fail => (Grade::Wrong, "The game misses its targets", "missed"),
        Verdict::Inconclusive => (Grade::Open, "The game may miss its targets", "not settled"),
        Verdict::Pass => (Grade::Fine, "The game meets its targets", "met"),
    };
    let (some, all) = (number(&|it| it == worst), number(&|_| true));
    let is = if some == 1 { "is" } else { "are" };
    Some(grade.of(f64::INFINITY, headline, format!("{some} of {all} {is} {state}.")))
}

pub(super) fn add(section: &mut Section, results: &Results, cases: &[&Case]) {
    let targets = results.iter().sorted_by_key(|(_, result)| std::cmp::Reverse(result.verdict));
    let targets = targets.map(|(_, it)| &it.require).unique_by(ToString::to_string).collect_vec();
    let mut table = Table::new(&["Target", "Result"], &["Found"]);
    for &limit in targets.iter().take(MAX_TARGETS) {
        let own = results.iter().filter(|(_, result)| result.require == *limit).collect_vec();
        let worst = own.iter().map(|(_, it)| it.verdict).max().unwrap_or(Verdict::Inconclusive);
        let at_worst = own.iter().filter(|(_, result)| result.verdict == worst).collect_vec();
        let names = at_worst.iter().map(|(case, _)| row_name(case, cases)).unique();
        let which = (at_worst.len() != cases.len()).then(|| text![": ", Text::some_of(names, 2)]);
        let result = match worst {
            Verdict::Pass => text!["Met", which],
            Verdict::Inconclusive => text!["Not settled", which],
            Verdict::Fail => text![strong("Missed"), which],
        };
        table.row([
            phrase(limit, cases).into(),
            result,
            found(limit, own.iter().map(|it| &it.1)).into(),
        ]);
    }
    section.table(table);
    section.paragraph(left_out(
        targets.len().saturating_sub(MAX_TARGETS),
        "target",
        "the study file",
    ));
}

/// Each target of each case, in its worst rotation. A check has already judged its own.
pub(super) fn judge<'c>(
    source: &Source,
    cases: &[&'c Case<'c>],
) -> Vec<(&'c Case<'c>, TargetResult)> {
    let judged = cases.iter().map(|case| case.rotations.len() * case.group.requirements.len());
    let confidence = source.confidence.shared_among(judged.sum::<usize>().max(1));
    let checked = match &source.summary.answer {
        Some(Answer::Check { ruling, .. }) => &ruling.matchups[..],
        _ => &[],
    };
    let limits =
        cases.iter().flat_map(|&case| case.group.requirements.iter().map(move |it| (case, it)));
    let worst = |(case, limit): (&'c Case<'c>, &Requirement)| {
        let results = case.rotations.iter().map(|figures| {
            let stored = checked.iter().filter(|it| it.matchup == figures.matchup);
            let stored = stored.flat_map(|it| &it.targets).find(|it| it.require == *limit);
            stored.cloned().unwrap_or_else(|| {
                target::judge(limit, &figures.sample, figures.exact_figures.as_ref(), confidence)
            })
        });
        Some((case, results.max_by_key(|result| result.verdict)?))
    };
    limits.filter_map(worst).collect()
}

fn phrase(limit: &Requirement, cases: &[&Case]) -> String {
    let figures = cases.iter().map(|case| case.figures()).collect_vec();
    let Measure { wording, .. } = Measure::new(limit.metric.clone(), &figures);
    let relation = match (limit.is_upper(), limit.allows(limit.bound)) {
        (true, true) => "at most",
        (true, false) => "below",
        (false, true) => "at least",
        (false, false) => "above",
    };
    let is_named = wording.level == Unit::Percent || wording.name.ends_with(wording.noun);
    let noun = if is_named { "" } else { wording.noun };
    format!("{} {relation} {} {noun}", wording.heading(), wording.level.exact(limit.bound))
        .trim_end()
        .to_owned()
}

/// The lowest and the highest of the figures.
fn found<'r>(limit: &Requirement, results: impl Iterator<Item = &'r TargetResult>) -> String {
    let unit = Wording::of(&limit.metric).level;
    let figures = results.filter_map(|result| match (result.exact, result.value) {
        (Some(exact), _) => Some((exact, unit.exact(exact))),
        (None, sampled) => sampled.map(|it| (it.estimate, unit.rounded(it))),
    });
    match figures.minmax_by(|a, b| a.0.total_cmp(&b.0)).into_option() {
        Some(((_, low), (_, high))) => [low, high].into_iter().dedup().join(" to "),
        None => "n/a".to_owned(),
    }
}
