//! Result folders: extended, damaged, refused, overwritten, sharded and merged.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Workspace, digests};

const STUDY: &str = "run tic-tac-toe ludo --no-report";

/// A folder `out` of three parts, one from each extension, and its digests.
fn three_parts(workspace: &Workspace) -> Vec<String> {
    workspace.text(&format!("{STUDY} --games 1000 --out out"));
    workspace.text(&format!("{STUDY} --games 2000 --out out"));
    digests(&workspace.json(&format!("{STUDY} --games 3000 --out out")))
}

fn parts(workspace: &Workspace, folder: &str) -> Vec<PathBuf> {
    let games = format!("{folder}/games");
    workspace.files(&games).into_keys().map(|name| workspace.path(&games).join(name)).collect()
}

fn edit_manifest(workspace: &Workspace, folder: &str, edit: impl FnOnce(&mut Value)) {
    let name = format!("{folder}/manifest.json");
    let mut manifest = serde_json::from_str(&workspace.read(&name)).unwrap();
    edit(&mut manifest);
    workspace.write(&name, manifest.to_string());
}

#[test]
fn more_games_extend_a_run_and_keep_its_parts() {
    let workspace = Workspace::new();
    let extended = three_parts(&workspace);
    assert!(parts(&workspace, "out").len() >= 3);
    assert_eq!(extended, digests(&workspace.json(&format!("{STUDY} --games 3000 --out fresh"))));
}

#[test]
fn the_default_folder_follows_the_study_but_not_its_size() {
    let workspace = Workspace::new();
    let out = |flags: &str| workspace.json(&format!("{STUDY} {flags} --dry-run"))["out"].clone();
    assert_eq!(out("--games 10"), out("--games 20 --threads 1"));
    assert_ne!(out("--games 10"), out("--games 10 --seed 2"));
    assert_ne!(out("--shard 1/2"), out("--shard 2/2"));
}

#[test]
fn a_damaged_part_is_named_and_played_again_alone() {
    let damages: [fn(&PathBuf, Vec<u8>); 4] = [
        |path, _| fs::remove_file(path).unwrap(),
        |path, bytes| fs::write(path, &bytes[..bytes.len() / 2]).unwrap(),
        |path, _| fs::write(path, "").unwrap(),
        |path, mut bytes| {
            bytes[200] ^= 1;
            fs::write(path, bytes).unwrap();
        },
    ];
    for damage in damages {
        let workspace = Workspace::new();
        let expected = three_parts(&workspace);
        let mut sound = parts(&workspace, "out");
        let victim = sound.remove(1);
        damage(&victim, fs::read(&victim).unwrap());

        let name = victim.file_name().unwrap().to_str().unwrap();
        workspace.refuses(3, "report out", &[name, "again"]);
        workspace.refuses(3, "merge out --out merged", &[name]);
        let modified = || {
            sound
                .iter()
                .map(|part| part.metadata().unwrap().modified().unwrap())
                .collect::<Vec<_>>()
        };
        let before = modified();
        assert!(
            workspace.exits(0, &format!("{STUDY} --games 3000 --out out")).stderr.contains(name)
        );
        assert_eq!(modified(), before);
        assert_eq!(digests(&workspace.json("report out --no-report")), expected);
    }
}

#[test]
fn a_stray_table_is_never_counted_in() {
    let workspace = Workspace::new();
    three_parts(&workspace);
    workspace.text("run nim --games 10 --no-report --out other");
    let foreign = parts(&workspace, "other").remove(0);
    let copies = [
        (parts(&workspace, "out").remove(0), "copy.parquet".as_ref()),
        (foreign.clone(), foreign.file_name().unwrap()),
    ];
    for (source, name) in copies {
        let stray = workspace.path("out/games").join(name);
        fs::copy(source, &stray).unwrap();
        workspace.refuses(3, "report out", &[name.to_str().unwrap(), "move it"]);
        fs::remove_file(stray).unwrap();
    }
}

#[test]
fn other_results_are_refused_untouched_unless_overwritten() {
    let workspace = Workspace::new();
    three_parts(&workspace);
    let before = workspace.files("out");
    for (line, cause) in [
        ("run nim", "another study"),
        (&format!("{STUDY} --games 3000 --seed 2"), "seed 1"),
        (&format!("{STUDY} --games 3000 --bot greedy"), "with random"),
        (&format!("{STUDY} --games 2999"), "outside those asked for"),
        (&format!("{STUDY} --games 3000 --shard 1/2"), "shard 1/2"),
    ] {
        workspace.refuses(2, &format!("{line} --out out"), &[cause, "--overwrite"]);
        assert!(workspace.files("out") == before, "{line}");
    }
}

