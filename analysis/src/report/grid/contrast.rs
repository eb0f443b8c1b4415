//! Whether the cells of a grid differ by more than chance.

use ludometer_sim::Result;
use ludometer_sim::study::Metric;

use crate::answers::compare::{is_paired, paired_gap};
use crate::report::case::Case;
use crate::report::source::Source;
use crate::stats::Estimate;

/// A cell, with one of its figures.
pub(super) type Found<'e> = (&'e Case<'e>, Estimate);

/// Two `cells` in which `metric` clearly differs, the lower first, however unfinished games would end.
///
/// It tests the two whose intervals are furthest apart. Those were picked from all the pairs, so
/// chance gets that many tries.
pub(super) fn contrast<'e>(
    source: &Source,
    metric: &Metric,
    cells: &[Found<'e>],
) -> Result<Option<[Found<'e>; 2]>> {
    let is_endless = |case: &Case| !metric.is_share() && case.is_cut_short();
    let lower = cells.iter().filter(|it| !is_endless(it.0));
    let higher = cells.iter().filter(|it| !(is_endless(it.0) && *metric == Metric::MeanPoints));
    let lower = lower.min_by(|a, b| a.1.high.total_cmp(&b.1.high));
    let higher = higher.max_by(|a, b| a.1.low.total_cmp(&b.1.low));
    let (Some(&lower), Some(&higher)) = (lower, higher) else { return Ok(None) };

    let pairs = cells.len() * (cells.len() - 1) / 2;
    let tries = if is_paired(metric) { pairs } else { cells.len() };
    Ok(is_clearly_below(source, metric, [lower, higher], tries)?.then_some([lower, higher]))
}

/// Whether `metric` is lower in the first cell than in the second, where chance has had so many `tries`.
pub(super) fn is_clearly_below(
    source: &Source,
    metric: &Metric,
    [lower, higher]: [Found<'_>; 2],
    tries: usize,
) -> Result<bool> {
    // Intervals that hold together and do not meet need no pairing, which saves reading the games.
    if source.widened(lower.1, tries).high < source.widened(higher.1, tries).low {
        return Ok(true);
    }
    let is_by_design = matches!(metric, Metric::BotScore(_))
        && (lower.0.has_nothing_to_rotate() || higher.0.has_nothing_to_rotate());
    if !is_paired(metric) || is_by_design || lower.1.estimate >= higher.1.estimate {
        return Ok(false);
    }
    // Only scores are pooled over the rotations.
    let matchups = [lower.0, higher.0].map(|case| {
        let first = case.figures().matchup;
        first..first + if metric.is_score() { case.rotations.len() } else { 1 }
    });
    let gap = paired_gap(source.folder, matchups, metric, source.confidence.shared_among(tries))?;
    Ok(gap.is_some_and(|it| it.low > 0.0))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::summary::Summary;
    use crate::testing::Played;

    /// In how many of 200 seeds the cells of a grid are said to differ in `metric`.
    fn alarms(variant: &str, vary: &str, games: u64, metric: &Metric) -> usize {
        let differs = |&seed: &u64| {
            let played = Played::grid(variant, vary, games, seed);
            let (inspector, folder) = (played.inspector(), played.folder());
            let summary = Summary::of(&inspector, folder).unwrap();
            let source = Source::new(&inspector, folder, &summary);
            let cases = source.entries[0].cases.iter();
            let cells = cases.map(|it| (it, it.point(metric).sampled.unwrap())).collect_vec();
            contrast(&source, metric, &cells).unwrap().is_some()
        };
        (0..200).filter(differs).count()
    }

    #[test]
    fn equal_cells_seldom_differ_and_shared_dice_show_a_small_gap() {
        // Every cell is fair. At 5%, over 16 of 200 would come once in 40 times.
        let noise = alarms("going-to-boston", "dice=1..6", 100, &Metric::FirstMoveAdvantage);
        assert!(noise <= 16, "{noise}");
        // One more square adds half a turn, and the cells' own intervals overlap.
        let found =
            alarms("snakes:jumps=none,finish=any", "squares=99..100", 600, &Metric::MeanTurns);
        assert!(found >= 190, "{found}");
    }
}
