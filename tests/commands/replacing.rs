//! The files that a command is told to write are replaced whole, or not at all.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::{Ran, Workspace};

/// Each command, with the file that it writes.
const WRITERS: [(&str, &str); 6] = [
    ("check c.toml --bless", "c.baseline"),
    ("check c.toml --markdown c.md", "c.md"),
    ("check c.toml --junit c.xml", "c.xml"),
    ("replay nim --html game.html", "game.html"),
    ("replay nim --steps steps.parquet", "steps.parquet"),
    ("run nim --save-plan plan.json", "plan.json"),
];

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("c.toml", "variant = 'nim'\ngames = 20");
    workspace
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let workspace = workspace();
    for (line, file) in WRITERS {
        workspace.text(line);
        let before = workspace.files("");
        let mut limited = Command::new("sh");
        limited.args(["-c", &format!("ulimit -f 0; exec \"$0\" {line}")]);
        limited.arg(env!("CARGO_BIN_EXE_ludometer")).current_dir(workspace.path(""));
        let ran = Ran::from(limited.output().unwrap());
        assert_eq!(ran.status, Some(3), "{line}: {ran:?}");
        assert!(ran.stderr.contains(&format!("cannot write {file}")), "{line}: {ran:?}");
        assert_eq!(workspace.files(""), before, "{line}");
    }
}

#[test]
fn links_and_permissions_are_kept() {
    let workspace = workspace();
    let mode = |name: &str| workspace.path(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::create_dir(workspace.path("real")).unwrap();
    for (line, file) in WRITERS {
        let real = format!("real/{file}");
        symlink(&real, workspace.path(file)).unwrap();
        workspace.text(line);
        assert_eq!(mode(&real), mode("c.toml"), "{line}");

        workspace.write(&real, "");
        fs::set_permissions(workspace.path(&real), Permissions::from_mode(0o640)).unwrap();
        workspace.text(line);
        assert!(workspace.path(file).is_symlink(), "{line}");
        assert!(workspace.path(&real).metadata().unwrap().len() > 0, "{line}");
        assert_eq!(mode(&real), 0o640, "{line}");
    }
    workspace.text("run nim --games 20 --no-report --out out");
    assert_eq!(mode("out/manifest.json"), mode("c.toml"));
}

#[test]
fn standard_output_is_added_to() {
    let workspace = workspace();
    workspace.text("check c.toml --bless");
    let line = "check c.toml --junit /dev/stdout";
    let piped = workspace.text(line);
    assert!(piped.starts_with("<?xml"), "{piped}");

    workspace.write("log", "earlier\n");
    let log = File::options().append(true).open(workspace.path("log")).unwrap();
    assert!(workspace.command(line).stdout(log).status().unwrap().success());
    assert_eq!(workspace.read("log"), format!("earlier\n{piped}"));
}
