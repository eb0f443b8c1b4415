//! What the tallies of many games come to beside their rows: their names, places and items.

use std::collections::{BTreeMap, BTreeSet};

use ludometer_rules::text::{grouped, quoted};
use ludometer_rules::{MAX_TALLY_ITEMS, MAX_TALLY_NAMES, MAX_TALLY_PLACES};

use crate::{Error, ErrorKind};

/// For each name, the amount at each place. A name that has no place is there too.
pub type Places = BTreeMap<String, BTreeMap<String, i64>>;
/// The items of each name that has any.
pub(crate) type Items = BTreeMap<String, BTreeSet<String>>;

/// Adds `more` to `places`.
pub fn add_places(places: &mut Places, more: &Places) {
    for (name, amounts) in more {
        let sums = places.entry(name.clone()).or_default();
        amounts.iter().for_each(|(place, &amount)| add_at(sums, place, amount));
    }
}

pub(super) fn add_at(sums: &mut BTreeMap<String, i64>, place: &str, amount: i64) {
    match sums.get_mut(place) {
        Some(sum) => *sum = sum.saturating_add(amount),
        None => _ = sums.insert(place.to_owned(), amount),
    }
}

/// The names, places and items of one matchup's tallies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counted {
    pub(crate) places: Places,
    pub(crate) items: Items,
}

impl Counted {
    pub(crate) fn add(&mut self, more: &Self) {
        add_places(&mut self.places, &more.places);
        for (name, items) in &more.items {
            self.items.entry(name.clone()).or_default().extend(items.iter().cloned());
        }
    }

    /// Refuses more than a matchup may have. Only play is held to that, so whatever is stored opens.
    pub(crate) fn check_limits(&self) -> Result<(), Error> {
        Limit::Names.check(self.places.len())?;
        self.places.iter().try_for_each(|(name, it)| Limit::Places(name).check(it.len()))?;
        self.items.iter().try_for_each(|(name, it)| Limit::Items(name).check(it.len()))
    }
}

/// A limit on a matchup's tallies, or on the one with some name.
#[derive(Clone, Copy)]
pub(super) enum Limit<'n> {
    Names,
    Places(&'n str),
    Items(&'n str),
}

impl Limit<'_> {
    pub(super) fn check(self, count: usize) -> Result<(), Error> {
        if count > self.most() { Err(self.error()) } else { Ok(()) }
    }

    fn most(self) -> usize {
        match self {
            Self::Names => MAX_TALLY_NAMES,
            Self::Places(_) => MAX_TALLY_PLACES,
            Self::Items(_) => MAX_TALLY_ITEMS,
        }
    }

    #[cold]
    pub(super) fn error(self) -> Error {
        let most = grouped(self.most());
        let message = match self {
            Self::Names => format!(
                "the tallies have more than the limit of {most} names; use one name, and tell its \
                 cases apart by item or place"
            ),
            Self::Places(name) => format!(
                "the tally {} has more than the limit of {most} places; count at fewer",
                quoted(name)
            ),
            Self::Items(name) => format!(
                "the tally {} has more than the limit of {most} items; give like items one text",
                quoted(name)
            ),
        };
        Error::new(ErrorKind::GameFailed, message)
    }
}
