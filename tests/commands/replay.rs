//! How `replay` tells the end of a game, in text, in JSON and on a page.

use serde_json::{Value, json};

use crate::support::Workspace;

/// Four seats, of which the `first` plays both turns, and then calls `ending`.
fn game(teams: &str, first: usize, ending: &str) -> String {
    format!(
        "
from ludometer.rules import *

players = 4
{teams}

class Ends(Game):
    def __init__(self):
        self.turns = 0

    def first_seat(self):
        return {first}

    def next_seat(self, seat):
        return seat

    def turn(self, seat):
        roll(6)
        self.turns += 1
        if self.turns == 2:
            {ending}
"
    )
}

const PAIRS: &str = "teams = [[0, 2], [1, 3]]";
const CREW: &str = "teams = [range(4)]";

#[test]
fn each_ending_is_told_in_words_and_in_json() {
    let workspace = Workspace::new();
    for (teams, ending, words, end, winners) in [
        ("", "win(2)", "Seat 3 wins", "win", json!([3])),
        ("", "win(0, 3)", "Seats 1 and 4 win together", "win", json!([1, 4])),
        ("", "tie()", "A draw", "draw", json!([1, 2, 3, 4])),
        (PAIRS, "win(3)", "The team of seats 2 and 4 wins", "win", json!([2, 4])),
        (CREW, "win()", "A win", "win", json!([1, 2, 3, 4])),
        (CREW, "lose()", "A loss", "loss", json!([])),
        (CREW, "tie()", "A draw, which scores 0,", "draw", json!([])),
    ] {
        workspace.write("ends.py", game(teams, 0, ending));
        let text = workspace.text("replay ends.py");
        assert!(text.ends_with(&format!("\n{words} after 2 turns.\n")), "{text}");
        let game = &workspace.json("replay ends.py")["games"][0];
        let told = ["end", "winners", "starter", "points"].map(|field| game[field].clone());
        assert_eq!(told, [json!(end), winners, json!(1), Value::Null], "{ending}");
    }
}

#[test]
fn points_the_starter_and_true_rounds_are_told() {
    let workspace = Workspace::new();
    workspace.write("ends.py", game("", 1, "finish([7.5, -2, 7.5, 0])"));
    let words = "Seats 1 and 3 share a draw after 2 turns. Points by seat: 7.5, -2, 7.5, 0. \
                 Seat 2 started.";
    assert!(workspace.text("replay ends.py").contains(words));
    let game = &workspace.json("replay ends.py --html game.html")["games"][0];
    assert!(workspace.read("game.html").contains(words));
    let told = json!(["winner", "winners", "starter", "rounds", "points"].map(|it| &game[it]));
    assert_eq!(told, json!([0, [1, 3], 2, 2, [7.5, -2.0, 7.5, 0.0]]));
}

#[test]
fn partners_are_not_said_to_play_against_each_other() {
    let workspace = Workspace::new();
    for (teams, bots, heading) in [
        (PAIRS, "--bot random --bot random:opening=1", "random vs random:opening=1"),
        (CREW, "", "random"),
    ] {
        workspace.write("ends.py", game(teams, 0, "win(0)"));
        let text = workspace.text(&format!("replay ends.py --seed 5 {bots}"));
        assert!(text.starts_with(&format!("ends.py: {heading}, seed 5\n")), "{text}");
    }
}
