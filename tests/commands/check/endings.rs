//! Teams, shared draws, a single side, the starter, true rounds and points.

use serde_json::json;

use super::{checked, edit};
use crate::support::Workspace;

/// A workspace with the contest, and a check of it that has these further `lines`.
fn gate(options: &str, lines: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("contest.py", include_str!("../../data/contest.py"));
    workspace.write("gate.toml", format!("variant = 'contest.py:{options}'\ngames = 600\n{lines}"));
    workspace
}

fn blessed(options: &str, lines: &str) -> Workspace {
    let workspace = gate(options, lines);
    workspace.text("check gate.toml --bless");
    assert_eq!(checked(&workspace, 0, "")["warnings"], json!([]));
    workspace
}

#[test]
fn what_changes_no_roll_and_no_winner_is_still_a_change() {
    let rules = |ending: &str, mover: &str| {
        format!(
            "from ludometer.rules import Game, choose, finish\nplayers = 3\nclass One(Game):\n    \
             {mover}\n    def turn(self, seat):\n        choose([1, 2], by=0)\n        \
             self.turns = getattr(self, 'turns', 0) + 1\n        \
             if self.turns == 3: finish({ending})\n"
        )
    };
    let workspace = Workspace::new();
    workspace.write("gate.toml", "variant = 'one.py'\ngames = 40");
    workspace.write("one.py", rules("[(1, 1), (1, 1), (1, 0)]", "pass"));
    workspace.text("check gate.toml --bless");
    workspace.text("check gate.toml");
    for (ending, mover) in [
        ("[(1, 1), (1, 0), (1, 1)]", "pass"),
        ("[(2, 1), (2, 1), (2, 0)]", "pass"),
        ("[(1, 1), (1, 1), (1, 0)]", "def first_seat(self): return 1"),
        ("[(1, 1), (1, 1), (1, 0)]", "def next_seat(self, seat): return 0"),
    ] {
        workspace.write("one.py", rules(ending, mover));
        assert_eq!(
            checked(&workspace, 1, "")["matchups"][0]["change"]["game"],
            0,
            "{ending} {mover}"
        );
    }
}

#[test]
fn scores_gates_each_team_once_and_other_teams_are_refused() {
    let workspace = blessed("sides=2", "tolerance = { scores = 0.05 }");
    edit(&workspace, "gate.toml", "sides=2", "sides=2,bonus=3");
    let differences = &checked(&workspace, 1, "")["matchups"][0]["differences"];
    let metrics: Vec<_> = differences.as_array().unwrap().iter().map(|it| &it["metric"]).collect();
    assert_eq!(metrics, ["unfinished_rate", "score_1", "score_2"]);
    edit(&workspace, "gate.toml", "sides=2", "sides=0");
    workspace.refuses(2, "check gate.toml", &["had the teams 1+3 and 2+4", "now has 4 seats"]);
}

#[test]
fn a_win_rate_is_gated_for_any_number_of_partners() {
    let workspace = blessed("sides=1,players=1", "tolerance = { score_1 = 0.05 }");
    edit(&workspace, "gate.toml", "players=1", "players=6");
    let result = &checked(&workspace, 1, "")["matchups"][0];
    assert_eq!(result["wins"][0].as_u64().unwrap() + result["losses"].as_u64().unwrap(), 600);
    edit(&workspace, "gate.toml", "score_1", "imbalance");
    workspace.refuses(2, "check gate.toml", &["a single side", "score_1", "no imbalance"]);
}

#[test]
fn points_and_true_rounds_take_tolerances() {
    let workspace = blessed(
        "again=true",
        "tolerance = { mean_points = 0.5, rounds_median = 0, unfinished_rate = 1 }",
    );
    edit(&workspace, "gate.toml", "again=true", "again=true,quarters=1");
    let differences = &checked(&workspace, 0, "")["matchups"][0]["differences"];
    assert_eq!(
        (&differences[1]["metric"], &differences[1]["baseline"]),
        (&json!("rounds_median"), &json!(3.0))
    );
    assert_eq!(differences[2]["difference"]["estimate"].as_f64().map(|it| it as f32), Some(0.25));
    edit(&workspace, "gate.toml", "quarters=1", "quarters=4");
    checked(&workspace, 1, "");
    edit(&workspace, "gate.baseline", "win,1,1:", "win,2,1:");
    workspace.refuses(3, "check gate.toml", &["altered"]);
}

#[test]
fn a_figure_that_the_games_lack_is_not_blessed_and_meets_no_target() {
    gate("joint=true", "tolerance = { mean_points = 1 }").refuses(
        2,
        "check gate.toml --bless",
        &["no game gave points"],
    );
    gate("quarters=1", "tolerance = { 'tally.score' = 1 }").refuses(
        2,
        "check gate.toml --bless",
        &["not whole", "mean_points"],
    );
    let result = checked(&gate("joint=true", "require = ['mean_points<=9']"), 4, "");
    assert!(result["warnings"][0].as_str().unwrap().contains("no game gave points"), "{result}");
}

#[test]
fn a_baseline_without_details_passes_the_same_games_and_judges_no_others_by_wrong_figures() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/formats/1/ties", "");
    let result = checked(&workspace, 0, "");
    assert!(result["warnings"][0].as_str().unwrap().contains("earlier version"), "{result}");
    let third = &result["matchups"][0]["differences"][1];
    assert_eq!([&third["baseline"], &third["now"]], [0.0; 2]);
    edit(&workspace, "ties.py", "roll(2), 0", "roll(3), 0");
    workspace.refuses(2, "check gate.toml", &["true score_3", "--bless"]);
}
