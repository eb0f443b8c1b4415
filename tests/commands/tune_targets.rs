//! `tune` with a target and with a search, and `sweep` over bots, in games whose answers are known.

use serde_json::json;

use crate::support::{Workspace, digests};

/// It is won with the chance `(a + 2 * b) / 100`, less a hundredth for each player. `idle` does nothing.
const ODDS: &str = "
from ludometer.rules import *
players = option(1, 'Players', range(1, 4))
teams = [range(players)]
a_size = option(10, 'One part', range(41))
b_size = option(5, 'The other', range(31))
idle = option('red', 'A colour', ['red', 'green', 'blue'])
class Odds(Game):
    def turn(self, seat):
        win() if roll(100) <= a_size + 2 * b_size - players else lose()
";

fn with_game(source: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("game.py", source);
    workspace
}

#[test]
fn the_choice_is_given_as_changes_with_the_figures_before_and_after() {
    let workspace = with_game(ODDS);
    let line = "tune game.py --vary a_size=30..34 --target score_1=0.41 --games 500 --out out";
    let summary = workspace.json(line);
    assert_eq!(summary["changes"], json!([{ "key": "a_size", "from": "10", "to": "32" }]));
    assert_eq!(summary["variant"], "game.py:a_size=32");
    assert_eq!(
        (&summary["target"], &summary["is_search"]),
        (&json!("score_1=0.41"), &json!(false))
    );
    let before = summary["before"][0]["score_1"].as_f64().unwrap();
    assert!((before - 0.19).abs() < 0.06, "{before}");
    let text = workspace.text("report out");
    assert!(text.contains("a_size 10 → 32") && text.contains("\ngame.py:a_size=32\n"), "{text}");
}

#[test]
fn a_search_meets_the_target_in_every_cell_and_repeats_on_any_threads() {
    let workspace = with_game(ODDS);
    let line = "tune game.py --vary '*_size' --vary idle --across players=1,3 --target score_1=0.6 \
                --candidates 30 --games 2000 --no-report";
    let summary = workspace.json(&format!("{line} --out one --threads 1"));
    let option = |name: &str| summary["best"]["options"][name].as_i64().unwrap();
    assert!((option("a_size") + 2 * option("b_size") - 62).abs() <= 2, "{}", summary["answer"]);
    assert_eq!(
        (&summary["best"]["options"]["idle"], &summary["is_search"]),
        (&json!("red"), &json!(true))
    );
    assert!(summary["candidates"].as_array().unwrap().len() <= 30);
    assert_eq!(
        digests(&workspace.json(&format!("{line} --out two --threads 3"))),
        digests(&summary)
    );
    assert_eq!(workspace.json(&format!("{line} --out one")), summary);
}

#[test]
fn the_nearest_miss_is_named_with_the_figure_that_breaks_the_limit() {
    let line = "tune game.py --vary a_size=0..3 --target score_1=0.6 --require 'score_1>=0.55' --games 200";
    let summary = with_game(ODDS).json(line);
    assert_eq!(
        (&summary["best"], &summary["nearest"]["options"]["a_size"]),
        (&json!(null), &json!(3))
    );
    let answer = summary["answer"].to_string();
    assert!(answer.contains("score_1>=0.55 with 0.12 (0.43 too little)"), "{answer}");
}

#[test]
fn a_target_on_draws_lifts_the_default_limit_on_them() {
    let line =
        "tune tic-tac-toe --vary bot=random,perfect --target draw_rate=0.9 --games 100 --no-report";
    assert_eq!(Workspace::new().json(line)["chosen"], 1);
}

#[test]
fn a_bad_target_or_key_is_refused() {
    let workspace = with_game(ODDS);
    for (flags, words) in [
        ("--vary idle --target 'score_1>=0.6'", "--require"),
        ("--vary idle --target score_1=60", "from 0 to 1"),
        ("--vary '*_hp' --target score_1=0.6", "a_size"),
        ("--vary idle --target first_move_advantage=0", "--target"),
    ] {
        workspace.refuses(2, &format!("tune game.py {flags}"), &[words]);
    }
    assert_eq!(workspace.files("").len(), 1);
}

#[test]
fn a_sweep_over_a_bot_names_the_best_and_those_tied_with_it() {
    let workspace = with_game(
        "
from ludometer.rules import *
class Guess(Game):
    worths = ()
    def turn(self, seat):
        pick = choose(range(5), aim=lambda move, at=0: move == at)
        self.worths += ([0, 3, 9, 9, 1][pick] + roll(6),)
        if seat == 1:
            finish(self.worths)
",
    );
    let line =
        "sweep game.py --bot aim --bot random --rotate --vary bot1.at=0..4 --games 500 --out out";
    let text = workspace.text(line).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.starts_with("game.py - The best is bot1.at=2."), "{text}");
    assert!(text.contains("It could not be told from bot1.at=3."), "{text}");
    assert!(workspace.read("out/report.md").contains("charts/score-of-aim"));
}

#[test]
fn the_answer_tells_of_worse_rules_and_of_items_that_change_their_names() {
    let workspace = with_game(
        "
from ludometer.rules import *
axe = option(5, 'Its power', range(1, 10))
class Duel(Game):
    def turn(self, seat):
        cards = [('axe', axe), ('bow', 5)][::1 if roll(4) > 1 else -1]
        for holder, card in enumerate(cards):
            tally('arm', seat=holder, item=card)
        win(0 if roll(10) <= 5 + cards[0][1] - cards[1][1] else 1)
",
    );
    let line = "tune game.py --vary axe=8,9 --target spread.arm=0 --games 400 --no-report";
    let text = workspace.text(line).split_whitespace().collect::<Vec<_>>().join(" ");
    for words in ["as they stand are nearer", "tally only each one's name", "Imbalance (% points)"]
    {
        assert!(text.contains(words), "{words}: {text}");
    }
}
