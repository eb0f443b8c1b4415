//! `run`, `sweep`, `report` and `replay`: the games that a seed gives, and what is said of them.

use std::fs::{self, File};

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::RowAccessor;
use serde_json::{Value, json};

use crate::support::{Workspace, digests};

/// Every row of a folder's `games` table as JSON, in order of matchup and game.
fn rows(workspace: &Workspace, folder: &str) -> Vec<Value> {
    let mut rows = Vec::new();
    for part in fs::read_dir(workspace.path(folder).join("games")).unwrap() {
        let reader = SerializedFileReader::new(File::open(part.unwrap().path()).unwrap()).unwrap();
        rows.extend(reader.get_row_iter(None).unwrap().map(Result::unwrap).map(|row| {
            json!({
                "matchup": row.get_int(0).unwrap(),
                "game": row.get_long(1).unwrap(),
                "winner": row.get_ubyte(2).unwrap(),
                "end": row.get_string(3).unwrap(),
                "turns": row.get_int(4).unwrap(),
                "opening": row.get_string(5).ok(),
                "winners": (1..=8).filter(|it| row.get_ubyte(6).unwrap() >> (it - 1) & 1 == 1).collect::<Vec<u8>>(),
                "starter": row.get_ubyte(7).unwrap(),
                "points": row.get_double(9).ok(),
            })
        }));
    }
    rows.sort_by_key(|row| (row["matchup"].as_i64(), row["game"].as_i64()));
    rows
}

#[test]
fn the_standard_study_gives_its_pinned_digests_on_any_number_of_threads() {
    let workspace = Workspace::new();
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        workspace
            .json(&format!("run --games 3000 --no-report --threads {threads} --out t{threads}"))
    });
    assert_eq!(one["matchups"], two["matchups"]);
    assert_eq!(one["matchups"], seven["matchups"]);

    // A change here changes published results, and calls for a new revision of the title or bot.
    let matchups = one["matchups"].as_array().unwrap().iter();
    let sampled = matchups.enumerate().filter(|(place, _)| *place < 14 || place % 40 == 0);
    let pinned: String = sampled.map(|(_, m)| format!("{} {}\n", m["digest"], m["name"])).collect();
    insta::assert_snapshot!(pinned);
}

#[test]
fn a_game_depends_on_its_seed_but_not_on_the_other_matchups() {
    let workspace = Workspace::new();
    let run = |line: &str| digests(&workspace.json(&format!("run {line} --games 500 --no-report")));
    assert_eq!(run("nim mill")[1], run("mill")[0]);
    assert_ne!(run("mill --seed 18446744073709551615"), run("mill"));
}

#[test]
fn replaying_any_row_gives_that_row() {
    let workspace = Workspace::new();
    let titles = workspace.json("titles");
    let names = titles["titles"].as_array().unwrap().iter().map(|title| &title["name"]);
    let mut study: String = names.map(|name| format!("[[matchup]]\nvariant = {name}\n")).collect();
    study += r#"
        [[matchup]]
        variant = "checkers:russian"
        bots = ["mcts:8", "search:2,noise=0.2"]
        rotate = true
        max_turns = 40
        [[matchup]]
        variant = "mill"
        after = "a1 b2 d1 d2 g1"
        [[matchup]]
        variant = "checkers"
        position = "W:WK18,27:BK5,14"
    "#;
    workspace.write("study.toml", study);
    let summary =
        workspace.json("run --study study.toml --games 25 --seed 9 --no-report --out out");

    let mut replayed = Vec::new();
    for matchup in 0..summary["matchups"].as_array().unwrap().len() {
        let document = workspace.json(&format!("replay out --matchup {matchup} --game 0..24"));
        for mut game in document["games"].as_array().unwrap().clone() {
            let steps = game.as_object_mut().unwrap().remove("steps").unwrap();
            assert!(game["opening"].is_null() || game["opening"] == steps[0]["move"], "{game}");
            // A built-in title's rounds are not stored.
            let seats = summary["matchups"][matchup]["bots"].as_array().unwrap().len() as u64;
            let rounds = game.as_object_mut().unwrap().remove("rounds").unwrap();
            assert_eq!(rounds, game["turns"].as_u64().unwrap().div_ceil(seats));
            game["matchup"] = matchup.into();
            replayed.push(game);
        }
    }
    assert_eq!(replayed, rows(&workspace, "out"));
    assert!(replayed.iter().any(|game| game["end"] == "unfinished"));
}

