//! A study with nothing left to look up. A result folder's manifest stores it as it is here.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::text::{counted, quoted};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Axis, BoardFile, Group, Matchup, Metric, Question};
use crate::Bot;

/// Everything that is to be played, and the question that it answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// A short name: the study file's, `standard`, or the first title's.
    pub name: String,
    /// What is asked of the games.
    pub question: Question,
    /// The seed that the user chose.
    pub seed: u64,
    /// The level of every interval.
    pub confidence: f64,
    /// What the user asked for, entry by entry. Their matchups follow one another in this order.
    pub groups: Vec<Group>,
    /// Every matchup. Its place here is its number in tables and commands.
    pub matchups: Vec<Matchup>,
    /// Whether every game's tallies are kept, as those of rule files always are.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tallies: bool,
}

impl Study {
    /// Whether `matchup` keeps what tells its games apart. Bots that look ahead may repeat themselves.
    pub(crate) fn counts_distinct_games(&self, matchup: &Matchup) -> bool {
        let is_ladder = matches!(self.question, Question::Ladder { .. });
        let searches = |bot: &Bot| bot.is_slow() && bot.looks_ahead();
        matchup.any_bot(|bot| searches(bot) && (is_ladder || bot.expert_nodes().is_some()))
    }

    /// Whether other moves are tried in its games.
    pub fn tries_moves(&self) -> bool {
        self.question == Question::Moves
    }

    /// The numbers of the matchups that belong to the group at `group`.
    pub fn matchups_of(&self, group: usize) -> Range<usize> {
        let before = |limit| self.matchups.partition_point(|matchup| matchup.group < limit);
        before(group)..before(group + 1)
    }

    /// The matchups of each variant with one set of bots: a single one, or its rotations.
    pub fn cases(&self) -> Vec<Range<usize>> {
        runs(&self.matchups, |_, next| next.rotation > 0)
    }

    /// Whether the tallies of `matchup` are kept.
    pub fn is_tallied(&self, matchup: &Matchup) -> bool {
        self.tallies || matchup.rule_file.is_some()
    }

    /// The names of the tallies that have a tolerance, a limit or a chart, or whose items have.
    pub(super) fn named_tallies(&self) -> BTreeSet<&str> {
        self.named_metrics(&self.groups).filter_map(Metric::needed_tally).collect()
    }

    /// The metrics that have a tolerance, a limit or a chart in these of its `groups`.
    pub fn named_metrics<'s>(&'s self, groups: &'s [Group]) -> impl Iterator<Item = &'s Metric> {
        let asked: Vec<&Metric> = match &self.question {
            Question::Compare { tolerances } => tolerances.keys().collect(),
            Question::Tune(tune) => {
                tune.requirements.iter().map(|it| &it.metric).chain([&tune.target.metric]).collect()
            }
            _ => Vec::new(),
        };
        let written = groups.iter().flat_map(|group| {
            group
                .tolerances
                .keys()
                .chain(group.requirements.iter().map(|it| &it.metric))
                .chain(&group.metric)
        });
        asked.into_iter().chain(written)
    }

    /// What its board files gave, once each.
    pub fn board_files(&self) -> impl Iterator<Item = &BoardFile> {
        self.groups.iter().flat_map(|group| &group.board_files).unique()
    }

    /// The number of games in all.
    pub fn games(&self) -> u64 {
        self.matchups.iter().fold(0, |sum, matchup| sum.saturating_add(matchup.games))
    }

    /// A hash of the command and the matchups. More games, or other labels, leave it unchanged.
    ///
    /// A `tune` has the same one from start to end, so a search goes by its grid and its first matchup.
    pub fn fingerprint(&self) -> u64 {
        let (mut terms, mut matchups) = (self.question.terms(), self.candidates());
        if self.is_search() {
            for Axis { label, values, current, .. } in &self.groups[0].axes {
                terms += &format!("\n{label} {} {}", current.iter().join(""), values.join(" "));
            }
            matchups = &matchups[..1];
        }
        let matchups = matchups.iter().flat_map(|it| it.fingerprint().to_le_bytes());
        xxh3_64(&terms.bytes().chain(matchups).collect::<Vec<u8>>())
    }

    /// Reads the stored bots of a matchup again, now that its title's `strategies` are known.
    pub(crate) fn bind_bots(&mut self, matchup: usize, strategies: &[&str]) {
        let rated = match &mut self.question {
            Question::Ladder { bots } if matchup == 0 => &mut bots[..],
            _ => &mut [],
        };
        let bots = self.matchups[matchup].bots.iter_mut().chain(rated);
        for bot in bots.filter(|_| !strategies.is_empty()) {
            if let Ok(bound) = Bot::among(&bot.to_string(), strategies) {
                *bot = bound;
            }
        }
    }

    /// If `other` has other games, words for the first thing that sets this study apart.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        if self.fingerprint() == other.fingerprint() {
            return self.changed_default(other);
        }
        let mut pairs = self.candidates().iter().zip(other.candidates());
        Some(match pairs.find(|(own, other)| own.fingerprint() != other.fingerprint()) {
            Some((own, other)) if own.variant != other.variant => {
                format!("of {}", quoted(&own.variant))
            }
            Some((own, other)) if let Some(file) = edited_file(own, other) => {
                format!("from another version of {file}, of a file that it reads, or of Python")
            }
            Some((own, other)) if own.bots != other.bots => {
                format!("with {}", own.bots.iter().join(", "))
            }
            Some((own, other)) if own.is_compiled != other.is_compiled => match own.is_compiled {
                true => "in which `expert` played compiled code".to_owned(),
                false => "in which `expert` played on CPython, as with LUDOMETER_COMPILE=0".into(),
            },
            Some((own, other)) if own.seed != other.seed => format!("with seed {}", own.seed),
            Some((own, other)) if own.start != other.start => "from another start".to_owned(),
            Some((own, _)) => format!("with --max-turns {}", own.max_turns),
            None if self.is_search() && self.question.terms() == other.question.terms() => {
                "a search of other values".to_owned()
            }
            None => {
                let matchups = counted(self.candidates().len() as u64, "matchup");
                format!("a `{}` of {matchups}", self.question.terms())
            }
        })
    }

    /// A spelling leaves out the title's defaults, so it stands for another game once one changes.
    fn changed_default(&self, other: &Self) -> Option<String> {
        self.candidates().iter().zip(other.candidates()).find_map(|(own, other)| {
            let mut options = own.options.iter();
            let (name, value) = options
                .find(|(name, value)| other.options.get(*name).is_some_and(|it| it != *value))?;
            Some(format!(
                "with {}, which is not the default now",
                quoted(&format!("{name}={value}"))
            ))
        })
    }
}

/// The numbers of each run of `matchups` in which every one `goes_with` the next.
pub(super) fn runs(
    matchups: &[Matchup],
    goes_with: impl Fn(&Matchup, &Matchup) -> bool,
) -> Vec<Range<usize>> {
    let lengths = matchups.chunk_by(goes_with).map(<[_]>::len);
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
}

/// The path of a file that both matchups run, if they have it in different versions.
fn edited_file<'m>(own: &'m Matchup, other: &Matchup) -> Option<&'m str> {
    let is_rules = |file| own.rule_file.as_ref() == Some(file);
    let mut pairs = own.scripts().zip(other.scripts());
    let edited = pairs.find(|(a, b)| a.digest != b.digest && (a.path == b.path || is_rules(*a)));
    edited.map(|(file, _)| &*file.path)
}
