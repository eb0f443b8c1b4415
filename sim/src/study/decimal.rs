//! Exact decimal numbers, so that three steps of 0.05 make 0.15.

use std::fmt;

/// A number from 0 up to about 10²⁰, with up to 18 decimal places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Decimal {
    units: u128,
}

impl Decimal {
    const PLACES: usize = 18;
    pub(super) const ZERO: Self = Self { units: 0 };
    pub(super) const ONE: Self = Self { units: 10u128.pow(Self::PLACES as u32) };

    /// Reads `12`, `0.05`, `.5` or `1_000`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace('_', "");
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
        let is_number = digits.peek().is_some() && digits.all(|byte| byte.is_ascii_digit());
        if !is_number || fraction.len() > Self::PLACES {
            return None;
        }
        let units = format!("{whole}{fraction:0<places$}", places = Self::PLACES).parse().ok()?;
        Some(Self { units })
    }

    /// This number times ten to the `power`, or the largest number if that is beyond it.
    pub(super) fn shifted(self, power: u32) -> Self {
        Self { units: self.units.saturating_mul(10u128.saturating_pow(power)) }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { units: self.units.saturating_add(other.units) }
    }

    /// `None` if that is below 0.
    pub(super) fn minus(self, other: Self) -> Option<Self> {
        self.units.checked_sub(other.units).map(|units| Self { units })
    }

    /// The whole part.
    pub(super) fn floor(self) -> u128 {
        self.units / Self::ONE.units
    }

    pub(super) fn is_whole(self) -> bool {
        self.units.is_multiple_of(Self::ONE.units)
    }

    /// How many whole steps fit between here and `end`; none if that lies behind, or `step` is 0.
    pub(super) fn steps_to(self, end: Self, step: Self) -> Option<u128> {
        end.minus(self)?.units.checked_div(step.units)
    }

    /// The number `steps` further on, which must not be more than [`Self::steps_to`] gave.
    pub(super) fn advanced(self, steps: usize, step: Self) -> Self {
        Self { units: self.units + steps as u128 * step.units }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.floor())?;
        if self.is_whole() {
            return Ok(());
        }
        let fraction = format!("{:0places$}", self.units % Self::ONE.units, places = Self::PLACES);
        write!(f, ".{}", fraction.trim_end_matches('0'))
    }
}
