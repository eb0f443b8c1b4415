use itertools::{Itertools, iproduct};
use ludometer_rules::Layout;
use ludometer_sim::board::Board;

use super::sheet::{Area, Label, Shape};
use super::*;
use crate::stats::{Estimate, Standout};
use crate::text::Unit;

/// Labels of every awkward kind, made distinct by their number.
const NAMINGS: [fn(usize) -> String; 4] = [
    |index| (index + 1).to_string(),
    |index| format!("mcts:{},noise=0.1", index * 100),
    |index| format!("=<script>\u{7}Шашки & \"{}\" {index}", "очень длинное имя ".repeat(9)),
    |index| format!("{}{index}", "W".repeat(200)),
];

fn point(index: usize) -> Point {
    let estimate = 0.5 + 0.4 * (index as f64 * 0.37).sin();
    let sampled = Estimate { estimate, low: estimate - 0.03, high: estimate + 0.03 };
    Point { sampled: (index % 11 != 7).then_some(sampled), exact: Some(estimate + 0.01) }
}

fn score() -> Axis {
    Axis::new("Score of seat 1", Unit::Percent)
}

fn forest(rows: usize, name: fn(usize) -> String) -> Plot {
    let rows = (0..rows).map(|row| (name(row), point(row))).collect();
    Plot::Forest(Forest {
        axis: score(),
        rows,
        reference: Some(0.5),
        tolerance: Some(0.05),
        verdicts: None,
    })
}

fn ranking(rows: usize, name: fn(usize) -> String) -> Plot {
    let verdict = |row: usize| [Some(Standout::Above), None, Some(Standout::Below)][row % 3];
    let rows = (0..rows).map(|row| (name(row), Estimate::around(row as f64, 0.5), verdict(row)));
    Plot::ranked(Axis::new("Lift", Unit::Signed), rows, ["Too strong", "Too weak"])
}

fn histogram(longest: u32, name: fn(usize) -> String) -> Plot {
    let games = |turns: u32| 1 + u64::from(turns * (longest - turns));
    let stack = |seat: usize| Stack {
        label: name(seat),
        colour: colour::SEATS[seat],
        counts: (0..longest).map(|turns| (turns.into(), games(turns))).collect(),
    };
    let all: u64 = (0..longest).map(games).sum();
    let exact =
        (0..longest).map(|turns| (turns.into(), games(turns) as f64 / all as f64)).collect();
    Plot::Histogram(Histogram {
        unit: "turns",
        whole: ("game", 3 * all),
        round: Some(2),
        stacks: (0..3).map(stack).collect(),
        exact,
    })
}

fn curves(steps: usize, panels: usize, name: fn(usize) -> String) -> Plot {
    grid(steps, None, panels, name)
}

fn heat_maps(side: usize, panels: usize, name: fn(usize) -> String) -> Plot {
    grid(side, Some(side), panels, name)
}

fn grid(across: usize, down: Option<usize>, panels: usize, name: fn(usize) -> String) -> Plot {
    let cell = |it| Cell { point: point(it), is_marked: it % 13 == 0, text: None };
    let cells = across * down.unwrap_or(1);
    let panel = |it| Panel { title: name(it), cells: (0..cells).map(cell).collect() };
    Plot::Grid(Grid {
        x: Steps::new(name(0), (0..across).map(name)),
        y: down.map(|down| Steps::new(name(1), (0..down).map(name))),
        value: score(),
        reference: Some(0.5),
        marks: "Lost under perfect play",
        panels: (0..panels).map(panel).collect(),
    })
}

fn board(places: usize, name: fn(usize) -> String) -> Plot {
    let layout = Layout::default().track(0..=places as u32).jump(places as u32, 0);
    let board = Board::new(&layout, |place| name(place as usize)).unwrap();
    let figures = (0..=places).filter_map(|place| Some((place, point(place).sampled?))).collect();
    let shades = Shades { value: score(), centre: None, figures };
    Plot::Board(BoardMap::shaded(&board, shades, true))
}

fn every_chart() -> Vec<Chart> {
    let mut charts = Vec::new();
    for ((naming, name), size) in iproduct!(NAMINGS.into_iter().enumerate(), [0, 1, 3, 7, 100]) {
        let mut add = |kind: &str, plot| {
            charts.push(Chart::new(format!("{kind}-{size}-{naming}"), name(0), plot));
        };
        add("forest", forest(size, name));
        add("ranking", ranking(size * 3, name));
        add("histogram", histogram(size as u32 * 3, name));
        add("curve", curves(size, 1, name));
        add("curves", curves(size, 5, name));
        add("board", board(size, name));
        add("map", heat_maps(size, 1, name));
        add("maps", heat_maps(size.min(12), 7, name));
    }
    charts
}

fn bounds(label: &Label) -> Area {
    let (length, size, lead) =
        (label.font.width(&label.text), label.font.size, label.anchor.lead());
    let (x, y) = label.at;
    if label.anchor.is_upward() {
        Area::new(x - size / 2.0, y - length * (1.0 - lead), size, length)
    } else {
        Area::new(x - length * lead, y - size / 2.0, length, size)
    }
}

