//! One case in a few plain sentences.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::solver::Value;
use ludometer_sim::study::{LengthUnit, Metric, Quantile};

use crate::document::{Text, code, strong, text};
use crate::report::case::Case;
use crate::report::lean::Lean;
use crate::report::source::Source;
use crate::report::terms::Party;
use crate::report::words;
use crate::text::{Unit, capitalised, counted, side_noun};

/// The most states that are searched for the result of perfect play.
const CHEAP_SEARCH: u64 = 20_000;

pub(super) fn of(source: &Source, case: &Case) -> Vec<Text> {
    let value = has_finished(case).then(|| source.value(case, CHEAP_SEARCH)).flatten();
    let result = value.and_then(|it| perfect_result(case.sides(), it));
    let perfect = result.map(|it| text!["With perfect play, ", it, "."]);
    sampled_verdict(source, case).into_iter().chain(perfect).collect()
}

fn has_finished(case: &Case) -> bool {
    case.rotations.iter().any(|figures| figures.totals.finished() > 0)
}

/// What the games themselves show.
pub(in crate::report) fn sampled_verdict(source: &Source, case: &Case) -> Vec<Text> {
    if !has_finished(case) {
        let verdict = if case.games() == 0 { "No game is stored yet" } else { "No game finished" };
        return vec![text![strong(verdict), ", so there is no score or length to give."]];
    }
    let rivalry = [sides(source, case), fairness(source, case), skill(case)];
    let mut sentences = rivalry.into_iter().chain([win_rate(case)]).flatten().collect_vec();
    // Whichever comes first names the bots.
    sentences.extend(points(case, sentences.is_empty()));
    sentences.extend(length(case, sentences.is_empty()));
    sentences
}

/// What only the rotations together show, after the name of their case.
pub(in crate::report) fn pooled_verdict(case: &Case) -> Option<Text> {
    let verdict = case.pooled.and_then(|_| skill(case).or_else(|| win_rate(case)))?;
    Some(text![words::short(case.label()), ": ", verdict])
}

/// Who played, and from where if not from the beginning.
fn conditions(case: &Case) -> Text {
    let start = words::start(&case.matchup.start);
    text![words::with_bots(case), if start.is_empty() { "" } else { ", " }, start]
}

fn win_rate(case: &Case) -> Option<Text> {
    let rate = case.first_score();
    let sampled = rate.sampled.filter(|_| case.has_win_rate())?;
    let verdict = match rate.exact {
        _ if case.is_cut_short() => "Too many games went unfinished to give a win rate".to_owned(),
        Some(exact) => format!("The exact win rate is {}", Unit::Percent.exact(exact)),
        None => format!("The win rate is {}", Unit::Percent.rounded(sampled)),
    };
    let figures = format!(
        ", {} won {} of the {}games.",
        if case.seats() == 1 { "the player" } else { "the players together" },
        Unit::Percent.with_interval(sampled),
        if case.unfinished_share() > 0.0 { "finished " } else { "" },
    );
    Some(text![stressed(case, &verdict), " ", conditions(case), figures])
}

fn fairness(source: &Source, case: &Case) -> Option<Text> {
    let (advantage, mover) = (case.advantage().sampled?, Party::moving_first(case.rotations));
    let fair = case.sides().fair_share();
    let score = match mover {
        Party::Side(side) => case.scores()[side.first()?.index()]?,
        Party::Starter => advantage.shifted(fair),
    };
    let is_mixed = case.mixes_skill_with_seat();
    let has_start = !words::start(&case.matchup.start).is_empty();
    let is = capitalised(mover.does("is", "are"));
    let verdict = match source.lean(case)? {
        Lean::Ahead if is_mixed => &format!("{is} ahead, by skill or by seat"),
        Lean::Behind if is_mixed => &format!("{is} behind, by skill or by seat"),
        Lean::Ahead if has_start => &format!("{is} ahead from this start"),
        Lean::Behind if has_start => &format!("{is} behind from this start"),
        Lean::Unsettled => "Too many games went unfinished to say who is ahead",
        Lean::Ahead => "Moving first is an advantage",
        Lean::Behind => "Moving first is a handicap",
        Lean::Chance if mover == Party::Starter => "The first-move advantage may well be chance",
        Lean::Chance => &format!("The gap between the {}s may well be chance", case.side_noun()),
        Lean::Unseen if case.advantage().exact.is_some_and(|exact| exact.abs() >= 0.001) => {
            "Any advantage is too small for this sample to show"
        }
        Lean::Unseen => "The sample shows no first-move advantage",
    };
    let unit = "percentage points";
    let exact = case
        .advantage()
        .exact
        .map(|it| format!(" The exact value is {} {unit}.", Unit::Points.exact(it)));
    let figures = format!(
        ", {} {} where an equal share is {}: {}.{}",
        mover.does("scores", "score"),
        Unit::Percent.brief(score, case.is_cut_short()),
        Unit::Percent.exact((1000.0 * fair).round() / 1000.0),
        match case.is_cut_short() {
            true => format!("{} {unit}", Unit::Points.brief(advantage, true)),
            false => Unit::Points.amount(advantage, unit),
        },
        exact.unwrap_or_default(),
    );
    Some(text![stressed(case, verdict), " ", conditions(case), figures])
}

/// A verdict as a sentence in bold, with the assumed rule on which it rests, if there is one.
fn stressed(case: &Case, verdict: &str) -> Text {
    let limit = case.rotations.iter().find_map(|figures| figures.assumed_limit.as_ref());
    match limit {
        Some(limit) => text![
            strong(format!("{verdict}, under an assumed rule.")),
            " That rule is ",
            code(limit),
            ", and it draws many of these games."
        ],
        None => strong(format!("{verdict}.")),
    }
}

