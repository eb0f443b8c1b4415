//! One matchup as a baseline's file has it. These fields and their checksums are format 1.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use ludometer_rules::Seat;
use ludometer_rules::text::quoted;
use ludometer_sim::Registry;
use ludometer_sim::study::{MAX_GAMES, Matchup, Metric, Study, option_changes, shortened};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::fingerprint::Fingerprint;
use super::recording::Recording;
use crate::stats::{Exact, Histogram, Moments, Sample, TallyTotals, Totals};

/// The most changes to its options that are told of a matchup.
const MAX_CHANGES: usize = 8;
/// The most characters of any other setting.
const MAX_SETTING_CHARS: usize = 120;

/// What finds a matchup in a baseline. It says nothing of the rules, which are free to change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Key {
    name: Option<String>,
    /// For an entry without a name, its place in the check file, from 1.
    place: Option<usize>,
    /// Its values on the axes of a grid.
    cell: Option<String>,
    rotation: Option<usize>,
}

impl Key {
    pub(super) fn of(study: &Study, matchup: &Matchup) -> Self {
        let group = &study.groups[matchup.group];
        let axes = group.axes.iter().zip(&matchup.cell);
        let cell = axes.map(|(axis, &at)| format!("{}={}", axis.label, axis.values[at])).join(",");
        Self {
            name: group.name.clone(),
            place: group.name.is_none().then_some(matchup.group + 1),
            cell: Some(cell).filter(|cell| !cell.is_empty()),
            rotation: Some(matchup.rotation).filter(|&rotation| rotation > 0),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "the entry {}", quoted(name))?,
            None => write!(f, "entry {}", self.place.unwrap_or_default())?,
        }
        self.cell.iter().try_for_each(|cell| write!(f, " at {}", quoted(cell)))?;
        self.rotation.iter().try_for_each(|rotation| write!(f, " in rotation {rotation}"))
    }
}

/// What a matchup was, and what came of its games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    #[serde(flatten)]
    pub(super) key: Key,
    variant: String,
    bots: Vec<String>,
    position: Option<String>,
    after: Option<String>,
    max_turns: u32,
    /// As text, since TOML's numbers have only 63 bits.
    pub(super) seed: String,
    games: u64,
    wins: Vec<u64>,
    draws: u64,
    unfinished: u64,
    mean_turns: f64,
    /// The sum of the finished games' squared distances from that mean.
    turn_squares: f64,
    fingerprint: String,
    /// Of this record alone, so that branches which bless different entries can be merged.
    checksum: String,
    /// The finished games of each length, as `TURNS:GAMES`, if a tolerance needs them.
    lengths: Option<String>,
    /// Of `lengths`, `exact` and `tallies`, if there is any.
    further_checksum: Option<String>,
    /// What the rules gave for random bots, if that was cheap to find.
    pub(super) exact: Option<Exact>,
    /// For each tally that has a tolerance: its mean, and the sums of the squares and of the cubes
    /// of the games' distances from that.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tallies: BTreeMap<String, [f64; 3]>,
}

impl Record {
    pub(super) fn new(
        study: &Study,
        matchup: &Matchup,
        recording: &Recording,
        exact: Option<Exact>,
    ) -> Self {
        let Recording { sample: Sample { totals, lengths, tallies, .. }, fingerprint } = recording;
        let needs_lengths =
            study.groups[matchup.group].tolerances.keys().any(Sample::needs_lengths);
        let spelled = |lengths: &Histogram| {
            lengths.counts().map(|(turns, games)| format!("{turns}:{games}")).join(" ")
        };
        let gated = study.groups[matchup.group].tolerances.keys().filter_map(Metric::tally);
        let gated =
            gated.filter_map(|name| Some((name.to_owned(), tallies.as_ref()?.moments(name)?)));
        let mut record = Self {
            key: Key::of(study, matchup),
            variant: matchup.variant.clone(),
            bots: matchup.bot_names(),
            position: matchup.start.position.clone(),
            after: matchup.start.after.clone(),
            max_turns: matchup.max_turns,
            seed: matchup.seed.to_string(),
            games: totals.games,
            wins: totals.wins.clone(),
            draws: totals.draws,
            unfinished: totals.unfinished,
            mean_turns: totals.mean_length,
            turn_squares: totals.length_squares,
            fingerprint: fingerprint.spelled(),
            checksum: String::new(),
            lengths: lengths.as_ref().filter(|_| needs_lengths).map(spelled),
            further_checksum: None,
            exact,
            tallies: gated.map(|(name, it)| (name, [it.mean, it.squares, it.cubes])).collect(),
        };
        record.checksum = record.checksum();
        Self { further_checksum: record.further_checksum(), ..record }
    }

