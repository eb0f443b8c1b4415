//! The `solve` command, through the real binary.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn solve(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_ludometer")).arg("solve").args(args).output().unwrap()
}

fn text(args: &[&str]) -> String {
    let output = solve(args);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn document(args: &[&str]) -> Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

#[test]
fn the_text_opens_with_the_answer() {
    insta::assert_snapshot!(text(&["tic-tac-toe", "--after", "b2"]), @r"
    With perfect play, neither seat can force a win, so the game is a draw.
    Seat 2 holds the draw with: a1 c1 a3 c3

    With random play, seat 1 wins 69.286% of games, and a game lasts 7.436 turns on average.

    Outcome          Chance
    Seat 1 wins  69.285714%
    Seat 2 wins  19.285714%
    Draw         11.428571%

    Length        Mean        SD  Median  p95  p99
    In turns  7.435714  1.374309       7    9    9
    ");
    assert!(
        text(&["nim:marienbad"])
            .starts_with("With perfect play, seat 2 wins.\nSeat 1 loses with any move.\n")
    );
    assert!(text(&["snakes-and-ladders"]).starts_with("With random play, seat 1 wins 50.791%"));
}

#[test]
fn full_size_tac_tix_is_solved_within_the_default_limit() {
    let solution = document(&["tac-tix"]);
    assert_eq!(solution["perfect"]["value"], "win");
    assert_eq!(
        solution["perfect"]["best_moves"],
        json!(["c3", "b3-d3", "c2-c4", "a3-e3", "c1-c5"])
    );
    let random = &solution["random_play"];
    assert!((random["wins"][0].as_f64().unwrap() - 0.499_999_97).abs() < 1e-9);
    assert!((random["mean_turns"].as_f64().unwrap() - 14.388_337_355).abs() < 1e-8);
    let lengths = random["lengths"].as_array().unwrap();
    assert!(lengths.iter().map(|length| length["turns"].as_u64().unwrap()).eq(5..=25));
}

#[test]
fn a_part_that_is_null_says_why() {
    let solution = document(&["nim:piles=60+60+60+60"]);
    assert_eq!(
        (&solution["perfect"]["value"], &solution["random_play"]),
        (&json!("loss"), &json!(null))
    );
    assert!(solution["omitted"]["random_play"].as_str().unwrap().contains("--max-states"));
}

#[test]
fn refusals_name_the_mend() {
    for (args, remedy) in [
        (&["checkers"][..], "`run`"),
        (&["tic-tac-toe", "--max-states", "1k"], "raise --max-states"),
        (&["tic-tac-toe", "--max-states", "0"], "from 1 to"),
        (&["tic-tac-toe", "--max-states", "3e9"], "from 1 to"),
    ] {
        let output = solve(args);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args:?}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(remedy), "{args:?}");
    }
}

#[test]
fn more_states_are_advised_only_where_they_fit_in_memory() {
    use ludometer_sim::{Registry, Start, solver::Limits};
    let registry = Registry::standard();
    let setup = registry.set_up(&registry.variant("checkers").unwrap(), &Start::default()).unwrap();
    let refusal = |bytes| {
        setup.solve(Limits::states(1000).within_memory(bytes), |_| ()).unwrap_err().to_string()
    };
    let (small, large) = (refusal(8_000_000_000), refusal(1 << 40));
    assert!(
        small.contains("this machine has 8.0 GB") && !small.contains("--max-states"),
        "{small}"
    );
    assert!(large.contains("--max-states"), "{large}");
}

/// The first lines of what `solve` says of a rule file with these `settings` and this `turn`.
fn opening_lines(settings: &str, turn: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.py");
    let source = format!(
        "from ludometer.rules import Game, choose, finish, lose, roll, win\n{settings}\n\
         class Small(Game):\n    def turn(self, seat):\n        {turn}\n"
    );
    std::fs::write(&file, source).unwrap();
    let text = text(&[file.to_str().unwrap()]);
    let answers = text.lines().filter(|line| line.starts_with("With "));
    answers.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_text_speaks_of_teams_and_of_a_single_side() {
    let teams = "players = 4\nteams = [[0, 2], [1, 3]]";
    insta::assert_snapshot!(opening_lines(teams, "win(choose([1, 2]))"), @r"
    With perfect play, seats 1 and 3 win.
    With random play, seats 1 and 3 win 50% of games, and a game lasts 1 turn on average.
    ");
    let gamble = "finish([roll(2)]) if roll(4) < choose([2, 4]) else lose()";
    insta::assert_snapshot!(opening_lines("players = 1", gamble), @r"
    With perfect play, 75% of games are won, with 1.5 points on average.
    With random play, 50% of games are won, with 1.5 points on average, and a game lasts 1 turn on
    ");
    insta::assert_snapshot!(opening_lines("players = 1", "finish([choose([-4, -2])])"), @r"
    With perfect play, a seat makes -2 points on average.
    With random play, a seat makes -3 points on average, and a game lasts 1 turn on average.
    ");
}
