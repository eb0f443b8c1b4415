//! Runs the real binary in a scratch folder, as a user would.

// Each test program uses only some of this.
#![allow(dead_code, clippy::unwrap_used)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty working folder, removed when dropped.
pub(crate) struct Workspace {
    folder: TempDir,
    program: PathBuf,
}

/// What a command left behind.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Workspace {
    pub(crate) fn new() -> Self {
        Self::with_program(env!("CARGO_BIN_EXE_ludometer"))
    }

    pub(crate) fn with_program(program: impl Into<PathBuf>) -> Self {
        Self { folder: TempDir::new().unwrap(), program: program.into() }
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file under `name` with its bytes, by its path from there.
    pub(crate) fn files(&self, name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        files_under(&self.path(name))
    }

    /// Copies a folder of the repository to `name`.
    pub(crate) fn copy_in(&self, source: &str, name: &str) {
        for (path, bytes) in files_under(&repository().join(source)) {
            self.write(Path::new(name).join(path).to_str().unwrap(), bytes);
        }
    }

    /// The program with the arguments in `line`, which is split as a shell would.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(shlex::split(line).unwrap()).current_dir(self.folder.path());
        // What the program prints must not depend on who runs the tests.
        command.env_remove("RUST_BACKTRACE").env_remove("COLUMNS");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs a command that must end with `status`.
    #[track_caller]
    pub(crate) fn exits(&self, status: i32, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(status), "{line}\n{}{}", ran.stdout, ran.stderr);
        ran
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn text(&self, line: &str) -> String {
        self.exits(0, line).stdout
    }

    /// The document of a command that must succeed, to which `--json` is added.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Runs a command that must fail with `status`, print no result, and say each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, status: i32, line: &str, words: &[&str]) {
        let Ran { stdout, stderr, .. } = self.exits(status, line);
        assert_eq!(stdout, "", "{line}");
        for word in words {
            assert!(stderr.contains(word), "{line}\nshould say {word:?}, but says: {stderr}");
        }
    }
}

/// The root of the repository.
pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Builds the example called `name`, which `cargo test` may not have, and gives its path.
pub(crate) fn build_example(name: &str) -> String {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let mut cargo = Command::new(env!("CARGO"));
    // Build scripts watch these, which Cargo set for this test. Passed on, they rebuild all of Polars.
    for (variable, _) in std::env::vars_os() {
        let begins = |prefix| variable.to_string_lossy().starts_with(prefix);
        if ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"].into_iter().any(begins) {
            cargo.env_remove(&variable);
        }
    }
    cargo.args(["build", "--example", name, "--message-format", "json", "--profile", profile]);
    let built = Ran::from(cargo.current_dir(repository()).output().unwrap());
    assert_eq!(built.status, Some(0), "{}", built.stderr);
    let mut messages = built.stdout.lines().map(|line| line.parse::<Value>().unwrap());
    let example = messages.find(|message| message["target"]["name"] == name).unwrap();
    example["executable"].as_str().unwrap().to_owned()
}

/// Each matchup's digest in a summary.
pub(crate) fn digests(summary: &Value) -> Vec<String> {
    let matchups = summary["matchups"].as_array().unwrap().iter();
    matchups.map(|matchup| matchup["digest"].as_str().unwrap().to_owned()).collect()
}

fn files_under(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).unwrap());
            }
        }
    }
    files
}
