//! How the game feels.

use ludometer_sim::Result;

use super::seating::Seating;
use crate::document::{Section, Table, strong, text};
use crate::figures::feel::Feel;
use crate::stats::Estimate;
use crate::text::{Unit, count, counted};

/// With fewer games than this, the intervals of such skewed measures do not hold.
const MIN_GAMES: usize = 10;

pub(super) fn add(section: &mut Section, seating: &Seating) -> Result<()> {
    let Seating { source, figures, .. } = seating;
    let turns: f64 = figures.lengths.iter().map(|it| f64::from(it.turns) * it.games as f64).sum();
    let played = figures.totals.games;
    if played < 2 {
        return Ok(());
    }
    section.subheading(seating.heading("How it feels"));
    let Some(sample) =
        source.inspector.sample_stats(figures.matchup, played, turns / played as f64)?
    else {
        section.paragraph(if seating.case.matchup.has_scripts() {
            "A report runs no stored Python, and the run left no replays in this folder."
        } else {
            "This build lacks the title, or plays it differently, so it replayed no game."
        });
        return Ok(());
    };
    if sample.games.len() < MIN_GAMES {
        section.paragraph("Too few games were replayed to tell; play more.");
        return Ok(());
    }
    let feel = Feel::of(&sample.games, source.confidence);
    let mut table = Table::new(&["Measure"], &["Value"]);
    let mut row = |name: &str, meaning: &str, unit: Unit, figure: Option<Estimate>| {
        if figure.is_some() {
            table.row([text![strong(name), " ", meaning], unit.with_interval(figure).into()]);
        }
    };
    if sample.has_choices {
        let choices = "legal moves offered, in turns that hold a decision";
        row("Choices per turn:", choices, Unit::Plain, feel.choices);
        row("Forced moves:", "decisions with only one legal move", Unit::Percent, feel.forced);
    }
    row("Lead changes:", "times that the lead passes, per game *", Unit::Plain, feel.lead_changes);
    let comebacks = format!("wins by a {} that was behind at half-way *", seating.case.side_noun());
    row("Comebacks:", &comebacks, Unit::Percent, feel.comebacks);
    let decided = "share of the game gone when the winner leads for good *";
    row("Decided at:", decided, Unit::Percent, feel.decided);
    section.table(table);

    let choices = match (sample.has_choices, seating.case.seats()) {
        (true, _) => "",
        (false, 1) => " The player has no choices.",
        (false, _) => " The players have no choices.",
    };
    let lead = match feel.lead_changes {
        Some(_) => {
            " Measures with a star depend on the title's evaluation, which is a guess at who is ahead."
        }
        None if figures.has_rivals() => {
            " The title has no evaluation, so the lead cannot be followed."
        }
        None => "",
    };
    section.paragraph(format!(
        "From a replay of the first {}.{choices}{lead}",
        counted(sample.games.len() as u64, "game")
    ));
    if let Some(distinct) = figures.distinct_games {
        let (among, distinct) = (counted(distinct.among, "game"), count(distinct.count));
        section.paragraph(format!("Distinct games, move for move: {distinct} among {among}."));
    }
    Ok(())
}
