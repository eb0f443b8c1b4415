//! Large games, played at random by their title's kernel.

mod columns;
mod dealer;

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::kernel::{Kernel, KernelHost};
use ludometer_rules::{Cpu, Ending, Game};

use self::dealer::Dealer;
use super::{Lanes, Terms, Wanted};
use crate::play::start::GameAtStart;
use crate::{Row, Rows, Tallies};

/// The lanes of the game's own kernel, if it has one.
pub(crate) fn kernel_of<G: Game>(root: &Arc<GameAtStart<G>>) -> Option<Arc<dyn Lanes>> {
    root.game.offer_kernel(Host(Arc::clone(root)))
}

struct Host<G: Game>(Arc<GameAtStart<G>>);

impl<G: Game> KernelHost<G::State> for Host<G> {
    type Output = Arc<dyn Lanes>;

    fn take<K: Kernel<SEATS, State = G::State>, const SEATS: usize>(
        self,
        kernel: K,
    ) -> Arc<dyn Lanes> {
        Arc::new(Hosted::<G, K, SEATS> { root: self.0, kernel })
    }
}

struct Hosted<G: Game, K, const SEATS: usize> {
    root: Arc<GameAtStart<G>>,
    kernel: K,
}

impl<G: Game, K: Kernel<SEATS, State = G::State>, const SEATS: usize> Lanes
    for Hosted<G, K, SEATS>
{
    fn pays_on(&self, cpu: Cpu) -> Option<bool> {
        Some(self.kernel.pays_on(cpu))
    }

    fn gives(&self, wanted: Wanted) -> bool {
        wanted == Wanted::Rows
    }

    fn play(
        &self,
        games: Range<u64>,
        terms: Terms,
        rows: &mut Rows,
        _: Option<&mut Tallies>,
        cpu: Cpu,
    ) {
        // Games end in any order, so no row is given until all are known.
        let mut played =
            vec![Row::new(Ending::UNFINISHED, 0, 0); (games.end - games.start) as usize];
        Dealer::new(&self.root, &self.kernel, games.start, terms, &mut played, cpu).run();
        rows.extend(played);
    }
}
