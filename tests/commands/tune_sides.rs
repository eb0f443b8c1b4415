//! `tune` with teams, points and a starter that varies, in games whose answers are known.

use serde_json::json;

use crate::support::Workspace;

fn with_game(top: &str, methods: &str) -> Workspace {
    let workspace = Workspace::new();
    let game = format!("from ludometer.rules import *\n{top}\nclass Tuned(Game):\n{methods}");
    workspace.write("game.py", game);
    workspace
}

#[test]
fn teams_of_unequal_size_are_evened_out_as_sides() {
    let workspace = with_game(
        "players = 4\nteams = [[0], [1, 2, 3]]\nfaces = option(1, 'Winning faces', range(1, 4))",
        "    def turn(self, seat):\n        win(0 if roll(4) <= faces else 1)",
    );
    let summary = workspace.json("tune game.py --vary faces=1..3 --games 400 --out out");
    assert_eq!(summary["best"]["options"]["faces"], 2);
    let exact = [0, 1, 2].map(|it| summary["candidates"][it]["exact_imbalance"].clone());
    assert_eq!(exact, [0.25, 0.0, 0.25]);
    let report = workspace.read("out/report.md");
    assert!(summary["answer"][1].as_str().unwrap().contains("the teams 1 and 2+3+4 score"));
    assert!(report.contains("distance of a team's score") && !report.contains("its seats"));
}

#[test]
fn even_seats_do_not_hide_the_advantage_of_whoever_starts() {
    let workspace = with_game(
        "sides = option(2, 'Sides of the die', range(2, 4))",
        "    def first_seat(self):\n        return roll(2) - 1\n\
         \n    def turn(self, seat):\n        roll(sides)\n        win(seat)",
    );
    let summary = workspace.json("tune game.py --vary sides=2..3 --games 400 --no-report");
    assert_eq!(summary["confirmation"]["exact_imbalance"], 0.0);
    let answer = summary["answer"].to_string();
    assert!(answer.contains("the seat that starts has a first-move advantage of +50"), "{answer}");
}

#[test]
fn limits_hold_on_points_and_on_true_rounds() {
    // Seat 1 has every turn, so a game of 4 turns has 4 rounds, and not 2.
    let workspace = with_game(
        "length = option(2, 'Turns', range(2, 7))",
        "    def __init__(self):\n        self.turns = 0\n\
         \n    def next_seat(self, seat):\n        return 0\n\
         \n    def turn(self, seat):\n        self.turns += 1\n        face = roll(2)\
         \n        if self.turns == length:\n            finish([length + face, length + 3 - face])",
    );
    for bot in ["random", "greedy"] {
        let line = format!(
            "tune game.py --vary length=2..6 --bot {bot} --games 100 --no-report \
             --require 'mean_points>5,rounds_p95<=4'"
        );
        let summary = workspace.json(&line);
        let breaks = json!([0, 1, 2, 3, 4].map(|it| &summary["candidates"][it]["breaks"]));
        let (few, long) = (["mean_points>5"], ["rounds_p95<=4"]);
        assert_eq!(breaks, json!([few, few, [], long, long]), "{bot}");
    }
    let limit = "--games 100 --require 'mean_points>0' --no-report";
    workspace.refuses(2, &format!("tune nim --vary piles=3..4 {limit}"), &["no mean_points"]);
    let workspace = with_game(
        "faces = option(2, 'Faces', range(2, 4))",
        "    def turn(self, seat):\n        win(0) if roll(faces) == 1 else win(1) if seat == 0 else finish([1, 2])",
    );
    let text = workspace.text(&format!("tune game.py --vary faces=2..3 {limit}"));
    assert!(text.contains("No game gave any points"), "{text}");
}

#[test]
fn a_game_that_everyone_wins_is_fairest_only_if_allowed() {
    let workspace = with_game(
        "is_kind = option(False, 'Everyone wins')",
        "    def turn(self, seat):\n        face = roll(3)\n        win(0, 1) if is_kind else win(face % 2)",
    );
    let line = "tune game.py --vary is_kind=true,false --games 200 --no-report";
    assert_eq!(workspace.json(line)["chosen"], 1);
    assert_eq!(workspace.json(&format!("{line} --require 'draw_rate<=1'"))["chosen"], 0);
}

#[test]
fn a_single_side_is_refused_before_any_play() {
    let workspace = with_game(
        "together = option(True, 'One team')\nteams = [[0, 1]] if together else [[0], [1]]",
        "    def turn(self, seat):\n        win(roll(2) - 1)",
    );
    for flags in ["", "--vary together=false,true", "--vary bot=random,greedy"] {
        let words = ["has a single side, so there is nothing to even out", "--target"];
        workspace.refuses(2, &format!("tune game.py {flags}"), &words);
    }
    assert_eq!(workspace.files("").len(), 1);
}
