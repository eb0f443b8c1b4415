//! What flags and study files can both set.

use ludometer_rules::text::{grouped, quoted, signed_number, typed, whole_number};
use rust_decimal::Decimal;
use statrs::distribution::{ContinuousCDF, Normal};

use super::limits::{MAX_GAMES, MAX_MATCHUPS, MAX_TURNS};
use super::{Metric, Question, Target};
use crate::{Error, Result, bail, ensure};

/// The flags of a command, the top level of a study file, or one of its entries.
///
/// What is unset or empty is left to the next of those, and then to the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The games of each matchup.
    pub games: Option<u64>,
    /// In place of `games`: the margin to within which a seat's score is to be known.
    pub precision: Option<f64>,
    /// The seed, which is one for the whole study.
    pub seed: Option<u64>,
    /// The cap on a game's turns.
    pub max_turns: Option<u32>,
    /// The level of the intervals, which is one for the whole study.
    pub confidence: Option<f64>,
    /// One bot for all the seats, or one a seat.
    pub bots: Vec<String>,
    /// Whether each distinct rotation of the bots is played.
    pub rotate: Option<bool>,
    /// Whether every game's tallies are kept; one for the whole study.
    pub tallies: Option<bool>,
    /// The keys of a grid, each as `KEY=VALUES`.
    pub vary: Vec<String>,
    /// More such keys, over whose values `tune` holds each candidate to its worst cell.
    pub across: Vec<String>,
    /// What `tune` aims at.
    pub target: Option<Target>,
    /// The most candidates that `tune` tries.
    pub candidates: Option<usize>,
    /// What a grid's charts show, in place of the usual metrics.
    pub metric: Option<Metric>,
    /// The moves after which the games start.
    pub after: Option<String>,
    /// The position from which the games start.
    pub position: Option<String>,
}

impl Settings {
    /// These settings, with whatever they leave open taken from `lower`.
    pub(super) fn over(&self, lower: &Self) -> Self {
        let list =
            |own: &[String], lower: &[String]| if own.is_empty() { lower } else { own }.to_vec();
        // `games` and `precision` are two ways to say one thing, so either overrides both.
        let size = if self.games.is_some() || self.precision.is_some() { self } else { lower };
        Self {
            games: size.games,
            precision: size.precision,
            seed: self.seed.or(lower.seed),
            max_turns: self.max_turns.or(lower.max_turns),
            confidence: self.confidence.or(lower.confidence),
            bots: list(&self.bots, &lower.bots),
            rotate: self.rotate.or(lower.rotate),
            tallies: self.tallies.or(lower.tallies),
            vary: list(&self.vary, &lower.vary),
            across: list(&self.across, &lower.across),
            target: self.target.as_ref().or(lower.target.as_ref()).cloned(),
            candidates: self.candidates.or(lower.candidates),
            metric: self.metric.as_ref().or(lower.metric.as_ref()).cloned(),
            after: self.after.as_ref().or(lower.after.as_ref()).cloned(),
            position: self.position.as_ref().or(lower.position.as_ref()).cloned(),
        }
    }

    /// Refuses a number that is out of its range.
    pub fn check(&self) -> Result<()> {
        let refuse = |key: &str, value: &dyn std::fmt::Debug, remedy: &str| {
            bail!("{key} cannot be {value:?}; give {remedy}")
        };
        if let Some(games) = self.games.filter(|games| !(1..=MAX_GAMES).contains(games)) {
            return refuse("games", &games, &format!("1 to {}", typed(MAX_GAMES)));
        }
        if let Some(turns) = self.max_turns.filter(|turns| !(1..=MAX_TURNS).contains(turns)) {
            return refuse("max_turns", &turns, &format!("1 to {}", typed(MAX_TURNS)));
        }
        if let Some(margin) = self.precision.filter(|&margin| !(margin > 0.0 && margin <= 0.5)) {
            let remedy = "a share above 0 and up to 0.5, as 0.01 for one percentage point";
            return refuse("precision", &margin, remedy);
        }
        if let Some(level) = self.confidence.filter(|level| !(0.5..=0.999_999_999).contains(level))
        {
            return refuse("confidence", &level, "a level from 0.5 to 0.999999999, as 0.95");
        }
        if self.games.is_some() && self.precision.is_some() {
            bail!("games and precision both set the number of games; keep one");
        }
        Ok(())
    }

