//! Intervals for figures from 0 to 1.

use ludometer_sim::study::Estimate;

use super::Confidence;

/// A share of `trials`, with Wilson's interval; `None` without trials.
pub(crate) fn rate(hits: u64, trials: u64, confidence: Confidence) -> Option<Estimate> {
    (trials > 0).then(|| wilson(hits as f64 / trials as f64, trials as f64, confidence))
}

/// Wilson's interval for a `share` of `n` trials.
pub(super) fn wilson(share: f64, n: f64, confidence: Confidence) -> Estimate {
    let z = confidence.z();
    let centre = (share + z * z / (2.0 * n)) / (1.0 + z * z / n);
    let margin = z * (share * (1.0 - share) / n + z * z / (4.0 * n * n)).sqrt() / (1.0 + z * z / n);
    for_share(share, Estimate::around(centre, margin))
}

/// `interval`, kept within 0 to 1 and made to hold `share`, which becomes the estimate.
pub(super) fn for_share(share: f64, interval: Estimate) -> Estimate {
    let (low, high) = (interval.low.clamp(0.0, share), interval.high.clamp(share, 1.0));
    Estimate { estimate: share, low, high }
}
