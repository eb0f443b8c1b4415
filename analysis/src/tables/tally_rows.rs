//! One row group of the `tallies` table, as plain slices.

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
        let (names, name_indices) = indexed(frame.column("name")?.str()?);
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

/// The latest views are kept in 1,024 slots, so the few names of a matchup seldom share one.
const SLOT_BITS: u32 = 10;

fn slot_of(view: u128) -> usize {
    let folded = view as u64 ^ (view >> 64) as u64;
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
}

#[cold]
fn index_of<'w>(word: &'w str, distinct: &mut Vec<&'w str>) -> u32 {
    let known = distinct.iter().position(|&it| it == word);
    known.unwrap_or_else(|| {
        distinct.push(word);
        distinct.len() - 1
    }) as u32
}

/// The distinct `words`, and the index of each row's.
///
/// Polars holds each word in a view of 16 bytes, and equal views are equal words. Comparing those
/// is several times as quick as comparing the words.
fn indexed(words: &StringChunked) -> (Vec<&str>, Vec<u32>) {
    let (mut distinct, mut indices) = (Vec::new(), Vec::with_capacity(words.len()));
    for chunk in words.downcast_iter() {
        let mut latest = [None; 1 << SLOT_BITS];
        indices.extend(chunk.views().iter().enumerate().map(|(row, view)| {
            let view = view.as_u128();
            let slot = &mut latest[slot_of(view)];
            match *slot {
                Some((known, index)) if known == view => index,
                _ => slot.insert((view, index_of(chunk.value(row), &mut distinct))).1,
            }
        }));
    }
    (distinct, indices)
}

/// The distinct pairs of a name and one of `items`, and the index of each row's, by their views too.
fn labelled<'w>(
    items: &'w StringChunked,
    names: &[&'w str],
    name_indices: &[u32],
) -> (Vec<[&'w str; 2]>, Vec<u32>) {
    let (mut labels, mut by_text) = (Vec::new(), FxHashMap::default());
    let mut by_view = vec![FxHashMap::default(); names.len()];
    let (is_given, items) = (items.rechunk_validity(), items.downcast_as_array());
    let indices = items.views().iter().zip(name_indices).enumerate().map(|(row, (view, &name))| {
        if is_given.as_ref().is_some_and(|it| !it.get_bit(row)) {
            return NO_ITEM;
        }
        // Equal texts may lie in different places, and so have different views.
        *by_view[name as usize].entry(view.as_u128()).or_insert_with(|| {
            let label = [names[name as usize], items.value(row)];
            *by_text.entry(label).or_insert_with(|| {
                labels.push(label);
                labels.len() as u32 - 1
            })
        })
    });
    let indices = indices.collect();
    (labels, indices)
}
