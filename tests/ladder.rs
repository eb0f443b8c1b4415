//! `ladder`, through the real binary.

#![cfg(test)]

mod support;

use serde_json::{Value, json};
use support::{Workspace, digests};

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn elo(summary: &Value, bot: usize) -> [f64; 3] {
    ["low", "estimate", "high"].map(|end| summary["ratings"][bot]["elo"][end].as_f64().unwrap())
}

#[test]
fn each_bot_plays_itself_and_each_other_from_every_seat() {
    let summary =
        Workspace::new().json("ladder nim --bot greedy --bot random --games 400 --no-report");
    let (p, r) = ("greedy", "random");
    assert_eq!(each(&summary["matchups"], "bots"), json!([[p, p], [r, r], [p, r], [r, p]]));
    assert_eq!(each(&summary["ratings"], "bot"), json!([p, r]));
    assert_eq!(summary["warnings"], json!([]));

    let wins = |matchup: usize, seat: usize| summary["matchups"][matchup]["wins"][seat].as_f64();
    let won = wins(2, 1).unwrap() + wins(3, 0).unwrap();
    assert_eq!(summary["ratings"][1]["against"][0]["estimate"], won / 800.0);
    assert_eq!(elo(&summary, 0), [0.0; 3]);
    // With a term for the seat, the rating is the mean of those that the two seats give.
    let from_seat =
        |won: Option<f64>| 400.0 * ((won.unwrap() + 0.25) / (400.25 - won.unwrap())).log10();
    let expected = from_seat(wins(2, 1)).midpoint(from_seat(wins(3, 0)));
    assert!((elo(&summary, 1)[1] - expected).abs() < 1e-6 && expected < -100.0);
}

#[test]
fn one_bot_meets_a_table_of_the_other() {
    let line = "ladder ludo:classic,players=3 --bot random --bot greedy --games 60 --no-report";
    let summary = Workspace::new().json(line);
    let (r, g) = ("random", "greedy");
    let seatings =
        [[r, r, r], [g, g, g], [r, g, g], [g, r, g], [g, g, r], [g, r, r], [r, g, r], [r, r, g]];
    assert_eq!(each(&summary["matchups"], "bots"), json!(seatings));
    let won: f64 =
        (0..3).map(|seat| summary["matchups"][5 + seat]["wins"][seat].as_f64().unwrap()).sum();
    assert_eq!(summary["ratings"][1]["against"][0]["estimate"], won / 180.0);
    assert!(elo(&summary, 1)[0] > 0.0);
}

#[test]
fn a_clean_sweep_gives_only_a_lower_bound() {
    let workspace = Workspace::new();
    let summary =
        workspace.json("ladder take-away --bot random --bot perfect --games 200 --out out");
    assert_eq!(summary["ratings"][1]["against"][0]["estimate"], 1.0);
    let elo = &summary["ratings"][1]["elo"];
    assert!(elo["low"].as_f64().unwrap() > 500.0 && elo["high"].is_null(), "{elo}");
    assert!(workspace.text("report out").contains("perfect rates highest, at least 679 Elo"));
    assert!(workspace.read("out/charts/ratings.svg").contains("perfect (at least)"));

    let turned =
        workspace.text("ladder take-away --bot perfect --bot random --games 200 --no-report");
    assert!(turned.contains("at most -679"), "{turned}");
}

#[test]
fn no_bot_is_crowned_on_a_few_finished_games() {
    let line = "ladder mu-torere --bot random --bot greedy --bot search:4 --games 100 --max-turns 300 --no-report";
    let answer = Workspace::new().json(line)["answer"].to_string();
    assert!(!answer.contains("rates highest"), "{answer}");
    assert!(answer.contains("among the 200 games between greedy and search:4"), "{answer}");
}

#[test]
fn ratings_that_do_not_fit_the_cross_table_get_a_warning() {
    let warnings = |line: &str| {
        Workspace::new().json(&format!("ladder {line} --games 2000 --no-report"))["warnings"]
            .to_string()
    };
    assert!(
        warnings("tic-tac-toe --bot random --bot greedy --bot perfect")
            .contains("does not fit the cross table")
    );
    assert_eq!(warnings("nim --bot random --bot greedy:noise=0.8 --bot greedy:noise=0.6"), "[]");
}

#[test]
fn bots_that_finish_no_game_have_no_rating() {
    let workspace = Workspace::new();
    let summary =
        workspace.json("ladder mill --bot random --bot greedy --max-turns 2 --games 5 --out out");
    assert_eq!(summary["ratings"][1]["elo"], Value::Null);
    assert!(workspace.read("out/report.md").contains("no rating for greedy"));
}

#[test]
fn one_slow_bot_sets_the_games_of_all() {
    let plan =
        Workspace::new().json("ladder checkers --bot random --bot greedy --bot mcts:200 --dry-run");
    assert_eq!(each(&plan["matchups"], "games"), json!(vec![1000; 9]));
}

#[test]
fn merged_shards_give_the_same_ladder() {
    let (workspace, line) =
        (Workspace::new(), "ladder tic-tac-toe --bot random --bot perfect --games 101");
    let whole = workspace.json(&format!("{line} --out whole --no-report"));
    for shard in 1..=2 {
        workspace.text(&format!("{line} --shard {shard}/2 --out s{shard} --no-report"));
    }
    let merged = workspace.json("merge s1 s2 --out merged --no-report");
    assert_eq!((digests(&merged), &merged["ratings"]), (digests(&whole), &whole["ratings"]));

    let text = workspace.text("report merged");
    assert!(text.starts_with("Skill counts: perfect rates highest"), "{text}");
    assert!(merged["answer"][1].as_str().unwrap().contains("the draw rate rises"));
    let report = workspace.read("merged/report.md");
    for chart in ["ratings", "cross-table", "first-move-advantage-by-skill", "draws-by-skill"] {
        assert!(report.contains(&format!("charts/{chart}.svg")), "{chart}");
    }
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let workspace = Workspace::new();
    for (line, words) in [
        ("nim", "2 to 32 bots"),
        ("nim --bot greedy", "--bot random --bot greedy"),
        ("nim --bot greedy --bot Greedy:noise=0", "named twice"),
        ("nim --bot random --bot gredy", "greedy"),
        ("snakes-and-ladders --bot random --bot greedy", "no choices"),
        ("ludo --bot random --bot greedy", "no choices"),
    ] {
        workspace.refuses(2, &format!("ladder {line} --games 10"), &[words]);
    }
    assert!(workspace.files("").is_empty());
}
