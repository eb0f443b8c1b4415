//! What `run` and `sweep` say of every seat, of rounds, and of assumed rules.

use serde_json::Value;

use crate::support::Workspace;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn rounds_and_the_imbalance_follow_from_the_games() {
    let (workspace, variant) = (Workspace::new(), "corridor-race:players=3");
    let figures =
        &workspace.json(&format!("run {variant} --games 200 --out out --no-report"))["matchups"][0];
    let games = workspace.json(&format!("replay {variant} --game 0..199"));
    let mut turns: Vec<u64> =
        games["games"].as_array().unwrap().iter().map(|it| it["turns"].as_u64().unwrap()).collect();
    turns.sort_unstable();
    for (name, rank) in
        [("min", 1), ("median", 100), ("p90", 180), ("p95", 190), ("p99", 198), ("max", 200)]
    {
        assert_eq!(
            [&figures["turns"][name], &figures["rounds"][name]],
            [turns[rank - 1], turns[rank - 1].div_ceil(3)]
        );
    }
    let rounds: u64 = turns.iter().map(|turns| turns.div_ceil(3)).sum();
    assert!((number(&figures["mean_rounds"]["estimate"]) - rounds as f64 / 200.0).abs() < 1e-9);
    let gaps = figures["wins"]
        .as_array()
        .unwrap()
        .iter()
        .map(|wins| (number(wins) / 200.0 - 1.0 / 3.0).abs());
    assert!((number(&figures["imbalance"]["estimate"]) - gaps.fold(0.0, f64::max)).abs() < 1e-9);
    let columns = workspace.read("out/summary.csv");
    assert!(columns.contains(",imbalance_high,") && columns.contains(",rounds_p95,"), "{columns}");
}

#[test]
fn three_seats_or_more_lead_with_all_of_them() {
    let workspace = Workspace::new();
    let text = workspace.text("run corridor-race:players=4 --games 20k --out run");
    assert!(text.contains("28.7%, 25.6%, 23.7% and 22.0%"), "{text}");
    let lead =
        "## Findings\n\n- **The seats are uneven: seat 1 is ahead, and seats 3 and 4 are behind.**";
    assert!(workspace.read("run/report.md").contains(lead));

    let text = workspace.text("sweep corridor-race --vary players=2,4 --games 5000 --out sweep");
    assert!(text.lines().nth(1).unwrap().starts_with("  - Imbalance"), "{text}");
    assert!(workspace.read("sweep/report.md").contains("## Findings\n\n- **Imbalance**"));
}

#[test]
fn a_sweep_charts_the_metric_that_is_named() {
    let (workspace, line) = (Workspace::new(), "sweep snakes --vary players=2..4 --games 500");
    assert!(
        workspace
            .text(&format!("{line} --metric rounds_p95 --out out"))
            .contains("95th percentile of length in rounds")
    );
    workspace.text("report out");
    let charts: Vec<_> =
        workspace.files("out/charts").into_keys().map(|it| it.display().to_string()).collect();
    let named = |stem| charts.iter().filter(|it| it.starts_with(stem)).count();
    let stems = ["95th-percentile", "board.", "jumps-taken", "places-of-landings"];
    assert_eq!((stems.map(named), charts.len()), ([3; 4], 12), "{charts:?}");
    workspace.refuses(2, &format!("{line} --metric score_5"), &["at most 4 seats"]);
    workspace.refuses(2, &format!("{line} --metric fairness"), &["imbalance"]);
}

#[test]
fn an_assumed_rule_that_ends_many_games_is_named_in_the_verdict() {
    let workspace = Workspace::new();
    let warnings =
        |line: &str| workspace.json(&format!("run {line} --games 100"))["warnings"].to_string();
    assert!(warnings("mill --bot greedy --out out").contains("drawn under `quiet_limit=100`"));
    assert!(workspace.read("out/report.md").contains(", under an assumed rule.**"));
    // The user's own limit is no assumption, and nor is a full board.
    assert_eq!(warnings("mill:quiet_limit=50 --bot greedy --no-report"), "[]");
    assert_eq!(warnings("tic-tac-toe --no-report"), "[]");
}

#[test]
fn a_dry_run_times_a_trial_and_says_when_that_did_not_end() {
    let workspace = Workspace::new();
    let plan = workspace.json("run nim --games 1e12 --dry-run");
    assert!(number(&plan["seconds"]) > 0.0 && plan["seconds_is_lower_bound"] == false, "{plan}");
    let text = workspace.text("run checkers --bot search:32 --dry-run");
    assert!(text.contains("Playing would take at least"), "{text}");
    assert!(workspace.files("").is_empty());
}

#[test]
fn a_sweep_orders_no_cells_by_their_finished_games_alone() {
    let line =
        "sweep mill --vary quiet_limit=0,100 --bot greedy --games 100 --max-turns 500 --no-report";
    let text = Workspace::new().text(line);
    let length = text.lines().find(|it| it.contains("Mean length")).unwrap();
    // The games that finish without the limit are the shorter ones, and the others the longest.
    assert!(length.contains("cannot be compared"), "{text}");
}

#[test]
fn warnings_know_of_sides() {
    let workspace = Workspace::new();
    let together = "from ludometer.rules import Game, choose, finish\nplayers = 4\n#teams\n\
                    class Together(Game):\n    def turn(self, seat):\n        \
                    finish([choose([1, 2], high=lambda it: it)] * 4)\n";
    let warnings = |teams: &str, bots: &str| {
        workspace.write("together.py", together.replace("#teams", teams));
        let bots: String = bots.split(' ').map(|bot| format!(" --bot {bot}")).collect();
        let line = format!("run together.py --games 20 --no-report --out out --overwrite{bots}");
        workspace.json(&line)["warnings"].to_string()
    };
    assert!(warnings("", "random").contains("declare `teams`"));
    assert_eq!(warnings("teams = [range(4)]", "random high random high"), "[]");
    assert_eq!(warnings("teams = [[0, 1], [2, 3]]", "random high random high"), "[]");
    let unlike = warnings("teams = [[0, 2], [1, 3]]", "random high random high");
    assert!(unlike.contains("the teams have different bots"), "{unlike}");
}