#[test]
fn no_text_is_cut_off_or_overlaps() {
    for (chart, width) in iproduct!(&every_chart(), [Chart::WIDE, Chart::NARROW]) {
        let sheet = chart.lay_out(width);
        let place = format!("{} at {width}", chart.name);
        let labels = sheet.shapes.iter().filter_map(|(shape, _)| match shape {
            Shape::Label(label) => Some((&label.text, bounds(label))),
            _ => None,
        });
        let labels: Vec<_> = labels.collect();
        for (text, it) in &labels {
            let is_inside = it.left >= 0.0 && it.top >= 0.0 && it.right <= width;
            assert!(is_inside && it.bottom <= sheet.size().1, "{place}: {text} is cut off");
        }
        for ((one, a), (other, b)) in labels.iter().cartesian_product(&labels) {
            let meet = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            assert!(!meet || std::ptr::eq(a, b), "{place}: {one} overlaps {other}");
        }
    }
}

#[test]
fn crowded_steps_are_labelled_at_round_numbers() {
    let steps = Steps::new("", 1..=30);
    let labels = steps.thinned(7.0).map(|place| &steps.values[place]).join(" ");
    assert_eq!(labels, "10 20 30");
}

#[test]
fn each_of_eight_seats_wins_in_its_own_colour() {
    let stack = |colour| Stack { label: String::new(), colour, counts: vec![(5.0, 1)] };
    let stacks = colour::SEATS.map(stack).to_vec();
    let plot =
        Histogram { unit: "turns", whole: ("game", 8), round: Some(8), stacks, exact: Vec::new() };
    let sheet = Chart::new("", "", Plot::Histogram(plot)).lay_out(Chart::WIDE);
    let blocks = sheet.shapes.iter().filter(|(shape, _)| matches!(shape, Shape::Block(_)));
    let used = blocks.map(|&(_, colour)| colour).collect_vec();
    assert!(colour::SEATS.iter().all_unique());
    assert!(colour::SEATS.iter().all(|colour| used.contains(colour)));
}

#[test]
fn each_bar_holds_equally_many_possible_values() {
    let bins = |values: &[f64], copies: u64, round| {
        let mut counts = values.iter().map(|&value| (value, 1)).collect_vec();
        counts[0].1 = copies;
        let stacks = vec![Stack { label: String::new(), colour: colour::INK, counts }];
        Histogram { unit: "points", whole: ("seat", 1), round, stacks, exact: Vec::new() }.bins()
    };
    assert_eq!(bins(&[-50.0, 0.0, 50.0, 150.0], 1, None), (-75.0, 50.0, 5));
    assert_eq!(bins(&[1.0, 1.5], 1, None), (0.75, 0.5, 2));
    assert_eq!(bins(&[7.0], 1, None), (6.5, 1.0, 1));
    let whole = (0..128).map(f64::from).collect_vec();
    assert_eq!(bins(&whole, 1, None), (-0.5, 2.0, 64));
    for odd in [[0.0, 1.0 / 3.0], [0.0, 1e-300], [-1e12, 0.1]] {
        let (start, width, bars) = bins(&odd, 1, None);
        assert!(bars <= 64 && start <= odd[0] && odd[1] < start + width * bars as f64, "{odd:?}");
    }
    // Lengths have a bar for each turn or for whole rounds, and none for a rare, long game.
    assert_eq!(bins(&[10.0, 20.0], 1, Some(3)), (9.5, 1.0, 11));
    assert_eq!(bins(&whole, 1, Some(3)), (-0.5, 3.0, 43));
    assert_eq!(bins(&[5.0, 900.0], 2000, Some(2)), (4.5, 1.0, 1));
}

#[test]
fn users_text_stays_text() {
    let name = NAMINGS[2];
    for plot in [
        forest(2, name),
        ranking(2, name),
        histogram(5, name),
        curves(2, 2, name),
        heat_maps(2, 2, name),
        board(2, name),
    ] {
        let drawing = Chart::new("", name(0), plot).draw();
        assert!(drawing.svg.contains("=&lt;script&gt;\\u{7}Шашки &amp;"));
        assert!(!drawing.svg.contains("<script") && !drawing.svg.contains('\u{7}'));
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(&*drawing.csv);
        let rows: Vec<_> = rows.records().try_collect().unwrap();
        assert!(rows.iter().flatten().any(|cell| cell.starts_with("'=<script>")));
        assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')));
    }
}

#[test]
fn ten_thousand_cells_stay_small_and_all_reach_the_csv() {
    let name = NAMINGS[0];
    for plot in [
        forest(10_000, name),
        ranking(10_000, name),
        curves(10_000, 1, name),
        heat_maps(100, 1, name),
        heat_maps(5, 400, name),
    ] {
        let drawing = Chart::new("", "", plot).draw();
        assert!(drawing.svg.len() < 800_000, "{} bytes", drawing.svg.len());
        assert_eq!(drawing.csv.iter().filter(|&&byte| byte == b'\n').count(), 10_001);
    }
}

#[test]
fn a_png_is_six_inches_at_300_dots() {
    let png = Chart::new("", "Title", forest(3, NAMINGS[0])).draw().png;
    let reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    assert_eq!(reader.info().width, 1800);
}
