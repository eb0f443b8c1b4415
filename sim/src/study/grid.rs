//! The cells of an entry, each with its variant and bots. Without `vary`, an entry is one cell.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;
use ludometer_rules::board::{self, BoardReader};
use ludometer_rules::options::Declaration;
use ludometer_rules::text::{Phrase, same_name};
use ludometer_rules::{Draft, ErrorKind::NoGame, Sides, Spec, Variant};

use super::vary::{Target, Variation};
use super::{Axis, label, seating};
use crate::play::guard::lock;
use crate::study::input::Files;
use crate::{Bot, Result, bail};

/// The keys that an entry varies.
pub(super) struct Grid {
    variations: Vec<Variation>,
    boards: Boards,
}

impl Grid {
    /// Reads each `KEY=VALUES` of `vary`, whose boards are among `files`.
    pub(super) fn parse(vary: &[String], spec: &Spec, files: Files) -> Result<Self> {
        let mut variations: Vec<Variation> = Vec::new();
        for text in vary {
            let variation = Variation::parse(text, spec)?;
            if variations.iter().any(|earlier| earlier.target == variation.target) {
                let key = variation.key;
                bail!("`{key}` is varied twice; join its values with commas");
            }
            variations.push(variation);
        }
        Ok(Self { variations, boards: Boards { files, read: Mutex::default() } })
    }

    /// The last `count` keys.
    pub(super) fn last_keys(&self, count: usize) -> impl Iterator<Item = &String> {
        self.variations[self.variations.len() - count..].iter().map(|variation| &variation.key)
    }

    /// Whether nothing varies.
    pub(super) fn is_plain(&self) -> bool {
        self.variations.is_empty()
    }

    /// Whether the option called `key`, or the `preset`, varies.
    pub(super) fn varies(&self, key: &str) -> bool {
        self.variations.iter().any(|variation| same_name(&variation.key, key))
    }

    /// The number of cells.
    pub(super) fn size(&self) -> usize {
        self.variations.iter().map(|key| key.values.len()).fold(1, usize::saturating_mul)
    }

    pub(super) fn axes(&self) -> impl Iterator<Item = &Axis> + Clone {
        self.variations.iter().flat_map(|key| &key.axes)
    }

    /// Every cell. The last axis moves fastest.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let places = self.axes().map(|axis| 0..axis.values.len()).multi_cartesian_product();
        let values =
            self.variations.iter().map(|key| key.values.iter().map(move |v| (key, v.as_str())));
        let cells = places.zip(values.multi_cartesian_product());
        cells.map(|(place, settings)| Cell { place, settings, boards: &self.boards })
    }
}

/// One value of each key.
pub(super) struct Cell<'g> {
    /// Its place along each axis.
    pub(super) place: Vec<usize>,
    settings: Vec<(&'g Variation, &'g str)>,
    boards: &'g Boards,
}

impl Cell<'_> {
    /// Its settings, as `key=value,…`.
    pub(super) fn spelled(&self) -> String {
        self.settings.iter().map(|(key, value)| format!("{}={value}", key.key)).join(",")
    }

    /// Its settings, cut short for a label.
    pub(super) fn label(&self) -> String {
        self.settings.iter().map(|(key, value)| label::setting(&key.key, value)).join(",")
    }

    /// The variant that its settings make of `base`.
    pub(super) fn variant(&self, base: &Draft) -> Result<Variant, ludometer_rules::Error> {
        let mut draft = base.clone();
        let outcomes = self.settings.iter().map(|&(key, value)| match &key.target {
            Target::Option(name) => draft.set(name, value, self.boards),
            Target::Preset => {
                let mut phrase = Phrase::parse(&base.spec().name)?;
                phrase.word = Some(value);
                draft.apply(&phrase, self.boards)
            }
            Target::Bot(_) => Ok(()),
        });
        // A mistyped word comes first, so that it cannot hide in a cell that is skipped.
        let fault = outcomes.filter_map(Result::err).min_by_key(|it| it.kind() == NoGame);
        fault.map_or_else(|| draft.finish(), Err)
    }

    /// The bots that its settings make of those `given`, for the seats of `variant`.
    pub(super) fn bots(&self, given: &[Bot], variant: &Variant, sides: Sides) -> Result<Vec<Bot>> {
        let changes = self.settings.iter().filter_map(|&(key, value)| match &key.target {
            Target::Bot(key) => Some((key, value)),
            Target::Option(_) | Target::Preset => None,
        });
        let mut bots = seating::fill(given, variant.seats());
        let read = |text: &str| self.boards.files.bot(text, variant.spec());
        changes
            .sorted()
            .try_for_each(|(key, value)| key.apply(value, &mut bots, variant.spec(), read))?;
        Ok(seating::spread(bots, sides))
    }
}

/// Reads each board once, however many cells it is in.
struct Boards {
    files: Files,
    read: Mutex<BTreeMap<String, board::Contents>>,
}

impl BoardReader for Boards {
    fn read(
        &self,
        path: &str,
        parts: &[&Declaration],
    ) -> Result<board::Contents, ludometer_rules::Error> {
        let mut read = lock(&self.read);
        if !read.contains_key(path) {
            read.insert(path.to_owned(), self.files.read(path, parts)?);
        }
        Ok(read[path].clone())
    }
}
