//! Taking a folder for a study: new, resumed or overwritten, and otherwise left untouched.

use std::path::Path;

use super::files::{self, GAMES, Lock};
use super::manifest::MANIFEST;
use super::sample::check_sample;
use super::scan::{Damage, Scan, ScanDepth, part_names};
use super::{Folder, Manifest, Part, Shard};
use crate::store::table::RowGroup;
use crate::study::Question;
use crate::study::check::CheckResult;
use crate::{Error, Registry, Result};

/// The two ways out of any refusal to resume.
const REMEDY: &str = "choose another --out, or add --overwrite to play afresh";

/// What to do with results that are already in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Carry on from them if they are this study's, and refuse the folder if not.
    Resume,
    /// Remove them, but no file that ludometer did not write.
    Overwrite,
}

/// A folder into which a study's games may be written.
#[derive(Debug)]
pub struct FolderWriter {
    folder: Folder,
    study: u64,
    damaged: Vec<Damage>,
}

impl FolderWriter {
    /// Takes the folder at `path` for the study in `manifest`, creating it if need be.
    pub fn new(
        registry: &Registry,
        path: &Path,
        mut manifest: Manifest,
        existing: Existing,
    ) -> Result<Self> {
        // Even the lock file must not be put in a folder that belongs to something else.
        stored_manifest(path, existing)?;
        files::create_folder(path)?;
        let lock = Lock::take(path)?;

        let Scan { parts, damaged } = match stored_manifest(path, existing)? {
            Some(stored) => resume(registry, path, &stored, &mut manifest)?,
            None => clear(path)?,
        };
        let study = manifest.study.fingerprint();
        let folder = Folder { path: path.to_owned(), manifest, parts, _lock: Some(lock) };
        let mut writer = Self { folder, study, damaged };
        writer.record()?;
        for damage in writer.damaged.iter().filter(|d| super::part::checksum_in(&d.name).is_some())
        {
            files::remove(&path.join(GAMES).join(&damage.name))?;
        }
        files::create_folder(&path.join(GAMES))?;
        Ok(writer)
    }

    /// The folder as it stands.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Gives up writing games, and keeps the folder locked.
    pub(super) fn into_folder(self) -> Folder {
        self.folder
    }

    /// A phrase for each part that was found damaged, and whose games will be played again.
    pub fn damaged(&self) -> impl Iterator<Item = String> {
        self.damaged.iter().map(Damage::to_string)
    }

    /// Asks for at least so many `games` of each matchup, as the next round of a race does.
    pub fn extend(&mut self, games: impl Iterator<Item = u64>) -> Result<()> {
        let matchups = self.folder.manifest.study.matchups.iter_mut();
        matchups.zip(games).for_each(|(matchup, games)| matchup.games = matchup.games.max(games));
        self.record()
    }

    /// Ends a race, and asks for the games that confirm its `choice`.
    pub fn decide(&mut self, choice: Option<usize>) -> Result<()> {
        let mut study = self.folder.study().clone();
        study.decide(choice);
        if !self.folder.study().is_racing() && study != *self.folder.study() {
            let path = self.folder.path.display();
            return Err(Error::input(format!(
                "{path} holds a race that ended otherwise; {REMEDY}"
            )));
        }
        self.folder.manifest.study = study;
        self.record()
    }

    /// Keeps the `result` of a check with its study.
    pub fn keep_check(&mut self, result: CheckResult) -> Result<()> {
        self.folder.manifest.study.question = Question::Check { result: Some(Box::new(result)) };
        self.record()
    }

    /// Stores `groups`, if there are any, as one part.
    pub(crate) fn store(&mut self, groups: Vec<RowGroup>) -> Result<()> {
        if !groups.is_empty() {
            self.folder.parts.push(Part::write(&self.folder.path, self.study, groups)?);
        }
        Ok(())
    }

    pub(super) fn copy_in(&mut self, part: &Part) -> Result<()> {
        self.folder.parts.push(part.copy_to(&self.folder.path)?);
        Ok(())
    }

