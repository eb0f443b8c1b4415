//! Why unfinished games leave a verdict open, in a sentence.

use ludometer_sim::study::Metric;

use super::phrases::phrase;
use crate::stats::{Bounds, Estimate, MAX_UNFINISHED, Reading, Shift};
use crate::text::{Unit, Wording};

/// A side of a comparison: its name, and the share of its games that are unfinished.
pub(super) type Side<'s> = (&'s str, f64);

/// What the unfinished games of two `sides` make of a `shift` in `metric`.
pub(super) fn of_shift(metric: &Metric, shift: &Shift, sides: [Side<'_>; 2]) -> String {
    let Wording { change, noun, .. } = Wording::of(metric);
    let shares = sides.iter().filter(|(_, share)| *share > 0.0);
    let shares =
        phrase(shares.map(|(name, share)| format!("{} of the games of {name}", percent(*share))));
    let figure = span(change, shift.with_unfinished(), shift.finished);
    let is_beyond_cap = sides.iter().any(|(_, share)| *share > MAX_UNFINISHED);
    sentence(metric, &shares, &format!("the difference is {figure} {noun}"), is_beyond_cap)
}

/// What its `share` of unfinished games makes of a `reading` of `metric`.
pub(super) fn of_reading(metric: &Metric, reading: &Reading, share: f64) -> String {
    let Wording { level, .. } = Wording::of(metric);
    let bounds = Bounds::at(reading.least.estimate).joined(Bounds::at(reading.most.estimate));
    let figure = span(level, bounds, reading.finished.unwrap_or(reading.least));
    let shares = format!("{} of the games", percent(share));
    sentence(metric, &shares, &format!("the figure is {figure}"), reading.may_be_longer)
}

fn sentence(metric: &Metric, shares: &str, effect: &str, is_beyond_cap: bool) -> String {
    if *metric == Metric::MeanPoints {
        return format!("{shares} went unfinished, and might have given any points");
    }
    let (counted, proviso) = match (!metric.is_share(), is_beyond_cap) {
        _ if metric.tally().is_some() => {
            ("counted only up to the cap", ", and they might have counted more")
        }
        (true, true) => ("counted at the cap", ", and they may last any amount longer"),
        (true, false) => ("counted at the cap", ""),
        (false, _) => ("scored all 0 or all 1", ""),
    };
    format!("{shares} went unfinished; with those {counted}, {effect}{proviso}")
}

/// `bounds` to the digits that the interval `beside` them supports.
pub(super) fn ends(unit: Unit, bounds: Bounds, beside: Estimate) -> [String; 2] {
    let decimals =
        if beside.low < beside.high { unit.decimals(beside.low, beside.high) } else { 2 };
    [bounds.low, bounds.high].map(|end| unit.fixed(end, decimals))
}

fn span(unit: Unit, bounds: Bounds, beside: Estimate) -> String {
    match ends(unit, bounds, beside) {
        [low, high] if low == high => low,
        [low, high] => format!("from {low} to {high}"),
    }
}

/// A share to two digits or more, so that a small one is not written as 0.
fn percent(share: f64) -> String {
    if share < 1e-8 {
        return "under 0.000001%".to_owned();
    }
    Unit::Percent.fixed(share, (-libm::log10(share)).ceil().max(2.0) as usize - 1)
}
