//! Fixed cases, against SciPy 1.17 and statsmodels 0.15. Above each value is the Python that gave it.

use ludometer_rules::{Seat, Sides};
use ludometer_sim::study::Metric;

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
    let decisive = Totals::of_seats(&[585, 415], 0, 0);
    assert_near(ends(decisive.score(0, usual())), [0.5541910824818478, 0.6151583685756078]);

    // z = norm.ppf(0.975); d = DescrStatsW([1, 1/3, 0], weights=[40 + z*z/2, 15, 45 + z*z/2])
    // norm.interval(0.95, d.mean, d.std / d.sum_weights**0.5)
    let drawn = Totals::of_seats(&[40, 25, 20], 15, 7);
    let finished = drawn.read_score(Scorer::Seat(0), usual()).and_then(|it| it.finished);
    assert_near(ends(finished), [0.36254621738988624, 0.5411531324308123]);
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
        pairs.add(
            Term { part: x * base, whole: base },
            Term { part: y * other, whole: other },
            1.0,
        );
    }
    pairs.difference(1.0).unwrap()
}

#[test]
fn students_distribution_is_right_for_few_degrees_and_many() {
    // t.isf(0.025, [1, 4, 769, 1001, 1e6])
    let expected = [
        12.706204736174705,
        2.7764451051977943,
        1.9630536411136303,
        1.96233670528088,
        1.9599663568141072,
    ];
    assert_near([1.0, 4.0, 769.0, 1001.0, 1e6].map(|freedom| usual().t(freedom)), expected);
    // 2 * t.sf(2.5, [3, 5000])
    let p_values = [3.0, 5000.0].map(|freedom| confidence::p_value(2.5, freedom));
    assert_near(p_values, [0.08770664700806556, 0.01245111619972114]);
}

fn mean_of(lengths: impl Iterator<Item = u32>, max_turns: u32) -> [f64; 2] {
    let sides = Sides::of_seats(1);
    let mut sums = Accumulator::new(sides);
    lengths.for_each(|turns| sums.add(0, sides.win(Seat::FIRST).into(), turns, 0));
    ends(sums.sample(max_turns).read(&Metric::MeanTurns, usual()).and_then(|it| it.finished))
}

#[test]
fn a_mean_length_has_students_interval_stretched_towards_its_tail() {
    // q = t.ppf(0.975, n - 1); k = (2*q*q + 1) / (6 * n**0.5 * q); g = skew(v); cv = v.std(ddof=1) / v.mean()
    // v.mean() + q * sem(v) * array([-exp(k * max(0, -g)), exp(k * max(g, 3 * cv))])
    // v = x; v = 1 + (i[:40]**3 % 97)**2 // 100; v = 100 - i[:30]**2 // 20
    assert_near(
        mean_of(lengths().map(|(_, x, _)| x as u32), 999),
        [12.219362801947337, 13.856766292216026],
    );
    assert_near(
        mean_of((0..40u32).map(|i| 1 + (i.pow(3) % 97).pow(2) / 100), 999),
        [16.880509714713877, 35.71643762404636],
    );
    assert_near(
        mean_of((0..30).map(|i| 100 - i * i / 20), 999),
        [80.66409054609856, 91.32249857052057],
    );
}

#[test]
fn a_mean_length_stays_from_the_shortest_game_to_the_cap() {
    assert_eq!(mean_of([3, 4, 900].into_iter(), 1000), [3.0, 1000.0]);
    assert_eq!(mean_of([7].into_iter(), 50), [7.0, 50.0]);
}

#[test]
fn finished_pairs_have_the_paired_t_test() {
    let found = difference(|_| [true, true]);
    // r = ttest_1samp(y - x, 0); r.confidence_interval(), r.pvalue
    assert_near(ends(Some(found.interval(usual()))), [-0.04761048359889786, 0.5676104835988979]);
    assert_near([found.p_value(usual())], [0.09713791550052174]);
}

#[test]
fn a_pair_counts_though_one_side_is_unfinished() {
    let found = difference(|i| [i % 7 != 0, i % 4 != 1]);
    // fx, fy = i % 7 != 0, i % 4 != 1; u = lambda v, f: f * (v - v[f].mean()) * 200 / f.sum()
    // e, se = y[fy].mean() - x[fx].mean(), sem(u(y, fy) - u(x, fx))
    // t.interval(0.95, 199, e, se); 2 * t.sf(abs(e) / se, 199)
    assert_near(ends(Some(found.interval(usual()))), [-0.3160860513183167, 1.0176065191545738]);
    assert_near([found.p_value(usual())], [0.3008797336335357]);
}

