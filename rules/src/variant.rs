//! A title with values for its options.

use std::fmt;
use std::sync::Arc;

use crate::board::Reading;
use crate::options::{Declaration, Options, Value};
use crate::{Amendments, Preset, Spec};

/// A title with options that are known to make a game.
///
/// `Display` gives the canonical spelling: the title, and the options that differ from its defaults,
/// sorted. So a new option renames nothing, and a board from a file is spelled inline.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) spec: Arc<Spec>,
    pub(crate) options: Options,
    pub(crate) seats: usize,
    pub(crate) reading: Option<Reading>,
}

impl Variant {
    /// The title.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The value of every option.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Every option with its value, sorted by name. An amendment is left out unless it is made.
    pub fn values(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.options.values().filter(|&(name, value)| {
            let mut amendments = self.spec.options.iter().filter(|option| option.is_amendment());
            !amendments.any(|option| option.name == name && option.default == *value)
        })
    }

    /// The rules that it lays over its title's own.
    pub fn amendments(&self) -> Amendments {
        Amendments::of(&self.spec.options, &self.options)
    }

    /// The same game without the limit of its amendments, if they have one.
    pub fn unlimited(&self) -> Option<Self> {
        (self.amendments().draw_after > 0).then(|| {
            let mut unlimited = self.clone();
            Amendments::lift_limit(&mut unlimited.options);
            unlimited
        })
    }

    /// What it has read from a board file, if it names one.
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The same game with its draw limits lifted, as `perft` counts it.
    #[must_use]
    pub fn without_draw_limits(mut self) -> Self {
        for limit in self.spec.options.iter().filter(|option| option.draw_limit) {
            self.options.0.insert(limit.name.clone(), Value::Integer(0));
        }
        self
    }

    /// The title's warning about its defaults, unless this variant has changed one that it describes,
    /// or builds on a preset.
    pub fn caveat(&self) -> Option<&str> {
        let mut described = self.spec.caveat_options.iter();
        let applies = described.all(|name| self.is_default(name, &self.options.0[*name]))
            && !self.spec.presets.iter().any(|preset| self.builds_on(preset));
        self.spec.caveat.as_deref().filter(|_| applies)
    }

    /// Whether it has all the settings of `preset`, or most of those that change a default.
    fn builds_on(&self, preset: &Preset) -> bool {
        let settings = self.spec.preset_values(preset).unwrap_or_default();
        let is_shared = |&(name, value): &(&String, &Value)| self.options.0[name] == *value;
        let changes = settings.iter().filter(|(name, value)| !self.is_default(name, value));
        let has_all = !settings.is_empty() && settings.iter().all(|it| is_shared(&it));
        has_all || 2 * changes.clone().filter(is_shared).count() > changes.count()
    }

    fn is_default(&self, name: &str, value: &Value) -> bool {
        self.spec.options.iter().any(|option| option.name == name && option.default == *value)
    }

    /// What its title [warns of](Spec::warning_of) in these options.
    pub fn warnings(&self) -> Vec<String> {
        (self.spec.warn)(&self.options)
    }

    /// The limit at which games are drawn, as `quiet_limit=100`, if it is in force by assumption.
    ///
    /// Beside `draw_after` there is none, since the draws could be of either.
    pub fn assumed_draw_limit(&self) -> Option<String> {
        if self.amendments().draw_after > 0 {
            return None;
        }
        let mut limits = self.spec.options.iter().filter(|it| it.assumed && it.draw_limit);
        let limit = limits
            .find(|it| self.options.0[&it.name] == it.default && it.default != Value::Integer(0))?;
        Some(format!("{}={}", limit.name, limit.default))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A board goes without saying too, since its parts are spelled out.
        let is_board = |name| self.spec.find_option(name).is_ok_and(Declaration::is_board);
        let settings =
            self.values().filter(|&(name, it)| !self.is_default(name, it) && !is_board(name));
        f.write_str(&self.spec.name)?;
        for (place, (name, value)) in settings.enumerate() {
            write!(f, "{}{name}={value}", if place == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
