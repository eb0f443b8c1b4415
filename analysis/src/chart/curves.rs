//! How a figure moves with a setting, in one panel or several.

use itertools::Itertools;

use super::Point;
use super::axis::{Axis, Steps};
use super::colour::{self, Colour};
use super::data::Csv;
use super::legend::{self, Symbol};
use super::names::{ColumnNames, SideName};
use super::panels::{Columns, MAX_PANELS, Panel};
use super::range::{self, Range, TICK_ROW};
use super::sheet::{Area, Sheet};
use crate::stats::Estimate;
use crate::text::Unit;

/// Curves with interval bands over numbers, or points with interval bars over names.
#[derive(Clone, Debug)]
pub(crate) struct Curves {
    pub x: Steps,
    pub y: Axis,
    /// Where a line marks fairness, or no change.
    pub reference: Option<f64>,
    /// What the exact marks are, such as `Exact` or `Perfect play`.
    pub exact_label: &'static str,
    /// They share both axes. Series with the same label share a colour.
    pub panels: Vec<Panel<Series>>,
}

/// One curve.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub label: String,
    /// One for each step.
    pub points: Vec<Point>,
}

impl Curves {
    /// How many series can be told apart. Any more are left to the CSV file.
    pub(crate) const MAX_SERIES: usize = colour::SERIES.len();

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let panels = &self.panels[..self.panels.len().min(MAX_PANELS)];
        let series = || panels.iter().flat_map(|panel| &panel.content);
        let all_labels: Vec<&str> = series().map(|series| &*series.label).unique().collect();
        let labels = &all_labels[..all_labels.len().min(Self::MAX_SERIES)];
        self.draw_legend(sheet, labels);

        let height = if panels.len() > 1 { 150.0 } else { 210.0 };
        let values = series().flat_map(|series| &series.points).flat_map(Point::extent);
        let up = Range::of(values.chain(self.reference)).padded();
        let ticks = up.upright_ticks(self.y.unit, height);
        let name = SideName::new(&self.y.label, height + 20.0);
        let left = name.right() + range::width_beside(&ticks);
        let columns = Columns::new(sheet, left, panels.len(), 160.0);
        let across = Across::new(&self.x, columns.width);
        let top = sheet.cursor;
        let plots = columns.place(sheet, panels, height, across.height());
        name.draw(sheet, top, sheet.cursor - across.height() + 12.0);

        for (index, (panel, &plot)) in panels.iter().zip(&plots).enumerate() {
            up.draw_grid(sheet, plot, &ticks);
            if columns.starts_row(index) {
                up.draw_beside(sheet, plot, &ticks);
            }
            if let Some(y) = self.reference.map(|value| up.y(value, plot)) {
                sheet.rule((plot.left, y), (plot.right, y), 1.0, colour::NEUTRAL);
            }
            across.draw(sheet, plot);
            let traces: Vec<Trace> = (panel.content.iter())
                .filter_map(|series| {
                    let place = labels.iter().position(|&label| label == series.label)?;
                    let xs = across.places(plot, place, labels.len());
                    let points = xs.zip(series.points.iter().copied());
                    let points = points.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect();
                    Some(Trace { points, colour: colour::SERIES[place], plot, up })
                })
                .collect();
            draw_traces(sheet, &traces, &across);
        }
        sheet.axis_name(&self.x.label, left, columns.right());
        sheet.note_omitted(panels.len(), self.panels.len(), "panels");
        sheet.note_omitted(labels.len(), all_labels.len(), "curves");
    }

    fn draw_legend(&self, sheet: &mut Sheet, labels: &[&str]) {
        let named =
            labels.iter().map(|&it| if it.is_empty() { "Estimate and interval" } else { it });
        let mut entries: Vec<_> =
            colour::SERIES.map(Symbol::Interval).into_iter().zip(named).collect();
        let mut points = self.panels.iter().flat_map(|it| &it.content).flat_map(|it| &it.points);
        if points.any(|point| point.exact.is_some()) {
            let is_dense = self.x.values.len() > Trace::MAX_MARKS;
            let symbol = if is_dense { Symbol::Stroke(colour::INK) } else { Symbol::Diamond };
            entries.push((symbol, self.exact_label));
        }
        legend::draw(sheet, &entries);
    }

    pub(super) fn csv(&self) -> Csv {
        let keys = ["panel", "series", &self.x.label];
        let mut csv = Csv::new(keys.into_iter().chain(Csv::POINT));
        for panel in &self.panels {
            for series in &panel.content {
                for (step, point) in self.x.values.iter().zip(&series.points) {
                    csv.texts([&panel.title, &series.label, step]).point(point).end_row();
                }
            }
        }
        csv
    }
}

/// The level axis.
enum Across {
    Numbers(Vec<f64>, Range),
    Names(usize, ColumnNames),
}

