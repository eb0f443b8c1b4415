//! The respects in which the first page judges a game.

use itertools::{Itertools, chain};
use ludometer_sim::study::{LengthUnit, Metric, Quantile};

use super::judgement::{Grade, Judgement};
use crate::answers::Answer;
use crate::answers::ladder::by_skill;
use crate::chart::Point;
use crate::document::{Text, code, text};
use crate::report::case::Case;
use crate::report::lean::Lean;
use crate::report::ranking::{Basis, Ranking};
use crate::report::source::Source;
use crate::report::terms::Party;
use crate::report::title::standouts_in_brief;
use crate::report::words::row_name;
use crate::stats::{ROUNDING, Standout};
use crate::text::{Unit, capitalised, count, counted};

/// A lead over an equal share is a fault from this size on, and none is fine up to the second.
const UNFAIR_LEAD: f64 = 0.02;
const HARMLESS_LEAD: f64 = 0.03;
/// A single side should have at least this chance of each result.
const LEAST_CHANCE: f64 = 0.05;
const MOST_DRAWS: f64 = 0.2;
/// The 95th percentile of the length should be less than so many medians, if there are enough games.
const LONG_TAIL: u32 = 3;
const GAMES_FOR_TAIL: u64 = 100;

const SKILL_COUNTS: &str = "Skill counts";
const NO_SKILL_SEEN: &str = "Skill is not shown to count";

type Topic = fn(&Source, &Case) -> Option<Judgement>;

/// Each topic, in the worst of the `cases`.
pub(super) fn of(source: &Source, cases: &[&Case]) -> Vec<Judgement> {
    let worst = |topic: Topic| {
        let all = cases.iter().filter_map(|&case| Some((case, topic(source, case)?)));
        let all = all.collect_vec();
        let among = (all.len() == cases.len()).then(|| format!(", the worst of {}", cases.len()));
        let order = |a: &Judgement, b: &Judgement| {
            a.grade.cmp(&b.grade).then(a.weight.total_cmp(&b.weight))
        };
        let (case, mut worst) = all.into_iter().min_by(|a, b| order(&b.1, &a.1))?;
        if cases.len() > 1 {
            let name = row_name(case, cases);
            worst.words = text![worst.words, " That is with ", name, among, "."];
        }
        Some(worst)
    };
    let topics: [Topic; 7] = [ending, sides, starter, win_rate, draws, length, items];
    chain(topics.into_iter().filter_map(worst), ladder(source).or_else(|| worst(skill))).collect()
}

fn ending(_: &Source, case: &Case) -> Option<Judgement> {
    let share = case.unfinished_share();
    let cap = counted(case.matchup.max_turns.into(), "turn");
    let detail = format!("{} were still going after {cap}.", Unit::Percent.fixed(share, 0));
    case.is_cut_short().then(|| Grade::Wrong.of(0.5 + share, "Some games do not end", detail))
}

/// The exact figure, or else the estimate.
fn value(point: Point) -> Option<f64> {
    point.exact.or(point.sampled.map(|it| it.estimate))
}

/// The grade of a `lead` over an equal share, which may be `clear`, and the most that it may be.
fn grade(lead: Point, is_clear: bool) -> Option<(Grade, f64)> {
    let (size, sampled) = (value(lead)?.abs(), lead.sampled?);
    let most = lead.exact.map_or(sampled.high.max(-sampled.low), f64::abs);
    let grade = match size >= UNFAIR_LEAD && (is_clear || lead.exact.is_some()) {
        true => Grade::Wrong,
        false if most <= HARMLESS_LEAD => Grade::Fine,
        false => Grade::Open,
    };
    Some((grade, most))
}

fn is_clear(lean: &Lean) -> bool {
    matches!(lean, Lean::Ahead | Lean::Behind)
}

fn percent(share: f64) -> String {
    Unit::Percent.fixed(share, 1)
}

/// What `who` may gain or lose at `most`, and what would tell more of a `case` with this `grade`.
fn bound(case: &Case, grade: Grade, who: &str, most: f64) -> Text {
    let points = Unit::Distance.fixed((1000.0 * most).ceil() / 1000.0, 1);
    let within =
        if most < ROUNDING { "" } else { &format!("within {points} percentage points of ") };
    let remedy = match grade {
        Grade::Open if case.is_cut_short() => " Too many games went unfinished to tell.".into(),
        Grade::Open => text![" More ", code("--games"), " would tell."],
        _ => Text::default(),
    };
    text![format!("{who} {within}an equal share."), remedy]
}

