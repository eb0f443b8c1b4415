//! Parts of sentences: sides, endings and lists.

use itertools::Itertools;
use ludometer_rules::{End, Seats, Sides};

use super::{count, counted};

/// What to call any one side of `all` these games: `seat` or `team`, or `side` where there are both.
pub(crate) fn side_noun(all: impl IntoIterator<Item = impl Into<Sides>>) -> &'static str {
    let contested = all.into_iter().map(Into::into).filter(|it| !it.is_single());
    match contested.map(|it| it.has_teams()).dedup().at_most_one() {
        Ok(None | Some(false)) => "seat",
        Ok(Some(true)) => "team",
        Err(_) => "side",
    }
}

/// How a game that `winners` share came to its `end`: `seat 1 wins after 7 turns`.
pub fn outcome(end: End, winners: Seats, sides: Sides, turns: u32) -> String {
    let result = match (end, sides.count_among(winners)) {
        (End::Unfinished, _) => "unfinished",
        (End::Loss, _) => "a loss",
        (End::Win, _) if sides.is_single() => "a win",
        (End::Win, 1) if winners.len() > 1 => &format!("the team of {winners} wins"),
        (End::Win, 1) => &format!("{winners} wins"),
        (End::Win, _) => &format!("{winners} win together"),
        (End::Draw, 0) => "a draw, which scores 0,",
        (End::Draw, sharing) if sharing == sides.count() => "a draw",
        (End::Draw, _) => &format!("{winners} share a draw"),
    };
    format!("{result} after {}", counted(turns.into(), "turn"))
}

/// Our own `words`, to start a sentence or a heading.
pub fn capitalised(words: impl ToString) -> String {
    let words = words.to_string();
    let (initial, rest) = words.split_at(words.ceil_char_boundary(1));
    initial.to_uppercase() + rest
}

/// Says that a `source` has the `rest` of some things, if a list leaves any out.
pub fn left_out(rest: usize, noun: &str, source: &str) -> String {
    let rest = (rest > 0).then(|| counted(rest as u64, &format!("more {noun}")));
    rest.map(|rest| format!("Left out: {rest}; see {source}.")).unwrap_or_default()
}

/// `items` as the parts of a phrase: `a, b and c`, or `a, b and 3 more` if they are well over `most`.
pub(crate) fn listed<T: From<String>>(
    items: impl IntoIterator<Item = T>,
    most: usize,
) -> impl Iterator<Item = T> {
    let mut items = items.into_iter().collect_vec();
    if items.len().saturating_sub(most) > 1 {
        let rest = items.drain(most..).len();
        items.push(format!("{} more", count(rest as u64)).into());
    }
    let links = (1..items.len()).rev().map(|left| if left == 1 { " and " } else { ", " });
    items.into_iter().interleave(links.map(|link| link.to_owned().into()))
}