impl Across {
    fn new(steps: &Steps, width: f64) -> Self {
        match steps.numbers().filter(|numbers| numbers.len() > 1) {
            Some(numbers) => {
                let range = Range::of(numbers.iter().copied()).padded();
                Self::Numbers(numbers, range)
            }
            None => Self::Names(steps.values.len(), ColumnNames::new(steps, width)),
        }
    }

    fn height(&self) -> f64 {
        match self {
            Self::Numbers(..) => TICK_ROW,
            Self::Names(_, names) => names.height.max(TICK_ROW),
        }
    }

    /// Where each step of one of several series lies. Over names, series stand side by side.
    fn places(&self, plot: Area, series: usize, of: usize) -> std::vec::IntoIter<f64> {
        let places: Vec<f64> = match self {
            Self::Numbers(numbers, range) => numbers.iter().map(|&x| range.x(x, plot)).collect(),
            Self::Names(count, _) => {
                let slot = plot.width() / *count as f64;
                let shift = (series as f64 - (of - 1) as f64 / 2.0) * (slot / of as f64).min(12.0);
                (0..*count).map(|step| plot.left + (step as f64 + 0.5) * slot + shift).collect()
            }
        };
        places.into_iter()
    }

    fn draw(&self, sheet: &mut Sheet, plot: Area) {
        match self {
            Self::Numbers(numbers, range) => {
                let least_step = if numbers.iter().all(|it| it.fract() == 0.0) { 1.0 } else { 0.0 };
                let ticks = range.level_ticks(Unit::Plain, plot.width(), least_step);
                range.draw_below(sheet, plot, &ticks);
            }
            Self::Names(_, names) => {
                Range::of([]).draw_below(sheet, plot, &[]);
                names.draw(sheet, plot);
            }
        }
    }
}

/// Draws in layers, so that no band hides a line and no line an exact mark.
fn draw_traces(sheet: &mut Sheet, traces: &[Trace], across: &Across) {
    let is_joined = |trace: &&Trace| matches!(across, Across::Numbers(..)) || trace.is_dense();
    traces.iter().filter(is_joined).for_each(|trace| trace.draw_band(sheet));
    traces.iter().filter(is_joined).for_each(|trace| trace.draw_line(sheet));
    traces.iter().filter(|trace| !trace.is_dense()).for_each(|trace| trace.draw_marks(sheet));
    traces.iter().for_each(|trace| trace.draw_exact(sheet));
}

/// A series in its place: each point with its distance across, from left to right.
struct Trace {
    points: Vec<(f64, Point)>,
    colour: Colour,
    plot: Area,
    up: Range,
}

impl Trace {
    /// With more points than this, their marks would run together.
    const MAX_MARKS: usize = 64;

    fn is_dense(&self) -> bool {
        self.points.len() > Self::MAX_MARKS
    }

    fn y(&self, value: f64) -> f64 {
        self.up.y(value, self.plot)
    }

    fn mark_radius(&self) -> f64 {
        (self.plot.width() / self.points.len() as f64 * 0.22).clamp(1.2, 3.0)
    }

    /// The sampled points, in stretches with none missing.
    fn stretches(&self) -> impl Iterator<Item = Vec<(f64, Estimate)>> {
        let stretches = self.points.split(|(_, point)| point.sampled.is_none());
        stretches.map(|it| it.iter().filter_map(|&(x, point)| Some((x, point.sampled?))).collect())
    }

    fn draw_band(&self, sheet: &mut Sheet) {
        for stretch in self.stretches().filter(|stretch| stretch.len() > 1) {
            let upper = stretch.iter().map(|&(x, it)| (x, self.y(it.high)));
            let lower = stretch.iter().rev().map(|&(x, it)| (x, self.y(it.low)));
            sheet.polygon(upper.chain(lower).collect(), 0.2, self.colour);
        }
    }

    fn draw_line(&self, sheet: &mut Sheet) {
        for stretch in self.stretches() {
            let spots: Vec<_> = stretch.iter().map(|&(x, it)| (x, self.y(it.estimate))).collect();
            match spots[..] {
                [] => {}
                [alone] => sheet.dot(alone, 1.2, self.colour),
                _ => sheet.line(spots, 1.4, self.colour),
            }
        }
    }

    fn draw_marks(&self, sheet: &mut Sheet) {
        for (x, it) in self.stretches().flatten() {
            sheet.rule((x, self.y(it.low)), (x, self.y(it.high)), 1.0, self.colour);
            sheet.dot((x, self.y(it.estimate)), self.mark_radius(), self.colour);
        }
    }

    fn draw_exact(&self, sheet: &mut Sheet) {
        for stretch in self.points.split(|(_, point)| point.exact.is_none()) {
            let spots = stretch.iter().filter_map(|&(x, point)| Some((x, self.y(point.exact?))));
            if self.is_dense() && stretch.len() > 1 {
                sheet.line(spots.collect(), 0.7, colour::INK);
            } else {
                spots.for_each(|spot| sheet.diamond(spot, self.mark_radius() * 2.0));
            }
        }
    }
}
