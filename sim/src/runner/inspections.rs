//! What the report needs to know of the matchups that run Python, or whose moves are tried.
//!
//! A report runs no stored code and takes little time, so the run finds it out and leaves it in the folder.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::exact::RandomPlays;
use super::{MoveTrials, SampleStats, accuracy, moves, probes};
use crate::solver::{Graded, Length, RandomPlay, Value};
use crate::store::files::{INSPECTIONS, write_durably};
use crate::store::{Folder, Replayer, Shard};
use crate::study::{Matchup, Study};
use crate::{Bot, Error, Result};

/// One game in so many is replayed for its statistics, which is several times slower than play.
const GAMES_PER_REPLAY: u64 = 200;
const MIN_REPLAYS: u64 = 10;
const MAX_REPLAYS: u64 = 500;
/// A game that takes longer may be sampled less often than the least.
const QUICK_GAME_SECONDS: f64 = 0.01;
/// Compiled games are replayed for so long by their counted pace, if that makes more of them.
const COMPILED_SECONDS: f64 = 0.1;

/// The answers for one matchup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Inspection {
    /// These two tell whether it is still of the matchup that has its number.
    fingerprint: String,
    games: u64,
    random_play: Option<StoredPlay>,
    pub(super) perfect_value: Option<Value>,
    pub(super) is_one_game: bool,
    /// `None` for a cell of a grid, which the report does not describe.
    #[serde(rename = "courses")]
    pub(super) sample_stats: Option<SampleStats>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) graded: Option<Graded>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) moves: Option<MoveTrials>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPlay {
    Whole(RandomPlay),
    /// As format 2 has it, with no word of who shared a draw, or of points and rounds.
    Plain {
        wins: Vec<f64>,
        unfinished: f64,
        lengths: Vec<Length>,
    },
}

/// By the matchups' numbers.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Inspections(pub(super) BTreeMap<usize, Inspection>);

impl Inspections {
    /// Those that `folder` holds, after adding any that it lacks and that may be played for.
    ///
    /// Of a study's shards only the first has them, as they are the same for all.
    pub(super) fn of(cache: &Cache, folder: &Folder) -> Result<Self> {
        let study = folder.study();
        let tries_moves = study.tries_moves();
        let is_wanted = |matchup: &Matchup| match matchup.has_scripts() {
            true => cache.may_play(matchup),
            false => {
                tries_moves
                    && folder.is_writable()
                    && folder.manifest().is_replayable(&cache.registry, matchup)
            }
        };
        let mut inspections = match Self::read(folder.path(), study) {
            Err(_) if study.matchups.iter().any(is_wanted) => Self::default(),
            stored => stored?,
        };
        let is_lacking = |&(number, matchup): &(usize, &Matchup)| {
            let is_stale = |it: &Inspection| {
                it.games != matchup.games || !it.is_whole() || tries_moves && it.moves.is_none()
            };
            is_wanted(matchup) && inspections.0.get(&number).is_none_or(is_stale)
        };
        let lacking: Vec<_> = study.matchups.iter().enumerate().filter(is_lacking).collect();
        if !lacking.is_empty() && folder.manifest().shard.is_none_or(Shard::is_first) {
            let plays = RandomPlays::new(cache, study);
            let inspect = |(number, matchup): (usize, &Matchup)| {
                let found = Inspection::of(cache, &plays, study, number);
                // A plain replay would not meet a fault in `evaluate`, so none is offered.
                Ok((number, found.map_err(|error| error.within(&matchup.label))?))
            };
            let found: Vec<Result<_>> = lacking.into_par_iter().map(inspect).collect();
            let mut found = found.into_iter().collect::<Result<BTreeMap<_, _>>>()?;
            for (number, graded) in accuracy::of_ladder(cache, study, |it| found.contains_key(&it))?
            {
                found.entry(number).and_modify(|it| it.graded = Some(graded));
            }
            if tries_moves {
                let matchups: Vec<_> = found.keys().map(|&it| &study.matchups[it]).collect();
                let trials = moves::of(cache, &matchups)?;
                found.values_mut().zip(trials).for_each(|(it, trials)| it.moves = Some(trials));
            }
            inspections.0.extend(found);
            inspections.write(folder)?;
        }
        Ok(inspections)
    }

    /// Those of the folders at `sources` that are of `study`, preferring the ones from more games.
    pub(super) fn gather(sources: &[impl AsRef<Path>], study: &Study) -> Result<Self> {
        let mut all = Vec::new();
        for source in sources {
            all.extend(Self::read(source.as_ref(), study)?.0);
        }
        all.sort_by_key(|(_, it)| (it.games, it.is_whole()));
        Ok(Self(all.into_iter().collect()))
    }

    pub(super) fn write(&self, folder: &Folder) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let json = serde_json::to_vec(self).expect("JSON takes numbers as keys");
        write_durably(folder.path(), INSPECTIONS, &json)
    }

    fn read(folder: &Path, study: &Study) -> Result<Self> {
        if !study.tries_moves() && !study.matchups.iter().any(Matchup::has_scripts) {
            return Ok(Self::default());
        }
        let file = folder.join(INSPECTIONS);
        let mut stored: Self = match std::fs::read(&file) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|why| {
                let file = file.display();
                Error::damaged(format!(
                    "{file} is damaged: {why}; run the study again, or remove it"
                ))
            })?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => Self::default(),
            Err(cause) => return Err(Error::io("read", &file, &cause)),
        };
        stored.0.retain(|&number, it| study.matchups.get(number).is_some_and(|own| it.fits(own)));
        Ok(stored)
    }
}

