//! Baselines that are missing, stale, damaged, converted, old or too new.

use super::{blessed, edit};
use crate::support::Workspace;

const FILE: &str = "games = 60\n[[matchup]]\nvariant = 'nim'\n\
                    [[matchup]]\nname = 'Крестики'\nvariant = 'tic-tac-toe'\n";

#[test]
fn a_missing_one_is_bad_input() {
    let workspace = Workspace::new();
    workspace.refuses(2, "check gate.toml", &["gate.toml", "no such file"]);
    workspace.write("gate.toml", FILE);
    workspace.refuses(2, "check gate.toml", &["no baseline gate.baseline", "--bless"]);
}

#[test]
fn a_stale_one_says_what_differs() {
    let workspace = blessed(FILE);
    workspace.refuses(2, "check gate.toml --seed 2", &["stale", "seed 1, not 2", "--bless"]);
    workspace.refuses(2, "check gate.toml --games 61", &["stale", "60 games of entry 1, not 61"]);
    workspace.write("gate.toml", format!("{FILE}[[matchup]]\nvariant = 'mill'"));
    workspace.refuses(2, "check gate.toml", &["stale", "lacks entry 3"]);
    workspace.write("gate.toml", "games = 60\nvariant = 'nim'");
    workspace.refuses(2, "check gate.toml", &["stale", "Крестики", "the check file lacks"]);
    workspace.text("check gate.toml --bless");
    workspace.text("check gate.toml");
}

#[test]
fn a_damaged_one_is_never_taken_for_a_change() {
    let workspace = blessed(FILE);
    let whole = workspace.read("gate.baseline");
    let flip_after = |field: &str| {
        let at = whole.find(field).unwrap() + field.len();
        let digit = if &whole[at..=at] == "1" { "2" } else { "1" };
        [&whole[..at], digit, &whole[at + 1..]].concat().into_bytes()
    };
    let altered = ["fingerprint = \"", "wins = [", "mean_turns = ", "games = "].map(flip_after);
    let conflict = whole.replacen("[[matchup]]", "<<<<<<< HEAD\n[[matchup]]", 1);
    let broken = [conflict.as_bytes(), &whole.as_bytes()[..whole.len() - 40], b"", b"\0\0\0\0\x01"];
    for bytes in altered.iter().map(Vec::as_slice).chain(broken) {
        workspace.write("gate.baseline", bytes);
        workspace.refuses(3, "check gate.toml", &["gate.baseline", "damaged", "--bless"]);
    }
    workspace.text("check gate.toml --bless");
    assert_eq!(workspace.read("gate.baseline"), whole);
}

#[test]
fn other_line_ends_and_encodings_do_no_harm() {
    let workspace = blessed(FILE);
    let windows = format!("\u{feff}{}", workspace.read("gate.baseline").replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), wide] {
        workspace.write("gate.baseline", bytes);
        workspace.text("check gate.toml");
    }
}

#[test]
fn a_newer_format_is_refused_by_its_version_and_kept() {
    let workspace = blessed(FILE);
    edit(&workspace, "gate.baseline", "format = 2\n", "format = 3\nsomething new\n");
    let files = workspace.files("");
    workspace.refuses(2, "check gate.toml", &["format 3", "newer version"]);
    workspace.refuses(2, "check gate.toml --bless", &["format 3"]);
    assert_eq!(workspace.files(""), files);
}

#[test]
fn one_that_could_not_be_written_or_read_back_is_refused_before_play() {
    let workspace = Workspace::new();
    workspace.write("gate.toml", "variant = 'take-away'\ngames = 1e12");
    workspace.write("gate.baseline/note", "");
    workspace.refuses(3, "check gate.toml --bless", &["cannot write gate.baseline"]);
    workspace.write("grid.toml", "variant = 'take-away'\ngames = 1e12\nvary = ['matches=1..9000']");
    workspace.refuses(2, "check grid.toml --bless", &["16 MiB", "split"]);
}

#[test]
fn format_1_is_still_read() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/formats/1/check", "");
    // A later revision may play other games, so any verdict will do, but there must be one.
    let ran = workspace.run("check frozen.toml --json");
    assert!(matches!(ran.status, Some(0 | 1 | 4)), "{ran:?}");
    let checked: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let matchups = checked["matchups"].as_array().unwrap();
    assert_eq!(matchups.len(), 5);
    assert!(matchups.iter().all(|it| it["baseline_games"] == 50 && it["edits"][0].is_null()));
    assert!(checked["verdict"] == "pass" || checked["revision"].is_string(), "{checked}");
}
