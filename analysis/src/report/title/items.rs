//! Cards, characters and the like: ranked, and each against each.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::item_findings;
use super::seating::Seating;
use crate::chart::{Axis, Cell, Forest, Grid, Panel, Plot, Point, Steps};
use crate::document::{Section, Table, code, text};
use crate::report::ranking::{Basis, MIN_GAMES, Ranked, Ranking};
use crate::report::words;
use crate::stats::{Estimate, Standout};
use crate::text::{Unit, count, counted, left_out};

/// The most tallies of a matchup whose items are shown.
const MAX_NAMES: usize = 8;
/// The most items in a terminal's table, in a report's, and in one of each against each.
const MAX_PRINTED: usize = 10;
const MAX_LISTED: usize = 30;
const MAX_CROSSED: usize = 20;

/// Adds the finding, the charts and the table of each tally that has items.
pub(super) fn add(section: &mut Section, seating: &Seating) {
    add_each(section, seating, |section, ranking| {
        section.subheading(seating.heading(&format!("Items of {}", words::name(ranking.name))));
        section.paragraph(item_findings::of_ranking(seating, ranking));
        add_ranked_chart(section, seating, ranking);
        add_table(section, ranking, MAX_LISTED, "summary.json");
        add_pairs(section, seating, ranking);
    });
}

/// Adds the strongest and the weakest items of each such tally, under a heading that starts with `label`.
pub(super) fn add_brief(section: &mut Section, seating: &Seating, label: &str) {
    add_each(section, seating, |section, ranking| {
        let heading = seating.heading(&format!("Items of {}", words::name(ranking.name)));
        section.subheading(text![label, heading]);
        add_table(section, ranking, MAX_PRINTED, "--json");
    });
}

/// The tallies in which some item stands out come first.
fn add_each(section: &mut Section, seating: &Seating, add: impl Fn(&mut Section, &Ranking)) {
    let mut rankings = seating.source.rankings(seating.figures);
    rankings.sort_by_key(|it| !it.has_standouts());
    rankings.iter().take(MAX_NAMES).for_each(|ranking| add(section, ranking));
    let rest = rankings.len().saturating_sub(MAX_NAMES);
    section.paragraph(left_out(rest, "ranking", "summary.json"));
}

/// The first and the last of `items`, with a gap between, so that there are no more than `most`.
pub(super) fn both_ends<T>(items: Vec<T>, most: usize) -> Vec<Option<T>> {
    let mut rows = items.into_iter().map(Some).collect_vec();
    if rows.len() > most {
        rows.splice(most / 2..rows.len() - most / 2, [None]);
    }
    rows
}

fn add_table(section: &mut Section, ranking: &Ranking, most: usize, source: &str) {
    let rows = both_ends(ranking.worth_showing(most), most);
    let shown = rows.iter().flatten().count();
    let is_scored = ranking.basis == Some(Basis::Score);
    let each = |unit: Unit, is_shown: bool, figure: fn(&Ranked) -> Option<Estimate>| {
        let is_shown = is_shown && rows.iter().flatten().any(|it| figure(it).is_some());
        rows.iter().map(move |it| Some(unit.with_interval(figure(it.filter(|_| is_shown)?))))
    };
    let [above, below] = item_findings::verdicts(ranking);
    let verdict = |item: &Ranked| match item.standout {
        Some(Standout::Above) => above,
        Some(Standout::Below) => below,
        None if item.is_judged || item.lift.is_none() => "",
        None => "too few games",
    };
    let table = Table::default()
        .words("Item", rows.iter().map(|row| row.map_or("⋮".into(), |it| code(it.text))))
        .words("Verdict", rows.iter().map(|row| row.map(verdict)))
        .figures("Had by", rows.iter().map(|&row| Some(Unit::Percent.rounded(row?.figures.rate))))
        .figures("Score", each(Unit::Percent, is_scored, |it| it.figures.score))
        .figures("Lift (% points)", each(Unit::Points, is_scored, |it| it.figures.lift))
        .figures("Lift in points", each(Unit::Signed, true, |it| it.figures.points));
    section.table(if is_scored { table.spare() } else { table });

    let lift = ranking.basis.map(|basis| {
        let what = if basis == Basis::Score { "mean score" } else { "mean points" };
        format!(
            "Lift is the {what} of the seats that have an item, less that of those that lack it."
        )
    });
    let spread = ranking.table.spread.filter(|_| is_scored && ranking.items.len() > 1).map(|it| {
        format!("The scores have a spread of {}.", Unit::Distance.amount(it, "percentage points"))
    });
    let rare = ranking.items.iter().filter(|it| !it.is_judged && it.lift.is_some()).count() as u64;
    let rare = (rare > 0).then(|| {
        let all = counted(ranking.items.len() as u64, "item");
        format!(
            "A verdict takes {MIN_GAMES} games with an item and without, which {} of {all} lack.",
            count(rare)
        )
    });
    let rest = left_out(ranking.items.len() - shown, "item", source);
    section.paragraph([lift, spread, rare, Some(rest)].into_iter().flatten().join(" ").trim());
}

