//! A user's Python file as results record it. Nothing here runs it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ludometer_rules::options::Value;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::interpreter::Interpreter;

/// If `text` names a Python file, its path and what follows: `a/pig.py` and `:goal=50`.
pub fn split_script_path(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let lower = text.to_ascii_lowercase();
    let mut ends = lower.match_indices(".py").map(|(at, extension)| at + extension.len());
    let end = ends
        .find(|&end| matches!(text[end..].trim_start().chars().next(), None | Some(':' | ',')))?;
    // In `ludo:board=a.py`, the file is an option's value.
    let has_option = text[..end].split_once(':').is_some_and(|(_, rest)| rest.contains('='));
    (!has_option).then(|| text.split_at(end))
}

/// A path as messages, commands and results give it.
pub(crate) fn shown_path(path: &Path) -> String {
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect::<PathBuf>()
        .display()
        .to_string()
}

/// Names a [`Script`] in a matchup.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ScriptId {
    /// Where the file was, from the folder in which the command was run.
    pub path: String,
    /// A hash of the file, of those that it read, and of the kind of Python.
    pub digest: String,
}

/// Everything of the user's on which a rule file's or a bot's games depend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub(crate) name: String,
    pub(crate) interpreter: Interpreter,
    pub(super) source: String,
    /// What it read or imported from its own folder as it loaded.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) files: BTreeMap<String, Content>,
    /// The hashes of the data files that it read from other folders.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) outside: Vec<String>,
    /// `None` for a bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) description: Option<Description>,
}

impl Script {
    /// The file's name, without its folders.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The Python that ran it, as `CPython 3.11.7`.
    pub fn python(&self) -> String {
        self.interpreter.to_string()
    }

    /// Whether `name` is anywhere in the file, or in one that it read.
    ///
    /// This and the next are for old folders, whose code no worker may load.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.texts().any(|text| text.contains(name))
    }

    /// Whether one of those calls a function of this `name`, with arguments that begin so.
    pub(crate) fn calls(&self, name: &str, begin: impl Fn(&str) -> bool) -> bool {
        self.texts().any(|text| {
            text.match_indices(name).any(|(at, _)| {
                let is_whole = !text[..at].ends_with(|it: char| it.is_alphanumeric() || it == '_');
                let arguments = text[at + name.len()..].strip_prefix('(');
                is_whole && arguments.is_some_and(|arguments| begin(arguments.trim_start()))
            })
        })
    }

    fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let others = self.files.values().map(|content| String::from_utf8_lossy(&content.0));
        others.chain([self.source.as_str().into()])
    }

    /// A hash of all but its description, which follows from the rest.
    pub(crate) fn digest(&self) -> String {
        let mut hasher = Xxh3Default::new();
        let series = self.interpreter.series();
        let texts = [&self.name, &series, &self.source].map(|text| text.as_bytes());
        let files = self.files.iter().flat_map(|(name, content)| [name.as_bytes(), &content.0]);
        let outside = self.outside.iter().map(String::as_bytes);
        for part in texts.into_iter().chain(files).chain(outside) {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        format!("{:032x}", hasher.digest128())
    }

    /// Whether a stored one could have been written by a run: no file lies outside its folder.
    pub(crate) fn is_sound(&self) -> bool {
        let is_inside = |name: &String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let mut options = self.description.iter().flat_map(|it| &it.options);
        self.files.keys().chain([&self.name]).all(is_inside)
            && options.all(|it| !matches!(it.values, OptionValues::Range { step: ..=0, .. }))
    }
}

/// A file's bytes, which are stored as text if they are that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Encoded", into = "Encoded")]
pub(super) struct Content(pub(super) Vec<u8>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Encoded {
    Text(String),
    Base64(String),
}

impl From<Content> for Encoded {
    fn from(Content(bytes): Content) -> Self {
        match String::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => Self::Text(text),
            Ok(text) => Self::Base64(STANDARD.encode(text)),
            Err(binary) => Self::Base64(STANDARD.encode(binary.as_bytes())),
        }
    }
}

impl TryFrom<Encoded> for Content {
    type Error = base64::DecodeError;

    fn try_from(encoded: Encoded) -> Result<Self, Self::Error> {
        match encoded {
            Encoded::Text(text) => Ok(Self(text.into_bytes())),
            Encoded::Base64(text) => STANDARD.decode(text).map(Self),
        }
    }
}

/// What a rule file says of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub(crate) doc: String,
    pub(crate) options: Vec<DeclaredOption>,
    pub(crate) strategies: Vec<String>,
    /// For each strategy that has settings, their defaults.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) settings: BTreeMap<String, BTreeMap<String, Value>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DeclaredOption {
    pub(crate) name: String,
    pub(crate) help: String,
    pub(crate) default: Value,
    pub(crate) values: OptionValues,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OptionValues {
    Flag,
    Range { first: i64, last: i64, step: i64 },
    Numbers(Vec<Value>),
    Words(Vec<String>),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_ends_at_its_extension() {
        assert_eq!(split_script_path("pig.py"), Some(("pig.py", "")));
        assert_eq!(
            split_script_path(r"C:\a, b\Pig.PY:goal=5"),
            Some((r"C:\a, b\Pig.PY", ":goal=5"))
        );
        assert_eq!(
            split_script_path("a.pyx/n=1/b.py,noise=0.1"),
            Some(("a.pyx/n=1/b.py", ",noise=0.1"))
        );
        assert_eq!(split_script_path("ludo:board=a.py"), None);
        assert_eq!(split_script_path("happy"), None);
    }

    #[test]
    fn any_bytes_survive_being_stored() {
        for bytes in [&b"a,b\r\n"[..], b"\0", b"\xff\xfe", b""] {
            let json = serde_json::to_string(&Content(bytes.to_vec())).unwrap();
            assert_eq!(serde_json::from_str::<Content>(&json).unwrap().0, bytes);
        }
    }
}
