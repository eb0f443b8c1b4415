//! Names for files and anchors that are safe on every system, whatever they were made from.

use std::collections::HashSet;

use itertools::Itertools;

/// The names given so far.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// A new name of lower-case ASCII letters, digits and dashes, as like `wish` as may be.
    pub(super) fn claim(&mut self, wish: &str, fallback: &str) -> String {
        const MAX_CHARS: usize = 64;
        let words = wish.split(|c: char| !c.is_ascii_alphanumeric());
        let mut stem = words.filter(|word| !word.is_empty()).join("-").to_ascii_lowercase();
        stem.truncate(MAX_CHARS);
        let stem = match stem.trim_end_matches('-') {
            "" => fallback.to_owned(),
            stem if is_device(stem) => format!("{fallback}-{stem}"),
            stem => stem.to_owned(),
        };
        let mut name = stem.clone();
        let mut copies = 1;
        while !self.0.insert(name.clone()) {
            copies += 1;
            name = format!("{stem}-{copies}");
        }
        name
    }
}

/// Whether Windows keeps this name for a device.
fn is_device(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem)
}
