//! One matchup as a baseline's file has it. Format 1 has all but its `details`.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use ludometer_rules::text::quoted;
use ludometer_rules::{Seat, Sides};
use ludometer_sim::Registry;
use ludometer_sim::study::{MAX_GAMES, Matchup, Metric, Study, option_changes, shortened};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::counts::{parse_finishes, parse_lengths, spell_finishes, spell_lengths};
use super::fingerprint::Fingerprint;
use super::recording::Recording;
use crate::answers::phrases::lineup;
use crate::stats::{Exact, ItemScore, ItemScores, Moments, Sample, TallyTotals, Totals};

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
    /// Of `lengths` and all that follows, if there is any.
    further_checksum: Option<String>,
    /// With them, the fingerprint covers each game's details too.
    details: Option<Details>,
    /// What the rules gave for random bots, if that was cheap to find.
    exact: Option<Exact>,
    /// For each tally that has a tolerance: its mean, and the sums of the squares and of the cubes
    /// of the games' distances from that.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tallies: BTreeMap<String, [f64; 3]>,
    /// For each tally with a tolerance on its items, the sums of each item.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    items: BTreeMap<String, BTreeMap<String, ItemScore>>,
}

/// What wins and draws do not tell.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Details {
    teams: Option<Sides>,
    /// The games by how they ended and who began them.
    endings: String,
    /// As `lengths`, unless they follow from those.
    rounds: Option<String>,
    /// The games that gave points, and then as for a tally.
    points: Option<[f64; 4]>,
}

impl Record {
    pub(super) fn new(
        study: &Study,
        matchup: &Matchup,
        recording: &Recording,
        exact: Option<Exact>,
    ) -> Self {
        let Recording { sample, fingerprint } = recording;
        let Sample { totals, lengths, rounds, tallies, points, .. } = sample;
        let gated = study.groups[matchup.group].tolerances.keys();
        let needs_lengths = gated.clone().any(Sample::needs_lengths);
        let spelled = |it: &Option<_>| it.as_ref().filter(|_| needs_lengths).map(spell_lengths);
        let items = gated.clone().filter_map(Metric::items).filter_map(|name| {
            Some((name.to_owned(), tallies.as_ref()?.items.names.get(name)?.clone()))
        });
        let gated = gated.filter_map(Metric::tally);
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
            lengths: spelled(lengths),
            further_checksum: None,
            details: Some(Details {
                teams: matchup.teams,
                endings: spell_finishes(totals),
                rounds: spelled(rounds),
                points: points.map(|it| [it.count, it.mean, it.squares, it.cubes]),
            }),
            exact,
            tallies: gated.map(|(name, it)| (name, [it.mean, it.squares, it.cubes])).collect(),
            items: items.collect(),
        };
        record.checksum = record.checksum();
        Self { further_checksum: record.further_checksum(), ..record }
    }

    /// Whether it knows who began each game and shared its draw, and its rounds and points.
    pub(super) fn has_details(&self) -> bool {
        self.details.is_some()
    }

    /// Its exact values, as far as they can be held against those of `matchup`.
    pub(super) fn exact(&self, matchup: &Matchup) -> Option<Exact> {
        let exact = self.exact.clone()?;
        if matchup.rule_file.is_some() { exact.of_rule_file() } else { Some(exact) }
    }

    fn sides(&self) -> Sides {
        self.details.as_ref().and_then(|it| it.teams).unwrap_or(Sides::of_seats(self.wins.len()))
    }

    /// Its counts, unless they do not add up.
    fn totals(&self) -> Option<Totals> {
        let Self { games, ref wins, draws, unfinished, .. } = *self;
        let mut totals = match &self.details {
            Some(details) => parse_finishes(&details.endings, games, self.sides())?,
            None => {
                let mut ends = wins.iter().chain([&draws, &unfinished]);
                let sum = ends.try_fold(0u64, |sum, &games| sum.checked_add(games));
                (sum == Some(games)).then(|| Totals::of_seats(wins, draws, unfinished))?
            }
        };
        (totals.mean_length, totals.length_squares) = (self.mean_turns, self.turn_squares);
        Some(totals)
    }

    /// Its games, unless it is damaged.
    pub(super) fn recording(&self) -> Option<Recording> {
        let is_sound = self.checksum == self.checksum()
            && self.further_checksum == self.further_checksum()
            && self.exact.as_ref().is_none_or(|exact| exact.seats() == self.wins.len())
            && (1..=MAX_GAMES).contains(&self.games)
            && (1..=Seat::LIMIT).contains(&self.wins.len());
        let (totals, details) = (is_sound.then(|| self.totals())??, self.details.as_ref());
        let parsed = |text: Option<&String>| {
            text.map_or(Some(None), |text| parse_lengths(text, totals.finished()).map(Some))
        };
        let lengths = parsed(self.lengths.as_ref())?;
        let rounds = parsed(details.and_then(|it| it.rounds.as_ref()))?;
        let moments = |count, [mean, squares, cubes]: [f64; 3]| Moments {
            count,
            mean,
            squares,
            cubes,
            has_negatives: false,
        };
        let points =
            details.and_then(|it| it.points).map(|[count, sums @ ..]| moments(count, sums));
        let names =
            self.tallies.iter().map(|(name, &it)| (name.clone(), moments(self.games as f64, it)));
        let (names, items) = (names.collect(), ItemScores::new(self.items.clone()));
        let tallies = Some(TallyTotals { games: self.games, names, items, lacks_score: false });
        let sample = Sample { totals, lengths, rounds, max_turns: self.max_turns, tallies, points };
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
        // The bots tell of any change in the number of seats.
        let has_teams = self.sides().has_teams() || matchup.teams.is_some();
        let teams = |sides| if has_teams { lineup(sides) } else { String::new() };
        let settings = [
            ("variant was", self.variant.clone(), matchup.variant.clone()),
            ("bots were", self.bots.join(" vs "), matchup.bots.iter().join(" vs ")),
            ("sides were", teams(self.sides()), teams(matchup.sides())),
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
        let has_figures =
            self.lengths.is_some() || self.exact.is_some() || !self.tallies.is_empty();
        (has_figures || self.has_details()).then(|| {
            let (lengths, exact) =
                (self.lengths.as_deref(), self.exact.iter().flat_map(Exact::bits).join(" "));
            let line = |name: &str, sums: &[f64]| {
                format!("\n{name} {}", sums.iter().map(|it| it.to_bits()).join(" "))
            };
            let items = self.items.iter().flat_map(|(name, items)| {
                items.iter().map(move |(item, it)| line(&format!("{name}.{item}"), &it.0))
            });
            let tallies =
                self.tallies.iter().map(|(name, it)| line(name, it)).chain(items).join("");
            let details = self.details.as_ref().map(Details::spelled).unwrap_or_default();
            let lengths = lengths.unwrap_or("none");
            let text = format!("{}\n{lengths}\n{exact}{tallies}{details}", self.checksum);
            format!("{:016x}", xxh3_64(text.as_bytes()))
        })
    }
}

impl Details {
    /// For a checksum.
    fn spelled(&self) -> String {
        let teams = self.teams.into_iter().flat_map(Sides::iter).map(|it| it.bits()).join(" ");
        let points = self.points.iter().flatten().map(|it| it.to_bits()).join(" ");
        format!("\n{teams}\n{}\n{}\n{points}", self.endings, self.rounds.as_deref().unwrap_or(""))
    }
}
