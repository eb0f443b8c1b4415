//! `tune`, through the real binary.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Workspace, digests};

/// At random, a line of 3 favours the first seat by 15 points on 3 columns and by 10 on 4,
/// and a line of 2 by about 20.
const BOARDS: &str = "tune tic-tac-toe --vary line=2,3 --vary cols=3,4";

fn games(summary: &Value) -> Vec<u64> {
    summary["matchups"].as_array().unwrap().iter().map(|it| it["games"].as_u64().unwrap()).collect()
}

#[test]
fn the_fairest_is_chosen_and_played_again() {
    let workspace = Workspace::new();
    let summary = workspace.json(&format!("{BOARDS} --games 8000 --out out"));
    let best = &summary["best"];
    assert_eq!((&best["variant"], &summary["chosen"]), (&json!("tic-tac-toe:cols=4"), &json!(3)));
    assert_eq!((best, &summary["ties"]), (&summary["matchups"][4], &json!([])));
    assert!(games(&summary)[0] < 8000, "a beaten candidate gets no more games");
    assert_eq!(games(&summary)[3..], [8000, 8000]);

    assert_ne!(best["seed"], summary["seed"]);
    let again = format!("run tic-tac-toe:cols=4 --games 8000 --seed {} --no-report", best["seed"]);
    assert_eq!(workspace.json(&again)["matchups"][0]["digest"], best["digest"]);

    let report = workspace.read("out/report.md");
    assert!(
        report.contains("charts/candidates.svg") && report.contains("over 4 cells"),
        "{report}"
    );
}

#[test]
fn limits_rule_candidates_out() {
    let workspace = Workspace::new();
    let best = |limit: &str| {
        let summary =
            workspace.json(&format!("{BOARDS} --games 4000 --no-report --require '{limit}'"));
        summary["best"]["variant"].clone()
    };
    assert_eq!(best("turns_p95<=9"), "tic-tac-toe");
    assert_eq!(best("draw_rate >= 0.08"), "tic-tac-toe");
    assert_eq!(best("turns_max<10,turns_min>3"), "tic-tac-toe");
    assert_eq!(best("turns_max<9,turns_min>3"), Value::Null);
    assert_eq!(best("mean_turns>8"), "tic-tac-toe:cols=4");
}

#[test]
fn unfinished_games_are_endless() {
    let workspace = Workspace::new();
    let line = "tune tic-tac-toe --vary misere=true,false --max-turns 8 --games 1000 --no-report";
    assert!(workspace.json(&format!("{line} --require 'turns_median<=8'"))["best"].is_object());
    for limit in ["turns_p95<=50", "mean_turns<=50", "turns_max<=50"] {
        let text = workspace.text(&format!("{line} --require '{limit}'"));
        assert!(text.starts_with("No candidate qualifies") && text.contains(limit), "{text}");
    }
}

#[test]
fn a_game_of_draws_is_fairest_only_if_allowed() {
    let (workspace, line) =
        (Workspace::new(), "tune tic-tac-toe --vary bot=perfect,random --games 400 --no-report");
    let chosen = |limit: &str| workspace.json(&format!("{line} {limit}"))["chosen"].clone();
    assert_eq!(chosen(""), 1);
    assert_eq!(chosen("--require 'unfinished_rate<=0.01'"), 1);
    assert_eq!(chosen("--require 'draw_rate<=1'"), 0);
}

#[test]
fn mirror_images_tie() {
    let summary =
        Workspace::new().json("tune tic-tac-toe --vary misere=true,false --games 500 --no-report");
    assert_eq!(summary["ties"], json!([1 - summary["chosen"].as_u64().unwrap()]));
}

#[test]
fn a_confirmation_that_breaks_a_limit_says_so() {
    let (workspace, line) =
        (Workspace::new(), "tune tic-tac-toe --vary bot=greedy:noise=0.5 --games 100 --no-report");
    let free = workspace.json(line);
    let [raced, fresh] =
        [0, 1].map(|it| free["matchups"][it]["mean_turns"]["estimate"].as_f64().unwrap());
    let limit = format!("mean_turns{}{raced}", if fresh > raced { "<=" } else { ">=" });
    let summary = workspace.json(&format!("{line} --require '{limit}'"));
    assert_eq!(summary["confirmation"]["breaks"], json!([limit]));
    assert!(summary["answer"][2].as_str().unwrap().contains("not confirmed"));
}

