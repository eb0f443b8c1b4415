//! Replaying some stored games, to be sure that this build would have played them too.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{Gap, Span};
use crate::play::streams::mix;
use crate::store::table::Openings;
use crate::study::Study;
use crate::{Registry, Result};

/// About how long is spent on the sample, beyond one span of each title.
const BUDGET: Duration = Duration::from_millis(300);

/// Replays a sample of `spans`, and says how the first one that differs does so.
pub(super) fn check_sample<'s>(
    registry: &Registry,
    study: &Study,
    spans: impl Iterator<Item = &'s Span>,
) -> Result<Option<String>> {
    // A scattered order, so that a short sample still reaches across the study.
    let spans = spans.sorted_by_key(|span| mix(span.games.start ^ mix(span.matchup as u64)));
    let (mut titles, began, mut rows) = (Vec::new(), Instant::now(), Vec::new());
    for span in spans {
        let matchup = &study.matchups[span.matchup];
        if !titles.contains(&&matchup.title) {
            titles.push(&matchup.title);
        } else if began.elapsed() > BUDGET {
            continue;
        }
        let simulator = registry.simulator(matchup)?;
        rows.clear();
        simulator.play(span.games.clone(), &mut rows);
        if Openings::new(simulator.setup().openings()).digest(span.games.start, &rows)
            != span.digest
        {
            let games = Gap { matchup: span.matchup, games: span.games.clone() };
            return Ok(Some(format!("holds {games}, which this build plays differently")));
        }
    }
    Ok(None)
}
