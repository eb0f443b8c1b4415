//! The page that a designer hands to a publisher.

use super::{AWKWARD, Report, WHOLE, browser};
use crate::support::Workspace;

const STUDY: &str = r#"
name = "Race to the Top"
[[matchup]]
variant = "snakes-and-ladders:six_again=true"
vary = ["players=1..8"]
games = 300
require = ["mean_rounds<=20", "draw_rate<0.5", "turns_p95<=9000", "turns_p90<=9000",
           "turns_p99<=9000", "rounds_p95<=9000", "rounds_p90<=9000"]
"#;

#[test]
fn it_has_the_name_the_board_the_shares_and_the_targets_and_prints_on_one_sheet() {
    let report = Report::play(STUDY, "run --study study.toml").1;
    assert!(report.text("report.md").starts_with("# Race to the Top\n"));
    report.assert_says(
        "At a glance",
        &[
            "charts/board.svg",
            "| Seat 8 | Rounds |",
            "| 1 player |  |  |  |  |  |  |  |  | ",
            "| 8 players |",
            "| Mean length in rounds at most 20 | **Missed**: 1 player",
            "| Draw rate below 50% | Met | 0% |",
            "Left out: 1 more target",
        ],
    );
    assert!(!report.section("At a glance").contains("six_again"));

    let Some(chromium) = browser::find() else { return };
    let html = report.text("report.html");
    let (first, _) = html.split_once("</section>").unwrap();
    assert_eq!(browser::sheets(&chromium, &format!("{first}</section>")), 1);
    assert_eq!(browser::sheets(&chromium, &format!("{first}</section>More")), 2);
    assert_eq!(browser::faults(&chromium, html), [""; 0]);
}

#[test]
fn its_figures_are_exact_or_else_those_of_the_summary() {
    let (workspace, report) =
        Report::play("", "run tic-tac-toe --bot greedy:noise=0.5 --games 50000");
    let summary: serde_json::Value =
        serde_json::from_str(&workspace.read("out/summary.json")).unwrap();
    let figure = |path: &str| {
        summary.pointer(&format!("/matchups/0/{path}/estimate")).unwrap().as_f64().unwrap()
    };
    let [first, second] = ["scores/0", "scores/1"].map(|path| 100.0 * figure(path));
    let row = format!("| 2 players | {first:.1}% | {second:.1}% | {:.1} |", figure("mean_rounds"));
    report.assert_says("At a glance", &[&row, "known to within"]);
    // Under random play, seat 1 wins 737 in 1,260 games, and 160 are drawn.
    Report::of("run tic-tac-toe --games 50")
        .assert_says("At a glance", &["| 64.8% | 35.2% |", "are exact."]);
}

#[test]
fn a_name_stays_text_and_changes_no_game() {
    let (workspace, report) = Report::play("", &format!("run mill --games 9 --name '{AWKWARD}'"));
    assert!(report.text("report.html").contains("<h1>=&lt;script&gt;alert(1)"));
    workspace.text("run mill --games 9 --name Morris --out out");
    assert!(workspace.read("out/report.md").starts_with("# Morris\n"));
    Workspace::new().refuses(2, "run mill --name ' '", &["the name is empty"]);
}

#[test]
fn a_study_of_several_titles_has_none() {
    assert!(!WHOLE.text("report.md").contains("At a glance"));
}

#[test]
fn a_grid_of_player_counts_shows_its_first_cell_on_the_board() {
    let text = Report::of("run snakes-and-ladders --vary players=2..3 --games 50 --tallies")
        .text("report.md")
        .to_owned();
    for words in [
        "Tallies with `players=2`",
        "Where things happen with `players=2`",
        "charts/jumps-taken",
        "What each jump does with `players=2`",
    ] {
        assert!(text.contains(words), "{words}");
    }
}

#[test]
fn a_rule_files_places_stand_for_its_board() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games/goose.py");
    Report::of(&format!("run {file} --games 20"))
        .assert_says("At a glance", &["![The board](charts/board.svg)"]);
}

#[test]
fn a_check_takes_a_name_too() {
    let study = "[[matchup]]\nvariant = 'mill'\ngames = 50\nrequire = ['mean_turns>1']";
    let report = Report::play(study, "check study.toml --name Morris").1;
    assert!(report.text("report.md").starts_with("# Morris\n"));
}

