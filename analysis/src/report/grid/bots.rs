//! What a grid says of its bots, where they differ from side to side or from cell to cell.

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_sim::Result;
use ludometer_sim::study::Metric;

use super::contrast::{Found, is_clearly_below};
use crate::document::{Text, code, strong, text};
use crate::report::case::{Case, GroupFigures};
use crate::report::source::Source;
use crate::report::terms::Measure;
use crate::report::{layout, words};

/// The most settings of the other keys for which the best bot is named.
const MAX_CONTESTS: usize = 8;
/// The most cells that a sentence names.
const MAX_NAMED: usize = 6;

/// The first seat whose bot is not the same in every cell.
fn varied_seat(entry: &GroupFigures) -> Option<usize> {
    let bots = |seat| entry.cases.iter().filter_map(move |case| case.matchup.bots.get(seat));
    (0..Seat::LIMIT).find(|&seat| !bots(seat).all_equal())
}

/// The score of the bot that varies, or else of the first, if some cell sets different bots against each other.
pub(super) fn score(entry: &GroupFigures) -> Option<Measure> {
    entry.cases.iter().find(|case| case.figures().has_unlike_sides())?;
    let seat = varied_seat(entry).unwrap_or(0);
    let mut measure = Measure::new(Metric::BotScore(seat), &entry.figures());
    // Its name will do, if it keeps that and no rival has it.
    let name = |case: &Case| {
        let (bots, own) = (&case.matchup.bots, case.matchup.bots.get(seat)?);
        let is_shared = bots.iter().any(|bot| bot.name() == own.name() && bot != own);
        (!is_shared && case.matchup.bot_files.is_empty()).then(|| own.name().to_owned())
    };
    if let Ok(Some(name)) = entry.cases.iter().map(name).all_equal_value() {
        measure.wording.name = format!("score of {name}");
    }
    Some(measure)
}

/// Which of the bots that vary does best, and which are tied with it, for each setting of the other keys.
pub(super) fn best(source: &Source, entry: &GroupFigures) -> Result<Vec<Text>> {
    let is_aim = |it: &Measure| it.is_win_rate || it.metric == Metric::MeanPoints;
    let is_alone = !entry.cases.iter().any(Case::has_rivals);
    let alone = || Measure::usual(&entry.figures()).into_iter().find(is_aim).filter(|_| is_alone);
    let (Some(seat), Some(measure)) = (varied_seat(entry), score(entry).or_else(alone)) else {
        return Ok(Vec::new());
    };
    // Cells compete if they have the same game, and the same rivals.
    let terms = |case: &&Case| {
        let own = case.sides().of(Seat::new(seat.min(case.seats() - 1)));
        let rivals = Seat::all(case.seats()).filter(|&it| !own.contains(it));
        (
            case.matchup.variant.clone(),
            rivals.map(|it| case.figures().bots[it.index()].clone()).collect_vec(),
        )
    };
    let contests = entry.cases.iter().into_group_map_by(terms).into_values();
    let contests = contests.sorted_by_key(|cases| cases[0].figures().matchup);
    let contests = contests.map(|cases| Contest::of(cases, &measure));
    let contests = contests.filter(|it| it.ranked.len() > 1).collect_vec();
    if contests.len() > MAX_CONTESTS {
        return Ok(Vec::new());
    }
    contests.iter().map(|it| it.verdict(source, &measure)).collect()
}

/// Cells that differ only in the bot that varies.
struct Contest<'e> {
    /// From the best down.
    ranked: Vec<Found<'e>>,
    /// Those that have no figure, or whose unfinished games leave it open.
    unjudged: Vec<&'e Case<'e>>,
}

impl<'e> Contest<'e> {
    fn of(cases: Vec<&'e Case<'e>>, measure: &Measure) -> Self {
        let found = |case: &'e Case<'e>| {
            let figure = case.measured(measure).sampled;
            figure.filter(|_| !case.leaves_open(&measure.metric)).map(|it| (case, it)).ok_or(case)
        };
        let (mut ranked, unjudged): (Vec<Found>, _) =
            cases.into_iter().map(found).partition_result();
        ranked.sort_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate));
        Self { ranked, unjudged }
    }

    fn verdict(&self, source: &Source, measure: &Measure) -> Result<Text> {
        let (best, others, mut ties) = (self.ranked[0], &self.ranked[1..], Vec::new());
        for &other in others {
            if !is_clearly_below(source, &measure.metric, [other, best], others.len())? {
                ties.push(other.0);
            }
        }
        let named = |cases: &[&Case]| {
            Text::some_of(cases.iter().map(|it| code(layout::settings(it))), MAX_NAMED)
        };
        let rest = match ties.len() {
            0 => "Every other is clearly worse.".into(),
            _ => text!["It could not be told from ", named(&ties), "."],
        };
        let unjudged = (!self.unjudged.is_empty()).then(|| {
            text![" That leaves out ", named(&self.unjudged), ", where too few games finished."]
        });
        let (name, figure) = (&measure.wording.name, measure.wording.amount(best.1));
        Ok(text![
            strong("The best is "),
            code(layout::settings(best.0)),
            ". ",
            words::with_bots(best.0),
            format!(", the {name} {} {figure}. ", measure.verb("is", "are")),
            rest,
            unjudged
        ])
    }
}
