//! Charts, described as plain data and drawn from it as SVG, PNG and CSV.
//!
//! Each kind of [`Plot`] lays itself out on a [`Sheet`] of measured shapes, which plotters then
//! paints. To add a kind, write its module with `draw` and `csv`, and add a variant here.

mod axis;
mod board;
pub(crate) mod colour;
mod curves;
mod data;
mod font;
mod forest;
mod grid;
mod heat;
mod histogram;
mod legend;
mod names;
mod paint;
mod panels;
mod range;
mod shading;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use axis::{Axis, Point, Steps};
pub(crate) use board::{Backdrop, BoardMap, Shades};
pub(crate) use forest::Forest;
pub(crate) use grid::{Cell, Grid, Panel};
pub(crate) use histogram::{Histogram, Stack};

use itertools::Itertools;

use crate::stats::{Estimate, Standout};
use forest::Verdicts;
use sheet::Sheet;

/// A figure of the report. Any of its text may come from users.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// What its files should be called; the document makes that safe and unique.
    pub name: String,
    /// Drawn at the top, so that the picture can stand alone.
    pub title: String,
    pub plot: Plot,
}

/// The kinds of chart.
#[derive(Clone, Debug)]
pub(crate) enum Plot {
    Forest(Forest),
    Histogram(Histogram),
    Grid(Grid),
    Board(BoardMap),
}

/// A chart in every form that the report uses.
pub(crate) struct Drawing {
    pub svg: String,
    /// The same chart laid out for a phone, with text of the same size.
    pub narrow_svg: String,
    pub png: Vec<u8>,
    pub csv: Vec<u8>,
}

impl Plot {
    /// A forest plot without a tolerance.
    pub(crate) fn forest(axis: Axis, rows: Vec<(String, Point)>, reference: Option<f64>) -> Self {
        Self::Forest(Forest { axis, rows, reference, tolerance: None, verdicts: None })
    }

    /// A forest plot of many `rows`, highest first, around a line at 0.
    ///
    /// Those that stand out above and below are coloured, and called by these `words`.
    pub(crate) fn ranked(
        axis: Axis,
        rows: impl IntoIterator<Item = (String, Estimate, Option<Standout>)>,
        words: [&'static str; 2],
    ) -> Self {
        let rows = rows.into_iter().sorted_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate));
        let (rows, of_rows) = rows.map(|(name, it, side)| ((name, Some(it).into()), side)).unzip();
        let verdicts = Some(Verdicts { of_rows, words });
        Self::Forest(Forest { axis, rows, reference: Some(0.0), tolerance: None, verdicts })
    }
}

impl Chart {
    /// Widths in CSS pixels: six inches of a page, and a phone's screen less its margins.
    const WIDE: f64 = 600.0;
    const NARROW: f64 = 340.0;

    pub(crate) fn new(name: impl Into<String>, title: impl Into<String>, plot: Plot) -> Self {
        Self { name: name.into(), title: title.into(), plot }
    }

    pub(crate) fn draw(&self) -> Drawing {
        let wide = self.lay_out(Self::WIDE);
        let csv = match &self.plot {
            Plot::Forest(plot) => plot.csv(),
            Plot::Histogram(plot) => plot.csv(),
            Plot::Grid(plot) => plot.csv(),
            Plot::Board(plot) => plot.csv(),
        };
        Drawing {
            svg: paint::svg(&wide),
            narrow_svg: paint::svg(&self.lay_out(Self::NARROW)),
            png: paint::png(&wide),
            csv: csv.into_bytes(),
        }
    }

    fn lay_out(&self, width: f64) -> Sheet {
        let mut sheet = Sheet::new(width, &self.title);
        match &self.plot {
            Plot::Forest(plot) => plot.draw(&mut sheet),
            Plot::Histogram(plot) => plot.draw(&mut sheet),
            Plot::Grid(plot @ Grid { y: Some(y), .. }) => heat::draw(plot, y, &mut sheet),
            Plot::Grid(plot) => curves::draw(plot, &mut sheet),
            Plot::Board(plot) => drop(plot.draw(&mut sheet)),
        }
        sheet
    }
}
