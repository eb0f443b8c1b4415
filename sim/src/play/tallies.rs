//! What some games count, gathered as they are played.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use ludometer_rules::text::{grouped, quoted};
use ludometer_rules::{Act, Game, MAX_TALLY_PLACES, Seat, Tally, Turn};
use rustc_hash::FxHashMap;

use super::counted::{Counted, ITEMS, NAMES, PLACES, Places, add_at};
use super::counts::Counts;
use super::guard::fail;
use super::playout::Observer;
use crate::{Error, ErrorKind};

/// The most that one seat may count under one name in one game, either way from 0.
pub const MAX_AMOUNT: i64 = 1_000_000_000;
/// The most characters of a name, a place or an item.
const MAX_CHARS: usize = 100;

/// A card, a character or the like. [`Tallies::item`] gives its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item(NonZeroU16);

/// What one seat counted under one name and item in one game. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TallyRow {
    /// The game's number.
    pub game: u64,
    /// Who counted it.
    pub seat: Seat,
    /// The name's index in [`Tallies::names`].
    pub name: u8,
    /// What it was counted for, if anything.
    pub item: Option<Item>,
    /// How much.
    pub amount: i32,
}

/// The tallies of consecutive games of one matchup.
#[derive(Clone, Debug, Default)]
pub struct Tallies {
    names: Vec<String>,
    rows: Vec<TallyRow>,
    /// One for each name. A compiled title's places are named only at the end.
    counts: Vec<Counts>,
    places: Places,
    /// For each name, the texts of its items, and its items by their texts.
    items: Vec<(Vec<String>, FxHashMap<String, Item>)>,
    /// The part of the open game's counts that is for items, by name, seat and item.
    open_items: BTreeMap<(u8, Seat, Item), i64>,
}

impl Tallies {
    /// Every name that the title declares, or that these games have used.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// In the order of the games.
    pub fn rows(&self) -> &[TallyRow] {
        &self.rows
    }

    /// The text of the item of one of its rows.
    pub fn item(&self, row: &TallyRow) -> Option<&str> {
        Some(&self.items[usize::from(row.name)].0[usize::from(row.item?.0.get()) - 1])
    }

    /// Whether any row may have an item.
    pub(crate) fn has_items(&self) -> bool {
        self.items.iter().any(|(texts, _)| !texts.is_empty())
    }

    /// Its names, places and items.
    pub(crate) fn counted(&self) -> Counted {
        let items = self.names.iter().zip(&self.items).filter(|(_, (texts, _))| !texts.is_empty());
        let items = items.map(|(name, (texts, _))| (name.clone(), texts.iter().cloned().collect()));
        Counted { places: self.places.clone(), items: items.collect() }
    }

    /// The sums over all the games and seats.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Readies empty tallies for the games of a compiled title.
    pub(crate) fn declare(&mut self, names: &[impl AsRef<str>]) {
        for (index, name) in names.iter().map(AsRef::as_ref).enumerate() {
            if self.index_of(name) != index {
                refuse(format!("the tally {} is declared twice; keep one", quoted(name)));
            }
        }
    }

    /// Makes room for the rows of so many `games`, unless that is much.
    pub(crate) fn reserve(&mut self, games: u64, seats: usize) {
        self.rows.reserve((games as usize).saturating_mul(seats * self.names.len()).min(1 << 16));
    }

    /// Counts as a rule file does, by a name, at a place and for an item that are all text.
    pub(crate) fn add_named(
        &mut self,
        name: &str,
        seat: Seat,
        amount: i64,
        place: Option<&str>,
        item: Option<&str>,
    ) {
        let index = self.index_of(name);
        let open = &mut self.counts[index].open[seat.index()];
        *open = open.saturating_add(amount);
        if let Some(place) = place {
            self.add_to_named_place(index, place, amount);
        }
        if let Some(text) = item {
            let key = (index as u8, seat, self.item_of(index, text));
            let open = self.open_items.entry(key).or_default();
            *open = open.saturating_add(amount);
        }
    }

    /// Makes rows of what has been counted since the last game ended.
    #[inline]
    pub(crate) fn end_game(&mut self, game: u64, seats: usize) {
        if !self.open_items.is_empty() {
            self.end_items(game);
        }
        for ((name, text), counts) in (0..).zip(&self.names).zip(&mut self.counts) {
            for (seat, amount) in Seat::all(seats).zip(&mut counts.open) {
                let amount = within_limit(text, std::mem::take(amount));
                if amount != 0 {
                    self.rows.push(TallyRow { game, seat, name, item: None, amount });
                }
            }
        }
    }

    /// Makes rows of what the game has counted for items, and leaves the rest open.
    fn end_items(&mut self, game: u64) {
        let open = std::mem::take(&mut self.open_items);
        for &(name, seat, _) in open.keys() {
            let name = usize::from(name);
            within_limit(&self.names[name], self.counts[name].open[seat.index()]);
        }
        for ((name, seat, item), amount) in open.into_iter().filter(|&(_, amount)| amount != 0) {
            let amount = within_limit(&self.names[usize::from(name)], amount);
            self.counts[usize::from(name)].open[seat.index()] -= i64::from(amount);
            self.rows.push(TallyRow { game, seat, name, item: Some(item), amount });
        }
    }

