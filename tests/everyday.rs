//! Files as people have them, and the folders and machines in which they run the program.

#![cfg(test)]

mod support;

use support::Workspace;

#[test]
fn the_terminal_says_once_what_a_board_file_gave() {
    let workspace = Workspace::new();
    workspace.write("b.csv", "size,30\nfrom,to,weight\n3,22,7\n5,8\n27,1");
    let line = "sweep snakes:board=b.csv --vary players=2,3 --games 100 --no-report";
    let said = workspace.exits(0, line).stderr;
    for words in ["read b.csv: 30 squares, 2 ladders, 1 snake", "warning: b.csv, line 3: not used"]
    {
        assert_eq!(said.matches(words).count(), 1, "{said}");
    }
}

#[test]
fn a_game_record_gives_the_position_of_its_bare_moves() {
    let workspace = Workspace::new();
    let perft = |start: &str| workspace.json(&format!("perft {start} 3"))["nodes"].clone();
    for (typed, bare) in [
        (
            r#"checkers --after '[Event "A"] 1. 11-15 {good} 22-18! (23-19) 2. 15-22 1-0'"#,
            "checkers --after '11-15 22-18 15x22'",
        ),
        (
            "checkers:russian --after '1. cd4 f6e5 2. d4:f6'",
            "checkers:russian --after 'c3-d4 f6-e5 d4xf6'",
        ),
        (r#"checkers --after '[FEN "W:W22:B9:H0:F1"] 22-18'"#, "checkers --position B:W18:B9"),
        ("mill --after '1. d2 {the cross} d6! *'", "mill --after 'd2 d6'"),
    ] {
        assert_eq!(perft(typed), perft(bare), "{typed}");
    }
    workspace.refuses(2, "perft checkers:russian 1 --after c3-c4", &["c3-d4"]);
    workspace.refuses(2, "perft checkers 1 --after 9-15", &["9-14"]);
}

#[test]
fn files_that_a_system_leaves_about_are_passed_over() {
    let (workspace, line) = (Workspace::new(), "run nim --games 100 --no-report --out out");
    workspace.write("out/.DS_Store", "");
    let first = workspace.json(line);
    workspace.write("out/games/._part-000000.parquet", "not a table");
    assert_eq!(workspace.json(line), first);
    assert_eq!(workspace.json("report out --no-report"), first);
}

#[test]
fn a_checks_summary_never_takes_the_place_of_its_board() {
    let (workspace, board) = (Workspace::new(), "from,to\n3,22");
    workspace.write("b.csv", board);
    workspace.write("c.toml", "[[matchup]]\nvariant = 'snakes:board=b.csv,players=3'");
    for flag in ["--markdown", "--junit"] {
        workspace.refuses(2, &format!("check c.toml {flag} ./b.csv"), &["a file that it names"]);
    }
    assert_eq!(workspace.read("b.csv"), board);
}

#[test]
fn no_number_of_threads_stops_a_run() {
    let (workspace, line) = (Workspace::new(), "run nim --games 100 --no-report --overwrite");
    workspace.exits(0, &format!("{line} --threads 1024"));
    for threads in ["0", "many"] {
        let ran = workspace.command(line).env("POLARS_MAX_THREADS", threads).output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
    }
}

#[test]
fn only_the_stretches_that_are_named_are_played() {
    let workspace = Workspace::new();
    workspace.text("run nim --games 100 --save-plan plan.json");
    workspace.write("only.json", "[[0, 20, 60], [0, 50, 70], [0, 90, 500], [7, 0, 9]]");
    workspace.text("play plan.json --only only.json --out out --no-report");
    let lacking = &workspace.json("play plan.json --out out --dry-run")["lacking"];
    assert_eq!(lacking.to_string(), "[[0,0,20],[0,70,90]]");
    workspace.refuses(2, "play plan.json --only plan.json", &["[matchup, first, end]"]);
}
