//! House rules, and the bots that a title names for itself, through the commands that store them.

use ludometer::conformance::check_title;
use ludometer::options::Options;
use ludometer::{Error, Host, Registry, Spec, Title};
use serde_json::json;

use crate::support::{Workspace, digests};

const DUEL: &str = "ludo:modern,players=2 --bot aggressive --bot defensive:noise=0.1";

#[test]
fn a_folder_of_strategies_resumes_merges_reports_and_replays() {
    let workspace = Workspace::new();
    let run = |flags| workspace.json(&format!("run {DUEL} --rotate --no-report {flags}"));
    let whole = run("--games 60 --out whole");
    assert_eq!(whole["matchups"][1]["bots"], json!(["defensive:noise=0.1", "aggressive"]));

    run("--games 20 --out grown");
    assert_eq!(digests(&run("--games 60 --tallies --out grown")), digests(&whole));
    run("--games 60 --shard 1/2 --out a");
    run("--games 60 --shard 2/2 --out b");
    assert_eq!(digests(&workspace.json("merge a b --out joined")), digests(&whole));
    assert_eq!(digests(&workspace.json("report joined")), digests(&whole));
    assert!(workspace.read("joined/report.md").contains("defensive:noise=0.1"));

    let replayed = |subject| workspace.json(&format!("replay {subject} --game 7"))["games"].clone();
    assert_eq!(replayed("joined --matchup 0"), replayed(DUEL));
    assert_ne!(replayed(DUEL), replayed("ludo:modern,players=2"));
}

#[test]
fn a_stored_strategy_that_the_title_lacks_is_not_played() {
    let workspace = Workspace::new();
    workspace.text("run ludo:modern --bot leader --games 5 --save-plan plan.json");
    workspace.write("plan.json", workspace.read("plan.json").replace("leader", "gone"));
    workspace.refuses(2, "play plan.json --out a", &["unknown strategy `gone`"]);
    workspace.refuses(2, "run nim --bot leader", &["`leader`"]);
    workspace.refuses(2, "run ludo --bot agressive", &["did you mean `aggressive`"]);
}

#[test]
fn strategies_play_in_studies_baselines_and_ladders() {
    let workspace = Workspace::new();
    let check = |bot| format!("variant = 'ludo:modern'\ngames = 20\nbots = [\n'{bot}']\n");
    workspace.write("check.toml", check("leader"));
    workspace.text("check check.toml --bless");
    workspace.text("check check.toml");
    workspace.write("check.toml", check("defensive"));
    workspace.exits(1, "check check.toml");
    workspace.write("check.toml", check("leeder"));
    workspace.refuses(2, "check check.toml", &["line 4", "did you mean `leader`"]);

    let line = "ladder ludo:modern,players=2 --bot random --bot aggressive --games 500 --out steps";
    let ladder = workspace.json(&format!("{line} --no-report"));
    assert_eq!(workspace.json("report steps"), ladder);
    let duel = ladder["pooled"].as_array().unwrap().last().unwrap();
    assert_eq!(duel["bots"][1]["bot"], "aggressive");
    assert!(duel["bots"][1]["score"]["low"].as_f64().unwrap() > 0.5, "{duel}");
}

#[test]
fn a_title_lists_its_strategies() {
    let workspace = Workspace::new();
    let strategies = &workspace.json("titles ludo")["titles"][0]["strategies"];
    assert_eq!(*strategies, json!(["leader", "aggressive", "defensive"]));
    assert!(workspace.text("titles ludo").contains("`leader` moves the pawn"));
}

#[test]
fn the_goose_board_is_solved_drawn_counted_and_told() {
    let workspace = Workspace::new();
    workspace.copy_in("examples/boards", "boards");
    let goose = "snakes:board=boards/goose.toml";
    let summary = workspace.json(&format!("run {goose} --games 20k --tallies --out a"));
    let figures = &summary["matchups"][0];
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let error =
        number(&figures["mean_turns"]["estimate"]) - number(&figures["exact"]["mean_turns"]);
    assert!(error.abs() < 4.0 * number(&figures["turns"]["sd"]) / 20_000f64.sqrt(), "{figures}");
    assert!(number(&figures["tallies"]["missed_turns"]["mean"]["low"]) > 1.0);
    assert_eq!(summary["warnings"], json!([]));
    let report = workspace.read("a/report.md");
    assert!(report.contains("58 back to 0"));

    let told = workspace.text(&format!("replay {goose} --game 0..9"));
    assert!(told.contains(". seat 1: misses a turn on 31\n"), "{told}");
}

#[test]
fn lists_of_squares_are_varied_tuned_and_stored() {
    let workspace = Workspace::new();
    let grid = "--vary miss=none,19-1..2 --vary again=none,5+7 --metric tally.missed_turns";
    let swept = workspace.json(&format!("sweep snakes {grid} --games 100 --no-report --out a"));
    assert_eq!(swept["matchups"][5]["variant"], "snakes-and-ladders:again=5+7,miss=19-2");
    assert_eq!(digests(&workspace.json("report a")), digests(&swept));

    let line =
        "tune snakes:jumps=none,finish=any,dice=2 --vary starts=0+0..8 --games 2k --no-report";
    assert!(workspace.json(line)["variant"].as_str().unwrap().ends_with("starts=0+4"));
}

#[test]
fn a_square_where_a_counter_is_stuck_is_named() {
    let workspace = Workspace::new();
    for line in ["solve snakes:dice=2", "sweep snakes --vary dice=1,2 --games 20 --no-report"] {
        let warnings = workspace.exits(0, line).stderr;
        assert!(warnings.contains("stuck for good on square 99"), "{line}: {warnings}");
    }
}

/// Strategies for a game that rates no move, and what the conformance suite must say of them.
const FLAWS: [(&[&str], &str); 4] = [
    (&["bold"], "gives no rating"),
    (&["bold", "Bold"], "two strategies are called"),
    (&["random"], "does not read back"),
    (&["hold:20"], "does not read back"),
];

struct Flawed<const FLAW: usize>;

impl<const FLAW: usize> Title for Flawed<FLAW> {
    fn spec() -> Spec {
        FLAWS[FLAW]
            .0
            .iter()
            .fold(crate::pig::Pig::spec(), |spec, name| spec.strategy(name, "plays"))
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        crate::pig::Pig::build(options, host)
    }
}

#[test]
fn conformance_checks_a_title_s_strategies() {
    let with = [
        Registry::with::<Flawed<0>>,
        Registry::with::<Flawed<1>>,
        Registry::with::<Flawed<2>>,
        Registry::with::<Flawed<3>>,
    ];
    for (with, (_, words)) in with.into_iter().zip(FLAWS) {
        let fault = check_title(&with(Registry::standard()), "pig").unwrap_err();
        assert!(fault.to_string().contains(words), "{fault}");
    }
}
