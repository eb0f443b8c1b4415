//! Columns of numbers and of words, gathered for one row group.

use itertools::Itertools;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;
use rustc_hash::FxHashMap;

use super::column::{Chunk, Dictionary, Values};
use super::encoding::{index_width, put_deltas, put_packed, put_sized};
use super::indexed::nulls;

/// Numbers. Those of an optional column are added with [`push`](Self::push).
#[derive(Clone, Default)]
pub(super) struct Numbers<T = i64> {
    pub(super) values: Vec<T>,
    is_present: Vec<u8>,
}

impl<T> Numbers<T> {
    pub(super) fn push(&mut self, value: Option<impl Into<T>>) {
        self.is_present.push(value.is_some().into());
        self.values.extend(value.map(Into::into));
    }

    pub(super) fn extend(&mut self, values: impl Iterator<Item = Option<T>> + Clone) {
        self.is_present.extend(values.clone().map(|value| u8::from(value.is_some())));
        self.values.reserve(values.size_hint().0);
        values.flatten().for_each(|value| self.values.push(value));
    }

    /// Gives the last row this `value`, if there is a row.
    pub(super) fn set_last(&mut self, value: T) {
        if let Some(was_present) = self.is_present.pop() {
            self.values.truncate(self.values.len() - usize::from(was_present));
            self.push(Some(value));
        }
    }

    /// Adds rows without a number, until there are so many `rows`.
    pub(super) fn pad(&mut self, rows: usize) -> &mut Self {
        self.is_present.resize(rows, 0);
        self
    }
}

impl Numbers {
    /// Encodes them as `column`, and empties this but keeps its memory.
    pub(super) fn encode(&mut self, column: ColumnDescPtr) -> Result<Chunk> {
        let (rows, mut page) = begin_page(&column, &mut self.is_present, self.values.len());
        put_deltas(&mut page, &self.values);
        self.values.clear();
        Chunk::new(column, Values::Delta, [(rows, page)], None)
    }
}

/// An optional column of real numbers costs nothing while it has none.
impl Numbers<f64> {
    /// Encodes so many `rows` as `column`, and empties this but keeps its memory.
    pub(super) fn encode_reals(&mut self, column: ColumnDescPtr, rows: usize) -> Result<Chunk> {
        if self.values.is_empty() {
            return nulls(column, rows);
        }
        self.is_present.resize(rows, 0);
        let (rows, mut page) = begin_page(&column, &mut self.is_present, self.values.len());
        let values = match self.whole_range() {
            Some((least, most)) => {
                let dictionary = Dictionary::of_reals((least..=most).map(f64::from));
                let places =
                    self.values.drain(..).map(|it| (it as i32).abs_diff(least)).collect_vec();
                let width = *page.push_mut(index_width(dictionary.entries));
                put_packed(&mut page, &places, 0, width);
                Values::Indexed(dictionary)
            }
            None => {
                page.extend(self.values.drain(..).flat_map(f64::to_le_bytes));
                Values::Plain
            }
        };
        Chunk::new(column, values, [(rows, page)], None)
    }

    /// The least and the most, if all are whole and a dictionary of every one in between pays.
    fn whole_range(&self) -> Option<(i32, i32)> {
        let (least, most) =
            self.values.iter().try_fold((i32::MAX, i32::MIN), |(least, most), &it| {
                let whole = it as i32;
                (f64::from(whole).to_bits() == it.to_bits())
                    .then_some((least.min(whole), most.max(whole)))
            })?;
        ((most.abs_diff(least) as usize) < self.values.len() / 8).then_some((least, most))
    }
}

/// Words, of which few are distinct. Those of an optional column are added with [`push`](Self::push).
#[derive(Default)]
pub(super) struct Words {
    pub(super) indices: Numbers<u32>,
    pub(super) distinct: Vec<String>,
    index_of: FxHashMap<String, u32>,
}

impl Words {
    /// The index that stands for `word` until the next encoding.
    pub(super) fn index(&mut self, word: &str) -> u32 {
        self.index_of.get(word).copied().unwrap_or_else(|| {
            self.index_of.insert(word.to_owned(), self.distinct.len() as u32);
            self.distinct.push(word.to_owned());
            self.distinct.len() as u32 - 1
        })
    }

    pub(super) fn push(&mut self, word: Option<&str>) {
        let index = word.map(|word| self.index(word));
        self.indices.push(index);
    }

    /// Encodes them as `column`, and empties this but keeps its memory.
    pub(super) fn encode(&mut self, column: ColumnDescPtr) -> Result<Chunk> {
        let page = begin_page(&column, &mut self.indices.is_present, self.indices.values.len());
        self.encode_after(column, page)
    }

    /// The same, in a `page` of so many `rows` that has its levels already.
    pub(super) fn encode_after(
        &mut self,
        column: ColumnDescPtr,
        (rows, mut page): (usize, Vec<u8>),
    ) -> Result<Chunk> {
        let values = if self.indices.values.is_empty() {
            Values::Plain
        } else {
            let width = index_width(self.distinct.len());
            page.push(width);
            put_packed(&mut page, &self.indices.values, 0, width);
            Values::Indexed(Dictionary::of_words(&self.distinct))
        };
        self.indices.values.clear();
        self.distinct.clear();
        self.index_of.clear();
        Chunk::new(column, values, [(rows, page)], None)
    }
}

/// The rows of a page that has so many `values`, and its levels if `column` is optional.
fn begin_page(column: &ColumnDescPtr, is_present: &mut Vec<u8>, values: usize) -> (usize, Vec<u8>) {
    let (mut levels, mut page) = (Vec::new(), Vec::new());
    if column.max_def_level() == 0 {
        return (values, page);
    }
    put_packed(&mut levels, is_present, 0, 1);
    put_sized(&mut page, &levels);
    (is_present.drain(..).len(), page)
}
