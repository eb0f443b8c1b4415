//! Text in a CSV cell that a spreadsheet will not run as a formula.

use std::borrow::Cow;

/// `text` for a CSV cell, behind an apostrophe if a spreadsheet might take it for a formula.
///
/// Quoting is left to the CSV writer. Do not pass numbers through: a negative one would become text.
pub(crate) fn text_cell(text: &str) -> Cow<'_, str> {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    // Spreadsheets drop leading blanks and control characters before they look for a formula.
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    if visible.starts_with(FORMULA_SIGNS) { format!("'{text}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text() {
        for text in ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "\t=1", "\r\n-1", "＝1"] {
            assert_eq!(text_cell(text), format!("'{text}"));
        }
    }

    #[test]
    fn other_text_is_kept() {
        for text in ["", "nim:piles=3+4+5", "9-13", "Шашки"] {
            assert_eq!(text_cell(text), text);
        }
    }
}
