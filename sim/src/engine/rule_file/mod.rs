//! A title that is written in Python. `loaded` is what is known of it, and `native` its engine.
//!
//! What that cannot compile is `interpreted`, which has a worker play `straight` through where it
//! can. Otherwise the game is `hosted` by the ordinary loop, and looks ahead on `copies`.

mod copies;
mod cost;
mod hosted;
mod interpreted;
mod loaded;
mod narrator;
mod native;
mod opening;
mod playout;
mod spec;
mod straight;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use ludometer_rules::options::{Options, Value};
use ludometer_rules::{Amendments, Draft, Spec, Variant};

pub(super) use self::loaded::LoadedRules;
use self::native::Compiler;
pub(super) use self::native::Listener;
use self::opening::Opening;
pub(crate) use self::spec::spec_of;
use super::interface::Engine;
use crate::play::guard::lock;
use crate::python::protocol::Settings;
use crate::python::{Description, Pool, Source};
use crate::{Error, ErrorKind, Result, Start};

/// The revision of every rule file. It rises if a file and a seed come to give other games.
pub(crate) const REVISION: u32 = 1;

/// So many sets of options have their whole trial as a study is planned. The rest finish it before
/// they are played, so that a large sweep starts sooner.
const RETRIED_AT_ONCE: usize = 8;

/// A rule file that may run.
pub(super) struct RuleFile {
    pub(super) defaults: Draft,
    cache: Arc<RulesCache>,
    compiler: Arc<Compiler>,
    /// Whether an engine has been asked for. Only the first exports the file during its trial.
    has_engine: AtomicBool,
}

/// The file as it loads with each set of options that was asked for.
struct RulesCache {
    pool: Arc<Pool>,
    source: Arc<Source>,
    /// What it says of itself with no option set.
    description: OnceLock<Description>,
    loaded: Mutex<BTreeMap<Settings, Arc<LoadedRules>>>,
}

impl RuleFile {
    /// Loads the file, unless results have stored its `description`.
    pub(super) fn new(
        pool: &Arc<Pool>,
        source: Source,
        description: Option<&Description>,
        listener: Option<Listener>,
    ) -> Result<Self> {
        let cache = Arc::new(RulesCache {
            pool: Arc::clone(pool),
            source: Arc::new(source),
            description: description.cloned().map_or_else(OnceLock::new, OnceLock::from),
            loaded: Mutex::default(),
        });
        let description = match description {
            Some(stored) => stored.clone(),
            None => cache.with(Settings::new())?.facts.description.clone(),
        };
        let spec = spec_of(&cache.source.name, &description);
        let (counted, declared) = (Arc::clone(&cache), spec.clone());
        let defaults = Draft::new(spec, move |options| {
            let rules = counted.with(changed(&declared, options));
            rules.map(|rules| rules.sides.seats()).map_err(|error| match error.kind() {
                ErrorKind::Input => error.into(),
                _ => ludometer_rules::Error::title_failed(error.into()),
            })
        });
        let compiler = Arc::new(Compiler::new(listener));
        Ok(Self { defaults, cache, compiler, has_engine: AtomicBool::new(false) })
    }

    /// Whether it is `source`, and all that it has read is as it was.
    pub(super) fn is_current(&self, source: &Source) -> bool {
        self.cache.source.is_same(source)
            && lock(&self.cache.loaded).values().all(|rules| rules.module.is_current())
    }

    /// Brings the game to the start that was `asked` for, and gives that start's canonical spelling.
    pub(super) fn engine(
        &self,
        rules: &Arc<LoadedRules>,
        amendments: Amendments,
        asked: &Start,
    ) -> Result<(Arc<dyn Engine>, Start)> {
        if !self.has_engine.swap(true, Relaxed) {
            self.compiler.export_during_trial(rules);
        }
        if lock(&self.cache.loaded).len() <= RETRIED_AT_ONCE {
            rules.retrial()?;
        }
        let opening = Arc::new(Opening::new(rules, amendments, asked)?);
        let (start, interpreted) = (opening.start.clone(), interpreted::engine(opening.clone()));
        Ok((native::engine(opening, Arc::clone(&self.compiler), interpreted), start))
    }

    /// The file as it loads for `variant`.
    pub(super) fn loaded_for(&self, variant: &Variant) -> Result<Arc<LoadedRules>> {
        let rules = self.cache.with(changed(variant.spec(), variant.options()))?;
        match &rules.facts.pie_refusal {
            Some(refusal) if variant.amendments().pie => Err(refusal.clone().into()),
            _ => Ok(rules),
        }
    }
}

/// The file's own `options` that are not the defaults.
fn changed(spec: &Spec, options: &Options) -> Settings {
    let is_changed = |&(name, value): &(&str, &Value)| {
        let mut own = spec.options.iter().filter(|it| !it.is_amendment());
        own.any(|option| option.name == name && option.default != *value)
    };
    options
        .values()
        .filter(is_changed)
        .map(|(name, value)| (name.to_owned(), value.clone()))
        .collect()
}

impl RulesCache {
    fn with(&self, settings: Settings) -> Result<Arc<LoadedRules>> {
        if let Some(rules) = lock(&self.loaded).get(&settings) {
            return Ok(Arc::clone(rules));
        }
        let mut rules =
            LoadedRules::load(&self.pool, &self.source, settings.clone(), &self.description)?;
        self.check_defaults(&rules.facts.description)?;
        let mut loaded = lock(&self.loaded);
        loaded.values().take(1).for_each(|other| rules.module.share_script(&other.module));
        Ok(Arc::clone(loaded.entry(settings).or_insert(Arc::new(rules))))
    }

    /// A variant's spelling leaves out the defaults, so they must not move.
    fn check_defaults(&self, own: &Description) -> Result<()> {
        let declared = self.description.get().into_iter().flat_map(|it| &it.options);
        match declared.zip(&own.options).find(|(declared, own)| declared.default != own.default) {
            None => Ok(()),
            Some((option, _)) => {
                let message = format!(
                    "the default of option `{}` depends on another option; give it a fixed one",
                    option.name
                );
                Err(Error::new(ErrorKind::GameFailed, message).within(&self.source.shown))
            }
        }
    }
}
