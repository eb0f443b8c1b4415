//! Matchups whose games may change, as long as their figures stay.

use serde_json::Value;

use super::{blessed, checked, edit};
use crate::support::Workspace;

/// All but random, and so without exact values: the sample decides.
const BOT: &str = "greedy:noise=0.999999";

fn take_away(games: u64, tolerance: &str) -> Workspace {
    let variant = format!("variant = 'take-away:matches=20'\nbots = '{BOT}'");
    blessed(&format!("{variant}\ngames = {games}\ntolerance = {{ {tolerance} }}"))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn unchanged_games_pass_however_few() {
    let workspace = take_away(10, "mean_turns = 0, first_move_advantage = 0.0001");
    assert_eq!(checked(&workspace, 0, "")["matchups"][0]["unchanged"], true);
    assert_eq!(checked(&workspace, 0, "--games 500")["matchups"][0]["unchanged"], true);
}

#[test]
fn a_small_move_passes_and_a_large_one_fails() {
    let workspace = take_away(5000, "mean_turns = 0.5");
    edit(&workspace, "gate.toml", "matches=20", "matches=21");
    let text = workspace.text("check gate.toml");
    assert!(text.starts_with("The check passed: the games are not the baseline's"), "{text}");
    for matches in ["matches=40", "matches=12"] {
        workspace.write(
            "gate.toml",
            format!("variant = 'take-away:{matches}'\nbots = '{BOT}'\ntolerance.mean_turns = 0.5"),
        );
        let text = workspace.exits(1, "check gate.toml --games 3000").stdout;
        assert!(text.starts_with("The check failed: a figure moved beyond"), "{text}");
    }
}

#[test]
fn the_interval_adds_both_variances_at_bonferronis_level() {
    let workspace = take_away(4000, "mean_turns = 1, first_move_advantage = 0.2, draw_rate = 0.1");
    edit(&workspace, "gate.toml", "matches=20", "matches=22");
    let line = format!(
        "run take-away:matches=20 take-away:matches=22 --bot {BOT} --games 4000 --no-report"
    );
    // Four intervals share what the level leaves, the unfinished rate's too.
    for (confidence, each) in [(0.95, 0.9875), (0.8, 0.95)] {
        let run = workspace.json(&format!("{line} --confidence {each}"));
        let [was, now] = [0, 1].map(|it| {
            ["low", "estimate", "high"].map(|end| number(&run["matchups"][it]["mean_turns"][end]))
        });
        let checked = checked(&workspace, 0, &format!("--confidence {confidence}"));
        let shift = &checked["matchups"][0]["differences"][3];
        assert_eq!(shift["metric"], "mean_turns");
        let low = now[1] - was[1] - (was[2] - was[1]).hypot(now[1] - now[0]);
        let high = now[1] - was[1] + (was[1] - was[0]).hypot(now[2] - now[1]);
        assert!((number(&shift["difference"]["low"]) - low).abs() < 1e-6, "{shift}");
        assert!((number(&shift["difference"]["high"]) - high).abs() < 1e-6, "{shift}");
    }
}

#[test]
fn too_few_games_are_inconclusive_and_the_advice_settles_it() {
    let workspace = take_away(20_000, "first_move_advantage = 0.04, unfinished_rate = 0.1");
    edit(&workspace, "gate.toml", "matches=20", "matches=21");
    let text = workspace.exits(4, "check gate.toml --games 100").stdout;
    assert!(text.starts_with("The check is inconclusive"), "{text}");
    assert!(text.contains("games are needed"), "{text}");
    let shift = &checked(&workspace, 4, "--games 100")["matchups"][0]["differences"][0];
    assert!(shift["games_needed"].as_u64().unwrap() > 100, "{shift}");
    assert_eq!(checked(&workspace, 0, "--games 30000")["matchups"][0]["baseline_games"], 20_000);
}

#[test]
fn the_unfinished_rate_is_gated_unasked_and_a_fail_outranks_doubt() {
    let workspace = take_away(300, "first_move_advantage = 0.0001, mean_turns = 100");
    let capped = checked(&workspace, 1, "--max-turns 1");
    let shifts = capped["matchups"][0]["differences"].as_array().unwrap();
    let verdicts: Vec<_> = shifts.iter().map(|shift| &shift["verdict"]).collect();
    assert_eq!(verdicts, ["inconclusive", "fail", "inconclusive"]);
    assert_eq!(shifts[1]["tolerance"], 0.005);
    assert!(shifts[2]["now"].is_null());
}

#[test]
fn a_tolerance_that_means_nothing_is_refused() {
    let workspace = Workspace::new();
    workspace.write("gate.toml", "variant = 'nim'\ntolerance = { fairness = 0.1 }");
    workspace.refuses(2, "check gate.toml --bless", &["line 2", "fairness"]);
    let solitaire = "variant = 'snakes-and-ladders:players=1'";
    workspace.write("gate.toml", format!("{solitaire}\ntolerance.first_move_advantage = 0.1"));
    workspace.refuses(2, "check gate.toml --bless", &["one player", "first_move_advantage"]);
}

#[test]
fn the_advice_is_steady_over_seeds_and_passes_a_figure_that_did_not_move() {
    let workspace = Workspace::new();
    let check = |status, flags: &str| {
        let file =
            format!("variant = 'nim'\nbots = '{BOT}'\ntolerance.first_move_advantage = 0.03");
        workspace.write("gate.toml", file);
        workspace.text(&format!("check gate.toml --bless {flags}"));
        edit(&workspace, "gate.toml", "'nim'", "'nim:piles=3+4+6'");
        checked(&workspace, status, flags)["matchups"][0]["differences"][0].clone()
    };
    for seed in 1..=5 {
        let shift = check(4, &format!("--games 1000 --seed {seed}"));
        // z² (¼ + ¼) / 0.015² is 11,164.
        assert_eq!(shift["games_needed"], 12_000);
        assert!(shift["games_needed_with_this_baseline"].is_null());
    }
    check(0, "--games 12000");
}

#[test]
fn advantages_among_different_numbers_of_seats_are_not_compared() {
    let file = "variant = 'going-to-boston'\ngames = 50\ntolerance.first_move_advantage = 0.5";
    let workspace = blessed(file);
    edit(&workspace, "gate.toml", "boston", "boston:players=8");
    workspace.refuses(2, "check gate.toml", &["first_move_advantage", "has 8", "--bless"]);
    edit(&workspace, "gate.toml", "first_move_advantage = 0.5", "mean_turns = 0.5");
    checked(&workspace, 1, "");
}

const GOOSE: &str = "games = 20_000\nvariant = 'snakes:squares=63,finish=any,head_start=1,players=4,\
                     jumps=5-9+6-12+14-20+23-30+32-39+42-30+45-52+58-1'";

#[test]
fn another_seat_that_moves_gets_a_warning_or_fails_scores() {
    for bots in ["random", BOT] {
        let workspace =
            blessed(&format!("{GOOSE}\nbots = '{bots}'\ntolerance.first_move_advantage = 0.02"));
        edit(&workspace, "gate.toml", "58-1", "58-1+2-15+9-30+7-1");
        let ran = workspace.exits(0, "check gate.toml --markdown out.md");
        for text in [ran.stderr, workspace.read("out.md")] {
            assert!(text.contains("clearly moved") && text.contains("seat 3 by -2."), "{text}");
        }
        edit(&workspace, "gate.toml", "first_move_advantage = 0.02", "scores = 0.01");
        let checked = checked(&workspace, 1, "");
        let shift = &checked["matchups"][0]["differences"][3];
        assert_eq!([&shift["metric"], &shift["verdict"]], ["score_3", "fail"]);
        assert_eq!(
            (shift["exact"].is_object(), &checked["warnings"]),
            (bots == "random", &serde_json::json!([]))
        );
    }
}

#[test]
fn exact_values_decide_if_the_baseline_has_them() {
    // The mean length goes from 52.188 turns to 47.456.
    let workspace = blessed("variant = 'snakes'\ngames = 30\ntolerance.mean_turns = 4.74");
    edit(&workspace, "gate.toml", "'snakes'", "'snakes:finish=any'");
    assert!(workspace.text("check gate.toml").contains("worked out from the rules"));
    edit(&workspace, "gate.toml", "4.74", "4.72");
    let exact = &checked(&workspace, 1, "")["matchups"][0]["differences"][1]["exact"];
    assert!((number(&exact["now"]) - number(&exact["baseline"]) + 4.73).abs() < 0.005, "{exact}");

    let whole = workspace.read("gate.baseline");
    workspace.write("gate.baseline", &whole[..whole.find("further_checksum").unwrap()]);
    assert!(checked(&workspace, 4, "")["matchups"][0]["differences"][1]["exact"].is_null());
    for damaged in [
        &whole[..whole.find("[matchup.exact]").unwrap()],
        &whole.replace("mean_rounds = ", "mean_rounds = 1"),
    ] {
        workspace.write("gate.baseline", damaged);
        workspace.refuses(3, "check gate.toml", &["damaged"]);
    }
}

#[test]
fn a_baseline_that_lacks_a_gated_metric_is_stale() {
    let workspace = take_away(3000, "mean_turns = 1");
    edit(&workspace, "gate.toml", "mean_turns = 1", "rounds_p90 = 2");
    workspace.refuses(2, "check gate.toml", &["stale", "lacks rounds_p90", "--bless"]);
    workspace.text("check gate.toml --bless");
    edit(&workspace, "gate.toml", "matches=20", "matches=21");
    checked(&workspace, 0, "");
    edit(&workspace, "gate.toml", "matches=21", "matches=90");
    checked(&workspace, 1, "");
}

#[test]
fn unfinished_games_leave_a_length_open() {
    for bots in ["random", BOT] {
        let tolerance = "tolerance = { mean_turns = 1, unfinished_rate = 1 }";
        let workspace = blessed(&format!(
            "variant = 'snakes'\nbots = '{bots}'\nmax_turns = 25\ngames = 20_000\n{tolerance}"
        ));
        edit(&workspace, "gate.toml", "'snakes'", "'snakes:finish=any'");
        let text = workspace.exits(4, "check gate.toml").stdout;
        assert!(text.contains("Unfinished games leave mean_turns open"), "{text}");
    }
}