/// The report of `line`, beside a `game.py` with this `top` and this `turn`.
fn of_game(top: &str, turn: &str, line: &str) -> (Workspace, Report) {
    let workspace = Workspace::new();
    let game = format!(
        "{top}\nfrom ludometer.rules import *\nclass Mine(Game):\n    def turn(self, seat):{turn}"
    );
    workspace.write("game.py", game);
    workspace.text(&format!("{line} --out out"));
    let report = Report::read(&workspace, "out");
    (workspace, report)
}

#[test]
fn faults_come_in_order_of_size_and_the_command_for_skilled_bots_runs() {
    let summary = "A duel in which the card that was dealt counts for much, and the seat for a little, while the choice counts for nothing.";
    let turn = "
        cards = [roll(3), roll(3)]
        for holder in (0, 1):
            tally('card', seat=holder, item=['pin', 'club', 'axe'][cards[holder] - 1])
        choose('ab')
        win(0 if roll(20) <= 11 + 4 * (cards[0] - cards[1]) else 1)";
    let (workspace, report) = of_game(&format!("'{summary}'"), turn, "run game.py --games 9000");
    let page = report.section("At a glance");
    let places = [
        summary,
        "played by `random`",
        "### What is wrong",
        "axe looks too strong, and pin looks too weak",
        "**The seats are uneven.** Seat 1 scores 5",
        "### What is fine",
        "Every game lasts 1 round.",
        "\nludometer run game.py --bot expert:200\n",
    ];
    let places = places.map(|words| page.find(words).unwrap_or_else(|| panic!("{words}: {page}")));
    assert!(places.is_sorted(), "{page}");
    workspace.text("run game.py --bot expert:200 --dry-run");
    assert!(!report.text("report.md").contains("charts/length"));
}

#[test]
fn few_games_settle_nothing_and_a_game_of_luck_needs_no_other_bots() {
    let report = Report::of("run going-to-boston --games 30 --vary dice=5,6 --max-turns 500");
    report.assert_says("At a glance", &["### Not settled", "The players have no choices"]);
    assert!(!report.section("At a glance").contains("expert"));
    Report::of("run mill --games 200 --max-turns 100")
        .assert_says("At a glance", &["### What is wrong\n\n- **Some games do not end.**"]);
}

#[test]
fn it_says_whether_skill_counts_only_where_that_was_measured() {
    let bots = "tic-tac-toe --bot random --bot perfect --games 200";
    let words = "**Skill counts.** `perfect` does better than `random`";
    Report::of(&format!("run {bots} --rotate")).assert_says("At a glance", &[words]);
    Report::of(&format!("ladder {bots}"))
        .assert_says("At a glance", &[words, "**Draws are common.**"]);
    let unrotated = Report::of(&format!("run {bots}"));
    unrotated.assert_says("At a glance", &["The seats cannot be judged"]);
    assert!(!unrotated.section("At a glance").contains("Skill counts"));
}

#[test]
fn a_mirror_match_is_not_the_fairest_cell() {
    let top = "from ludometer.rules import option\nNAMES = ['elf', 'orc', 'troll']\n\
               left = option('elf', 'Seat 1', NAMES)\nright = option('elf', 'Seat 2', NAMES)\n\
               POWER = {'elf': 0, 'orc': 1, 'troll': 4}";
    let turn = " win(0 if roll(10) <= 5 + POWER[left] - POWER[right] else 1)";
    let report = of_game(top, turn, "sweep game.py --vary left --vary right --games 400").1;
    let findings = report.section("Findings");
    let cell = findings.split_once("Apart from mirror matches, the seats come nearest to even at");
    let cell = cell.unwrap_or_else(|| panic!("{findings}")).1;
    assert!(
        [" `left=elf,right=orc`", " `left=orc,right=elf`"].iter().any(|it| cell.starts_with(it)),
        "{cell}"
    );
    assert!(!findings.contains("- The bots are"));
}

#[test]
fn a_game_that_is_never_lost_may_be_too_easy() {
    of_game("players = 1", " choose('ab'); win()", "run game.py --games 200")
        .1
        .assert_says("At a glance", &["### Not settled\n\n- **No game was lost.**"]);
}
