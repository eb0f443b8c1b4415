//! Matchups that must meet the designer's own limits.

use serde_json::{Value, json};

use super::{blessed, checked, edit};
use crate::support::Workspace;

fn with_file(file: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("gate.toml", file);
    workspace
}

fn verdicts(checked: &Value, matchup: usize) -> Value {
    let targets = checked["matchups"][matchup]["targets"].as_array().unwrap();
    targets.iter().map(|target| target["verdict"].clone()).collect()
}

#[test]
fn targets_alone_need_no_baseline() {
    let workspace = with_file(
        "variant = 'snakes:finish=any'\ngames = 50\nvary = 'players=2..5'\n\
         require = ['imbalance<=0.012', 'rounds_p95<=48']",
    );
    assert!(
        workspace.text("check gate.toml").starts_with("The check passed: every target is met.")
    );
    assert!(workspace.text("check gate.toml --bless").contains("no baseline to record"));
    assert_eq!(workspace.files("").len(), 1);

    // The exact value with two players is 48 rounds.
    edit(&workspace, "gate.toml", "<=48", "<48");
    let checked = checked(&workspace, 1, "--out out --junit out.xml");
    assert_eq!(
        [0, 1].map(|it| verdicts(&checked, it)),
        [json!(["pass", "fail"]), json!(["pass", "pass"])]
    );
    assert_eq!(checked["answer"], "The check failed: a target is missed in 1 of 4 matchups.");
    assert!(workspace.read("out.xml").contains("The target is rounds_p95&lt;48"));
    let report = workspace.read("out/report.md");
    assert!(report.contains("48 (exact)") && !report.contains("--bless"), "{report}");
}

#[test]
fn the_whole_interval_decides_and_the_advice_settles_it() {
    let workspace = with_file(
        "variant = 'nim'\nbots = 'greedy:noise=0.5'\ngames = 2000\nrequire = 'mean_turns>=0'",
    );
    let mean = checked(&workspace, 0, "")["matchups"][0]["targets"][0]["value"].clone();
    let [low, estimate, high] = ["low", "estimate", "high"].map(|end| mean[end].as_f64().unwrap());
    let with_bound = |bound: f64, status, flags: &str| {
        let line = workspace.read("gate.toml").lines().last().unwrap().to_owned();
        edit(&workspace, "gate.toml", &line, &format!("require = 'mean_turns>={bound}'"));
        checked(&workspace, status, flags)["matchups"][0]["targets"][0].clone()
    };
    with_bound(low - 1e-6, 0, "");
    with_bound(high + 1e-6, 1, "");
    with_bound(high.midpoint(estimate), 4, "");
    let needed = with_bound(low + 1e-6, 4, "")["games_needed"].as_u64().unwrap();
    assert!((7000..=9000).contains(&needed), "{needed}");
}

#[test]
fn unfinished_games_count_at_the_cap_and_may_be_longer() {
    let limits = "['turns_median<=60', 'turns_p99<=500', 'mean_turns<=500', 'mean_turns>=40', 'turns_max<=50', 'score_1>=0.49']";
    for bots in ["random", "greedy"] {
        let workspace = with_file(&format!(
            "variant = 'snakes'\nbots = '{bots}'\ngames = 4000\nmax_turns = 80\nrequire = {limits}"
        ));
        let checked = checked(&workspace, 1, "");
        assert_eq!(
            verdicts(&checked, 0),
            json!(["pass", "inconclusive", "inconclusive", "pass", "fail", "inconclusive"])
        );
        assert!(
            checked["matchups"][0]["targets"][2]["reason"]
                .as_str()
                .unwrap()
                .contains("any amount longer")
        );
    }
}

#[test]
fn targets_mix_with_matchups_that_have_a_baseline() {
    let workspace = blessed(
        "games = 100\n[[matchup]]\nvariant = 'nim'\nrequire = 'turns_max<=12'\n\
         [[matchup]]\nvariant = 'tic-tac-toe'\nrequire = 'draw_rate<=0.2'\ntolerance.mean_turns = 1",
    );
    assert_eq!(workspace.read("gate.baseline").matches("[[matchup]]").count(), 1);
    edit(&workspace, "gate.toml", "'nim'", "'nim:piles=3+4'");
    let answer = "The check passed: no move or roll changed in 100 games of 1 matchup, and every target is met.";
    assert_eq!(checked(&workspace, 0, "")["answer"], answer);
    // Unchanged games meet any tolerance, but not any target.
    edit(&workspace, "gate.toml", "<=0.2", "<=0.1");
    checked(&workspace, 1, "");
}

#[test]
fn a_target_that_means_nothing_is_refused() {
    for (limit, words) in [
        ("score_3<=0.5", "has 2 players"),
        ("rounds_p59<=3", "line 2"),
        ("imbalance<=2", "from 0 to 1"),
    ] {
        with_file(&format!("variant = 'nim'\nrequire = ['{limit}']")).refuses(
            2,
            "check gate.toml",
            &[words],
        );
    }
}

#[test]
fn a_few_games_of_one_length_decide_no_mean() {
    // The true means are 8.88 and 367 turns.
    let rare = with_file(
        "variant = 'tic-tac-toe'\nbots = 'perfect:noise=0.02'\ngames = 10\nrequire = 'mean_turns>=8.95'",
    );
    let few = with_file("variant = 'ludo:classic'\ngames = 2\nrequire = 'mean_turns<=375'");
    for seed in 1..=10 {
        assert_ne!(rare.run(&format!("check gate.toml --seed {seed}")).status, Some(0));
        checked(&few, 4, &format!("--seed {seed}"));
    }
}

#[test]
fn a_failure_still_tells_of_unfinished_games_and_assumed_rules() {
    let capped = "variant = 'ludo:classic,players=2'\ngames = 200\nmax_turns = 100";
    let text = with_file(&format!("{capped}\nrequire = ['turns_median<=100', 'mean_turns<=50']"))
        .exits(1, "check gate.toml")
        .stdout;
    assert!(text.contains("Unfinished games leave turns_median open"), "{text}");
    let warned = with_file("variant = 'mill'\ngames = 200\nrequire = 'imbalance<=0.3'")
        .exits(0, "check gate.toml")
        .stderr;
    assert!(warned.contains("drawn under `quiet_limit=100`"), "{warned}");
}
