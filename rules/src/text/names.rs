//! Matching the names that people type, and showing them in messages.

use itertools::Itertools;

/// Whether two names are the same but for letter case, spaces and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|c| !matches!(c, '-' | '_' | '\'' | '’') && !c.is_whitespace())
        .flat_map(char::to_lowercase)
}

/// `text` in backticks for a message, cut short if long, with control characters made visible.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let mut shown = String::new();
    for c in text.chars().take(MAX_CHARS) {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    let cut = text.chars().nth(MAX_CHARS).map_or("", |_| "…");
    format!("`{shown}{cut}`")
}

/// The known name that `name` is most likely a misspelling of.
pub fn nearest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let name: String = folded(name).take(64).collect();
    known
        .into_iter()
        .map(|other| {
            let likeness = strsim::jaro_winkler(&name, &folded(other).collect::<String>());
            (likeness, other)
        })
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, other)| other)
}

/// The message for a `name` that is not a known `what`: it offers the nearest name, and lists them all.
pub fn unknown<'k>(what: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let start = format!("unknown {what} {}", quoted(name));
    let all = known.join(", ");
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("{start}; did you mean `{near}`? The choices are: {all}"),
        None if known.is_empty() => format!("{start}; there are none, so leave it out"),
        None => format!("{start}; the choices are: {all}"),
    }
}

/// The first few of `items` for a message, with a count of the rest.
pub fn a_few<T: std::fmt::Display>(items: &[T]) -> String {
    const SHOWN: usize = 12;
    let shown = items.iter().take(SHOWN).join(", ");
    match items.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_ignore_case_spaces_and_dashes() {
        assert!(same_name("Nine Men's Morris", "nine-mens-morris"));
        assert!(same_name("QUIET-LIMIT", "quiet_limit"));
        assert!(!same_name("nim", "nim2"));
    }

    #[test]
    fn an_unknown_name_gets_the_nearest() {
        assert_eq!(
            unknown("title", "chekers", ["mill", "checkers"]),
            "unknown title `chekers`; did you mean `checkers`? The choices are: mill, checkers"
        );
        assert_eq!(nearest("go", ["mill", "checkers"]), None);
    }
}
