//! One case in a few plain sentences.

use itertools::Itertools;
use ludometer_sim::solver::Value;
use ludometer_sim::study::Metric;

use crate::document::{Text, code, strong, text};
use crate::report::case::Case;
use crate::report::lean::Lean;
use crate::report::source::Source;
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
    [seats(source, case), fairness(source, case), skill(case), length(case), perfect]
        .into_iter()
        .flatten()
        .collect()
}

fn fairness(source: &Source, case: &Case) -> Option<Text> {
    let (advantage, score) = (case.advantage().sampled?, case.scores()[0]?);
    let is_mixed = case.mixes_skill_with_seat();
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
    Some(text![stressed(case, verdict), " ", words::with_bots(case), start, figures])
}

/// A verdict in bold, with the assumed rule on which it rests, if there is one.
fn stressed(case: &Case, verdict: &str) -> Text {
    let limit = case.rotations.iter().find_map(|figures| figures.assumed_limit.as_ref());
    match limit {
        Some(limit) => text![
            strong(format!("{}, under an assumed rule.", verdict.trim_end_matches('.'))),
            " That rule is ",
            code(limit),
            ", and it draws many of these games."
        ],
        None => strong(verdict),
    }
}

/// With more than two seats, the first seat's score is not the whole story.
fn seats(source: &Source, case: &Case) -> Option<Text> {
    let leans = source.leans(case).filter(|_| case.seats() > 2)?;
    let numbers = |lean, word: &str| {
        let seats = leans.iter().positions(|it| *it == lean).map(|seat| (seat + 1).to_string());
        let seats = seats.collect_vec();
        let [noun, verb] = if seats.len() == 1 { ["seat", "is"] } else { ["seats", "are"] };
        (!seats.is_empty())
            .then(|| format!("{noun} {} {verb} {word}", Text::listing(seats).words()))
    };
    let uneven = [numbers(Lean::Ahead, "ahead"), numbers(Lean::Behind, "behind")]
        .into_iter()
        .flatten()
        .join(", and ");
    let is_mixed = case.mixes_skill_with_seat();
    let verdict = match uneven.is_empty() {
        false => format!(
            "The seats are uneven{}: {uneven}.",
            if is_mixed { ", by skill or by seat" } else { "" }
        ),
        true if leans.contains(&Lean::Unsettled) => {
            "Too many games went unfinished to say whether the seats are even.".to_owned()
        }
        true => "The sample shows no seat clearly ahead or behind.".to_owned(),
    };
    let scores =
        case.scores().iter().flatten().map(|&it| Text::from(words::value(Unit::Percent, it)));
    let imbalance =
        words::amount(Unit::Distance, case.point(&Metric::Imbalance).sampled?, "points");
    let ending = format!(". The furthest from an equal share is {imbalance} from it.");
    Some(text![
        stressed(case, &verdict),
        " ",
        words::with_bots(case),
        ", they score ",
        Text::listing(scores),
        ending
    ])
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
    let rounds = figures.rounds.p95.filter(|_| case.seats() > 1);
    let rounds =
        rounds.map(|it| format!(", or {}", counted(it.into(), "round"))).unwrap_or_default();
    Some(text![
        subject,
        format!(" last {mean} on average, and 95% end within {most}{rounds}. {draws}.")
    ])
}

fn perfect_play(value: Value) -> Text {
    match value {
        Value::Win => "With perfect play, seat 1 wins.",
        Value::Draw => "With perfect play, neither seat can force a win.",
        Value::Loss => "With perfect play, seat 2 wins.",
    }
    .into()
}
