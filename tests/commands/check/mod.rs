//! `check`, as a user and a CI system meet it.

mod baselines;
mod endings;
mod folders;
mod project;
mod summaries;
mod targets;
mod tolerances;

use serde_json::Value;

use crate::support::Workspace;

/// A workspace on which `gate.toml` holds `file`, and has been blessed.
fn blessed(file: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("gate.toml", file);
    workspace.text("check gate.toml --bless");
    workspace
}

fn edit(workspace: &Workspace, name: &str, from: &str, to: &str) {
    let text = workspace.read(name);
    assert!(text.contains(from), "{name} lacks {from:?}:\n{text}");
    workspace.write(name, text.replacen(from, to, 1));
}

/// The document of a check of `gate.toml` that must end with `status`.
#[track_caller]
fn checked(workspace: &Workspace, status: i32, flags: &str) -> Value {
    serde_json::from_str(
        &workspace.exits(status, &format!("check gate.toml --json {flags}")).stdout,
    )
    .unwrap()
}

/// The games that a `replay` command shows, less the choices that each move had.
fn replayed(workspace: &Workspace, command: &str) -> Vec<Value> {
    let mut document = workspace.json(command.strip_prefix("ludometer ").unwrap());
    let games = document["games"].as_array_mut().unwrap();
    for step in games.iter_mut().flat_map(|game| game["steps"].as_array_mut().unwrap()) {
        step.as_object_mut().unwrap().remove("choices");
    }
    games.clone()
}

#[test]
fn an_unchanged_file_passes_on_any_threads_and_leaves_nothing_behind() {
    let workspace = blessed("variant = 'tic-tac-toe'\ngames = 3000\nseed = '18446744073709551615'");
    let files = workspace.files("");
    assert_eq!(files.keys().collect::<Vec<_>>(), ["gate.baseline", "gate.toml"]);
    for threads in [1, 3] {
        assert_eq!(
            workspace.text(&format!("check gate.toml --threads {threads}")),
            "The check passed: no move or roll changed in 3,000 games of 1 matchup.\n"
        );
        workspace.text(&format!("check gate.toml --bless --threads {threads}"));
        assert_eq!(workspace.files(""), files);
    }
}

#[test]
fn an_edited_board_fails_and_names_the_first_game_that_changed() {
    let workspace = Workspace::new();
    workspace.write("rules/my board.toml", "squares = 30\njumps = [[3, 22], [27, 1]]");
    workspace
        .write("rules/gate.toml", "variant = 'snakes-and-ladders:board=my board.toml'\ngames = 99");
    workspace.text("check rules/gate.toml --bless");
    let replay = "ludometer replay 'snakes-and-ladders:board=rules/my board.toml' --game 0..98";
    let before = replayed(&workspace, replay);
    edit(&workspace, "rules/my board.toml", "[27, 1]", "[27, 1], [2, 4]");
    let after = replayed(&workspace, replay);
    let first = before.iter().zip(&after).position(|(was, now)| was != now).unwrap();

    let text = workspace.exits(1, "check rules/gate.toml").stdout;
    assert!(text.starts_with("The check failed: games changed in 1 of 1 matchup."), "{text}");
    assert!(text.contains("jump 2: none → 4.") && !text.contains("3-22"), "{text}");
    assert!(text.contains(&format!("Game {first} is the first that changed")), "{text}");
    let command = text.lines().map(str::trim).find(|line| line.starts_with("ludometer replay"));
    assert_eq!(replayed(&workspace, command.unwrap()), after[first..=first]);
}

