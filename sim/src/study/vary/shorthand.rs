//! Keys that leave something unsaid: `*_hp` for several options, and a key with no values for all of its own.

use itertools::Itertools;
use ludometer_rules::Spec;
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{a_few, quoted, same_name};

use crate::{Result, bail};

/// Each of these `lists` of keys as one `KEY=VALUES` for each option, in the title of `spec`.
///
/// A `*` leaves out the options that another key names.
pub(in crate::study) fn spell_out(lists: [&[String]; 2], spec: &Spec) -> Result<[Vec<String>; 2]> {
    let keys = lists.into_iter().flatten().map(|text| key_and_values(text).0).collect_vec();
    let spell = |text: &String| {
        let (key, values) = key_and_values(text);
        let with_values = |option: &Declaration| {
            let values = values.map(str::to_owned).or_else(|| all_values(&option.kind))?;
            Some(format!("{}={values}", option.name))
        };
        if !key.contains('*') {
            let option = spec.find_option(key).ok().filter(|_| values.is_none());
            return Ok(vec![option.and_then(with_values).unwrap_or_else(|| text.clone())]);
        }
        let own = || spec.options.iter().filter(|it| !it.is_amendment() && !it.is_board());
        let matching = own().filter(|it| fits(&it.name, key));
        let unnamed = matching.filter(|it| !keys.iter().any(|key| same_name(key, &it.name)));
        match unnamed.filter_map(with_values).collect_vec() {
            none if none.is_empty() => bail!(
                "{} fits no further option that has a range or a list of values; the options of \
                 {} are: {}",
                quoted(key),
                spec.name,
                a_few(&own().map(|it| &it.name).collect_vec())
            ),
            spelled => Ok(spelled),
        }
    };
    let [first, second] =
        lists.map(|list| list.iter().map(spell).flatten_ok().collect::<Result<_>>());
    Ok([first?, second?])
}

fn key_and_values(text: &str) -> (&str, Option<&str>) {
    text.split_once('=').map_or((text.trim(), None), |(key, values)| (key.trim(), Some(values)))
}

/// Whether `name` is `key`, with any text in place of each `*`.
fn fits(name: &str, key: &str) -> bool {
    let [name, key] = [name, key].map(|it| it.to_lowercase().replace('-', "_"));
    let Some((first, others)) = key.split_once('*') else { return name == key };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let inner = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let rest =
        |inner| middle.split('*').try_fold(inner, |it: &str, part| Some(it.split_once(part)?.1));
    inner.and_then(rest).is_some()
}

/// As a grid's values are written; `None` if they cannot be listed.
fn all_values(kind: &Kind) -> Option<String> {
    match kind {
        Kind::Flag => Some("false,true".to_owned()),
        Kind::Integers { first, last, .. } => Some(format!("{first}..{last}")),
        Kind::Listed(numbers) => Some(numbers.iter().join(",")),
        Kind::Keyword(words) => Some(words.join(",")),
        _ => None,
    }
}

#[cfg(test)]
#[test]
fn a_star_stands_for_any_text() {
    let keys = ["*", "*_hp", "OGRE*", "o*e*p", "ogre-*", "*ogre_hp*", "*_h", "ogre_hp*p", "*x*"];
    let expected = [true, true, true, true, true, true, false, false, false];
    assert_eq!(keys.map(|key| fits("ogre_hp", key)), expected);
}