#[test]
fn overwriting_removes_only_what_the_product_wrote() {
    let workspace = Workspace::new();
    workspace.text("run mill --games 100 --out out");
    let own = ["notes.txt", "charts/mine.svg", "games/README", "games/mine/x.parquet"];
    own.iter().for_each(|name| workspace.write(&format!("out/{name}"), "mine"));
    workspace.text("run nim --games 100 --no-report --overwrite --out out");
    workspace.text("run nim --games 100 --no-report --out fresh");

    let mut left = workspace.files("out");
    for name in own {
        assert_eq!(left.remove(&PathBuf::from(name)), Some(b"mine".to_vec()));
    }
    assert_eq!(left.len(), workspace.files("fresh").len(), "{:?}", left.keys());
}

#[test]
fn a_report_of_fewer_games_does_not_outlive_them() {
    let workspace = Workspace::new();
    workspace.text("run nim --games 100 --out out");
    workspace.text("run nim --games 100 --out out --no-report");
    assert!(workspace.path("out/report.html").exists());
    workspace.text("run nim --games 200 --out out --no-report");
    assert!(!workspace.path("out/report.html").exists());
}

#[test]
fn a_folder_of_other_files_is_refused_always() {
    for (name, contents) in
        [("thesis.tex", ""), ("manifest.json", r#"{"name": "app"}"#), ("manifest.json", "{")]
    {
        let workspace = Workspace::new();
        workspace.write(&format!("out/{name}"), contents);
        for flags in ["", "--overwrite"] {
            workspace.refuses(2, &format!("run nim --out out {flags}"), &["not a result folder"]);
        }
        assert_eq!(workspace.files("out").len(), 1);
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_before_play() {
    let workspace = Workspace::new();
    workspace.write("file", "");
    workspace.refuses(3, "run nim --games 1e12 --out file/out", &["cannot create", "file"]);
}

#[test]
fn a_newer_format_is_refused_by_its_version() {
    let workspace = Workspace::new();
    three_parts(&workspace);
    edit_manifest(&workspace, "out", |manifest| {
        manifest["format"] = 4.into();
        manifest["study"] = "of some new shape".into();
    });
    for line in ["report out", "replay out", "merge out --out m", "run nim --out out --overwrite"] {
        workspace.refuses(2, line, &["format version 4", "newer"]);
    }
}

#[test]
fn a_damaged_manifest_is_named() {
    let edits: [fn(&mut Value); 3] = [
        |manifest| manifest["study"]["matchups"][0]["group"] = 9.into(),
        |manifest| manifest["study"]["matchups"][1]["bots"] = json!([]),
        |manifest| manifest["study"]["confidence"] = 7.into(),
    ];
    for edit in edits {
        let workspace = Workspace::new();
        workspace.text(&format!("{STUDY} --games 10 --out out"));
        edit_manifest(&workspace, "out", edit);
        workspace.refuses(3, "report out", &["manifest.json is damaged"]);
    }
}

#[test]
fn games_of_another_revision_open_but_are_not_added_to() {
    let workspace = Workspace::new();
    let expected = three_parts(&workspace);
    edit_manifest(&workspace, "out", |manifest| manifest["revisions"]["titles"]["ludo"] = 0.into());
    workspace.refuses(2, &format!("{STUDY} --games 4000 --out out"), &["`ludo`", "revision 0"]);
    workspace.refuses(2, "replay out --matchup 1", &["`ludo`", "revision 0"]);
    assert_eq!(digests(&workspace.json("report out")), expected);
}

#[test]
fn a_folder_of_format_1_opens_whole() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/formats/1/folder", "out");
    let stored: Value = serde_json::from_str(&workspace.read("out/summary.json")).unwrap();
    let rebuilt = workspace.json("report out");
    assert_eq!(rebuilt["complete"], true);
    assert_eq!(digests(&rebuilt), digests(&stored));
    for (place, figures) in stored["matchups"].as_array().unwrap().iter().enumerate() {
        for key in ["name", "variant", "bots", "games", "wins", "draws", "unfinished"] {
            assert_eq!(rebuilt["matchups"][place][key], figures[key], "{key}");
        }
    }
}

fn shard(workspace: &Workspace, share: &str) -> Value {
    workspace
        .json(&format!("{STUDY} --games 1001 --shard {share} --out {}", share.replace('/', "of")))
}

#[test]
fn shards_merge_into_the_games_of_one_machine() {
    let workspace = Workspace::new();
    let whole = workspace.json(&format!("{STUDY} --games 1001 --out whole"));
    for share in ["1/3", "2/3", "3/3", "1/2", "2/2"] {
        assert_eq!(shard(&workspace, share)["complete"], false);
    }
    assert!(workspace.text("report 2of3").starts_with("This folder is incomplete"));
    for (place, shards) in
        ["3of3 1of3 2of3", "1of2 2of3 3of3 1of2", "2of3 1of2 2of2 whole"].iter().enumerate()
    {
        // Twice, since merging again must add nothing.
        for _ in 0..2 {
            let merged = workspace.json(&format!("merge {shards} --no-report --out merged{place}"));
            assert_eq!(
                (&merged["matchups"], &merged["complete"]),
                (&whole["matchups"], &json!(true))
            );
        }
    }
    let manifest: Value = serde_json::from_str(&workspace.read("merged0/manifest.json")).unwrap();
    let command = format!("ludometer {STUDY} --games 1001 --json");
    assert_eq!(manifest["command"], json!(command.split(' ').collect::<Vec<_>>()));
    // A merged folder is an ordinary one.
    let extended = workspace.json(&format!("{STUDY} --games 1500 --out merged1"));
    assert_eq!(
        digests(&extended),
        digests(&workspace.json(&format!("{STUDY} --games 1500 --out whole")))
    );
}

#[test]
fn merging_names_gaps_and_strangers_and_writes_nothing() {
    let workspace = Workspace::new();
    shard(&workspace, "1/3");
    shard(&workspace, "3/3");
    workspace.text(&format!("{STUDY} --games 1001 --shard 2/3 --seed 2 --out other"));
    workspace.refuses(2, "merge 1of3 3of3 --out out", &["games 333..666 of matchup 0"]);
    workspace.refuses(2, "merge 1of3 other 3of3 --out out", &["another study", "seed 2"]);
    workspace.refuses(2, "merge 1of3 3of3 --out 1of3 --overwrite", &["one of the shards"]);
    assert!(!workspace.path("out").exists());
}

#[test]
fn shards_may_outnumber_the_games() {
    let workspace = Workspace::new();
    for number in 1..=3 {
        workspace.text(&format!("run nim --games 2 --shard {number}/3 --out s{number}"));
    }
    let merged = workspace.json("merge s1 s2 s3 --out out");
    assert_eq!(digests(&merged), digests(&workspace.json("run nim --games 2")));
}

#[test]
fn a_report_stays_only_while_it_agrees_with_the_summary() {
    let workspace = Workspace::new();
    let has_report = || workspace.path("out/report.html").exists();
    workspace.text("run nim --games 500 --out out");
    workspace.text("report ./out --no-report");
    assert!(has_report());
    workspace.text("report out --no-report --confidence 0.99");
    assert!(!has_report() && !workspace.path("out/report.md").exists());
    assert!(!workspace.files("out").keys().any(|name| name.starts_with("charts")));
    workspace.text("report out");
    workspace.text("run nim --games 600 --out out --no-report");
    assert!(!has_report());
}

#[test]
fn a_saved_plan_gives_the_same_games_without_its_files() {
    let workspace = Workspace::new();
    workspace.write("board.toml", "squares = 20\njumps = '3-11+17-4'");
    let line = "sweep snakes:board=board.toml --vary players=2,3 --games 500";
    let whole = workspace.json(&format!("{line} --no-report"));
    workspace.refuses(2, &format!("{line} --save-plan board.toml"), &["is not a plan"]);
    workspace.text(&format!("{line} --save-plan plan.json"));
    std::fs::remove_file(workspace.path("board.toml")).unwrap();
    for shard in [1, 2] {
        workspace.text(&format!("play plan.json --shard {shard}/2 --no-report --out {shard}"));
    }
    assert_eq!(workspace.json("merge 1 2 --no-report --out out")["matchups"], whole["matchups"]);
    workspace.refuses(2, "play out/summary.json", &["is not a plan"]);
}
