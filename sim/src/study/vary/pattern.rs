//! A value with ranges in it, as `3-22+27-1..9`, which stands for many values.

use itertools::Itertools;
use ludometer_rules::options::Value;
use ludometer_rules::text::{a_few, quoted, real_number, signed_number};
use rust_decimal::Decimal;

use crate::{Error, Result, ensure};

/// The most ranges in one value.
const MAX_RANGES: usize = 32;
const BACKWARDS: &str = "runs backwards; put its lower end first";

/// A value with ranges in it. It is counted before any of its values is written out.
#[derive(Debug)]
pub(super) struct Pattern {
    /// Each range, after the text that leads up to it.
    ranges: Vec<(String, Range)>,
    tail: String,
}

impl Pattern {
    /// One value, whatever dots it holds.
    pub(super) fn literal(text: String) -> Self {
        Self { ranges: Vec::new(), tail: text }
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let compact: String = text.split_whitespace().join(" ");
        let (mut ranges, mut rest) = (Vec::new(), compact.as_str());
        while let Some((before, after)) = rest.split_once("..") {
            ensure!(ranges.len() != MAX_RANGES, "give at most {MAX_RANGES} ranges in a value");
            let lead = before.trim_end_matches(is_in_number);
            let (last, after) = leading_number(after);
            let (step, after) = match after.strip_prefix(':').map(leading_number) {
                Some((step, after)) => (Some(step), after),
                None => (None, after),
            };
            let range = Range::new(&before[lead.len()..], last, step)
                .map_err(|fault| bad_range(text, fault))?;
            ranges.push((lead.to_owned(), range));
            rest = after;
        }
        Ok(Self { ranges, tail: rest.to_owned() })
    }

    /// A range whose ends may be negative, as `-3..3` or `-1..1:0.5`. `None` if `text` is anything else.
    ///
    /// If its numbers must be whole, `whole_step` is the step that it has unless it gives its own.
    pub(super) fn of_signed(text: &str, whole_step: Option<i64>) -> Option<Result<Self>> {
        let (first, rest) = text.split_once("..")?;
        let usual = whole_step.map(|step| step.to_string());
        let (last, step) =
            rest.split_once(':').map_or((rest, usual.as_deref()), |(a, b)| (a, Some(b)));
        decimal(first).and(decimal(last))?;
        if whole_step.is_some() {
            signed_number(first).and(signed_number(last))?;
            if step.and_then(decimal).is_some_and(|step| !step.is_integer()) {
                return Some(Err(bad_range(
                    text,
                    "has a fraction for its step; give a whole number",
                )));
            }
        }
        let pattern = |range| Self { ranges: vec![(String::new(), range)], tail: String::new() };
        Some(Range::new(first, last, step).map(pattern).map_err(|fault| bad_range(text, fault)))
    }

    /// Values of an option that lists `numbers`. A range with no step takes those that lie in it.
    pub(super) fn of_listed(text: &str, numbers: &[Value]) -> Result<Vec<Self>> {
        let ends = text.split_once("..").and_then(|(a, b)| real_number(a).zip(real_number(b)));
        let Some((first, last)) = ends.filter(|_| !text.contains("...")) else {
            return Ok(vec![Self::of_signed(text, None).unwrap_or_else(|| Self::parse(text))?]);
        };
        let by_size = |number: &&Value| number.real().unwrap_or_default();
        let within = numbers.iter().filter(|number| (first..=last).contains(&by_size(number)));
        let within = within.sorted_by(|a, b| by_size(a).total_cmp(&by_size(b)));
        match within.map(|number| Self::literal(number.to_string())).collect_vec() {
            _ if first > last => Err(bad_range(text, BACKWARDS)),
            none if none.is_empty() => Err(bad_range(
                text,
                &format!("holds none of the option's values: {}", a_few(numbers)),
            )),
            values => Ok(values),
        }
    }

    /// The same values, each after `lead`, whatever dots that holds.
    pub(super) fn after(mut self, lead: &str) -> Self {
        self.ranges.first_mut().map_or(&mut self.tail, |(text, _)| text).insert_str(0, lead);
        self
    }

    /// Whether it has a range that is only a part of the value.
    pub(super) fn has_parts(&self) -> bool {
        match &self.ranges[..] {
            [] => false,
            [(lead, _)] => !lead.is_empty() || !self.tail.is_empty(),
            _ => true,
        }
    }

    /// How many values it stands for.
    pub(super) fn count(&self) -> usize {
        self.ranges.iter().map(|(_, range)| range.count).fold(1, usize::saturating_mul)
    }

    /// About how many bytes its values come to.
    pub(super) fn bytes(&self) -> usize {
        let fixed: usize = self.ranges.iter().map(|(lead, _)| lead.len() + 1).sum();
        self.count().saturating_mul(fixed + self.tail.len())
    }

    /// The numbers of each range, after all the fixed text that comes before it.
    pub(super) fn ranges(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.ranges.iter().scan(String::new(), |before, (lead, range)| {
            before.push_str(lead);
            Some((before.clone(), range.numbers().collect()))
        })
    }

    /// Every value. The last range moves fastest.
    pub(super) fn values(&self) -> impl Iterator<Item = String> {
        let choices = self.ranges.iter().map(|(_, range)| range.numbers());
        choices.multi_cartesian_product().map(|numbers| {
            let parts = self.ranges.iter().zip(numbers);
            parts.map(|((lead, _), number)| format!("{lead}{number}")).join("") + &self.tail
        })
    }
}

fn bad_range(text: &str, fault: &str) -> Error {
    Error::input(format!("the range in {} {fault}", quoted(text.trim())))
}

fn decimal(text: &str) -> Option<Decimal> {
    Decimal::from_str_exact(&text.trim().replace('−', "-")).ok()
}

fn is_in_number(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, '.' | '_' | ' ')
}

fn leading_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_number(c)).unwrap_or(text.len()))
}

/// `FIRST..LAST` or `FIRST..LAST:STEP`, with both ends. It is exact, so three steps of 0.05 make 0.15.
#[derive(Clone, Copy, Debug)]
struct Range {
    first: Decimal,
    step: Decimal,
    count: usize,
}

impl Range {
    fn new(first: &str, last: &str, step: Option<&str>) -> Result<Self, &'static str> {
        let number = |text| {
            decimal(text).ok_or("cannot be read; write it as 1..7, or with a step, 0..1:0.05")
        };
        if last.starts_with('.') {
            return Err("has three dots; write it as 1..7, or with a step, 0..1:0.05");
        }
        let (first, last) = (number(first)?, number(last)?);
        let step = match step {
            Some(step) => number(step)?,
            None if first.is_integer() && last.is_integer() => Decimal::ONE,
            None => return Err("has fractions and no step; add one, as 0..0.5:0.05"),
        };
        if step <= Decimal::ZERO {
            return Err("has a step of 0 or less; give a larger one");
        }
        if last < first {
            return Err(BACKWARDS);
        }
        let steps =
            last.checked_sub(first).and_then(|span| span.checked_div(step)?.try_into().ok());
        let count = steps.unwrap_or(usize::MAX).saturating_add(1);
        Ok(Self { first, step, count })
    }

    fn numbers(self) -> impl Iterator<Item = String> + Clone {
        let numbers =
            (0..self.count).map(move |steps| self.first + self.step * Decimal::from(steps));
        numbers.map(|number| number.normalize().to_string())
    }
}
