//! `ladder` with teams, shared results and a single side, in games whose answers are known.

use serde_json::{Value, json};

use crate::support::Workspace;

const SURE: &str = "--confidence 0.999 --out out";

#[track_caller]
fn assert_covers(figure: &Value, truth: f64, width: f64) {
    let [low, high] = ["low", "high"].map(|end| figure[end].as_f64().unwrap());
    assert!(low <= truth && truth <= high && high - low < width, "{truth} is not in {figure}");
}

fn seatings(summary: &Value) -> Vec<String> {
    let initials = |matchup: &Value| {
        matchup["bots"].as_array().unwrap().iter().map(|bot| &bot.as_str().unwrap()[..1]).collect()
    };
    summary["matchups"].as_array().unwrap().iter().map(initials).collect()
}

/// Each seat puts 1 or 3 tickets in a hat, and the team of the one that is drawn wins.
fn raffle(teams: &str) -> String {
    format!(
        "
from ludometer.rules import Game, choose, take_at_random, win

hidden = False
teams = {teams}
players = sum(map(len, teams))

class Raffle(Game):
    def __init__(self):
        self.hat = []

    def turn(self, seat):
        self.hat += [seat] * choose([1, 3], weak=lambda n: -n, strong=lambda n: n)
        if seat == players - 1:
            win(take_at_random(self.hat))
"
    )
}

#[test]
fn whole_teams_meet_and_their_sizes_do_not_bias_the_ratings() {
    for (teams, seated, score) in [
        ("[[0, 2], [1, 3]]", "wwww ssss wsws swsw", 3.0 / 4.0),
        ("[[0], [1, 2, 3]]", "wwww ssss wsss swww", (3.0 / 6.0 + 9.0 / 10.0) / 2.0),
        (
            "[[0, 1], [2], [3]]",
            "wwww ssss wwss ssws sssw ssww wwsw wwws",
            (6.0 / 8.0 + 3.0 / 6.0 + 3.0 / 6.0) / 3.0,
        ),
    ] {
        let workspace = Workspace::new();
        workspace.write("raffle.py", raffle(teams));
        let summary = workspace
            .json(&format!("ladder raffle.py --bot weak --bot strong --games 3000 {SURE}"));
        assert_eq!(seatings(&summary).join(" "), seated);
        // Three times the tickets are three times the strength.
        assert_covers(&summary["ratings"][1]["elo"], 400.0 * 3f64.log10(), 45.0);
        assert_covers(&summary["ratings"][1]["against"][0], score, 0.06);
        assert_eq!(summary["warnings"], json!([]));
        assert!(workspace.read("out/report.md").contains("allow for the teams"));
    }
}

#[test]
fn a_bot_that_always_comes_last_scores_nothing_when_the_others_share_the_point() {
    for ending in
        ["finish(self.bids)", "win(*(s for s in range(3) if self.bids[s] == max(self.bids)))"]
    {
        let workspace = Workspace::new();
        let game = format!(
            "
from ludometer.rules import Game, choose, finish, win

players = 3

class Bids(Game):
    def __init__(self):
        self.bids = []

    def turn(self, seat):
        self.bids.append(choose([1, 2], low=lambda bid: -bid, high=lambda bid: bid))
        if seat == 2:
            {ending}
"
        );
        workspace.write("bids.py", game);
        let summary = workspace.json("ladder bids.py --bot low --bot high --games 50 --no-report");
        let [low, high] = [0, 1].map(|bot| &summary["ratings"][bot]);
        assert_eq!([&low["against"][1]["estimate"], &high["against"][0]["estimate"]], [0.0, 1.0]);
        assert!(high["elo"]["low"].as_f64().unwrap() > 500.0 && high["elo"]["high"].is_null());
    }
}

/// Seat 1 may roll its die again. `wise` keeps a 4 or more, for a mean of 4.25 against 3.5.
fn reroll(players: usize, ending: &str) -> Workspace {
    let workspace = Workspace::new();
    let game = format!(
        "
from ludometer.rules import Game, choose, finish, lose, roll, win

players = {players}
teams = [range(players)]

class Reroll(Game):
    def turn(self, seat):
        face = first = roll(6)
        if choose([False, True], wise=lambda it: it == (face < 4), idle=lambda it: not it, rash=lambda it: it):
            face = roll(6)
        {ending}
"
    );
    workspace.write("reroll.py", game);
    workspace
}

#[test]
fn a_single_side_is_ranked_by_its_win_rate_and_its_folder_resumes() {
    let workspace = reroll(2, "win() if face >= 4 else lose()");
    let line = format!("ladder reroll.py --bot wise --bot idle {SURE}");
    workspace.text(&format!("{line} --games 500 --no-report"));
    let summary = workspace.json(&format!("{line} --games 2000"));
    assert_eq!(seatings(&summary), ["ww", "ii"]);
    for (rating, truth) in summary["ratings"].as_array().unwrap().iter().zip([0.75, 0.5]) {
        assert_covers(&rating["win_rate"], truth, 0.08);
        assert!(rating["elo"].is_null() && rating["points"].is_null(), "{rating}");
    }
    assert!(summary["settled"].is_null() && summary["perfect_advantage"].is_null());

    let text = workspace.text("report out");
    assert!(text.starts_with("Skill counts: wise has the highest win rate"), "{text}");
    assert!(!text.contains("advantage") && !text.contains("vs "), "{text}");
    let report = workspace.read("out/report.md");
    assert!(report.contains("charts/win-rate-by-skill.svg") && !report.contains("cross-table"));
}

#[test]
fn points_rank_the_bots_where_the_win_rate_cannot() {
    for (ending, has_win_rate) in
        [("finish([face])", false), ("finish([face]) if roll(2) == 1 else lose()", true)]
    {
        let workspace = reroll(1, ending);
        let summary =
            workspace.json(&format!("ladder reroll.py --bot idle --bot wise --games 2000 {SURE}"));
        assert_covers(&summary["ratings"][0]["points"], 3.5, 0.4);
        assert_covers(&summary["ratings"][1]["points"], 4.25, 0.4);
        let text = workspace.text("report out");
        assert!(text.starts_with("Skill counts: wise has the highest mean points"), "{text}");
        assert_eq!(text.contains("win rate"), has_win_rate, "{text}");
        assert!(workspace.read("out/report.md").contains("charts/mean-points-by-skill.svg"));
    }
}

#[test]
fn the_win_rate_outranks_points() {
    let workspace = reroll(1, "finish([100 * (face == first)]) if face >= 4 else lose()");
    let text = workspace.text("ladder reroll.py --bot idle --bot wise --games 1000 --no-report");
    assert!(text.starts_with("Skill counts: wise has the highest win rate"), "{text}");
}

#[test]
fn a_single_side_gets_no_verdict_that_its_games_do_not_give() {
    for (bots, ending, answer) in [
        ("idle --bot rash", "finish([face]) if face > 1 else lose()", "No bot is clearly stronger"),
        ("idle --bot wise", "win()", "Every bot wins every game"),
        ("idle --bot wise", "face > 4 and finish([face])", "Too many games went unfinished"),
    ] {
        let line = format!("ladder reroll.py --bot {bots} --games 1000 --max-turns 1 {SURE}");
        let text = reroll(1, ending).text(&line);
        assert!(text.starts_with(answer), "{text}");
    }
    let line = "ladder reroll.py --bot idle --bot wise --games 1 --no-report";
    assert!(reroll(1, "finish([face])").text(line).starts_with("There are too few games"));
}
