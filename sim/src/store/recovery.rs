//! What formats 1 and 2 kept of `finish`: its scores, as a tally. They give the points, and who shared a draw.

use std::collections::HashMap;

use ludometer_rules::{End, Points, Seat};

use super::coverage::Coverage;
use super::{Folder, Part, Span, table};
use crate::{Result, Row, Rows};

/// The amounts of the `score` tally, by matchup and game.
type Scores = HashMap<(usize, u64), [i64; Seat::LIMIT]>;

impl Folder {
    /// The `rows` of an old `part`, with what its games gave to `finish`, and the rounds of rule
    /// files whose turns go round.
    pub(super) fn recovered(&self, part: &Part, rows: &Rows) -> Result<Rows> {
        let (scores, mut rows, mut recovered) = (self.scores(part)?, rows.iter(), Rows::default());
        let tallied = Coverage::of(self.tally_parts.iter().flat_map(|part| &part.spans));
        for span in &part.spans {
            let sides = self.study().matchups[span.matchup].sides();
            let (finishes, ends_otherwise) = (self.mentions(span, "finish"), self.other_ends(span));
            let has_rounds = self.study().matchups[span.matchup].rule_file.is_some()
                && !self.mentions(span, "next_seat");
            for (games, tallies) in tallied.pieces(span.matchup, span.games.clone()) {
                for (game, &row) in games.zip(&mut rows) {
                    let row = Row { has_rounds, ..row };
                    // The tally has no row for 0.
                    let has_zeros = tallies.is_some() && !ends_otherwise.contains(&row.end());
                    let zeros = has_zeros.then_some(&[0; Seat::LIMIT]);
                    let given = scores.get(&(span.matchup, game)).or(zeros).filter(|_| finishes);
                    let given = given.map(|scores| &scores[..sides.seats()]);
                    // The file may have counted a `score` of its own, and ended in another way.
                    let finished = given.map(|it| (Row { ending: sides.finish(it), ..row }, it));
                    match finished
                        .filter(|(it, _)| (it.end(), it.winner()) == (row.end(), row.winner()))
                    {
                        Some((row, scores)) => recovered.push(row, Some(points_of(scores))),
                        None => recovered.push(row, None),
                    }
                }
            }
        }
        Ok(recovered)
    }

    /// The ends that the games of `span` can come to without `finish`.
    fn other_ends(&self, span: &Span) -> Vec<End> {
        let is_limited = self.study().matchups[span.matchup].options.contains_key("draw_after");
        let win = self.mentions(span, "win(").then_some(End::Win);
        win.into_iter()
            .chain((is_limited || self.mentions(span, "tie(")).then_some(End::Draw))
            .collect()
    }

    fn scores(&self, part: &Part) -> Result<Scores> {
        let finished = part.spans.iter().filter(|span| self.mentions(span, "finish"));
        let (held, mut scores) = (Coverage::of(finished), Scores::new());
        let holds_any =
            |matchup, games| held.pieces(matchup, games).iter().any(|it| it.1.is_some());
        for tallies in &self.tally_parts {
            if tallies.spans.iter().any(|span| holds_any(span.matchup, span.games.clone())) {
                table::decode_tallies(tallies.read()?.into(), |row| {
                    if row.name == "score" && holds_any(row.matchup, row.game..row.game + 1) {
                        scores.entry((row.matchup, row.game)).or_default()[row.seat.index()] =
                            row.amount;
                    }
                })?;
            }
        }
        Ok(scores)
    }

    /// Whether the rule file of `span`, if it has one, holds this `text`.
    pub(super) fn mentions(&self, span: &Span, text: &str) -> bool {
        let file = self.study().matchups[span.matchup].rule_file.as_ref();
        file.and_then(|file| self.manifest.scripts.get(file)).is_some_and(|it| it.mentions(text))
    }
}

fn points_of(scores: &[i64]) -> Points {
    scores.iter().map(|&score| score as f64).collect()
}
