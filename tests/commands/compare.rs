//! `compare`, through the real binary.

use serde_json::{Value, json};

use crate::support::Workspace;

/// One field of each row of differences.
fn column(summary: &Value, field: &str) -> Value {
    summary["differences"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_variant_is_set_against_the_first() {
    let line =
        "compare tic-tac-toe tic-tac-toe:misere=true tic-tac-toe:cols=4 --games 3000 --no-report";
    let summary = Workspace::new().json(line);
    assert_eq!(column(&summary, "other"), json!([1, 1, 1, 1, 2, 2, 2, 2]));
    let verdicts = column(&summary, "verdict");
    // Misère play makes the same moves, and swaps the winner.
    assert_eq!(
        verdicts.as_array().unwrap()[..4],
        ["lower", "equivalent", "equivalent", "equivalent"]
    );
    assert_eq!(verdicts.as_array().unwrap()[5..], ["lower", "equivalent", "higher"]);
    for row in summary["differences"].as_array().unwrap() {
        let figure = |side: &str| {
            let matchup = &summary["matchups"][row[side].as_u64().unwrap() as usize];
            number(&matchup[row["metric"].as_str().unwrap()]["estimate"])
        };
        assert!((number(&row["estimate"]) - (figure("other") - figure("base"))).abs() < 1e-9);
    }
    assert!((number(&summary["differences"][1]["high"]) - 3.0 / 3000.0).abs() < 1e-5);
}

#[test]
fn an_open_question_names_the_games_that_settle_it() {
    let (workspace, line) = (Workspace::new(), "compare nim nim --no-report");
    let few = workspace.json(&format!("{line} --games 50"));
    assert_eq!(column(&few, "verdict"), json!(vec!["unclear"; 4]));
    assert_eq!(column(&few, "games_needed"), json!([600, 600, 600, 300]));
    let enough = workspace.json(&format!("{line} --games 600"));
    assert_eq!(column(&enough, "verdict"), json!(vec!["equivalent"; 4]));
}

#[test]
fn tolerance_precision_and_confidence_apply() {
    let (workspace, line) =
        (Workspace::new(), "compare tic-tac-toe tic-tac-toe:cols=4 --no-report");
    let summary = workspace.json(&format!("{line} --precision 0.05 --tolerance mean_turns=2"));
    assert_eq!(summary["matchups"][1]["games"], 770);
    assert_eq!(summary["differences"][3]["verdict"], "equivalent");
    let surer = workspace.json(&format!("{line} --games 770 --confidence 0.99"));
    assert_eq!(surer["differences"][3]["verdict"], "higher");
    let width =
        |it: &Value| number(&it["differences"][3]["high"]) - number(&it["differences"][3]["low"]);
    // Student's quantiles for 769 degrees of freedom.
    assert!((width(&surer) / width(&summary) - 2.582_238 / 1.963_054).abs() < 1e-5);
}

#[test]
fn merged_shards_and_a_rebuilt_report_give_the_same_answer() {
    let (workspace, line) =
        (Workspace::new(), "compare tic-tac-toe tic-tac-toe:cols=4 --games 2001");
    let whole = workspace.json(&format!("{line} --out whole --no-report"));
    for shard in 1..=2 {
        workspace.text(&format!("{line} --shard {shard}/2 --out s{shard} --no-report"));
    }
    assert_eq!(
        workspace.json("merge s2 s1 --out merged --no-report")["differences"],
        whole["differences"]
    );
    assert!(
        workspace.text("report merged").starts_with("Against tic-tac-toe, tic-tac-toe:cols=4 ")
    );
    assert!(workspace.read("merged/report.md").contains("charts/difference-mean-length.svg"));
}

#[test]
fn rotations_are_pooled() {
    let line = "compare nim nim:normal --bot greedy --bot random --rotate --games 500 --no-report";
    let summary = Workspace::new().json(line);
    assert_eq!(column(&summary, "other"), json!([2, 2, 2, 2]));
    let pooled = |set: usize| number(&summary["pooled"][set]["first_move_advantage"]["estimate"]);
    assert!(
        (number(&summary["differences"][0]["estimate"]) - (pooled(1) - pooled(0))).abs() < 1e-9
    );
}

#[test]
fn different_seats_leave_out_the_advantage() {
    let workspace = Workspace::new();
    // Two games for one have no advantage to leave out, and so no warning.
    for (variants, warns, remedy) in [
        ("corridor-race corridor-race:players=3", true, "same number of seats"),
        ("snakes:players=1 snakes:players=1,finish=any", false, "score_1, the win rate"),
    ] {
        let line = format!("compare {variants} --games 100 --no-report");
        let summary = workspace.json(&line);
        assert_eq!(
            column(&summary, "metric"),
            json!(["draw_rate", "unfinished_rate", "mean_turns"])
        );
        assert_eq!(summary["warnings"].to_string().contains("advantage is not compared"), warns);
        workspace.refuses(2, &format!("{line} --tolerance first_move_advantage=0.1"), &[remedy]);
    }
}

#[test]
fn a_study_pairs_the_games_that_both_sides_have() {
    let workspace = Workspace::new();
    let entry = |games| format!("[[matchup]]\nvariant = 'nim'\ngames = {games}\n");
    workspace.write("study.toml", entry(300) + &entry(200) + "tolerance = { draw_rate = 0.1 }");
    let summary = workspace.json("compare --study study.toml --no-report");
    assert_eq!(column(&summary, "pairs"), json!([200, 200, 200, 200]));
    assert_eq!(column(&summary, "estimate"), json!([0.0, 0.0, 0.0, 0.0]));
    assert_eq!(summary["differences"][1]["verdict"], "equivalent");
    assert!(summary["warnings"][0].as_str().unwrap().contains("only the first 200 games"));
}

#[test]
fn what_no_finished_game_tells_is_null() {
    let workspace = Workspace::new();
    let summary = workspace.json("compare nim mill --max-turns 12 --games 30 --out out");
    assert_eq!(column(&summary, "estimate"), json!([null, 0.0, 1.0, null]));
    assert_eq!(column(&summary, "verdict"), json!(["unclear", "unclear", "higher", "unclear"]));
    assert!(!workspace.read("out/report.md").contains("NaN"));
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let workspace = Workspace::new();
    for (line, words) in [
        ("", "name a base"),
        ("nim", "another variant"),
        ("nim --bot random --bot greedy --rotate", "another variant"),
        ("nim nim --tolerance 0.1", "METRIC=X"),
        ("nim nim --tolerance draw_rat=0.1", "draw_rate"),
        ("nim nim --tolerance turns_max=3", "takes no tolerance"),
        ("nim nim --tolerance score_3=0.1", "have 2 seats"),
        ("nim nim:players=3 --tolerance scores=0.1", "same number of seats"),
        ("nim nim --tolerance draw_rate=NaN", "from 0 to 1"),
        ("nim nim --tolerance draw_rate=0.1 --tolerance draw-rate=0.2", "two tolerances"),
    ] {
        workspace.refuses(2, &format!("compare {line}"), &[words]);
    }
    assert!(workspace.files("").is_empty());
}

#[test]
fn the_games_needed_do_not_follow_the_noise_in_the_estimate() {
    let (workspace, line) = (Workspace::new(), "compare nim nim:piles=3+4+6 --no-report");
    let line = format!("{line} --tolerance first_move_advantage=0.05");
    for seed in 1..=5 {
        let row = &workspace.json(&format!("{line} --games 50 --seed {seed}"))["differences"][0];
        // z² (¼ + ¼) / 0.025² is 3,073, and 50 pairs show their spread only roughly.
        let needed = row["games_needed"].as_u64().unwrap();
        assert!((1_500..=4_500).contains(&needed), "{row}");
    }
    assert_eq!(
        workspace.json(&format!("{line} --games 3100"))["differences"][0]["verdict"],
        "equivalent"
    );
}

const GOOSE: &str = "snakes:squares=63,finish=any,head_start=1,players=4,\
                     jumps=5-9+6-12+14-20+23-30+32-39+42-30+45-52+58-1";

fn row<'s>(summary: &'s Value, metric: &str) -> &'s Value {
    summary["differences"].as_array().unwrap().iter().find(|row| row["metric"] == metric).unwrap()
}

