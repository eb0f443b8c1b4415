//! What some games count, gathered as they are played.

use std::collections::BTreeMap;

use ludometer_rules::text::{grouped, quoted};
use ludometer_rules::{Game, MAX_TALLY_NAMES, MAX_TALLY_PLACES, Seat, Step, Tally};

use super::guard::fail;
use super::playout::Observer;
use crate::{Error, ErrorKind};

/// The most that one seat may count under one name in one game, either way from 0.
const MAX_AMOUNT: i64 = 1_000_000_000;
/// The most characters of a name or a place.
const MAX_CHARS: usize = 100;

/// For each name, the amount at each place. A name that has no place is there too.
pub type Places = BTreeMap<String, BTreeMap<String, i64>>;

/// What one seat counted under one name in one game. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TallyRow {
    /// The game's number.
    pub game: u64,
    /// Who counted it.
    pub seat: Seat,
    /// The name's index in [`Tallies::names`].
    pub name: u8,
    /// How much.
    pub amount: i32,
}

/// The tallies of consecutive games of one matchup.
#[derive(Clone, Debug, Default)]
pub struct Tallies {
    names: Vec<String>,
    rows: Vec<TallyRow>,
    /// For each name, what each seat has counted in the game in play.
    open: Vec<[i64; Seat::LIMIT]>,
    /// For each name, the amounts at a compiled title's places, which are named only at the end.
    numbered: Vec<Vec<i64>>,
    places: Places,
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

    /// The sums over all the games and seats.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Readies empty tallies for the games of a compiled title.
    pub(crate) fn declare(&mut self, names: &[&str]) {
        for (index, name) in names.iter().enumerate() {
            if self.index_of(name) != index {
                refuse(format!("the tally {} is declared twice; keep one", quoted(name)));
            }
        }
    }

    /// Counts as a rule file does, by a name and at a place that are both text.
    pub(crate) fn add_named(&mut self, name: &str, seat: Seat, amount: i64, place: Option<&str>) {
        let index = self.index_of(name);
        let open = &mut self.open[index][seat.index()];
        *open = open.saturating_add(amount);
        if let Some(place) = place {
            self.add_to_place(index, place, amount);
        }
    }

    /// Makes rows of what has been counted since the last game ended.
    #[inline]
    pub(crate) fn end_game(&mut self, game: u64, seats: usize) {
        for (name, amounts) in self.open.iter_mut().enumerate() {
            for (seat, amount) in Seat::all(seats).zip(amounts) {
                match std::mem::take(amount) {
                    0 => {}
                    amount if amount.unsigned_abs() > MAX_AMOUNT as u64 => {
                        too_much(&self.names[name])
                    }
                    amount => self.rows.push(TallyRow {
                        game,
                        seat,
                        name: name as u8,
                        amount: amount as i32,
                    }),
                }
            }
        }
    }

    /// Names the places of a compiled title, once its games are over.
    pub(crate) fn name_places(&mut self, name_of: impl Fn(u32) -> String) {
        for (name, amounts) in std::mem::take(&mut self.numbered).into_iter().enumerate() {
            for (place, amount) in (0..).zip(amounts).filter(|&(_, amount)| amount != 0) {
                self.add_to_place(name, &name_of(place), amount);
            }
        }
    }

    fn index_of(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            check_text("name", name);
            if self.names.len() == MAX_TALLY_NAMES {
                refuse(too_many_names());
            }
            self.names.push(name.to_owned());
            self.open.push([0; Seat::LIMIT]);
            self.numbered.push(Vec::new());
            self.places.insert(name.to_owned(), BTreeMap::new());
            self.names.len() - 1
        })
    }

    fn add_to_place(&mut self, name: usize, place: &str, amount: i64) {
        let name = &self.names[name];
        let places = self.places.get_mut(name).expect("every name has its places");
        if let Some(sum) = places.get_mut(place) {
            *sum = sum.saturating_add(amount);
            return;
        }
        check_text("place", place);
        places.insert(place.to_owned(), amount);
        if places.len() > MAX_TALLY_PLACES {
            refuse(too_many_places(name));
        }
    }

    #[cold]
    fn make_room(&mut self, name: usize, place: usize) {
        if place >= MAX_TALLY_PLACES {
            refuse(too_many_places(&self.names[name]));
        }
        self.numbered[name].resize(place + 1, 0);
    }
}

/// Adds `more` to `places`, unless that takes them beyond a limit.
pub fn add_places(places: &mut Places, more: &Places) -> Result<(), Error> {
    for (name, amounts) in more {
        let sums = places.entry(name.clone()).or_default();
        for (place, &amount) in amounts {
            match sums.get_mut(place) {
                Some(sum) => *sum = sum.saturating_add(amount),
                None => _ = sums.insert(place.clone(), amount),
            }
        }
        if sums.len() > MAX_TALLY_PLACES {
            return Err(Error::input(too_many_places(name)));
        }
    }
    if places.len() > MAX_TALLY_NAMES { Err(Error::input(too_many_names())) } else { Ok(()) }
}

impl Tally for Tallies {
    #[inline(always)]
    fn add(&mut self, name: usize, seat: Seat, amount: i32) {
        self.open[name][seat.index()] += i64::from(amount);
    }

    #[inline(always)]
    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, place: u32) {
        self.add(name, seat, amount);
        if place as usize >= self.numbered[name].len() {
            self.make_room(name, place as usize);
        }
        self.numbered[name][place as usize] += i64::from(amount);
    }
}

impl<G: Game> Observer<G> for Tallies {
    #[inline(always)]
    fn follows_steps(&self) -> bool {
        true
    }

    #[inline(always)]
    fn stepped(&mut self, game: &G, step: &Step<'_, G::State, G::Move>) {
        game.tally(step, self);
    }
}

fn check_text(what: &str, text: &str) {
    if text.len() > MAX_CHARS && text.chars().count() > MAX_CHARS {
        refuse(format!(
            "a tally's {what}, {}, is beyond the limit of {MAX_CHARS} characters; shorten it",
            quoted(text)
        ));
    }
}

fn too_many_names() -> String {
    format!(
        "the tallies have more than the limit of {MAX_TALLY_NAMES} names; use one name, and tell its cases apart by place"
    )
}

fn too_many_places(name: &str) -> String {
    format!(
        "the tally {} has more than the limit of {} places; count at fewer",
        quoted(name),
        grouped(MAX_TALLY_PLACES)
    )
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
