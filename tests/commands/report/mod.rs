//! The report, as the real binary writes it and a real browser shows it.

mod boards;
mod browser;
mod endings;
mod first_page;
mod replay_page;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use std::sync::LazyLock;

use crate::support::Workspace;

const AWKWARD: &str = "=<script>alert(1)</script> a|b `c` Шашки";

/// Every kind of section, at a small size.
const STUDY: &str = r#"
games = 400
[[matchup]]
variant = "tic-tac-toe"
[[matchup]]
variant = "ludo"
[[matchup]]
name = "=<script>alert(1)</script> a|b `c` Шашки"
variant = "pong-hau-ki:lines=тл-бл-бр-тр+тл-ц-бр+тр-ц-бл,start=тл-тр+бл-бр,centre=ц"
max_turns = 9
[[matchup]]
variant = "tic-tac-toe"
after = "b2"
bots = ["greedy", "random"]
rotate = true
[[matchup]]
variant = "nim:normal"
bots = ["perfect:noise=0.1"]
vary = ["piles=1..3+1..3+1..3"]
[[matchup]]
variant = "nim"
bots = ["perfect"]
vary = ["bot.noise=0..1:0.25"]
[[matchup]]
variant = "take-away"
bots = ["perfect:noise=0.1"]
vary = ["matches=1..12"]
[[matchup]]
variant = "snakes-and-ladders"
vary = ["head_start=0..2", "players=2..3"]
"#;

/// The files of a report, by their paths in its folder.
#[derive(PartialEq)]
struct Report(BTreeMap<PathBuf, Vec<u8>>);

impl Report {
    /// Runs `line` beside a `study.toml`, with its results in `out`.
    fn play(study: &str, line: &str) -> (Workspace, Self) {
        let workspace = Workspace::new();
        workspace.write("study.toml", study);
        workspace.text(&format!("{line} --out out"));
        let report = Self::read(&workspace, "out");
        (workspace, report)
    }

    fn of(line: &str) -> Self {
        Self::play("", line).1
    }

    fn read(workspace: &Workspace, folder: &str) -> Self {
        let mut files = workspace.files(folder);
        files.retain(|path, _| path.starts_with("charts") || path.file_stem().unwrap() == "report");
        Self(files)
    }

    fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.0[Path::new(path)]).unwrap()
    }

    /// Each chart's file of one kind.
    fn charts(&self, extension: &str) -> impl Iterator<Item = &str> {
        let files = self.0.iter().filter(move |(path, _)| path.extension().unwrap() == extension);
        files.map(|(_, bytes)| str::from_utf8(bytes).unwrap())
    }

    /// What `report.md` has under a heading.
    fn section(&self, heading: &str) -> &str {
        let markdown = self.text("report.md");
        let (_, rest) = markdown.split_once(&format!("\n## {heading}\n\n")).expect(markdown);
        rest.split("\n## ").next().unwrap()
    }

    #[track_caller]
    fn assert_says(&self, heading: &str, phrases: &[&str]) {
        let section = self.section(heading);
        for phrase in phrases {
            assert!(section.contains(phrase), "no {phrase:?} in:\n{section}");
        }
    }
}

static WHOLE: LazyLock<Report> = LazyLock::new(|| Report::play(STUDY, "run --study study.toml").1);

#[test]
fn one_title_gets_its_verdict_first_and_exact_values_beside_the_estimates() {
    let report = Report::of("run tic-tac-toe --games 20000 --seed 7");
    assert!(
        report
            .section("Findings")
            .starts_with("- **Moving first is an advantage.** With `random` bots")
    );
    // Under random play, seat 1 wins 737 in 1,260 games, and 160 are drawn.
    report.assert_says("tic-tac-toe", &["| 64.841% |", "| 12.698% |", "| 7.626 |", "after `b2`"]);
    report.assert_says(
        "tic-tac-toe",
        &["Choices per turn", "first 1,000 games", "Rules and assumptions"],
    );
    report.assert_says("Method", &["run tic-tac-toe --games 20000 --seed 7", "| Seed | 7 |"]);
}

#[test]
fn a_study_gets_every_kind_of_section() {
    WHOLE.assert_says("Findings", &["Seat 1 is ahead", "went unfinished", "`ludo:classic`"]);
    WHOLE.assert_says("Overview", &["| ludo | `random` | 400 |", "`greedy` vs `random` | 800 |"]);
    WHOLE.assert_says("Nim win rates", &["from 6 lost starts", "lost just when its nim-sum is 0."]);
    WHOLE.assert_says("Nim win rates", &["wins 100% at noise 0,", "from 1 lost start."]);
    WHOLE.assert_says("Grid: snakes-and-ladders", &["over 6 cells", "worked out from the rules"]);
    assert!(WHOLE.text("report.md").contains("### Scores over all rotations"));
}

#[test]
fn every_chart_comes_as_svg_png_and_csv() {
    let links = WHOLE.text("report.md").split("](charts/").skip(1);
    let links: Vec<&str> = links.map(|rest| rest.split(')').next().unwrap()).collect();
    assert!(links.len() > 30);
    assert_eq!(links.len(), WHOLE.0.len() - 2);
    for link in links {
        let bytes = &WHOLE.0[&Path::new("charts").join(link)];
        assert_eq!(bytes.starts_with(b"<svg"), link.ends_with(".svg"), "{link}");
        assert_eq!(bytes.starts_with(b"\x89PNG"), link.ends_with(".png"), "{link}");
    }
}

