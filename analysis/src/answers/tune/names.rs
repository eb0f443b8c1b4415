//! What the answer of a `tune` calls its candidates, their cells, and their distance from the target.

use itertools::Itertools;
use ludometer_rules::text::Phrase;
use ludometer_sim::study::{Study, Target, shortened};

use super::candidate::{Breach, Candidate};
use crate::answers::phrases::whole_phrase;
use crate::text::{Unit, Wording, side_noun};

const MAX_NAME_CHARS: usize = 120;
const UNCHANGED: &str = "the rules as they stand";

/// How a miss of `target` is written.
pub(crate) fn miss_wording(target: &Target) -> Wording {
    let own = Wording::of(&target.metric);
    let level = if target.metric.is_share() { Unit::Distance } else { own.level };
    if target.is_fairness() { own } else { Wording { name: "miss".to_owned(), level, ..own } }
}

/// What such a miss is, among the candidates of `study`.
pub(crate) fn miss_meaning(study: &Study, target: &Target) -> String {
    let side = side_noun(study.matchups.iter().map(|matchup| matchup.sides()));
    let Wording { name, level, .. } = Wording::among(&target.metric, study.matchups[0].sides());
    match target.is_fairness() {
        true => format!("largest distance of a {side}'s score from a fair share"),
        false => format!("distance of the {name} from {}", level.exact(target.value)),
    }
}

/// The settings that set a matchup apart from the other cells of its candidate, if it has any.
pub(super) fn across_settings(study: &Study, matchup: usize) -> Option<String> {
    settings(study, matchup, |key| study.across().contains(key))
}

/// A matchup's values of the keys that are `wanted`; `None` without any.
fn settings(study: &Study, matchup: usize, wanted: impl Fn(&String) -> bool) -> Option<String> {
    let matchup = &study.matchups[matchup];
    let settings = study.groups[matchup.group].settings_of(matchup, wanted);
    Some(matchup.short_paths.apply(&settings)).filter(|settings| !settings.is_empty())
}

/// Those settings for a `cell` of the games that confirm `choice`.
pub(super) fn cell_name(
    study: &Study,
    choice: &Candidate,
    again: &Candidate,
    cell: usize,
) -> Option<String> {
    across_settings(study, *choice.cells.get(cell.checked_sub(again.cells[0])?)?)
}

/// The candidate that has this matchup, by what it changes: `duel.py with ogre_hp 44 → 24`.
pub(super) fn name(study: &Study, number: usize) -> String {
    let matchup = &study.matchups[number];
    let group = &study.groups[matchup.group];
    let changes = study.changes(matchup).map(|(axis, to)| match &axis.current {
        Some(from) => format!("{} {} → {}", axis.label, value(from), value(to)),
        None => format!("{}={}", axis.label, value(to)),
    });
    match matchup.short_paths.apply(&whole_phrase(changes)) {
        changes if !changes.is_empty() => format!("{} with {changes}", group.label),
        _ if group.axes.iter().any(|it| it.current.is_some()) => {
            format!("{} as it stands", group.label)
        }
        _ => group.label.clone(),
    }
}

fn value(text: &str) -> String {
    shortened(text, MAX_NAME_CHARS / 2)
}

/// Its name in a table: its settings, or in a search only those that it changes.
pub(crate) fn short_name(study: &Study, number: usize) -> String {
    if study.confirmation().contains(&number) {
        return "the choice, fresh seed".to_owned();
    }
    let matchup = &study.matchups[number];
    let changed = study.changes(matchup).map(|(axis, _)| &axis.key).collect_vec();
    let is_shown = |key: &String| {
        if study.is_search() { changed.contains(&key) } else { !study.across().contains(key) }
    };
    let own = settings(study, number, is_shown).or(study.is_search().then(|| UNCHANGED.to_owned()));
    let is_one_grid = study.matchups_of(0).len() == study.candidates().len();
    let entry = (!is_one_grid || own.is_none()).then(|| study.groups[matchup.group].label.clone());
    shortened(&entry.into_iter().chain(own).join(", "), MAX_NAME_CHARS)
}

/// The candidate with these `cells` as a variant, without the settings in which they differ.
pub(super) fn variant(study: &Study, cells: &[usize]) -> String {
    let variants = cells.iter().map(|&cell| study.matchups[cell].variant_with_path()).collect_vec();
    let phrases = variants.iter().filter_map(|it| Phrase::parse(it).ok()).collect_vec();
    let [first, _, ..] = &phrases[..] else { return variants[0].clone() };
    let shared =
        first.settings.iter().filter(|own| phrases.iter().all(|it| it.settings.contains(own)));
    let settings = shared.map(|(key, value)| format!("{key}={value}")).join(",");
    [first.name, &settings].into_iter().filter(|it| !it.is_empty()).join(":")
}

/// A limit with the figure that breaks it, in the limit's own terms: `score_1>=0.55 with 0.549 at players=3`.
pub(super) fn breach(it: &Breach, cell: impl Fn(usize) -> Option<String>) -> String {
    let at = cell(it.matchup).map(|cell| format!(" at {cell}")).unwrap_or_default();
    let figure = match it.figure {
        figure if figure.is_infinite() => "unfinished games".to_owned(),
        figure if figure.is_nan() => "no such figure".to_owned(),
        figure => Unit::Plain.fixed(figure, decimals(it)),
    };
    format!("{} with {figure}{at}", it.limit)
}

/// Enough for a breach's figure to be seen to break its limit.
pub(super) fn decimals(Breach { limit, figure, .. }: &Breach) -> usize {
    const MOST: usize = 9;
    let is_seen = |&decimals: &usize| {
        let scale = 10f64.powi(decimals as i32);
        !limit.allows((figure * scale).round() / scale)
    };
    let usual = Unit::Plain.decimals_needed(*figure, if figure.abs() < 10.0 { 3 } else { 1 });
    (usual..MOST).find(is_seen).unwrap_or(MOST)
}
