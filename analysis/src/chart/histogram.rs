//! How often each length, or each number of points, occurs.

use itertools::Itertools;

use super::colour::Colour;
use super::data::Csv;
use super::legend::{self, Symbol};
use super::names::SideName;
use super::range::{self, Range, TICK_ROW};
use super::sheet::{Area, Sheet};
use crate::text::{Unit, capitalised, counted};

const MAX_BARS: f64 = 64.0;

/// The share of games, or of seats, at each value.
#[derive(Clone, Debug)]
pub(crate) struct Histogram {
    /// What the values count, in the plural.
    pub unit: &'static str,
    /// What has a value, and how many there are in all, drawn or not.
    pub whole: (&'static str, u64),
    /// The turns in a round, if the values are lengths.
    pub round: Option<usize>,
    /// From the bottom up.
    pub stacks: Vec<Stack>,
    /// The exact chance of each value, from the least; empty if unknown.
    pub exact: Vec<(f64, f64)>,
}

/// One colour of the bars, as for the games that ended one way.
#[derive(Clone, Debug)]
pub(crate) struct Stack {
    pub label: String,
    pub colour: Colour,
    /// Each value and how often it occurs, from the least.
    pub counts: Vec<(f64, u64)>,
}

impl Histogram {
    /// Beyond this value, an axis has no room for its labels.
    pub(crate) const MAX_VALUE: f64 = 1e12;

