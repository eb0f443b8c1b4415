//! Replayed games, written out as they are played, so that none is too long to show.

mod json;
mod narrator;
mod page;
mod text;

use ludometer_sim::Setup;
use ludometer_sim::replay::Detail;
use ludometer_sim::runner::Runner;
use ludometer_sim::study::Matchup;

pub(crate) use json::write_json_transcript;
pub(crate) use page::write_page;
pub(crate) use text::write_transcript;

/// The games of one matchup, and how to play them.
pub(crate) struct Games<'a> {
    pub(crate) matchup: &'a Matchup,
    pub(crate) setup: &'a Setup,
    pub(crate) detail: Detail,
    pub(crate) runner: &'a Runner,
}
