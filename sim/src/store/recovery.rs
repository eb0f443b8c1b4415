//! What formats 1 and 2 kept of `finish`: its scores, as a tally. They give the points, and who shared a draw.

use std::collections::HashMap;

use ludometer_rules::{Points, Seat};

use super::coverage::Coverage;
use super::part::Vintage;
use super::{Folder, Part, Span, table};
use crate::{Result, Row, Rows, SCORE_TALLY, Script};

/// The amounts of the `score` tally, by matchup and game.
type Scores = HashMap<(usize, u64), [i64; Seat::LIMIT]>;

impl Folder {
    /// The `rows` of an old `part`, with what its games gave to `finish`, and the rounds of rule
    /// files whose turns go round.
    pub(super) fn recovered(&self, part: &Part, rows: &Rows) -> Result<Rows> {
        let (scores, mut rows, mut recovered) = (self.scores(part)?, rows.iter(), Rows::default());
        let tallied = Coverage::of(self.tally_parts.iter().flat_map(|part| &part.spans));
        for span in &part.spans {
            let matchup = &self.study().matchups[span.matchup];
            let (sides, has_points) = (matchup.sides(), self.tally_tells_points(span));
            let has_rounds = matchup.rule_file.is_some() && !self.mentions(span, "next_seat");
            let limit = matchup.options.get("draw_after").map(ToString::to_string);
            for (games, tallies) in tallied.pieces(span.matchup, span.games.clone()) {
                for (game, &row) in games.zip(&mut rows) {
                    // The tally has no row for 0, nor for a game that the limit drew.
                    let is_at_limit = limit.as_ref().is_some_and(|it| *it == row.turns.to_string());
                    let zeros = (has_points && tallies.is_some() && !is_at_limit)
                        .then_some(&[0; Seat::LIMIT]);
                    let given =
                        scores.get(&(span.matchup, game)).or(zeros).map(|it| &it[..sides.seats()]);
                    // The file may have ended the game in another way.
                    let given = given.filter(|&scores| {
                        let ending = sides.finish(scores);
                        (ending.end(), ending.winner()) == (row.end(), row.ending.winner())
                    });
                    let ending = given.map_or(row.ending, |scores| sides.finish(scores));
                    let points = given.filter(|_| has_points).map(points_of);
                    recovered.push(Row { ending, has_rounds, ..row }, points);
                }
            }
        }
        Ok(recovered)
    }

    /// Whether some points of `matchup` are missing, because an old format did not keep them apart.
    pub fn lacks_points(&self, matchup: usize) -> bool {
        let mut spans = self.inferred_spans(matchup);
        spans.any(|span| self.calls(span, "finish", |_| true) && !self.tally_tells_points(span))
    }

    /// Whether some rounds of `matchup` were worked out as if its turns went round, which they may not have.
    pub fn lacks_true_rounds(&self, matchup: usize) -> bool {
        self.inferred_spans(matchup).any(|span| self.mentions(span, "next_seat"))
    }

    fn inferred_spans(&self, matchup: usize) -> impl Iterator<Item = &Span> {
        let parts = self.parts.iter().filter(|part| part.vintage != Vintage::Current);
        // A matchup's spans have one file, so one stands for all.
        parts.flat_map(|part| &part.spans).filter(move |span| span.matchup == matchup).take(1)
    }

    /// Whether the `score` tally holds what `finish` was given and no more, and a game that has
    /// none cannot be mistaken for one whose scores were all 0.
    fn tally_tells_points(&self, span: &Span) -> bool {
        let calls = |name| self.calls(span, name, |_| true);
        let is_score = |text: &str| text.starts_with("\"score\"") || text.starts_with("'score'");
        let is_alone = self.study().matchups[span.matchup].bots.len() == 1;
        calls("finish")
            && !self.calls(span, "tally", is_score)
            && !calls(if is_alone { "win" } else { "tie" })
    }

    fn scores(&self, part: &Part) -> Result<Scores> {
        let finished = part.spans.iter().filter(|span| self.mentions(span, "finish"));
        let (held, mut scores) = (Coverage::of(finished), Scores::new());
        let holds_any =
            |matchup, games| held.pieces(matchup, games).iter().any(|it| it.1.is_some());
        for tallies in &self.tally_parts {
            if tallies.spans.iter().any(|span| holds_any(span.matchup, span.games.clone())) {
                table::decode_tallies(tallies.read()?.into(), |row| {
                    if row.name == SCORE_TALLY && holds_any(row.matchup, row.game..row.game + 1) {
                        scores.entry((row.matchup, row.game)).or_default()[row.seat.index()] =
                            row.amount;
                    }
                })?;
            }
        }
        Ok(scores)
    }

    /// Whether the rule file of `span`, if it has one, holds this `name`.
    pub(super) fn mentions(&self, span: &Span, name: &str) -> bool {
        self.script(span).is_some_and(|script| script.mentions(name))
    }

    fn calls(&self, span: &Span, name: &str, begin: impl Fn(&str) -> bool) -> bool {
        self.script(span).is_some_and(|script| script.calls(name, begin))
    }

    fn script(&self, span: &Span) -> Option<&Script> {
        self.manifest.scripts.get(self.study().matchups[span.matchup].rule_file.as_ref()?)
    }
}

fn points_of(scores: &[i64]) -> Points {
    scores.iter().map(|&score| score as f64).collect()
}
