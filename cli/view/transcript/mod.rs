//! Replayed games, written out as they are played, so that none is too long to show.

mod json;
mod narrator;
mod page;
mod text;

use std::ops::Range;

use ludometer_sim::replay::{Detail, Watcher};
use ludometer_sim::study::Matchup;
use ludometer_sim::{Result, Setup};

pub(crate) use json::write_json_transcript;
pub(crate) use page::write_page;
pub(crate) use text::write_transcript;

type Replay<'a> = dyn Fn(Range<u64>, &mut dyn Watcher) -> Result<()> + 'a;

/// The games of one matchup, and how to play them.
pub(crate) struct Games<'a> {
    pub(crate) matchup: &'a Matchup,
    pub(crate) setup: &'a Setup,
    pub(crate) detail: Detail,
    pub(crate) replay: &'a Replay<'a>,
}
