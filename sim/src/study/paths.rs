//! What labels call the user's files.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

const SEPARATORS: [char; 2] = ['/', '\\'];

/// For some files' paths, the name alone, or as much of the path as tells it from the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShortPaths(BTreeMap<String, String>);

impl ShortPaths {
    /// Those of the files among `words`, each of which is a variant's name, a value or a bot.
    pub fn of(words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let paths = words.into_iter().filter_map(|it| Some(path_in(it.as_ref())?.to_owned()));
        let paths = paths.unique().collect_vec();
        let holders = paths.iter().flat_map(|path| endings(path)).counts();
        let shortened = paths.iter().filter_map(|path| {
            let short = endings(path).find(|it| holders[it] == 1 && it != path)?;
            Some((path.clone(), short.to_owned()))
        });
        Self(shortened.collect())
    }

    /// `text` with each of the paths cut short.
    pub fn apply(&self, text: &str) -> String {
        let longest_first = self.0.iter().sorted_by_key(|(path, _)| std::cmp::Reverse(path.len()));
        longest_first.fold(text.to_owned(), |text, (path, short)| text.replace(path, short))
    }

    /// Only those of the files among `words`.
    pub(super) fn among<'w>(&self, words: impl IntoIterator<Item = &'w String>) -> Self {
        let known = words.into_iter().filter_map(|it| self.0.get_key_value(path_in(it)?));
        Self(known.map(|(path, short)| (path.clone(), short.clone())).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The path that `word` starts with. Positions have slashes too, so a file is known by its extension.
pub(super) fn path_in(word: &str) -> Option<&str> {
    const EXTENSIONS: [&str; 10] =
        ["py", "toml", "json", "csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];
    let ends = word.match_indices(':').map(|(at, _)| at).chain([word.len()]);
    ends.map(|end| &word[..end]).find(|path| {
        let extension = path.rsplit_once('.').map_or("", |it| it.1);
        EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension))
    })
}

/// The file's name, then that with one folder, and so on up to the whole `path`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(SEPARATORS).map(|(at, _)| &path[at + 1..]).chain([path])
}

#[cfg(test)]
#[test]
fn a_path_keeps_only_what_tells_it_apart() {
    let words =
        ["/x/old/a.py", "/x/new/a.py:noise=0.1", r"C:\x\b.CSV", "c.py", "d/c.py", "x.o/..x/o.o"];
    let short = ShortPaths::of(words);
    assert_eq!(
        words.map(|it| short.apply(it)),
        ["old/a.py", "new/a.py:noise=0.1", "b.CSV", "c.py", "d/c.py", "x.o/..x/o.o"]
    );
}
