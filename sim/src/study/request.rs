//! From one entry of a plan to its group and its matchups.

use std::collections::HashSet;

use itertools::Itertools;
use ludometer_rules::Draft;
use ludometer_rules::text::{Phrase, grouped, quoted};
use rayon::prelude::*;

use super::default_games::default_games;
use super::grid::{Cell, Cells, Grid};
use super::limits::{DEFAULT_MAX_TURNS, MAX_MATCHUPS};
use super::{
    Axis, BoardFile, Entry, Group, Matchup, Metric, Settings, ShortPaths, Skipped, Study, label,
    seating,
};
use crate::study::input::{Files, load_bot};
use crate::{Bot, Error, ErrorKind, Registry, Result, Setup, Start, ensure, split_script_path};

/// The most bytes that the spellings of a study's variants may come to, boards included.
pub(super) const MAX_VARIANTS_BYTES: usize = 64 << 20;

/// An entry whose words are understood, but whose cells are not yet built.
pub(super) struct Request<'p> {
    pub(super) entry: &'p Entry,
    flags: &'p Settings,
    registry: &'p Registry,
    /// The flags, the entry's settings and the plan's, as one.
    pub(super) settings: Settings,
    pub(super) base: Draft,
    pub(super) bots: Vec<Bot>,
    pub(super) grid: Grid,
}

/// A cell that makes a game.
struct Playable {
    setup: Setup,
    /// The bots in their seats, in each rotation.
    seatings: Vec<Vec<Bot>>,
}

/// Why a cell is not played.
enum Refusal {
    /// It makes no game, so a grid goes on without it. The key is the one most likely at fault.
    NoGame(&'static str, Error),
    /// A word of the grid was not understood.
    Mistake(Error),
}

impl<'p> Request<'p> {
    pub(super) fn new(
        entry: &'p Entry,
        flags: &'p Settings,
        plan: &Settings,
        registry: &'p Registry,
    ) -> Result<Self> {
        let origin = &entry.origin;
        entry.settings.check()?;
        let settings = flags.over(&entry.settings).over(plan);
        let base = origin.files().draft(registry, &entry.variant);
        let base = base.map_err(|error| origin.blame("variant", or_misplaced(entry, error)))?;
        origin.check_bots(base.spec())?;
        let spec = base.spec();
        let bots = match (&settings.bots[..], &flags.bots[..]) {
            ([], _) => vec![Bot::among(&spec.default_bot, &spec.strategy_names())?],
            (bots, []) => {
                let bots = bots.iter().map(|bot| origin.files().bot(bot, spec));
                bots.try_collect().map_err(|error| origin.blame("bots", error))?
            }
            (_, bots) => bots.iter().map(|bot| Files::here().bot(bot, spec)).try_collect()?,
        };
        let (key, files) = if flags.vary.is_empty() && flags.across.is_empty() {
            ("vary", origin.files())
        } else {
            ("variant", Files::here())
        };
        let grid = Grid::parse(&settings.vary, &settings.across, spec, files);
        let grid = grid.map_err(|error| origin.blame(key, error))?;
        Ok(Self { entry, flags, registry, settings, base, bots, grid })
    }

    /// Names the line of `key`, unless a flag has put that line out of use.
    pub(super) fn blame(&self, key: &str, error: Error) -> Error {
        let is_overridden = match key {
            "vary" => !self.flags.vary.is_empty(),
            "bots" => !self.flags.bots.is_empty(),
            "after" => self.flags.after.is_some(),
            "position" => self.flags.position.is_some(),
            "metric" => self.flags.metric.is_some(),
            "precision" => self.flags.precision.is_some(),
            _ => false,
        };
        self.entry.origin.blame(if is_overridden { "variant" } else { key }, error)
    }

    pub(super) fn is_rule_file(&self) -> bool {
        split_script_path(&self.entry.variant).is_some()
    }

    fn max_turns(&self) -> u32 {
        self.settings.max_turns.unwrap_or(DEFAULT_MAX_TURNS)
    }

