//! Reading and writing numbers.

use itertools::Itertools;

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

/// Reads a finite number that may have a fraction, a sign or an exponent: `-1.5`, `1_000.25`, `1e-3`.
pub fn real_number(text: &str) -> Option<f64> {
    let plain = text.trim().replace('_', "").replace('−', "-");
    plain.parse().ok().filter(|real: &f64| real.is_finite())
}

/// Reads `true`, `yes`, `on` or 1, or their opposites, in any letter case.
pub fn yes_or_no(text: &str) -> Option<bool> {
    match (text.to_lowercase().as_str(), whole_number(text)) {
        ("true" | "yes" | "on", _) | (_, Some(1)) => Some(true),
        ("false" | "no" | "off", _) | (_, Some(0)) => Some(false),
        _ => None,
    }
}

/// A whole number that has no sign, with its digits in threes, to be read: `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    number.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// A count with its noun, which takes an `s` in the plural: `1 game`, `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A limit that users may type back, so without the commas that [`whole_number`] refuses: `1_000_000`.
pub fn typed(limit: impl Into<u64>) -> String {
    match limit.into() {
        short @ ..1_000_000 => short.to_string(),
        long => grouped(long).replace(',', "_"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn only_a_count_of_one_is_singular() {
        assert_eq!(
            [0, 1, 2000].map(|it| counted(it, "game")),
            ["0 games", "1 game", "2,000 games"]
        );
    }
}
