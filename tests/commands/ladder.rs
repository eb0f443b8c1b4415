//! `ladder`, through the real binary.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Workspace, digests};

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn elo(summary: &Value, bot: usize) -> [f64; 3] {
    ["low", "estimate", "high"].map(|end| summary["ratings"][bot]["elo"][end].as_f64().unwrap())
}

#[test]
fn each_bot_plays_itself_and_each_other_from_every_seat() {
    let summary =
        Workspace::new().json("ladder nim --bot greedy --bot random --games 400 --no-report");
    let (p, r) = ("greedy", "random");
    assert_eq!(each(&summary["matchups"], "bots"), json!([[p, p], [r, r], [p, r], [r, p]]));
    assert_eq!(each(&summary["ratings"], "bot"), json!([p, r]));
    assert_eq!(summary["warnings"], json!([]));

    let wins = |matchup: usize, seat: usize| summary["matchups"][matchup]["wins"][seat].as_f64();
    let won = wins(2, 1).unwrap() + wins(3, 0).unwrap();
    assert_eq!(summary["ratings"][1]["against"][0]["estimate"], won / 800.0);
    assert_eq!(elo(&summary, 0), [0.0; 3]);
    // With a term for the seat, the rating is the mean of those that the two seats give.
    let from_seat =
        |won: Option<f64>| 400.0 * ((won.unwrap() + 0.25) / (400.25 - won.unwrap())).log10();
    let expected = from_seat(wins(2, 1)).midpoint(from_seat(wins(3, 0)));
    assert!((elo(&summary, 1)[1] - expected).abs() < 1e-6 && expected < -100.0);
}

#[test]
fn one_bot_meets_a_table_of_the_other() {
    let line = "ladder ludo:classic,players=3 --bot random --bot greedy --games 60 --no-report";
    let summary = Workspace::new().json(line);
    let (r, g) = ("random", "greedy");
    let seatings =
        [[r, r, r], [g, g, g], [r, g, g], [g, r, g], [g, g, r], [g, r, r], [r, g, r], [r, r, g]];
    assert_eq!(each(&summary["matchups"], "bots"), json!(seatings));
    let won: f64 =
        (0..3).map(|seat| summary["matchups"][5 + seat]["wins"][seat].as_f64().unwrap()).sum();
    assert_eq!(summary["ratings"][1]["against"][0]["estimate"], won / 180.0);
    assert!(elo(&summary, 1)[0] > 0.0);
}

#[test]
fn a_clean_sweep_gives_only_a_lower_bound() {
    let workspace = Workspace::new();
    let summary =
        workspace.json("ladder take-away --bot random --bot perfect --games 200 --out out");
    assert_eq!(summary["ratings"][1]["against"][0]["estimate"], 1.0);
    let elo = &summary["ratings"][1]["elo"];
    assert!(elo["low"].as_f64().unwrap() > 500.0 && elo["high"].is_null(), "{elo}");
    assert!(workspace.text("report out").contains("perfect rates highest, at least 679 Elo"));
    assert!(workspace.read("out/charts/ratings.svg").contains("perfect (at least)"));

    let turned =
        workspace.text("ladder take-away --bot perfect --bot random --games 200 --no-report");
    assert!(turned.contains("at most -679"), "{turned}");
}

#[test]
fn no_bot_is_crowned_on_a_few_finished_games() {
    let line = "ladder mu-torere --bot random --bot greedy --bot search:4 --games 100 --max-turns 300 --no-report";
    let answer = Workspace::new().json(line)["answer"].to_string();
    assert!(!answer.contains("rates highest"), "{answer}");
    assert!(answer.contains("could undo the lead of greedy over search:4"), "{answer}");
}

#[test]
fn ratings_that_do_not_fit_the_cross_table_get_a_warning() {
    let warnings = |line: &str| {
        Workspace::new().json(&format!("ladder {line} --games 2000 --no-report"))["warnings"]
            .to_string()
    };
    assert!(
        warnings("tic-tac-toe --bot random --bot greedy --bot perfect")
            .contains("does not fit the cross table")
    );
    assert_eq!(warnings("nim --bot random --bot greedy:noise=0.8 --bot greedy:noise=0.6"), "[]");
}

