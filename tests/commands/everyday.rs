//! Files as people have them, and the folders and machines in which they run the program.

use crate::support::Workspace;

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
fn a_folder_keeps_what_its_board_file_gave_and_what_was_left_out() {
    let workspace = Workspace::new();
    workspace.write("b.csv", "size,30\nfrom,to,weight\n3,22,7\n5,8\n27,1");
    workspace.text("sweep snakes:board=b.csv --vary players=2,3 --games 100 --no-report --out out");
    std::fs::remove_file(workspace.path("b.csv")).unwrap();
    let (read, left_out) = ("b.csv: 30 squares, 2 ladders, 1 snake", "b.csv, line 3: not used");

    let ran = workspace.exits(0, "report out");
    assert!(ran.stdout.contains(read) && ran.stderr.contains(left_out), "{ran:?}");
    for page in ["out/report.md", "out/report.html"].map(|name| workspace.read(name)) {
        assert!(page.contains(read) && page.contains(left_out), "{page}");
    }
    let summary = workspace.json("report out --no-report");
    let warning = &summary["warnings"][0];
    assert_eq!(
        summary["board_files"],
        serde_json::json!([{ "read": read, "left_out": [warning] }])
    );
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

#[cfg(unix)]
#[test]
fn the_reports_command_runs_after_a_game_record_of_several_lines() {
    let workspace = Workspace::new();
    let record = "[Event \"A\"]\r\n\r\n1. 11-15! 22-18\r\n2. 15x22";
    let played = workspace.json(&format!("run checkers --after '{record}' --games 20 --out out"));
    let report = workspace.read("out/report.md");
    let mut method = report.split_once("## Method").unwrap().1.lines();
    let command = method.find_map(|line| line.strip_prefix("ludometer run ")).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("\"$0\" run {command}"), env!("CARGO_BIN_EXE_ludometer")]);
    let ran = crate::support::Ran::from(shell.current_dir(workspace.path("")).output().unwrap());
    assert_eq!(ran.stdout.parse::<serde_json::Value>().ok(), Some(played), "{ran:?}");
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
fn no_output_takes_the_place_of_an_input() {
    let (workspace, check) =
        (Workspace::new(), "[[matchup]]\nvariant = 'snakes:board=b.csv,players=3'");
    workspace.write("b.csv", "from,to\n3,92");
    workspace.write("bot.py", "# A bot");
    workspace.write("c.toml", check);
    workspace.write("faulty.toml", format!("gamse = 10\n{check}"));
    let files = workspace.files("");
    for (line, words) in [
        ("check c.toml --markdown ./b.csv", "a file that it names"),
        ("check c.toml --junit ./b.csv", "a file that it names"),
        ("check faulty.toml --markdown b.csv", "a file that it names"),
        ("check c.toml --bot bot.py --junit bot.py", "a file that it names"),
        ("replay snakes:board=b.csv --html b.csv", "give --html a new file"),
        ("replay snakes:board=b.csv --steps b.csv", "give --steps a new file"),
        ("run --study c.toml --save-plan c.toml", "give --save-plan a new file"),
    ] {
        workspace.refuses(2, line, &[words]);
    }
    assert_eq!(workspace.files(""), files);
    for _ in 0..2 {
        workspace.text("replay nim --html game.html");
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_summed_up_and_left_as_it_is() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    let workspace = Workspace::new();
    let played = workspace.json("run nim --games 100 --no-report --out out");
    let files = workspace.files("out");
    let permit = |name: &str, mode| {
        fs::set_permissions(workspace.path(name), Permissions::from_mode(mode)).unwrap()
    };
    files.keys().for_each(|file| permit(&format!("out/{}", file.display()), 0o444));
    permit("out", 0o555);

    // Root may write anywhere, so it runs a copy of the program as another user.
    permit(".", 0o755);
    // Written from here, the copy could stay open in a child of another test, and fail to start.
    let mut copy = Command::new("cp");
    copy.arg(env!("CARGO_BIN_EXE_ludometer")).arg(workspace.path("program"));
    assert!(copy.status().unwrap().success());
    let mut command = Command::new(workspace.path("program"));
    command.args(["report", "out", "--json", "--no-report"]).current_dir(workspace.path("."));
    if workspace.path("out").metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    let ran = crate::support::Ran::from(command.output().unwrap());
    permit("out", 0o755);
    assert!(ran.status == Some(0) && ran.stderr.contains("out is read-only"), "{ran:?}");
    assert_eq!(ran.stdout.parse::<serde_json::Value>().unwrap(), played);
    assert_eq!(workspace.files("out"), files);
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
    workspace.write("only.json", "[[0, 20, 60], [0, 50, 70], [0, 90, 100]]");
    workspace.text("play plan.json --only only.json --out out --no-report");
    let lacking = &workspace.json("play plan.json --out out --dry-run")["lacking"];
    assert_eq!(lacking.to_string(), "[[0,0,20],[0,70,90]]");
    workspace.refuses(2, "play plan.json --only plan.json", &["[matchup, first, end]"]);
    for stretch in ["[0, 90, 101]", "[1, 0, 9]", "[0, 9, 0]"] {
        workspace.write("only.json", format!("[{stretch}]"));
        workspace.refuses(2, "play plan.json --only only.json", &[stretch]);
    }
}
