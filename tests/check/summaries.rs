//! `--markdown` and `--junit`.

use crate::{blessed, edit};

const FILE: &str = r#"
games = 50
[[matchup]]
variant = "tic-tac-toe"
[[matchup]]
name = "<b>@team</b> | [x](y) & \u001b"
variant = "nim"
[[matchup]]
variant = "take-away"
tolerance = { first_move_advantage = 0.001 }
"#;

#[test]
fn both_tell_the_verdict_in_the_same_bytes_each_time_and_keep_names_as_text() {
    let workspace = blessed(FILE);
    edit(&workspace, "gate.toml", "\"nim\"", "\"nim:piles=9+9\"");
    edit(&workspace, "gate.toml", "\"take-away\"", "\"take-away:last=loses,matches=99\"");
    let line = "check gate.toml --markdown out.md --junit out.xml --confidence 0.999999";
    workspace.exits(1, line);
    let (markdown, junit) = (workspace.read("out.md"), workspace.read("out.xml"));
    for words in [
        "**The check failed: games changed in 1 of 3 matchups.**",
        r"## &lt;b\>\@team&lt;/b\> \| \[x\](y) &amp; \\u{1b}: fail",
        "```sh\nludometer replay nim:piles=9+9 ",
        r"| first\_move\_advantage | inconclusive |",
    ] {
        assert!(markdown.contains(words), "{words}\n{markdown}");
    }
    for words in [r#"tests="3""#, r#"failures="1""#, r#"errors="1""#, "&lt;b&gt;@team", "--game 0"]
    {
        assert!(junit.contains(words), "{words}\n{junit}");
    }
    workspace.exits(1, &format!("{line} --threads 3"));
    assert_eq!((workspace.read("out.md"), workspace.read("out.xml")), (markdown, junit));
}

#[test]
fn a_path_that_will_not_do_is_refused_before_play() {
    let workspace = blessed("variant = 'nim'\ngames = 10\ntolerance.mean_turns = 1");
    workspace.write("folder/kept.md", "kept");
    let files = workspace.files("");
    let refuses = |status, flags: &str, words| {
        workspace.refuses(status, &format!("check gate.toml --games 1e12 {flags}"), &[words]);
    };
    refuses(3, "--markdown folder/kept.md --junit nowhere/out.xml", "cannot write nowhere/out.xml");
    refuses(3, "--markdown new.md --junit folder", "cannot write folder");
    refuses(2, "--markdown gate.toml", "a file of its own");
    refuses(2, "--junit folder/../gate.baseline", "a file of its own");
    refuses(2, "--markdown out --junit ./out", "a file of its own");
    assert_eq!(workspace.files(""), files);
}
