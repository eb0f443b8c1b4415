//! The table of matchups as `summary.csv` and `matchups.parquet`.

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_rules::options::Value;
use ludometer_sim::study::Quantile::{Max, Min, Percentile};
use ludometer_sim::study::{LengthUnit, Metric, Quantile, Study};
use polars::prelude::{AnyValue, Column, DataFrame, DataType, PolarsResult, Series};

use super::parquet;
use crate::figures::Figures;
use crate::stats::{Estimate, PointFigures};
use crate::text::text_cell;

/// One row a matchup.
pub(super) struct MatchupColumns<'f> {
    rows: &'f [Figures],
    columns: Vec<Series>,
}

impl<'f> MatchupColumns<'f> {
    pub(super) fn of(study: &Study, rows: &'f [Figures]) -> Self {
        let mut table = Self { rows, columns: Vec::new() };
        table.whole("matchup", |row| Some(row.matchup as u64));
        table.text("name", |row| Some(row.name.clone()));
        table.text("title", |row| Some(row.title.clone()));
        table.text("variant", |row| Some(row.variant.clone()));
        table.text("bots", |row| Some(row.bots.join(" vs ")));
        table.add_figures();
        table.add_options();
        table.add_axes(study);
        table.add_further_figures();
        table.add_items(study);
        table
    }

    fn add_figures(&mut self) {
        let seats = 0..self.rows.iter().map(|row| row.bots.len()).max().unwrap_or(0);
        self.whole("games", |row| Some(row.totals.games));
        for seat in seats.clone() {
            self.whole(&format!("wins_{}", seat + 1), |row| row.totals.wins.get(seat).copied());
        }
        self.whole("draws", |row| Some(row.totals.draws));
        self.whole("unfinished", |row| Some(row.totals.unfinished));
        for metric in Metric::BASIC {
            self.estimate(&metric.to_string(), |row| row.metric(&metric));
        }
        for seat in seats {
            self.estimate(&format!("score_{}", seat + 1), |row| *row.scores.get(seat)?);
        }
        self.real("turns_sd", |row| row.sample.length_sd(LengthUnit::Turns));
        [Min, Percentile(50), Percentile(95), Max]
            .into_iter()
            .for_each(|it| self.length(Metric::Turns(it)));
        self.real("exact_first_move_advantage", |row| row.exact.as_ref()?.first_move_advantage());
        self.real("exact_mean_turns", |row| row.exact.as_ref()?.mean_turns);
        self.text("digest", |row| Some(row.digest.clone()));
    }

    /// These come last, so that every other column keeps its place.
    fn add_further_figures(&mut self) {
        self.further_estimate("imbalance", |row| row.imbalance);
        self.further_estimate("mean_rounds", |row| row.mean_rounds);
        [90, 99].into_iter().for_each(|it| self.length(Metric::Turns(Percentile(it))));
        let quantiles = [Min].into_iter().chain(Quantile::PERCENTS.map(Percentile)).chain([Max]);
        quantiles.for_each(|it| self.length(Metric::Rounds(it)));
        let names = self.rows.iter().flat_map(|row| row.tallies.iter().flatten()).map(|it| it.0);
        for name in names.collect::<BTreeSet<_>>() {
            self.further_estimate(&format!("tally.{name}"), |row| {
                row.tallies.as_ref()?.get(name)?.mean
            });
        }
        self.text(&self.unused("teams"), |row| {
            let teams = row.teams?.iter().map(|team| team.iter().join("+"));
            Some(teams.collect_vec().join(" vs "))
        });
        self.whole(&self.unused("losses"), |row| Some(row.totals.losses));
        self.add_points();
    }

    /// These are there only if some matchup has points.
    fn add_points(&mut self) {
        let seats = self.rows.iter().filter_map(|row| Some(row.points.as_ref()?.by_seat.len()));
        let Some(seats) = seats.max() else { return };
        self.further_estimate("mean_points", |row| Some(row.points.as_ref()?.mean));
        for seat in 0..seats {
            self.further_estimate(&format!("points_{}", seat + 1), |row| {
                row.points.as_ref()?.by_seat.get(seat).copied()
            });
        }
        self.further_estimate("points_margin", |row| row.points.as_ref()?.margin);
        for (place, name) in
            ["points_sd", "points_min", "points_median", "points_max"].into_iter().enumerate()
        {
            let spread = |it: &PointFigures| [it.sd, Some(it.min), Some(it.median), Some(it.max)];
            self.real(&self.unused(name), |row| spread(row.points.as_ref()?)[place]);
        }
    }

    /// The spread of each tally that has items, and the score of each item that the study names.
    fn add_items(&mut self, study: &Study) {
        let names = self.rows.iter().flat_map(|row| row.items.iter().flatten()).map(|it| it.0);
        let named = study.named_metrics(&study.groups);
        let named = named.filter(|it| matches!(it, Metric::Item { .. })).cloned();
        for metric in names.cloned().map(Metric::Spread).chain(named).collect::<BTreeSet<_>>() {
            self.further_estimate(&metric.to_string(), |row| row.metric(&metric));
        }
    }

