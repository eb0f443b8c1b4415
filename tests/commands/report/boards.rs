//! What a report shows on the board, and of a race's jumps.

use super::Report;
use crate::support::Workspace;

/// The cell in `column` of the row for `place`, in a board chart's CSV file.
fn cell<'c>(csv: &'c str, place: &str, column: &str) -> &'c str {
    let column = csv.lines().next().unwrap().split(',').position(|it| it == column).unwrap();
    let row = csv.lines().find_map(|line| line.strip_prefix(&format!("{place},"))).expect(csv);
    row.split(',').nth(column - 1).unwrap()
}

fn estimate(csv: &str, place: &str) -> f64 {
    cell(csv, place, "estimate").parse().unwrap()
}

/// The first number in each cell of the row of the table of jumps that is called `jump`.
fn effects(report: &Report, jump: &str) -> Vec<f64> {
    let markdown = report.text("report.md");
    let row = markdown.lines().find_map(|line| line.strip_prefix(&format!("| {jump} |")));
    let numbers = row.expect(markdown).split('|').filter_map(|it| it.split_whitespace().next());
    numbers.map(|number| number.trim_end_matches('%').parse().unwrap_or(f64::NAN)).collect()
}

#[test]
fn each_opening_is_scored_on_its_own_place() {
    let report = Report::of("run tic-tac-toe --games 90000");
    let csv = report.text("charts/opening-moves-tic-tac-toe.csv");
    // Under random play, seat 1 scores 3/4 after the centre, 47/70 after a corner and 3/5 after a side.
    for (place, exact) in [("b2", 0.75), ("a3", 47.0 / 70.0), ("c2", 0.6)] {
        assert!((estimate(csv, place) - exact).abs() < 0.015, "{csv}");
    }
    assert_eq!([cell(csv, "c2", "x"), cell(csv, "c2", "y")], ["2", "1"]);
}

#[test]
fn openings_that_share_a_place_are_also_listed() {
    let report = Report::of("run checkers --games 500");
    let board = report.text("charts/opening-moves-by-place-checkers.csv");
    let scored = (1..=32).filter(|square| !cell(board, &square.to_string(), "estimate").is_empty());
    assert_eq!(scored.collect::<Vec<_>>(), [13, 14, 15, 16]);
    assert_eq!(report.text("charts/opening-moves-checkers.csv").lines().count(), 1 + 7);
}

#[test]
fn a_jumps_effect_is_the_difference_of_two_solved_boards() {
    let variant = |jumps: &str| format!("snakes:squares=30,jumps={jumps}");
    let report = Report::of(&format!("run {} --games 100", variant("3-22+27-1")));
    assert!(report.text("report.md").contains("The figures are exact."));
    let solved = |jumps: &str| {
        let summary =
            Workspace::new().json(&format!("run {} --games 9 --no-report", variant(jumps)));
        let figure = |name: &str| summary["matchups"][0]["exact"][name].as_f64().unwrap();
        [figure("mean_turns"), 100.0 * figure("first_move_advantage")]
    };
    let whole = solved("3-22+27-1");
    for (jump, without) in [("3 forward to 22", solved("27-1")), ("27 back to 1", solved("3-22"))] {
        let shown = effects(&report, jump);
        assert!((0..2).all(|it| (shown[it] - (whole[it] - without[it])).abs() < 6e-4), "{shown:?}");
    }
}

#[test]
fn a_board_too_large_to_solve_is_sampled_with_the_same_dice() {
    let report = Report::of("run corridor-race:players=6 --games 3000");
    assert!(report.text("report.md").contains("from 3,000 games on each board"));
    let line =
        "run corridor-race:players=6 corridor-race:players=6,trap=0 --games 3000 --no-report";
    let summary = Workspace::new().json(line);
    let mean = |it: usize| summary["matchups"][it]["mean_turns"]["estimate"].as_f64().unwrap();
    assert!((effects(&report, "25 back to 14")[0] - (mean(0) - mean(1))).abs() < 0.06);
}

#[test]
fn a_ladder_that_every_game_needs_is_shown_as_such() {
    let report = Report::of("run snakes:squares=9,sides=2,jumps=2-8+4-1+5-1 --games 100");
    assert_eq!(effects(&report, "2 forward to 8")[2], 100.0);
}

#[test]
fn ten_thousand_squares_make_a_small_report() {
    let jumps: Vec<String> =
        (1..200).map(|it| format!("{}-{}", it * 49, it * 49 + it % 30 + 1)).collect();
    let report =
        Report::of(&format!("run snakes:squares=10000,jumps={} --games 20", jumps.join("+")));
    assert!(report.text("report.md").contains("the 40 longest of 199 jumps"));
    assert!(report.text("report.html").len() < 500_000);
}

#[test]
fn the_jumps_taken_add_up_to_the_known_means() {
    let report = Report::of("run snakes:players=1 --games 100000 --tallies --name solo");
    let csv = report.charts("csv").find(|it| {
        it.starts_with("place")
            && cell(it, "1", "jump_to") == "38"
            && !cell(it, "1", "estimate").is_empty()
    });
    let (csv, mut sums) = (csv.unwrap(), [0.0; 2]);
    for from in 1..100 {
        if let Ok(to) = cell(csv, &from.to_string(), "jump_to").parse::<u32>() {
            sums[usize::from(to < from)] += estimate(csv, &from.to_string());
        }
    }
    assert!((sums[0] - 3.3215).abs() < 0.03 && (sums[1] - 4.2203).abs() < 0.05, "{sums:?}");
    assert!(report.text("report.md").contains("From 100,000 games."));
}

#[test]
fn without_tallies_the_places_are_of_a_stated_sample() {
    let report = Report::of("run tic-tac-toe --games 500k");
    report.assert_says("tic-tac-toe", &["From a sample, the first "]);
    let csv = report.text("charts/places-of-landings-tic-tac-toe.csv");
    let cells = ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"];
    assert!((cells.map(|it| estimate(csv, it)).iter().sum::<f64>() - 7.626).abs() < 0.2, "{csv}");
}

#[test]
fn a_rule_files_places_make_a_grid_a_track_or_a_list() {
    let workspace = Workspace::new();
    workspace.write(
        "walk.py",
        r#"
from ludometer.rules import Game, roll, tally, win

class Walk(Game):
    def turn(self, seat):
        tally("cells", 2, at=(1, 5))
        tally("cells", at=(3, 4))
        tally("steps", at=roll(6))
        tally("=<b>rooms", at="=<script>hall")
        win(seat)
"#,
    );
    workspace.text("run walk.py --games 600 --out out");
    let report = Report::read(&workspace, "out");
    let grid = report.text("charts/places-of-cells-walk-py.csv");
    assert_eq!(["x", "y", "estimate"].map(|it| cell(grid, "\"1,5\"", it)), ["0", "1", "2"]);
    assert_eq!(grid.lines().count(), 1 + 3 * 2);
    let track = report.text("charts/places-of-steps-walk-py.csv");
    assert!((1..=6).all(|face| (estimate(track, &face.to_string()) - 1.0 / 6.0).abs() < 0.06));
    report.assert_says("walk.py", &[r"| =&lt;script\>hall | 1.000 |", "From 600 games."]);
    assert!(
        !report.text("report.html").contains("<script")
            && !report.text("report.html").contains("<b>")
    );
}
