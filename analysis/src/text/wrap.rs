//! Text broken into lines.

use itertools::Itertools;
use textwrap::WordSeparator;
use textwrap::core::{Word, display_width};
use textwrap::wrap_algorithms::wrap_first_fit;

/// The most columns that prose takes, however wide the terminal.
const MAX_PROSE_WIDTH: usize = 100;

/// A paragraph within `width`, with `start` before its first line and `indent` before the others.
pub fn paragraph(text: &str, [start, indent]: [&str; 2], width: usize) -> String {
    let width = width.min(MAX_PROSE_WIDTH);
    let lines = lines(text, width - start.len(), width - indent.len());
    format!("{start}{}", lines.join(&format!("\n{indent}")))
}

/// `text` as a line of up to `first` columns, and then lines of up to `rest`.
///
/// Lines end at spaces. A word that no line could hold is parted only between its items.
pub(crate) fn lines(text: &str, first: usize, rest: usize) -> Vec<String> {
    let words = WordSeparator::AsciiSpace.find_words(text).flat_map(|word| {
        if display_width(word.word) <= rest {
            return vec![word];
        }
        let mut items = items(word.word).map(Word::from).collect_vec();
        if let Some(last) = items.last_mut() {
            last.whitespace = word.whitespace;
        }
        items
    });
    let words = words.collect_vec();
    let spelled = |line: &[Word]| {
        let line: String = line.iter().flat_map(|it| [it.word, it.whitespace]).collect();
        line.trim_end().to_owned()
    };
    wrap_first_fit(&words, &[first as f64, rest as f64]).into_iter().map(spelled).collect()
}

/// The settings of a variant, the values of a list, or the characters of a script without spaces.
fn items(word: &str) -> impl Iterator<Item = &str> {
    let is_wide = |c: char| display_width(c.encode_utf8(&mut [0; 4])) > 1;
    let starts =
        word.char_indices().tuple_windows().filter(
            move |&((_, before), (_, after))| match before {
                ',' | ':' => after.is_alphabetic(),
                _ => {
                    (after == '+' && before.is_alphanumeric())
                        || (is_wide(before) && is_wide(after))
                }
            },
        );
    let bounds = [0].into_iter().chain(starts.map(|(_, (start, _))| start)).chain([word.len()]);
    bounds.tuple_windows().map(|(start, end)| &word[start..end])
}
