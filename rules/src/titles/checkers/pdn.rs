//! What a game record of checkers may have beyond those of other titles.

use itertools::Itertools;

use super::notation::read_number;
use crate::{Error, Record};

/// Reads one game, with each of its moves as one word in Latin letters.
pub(super) fn read(text: &str) -> Result<Record, Error> {
    let Record { position, moves } = Record::read(text)?;
    let moves = in_latin(&moves);
    // A step may have only a space between its squares: `a3 b4`.
    let mut words = moves.split(' ').map(str::to_owned).coalesce(|from, to| {
        if is_square(&from) && is_square(&to) {
            Ok(format!("{from}-{to}"))
        } else {
            Err((from, to))
        }
    });
    Ok(Record { position: position.as_deref().map(in_latin), moves: words.join(" ") })
}

/// Russian records often have the Cyrillic letters that look the same.
fn in_latin(text: &str) -> String {
    let twins = "асехАВСЕНКХ".chars().zip("acexABCEHKX".chars());
    let latin = |letter| twins.clone().find(|it| it.0 == letter).map_or(letter, |it| it.1);
    text.chars().map(latin).collect()
}

fn is_square(word: &str) -> bool {
    let rank = word.strip_prefix(|file: char| file.is_ascii_alphabetic());
    rank.is_some_and(|rank| read_number(rank).is_some())
}

#[cfg(test)]
#[test]
fn moves_come_out_as_words_in_latin_letters() {
    let text = "1. a3 b4 b6 a5 2. \u{441}3-d4 \u{430}5\u{445}c3 3. \u{435}3f4";
    assert_eq!(read(text).unwrap().moves, "a3-b4 b6-a5 c3-d4 a5xc3 e3f4");
    let text = "[FEN \"W:W\u{441}3:\u{412}d4\"] \u{421}3 \u{445} \u{415}5 J10 I9";
    let expected = Record { position: Some("W:Wc3:Bd4".into()), moves: "C3xE5 J10-I9".into() };
    assert_eq!(read(text), Ok(expected));
}
