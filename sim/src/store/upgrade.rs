//! The parts of formats 1 and 2, as the newest format would have them.
//!
//! They lack who shared a draw, the starter, the rounds, the points and the items. A built-in title's
//! follow from its rows. A rule file's are inferred from its `score` tally, until it may be played again.

use std::collections::HashMap;

use itertools::Itertools;
use ludometer_rules::{End, Points, Seat};
use rayon::prelude::*;

use super::coverage::Gap;
use super::part::Vintage;
use super::resume::conflict;
use super::table::{self, Batch, Decoded, Openings, RowGroup, Table};
use super::verify::Replayer;
use super::{Folder, Part, Span};
use crate::{Result, Row, Rows};

/// The amounts of the `score` tally, by matchup and game.
type Scores = HashMap<(usize, u64), [i64; Seat::LIMIT]>;

impl Folder {
    /// Whether each game of `part` is told by its `winner`, `end` and `turns`: it has one winner or
    /// is a draw between all, seat 1 began it, its turns went round, and it gave no points.
    pub fn is_plain(&self, part: &Part) -> bool {
        match part.vintage {
            Vintage::Old => !part.spans.iter().any(|span| self.mentions(span, &["finish"])),
            Vintage::Inferred | Vintage::Current => !part.is_detailed,
        }
    }

    /// The bytes of a part of `games`. It has all the newest format's columns, unless it [is plain](Self::is_plain).
    pub fn read_games(&self, part: &Part) -> Result<Vec<u8>> {
        if part.vintage != Vintage::Old || self.is_plain(part) {
            return part.read();
        }
        Ok(table::assemble(Table::Games, self.upgraded(part, Vec::new())?, String::new())?)
    }

    /// Whether some rounds of `matchup` were worked out as if its turns went round, which they may not have.
    pub fn lacks_true_rounds(&self, matchup: usize) -> bool {
        let inferred = self.parts.iter().filter(|part| part.vintage != Vintage::Current);
        let mut spans = inferred.flat_map(|part| &part.spans);
        spans.any(|span| span.matchup == matchup && self.mentions(span, &["next_seat"]))
    }

    /// Whether the rows of `span` may say less in an old format than playing them again would.
    fn is_incomplete(&self, span: &Span) -> bool {
        self.mentions(span, &["finish", "next_seat"])
    }

    /// Whether the rule file of `span`, if it has one, holds any of these `names`.
    fn mentions(&self, span: &Span, names: &[&str]) -> bool {
        let file = self.study().matchups[span.matchup].rule_file.as_ref();
        let script = file.and_then(|file| self.manifest.scripts.get(file));
        script.is_some_and(|script| names.iter().any(|name| script.mentions(name)))
    }

    /// What `part` is once it is written in the newest format, with no game played again.
    pub(super) fn vintage_once_rewritten(&self, part: &Part) -> Vintage {
        match part.vintage {
            Vintage::Old if part.spans.iter().any(|it| self.is_incomplete(it)) => Vintage::Inferred,
            Vintage::Old => Vintage::Current,
            vintage => vintage,
        }
    }

    /// The rows of a part of `games`, with all that can be inferred of an old one.
    pub(super) fn decode(&self, part: &Part) -> Result<Decoded> {
        let sides = |span: &Span| self.study().matchups[span.matchup].sides();
        let games =
            || part.spans.iter().flat_map(|it| it.games.clone().map(move |game| (it, game)));
        let mut decoded = table::decode(part.read()?.into(), games().map(|(span, _)| sides(span)))?;
        if part.vintage == Vintage::Old && !self.is_plain(part) {
            let scores = self.scores(part)?;
            let rows = decoded.rows.iter().zip(games()).map(|(&row, (span, game))| {
                let scores =
                    scores.get(&(span.matchup, game)).filter(|_| row.end() != End::Unfinished);
                let Some(scores) = scores.map(|it| &it[..sides(span).seats()]) else {
                    return (row, None);
                };
                // The file may have counted a `score` of its own, and ended in another way.
                let ending = sides(span).finish(scores);
                match (ending.end(), ending.winner()) == (row.end(), row.ending.winner()) {
                    true => (
                        Row { ending, ..row },
                        Some(scores.iter().map(|&it| it as f64).collect::<Points>()),
                    ),
                    false => (row, None),
                }
            });
            decoded.rows = rows.collect();
        }
        Ok(decoded)
    }

