//! A game record in the reading grammar of Portable Draughts Notation 3.0, less all that is not play.

use crate::text::quoted;
use crate::{Error, bail, ensure};

const RESULTS: [&str; 11] =
    ["*", "1-0", "0-1", "1/2-1/2", "½-½", "1/2", "2-0", "0-2", "1-1", "0-0", "0.5-0.5"];
/// What stands between the squares of a move. The last two are Cyrillic.
pub(crate) const JOINERS: [char; 8] = ['-', '–', 'x', 'X', '×', ':', 'х', 'Х'];
/// What may follow a move: its strength, or that it was forced.
const MARKS: [char; 5] = ['!', '?', '*', '+', '#'];

/// How a title reads a game record.
pub(crate) type ReadRecord = fn(&str) -> Result<Record, Error>;

/// The play in a game record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The position that its `FEN` tag, or else its last set-up, gives.
    pub position: Option<String>,
    /// The moves of its main line from there, with spaces between them.
    pub moves: String,
}

impl Record {
    /// Reads one game. Tags, comments, variations, marks and the result are passed over.
    pub(crate) fn read(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::default();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            rest = reader.read(first, &rest[first.len_utf8()..], rest)?;
        }
        ensure!(reader.depth == 0, "a variation opens with `(` and is never closed; add `)`");
        Ok(reader.record)
    }
}

#[derive(Default)]
struct Reader {
    record: Record,
    /// How many variations are open.
    depth: usize,
    has_result: bool,
}

impl Reader {
    /// Takes what begins with `first`, and gives the text after it. `whole` still has that character.
    fn read<'t>(&mut self, first: char, rest: &'t str, whole: &'t str) -> Result<&'t str, Error> {
        let unclosed = |what: &str, end: char| {
            Error::new(format!("{what} {} is never closed; add `{end}`", quoted(whole)))
        };
        let until = |end, what| rest.split_once(end).ok_or_else(|| unclosed(what, end));
        match first {
            '{' => return after_comment(rest).ok_or_else(|| unclosed("the comment", '}')),
            '%' => return Ok(rest.split_once(['\n', '\r']).map_or("", |(_, rest)| rest)),
            '[' => return self.read_tag(rest).unwrap_or_else(|| Ok(until(']', "the tag")?.1)),
            '/' => {
                let (position, rest) = until('/', "the set-up")?;
                if self.has_result {
                    return Err(another_game(whole));
                }
                self.set_up(position);
                return Ok(rest);
            }
            '(' => self.depth += 1,
            ')' if self.depth > 0 => self.depth -= 1,
            ')' | '}' | ']' => {
                bail!("{} closes nothing; remove the bracket", quoted(whole));
            }
            _ if is_blank(first) => {}
            _ => {
                let ends = |c: char| is_blank(c) || "{}[]()%$".contains(c) || MARKS.contains(&c);
                let marks = &rest[rest.find(ends).unwrap_or(rest.len())..];
                // The next move may follow a mark with no space.
                let rest = marks.trim_start_matches(MARKS);
                let word = &whole[..whole.len() - rest.len()];
                return self.read_word(word).map(|()| rest);
            }
        }
        Ok(rest)
    }

