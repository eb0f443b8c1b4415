//! Replaying some stored games, to be sure that this build would have played them too.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::table::Openings;
use super::{Gap, Manifest, Span};
use crate::play::streams::mix;
use crate::study::{Matchup, Study};
use crate::{Result, Rows};

/// About how long is spent on the sample, beyond one span of each title.
const BUDGET: Duration = Duration::from_millis(300);

/// Plays games for the store, which cannot.
pub(crate) trait Replayer: Sync {
    /// Whether playing `matchup` would run no Python, or only what the user has named or trusted.
    fn may_play(&self, matchup: &Matchup) -> bool;

    /// The rows that this build gives `games` of `matchup`, with the openings that they refer to.
    fn rows(&self, matchup: &Matchup, games: Range<u64>) -> Result<(Rows, Openings)>;

    /// So many of the `total` games that an upgrade plays again have been `played`.
    fn upgrading(&self, played: u64, total: u64);
}

/// Replays a sample of `spans`, and gives the games of the first that this build plays differently.
pub(crate) fn differing_span<'s>(
    replayer: &dyn Replayer,
    study: &Study,
    spans: impl Iterator<Item = &'s Span>,
) -> Result<Option<Gap>> {
    let spans = spans.filter(|span| replayer.may_play(&study.matchups[span.matchup]));
    // A scattered order, so that a short sample still reaches across the study.
    let spans = spans.sorted_by_key(|span| mix(span.games.start ^ mix(span.matchup as u64)));
    let (mut titles, began) = (Vec::new(), Instant::now());
    for span in spans {
        let matchup = &study.matchups[span.matchup];
        if !titles.contains(&&matchup.title) {
            titles.push(&matchup.title);
        } else if began.elapsed() > BUDGET {
            continue;
        }
        let (rows, openings) = replayer.rows(matchup, span.games.clone())?;
        if openings.digest(span.games.start, &rows) != span.digest {
            return Ok(Some(span.into()));
        }
    }
    Ok(None)
}

/// Refuses the `spans` of matchups whose options are not what they spell, unless the games bear
/// those options out. They were then the defaults once; otherwise they were edited.
pub(crate) fn check_options<'s>(
    replayer: &dyn Replayer,
    folder: &Path,
    study: &Study,
    spans: impl Iterator<Item = &'s Span>,
) -> Result<()> {
    differing_span(replayer, study, spans)?.map_or(Ok(()), |games| {
        let why = format_args!("its options do not give the stored {games}");
        Err(Manifest::damaged(&folder.join(Manifest::FILE), why))
    })
}
