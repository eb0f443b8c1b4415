//! Names, numbers and `NAME:WORD,key=value` phrases, read as people type them.

use itertools::Itertools;

use crate::Error;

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

/// Reads a whole number as people and spreadsheets write it: `27`, `27.0`, `1_000`.
///
/// `1.000` is refused, since it is one in some countries and a thousand in others. A number beyond
/// 64 bits comes back as the largest, for the caller's range to refuse.
pub fn whole_number(text: &str) -> Option<u64> {
    let text = text.trim();
    let (whole, zeros) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let digits = whole.replace('_', "");
    let is_whole = zeros.len() != 3 && zeros.bytes().all(|b| b == b'0');
    let is_number = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    (is_whole && is_number).then(|| digits.parse().unwrap_or(u64::MAX))
}

/// Reads a [`whole_number`] that may have a minus sign.
pub fn signed_number(text: &str) -> Option<i128> {
    match text.trim().strip_prefix(['-', '−']) {
        Some(size) => whole_number(size).map(|size| -i128::from(size)),
        None => whole_number(text).map(i128::from),
    }
}

/// A whole number with its digits in threes, to be read: `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    number.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// A limit that users may type back, so without the commas that [`whole_number`] refuses: `1_000_000`.
pub fn typed(limit: impl Into<u64>) -> String {
    match limit.into() {
        short @ ..1_000_000 => short.to_string(),
        long => grouped(long).replace(',', "_"),
    }
}

/// `NAME[:WORD][,key=value…]` or `NAME:key=value,…`, the form of variants and bots, in its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phrase<'t> {
    /// The title or the bot.
    pub name: &'t str,
    /// The preset or the budget.
    pub word: Option<&'t str>,
    /// Each key with its value, in the order written. No key comes twice.
    pub settings: Vec<(&'t str, &'t str)>,
}

impl<'t> Phrase<'t> {
    /// The most settings that a phrase may hold.
    const MAX_SETTINGS: usize = 64;

    /// Splits `text`. A value runs up to the next `,key=`, so a path may hold commas.
    pub fn parse(text: &'t str) -> Result<Self, Error> {
        let (name, rest) = text.split_once([':', ',']).unwrap_or((text, ""));
        let (first, after_first) = rest.split_once(',').unwrap_or((rest, ""));
        let (word, mut rest) =
            if first.contains('=') { ("", rest) } else { (first.trim(), after_first) };
        let mut settings: Vec<(&str, &str)> = Vec::new();
        while !rest.trim().is_empty() {
            let (key, tail) = rest.split_once('=').unwrap_or((rest, ""));
            if key.contains(',') || !rest.contains('=') {
                let stray = key.split(',').next().unwrap_or(key);
                return Err(Error::new(format!(
                    "{} has no value; write each option as key=value, with commas between them",
                    quoted(stray.trim())
                )));
            }
            let value_end = tail.find('=').and_then(|equals| tail[..equals].rfind(','));
            let (value, next) = value_end.map_or((tail, ""), |at| (&tail[..at], &tail[at + 1..]));
            if settings.iter().any(|(earlier, _)| same_name(earlier, key)) {
                let key = quoted(key.trim());
                return Err(Error::new(format!("{key} is set twice; keep one")));
            }
            if settings.len() == Self::MAX_SETTINGS {
                let most = Self::MAX_SETTINGS;
                return Err(Error::new(format!("give at most {most} options")));
            }
            settings.push((key.trim(), value.trim().trim_end_matches(',').trim_end()));
            rest = next;
        }
        Ok(Self { name: name.trim(), word: Some(word).filter(|word| !word.is_empty()), settings })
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

    #[test]
    fn whole_numbers_are_read_as_spreadsheets_write_them() {
        for text in ["27", " 27 ", "27.0", "27,00", "2_7", "027"] {
            assert_eq!(whole_number(text), Some(27), "{text}");
        }
        for text in ["", "-27", "27.5", "27.000", "2e1", "_", "٢٧"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }

    #[test]
    fn phrases_split_with_or_without_a_word() {
        let phrase = Phrase::parse(" checkers : russian , quiet_limit = 30 ,rows=2,").unwrap();
        assert_eq!((phrase.name, phrase.word), ("checkers", Some("russian")));
        assert_eq!(phrase.settings, [("quiet_limit", "30"), ("rows", "2")]);

        let phrase = Phrase::parse(r"snakes:board=C:\a, b\c.toml,players=3").unwrap();
        assert_eq!(phrase.word, None);
        assert_eq!(phrase.settings, [("board", r"C:\a, b\c.toml"), ("players", "3")]);
    }

    #[test]
    fn a_key_needs_one_value() {
        let message = |text| Phrase::parse(text).unwrap_err().to_string();
        assert!(message("ludo:classic,capture").starts_with("`capture` has no value"));
        assert!(message("nim:last=wins,LAST=loses").starts_with("`LAST` is set twice"));
    }
}
