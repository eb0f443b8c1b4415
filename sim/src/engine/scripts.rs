//! The Python files that may run: those that the user has named, and stored ones that are trusted.
//!
//! A stored matchup finds its code only here, by digest. So nothing that it says can start any.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use ludometer_rules::{Draft, Variant};

use super::rule_file::{Listener, RuleFile};
use super::setup::Setup;
use crate::play::guard::lock;
use crate::python::{BotFile, Pool, Script, ScriptId, Source};
use crate::{Error, Result, Start};

#[derive(Default)]
pub(crate) struct Scripts {
    pool: Arc<Pool>,
    rule_files: Mutex<Vec<Arc<RuleFile>>>,
    bots: Mutex<Vec<Arc<BotFile>>>,
    admitted: Mutex<HashMap<ScriptId, (Arc<Script>, Code)>>,
    listener: Mutex<Option<Listener>>,
}

#[derive(Clone)]
enum Code {
    Rules(Arc<RuleFile>),
    Bot(Arc<BotFile>),
}

impl fmt::Debug for Scripts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(lock(&self.admitted).keys()).finish()
    }
}

impl Scripts {
    /// Has `listener` hear why a rule file that is loaded from now on is not compiled.
    pub(super) fn listen(&self, listener: Listener) {
        *lock(&self.listener) = Some(listener);
    }

    fn listener(&self) -> Option<Listener> {
        lock(&self.listener).clone()
    }

    /// Loads a rule file that the user has named, and gives its defaults.
    pub(crate) fn name_rules(&self, source: Source) -> Result<Draft> {
        let mut files = lock(&self.rule_files);
        if let Some(file) = files.iter().find(|file| file.is_current(&source)) {
            return Ok(file.defaults.clone());
        }
        let file = RuleFile::new(&self.pool, source, None, self.listener())?;
        Ok(files.push_mut(Arc::new(file)).defaults.clone())
    }

    /// Loads a bot that the user has named.
    pub(crate) fn name_bot(&self, source: Source) -> Result<ScriptId> {
        let mut bots = lock(&self.bots);
        let is_it =
            |bot: &&Arc<BotFile>| bot.module.source().is_same(&source) && bot.module.is_current();
        let bot = match bots.iter().find(is_it) {
            Some(bot) => Arc::clone(bot),
            None => Arc::clone(bots.push_mut(Arc::new(BotFile::load(&self.pool, source)?))),
        };
        let (id, script) = (bot.module.script_id(), Arc::clone(bot.module.script()));
        lock(&self.admitted).insert(id.clone(), (script, Code::Bot(bot)));
        Ok(id)
    }

    /// Lets the stored `script` run wherever a matchup has this `id`.
    pub(crate) fn trust(&self, id: &ScriptId, script: &Arc<Script>) -> Result<()> {
        if self.script(id).is_some() {
            return Ok(());
        }
        let source = Source::unpack(script, &id.path)?;
        let code = match &script.description {
            Some(description) => {
                let file = RuleFile::new(&self.pool, source, Some(description), self.listener())?;
                Code::Rules(Arc::clone(lock(&self.rule_files).push_mut(Arc::new(file))))
            }
            None => Code::Bot(Arc::new(BotFile::load(&self.pool, source)?)),
        };
        lock(&self.admitted).insert(id.clone(), (Arc::clone(script), code));
        Ok(())
    }

    /// Refuses a stored script if another kind of Python would run it, which may give other games.
    pub(crate) fn check_python(&self, script: &Script) -> Result<()> {
        let (wanted, own) = (script.interpreter.series(), self.pool.interpreter()?.series());
        if wanted != own {
            return Err(Error::input(format!(
                "{} is to be played by {wanted}, and this machine has {own}, which may give other \
                 games; name a {wanted} in LUDOMETER_PYTHON",
                script.name
            )));
        }
        Ok(())
    }

    /// The game of `variant`, if its title is a rule file.
    pub(super) fn set_up(&self, variant: &Variant, start: &Start) -> Option<Result<Setup>> {
        let is_it = |file: &&Arc<RuleFile>| std::ptr::eq(file.defaults.spec(), variant.spec());
        let file = lock(&self.rule_files).iter().find(is_it).cloned()?;
        Some(file.loaded_for(variant).and_then(|rules| {
            let (engine, start) = file.engine(&rules, variant.amendments(), start)?;
            let (id, script) = (rules.module.script_id(), Arc::clone(rules.module.script()));
            lock(&self.admitted).entry(id).or_insert((script, Code::Rules(file)));
            Ok(Setup::new(variant.clone(), start, engine).of_rule_file(rules))
        }))
    }

    /// What results record of the file with this `id`, if it may run.
    pub(crate) fn script(&self, id: &ScriptId) -> Option<Arc<Script>> {
        lock(&self.admitted).get(id).map(|(script, _)| Arc::clone(script))
    }

    /// The defaults of a rule file.
    pub(crate) fn rules(&self, id: &ScriptId) -> Result<Draft> {
        match lock(&self.admitted).get(id) {
            Some((_, Code::Rules(file))) => Ok(file.defaults.clone()),
            _ => Err(untrusted(id)),
        }
    }

    pub(crate) fn bot(&self, id: &ScriptId) -> Result<Arc<BotFile>> {
        match lock(&self.admitted).get(id) {
            Some((_, Code::Bot(bot))) => Ok(Arc::clone(bot)),
            _ => Err(untrusted(id)),
        }
    }
}

pub(crate) fn untrusted(id: &ScriptId) -> Error {
    Error::input(format!(
        "playing these games would run the stored copy of {}, which can do all that you can; if \
         you trust its author, add --trust",
        id.path
    ))
}