#[test]
fn bots_that_finish_no_game_have_no_rating() {
    let workspace = Workspace::new();
    let summary =
        workspace.json("ladder mill --bot random --bot greedy --max-turns 2 --games 20 --out out");
    assert_eq!(summary["ratings"][1]["elo"], Value::Null);
    assert!(workspace.read("out/report.md").contains("no rating for greedy"));
}

#[test]
fn one_slow_bot_sets_the_games_of_all() {
    let plan =
        Workspace::new().json("ladder checkers --bot random --bot greedy --bot mcts:200 --dry-run");
    assert_eq!(each(&plan["matchups"], "games"), json!(vec![1000; 9]));
}

#[test]
fn merged_shards_give_the_same_ladder() {
    let (workspace, line) =
        (Workspace::new(), "ladder tic-tac-toe --bot random --bot perfect --games 101");
    let whole = workspace.json(&format!("{line} --out whole --no-report"));
    for shard in 1..=2 {
        workspace.text(&format!("{line} --shard {shard}/2 --out s{shard} --no-report"));
    }
    let merged = workspace.json("merge s1 s2 --out merged --no-report");
    assert_eq!((digests(&merged), &merged["ratings"]), (digests(&whole), &whole["ratings"]));

    let text = workspace.text("report merged");
    assert!(text.starts_with("Skill counts: perfect rates highest"), "{text}");
    assert!(merged["answer"][1].as_str().unwrap().contains("the draw rate rises"));
    let report = workspace.read("merged/report.md");
    for chart in ["ratings", "cross-table", "first-move-advantage-by-skill", "draws-by-skill"] {
        assert!(report.contains(&format!("charts/{chart}.svg")), "{chart}");
    }
}

/// The accuracy of a bot, with its interval.
fn accuracy(summary: &Value, bot: usize) -> [f64; 3] {
    ["low", "estimate", "high"]
        .map(|end| summary["ratings"][bot]["accuracy"][end].as_f64().unwrap())
}

const THREE_MATCHES: &str = "
from ludometer.rules import Game, choose, win

class Matches(Game):
    def __init__(self):
        self.left = 3

    def turn(self, seat):
        self.left -= choose([1, 2][: self.left])
        if self.left == 0:
            win(seat)
";

#[test]
fn accuracy_matches_games_that_are_worked_by_hand() {
    let workspace = Workspace::new();
    workspace.write("matches.py", THREE_MATCHES);
    // One for each way of solving: a theory, a bit for each set, a graph, and a rule file's graph.
    for (variant, at_random, advantage) in [
        ("take-away:matches=3,max_take=2", 1.0 / 2.0, -0.5),
        ("tac-tix:rows=1,cols=2", 2.0 / 3.0, 0.5),
        ("tic-tac-toe:rows=1,cols=3,line=2", 2.0 / 5.0, 0.5),
        ("matches.py", 1.0 / 2.0, -0.5),
    ] {
        let summary = workspace.json(&format!(
            "ladder {variant} --bot random --bot perfect --games 5000 --confidence 0.999 --out out --overwrite --no-report"
        ));
        let [low, _, high] = accuracy(&summary, 0);
        assert!(
            low < at_random && at_random < high && high - low < 0.16,
            "{variant}: {low} {high}"
        );
        assert_eq!(accuracy(&summary, 1)[1], 1.0, "{variant}");
        assert_eq!(
            (&summary["perfect_advantage"], &summary["settled"]),
            (&json!(advantage), &json!(true))
        );
        let again = workspace.json("report out --no-report");
        assert_eq!(again["ratings"], summary["ratings"], "{variant}");
    }
}

#[test]
fn an_advantage_that_is_far_from_perfect_play_has_not_settled() {
    let line = "ladder tac-tix:rows=4,cols=4 --bot random --bot search:3 --games 300 --no-report";
    let summary = Workspace::new().json(line);
    let headline = summary["answer"][0].as_str().unwrap();
    assert!(
        headline.ends_with(
            "the seat that goes second wins: a first-move advantage of -50 percentage points."
        ),
        "{headline}"
    );
    assert!(summary["answer"].to_string().contains("has not settled: search:3 gives"));
    assert_eq!(summary["settled"], false);
}

