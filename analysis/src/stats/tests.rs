//! Fixed cases, against SciPy 1.17 and statsmodels 0.15. Above each value is the Python that gave it.

use super::*;

fn usual() -> Confidence {
    Confidence::new(0.95)
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-8 * b.abs().max(1.0);
    assert!(found.iter().zip(&expected).all(is_near), "{found:?} is not {expected:?}");
}

fn ends(figure: Option<Estimate>) -> [f64; 2] {
    figure.map(|it| [it.low, it.high]).unwrap()
}

#[test]
fn rates_have_wilsons_interval() {
    // proportion_confint(hits, trials, 1 - level, "wilson")
    for (hits, trials, level, expected) in [
        (127, 1000, 0.95, [0.10778000925843848, 0.14907475257178568]),
        (0, 50, 0.95, [0.0, 0.07134759913335874]),
        (19, 20, 0.99, [0.6817028880857628, 0.9941022509253589]),
    ] {
        assert_near(ends(rate(hits, trials, Confidence::new(level))), expected);
    }
}

#[test]
fn scores_have_the_padded_interval() {
    // proportion_confint(585, 1000, 0.05, "agresti_coull")
    let decisive = Totals { games: 1000, wins: vec![585, 415], ..Totals::default() };
    assert_near(ends(decisive.score(0, usual())), [0.5541910824818478, 0.6151583685756078]);

    // z = norm.ppf(0.975); d = DescrStatsW([1, 1/3, 0], weights=[40 + z*z/2, 15, 45 + z*z/2])
    // norm.interval(0.95, d.mean, d.std / d.sum_weights**0.5)
    let wins = vec![40, 25, 20];
    let drawn = Totals { games: 107, wins, draws: 15, unfinished: 7, ..Totals::default() };
    assert_near(ends(drawn.score(0, usual())), [0.36254621738988624, 0.5411531324308123]);
}

/// `i = arange(200); x = 5 + i*i % 17; y = x + i % 5 - i % 3 * 2 + (i % 4 == 0)`
fn lengths() -> impl Iterator<Item = (i32, f64, f64)> {
    (0..200).map(|i| {
        let x = 5 + i * i % 17;
        (i, x.into(), (x + i % 5 - i % 3 * 2 + i32::from(i % 4 == 0)).into())
    })
}

/// The difference of the lengths above, where `finish` says which sides of pair `i` finished.
fn difference(finish: impl Fn(i32) -> [bool; 2]) -> PairedDifference {
    let mut pairs = Pairs::default();
    for (i, x, y) in lengths() {
        let [base, other] = finish(i).map(f64::from);
        pairs.add(Term { part: x * base, whole: base }, Term { part: y * other, whole: other });
    }
    pairs.difference(1.0).unwrap()
}

#[test]
fn a_mean_has_the_normal_interval() {
    let mean_length = lengths().map(|(_, x, _)| x).sum::<f64>() / 200.0;
    let length_squares = lengths().map(|(_, x, _)| (x - mean_length).powi(2)).sum();
    let totals =
        Totals { games: 200, wins: vec![200], mean_length, length_squares, ..Totals::default() };
    // zconfint(x)
    assert_near(ends(totals.mean_turns(99, usual())), [12.224171104562107, 13.795828895437893]);
}

#[test]
fn finished_pairs_have_the_paired_z_test() {
    let found = difference(|_| [true, true]);
    // zconfint(y - x); ztest(y - x)[1]
    assert_near(ends(Some(found.interval(usual()))), [-0.04573973390958147, 0.5657397339095815]);
    assert_near([found.p_value(usual())], [0.0955648194419667]);
}