    /// Writes the manifest with the parts that are now stored.
    pub(crate) fn record(&mut self) -> Result<()> {
        let Folder { path, manifest, parts, .. } = &mut self.folder;
        parts.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        manifest.parts = parts.iter().map(|part| part.name.clone()).collect();
        manifest.write(path)
    }
}

/// The manifest to resume from; `None` if the folder is vacant or is to be overwritten.
fn stored_manifest(path: &Path, existing: Existing) -> Result<Option<Manifest>> {
    let shown = path.display();
    if path.exists() && !path.is_dir() {
        return Err(Error::input(format!("{shown} is a file; give --out a folder")));
    }
    if !path.exists() || files::is_vacant(path)? {
        return Ok(None);
    }
    let lost_manifest = !path.join(MANIFEST).exists();
    match (Manifest::read(path), existing) {
        (Ok(stored), Existing::Resume) => Ok(Some(stored)),
        (Ok(_) | Err(Error::Storage(_)), Existing::Overwrite) => Ok(None),
        (Err(_), Existing::Overwrite) if lost_manifest && files::bears_our_mark(path) => Ok(None),
        (Err(_), _) if lost_manifest && files::bears_our_mark(path) => {
            Err(Error::Storage(format!("{shown} has lost its {MANIFEST}; {REMEDY}")))
        }
        (Err(_), _) if lost_manifest => Err(Error::input(format!(
            "{shown} holds other files and is not a result folder; give --out a new or empty folder"
        ))),
        (Err(error), _) => Err(error),
    }
}

fn resume(
    registry: &Registry,
    path: &Path,
    stored: &Manifest,
    asked: &mut Manifest,
) -> Result<Scan> {
    let refuse = |why: String| Error::input(format!("{} {why}; {REMEDY}", path.display()));
    if let Some(difference) = stored.study.difference(&asked.study) {
        return Err(refuse(format!("holds another study, {difference}")));
    }
    if let Some(difference) = stored.revisions.difference(&asked.revisions) {
        return Err(refuse(format!("was played by another build: {difference}")));
    }
    if let Some(budget) = stored.study.budget().filter(|&it| Some(it) > asked.study.budget()) {
        return Err(refuse(format!("holds a race with more games, --games {budget}")));
    }
    asked.study.catch_up(&stored.study);
    let mut scan = Scan::of(path, stored, ScanDepth::Checksums)?;
    // The games that confirmed the choice of a race that is open again. They have parts of their own.
    let is_void =
        |part: &mut Part| part.spans.iter().any(|span| span.matchup >= asked.study.matchups.len());
    let void: Vec<Part> = scan.parts.extract_if(.., is_void).collect();
    let spans = || scan.parts.iter().flat_map(|part| &part.spans);
    let unwanted = spans().find(|span| {
        let wanted = asked.wanted(span.matchup);
        span.games.start < wanted.start || span.games.end > wanted.end
    });
    if let Some(span) = unwanted {
        let games = |manifest: &Manifest| manifest.study.matchups[span.matchup].games;
        let share = |shard: Option<Shard>| shard.map_or("all".to_owned(), |s| format!("shard {s}"));
        return Err(refuse(format!(
            "holds games outside those asked for: it has {} of {} games, and this run is {} of {}",
            share(stored.shard),
            games(stored),
            share(asked.shard),
            games(asked),
        )));
    }
    check_sample(registry, &asked.study, spans())?.map_or(Ok(()), |why| Err(refuse(why)))?;
    void.iter().try_for_each(|part| files::remove(&part.path()))?;
    Ok(scan)
}

/// Removes the results in `path`. The manifest stays to the last, so the folder is always known as ours.
fn clear(path: &Path) -> Result<Scan> {
    let parts = part_names(path)?;
    files::remove_derived(path)?;
    parts.iter().try_for_each(|name| files::remove(&path.join(GAMES).join(name)))?;
    Ok(Scan { parts: Vec::new(), damaged: Vec::new() })
}
