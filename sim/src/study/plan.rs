//! A study as users write it, before anything is looked up.

use std::collections::BTreeMap;
use std::path::PathBuf;

use itertools::Itertools;
use ludometer_rules::Spec;
use ludometer_rules::text::Phrase;

use super::{Requirement, Settings, Tolerances};
use crate::study::input::Files;
use crate::{Error, Result};

/// A study as users write it. [`Plan::into_study`] checks it and spells it out.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What to call the study. If this is empty, it takes the name of its first title.
    pub name: String,
    /// What holds for every entry that does not say otherwise.
    pub settings: Settings,
    /// What is to be played.
    pub entries: Vec<Entry>,
}

impl Plan {
    /// An entry for each variant, as on the command line.
    pub fn of_variants(variants: &[String]) -> Self {
        let entries = variants.iter().map(Entry::new).collect();
        Self { name: String::new(), settings: Settings::default(), entries }
    }

    /// The files that its variants, bots and grids may name: boards, rule files and bots.
    ///
    /// It opens none and goes by their text alone, so it finds those that come after a fault too.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for entry in &self.entries {
            let (files, settings) = (entry.origin.files(), [&entry.settings, &self.settings]);
            let lists = settings.into_iter().flat_map(|it| it.bots.iter().chain(&it.vary));
            found.extend(lists.chain([&entry.variant]).flat_map(|text| files.named_in(text)));
        }
        found
    }
}

/// A variant on the command line, or a `[[matchup]]` of a file.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The variant, as written.
    pub variant: String,
    /// The label that the user gave it.
    pub name: Option<String>,
    /// What holds for it alone. The seed and the confidence are the plan's.
    pub settings: Settings,
    /// For `check` and `compare`: how far each metric may move.
    pub tolerances: Tolerances,
    /// For `check` and `tune`: the limits that its figures must meet.
    pub requirements: Vec<Requirement>,
    pub(super) origin: Origin,
}

impl Entry {
    /// An entry that sets nothing but its variant.
    pub fn new(variant: impl Into<String>) -> Self {
        Self { variant: variant.into(), ..Self::default() }
    }

    /// Its variant as it was written, but with each file named from the working folder.
    pub fn variant_from_here(&self) -> Option<String> {
        let files = self.origin.files();
        let moved = |text: &str| match files.find(text) {
            path if path.is_file() => path.display().to_string(),
            _ => text.to_owned(),
        };
        let Phrase { name, word, settings, .. } = Phrase::parse(&self.variant).ok()?;
        let settings = settings.into_iter().map(|(key, value)| format!("{key}={}", moved(value)));
        let words = word.map(str::to_owned).into_iter().chain(settings).join(",");
        Some([moved(name), words].iter().filter(|part| !part.is_empty()).join(":"))
    }
}

/// Where an entry was written.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// None for the command line and the standard study.
    pub(super) file: Option<PathBuf>,
    /// The line of each key that holds for the entry, be it its own or one of the top level.
    pub(super) lines: BTreeMap<&'static str, usize>,
    /// Each bot that the file gives the entry, with its line.
    pub(super) bots: Vec<(String, usize)>,
}

impl Origin {
    /// The reader for the files that are named there.
    pub(super) fn files(&self) -> Files {
        self.file.as_deref().map_or_else(Files::here, Files::beside)
    }

    /// Refuses, with its line, a bot that the title of `spec` does not have.
    pub(super) fn check_bots(&self, spec: &Spec) -> Result<()> {
        self.bots.iter().try_for_each(|(bot, line)| {
            self.files().bot(bot, spec).map(drop).map_err(|error| self.at_line(Some(line), error))
        })
    }

    /// Puts the line of `key`, or else that of the variant, before the message.
    pub(super) fn blame(&self, key: &str, error: Error) -> Error {
        self.at_line(self.lines.get(key).or(self.lines.get("variant")), error)
    }

    fn at_line(&self, line: Option<&usize>, error: Error) -> Error {
        match (&self.file, line) {
            (Some(file), Some(&line)) => error.on_line(file.display(), line),
            _ => error,
        }
    }
}
