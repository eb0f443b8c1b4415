//! What each snake and ladder does to length and fairness.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::board::{Board, Jump};
use ludometer_sim::runner::{JumpTrials, TrialResults};
use ludometer_sim::solver::RandomPlay;
use ludometer_sim::{End, Result, Row};

use crate::document::{Section, Table};
use crate::report::case::Case;
use crate::report::source::Source;
use crate::report::{layout, words};
use crate::stats::{Confidence, Estimate, Finish, Ratio, Scorer, Term};
use crate::text::{NEGLIGIBLE, Unit, count};

/// The whole board's figures less those without one jump. Exact ones have intervals of no width.
struct Effect {
    turns: Option<Estimate>,
    /// Of the side that starts, so it is the change in the advantage or in the win rate.
    score: Option<Estimate>,
    /// The share of games that do not finish without the jump.
    unfinished: f64,
}

pub(super) fn add(
    section: &mut Section,
    source: &Source,
    case: &Case,
    board: &Board,
) -> Result<()> {
    let figures = case.figures();
    let Some(mean) = figures.mean_turns else { return Ok(()) };
    let Some(JumpTrials { jumps, results }) =
        source.inspector.jump_trials(figures.matchup, board, mean.estimate)?
    else {
        return Ok(());
    };
    let (effects, method) = match &results {
        TrialResults::Exact(plays) => (
            plays[1..].iter().map(|it| Effect::exact(&plays[0], it)).collect_vec(),
            "The figures are exact.".to_owned(),
        ),
        TrialResults::Sampled(rows) => (
            rows[1..]
                .iter()
                .map(|it| Effect::sampled(&rows[0], it, case.sides(), source.confidence))
                .collect(),
            format!(
                "The figures are from {} games on each board, with the same dice, of which those \
                 that finish on both are compared.",
                count(rows[0].len() as u64)
            ),
        ),
    };
    section.subheading(layout::heading("What each jump does", case));
    let left_out = match board.jumps.len() {
        all if all > jumps.len() => {
            format!(" These are the {} longest of {} jumps.", jumps.len(), count(all as u64))
        }
        _ => String::new(),
    };
    section.paragraph(format!(
        "Each row is the whole board less the board without that jump, so a jump with a positive \
         figure adds to it. Jumps act on one another, and the rows do not add up. {method}{left_out}"
    ));

    let scored =
        if case.has_rivals() { "First-move advantage (% points)" } else { "Win rate (% points)" };
    let columns = ["Mean length (turns)", scored, "Unfinished without it"];
    let mut table = Table::new(&["Jump"], &columns);
    let size = |effect: &Effect| effect.turns.map_or(f64::INFINITY, |it| it.estimate.abs());
    let rows = jumps.iter().zip(&effects).sorted_by(|a, b| size(b.1).total_cmp(&size(a.1)));
    for (&jump, effect) in rows {
        let cell = |unit: Unit, figure: Option<Estimate>| match (figure, &results) {
            (Some(it), TrialResults::Exact(_)) => unit.fixed(it.estimate, 3),
            _ => unit.with_interval(figure),
        };
        let score = case.has_scores().then(|| cell(Unit::Points, effect.score));
        let unfinished = (effect.unfinished >= NEGLIGIBLE).then_some(effect.unfinished);
        table.row([
            name(board, jump),
            cell(Unit::Signed, effect.turns),
            score.unwrap_or_default(),
            words::exact(Unit::Percent, unfinished),
        ]);
    }
    section.table(table);
    Ok(())
}

fn name(board: &Board, jump: Jump) -> String {
    let [from, to] = [jump.from, jump.to].map(|place| words::short(&board.places[place].name));
    format!("{from} {} to {to}", if jump.is_forward() { "forward" } else { "back" })
}

impl Effect {
    fn exact(whole: &RandomPlay, without: &RandomPlay) -> Self {
        let change = |figure: fn(&RandomPlay) -> Option<f64>| {
            Some(Estimate::around(figure(whole)? - figure(without)?, 0.0))
        };
        Self {
            turns: change(|play| play.mean_turns),
            score: change(|play| play.starter_score),
            unfinished: without.unfinished,
        }
    }

    fn sampled(whole: &[Row], without: &[Row], sides: Sides, confidence: Confidence) -> Self {
        let is_finished = |row: &Row| row.end() != End::Unfinished;
        let change = |figure: &dyn Fn(&Row) -> f64| {
            let mut mean = Ratio::default();
            for (a, b) in
                whole.iter().zip(without).filter(|(a, b)| is_finished(a) && is_finished(b))
            {
                mean.add(Term::once(figure(a) - figure(b)), 1.0);
            }
            mean.mean(confidence)
        };
        let score = |row: &Row| Finish::from(*row).score(Scorer::Starter, sides).unwrap_or(0.0);
        let unfinished = without.iter().filter(|row| !is_finished(row)).count();
        Self {
            turns: change(&|row| row.turns.into()),
            score: change(&score),
            unfinished: unfinished as f64 / without.len() as f64,
        }
    }
}
