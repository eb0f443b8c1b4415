//! The Python files that a user names. Only these ways in read one from a path, and run it.

use std::path::Path;

use ludometer_rules::text::{Phrase, quoted};
use ludometer_rules::{Draft, Spec};

use super::{Files, read_text};
use crate::python::{Source, shown_path};
use crate::{Bot, Error, Registry, Result, ScriptId, split_script_path};

impl Files {
    /// Reads a variant that the user wrote, whose title may be a rule file.
    pub fn draft(&self, registry: &Registry, text: &str) -> Result<Draft> {
        let Some((path, settings)) = split_script_path(text) else {
            return registry
                .draft(text, self)
                .map_err(|error| self.or_rule_file(registry, text, error));
        };
        let phrase = Phrase::parse(settings)?;
        let mut draft = registry.scripts().name_rules(source(&self.find(path))?)?;
        draft.apply(&phrase, self)?;
        Ok(draft)
    }

    /// A better message than `error`, if `text` is a rule file's name without its extension.
    fn or_rule_file(&self, registry: &Registry, text: &str, error: Error) -> Error {
        let name = name_in(text);
        if registry.title(name).is_ok() || !self.find(&format!("{name}.py")).is_file() {
            return error;
        }
        Error::input(format!(
            "{} is not a built-in title; for your file, write {name}.py",
            quoted(name)
        ))
    }

    /// Reads a bot that the user wrote for the title of `spec`. Its file is not yet opened.
    pub fn bot(&self, text: &str, spec: &Spec) -> Result<Bot> {
        let is_rule_file = split_script_path(&spec.name).is_some();
        let bot = Bot::for_title(text, spec).map_err(|error| {
            let name = name_in(text);
            if self.find(&format!("{name}.py")).is_file() {
                return Error::input(format!("{error}; for your file, write {name}.py"));
            }
            error
        });
        let bot =
            bot.map_err(|error| if is_rule_file { error.within(&spec.name) } else { error })?;
        Ok(bot.located(|path| shown_path(&self.find(path))))
    }
}

/// What stands before the options of a variant or a bot.
fn name_in(text: &str) -> &str {
    text.split([':', ',']).next().unwrap_or(text).trim()
}

/// Loads the file of a bot that [`Files::bot`] gave.
pub(crate) fn load_bot(registry: &Registry, path: &str) -> Result<ScriptId> {
    registry.scripts().name_bot(source(Path::new(path))?)
}

fn source(path: &Path) -> Result<Source> {
    Source::named(path, read_text(path)?)
}
