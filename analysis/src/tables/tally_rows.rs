//! One row group of the `tallies` table, as plain slices.

use std::hash::Hash;
use std::ops::Range;

use polars::prelude::{DataFrame, PolarsResult, StringChunked};
use rustc_hash::FxHashMap;

/// The columns of a frame that is in one piece.
pub(super) struct Rows<'f> {
    /// `None` if the column was not read, since all are alike.
    matchups: Option<&'f [i32]>,
    pub(super) games: &'f [i64],
    pub(super) seats: &'f [u8],
    /// The distinct names, and for each row an index into them.
    pub(super) names: Vec<&'f str>,
    pub(super) name_indices: Vec<u32>,
    pub(super) amounts: &'f [i64],
    /// The distinct pairs of a name and an item.
    pub(super) labels: Vec<[&'f str; 2]>,
    /// For each row an index into them, or [`NO_ITEM`]. It is empty if the column was not read.
    pub(super) label_indices: Vec<u32>,
}

pub(super) const NO_ITEM: u32 = u32::MAX;

impl<'f> Rows<'f> {
    pub(super) fn of(frame: &'f DataFrame) -> PolarsResult<Self> {
        let names = frame.column("name")?.str()?;
        let name_of = |row| Some(names.downcast_as_array().value(row));
        let (names, name_indices) = indexed(names, (0..names.len()).map(|_| 0), name_of);
        let matchups = frame.get_column_index("matchup").map(|_| frame.column("matchup"));
        let (labels, label_indices) = match frame.get_column_index("item") {
            Some(_) => labelled(frame.column("item")?.str()?, &names, &name_indices),
            None => Default::default(),
        };
        Ok(Self {
            matchups: matchups.map(|column| column?.i32()?.cont_slice()).transpose()?,
            games: frame.column("game")?.i64()?.cont_slice()?,
            seats: frame.column("seat")?.u8()?.cont_slice()?,
            names,
            name_indices,
            amounts: frame.column("amount")?.i64()?.cont_slice()?,
            labels,
            label_indices,
        })
    }

    /// The first row from `start` on that is not of these `games` of `matchup`.
    pub(super) fn end_of(&self, matchup: usize, games: &Range<u64>, start: usize) -> usize {
        let own = self.games[start..].iter().take_while(|&&game| games.contains(&(game as u64)));
        start
            + match self.matchups {
                Some(all) => {
                    own.zip(&all[start..]).take_while(|(_, it)| **it as usize == matchup).count()
                }
                None => own.count(),
            }
    }
}

/// The latest views are kept in 4,096 slots, so the words of a matchup seldom share one.
const SLOT_BITS: u32 = 12;

fn slot_of(view: u128, tag: u32) -> usize {
    let folded = view as u64 ^ (view >> 64) as u64 ^ u64::from(tag);
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
}

/// The distinct keys of some rows, and the index of each row's, or [`NO_ITEM`] if it has none.
///
/// Polars holds each word in a view of 16 bytes, and equal views are equal words. Comparing those
/// is several times as quick as comparing the words, so a row's `key` is seldom asked for: it must
/// follow from its view among `words` and its entry in `tags`.
fn indexed<Key: Copy + Eq + Hash>(
    words: &StringChunked,
    tags: impl Iterator<Item = u32>,
    key: impl Fn(usize) -> Option<Key>,
) -> (Vec<Key>, Vec<u32>) {
    let (mut distinct, mut known) = (Vec::new(), FxHashMap::default());
    let mut index_of = |key: Key| {
        *known.entry(key).or_insert_with(|| {
            distinct.push(key);
            distinct.len() as u32 - 1
        })
    };
    // No view has all its bits set, since its length would be too large.
    let mut latest = vec![(u128::MAX, 0, 0); 1 << SLOT_BITS];
    let rows = words.downcast_as_array().views().iter().zip(tags).enumerate();
    let indices = rows.map(|(row, (view, tag))| {
        let view = view.as_u128();
        let slot = &mut latest[slot_of(view, tag)];
        if (slot.0, slot.1) != (view, tag) {
            *slot = (view, tag, key(row).map_or(NO_ITEM, &mut index_of));
        }
        slot.2
    });
    let indices = indices.collect();
    (distinct, indices)
}

/// The distinct pairs of a name and one of `items`, and the index of each row's.
fn labelled<'w>(
    items: &'w StringChunked,
    names: &[&'w str],
    name_indices: &[u32],
) -> (Vec<[&'w str; 2]>, Vec<u32>) {
    // The view of a missing item may be that of any text.
    let is_given = items.rechunk_validity();
    let is_given = |row| is_given.as_ref().is_none_or(|it| it.get_bit(row));
    let tags = name_indices.iter().enumerate();
    let tags = tags.map(|(row, &name)| if is_given(row) { name } else { NO_ITEM });
    let texts = items.downcast_as_array();
    indexed(items, tags, |row| {
        is_given(row).then(|| [names[name_indices[row] as usize], texts.value(row)])
    })
}