fn sides(source: &Source, case: &Case) -> Option<Judgement> {
    let (noun, imbalance) = (case.side_noun(), case.point(&Metric::Imbalance));
    let (grade, most) = grade(imbalance, source.leans(case)?.iter().any(is_clear))?;
    if case.mixes_skill_with_seat() {
        let remedy =
            text!["Their bots differ, so add ", code("--rotate"), " to tell skill from seat."];
        return Some(Grade::Open.of(0.0, &format!("The {noun}s cannot be judged"), remedy));
    }
    let weight = value(imbalance)?;
    if grade != Grade::Wrong {
        let verdict = if grade == Grade::Fine { "are about even" } else { "may be uneven" };
        let detail = bound(case, grade, "Each scores", most);
        return Some(grade.of(weight, &format!("The {noun}s {verdict}"), detail));
    }
    let scores = case.sides().iter().filter_map(|side| {
        Some((Party::Side(side), value(case.point(&Metric::Score(side.first()?.index())))?))
    });
    let (last, first) = scores.minmax_by(|a, b| a.1.total_cmp(&b.1)).into_option()?;
    let [most, least] =
        [first, last].map(|(who, it)| format!("{} {}", who.does("scores", "score"), percent(it)));
    let detail = format!("{}, and {least}.", capitalised(most));
    Some(grade.of(weight, &format!("The {noun}s are uneven"), detail))
}

/// Where the starter varies, even seats may hide an advantage.
fn starter(source: &Source, case: &Case) -> Option<Judgement> {
    let varies = Party::moving_first(case.rotations) == Party::Starter;
    let advantage = Some(case.advantage()).filter(|_| varies && !case.mixes_skill_with_seat())?;
    let (grade, most) = grade(advantage, is_clear(&source.lean(case)?))?;
    let (lead, fair) = (value(advantage)?, case.sides().fair_share());
    let headline = match grade {
        Grade::Wrong if lead > 0.0 => "Starting is an advantage",
        Grade::Wrong => "Starting is a handicap",
        Grade::Open => "Starting may matter",
        Grade::Fine => "Starting hardly matters",
    };
    let (score, fair) = (percent(fair + lead), percent(fair));
    let detail = match grade {
        Grade::Wrong => {
            format!("Whoever starts scores {score}, where an equal share is {fair}.").into()
        }
        _ => bound(case, grade, "Whoever starts scores", most),
    };
    Some(grade.of(lead.abs(), headline, detail))
}

fn win_rate(_: &Source, case: &Case) -> Option<Judgement> {
    // One that is always won may be played for points, or against the number of turns.
    let figures = case.figures();
    if !(case.has_rivals() || case.has_win_rate() || figures.points.is_some()) {
        let detail = "If it is meant to be lost sometimes, it is too easy for these players.";
        let is_always_won = figures.totals.games > 0 && figures.totals.unfinished == 0;
        return is_always_won.then(|| Grade::Open.of(0.5, "No game was lost", detail));
    }
    let rate = Some(case.first_score()).filter(|_| case.has_win_rate() && !case.is_cut_short())?;
    let (share, sampled) = (value(rate)?, rate.sampled?);
    let [low, high] = [sampled.low, sampled.high].map(|it| rate.exact.unwrap_or(it));
    let (grade, headline) = match (high < LEAST_CHANCE, low > 1.0 - LEAST_CHANCE) {
        (true, _) => (Grade::Wrong, "The game is hardly ever won"),
        (_, true) => (Grade::Wrong, "The game is hardly ever lost"),
        _ if low < LEAST_CHANCE => (Grade::Open, "The game may be too hard"),
        _ if high > 1.0 - LEAST_CHANCE => (Grade::Open, "The game may be too easy"),
        _ => (Grade::Fine, "The game can go either way"),
    };
    Some(grade.of(
        (share - 0.5).abs(),
        headline,
        format!("{} of the games are won.", percent(share)),
    ))
}

fn draws(_: &Source, case: &Case) -> Option<Judgement> {
    let rate = case.figures().draw_rate.filter(|it| case.has_rivals() && it.low > MOST_DRAWS)?;
    let rule = case.figures().assumed_limit.as_ref();
    let rule = rule.map(|it| text![", many by the assumed rule ", code(it)]);
    let detail = text![percent(rate.estimate), " of the games are drawn", rule, "."];
    Some(Grade::Wrong.of(rate.estimate / 4.0, "Draws are common", detail))
}

fn length(_: &Source, case: &Case) -> Option<Judgement> {
    let figures = Some(case.figures()).filter(|_| !case.is_cut_short())?;
    let (unit, noun) = match case.seats() {
        1 => (LengthUnit::Turns, "turn"),
        _ => (LengthUnit::Rounds, "round"),
    };
    if let Ok(Some(length)) =
        case.rotations.iter().map(|it| it.fixed_length(unit)).all_equal_value()
    {
        let detail = format!("Every game lasts {}.", counted(length.into(), noun));
        return Some(Grade::Fine.of(0.0, "The length is fixed", detail));
    }
    let at = |percent| figures.sample.finished_length(unit, Quantile::Percentile(percent));
    let (median, long) = (at(50)?, at(95)?);
    let detail = format!(
        "Half of the games end within {}, and 95% within {}.",
        counted(median.into(), noun),
        count(long.into())
    );
    let (grade, headline) = match long >= LONG_TAIL * median.max(2) {
        _ if figures.totals.games < GAMES_FOR_TAIL => {
            (Grade::Open, "The length is only roughly known")
        }
        true => (Grade::Wrong, "Some games drag on"),
        false => (Grade::Fine, "Games seldom drag on"),
    };
    Some(grade.of(f64::from(long) / f64::from(median.max(1)) / 100.0, headline, detail))
}