#[test]
fn every_seat_is_compared_and_the_largest_effect_comes_first() {
    let workspace = Workspace::new();
    let line = format!(
        "compare {GOOSE} {GOOSE}+2-15+9-30+7-1 --games 20k --tolerance mean_turns=3 --out out"
    );
    let summary = workspace.json(&line);
    let usual = ["first_move_advantage", "draw_rate", "unfinished_rate", "mean_turns"];
    assert_eq!(
        column(&summary, "metric"),
        json!([&usual[..], &["score_2", "score_3", "score_4"]].concat())
    );
    assert_eq!(row(&summary, "score_3")["verdict"], "lower");
    let name = "snakes (jump 2: none → 15; jump 7: none → 1; jump 9: none → 30)";
    assert!(
        summary["answer"][0]
            .as_str()
            .unwrap()
            .contains(&format!("{name} raises the score of seat 4"))
    );

    for text in [workspace.text(&line), workspace.read("out/report.md")] {
        let rows: Vec<&str> = text.lines().filter(|line| line.contains('±')).collect();
        assert!(
            rows.len() == 5 && rows[0].contains("seat 4") && rows[1].contains("seat 3"),
            "{text}"
        );
    }
}

#[test]
fn a_tolerance_adds_its_metric_and_scores_stands_for_every_seat() {
    let line = "compare snakes:players=3 snakes:players=3,finish=any --games 20k --no-report \
                --tolerance scores=0.05,score_3=0.04,imbalance=0.05,rounds_p95=1,mean_rounds=9";
    let summary = Workspace::new().json(line);
    let tolerances =
        ["first_move_advantage", "score_2", "score_3"].map(|it| &row(&summary, it)["tolerance"]);
    assert_eq!(tolerances, [0.05, 0.05, 0.04]);
    let verdicts =
        ["imbalance", "rounds_p95", "mean_rounds"].map(|it| &row(&summary, it)["verdict"]);
    assert_eq!(verdicts, ["equivalent", "lower", "equivalent"]);
    let p95 = |matchup: usize| number(&summary["matchups"][matchup]["rounds"]["p95"]);
    assert_eq!(row(&summary, "rounds_p95")["estimate"], p95(1) - p95(0));
}

