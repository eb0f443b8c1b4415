//! Short labels that tell a study's groups and matchups apart.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::Variant;
use ludometer_rules::text::Phrase;

use super::changes::{option_changes, shortened};
use super::paths::path_in;
use super::{Entry, Matchup, Question, ShortPaths, Study};

/// The most characters of a value that a label shows.
const MAX_VALUE_CHARS: usize = 32;
/// The most changes that a label lists.
const MAX_CHANGES: usize = 3;

/// The variant as it was `written`, with long values cut short.
///
/// It leaves out the keys that `is_varied`, since each cell has a value of its own.
pub(super) fn variant(written: &str, is_varied: impl Fn(&str) -> bool) -> String {
    let Ok(Phrase { name, word, settings, .. }) = Phrase::parse(written) else {
        return cut(written);
    };
    let preset = word.filter(|_| !is_varied("preset")).map(str::to_owned);
    let settings = settings.into_iter().filter(|(key, _)| !is_varied(key));
    let words = preset.into_iter().chain(settings.map(|(key, it)| setting(key, it))).join(",");
    if words.is_empty() { cut(name) } else { format!("{}:{words}", cut(name)) }
}

/// `key=value`, with a long value cut short.
pub(super) fn setting(key: &str, value: &str) -> String {
    format!("{key}={}", cut(value))
}

/// A path stays whole until [`shorten_paths`] has seen all the others.
fn cut(value: &str) -> String {
    if path_in(value).is_some() { value.to_owned() } else { shortened(value, MAX_VALUE_CHARS) }
}

/// Cuts each path in the labels down to what tells its file from the others of the study.
pub(super) fn shorten_paths(study: &mut Study, entries: &[Entry]) {
    let Study { groups, matchups, .. } = study;
    let phrases = entries.iter().filter_map(|entry| Phrase::parse(&entry.variant).ok());
    let written = phrases.flat_map(|it| it.settings.into_iter().map(|it| it.1).chain([it.name]));
    let varied = groups.iter().flat_map(|it| &it.axes).flat_map(|it| &it.values);
    let bots = matchups.iter().flat_map(|it| &it.bots).filter_map(|it| it.path());
    let paths = ShortPaths::of(written.chain(varied.map(String::as_str)).chain(bots));
    if paths.is_empty() {
        return;
    }
    for group in groups.iter_mut().filter(|it| it.name.is_none()) {
        group.label = paths.apply(&group.label);
    }
    for matchup in matchups {
        let cell = groups[matchup.group].axes.iter().zip(&matchup.cell);
        let cell = cell.map(|(axis, &place)| &axis.values[place]);
        matchup.short_paths = paths.among(cell.chain(&matchup.bot_names()));
        matchup.label = matchup.short_paths.apply(&matchup.label);
    }
}

/// Names a group by how it differs from an earlier one, where cutting its label may have hidden that.
///
/// The earlier one is a comparison's base, or else the first that has the same label. `written` has
/// each group's entry, and its variant if that is a game by itself.
pub(super) fn by_difference(study: &mut Study, written: &[(&Entry, Option<Variant>)]) {
    let is_comparison = matches!(study.question, Question::Compare { .. });
    let mut firsts: BTreeMap<String, usize> = BTreeMap::new();
    for (place, (group, (entry, variant))) in study.groups.iter_mut().zip(written).enumerate() {
        let first = *firsts.entry(group.label.clone()).or_insert(place);
        let base = &written[if is_comparison { 0 } else { first }].1;
        let is_cut = group.name.is_none() && group.label.contains('…');
        let changes = base.as_ref().zip(variant.as_ref()).filter(|_| is_cut);
        let changes = changes.and_then(|(base, own)| option_changes(base, own, MAX_CHANGES));
        if let (Some(changes), Ok(phrase)) = (changes, Phrase::parse(&entry.variant)) {
            group.label = format!("{} ({changes})", cut(phrase.name));
        }
    }
}

/// Gives every matchup its label, in place of the label of its cell that it holds until now.
pub(super) fn complete(study: &mut Study) {
    let traits: [fn(&Matchup) -> String; 5] = [
        Matchup::lineup,
        |matchup| start("from", matchup.start.position.as_deref()),
        |matchup| start("after", matchup.start.after.as_deref()),
        |matchup| format!("max_turns={}", matchup.max_turns),
        |matchup| format!("games={}", matchup.games),
    ];
    let mut labels = study.groups.iter().map(|group| vec![group.label.clone()]).collect_vec();
    for describe in traits {
        let first_of = |group| &study.matchups[study.matchups_of(group).start];
        tell_apart(&mut labels, |group| describe(first_of(group)));
    }
    tell_apart(&mut labels, |group| format!("entry {}", group + 1));
    study.groups.iter_mut().zip(&labels).for_each(|(group, parts)| group.label = joined(parts));

    let labels = study.matchups.iter().map(|matchup| {
        let mut parts = labels[matchup.group].clone();
        let is_seated = study.groups[matchup.group].rotated && matchup.has_different_bots();
        // A group that is told apart by its bots would otherwise name them twice.
        let given = study.matchups[study.matchups_of(matchup.group).start].lineup();
        if is_seated && parts[1..].last() == Some(&given) {
            parts.pop();
        }
        parts.push(matchup.label.clone());
        parts.extend(is_seated.then(|| matchup.lineup()));
        parts
    });
    let mut labels = labels.collect_vec();
    tell_apart(&mut labels, |number| format!("matchup {number}"));
    study.matchups.iter_mut().zip(&labels).for_each(|(it, parts)| it.label = joined(parts));
}

fn joined(parts: &[String]) -> String {
    parts.iter().filter(|part| !part.is_empty()).join(", ")
}

fn start(word: &str, text: Option<&str>) -> String {
    text.map_or_else(String::new, |text| format!("{word} {}", shortened(text, MAX_VALUE_CHARS)))
}

/// Adds a detail, found by its place, to each of some like labels whose details are not all alike.
fn tell_apart(labels: &mut [Vec<String>], detail: impl Fn(usize) -> String) {
    let alike = (0..labels.len()).into_group_map_by(|&place| joined(&labels[place]));
    for places in alike.into_values().filter(|places| places.len() > 1) {
        if !places.iter().map(|&place| detail(place)).all_equal() {
            for place in places {
                labels[place].extend(Some(detail(place)).filter(|it| !it.is_empty()));
            }
        }
    }
}
