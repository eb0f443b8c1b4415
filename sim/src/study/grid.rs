//! The cells of an entry, each with its variant and bots. Without `vary`, an entry is one cell.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;
use ludometer_rules::board::{self, BoardReader};
use ludometer_rules::options::Declaration;
use ludometer_rules::text::{Phrase, same_name};
use ludometer_rules::{Draft, ErrorKind::NoGame, Sides, Spec, Variant};

use super::vary::{Variation, Varied, spell_out};
use super::{Axis, label, seating};
use crate::play::guard::lock;
use crate::study::input::Files;
use crate::{Bot, Result, bail};

/// The keys that an entry varies.
pub(super) struct Grid {
    variations: Vec<Variation>,
    /// How many of them tell candidates apart. The rest are those of `across`.
    own: usize,
    boards: Boards,
}

impl Grid {
    /// Reads each `KEY=VALUES` of `vary` and of `across`, whose boards are among `files`.
    pub(super) fn parse(
        vary: &[String],
        across: &[String],
        spec: &Spec,
        files: Files,
    ) -> Result<Self> {
        let [vary, across] = spell_out([vary, across], spec)?;
        let mut variations: Vec<Variation> = Vec::new();
        for text in vary.iter().chain(&across) {
            let variation = Variation::parse(text, spec)?;
            if variations.iter().any(|earlier| earlier.varied == variation.varied) {
                let key = variation.key;
                bail!("`{key}` is varied twice; join its values with commas");
            }
            variations.push(variation);
        }
        Ok(Self { variations, own: vary.len(), boards: Boards { files, read: Mutex::default() } })
    }

    /// The keys that tell candidates apart.
    pub(super) fn own(&self) -> &[Variation] {
        &self.variations[..self.own]
    }

    /// The keys of `across`.
    pub(super) fn across(&self) -> &[Variation] {
        &self.variations[self.own..]
    }

    /// Tells each axis of its own keys what it is in the rules as they stand: `base`, with these `bots`.
    pub(super) fn find_current(&mut self, base: &Draft, bots: &[Bot]) {
        let Ok(variant) = base.finish() else { return };
        let (spec, spelling) = (variant.spec(), variant.to_string());
        for place in 0..self.own {
            let key = &self.variations[place];
            let changes_nothing = |value: &&String| {
                let (settings, boards) = (vec![(key, value.as_str())], &self.boards);
                let changed = Cell { place: Vec::new(), settings, boards }.variant(base);
                changed.is_ok_and(|it| it.to_string() == spelling)
            };
            let current = match &key.varied {
                Varied::Bot(key) => key.current(&seating::fill(bots, variant.seats()), spec),
                Varied::Option(name) if spec.find_option(name).is_ok_and(|it| !it.is_board()) => {
                    variant.options().values().find(|it| it.0 == name).map(|it| it.1.to_string())
                }
                _ => key.values.iter().find(changes_nothing).cloned(),
            };
            if let Some(current) = current {
                self.variations[place].set_current(&current, spec);
            }
        }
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

    /// The cells that are `wanted`. The last axis moves fastest.
    pub(super) fn cells<'g>(&'g self, wanted: Cells<'g>) -> impl Iterator<Item = Cell<'g>> {
        const FROM_THE_FIRST: &[Vec<usize>] = &[Vec::new()];
        let (keys, beginnings) = match wanted {
            Cells::All => (&self.variations[..], FROM_THE_FIRST),
            Cells::Of(candidates) => (&self.variations[..], candidates),
            Cells::Unchanged => (self.across(), FROM_THE_FIRST),
        };
        let places = beginnings.iter().flat_map(move |beginning| {
            let axes = keys.iter().flat_map(|key| &key.axes).skip(beginning.len());
            let endings = axes.map(|axis| 0..axis.values.len()).multi_cartesian_product();
            endings.map(move |ending| [&beginning[..], &ending].concat())
        });
        places.map(move |place| {
            let mut places = place.iter().copied();
            let settings = keys.iter().map(|key| (key, key.value(&mut places))).collect();
            Cell { place, settings, boards: &self.boards }
        })
    }
}

/// Some cells of a grid.
#[derive(Clone, Copy)]
pub(crate) enum Cells<'c> {
    All,
    /// Those of the candidates at these places.
    Of(&'c [Vec<usize>]),
    /// The rules as they stand, for each value of `across`.
    Unchanged,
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
        let outcomes = self.settings.iter().map(|&(key, value)| match &key.varied {
            Varied::Option(name) => draft.set(name, value, self.boards),
            Varied::Preset => {
                let mut phrase = Phrase::parse(&base.spec().name)?;
                phrase.word = Some(value);
                draft.apply(&phrase, self.boards)
            }
            Varied::Bot(_) => Ok(()),
        });
        // A mistyped word comes first, so that it cannot hide in a cell that is skipped.
        let fault = outcomes.filter_map(Result::err).min_by_key(|it| it.kind() == NoGame);
        fault.map_or_else(|| draft.finish(), Err)
    }

    /// The bots that its settings make of those `given`, for the seats of `variant`.
    pub(super) fn bots(&self, given: &[Bot], variant: &Variant, sides: Sides) -> Result<Vec<Bot>> {
        let changes = self.settings.iter().filter_map(|&(key, value)| match &key.varied {
            Varied::Bot(key) => Some((key, value)),
            Varied::Option(_) | Varied::Preset => None,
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