    /// Adds its group and the matchups of the `wanted` cells, whose spellings use up some of `room`.
    pub(super) fn add_to(
        &self,
        study: &mut Study,
        wanted: Cells<'_>,
        room: &mut usize,
    ) -> Result<()> {
        let games = self.settings.games_asked(&study.question, study.confidence);
        let games = games.map_err(|error| self.blame("precision", error))?;
        let Entry { name, variant, tolerances, requirements, .. } = self.entry;
        let short_name = || label::variant(variant, |key| self.grid.varies(key));
        let mut group = Group {
            name: name.clone(),
            label: name.clone().unwrap_or_else(short_name),
            axes: self.grid.axes().cloned().collect(),
            rotated: self.settings.rotate == Some(true),
            tolerances: tolerances.clone(),
            requirements: requirements.iter().unique_by(ToString::to_string).cloned().collect(),
            metric: self.settings.metric.clone(),
            ..Group::default()
        };
        let mut files_read = HashSet::new();
        for (cell, tried) in self.tried_cells(wanted) {
            match tried {
                Ok(playable) => {
                    let reading = playable.setup.variant().reading();
                    let first = reading.filter(|it| files_read.insert(it.path.clone()));
                    group.board_files.extend(first.map(|it| BoardFile {
                        read: it.summary.clone(),
                        left_out: it.warnings.clone(),
                    }));
                    self.add_cell(study, &cell, &playable, games, room)?;
                }
                Err(Refusal::Mistake(error)) => return Err(self.blame("vary", error)),
                Err(Refusal::NoGame(key, error))
                    if self.grid.is_plain() || error.kind() == ErrorKind::GameFailed =>
                {
                    return Err(self.blame(key, error));
                }
                Err(Refusal::NoGame(_, error)) => {
                    let skipped = Skipped { cell: cell.spelled(), reason: error.to_string() };
                    self.use_room(room, skipped.cell.len())?;
                    group.skipped.push(skipped);
                }
            }
        }
        if matches!(wanted, Cells::All) && group.skipped.len() == self.grid.size() {
            let Skipped { cell, reason } = &group.skipped[0];
            let cell = quoted(cell);
            let message =
                format!("no cell of the grid makes a game; the first is {cell}: {reason}");
            return Err(self.blame("vary", Error::input(message)));
        }
        study.groups.push(group);
        let matchups = &study.matchups[study.matchups_of(study.groups.len() - 1)];
        let lacks = |metric: &&Metric| matchups.iter().all(|it| !metric.exists_with(it.sides()));
        // Only a whole grid is charted.
        let charted = self.settings.metric.as_ref().filter(|_| matches!(wanted, Cells::All));
        if let Some(metric) = charted.filter(lacks) {
            let seats = matchups.iter().map(|matchup| matchup.bots.len()).max().unwrap_or(0);
            let games = match metric {
                Metric::Score(_) => format!("at most {seats} seats"),
                _ => "a single side".to_owned(),
            };
            let message = format!("no game of {games} has {metric}; chart another metric");
            return Err(self.blame("metric", Error::input(message)));
        }
        Ok(())
    }

    fn use_room(&self, room: &mut usize, bytes: usize) -> Result<()> {
        *room = room.checked_sub(bytes).ok_or_else(|| {
            let most = MAX_VARIANTS_BYTES >> 20;
            let message = format!("the study's boards come to more than {most} MiB; split it");
            self.blame("vary", Error::input(message))
        })?;
        Ok(())
    }

    /// A rule file's cells each wait for Python, so after the first few they are tried on all threads.
    fn tried_cells<'g>(
        &'g self,
        wanted: Cells<'g>,
    ) -> impl Iterator<Item = (Cell<'g>, Result<Playable, Refusal>)> {
        let (mut cells, is_slow) = (self.grid.cells(wanted), self.is_rule_file());
        let alone = if matches!(wanted, Cells::All) { 8 } else { 0 };
        let sizes = (0..).map(move |done| if is_slow && done >= alone { 64 } else { 1 });
        let batches = sizes.map(move |size| cells.by_ref().take(size).collect_vec());
        batches.take_while(|batch| !batch.is_empty()).flat_map(|batch| {
            let tried: Vec<_> = match &batch[..] {
                [cell] => vec![self.try_cell(cell)],
                cells => cells.par_iter().map(|cell| self.try_cell(cell)).collect(),
            };
            batch.into_iter().zip(tried)
        })
    }

