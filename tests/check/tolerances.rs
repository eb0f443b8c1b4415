//! Matchups whose games may change, as long as their figures stay.

use serde_json::Value;

use crate::support::Workspace;
use crate::{blessed, checked, edit};

fn take_away(games: u64, tolerance: &str) -> Workspace {
    blessed(&format!(
        "variant = 'take-away:matches=20'\ngames = {games}\ntolerance = {{ {tolerance} }}"
    ))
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
            format!("variant = 'take-away:{matches}'\ntolerance.mean_turns = 0.5"),
        );
        let text = workspace.exits(1, "check gate.toml --games 3000").stdout;
        assert!(text.starts_with("The check failed: a figure moved beyond"), "{text}");
    }
}

#[test]
fn the_interval_adds_both_variances_at_bonferronis_level() {
    let workspace = take_away(4000, "mean_turns = 1, first_move_advantage = 0.2, draw_rate = 0.1");
    edit(&workspace, "gate.toml", "matches=20", "matches=22");
    let run =
        workspace.json("run take-away:matches=20 take-away:matches=22 --games 4000 --no-report");
    let [was, now] = [0, 1].map(|matchup| &run["matchups"][matchup]);
    let variance = |it: &Value| number(&it["turns"]["sd"]).powi(2) / 4000.0;
    let moved = number(&now["mean_turns"]["estimate"]) - number(&was["mean_turns"]["estimate"]);
    // The normal quantiles for 5% and 20% shared among four intervals, the unfinished rate's too.
    for (confidence, z) in [(0.95, 2.497_705), (0.8, 1.959_964)] {
        let checked = checked(&workspace, 0, &format!("--confidence {confidence}"));
        let shift = &checked["matchups"][0]["differences"][3];
        assert_eq!(shift["metric"], "mean_turns");
        let margin = z * (variance(was) + variance(now)).sqrt();
        assert!((number(&shift["difference"]["low"]) - (moved - margin)).abs() < 1e-6, "{shift}");
        assert!((number(&shift["difference"]["high"]) - (moved + margin)).abs() < 1e-6, "{shift}");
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
        workspace.write("gate.toml", "variant = 'nim'\ntolerance.first_move_advantage = 0.03");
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
