//! A figure held against the designer's own limit on it.

use ludometer_sim::study::Requirement;
use ludometer_sim::study::check::{TargetResult, Verdict};

use crate::answers::limit::{unrounded, verdict};
use crate::answers::unfinished;
use crate::stats::{Confidence, Exact, Sample, games_needed};

/// Judges by the `exact` value, if the metric has one, and otherwise by the sample's interval.
pub(crate) fn judge(
    limit: &Requirement,
    sample: &Sample,
    exact: Option<&Exact>,
    confidence: Confidence,
) -> TargetResult {
    let (metric, sampled) = (&limit.metric, sample.read(&limit.metric, confidence));
    let exact = exact.and_then(|exact| Some((exact.read(metric)?, exact.unfinished())));
    let mut result = TargetResult {
        require: limit.clone(),
        value: sample.estimate(metric, confidence),
        item: sample.tallies.as_ref().and_then(|it| it.items.extreme(metric)).map(str::to_owned),
        exact: exact.and_then(|(it, _)| Some(it.finished?.estimate)),
        verdict: Verdict::Inconclusive,
        reason: None,
        games_needed: None,
    };
    let Some((reading, share)) = exact.or(sampled.zip(Some(sample.totals.unfinished_share())))
    else {
        return result;
    };
    let range = if exact.is_some() { unrounded(limit, reading.range()) } else { reading.range() };
    result.verdict = verdict(limit, range);
    if result.verdict != Verdict::Inconclusive {
        return result;
    }
    let is_settled = |games| {
        // Twice the width leaves room for the estimate to stray.
        let reading = sample.resized(games).read(metric, confidence.widened(2.0));
        reading.is_some_and(|it| verdict(limit, it.range()) != Verdict::Inconclusive)
    };
    result.games_needed =
        exact.is_none().then(|| games_needed(sample.totals.games, is_settled)).flatten();
    if result.games_needed.is_none()
        && share > 0.0
        && verdict(limit, reading.core()) == Verdict::Inconclusive
    {
        result.reason = Some(unfinished::of_reading(metric, &reading, share));
    }
    result
}