/// Only the first cell of a grid has its items examined.
fn items(source: &Source, case: &Case) -> Option<Judgement> {
    source.entries.iter().find(|it| std::ptr::eq(it.first(), case))?;
    let mut rankings = source.rankings(case.figures());
    // An only item has no others to be stronger than.
    rankings.retain(|it| it.basis.is_some() && it.items.len() > 1);
    let furthest = |ranking: &Ranking| {
        let standouts = ranking.items.iter().filter(|it| it.standout.is_some());
        let lifts = standouts.filter_map(|it| Some(it.lift?.estimate.abs()));
        let scale = ranking.basis?.gap(1.0, case.figures());
        Some(lifts.reduce(f64::max).filter(|_| ranking.judged().count() > 1)? / scale)
    };
    let uneven = rankings.iter().filter_map(|it| Some((it, furthest(it)?))).collect_vec();
    let Some(&(worst, lift)) = uneven.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
        return no_standout(case, &rankings);
    };
    let fares = [Standout::Above, Standout::Below].into_iter().filter_map(|side| {
        let item = *worst.standing(side).first()?;
        let figure = match worst.basis? {
            Basis::Score => {
                let (with, lift) = (item.figures.score?.estimate, item.lift?.estimate);
                format!(" score {}, against {} without it", percent(with), percent(with - lift))
            }
            Basis::Points => {
                format!(" get {} beside those without", Unit::Signed.quantity(item.lift?, "points"))
            }
        };
        Some(text![code(item.text), figure])
    });
    let others = uneven.iter().filter(|it| it.0.name != worst.name).map(|it| code(it.0.name));
    let others = Some(Text::some_of(others, 3)).filter(|it| !it.is_empty());
    let detail = text![
        "Those who have ",
        Text::joined(fares, ". Those who have "),
        ". That is association, not cause.",
        others.map(|it| text![" Items of ", it, " stand out too."])
    ];
    Some(Grade::Wrong.of(lift / 2.0, &standouts_in_brief(worst, case.figures()), detail))
}

/// The verdict on `rankings` in which no item has been seen to stand out.
fn no_standout(case: &Case, rankings: &[Ranking]) -> Option<Judgement> {
    let least = rankings.first()?.basis?.gap(2.0 * HARMLESS_LEAD, case.figures());
    let compared = || rankings.iter().filter(|it| it.judged().count() > 1);
    let lifts = compared().flat_map(|it| it.judged()).filter_map(|it| it.lift);
    let margin = lifts.map(|it| (it.high - it.low) / 2.0).reduce(f64::max);
    if margin.is_some_and(|it| it <= least) && !case.is_cut_short() {
        let names = Text::some_of(compared().map(|it| code(it.name)), 3);
        return Some(Grade::Fine.of(
            0.0,
            "No item stands out",
            text!["That is among ", names, "."],
        ));
    }
    let why = match case.is_cut_short() {
        true => "Too many games went unfinished to tell of ",
        false => "More games would tell of ",
    };
    let names = Text::some_of(rankings.iter().map(|it| code(it.name)), 3);
    Some(Grade::Open.of(0.0, "Some item may stand out", text![why, names, "."]))
}

fn ladder(source: &Source) -> Option<Judgement> {
    let Some(Answer::Ladder(ladder)) = &source.summary.answer else { return None };
    let mut labels =
        by_skill(&ladder.ratings).into_iter().map(|it| code(&ladder.ratings[it].label));
    let (best, worst) = (labels.next_back()?, labels.next()?);
    Some(match ladder.skill_counts {
        true => Grade::Fine.of(0.0, SKILL_COUNTS, text![best, " does better than ", worst, "."]),
        false => Grade::Open.of(0.0, NO_SKILL_SEEN, ladder.answer.first()?),
    })
}

/// Where different bots have taken each seat in turn.
fn skill(source: &Source, case: &Case) -> Option<Judgement> {
    let bots = case.pooled.filter(|_| case.has_rivals())?.bots.iter();
    let scores = bots.filter_map(|it| Some((code(&it.label), it.score?))).collect_vec();
    let is_clear = source.differ(&scores.iter().map(|it| it.1).collect_vec());
    let ends = scores.into_iter().minmax_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate));
    let (worst, best) = ends.into_option()?;
    let [most, least] = [best.1, worst.1].map(|it| percent(it.estimate));
    let detail =
        text![best.0, " does better than ", worst.0, format!(", with {most} against {least}.")];
    Some(match is_clear {
        true => Grade::Fine.of(0.0, SKILL_COUNTS, detail),
        false => Grade::Open.of(0.0, NO_SKILL_SEEN, "No bot is clearly stronger than another."),
    })
}