#[test]
fn unfinished_games_do_not_turn_a_verdict_round() {
    let workspace = Workspace::new();
    // Lifting the limit makes no game shorter; the long ones only leave the mean.
    let summary = workspace.json(
        "compare mill mill:quiet_limit=0 --bot greedy --games 200 --max-turns 1000 --no-report",
    );
    let length = row(&summary, "mean_turns");
    assert!(number(&length["estimate"]) < 0.0 && number(&length["with_unfinished"]["low"]) > 0.0);
    assert!(number(&length["high"]) > number(&length["with_unfinished"]["high"]));
    assert_eq!((&length["verdict"], &length["games_needed"]), (&json!("unclear"), &Value::Null));
    assert!(length["reason"].as_str().unwrap().contains("counted at the cap"));
    assert!(!summary["answer"][0].as_str().unwrap().contains("lowers the mean length"));

    let summary =
        workspace.json("compare snakes snakes:finish=any --max-turns 25 --games 50k --no-report");
    let verdicts = ["first_move_advantage", "mean_turns"].map(|it| &row(&summary, it)["verdict"]);
    assert_eq!(verdicts, ["unclear"; 2]);
}

#[test]
fn a_side_with_many_unfinished_games_may_still_be_the_longer() {
    let workspace = Workspace::new();
    for (variants, verdict) in [("nim snakes", "higher"), ("snakes nim", "lower")] {
        let summary =
            workspace.json(&format!("compare {variants} --max-turns 40 --games 500 --no-report"));
        assert_eq!(row(&summary, "mean_turns")["verdict"], verdict);
    }
}

#[test]
fn variants_are_called_what_the_user_called_them() {
    let workspace = Workspace::new();
    let text =
        workspace.text("compare ludo:classic ludo:classic,six_again=false --games 20 --no-report");
    assert!(text.starts_with("Against ludo:classic, ludo:classic,six_again=false "), "{text}");
    assert!(!text.contains("Bare `ludo`"), "{text}");

    workspace.write("v1/board.csv", "from,to\n3,82\n");
    workspace.write("v2/board.csv", "from,to\n3,89\n");
    let names = ["snakes:board=v1/board.csv", "snakes:board=v2/board.csv"];
    let summary =
        workspace.json(&format!("compare {} --games 20 --out out --no-report", names.join(" ")));
    assert_eq!([0, 1].map(|it| &summary["matchups"][it]["name"]), names);
    assert!(workspace.text("replay out --matchup 1").starts_with(names[1]));
}

