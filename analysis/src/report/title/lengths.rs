//! How long games last, and some that are worth replaying.

use itertools::Itertools;
use ludometer_sim::End;
use ludometer_sim::study::{Metric, Quantile};

use super::seating::Seating;
use crate::chart::{Histogram, Plot, Stack};
use crate::document::{Section, Table, strong, text};
use crate::figures::Figures;
use crate::report::words;
use crate::stats::LengthCount;
use crate::text::{Unit, count, counted};

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let figures = seating.figures;
    if figures.mean_turns.is_none() {
        return;
    }
    section.subheading(seating.heading("Length"));
    let percentile =
        |percent| [Metric::Turns, Metric::Rounds].map(|it| it(Quantile::Percentile(percent)));
    let mut table = Table::new(&["Length"], &["Turns", "Exact turns", "Rounds", "Exact rounds"]);
    for (name, metrics) in [
        ("Mean", [Metric::MeanTurns, Metric::MeanRounds]),
        ("Median", percentile(50)),
        ("95th percentile", percentile(95)),
    ] {
        let cells = metrics.into_iter().flat_map(|metric| {
            let sampled = match (metric.quantile(), figures.metric(&metric)) {
                (Some(_), Some(it)) => count(it.estimate as u64),
                (_, it) => words::figure(Unit::Plain, it),
            };
            [sampled, words::exact(Unit::Plain, figures.exact_metric(&metric))]
        });
        table.row([name.to_owned()].into_iter().chain(cells));
    }
    section.table(table);

    let caption = match seating.figures.totals.unfinished {
        0 => "Each bar is a share of all the games, split by how they ended.",
        _ => {
            "Each bar is a share of all the games, split by how they ended. Unfinished ones have no bar."
        }
    };
    section.chart(seating.chart("Length", Plot::Histogram(histogram(seating.figures))), caption);
}

fn histogram(figures: &Figures) -> Histogram {
    let stack = |label, seat: Option<usize>| {
        let winner = |it: &LengthCount| it.finish.ending().winner().map(|seat| seat.index());
        let counts = figures.lengths.iter();
        let counts = counts.filter(|it| it.finish.is_finished() && winner(it) == seat);
        Stack { label, seat, counts: counts.map(|it| (it.turns, it.games)).collect() }
    };
    let wins =
        (0..figures.bots.len()).map(|seat| stack(format!("Seat {} wins", seat + 1), Some(seat)));
    let exact = figures.exact.iter().flat_map(|exact| &exact.lengths);
    Histogram {
        games: figures.totals.games,
        stacks: wins.chain([stack("Drawn".to_owned(), None)]).collect(),
        exact: exact.map(|length| (length.turns, length.chance())).collect(),
    }
}

pub(super) fn add_replays(section: &mut Section, seating: &Seating) {
    let Figures { matchup, turns, lengths, .. } = seating.figures;
    let finished = |turns: Option<u32>| {
        let games = lengths.iter().filter(|it| Some(it.turns) == turns && it.finish.is_finished());
        games.min_by_key(|it| it.first_game)
    };
    let games = [
        ("The shortest", finished(turns.min)),
        ("The longest", finished(turns.max)),
        ("One of median length", finished(turns.median)),
        ("An unfinished one", lengths.iter().find(|it| !it.finish.is_finished())),
    ];
    let games = games.into_iter().filter_map(|(name, game)| Some((name, game?)));
    let games = games.unique_by(|(_, game)| game.first_game).sorted_by_key(|(_, game)| game.turns);
    for (place, (name, game)) in games.enumerate() {
        if place == 0 {
            section.subheading(seating.heading("Games to replay"));
        }
        section.paragraph(text![strong(name), format!(": {}.", outcome(game))]);
        section.command(seating.source.inspector.replay_command(*matchup, game.first_game));
    }
}

fn outcome(game: &LengthCount) -> String {
    let turns = counted(game.turns.into(), "turn");
    match game.finish.end() {
        End::Loss => format!("a loss after {turns}"),
        End::Win => match game.finish.victors() {
            seat if seat.len() == 1 => format!("{seat} wins after {turns}"),
            seats => format!("{seats} win after {turns}"),
        },
        End::Draw => format!("drawn after {turns}"),
        End::Unfinished => format!("stopped after {turns}"),
    }
}
