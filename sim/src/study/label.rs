//! Short labels that tell a study's groups and matchups apart.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::Draft;
use ludometer_rules::options::Kind;
use ludometer_rules::text::{Phrase, same_name};

use super::{Matchup, Study};

/// The most characters of a value that a label shows.
const MAX_VALUE_CHARS: usize = 32;

/// The short name of the variant that was `written`, with a board called by its file's name.
///
/// It leaves out the keys that `is_varied`, since each cell has a value of its own.
pub(super) fn variant(written: &str, draft: &Draft, is_varied: impl Fn(&str) -> bool) -> String {
    let spec = draft.spec();
    // The base of a grid need not be a game by itself.
    let short = draft.finish().map_or_else(|_| written.to_owned(), |variant| variant.short_name());
    let (Ok(written), Ok(short)) = (Phrase::parse(written), Phrase::parse(&short)) else {
        return spec.name.to_owned();
    };
    let value_of = |key: &str| written.settings.iter().find(|(k, _)| same_name(k, key)).copied();
    let mut settings = short.settings;
    for option in &spec.options {
        if let (Kind::Board { own, parts }, Some((_, file))) = (&option.kind, value_of(option.name))
            && !same_name(own, file)
        {
            let is_from_file = |key| parts.contains(&key) && value_of(key).is_none();
            settings.retain(|&(key, _)| !is_from_file(key) && !same_name(key, option.name));
            settings.insert(0, (option.name, file));
        }
    }
    settings.retain(|(key, _)| !is_varied(key));
    let preset = short.word.filter(|_| !is_varied("preset"));
    let settings = settings.into_iter().map(|(key, value)| setting(key, value));
    let words = preset.map(str::to_owned).into_iter().chain(settings).join(",");
    if words.is_empty() { spec.name.to_owned() } else { format!("{}:{words}", spec.name) }
}

/// `key=value`, without a path's folders or the middle of a long value.
pub(super) fn setting(key: &str, value: &str) -> String {
    format!("{key}={}", shortened(value.rsplit(['/', '\\']).next().unwrap_or(value)))
}

fn shortened(text: &str) -> String {
    let length = text.chars().count();
    if length <= MAX_VALUE_CHARS {
        return text.to_owned();
    }
    let kept = MAX_VALUE_CHARS / 2 - 1;
    text.chars().take(kept).chain(['…']).chain(text.chars().skip(length - kept)).collect()
}

/// Gives every matchup its label, in place of the label of its cell that it holds until now.
pub(super) fn complete(study: &mut Study) {
    let traits: [fn(&Matchup) -> String; 6] = [
        rule_folder,
        Matchup::lineup,
        |matchup| {
            matchup
                .start
                .position
                .as_deref()
                .map_or_else(String::new, |p| format!("from {}", shortened(p)))
        },
        |matchup| {
            matchup
                .start
                .after
                .as_deref()
                .map_or_else(String::new, |m| format!("after {}", shortened(m)))
        },
        |matchup| format!("max_turns={}", matchup.max_turns),
        |matchup| format!("games={}", matchup.games),
    ];
    let mut labels: Vec<String> = study.groups.iter().map(|group| group.label.clone()).collect();
    for describe in traits {
        let first_of = |group| &study.matchups[study.matchups_of(group).start];
        tell_apart(&mut labels, |group| describe(first_of(group)));
    }
    tell_apart(&mut labels, |group| format!("entry {}", group + 1));
    for (group, label) in study.groups.iter_mut().zip(labels) {
        group.label = label;
    }

    let labels = study.matchups.iter().map(|matchup| {
        let group = &study.groups[matchup.group];
        let seating = if group.rotated && matchup.has_different_bots() {
            matchup.lineup()
        } else {
            String::new()
        };
        // A group that is told apart by its bots would otherwise name them twice.
        let given =
            format!(", {}", study.matchups[study.matchups_of(matchup.group).start].lineup());
        let stem = group.label.strip_suffix(&given).filter(|_| !seating.is_empty());
        [stem.unwrap_or(&group.label), &matchup.label, &seating]
            .iter()
            .filter(|part| !part.is_empty())
            .join(", ")
    });
    let mut labels: Vec<String> = labels.collect();
    tell_apart(&mut labels, |number| format!("matchup {number}"));
    for (matchup, label) in study.matchups.iter_mut().zip(labels) {
        matchup.label = label;
    }
}

/// Where the rule file is, which tells two versions of it apart.
fn rule_folder(matchup: &Matchup) -> String {
    let folder = matchup.rule_file.as_ref().and_then(|file| file.path.rsplit_once(['/', '\\']));
    folder.map_or_else(String::new, |(folder, _)| format!("in {}", shortened(folder)))
}

/// Adds a detail, found by its place, to each of some like labels whose details are not all alike.
fn tell_apart(labels: &mut [String], detail: impl Fn(usize) -> String) {
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (place, label) in labels.iter().enumerate() {
        places.entry(label).or_default().push(place);
    }
    let alike: Vec<Vec<usize>> = places.into_values().filter(|places| places.len() > 1).collect();
    for places in alike {
        let details: Vec<String> = places.iter().map(|&place| detail(place)).collect();
        if details.iter().all_equal() {
            continue;
        }
        for (place, detail) in places.into_iter().zip(details).filter(|(_, d)| !d.is_empty()) {
            labels[place] = format!("{}, {detail}", labels[place]);
        }
    }
}
