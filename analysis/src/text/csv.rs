//! Text in a CSV cell that a spreadsheet will not run as a formula.

use std::borrow::Cow;

use super::visible::visible;

/// `text` for a CSV cell: [`visible`], and behind an apostrophe if a spreadsheet might take it for a formula.
///
/// Quoting is left to the CSV writer. Do not pass numbers through: a negative one would become text.
pub(crate) fn text_cell(text: &str) -> Cow<'_, str> {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let text = visible(text);
    // Spreadsheets drop leading blanks before they look for a formula.
    if text.trim_start().starts_with(FORMULA_SIGNS) { format!("'{text}").into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text() {
        for text in ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "＝1"] {
            assert_eq!(text_cell(text), format!("'{text}"));
        }
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(
            ["\t=1", "\r\n-1", "a\u{1b}[2J"].map(text_cell),
            [r"\t=1", r"\r\n-1", r"a\u{1b}[2J"]
        );
    }

    #[test]
    fn other_text_is_kept() {
        for text in ["", "nim:piles=3+4+5", "9-13", "Шашки"] {
            assert_eq!(text_cell(text), text);
        }
    }
}
