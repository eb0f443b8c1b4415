//! Numbers for people to read, with no more digits than their intervals support.

use ludometer_rules::text::grouped;
use ludometer_sim::store::DistinctGames;
use ludometer_sim::study::Estimate;

/// Stands for a figure that the games do not give.
pub(crate) const UNDEFINED: &str = "n/a";
/// The most decimals that any figure is given.
const MAX_DECIMALS: usize = 6;
/// An exact share below this is written as 0.
pub(crate) const NEGLIGIBLE: f64 = 5e-6;

/// How a figure is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A share of 1, as a percentage: `58.5%`.
    Percent,
    /// A difference of shares, in percentage points with a sign: `+8.5`.
    Points,
    /// A distance between shares, in percentage points without a sign: `8.5`.
    Distance,
    /// The number itself, such as a mean length: `1,207.6`.
    Plain,
    /// A figure that is always whole, such as a median length: `1,207`.
    Whole,
    /// The number with a sign, such as a change in length: `+1.2`.
    Signed,
}

impl Unit {
    /// Whether it is percentage points, which no sign after the number tells.
    pub(crate) fn is_points(self) -> bool {
        matches!(self, Self::Points | Self::Distance)
    }

    /// `value`, rounded to what the interval from `low` to `high` supports.
    pub(crate) fn value(self, value: f64, low: f64, high: f64) -> String {
        // Games that all have one length would otherwise give 9.000000.
        let is_whole = self == Self::Plain && value.fract() == 0.0;
        self.fixed(value, if is_whole { 0 } else { self.decimals(low, high) })
    }

    /// An estimate alone, rounded likewise, or `n/a`. One of just 0 or 100% needs no decimals.
    pub(crate) fn rounded(self, figure: impl Into<Option<Estimate>>) -> String {
        match figure.into() {
            None => UNDEFINED.to_owned(),
            Some(it) if [0.0, 1.0].contains(&it.estimate) => self.exact(it.estimate),
            Some(it) => self.value(it.estimate, it.low, it.high),
        }
    }

    /// That, or only its bounds where it `is_open` because many games went unfinished.
    ///
    /// A length has no upper bound then, since those games may go on.
    pub(crate) fn brief(self, figure: impl Into<Option<Estimate>>, is_open: bool) -> String {
        match (figure.into(), self) {
            (Some(it), Self::Plain | Self::Whole) if is_open => {
                format!("at least {}", self.fixed(it.low.floor(), 0))
            }
            (Some(it), _) if is_open => self.interval(it.low, it.high),
            (figure, _) => self.rounded(figure),
        }
    }

    /// The interval alone: `58.4% to 58.6%`.
    pub(crate) fn interval(self, low: f64, high: f64) -> String {
        let decimals = self.decimals(low, high);
        format!("{} to {}", self.fixed(low, decimals), self.fixed(high, decimals))
    }

    /// An estimate and its interval: `58.5% (58.4 to 58.6)`. One of no width or no end is left out.
    pub(crate) fn with_interval(self, figure: impl Into<Option<Estimate>>) -> String {
        let Some(Estimate { estimate, low, high }) = figure.into() else {
            return UNDEFINED.to_owned();
        };
        self.value(estimate, low, high) + &self.brackets(low, high).replace('%', "")
    }

    /// An estimate with its unit's name, which is given in the `plural`: `7.6 turns`, `1 turn`.
    pub(crate) fn quantity(self, it: Estimate, plural: &str) -> String {
        let shown = self.value(it.estimate, it.low, it.high);
        let is_one = shown.trim_start_matches(['+', '-']) == "1";
        format!("{shown} {}", if is_one { plural.trim_end_matches('s') } else { plural })
    }

    /// That with its interval, unless it has no width or no end: `+8.5 points (+8.4 to +8.6)`.
    pub(crate) fn amount(self, it: Estimate, plural: &str) -> String {
        self.quantity(it, plural) + &self.brackets(it.low, it.high)
    }

