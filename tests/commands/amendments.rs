//! `pie` and `draw_after`, through the real binary.

use serde_json::json;

use crate::support::{Workspace, digests};

#[test]
fn games_without_them_are_stored_as_before() {
    let workspace = Workspace::new();
    let plain = workspace.json("run tic-tac-toe --games 100 --out out --no-report");
    for file in ["out/manifest.json", "out/summary.csv"] {
        let text = workspace.read(file);
        assert!(!text.contains("pie") && !text.contains("draw_after"), "{text}");
    }
    let spelled = "run tic-tac-toe:pie=false,draw_after=0 --games 100 --out out --no-report";
    assert_eq!(digests(&workspace.json(spelled)), digests(&plain));
}

#[test]
fn a_grid_varies_them_and_skips_what_makes_no_game() {
    let workspace = Workspace::new();
    let grid = workspace
        .json("sweep nim --vary pie=true,false --vary players=2,3 --bot greedy --games 50");
    let matchups = grid["matchups"].as_array().unwrap().iter();
    let cells: Vec<_> = matchups.map(|it| json!([it["variant"], it["options"]["pie"]])).collect();
    assert_eq!(
        json!(cells),
        json!([["nim:pie=true", true], ["nim", false], ["nim:players=3", false]])
    );
    workspace.refuses(2, "run nim:pie=true,players=3", &["two players, not 3", "players=2"]);
}

#[test]
fn a_comparison_names_the_change_and_its_report_the_rule() {
    let workspace = Workspace::new();
    let line = "compare nim:piles=2+3 nim:piles=2+3,pie=true --bot perfect --games 200 --out out";
    let compared = workspace.json(line);
    assert_eq!(compared["differences"][0]["metric"], "first_move_advantage");
    assert_eq!(compared["differences"][0]["verdict"], "lower");
    assert!(workspace.read("out/report.md").contains("`pie=true`"));
}

#[test]
fn the_theory_of_nim_is_not_told_of_an_amended_game() {
    let workspace = Workspace::new();
    for (out, variant, is_told) in [("a", "nim", true), ("b", "nim:draw_after=3", false)] {
        workspace.text(&format!("sweep {variant} --vary piles=2..3+2..3 --games 50 --out {out}"));
        assert_eq!(workspace.read(&format!("{out}/report.md")).contains("Nim win rates"), is_told);
    }
}

#[test]
fn a_start_takes_keep_and_swap() {
    let workspace = Workspace::new();
    let perft = |line: &str| workspace.json(&format!("perft {line}"));
    assert_eq!(perft("tic-tac-toe:pie=true 1 --after b2")["moves"], json!(["keep", "swap"]));
    assert_eq!(perft("tic-tac-toe:pie=true,draw_after=1 3")["nodes"], json!([9, 81, 576]));
    assert_eq!(perft("checkers:pie=true 2 --position W:WK29:BK4")["nodes"], json!([1, 2]));
    let solved = workspace.json("solve tic-tac-toe:pie=true --after 'b2 swap b1'");
    assert_eq!(solved["perfect"]["value"], "loss");
    workspace.refuses(2, "run tic-tac-toe:pie=true --after 'b2 a1'", &["one of keep, swap"]);
    workspace.refuses(2, "run tic-tac-toe:draw_after=1 --after 'b2 a1'", &["raise `draw_after`"]);
    workspace.refuses(2, "run tic-tac-toe:draw_after=2 --after 'b2 a1'", &["over at its start"]);
}

#[test]
fn a_replay_shows_the_swap() {
    let workspace = Workspace::new();
    let replay = "replay tic-tac-toe:pie=true --after 'b2 swap' --game 0";
    assert_eq!(workspace.json(replay)["games"][0]["steps"][0]["seat"], 1);
    assert!(workspace.text(&format!("{replay} --board")).contains("swapped: seat 2 now plays"));
    workspace.text("replay mill:pie=true,draw_after=6 --bot greedy --game 0 --html game.html");
    let page = workspace.read("game.html");
    assert!(page.contains("keep") || page.contains("swap"));
}

#[test]
fn a_strategy_of_the_title_plays_under_them() {
    let workspace = Workspace::new();
    let games = |options: &str, rival: &str| {
        let replay = format!(
            "replay ludo:classic,players=2{options} --bot leader --bot {rival} --game 0..9"
        );
        workspace.json(&replay)["games"].clone()
    };
    assert_eq!(games(",draw_after=9999", "leader"), games("", "leader"));
    let under_pie = games(",pie=true", "greedy:noise=0.5").to_string();
    assert!(under_pie.contains("keep") && under_pie.contains("swap"));
}

#[test]
fn a_check_says_that_it_skipped_a_cell() {
    let workspace = Workspace::new();
    let grid = "variant = 'nim'\nbots = 'greedy'\ngames = 50\nvary = ['pie=true', 'players=2,3']\n";
    workspace.write("gate.toml", grid);
    workspace.text("check gate.toml --bless");
    let answer = workspace.json("check gate.toml")["answer"].to_string();
    assert!(answer.contains("It skipped 1 cell") && answer.contains("players=3"), "{answer}");
}
