//! Writing a study's games into a folder: new, resumed or overwritten.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::files::{self, Lock};
use super::part::{Damage, Vintage, checksum_in};
use super::resume::{resume, stored_manifest};
use super::scan::{Scan, part_names};
use super::table::{RowGroup, TableKind};
use super::verify::Replayer;
use super::{Existing, Folder, Manifest, Part, StoredScripts};
use crate::play::counted::Counted;
use crate::study::check::CheckResult;
use crate::study::{Question, Study};
use crate::{Registry, Result};

/// A folder into which a study's games may be written.
///
/// The summary and the report are removed before anything changes that they tell of, so whenever
/// the process ends, those that are there are true.
#[derive(Debug)]
pub struct FolderWriter {
    folder: Folder,
    fingerprint: u64,
    damaged: Vec<Damage>,
    /// What the stored tallies come to, once more are to be stored.
    counted: Option<BTreeMap<usize, Counted>>,
}

impl FolderWriter {
    /// Takes the folder at `path` for the study in `manifest`, creating it if need be.
    pub(crate) fn new(
        replayer: &dyn Replayer,
        path: &Path,
        mut manifest: Manifest,
        existing: Existing,
    ) -> Result<Self> {
        // Even the lock file must not be put in a folder that belongs to something else.
        stored_manifest(path, existing)?;
        files::create_folder(path)?;
        let lock = Lock::take(path)?;

        let stored = stored_manifest(path, existing)?;
        let (scan, void) = match &stored {
            Some(stored) => resume(replayer, path, stored, &mut manifest)?,
            None => (clear(path)?, Vec::new()),
        };
        let Scan { parts, damaged, replaced } = scan;
        let fingerprint = manifest.study.fingerprint();
        let folder = Folder::new(path, manifest, parts, Some(lock));
        // This is the last refusal, so nothing has changed before it.
        let replayed = folder.replay_inferred(replayer)?;

        let terms = |it: &Manifest| (it.study.clone(), it.shard, it.format);
        let is_same = stored.is_none_or(|stored| terms(&stored) == terms(&folder.manifest));
        if !is_same || !damaged.is_empty() || !replayed.is_empty() {
            files::remove_derived(path, folder.study().tries_moves())?;
        }
        void.iter().chain(&replaced).try_for_each(|part| files::remove(&part.path()))?;
        let mut writer = Self { folder, fingerprint, damaged, counted: None };
        writer.record()?;
        for damage in writer.damaged.iter().filter(|it| checksum_in(&it.name).is_some()) {
            files::remove(&path.join(damage.table.name()).join(&damage.name))?;
        }
        files::create_folder(&path.join(TableKind::Games.name()))?;
        writer.upgrade(replayed)?;
        Ok(writer)
    }

    /// Writes each old part again in the newest format, from its `replayed` games if it has any.
    ///
    /// The old one is removed once the new one is whole, and a scan that finds both takes the new.
    fn upgrade(&mut self, mut replayed: HashMap<String, Vec<RowGroup>>) -> Result<()> {
        let (folder, mut is_changed) = (&mut self.folder, false);
        for place in 0..folder.parts.len() {
            let part = &folder.parts[place];
            let (vintage, groups) = match replayed.remove(&part.name) {
                Some(groups) => (Vintage::Current, groups),
                None if part.vintage != Vintage::Old => continue,
                None => (folder.vintage_once_rewritten(part), folder.upgraded(part, &[])?),
            };
            let new =
                Part::write(&folder.path, TableKind::Games, self.fingerprint, vintage, groups)?;
            files::remove(&std::mem::replace(&mut folder.parts[place], new).path())?;
            is_changed = true;
        }
        for part in folder.tally_parts.iter_mut().filter(|part| part.vintage == Vintage::Old) {
            let new = part.copy_to(&folder.path)?;
            files::remove(&std::mem::replace(part, new).path())?;
            is_changed = true;
        }
        if is_changed { self.record() } else { Ok(()) }
    }

    /// The folder as [`new`](Self::new) would leave it, or its refusal. Nothing is written.
    pub(crate) fn preview(
        replayer: &dyn Replayer,
        path: &Path,
        mut manifest: Manifest,
        existing: Existing,
    ) -> Result<Folder> {
        let parts = match stored_manifest(path, existing)? {
            Some(stored) => resume(replayer, path, &stored, &mut manifest)?.0.parts,
            None => Vec::new(),
        };
        Ok(Folder::new(path, manifest, parts, None))
    }