#[test]
fn a_variant_replays_as_its_folder_does() {
    let workspace = Workspace::new();
    workspace.text("run ludo:classic --bot greedy --seed 5 --games 50 --no-report --out out");
    let by_name = workspace.json("replay ludo:classic --bot greedy --seed 5 --game 41");
    assert_eq!(by_name, workspace.json("replay out --game 41"));
}

#[test]
fn changing_a_bot_keeps_the_dice() {
    let workspace = Workspace::new();
    let dice = |bot: &str| -> Vec<Value> {
        let replay = workspace.json(&format!("replay ludo:classic --bot {bot}"));
        let steps = replay["games"][0]["steps"].as_array().unwrap().iter();
        let own = steps.filter(|step| step["seat"] == 2 && !step["roll"].is_null());
        own.map(|step| step["roll"].clone()).take(30).collect()
    };
    assert_eq!(dice("random").len(), 30);
    assert_eq!(dice("random"), dice("greedy"));
}

#[test]
fn the_summary_counts_what_the_table_holds() {
    let workspace = Workspace::new();
    let summary = workspace
        .json("run tic-tac-toe pong-hau-ki --max-turns 9 --games 2001 --no-report --out out");
    let rows = rows(&workspace, "out");
    for (figures, rows) in summary["matchups"].as_array().unwrap().iter().zip(rows.chunks(2001)) {
        let count = |key: &str, value: Value| rows.iter().filter(|row| row[key] == value).count();
        assert_eq!(figures["wins"], json!([count("winner", 1.into()), count("winner", 2.into())]));
        assert_eq!(figures["draws"], count("end", "draw".into()));
        assert_eq!(figures["unfinished"], count("end", "unfinished".into()));

        let finished = rows.iter().filter(|row| row["end"] != "unfinished");
        let mut turns: Vec<u64> = finished.map(|row| row["turns"].as_u64().unwrap()).collect();
        turns.sort_unstable();
        for (name, percent) in [("min", 0), ("median", 50), ("p95", 95), ("max", 100)] {
            let rank = (turns.len() * percent).div_ceil(100).max(1);
            assert_eq!(figures["turns"][name], turns[rank - 1], "{name}");
        }
    }
    // A draw on the last allowed turn is a finish.
    assert_eq!(summary["matchups"][0]["unfinished"], 0);
    assert_ne!(summary["matchups"][1]["unfinished"], 0);
}

#[test]
fn a_block_on_the_last_allowed_turn_is_a_finish() {
    let summary = Workspace::new()
        .json("run mu-torere:centre_rule=free --max-turns 1 --games 200 --no-report");
    let figures = &summary["matchups"][0];
    assert_ne!(figures["wins"][0], 0);
    assert_eq!(figures["turns"]["max"], 1);
}

#[test]
fn what_is_undefined_is_null() {
    let workspace = Workspace::new();
    let ran = workspace.exits(0, "run checkers --max-turns 3 --games 10 --json");
    let figures = &serde_json::from_str::<Value>(&ran.stdout).unwrap()["matchups"][0];
    for key in ["first_move_advantage", "mean_turns"] {
        assert_eq!(figures[key], Value::Null, "{key}");
    }
    assert_eq!(figures["scores"], json!([null, null]));
    assert_eq!(figures["first_move_advantage_bounds"], json!({"low": -0.5, "high": 0.5}));
    assert!(ran.stderr.contains("10 of 10 games went unfinished"), "{}", ran.stderr);

    let alone = workspace.json("run snakes-and-ladders:players=1 --games 1");
    assert_eq!(alone["matchups"][0]["first_move_advantage"], Value::Null);
    assert_eq!(alone["matchups"][0]["turns"]["sd"], Value::Null);
}

