//! Teams, a single side, shared wins and points, in the terminal and in the report.

use itertools::Itertools;

use super::{Report, browser};
use crate::support::{Ran, Workspace};

const IMPORTS: &str =
    "from ludometer.rules import Game, choose, finish, lose, option, roll, tally, tie, win\n";

/// The first team wins with a roll of 1 to 3 in 4, by 5 points to 2.
const TEAMS: &str = "
players = 4
teams = [[0, 2], [1, 3]]
class Teams(Game):
    def turn(self, seat):
        choose([0, 1], low=lambda move: -move)
        points = [5, 2] if roll(4) < 4 else [2, 5]
        tally('trumps', points[0], seat=0)
        finish(points * 2)
";

/// The players win together if one die reaches the goal.
const TOGETHER: &str = "
players = option(2, 'Players', range(1, 4))
goal = option(4, 'The roll that wins', range(1, 5))
teams = [range(players)]
class Together(Game):
    def turn(self, seat):
        choose([0, 1], low=lambda move: -move)
        win() if roll(4) >= goal else lose()
";

/// Each seat makes one die's points.
const DICE: &str = "
players = option(1, 'Players', range(1, 4))
class Dice(Game):
    def turn(self, seat):
        finish([roll(6) for _ in range(players)])
";

/// Puts off the end of one of those games, so that its length varies and has a chart.
const LATER: &str = "        if roll(3) == 1: return\n        choose(";

/// What a command printed, on one line, and its report.
struct Told {
    workspace: Workspace,
    terminal: String,
    report: Report,
}

impl Told {
    /// Runs `line` beside `game.py`, which has these `rules`, and the files above.
    fn of(rules: &str, line: &str) -> Self {
        let workspace = Workspace::new();
        for (name, rules) in
            [("game", rules), ("teams", TEAMS), ("together", TOGETHER), ("dice", DICE)]
        {
            workspace.write(&format!("{name}.py"), [IMPORTS, rules].concat());
        }
        // Wide enough for every column, each under a heading of one line.
        let mut command = workspace.command(&format!("{line} --games 400 --out out"));
        let ran = Ran::from(command.env("COLUMNS", "250").output().unwrap());
        assert_eq!(ran.status, Some(0), "{}", ran.stderr);
        let report = Report::read(&workspace, "out");
        Self { workspace, terminal: ran.stdout.split_whitespace().join(" "), report }
    }

    #[track_caller]
    fn assert_prints(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(self.terminal.contains(phrase), "no {phrase:?} in:\n{}", self.terminal);
        }
    }

    /// The method's words on intervals hold for any game, so they are not searched.
    #[track_caller]
    fn assert_never(&self, phrases: &[&str]) {
        let (report, _) =
            self.report.text("report.md").split_once("- A game that reaches").unwrap();
        let all = [&self.terminal, report].concat().to_lowercase();
        for phrase in phrases {
            assert!(!all.contains(phrase), "{phrase:?} in:\n{all}");
        }
    }

    fn chart_header(&self, name: &str) -> &str {
        self.report.text(&format!("charts/{name}.csv")).lines().next().unwrap()
    }
}

#[test]
fn a_team_has_one_score_and_its_own_points() {
    let told = Told::of("", "run teams.py");
    told.assert_prints(&[
        "Team Bots Wins Score Exact score Seats 1 and 3 random",
        "Mean for seats 2 and 4",
        "Lowest 2 Median 2 Highest 5 Mean margin 3 ",
        "Per winner",
        "a team's score is known to within 4.9 percentage points",
    ]);
    told.report.assert_says(
        "At a glance",
        &["| Seats 1 and 3 | Seats 2 and 4 | Points |", "| 75.0% | 25.0% | 3.5 |"],
    );
    told.report.assert_says(
        "Findings",
        &[
            "where an equal share is 50%",
            "The exact value is +25 percentage points.",
            "A team makes 3.5",
        ],
    );
    told.report.assert_says(
        "teams.py",
        &[
            "| Mean for seats 2 and 4 |",
            "| Highest | 5 |",
            "| Mean margin | 3 (",
            "Winners have more `trumps` than losers",
        ],
    );
    assert_eq!(
        told.report.text("charts/points-teams-py.csv"),
        "points,seats,share,exact\n2,800,0.5,\n5,800,0.5,\n"
    );
    let longer = Told::of(&TEAMS.replace("        choose(", LATER), "run game.py");
    assert_eq!(
        longer.chart_header("length-game-py"),
        "turns,Seats 1 and 3 win,Seats 2 and 4 win,Drawn,share,exact"
    );
    told.assert_never(&["seat 1", "`score`", "0 score", "seats are uneven"]);
    assert!(!told.report.section("Findings").contains("uneven"));
}

