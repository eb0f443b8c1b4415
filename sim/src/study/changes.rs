//! What sets one variant apart from another of its title, in few words.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::Variant;
use ludometer_rules::options::Value;

/// The most characters of a value that a change shows.
const MAX_VALUE_CHARS: usize = 40;

/// Up to `most` changes from `was` to `now`, as `finish: exact → any; jump 42: 30 → 10`.
///
/// `None` if there is none, or if their titles differ.
pub fn option_changes(was: &Variant, now: &Variant, most: usize) -> Option<String> {
    let earlier: BTreeMap<&str, &Value> = was.options().values().collect();
    // A board is told by the options that it sets.
    let is_board = |name| now.spec().find_option(name).is_ok_and(|it| it.is_board());
    let changed = now.options().values().filter(|(name, _)| !is_board(name));
    let changes = changed.filter_map(|(name, now)| Some(changes(name, earlier.get(name)?, now)));
    let mut changes = changes.flatten();
    let listed = changes.by_ref().take(most).join("; ");
    let rest = Some(changes.count()).filter(|&rest| rest > 0);
    let rest = rest.map(|rest| format!("; and {rest} more")).unwrap_or_default();
    (was.spec().name == now.spec().name && !listed.is_empty()).then(|| listed + &rest)
}

fn changes(name: &str, was: &Value, now: &Value) -> Vec<String> {
    match (was, now) {
        _ if was == now => Vec::new(),
        (Value::Pairs(was), Value::Pairs(now)) => {
            let singular = name.strip_suffix('s').filter(|stem| !stem.ends_with('s'));
            pair_changes(singular.unwrap_or(name), was, now)
        }
        _ => {
            let [was, now] = differing_parts([was, now].map(Value::to_string));
            vec![format!("{name}: {was} → {now}")]
        }
    }
}

/// A change for each first number whose second is another, as `jump 42: 30 → 10`.
fn pair_changes(item: &str, was: &[[u32; 2]], now: &[[u32; 2]]) -> Vec<String> {
    let mut ends: BTreeMap<u32, [Vec<u32>; 2]> = BTreeMap::new();
    for (side, pairs) in [was, now].into_iter().enumerate() {
        pairs.iter().for_each(|&[from, to]| ends.entry(from).or_default()[side].push(to));
    }
    let spelled = |ends: &[u32]| match ends {
        [] => "none".to_owned(),
        _ => shortened(&ends.iter().join("+"), MAX_VALUE_CHARS),
    };
    let changed = ends.into_iter().filter(|(_, [was, now])| was != now);
    changed
        .map(|(from, [was, now])| format!("{item} {from}: {} → {}", spelled(&was), spelled(&now)))
        .collect()
}

/// Two values; of long lists, only the items between those that begin and end both.
fn differing_parts(values: [String; 2]) -> [String; 2] {
    if values.iter().all(|value| value.chars().count() <= MAX_VALUE_CHARS) {
        return values;
    }
    let [was, now] = values.each_ref().map(|value| value.split('+').collect_vec());
    let before = was.iter().zip(&now).take_while(|(a, b)| a == b).count();
    let ends = was[before..].iter().rev().zip(now[before..].iter().rev());
    let after = ends.take_while(|(a, b)| a == b).count();
    [was, now].map(|items| {
        let own = items[before..items.len() - after].iter().copied();
        let parts = (before > 0).then_some("…").into_iter().chain(own);
        shortened(&parts.chain((after > 0).then_some("…")).join("+"), MAX_VALUE_CHARS)
    })
}

/// `text` without its middle, if it has more than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let kept = (most - 1) / 2;
    text.chars().take(kept).chain(['…']).chain(text.chars().skip(length - kept)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Registry;

    fn between(was: &str, now: &str) -> Option<String> {
        let [was, now] = [was, now].map(|it| Registry::standard().variant(it).unwrap());
        option_changes(&was, &now, 3)
    }

    #[test]
    fn a_jump_is_named_by_its_square() {
        let changes = between("snakes:jumps=3-22+42-30+50-7", "snakes:jumps=2-15+3-22+42-10");
        assert_eq!(changes.unwrap(), "jump 2: none → 15; jump 42: 30 → 10; jump 50: 7 → none");
        let changes = between("snakes:miss=19-1", "snakes:miss=19-2,again=5");
        assert_eq!(changes.unwrap(), "again: none → 5; miss 19: 1 → 2");
    }

    #[test]
    fn many_changes_are_counted() {
        let changes = between("snakes:jumps=none", "snakes:finish=any,jumps=2-9+3-9+4-9+5-9");
        assert_eq!(
            changes.unwrap(),
            "finish: exact → any; jump 2: none → 9; jump 3: none → 9; and 2 more"
        );
    }

    #[test]
    fn a_long_list_shows_only_where_it_differs() {
        let list = |middle| format!("{0}+{middle}+{0}", ["100"; 7].join("+"));
        assert_eq!(differing_parts([list("5"), list("6+7")]), ["…+5+…", "…+6+7+…"]);
        assert_eq!(between("nim", "nim:piles=3+4+6").unwrap(), "piles: 3+4+5 → 3+4+6");
    }

    #[test]
    fn equal_variants_and_other_titles_have_no_changes() {
        assert_eq!(between("nim", "nim:piles=3+4+5"), None);
        assert_eq!(between("nim:players=3", "take-away"), None);
    }
}
