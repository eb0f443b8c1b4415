//! The form in which variants and bots are written.

use super::names::{quoted, same_name};
use crate::{Error, bail};

/// `NAME[:WORD][,key=value…]` or `NAME:key=value,…`, the form of variants and bots, in its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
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
                bail!(
                    "{} has no value; write each option as key=value, with commas between them",
                    quoted(stray.trim())
                );
            }
            let value_end = tail.find('=').and_then(|equals| tail[..equals].rfind(','));
            let (value, next) = value_end.map_or((tail, ""), |at| (&tail[..at], &tail[at + 1..]));
            if settings.iter().any(|(earlier, _)| same_name(earlier, key)) {
                let key = quoted(key.trim());
                bail!("{key} is set twice; keep one");
            }
            if settings.len() == Self::MAX_SETTINGS {
                let most = Self::MAX_SETTINGS;
                bail!("give at most {most} options");
            }
            settings.push((key.trim(), value.trim().trim_end_matches(',').trim_end()));
            rest = next;
        }
        Ok(Self { name: name.trim(), word: Some(word).filter(|word| !word.is_empty()), settings })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