    /// What `finish` was given in the games of `part`. A game whose scores were all 0 has none.
    fn scores(&self, part: &Part) -> Result<Scores> {
        let finished = part.spans.iter().filter(|span| self.mentions(span, &["finish"]));
        let wanted = finished.into_group_map_by(|span| span.matchup);
        let overlaps = |matchup, first: u64, end: u64| {
            let mut spans = wanted.get(&matchup).into_iter().flatten();
            spans.any(|span| span.games.start < end && first < span.games.end)
        };
        let mut scores = Scores::new();
        for tallies in &self.tally_parts {
            if tallies.spans.iter().any(|it| overlaps(it.matchup, it.games.start, it.games.end)) {
                table::decode_tally(
                    tallies.read()?.into(),
                    "score",
                    |matchup, game, seat, amount| {
                        if overlaps(matchup, game, game + 1) {
                            scores.entry((matchup, game)).or_default()[seat.index()] = amount;
                        }
                    },
                )?;
            }
        }
        Ok(scores)
    }

    /// The row groups of a part of `games` in the newest format. The `replayed` rows, which are
    /// none or one for each span, take the place of the stored ones.
    pub(super) fn upgraded(&self, part: &Part, replayed: Replayed) -> Result<Vec<RowGroup>> {
        let (decoded, mut replayed) = (self.decode(part)?, replayed.into_iter());
        let (mut batch, mut groups, mut first) = (Batch::default(), Vec::new(), 0);
        batch.step_hashes = part.step_hashes()?;
        for (place, span) in part.spans.iter().enumerate() {
            let seats = self.study().matchups[span.matchup].bots.len();
            let stored = first..first + span.size() as usize;
            first = stored.end;
            match replayed.next().flatten() {
                Some((rows, openings)) => {
                    batch.add(span.matchup, span.games.start, &rows, seats, &openings)
                }
                None => {
                    let openings = decoded.openings_at(stored.start);
                    batch.add(
                        span.matchup,
                        span.games.start,
                        &decoded.rows.slice(stored),
                        seats,
                        openings,
                    )
                }
            };
            if batch.is_full() || place + 1 == part.spans.len() {
                groups.push(batch.encode()?);
            }
        }
        Ok(groups)
    }

    /// Plays again the games of which an old format says too little, if their files may run, and
    /// refuses the folder unless they are the same. It gives their parts' row groups, by name.
    pub(super) fn replay_inferred(
        &self,
        replayer: &dyn Replayer,
    ) -> Result<HashMap<String, Vec<RowGroup>>> {
        let matchups = &self.study().matchups;
        let parts = self.parts.iter().filter(|part| {
            self.vintage_once_rewritten(part) == Vintage::Inferred
                && part.spans.iter().all(|span| replayer.may_play(&matchups[span.matchup]))
        });
        let spans = parts.clone().flat_map(|part| &part.spans);
        let (total, mut done) =
            (spans.filter(|it| self.is_incomplete(it)).map(Span::size).sum(), 0);
        let mut groups = HashMap::new();
        for part in parts {
            let mut replayed = Replayed::new();
            for spans in part.spans.chunks(4 * rayon::current_num_threads()) {
                replayed.extend(self.replay_spans(replayer, spans)?);
                done +=
                    spans.iter().filter(|it| self.is_incomplete(it)).map(Span::size).sum::<u64>();
                replayer.upgrading(done, total);
            }
            groups.insert(part.name.clone(), self.upgraded(part, replayed)?);
        }
        Ok(groups)
    }

    fn replay_spans(&self, replayer: &dyn Replayer, spans: &[Span]) -> Result<Replayed> {
        let replay = |Span { matchup, games, digest }: &Span| {
            let (rows, openings) =
                replayer.rows(&self.study().matchups[*matchup], games.clone())?;
            if openings.digest(games.start, &rows) != *digest {
                let games = Gap { matchup: *matchup, games: games.clone() };
                return Err(conflict(
                    &self.path,
                    &format!("holds {games}, which this build plays differently"),
                ));
            }
            Ok((rows, openings))
        };
        spans.par_iter().map(|it| self.is_incomplete(it).then(|| replay(it)).transpose()).collect()
    }
}

/// For each span of a part, its rows with their openings if it was played again.
pub(super) type Replayed = Vec<Option<(Rows, Openings)>>;
