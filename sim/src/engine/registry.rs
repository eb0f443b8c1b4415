//! The titles that a program knows.

use ludometer_rules::board::{BoardReader, NoFiles};
use ludometer_rules::text::{Phrase, unknown};
use ludometer_rules::{Draft, Spec, Title, Variant, titles};

use crate::study::Matchup;
use crate::{Bot, Error, Result, Setup, Simulator, Start};

/// The titles that a program knows.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    defaults: Draft,
    set_up: fn(&Variant, &Start) -> Result<Setup>,
}

impl Registry {
    /// The titles that come with ludometer.
    pub fn standard() -> Self {
        let mut registry = Self::default();
        titles::visit_all(&mut registry);
        registry
    }

    /// Adds title `T`, in place of any title of the same name.
    #[must_use]
    pub fn with<T: Title>(mut self) -> Self {
        titles::Visitor::visit::<T>(&mut self);
        self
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
        (self.entry(variant.spec().name)?.set_up)(variant, start)
    }

    /// Makes a study's matchup ready to play.
    pub fn simulator(&self, matchup: &Matchup) -> Result<Simulator> {
        let bots: Result<Vec<Bot>> = matchup.bots.iter().map(|bot| bot.parse()).collect();
        let setup = self.set_up(&self.variant(&matchup.variant)?, &matchup.start)?;
        setup.simulator(&bots?, matchup.seed, matchup.max_turns)
    }

    fn entry(&self, name: &str) -> Result<&Entry> {
        // The latest comes first, so that a user's title outranks another's alias.
        let found = self.entries.iter().rfind(|entry| entry.defaults.spec().answers_to(name));
        found.ok_or_else(|| Error::input(unknown("title", name, self.titles().map(|s| s.name))))
    }
}

impl titles::Visitor for Registry {
    fn visit<T: Title>(&mut self) {
        let entry = Entry { defaults: Draft::of::<T>(), set_up: Setup::of::<T> };
        self.entries.retain(|other| other.defaults.spec().name != entry.defaults.spec().name);
        self.entries.push(entry);
    }
}
