//! A comparison in sentences, and as a table.

use itertools::Itertools;
use ludometer_sim::study::Study;

use super::{Difference, Verdict};
use crate::answers::Listing;
use crate::answers::phrases::{left_out, phrase, with_interval};
use crate::text::{Wording, count, counted};

/// The most variants that get a sentence each.
const MAX_SENTENCES: usize = 8;
/// The most that get rows.
const MAX_LISTED: usize = 30;

pub(super) fn sentences(study: &Study, base: &str, differences: &[Difference]) -> Vec<String> {
    let mut variants = differences.chunk_by(|a, b| a.other == b.other);
    let mut sentences: Vec<String> =
        variants.by_ref().take(MAX_SENTENCES).map(|rows| sentence(base, rows)).collect();
    sentences.extend(left_out(variants.count(), "variant"));
    let bots = study.matchups.iter().flat_map(|matchup| matchup.bot_names()).unique();
    sentences.push(format!("The games were played by {}.", phrase(bots)));
    sentences
}

fn sentence(base: &str, rows: &[Difference]) -> String {
    let changes: Vec<String> = rows.iter().filter_map(change).collect();
    let names = |is_wanted: fn(&Difference) -> bool| {
        let wanted = rows.iter().filter(|row| is_wanted(row));
        phrase(wanted.map(|row| format!("the {}", Wording::of(&row.metric).name)))
    };
    let is_open = |row: &Difference| row.verdict == Verdict::Unclear && row.estimate.is_some();
    let open = names(is_open);
    let unknown = names(|row| row.estimate.is_none());

    let effect = match (&changes[..], open.is_empty() && unknown.is_empty()) {
        ([], true) => "makes no difference beyond the tolerances".to_owned(),
        ([], false) => "makes no clear difference".to_owned(),
        _ => phrase(changes),
    };
    let mut sentence = format!("Against {base}, {} {effect}.", rows[0].name);
    if !open.is_empty() {
        let needed = rows.iter().filter(|row| is_open(row)).map(|row| row.games_needed);
        let needed = needed.reduce(|a, b| Some(a?.max(b?))).flatten();
        let remedy = needed.map(|games| format!("; that takes about {}", counted(games, "game")));
        sentence += &format!(" The games do not settle {open}{}.", remedy.unwrap_or_default());
    }
    if !unknown.is_empty() {
        sentence +=
            &format!(" Without a finished game on each side, nothing is known of {unknown}.");
    }
    sentence
}

fn change(row: &Difference) -> Option<String> {
    let verb = match row.verdict {
        Verdict::Higher => "raises",
        Verdict::Lower => "lowers",
        Verdict::Equivalent | Verdict::Unclear => return None,
    };
    let (Wording { name, change, noun, .. }, it) = (Wording::of(&row.metric), row.interval()?);
    let size = change.value(it.estimate.abs(), it.low, it.high);
    Some(format!("{verb} the {name} by {} {noun}", size.trim_start_matches('+')))
}

pub(super) fn listing(differences: &[Difference], level: &str) -> Listing {
    let mut variants = differences.chunk_by(|a, b| a.other == b.other);
    let rows = variants.by_ref().take(MAX_LISTED).flatten().map(row).collect();
    let rest = left_out(variants.count(), "variant").unwrap_or_default();
    let legend = format!(
        "A difference is the variant's figure less the base's, in percentage points or turns, \
             with its {level} interval. It is equivalent if all of that lies within the tolerance. \
             The p-values have Holm's adjustment. {rest}"
    );
    let figures = ["base", "variant", "difference", "tolerance", "p"];
    Listing { rows, ..Listing::new(&["matchup", "figure", "verdict"], &figures, &legend) }
}

fn row(row: &Difference) -> Vec<String> {
    let Wording { name, level, change, .. } = Wording::of(&row.metric);
    let dash = || "-".to_owned();
    let value = |value: Option<f64>| {
        value
            .zip(row.interval())
            .map_or_else(dash, |(value, it)| level.value(value, it.low, it.high))
    };
    let verdict = match (row.verdict, row.games_needed) {
        (Verdict::Higher, _) => "higher".to_owned(),
        (Verdict::Lower, _) => "lower".to_owned(),
        (Verdict::Equivalent, _) => "equivalent".to_owned(),
        (Verdict::Unclear, None) => "unclear".to_owned(),
        (Verdict::Unclear, Some(games)) => format!("unclear, needs {}", count(games)),
    };
    let tolerance = |it: f64| format!("±{}", change.exact(it).trim_start_matches('+'));
    let p = |p: f64| if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") };
    vec![
        row.name.clone(),
        name,
        verdict,
        value(row.base_value),
        value(row.other_value),
        with_interval(change, row.interval()),
        row.tolerance.map_or_else(dash, tolerance),
        row.p_adjusted.map_or_else(dash, p),
    ]
}
