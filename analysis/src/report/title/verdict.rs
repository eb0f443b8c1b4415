//! One case in a few plain sentences.

use itertools::Itertools;
use ludometer_sim::solver::Value;

use crate::document::{Text, code, strong, text};
use crate::report::source::{Case, Lean, Source};
use crate::report::words;
use crate::text::{Unit, counted};

/// The most states that are searched for the result of perfect play.
const CHEAP_SEARCH: u64 = 20_000;

pub(super) fn of(source: &Source, case: &Case) -> Vec<Text> {
    if case.rotations.iter().all(|figures| figures.totals.finished() == 0) {
        let verdict = if case.games() == 0 { "No game is stored yet" } else { "No game finished" };
        return vec![text![strong(verdict), ", so there is no score or length to give."]];
    }
    let perfect = source.value(case, CHEAP_SEARCH).map(perfect_play);
    [fairness(source, case), seats(case), skill(case), length(case), perfect]
        .into_iter()
        .flatten()
        .collect()
}

fn fairness(source: &Source, case: &Case) -> Option<Text> {
    let (advantage, score) = (case.advantage().sampled?, case.scores()[0]?);
    let is_mixed = case.matchup.has_different_bots() && case.pooled.is_none();
    let start = words::start(&case.matchup.start);
    let has_start = !start.is_empty();
    let verdict = match source.lean(case)? {
        Lean::Ahead if is_mixed => "Seat 1 is ahead, by skill or by seat.",
        Lean::Behind if is_mixed => "Seat 1 is behind, by skill or by seat.",
        Lean::Ahead if has_start => "Seat 1 is ahead from this start.",
        Lean::Behind if has_start => "Seat 1 is behind from this start.",
        Lean::Unsettled => "Too many games went unfinished to say who is ahead.",
        Lean::Ahead => "Moving first is an advantage.",
        Lean::Behind => "Moving first is a handicap.",
        Lean::Chance => "The gap between the seats may well be chance.",
        Lean::Unseen if case.advantage().exact.is_some_and(|exact| exact.abs() >= 0.001) => {
            "Any advantage is too small for this sample to show."
        }
        Lean::Unseen => "The sample shows no first-move advantage.",
    };
    let exact = case
        .advantage()
        .exact
        .map(|it| format!(" The exact value is {} points.", Unit::Points.exact(it)));
    let figures = format!(
        ", seat 1 scores {} where an equal share is {}: {}.{}",
        words::value(Unit::Percent, score),
        Unit::Percent.exact((1000.0 / case.seats() as f64).round() / 1000.0),
        words::amount(Unit::Points, advantage, "points"),
        exact.unwrap_or_default(),
    );
    let start = if has_start { text![", ", start] } else { start };
    Some(text![strong(verdict), " ", words::with_bots(case), start, figures])
}

/// With more than two seats, the first seat's score is not the whole story.
fn seats(case: &Case) -> Option<Text> {
    let scores = case.scores().iter().zip(1..).filter_map(|(score, seat)| Some((seat, (*score)?)));
    let (worst, best) =
        scores.minmax_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate)).into_option()?;
    let end = |(seat, score)| format!("{} for seat {seat}", words::value(Unit::Percent, score));
    (case.seats() > 2).then(|| format!("Scores run from {} to {}.", end(worst), end(best)).into())
}

fn skill(case: &Case) -> Option<Text> {
    let scores = case.pooled?.bots.iter();
    let each =
        scores.map(|it| text![code(&it.bot), " scores ", words::figure(Unit::Percent, it.score)]);
    Some(text!["Over all seats, ", Text::listing(each), "."])
}

fn length(case: &Case) -> Option<Text> {
    let figures = case.figures();
    let (mean, most) = (figures.mean_turns?, figures.turns.p95?);
    let draws = match figures.draw_rate.filter(|_| figures.totals.draws > 0) {
        Some(rate) => format!("Draws make up {}", words::figure(Unit::Percent, Some(rate))),
        None => "None was drawn".to_owned(),
    };
    let subject = match case.pooled {
        Some(_) => text!["Seated ", words::bots(&figures.bots), ", games"],
        None if figures.totals.unfinished > 0 => "Finished games".into(),
        None => "Games".into(),
    };
    let (mean, most) = (words::amount(Unit::Plain, mean, "turns"), counted(most.into(), "turn"));
    Some(text![subject, format!(" last {mean} on average, and 95% end within {most}. {draws}.")])
}

fn perfect_play(value: Value) -> Text {
    match value {
        Value::Win => "With perfect play, seat 1 wins.",
        Value::Draw => "With perfect play, neither seat can force a win.",
        Value::Loss => "With perfect play, seat 2 wins.",
    }
    .into()
}
