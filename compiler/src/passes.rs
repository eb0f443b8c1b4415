//! What is done to functions between lowering and the generation of code.

use rustc_hash::FxHashSet;

use crate::ir::{Arg, BlockId, Callee, Edge, End, Function, Op, Temp, Test};
use crate::value::Value;

/// Removes empty blocks, and all that nothing reads. A frame then keeps no dead variable, so
/// positions that differ only in those are equal.
pub(crate) fn simplify(function: &mut Function) {
    skip_empty_blocks(function);
    function.blocks.iter_mut().for_each(|block| drop_weaker_guards(&mut block.ops));
    let is_live = live_temps(function);
    let kept: Vec<Vec<bool>> = (function.blocks.iter())
        .map(|block| block.parameters.iter().map(|temp| is_live[temp.0 as usize]).collect())
        .collect();
    for (id, block) in function.blocks.iter_mut().enumerate() {
        block
            .ops
            .retain(|op| !op.is_pure() || op.result().is_some_and(|it| is_live[it.0 as usize]));
        block.parameters.retain(|temp| id == 0 || is_live[temp.0 as usize]);
        for edge in block.end.edges_mut() {
            let mut kept = kept[edge.block].iter();
            edge.arguments.retain(|_| kept.next() == Some(&true));
        }
    }
}

fn skip_empty_blocks(function: &mut Function) {
    for id in (0..function.blocks.len()).rev() {
        let mut end = std::mem::replace(&mut function.blocks[id].end, End::Leave(None));
        for edge in end.edges_mut() {
            let target = &function.blocks[edge.block];
            if let End::Jump(next) = &target.end
                && target.ops.is_empty()
                && target.parameters.is_empty()
            {
                *edge = next.clone();
            }
        }
        function.blocks[id].end = end;
    }
}

/// A slot need not be seen to be set if the next guard would not let it pass unset.
fn drop_weaker_guards(ops: &mut Vec<Op>) {
    let absent = Value::ABSENT.0 as u32;
    ops.dedup_by(|next, earlier| {
        let is_weaker = matches!((&*earlier, &*next), (
            &Op::Guard(Test::Bits { word, mask: u32::MAX, are }, false, _),
            &Op::Guard(Test::Bits { word: same, mask, are: wanted }, sense, _),
        ) if word == same && are == absent && (absent & mask == wanted) != sense);
        if is_weaker {
            std::mem::swap(earlier, next);
        }
        is_weaker
    });
}

fn live_temps(function: &Function) -> Vec<bool> {
    // What each temporary is made of, if it is made only for its value.
    let mut sources = vec![Vec::new(); function.temps];
    let mut needed = Vec::new();
    for block in &function.blocks {
        for op in &block.ops {
            match op.result().filter(|_| op.is_pure()) {
                Some(result) => op.visit(|temp| sources[result.0 as usize].push(temp)),
                None => op.visit(|temp| needed.push(temp)),
            }
        }
        block.end.visit(|temp| needed.push(temp));
        for edge in block.end.edges() {
            for (parameter, argument) in
                function.blocks[edge.block].parameters.iter().zip(&edge.arguments)
            {
                if let Arg::Temp(temp) = *argument {
                    sources[parameter.0 as usize].push(temp);
                }
            }
        }
    }
    let mut is_live = vec![false; function.temps];
    while let Some(Temp(temp)) = needed.pop() {
        if !std::mem::replace(&mut is_live[temp as usize], true) {
            needed.append(&mut sources[temp as usize]);
        }
    }
    is_live
}

/// For each function, whether it can reach a roll or a choice.
pub(crate) fn find_pausing(functions: &[Function]) -> Vec<bool> {
    let callees: Vec<Vec<Callee>> = functions.iter().map(|it| it.callees().collect()).collect();
    let mut pauses = vec![false; functions.len()];
    while let Some(found) = (0..functions.len())
        .find(|&id| !pauses[id] && callees[id].iter().any(|&callee| may_pause(callee, &pauses)))
    {
        pauses[found] = true;
    }
    pauses
}

