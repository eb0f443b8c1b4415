//! The titles that a program knows.

use std::fmt;
use std::sync::Arc;

use ludometer_rules::board::{BoardReader, NoFiles, Reading};
use ludometer_rules::text::{Phrase, unknown};
use ludometer_rules::{Draft, Spec, Title, Variant, titles};

use super::board_log::BoardLog;
use super::scripts::Scripts;
use super::setup::Setup;
use super::typed;
use crate::play::guard::guard;
use crate::{Error, Result, Start};

/// The titles that a program knows.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    entries: Vec<Registered>,
    scripts: Arc<Scripts>,
    boards: Arc<BoardLog>,
}

type SetUp = dyn Fn(&Variant, &Start) -> Result<Setup> + Send + Sync;

/// A title, with the way to build its games.
#[derive(Clone)]
struct Registered {
    defaults: Draft,
    set_up: Arc<SetUp>,
    is_built_in: bool,
}

impl fmt::Debug for Registered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.defaults.spec().name)
    }
}

impl Registry {
    /// The titles that come with ludometer.
    pub fn standard() -> Self {
        let mut registry = Self::default();
        titles::visit_all(&mut registry);
        registry.entries.iter_mut().for_each(|entry| entry.is_built_in = true);
        registry
    }

    /// Adds title `T`, in place of any title of the same name.
    #[must_use]
    pub fn with<T: Title>(mut self) -> Self {
        titles::Visitor::visit::<T>(&mut self);
        self
    }

    /// The same titles, with a fresh record of board files. It has `tell` hear of each as it is added.
    #[must_use]
    pub fn telling_of_boards(self, tell: impl Fn(&Reading) + Send + Sync + 'static) -> Self {
        Self { boards: Arc::new(BoardLog::new(tell)), ..self }
    }

    /// The same titles. It has `tell` hear, once for each rule file, why CPython has had to play it.
    #[must_use]
    pub fn telling_of_refusals(self, tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.scripts.listen(Arc::new(tell));
        self
    }

    /// The board files of the games that it has set up.
    pub fn boards(&self) -> Vec<Reading> {
        self.boards.readings()
    }

    /// Every title, in order.
    pub fn titles(&self) -> impl Iterator<Item = &Spec> {
        self.entries.iter().map(|entry| entry.defaults.spec())
    }

    /// The title that answers to `name`.
    pub fn title(&self, name: &str) -> Result<&Spec> {
        Ok(self.entry(name)?.defaults.spec())
    }

    /// Reads a variant without yet asking whether it makes a game, so that more options can be set.
    ///
    /// It runs no rule file, so the text may come from anywhere.
    pub fn draft(&self, text: &str, boards: &dyn BoardReader) -> Result<Draft> {
        let phrase = Phrase::parse(text)?;
        let mut draft = self.entry(phrase.name)?.defaults.clone();
        draft.apply(&phrase, boards)?;
        Ok(draft)
    }

    /// Reads a variant that is spelled out inline, as canonical spellings are.
    pub fn variant(&self, text: &str) -> Result<Variant> {
        Ok(self.draft(text, &NoFiles)?.finish()?)
    }

    /// Builds a variant's game, and brings it to `start`.
    pub fn set_up(&self, variant: &Variant, start: &Start) -> Result<Setup> {
        variant.reading().inspect(|reading| self.boards.note(reading));
        match variant.unlimited() {
            None => self.build(variant, start),
            Some(unlimited) => {
                self.build(&unlimited, start)?.limited(variant, || self.build(variant, start))
            }
        }
    }

    fn build(&self, variant: &Variant, start: &Start) -> Result<Setup> {
        if let Some(setup) = guard(|| self.scripts.set_up(variant, start))? {
            return setup;
        }
        let set_up = &self.entry(&variant.spec().name)?.set_up;
        guard(|| set_up(variant, start))?
    }

    /// Whether the title called `name` comes with ludometer.
    pub(crate) fn is_built_in(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.is_built_in && entry.defaults.spec().name == name)
    }

    /// The Python files that the user has named or trusted.
    pub(crate) fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    fn entry(&self, name: &str) -> Result<&Registered> {
        // The latest comes first, so that a user's title outranks another's alias.
        let found = self.entries.iter().rfind(|entry| entry.defaults.spec().answers_to(name));
        found.ok_or_else(|| Error::input(unknown("title", name, self.titles().map(|s| &*s.name))))
    }
}

impl titles::Visitor for Registry {
    fn visit<T: Title>(&mut self) {
        let defaults = Draft::new(T::spec(), |options| {
            let seats = guard(|| Draft::count_seats::<T>(options));
            seats.map_err(|error| ludometer_rules::Error::title_failed(error.into()))?
        });
        let entry =
            Registered { is_built_in: false, defaults, set_up: Arc::new(typed::set_up::<T>) };
        self.entries.retain(|other| other.defaults.spec().name != entry.defaults.spec().name);
        self.entries.push(entry);
    }
}