#[test]
fn pairs_that_never_differ_leave_three_in_n() {
    let mut pairs = Pairs::default();
    for i in 0..1000 {
        let term = Term { part: f64::from(i % 3) / 3.0, whole: 1.0 };
        pairs.add(term, term, 1.0);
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

fn fit<const SEATS: usize>(players: usize, results: &[([usize; SEATS], [f64; SEATS])]) -> Ratings {
    let seating = |(players, points): &([_; SEATS], [_; SEATS])| Seating {
        players: players.to_vec(),
        scores: points.to_vec(),
    };
    Ratings::fit(players, SEATS, &results.iter().map(seating).collect::<Vec<_>>())
}

#[test]
fn ratings_are_a_multinomial_regression() {
    let elo = |fit: &Ratings, player| {
        fit.gap(player, 0, usual())
            .and_then(Elo::bounded)
            .map(|it| [it.estimate, it.low, it.high])
            .unwrap()
    };
    // X has a row for each seat of each seating, and marks its player, its seat and its seating.
    // fit = GLM(points + 1/n**2, X, Poisson()).fit(); c_[fit.params, fit.conf_int()] * 400 / log(10)
    let duel = fit(
        3,
        &[
            ([0, 1], [40.5, 59.5]),
            ([1, 0], [80.0, 20.0]),
            ([0, 2], [10.0, 90.0]),
            ([2, 0], [99.0, 1.0]),
            ([1, 2], [31.0, 69.0]),
            ([2, 1], [88.0, 12.0]),
        ],
    );
    assert_near(elo(&duel, 0), [0.0; 3]);
    assert_near(elo(&duel, 1), [178.17734544704513, 127.99384451463365, 228.3608463794566]);
    assert_near(elo(&duel, 2), [446.09690900014556, 381.3947833410674, 510.79903465922376]);
    let table = fit(
        2,
        &[
            ([0, 1, 1], [20.0, 45.0, 35.0]),
            ([1, 0, 1], [55.0, 12.0, 33.0]),
            ([1, 1, 0], [52.0, 40.0, 8.0]),
        ],
    );
    assert_near(elo(&table, 1), [208.02369967240304, 149.82078803001278, 266.2266113147933]);
}

/// Which ends the second player's lead over the first has.
fn has_ends(fit: &Ratings) -> [bool; 2] {
    fit.gap(1, 0, usual()).map(|it| [it.low.is_some(), it.high.is_some()]).unwrap()
}

#[test]
fn a_bound_that_the_games_do_not_give_is_missing() {
    let duel =
        |second: [f64; 2], first: [f64; 2]| has_ends(&fit(2, &[([0, 1], second), ([1, 0], first)]));
    assert_eq!(duel([1.0, 9.0], [9.0, 1.0]), [true, true]);
    assert_eq!(duel([0.0, 9.0], [9.0, 0.0]), [true, false]);
    assert_eq!(duel([9.0, 0.0], [0.0, 9.0]), [false, true]);
    // A sweep from one seat may be any mix of skill and seat that leaves the other as it is.
    assert_eq!(duel([4.0, 5.0], [9.0, 0.0]), [true, false]);
    assert_eq!(duel([9.0, 0.0], [9.0, 0.0]), [false, false]);
    // One seat alone cannot tell skill from seat.
    assert_eq!(duel([4.0, 5.0], [0.0, 0.0]), [false, false]);

    // A third player, who lost to neither outright, bounds a sweep between the two.
    let linked = [[0, 2], [2, 0], [1, 2], [2, 1]].map(|players| (players, [4.0, 5.0]));
    let swept = [([0, 1], [0.0, 9.0]), ([1, 0], [9.0, 0.0])];
    assert_eq!(has_ends(&fit(3, &[&linked[..], &swept].concat())), [true, true]);
}

#[test]
fn a_chain_of_clean_sweeps_has_finite_lower_bounds() {
    let pairs = (0..32).flat_map(|high| (0..high).map(move |low| (low, high)));
    let sweeps =
        pairs.flat_map(|(low, high)| [([low, high], [0.0, 1e12]), ([high, low], [1e12, 0.0])]);
    let fit = self::fit(32, &sweeps.collect::<Vec<_>>());
    for player in 1..32 {
        let gap = fit.gap(player, player - 1, usual()).unwrap();
        assert!(gap.is_positive() && gap.estimate < 6000.0 && gap.high.is_none(), "{gap:?}");
    }
}

#[test]
fn a_player_without_a_link_to_the_first_has_no_rating() {
    let fit = self::fit(4, &[([0, 1], [3.0, 7.0]), ([2, 3], [4.0, 6.0])]);
    assert_eq!([1, 2, 3].map(|player| fit.gap(player, 0, usual()).is_some()), [true, false, false]);
}
