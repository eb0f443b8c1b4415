//! `expert`: a search sifts the moves, and playouts decide among those that it leaves.

mod deepening;
mod method;
mod node;
mod repetition;
mod score;
mod search;
mod transposition;

use ludometer_rules::Game;

use self::deepening::Deepening;
use self::method::Method;
use super::guesses::Guesses;
use super::sampler::Sampler;
use super::single::SingleSieve;
use super::strategy::{Sieve, Strategy};
use super::survey::Survey;
use crate::play::playout::Decision;
use crate::play::streams::Stream;

pub(super) struct Expert<'a, G: Game> {
    method: Method,
    /// A game with secrets has none, since it would see them.
    sieve: Option<Box<dyn Sieve<G> + 'a>>,
    sampler: Sampler<'a, G>,
    /// The indices of the moves that are still in question.
    left: Vec<u32>,
}

impl<'a, G: Game> Expert<'a, G> {
    pub(super) fn new(game: &'a G, nodes: u32, survey: Survey) -> Self {
        let method = Method::new(game, nodes, &survey);
        let sieve: Option<Box<dyn Sieve<G>>> = match game.sides().is_single() {
            _ if game.has_secrets() => None,
            true => Some(Box::new(SingleSieve::new(game, method.search_nodes))),
            false => Some(Box::new(Deepening::new(game, method.search_nodes, method.solves))),
        };
        Self { method, sieve, sampler: Sampler::new(game, survey, method.style), left: Vec::new() }
    }
}

impl<G: Game> Strategy<G> for Expert<'_, G> {
    fn begin_game(&mut self) {
        self.sieve.iter_mut().for_each(|sieve| sieve.begin_game());
        self.sampler.begin_game();
    }

    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        let Self { method, sieve, sampler, left } = self;
        left.clear();
        match sieve {
            Some(sieve) => sieve.sift(decision, method.trusts_search, stream, left),
            None => left.extend(0..decision.count),
        }
        match left[..] {
            [only] => only,
            _ => sampler.best_of(&Guesses::new(decision), left, method.steps, stream),
        }
    }
}