    /// What takes the counts of `game`, whose names it has [declared](Self::declare).
    #[inline(always)]
    pub(super) fn counter<'t>(&'t mut self, game: &'t impl Game) -> impl Tally {
        let names = game.tally_names();
        Counter { counts: &mut self.counts[..names.len()], names }
    }

    /// Makes rows of a whole game's `amounts`, which go by name and then by seat, and are within the limit.
    #[inline(always)]
    pub(super) fn add_game(&mut self, game: u64, seats: usize, amounts: &[i32]) {
        for (name, amounts) in (0..).zip(amounts.chunks_exact(seats)) {
            for (seat, &amount) in Seat::all(seats).zip(amounts) {
                // Dropping the row again is cheaper than a branch that the dice decide.
                self.rows.push(TallyRow { game, seat, name, item: None, amount });
                self.rows.truncate(self.rows.len() - usize::from(amount == 0));
            }
        }
    }

    /// Adds what many games have counted at one place of a compiled title.
    pub(super) fn add_sum_at(&mut self, name: usize, place: u32, sum: i64) {
        self.counts[name].add_sum(place, sum);
    }

    /// Names the places of a compiled title, once its games are over.
    pub(crate) fn name_places(&mut self, name_of: impl Fn(u32) -> String) {
        for name in 0..self.names.len() {
            let amounts = self.counts[name].take_by_place();
            for (place, amount) in (0..).zip(amounts).filter(|&(_, amount)| amount != 0) {
                self.add_to_named_place(name, &name_of(place), amount);
            }
        }
    }

    fn index_of(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            check_text("name", name);
            NAMES.check(None, self.names.len() + 1).unwrap_or_else(|error| fail(error));
            self.names.push(name.to_owned());
            self.counts.push(Counts::default());
            self.items.push(Default::default());
            self.places.insert(name.to_owned(), BTreeMap::new());
            self.names.len() - 1
        })
    }

    fn item_of(&mut self, name: usize, text: &str) -> Item {
        let (texts, items) = &mut self.items[name];
        items.get(text).copied().unwrap_or_else(|| {
            check_text("item", text);
            ITEMS.check(Some(&self.names[name]), items.len() + 1).unwrap_or_else(|it| fail(it));
            let item = Item(NonZeroU16::MIN.saturating_add(texts.len() as u16));
            texts.push(text.to_owned());
            *items.entry(text.to_owned()).or_insert(item)
        })
    }

    fn add_to_named_place(&mut self, name: usize, place: &str, amount: i64) {
        let name = &self.names[name];
        let places = self.places.get_mut(name).expect("every name has its places");
        check_text("place", place);
        add_at(places, place, amount);
        PLACES.check(Some(name), places.len()).unwrap_or_else(|error| fail(error));
    }
}

/// Takes the counts of a title. It has one for each name, so most checks of bounds vanish.
struct Counter<'t, Name> {
    counts: &'t mut [Counts],
    names: &'t [Name],
}

impl<Name: AsRef<str>> Tally for Counter<'_, Name> {
    #[inline(always)]
    fn add(&mut self, name: usize, seat: Seat, amount: i32) {
        self.counts[name].open[seat.index()] += i64::from(amount);
    }

    #[inline(always)]
    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, place: u32) {
        self.add(name, seat, amount);
        if place as usize >= MAX_TALLY_PLACES {
            refuse_place(self.names[name].as_ref());
        }
        self.counts[name].add_to_place(seat, amount, place);
    }
}

impl<G: Game> Observer<G> for Tallies {
    #[inline(always)]
    fn apply(&mut self, game: &G, state: &mut G::State, seat: Seat, act: Act<G::Move>) -> Turn {
        game.apply_counting(state, seat, act, &mut self.counter(game))
    }
}

/// The tally under which a rule file's points are also counted.
pub const SCORE_TALLY: &str = "score";

/// What each seat counts under [`SCORE_TALLY`]: nothing, unless all `points` are whole and within the limit.
pub(crate) fn score_amounts(points: &[f64]) -> impl Iterator<Item = (Seat, i64)> {
    let fit = points.iter().all(|own| own.fract() == 0.0 && own.abs() <= MAX_AMOUNT as f64);
    Seat::all(if fit { points.len() } else { 0 }).zip(points.iter().map(|&own| own as i64))
}

#[inline(always)]
fn within_limit(name: &str, amount: i64) -> i32 {
    if amount.unsigned_abs() > MAX_AMOUNT as u64 { too_much(name) } else { amount as i32 }
}

fn check_text(what: &str, text: &str) {
    if text.len() > MAX_CHARS && text.chars().count() > MAX_CHARS {
        refuse(format!(
            "a tally's {what}, {}, is beyond the limit of {MAX_CHARS} characters; shorten it",
            quoted(text)
        ));
    }
}

#[cold]
fn refuse_place(name: &str) -> ! {
    fail(PLACES.error(Some(name)))
}

#[cold]
fn too_much(name: &str) -> ! {
    let (name, most) = (quoted(name), grouped(MAX_AMOUNT));
    refuse(format!(
        "a seat's tally {name} is beyond the limit of ±{most} a game; count in larger units"
    ))
}

#[cold]
fn refuse(message: String) -> ! {
    fail(Error::new(ErrorKind::GameFailed, message))
}
