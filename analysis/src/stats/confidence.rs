//! The level of an interval.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// Beyond so many degrees of freedom, Student's distribution is best reached from the normal one.
const MANY_DEGREES: f64 = 1000.0;

/// The level of an interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence {
    level: f64,
    z: f64,
}

impl Confidence {
    /// A level strictly between 0 and 1, as every study has.
    pub(crate) fn new(level: f64) -> Self {
        Self { level, ..Self::of_alpha(1.0 - level) }
    }

    fn of_alpha(alpha: f64) -> Self {
        Self { level: 1.0 - alpha, z: -Normal::standard().inverse_cdf(alpha / 2.0) }
    }

    /// Bonferroni's level for each of so many `intervals`, at which all hold together at this one.
    #[must_use]
    pub(crate) fn shared_among(self, intervals: usize) -> Self {
        Self::of_alpha((1.0 - self.level) / intervals.max(1) as f64)
    }

    /// That level for the scores of so many `sides`. Of two, each one's gives the other's.
    pub(crate) fn among_sides(self, sides: usize) -> Self {
        self.shared_among(if sides > 2 { sides } else { 1 })
    }

    /// The level whose intervals are so many `times` as wide.
    pub(crate) fn widened(self, times: f64) -> Self {
        Self { level: 1.0 - 2.0 * Normal::standard().sf(self.z * times), z: self.z * times }
    }

    /// The chance that an interval misses on one given side.
    pub(super) fn tail(self) -> f64 {
        Normal::standard().sf(self.z)
    }

    /// As [`z`](Self::z), where the spread is itself estimated with so many degrees of `freedom`.
    pub(super) fn t(self, freedom: f64) -> f64 {
        let (z, square) = (self.z, self.z * self.z);
        match StudentsT::new(0.0, 1.0, freedom) {
            Ok(student) if freedom <= MANY_DEGREES => -student.inverse_cdf(self.tail()),
            // Abramowitz and Stegun, 26.7.5.
            Ok(_) => {
                let second = (5.0 * square * square + 16.0 * square + 3.0) / (96.0 * freedom);
                z + z * ((square + 1.0) / 4.0 + second) / freedom
            }
            Err(_) => z,
        }
    }

    /// The share of intervals that hold the true value.
    pub(crate) fn level(self) -> f64 {
        self.level
    }

    /// How often an event may be expected in a sample that happens to show none: about 3 at 95%.
    pub(crate) fn unseen_events(self) -> f64 {
        -libm::log(2.0 * self.tail())
    }

    /// How many standard errors an interval reaches on each side.
    pub(crate) fn z(self) -> f64 {
        self.z
    }
}

/// The two-sided p-value of the statistic `t`, with so many degrees of `freedom`.
pub(super) fn p_value(t: f64, freedom: f64) -> f64 {
    // Points near the limit of a number can overflow, and are then no evidence.
    if t.is_nan() {
        return 1.0;
    }
    2.0 * match StudentsT::new(0.0, 1.0, freedom) {
        Ok(student) if freedom <= MANY_DEGREES => student.sf(t),
        // Abramowitz and Stegun, 26.7.8.
        Ok(_) => Normal::standard()
            .sf(t * (1.0 - 0.25 / freedom) / (1.0 + t * t / (2.0 * freedom)).sqrt()),
        Err(_) => Normal::standard().sf(t),
    }
}
