//! Whether some games bear out the exact answer of random play.

use itertools::{Itertools, izip};
use ludometer_sim::solver::RandomPlay;

use super::Sample;

/// By Chernoff's bound, a count refutes its true chance less often than 2e⁻³⁵, or once in 10¹⁴.
/// So 10,000 matchups of 1,000 lengths each raise a false alarm less than once in 10⁷ studies.
const REFUTING_SURPRISE: f64 = 35.0;
/// Far more than the solver's rounding, and the tail of lengths that it leaves out.
const SLACK: f64 = 1e-7;

/// A count of the games that `exact` cannot account for, in words.
pub(crate) fn refutation(
    exact: &RandomPlay,
    Sample { totals, lengths, .. }: &Sample,
) -> Option<String> {
    let games = totals.games;
    let test = |count: u64, chance: f64, what: &dyn Fn() -> String| {
        (surprise(count, games, chance) > REFUTING_SURPRISE).then(|| {
            let expected = chance * games as f64;
            format!("{count} of {games} {}, where it expects {expected:.0}", what())
        })
    };
    let by_wins = izip!(1.., &totals.wins, &exact.wins).find_map(|(seat, &wins, &chance)| {
        test(wins, chance, &|| format!("were won by seat {seat}"))
    });
    let by_length = || {
        let (mut exact_lengths, mut count, mut chance) = (exact.lengths.iter(), 0, 0.0);
        // The shares differ most either just before a length that occurs, or at it.
        let steps =
            lengths.as_ref()?.counts().flat_map(|(turns, games)| [(turns, 0), (turns + 1, games)]);
        steps.into_grouping_map().sum().into_iter().sorted().find_map(|(turns, games)| {
            let shorter = exact_lengths.take_while_ref(|it| it.turns < turns);
            chance += shorter.map(|it| it.chance).sum::<f64>();
            count += games;
            test(count, chance, &|| format!("ended in fewer than {turns} turns"))
        })
    };
    let unwon = (totals.draws + totals.losses, exact.draws + exact.losses);
    by_wins
        .or_else(|| test(unwon.0, unwon.1, &|| "were drawn or lost".to_owned()))
        .or_else(|| test(totals.unfinished, exact.unfinished, &|| "were unfinished".to_owned()))
        .or_else(by_length)
}

/// The games times the Kullback–Leibler divergence of the share `count / games` from `chance`.
fn surprise(count: u64, games: u64, chance: f64) -> f64 {
    let share = count as f64 / games.max(1) as f64;
    let nearest = share.clamp(chance - SLACK, chance + SLACK);
    let term = |seen: f64, due: f64| if seen > 0.0 { seen * (seen / due).ln() } else { 0.0 };
    games as f64 * (term(share, nearest) + term(1.0 - share, 1.0 - nearest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_count_far_beyond_chance_refutes() {
        let refutes = |count, games, chance| surprise(count, games, chance) > REFUTING_SURPRISE;
        assert!(refutes(5, 10, 1.0) && refutes(5, 10, 0.0));
        // Nine standard deviations, and eight.
        assert!(refutes(504_500, 1_000_000, 0.5) && !refutes(504_000, 1_000_000, 0.5));
        assert!(!refutes(0, 0, 0.5) && !refutes(10, 10, 0.5) && !refutes(1, 10, 1e-12));
        assert!(!refutes(1 << 40, 1 << 40, 1.0 - 1e-10) && !refutes(9, 9, 1.0 + 1e-12));
    }
}