    fn length(&mut self, metric: Metric) {
        self.whole(&self.unused(&metric.to_string()), |row| {
            row.sample.finished_length(metric.length_unit()?, metric.quantile()?).map(u64::from)
        });
    }

    fn further_estimate(&mut self, name: &str, value: impl Fn(&Figures) -> Option<Estimate>) {
        self.estimate(&self.unused(name), value);
    }

    /// A name for a figure that no option or tally of a user's title has taken.
    fn unused(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while ["", "_low", "_high"].iter().any(|end| self.has(&format!("{name}{end}"))) {
            name.insert_str(0, "figure_");
        }
        name
    }

    /// A column for each option, of flags or numbers if it is that in every title that has it.
    fn add_options(&mut self) {
        let names: BTreeSet<&String> =
            self.rows.iter().flat_map(|row| row.options.keys()).collect();
        for name in names {
            let values: Vec<Option<&Value>> =
                self.rows.iter().map(|row| row.options.get(name)).collect();
            let flag = |it: &Value| if let Value::Flag(flag) = it { Some(*flag) } else { None };
            let column = all_as(&values, flag)
                .or_else(|| all_as(&values, Value::number))
                .or_else(|| all_as(&values, Value::real));
            // A user's own title may have an option called `games`.
            let name = if self.has(name) { format!("option_{name}") } else { name.clone() };
            self.add(&name, column.unwrap_or_else(|| as_text(&values)));
        }
    }

    /// A column for each axis of a grid that is not a whole option, as `bot.noise` or `piles[2]`.
    fn add_axes(&mut self, study: &Study) {
        let labels = study.groups.iter().flat_map(|group| &group.axes).map(|axis| &axis.label);
        for label in labels.unique().filter(|label| !self.has(label)).collect_vec() {
            let value = |row: &Figures| {
                let matchup = &study.matchups[row.matchup];
                let mut places = study.groups[matchup.group].axes.iter().zip(&matchup.cell);
                places
                    .find(|(axis, _)| axis.label == *label)
                    .map(|(axis, &place)| &axis.values[place])
            };
            let values: Vec<Option<&String>> = self.rows.iter().map(value).collect();
            let column = all_as(&values, |value| value.parse::<i64>().ok())
                .or_else(|| all_as(&values, |value| value.parse::<f64>().ok()));
            self.add(label, column.unwrap_or_else(|| as_text(&values)));
        }
    }

    fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name() == name)
    }

    fn add(&mut self, name: &str, cells: Series) {
        self.columns.push(cells.with_name(name.into()));
    }

    fn whole(&mut self, name: &str, value: impl Fn(&Figures) -> Option<u64>) {
        self.add(name, self.rows.iter().map(|row| value(row).map(|it| it as i64)).collect());
    }

    fn text(&mut self, name: &str, value: impl Fn(&Figures) -> Option<String>) {
        self.add(name, self.rows.iter().map(value).collect());
    }

    fn real(&mut self, name: &str, value: impl Fn(&Figures) -> Option<f64>) {
        self.add(
            name,
            self.rows.iter().map(|row| value(row).filter(|it| it.is_finite())).collect(),
        );
    }

    fn estimate(&mut self, name: &str, value: impl Fn(&Figures) -> Option<Estimate>) {
        self.real(name, |row| Some(value(row)?.estimate));
        self.real(&format!("{name}_low"), |row| Some(value(row)?.low));
        self.real(&format!("{name}_high"), |row| Some(value(row)?.high));
    }

    pub(super) fn csv(&self) -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.columns.iter().map(|it| text_cell(it.name()).into_owned()))?;
        let mut columns = self.columns.iter().map(Series::iter).collect_vec();
        for _ in self.rows {
            writer.write_record(columns.iter_mut().map(|cells| match cells.next() {
                Some(AnyValue::Boolean(flag)) => flag.to_string(),
                Some(AnyValue::Int64(number)) => number.to_string(),
                Some(AnyValue::Float64(number)) => number.to_string(),
                Some(AnyValue::String(text)) => text_cell(text).into_owned(),
                _ => String::new(),
            }))?;
        }
        Ok(writer.into_inner().map_err(|error| error.into_error())?)
    }

    pub(super) fn parquet(&self) -> PolarsResult<Vec<u8>> {
        let columns = self.columns.iter().cloned().map(Column::from);
        let mut frame = DataFrame::new(self.rows.len(), columns.collect())?;
        // The type that it has in `games`, so that the two tables join.
        frame.try_apply("matchup", |matchup| matchup.cast(&DataType::Int32))?;
        parquet::encode(&frame)
    }
}

/// Every value that is there as a `T`, if each is one.
fn all_as<V, T>(values: &[Option<&V>], read: impl Fn(&V) -> Option<T>) -> Option<Series>
where
    Series: FromIterator<Option<T>>,
{
    values.iter().map(|value| value.map_or(Some(None), |value| read(value).map(Some))).collect()
}

fn as_text(values: &[Option<&impl ToString>]) -> Series {
    values.iter().map(|value| value.map(ToString::to_string)).collect()
}
