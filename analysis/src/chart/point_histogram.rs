//! How often each number of points is made.

use super::bars::Bars;
use super::colour;
use super::data::Csv;
use super::sheet::Sheet;
use crate::text::Unit;

const MAX_BARS: f64 = 64.0;
/// Beyond this, an axis has no room for its labels.
const MAX_POINTS: f64 = 1e12;
/// Points that are whole in these parts get bars that each hold equally many possible values.
const PARTS: f64 = 1000.0;

#[derive(Clone, Debug)]
pub(crate) struct PointHistogram {
    /// What makes points, in the plural.
    whose: &'static str,
    /// Each value and how often it was made, from the least. There is at least one.
    counts: Vec<(f64, u64)>,
}

impl PointHistogram {
    /// `None` if there are no `counts`, or their values are too large to draw.
    pub(crate) fn new(whose: &'static str, counts: &[(f64, u64)]) -> Option<Self> {
        let fits = !counts.is_empty() && counts.iter().all(|it| it.0.abs() <= MAX_POINTS);
        fits.then(|| Self { whose, counts: counts.to_vec() })
    }

    fn total(&self) -> f64 {
        self.counts.iter().map(|it| it.1 as f64).sum()
    }

    /// The largest step that leads from each value to every other, as 50 does in a game of fifties.
    fn step(&self) -> Option<f64> {
        let mut step = 0.0;
        for (value, _) in &self.counts {
            let parts = (value - self.counts[0].0) * PARTS;
            let mut rest = Some(parts.round()).filter(|it| (parts - it).abs() <= 1e-9 * parts)?;
            while rest > 0.0 {
                (step, rest) = (rest, step % rest);
            }
        }
        Some(if step > 0.0 { step / PARTS } else { 1.0 })
    }

    /// Where the first bar starts, the width of each, and their shares.
    pub(super) fn bins(&self) -> (f64, f64, Vec<f64>) {
        let (least, most) = (self.counts[0].0, self.counts[self.counts.len() - 1].0);
        let (start, width) = match self.step() {
            Some(step) => {
                let values = ((most - least) / step).round() + 1.0;
                (least - step / 2.0, step * (values / MAX_BARS).ceil())
            }
            None => (least, ((most - least) / (MAX_BARS - 0.5)).max(f64::MIN_POSITIVE)),
        };
        let bar = |value: f64| ((value - start) / width) as usize;
        let (mut shares, total) = (vec![0.0; bar(most) + 1], self.total());
        self.counts.iter().for_each(|&(value, count)| shares[bar(value)] += count as f64 / total);
        (start, width, shares)
    }

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let ((start, width, shares), step) = (self.bins(), self.step());
        let across = match step {
            Some(step) if width > step => format!("Points ({} to a bar)", Unit::Plain.exact(width)),
            _ => "Points".to_owned(),
        };
        let bars = Bars {
            start,
            width,
            count: shares.len(),
            least_step: step.map_or(0.0, |it| it.min(1.0)),
            layers: vec![(colour::SERIES[0], shares)],
            exact: Vec::new(),
            across: &across,
            up: &format!("Share of {}", self.whose),
        };
        bars.draw(sheet);
    }

    pub(super) fn csv(&self) -> Csv {
        let (mut csv, total) = (Csv::new(["points", self.whose, "share"]), self.total());
        for &(value, count) in &self.counts {
            csv.numbers([value, count as f64, count as f64 / total]).end_row();
        }
        csv
    }
}