    /// Reads `Name "value"]`, if that is what `text` begins with.
    fn read_tag<'t>(&mut self, text: &'t str) -> Option<Result<&'t str, Error>> {
        let (name, quoted) = text.split_once('"').filter(|(name, _)| !name.contains(']'))?;
        // Real files leave quotes in a value unescaped, so it ends at one that closes the tag.
        let closes = |&end: &usize| quoted[end + 1..].trim_start().starts_with(']');
        let mut ends = quoted.match_indices('"').map(|(end, _)| end).filter(closes);
        let end =
            ends.find(|&end| !quoted[..end].ends_with('\\') || !quoted[end + 1..].contains('"'))?;
        let (value, rest) = (&quoted[..end], quoted[end..].split_once(']')?.1);
        if !self.record.moves.is_empty() || self.has_result {
            return Some(Err(another_game(&format!("[{text}"))));
        }
        if name.trim().eq_ignore_ascii_case("FEN") {
            self.set_up(value);
        }
        Some(Ok(rest))
    }

    /// Play goes on from `position`, whatever came before it.
    fn set_up(&mut self, position: &str) {
        if self.depth == 0 && !position.trim().is_empty() {
            self.record =
                Record { position: Some(position.trim().to_owned()), moves: String::new() };
        }
    }

    fn read_word(&mut self, word: &str) -> Result<(), Error> {
        if self.depth > 0 || word.starts_with('$') {
            return Ok(());
        }
        let moves = &mut self.record.moves;
        // Squares may be padded with spaces, as in `1- 7`.
        let carries_on = moves.ends_with(JOINERS) || word.starts_with(JOINERS) && !moves.is_empty();
        if RESULTS.contains(&word) && !carries_on {
            self.has_result = true;
            return Ok(());
        }
        let unnumbered = match word.split_once('.') {
            Some((number, rest)) if number.bytes().all(|it| it.is_ascii_digit()) => rest,
            _ => word,
        };
        let bare = unnumbered.trim_start_matches(['.', '…']).trim_end_matches(MARKS);
        if bare.is_empty() {
            return Ok(());
        }
        if self.has_result {
            return Err(another_game(word));
        }
        moves.extend((!carries_on && !moves.is_empty()).then_some(' '));
        moves.push_str(bare);
        Ok(())
    }
}

/// The text after the comment whose words begin `text`.
fn after_comment(text: &str) -> Option<&str> {
    let (mut words, mut rest) = text.split_once('}')?;
    // `\}` is a brace within the comment, unless nothing else would close it.
    while words.ends_with('\\')
        && let Some((more, after)) = rest.split_once('}').filter(|(more, _)| !more.contains('{'))
    {
        (words, rest) = (more, after);
    }
    Some(rest)
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '\u{FEFF}')
}

fn another_game(start: &str) -> Error {
    Error::new(format!("{} begins a second game; give one game only", quoted(start)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_but_the_main_line_is_passed_over() {
        for text in [
            "9-14 22-18",
            "1. 9-14 22-18 *",
            "1.9-14! 1...22-18?! 1/2-1/2",
            "1. 9- 14(!) 22 - 18 $3 2. ... 2-0",
            "[Event \"a ] b\"]\n[White \"\\\"] {\"]\n[Black \"The \"Kid\"\"]\n9-14* 22-18 0-1 {end}",
            "9-14{a (note [%clk 1:00]}(9-13 (10-14 {)}) 24-20 /W:W1:B2/)22-18",
            "1.9-14!?22-18*",
            r"{a \} b \}} 9-14 {C:\} 22-18 {\}",
            "% 11-15\r9-14 % 24-20 {\n22-18",
        ] {
            let expected = Record { position: None, moves: "9-14 22-18".into() };
            assert_eq!(Record::read(text), Ok(expected), "{text}");
        }
        assert_eq!(Record::read("1. d2 {x} d6 2. a1-a4 xd6").unwrap().moves, "d2 d6 a1-a4xd6");
    }

    #[test]
    fn a_tag_or_a_set_up_gives_the_position() {
        for text in ["[FEN \"W:W22:B9\"] 22-18", "/W:W22:B9/ 1. 22-18", "9-14 /W:W22:B9/ 22-18"] {
            let expected = Record { position: Some("W:W22:B9".into()), moves: "22-18".into() };
            assert_eq!(Record::read(text), Ok(expected), "{text}");
        }
        assert_eq!(Record::read("[FEN \"\"] *"), Ok(Record::default()));
    }

    #[test]
    fn what_is_not_one_whole_game_is_refused() {
        for (text, words) in [
            ("9-14 {a note", "the comment `{a note` is never closed"),
            ("9-14 (22-18", "never closed; add `)`"),
            ("9-14) 22-18", "closes nothing"),
            ("[Event \"a\" 9-14", "the tag"),
            ("9-14 1-0 11-15", "`11-15` begins a second game"),
            ("9-14 [Event \"b\"]", "begins a second game"),
            ("9-14 1-0 /W:W22:B9/", "begins a second game"),
        ] {
            let message = Record::read(text).unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
