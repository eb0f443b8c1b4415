//! How long games last, and some that are worth replaying.

use itertools::Itertools;
use ludometer_rules::Ending;
use ludometer_sim::End;
use ludometer_sim::study::{LengthUnit, Metric, Quantile};

use super::seating::Seating;
use crate::chart::{Histogram, Plot, Stack, colour};
use crate::document::{Section, Table, strong, text};
use crate::figures::Figures;
use crate::report::case::Case;
use crate::report::terms::Party;
use crate::report::words;
use crate::stats::LengthCount;
use crate::text::{Unit, capitalised, count, counted, outcome};

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let Seating { case, figures, .. } = seating;
    if figures.mean_turns.is_none() {
        return;
    }
    section.subheading(seating.heading("Length"));
    if let Some(turns) = figures.fixed_length(LengthUnit::Turns) {
        return section.paragraph(format!("Every game lasts {}.", counted(turns.into(), "turn")));
    }
    let percentile =
        |percent| [Metric::Turns, Metric::Rounds].map(|it| it(Quantile::Percentile(percent)));
    let mut table = Table::new(&["Measure"], &["Turns", "Exact turns", "Rounds", "Exact rounds"]);
    for (name, metrics) in [
        ("Mean", [Metric::MeanTurns, Metric::MeanRounds]),
        ("Median", percentile(50)),
        ("95th percentile", percentile(95)),
    ] {
        let cells = metrics.into_iter().flat_map(|metric| {
            if metric.length_unit() == Some(LengthUnit::Rounds) && case.seats() == 1 {
                return Default::default();
            }
            let sampled = match (metric.quantile(), figures.metric(&metric)) {
                (_, Some(it)) if figures.is_cut_short() => {
                    Unit::Plain.brief(figures.read(&metric).map_or(it, |it| it.least), true)
                }
                (Some(_), Some(it)) => count(it.estimate as u64),
                (_, it) => Unit::Plain.with_interval(it),
            };
            [sampled, words::exact(Unit::Plain, figures.exact_metric(&metric))]
        });
        table.row([name.to_owned()].into_iter().chain(cells));
    }
    section.table(table);

    let caption = format!(
        "Each bar is a share of all the games{}.{}",
        if case.has_scores() { ", split by how they ended" } else { "" },
        if figures.totals.unfinished > 0 { " Unfinished ones have no bar." } else { "" },
    );
    section.chart(seating.chart("Length", Plot::Histogram(histogram(case, figures))), caption);
}

fn histogram(case: &Case, figures: &Figures) -> Histogram {
    let sides = figures.sides();
    let stack = |label: &str, colour, is_so: &dyn Fn(Ending) -> bool| {
        let alike = figures.lengths.iter().filter(|it| is_so(it.finish.ending()));
        let counts = alike.map(|it| (it.turns, it.games)).into_grouping_map().sum();
        let counts = counts.into_iter().sorted().map(|(turns, games)| (turns.into(), games));
        Stack { label: label.to_owned(), colour, counts: counts.collect() }
    };
    let is_joint = |it: Ending| it.end() == End::Win && sides.count_among(it.winners()) > 1;
    let wins = sides.captains().map(|seat| {
        let label = match (case.has_rivals(), case.has_win_rate()) {
            (true, _) => &capitalised(Party::Side(sides.of(seat)).does("wins", "win")),
            (false, true) => "Won",
            (false, false) => "Finished",
        };
        stack(label, colour::SEATS[seat.index()], &|it| it == sides.win(seat))
    });
    let drawn = if figures.totals.leaders_draws() > 0 { "Drawn by all" } else { "Drawn" };
    let others = [
        stack("Won jointly", colour::SHARED, &is_joint),
        stack("Lost", colour::SERIES[1], &|it| it.end() == End::Loss),
        stack("Drawn by the leaders", colour::SOFT_INK, &|it| {
            it.end() == End::Draw && it != sides.draw()
        }),
        stack(drawn, colour::NEUTRAL, &|it| it == sides.draw()),
    ];
    let is_kept = |it: &Stack| !it.counts.is_empty() || (it.label == drawn && case.has_rivals());
    let exact = figures.exact.iter().flat_map(|exact| &exact.lengths);
    Histogram {
        unit: "turns",
        whole: ("game", figures.totals.games),
        round: Some(sides.seats()),
        stacks: wins.chain(others.into_iter().filter(is_kept)).collect(),
        exact: exact.map(|length| (length.turns.into(), length.chance)).collect(),
    }
}

pub(super) fn add_replays(section: &mut Section, seating: &Seating) {
    let Figures { matchup, sample, lengths, .. } = seating.figures;
    let finished = |quantile| {
        let turns = sample.finished_length(LengthUnit::Turns, quantile);
        let games = lengths.iter().filter(|it| Some(it.turns) == turns && it.finish.is_finished());
        games.min_by_key(|it| it.first_game)
    };
    let is_fixed = seating.figures.fixed_length(LengthUnit::Turns).is_some();
    let games = [
        (if is_fixed { "One game" } else { "The shortest" }, finished(Quantile::Min)),
        ("The longest", finished(Quantile::Max)),
        ("One of median length", finished(Quantile::Percentile(50))),
        ("An unfinished one", lengths.iter().find(|it| !it.finish.is_finished())),
    ];
    let games = games.into_iter().filter_map(|(name, game)| Some((name, game?)));
    let games = games.unique_by(|(_, game)| game.first_game).sorted_by_key(|(_, game)| game.turns);
    for (place, (name, game)) in games.enumerate() {
        if place == 0 {
            section.subheading(seating.heading("Games to replay"));
        }
        let LengthCount { finish, turns, .. } = *game;
        let ending = match seating.case.has_scores() {
            false if finish.is_finished() => counted(turns.into(), "turn"),
            _ => outcome(finish.end(), finish.ending().winners(), seating.case.sides(), turns),
        };
        section.paragraph(text![strong(name), ": ", ending, "."]);
        section.command(seating.source.inspector.replay_command(*matchup, game.first_game));
    }
}
