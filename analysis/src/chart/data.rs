//! A chart's data as CSV. Shares are written as parts of 1, in full.

use super::Point;
use crate::text::text_cell;

pub(super) struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    /// The columns that [`Csv::point`] fills.
    pub(super) const POINT: [&str; 4] = ["estimate", "low", "high", "exact"];

    pub(super) fn new<'n>(columns: impl IntoIterator<Item = &'n str>) -> Self {
        let mut csv = Self(csv::Writer::from_writer(Vec::new()));
        csv.texts(columns).end_row();
        csv
    }

    pub(super) fn texts(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        texts.into_iter().for_each(|text| self.cell(&text_cell(text.as_ref())));
        self
    }

    pub(super) fn numbers(
        &mut self,
        numbers: impl IntoIterator<Item = impl Into<Option<f64>>>,
    ) -> &mut Self {
        for number in numbers {
            self.cell(&number.into().map(|it| it.to_string()).unwrap_or_default());
        }
        self
    }

    pub(super) fn point(&mut self, &Point { sampled, exact }: &Point) -> &mut Self {
        let figures = sampled.map_or([None; 3], |it| [it.estimate, it.low, it.high].map(Some));
        self.numbers(figures).numbers([exact])
    }

    fn cell(&mut self, text: &str) {
        self.0.write_field(text).expect("memory takes any write");
    }

    pub(super) fn end_row(&mut self) {
        self.0.write_record(None::<&[u8]>).expect("every row has the header's columns");
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("memory takes any write")
    }
}
