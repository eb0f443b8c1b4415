//! A replayed game, as text and as JSON.

use itertools::Itertools;
use ludometer_analysis::text::counted;
use ludometer_sim::replay::{Action, Detail, Replay, Step};
use ludometer_sim::study::Matchup;
use ludometer_sim::{End, Setup};
use serde_json::{Value, json};

use super::wrapped;

/// Writes out the games of one matchup.
pub(crate) struct Transcript<'m> {
    matchup: &'m Matchup,
    setup: &'m Setup,
    openings: Vec<String>,
}

impl<'m> Transcript<'m> {
    pub(crate) fn new(matchup: &'m Matchup, setup: &'m Setup) -> Self {
        Self { matchup, setup, openings: setup.openings() }
    }

    /// What all the games have in common.
    pub(crate) fn heading(&self, detail: Detail) -> String {
        let Matchup { variant, bots, seed, start, .. } = self.matchup;
        let position = start.position.iter().map(|position| format!(", from {position}"));
        let after = start.after.iter().map(|moves| format!(", after {moves}"));
        let start = position.chain(after).join("");
        let heading =
            wrapped(&format!("{variant}: {}, seed {seed}{start}", bots.join(" vs ")), "  ");
        if detail == Detail::Pictures {
            heading + &indented(&self.setup.picture())
        } else {
            heading
        }
    }

    /// A line a turn, with the picture that follows it if there is one.
    pub(crate) fn text(&self, replay: &Replay) -> String {
        let mut text = format!("\nGame {}\n", replay.game);
        for steps in replay.steps.chunk_by(|a, b| a.turn == b.turn) {
            let Step { turn, seat, .. } = steps[0];
            let number = self.setup.start_turns() + turn + 1;
            text += &format!("{number:>5}. seat {seat}: {}\n", actions(steps));
            text.extend(replay.pictures.get(turn as usize).map(|picture| indented(picture)));
        }
        let turns = counted(replay.row.turns.into(), "turn");
        text + &match replay.row.end {
            End::Win => format!("Seat {} wins after {turns}.\n", replay.row.winner),
            End::Draw => format!("A draw after {turns}.\n"),
            End::Unfinished => format!("Unfinished after {turns}.\n"),
        }
    }

    pub(crate) fn json(&self, replay: &Replay) -> Value {
        let step = |step: &Step| match &step.action {
            Action::Move { notation, choices } => {
                json!({ "seat": step.seat.number(), "move": notation, "choices": choices })
            }
            Action::Roll(face) => json!({ "seat": step.seat.number(), "roll": face }),
        };
        let mut game = json!({
            "game": replay.game,
            "winner": replay.row.winner,
            "end": replay.row.end,
            "turns": replay.row.turns,
            "opening": self.openings.get(replay.row.opening as usize),
            "steps": replay.steps.iter().map(step).collect_vec(),
        });
        if !replay.pictures.is_empty() {
            game["boards"] = json!(replay.pictures);
        }
        game
    }
}

/// One turn's steps, with a run of dice told at once: `rolls 6, 0-1, rolls 3 2`.
fn actions(steps: &[Step]) -> String {
    let is_roll = |step: &Step| matches!(step.action, Action::Roll(_));
    let word = |step: &Step| match &step.action {
        Action::Move { notation, .. } => notation.clone(),
        Action::Roll(face) => face.to_string(),
    };
    let mut runs = steps.chunk_by(|a, b| is_roll(a) == is_roll(b)).map(|run| {
        format!(
            "{}{}",
            if is_roll(&run[0]) { "rolls " } else { "" },
            run.iter().map(word).join(" ")
        )
    });
    runs.join(", ")
}

fn indented(picture: &str) -> String {
    format!("\n{}\n\n", textwrap::indent(picture.trim_end(), "       "))
}
