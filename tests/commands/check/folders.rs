//! The result folder that `--out` keeps.

use std::fs;

use super::{blessed, checked, edit};

const FILE: &str = "games = 400\n[[matchup]]\nname = 'Strict'\nvariant = 'nim'\n\
                    [[matchup]]\nname = 'Loose'\nvariant = 'take-away:matches=20'\n\
                    tolerance = { mean_turns = 0.5, unfinished_rate = 0.1 }\n";

#[test]
fn a_folder_has_the_verdict_and_its_report_is_rebuilt_without_the_baseline() {
    let workspace = blessed(FILE);
    edit(&workspace, "gate.toml", "matches=20", "matches=40");
    let mut kept = checked(&workspace, 1, "--out out --junit out/check.xml");
    assert_eq!(kept.as_object_mut().unwrap().remove("out").unwrap(), "out");
    assert_eq!(kept, checked(&workspace, 1, "--no-report"));

    let report = workspace.read("out/report.md");
    let findings = report.split_once("## Findings\n\n").unwrap().1;
    assert!(findings.starts_with("- **The check failed: a figure moved"), "{report}");
    for part in ["every move and roll", "±0.5", "charts/check-mean-length.svg", "--game 0"] {
        assert!(report.contains(part), "{part}\n{report}");
    }

    let files = workspace.files("out");
    for name in ["gate.toml", "gate.baseline", "out/report.md", "out/summary.json"] {
        fs::remove_file(workspace.path(name)).unwrap();
    }
    let summary = workspace.json("report out");
    assert_eq!(workspace.files("out"), files);
    assert_eq!(summary["ruling"]["matchups"], kept["matchups"]);
    assert_eq!(summary["matchups"][1]["wins"], kept["matchups"][1]["wins"]);
    assert!(workspace.text("report out").starts_with("The check failed"));
}

#[test]
fn only_an_earlier_check_is_replaced_unasked() {
    let workspace = blessed(FILE);
    workspace.text("check gate.toml --out out");
    edit(&workspace, "gate.toml", "'nim'", "'nim:piles=2+7'");
    workspace.exits(1, "check gate.toml --out out --no-report");
    assert!(workspace.read("out/summary.json").contains("The check failed"));
    assert!(!workspace.path("out/report.html").exists());

    workspace.text("run nim --games 10 --no-report --out run");
    let files = workspace.files("");
    workspace.refuses(2, "check gate.toml --out run", &["another study", "--overwrite"]);
    workspace.refuses(2, "check gate.toml --out . --overwrite", &["not a result folder"]);
    workspace.refuses(
        2,
        "check gate.toml --out out --markdown out/report.md",
        &["file of its own"],
    );
    workspace.refuses(2, "check gate.toml --out new --bless", &["--bless"]);
    assert_eq!(workspace.json("check gate.toml --out new --dry-run")["out"], "new");
    assert_eq!(workspace.files(""), files);
    workspace.exits(1, "check gate.toml --out run --overwrite --no-report");
}

#[test]
fn a_damaged_result_in_the_manifest_is_damage() {
    let workspace = blessed("games = 50\nvariant = \"nim\"");
    checked(&workspace, 0, "--out out --no-report");
    edit(&workspace, "out/manifest.json", "\"pass\"", "\"passed\"");
    workspace.refuses(3, "report out", &["manifest.json is damaged"]);
}