#[test]
fn running_again_changes_nothing() {
    let (workspace, line) =
        (Workspace::new(), format!("{BOARDS} --games 2000 --out out --no-report"));
    let (text, files) = (workspace.text(&line), workspace.files("out"));
    assert_eq!(workspace.text(&line), text);
    assert_eq!(workspace.text("report out --no-report"), text);
    workspace.refuses(
        2,
        &format!("{line} --require 'turns_p95<9'"),
        &["another study", "--overwrite"],
    );
    workspace.refuses(2, &line.replace("2000", "1000"), &["more games, --games 2000"]);
    assert!(workspace.files("out") == files);
}

#[test]
fn more_games_open_the_race_again_and_keep_what_was_played() {
    let workspace = Workspace::new();
    let line = |flags: &str| format!("{BOARDS} --no-report {flags}");
    workspace.text(&line("--games 2000 --out out"));
    let extended = workspace.exits(0, &line("--games 9000 --out out --json"));
    assert!(extended.stderr.contains("already holds"), "{}", extended.stderr);
    let extended: Value = serde_json::from_str(&extended.stdout).unwrap();
    assert_eq!(extended["best"]["games"], 9000);
    assert_eq!(extended["best"], workspace.json(&line("--games 9000 --out fresh"))["best"]);
    assert_eq!(workspace.json("report out --no-report"), extended);
}

