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
        NAMES.check(None, self.places.len())?;
        self.places.iter().try_for_each(|(name, it)| PLACES.check(Some(name), it.len()))?;
        self.items.iter().try_for_each(|(name, it)| ITEMS.check(Some(name), it.len()))
    }
}

/// The most that there may be of something, and the words for it with their remedy.
pub(super) struct Limit(usize, &'static str);

pub(super) const NAMES: Limit =
    Limit(MAX_TALLY_NAMES, "names; use one name, and tell its cases apart by item or place");
pub(super) const PLACES: Limit = Limit(MAX_TALLY_PLACES, "places; count at fewer");
pub(super) const ITEMS: Limit = Limit(MAX_TALLY_ITEMS, "items; give like items one text");

impl Limit {
    /// Refuses a `count` of one `tally`, or of all of a matchup's, that is beyond it.
    pub(super) fn check(self, tally: Option<&str>, count: usize) -> Result<(), Error> {
        if count > self.0 { Err(self.error(tally)) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn error(self, tally: Option<&str>) -> Error {
        let has = tally.map_or("tallies have".into(), |it| format!("tally {} has", quoted(it)));
        let message = format!("the {has} more than the limit of {} {}", grouped(self.0), self.1);
        Error::new(ErrorKind::GameFailed, message)
    }
}