#[test]
fn a_rare_change_is_found_far_into_the_games() {
    // The cap changes just the games that outlast it.
    let workspace = blessed("variant = 'take-away'\ngames = 2000");
    let games = replayed(&workspace, "ludometer replay take-away --game 0..1999");
    let turns: Vec<u64> = games.iter().map(|game| game["turns"].as_u64().unwrap()).collect();
    let longest = *turns.iter().max().unwrap();
    for cap in longest - 4..longest {
        let checked = checked(&workspace, 1, &format!("--max-turns {cap}"));
        let change = &checked["matchups"][0]["change"];
        let first = turns.iter().position(|&turns| turns > cap).unwrap() as u64;
        let start = change["game"].as_u64().or(change["among"][0].as_u64()).unwrap();
        let shown = replayed(&workspace, change["replay"].as_str().unwrap());
        assert!(shown.iter().any(|game| game["end"] == "unfinished"), "{change}");
        assert_eq!(change["is_first"], start <= first, "{change}");
    }
}

#[test]
fn other_moves_fail_even_when_every_row_is_the_same() {
    let workspace = blessed("variant = 'nim:piles=1+1+1+1+1+1'\ngames = 50\nbots = 'random'");
    let digest = |bot| {
        let line =
            format!("run nim:piles=1+1+1+1+1+1 --games 50 --no-report --bot random --bot {bot}");
        crate::support::digests(&workspace.json(&line))
    };
    assert_eq!(digest("random"), digest("greedy:noise=0.5"));
    let checked = checked(&workspace, 1, "--bot random --bot greedy:noise=0.5");
    assert_eq!(checked["matchups"][0]["edits"][0], "Its bots were random vs random.");
}

#[test]
fn the_command_to_replay_has_the_bots_the_seed_and_the_start() {
    let file = "variant = 'tic-tac-toe'\ngames = 20\nseed = 9\nbots = ['greedy', 'random']\n";
    let workspace = blessed(file);
    workspace.write("gate.toml", format!("{file}after = 'a1 b2'"));
    let command = checked(&workspace, 1, "")["matchups"][0]["change"]["replay"].clone();
    let asked = "ludometer replay tic-tac-toe --seed 9 --bot greedy --bot random --after 'a1 b2'";
    assert_eq!(replayed(&workspace, command.as_str().unwrap()), replayed(&workspace, asked));
}

#[test]
fn entries_are_found_by_name_and_cells_by_their_values() {
    let grid = "[[matchup]]\nname = 'Grid'\nvariant = 'take-away'\nvary = ['max_take=2,3']\n\
                bots = ['greedy', 'random']\nrotate = true\n";
    let nim = "[[matchup]]\nname = 'Nim'\nvariant = 'nim'\n";
    let workspace = blessed(&format!("games = 40\n{grid}{nim}"));
    workspace.write("gate.toml", format!("games = 40\n{nim}{}", grid.replace("2,3", "3,2")));
    assert_eq!(checked(&workspace, 0, "")["matchups"].as_array().unwrap().len(), 5);

    edit(&workspace, "gate.toml", "'take-away'", "'take-away:matches=30'");
    let checked = checked(&workspace, 1, "");
    let verdicts = checked["matchups"].as_array().unwrap().iter().map(|it| &it["verdict"]);
    assert_eq!(verdicts.collect::<Vec<_>>(), ["pass", "fail", "fail", "fail", "fail"]);
}

#[test]
fn a_dry_run_plays_and_writes_nothing() {
    let workspace = Workspace::new();
    workspace.write("gate.toml", "variant = 'checkers'");
    assert_eq!(workspace.json("check gate.toml --bless --dry-run")["games"], 100_000);
    assert_eq!(
        workspace.json("check gate.toml --bless --dry-run --precision 0.01")["games"],
        9_604
    );
    workspace.refuses(2, "check gate.toml --dry-run", &["no baseline"]);
    assert_eq!(workspace.files("").len(), 1);
}

#[test]
fn the_flag_rotates_as_the_setting_does() {
    let file = "variant = 'nim'\ngames = 20\nbots = ['greedy', 'random']\n";
    let workspace = blessed(&format!("{file}rotate = true"));
    workspace.write("gate.toml", file);
    workspace.refuses(2, "check gate.toml", &["stale", "rotation 1"]);
    assert_eq!(checked(&workspace, 0, "--rotate")["matchups"].as_array().unwrap().len(), 2);
}
