//! A rule file with its options, or a bot, which any worker can be asked to load.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ludometer_compiler::Export;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::pool::{Lease, Pool};
use super::protocol::{Request, Settings};
use super::script::{Description, Script, ScriptId};
use super::source::Source;
use crate::{Error, ErrorKind, Result};

#[derive(Debug)]
pub(crate) struct Module {
    recipe: Recipe,
    pool: Arc<Pool>,
    script: Arc<Script>,
    digest: String,
}

/// What a worker needs in order to load one.
#[derive(Debug)]
struct Recipe {
    id: u64,
    source: Arc<Source>,
    /// `None` for a bot.
    options: Option<Settings>,
}

#[derive(Deserialize)]
struct Loaded<T> {
    files: Vec<String>,
    outside: Vec<String>,
    #[serde(flatten)]
    rest: T,
}

impl Module {
    /// Loads a rule file, or without `options` a bot, and gives what it says of itself.
    ///
    /// `describe` picks from that what results are to record.
    pub(crate) fn load<T: DeserializeOwned>(
        pool: &Arc<Pool>,
        source: &Arc<Source>,
        options: Option<Settings>,
        describe: impl FnOnce(&T) -> Option<Description>,
    ) -> Result<(Self, T)> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let recipe = Recipe { id, source: Arc::clone(source), options };
        let mut lease = pool.lease(id).map_err(|error| error.within(&source.shown))?;
        let Loaded { files, outside, rest } = recipe.load(&mut lease)?;
        let script = Script {
            name: source.name.clone(),
            interpreter: pool.interpreter()?.clone(),
            source: source.text.clone(),
            files: source.read_files(&files)?,
            outside: source.outside(outside)?,
            description: describe(&rest),
        };
        let digest = script.digest();
        Ok((Self { recipe, pool: Arc::clone(pool), script: Arc::new(script), digest }, rest))
    }

    /// Keeps one copy of the script, if `other` has the same.
    pub(crate) fn share_script(&mut self, other: &Self) {
        if self.digest == other.digest {
            self.script = Arc::clone(&other.script);
        }
    }

    /// The number by which requests name it.
    pub(crate) fn id(&self) -> u64 {
        self.recipe.id
    }

    pub(crate) fn source(&self) -> &Source {
        &self.recipe.source
    }

    pub(crate) fn script(&self) -> &Arc<Script> {
        &self.script
    }

    pub(crate) fn script_id(&self) -> ScriptId {
        ScriptId { path: self.source().shown.clone(), digest: self.digest.clone() }
    }

    /// Whether the files that it read are still as they were.
    pub(crate) fn is_current(&self) -> bool {
        let names: Vec<String> = self.script.files.keys().cloned().collect();
        self.source().read_files(&names).is_ok_and(|files| files == self.script.files)
    }

    /// Why no file is compiled, if none is.
    pub(crate) fn bar_to_compiling(&self) -> Option<&'static str> {
        self.pool.python().ok()?.bar_to_compiling
    }

    /// How long its code may run without a roll or a choice.
    pub(crate) fn seconds(&self) -> f64 {
        self.pool.python().map_or(0.0, |python| python.limits.seconds)
    }

    /// Loads a rule file afresh, and describes it for the compiler; or says why it cannot.
    pub(crate) fn export(&self) -> Result<Export, String> {
        let Recipe { source, options, .. } = &self.recipe;
        let (script, options) = (source.code(), &options.clone().unwrap_or_default());
        let modules = ludometer_runtime::EXPORTER.iter().copied().collect();
        let ask = |mut lease: Lease| lease.ask(&Request::Export { script, options, modules });
        self.lease().and_then(ask).unwrap_or_else(|error| Err(error.to_string()))
    }

    /// A worker that has loaded it.
    pub(crate) fn lease(&self) -> Result<Lease> {
        let mut lease = self.pool.lease(self.id())?;
        self.load_into(&mut lease)?;
        Ok(lease)
    }

    pub(super) fn load_into(&self, lease: &mut Lease) -> Result<()> {
        if lease.uses(self.id()) {
            return Ok(());
        }
        let Loaded { files, outside, rest: serde::de::IgnoredAny } = self.recipe.load(lease)?;
        // It may read more than at first: a cache that the first load wrote.
        let is_edited = self.script.outside.iter().any(|hash| !outside.contains(hash));
        if is_edited || !files.iter().eq(self.script.files.keys()) || !self.is_current() {
            let message = "the files that it reads have changed during the run; run it again";
            return Err(Error::new(ErrorKind::GameFailed, message).within(&self.source().shown));
        }
        Ok(())
    }
}

impl Recipe {
    fn load<T: DeserializeOwned>(&self, lease: &mut Lease) -> Result<Loaded<T>> {
        let Self { id, source, options } = self;
        lease.files.insert(source.path.clone(), source.shown.clone());
        let (id, script) = (*id, source.code());
        let loaded: Loaded<T> = lease.ask(&match options {
            Some(options) => Request::Load { id, script, options },
            None => Request::LoadBot { id, script },
        })?;
        lease.files.extend(loaded.files.iter().map(|name| source.sibling(name)));
        lease.note_loaded(id)?;
        Ok(loaded)
    }
}
