//! A strategy that a title in Rust names: the move that [`Game::rate`] rates highest.

use std::sync::Arc;

use ludometer_rules::Game;

use super::strategy::Strategy;
use crate::play::guard::fail;
use crate::play::playout::Decision;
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
}

impl<G: Game> Strategy<G> for Rater {
    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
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
        Some(best)
    }
}

#[cold]
fn fail_unrated(strategy: &str) -> ! {
    let message = format!(
        "the title names the strategy `{strategy}`, but `rate` gives no rating for it; rate every move"
    );
    fail(Error::new(ErrorKind::GameFailed, message))
}