    /// The number of games that was asked for, outright or by its precision.
    pub(super) fn games_asked(&self, question: &Question, confidence: f64) -> Result<Option<u64>> {
        let Some(margin) = self.precision else {
            return Ok(self.games);
        };
        let z = z_of(confidence);
        // A score's variance is at most a quarter, and that of a difference of two is twice it.
        let samples = if matches!(question, Question::Compare { .. }) { 2.0 } else { 1.0 };
        let games = samples * (z * z / (4.0 * margin * margin)).ceil();
        ensure!(
            games <= MAX_GAMES as f64,
            "a precision of {margin:?} needs more than the limit of {} games; give a wider one",
            grouped(MAX_GAMES)
        );
        Ok(Some(games as u64))
    }
}

/// The widest margin that so many `games` leave on a seat's score: the inverse of a precision.
pub fn margin_of(games: u64, confidence: f64) -> f64 {
    z_of(confidence) / (2.0 * (games as f64).sqrt())
}

fn z_of(confidence: f64) -> f64 {
    Normal::standard().inverse_cdf(0.5 + confidence / 2.0)
}

/// Reads a number of games: `2000000`, `2_000_000`, `2e6`, `2M`, `1.5M` or `50k`.
pub fn parse_games(text: &str) -> Result<u64> {
    let games = large_number(text).filter(|games| (1..=MAX_GAMES).contains(games));
    games.ok_or_else(|| {
        Error::input(format!(
            "games cannot be {}; give a whole number from 1 to {}, as 2000000, 2e6 or 2M",
            quoted(text),
            typed(MAX_GAMES)
        ))
    })
}

/// Reads a cap on turns, in any spelling that [`parse_games`] takes.
pub fn parse_max_turns(text: &str) -> Result<u32> {
    let turns = large_number(text).and_then(|turns| turns.try_into().ok());
    turns.filter(|turns| (1..=MAX_TURNS).contains(turns)).ok_or_else(|| {
        let (shown, most) = (quoted(text), typed(MAX_TURNS));
        Error::input(format!("max_turns cannot be {shown}; give a whole number from 1 to {most}"))
    })
}

/// Reads a number of candidates, in any spelling that [`parse_games`] takes.
pub fn parse_candidates(text: &str) -> Result<usize> {
    let most = MAX_MATCHUPS as u64;
    let candidates = large_number(text).filter(|candidates| (2..=most).contains(candidates));
    candidates.map(|candidates| candidates as usize).ok_or_else(|| {
        let (shown, most) = (quoted(text), typed(most));
        Error::input(format!("candidates cannot be {shown}; give a whole number from 2 to {most}"))
    })
}

/// Reads a seed. A negative one stands for the unsigned one with the same 64 bits.
pub fn parse_seed(text: &str) -> Result<u64> {
    let negative = || signed_number(text)?.try_into().ok().map(i64::cast_unsigned);
    let exact = text.trim().replace('_', "").parse().ok().or_else(negative);
    // A number beyond 64 bits is read as the largest, which must not pass for a seed.
    exact.or_else(|| large_number(text).filter(|&seed| seed < u64::MAX)).ok_or_else(|| {
        let (shown, most) = (quoted(text), u64::MAX);
        Error::input(format!("seed cannot be {shown}; give a whole number from 0 to {most}"))
    })
}

/// A whole number, perhaps with an exponent or a suffix.
fn large_number(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let Some(at) = text.find(|c: char| c.is_ascii_alphabetic()) else {
        return whole_number(&text);
    };
    let power = match text.split_at(at).1 {
        "k" => 3,
        "m" => 6,
        "b" | "g" => 9,
        "t" => 12,
        exponent => exponent.strip_prefix('e')?.parse().ok()?,
    };
    let number = Decimal::from_str_exact(text[..at].trim()).ok()?;
    let number = number.checked_mul(10_u64.checked_pow(power)?.into())?;
    number.try_into().ok().filter(|_| number.is_integer())
}
