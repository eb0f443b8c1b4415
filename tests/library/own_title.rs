//! A title of one's own: the example program from end to end, and the suite that guards it.

use std::fs;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Workspace, build_example, digests, repository};

static PIG: LazyLock<String> = LazyLock::new(|| build_example("pig"));

fn pig() -> Workspace {
    Workspace::with_program(&*PIG)
}

#[track_caller]
fn assert_covers(estimate: &Value, value: f64) {
    let [low, high] = ["low", "high"].map(|end| estimate[end].as_f64().unwrap());
    assert!((low..=high).contains(&value), "{estimate} should cover {value}");
}

#[test]
fn it_is_listed_beside_the_standard_titles_and_refuses_bad_options() {
    let workspace = pig();
    let listing = workspace.text("titles");
    assert!(listing.contains("pig") && listing.contains("checkers"), "{listing}");
    assert!(workspace.text("titles pig").contains("head_start"));
    workspace.refuses(2, "run pig:gaol=50", &["goal"]);
    workspace.refuses(2, "run pig:goal=50,head_start=50", &["keep it below 50"]);
}

#[test]
fn it_plays_the_very_games_of_the_rule_file() {
    let workspace = pig();
    workspace.copy_in("examples/games", "games");
    for options in ["goal=100", "goal=40,players=3,sides=4,head_start=5"] {
        let play = |title: &str| {
            let summary =
                workspace.json(&format!("run {title}:{options} --bot random --games 2000"));
            let replay =
                workspace.json(&format!("replay {title}:{options} --bot random --game 0..19"));
            (digests(&summary), replay["games"].clone())
        };
        assert_eq!(play("pig"), play("games/pig.py"), "{options}");
    }
}

#[test]
fn a_run_gives_a_report_and_rows_that_replay() {
    let workspace = pig();
    let summary = workspace.json("run pig:goal=30,players=3 --games 200 --out out");
    assert!(workspace.read("out/report.html").contains("pig:goal=30,players=3"));
    let games = workspace.json("replay out --game 0..199")["games"].clone();
    for (seat, wins) in summary["matchups"][0]["wins"].as_array().unwrap().iter().enumerate() {
        let won = games.as_array().unwrap().iter().filter(|game| game["winner"] == seat + 1);
        assert_eq!(*wins, won.count());
    }
    assert!(workspace.text("replay out --board").contains("seat 3: "));
}

#[test]
fn every_bot_beats_random_play() {
    let workspace = pig();
    for bot in ["greedy", "search:2", "mcts:100", "perfect"] {
        let line = format!("run pig:goal=20 --bot random --bot {bot} --games 600 --no-report");
        let score = &workspace.json(&line)["matchups"][0]["scores"][1];
        assert!(score["low"].as_f64().unwrap() > 0.5, "{bot}: {score}");
    }
}

#[test]
fn solved_and_played_games_agree() {
    let workspace = pig();
    let exact = workspace.json("solve pig:goal=15")["random_play"].clone();
    let line = "run pig:goal=15 --bot random --games 50k --confidence 0.999 --no-report";
    let played = &workspace.json(line)["matchups"][0];
    assert_covers(&played["scores"][0], exact["wins"][0].as_f64().unwrap());
    assert_covers(&played["mean_turns"], exact["mean_turns"].as_f64().unwrap());
}

#[test]
fn piglet_to_two_heads_is_won_four_times_in_seven() {
    // Neither player gains by holding, so a turn wins a quarter of the time: p = ¼ + ¾ (1 − p).
    let line = "run pig:piglet,goal=4 --bot perfect --games 100k --confidence 0.999 --no-report";
    assert_covers(&pig().json(line)["matchups"][0]["scores"][0], 4.0 / 7.0);
}

#[test]
fn holding_at_20_gives_the_first_player_the_known_edge() {
    // The figure is that of the exercise "First-Player Advantage in the Game of Pig".
    let line = "run pig --games 100k --confidence 0.999 --no-report";
    assert_covers(&pig().json(line)["matchups"][0]["scores"][0], 0.5347);
}

#[test]
fn a_sweep_shows_what_a_head_start_does() {
    let sweep = pig().json("sweep pig:goal=30 --vary head_start=0,20,30 --games 5k --no-report");
    let advantage = |matchup: usize| &sweep["matchups"][matchup]["first_move_advantage"];
    assert!(advantage(0)["low"].as_f64().unwrap() > 0.0, "{sweep}");
    assert!(advantage(1)["high"].as_f64().unwrap() < 0.0, "{sweep}");
    assert_eq!(sweep["skipped"].as_array().unwrap().len(), 1);
}

#[test]
fn a_failed_check_names_this_program() {
    let workspace = pig();
    workspace.write("gate.toml", "variant = 'pig'\ngames = 50");
    workspace.text("check gate.toml --bless");
    workspace.write("gate.toml", "variant = 'pig:goal=50'\ngames = 50");
    assert!(workspace.exits(1, "check gate.toml").stdout.contains(" pig replay pig:goal=50 "));
}

/// In a user's crate ours are dependencies, which `"*"` would leave unoptimised.
#[test]
fn the_profile_to_copy_optimises_our_crates() {
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    for name in ["ludometer", "ludometer-analysis", "ludometer-rules", "ludometer-sim"] {
        let spellings = [
            format!("[profile.release.package.{name}]\nopt-level = 3\n"),
            format!("\n{name} = {{ opt-level = 3 }}"),
        ];
        assert!(spellings.iter().any(|it| manifest.contains(it)), "{name}");
    }
}
