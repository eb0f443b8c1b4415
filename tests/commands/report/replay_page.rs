//! `replay --html`, as a real browser steps through it.

use super::browser;
use crate::support::Workspace;

/// The turn that each action of the stepper leads to, in a game of so many `turns`.
fn turns_shown(turns: usize) -> [usize; 8] {
    [0, 1, 2, 1, turns, turns, 0, turns]
}

fn stepped(workspace: &Workspace, line: &str) -> Option<Vec<String>> {
    assert_eq!(workspace.text(&format!("{line} --html game.html")), "Wrote game.html\n");
    let chromium = browser::find()?;
    Some(browser::observe(&chromium, include_str!("stepper.html"), &workspace.read("game.html")))
}

#[test]
fn buttons_and_keys_move_the_pieces_as_the_text_tells() {
    let (workspace, line) = (Workspace::new(), "replay snakes --seed 3");
    let text = workspace.text(line);
    assert!(text.contains(", ladder to ") && text.contains(", snake to "), "{text}");
    let mut squares = ["0", "0"];
    let mut turns = vec!["The start = 0 0".to_owned()];
    for (index, (_, words)) in text.lines().filter_map(|line| line.split_once(". ")).enumerate() {
        squares[index % 2] = words.rsplit(' ').next().unwrap();
        let [low, high] = [squares[0].min(squares[1]), squares[0].max(squares[1])];
        turns.push(format!("Turn {}, {words} = {low} {high}", index + 1));
    }
    let Some(seen) = stepped(&workspace, line) else { return };
    assert_eq!(seen, turns_shown(turns.len() - 1).map(|turn| turns[turn].clone()));
}

#[test]
fn a_rule_file_is_shown_by_its_picture_and_its_text_stays_text() {
    let workspace = Workspace::new();
    workspace.write(
        "count.py",
        r#"
from ludometer.rules import Game, choose, win

class Count(Game):
    def __init__(self):
        self.count = 0

    def turn(self, seat):
        choose(["</script><b>"])
        self.count += 1
        if self.count == 3:
            win(seat)

    def __str__(self):
        return f"<!--<script><b>\n{self.count}"
"#,
    );
    let Some(seen) = stepped(&workspace, "replay count.py") else { return };
    let expected = turns_shown(3).map(|turn| {
        let words = format!("Turn {turn}, seat {}: &lt;/script&gt;&lt;b&gt;", 2 - turn % 2);
        let words = if turn == 0 { "The start" } else { &words };
        format!("{words} = &lt;!--&lt;script&gt;&lt;b&gt;/{turn}")
    });
    assert_eq!(seen, expected);
}

#[test]
fn a_page_is_of_one_game_and_needs_a_place_to_go() {
    let workspace = Workspace::new();
    workspace.refuses(2, "replay nim --game 0..1 --html a.html", &["--html shows one game"]);
    workspace.refuses(3, "replay nim --html no/a.html", &["no/a.html"]);
    assert_eq!(workspace.json("replay nim --html a.html"), workspace.json("replay nim"));
    assert!(workspace.read("a.html").contains("<svg"));
}
