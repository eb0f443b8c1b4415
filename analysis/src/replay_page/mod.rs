//! One game as a page that steps through its turns, and loads nothing.

use itertools::Itertools;
use ludometer_rules::Piece;
use ludometer_sim::board::Board;
use minijinja::{Environment, context};
use serde_json::{Value, json};

use crate::chart::Backdrop;
use crate::text::{count, visible};

/// The turns of a game, gathered as it is played. Any of its text may come from users.
pub struct ReplayPage {
    /// The start, then each turn: its words, and the position that it leaves.
    turns: Vec<String>,
    bytes: usize,
    /// Whether it has had to leave out a turn, and will take no more.
    pub is_cut_short: bool,
}

/// A position, as the page shows it.
pub enum Position<'p> {
    /// On the drawn board.
    Pieces(&'p [Piece]),
    /// As text.
    Picture(&'p str),
}

impl ReplayPage {
    /// The page holds no turn that starts beyond this many bytes.
    const MAX_BYTES: usize = 8_000_000;

    /// A game that starts in `position`.
    pub fn new(position: &Position<'_>) -> Self {
        let mut page = Self { turns: Vec::new(), bytes: 0, is_cut_short: false };
        page.add_turn("The start", position);
        page
    }

    /// Adds a turn, told in `words`, if there is room.
    pub fn add_turn(&mut self, words: &str, position: &Position<'_>) {
        self.is_cut_short = self.bytes > Self::MAX_BYTES;
        if self.is_cut_short {
            return;
        }
        let position: Value = match position {
            Position::Picture(picture) => picture.trim_end().lines().map(visible).join("\n").into(),
            Position::Pieces(pieces) => {
                let seat = |piece: &Piece| piece.seat.map_or(0, |seat| seat.number());
                pieces
                    .iter()
                    .map(|it| json!([it.place, seat(it), u8::from(it.is_crowned)]))
                    .collect()
            }
        };
        let turn = script_text(&json!([visible(words), position]));
        self.bytes += turn.len();
        self.turns.push(turn);
    }

    /// The page. `board` is what its pieces stand on, and `ending` says how the game ended.
    pub fn html(&self, title: &str, subtitle: &str, board: Option<&Board>, ending: &str) -> String {
        let backdrop = board.map(Backdrop::of);
        let geometry = backdrop
            .as_ref()
            .map(|it| json!({ "centres": it.centres, "step": it.step, "colours": it.colours }));
        let shown = count(self.turns.len() as u64 - 1);
        let limit =
            self.is_cut_short.then(|| format!(" This page has room for the first {shown}."));
        let values = context! {
            title => &*visible(title),
            subtitle => &*visible(subtitle),
            ending => format!("{ending}{}", limit.unwrap_or_default()),
            svg => backdrop.map(|it| it.svg),
            board => script_text(&geometry.into()),
            turns => self.turns.join(",\n"),
            last => self.turns.len() - 1,
            style => include_str!("page.css"),
            script => include_str!("page.js"),
        };
        // The name's extension turns on the escaping of every value that is not marked safe.
        Environment::new()
            .render_named_str("page.html", include_str!("page.html"), values)
            .expect("the built-in template renders any game")
    }
}

/// JSON that cannot end the script element that holds it.
fn script_text(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_is_cut_short_and_says_so() {
        let picture = "x".repeat(1_000_000);
        let mut page = ReplayPage::new(&Position::Picture(""));
        (0..20).for_each(|_| page.add_turn("a turn", &Position::Picture(&picture)));
        let html = page.html("", "", None, "A draw after 20 turns.");
        assert!(html.len() < 8_100_000);
        assert!(html.contains("A draw after 20 turns. This page has room for the first 8."));
    }
}