#[test]
fn without_a_solution_the_strongest_bot_is_held_against_the_next_two() {
    let settled = |bots: &str, games: u64| {
        let summary =
            Workspace::new().json(&format!("ladder mill {bots} --games {games} --no-report"));
        assert!(
            summary["perfect_advantage"].is_null() && summary["ratings"][0]["accuracy"].is_null()
        );
        summary["settled"].clone()
    };
    let (alike, third) = ("--bot random --bot greedy:noise=0.99", "--bot greedy:noise=0.98");
    assert_eq!(settled(&format!("{alike} {third}"), 20_000), true);
    assert_eq!(settled(&format!("{alike} {third}"), 200), Value::Null);
    assert_eq!(settled(alike, 20_000), Value::Null);
    // Seat 1 is 8 points ahead between `greedy` bots, and 1.5 between random ones.
    assert_eq!(settled("--bot random --bot greedy", 5000), false);
}

#[test]
fn with_no_bots_it_climbs_from_random_and_each_rung_meets_the_next() {
    let workspace = Workspace::new();
    let summary = workspace.json("ladder nim:normal,piles=2+3+4 --games 300 --out out");
    let bots =
        ["random", "expert:10", "expert:100", "expert:1000", "expert:10000", "expert:100000"];
    assert_eq!(each(&summary["ratings"], "bot"), json!(bots));
    assert_eq!(summary["matchups"].as_array().unwrap().len(), 6 + 2 * 5);
    assert!(accuracy(&summary, 0)[2] < 1.0 && accuracy(&summary, 5)[1] == 1.0);
    assert_eq!(summary["settled"], true);
    let chart = workspace.read("out/charts/first-move-advantage-by-skill.svg");
    assert!(chart.contains("from the weakest") && chart.contains("Perfect play"));
    assert!(workspace.read("out/report.md").contains("charts/accuracy-by-skill.svg"));

    let top = |variant: &str| {
        let plan = workspace.json(&format!("ladder {variant} --dry-run"));
        plan["matchups"].as_array().unwrap().last().unwrap()["bots"][0].clone()
    };
    assert_eq!(top("checkers"), "expert:10000");
}

#[test]
fn distinct_games_are_those_of_the_replays_however_they_were_played() {
    let (workspace, bots) = (Workspace::new(), "tic-tac-toe:cols=2,line=2 --bot expert:1000");
    let replays = workspace.json(&format!("replay {bots} --game 0..299"));
    let games = replays["games"].as_array().unwrap().iter().map(|game| game["steps"].to_string());
    let distinct = json!({"count": games.collect::<HashSet<_>>().len(), "among": 300});

    workspace.text(&format!("run {bots} --games 100 --out extended --no-report"));
    let extended = workspace.json(&format!("run {bots} --games 300 --out extended"));
    assert_eq!(extended["matchups"][0]["distinct_games"], distinct);
    assert!(extended["warnings"].to_string().contains("of 300 games are distinct"));
    assert!(workspace.read("extended/report.md").contains("among 300 games"));
    for shard in 1..=2 {
        workspace
            .text(&format!("run {bots} --games 300 --shard {shard}/2 --out s{shard} --no-report"));
    }
    let merged = workspace.json("merge s1 s2 --out merged --no-report");
    assert_eq!(merged["matchups"][0]["distinct_games"], distinct);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let workspace = Workspace::new();
    for (line, words) in [
        ("nim --bot greedy", "2 to 32 bots, as `--bot random --bot greedy"),
        ("nim --bot greedy --bot Greedy:noise=0", "named twice"),
        ("nim --bot random --bot gredy", "greedy"),
        ("snakes-and-ladders --bot random --bot greedy", "no choices"),
        ("ludo --bot random --bot greedy", "no choices"),
    ] {
        workspace.refuses(2, &format!("ladder {line} --games 10"), &[words]);
    }
    assert!(workspace.files("").is_empty());
}
