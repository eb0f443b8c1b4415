//! The figures of items, as JSON gives them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::outcomes::WHOLE;
use super::scores::ItemScore;
use super::sums::{Held, ItemSums, MAX_PAIRED, NameSums};
use crate::stats::{Confidence, Estimate, Pairs, PointScale, Reading, Term};

/// The items of one name.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ItemTable {
    /// The highest item's score less the lowest's.
    pub(crate) spread: Option<Estimate>,
    pub(crate) items: BTreeMap<String, ItemFigures>,
    /// There are some only if each of two rivals had exactly one item in every finished game.
    pub(crate) pairs: Vec<ItemPair>,
}

/// How one item fares in the finished games.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct ItemFigures {
    /// The share of seats that have it.
    pub(crate) rate: Option<Estimate>,
    /// Their mean score.
    pub(crate) score: Option<Estimate>,
    /// That, less the mean score of the seats that lack it.
    pub(crate) lift: Option<Estimate>,
    /// The same difference in points.
    pub(crate) points: Option<Estimate>,
    /// The games behind the lift, and behind the points: those with it or without, whichever are fewer.
    #[serde(skip)]
    pub(crate) games: [f64; 2],
}

/// The score of one item against another.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ItemPair {
    pub(crate) item: String,
    pub(crate) against: String,
    pub(crate) score: Estimate,
}

impl ItemSums {
    /// Each name's figures, in a game of so many `seats` whose points have this `scale`.
    pub(crate) fn tables(
        &self,
        seats: usize,
        scale: Option<PointScale>,
        confidence: Confidence,
    ) -> BTreeMap<String, ItemTable> {
        let table = |(name, sums): (&String, &NameSums)| {
            let scores = ItemScore::read_all(sums.items.iter().map(ItemScore::of), confidence);
            let items = self.items(name, seats, scale, confidence);
            let table = ItemTable {
                spread: Reading::spread(&scores).and_then(|it| it.reported()),
                items: items.map(|(text, it)| (text.to_owned(), it)).collect(),
                pairs: self.pairs(sums, confidence),
            };
            (name.clone(), table)
        };
        self.names.iter().map(table).collect()
    }

    /// The figures of each item of `name`, likewise, in no order.
    pub(crate) fn items(
        &self,
        name: &str,
        seats: usize,
        scale: Option<PointScale>,
        confidence: Confidence,
    ) -> impl Iterator<Item = (&str, ItemFigures)> {
        let items = self.names.get(name).into_iter().flat_map(|sums| {
            sums.indices.iter().map(|(text, &index)| (&**text, &sums.items[index]))
        });
        items.map(move |(text, held)| {
            let scores = held.scores.contrast(self.everyone.scores, seats, WHOLE);
            let points = held.points.contrast(self.everyone.points, seats, 1);
            let in_points = |(it, scale): (Estimate, PointScale)| {
                let [estimate, low, high] =
                    [it.estimate, it.low, it.high].map(|it| it * scale.unit);
                Estimate { estimate, low, high }
            };
            let figures = ItemFigures {
                rate: held.scores.rate(self.everyone.scores, seats).share(confidence),
                score: ItemScore::of(held).read(confidence).and_then(|it| it.reported()),
                lift: self.lift(held, &scores, confidence),
                points: points.amount_difference(confidence).zip(scale).map(in_points),
                games: [scores.fewer_units(), points.fewer_units()],
            };
            (text, figures)
        })
    }

    /// The difference in `scores`, with an interval that allows for any end of the unfinished games.
    fn lift(&self, held: &Held, scores: &Pairs, confidence: Confidence) -> Option<Estimate> {
        let lift = scores.share_difference(confidence)?;
        // How far so many `open` seats could take a mean score down, and up.
        let reach = |Term { part, whole }: Term, open: f64| {
            [part / whole, 1.0 - part / whole].map(|room| room * open / (whole + open))
        };
        let open = held.unfinished.seats();
        let own = reach(scores.other.total, open);
        let others = reach(scores.base.total, self.everyone.unfinished.seats() - open);
        let (low, high) = (lift.low - own[0] - others[1], lift.high + own[1] + others[0]);
        Some(Estimate { low: low.max(-1.0), high: high.min(1.0), ..lift })
    }

    fn pairs(&self, sums: &NameSums, confidence: Confidence) -> Vec<ItemPair> {
        let seats_in = |([item, rival], games): (&[usize; 2], &[u64; 4])| {
            games[..3].iter().sum::<u64>() * if item == rival { 2 } else { 1 }
        };
        let seats: u64 = sums.pairs.iter().map(seats_in).sum();
        if sums.items.len() > MAX_PAIRED || seats as f64 != self.everyone.scores.seats() {
            return Vec::new();
        }
        let items = sums.indices.iter().sorted().collect_vec();
        let pairs = items.iter().cartesian_product(&items).filter_map(|(item, against)| {
            let meetings = *sums.pairs.get(&[*item.1, *against.1])?;
            let score = ItemScore::of_meetings(meetings).read(confidence)?.reported()?;
            Some(ItemPair { item: item.0.clone(), against: against.0.clone(), score })
        });
        pairs.collect()
    }
}