    /// The folder as it stands.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Gives up writing games, and keeps the folder locked.
    pub(crate) fn into_folder(self) -> Folder {
        self.folder
    }

    /// A phrase for each part that was found damaged, and whose games will be played again.
    pub fn damaged(&self) -> impl Iterator<Item = String> {
        self.damaged.iter().map(Damage::to_string)
    }

    /// Keeps the `result` of a check with its study.
    pub fn keep_check(&mut self, result: CheckResult) -> Result<()> {
        let question = Question::Check { result: Some(Box::new(result)) };
        self.revise(Study { question, ..self.folder.study().clone() })
    }

    /// Replaces the folder's study with one that has gone further, as that of a `tune` does after a round.
    pub(crate) fn revise(&mut self, study: Study) -> Result<()> {
        if study != *self.folder.study() {
            self.remove_derived()?;
            self.folder.manifest.study = study;
            self.record()?;
        }
        Ok(())
    }

    /// Keeps the Python files of `more`, whose matchups are to join the study.
    pub(crate) fn keep_scripts(&mut self, registry: &Registry, more: &Study) -> Result<()> {
        self.folder.manifest.scripts.extend(&StoredScripts::of(registry, more)?);
        Ok(())
    }

    /// Stores `groups`, if there are any, as one part of `table`.
    pub(crate) fn store(&mut self, table: TableKind, groups: Vec<RowGroup>) -> Result<()> {
        if table == TableKind::Tallies && !groups.is_empty() {
            self.admit(&groups)?;
        }
        self.store_as(table, Vintage::Current, groups)
    }

    /// Refuses tallies that are within their limits by themselves, but not with the stored ones.
    fn admit(&mut self, groups: &[RowGroup]) -> Result<()> {
        let counted = match &mut self.counted {
            Some(counted) => counted,
            None => self.counted.insert(Part::counted_in(&self.folder.tally_parts)?),
        };
        for (&matchup, more) in groups.iter().flat_map(|group| &group.counted) {
            let all = counted.entry(matchup).or_default();
            all.add(more);
            all.check_limits()
                .map_err(|it| it.within(&self.folder.study().matchups[matchup].label))?;
        }
        Ok(())
    }

    pub(super) fn store_as(
        &mut self,
        table: TableKind,
        vintage: Vintage,
        groups: Vec<RowGroup>,
    ) -> Result<()> {
        if !groups.is_empty() {
            self.remove_derived()?;
            let part = Part::write(&self.folder.path, table, self.fingerprint, vintage, groups)?;
            self.folder.add(part);
        }
        Ok(())
    }

    fn remove_derived(&self) -> Result<()> {
        files::remove_derived(&self.folder.path, self.folder.study().tries_moves())
    }

    pub(super) fn copy_in(&mut self, part: &Part) -> Result<()> {
        self.remove_derived()?;
        self.folder.add(part.copy_to(&self.folder.path)?);
        self.counted = None;
        Ok(())
    }

    /// Writes the manifest with the parts that are now stored.
    pub(crate) fn record(&mut self) -> Result<()> {
        let Folder { path, manifest, parts, tally_parts, .. } = &mut self.folder;
        let names = |parts: &mut Vec<Part>| {
            parts.sort_unstable_by(|a, b| a.name.cmp(&b.name));
            parts.iter().map(|part| part.name.clone()).collect()
        };
        (manifest.parts, manifest.tally_parts) = (names(parts), names(tally_parts));
        manifest.write(path)
    }
}

/// Removes the results in `path`. The manifest stays to the last, so the folder is always known as ours.
fn clear(path: &Path) -> Result<Scan> {
    let mut tallies = files::names_in(&path.join(TableKind::Tallies.name()))?;
    tallies.retain(|name| checksum_in(name).is_some());
    let names = [part_names(path, TableKind::Games)?, tallies];
    // Without our manifest's word for it, a file of such a name is the user's.
    let stored = Manifest::read(path).ok();
    let has_moves = stored.as_ref().is_some_and(|it| it.study.tries_moves());
    files::remove_derived(path, has_moves)?;
    if has_moves || stored.is_some_and(|it| !it.scripts.is_empty()) {
        files::remove(&path.join(files::INSPECTIONS))?;
    }
    for (table, names) in TableKind::ALL.into_iter().zip(names) {
        names.iter().try_for_each(|name| files::remove(&path.join(table.name()).join(name)))?;
    }
    Ok(Scan::default())
}
