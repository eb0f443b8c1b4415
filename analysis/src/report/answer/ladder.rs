//! A ladder's charts: the ratings, the cross table, and the game as skill rises.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use crate::answers::ladder::{self, Ladder, Rating};
use crate::chart::{
    Axis, Cell, Chart, Curves, Forest, HeatMaps, Panel, Plot, Point, Series, Shading, Steps,
};
use crate::report::source::Source;
use crate::report::words;
use crate::stats::{Elo, Estimate, MAX_UNFINISHED};
use crate::text::{Unit, Wording, counted};

pub(super) fn charts(source: &Source, ladder: &Ladder) -> Vec<(Chart, String)> {
    let (level, figures) = (source.level(), &source.summary.matchups);
    let (first, sides) = (&figures[0], source.study.matchups[0].sides());
    let variant = first.name.strip_suffix(&format!(", {}", first.bot_labels[0]));
    let variant = words::short(variant.unwrap_or(&first.variant));
    let games = counted(first.totals.games, "game");
    // A picture may be shown without the answer, which says what unfinished games leave open.
    let is_partial = figures.iter().any(|it| it.totals.unfinished_share() > MAX_UNFINISHED);
    let proviso = if is_partial { ", finished games only" } else { "" };
    let titled = |name: &str, plot| {
        Chart::new(name, format!("{name}{proviso}: {variant}, {games} per matchup"), plot)
    };

    let rungs: Vec<&Rating> =
        ladder::rungs(&ladder.ratings).iter().map(|&it| &ladder.ratings[it]).collect();
    let by_skill = |figure: &dyn Fn(&Rating) -> Option<Estimate>, y: Axis, exact| {
        let points = rungs.iter().map(|rating| Point { sampled: figure(rating), exact }).collect();
        Plot::Curves(Curves {
            x: steps(&rungs),
            // Points may all lie far from 0.
            reference: (y.unit != Unit::Plain).then_some(0.0),
            y,
            exact_label: "Perfect play",
            panels: Panel::only(vec![Series { label: String::new(), points }]),
        })
    };
    let own = |metric: Metric| move |rating: &Rating| figures[rating.self_play?].metric(&metric);
    let own_games = if sides.is_single() { "in every seat" } else { "against itself" };
    let own_caption = format!("From each bot's games {own_games}, with {level} intervals.");

    let mut charts = Vec::new();
    if sides.is_single() {
        charts.extend(ladder::measures(figures).into_iter().map(|measure| {
            let wording = Wording::among(&measure, sides);
            let name = wording.heading();
            let axis = Axis::new(&name, wording.level);
            let plot = by_skill(&own(measure), axis, None);
            (titled(&format!("{name} by skill"), plot), own_caption.clone())
        }));
    } else {
        let advantage = own(Metric::FirstMoveAdvantage);
        let advantage = by_skill(&advantage, words::advantage_axis(), ladder.perfect_advantage);
        let equals =
            if sides.has_teams() { "evenly placed teams" } else { "players on equal seats" };
        let ratings_caption = format!(
            "Bradley–Terry ratings with {level} intervals. Between two {equals}, a lead of 200 is \
             worth a score of 76%."
        );
        charts.extend([
            (titled("Ratings", ratings(ladder)), ratings_caption),
            (
                titled("Cross table", cross_table(ladder, sides)),
                ladder::cross_legend(sides).to_owned(),
            ),
            (titled("First-move advantage by skill", advantage), own_caption.clone()),
        ]);
    }
    if figures.iter().any(|it| it.totals.draws > 0) {
        let draws = by_skill(&own(Metric::DrawRate), Axis::new("Draw rate", Unit::Percent), None);
        charts.push((titled("Draws by skill", draws), own_caption));
    }
    if ladder.ratings.iter().any(|rating| rating.accuracy.is_some()) {
        let accuracy =
            by_skill(&|rating| rating.accuracy, Axis::new("Accuracy", Unit::Percent), None);
        charts.push((
            titled("Accuracy by skill", accuracy),
            format!(
                "Of a bot's decisions in which some move loses value, the share that keep it. From \
                 a sample of its games {own_games}, with {level} intervals."
            ),
        ));
    }
    charts
}

/// Each bot with its place, from the strongest down.
fn falling(ladder: &Ladder) -> impl Iterator<Item = (usize, &Rating)> + Clone {
    ladder::by_skill(&ladder.ratings).into_iter().rev().map(|place| (place, &ladder.ratings[place]))
}

fn ratings(ladder: &Ladder) -> Plot {
    Plot::Forest(Forest {
        axis: Axis::new("Rating (Elo)", Unit::Signed),
        rows: falling(ladder).map(|(_, rating)| row(rating)).collect(),
        reference: Some(0.0),
        tolerance: None,
    })
}

fn cross_table(ladder: &Ladder, sides: Sides) -> Plot {
    let names = |label| Steps::new(label, falling(ladder).map(|(_, rating)| &rating.label));
    let cell = |((_, rating), (table, _)): ((_, &Rating), (usize, _))| Cell {
        point: rating.against[table].into(),
        ..Cell::default()
    };
    Plot::HeatMaps(HeatMaps {
        x: names("Against"),
        y: names("Bot"),
        value: Axis::new("Score", Unit::Percent),
        shading: Shading::Diverging(sides.fair_share()),
        mark_label: String::new(),
        panels: Panel::only(falling(ladder).cartesian_product(falling(ladder)).map(cell).collect()),
    })
}

/// The bots from the weakest up, by their budgets if those are all that differs.
fn steps(rungs: &[&Rating]) -> Steps {
    // With their unit they are names, and so stand evenly, as powers of ten should.
    let budget = |rating: &&Rating| Some(counted(rating.budget?.into(), "node"));
    match rungs.iter().map(budget).collect::<Option<Vec<_>>>() {
        Some(budgets) => Steps::new("Budget of expert, in every seat", &budgets),
        None => Steps::new("Bot in every seat, from the weakest", rungs.iter().map(|it| &it.label)),
    }
}

/// A rating of which the games give only one bound is drawn at that bound, and named so.
fn row(rating: &Rating) -> (String, Point) {
    let (proviso, figure) = match rating.elo {
        Some(Elo { low: Some(low), high: None, .. }) => {
            (" (at least)", Some(Estimate::around(low.floor(), 0.0)))
        }
        Some(Elo { low: None, high: Some(high), .. }) => {
            (" (at most)", Some(Estimate::around(high.ceil(), 0.0)))
        }
        elo => ("", elo.and_then(Elo::bounded)),
    };
    (format!("{}{proviso}", rating.label), figure.into())
}
