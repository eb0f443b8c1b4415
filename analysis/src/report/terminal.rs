//! What a command prints of a report: its findings and its chief tables.
//!
//! They come from the summary, so no game is played or searched for them, and no chart is drawn.

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{LengthUnit, Metric, Question, margin_of};

use super::case::{Case, GroupFigures, each};
use super::source::Source;
use super::{findings, grid, overview, title, words};
use crate::answers::Answer;
use crate::document::{Document, Section, Table, text};
use crate::figures::Figures;
use crate::summary::{Summary, incomplete};
use crate::text::{Unit, capitalised, counted, distinct, left_out, side_noun};

/// The most rows of a table.
const MAX_ROWS: usize = 60;

/// What to print of `folder`, whose figures are `summary`.
pub fn for_terminal(inspector: &Inspector, folder: &Folder, summary: &Summary) -> Result<Document> {
    let source = &Source::new(inspector, folder, summary);
    let singles = source.singles().map(GroupFigures::first).collect_vec();
    let mut sections = vec![Section::default()];
    match &summary.answer {
        Some(answer) => {
            sections[0].list(answer.sentences());
            answer.add_tables(&mut sections[0], source.study, &summary.matchups);
            // A difference is read beside the figures that it is between.
            if matches!(answer, Answer::Compare(_)) {
                overview::add_table(&mut sections[0], &singles, MAX_ROWS, table);
            }
        }
        None => {
            add_singles(&mut sections[0], source, &singles);
            let has_tables = summary.matchups.len() <= MAX_ROWS || source.entries.len() == 1;
            for entry in source.grids() {
                sections.push(grid::for_terminal(source, entry, has_tables.then_some(MAX_ROWS))?);
            }
            // A sweep is asked for its grids.
            if source.study.question == Question::Sweep {
                sections.rotate_left(1);
            }
            let mut particulars = particulars(source);
            title::add_items(&mut particulars, source, &singles);
            title::add_moves(&mut particulars, source, &singles);
            sections.push(particulars);
        }
    }

    let mut notes = Section::default();
    findings::add_skipped(&mut notes, &summary.skipped);
    findings::add_boards(&mut notes, source);
    // No sentence or table has named an only matchup.
    let name = summary.matchups.iter().exactly_one().ok().map(|it| words::short(&it.name) + ": ");
    notes.paragraph(text![name, source.extent(), margin(source)]);
    source.caveats().for_each(|caveat| notes.paragraph(format!("Note: {caveat}")));
    sections.push(notes);
    let subtitle = incomplete(folder).map(|it| capitalised(it) + ".").into();
    Ok(Document { subtitle, ..sections.into() })
}

/// Adds the findings and the tables of the `cases` outside grids.
fn add_singles(section: &mut Section, source: &Source, cases: &[&Case]) {
    let findings = match cases {
        [] => return,
        [only] => title::sampled_verdict(source, only),
        _ => overview::findings(source, cases),
    };
    let findings =
        [title::move_findings(source, cases), findings, title::item_findings(source, cases)];
    section.list(findings.concat());
    match cases {
        [only] if only.pooled.is_none() => title::add_tables(section, source, only),
        _ => overview::add_table(section, cases, MAX_ROWS, table),
    }
}

/// The overview's table, with the figures that the report leaves to each variant's own section.
fn table(cases: &[&Case]) -> Table {
    let p95 = |unit| {
        each(cases, |it| {
            it.figures().p95_or_cap(unit).filter(|_| unit == LengthUnit::Turns || it.seats() > 2)
        })
    };
    let exact = |metric: Metric, unit: Unit, is_shown: fn(&Figures) -> bool| {
        let value = |it: &Figures| it.exact_metric(&metric).filter(|_| is_shown(it));
        each(cases, |case| value(case.figures()).map(|it| unit.exact(it)))
    };
    let further = [
        ("95% end within (turns)", p95(LengthUnit::Turns)),
        ("Exact advantage (% points)", exact(Metric::FirstMoveAdvantage, Unit::Points, |_| true)),
        ("Exact win rate", exact(Metric::Score(0), Unit::Percent, Figures::has_win_rate)),
        ("Exact mean points", exact(Metric::MeanPoints, Unit::Plain, |_| true)),
        ("Exact mean turns", exact(Metric::MeanTurns, Unit::Plain, |_| true)),
        ("95% end within (rounds)", p95(LengthUnit::Rounds)),
        ("Distinct games", each(cases, |case| case.figures().distinct_games.map(distinct))),
    ];
    let table = overview::table(cases).numbered(cases.iter().map(|case| case.figures().matchup));
    further.into_iter().fold(table, |table, (name, cells)| table.figures(name, cells).spare())
}

/// What the rotations show, where the findings have not told it, and the tallies.
fn particulars(source: &Source) -> Section {
    let mut section = Section::default();
    let untold = source.singles().filter(|_| source.single_count > 1).map(GroupFigures::first);
    section.list(untold.filter_map(title::pooled_verdict).take(MAX_ROWS));

    // Those of a large grid, or of each seating in one, would bury its answer.
    let all = &source.summary.matchups;
    let is_shown = |it: &&Figures| {
        let matchup = &source.study.matchups[it.matchup];
        matchup.cell.is_empty()
            || all.len() <= MAX_ROWS && !source.study.groups[matchup.group].rotated
    };
    let mut tallies = all.iter().filter(is_shown).flat_map(title::tally_rows);
    let rows = tallies.by_ref().take(MAX_ROWS).collect_vec();
    let (table, numbers) = (title::tally_table(&rows), rows.iter().map(|it| it.figures.matchup));
    section.table(if all.len() > 1 { table.numbered(numbers) } else { table });
    section.paragraph(left_out(tallies.count(), "row", "--json"));
    section
}

/// Python plays far fewer games by default than Rust does, so this says what they are good for.
fn margin(Source { study, summary, .. }: &Source) -> Option<String> {
    let scripted = summary.matchups.iter().filter(|it| study.matchups[it.matchup].has_scripts());
    // No number of games gives a margin that holds for unfinished ones.
    if scripted.clone().any(|figures| figures.totals.unfinished > 0) {
        return None;
    }
    let scored = scripted.filter(|it| it.has_scores());
    let subject = match scored.clone().any(Figures::has_rivals) {
        true => format!("a {}'s score", side_noun(scored.clone())),
        false => "the win rate".to_owned(),
    };
    let games = scored.map(|figures| figures.totals.games).filter(|&games| games > 0);
    // A search plays few games of the candidates that it drops.
    let games = if study.confirmation().is_empty() { games.min() } else { games.max() }?;
    let points = 100.0 * margin_of(games, study.confidence).min(0.5);
    Some(format!(
        " With {} per matchup, {subject} is known to within {points:.*} percentage points. Four \
         times the --games would halve that.",
        counted(games, "game"),
        if points < 1.0 { 2 } else { 1 },
    ))
}
