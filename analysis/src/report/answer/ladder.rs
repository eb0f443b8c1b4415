//! A ladder's charts: the ratings, the cross table, and the game as skill rises.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use crate::answers::ladder::{self, Ladder, Rating};
use crate::chart::{Axis, Chart, Grid, Panel, Plot, Point, Steps};
use crate::document::Section;
use crate::report::source::Source;
use crate::report::words;
use crate::stats::{Elo, Estimate};
use crate::text::{Unit, Wording, counted};

pub(super) fn add(section: &mut Section, source: &Source, ladder: &Ladder) {
    let (level, figures) = (source.level(), &source.summary.matchups);
    let (first, sides) = (&figures[0], source.study.matchups[0].sides());
    let variant = words::short(&first.variant);
    let games = counted(first.totals.games, "game");
    // A picture may be shown without the answer, which says what unfinished games leave open.
    let is_partial = figures.iter().any(|it| it.is_cut_short());
    let proviso = if is_partial { ", finished games only" } else { "" };
    let mut add = |name: &str, plot, caption: &str| {
        let title = format!("{name}{proviso}: {variant}, {games} per matchup");
        section.chart(Chart::new(name, title, plot), caption);
    };

    let rungs: Vec<&Rating> =
        ladder::rungs(&ladder.ratings).iter().map(|&it| &ladder.ratings[it]).collect();
    let by_skill = |figure: &dyn Fn(&Rating) -> Option<Estimate>, value: Axis, exact| {
        let x = Steps::new("Bot in every seat, from the weakest", rungs.iter().map(|it| &it.label));
        // Points may all lie far from 0.
        let reference = (value.unit != Unit::Plain).then_some(0.0);
        grid(x, None, value, reference, rungs.iter().map(|it| Point { sampled: figure(it), exact }))
    };
    let own_games = if sides.is_single() { "in every seat" } else { "against itself" };
    let own_caption = format!("From each bot's games {own_games}, with {level} intervals.");
    let own = |metric: &Metric, exact| {
        let axis = Axis::of(&Wording::among(metric, sides));
        by_skill(&|rating| figures[rating.self_play?].metric(metric), axis, exact)
    };

    if sides.is_single() {
        for measure in ladder::measures(figures) {
            let name = Wording::among(&measure, sides).heading() + " by skill";
            add(&name, own(&measure, None), &own_caption);
        }
    } else {
        let equals =
            if sides.has_teams() { "evenly placed teams" } else { "players on equal seats" };
        let caption = format!(
            "Bradley–Terry ratings with {level} intervals. Between two {equals}, a lead of 200 is \
             worth a score of 76%."
        );
        let rows = falling(ladder).map(|(_, rating)| row(rating)).collect();
        let axis = Axis::new("Rating (Elo)", Unit::Signed);
        add("Ratings", Plot::forest(axis, rows, Some(0.0)), &caption);
        add("Cross table", cross_table(ladder, sides), ladder::cross_legend(sides));
        let advantage = own(&Metric::FirstMoveAdvantage, ladder.perfect_advantage);
        add("First-move advantage by skill", advantage, &own_caption);
    }
    if figures.iter().any(|it| it.totals.draws > 0) {
        add("Draws by skill", own(&Metric::DrawRate, None), &own_caption);
    }
    if ladder.ratings.iter().any(|rating| rating.accuracy.is_some()) {
        let plot = by_skill(&|rating| rating.accuracy, Axis::new("Accuracy", Unit::Percent), None);
        let caption = format!(
            "Of a bot's decisions in which some move loses value, the share that keep it. From a \
             sample of its games {own_games}, with {level} intervals."
        );
        add("Accuracy by skill", plot, &caption);
    }
}

/// Each bot with its place, from the strongest down.
fn falling(ladder: &Ladder) -> impl Iterator<Item = (usize, &Rating)> + Clone {
    ladder::by_skill(&ladder.ratings).into_iter().rev().map(|place| (place, &ladder.ratings[place]))
}

fn cross_table(ladder: &Ladder, sides: Sides) -> Plot {
    let names = |label| Steps::new(label, falling(ladder).map(|(_, rating)| &rating.label));
    let pairs = falling(ladder).cartesian_product(falling(ladder));
    let scores = pairs.map(|((_, rating), (table, _))| rating.against[table].into());
    let value = Axis::new("Score", Unit::Percent);
    grid(names("Against"), Some(names("Bot")), value, Some(sides.fair_share()), scores)
}

fn grid(
    x: Steps,
    y: Option<Steps>,
    value: Axis,
    reference: Option<f64>,
    points: impl Iterator<Item = Point>,
) -> Plot {
    let panels = vec![Panel { title: String::new(), cells: points.map_into().collect() }];
    Plot::Grid(Grid { x, y, value, reference, marks: "Perfect play", panels })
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