#[test]
fn rotation_pools_whole_teams_and_gives_partners_only_a_win_rate() {
    let teams = Told::of("", "run teams.py --bot low --bot random --rotate");
    teams.report.assert_says("teams.py", &["| Bot or team |", "| Seats 2 and 4 | 2"]);
    teams.report.assert_says("Findings", &["Over all teams, `low` scores 50"]);
    let partners = Told::of("", "run together.py --bot low --bot random --rotate");
    partners.assert_prints(&["The win rate is 2"]);
    partners.assert_never(&["score", "advantage", " vs "]);
    Told::of("", "run teams.py --bot low --bot low --bot random --bot random")
        .assert_never(&["by skill"]);
}

#[test]
fn a_starter_who_varies_is_not_seat_1() {
    let rules = "
class Race(Game):
    def first_seat(self):
        return roll(2) - 1
    def turn(self, seat):
        win(seat)
";
    let told = Told::of(rules, "run game.py");
    told.assert_prints(&["Seat 1 random", "Seat 2 random", "the starter scores 100%"]);
    told.report.assert_says("Findings", &["no seat clearly ahead", "the starter scores 100"]);
    told.report.assert_says("At a glance", &["| 50.0% | 50.0% |"]);
    told.assert_never(&["seat 1 scores", "seat 1's", "seat 1 moves first"]);
}

#[test]
fn openings_are_scored_for_whoever_makes_them() {
    let rules = "
players = option(2, 'Players', range(1, 3))
class Pick(Game):
    def first_seat(self):
        return players - 1
    def turn(self, seat):
        if choose(['good', 'bad']) == 'good':
            win(seat)
        lose() if players == 1 else win(0)
";
    for (variant, whose) in
        [("game.py", "seat 2 scores"), ("game.py:players=1", "the win rate runs")]
    {
        let told = Told::of(rules, &format!("run {variant}"));
        told.report
            .assert_says(variant, &[&format!("{whose} from 0.0% ("), "after `bad` to 100.0%"]);
    }
}

#[test]
fn a_single_side_leads_with_its_win_rate() {
    let told = Told::of("", "run together.py");
    told.assert_prints(&["Result Games Share Exact share Won"]);
    assert!(told.report.section("Findings").starts_with("- **The exact win rate is 25%.**"));
    told.report.assert_says("At a glance", &["| Win rate | Rounds |", "| 2 players | 25.0% |"]);
    let summary: serde_json::Value = told.workspace.read("out/summary.json").parse().unwrap();
    let lost = format!("| Lost | {} |", summary["matchups"][0]["losses"]);
    told.report.assert_says("together.py", &[&lost, "| 75% |"]);
    let longer = Told::of(&TOGETHER.replace("        choose(", LATER), "run game.py");
    assert_eq!(longer.chart_header("length-game-py"), "turns,Won,Lost,share,exact");
    told.assert_never(&[
        "score",
        "advantage",
        "imbalance",
        "moving first",
        "seat 1",
        "draw",
        "evaluation",
    ]);
}

#[test]
fn a_game_that_is_never_lost_leads_with_points_or_else_length() {
    let told = Told::of("", "run dice.py");
    told.assert_prints(&["Measure Points Exact points Mean 3.", "None was lost or drawn."]);
    assert!(told.report.section("Findings").starts_with("- **The mean is 3."));
    told.assert_never(&["score", "win rate", "wins", "advantage", "margin"]);

    let race = Told::of("", "run snakes-and-ladders:players=1");
    assert!(race.report.section("Findings").starts_with("- With `random`, games last"));
    race.assert_never(&["scores", "win rate", "advantage", "100.0%"]);
}

