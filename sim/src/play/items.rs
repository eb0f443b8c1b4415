//! The cards, characters or the like of one tally, and what the open game has counted for each.

use std::num::NonZeroU16;

use ludometer_rules::{Seat, ones};
use rustc_hash::FxHashMap;

/// A card, a character or the like. [`Tallies::item`](crate::Tallies::item) gives its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item(NonZeroU16);

impl Item {
    fn at(index: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(index as u16))
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Items {
    pub(super) texts: Vec<String>,
    by_text: FxHashMap<String, Item>,
    open: Vec<[i64; Seat::LIMIT]>,
    /// For each 64 items, those that each seat has counted.
    counted: Vec<[u64; Seat::LIMIT]>,
}

impl Items {
    pub(super) fn text(&self, item: Item) -> &str {
        &self.texts[item.index()]
    }

    pub(super) fn find(&self, text: &str) -> Option<Item> {
        self.by_text.get(text).copied()
    }

    pub(super) fn insert(&mut self, text: &str) -> Item {
        let item = Item::at(self.texts.len());
        self.texts.push(text.to_owned());
        self.by_text.insert(text.to_owned(), item);
        self.open.push([0; _]);
        self.counted.resize(self.texts.len().div_ceil(64), [0; _]);
        item
    }

    #[inline]
    pub(super) fn add(&mut self, item: Item, seat: Seat, amount: i64) {
        let open = &mut self.open[item.index()][seat.index()];
        *open = open.saturating_add(amount);
        self.counted[item.index() / 64][seat.index()] |= 1 << (item.index() % 64);
    }

    /// Hands over all that `seat` has counted, in the order of the items.
    #[inline]
    pub(super) fn take(&mut self, seat: Seat, mut take: impl FnMut(Item, i64)) {
        for (first, counted) in (0..).step_by(64).zip(&mut self.counted) {
            for index in
                ones(std::mem::take(&mut counted[seat.index()])).map(|it| first + it as usize)
            {
                take(Item::at(index), std::mem::take(&mut self.open[index][seat.index()]));
            }
        }
    }
}
