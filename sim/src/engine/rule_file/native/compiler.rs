//! Compiles one rule file, with whatever options and strategies it is asked for.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::thread;
use std::time::Duration;

use ludometer_compiler::{Export, Options, Program, Refusal, Setting, Strategy};
use ludometer_rules::options::Value;

use super::lru_cache::LruCache;
use crate::Bot;
use crate::bots::Effort;
use crate::engine::rule_file::loaded::LoadedRules;
use crate::play::guard::lock;

/// How many exports and programs are kept, so that a sweep's memory does not grow with its cells.
const KEPT: usize = 32;
/// So many programs of a file are compiled however few games they are to play.
const FREE_PROGRAMS: usize = 8;
/// So many sets of options are tried while a study is planned. The rest are taken to be like them.
const TRIED_OPTIONS: usize = 4;
/// A trial that ends within this time is not worth exporting the file beside it.
const QUICK_TRIAL: Duration = Duration::from_millis(50);
/// The share of Python's time limit that compiled code gets, after which Python has all of it.
const SHARE_OF_LIMIT: f64 = 0.2;

pub(super) type Verdict = Result<(), Refusal>;

/// Hears why a file is not compiled.
pub(in crate::engine) type Listener = Arc<dyn Fn(&str) + Send + Sync>;

/// The number of the file as it was loaded, and what it is compiled for.
type Key = (u64, Vec<Strategy>, bool);

pub(in crate::engine::rule_file) struct Compiler {
    exports: LruCache<u64, Result<Arc<Export>, Refusal>>,
    programs: LruCache<Key, Result<Arc<Program>, Refusal>>,
    /// For each kind of matchup: the loadings that were tried, and how that went.
    forecasts: Mutex<BTreeMap<String, Vec<(u64, Verdict)>>>,
    /// Set once a compiled game has differed from CPython's.
    distrust: OnceLock<Refusal>,
    listener: Option<Listener>,
    has_told: Once,
}

impl Compiler {
    pub(in crate::engine::rule_file) fn new(listener: Option<Listener>) -> Self {
        Self {
            exports: LruCache::new(KEPT),
            programs: LruCache::new(KEPT),
            forecasts: Mutex::default(),
            distrust: OnceLock::new(),
            listener,
            has_told: Once::new(),
        }
    }

    pub(super) fn program(
        &self,
        rules: &LoadedRules,
        strategies: &[Strategy],
        is_careful: bool,
    ) -> Result<Arc<Program>, Refusal> {
        let module = &rules.module;
        if let Some(refusal) = self.distrust.get() {
            return Err(refusal.clone());
        }
        if let Some(why) = module.bar_to_compiling() {
            return Err(Refusal::new(why));
        }
        self.programs.get((module.id(), strategies.to_vec(), is_careful), || {
            let export = self.export(rules)?;
            let patience = Duration::from_secs_f64(SHARE_OF_LIMIT * module.seconds());
            let options = Options { strategies: strategies.to_vec(), is_careful, patience };
            Program::new(&export, &options).map(Arc::new)
        })
    }

    fn export(&self, LoadedRules { module, .. }: &LoadedRules) -> Result<Arc<Export>, Refusal> {
        self.exports.get(module.id(), || module.export().map(Arc::new).map_err(Refusal::new))
    }

    /// Runs the file's trial. If that is slow, the idle worker exports the file meanwhile.
    pub(in crate::engine::rule_file) fn export_during_trial(&self, rules: &LoadedRules) {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let is_slow = ended.recv_timeout(QUICK_TRIAL) == Err(RecvTimeoutError::Timeout);
                if is_slow && rules.module.bar_to_compiling().is_none() {
                    _ = self.export(rules);
                }
            });
            _ = rules.trial();
            drop(running);
        });
    }

    /// Whether this program is at hand, or so few have been made that its cost will not be felt.
    pub(super) fn is_free(&self, rules: &LoadedRules, strategies: &[Strategy]) -> bool {
        self.programs.len() < FREE_PROGRAMS
            || self.programs.has(&(rules.module.id(), strategies.to_vec(), false))
    }

    /// Whether a `kind` of matchup will be compiled: as a `probe` finds, for the first few options.
    pub(super) fn forecast(
        &self,
        rules: &LoadedRules,
        kind: String,
        probe: impl FnOnce() -> Verdict,
    ) -> Verdict {
        let (mut forecasts, id) = (lock(&self.forecasts), rules.module.id());
        let tried = forecasts.entry(kind).or_default();
        match tried.iter().find(|(known, _)| *known == id) {
            Some((_, verdict)) => verdict.clone(),
            None if tried.len() < TRIED_OPTIONS => tried.push_mut((id, probe())).1.clone(),
            None => tried.iter().try_for_each(|(_, verdict)| verdict.clone()),
        }
    }

    /// Compiles nothing more.
    pub(super) fn distrust(&self, refusal: Refusal) -> Refusal {
        self.distrust.get_or_init(|| refusal).clone()
    }

    /// Tells the user, once, why CPython has had to play. That is no news if nothing is compiled.
    pub(super) fn tell(&self, rules: &LoadedRules, refusal: &Refusal) {
        if let (Some(listener), None) = (&self.listener, rules.module.bar_to_compiling()) {
            self.has_told.call_once(|| listener(&located(rules, refusal)));
        }
    }
}

/// The reason, after its file and any line.
pub(super) fn located(rules: &LoadedRules, refusal: &Refusal) -> String {
    let text = match refusal.place {
        Some(_) => refusal.to_string(),
        None => format!("{}: {refusal}", rules.module.source().shown),
    };
    text.replace(char::is_control, " ")
}

/// The strategy of the file's that `bot` plays by, if any.
pub(super) fn strategy_of(rules: &LoadedRules, bot: &Bot) -> Option<Strategy> {
    let defaults = rules.facts.description.settings.get(bot.name());
    let typed = |(name, text): (&String, &String)| {
        let setting = match defaults.and_then(|it| it.get(name)) {
            Some(Value::Word(_)) => None,
            _ => serde_json::from_str(text).ok(),
        };
        (name.clone(), setting.unwrap_or_else(|| Setting::Text(text.clone())))
    };
    let settings = bot.settings().iter().map(typed).collect();
    (bot.effort() == Effort::Rating).then(|| Strategy { name: bot.name().to_owned(), settings })
}

/// Each strategy that `bots` play by, once.
pub(super) fn strategies_of(rules: &LoadedRules, bots: &[Bot]) -> Vec<Strategy> {
    let mut all = Vec::new();
    for strategy in bots.iter().filter_map(|bot| strategy_of(rules, bot)) {
        if !all.contains(&strategy) {
            all.push(strategy);
        }
    }
    // So that every rotation of the seats has the same program.
    all.sort_by_cached_key(|strategy| format!("{strategy:?}"));
    all
}
