//! What some games count, gathered as they are played.

use std::collections::BTreeMap;

use itertools::izip;
use ludometer_rules::text::{grouped, quoted};
use ludometer_rules::{Act, Game, MAX_TALLY_PLACES, Seat, Tally, Turn};

use super::counted::{Counted, ITEMS, NAMES, PLACES, Places, add_at};
use super::counts::Counts;
use super::guard::fail;
pub use super::items::Item;
use super::items::Items;
use super::playout::Observer;
use crate::{Error, ErrorKind};

/// The most that one seat may count under one name in one game, either way from 0.
pub const MAX_AMOUNT: i64 = 1_000_000_000;
/// The most characters of a name, a place or an item.
const MAX_CHARS: usize = 100;

/// A name, by its index, and an item under which a rule file counts.
#[derive(Clone, Copy)]
pub(crate) struct Account {
    pub(crate) name: usize,
    item: Option<Item>,
}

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
    /// One for each name. A title in Rust names its places only at the end.
    counts: Vec<Counts>,
    places: Places,
    /// One for each name.
    items: Vec<Items>,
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
        Some(self.items[usize::from(row.name)].text(row.item?))
    }

    /// For each name, the texts of its items, by their indices.
    pub(crate) fn items(&self) -> impl Iterator<Item = &[String]> {
        self.items.iter().map(|items| &items.texts[..])
    }

    /// Whether both have counted the same, in the same order.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.names, &self.rows, &self.places) == (&other.names, &other.rows, &other.places)
            && self.rows.iter().all(|row| self.item(row) == other.item(row))
    }

    /// Whether any row may have an item.
    pub(crate) fn has_items(&self) -> bool {
        self.items.iter().any(|items| !items.texts.is_empty())
    }

    /// Its names, places and items.
    pub(crate) fn counted(&self) -> Counted {
        let items = self.names.iter().zip(&self.items).filter(|(_, items)| !items.texts.is_empty());
        let items =
            items.map(|(name, items)| (name.clone(), items.texts.iter().cloned().collect()));
        Counted { places: self.places.clone(), items: items.collect() }
    }

    /// The sums over all the games and seats.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Readies empty tallies for the games of a title in Rust.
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
        let account = self.account(name, place, item);
        place.into_iter().for_each(|place| self.add_to_named_place(account.name, place, amount));
        self.add_to(account, seat, amount);
    }

    /// Notes these texts, and refuses them if they are beyond a limit.
    pub(crate) fn account(
        &mut self,
        name: &str,
        place: Option<&str>,
        item: Option<&str>,
    ) -> Account {
        let name = self.index_of(name);
        if let Some(place) = place {
            check_text("place", place);
            self.add_to_named_place(name, place, 0);
            let name = &self.names[name];
            PLACES.check(Some(name), self.places[name].len()).unwrap_or_else(|error| fail(error));
        }
        Account {
            name,
            item: item.map(|text| item_of(&mut self.items[name], &self.names[name], text)),
        }
    }

    /// Counts for the open game. The sum at a place is left to the caller.
    #[inline]
    pub(crate) fn add_to(&mut self, Account { name, item }: Account, seat: Seat, amount: i64) {
        let open = &mut self.counts[name].open[seat.index()];
        *open = open.saturating_add(amount);
        if let Some(item) = item {
            self.items[name].add(item, seat, amount);
        }
    }

    /// Makes rows of what has been counted since the last game ended.
    #[inline]
    pub(crate) fn end_game(&mut self, game: u64, seats: usize) {
        if self.has_items() {
            self.end_items(game, seats);
        }
        for ((name, text), counts) in (0..).zip(&self.names).zip(&mut self.counts) {
            for (seat, amount) in Seat::all(seats).zip(&mut counts.open) {
                let amount = within_limit(text, std::mem::take(amount));
                keep(&mut self.rows, TallyRow { game, seat, name, item: None, amount });
            }
        }
    }

    /// Makes rows of what the game has counted for items, and leaves the rest open.
    fn end_items(&mut self, game: u64, seats: usize) {
        for (name, text, counts, items) in
            izip!(0.., &self.names, &mut self.counts, &mut self.items)
        {
            for (seat, open) in Seat::all(seats).zip(&mut counts.open) {
                within_limit(text, *open);
                items.take(seat, |item, amount| {
                    let amount = within_limit(text, amount);
                    *open -= i64::from(amount);
                    keep(&mut self.rows, TallyRow { game, seat, name, item: Some(item), amount });
                });
            }
        }
    }

    /// What takes the counts of `game`, whose names it has [declared](Self::declare).
    #[inline(always)]
    pub(super) fn counter<'t>(&'t mut self, game: &'t impl Game) -> impl Tally {
        let names = game.tally_names();
        Counter { counts: &mut self.counts[..names.len()], items: &mut self.items, names }
    }

    /// Makes rows of a whole game's `amounts`, which go by name and then by seat, and are within the limit.
    #[inline(always)]
    pub(super) fn add_game(&mut self, game: u64, seats: usize, amounts: &[i32]) {
        for (name, amounts) in (0..).zip(amounts.chunks_exact(seats)) {
            for (seat, &amount) in Seat::all(seats).zip(amounts) {
                keep(&mut self.rows, TallyRow { game, seat, name, item: None, amount });
            }
        }
    }

    /// Adds what many games have counted at one place of a title in Rust.
    pub(super) fn add_sum_at(&mut self, name: usize, place: u32, sum: i64) {
        self.counts[name].add_sum(place, sum);
    }

    /// Names the places of a title in Rust, once its games are over.
    pub(crate) fn name_places(&mut self, name_of: impl Fn(u32) -> String) {
        for name in 0..self.names.len() {
            let amounts = self.counts[name].take_by_place();
            for (place, amount) in (0..).zip(amounts).filter(|&(_, amount)| amount != 0) {
                let place = name_of(place);
                check_text("place", &place);
                self.add_to_named_place(name, &place, amount);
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

    pub(crate) fn add_to_named_place(&mut self, name: usize, place: &str, amount: i64) {
        let places = self.places.get_mut(&self.names[name]).expect("every name has its places");
        add_at(places, place, amount);
    }
}

/// Takes the counts of a title. It has one for each name, so most checks of bounds vanish.
struct Counter<'t, Name> {
    counts: &'t mut [Counts],
    items: &'t mut [Items],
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

    #[inline]
    fn add_item(&mut self, name: usize, seat: Seat, amount: i32, item: &str) {
        self.add(name, seat, amount);
        let item = item_of(&mut self.items[name], self.names[name].as_ref(), item);
        self.items[name].add(item, seat, amount.into());
    }
}

/// The item with this `text` among the `items` of the tally `name`, which gain it if the limits allow.
fn item_of(items: &mut Items, name: &str, text: &str) -> Item {
    items.find(text).unwrap_or_else(|| {
        check_text("item", text);
        ITEMS.check(Some(name), items.texts.len() + 1).unwrap_or_else(|error| fail(error));
        items.insert(text)
    })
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

/// Adds `row` unless it is 0. Dropping it again is cheaper than a branch that the dice decide.
#[inline(always)]
fn keep(rows: &mut Vec<TallyRow>, row: TallyRow) {
    rows.push(row);
    rows.truncate(rows.len() - usize::from(row.amount == 0));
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
