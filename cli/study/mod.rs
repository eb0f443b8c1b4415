//! Playing a study from Rust, and getting its figures back as values.
//!
//! ```
//! use ludometer::Registry;
//! use ludometer::study::Study;
//!
//! let study = Study::of(["tic-tac-toe", "tic-tac-toe:rows=4,cols=4"]).games(10_000);
//! let results = study.run(&Registry::standard())?;
//! let advantage = results.matchups[0].first_move_advantage.expect("some games finished");
//! assert!(advantage.low > 0.1, "moving first is worth over ten points");
//! # Ok::<(), ludometer::study::Error>(())
//! ```

mod results;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ludometer_analysis::report;
use ludometer_analysis::summary::Summary;
use ludometer_sim::Error as Failure;
use ludometer_sim::runner::Runner;
use ludometer_sim::store::{Existing, Manifest};
use ludometer_sim::study::{Plan, Question, Settings};
use ludometer_title::Registry;

#[doc(inline)]
pub use ludometer_sim::ErrorKind;
pub use results::{Estimate, Figures, Results};

/// Why a study gave no results. Its message names the cause and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Failure);

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind()
    }

    /// The number of the game in which a title's or a bot's code failed, if one did.
    pub fn game(&self) -> Option<u64> {
        self.0.game()
    }
}

/// What to play. Each setting means what the flag of its name does in `ludometer run`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Study {
    variants: Vec<String>,
    /// The study file, which takes their place.
    file: Option<PathBuf>,
    settings: Settings,
    out: Option<PathBuf>,
}

impl Study {
    /// A matchup for each of `variants`, which are written as on the command line.
    pub fn of(variants: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let variants = variants.into_iter().map(Into::into).collect();
        Self { variants, file: None, settings: Settings::default(), out: None }
    }

    /// The matchups of a study file. Settings that are made here override it.
    pub fn from_file(path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..Self::of([""; 0]) }
    }

    /// Sets the games of each matchup.
    pub fn games(mut self, games: u64) -> Self {
        self.settings.games = Some(games);
        self
    }

    /// Sets the seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    /// Sets the cap on a game's turns.
    pub fn max_turns(mut self, turns: u32) -> Self {
        self.settings.max_turns = Some(turns);
        self
    }

    /// Sets the level of every interval.
    pub fn confidence(mut self, level: f64) -> Self {
        self.settings.confidence = Some(level);
        self
    }

    /// Adds a bot. One plays every seat; several take a seat each.
    ///
    /// ```
    /// # use ludometer::{Registry, study::Study};
    /// let study = Study::of(["nim:normal"]).bot("perfect").bot("random").games(100);
    /// assert_eq!(study.run(&Registry::standard())?.matchups[0].wins, [100, 0]);
    /// # Ok::<(), ludometer::study::Error>(())
    /// ```
    pub fn bot(mut self, bot: impl Into<String>) -> Self {
        self.settings.bots.push(bot.into());
        self
    }

    /// Adds a key of a grid, as `KEY=VALUES`.
    ///
    /// ```
    /// # use ludometer::{Registry, study::Study};
    /// let study = Study::of(["take-away"]).vary("max_take=2..5").games(100);
    /// assert_eq!(study.run(&Registry::standard())?.matchups.len(), 4);
    /// # Ok::<(), ludometer::study::Error>(())
    /// ```
    pub fn vary(mut self, key_and_values: impl Into<String>) -> Self {
        self.settings.vary.push(key_and_values.into());
        self
    }

    /// Keeps the games and a report in this result folder, or carries on from those that it holds.
    ///
    /// Otherwise the games go to a temporary folder, which is removed.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.out = Some(folder.into());
        self
    }

    /// Plays the games on rayon's global threads, and prints nothing.
    ///
    /// # Errors
    ///
    /// [`Error::kind`] tells bad input, which is found before any game is played, from the rest.
    /// A call from one of rayon's own threads is bad input too, since it would wait for itself.
    ///
    /// ```
    /// # use ludometer::{Registry, study::{ErrorKind, Study}};
    /// let error = Study::of(["chekers"]).run(&Registry::standard()).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Input);
    /// assert!(error.to_string().contains("did you mean `checkers`"));
    /// ```
    pub fn run(&self, registry: &Registry) -> Result<Results, Error> {
        self.play(registry.inner()).map_err(Error)
    }

    fn play(&self, registry: &ludometer_sim::Registry) -> Result<Results, Failure> {
        if rayon::current_thread_index().is_some() {
            return Err(Failure::input("a study uses all of rayon's threads; run it from another"));
        }
        let plan = match &self.file {
            Some(path) => Plan::from_file(path)?,
            None => Plan::of_variants(&self.variants),
        };
        let study = plan.into_study(registry, Question::Run, &self.settings)?;
        let manifest = Manifest::new(registry, study, None, self.command())?;
        let scratch;
        let out: &Path = match &self.out {
            Some(out) => out,
            None => {
                let failed = |cause| Failure::io("write in", &std::env::temp_dir(), &cause);
                scratch = tempfile::tempdir().map_err(failed)?;
                scratch.path()
            }
        };
        let runner = Runner::new(registry.clone(), Arc::new(()));
        let mut writer = runner.open(out, manifest, Existing::Resume)?;
        runner.play(&mut writer)?;

        let (folder, inspector) = (writer.folder(), runner.inspect(writer.folder())?);
        let summary = Summary::of(&inspector, folder)?;
        if self.out.is_some() {
            summary.write(folder)?;
            report::write(&inspector, folder, &summary)?;
        }
        let mut results = Results::of(&summary);
        results.warnings.extend_from_slice(folder.cautions());
        Ok(results)
    }

    /// The command that plays the same games, which the report gives.
    fn command(&self) -> Vec<String> {
        let Settings { games, seed, max_turns, confidence, bots, vary, .. } = &self.settings;
        let mut words = vec!["ludometer".to_owned(), "run".to_owned()];
        words.extend_from_slice(&self.variants);
        words.extend(self.file.iter().map(|path| format!("--study={}", path.display())));
        words.extend(bots.iter().map(|bot| format!("--bot={bot}")));
        words.extend(vary.iter().map(|key| format!("--vary={key}")));
        words.extend(games.map(|games| format!("--games={games}")));
        words.extend(seed.map(|seed| format!("--seed={seed}")));
        words.extend(max_turns.map(|turns| format!("--max-turns={turns}")));
        words.extend(confidence.map(|level| format!("--confidence={level}")));
        words
    }
}