impl Inspection {
    fn of(cache: &Cache, plays: &RandomPlays<'_>, study: &Study, number: usize) -> Result<Self> {
        let matchup = &study.matchups[number];
        let (setup, simulator) = (cache.setup(matchup)?, cache.simulator(matchup)?);
        // A title in Rust is solved when it is asked about, since that runs nothing of a bot's.
        let is_rule_file = matchup.rule_file.is_some();
        // `perfect` has already explored the whole game once.
        let perfect_states =
            (is_rule_file && matchup.any_bot(Bot::needs_table)).then(|| setup.default_states());
        let cells = study.matchups[study.matchups_of(matchup.group)].iter();
        let is_described = cells.filter(|it| it.rotation == 0).nth(1).is_none();
        // Most of a few slow games should not be played twice.
        let pace = setup.pace(&matchup.bots);
        let is_quick = pace.is_none_or(|pace| pace.game_seconds < QUICK_GAME_SECONDS);
        let cheap = pace.filter(|it| it.is_compiled).map(|it| COMPILED_SECONDS / it.game_seconds);
        let fewest =
            if is_quick { MIN_REPLAYS } else { (matchup.games / 100).clamp(3, MIN_REPLAYS) };
        let sample = (matchup.games / GAMES_PER_REPLAY).max(cheap.unwrap_or(0.0) as u64);
        let sample = sample.clamp(fewest, MAX_REPLAYS);
        let replay = || SampleStats::of(&setup, &simulator, sample.min(matchup.games), &|| {});
        let sample_stats = is_described.then(replay).transpose()?;
        let are_alike =
            sample_stats.iter().all(|it| it.games.iter().all(|game| *game == it.games[0]));
        Ok(Self {
            fingerprint: fingerprint(matchup),
            games: matchup.games,
            random_play: is_rule_file.then(|| plays.of(number)).flatten().map(StoredPlay::Whole),
            perfect_value: perfect_states.and_then(|states| setup.value_if_cheap(states)),
            is_one_game: are_alike
                && matchup.games > 1
                && probes::is_one_game(&simulator, &matchup.bots)?,
            sample_stats,
            graded: None,
            moves: None,
        })
    }

    /// What random bots make of the matchup, as far as what is stored tells that truly.
    pub(super) fn random_play(&self) -> Option<RandomPlay> {
        match self.random_play.as_ref()? {
            StoredPlay::Whole(play) => Some(play.clone()),
            StoredPlay::Plain { wins, unfinished, lengths } => {
                RandomPlay::of_plain_lengths(wins.len(), lengths, *unfinished)
            }
        }
    }

    fn is_whole(&self) -> bool {
        !matches!(self.random_play, Some(StoredPlay::Plain { .. }))
    }

    fn fits(&self, matchup: &Matchup) -> bool {
        let has_seats = |by_seat: &Vec<f64>| by_seat.len() == matchup.bots.len();
        let is_sound = |play: &StoredPlay| match play {
            StoredPlay::Whole(RandomPlay { sides, wins, scores, lengths, .. }) => {
                let wins = lengths.iter().map(|length| &length.wins).chain([wins]);
                *sides == matchup.sides() && wins.chain(scores).all(has_seats)
            }
            StoredPlay::Plain { wins, .. } => has_seats(wins) && !matchup.sides().has_teams(),
        };
        self.fingerprint == fingerprint(matchup) && self.random_play.iter().all(is_sound)
    }
}

fn fingerprint(matchup: &Matchup) -> String {
    format!("{:016x}", matchup.fingerprint())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// One of format 2, whose games all take one turn.
    fn plain(wins: &[f64], draws: f64) -> Inspection {
        let stored = json!({
            "fingerprint": "", "games": 1, "perfect_value": null, "is_one_game": false, "courses": null,
            "random_play": {
                "wins": wins, "draws": draws, "unfinished": 0.0, "mean_turns": 1.0, "sd_turns": 0.0,
                "lengths": [{ "turns": 1, "wins": wins, "draws": draws }],
            },
        });
        serde_json::from_value(stored).unwrap()
    }

    #[test]
    fn random_play_of_format_2_gives_only_what_is_sure_to_be_true() {
        let scores = |wins, draws| plain(wins, draws).random_play().and_then(|play| play.scores);
        assert_eq!(scores(&[0.25], 0.75), Some(vec![0.25]));
        assert_eq!(scores(&[0.5, 0.0], 0.5), Some(vec![0.75, 0.25]));
        assert_eq!(scores(&[0.25, 0.25, 0.0], 0.5), None);

        let knockout = plain(&[0.25, 0.25, 0.5], 0.0);
        let play = knockout.random_play().unwrap();
        assert!(!knockout.is_whole() && !play.has_even_rounds);
        assert_eq!(play.scores, Some(vec![0.25, 0.25, 0.5]));

        let renewed = Inspection { random_play: Some(StoredPlay::Whole(play)), ..knockout.clone() };
        for inspection in [knockout, renewed] {
            let stored = serde_json::to_string(&inspection).unwrap();
            assert_eq!(serde_json::from_str::<Inspection>(&stored).unwrap(), inspection);
        }
    }
}