    fn try_cell(&self, cell: &Cell<'_>) -> Result<Playable, Refusal> {
        let variant = cell.variant(&self.base).map_err(|error| match error.kind() {
            ludometer_rules::ErrorKind::Unreadable => Refusal::Mistake(error.into()),
            _ => Refusal::NoGame("variant", error.into()),
        })?;
        let Settings { position, after, rotate, .. } = &self.settings;
        let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let start = Start { position: given(position), after: given(after) };
        let setup = self.registry.set_up(&variant, &start).map_err(|error| {
            Refusal::NoGame(if start.after.is_some() { "after" } else { "position" }, error)
        })?;

        let unseated = |error: Error| Refusal::NoGame("bots", error.within(&variant.spec().name));
        let bots = cell.bots(&self.bots, &variant, setup.sides()).map_err(unseated)?;
        let check = |bots: &Vec<Bot>| setup.check(bots, self.max_turns()).map_err(unseated);
        check(&bots)?;
        let seatings = match rotate {
            Some(true) => seating::rotations(&bots, setup.sides()).map_err(unseated)?,
            _ => vec![bots],
        };
        seatings.iter().skip(1).try_for_each(check)?;
        Ok(Playable { setup, seatings })
    }

    fn add_cell(
        &self,
        study: &mut Study,
        cell: &Cell<'_>,
        Playable { setup, seatings }: &Playable,
        games: Option<u64>,
        room: &mut usize,
    ) -> Result<()> {
        let (variant, spelling) = (setup.variant(), setup.variant().to_string());
        let paths = seatings[0].iter().filter_map(Bot::path).sorted().dedup();
        let bot_files: Result<Vec<_>> = paths.map(|path| load_bot(self.registry, path)).collect();
        let bot_files = bot_files.map_err(|error| self.blame("bots", error))?;
        check_count(study.matchups.len() + seatings.len()).map_err(|e| self.blame("rotate", e))?;
        self.use_room(room, spelling.len() * seatings.len())?;
        for (rotation, bots) in seatings.iter().enumerate() {
            let options = variant.values();
            study.matchups.push(Matchup {
                label: cell.label(),
                short_paths: ShortPaths::default(),
                title: variant.spec().name.clone(),
                variant: spelling.clone(),
                options: options.map(|(key, value)| (key.to_owned(), value.clone())).collect(),
                bots: bots.clone(),
                teams: Some(setup.sides()).filter(|sides| sides.has_teams()),
                rule_file: setup.script(),
                is_compiled: setup.is_compiled_for(&seatings[0]),
                bot_files: bot_files.clone(),
                start: setup.start().clone(),
                seed: study.seed,
                max_turns: self.max_turns(),
                games: games.unwrap_or_else(|| {
                    let across =
                        Axis::count_cells(self.grid.across().iter().flat_map(|key| &key.axes));
                    default_games(&study.question, across, setup, bots, self.max_turns())
                }),
                group: study.groups.len(),
                cell: cell.place.clone(),
                rotation,
            });
        }
        Ok(())
    }
}

/// Refuses a study of too many `matchups`.
pub(super) fn check_count(matchups: usize) -> Result<()> {
    ensure!(
        matchups <= MAX_MATCHUPS,
        "the study is beyond the limit of {} matchups; vary fewer keys or values, or split it",
        grouped(MAX_MATCHUPS)
    );
    Ok(())
}

/// A better message than `error`, if a file or an option was named in place of a variant.
fn or_misplaced(entry: &Entry, error: Error) -> Error {
    if split_script_path(&entry.variant).is_none()
        && Phrase::parse(&entry.variant).is_ok_and(|it| it.name.contains('='))
    {
        let setting = quoted(&entry.variant);
        return Error::input(format!(
            "{setting} is an option, not a variant; join it to its title with a colon and no space, \
             as nim:players=3 or game.py:goal=50"
        ));
    }
    if entry.variant.contains('=') || !entry.variant.ends_with(".toml") {
        return error;
    }
    Error::input(format!(
        "{} is a file, not a variant; give a study as --study FILE, or a board as TITLE:board=FILE",
        quoted(&entry.variant)
    ))
}
