//! A rule file as it loads with one set of options.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use crate::Result;
use crate::python::protocol::Settings;
use crate::python::{Description, Module, Pool, Source, Trial};

pub(super) struct Edition {
    pub(super) module: Module,
    pub(super) description: Description,
    pub(super) seats: usize,
    pub(super) is_hidden: bool,
    /// The amendment, which is 0 if the file has an option of that name.
    pub(super) draw_after: u32,
    /// Whether its source names `choose`, and whether it names a call for chance.
    pub(super) may_choose: bool,
    pub(super) may_roll: bool,
    trial: OnceLock<Result<Option<Trial>>>,
}

#[derive(Deserialize)]
struct Loaded {
    #[serde(flatten)]
    description: Description,
    players: usize,
    hidden: bool,
    draw_after: u32,
    may_choose: bool,
    may_roll: bool,
}

impl Edition {
    /// Results record the description of the `first` edition, which this sets if it is the first.
    pub(super) fn load(
        pool: &Arc<Pool>,
        source: &Arc<Source>,
        settings: Settings,
        first: &OnceLock<Description>,
    ) -> Result<Self> {
        let describe = |it: &Loaded| Some(first.get_or_init(|| it.description.clone()).clone());
        let (module, loaded) = Module::load(pool, source, Some(settings), describe)?;
        let Loaded {
            description,
            players: seats,
            hidden: is_hidden,
            draw_after,
            may_choose,
            may_roll,
        } = loaded;
        let trial = OnceLock::new();
        Ok(Self { module, description, seats, is_hidden, draw_after, may_choose, may_roll, trial })
    }

    /// See [`Trial::of`].
    pub(super) fn trial(&self) -> Result<Option<&Trial>> {
        let trial = self.trial.get_or_init(|| Trial::of(&self.module));
        trial.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }
}
