//! Searches of made-up games, whose figures are formulas with noise.

use super::*;
use crate::driver::tune::Figure;
use crate::driver::tune::race::{self, Candidate};
use crate::study::{Axis, Estimate, Metric, Requirement, Target};

const BUDGET: u64 = 100_000;

fn numbers(first: i64, last: i64, current: i64) -> Axis {
    axis((first..=last).map(|it| it.to_string()).collect(), &current.to_string())
}

fn axis(values: Vec<String>, current: &str) -> Axis {
    Axis { key: String::new(), label: String::new(), values, current: Some(current.to_owned()) }
}

fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + (-odds).exp())
}

/// What a made-up game gives for each cell: a metric, and the true values of its parts.
type Truth = Vec<(usize, Metric, Vec<f64>)>;

struct Outcome {
    /// The values of the candidate that the race chooses.
    values: Vec<String>,
    /// Its true miss.
    miss: f64,
    tried: usize,
}

/// Every candidate has noise of its own, which is harder than sharing the dice.
fn search(axes: &[Axis], aim: &Aim, seed: u64, game: impl Fn(&[f64]) -> Option<Truth>) -> Outcome {
    let (space, mut chance) = (Space::of(axes.iter()), Stream::new(seed, 7));
    let values = |places: &[usize]| {
        axes.iter().zip(places).map(|(axis, &place)| axis.values[place].clone()).collect_vec()
    };
    let mut judge = |places: &[usize], error: f64| {
        let numbers = values(places).into_iter().zip(places);
        let truth =
            game(&numbers.map(|(it, &place)| it.parse().unwrap_or(place as f64)).collect_vec())?;
        let mut noise =
            || (0..12).map(|_| f64::from(chance.bits()) / 2f64.powi(32)).sum::<f64>() - 6.0;
        let figures = truth.into_iter().map(|(cell, metric, parts)| {
            let name =
                |item: usize| Metric::Item { name: String::new(), item: format!("{item:02}") };
            let noisy = parts.into_iter().map(|it| (it + error * noise()).clamp(0.0, 1.0));
            Figure { cell, metric, parts: (0..).map(name).zip(noisy).collect() }
        });
        let figures = figures.collect_vec();
        let of = |metric: Metric| {
            figures.iter().filter(move |it| it.metric == metric).map(Figure::value)
        };
        let miss = of(aim.target.metric.clone())
            .map(|it| (it - aim.target.value).abs())
            .fold(0.0, f64::max);
        let meets_limits =
            aim.limits.iter().all(|it| of(it.metric.clone()).all(|value| it.allows(value)));
        let (miss, margin) = (Some(Estimate::around(miss, 4.0 * error)), 2.0 * error);
        Some(Standing {
            miss,
            margin,
            meets_limits,
            may_meet_limits: meets_limits,
            figures,
            ..Standing::default()
        })
    };
    let mut tried = BTreeMap::new();
    let mut try_out = |all: &[Vec<usize>], games: u64| {
        let standings = all.iter().map(|it| judge(it, error(games))).collect_vec();
        tried.extend(all.iter().cloned().zip(standings.iter().map(|it| (games, it.clone()))));
        Ok(standings)
    };
    let (most, start) = (usual_candidates(axes.len()), space.starts().next().unwrap());
    Search::new(&space, aim, most, BUDGET, seed, &mut try_out).run(start).unwrap();
    assert!(tried.len() <= most);

    let candidates = tried.iter().enumerate().map(|(place, (places, (games, standing)))| {
        let change = space.change(&space.point(places));
        let standing = Some(standing.clone().unwrap_or_default());
        Candidate { cells: place..place + 1, change, games: *games, standing }
    });
    let (mut field, all) = (candidates.collect_vec(), tried.keys().collect_vec());
    let choice = loop {
        if let Some(choice) = race::advance(&mut field.iter_mut().collect_vec(), BUDGET, false) {
            break all[choice.start];
        }
        for it in field.iter_mut().filter(|it| it.standing.is_none()) {
            it.standing = judge(all[it.cells.start], error(it.games));
        }
    };
    let miss = judge(choice, 0.0).unwrap().miss.unwrap().estimate;
    Outcome { values: values(choice), miss, tried: tried.len() }
}