    fn brackets(self, low: f64, high: f64) -> String {
        let is_shown = low < high && high.is_finite();
        if is_shown { format!(" ({})", self.interval(low, high)) } else { String::new() }
    }

    /// A value that has no interval, to at most three decimals: `58.492%`, `50%`.
    pub(crate) fn exact(self, value: f64) -> String {
        self.fixed(value, self.decimals_needed(value, 3))
    }

    /// `value` with this many decimals, for figures that must line up.
    pub(crate) fn fixed(self, value: f64, decimals: usize) -> String {
        if !value.is_finite() {
            return UNDEFINED.to_owned();
        }
        let digits = format!("{:.decimals$}", (value * self.scale()).abs());
        let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
        let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
        let sign = match self {
            _ if is_zero => "",
            _ if value < 0.0 => "-",
            Self::Points | Self::Signed => "+",
            Self::Percent | Self::Distance | Self::Plain | Self::Whole => "",
        };
        let suffix = if self == Self::Percent { "%" } else { "" };
        format!("{sign}{}{fraction}{suffix}", grouped(whole))
    }

    /// The decimals that show the interval's half-width to one digit, or to two if it starts with 1 or 2.
    pub(crate) fn decimals(self, low: f64, high: f64) -> usize {
        let margin = (high - low) / 2.0 * self.scale();
        if margin.is_infinite() {
            2
        } else if margin > 0.0 && self != Self::Whole {
            let shows = |&decimals: &usize| margin * 10f64.powi(decimals as i32) >= 3.0;
            (0..MAX_DECIMALS).find(shows).unwrap_or(MAX_DECIMALS)
        } else {
            self.decimals_needed(low, 3)
        }
    }

    /// The fewest decimals, up to `most`, that write `value` in full.
    pub(crate) fn decimals_needed(self, value: f64, most: usize) -> usize {
        let suffice = |&decimals: &usize| {
            let shifted = value * self.scale() * 10f64.powi(decimals as i32);
            (shifted - shifted.round()).abs() < 1e-7
        };
        (0..most).find(suffice).unwrap_or(most)
    }

    fn scale(self) -> f64 {
        match self {
            Self::Percent | Self::Points | Self::Distance => 100.0,
            Self::Plain | Self::Whole | Self::Signed => 1.0,
        }
    }
}

/// A count with thousands separators: `1,000,000`.
pub fn count(number: u64) -> String {
    grouped(number)
}

/// How many games are distinct, as `998/1,000`.
pub(crate) fn distinct(games: DistinctGames) -> String {
    format!("{}/{}", count(games.count), count(games.among))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::counted;

    #[test]
    fn digits_follow_the_interval() {
        let percent = |margin| Unit::Percent.value(0.584_921, 0.5 - margin, 0.5 + margin);
        assert_eq!(percent(0.2), "58%");
        assert_eq!(percent(0.031), "58%");
        assert_eq!(percent(0.01), "58.5%");
        assert_eq!(percent(0.000_97), "58.49%");
    }

    #[test]
    fn points_have_a_sign_and_thousands_a_comma() {
        assert_eq!(Unit::Points.value(0.14841, 0.1475, 0.1493), "+14.84");
        assert_eq!(Unit::Plain.interval(1203.2, 1251.9), "1,203 to 1,252");
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!(
            Unit::Points.with_interval(Estimate::around(-0.000_01, 0.01)),
            "0.0 (-1.0 to +1.0)"
        );
    }

    #[test]
    fn a_sure_value_is_written_in_full() {
        assert_eq!(Unit::Plain.with_interval(Estimate::around(9.0, 0.0)), "9");
        assert_eq!(Unit::Percent.exact(0.5), "50%");
        assert_eq!(Unit::Percent.exact(737.0 / 1260.0), "58.492%");
        assert_eq!(Unit::Plain.value(f64::NAN, f64::NAN, f64::NAN), "n/a");
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!(count(999), "999");
        assert_eq!(count(u64::MAX), "18,446,744,073,709,551,615");
        assert_eq!(counted(1, "game"), "1 game");
        assert_eq!(counted(2000, "game"), "2,000 games");
    }
}
