//! Counting sequences of turns, the usual proof that a move generator is right.

use crate::{Cpu, Game, Next, Turn};

/// The most decisions in one sequence, each of which takes a frame of the stack.
pub const MAX_PERFT_DECISIONS: u32 = 2000;

/// How many sequences of 1, 2, … `depth` whole turns lead from `state`, in a game without dice.
///
/// `None` if one has more than [`MAX_PERFT_DECISIONS`], as when a turn can go on for ever. `report`
/// is told about what share of the work is done.
pub fn perft<G: Game>(
    game: &G,
    state: &G::State,
    depth: usize,
    cpu: Cpu,
    report: &dyn Fn(f64),
) -> Option<Vec<u64>> {
    let (mut nodes, whole) = (vec![0; depth], Share { start: 0.0, size: 1.0, report });
    if depth > 0 {
        descend(game, state, &mut nodes, &mut Vec::new(), MAX_PERFT_DECISIONS, cpu, Some(&whole))?;
    }
    Some(nodes)
}

/// A position's share of the work, were each of its parent's moves to take as long as any other.
struct Share<'r> {
    start: f64,
    size: f64,
    report: &'r dyn Fn(f64),
}

impl Share<'_> {
    /// Reports that the move at `index` of `count` is next, and gives its share unless it is tiny.
    #[cold]
    fn begin(&self, index: u32, count: u32) -> Option<Self> {
        let size = self.size / f64::from(count);
        let start = self.start + size * f64::from(index);
        (self.report)(start);
        (size > 1e-3).then_some(Self { start, size, ..*self })
    }
}

/// Adds the sequences from `state` to `nodes`, whose first entry is the turn in progress.
fn descend<G: Game>(
    game: &G,
    state: &G::State,
    nodes: &mut [u64],
    spare: &mut Vec<G::Moves>,
    decisions_left: u32,
    cpu: Cpu,
    share: Option<&Share<'_>>,
) -> Option<()> {
    let left = decisions_left.checked_sub(1)?;
    let mut moves = spare.pop().unwrap_or_default();
    cpu.run(
        #[inline(always)]
        |cpu| {
            let Next::Choose { count, .. } = game.next(state, &mut moves) else {
                return Some(());
            };
            for index in 0..count {
                let share = share.and_then(|share| share.begin(index, count));
                let (mut child, share) = (state.clone(), share.as_ref());
                match game.play(&mut child, game.nth(state, &moves, index, cpu)) {
                    Turn::Continues => descend(game, &child, nodes, spare, left, cpu, share)?,
                    Turn::Ends => {
                        nodes[0] += 1;
                        if nodes.len() > 1 {
                            descend(game, &child, &mut nodes[1..], spare, left, cpu, share)?;
                        }
                    }
                }
            }
            Some(())
        },
    )?;
    spare.push(moves);
    Some(())
}
