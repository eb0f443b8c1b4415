//! The scores of items, as far as the metrics need them.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use ludometer_rules::text::{a_few, nearest, quoted};
use ludometer_sim::study::{Metric, item_word};
use serde::{Deserialize, Serialize};

use super::outcomes::WHOLE;
use super::sums::{Held, ItemSums, Meetings, NameSums};
use crate::stats::{Confidence, Ratio, Reading, Term};

/// What the holders of one item scored. Baselines store it, so its order must stay.
///
/// With h the holders of a game and a their score, these are the finished games' sums of h, h², a,
/// ah and a², and then the unfinished games' sums of h and h².
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemScore(pub(crate) [f64; 7]);

impl ItemScore {
    pub(super) fn of(Held { scores, unfinished, .. }: &Held) -> Self {
        let ([h, hh, a, ah, aa, ..], [open, open_squares, ..]) =
            (scores.0.map(|it| it as f64), unfinished.0.map(|it| it as f64));
        let whole = f64::from(WHOLE);
        Self([h, hh, a / whole, ah / whole, aa / (whole * whole), open, open_squares])
    }

    pub(super) fn of_meetings(meetings: Meetings) -> Self {
        let [lost, even, won, open] = meetings.map(|games| games as f64);
        let (games, score) = (lost + even + won, even / 2.0 + won);
        Self([games, games, score, score, even / 4.0 + won, open, open])
    }

    /// The holders' mean score; `None` without a holder.
    pub(super) fn read(self, confidence: Confidence) -> Option<Reading> {
        let [h, hh, a, ah, aa, open, open_squares] = self.0;
        // So many `more` holders each have the `score` of 0 or 1.
        let with = |[more, squares]: [f64; 2], score: f64| {
            let total = Term { part: a + score * more, whole: h + more };
            let products = [aa + score * squares, ah + score * squares, hh + squares];
            Ratio::of_sums(h + more, total, products).share(confidence)
        };
        Some(Reading {
            finished: with([0.0; 2], 0.0),
            least: with([open, open_squares], 0.0)?,
            most: with([open, open_squares], 1.0)?,
            may_be_longer: false,
        })
    }

    /// Each of these `scores`, with intervals that hold together.
    pub(super) fn read_all(
        scores: impl ExactSizeIterator<Item = Self>,
        confidence: Confidence,
    ) -> Vec<Reading> {
        let confidence = confidence.shared_among(scores.len());
        scores.filter_map(|it| it.read(confidence)).collect()
    }
}

/// For each name, the score of each of its items, by the word that metrics call it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ItemScores {
    pub(crate) names: Arc<BTreeMap<String, BTreeMap<String, ItemScore>>>,
    /// How many times as many games they stand for.
    growth: f64,
}

impl Default for ItemScores {
    fn default() -> Self {
        Self::new(BTreeMap::new())
    }
}

impl ItemScores {
    pub(crate) fn new(names: BTreeMap<String, BTreeMap<String, ItemScore>>) -> Self {
        Self { names: Arc::new(names), growth: 1.0 }
    }

    pub(in crate::stats) fn of(sums: &ItemSums) -> Self {
        Self::new(sums.names.iter().map(|(name, it)| (name.clone(), by_word(it))).collect())
    }

    /// These scores, had they come from so many `times` as many games.
    pub(in crate::stats) fn grown(&self, times: f64) -> Self {
        Self { names: self.names.clone(), growth: self.growth * times }
    }

    /// `None` unless `metric` is about items that some seat had.
    pub(in crate::stats) fn read(
        &self,
        metric: &Metric,
        confidence: Confidence,
    ) -> Option<Reading> {
        let items = self.names.get(metric.items()?)?;
        let grown = |score: &ItemScore| ItemScore(score.0.map(|it| it * self.growth));
        let all = || ItemScore::read_all(items.values().map(grown), confidence);
        match metric {
            Metric::Item { item, .. } => grown(items.get(item)?).read(confidence),
            Metric::EveryItem { is_highest, .. } => Reading::extreme(&all(), *is_highest),
            _ => Reading::spread(&all()),
        }
    }

    /// The item whose score is `metric`, if that is the highest or the lowest.
    pub(crate) fn extreme(&self, metric: &Metric) -> Option<&str> {
        let Metric::EveryItem { name, is_highest } = metric else { return None };
        let sign = if *is_highest { 1.0 } else { -1.0 };
        let scores =
            self.names.get(name)?.iter().filter_map(|(item, ItemScore([held, _, score, ..]))| {
                (*held > 0.0).then_some((item, sign * score / held))
            });
        Some(scores.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// Why there is no `metric`, if it is about items that no seat had.
    pub(crate) fn lack(&self, metric: &Metric) -> Option<String> {
        let name = metric.items()?;
        let Some(items) = self.names.get(name) else {
            return Some(format!("no seat had an item of {}", quoted(name)));
        };
        let Metric::Item { item, .. } = metric else { return None };
        (!items.contains_key(item)).then(|| {
            let known = match nearest(item, items.keys().map(String::as_str)) {
                Some(near) => format!("the nearest is {}", quoted(near)),
                None => format!(
                    "the items are {}",
                    a_few(&items.keys().map(|it| quoted(it)).collect_vec())
                ),
            };
            format!("no seat had {}, and {known}", quoted(item))
        })
    }
}

/// Items whose words are alike are told apart as moves are: `x`, `x#2` and so on.
fn by_word(sums: &NameSums) -> BTreeMap<String, ItemScore> {
    let items = sums.indices.iter().map(|(text, &index)| (item_word(text), text, index));
    let mut scores = BTreeMap::new();
    // An item whose text is a word already keeps it.
    for (word, _, index) in items.sorted_by_key(|(word, text, _)| (word != *text, *text)) {
        let repeats = (2..).map(|count| format!("{word}#{count}"));
        let free = [word.clone()].into_iter().chain(repeats).find(|it| !scores.contains_key(it));
        scores.extend(free.map(|word| (word, ItemScore::of(&sums.items[index]))));
    }
    scores
}
