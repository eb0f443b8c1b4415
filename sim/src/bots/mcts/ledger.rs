//! A single side's rewards, in which points count on the scale that the playouts have shown so far.

use super::tree::Tree;

/// The weight of points, once playouts differ in their results. It is so low that they only decide
/// between moves that win about equally often.
const POINTS_WEIGHT: f64 = 0.01;

/// What one playout gave, or the sum of several.
#[derive(Clone, Copy, Default)]
struct Entry {
    wins: f64,
    /// The reward, had there been no points.
    result: f64,
    with_points: f64,
    /// Above those of the first playout that gave any, which keeps the sum accurate.
    points: f64,
}

/// How results and points make a reward from 0 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
struct Scale {
    fewest: f64,
    most: f64,
    have_results_differed: bool,
}

impl Scale {
    /// A playout without points counts as one with the fewest.
    fn reward(self, entry: Entry) -> f64 {
        if self.most == self.fewest {
            return entry.result;
        }
        let points = (entry.points - self.fewest * entry.with_points) / (self.most - self.fewest);
        let weight = if self.have_results_differed { POINTS_WEIGHT } else { 1.0 };
        (1.0 - weight) * entry.result + weight * points.max(0.0)
    }
}

/// The sums for each node of a tree, from which it is valued afresh whenever the scale changes.
#[derive(Default)]
pub(super) struct Ledger {
    sums: Vec<Entry>,
    scale: Scale,
    first_result: Option<f32>,
    first_points: Option<f64>,
}

impl Ledger {
    pub(super) fn clear(&mut self) {
        self.sums.clear();
        (self.scale, self.first_result, self.first_points) = Default::default();
    }

    /// Credits the descent of `tree` with a playout, whose `result` is its reward but for its `points`.
    pub(super) fn back_up(
        &mut self,
        tree: &mut Tree,
        is_won: bool,
        result: f32,
        points: Option<f64>,
    ) {
        let gain = points.map_or(0.0, |points| points - *self.first_points.get_or_insert(points));
        let entry = Entry {
            wins: is_won.into(),
            result: result.into(),
            with_points: points.is_some().into(),
            points: gain,
        };
        self.sums.resize(tree.len(), Entry::default());
        for place in tree.path() {
            let sum = &mut self.sums[place];
            sum.wins += entry.wins;
            sum.result += entry.result;
            sum.with_points += entry.with_points;
            sum.points += entry.points;
        }
        let differs = result != *self.first_result.get_or_insert(result);
        let scale = Scale {
            fewest: self.scale.fewest.min(gain),
            most: self.scale.most.max(gain),
            have_results_differed: self.scale.have_results_differed || differs,
        };
        tree.back_up(&[scale.reward(entry) as f32; _]);
        if std::mem::replace(&mut self.scale, scale) != scale {
            tree.revalue(|place| scale.reward(self.sums[place]));
        }
    }

    /// The playouts through the node at `place` that were won.
    pub(super) fn wins(&self, place: usize) -> f64 {
        self.sums.get(place).map_or(0.0, |sum| sum.wins)
    }
}
