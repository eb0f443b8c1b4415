//! `--markdown` and `--junit`.

use super::{blessed, edit};

const FILE: &str = r#"
games = 50
[[matchup]]
variant = "tic-tac-toe"
[[matchup]]
name = "<b>@team</b> | [x](y) & \u001b"
variant = "nim"
[[matchup]]
variant = "take-away"
bots = "greedy:noise=0.9"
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
        "**The check failed: games changed in 2 of 3 matchups (1 without a tolerance).**",
        r"## &lt;b\>\@team&lt;/b\> \| \[x\](y) &amp; \\u{1b}: fail",
        "```sh\nludometer replay nim:piles=9+9 ",
        r"| first\_move\_advantage (% points) | inconclusive |",
        "| 0 % points (-34 to +34) | ±0.5 % points |",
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

/// The attributes are those that `junit-10.xsd`, in Jenkins's xUnit plugin, allows.
#[test]
fn jenkins_can_read_the_xml() {
    let workspace = blessed("variant = 'nim'\ngames = 10");
    workspace.text("check gate.toml --junit out.xml");
    let junit = workspace.read("out.xml");
    let attributes = |tag: &str| {
        let inside = junit.split_once(&format!("<{tag} ")).unwrap().1.split_once('>').unwrap().0;
        let names = inside.split('"').step_by(2).filter_map(|it| it.trim().strip_suffix('='));
        names.collect::<Vec<_>>()
    };
    assert_eq!(attributes("testsuites"), ["name", "tests", "failures", "errors"]);
    assert_eq!(attributes("testsuite"), ["name", "tests", "skipped", "errors", "failures"]);
    assert_eq!(attributes("testcase"), ["name", "classname"]);
    // All before the last dot is taken for a package.
    assert!(junit.contains(r#"classname="ludometer.gate_toml""#), "{junit}");
}

#[test]
fn a_path_that_will_not_do_is_refused_before_play() {
    let workspace = blessed("variant = 'nim'\ngames = 10\ntolerance.mean_turns = 1");
    workspace.write("folder/kept.md", "kept");
    std::fs::hard_link(workspace.path("gate.toml"), workspace.path("link.md")).unwrap();
    let files = workspace.files("");
    let refuses = |status, flags: &str, words| {
        workspace.refuses(status, &format!("check gate.toml --games 1e12 {flags}"), &[words]);
    };
    refuses(3, "--markdown folder/kept.md --junit nowhere/out.xml", "cannot write nowhere/out.xml");
    refuses(3, "--markdown new.md --junit folder", "cannot write folder");
    refuses(2, "--markdown gate.toml", "a file of its own");
    refuses(2, "--markdown link.md", "a file of its own");
    refuses(2, "--junit folder/../gate.baseline", "a file of its own");
    refuses(2, "--markdown out --junit ./out", "a file of its own");
    assert_eq!(workspace.files(""), files);
}

#[test]
fn both_are_written_when_no_verdict_can_be_given() {
    let workspace = blessed("variant = 'nim'\ngames = 10");
    let line = "check gate.toml --markdown out.md --junit out.xml";
    let says = |status, flags: &str, words: &str| {
        workspace.exits(status, &format!("{line} {flags}"));
        let (markdown, junit) = (workspace.read("out.md"), workspace.read("out.xml"));
        assert!(markdown.contains(words) && junit.contains(words), "{markdown}{junit}");
        assert!(junit.contains(r#"errors="1""#), "{junit}");
    };
    workspace.text(line);
    says(2, "--seed 2", "is stale");
    workspace.write("gate.baseline", "nonsense");
    says(3, "", "is damaged");
    workspace.write("gate.toml", "variant = 'nimm'");
    says(2, "", "unknown title");
}

#[test]
fn a_summary_fits_a_comment_however_large_the_boards_and_names() {
    let jumps = |step: u32| {
        (1..2000).map(|it| format!("{}-{}", 4 * it, 4 * it + step)).collect::<Vec<_>>().join("+")
    };
    let file = |step| {
        let entry = |number| format!("[[matchup]]\nname = '{number}{}'\n", "<|>".repeat(300));
        let variant = format!("variant = 'snakes:players=8,squares=9000,jumps={}'", jumps(step));
        let rest = "games = 2\nmax_turns = 1e5\nbots = 'greedy'\ntolerance = { scores = 0.001, mean_turns = 0, imbalance = 0 }";
        format!("{variant}\n{rest}\n{}", (0..30).map(entry).collect::<String>())
    };
    let workspace = blessed(&file(1));
    workspace.write("gate.toml", file(3));
    let ran = workspace.run("check gate.toml --markdown out.md");
    for text in [ran.stdout, workspace.read("out.md")] {
        assert!(text.len() < 20_000, "{}", text.len());
        assert!(text.contains("jump 4: 5 → 7") && text.contains("There is no room for"), "{text}");
    }
}
