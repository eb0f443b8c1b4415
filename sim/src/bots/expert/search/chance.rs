//! Positions in which a die is rolled.

use ludometer_rules::Game;

use super::Search;
use crate::bots::expert::node::Node;
use crate::bots::expert::score::{self, PROVEN, Score, Window};
use crate::bots::horizon::{MAX_LINES, sample_face};
use crate::play::streams::Stream;

impl<G: Game> Search<'_, G> {
    /// The mean score over a die's faces. A bound on one face says little of it, so none is pruned.
    #[inline(never)]
    pub(super) fn expectation(&mut self, node: &Node<'_, G::State>, sides: u32) -> Score {
        self.has_met_dice = true;
        // Of a large die it tries one face in each of so many strata, which proves nothing.
        let (tried, mut chance) = (sides.min(MAX_LINES), Stream::new(0, 0));
        let is_whole = tried == sides;
        self.guesses += u64::from(!is_whole);
        // A roll and its move use up a turn, or an extra roll would cost as much as all the rest.
        let node = &Node { depth: node.depth.within_turn(2), ..*node };
        let before_roll = self.repetitions.enter_roll();
        let (mut total, mut net_wins, mut least, mut most) = (0, 0, Score::MAX, Score::MIN);
        let mut previous = None;
        for stratum in 0..tried {
            let face = if is_whole {
                stratum + 1
            } else {
                sample_face(sides, stratum, tried, &mut chance)
            };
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
        if is_whole && least >= PROVEN {
            least
        } else if is_whole && most <= -PROVEN {
            most
        } else {
            ((total + net_wins * i64::from(self.stake())) / i64::from(tried)) as Score
        }
    }

    /// What a win counts for in a mean. Were it beyond all measure, the faintest chance of one
    /// within the horizon would outweigh any lead.
    pub(super) fn stake(&self) -> Score {
        if self.largest == 0 { PROVEN / 2 } else { (2 * self.largest).min(PROVEN - 1) }
    }
}
