//! Letting nodes share edges. In a race, a roll from one square leads to nearly the same places as
//! a roll from the next, so the edges shrink several times over, and stay in a faster cache.

use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::link::Link;

/// An edge, and the number of its effect on the tallies.
pub(super) type Edge = (Link, u32);

/// The same graph in fewer edges. The first `kept` belong to no node, and stay where they are.
pub(super) fn overlapped(edges: &[Edge], kept: usize) -> Vec<Edge> {
    let mut lengths = vec![0; edges.len()];
    for &(link, _) in edges.iter().filter(|(link, _)| !link.is_end()) {
        lengths[link.first() as usize] = link.edges();
    }
    let nodes = lengths.iter().enumerate().filter(|&(_, &length)| length > 0);
    let nodes: Vec<Range<usize>> = nodes.map(|(first, length)| first..first + length).collect();
    let runs: Vec<&[Edge]> = nodes.iter().map(|node| &edges[node.clone()]).collect();
    let (followers, is_follower) = followers(&runs);

    let (mut shared, mut moved) = (edges[..kept].to_vec(), vec![None; edges.len()]);
    // A chain begins at a run that follows no other. Any runs that are then left form rings.
    for head in (0..runs.len()).filter(|&run| !is_follower[run]).chain(0..runs.len()) {
        let mut next = Some((head, 0));
        while let Some((run, overlap)) = next.filter(|it| moved[nodes[it.0].start].is_none()) {
            moved[nodes[run].start] = Some(shared.len() - overlap);
            shared.extend(&runs[run][overlap..]);
            next = followers[run];
        }
    }
    for (link, _) in shared.iter_mut().filter(|(link, _)| !link.is_end()) {
        *link = moved[link.first() as usize].map_or(*link, |first| link.moved_to(first));
    }
    shared
}

/// For each run: another that begins as this one ends and by how many edges they overlap, and
/// whether it is such a follower itself.
fn followers(runs: &[&[Edge]]) -> (Vec<Option<(usize, usize)>>, Vec<bool>) {
    let heads = runs.iter().enumerate().filter_map(|(run, edges)| Some((edges.get(..2)?, run)));
    let by_head: hashbrown::HashMap<_, _, FxBuildHasher> = heads.collect();
    let mut is_follower = vec![false; runs.len()];
    let followers = runs.iter().map(|edges| {
        let (run, overlap) = (1..edges.len()).map(|skip| &edges[skip..]).find_map(|tail| {
            let &run = by_head.get(tail.get(..2)?)?;
            (!is_follower[run] && runs[run].starts_with(tail)).then_some((run, tail.len()))
        })?;
        is_follower[run] = true;
        Some((run, overlap))
    });
    (followers.collect(), is_follower)
}