fn error(games: u64) -> f64 {
    0.5 / (games as f64).sqrt()
}

fn aim(target: &str, limits: &[&str]) -> Aim {
    let limits = limits.iter().map(|it| it.parse::<Requirement>().unwrap()).collect();
    Aim { target: target.parse::<Target>().unwrap(), limits }
}

/// Heroes whose strength is their health times a power of their own, and who each meet all the others.
fn heroes(count: usize, seed: u64) -> Outcome {
    let mut chance = Stream::new(seed, 1);
    let powers = (0..count).map(|_| 0.7 + f64::from(chance.below(60)) / 100.0).collect_vec();
    let axes = (0..count).map(|_| numbers(20, 120, 40 + i64::from(chance.below(40)))).collect_vec();
    search(&axes, &aim("spread.hero=0", &[]), seed, |healths| {
        let strengths = healths.iter().zip(&powers).map(|(a, b)| 3.0 * (a * b).ln()).collect_vec();
        let score =
            |own: &f64| strengths.iter().map(|it| logistic(own - it)).sum::<f64>() / count as f64;
        Some(vec![(0, Metric::Spread("hero".into()), strengths.iter().map(score).collect())])
    })
}

#[test]
fn six_or_thirty_heroes_are_made_equal() {
    for (count, seeds, most) in [(6, 0..10, 0.015), (30, 0..2, 0.03)] {
        for seed in seeds {
            let Outcome { miss, tried, .. } = heroes(count, seed);
            assert!(miss < most, "{count} heroes, seed {seed}: {miss} after {tried}");
        }
    }
}

#[test]
fn options_that_do_nothing_stay_as_they_are() {
    let words = || axis(["red", "green", "blue"].map(String::from).into(), "green");
    let mut axes = vec![numbers(0, 200, 20), words()];
    axes.extend(vec![numbers(1, 30, 10); 8]);
    for seed in 0..10 {
        let Outcome { values, miss, .. } = search(&axes, &aim("score_1=0.6", &[]), seed, |it| {
            Some(vec![(0, Metric::Score(0), vec![logistic((it[0] - 130.0) / 40.0)])])
        });
        assert!(miss < 0.006, "{seed}: {miss}");
        assert_eq!(values[1..].join(" "), "green".to_owned() + &" 10".repeat(8), "{seed}");
    }
}

#[test]
fn a_word_is_changed_where_numbers_alone_cannot_reach_the_target() {
    let axes = [
        numbers(0, 50, 25),
        axis(["a", "b", "c", "d"].map(String::from).into(), "a"),
        numbers(0, 50, 25),
    ];
    for seed in 0..10 {
        let Outcome { values, miss, .. } = search(&axes, &aim("score_1=0.7", &[]), seed, |it| {
            let word = [-2.0, -3.0, 1.5, -2.5][it[1] as usize];
            Some(vec![(0, Metric::Score(0), vec![logistic(word + (it[0] - it[2]) / 50.0)])])
        });
        assert!(miss < 0.005 && values[1] == "c", "{seed}: {values:?} {miss}");
    }
}

#[test]
fn it_leaves_a_plateau_and_meets_every_cell_within_the_limits() {
    // All is lost at the start. The cells agree at 70 and 30, and the third option only cures the draws.
    let axes = [numbers(0, 100, 5), numbers(0, 100, 90), numbers(0, 100, 0)];
    let succeeds = |&seed: &u64| {
        let found = search(&axes, &aim("score_1=0.6", &["draw_rate<=0.2"]), seed, |it| {
            let rate = |cell: f64| {
                logistic(0.405 + (it[0] - 70.0) / 4.0 - (1.0 + cell) * (it[1] - 30.0) / 12.0)
            };
            let cells = (0..3).map(|cell| (cell, Metric::Score(0), vec![rate(cell as f64)]));
            let draws = (0, Metric::DrawRate, vec![0.5 - it[2] / 200.0]);
            (it[0] != 71.0).then(|| cells.chain([draws]).collect())
        });
        found.miss < 0.03 && found.values[2].parse::<f64>().unwrap() >= 59.0
    };
    // Only chance finds the slope, which is a few hundredths of the grid.
    let successes = (0..20).filter(succeeds).count();
    assert!(successes >= 18, "{successes}");
}
