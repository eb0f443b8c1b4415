//! Which items look too strong or too weak, in plain sentences.

use itertools::Itertools;

use super::seating::Seating;
use crate::document::{Text, code, strong, text};
use crate::figures::Figures;
use crate::report::ranking::{Basis, MIN_GAMES, Ranked, Ranking};
use crate::report::words;
use crate::stats::{Estimate, Standout};
use crate::text::{Unit, count, counted, listed};

/// The most tallies that get a finding, and the most items that one names on each side.
const MAX_FINDINGS: usize = 4;
const MAX_NAMED: usize = 3;

/// A finding for each tally in which some item stands out, or else one that says that none does.
pub(super) fn of(seating: &Seating) -> Vec<Text> {
    let rankings = seating.source.rankings(seating.figures);
    let found = rankings.iter().filter(|it| it.has_standouts()).take(MAX_FINDINGS);
    let found = found.map(|ranking| standouts(seating, ranking)).collect_vec();
    let ranked = rankings.iter().filter(|it| it.basis.is_some()).collect_vec();
    if found.is_empty() && !ranked.is_empty() { vec![none(seating, &ranked)] } else { found }
}

/// The finding of one tally; `None` if every seat fares alike.
pub(super) fn of_ranking(seating: &Seating, ranking: &Ranking) -> Option<Text> {
    ranking.basis.map(|_| match ranking.has_standouts() {
        true => standouts(seating, ranking),
        false => none(seating, &[ranking]),
    })
}

/// What an item that stands out above is called, and one that stands out below.
///
/// An only item has no others to be stronger than.
pub(super) fn verdicts(ranking: &Ranking) -> [&'static str; 2] {
    match ranking.basis {
        _ if ranking.judged().count() > 1 => ["too strong", "too weak"],
        Some(Basis::Points) => ["goes with more points", "goes with fewer points"],
        _ => ["goes with winning", "goes with losing"],
    }
}

/// Those of `ranking` that stand out, by name.
pub(in crate::report) fn standouts_in_brief(ranking: &Ranking, figures: &Figures) -> String {
    let sides = [Standout::Above, Standout::Below].map(|side| ranking.standing(side));
    let is_alone = ranking.judged().count() == 1;
    let given = sides.iter().zip(verdicts(ranking)).filter(|(items, _)| !items.is_empty());
    let clauses = given.map(|(items, verdict)| {
        let names: String =
            listed(items.iter().map(|it| words::name(it.text)), MAX_NAMED).collect();
        let looks = match items.len() {
            _ if is_alone => "",
            1 => "looks ",
            _ => "look ",
        };
        format!("{names} {looks}{verdict}")
    });
    format!(
        "Items of {}: {}{}",
        words::name(ranking.name),
        clauses.format(", and "),
        if figures.has_unlike_sides() { ", by skill or by item" } else { "" }
    )
}

fn standouts(seating: &Seating, ranking: &Ranking) -> Text {
    let sides = [Standout::Above, Standout::Below].map(|side| ranking.standing(side));
    let given = || sides.iter().filter_map(|items| items.first());
    let headline = standouts_in_brief(ranking, seating.figures) + ".";
    let is_mixed = seating.figures.has_unlike_sides();
    let furthest = given().map(|item| how_it_fares(ranking, item));
    let median = ranking.median_lift().zip(ranking.basis).and_then(|(median, basis)| {
        let Estimate { low, high, .. } = given().next()?.lift?;
        Some(format!(" The median item's lift is {}.", basis.unit().0.value(median, low, high)))
    });
    let remedy = " A stronger bot's picks look strong, so give every seat the same bot.";
    let examined = match seating.source.examined_items {
        1 => " This is".to_owned(),
        items => {
            let (items, scope) = (count(items as u64), seating.source.scope());
            format!(" This allows for the {items} items examined{scope}, and is")
        }
    };
    text![
        strong(headline),
        " ",
        seating.players(),
        ", seats that have ",
        Text::joined(furthest, "; those that have "),
        ".",
        median,
        examined,
        " association, not cause.",
        is_mixed.then_some(remedy)
    ]
}

fn how_it_fares(ranking: &Ranking, item: &Ranked) -> Text {
    let figures = item.lift.zip(ranking.basis).map(|(lift, basis)| {
        let (unit, noun) = basis.unit();
        let verb = match basis {
            Basis::Score => format!("score {},", Unit::Percent.rounded(item.figures.score)),
            Basis::Points => "get".to_owned(),
        };
        format!(" {verb} a lift of {}", unit.amount(lift, noun))
    });
    text![code(item.text), figures]
}

fn none(seating: &Seating, rankings: &[&Ranking]) -> Text {
    let names = Text::some_of(rankings.iter().map(|it| code(it.name)), MAX_FINDINGS);
    if seating.figures.is_cut_short() {
        let verdict = strong("Too many games went unfinished");
        return text![verdict, " to judge the items of ", names, "."];
    }
    let lifts = rankings.iter().flat_map(|it| it.judged()).filter_map(|it| it.lift).collect_vec();
    let ends = lifts.iter().map(|it| it.estimate).minmax().into_option();
    let widest = lifts.iter().max_by(|a, b| (a.high - a.low).total_cmp(&(b.high - b.low)));
    let (Some(ends), Some(widest), Some(basis)) = (ends, widest, rankings[0].basis) else {
        let why = format!(" is both had and lacked in {MIN_GAMES} games or more.");
        return text![strong("No item can be judged."), " No item of ", names, why];
    };
    let (unit, noun) = basis.unit();
    let write = |value| unit.value(value, widest.low, widest.high);
    let figures = format!(
        " is {} {noun}, give or take up to {}.",
        [ends.0, ends.1].map(write).iter().dedup().join(" to "),
        write((widest.high - widest.low) / 2.0).trim_start_matches('+'),
    );
    let examined =
        format!(", the lift of the {} examined under ", counted(lifts.len() as u64, "item"));
    text![strong("No item stands out."), " ", seating.players(), examined, names, figures]
}
