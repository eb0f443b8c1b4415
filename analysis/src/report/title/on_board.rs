//! Where things happen, shown on the board.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::board::Board;

use super::seating::Seating;
use super::{implied_board, jumps};
use crate::chart::{Axis, BoardMap, Chart, Plot, Shades};
use crate::document::{Section, Table, Text, code, text};
use crate::report::places::Places;
use crate::report::{layout, words};
use crate::stats::Estimate;
use crate::text::{Unit, counted, left_out};

const LANDINGS: &str = "landings";
/// Tallies that say no more than the chart of a board's jumps.
const OF_JUMPS: [&str; 3] = ["ladders", "snakes", "traps"];
const MAX_TALLIES: usize = 4;
/// The fewest numbered places that are taken for a board, whatever is counted there.
const MIN_TRACK: usize = 20;
/// The places that are listed where no board can be drawn.
const MAX_LISTED: usize = 10;
const ALL_PLACES: &str = "places.parquet, under --tallies";

/// Adds where things happen, and what the jumps of `board` do. That is the title's own, whatever its size.
pub(super) fn add(section: &mut Section, seating: &Seating, board: Option<&Board>) -> Result<()> {
    add_places(section, seating, board)?;
    board.map_or(Ok(()), |board| jumps::add(section, seating.source, seating.case, board))
}

fn add_places(section: &mut Section, seating: &Seating, board: Option<&Board>) -> Result<()> {
    let Some(places) = seating.source.places(seating.case)? else { return Ok(()) };
    let drawn = board.filter(|board| board.is_drawable());
    let race = drawn.filter(|board| !board.jumps.is_empty()).zip(places.amounts.get(LANDINGS));
    let is_told = |name: &str| race.is_some() && OF_JUMPS.contains(&name);
    let tallies = places.amounts.iter().filter(|(name, at)| !at.is_empty() && !is_told(name));
    let tallies = tallies.sorted_by_key(|(name, _)| *name != LANDINGS).collect_vec();
    if tallies.is_empty() {
        return Ok(());
    }
    section.subheading(layout::heading("Where things happen", seating.case));
    let basis = basis(&places, seating);
    for &(name, amounts) in tallies.iter().take(MAX_TALLIES) {
        match map(seating, board, &places, name) {
            Some((chart, caption)) => section.chart(chart, caption),
            None => add_list(section, name, amounts, places.games, &basis),
        }
    }
    section.paragraph(left_out(tallies.len().saturating_sub(MAX_TALLIES), "name", ALL_PLACES));
    if let Some((board, landings)) = race {
        let landings = figures(board, landings, places.games);
        let taken =
            |from| (from, landings.get(&from).copied().unwrap_or(Estimate::around(0.0, 0.0)));
        let figures = board.jumps.iter().map(|jump| taken(jump.from)).collect();
        let map = BoardMap::shaded(board, shades("Times taken per game", figures), true);
        section.chart(
            seating.chart("Jumps taken", Plot::Board(map)),
            text![
                basis,
                " Each figure is on the square where its jump starts, summed over the seats."
            ],
        );
    }
    Ok(())
}

/// For a game that lays out no board: the chart of the tally whose places best stand for one.
pub(super) fn implied_map(seating: &Seating) -> Result<Option<(Chart, Text)>> {
    let Some(places) = seating.source.places(seating.case)? else { return Ok(None) };
    let rank = |(name, at): &(&String, &BTreeMap<_, _>)| (*name != LANDINGS, Reverse(at.len()));
    // A few numbers are more often the faces of dice than the squares of a track.
    let is_board = |(name, at): &(&String, &BTreeMap<String, _>)| {
        *name == LANDINGS || at.len() >= MIN_TRACK || at.keys().any(|place| place.contains(','))
    };
    let mut ranked = places.amounts.iter().filter(is_board).sorted_by_key(rank);
    let found = ranked.find_map(|(name, _)| map(seating, None, &places, name));
    Ok(found.map(|(chart, caption)| (Chart::new("board", "The board", chart.plot), caption)))
}

/// The tally called `name` on the title's `own` board, or else on the one that its places imply.
fn map(
    seating: &Seating,
    own: Option<&Board>,
    places: &Places,
    name: &str,
) -> Option<(Chart, Text)> {
    let amounts = &places.amounts[name];
    let implied = own.is_none().then(|| implied_board::of(amounts.keys())).flatten();
    let board = own.filter(|board| board.is_drawable()).or(implied.as_ref())?;
    let figures =
        Some(figures(board, amounts, places.games)).filter(|it| it.len() == amounts.len())?;
    let name = words::short(name);
    let map = BoardMap::shaded(board, shades(&format!("Mean {name} per game"), figures), false);
    let is_grid = implied.is_some() && board.places[0].name.contains(',');
    let axes = if is_grid { " A pair's first number runs across, and its second up." } else { "" };
    let caption = text![
        basis(places, seating),
        " Seats are summed by each place's name, even where each numbers its own path, as in ludo. \
         A grey place has no count.",
        axes
    ];
    Some((seating.chart(&format!("Places of {name}"), Plot::Board(map)), caption))
}

/// Which games the figures are from.
fn basis(places: &Places, seating: &Seating) -> Text {
    let games = counted(places.games, "game");
    match (places.is_sample, seating.case.pooled) {
        (true, _) => text![
            format!("From a sample, the first {games}; "),
            code("--tallies"),
            " counts them all."
        ],
        (false, Some(_)) => format!("From {games}, over all rotations.").into(),
        (false, None) => format!("From {games}.").into(),
    }
}

/// The mean per game on each place of `board` that has a count.
fn figures(
    board: &Board,
    amounts: &BTreeMap<String, i64>,
    games: u64,
) -> BTreeMap<usize, Estimate> {
    let mean = |&amount: &i64| Estimate::around(amount as f64 / games as f64, 0.0);
    let places = board.places.iter().enumerate();
    places.filter_map(|(index, place)| Some((index, mean(amounts.get(&place.name)?)))).collect()
}

fn shades(label: &str, figures: BTreeMap<usize, Estimate>) -> Shades {
    let centre = figures.values().any(|it| it.estimate < 0.0).then_some(0.0);
    Shades { value: Axis::new(label, Unit::Plain), centre, figures }
}

fn add_list(
    section: &mut Section,
    name: &str,
    amounts: &BTreeMap<String, i64>,
    games: u64,
    basis: &Text,
) {
    section.paragraph(text![
        "The highest places of ",
        code(words::short(name)),
        ". ",
        basis.clone()
    ]);
    let mut table = Table::new(&["Place"], &["Mean per game"]);
    let highest = amounts.iter().sorted_by_key(|(_, amount)| Reverse(**amount));
    for (place, &amount) in highest.take(MAX_LISTED) {
        table.row([words::short(place), Unit::Plain.fixed(amount as f64 / games as f64, 3)]);
    }
    section.table(table);
    section.paragraph(left_out(amounts.len().saturating_sub(MAX_LISTED), "place", ALL_PLACES));
}
