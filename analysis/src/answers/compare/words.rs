//! A comparison in sentences, and as a table.

use std::cmp::Ordering;

use itertools::Itertools;
use ludometer_sim::study::{Metric, Study};

use super::{Difference, Verdict};
use crate::answers::phrases::{phrase, whole_phrase};
use crate::answers::unfinished;
use crate::document::{Section, Table};
use crate::text::{UNDEFINED, Unit, Wording, counted, left_out};

/// The most variants that get a sentence each.
const MAX_SENTENCES: usize = 8;
/// The most that get rows.
const MAX_LISTED: usize = 30;
/// The most items that get a row unasked, for each variant.
const MAX_ITEMS: usize = 5;

/// Each variant's rows. Both they and the variants go from the largest effect down, but a win rate leads.
///
/// Of the items that nobody named, it has only the largest clear changes.
pub(crate) fn ranked(differences: &[Difference]) -> Vec<Vec<&Difference>> {
    let place = |row: &Difference| (row.other, !row.is_win_rate());
    let rows = differences.iter().filter(|row| !row.is_hidden);
    let rows = rows.sorted_by(|a, b| place(a).cmp(&place(b)).then(by_effect(a, b)));
    let variants = rows.chunk_by(|row| row.other);
    let variants = variants.into_iter().map(|(_, rows)| {
        let mut items = 0;
        let is_shown = |row: &&Difference| {
            items += usize::from(row.is_unasked_item);
            let is_clear = matches!(row.verdict, Verdict::Higher | Verdict::Lower);
            !row.is_unasked_item || (is_clear && items <= MAX_ITEMS)
        };
        rows.filter(is_shown).collect_vec()
    });
    variants.sorted_by(|a, b| by_effect(a[0], b[0])).collect()
}

/// Differences that are shown come before those that are open, and those before none.
fn by_effect(a: &Difference, b: &Difference) -> Ordering {
    let tier = |row: &Difference| match row.verdict {
        Verdict::Higher | Verdict::Lower => 0,
        Verdict::Unclear => 1,
        Verdict::Equivalent => 2,
    };
    tier(a).cmp(&tier(b)).then(b.effect().total_cmp(&a.effect()))
}

pub(super) fn sentences(study: &Study, base: &str, differences: &[Difference]) -> Vec<String> {
    let mut variants = ranked(differences).into_iter();
    let mut sentences: Vec<String> =
        variants.by_ref().take(MAX_SENTENCES).map(|rows| sentence(base, &rows)).collect();
    sentences.extend(
        Some(left_out(variants.count(), "variant", "summary.json")).filter(|it| !it.is_empty()),
    );
    let bots =
        study.matchups.iter().flat_map(|it| it.bots.iter().map(|bot| it.bot_label(bot))).unique();
    sentences.push(format!("The games were played by {}.", phrase(bots)));
    sentences
}

fn sentence(base: &str, rows: &[&Difference]) -> String {
    let changes: Vec<String> = rows.iter().filter_map(|row| change(row)).collect();
    let Difference { name, lacks_scores, .. } = rows[0];
    let rows = rows.iter().copied().filter(|row| !row.is_zero_on_both_sides()).collect_vec();
    let unclear = rows.iter().copied().filter(|row| row.verdict == Verdict::Unclear);
    let (unknown, unclear): (Vec<_>, Vec<_>) = unclear.partition(|row| row.estimate.is_none());
    let (hanging, open): (Vec<_>, Vec<_>) =
        unclear.into_iter().partition(|row| row.reason.is_some());

    let effect = match &changes[..] {
        [] if rows.iter().all(|row| row.verdict == Verdict::Equivalent) => {
            "makes no difference beyond the tolerances".to_owned()
        }
        [] => "makes no clear difference".to_owned(),
        _ => whole_phrase(changes),
    };
    let is_partial = *lacks_scores && rows.iter().all(|row| change(row).is_none());
    let scope =
        if is_partial { " in what can be compared, which is not the seats' scores" } else { "" };
    let mut sentence = format!("Against {base}, {name} {effect}{scope}.");
    if let Some(reason) = hanging.first().and_then(|row| row.reason.as_ref()) {
        let first = if hanging.len() > 1 { "for the first, " } else { "" };
        sentence += &format!(
            " Unfinished games leave {} unclear: {first}{reason}. Raise --max-turns, or use bots \
             that end their games.",
            names(&hanging)
        );
    }
    if !open.is_empty() {
        let needed = open.iter().map(|row| row.games_needed).reduce(|a, b| Some(a?.max(b?)));
        let remedy = needed.flatten().map(|it| {
            format!(
                ". Showing no difference would take about {}; a real one shows sooner",
                counted(it, "game")
            )
        });
        sentence +=
            &format!(" The games do not settle {}{}.", names(&open), remedy.unwrap_or_default());
    }
    if !unknown.is_empty() {
        let is_of_points = unknown.iter().all(|row| row.metric == Metric::MeanPoints);
        let game = match unknown.iter().all(|row| row.metric.items().is_some()) {
            true => "a finished game with such an item",
            false if is_of_points => "a game that gave points",
            false => "a finished game",
        };
        sentence +=
            &format!(" Without {game} on each side, nothing is known of {}.", names(&unknown));
    }
    sentence
}

