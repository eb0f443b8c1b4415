//! The manual says what the product does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Ran, Workspace, repository};

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// What a reader does with a fenced block: run it, save it under the name that it gives, or neither.
fn as_commands(block: &str) -> Option<String> {
    let (kind, text) = block.split_once('\n')?;
    match kind.split_once(" file=") {
        Some((_, name)) => Some(format!("cat > {name} <<'END'\n{text}END\n")),
        None => (kind == "sh").then(|| text.to_owned()),
    }
}

#[test]
fn the_page_of_titles_is_made_from_the_code() {
    let page = fs::read_to_string(repository().join("docs/titles.md")).unwrap();
    let remedy = "run `cargo run --release -- titles --markdown > docs/titles.md`";
    assert!(page == Workspace::new().text("titles --markdown"), "{remedy}");
}

#[test]
fn every_command_and_flag_is_in_the_manual() {
    let (workspace, page) =
        (Workspace::new(), fs::read_to_string(repository().join("docs/commands.md")).unwrap());
    let help = workspace.text("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"run"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        assert!(page.contains(&format!("`{command}")), "{command}");
        let help = workspace.text(&format!("{command} -h"));
        let flags = help.lines().filter_map(|line| line.trim_start().strip_prefix("--"));
        for flag in flags.filter_map(|rest| rest.split_whitespace().next()) {
            assert!(page.contains(&format!("--{flag}")), "{command} --{flag}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for page in ["", "docs", "docs/guides", "results"].into_iter().flat_map(pages_in) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}

#[test]
#[cfg(unix)]
fn the_commands_in_the_guides_run() {
    let guides = pages_in("docs/guides");
    assert_eq!(guides.len(), 5);
    let program = Path::new(env!("CARGO_BIN_EXE_ludometer"));
    let path =
        format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    for guide in guides {
        let text = fs::read_to_string(&guide).unwrap();
        let script: String = text.split("```").skip(1).step_by(2).filter_map(as_commands).collect();
        assert!(script.contains("ludometer "), "{} has no commands", guide.display());

        let workspace = Workspace::new();
        workspace.copy_in("examples", "examples");
        let mut shell = Command::new("sh");
        shell.args(["-exc", &script]).env("PATH", &path).current_dir(workspace.path(""));
        let ran = Ran::from(shell.output().unwrap());
        assert_eq!(ran.status, Some(0), "{}\n{}", guide.display(), ran.stderr);
    }
}

#[test]
fn the_published_standard_study_is_the_built_in_one() {
    let workspace = Workspace::new();
    workspace.write("study.toml", include_str!("../../results/standard.toml"));
    let plan = |flags: &str| {
        let plan = workspace.json(&format!("run {flags} --games 1 --dry-run"));
        ["out", "seed", "matchups"].map(|field| plan[field].clone())
    };
    assert_eq!(plan("--study study.toml"), plan(""));
}
