//! Positions in which a die is rolled.

use ludometer_rules::Game;

use super::Search;
use crate::bots::expert::node::Node;
use crate::bots::expert::score::{self, PROVEN, Score, Window};
use crate::bots::horizon::MAX_LINES;

impl<G: Game> Search<'_, G> {
    /// The mean score over a die's faces. A bound on one face says little of it, so none is pruned.
    #[inline(never)]
    pub(super) fn expectation(&mut self, node: &Node<'_, G::State>, sides: u32) -> Score {
        self.has_met_dice = true;
        if sides > MAX_LINES {
            return self.guess(node.state);
        }
        // A roll and its move use up a turn, or an extra roll would cost as much as all the rest.
        let node = &Node { depth: node.depth.within_turn(2), ..*node };
        let before_roll = self.repetitions.enter_roll();
        let (mut total, mut net_wins, mut least, mut most) = (0, 0, Score::MAX, Score::MIN);
        let mut previous = None;
        for face in 1..=sides {
            let mut rolled = node.state.clone();
            let turn = self.game.roll(&mut rolled, face);
            let child = (rolled, turn);
            // Faces that allow no move all lead to one position, which is searched once.
            let score = match previous {
                Some((earlier, score)) if earlier == child => score,
                _ => self.score(node, &child.0, turn, Window::FULL),
            };
            previous = Some((child, score));
            (least, most) = (least.min(score), most.max(score));
            if score::is_proven(score) {
                net_wins += i64::from(score.signum());
            } else {
                total += i64::from(score);
            }
        }
        self.repetitions.leave_roll(before_roll);
        if least >= PROVEN {
            least
        } else if most <= -PROVEN {
            most
        } else {
            ((total + net_wins * i64::from(self.stake())) / i64::from(sides)) as Score
        }
    }

    /// What a win counts for in a mean. Were it beyond all measure, the faintest chance of one
    /// within the horizon would outweigh any lead.
    pub(super) fn stake(&self) -> Score {
        if self.largest == 0 { PROVEN / 2 } else { (2 * self.largest).min(PROVEN - 1) }
    }
}