/// For each function, whether it can call itself.
pub(crate) fn find_recursive(functions: &[Function]) -> Vec<bool> {
    let callees: Vec<Vec<_>> =
        functions.iter().map(|it| it.callees().filter_map(Callee::function).collect()).collect();
    let is_recursive = |id: usize| {
        let (mut is_reached, mut pending) = (vec![false; functions.len()], callees[id].clone());
        while let Some(callee) = pending.pop() {
            if !std::mem::replace(&mut is_reached[callee as usize], true) {
                pending.extend(&callees[callee as usize]);
            }
        }
        is_reached[id]
    };
    (0..functions.len()).map(is_recursive).collect()
}

pub(crate) fn may_pause(callee: Callee, pauses: &[bool]) -> bool {
    match callee {
        Callee::Helper(_) => false,
        Callee::Pause => true,
        Callee::Function(function) | Callee::Resume(function) => pauses[function as usize],
    }
}

/// Which blocks control can reach.
pub(crate) fn reachable(function: &Function) -> Vec<bool> {
    let (mut is_reached, mut pending) = (vec![false; function.blocks.len()], vec![0]);
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut is_reached[block], true) {
            pending.extend(function.blocks[block].end.edges().map(|edge| edge.block));
        }
    }
    is_reached
}

/// For each block, the number of loops that it is in. Only a loop leads back to an earlier block.
pub(crate) fn loop_depths(function: &Function) -> Vec<u32> {
    let predecessors = predecessors(function);
    let (mut depths, mut last_loop) = (vec![0; predecessors.len()], vec![None; predecessors.len()]);
    for (header, own) in predecessors.iter().enumerate() {
        let mut pending: Vec<BlockId> = own.iter().copied().filter(|&it| it >= header).collect();
        while let Some(block) = pending.pop() {
            if last_loop[block].replace(header) != Some(header) {
                depths[block] += 1;
                pending.extend(predecessors[block].iter().filter(|_| block != header));
            }
        }
    }
    depths
}

/// For each block, those that lead to it and that control can reach.
pub(crate) fn predecessors(function: &Function) -> Vec<Vec<BlockId>> {
    let mut predecessors = vec![Vec::new(); function.blocks.len()];
    for (id, _) in reachable(function).into_iter().enumerate().filter(|it| it.1) {
        function.blocks[id].end.edges().for_each(|edge| predecessors[edge.block].push(id));
    }
    predecessors
}

/// For each op that `suspends`, in order, the temporaries that are read after it but for its result.
pub(crate) fn live_across(function: &Function, suspends: impl Fn(&Op) -> bool) -> Vec<Vec<Temp>> {
    let is_reached = reachable(function);
    let blocks = || function.blocks.iter().enumerate().filter(|&(id, _)| is_reached[id]);
    let mut home: Vec<BlockId> = vec![0; function.temps];
    let (predecessors, mut uses) = (predecessors(function), Vec::new());
    for (id, block) in blocks() {
        let defined =
            block.parameters.iter().copied().chain(block.ops.iter().filter_map(Op::result));
        defined.for_each(|temp| home[temp.0 as usize] = id);
        block.ops.iter().for_each(|op| op.visit(|temp| uses.push((temp, id))));
        block.end.visit(|temp| uses.push((temp, id)));
        uses.extend(block.end.edges().flat_map(Edge::temps).map(|temp| (temp, id)));
    }
    // Walks back from each use to the definition.
    uses.retain(|&(temp, block)| home[temp.0 as usize] != block);
    uses.sort_unstable();
    let mut live_in: Vec<Vec<Temp>> = vec![Vec::new(); function.blocks.len()];
    let mut pending = Vec::new();
    for (temp, block) in uses {
        pending.push(block);
        while let Some(block) = pending.pop() {
            if home[temp.0 as usize] != block && live_in[block].last() != Some(&temp) {
                live_in[block].push(temp);
                pending.extend(&predecessors[block]);
            }
        }
    }
    let mut across = Vec::new();
    for (_, block) in blocks().filter(|(_, block)| block.ops.iter().any(&suspends)) {
        let mut live = FxHashSet::default();
        block
            .end
            .edges()
            .for_each(|edge| live.extend(edge.temps().chain(live_in[edge.block].clone())));
        block.end.visit(|temp| _ = live.insert(temp));
        let first = across.len();
        for op in block.ops.iter().rev() {
            op.result().iter().for_each(|result| _ = live.remove(result));
            if suspends(op) {
                let mut temps: Vec<Temp> = live.iter().copied().collect();
                temps.sort_unstable();
                across.insert(first, temps);
            }
            op.visit(|temp| _ = live.insert(temp));
        }
    }
    across
}
