//! Everything that plays or solves for a study, through one cache of games and solver tables.

mod accuracy;
mod cache;
mod exact;
mod game_stats;
mod inspections;
mod inspector;
mod jobs;
mod jumps;
mod monitor;
mod moves;
mod pool;
mod probes;
mod run;
mod steps;
mod trial;
mod worker;

use exact::RandomPlays;
pub use exact::refuted;
pub use game_stats::{GameStats, Lead, SampleStats};
pub use inspector::Inspector;
pub use jumps::{JumpTrials, TrialResults};
pub use monitor::{Monitor, Progress};
pub use moves::{MoveSums, MoveTrials, Total};
pub(crate) use probes::{climb, offers_choices};
pub use run::Runner;
pub use trial::TimeEstimate;
pub use worker::TracedGames;