    /// Its games, unless it is damaged.
    pub(super) fn recording(&self) -> Option<Recording> {
        let mut ends = self.wins.iter().chain([&self.draws, &self.unfinished]);
        let is_sound = self.checksum == self.checksum()
            && self.further_checksum == self.further_checksum()
            && self.exact.as_ref().is_none_or(|exact| exact.seats() == self.wins.len())
            && (1..=MAX_GAMES).contains(&self.games)
            && (1..=Seat::LIMIT).contains(&self.wins.len())
            && ends.try_fold(0u64, |sum, &games| sum.checked_add(games)) == Some(self.games);
        let mut totals =
            is_sound.then(|| Totals::of_seats(&self.wins, self.draws, self.unfinished))?;
        (totals.mean_length, totals.length_squares) = (self.mean_turns, self.turn_squares);
        let lengths = match &self.lengths {
            Some(text) => Some(parse_lengths(text).filter(|it| it.games() == totals.finished())?),
            None => None,
        };
        let names = self.tallies.iter().map(|(name, &[mean, squares, cubes])| {
            (name.clone(), Moments { count: self.games as f64, mean, squares, cubes })
        });
        let tallies =
            Some(TallyTotals { games: self.games, names: names.collect(), lacks_score: false });
        let sample = Sample {
            totals,
            lengths,
            rounds: None,
            max_turns: self.max_turns,
            tallies,
            points: None,
        };
        Some(Recording { sample, fingerprint: Fingerprint::parse(&self.fingerprint, self.games)? })
    }

    /// A sentence for each way in which `matchup` is set up otherwise.
    pub(super) fn edits(&self, matchup: &Matchup, registry: &Registry) -> Vec<String> {
        let variant = |spelling| registry.variant(spelling).ok();
        let changes = (self.variant != matchup.variant).then(|| {
            option_changes(&variant(&self.variant)?, &variant(&matchup.variant)?, MAX_CHANGES)
        });
        let changes = changes.flatten().map(|changes| format!("Its options changed: {changes}."));
        let given = |text: &Option<String>| text.clone().unwrap_or_else(|| "none".to_owned());
        let settings = [
            ("variant was", self.variant.clone(), matchup.variant.clone()),
            ("bots were", self.bots.join(" vs "), matchup.bots.iter().join(" vs ")),
            ("position was", given(&self.position), given(&matchup.start.position)),
            ("opening was", given(&self.after), given(&matchup.start.after)),
            ("cap on turns was", self.max_turns.to_string(), matchup.max_turns.to_string()),
        ];
        // The changes to its options say more than its old spelling would.
        let edited =
            settings.into_iter().skip(changes.iter().len()).filter(|(_, was, now)| was != now);
        let edited = edited.map(|(setting, was, _)| {
            format!("Its {setting} {}.", shortened(&was, MAX_SETTING_CHARS))
        });
        changes.into_iter().chain(edited).collect()
    }

    /// The key is left out, so that an entry can be renamed or moved by hand.
    fn checksum(&self) -> String {
        let start = [&self.position, &self.after].map(|text| text.as_deref().unwrap_or(""));
        let words = [&self.variant, &self.seed, &self.fingerprint].into_iter().chain(&self.bots);
        let mut words = words.map(String::as_str).chain(start);
        let lengths = [self.mean_turns, self.turn_squares].map(f64::to_bits);
        let counts = [self.max_turns.into(), self.games, self.draws, self.unfinished];
        let mut numbers = counts.iter().chain(&self.wins).chain(&lengths);
        let text = format!("{}\n{}", words.join("\n"), numbers.join(" "));
        format!("{:016x}", xxh3_64(text.as_bytes()))
    }

    fn further_checksum(&self) -> Option<String> {
        (self.lengths.is_some() || self.exact.is_some() || !self.tallies.is_empty()).then(|| {
            let (lengths, exact) =
                (self.lengths.as_deref(), self.exact.iter().flat_map(Exact::bits).join(" "));
            let tallies = self
                .tallies
                .iter()
                .map(|(name, sums)| format!("\n{name} {}", sums.map(f64::to_bits).iter().join(" ")))
                .join("");
            let text =
                format!("{}\n{}\n{exact}{tallies}", self.checksum, lengths.unwrap_or("none"));
            format!("{:016x}", xxh3_64(text.as_bytes()))
        })
    }
}

fn parse_lengths(text: &str) -> Option<Histogram> {
    let counts = text.split_whitespace().map(|count| {
        let (turns, games) = count.split_once(':')?;
        Some((turns.parse().ok()?, games.parse().ok()?))
    });
    Some(Histogram::of(counts.collect::<Option<Vec<_>>>()?.into_iter()))
}
