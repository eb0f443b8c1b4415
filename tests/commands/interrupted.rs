//! Runs that are killed, interrupted or out of disk lose nothing that they stored.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Ran, Workspace, digests};

/// A run that is killed when dropped, so that a failed test leaves none behind.
struct Running(Option<Child>);

impl Running {
    fn start(workspace: &Workspace, line: &str) -> Self {
        Self(Some(
            workspace.command(line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap(),
        ))
    }

    fn signal(mut self, signal: &str) -> Ran {
        let child = self.0.take().unwrap();
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child.wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
    }
}

fn await_that(holds: impl Fn() -> bool) {
    let mut tries = (0..12_000).map(|_| sleep(Duration::from_millis(10)));
    assert!(tries.any(|()| holds()), "it did not happen in two minutes");
}

fn await_a_part(workspace: &Workspace) {
    await_that(|| {
        workspace.path("out/games").read_dir().is_ok_and(|mut parts| parts.next().is_some())
    });
}

fn stored_games(workspace: &Workspace) -> u64 {
    workspace.json("report out --no-report")["matchups"][0]["games"].as_u64().unwrap()
}

#[test]
fn twenty_kills_at_random_moments_change_no_digest() {
    let workspace = Workspace::new();
    let line = |millions: u64| {
        format!("run tic-tac-toe going-to-boston:rounds=1,dice=1 --games {millions}M --threads 2")
    };
    let (mut millions, mut kills) = (8, 0);
    for attempt in 0u64.. {
        let mut hasher = DefaultHasher::new();
        attempt.hash(&mut hasher);
        // Half fall in the first moments, while the folder is being made or checked.
        let longest = if attempt % 2 == 0 { 40 } else { 1200 };
        let run = Running::start(&workspace, &format!("{} --out out", line(millions)));
        sleep(Duration::from_millis(hasher.finish() % longest));
        match run.signal("KILL") {
            Ran { status: None, .. } => kills += 1,
            Ran { status: Some(0), .. } => millions += 8,
            failed => panic!("{failed:?}"),
        }
        if kills == 20 {
            break;
        }
    }
    let resumed = workspace.json(&format!("{} --out out", line(millions)));
    let unbroken = workspace.json(&format!("{} --out unbroken", line(millions)));
    assert_eq!(resumed["complete"], true);
    assert_eq!(resumed["matchups"], unbroken["matchups"]);
    let others =
        |folder| workspace.files(folder).into_keys().filter(|name| !name.starts_with("games"));
    assert!(others("out").eq(others("unbroken")));
}

#[test]
fn a_signal_keeps_the_games_and_prints_the_command_that_carries_on() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let workspace = Workspace::new();
        let run =
            Running::start(&workspace, "run 'tic tac toe' --games 1e11 --overwrite --out out");
        await_a_part(&workspace);
        let ran = run.signal(signal);
        assert_eq!(ran.status, Some(status));
        let resume = "ludometer run 'tic tac toe' --games 1e11 --out out\n";
        assert!(ran.stderr.ends_with(resume), "{}", ran.stderr);
        assert!(stored_games(&workspace) > 0);
        assert!(workspace.text("report out").starts_with("This folder is incomplete"));
    }
}

#[test]
fn an_interrupted_extension_leaves_no_summary_or_report_of_fewer_games() {
    let workspace = Workspace::new();
    workspace.text("run tic-tac-toe --games 1000 --out out");
    let parts = || workspace.path("out/games").read_dir().unwrap().count();
    let before = parts();
    let run = Running::start(&workspace, "run tic-tac-toe --games 1e11 --out out");
    await_that(|| parts() > before);
    assert_eq!(run.signal("INT").status, Some(130));
    for name in ["summary.json", "summary.csv", "matchups.parquet", "report.html", "report.md"] {
        assert!(!workspace.path("out").join(name).exists(), "{name}");
    }

    let said = workspace.exits(2, "run tic-tac-toe --games 2000 --out out").stderr.replace(',', "");
    assert!(said.contains(&format!("stored {} games", stored_games(&workspace))), "{said}");
}

#[test]
fn a_signal_does_not_hide_that_the_games_could_not_be_stored() {
    let workspace = Workspace::new();
    let run = Running::start(&workspace, "run mill --games 1e11 --out out");
    await_a_part(&workspace);
    std::fs::rename(workspace.path("out/games"), workspace.path("moved")).unwrap();
    workspace.write("out/games", "a file in the folder's place");
    let ran = run.signal("INT");
    assert!(ran.status == Some(3) && !ran.stderr.contains("are kept"), "{ran:?}");
}

#[test]
fn slow_bots_store_their_games_as_they_go() {
    let workspace = Workspace::new();
    let line = "run checkers --bot mcts:300 --no-report --threads 2";
    let run = Running::start(&workspace, &format!("{line} --games 100000 --out out"));
    await_a_part(&workspace);
    run.signal("KILL");

    // The stored games need not be the first ones without a gap, so ask for somewhat more.
    let games = 2 * stored_games(&workspace) + 20;
    let resumed = workspace.exits(0, &format!("{line} --games {games} --out out --json"));
    assert!(resumed.stderr.contains("already holds"));
    let unbroken = workspace.json(&format!("{line} --games {games} --out unbroken"));
    assert_eq!(digests(&serde_json::from_str(&resumed.stdout).unwrap()), digests(&unbroken));
}

#[test]
fn two_runs_cannot_write_one_folder() {
    let workspace = Workspace::new();
    let line = "run tic-tac-toe --games 1e11 --threads 1 --out out";
    let _first = Running::start(&workspace, line);
    await_a_part(&workspace);
    for second in [line, &format!("{line} --overwrite"), "report out"] {
        workspace.refuses(3, second, &["in use by another run"]);
    }
}

#[test]
fn a_write_that_fails_is_reported_and_the_same_command_resumes() {
    let workspace = Workspace::new();
    let line = |games| format!("run nim --games {games} --no-report --out out");
    workspace.text(&line(1000));

    // A limit on the size of files fails a write part way, just as a full disk does.
    let script = format!("ulimit -f 100 && exec \"$0\" {}", line(2_000_000));
    let mut limited = Command::new("sh");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_ludometer")]).current_dir(workspace.path(""));
    let ran = Ran::from(limited.output().unwrap());
    assert_eq!(ran.status, Some(3), "{ran:?}");
    assert!(ran.stderr.contains("make room"), "{}", ran.stderr);
    assert!(stored_games(&workspace) >= 1000);

    let unbroken = workspace.json("run nim --games 2M --no-report");
    assert_eq!(digests(&workspace.json(&line(2_000_000))), digests(&unbroken));
}