    /// Each value and how often it occurs in all the stacks, from the least.
    fn counts(&self) -> Vec<(f64, u64)> {
        let all = self.stacks.iter().flat_map(|stack| stack.counts.iter().copied());
        let all = all.sorted_by(|a, b| a.0.total_cmp(&b.0));
        all.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }).collect()
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / self.whole.1.max(1) as f64
    }

    /// The largest step that leads from each value to every other, as 50 does in a game of fifties.
    ///
    /// `None` unless they are whole in thousandths.
    fn step(&self, counts: &[(f64, u64)]) -> Option<f64> {
        let mut step = 0.0;
        for (value, _) in counts.iter().filter(|_| self.round.is_none()) {
            let parts = (value - counts[0].0) * 1000.0;
            let mut rest = Some(parts.round()).filter(|it| (parts - it).abs() <= 1e-9 * parts)?;
            while rest > 0.0 {
                (step, rest) = (rest, step % rest);
            }
        }
        Some(if step > 0.0 { step / 1000.0 } else { 1.0 })
    }

    /// Where the first bar starts, the width of each, and their number. Each holds equally many
    /// possible values. The highest thousandth is left out if it would squeeze the rest.
    pub(super) fn bins(&self) -> (f64, f64, usize) {
        let counts = self.counts();
        let [least, most] = [counts.first(), counts.last()].map(|it| it.map_or(0.0, |it| it.0));
        let mut spare = counts.iter().map(|it| it.1).sum::<u64>() / 1000;
        let mut falling = counts.iter().rev();
        let bulk = falling.find(|it| spare.checked_sub(it.1).map(|left| spare = left).is_none());
        let step = self.step(&counts);
        let most =
            bulk.filter(|_| most - least >= 30.0 * step.unwrap_or(0.0)).map_or(most, |it| it.0);
        let (start, width) = match step {
            Some(step) => {
                let steps = ((((most - least) / step).round() + 1.0) / MAX_BARS).ceil() as usize;
                // A bar holds whole rounds, or it would favour the seats whose turns it held more of.
                let round = self.round.filter(|_| steps > 1).unwrap_or(1);
                (least - step / 2.0, step * steps.next_multiple_of(round) as f64)
            }
            None => (least, ((most - least) / (MAX_BARS - 0.5)).max(f64::MIN_POSITIVE)),
        };
        (start, width, ((most - start) / width) as usize + 1)
    }

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let stacks = self.stacks.iter().filter(|it| self.stacks.len() > 1 && !it.counts.is_empty());
        let mut entries = stacks.map(|it| (Symbol::Swatch(it.colour), &*it.label)).collect_vec();
        entries.extend(self.exact.first().map(|_| (Symbol::Diamond, "Exact")));
        legend::draw(sheet, &entries);

        let (counts, (start, width, bars)) = (self.counts(), self.bins());
        let bar_of = |value: f64| ((value - start) / width).floor();
        let binned = |shares: &[(f64, f64)]| {
            let mut sums = vec![0.0; bars];
            let drawn = shares.iter().filter(|it| (0.0..bars as f64).contains(&bar_of(it.0)));
            drawn.for_each(|&(value, share)| sums[bar_of(value) as usize] += share);
            sums
        };
        let heights = |counts: &[(f64, u64)]| {
            binned(&counts.iter().map(|it| (it.0, self.share(it.1))).collect_vec())
        };
        let exact = binned(&self.exact);

        let height = if sheet.is_narrow() { 160.0 } else { 190.0 };
        let tallest = heights(&counts).iter().chain(&exact).copied().fold(1e-6, f64::max);
        let up = Range { low: 0.0, high: tallest * 1.06 };
        let ticks = up.upright_ticks(Unit::Percent, height);
        let name = SideName::new(&format!("Share of {}s", self.whole.0), height);
        let (left, top) = (name.right() + range::width_beside(&ticks), sheet.cursor + 4.0);
        let plot = Area { left, top, right: sheet.right(), bottom: top + height };
        name.draw(sheet, plot.top, plot.bottom);
        up.draw_upright(sheet, plot, &ticks, true);

        let spare = 6usize.saturating_sub(bars) as f64 / 2.0;
        let edge = |bar: f64| start + width * bar;
        let across = Range { low: edge(-spare), high: edge(bars as f64 + spare) };
        let x = |bar: usize, part: f64| across.x(edge(bar as f64 + part), plot);
        let mut reached = vec![0.0; bars];
        for stack in &self.stacks {
            for (bar, share) in heights(&stack.counts).into_iter().enumerate() {
                let (bottom, top) = (up.y(reached[bar], plot), up.y(reached[bar] + share, plot));
                sheet.block(
                    Area { left: x(bar, 0.07), top, right: x(bar, 0.93), bottom },
                    stack.colour,
                );
                reached[bar] += share;
            }
        }
        let step = self.step(&counts);
        let mut ticks =
            across.level_ticks(Unit::Plain, plot.width(), step.map_or(0.0, |it| it.min(1.0)));
        // The spare room beside a few bars must not suggest negative values.
        ticks.retain(|tick| tick.value >= start.min(0.0));
        across.draw_below(sheet, plot, &ticks);
        for (bar, &share) in exact.iter().enumerate().filter(|it| *it.1 > 0.0) {
            sheet
                .diamond((x(bar, 0.5), up.y(share, plot)), (x(0, 0.4) - x(0, 0.0)).clamp(1.8, 5.0));
        }

        sheet.cursor = plot.bottom + TICK_ROW;
        let per_bar = step
            .filter(|&it| width > it)
            .map(|_| format!(" ({} to a bar)", Unit::Plain.exact(width)));
        sheet.axis_name(
            &(capitalised(self.unit) + &per_bar.unwrap_or_default()),
            plot.left,
            plot.right,
        );
        if let tail @ [.., (most, _)] =
            &counts[counts.partition_point(|it| bar_of(it.0) < bars as f64)..]
        {
            let tail = counted(tail.iter().map(|it| it.1).sum(), self.whole.0);
            sheet.note(&format!(
                "Not drawn: {tail}, of up to {} {}.",
                Unit::Plain.exact(*most),
                self.unit
            ));
        }
    }

    pub(super) fn csv(&self) -> Csv {
        fn at<T: Copy>(all: &[(f64, T)], value: f64) -> Option<T> {
            all.binary_search_by(|it| it.0.total_cmp(&value)).ok().map(|place| all[place].1)
        }
        let stacks = self.stacks.iter().map(|stack| &*stack.label);
        let mut csv = Csv::new([self.unit].into_iter().chain(stacks).chain(["share", "exact"]));
        let counts = self.counts();
        let possible = self.exact.iter().map(|it| it.0);
        let possible = possible.take_while(|&value| counts.last().is_some_and(|it| value <= it.0));
        for value in counts.iter().map(|it| it.0).merge(possible).dedup() {
            let each = self.stacks.iter().map(|it| at(&it.counts, value).unwrap_or(0) as f64);
            let share = self.share(at(&counts, value).unwrap_or(0));
            csv.numbers([value])
                .numbers(each)
                .numbers([Some(share), at(&self.exact, value)])
                .end_row();
        }
        csv
    }
}
