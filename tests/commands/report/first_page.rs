//! The page that a designer hands to a publisher.

use super::{AWKWARD, Report, WHOLE, browser};
use crate::support::Workspace;

const STUDY: &str = r#"
name = "Race to the Top"
[[matchup]]
variant = "snakes-and-ladders:six_again=true"
vary = ["players=1..8"]
games = 300
require = ["mean_rounds<=20", "draw_rate<0.5", "turns_p95<=9000", "turns_p90<=9000",
           "turns_p99<=9000", "rounds_p95<=9000", "rounds_p90<=9000"]
"#;

#[test]
fn it_has_the_name_the_board_the_shares_and_the_targets_and_prints_on_one_sheet() {
    let report = Report::play(STUDY, "run --study study.toml").1;
    assert!(report.text("report.md").starts_with("# Race to the Top\n"));
    report.assert_says(
        "At a glance",
        &[
            "charts/board.svg",
            "| Seat 8 | Rounds |",
            "| 1 player |  |  |  |  |  |  |  |  | ",
            "| 8 players |",
            "| Mean length in rounds at most 20 | **Missed**: 1 player",
            "| Draw rate below 50% | Met | 0% |",
            "Left out: 1 more target",
        ],
    );
    assert!(!report.section("At a glance").contains("six_again"));

    let Some(chromium) = browser::find() else { return };
    let html = report.text("report.html");
    let (first, _) = html.split_once("</section>").unwrap();
    assert_eq!(browser::sheets(&chromium, &format!("{first}</section>")), 1);
    assert_eq!(browser::sheets(&chromium, &format!("{first}</section>More")), 2);
    assert_eq!(browser::faults(&chromium, html), [""; 0]);
}

#[test]
fn its_figures_are_exact_or_else_those_of_the_summary() {
    let (workspace, report) =
        Report::play("", "run tic-tac-toe --bot greedy:noise=0.5 --games 50000");
    let summary: serde_json::Value =
        serde_json::from_str(&workspace.read("out/summary.json")).unwrap();
    let figure = |path: &str| {
        summary.pointer(&format!("/matchups/0/{path}/estimate")).unwrap().as_f64().unwrap()
    };
    let [first, second] = ["scores/0", "scores/1"].map(|path| 100.0 * figure(path));
    let row = format!("| 2 players | {first:.1}% | {second:.1}% | {:.1} |", figure("mean_rounds"));
    report.assert_says("At a glance", &[&row, "known to within"]);
    // Under random play, seat 1 wins 737 in 1,260 games, and 160 are drawn.
    Report::of("run tic-tac-toe --games 50")
        .assert_says("At a glance", &["| 64.8% | 35.2% |", "are exact."]);
}

#[test]
fn a_name_stays_text_and_changes_no_game() {
    let (workspace, report) = Report::play("", &format!("run mill --games 9 --name '{AWKWARD}'"));
    assert!(report.text("report.html").contains("<h1>=&lt;script&gt;alert(1)"));
    workspace.text("run mill --games 9 --name Morris --out out");
    assert!(workspace.read("out/report.md").starts_with("# Morris\n"));
    Workspace::new().refuses(2, "run mill --name ' '", &["the name is empty"]);
}

#[test]
fn a_study_of_several_titles_has_none() {
    assert!(!WHOLE.text("report.md").contains("At a glance"));
}

#[test]
fn a_grid_of_player_counts_shows_its_first_cell_on_the_board() {
    let text = Report::of("run snakes-and-ladders --vary players=2..3 --games 50 --tallies")
        .text("report.md")
        .to_owned();
    for words in [
        "Tallies with `players=2`",
        "Where things happen with `players=2`",
        "charts/jumps-taken",
        "What each jump does with `players=2`",
    ] {
        assert!(text.contains(words), "{words}");
    }
}

#[test]
fn a_rule_files_places_stand_for_its_board() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games/goose.py");
    Report::of(&format!("run {file} --games 20"))
        .assert_says("At a glance", &["![The board](charts/board.svg)"]);
}

#[test]
fn a_check_takes_a_name_too() {
    let study = "[[matchup]]\nvariant = 'mill'\ngames = 50\nrequire = ['mean_turns>1']";
    let report = Report::play(study, "check study.toml --name Morris").1;
    assert!(report.text("report.md").starts_with("# Morris\n"));
}
