//! A result folder's summary.

use std::path::Path;

use itertools::Itertools;
use ludometer_analysis::answers::Answer;
use ludometer_analysis::figures::Figures;
use ludometer_analysis::report::{Findings, terms};
use ludometer_analysis::summary::Summary;
use ludometer_analysis::text::{count, counted, visible};
use ludometer_sim::Result;
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Question, Study, margin_of};

use super::{answer, grid, matchups, note, points, tallies, wrapped};

/// `report` is the page that was just written, if one was.
pub(crate) fn summary(
    inspector: &Inspector,
    folder: &Folder,
    summary: &Summary,
    report: Option<&Path>,
) -> Result<String> {
    let study = folder.study();
    let body = match &summary.answer {
        None => figures(study, summary, &Findings::of(inspector, folder, summary)?),
        // A difference is read beside the figures that it is between.
        Some(it @ Answer::Compare(_)) => {
            vec![
                answer::answer(it, study, summary),
                matchups::table(&matchups::rows(study, summary), study),
            ]
        }
        Some(it) => vec![answer::answer(it, study, summary)],
    };
    let ending = [
        grid::skipped(&summary.skipped).trim_start().to_owned(),
        summary.board_files.iter().map(|it| wrapped(&format!("Board {}.", it.read), "")).join(""),
        margin(study, summary),
        caveats(inspector, study),
        whereabouts(folder, report),
    ];
    let paragraphs = [incomplete(folder)].into_iter().chain(body).chain(ending);
    Ok(paragraphs.filter(|paragraph| !paragraph.is_empty()).join("\n"))
}

/// The paragraphs of a study whose figures are its answer.
fn figures(study: &Study, summary: &Summary, findings: &Findings) -> Vec<String> {
    let mut grids = findings.grids.iter().map(|(place, findings)| {
        grid::digest(&study.groups[*place], &summary.matchups[study.matchups_of(*place)], findings)
    });
    let (grids, rows) = (grids.join(""), matchups::rows(study, summary));
    let table = matchups::table(&rows, study);
    // A sweep is asked for its grid; elsewhere grids follow the single matchups.
    let (first, second) =
        if study.question == Question::Sweep { (grids, table) } else { (table, grids) };
    let said = |sentences: &[String]| {
        sentences.iter().take(matchups::MAX_ROWS).map(|it| wrapped(it, "  ")).join("")
    };
    vec![
        said(&findings.singles),
        first,
        second,
        said(&findings.rotations),
        points::table(&rows),
        tallies::table(&rows),
    ]
}

fn incomplete(folder: &Folder) -> String {
    if folder.is_complete() {
        return String::new();
    }
    let shard =
        folder.manifest().shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
    let (stored, games) = (count(folder.stored_games()), counted(folder.study().games(), "game"));
    wrapped(
        &format!("This folder is incomplete{shard}: these figures are from {stored} of {games}."),
        "",
    )
}

/// Python plays far fewer games by default than Rust does, so this says what they are good for.
fn margin(study: &Study, summary: &Summary) -> String {
    let scripted = study.matchups.iter().zip(&summary.matchups).filter(|(it, _)| it.has_scripts());
    // No number of games gives a margin that holds for unfinished ones.
    if scripted.clone().any(|(_, figures)| figures.totals.unfinished > 0) {
        return String::new();
    }
    let scored = scripted.map(|it| it.1).filter(|it| it.has_rivals() || it.has_win_rate());
    let subject = match scored.clone().any(Figures::has_rivals) {
        true => format!("a {}'s score", terms::side_noun(scored.clone())),
        false => "the win rate".to_owned(),
    };
    let unit = terms::percent_points(&summary.matchups);
    let games = scored.map(|figures| figures.totals.games).filter(|&games| games > 0);
    // A search plays few games of the candidates that it drops.
    let games = if !study.confirmation().is_empty() { games.max() } else { games.min() };
    games.map_or_else(String::new, |games| {
        let points = 100.0 * margin_of(games, study.confidence).min(0.5);
        let text = format!(
            "With {} per matchup, {subject} is known to within {points:.*} {unit}. Four times \
             the --games would halve that.",
            counted(games, "game"),
            if points < 1.0 { 2 } else { 1 },
        );
        wrapped(&text, "")
    })
}

/// A note for each title that is played by printed rules that most people do not know.
fn caveats(inspector: &Inspector, study: &Study) -> String {
    let firsts = (0..study.groups.len()).map(|group| study.matchups_of(group).start);
    let caveats = firsts.filter_map(|first| inspector.variant(first)?.caveat());
    caveats.unique().map(note).join("")
}

fn whereabouts(folder: &Folder, report: Option<&Path>) -> String {
    // Never wrapped, so that a path can be pasted.
    let line = |label: &str, path: &Path| format!("{label} {}\n", visible(&path.to_string_lossy()));
    line("Results:", folder.path()) + &report.map(|page| line("Report: ", page)).unwrap_or_default()
}
