//! How often the intervals of items hold the exact values.

use itertools::Itertools;

use super::games::{ABOUT_95, AT_LEAST_95, Game, assert_count};
use crate::stats::{Confidence, Estimate, ItemFigures, ItemTable};

type Figure = fn(&ItemFigures) -> Option<Estimate>;

/// What a side scores in `draft` with this `bonus`, if each of its `rivals` has the `edge` so `often`.
fn score(bonus: i32, rivals: i32, edge: i32, often: f64) -> f64 {
    let chance = |total: i32| {
        let die = |face: i32| f64::from((1..=6).contains(&face)) / 6.0;
        often * die(total - edge) + (1.0 - often) * die(total)
    };
    let against = |own: i32| {
        let (level, below) = (chance(own), (1..own).map(chance).sum::<f64>());
        // The mean of 1 ÷ (1 + the rivals who are level), where none is ahead.
        let ways = |ties: i32| (0..rivals).combinations(ties as usize).count() as f64;
        let share = |ties| ways(ties) * level.powi(ties) * below.powi(rivals - ties);
        (0..=rivals).map(|ties| share(ties) / f64::from(ties + 1)).sum::<f64>()
    };
    (1..=6).map(|face| against(face + bonus)).sum::<f64>() / 6.0
}

fn tables(variant: &str, games: u64) -> Vec<ItemTable> {
    let game = Game::new(variant, games);
    let tables = game.tallies().into_iter().map(|(sums, scale)| {
        sums.items.tables(game.matchup.bots.len(), scale, Confidence::new(0.95)).remove("cards")
    });
    tables.flatten().collect()
}

#[test]
fn intervals_cover_the_exact_figures_of_a_card_though_partners_share_it() {
    for (sides, partners) in [(2, 1), (2, 2), (4, 2)] {
        let tables = tables(&format!("draft:sides={sides},partners={partners},edge=2"), 400);
        let rate = 11.0 / 36.0;
        let [with, without] = [2, 0].map(|bonus| score(bonus, sides - 1, 2, rate));
        let figures: [(_, Figure, _); 4] = [
            ("rate", |it| it.rate, rate),
            ("score", |it| it.score, with),
            ("lift", |it| it.lift, with - without),
            ("points", |it| it.points, 2.0),
        ];
        for (name, figure, exact) in figures {
            let covers = tables.iter().map(|it| figure(&it.items["card 1"]).unwrap().covers(exact));
            assert_count(format!("the {name} with {sides} sides of {partners}"), ABOUT_95, covers);
        }
        // Of the 11 hands that have some other card, 2 have the first too.
        let spread = (with - without) * 9.0 / 11.0;
        let covers = tables.iter().map(|it| it.spread.unwrap().covers(spread));
        assert_count("the spread", AT_LEAST_95, covers);
    }
}

#[test]
fn a_rare_card_is_covered_and_equal_cards_may_have_no_spread() {
    // Some six seats have each card.
    let tables = tables("draft:sides=3,cards=50,hand=1", 100);
    let first = || tables.iter().map(|table| table.items.get("card 1"));
    let covers = |figure: Figure, exact| {
        first().map(move |item| item.is_none_or(|it| figure(it).unwrap().covers(exact)))
    };
    assert_count("the score", AT_LEAST_95, covers(|it| it.score, 1.0 / 3.0));
    assert_count("the lift", AT_LEAST_95, covers(|it| it.lift, 0.0));
    assert_count("the points", AT_LEAST_95, covers(|it| it.points, 0.0));
    assert_count("the spread", AT_LEAST_95, tables.iter().map(|it| it.spread.unwrap().covers(0.0)));
}

#[test]
fn one_card_against_another_is_covered() {
    let tables = tables("draft:cards=3,hand=1,edge=2", 900);
    let covers = tables.iter().map(|table| {
        let mut pairs = table.pairs.iter();
        let pair = pairs.find(|it| it.item == "card 1" && it.against == "card 2").unwrap();
        pair.score.covers(score(2, 1, 2, 0.0))
    });
    assert_count("the pair's score", ABOUT_95, covers);
}