#[test]
fn the_tallies_of_unfinished_games_are_said_to_be_cut_short() {
    let line = "compare snakes snakes:dice=2 --games 2000 --max-turns 300 --tallies --no-report";
    let text = Workspace::new().json(line).to_string();
    assert!(text.contains("with those counted only up to the cap"), "{text}");
}

/// A comparison of the contest under each of two sets of options.
fn contests([base, other]: [&str; 2], flags: &str) -> (Value, String) {
    let workspace = Workspace::new();
    workspace.write("contest.py", include_str!("../data/contest.py"));
    let line =
        format!("compare contest.py:{base} contest.py:{other} --games 1000 --no-report {flags}");
    (workspace.json(&line), workspace.text(&line))
}

fn has_row(summary: &Value, metric: &str) -> bool {
    column(summary, "metric").as_array().unwrap().contains(&json!(metric))
}

#[test]
fn a_win_rate_leads_and_is_compared_for_any_number_of_partners() {
    let (summary, text) = contests(["sides=1,players=1", "sides=1,players=4"], "");
    let win_rate = row(&summary, "score_1");
    let truth = 5.0 / 6.0 - (5.0_f64 / 6.0).powi(4);
    assert!((number(&win_rate["low"])..number(&win_rate["high"])).contains(&truth), "{win_rate}");
    assert!(
        summary["answer"][0].as_str().unwrap().contains("players=4 raises the win rate"),
        "{text}"
    );
    assert!(!has_row(&summary, "first_move_advantage"));
    assert_eq!(summary["warnings"], json!([]));
}

#[test]
fn scores_are_compared_only_between_like_sides() {
    let (summary, _) = contests(["sides=1", "sides=0"], "");
    assert!(!has_row(&summary, "score_1") && !has_row(&summary, "score_2"));
    assert!(summary["warnings"][0].as_str().unwrap().contains("a single side of 4 seats"));

    let (summary, _) = contests(["sides=1", "sides=2,joint=true"], "");
    assert!(summary["answer"][0].as_str().unwrap().contains("not the seats' scores"), "{summary}");

    let (summary, _) = contests(["players=2", "sides=2,bonus=3"], "");
    assert_eq!(row(&summary, "first_move_advantage")["verdict"], "higher");

    let (summary, text) = contests(["players=6,sides=3", "players=6,sides=3,bonus=3"], "");
    assert!(text.contains("score of seats 2 and 5") && !has_row(&summary, "score_5"), "{text}");
}

#[test]
fn the_advantage_follows_the_starter_and_the_first_seat_gets_its_own_row() {
    let (summary, _) = contests(["sides=2,bonus=3", "sides=2,bonus=3,first=1"], "");
    assert!(number(&row(&summary, "first_move_advantage")["estimate"]).abs() < 0.05);
    assert_eq!(row(&summary, "score_1")["verdict"], "lower");
}

#[test]
fn points_and_true_rounds_are_compared_game_for_game() {
    let (summary, text) = contests(["bonus=0", "quarters=4"], "--tallies");
    assert!((number(&row(&summary, "mean_points")["estimate"]) - 1.0).abs() < 1e-9);
    assert!(
        text.contains("raises the mean points by 1.0") && !text.contains("tally of score"),
        "{text}"
    );
    assert!(has_row(&summary, "tally.score"));

    let flags = "--tolerance mean_rounds=0.1,rounds_median=0,tally.score=1";
    let (summary, _) = contests(["quarters=1", "again=true"], flags);
    assert_eq!(
        ["mean_rounds", "rounds_median"].map(|it| number(&row(&summary, it)["estimate"])),
        [2.0; 2]
    );
    assert!(!has_row(&summary, "tally.score"));
    assert!(summary["warnings"][0].as_str().unwrap().contains("not whole"), "{summary}");
}

#[test]
fn points_that_a_title_never_gives_are_refused_before_play() {
    let workspace = Workspace::new();
    workspace.write("pig.py", include_str!("../../examples/games/pig.py"));
    for (variants, why) in
        [("nim nim:misere", "does not end with points"), ("pig.py pig.py:goal=50", "finish()")]
    {
        let line = format!("compare {variants} --tolerance mean_points=1 --out none");
        workspace.refuses(2, &line, &[why, "no mean_points"]);
    }
    assert!(!workspace.path("none").exists());
}
