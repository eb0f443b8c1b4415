//! A strategy that a compiled title names: the move that [`Game::rate`] rates highest.

use std::sync::Arc;

use ludometer_rules::Game;

use super::strategy::{Strategy, pick_among};
use crate::play::guard::fail;
use crate::play::playout::Decision;
use crate::play::streams::Stream;
use crate::{Error, ErrorKind};

pub(super) struct Rater {
    strategy: Arc<str>,
    /// The indices of the best moves so far.
    best: Vec<u32>,
}

impl Rater {
    pub(super) fn new(strategy: &Arc<str>) -> Self {
        Self { strategy: Arc::clone(strategy), best: Vec::new() }
    }

    fn best_of<G: Game>(&mut self, decision: &Decision<'_, G>) -> &[u32] {
        let Self { strategy, best } = self;
        best.clear();
        decision.cpu.run(
            #[inline(always)]
            |_| {
                let mut highest = i32::MIN;
                for index in 0..decision.count {
                    let rating = decision.game.rate(strategy, decision.state, decision.nth(index));
                    let rating = rating.unwrap_or_else(|| fail_unrated(strategy));
                    if rating > highest {
                        highest = rating;
                        best.clear();
                    }
                    if rating == highest {
                        best.push(index);
                    }
                }
            },
        );
        best
    }
}

impl<G: Game> Strategy<G> for Rater {
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        pick_among(self.best_of(decision), decision.count, stream)
    }

    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
        Some(self.best_of(decision))
    }
}

#[cold]
fn fail_unrated(strategy: &str) -> ! {
    let message = format!(
        "the title names the strategy `{strategy}`, but `rate` gives no rating for it; rate every move"
    );
    fail(Error::new(ErrorKind::GameFailed, message))
}
