//! A chart's data as CSV. Shares are written as parts of 1, in full.

use super::Point;
use crate::text::text_cell;

pub(super) struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    /// The columns that [`Csv::point`] fills.
    pub(super) const POINT: [&str; 4] = ["estimate", "low", "high", "exact"];

    pub(super) fn new<'n>(columns: impl IntoIterator<Item = &'n str>) -> Self {
        let mut csv = Self(csv::Writer::from_writer(Vec::new()));
        for name in columns {
            csv.text(name);
        }
        csv.end_row();
        csv
    }

    pub(super) fn text(&mut self, text: &str) {
        self.0.write_field(text_cell(text).as_bytes()).expect("memory takes any write");
    }

    pub(super) fn number(&mut self, number: Option<f64>) {
        let text = number.map(|number| number.to_string()).unwrap_or_default();
        self.0.write_field(text).expect("memory takes any write");
    }

    pub(super) fn point(&mut self, point: &Point) {
        self.number(point.sampled.map(|it| it.estimate));
        self.number(point.sampled.map(|it| it.low));
        self.number(point.sampled.map(|it| it.high));
        self.number(point.exact);
    }

    pub(super) fn end_row(&mut self) {
        self.0.write_record(None::<&[u8]>).expect("every row has the header's columns");
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("memory takes any write")
    }
}
