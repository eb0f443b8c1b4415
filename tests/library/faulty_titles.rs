//! A title that panics, never ends a turn, or is edited without a new revision.

use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Ran, Workspace, build_example};

static PROGRAM: LazyLock<String> = LazyLock::new(|| build_example("faulty-titles"));

fn workspace() -> Workspace {
    Workspace::with_program(&*PROGRAM)
}

/// The first game that opens with three nines, found without a flaw.
fn first_flawed_game(workspace: &Workspace) -> u64 {
    let games = workspace.json("replay sums --game 0..4999")["games"].clone();
    let has_nines = |game: &Value| (0..3).all(|step| game["steps"][step]["move"] == "9");
    games.as_array().unwrap().iter().position(has_nines).unwrap() as u64
}

#[test]
fn a_fault_in_play_keeps_the_finished_games_and_names_the_game_to_replay() {
    let workspace = workspace();
    let game = first_flawed_game(&workspace);
    assert!(game > 16, "the fault should come in the middle of a slice");
    for (flaw, cause) in [("play", "titles.rs:"), ("endless", "1,000,000 moves and rolls")] {
        let line = format!("run sums:flaw={flaw} --games 5000 --threads 1 --out {flaw}");
        let said = workspace.exits(2, &line).stderr;
        assert!(said.contains(&format!("game {game}: ")) && said.contains(cause), "{said}");
        let stored = workspace.json(&format!("report {flaw} --no-report"));
        assert_eq!(stored["matchups"][0]["games"], game);

        let (_, replay) = said.trim().split_once("  faulty-titles ").unwrap();
        let replayed = workspace.exits(2, replay);
        assert!(replayed.stdout.contains("3. seat 1: 9") && replayed.stderr.contains(cause));
        let document: Value =
            workspace.exits(2, &format!("{replay} --json")).stdout.parse().unwrap();
        assert_eq!(document["games"][0]["steps"][2]["move"], "9");
    }
}

#[test]
fn no_command_aborts_or_hangs() {
    let workspace = workspace();
    workspace.write("check.toml", "variant = 'sums:flaw=play'\ngames = 5000");
    for (line, cause) in [
        ("run sums:flaw=play --bot search:4", "three nines"),
        ("run sums:flaw=play --bot perfect", "three nines"),
        ("run sums:flaw=endless --bot mcts:2000 --after 9,9", "a turn is still going"),
        ("solve sums:flaw=play", "three nines"),
        ("perft sums:flaw=play 4", "three nines"),
        ("perft sums:flaw=endless 4", "go on for ever"),
        ("check check.toml --bless", "To replay that game"),
        ("run sums:flaw=build", "no board today"),
        ("sweep sums --vary flaw=none,build", "no board today"),
        ("replay sums:flaw=picture --board", "out of ink"),
    ] {
        let said = workspace.exits(2, line).stderr;
        assert!(said.starts_with("error: ") && said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn a_folder_keeps_its_options_when_a_default_changes() {
    let workspace = workspace();
    let edited =
        |line: &str| Ran::from(workspace.command(line).env("DEFAULT_GOAL", "12").output().unwrap());
    let summary = workspace.json("run sums --games 50 --out out");
    let stored = workspace.json("replay out --game 0..49");

    let replayed: Value = edited("replay out --game 0..49 --json").stdout.parse().unwrap();
    assert_eq!(
        (&replayed["games"], &replayed["variant"]),
        (&stored["games"], &"sums:goal=30".into())
    );
    let reported: Value = edited("report out --json").stdout.parse().unwrap();
    assert_eq!(reported["matchups"], summary["matchups"]);
    assert!(workspace.read("out/report.md").contains("replay sums:goal=30 "));
    let resumed = edited("run sums --games 60 --out out");
    assert!(resumed.status == Some(2) && resumed.stderr.contains("`goal=30`"), "{resumed:?}");
}

#[test]
fn a_folder_is_not_replayed_by_other_rules() {
    let workspace = workspace();
    workspace.text("run sums --games 50 --out out --no-report");
    let ran = Ran::from(workspace.command("replay out").env("NUMBERS", "8").output().unwrap());
    assert!(ran.status == Some(2) && ran.stderr.contains("differently"), "{ran:?}");
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_check_that_keeps_its_games_plays_them_once() {
    let workspace = workspace();
    workspace.write("check.toml", "variant = 'sums'\ngames = 5000");
    workspace.text("check check.toml --bless");
    let mut check = workspace.command("check check.toml --out out --no-report");
    assert!(check.env("COUNT_FILE", "count").output().unwrap().status.success());
    // The exact answer tries each first move too.
    let begun: u64 = workspace.read("count").parse().unwrap();
    assert!((5000..5100).contains(&begun), "{begun}");
    assert_eq!(workspace.json("report out --no-report")["matchups"][0]["games"], 5000);
}
