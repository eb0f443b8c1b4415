//! Counting sequences of turns, the usual proof that a move generator is right.

use crate::{Cpu, Game, Next, Turn};

/// The most decisions in one sequence, each of which takes a frame of the stack.
pub const MAX_PERFT_DECISIONS: u32 = 2000;

/// How many sequences of 1, 2, … `depth` whole turns lead from `state`, in a game without dice.
///
/// `None` if one has more than [`MAX_PERFT_DECISIONS`], as when a turn can go on for ever.
pub fn perft<G: Game>(game: &G, state: &G::State, depth: usize, cpu: Cpu) -> Option<Vec<u64>> {
    let mut nodes = vec![0; depth];
    if depth > 0 {
        descend(game, state, &mut nodes, &mut Vec::new(), MAX_PERFT_DECISIONS, cpu)?;
    }
    Some(nodes)
}

/// Adds the sequences from `state` to `nodes`, whose first entry is the turn in progress.
fn descend<G: Game>(
    game: &G,
    state: &G::State,
    nodes: &mut [u64],
    spare: &mut Vec<G::Moves>,
    decisions_left: u32,
    cpu: Cpu,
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
                let mut child = state.clone();
                match game.play(&mut child, game.nth(state, &moves, index, cpu)) {
                    Turn::Continues => descend(game, &child, nodes, spare, left, cpu)?,
                    Turn::Ends => {
                        nodes[0] += 1;
                        if nodes.len() > 1 {
                            descend(game, &child, &mut nodes[1..], spare, left, cpu)?;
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