fn names(rows: &[&Difference]) -> String {
    phrase(rows.iter().map(|row| format!("the {}", row.wording().name)))
}

fn change(row: &Difference) -> Option<String> {
    let verb = match row.verdict {
        Verdict::Higher => "raises",
        Verdict::Lower => "lowers",
        Verdict::Equivalent | Verdict::Unclear => return None,
    };
    let (Wording { name, change, noun, .. }, it) = (row.wording(), row.interval()?);
    let among = if row.is_cut_short() { " in the finished games" } else { "" };
    if row.metric == Metric::FirstMoveAdvantage {
        // A lower advantage may be a larger handicap, so only both ends tell which is fairer.
        let end = |value: f64| Unit::Points.value(value, it.low, it.high);
        let (from, to) = (end(row.base_value?), end(row.other_value?));
        return Some(format!("moves the {name} from {from} to {to} {noun}{among}"));
    }
    let size = change.value(it.estimate.abs(), it.low, it.high);
    Some(format!("{verb} the {name} by {} {noun}{among}", size.trim_start_matches('+')))
}

pub(in crate::answers) fn add_table(
    section: &mut Section,
    differences: &[Difference],
    level: &str,
) {
    let mut variants = ranked(differences).into_iter();
    let listed = variants.by_ref().take(MAX_LISTED).flatten();
    let (zeros, rows): (Vec<_>, Vec<_>) = listed.partition(|row| row.is_zero_on_both_sides());
    let has_unfinished = rows.iter().any(|row| row.with_unfinished.is_some());

    let zeros = zeros.iter().map(|row| &row.metric).sorted().dedup();
    let zeros = phrase(zeros.map(|metric| format!("the {}", Wording::of(metric).name)));
    let notes = [
        has_unfinished.then(|| {
            "A verdict stands only if it also holds with the unfinished games scored all 0 or all \
             1, or counted at the cap."
                .to_owned()
        }),
        (!zeros.is_empty())
            .then(|| format!("Rows of {zeros} are left out where both sides have 0.")),
        differences.iter().any(|row| row.is_unasked_item).then(|| {
            "Items have rows only for the largest clear changes, which are association, not cause; \
             summary.json has all."
                .to_owned()
        }),
        Some(left_out(variants.count(), "variant", "summary.json")),
    ];
    let legend = format!(
        "A difference is the variant's figure less the base's, with its {level} interval. It is \
         equivalent if all of that lies within the tolerance. The largest effects come first, and \
         the p-values allow for how many there are. {}",
        notes.into_iter().flatten().join(" ")
    );
    section.table(table(&rows));
    section.paragraph(legend.trim_end());
}

fn table(rows: &[&Difference]) -> Table {
    let each = |cell: fn(&Difference) -> Option<String>| rows.iter().map(move |row| cell(row));
    let proviso = if rows.iter().any(|row| row.is_cut_short()) { ", if finished" } else { "" };
    let with_unfinished = each(|row| {
        let ends = unfinished::ends(row.wording().change, row.with_unfinished?, row.interval()?);
        Some(ends.iter().dedup().join(" to ") + row.wording().suffix())
    });
    let p_value = |p: f64| if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") };
    Table::default()
        .words("Matchup", rows.iter().map(|row| &row.name))
        .shared()
        .words("Figure", rows.iter().map(|row| row.wording().label()))
        .words("Verdict", rows.iter().map(|row| verdict(row)))
        .figures(&format!("Base{proviso}"), rows.iter().map(|row| level(row, row.base_value)))
        .figures(&format!("Variant{proviso}"), rows.iter().map(|row| level(row, row.other_value)))
        .figures("Difference", rows.iter().map(|row| row.wording().difference(row.interval())))
        .figures("With unfinished", with_unfinished)
        .figures("Tolerance", each(|row| Some(row.wording().tolerance(row.tolerance?))))
        .figures("p-value", rows.iter().map(|row| row.p_adjusted.map(p_value)))
        .spare()
}

/// One side's `value`, to the digits that the difference supports.
fn level(row: &Difference, value: Option<f64>) -> String {
    match value.zip(row.interval()) {
        Some((value, it)) => row.wording().level.value(value, it.low, it.high),
        None => UNDEFINED.to_owned(),
    }
}

fn verdict(row: &Difference) -> String {
    match (row.verdict, row.games_needed) {
        (Verdict::Higher, _) => "higher".to_owned(),
        (Verdict::Lower, _) => "lower".to_owned(),
        (Verdict::Equivalent, _) => "equivalent".to_owned(),
        (Verdict::Unclear, None) if row.reason.is_some() => "unclear, unfinished".to_owned(),
        (Verdict::Unclear, None) => "unclear".to_owned(),
        (Verdict::Unclear, Some(games)) => format!("unclear, needs {}", counted(games, "game")),
    }
}
