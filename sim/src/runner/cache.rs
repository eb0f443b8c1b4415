//! The games that were set up last, with their solver tables, within a bound on memory.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::Xxh3Default;

use super::Monitor;
use crate::play::guard::lock;
use crate::store::Replayer;
use crate::store::table::Openings;
use crate::study::Matchup;
use crate::{Registry, Result, Rows, Setup, Simulator};

/// The memory that is kept. The latest game stays even if its table is larger.
const MAX_BYTES: usize = 512 << 20;
/// What a game is taken to hold beside its table. It is ample, and keeps the list short.
const SETUP_BYTES: usize = 8 << 20;

/// Resolves each variant and start once, and solves it once, for all its bots, seeds and caps.
pub(super) struct Cache {
    pub(super) registry: Registry,
    pub(super) monitor: Arc<dyn Monitor>,
    /// Whether games have been played for a folder, and not only read from one.
    pub(super) has_played: AtomicBool,
    max_bytes: usize,
    /// The most recently used come first.
    setups: Mutex<VecDeque<(u128, Setup)>>,
    /// Tables are built one at a time, since building one takes far more memory than keeping it.
    solving: Mutex<()>,
}

impl Cache {
    pub(super) fn new(registry: Registry, monitor: Arc<dyn Monitor>) -> Self {
        let (has_played, setups, solving) = Default::default();
        Self { registry, monitor, has_played, max_bytes: MAX_BYTES, setups, solving }
    }

    pub(super) fn setup(&self, matchup: &Matchup) -> Result<Setup> {
        let key = key_of(matchup);
        if let Some(setup) = use_kept(&mut lock(&self.setups), key) {
            return Ok(setup);
        }
        let setup = self.registry.set_up(&matchup.resolve(&self.registry)?, &matchup.start)?;
        let mut setups = lock(&self.setups);
        // Another thread may have been quicker, and both must then share one table.
        Ok(use_kept(&mut setups, key).unwrap_or_else(|| {
            setups.push_front((key, setup.clone()));
            self.trim(&mut setups);
            setup
        }))
    }

    pub(super) fn simulator(&self, matchup: &Matchup) -> Result<Simulator> {
        let Matchup { label, bots, seed, max_turns, .. } = matchup;
        let setup = self.setup(matchup)?;
        if setup.lacks_table(bots) {
            let _alone = lock(&self.solving);
            if setup.lacks_table(bots) {
                let built = setup.build_table(&|progress| self.monitor.solving(label, progress));
                self.monitor.finished();
                built?;
                self.trim(&mut lock(&self.setups));
            }
        }
        let code = |bot| matchup.file_of(bot).map(|file| self.registry.scripts().bot(file));
        let files = bots.iter().map(|bot| code(bot).transpose()).collect::<Result<_>>()?;
        setup.simulator_with(bots, files, *seed, *max_turns, matchup.is_compiled)
    }

    pub(super) fn openings(&self, matchup: &Matchup) -> Result<Openings> {
        Ok(Openings::new(self.setup(matchup)?.openings()?))
    }

    fn trim(&self, setups: &mut VecDeque<(u128, Setup)>) {
        let mut bytes = 0;
        let fitting = setups.iter().take_while(|(_, setup)| {
            bytes += SETUP_BYTES + setup.table_bytes();
            bytes <= self.max_bytes
        });
        let kept = fitting.count().max(1);
        setups.truncate(kept);
    }
}

impl Replayer for Cache {
    fn may_play(&self, matchup: &Matchup) -> bool {
        matchup.scripts().all(|file| self.registry.scripts().script(file).is_some())
    }

    fn rows(&self, matchup: &Matchup, games: Range<u64>) -> Result<(Rows, Openings)> {
        let mut rows = Rows::default();
        let played = self.simulator(matchup).and_then(|it| it.play(games, &mut rows));
        played.map_err(|error| matchup.blame(error))?;
        Ok((rows, self.openings(matchup)?))
    }

    fn upgrading(&self, played: u64, total: u64) {
        self.monitor.replaying(played, total);
    }
}

fn key_of(matchup: &Matchup) -> u128 {
    let mut hasher = Xxh3Default::new();
    (&matchup.rule_file, &matchup.variant, &matchup.options, &matchup.start).hash(&mut hasher);
    hasher.digest128()
}

fn use_kept(setups: &mut VecDeque<(u128, Setup)>, key: u128) -> Option<Setup> {
    let kept = setups.remove(setups.iter().position(|(known, _)| *known == key)?)?;
    Some(setups.push_front_mut(kept).1.clone())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::study::{Plan, Question, Settings};

    /// Counts the tables that are built.
    impl Monitor for AtomicUsize {
        fn finished(&self) {
            self.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// The tables that are built, and then kept, when each cell of a grid is asked for twice.
    fn tables(vary: &[&str], max_bytes: usize) -> (usize, usize) {
        let (registry, built) = (Registry::standard(), Arc::new(AtomicUsize::new(0)));
        let vary = vary.iter().map(|&key| key.to_owned()).collect();
        let settings = Settings { bots: vec!["perfect".into()], vary, ..Settings::default() };
        let plan = Plan::of_variants(&["tic-tac-toe".to_owned()]);
        let study = plan.into_study(&registry, Question::Sweep, &settings).unwrap();
        let cache = Cache { max_bytes, ..Cache::new(registry, built.clone()) };
        for matchup in study.matchups.iter().chain(&study.matchups) {
            cache.simulator(matchup).unwrap();
        }
        (built.load(Ordering::Relaxed), lock(&cache.setups).len())
    }

    #[test]
    fn a_game_is_solved_once_for_all_its_bots() {
        assert_eq!(tables(&["bot.noise=0..0.4:0.1"], MAX_BYTES), (1, 1));
        assert_eq!(tables(&["bot.noise=0..0.4:0.1", "line=2,3"], MAX_BYTES), (2, 2));
    }

    #[test]
    fn tables_count_towards_the_bound() {
        assert_eq!(tables(&["line=2,3"], 2 * SETUP_BYTES + 1000), (4, 1));
        assert_eq!(tables(&["bot.noise=0,0.1"], 0), (1, 1));
    }
}
