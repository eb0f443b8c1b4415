//! The parts of formats 1 and 2, as the newest format would have them.
//!
//! They lack who shared a draw, the starter, the rounds, the points and the items. A built-in title's
//! follow from its rows. A rule file's are inferred from its `score` tally, until it may be played again.

use std::collections::HashMap;

use rayon::prelude::*;

use super::coverage::Gap;
use super::part::Vintage;
use super::resume::played_differently;
use super::table::{self, Batch, Decoded, Openings, RowGroup, TableKind};
use super::verify::Replayer;
use super::{Folder, Part, Span};
use crate::{Bot, Result, Rows};

impl Folder {
    /// Whether each game of `part` is told by its `winner`, `end` and `turns`: it has one winner or
    /// is a draw between all, seat 1 began it, its turns went round, and it gave no points.
    pub fn is_plain(&self, part: &Part) -> bool {
        match part.vintage {
            Vintage::Old => !part.spans.iter().any(|span| self.mentions(span, "finish")),
            Vintage::Inferred | Vintage::Current => !part.is_detailed,
        }
    }

    /// The bytes of a part of `games`. It has all the newest format's columns, unless it [is plain](Self::is_plain).
    pub fn read_games(&self, part: &Part) -> Result<Vec<u8>> {
        if part.vintage != Vintage::Old || self.is_plain(part) {
            return part.read();
        }
        Ok(table::assemble(TableKind::Games, self.upgraded(part, &[])?, String::new())?)
    }

    /// Whether playing `span` again may tell more than its old rows, or show that its games have changed.
    fn is_incomplete(&self, span: &Span) -> bool {
        let matchup = &self.study().matchups[span.matchup];
        // Only between two seats do bots value every ending as they did then.
        let may_differ = matchup.bots.len() != 2 && matchup.any_bot(Bot::looks_ahead);
        self.mentions(span, "finish")
            || self.mentions(span, "next_seat")
            || matchup.rule_file.is_some() && may_differ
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
        let matchups = &self.study().matchups;
        let sides = |span: &Span| matchups[span.matchup].sides();
        let mut decoded = table::decode(part.read()?.into(), &part.spans, sides)?;
        let has_files = part.spans.iter().any(|it| matchups[it.matchup].rule_file.is_some());
        if part.vintage == Vintage::Old && has_files {
            decoded.rows = self.recovered(part, &decoded.rows)?;
        }
        Ok(decoded)
    }

    /// The row groups of a part of `games` in the newest format. The `replayed` rows, which are
    /// none or one for each span, take the place of the stored ones.
    pub(super) fn upgraded(&self, part: &Part, replayed: &[Replayed]) -> Result<Vec<RowGroup>> {
        self.rewritten(part, &part.spans.iter().map(Gap::from).collect::<Vec<_>>(), replayed)
    }

    /// As [`upgraded`](Self::upgraded), for some `pieces` of its spans.
    pub(super) fn rewritten(
        &self,
        part: &Part,
        pieces: &[Gap],
        replayed: &[Replayed],
    ) -> Result<Vec<RowGroup>> {
        let (decoded, mut batch, mut groups) = (self.decode(part)?, Batch::default(), Vec::new());
        if part.is_just(pieces) {
            batch.step_hashes = part.note()?.step_hashes;
        }
        for (place, &Gap { matchup, ref games }) in pieces.iter().enumerate() {
            let stored = decoded.games(matchup, games);
            let (rows, openings) = match replayed.get(place) {
                Some(Some((rows, openings))) => (rows, openings),
                _ => (&stored.0, stored.1),
            };
            let seats = self.study().matchups[matchup].bots.len();
            batch.add(matchup, games.start, rows, seats, openings);
            if batch.is_full() || place + 1 == pieces.len() {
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
        let games_in = |spans: &[Span]| -> u64 {
            spans.iter().filter(|span| self.is_incomplete(span)).map(Span::size).sum()
        };
        let total = parts.clone().map(|part| games_in(&part.spans)).sum();
        let (mut done, mut groups) = (0, HashMap::new());
        for part in parts {
            let mut replayed = Vec::new();
            for spans in part.spans.chunks(4 * rayon::current_num_threads()) {
                let played = spans.par_iter().map(|span| self.replay(replayer, span));
                replayed.extend(played.collect::<Result<Vec<_>>>()?);
                done += games_in(spans);
                replayer.upgrading(done, total);
            }
            groups.insert(part.name.clone(), self.upgraded(part, &replayed)?);
        }
        Ok(groups)
    }

    fn replay(&self, replayer: &dyn Replayer, span: &Span) -> Result<Replayed> {
        if !self.is_incomplete(span) {
            return Ok(None);
        }
        let Span { matchup, games, digest } = span.clone();
        let (rows, openings) = replayer.rows(&self.study().matchups[matchup], games.clone())?;
        if openings.digest(games.start, &rows) != digest {
            return Err(played_differently(&self.path, &Gap { matchup, games }));
        }
        Ok(Some((rows, openings)))
    }
}

/// The rows of a span with their openings, if it was played again.
pub(super) type Replayed = Option<(Rows, Openings)>;