/// With more than two sides, or a starter who varies, the advantage is not the whole story.
fn sides(source: &Source, case: &Case) -> Option<Text> {
    let leans = source.leans(case).filter(|_| case.needs_every_score())?;
    let noun = case.side_noun();
    let numbers = |lean, word: &str| {
        let sides = case.sides().iter().zip(&leans).filter(|it| *it.1 == lean).map(|it| it.0);
        let who = match sides.collect_vec()[..] {
            [] => return None,
            ref teams @ [_, _, ..] if case.sides().has_teams() => {
                let each = teams.iter().map(|team| team.iter().join("+"));
                format!("the teams {} are", Text::listing(each).words())
            }
            ref sides => {
                Party::Side(sides.iter().flat_map(|it| it.iter()).collect()).does("is", "are")
            }
        };
        Some(format!("{who} {word}"))
    };
    let uneven = [numbers(Lean::Ahead, "ahead"), numbers(Lean::Behind, "behind")]
        .into_iter()
        .flatten()
        .join(", and ");
    let is_mixed = case.mixes_skill_with_seat();
    let verdict = match uneven.is_empty() {
        false => format!(
            "The {noun}s are uneven{}: {uneven}",
            if is_mixed { ", by skill or by seat" } else { "" }
        ),
        true if leans.contains(&Lean::Unsettled) => {
            format!("Too many games went unfinished to say whether the {noun}s are even")
        }
        true => format!("The sample shows no {noun} clearly ahead or behind"),
    };
    let scores =
        case.side_scores().flatten().map(|it| Unit::Percent.brief(it, case.is_cut_short()));
    let furthest =
        Unit::Distance.amount(case.point(&Metric::Imbalance).sampled?, "percentage points");
    let figures = text![words::with_bots(case), ", they score ", Text::listing(scores)];
    let ending = format!(". The furthest from an equal share is {furthest} from it.");
    Some(text![stressed(case, &verdict), " ", figures, ending])
}

fn skill(case: &Case) -> Option<Text> {
    let scores = case.pooled.filter(|_| case.has_rivals())?.bots.iter();
    let each =
        scores.map(|it| text![code(&it.label), " scores ", Unit::Percent.with_interval(it.score)]);
    Some(text![format!("Over all {}s, ", case.side_noun()), Text::listing(each), "."])
}

/// The start of a sentence about the bots as they were given, whose subject is `words`.
fn subject(case: &Case, words: &str, is_first: bool) -> Text {
    match case.pooled {
        Some(_) => text!["Seated ", words::bots(case.matchup), ", ", words],
        None if is_first => text![conditions(case), ", ", words],
        None => capitalised(words).into(),
    }
}

fn points(case: &Case, is_first: bool) -> Option<Text> {
    let figures = case.figures();
    let points = figures.points.as_ref()?;
    let who = match figures.points_by_holder()[..] {
        _ if case.seats() == 1 => "the player makes",
        [_] => "the players make",
        ref holders if holders.len() < case.seats() => "a team makes",
        _ => "a seat makes",
    };
    let mean = Unit::Plain.amount(points.mean, "points");
    let among = (points.games < figures.totals.games)
        .then(|| format!(" in the {} with points", counted(points.games, "game")));
    let sentence = text![subject(case, who, is_first), format!(" {mean} on average"), among, "."];
    let lead = match case.is_cut_short() {
        true => "Too many games went unfinished to give the mean points.".to_owned(),
        false => format!("The mean is {}.", Unit::Plain.quantity(points.mean, "points")),
    };
    Some(if is_first { text![strong(lead), " ", sentence] } else { sentence })
}

fn length(case: &Case, is_first: bool) -> Option<Text> {
    let figures = case.figures();
    let p95 = |unit| figures.sample.finished_length(unit, Quantile::Percentile(95));
    let (mean, most) = (figures.mean_turns?, p95(LengthUnit::Turns)?);
    let draws = match figures.draw_rate.filter(|_| figures.totals.draws > 0) {
        Some(rate) => format!(" Draws make up {}.", Unit::Percent.with_interval(rate)),
        None if case.has_rivals() => " None was drawn.".to_owned(),
        None if case.has_win_rate() => String::new(),
        None => " None was lost or drawn.".to_owned(),
    };

    let is_partial = figures.totals.unfinished > 0 && case.pooled.is_none();
    let subject = subject(case, if is_partial { "finished games" } else { "games" }, is_first);
    // The interval is that of all the games, and this sentence is of the finished ones.
    let write = if case.is_cut_short() { Unit::quantity } else { Unit::amount };
    let (mean, most) = (write(Unit::Plain, mean, "turns"), counted(most.into(), "turn"));
    let is_fixed = figures.fixed_length(LengthUnit::Turns).is_some();
    let rounds =
        if is_fixed { figures.fixed_length(LengthUnit::Rounds) } else { p95(LengthUnit::Rounds) };
    let rounds = rounds.filter(|_| case.seats() > 1);
    let rounds =
        rounds.map(|it| format!(", or {}", counted(it.into(), "round"))).unwrap_or_default();
    let lasts = match is_fixed {
        true => format!(" all last {most}"),
        false => format!(" last {mean} on average, and 95% end within {most}"),
    };
    Some(text![subject, lasts, rounds, ".", draws])
}

/// What a `value` for the first of two `sides` means.
pub(in crate::report) fn perfect_result(sides: Sides, value: Value) -> Option<String> {
    let [first, second] = sides.iter().map(Party::Side).collect_array()?;
    Some(match value {
        Value::Win => first.does("wins", "win"),
        Value::Draw => format!("neither {} can force a win", side_noun([sides])),
        Value::Loss => second.does("wins", "win"),
    })
}
