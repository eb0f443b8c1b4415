//! What each move is worth: the findings, a ranked chart and a table.

use itertools::Itertools;

use super::items::both_ends;
use super::seating::Seating;
use crate::chart::{Axis, Forest, Plot};
use crate::document::{Section, Table, Text, code, strong, text};
use crate::report::move_ranking::{MoveRanking, RankedMove, Verdict};
use crate::report::ranking::{Basis, MIN_GAMES};
use crate::report::words;
use crate::stats::Estimate;
use crate::text::{Unit, count, counted, left_out, listed};

/// The most moves that a finding names for each verdict, that a terminal lists, and that a report does.
const MAX_NAMED: usize = 3;
const MAX_PRINTED: usize = 16;
const MAX_LISTED: usize = 60;

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let Some(ranking) = &MoveRanking::of(seating.source, seating.figures) else { return };
    section.subheading(seating.heading("What each move is worth"));
    section.paragraph(finding(seating));
    add_chart(section, seating, ranking);
    add_table(section, ranking, MAX_LISTED, "summary.json");
}

/// Adds the best and the worst moves, under a heading that starts with `label`.
pub(super) fn add_brief(section: &mut Section, seating: &Seating, label: &str) {
    let Some(ranking) = &MoveRanking::of(seating.source, seating.figures) else { return };
    section.subheading(text![label, seating.heading("What each move is worth")]);
    add_table(section, ranking, MAX_PRINTED, "--json");
}

/// `None` unless its moves were tried.
pub(super) fn finding(seating: &Seating) -> Option<Text> {
    let ranking = &MoveRanking::of(seating.source, seating.figures)?;
    let verdicts = [
        Verdict::NearlyAlwaysBest,
        Verdict::HardlyEverWorthTaking,
        Verdict::Better,
        Verdict::Worse,
    ];
    let found = verdicts.map(|it| (it, ranking.with(it)));
    let clauses = found.iter().filter(|(_, moves)| !moves.is_empty()).map(|(verdict, moves)| {
        let names = moves.iter().map(|it| words::name(&ranking.name(it)));
        let verb = if moves.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", listed(names, MAX_NAMED).collect::<String>(), verdict.words())
    });
    let (clauses, decisions) =
        (clauses.collect_vec(), counted(ranking.trials.decisions, "decision"));
    let tried = text![
        seating.players(),
        format!(", every move of {decisions} was played on with the same dice")
    ];
    let is_cut_short = ranking.is_cut_short;
    if is_cut_short && clauses.is_empty() {
        let verdict = strong("Too many games went unfinished to judge the moves.");
        return Some(text![verdict, " ", tried, ". Raise --max-turns."]);
    }
    if !ranking.moves.iter().any(RankedMove::is_judged) {
        let why = format!(", and none came up in {MIN_GAMES} games. Give more --games.");
        return Some(text![strong("No move can be judged."), " ", tried, why]);
    }
    let (unit, noun) = ranking.basis.unit();
    let judged = || ranking.moves.iter().filter(|it| it.is_judged());
    let ends = || judged().filter(|it| it.verdict.is_some() || clauses.is_empty());
    let ends = [ends().next(), ends().next_back()]
        .into_iter()
        .flatten()
        .dedup_by(|a, b| std::ptr::eq(*a, *b));
    let worths = ends.map(|it| {
        text![code(ranking.name(it)), format!(" is worth {}", unit.amount(it.worth, noun))]
    });
    let headline = match &clauses[..] {
        [] => "No move is clearly better or worse than the others.".to_owned(),
        _ => format!("Moves: {}.", clauses.join("; ")),
    };
    let examined = counted(ranking.examined as u64, "move");
    let scope = seating.source.scope();
    let basis =
        format!(". This allows for the {examined} examined{scope}, and is cause, not association.");
    let caveat =
        is_cut_short.then_some(" Unfinished games leave some moves in doubt: raise --max-turns.");
    let worths = Text::joined(worths, ", and ");
    Some(text![
        strong(headline),
        " ",
        tried,
        ". Against the others on offer, ",
        worths,
        basis,
        caveat
    ])
}

fn add_table(section: &mut Section, ranking: &MoveRanking, most: usize, source: &str) {
    let rows = both_ends(ranking.worth_showing(most), most);
    let each = |unit: Unit, figure: fn(&RankedMove) -> Option<Estimate>| {
        rows.iter().map(move |row| figure((*row)?).map(|it| unit.with_interval(it)))
    };
    let verdict = |it: &RankedMove| match it.verdict {
        Some(verdict) => verdict.words(),
        None if it.is_cut_short => "unfinished games",
        None if it.is_judged() => "",
        None => "too few games",
    };
    let is_scored = ranking.basis == Basis::Score;
    let has_lines = !ranking.moves.iter().map(|it| it.figures.line).all_equal();
    let table = Table::default()
        .words(
            "Move",
            rows.iter().map(|row| row.map_or("⋮".into(), |it| code(&it.figures.notation))),
        )
        .words("Verdict", rows.iter().map(|row| row.map(verdict)))
        .figures(
            "Line",
            rows.iter()
                .map(|&row| row?.figures.line.filter(|_| has_lines).map(|it| it.to_string())),
        )
        .figures(
            "Worth (% points)",
            each(Unit::Points, |it| Some(it.figures.worth)).map(|it| it.filter(|_| is_scored)),
        )
        .figures("Worth in points", each(Unit::Signed, |it| it.figures.points));
    let table = (if is_scored { table.spare() } else { table })
        .figures("Picked", rows.iter().map(|&row| Some(Unit::Percent.rounded(row?.figures.picked))))
        .figures("Offered", rows.iter().map(|&row| Some(count(row?.figures.offered))));
    section.table(table.spare());

    let (trials, shown) = (ranking.trials, rows.iter().flatten().count());
    let what = if is_scored { "score" } else { "points" };
    let meaning = format!(
        "Worth is the mover's {what} after a move, less the mean after the others offered with it. \
         A move that can still be made later is worth only its timing."
    );
    let many = (trials.distinct > trials.moves.len() as u64).then(|| {
        let over = if trials.has_more { "over " } else { "" };
        format!(
            "These decisions offer {over}{} different moves, so only the commonest {} are kept.",
            count(trials.distinct),
            count(trials.moves.len() as u64)
        )
    });
    let rest = left_out(ranking.moves.len() - shown, "move", source);
    section.paragraph([Some(meaning), many, Some(rest)].into_iter().flatten().join(" ").trim());
}

fn add_chart(section: &mut Section, seating: &Seating, ranking: &MoveRanking) {
    let moves = ranking.worth_showing(Forest::MAX_RANKED).into_iter();
    let rows =
        moves.map(|it| (ranking.name(it), it.worth, it.verdict.map(Verdict::side))).collect_vec();
    if rows.len() < 2 {
        return;
    }
    let axis = match ranking.basis {
        Basis::Score => Axis::new("Worth in score (% points)", Unit::Points),
        Basis::Points => Axis::new("Worth in points", Unit::Signed),
    };
    let caption = format!(
        "How much better the mover fares after a move than after the others offered with it, with {} \
         intervals. This is cause: each was played on from the same position, with the same dice.",
        seating.source.level()
    );
    let plot = Plot::ranked(axis, rows, ["Clearly better", "Clearly worse"]);
    section.chart(seating.chart("What each move is worth", plot), caption);
}
