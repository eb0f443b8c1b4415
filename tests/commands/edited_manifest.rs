//! A manifest that was edited is damage, and is neither believed nor a cause of panic.

use serde_json::{Value, json};

use crate::support::Workspace;

const ROTATED: &str = "run take-away --bot greedy --bot random --rotate --games 20";
const COMPARED: &str = "compare take-away take-away:matches=9 --games 20";
const SWEPT: &str = "sweep take-away --vary max_take=2..3 --games 20";
const RANKED: &str = "ladder take-away --bot random --bot greedy --games 20";

#[test]
fn every_command_refuses_it_as_damaged() {
    let seeds = ["/seed", "/matchups/0/seed", "/matchups/1/seed"].map(|field| (field, json!(2)));
    let cases: [(&str, &[(&str, Value)]); 14] = [
        (ROTATED, &[("/matchups/0/rotation", json!(1))]),
        (ROTATED, &[("/matchups/1/rotation", json!(0))]),
        (ROTATED, &[("/groups/0/rotated", json!(false))]),
        (ROTATED, &seeds[..1]),
        (ROTATED, &seeds[1..]),
        (ROTATED, &seeds),
        (COMPARED, &[("/matchups/1/rotation", json!(1))]),
        (COMPARED, &[("/matchups/1/group", json!(0))]),
        (COMPARED, &[("/matchups/0/title", json!("nim"))]),
        (COMPARED, &[("/matchups/0/max_turns", json!(5))]),
        (COMPARED, &[("/matchups/0/games", json!(5))]),
        (COMPARED, &[("/matchups/1/options/matches", json!(10))]),
        (SWEPT, &[("/matchups/1/cell/0", json!(0))]),
        (RANKED, &[("/question/bots/1", json!("perfect"))]),
    ];
    for (line, edits) in cases {
        let workspace = edited(line, edits);
        let resume = format!("{line} --out out");
        for command in ["report out", "replay out --matchup 0", "merge out --out merged", &resume] {
            workspace.refuses(3, command, &["manifest.json is damaged"]);
        }
        workspace.text(&format!("{resume} --overwrite --no-report"));
    }
}

#[test]
fn an_edited_default_is_told_from_a_changed_one_by_the_games() {
    let workspace = edited(COMPARED, &[("/matchups/0/options/matches", json!(30))]);
    for command in ["report out", "replay out --matchup 0"] {
        workspace.refuses(3, command, &["manifest.json is damaged", "options"]);
    }
}

fn edited(line: &str, edits: &[(&str, Value)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.text(&format!("{line} --out out --no-report"));
    let mut manifest: Value = workspace.read("out/manifest.json").parse().unwrap();
    for (field, value) in edits {
        let stored = manifest["study"].pointer_mut(field).unwrap();
        assert_ne!(stored, value, "{field}");
        *stored = value.clone();
    }
    workspace.write("out/manifest.json", manifest.to_string());
    workspace
}