#[test]
fn each_replay_command_plays_the_game_that_it_names() {
    let lines: Vec<&str> = WHOLE.text("report.md").lines().collect();
    let examples = lines.windows(4).filter(|it| it[3].starts_with("ludometer replay"));
    let examples: Vec<_> = examples.map(|it| (it[0], &it[3]["ludometer ".len()..])).collect();
    assert!(
        examples.len() > 10 && examples.iter().any(|(claim, _)| claim.contains("unfinished after"))
    );
    for (claim, line) in examples {
        let json = Workspace::new().json(line);
        let game = &json["games"][0];
        let end = match game["end"].as_str().unwrap() {
            "win" => format!("seat {} wins", game["winner"]),
            "draw" => "a draw".to_owned(),
            _ => "unfinished".to_owned(),
        };
        assert!(claim.contains(&format!("{end} after {} turn", game["turns"])), "{claim}: {game}");
    }
}

#[test]
fn users_text_stays_text() {
    assert!(!WHOLE.text("report.md").contains("<script"));
    assert!(
        WHOLE
            .text("report.md")
            .contains(r"| =&lt;script\>alert(1)&lt;/script\> a\|b \`c\` Шашки |")
    );
    for page in WHOLE.charts("svg").chain([WHOLE.text("report.html")]) {
        assert!(!page.contains("<script"));
    }
    assert!(
        WHOLE.charts("svg").any(|svg| svg.contains("=&lt;script&gt;") && svg.contains("Шашки"))
    );
    assert!(WHOLE.charts("csv").any(|csv| csv.contains(&format!("\n'{AWKWARD},"))));
    assert!(WHOLE.charts("csv").all(|csv| !csv.contains("\n=") && !csv.contains(",=")));
}

#[test]
fn the_same_folder_gives_the_same_bytes() {
    let (workspace, first) = Report::play(STUDY, "run --study study.toml");
    fs::rename(workspace.path("out"), workspace.path("moved")).unwrap();
    fs::remove_file(workspace.path("moved/report.html")).unwrap();
    workspace.text("report moved");
    assert!(Report::read(&workspace, "moved") == first && first == *WHOLE);
}

#[test]
fn an_incomplete_folder_says_so_before_anything_else() {
    let report = Report::of("run tic-tac-toe --games 100 --shard 1/2");
    assert!(report.section("Findings").starts_with("> **Warning:** this folder is incomplete"));
}

#[test]
fn doubtful_figures_carry_their_warnings() {
    Report::of("run mill --games 10 --max-turns 3").assert_says("Findings", &["No game finished"]);
    // Of the games that end within five turns, seat 1 wins all.
    let cut_short = Report::of("run tic-tac-toe --games 500 --max-turns 5");
    cut_short.assert_says("Findings", &["Too many games went unfinished to say who is ahead"]);
    let different = Report::of("run tic-tac-toe --games 200 --bot greedy --bot random");
    different.assert_says("Findings", &["by skill or by seat", "--rotate"]);
    let certain = Report::of("run nim:normal,piles=3 --bot perfect --games 50");
    certain.assert_says("Findings", &["the same game", "all last 1 turn,"]);
}

#[test]
fn a_sweep_opens_with_its_answer() {
    let report = Report::of("sweep snakes-and-ladders --vary head_start=0,40 --games 2000");
    assert!(report.section("Findings").starts_with("- **First-move advantage** runs from -"));
    report.assert_says("Findings", &["nearest to even at `head_start=0`"]);
    let one_left = Report::of("sweep tic-tac-toe --vary line=3..5 --games 20");
    one_left.assert_says("tic-tac-toe, line=3", &["Skipped 2 cells with no valid game"]);
}

#[test]
fn a_fair_game_is_not_called_unfair_for_being_one_of_many() {
    // Random play is exactly even from every one of these starts, and they are too large to solve.
    let entry = |pile| format!("[[matchup]]\nvariant = \"nim:normal,piles={pile}+90+91+92+93\"\n");
    let study: String = (2..30).map(entry).collect();
    let report = Report::play(&study, "run --study study.toml --games 200 --confidence 0.8").1;
    report.assert_says("Findings", &["**No clear first-move advantage shows** in 28 of 28"]);
    assert!(report.text("report.md").contains("may well be chance"));
}

#[test]
fn ten_thousand_matchups_make_a_small_report() {
    let entry = |number| {
        format!(
            "[[matchup]]\nvariant = \"take-away:matches={}\"\nname = \"m{number}\"\n",
            2 + number % 9
        )
    };
    let study: String = (0..10_000).map(entry).collect();
    let list = Report::play(&study, "run --study study.toml --games 4").1;
    list.assert_says("Overview", &["Left out: 9,900 more rows; see summary.csv."]);
    let grid = Report::of("sweep nim --bot perfect:noise=0.1 --vary piles=1..100+1..100 --games 2");
    for report in [list, grid] {
        assert!(report.text("report.html").len() < 3_500_000);
        assert!(report.text("report.md").len() < 150_000);
        assert!(report.charts("csv").any(|csv| csv.lines().count() == 10_001));
    }
}

#[test]
fn a_browser_fetches_nothing_and_nothing_overflows() {
    let Some(chromium) = browser::find() else { return };
    // One planted fault of each kind shows that the probe can see them.
    let planted =
        r#"<img src="planted.png"><svg width="9"><text y="20">planted</text></svg></main>"#;
    let faults = browser::faults(&chromium, &WHOLE.text("report.html").replace("</main>", planted));
    let (planted, real): (Vec<_>, Vec<_>) = faults.iter().partition(|it| it.contains("planted"));
    assert!(real.is_empty(), "{real:#?}");
    for kind in ["asked for", "fetched", "cuts off"] {
        assert!(planted.iter().any(|fault| fault.starts_with(kind)), "{kind}: {planted:#?}");
    }
}
