//! The closing section: what the figures mean, and how to get them again.

use std::collections::BTreeMap;

use super::source::Source;
use super::terms::Party;
use super::words;
use crate::document::{Section, Table, Text, code, text};
use crate::figures::Figures;
use crate::text::{count, side_noun};

pub(super) fn section(source: &Source) -> Section {
    let manifest = source.folder.manifest();
    let mut section = Section::new("Method");
    section.paragraph(
        "This command played the games. Given the same files and revisions, it plays the same \
         games on any machine:",
    );
    section.command(&manifest.command);

    let revisions = |of: &BTreeMap<String, u32>| {
        Text::listing(of.iter().map(|(name, revision)| text![code(name), format!(" {revision}")]))
    };
    let seeds = source.study.matchups.iter().map(|matchup| matchup.seed);
    let mut table = Table::new(&["Setting", "Value"], &[]);
    table.row(["Seed".into(), words::distinct(seeds.map(|seed| seed.to_string()))]);
    table.row([
        "Cap on turns".into(),
        words::distinct(source.study.matchups.iter().map(|it| count(it.max_turns.into()))),
    ]);
    table.row(["Played by".to_owned(), format!("ludometer {}", manifest.version)]);
    table.row(["Reported by", concat!("ludometer ", env!("CARGO_PKG_VERSION"))]);
    table.row(["Folder format".to_owned(), manifest.format.to_string()]);
    table.row(["Title revisions".into(), revisions(&manifest.revisions.titles)]);
    table.row(["Bot revisions".into(), revisions(&manifest.revisions.bots)]);
    for (digest, script) in manifest.scripts.iter() {
        table.row([code(script.name()), text![code(digest), ", run by ", script.python()]]);
    }
    section.table(table);

    let intervals = format!(
        "Each interval is at {}, with no allowance for how many there are, so a few among many will \
         miss. Those of scores add z²/2 wins and as many losses, those of rates are Wilson's, and \
         those of mean lengths are Student's, stretched to allow for skew. No run stops early on a result.",
        source.level()
    );
    section.subheading("Definitions");
    let general = [
        "A game that reaches the cap on turns is unfinished. It counts in no estimate of a score or \
             length. Intervals and verdicts allow for any result of it, and count its length at the cap.",
        &intervals,
        "Verdicts in words do allow for how many are given, by Bonferroni's method.",
        "Exact values are worked out from the rules, not sampled. They are given where the bots \
             play at random, or perfectly, and the game is small enough.",
        "`summary.csv` and `matchups.parquet` have a row for each matchup, with its digest; `games/` has \
             one for each game, and `charts/` has each chart as SVG, PNG and CSV.",
    ];
    let particular = definitions(source).map(Text::from);
    section.list(particular.chain(general.map(Text::ticked)));
    section
}

/// What the figures of these games mean.
fn definitions(source: &Source) -> impl Iterator<Item = String> {
    let all = &source.summary.matchups;
    let any = |is_so: fn(&Figures) -> bool| all.iter().any(is_so);
    let (noun, mover, has_rivals) =
        (side_noun(all), Party::moving_first(all), any(Figures::has_rivals));
    let definitions = [
        (has_rivals, format!("A {noun}'s score is its share of the finished games: 1 for a win, and an equal part of 1 for a draw or a joint win.")),
        (
            any(Figures::has_win_rate),
            "The win rate of a single player, or of players who co-operate, is the share of the \
             finished games that they won.".to_owned(),
        ),
        (
            any(|it| it.points.is_some()),
            "Points are what the rules award at the end of a game. Their means take the game as the unit.".to_owned(),
        ),
        (true, "A turn is one player's whole go, and a game's rounds are the most turns that one seat had.".to_owned()),
        (has_rivals, format!("The first-move advantage is {} less an equal share, in percentage points. It is that of whoever has a game's first turn.", mover.score())),
        (has_rivals, format!("The imbalance is the largest distance of any {noun}'s score from an equal share.")),
    ];
    definitions.into_iter().filter_map(|(is_needed, definition)| is_needed.then_some(definition))
}
