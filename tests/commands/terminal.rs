//! What people see in a terminal, and what scripts see in pipes and exit statuses.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Ran, Workspace};

#[test]
fn results_read_well() {
    let workspace = Workspace::new();
    let transcript = [
        "run tic-tac-toe ludo checkers:russian --games 20000 --no-report --out a",
        "run mill --bot greedy --bot random --rotate --games 500 --no-report --out b",
        "sweep checkers --vary size=6,8 --vary rows=2,3 --games 2000 --no-report --out c",
        "replay tic-tac-toe --after 'b2 a1 c3 a3 b1' --board",
        "replay going-to-boston:rounds=1",
        "perft checkers 5",
        "titles nim",
    ]
    .map(|line| format!("$ ludometer {line}\n{}", workspace.text(line)));
    insta::assert_snapshot!(transcript.join("\n"));
}

#[test]
fn bad_input_names_its_cause_and_remedy_before_any_work() {
    let workspace = Workspace::new();
    workspace.write("broken.toml", "games = 10\n[[matchup]]\nvariant = \"nim\"\nbotz = []\n");
    let cases: [(&str, &[&str]); 24] = [
        ("run nim players=3", &["is an option", "nim:players=3"]),
        ("check game.py", &["is a rule file", "variant = \"game.py\""]),
        ("run nim chekers", &["unknown title `chekers`", "did you mean `checkers`"]),
        ("run nim:pile=3", &["`pile`", "did you mean `piles`"]),
        ("run checkers:rusian", &["did you mean `russian`"]),
        ("run ludo:players=9", &["`players`", "from 2 to 4"]),
        ("run checkers:size=6", &["rows=2"]),
        ("run ludo --bot random --bot greedy", &["2 bots", "4 seats"]),
        ("run nim --bot gredy", &["did you mean `greedy`"]),
        ("run checkers --bot perfect", &["`perfect`", "search:4"]),
        ("run nim --games 0", &["--games", "from 1 to"]),
        ("run nim --games 1e30", &["--games", "from 1 to"]),
        ("run nim --threads 0", &["--threads", "from 1 to"]),
        ("run nim --confidence 95", &["confidence", "0.95"]),
        ("run nim --shard 0/2", &["I from 1"]),
        ("run --study broken.toml", &["broken.toml, line 4", "did you mean `bots`"]),
        ("run --study absent.toml", &["absent.toml"]),
        ("run tic-tac-toe --after 'b2 b2'", &["move 2", "not legal"]),
        ("run ludo --after 0-1", &["dice"]),
        ("sweep nim", &["--vary"]),
        ("sweep nim --vary piles=1..255+1..255+1..255", &["limit of 100,000"]),
        ("perft ludo 2", &["dice"]),
        ("replay nim --game 5..2", &["0..99"]),
        ("report absent", &["absent", "not a result folder"]),
    ];
    for (line, words) in cases {
        workspace.refuses(2, line, words);
    }
    assert_eq!(workspace.files("").len(), 1);
}

#[test]
fn a_grids_ends_are_spelled_in_full_unless_they_are_alike() {
    let workspace = Workspace::new();
    let sweep = |vary| {
        workspace
            .text(&format!("sweep nim:normal --bot perfect --vary {vary} --games 50 --no-report"))
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let text = sweep("piles=1+1..2");
    assert!(
        text.contains(
            "from -50 percentage points at piles=1+1 to +50 percentage points at piles=1+2."
        ),
        "{text}"
    );
    let text = sweep("piles=1+2..3");
    assert!(
        text.contains("advantage is +50 percentage points, and the sample cannot tell"),
        "{text}"
    );
}

#[test]
fn progress_stays_out_of_pipes() {
    assert_eq!(
        Workspace::new().exits(0, "run mill:quiet_limit=99 --games 200000 --no-report").stderr,
        ""
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let workspace = Workspace::new();
    let mut command = workspace.command("replay mill --game 0..999999999");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
}

#[test]
fn output_does_not_change_with_the_locale() {
    let workspace = Workspace::new();
    let [plain, german] = ["C", "de_DE.UTF-8"].map(|locale| {
        let mut command = workspace.command("run nim --games 12345 --out out --overwrite");
        (command.env("LC_ALL", locale).output().unwrap().stdout, workspace.read("out/summary.csv"))
    });
    assert!(plain.0.windows(6).any(|text| text == b"12,345"));
    assert_eq!(plain, german);
}

#[test]
fn a_name_cannot_send_codes_to_the_terminal() {
    let workspace = Workspace::new();
    workspace.write(
        "study.toml",
        "[[matchup]]\nname = \"=a\\u001b[2J\"\nvariant = \"mill\"\nmax_turns = 5\n",
    );
    let ran = workspace.exits(0, "run --study study.toml --games 5 --no-report --out out");
    assert!(ran.stderr.contains("=a") && ran.stdout.contains("=a"));
    assert!(!(ran.stdout + &ran.stderr).contains('\u{1b}'));
    assert!(workspace.read("out/summary.csv").contains(",'=a"));
}

#[test]
fn completions_come_from_the_binary() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Workspace::new().text(&format!("completions {shell}")).contains("max-turns"),
            "{shell}"
        );
    }
}