#[test]
fn a_pair_counts_though_one_side_is_unfinished() {
    let found = difference(|i| [i % 7 != 0, i % 4 != 1]);
    // fx, fy = i % 7 != 0, i % 4 != 1; u = lambda v, f: f * (v - v[f].mean()) * 200 / f.sum()
    // e, se = y[fy].mean() - x[fx].mean(), sem(u(y, fy) - u(x, fx))
    // norm.interval(0.95, e, se); 2 * norm.sf(abs(e) / se)
    assert_near(ends(Some(found.interval(usual()))), [-0.31203058979329745, 1.0135510576295546]);
    assert_near([found.p_value(usual())], [0.2996210176815107]);
}

#[test]
fn pairs_that_never_differ_leave_three_in_n() {
    let mut pairs = Pairs::default();
    for i in 0..1000 {
        let term = Term { part: f64::from(i % 3) / 3.0, whole: 1.0 };
        pairs.add(term, term);
    }
    let found = pairs.difference(1.0).unwrap();
    // -log(0.05) / 1000
    assert_near(ends(Some(found.interval(usual()))), [-0.002995732273553991, 0.002995732273553991]);
    assert_near([found.p_value(usual())], [1.0]);
    assert_eq!(found.pairs_needed(0.001, usual()), Some(3000));
}

#[test]
fn several_tests_are_adjusted() {
    // multipletests([0.01, 0.04, 0.03, 0.005, 0.6, 0.7], method="holm")[1]
    let adjusted = holm(&[0.01, 0.04, 0.03, 0.005, 0.6, 0.7]);
    assert_near(adjusted.try_into().unwrap(), [0.05, 0.12, 0.12, 0.03, 1.0, 1.0]);
    // norm.isf(0.05 / 12 / 2)
    assert_near([usual().shared_among(12).z()], [2.8652602385321337]);
}

fn fit(players: usize, seats: usize, games: f64, results: &[(usize, usize, f64)]) -> Ratings {
    let meeting = |&(player, table, points)| Meeting { player, table, points, games };
    Ratings::fit(players, seats, &results.iter().map(meeting).collect::<Vec<_>>())
}

#[test]
fn ratings_are_a_logistic_regression() {
    let elo = |fit: &Ratings, player| {
        fit.gap(player, 0, usual()).map(|it| [it.estimate, it.low, it.high]).unwrap()
    };
    // fit = GLM(c_[w + 1/n, 100 - w + 1 - 1/n], X, Binomial(), offset=full(len(w), -log(n - 1))).fit()
    // c_[fit.params, fit.conf_int()] * 400 / log(10)
    // n = 2; X = [[-1, 0], [0, -1], [1, -1]]; w = array([30.5, 0, 21])
    let duel = fit(3, 2, 100.0, &[(0, 1, 30.5), (0, 2, 0.0), (1, 2, 21.0)]);
    assert_near(elo(&duel, 0), [0.0; 3]);
    assert_near(elo(&duel, 1), [188.7608530405838, 117.8214242736903, 259.7002818074774]);
    assert_near(elo(&duel, 2), [479.1610042265962, 386.6542703382678, 571.6677381149246]);
    // n = 4; X = [[-1], [1]]; w = array([12, 55])
    let table = fit(2, 4, 100.0, &[(0, 1, 12.0), (1, 0, 55.0)]);
    assert_near(elo(&table, 1), [204.11165735038742, 145.51274460220148, 262.7105700985734]);
}

#[test]
fn a_chain_of_clean_sweeps_has_finite_ratings() {
    let sweeps: Vec<_> =
        (0..32).flat_map(|high| (0..high).map(move |low| (low, high, 0.0))).collect();
    let fit = self::fit(32, 2, 1e12, &sweeps);
    for player in 1..32 {
        let gap = fit.gap(player, player - 1, usual()).unwrap();
        assert!(0.0 < gap.low && gap.low < gap.high && gap.high < 6000.0, "{gap:?}");
    }
}

#[test]
fn a_player_without_a_link_to_the_first_has_no_rating() {
    let fit = self::fit(4, 2, 10.0, &[(0, 1, 3.0), (2, 3, 4.0)]);
    assert_eq!([1, 2, 3].map(|player| fit.gap(player, 0, usual()).is_some()), [true, false, false]);
}
