//! A title with values for its options.

use std::fmt;
use std::sync::Arc;

use crate::Spec;
use crate::options::{Kind, Options, Value};

/// A title with options that are known to make a game.
///
/// `Display` gives the canonical spelling: the title, and the options that differ from its defaults,
/// sorted. So a new option renames nothing, and a board from a file is spelled inline.
#[derive(Clone, Debug)]
pub struct Variant {
    spec: Arc<Spec>,
    options: Options,
    seats: usize,
}

impl Variant {
    pub(crate) fn new(spec: Arc<Spec>, options: Options, seats: usize) -> Self {
        Self { spec, options, seats }
    }

    /// The title.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The value of every option.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Every option with its value, sorted by name.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.options.values()
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The same game with its draw limits lifted, as `perft` counts it.
    #[must_use]
    pub fn without_draw_limits(mut self) -> Self {
        for limit in self.spec.options.iter().filter(|option| option.draw_limit) {
            self.options.0.insert(limit.name, Value::Count(0));
        }
        self
    }

    /// The title's warning about its defaults, unless this variant builds on one of its presets.
    pub fn caveat(&self) -> Option<&'static str> {
        let on_preset = self.presets().next().is_some();
        self.spec.caveat.filter(|_| !on_preset)
    }

    /// The shortest spelling, with a preset where one saves options. It is for labels, not for keys.
    pub fn short_name(&self) -> String {
        let with_preset = |(name, set): (&str, Vec<&str>)| self.spelled(Some(name), &set);
        let plain = self.to_string();
        let spellings = std::iter::once(plain.clone()).chain(self.presets().map(with_preset));
        spellings.min_by_key(|spelling| spelling.matches('=').count()).unwrap_or(plain)
    }

    /// The presets whose every setting this variant shares, each with the keys that it sets.
    fn presets(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        self.spec.presets.iter().filter_map(|preset| {
            let settings = self.spec.preset_values(preset).ok()?;
            let shared = |(key, value): (&&str, &Value)| self.options.0.get(key) == Some(value);
            (!settings.is_empty() && settings.iter().all(shared))
                .then(|| (preset.name, settings.into_keys().collect()))
        })
    }

    /// The title, `preset`, and the options that differ from the defaults and are not `implied`.
    fn spelled(&self, preset: Option<&str>, implied: &[&str]) -> String {
        // A board goes without saying too, since its parts are spelled out.
        let is_default = |name, value: &Value| {
            let mut declared = self.spec.options.iter().filter(|option| option.name == name);
            declared
                .any(|option| option.default == *value || matches!(option.kind, Kind::Board { .. }))
        };
        let settings = self
            .values()
            .filter(|&(name, value)| !is_default(name, value) && !implied.contains(&name))
            .map(|(name, value)| format!("{name}={value}"));
        let words: Vec<String> = preset.map(str::to_owned).into_iter().chain(settings).collect();
        if words.is_empty() {
            self.spec.name.to_owned()
        } else {
            format!("{}:{}", self.spec.name, words.join(","))
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(None, &[]))
    }
}