#[test]
fn kills_and_threads_change_no_game() {
    let (workspace, line) =
        (Workspace::new(), "tune nim --vary piles=1..4+1..3 --games 30000 --no-report");
    let whole = workspace.json(&format!("{line} --out whole --threads 1"));
    let line = format!("{line} --out cut --threads 3");
    // Each run is killed once the manifest has changed, which is at least once a round.
    let manifest = || std::fs::read(workspace.path("cut/manifest.json")).ok();
    let mut open_races = 0;
    loop {
        let before = manifest();
        let mut run =
            workspace.command(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while manifest() == before && run.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        // It may have ended by itself.
        let _ = run.kill();
        run.wait().unwrap();
        let so_far = workspace.json("report cut --no-report");
        if so_far["complete"] == true {
            break;
        }
        assert_ne!(manifest(), before, "the race is stuck");
        assert_eq!(so_far["best"], Value::Null);
        open_races += 1;
    }
    assert!(open_races > 0);
    let resumed = workspace.json(&line);
    assert_eq!((digests(&resumed), &resumed["best"]), (digests(&whole), &whole["best"]));
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let workspace = Workspace::new();
    workspace.refuses(2, "tune", &["name a variant"]);
    workspace.refuses(2, "tune nim", &["--vary"]);
    workspace.refuses(2, "tune snakes-and-ladders --vary players=1..3", &["one player"]);
    for (flags, words) in [
        ("--shard 1/2", "cannot be sharded"),
        ("--bot random --bot greedy --rotate", "--rotate"),
        ("--require turns_p95", "in quotes"),
        ("--require turns_p95=60", "<="),
        ("--require 'turns_p59<=60'", "turns_p95"),
        ("--require 'scores<=0.5'", "score_2"),
        ("--require 'score_3<=0.5'", "has 2 players"),
        ("--across line=3", "varied twice"),
        ("--across rows=3,99", "every value of --across"),
        ("--require 'draw_rate<=5'", "from 0 to 1"),
        ("--require 'mean_turns<=NaN'", "number of turns"),
    ] {
        workspace.refuses(2, &format!("{BOARDS} {flags}"), &[words]);
    }
    assert!(workspace.files("").is_empty());
}

#[test]
fn exact_values_decide_where_they_are_cheap() {
    let workspace = Workspace::new();
    let line =
        "tune snakes --vary head_start=0..12 --require 'turns_p95<=120' --games 300 --no-report";
    for seed in 1..=3 {
        let summary = workspace.json(&format!("{line} --seed {seed}"));
        assert_eq!(
            (&summary["chosen"], &summary["ties"], &summary["is_exact"]),
            (&json!(10), &json!([]), &json!(true))
        );
        assert_eq!(summary["best"]["games"], 300);
        assert!(summary["answer"][2].as_str().unwrap().starts_with("Exact values"));
    }
    // Only head starts of 11 and 12 have a 95th percentile of 103 turns.
    assert_eq!(workspace.json(&line.replace("120", "103"))["chosen"], 11);
    let mixed = workspace.json("tune nim --vary bot=random,greedy --games 100 --no-report");
    assert_eq!(mixed["is_exact"], false);
}

#[test]
fn a_candidate_is_judged_by_its_worst_cell() {
    let workspace = Workspace::new();
    let line = "tune snakes:finish=any --vary head_start=0..3 --across players=2..5 --games 2000";
    let summary = workspace.json(&format!("{line} --require 'rounds_p95<=50' --out out"));
    let (matchups, candidates) =
        (summary["matchups"].as_array().unwrap(), summary["candidates"].as_array().unwrap());
    assert_eq!((matchups.len(), candidates.len()), (20, 4));
    let imbalance = |matchup: &Value| {
        let wins = matchup["exact"]["wins"].as_array().unwrap();
        wins.iter()
            .map(|it| (it.as_f64().unwrap() - 1.0 / wins.len() as f64).abs())
            .fold(0.0, f64::max)
    };
    let worst = |cells: &[Value]| cells.iter().map(imbalance).fold(0.0, f64::max);
    let fairest = matchups[..16].chunks(4).map(worst).fold(1.0, f64::min);
    assert_eq!((imbalance(&summary["best"]), worst(&matchups[16..])), (fairest, fairest));
    assert_ne!(summary["best"]["seed"], summary["seed"]);
    assert_eq!(workspace.json("report out"), summary);
    // The answer gives the interval that allows for the number of cells, as the table does.
    let text = workspace.text("report out");
    let interval = summary["answer"][1]
        .as_str()
        .unwrap()
        .split_once("of any cell is ")
        .unwrap()
        .1
        .replace(" percentage points", "");
    let row = text.split_once("\nthe choice, fresh seed").unwrap().1;
    let row = row.split_once("\nhead_start=").unwrap().0;
    assert!(row.contains(interval.trim_end_matches('.')), "{text}");

    // Only two players take over 40 rounds, and that one cell is enough.
    let text = workspace.text(&format!("{line} --require 'rounds_p95<=40' --no-report"));
    assert!(
        text.starts_with("No candidate qualifies") && text.contains("with 48 at players=2"),
        "{text}"
    );
    workspace.refuses(
        2,
        &format!("{} --require 'rounds_p95<=50' --out out", line.replace("across", "vary")),
        &["another study"],
    );
}

#[test]
fn a_candidate_that_makes_no_game_in_some_cell_is_out() {
    // A line of 4 does not fit a board of 3 by 3.
    let line = "tune tic-tac-toe --vary line=3,4 --across cols=3,4 --require 'draw_rate<=1' --games 200 --no-report";
    let summary = Workspace::new().json(line);
    assert_eq!(summary["candidates"][1]["breaks"], json!(["a game in every cell"]));
    assert_eq!(summary["best"]["options"]["line"], 3);
}

#[test]
fn a_study_file_has_the_same_keys() {
    let workspace = Workspace::new();
    let keys = "vary = 'head_start=0,1'\nacross = 'players=2,3'\nrequire = ['rounds_p95<=60']";
    workspace.write("snakes-and-ladders.toml", format!("variant = 'snakes'\n{keys}"));
    let flags = "snakes --vary head_start=0,1 --across players=2,3 --require 'rounds_p95<=60'";
    let [from_file, from_flags] = ["--study snakes-and-ladders.toml", flags]
        .map(|it| workspace.json(&format!("tune {it} --games 200 --no-report --overwrite")));
    assert_eq!(from_file, from_flags);
}

#[test]
fn unfinished_games_leave_the_choice_open() {
    let text = Workspace::new()
        .text("tune snakes --vary head_start=0..12 --max-turns 60 --games 500 --no-report");
    assert!(
        text.starts_with("Unfinished games leave the choice open.") && text.contains("over 60"),
        "{text}"
    );
}

#[test]
fn a_limit_with_no_exact_value_is_said_to_be_judged_by_the_games() {
    for limit in ["tally.snakes<=1", "tally.snakes<=99", "turns_max<=9999"] {
        let line =
            format!("tune snakes --vary head_start=0,9 --require {limit} --games 300 --no-report");
        let answer = Workspace::new().json(&line)["answer"].to_string();
        assert!(answer.contains(&format!("played judged {limit}, so another seed")), "{answer}");
    }
}