fn add_ranked_chart(section: &mut Section, seating: &Seating, ranking: &Ranking) {
    let items = ranking.worth_showing(Forest::MAX_RANKED).into_iter();
    let rows =
        items.filter_map(|it| Some((it.text.to_owned(), it.lift?, it.standout))).collect_vec();
    if rows.len() < 2 {
        return;
    }
    let axis = match ranking.basis {
        Some(Basis::Points) => Axis::new("Lift in points", Unit::Signed),
        _ => Axis::new("Lift in score (% points)", Unit::Points),
    };
    let plot = Plot::ranked(axis, rows, ["Looks too strong", "Looks too weak"]);
    let caption = format!(
        "How much better the seats that have an item fare than those that lack it, with {} \
         intervals. This is association, not cause: a seat may get an item by being ahead.",
        seating.source.level()
    );
    section.chart(seating.chart(&format!("Items of {}", words::name(ranking.name)), plot), caption);
}

fn add_pairs(section: &mut Section, seating: &Seating, ranking: &Ranking) {
    let pairs = ranking.table.pairs.iter().map(|it| ([&*it.item, &*it.against], it.score));
    let pairs: BTreeMap<_, _> = pairs.collect();
    if pairs.is_empty() || ranking.items.len() < 2 {
        return;
    }
    let score = |item: &Ranked| item.figures.score.map_or(0.0, |it| it.estimate);
    let items = both_ends(ranking.worth_showing(MAX_CROSSED), MAX_CROSSED);
    let mut items = items.into_iter().flatten().collect_vec();
    items.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let cells = items.iter().flat_map(|item| {
        let against = items.iter().map(|rival| pairs.get(&[item.text, rival.text]).copied());
        let average = Cell { is_marked: true, ..Point::from(item.figures.score).into() };
        against.map(|it| Point::from(it).into()).chain([average])
    });
    let (name, texts) = (words::name(ranking.name), items.iter().map(|it| it.text));
    let grid = Grid {
        x: Steps::new("Against", texts.clone().chain(["Average"])),
        y: Some(Steps::new(ranking.name, texts)),
        value: Axis::new("Score of the row against the column", Unit::Percent),
        reference: Some(0.5),
        marks: "Average over all its games",
        panels: vec![Panel { title: String::new(), cells: cells.collect() }],
    };
    let caption = format!(
        "White is an even score. In a blue cell the row wins more often, and in an orange one the \
         column. The CSV file has the intervals. {}",
        left_out(ranking.items.len() - items.len(), "item", "summary.json")
    );
    let chart = seating.chart(&format!("Each {name} against each"), Plot::Grid(grid));
    section.chart(chart, caption.trim_end());
}