#[test]
fn rotated_results_go_to_the_right_bot() {
    let workspace = Workspace::new();
    let line = "run nim:normal,piles=9 --bot perfect --bot random --games 900 --no-report";
    assert!(workspace.exits(0, line).stderr.contains("mixes skill with seat"));

    let summary = workspace.json(&format!("{line} --rotate"));
    let [first, second] = [0, 1].map(|matchup| &summary["matchups"][matchup]);
    assert_eq!((&first["bots"], &first["wins"]), (&json!(["perfect", "random"]), &json!([900, 0])));
    assert_eq!(second["bots"], json!(["random", "perfect"]));
    let share = |seat: usize| (900.0 + second["wins"][seat].as_f64().unwrap()) / 1800.0;
    let pooled = &summary["pooled"][0];
    assert_eq!(pooled["bots"][0]["bot"], "perfect");
    assert_eq!(pooled["bots"][0]["score"]["estimate"], share(1));
    assert_eq!(pooled["scores"][0]["estimate"], share(0));
    assert!(!summary["warnings"].to_string().contains("mixes skill with seat"));
}

#[test]
fn one_game_played_many_times_is_pointed_out() {
    let workspace = Workspace::new();
    let warnings = |variant: &str| {
        workspace.exits(0, &format!("run {variant} --bot perfect --games 50 --no-report")).stderr
    };
    assert!(warnings("nim:normal,piles=9").contains("every game is the same game"));
    // These rows are all alike too, but the moves differ.
    assert_eq!(warnings("tic-tac-toe"), "");
    assert!(warnings("take-away:max_take=1").contains("every game is the same game"));
    // In a grid, a cell with nothing to choose is no fault of bots that do have noise.
    assert_eq!(warnings("take-away --vary matches=1..3 --vary bot.noise=0.1"), "");
}

#[test]
fn cheap_exact_answers_stand_beside_the_estimates() {
    let summary = Workspace::new()
        .json("run tic-tac-toe ludo snakes-and-ladders checkers --games 100 --no-report");
    let exact = |matchup: usize| summary["matchups"][matchup]["exact"]["wins"][0].as_f64();
    for (matchup, chance) in [0.5849206349, 0.2893813215, 0.5079115939].into_iter().enumerate() {
        assert!((exact(matchup).unwrap() - chance).abs() < 1e-9);
    }
    assert_eq!(exact(3), None);
}

#[test]
fn report_needs_only_the_tables_and_the_manifest() {
    let workspace = Workspace::new();
    workspace.text("run nim corridor-race --games 3000 --out out");
    let whole = workspace.files("out");
    for name in
        whole.keys().filter(|name| !name.starts_with("games") && !name.ends_with("manifest.json"))
    {
        fs::remove_file(workspace.path("out").join(name)).unwrap();
    }
    workspace.text("report out");
    assert!(workspace.files("out") == whole);
}

#[test]
fn many_small_matchups_share_a_few_files() {
    let workspace = Workspace::new();
    let summary = workspace
        .json("sweep nim --vary piles=1..12+1..12+1..12 --games 100 --no-report --out out");
    assert_eq!(summary["matchups"].as_array().unwrap().len(), 1728);
    assert_eq!(summary["matchups"][13]["options"]["piles"], json!([1, 2, 2]));
    assert!(workspace.files("out/games").len() <= 10);
    assert_eq!(workspace.read("out/summary.csv").lines().count(), 1 + 1728);
}

#[test]
fn a_dry_run_writes_nothing() {
    let workspace = Workspace::new();
    let plan =
        workspace.json("sweep checkers --vary size=6,8 --vary rows=2,3 --precision 0.01 --dry-run");
    assert_eq!(plan["matchups"].as_array().unwrap().len(), 3);
    assert_eq!(plan["matchups"][0]["games"], 9604);
    assert_eq!(plan["skipped"][0]["cell"], "size=6,rows=3");
    assert!(workspace.files("").is_empty());
}

#[test]
fn a_board_of_ones_own_is_not_recorded_as_the_titles() {
    let variants = "snakes-and-ladders:players=3 snakes-and-ladders:squares=30,jumps=3-22";
    let summary = Workspace::new().json(&format!("run {variants} --games 1 --no-report"));
    let [classic, own] = [0, 1].map(|matchup| &summary["matchups"][matchup]);
    assert_eq!(classic["options"]["board"], "classic");
    assert_eq!(own["options"]["board"], "custom");
    assert_eq!(own["variant"], "snakes-and-ladders:jumps=3-22,squares=30");
}