#[test]
fn unfinished_games_withhold_a_single_sides_verdict() {
    for (ending, figure) in [("finish([3])", "the mean points"), ("lose()", "a win rate")] {
        let rules = format!(
            "players = 1\nclass Slow(Game):\n def turn(self, seat):\n  if roll(2) == 1: {ending}\n"
        );
        let report = Told::of(&rules, "run game.py --max-turns 1").report;
        report.assert_says(
            "Findings",
            &[&format!("**Too many games went unfinished to give {figure}.**")],
        );
    }
}

#[test]
fn leaders_alone_share_a_draw_and_joint_winners_a_win() {
    let rules = "
players = 3
class Shared(Game):
    def turn(self, seat):
        if roll(2) == 1:
            finish([2, 2, 0]) if seat == 0 else win(0, 2)
        elif seat == 2:
            tie()
";
    let told = Told::of(rules, "run game.py");
    told.assert_prints(&["only the leaders shared the point", "that ended with points"]);
    // Seat 3 has half of 3 games in 8, and a third of 1 in 8.
    told.report.assert_says("At a glance", &["| 47.9% | 29.2% | 22.9% |"]);
    told.report.assert_says(
        "game.py",
        &[
            "seats 1 and 2 share a draw after 1 turn",
            "the others scored 0",
            "several seats won jointly",
        ],
    );
    assert!(
        told.chart_header("length-game-py")
            .contains("Won jointly,Drawn by the leaders,Drawn by all")
    );
}

#[test]
fn rounds_are_the_most_turns_of_one_seat() {
    let rules = "
players = 3
class Hog(Game):
    def __init__(self):
        self.turns = 0
    def turn(self, seat):
        self.turns += 1
        if roll(2) and self.turns == 6:
            win(seat)
    def next_seat(self, seat):
        return 1
";
    let report = Told::of(rules, "run game.py").report;
    report.assert_says("Findings", &["all last 6 turns, or 5 rounds"]);
    report.assert_says("Method", &["the most turns that one seat had"]);
}

#[test]
fn a_grid_follows_what_its_cells_have() {
    let together = Told::of("", "sweep together.py --vary goal=1,4");
    together.assert_prints(&["Win rate runs from 25% at goal=4 to 100% at goal=1, by exact"]);
    assert!(together.report.section("Findings").starts_with("- **Win rate** runs from 2"));
    assert!(together.report.text("charts/win-rate-together-py.csv").contains(",0.25\n"));
    together.assert_never(&["score", "advantage"]);

    let mixed = Told::of("", "sweep dice.py --vary players=1..3");
    mixed.assert_prints(&[
        "Imbalance is 0 percentage points in every cell",
        "Mean points are 3.5 in",
    ]);
    mixed.report.assert_says(
        "At a glance",
        &["| 1 player |  |  |  | 3.5 |", "| 2 players | 50.0% | 50.0% |  | 3.5 |"],
    );
    mixed.assert_never(&["win rate", "100"]);
}

#[test]
fn an_overview_keeps_each_kind_of_game_to_its_own_figures() {
    let told = Told::of("", "run teams.py together.py together.py:goal=1 dice.py tic-tac-toe");
    told.report.assert_says(
        "Findings",
        &[
            "**The starter is ahead** in 2 of 2",
            "**Win rates**: together.py:goal=1 (100%) and together.py (2",
            "**Mean points**",
        ],
    );
    told.report.assert_says("Overview", &["| dice.py | `random` | 400 |  |  | 3."]);
    told.assert_prints(&["dice.py random 400 3.", "The advantage is the starter's score"]);

    let Some(chromium) = browser::find() else { return };
    assert_eq!(browser::faults(&chromium, told.report.text("report.html")), [""; 0]);
}
