//! A board, checked and turned into a table of where each roll leads.

use itertools::iproduct;

use super::{FINISH, JUMPS, SIDES, SQUARES};
use crate::Error;
use crate::options::Options;

/// Sorted, as the option's default is, so that the two compare equal.
#[rustfmt::skip]
pub(super) const CLASSIC_JUMPS: &[[u32; 2]] = &[
    [1, 38], [4, 14], [9, 31], [16, 6], [21, 42], [28, 84], [36, 44], [47, 26], [49, 11], [51, 67],
    [56, 53], [62, 19], [64, 60], [71, 91], [80, 100], [87, 24], [93, 73], [95, 75], [98, 78],
];

/// What a roll past the last square does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Exact,
    Bounce,
    Any,
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) last: u16,
    pub(super) sides: u32,
    finish: Finish,
    pub(super) jumps: Vec<[u32; 2]>,
    /// For each square before the last, from 0, the square on which each face leaves a counter.
    rests: Vec<u16>,
}

impl Board {
    pub(super) fn new(options: &Options) -> Result<Self, Error> {
        let (last, sides) = (options.get(&SQUARES), options.get(&SIDES));
        let finish = options.get(&FINISH);
        let jumps = options.get(&JUMPS).to_vec();
        let ends = jump_ends(last, &jumps)?;
        if finish == Finish::Bounce && last < sides {
            let message = format!(
                "a roll of {sides} could bounce a counter off a board that ends at square {last}; \
                 give `squares` of at least {sides}, fewer `sides` or another `finish`"
            );
            return Err(Error::new(message).at(&SQUARES));
        }
        let mut board = Self { last: last as u16, sides, finish, jumps, rests: Vec::new() };
        let rest =
            |(square, face)| board.landing(square, face).map_or(square, |at| ends[usize::from(at)]);
        board.rests = iproduct!(0..board.last, 1..=sides).map(rest).collect();
        Ok(board)
    }

    pub(super) fn without_jump(&self, from: u32) -> Self {
        let mut board = self.clone();
        board.jumps.retain(|jump| jump[0] != from);
        for (rest, (square, face)) in
            board.rests.iter_mut().zip(iproduct!(0..self.last, 1..=self.sides))
        {
            if self.landing(square, face) == Some(from as u16) {
                *rest = from as u16;
            }
        }
        board
    }

    /// Where `face` takes a counter on `square`, before any jump, unless it stays put.
    #[inline(always)]
    pub(super) fn landing(&self, square: u16, face: u32) -> Option<u16> {
        match (square + face as u16, self.finish) {
            (reach, _) if reach <= self.last => Some(reach),
            (_, Finish::Exact) => None,
            (reach, Finish::Bounce) => Some(2 * self.last - reach),
            (_, Finish::Any) => Some(self.last),
        }
    }

    /// Where a counter on `square`, which is not the last, comes to rest after a roll of `face`.
    #[inline(always)]
    pub(super) fn after(&self, square: u16, face: u32) -> u16 {
        self.rests[(u32::from(square) * self.sides + face - 1) as usize]
    }

    /// The highest square on which a counter that starts on `start` can come to rest.
    pub(super) fn furthest_from(&self, start: u16) -> u16 {
        let mut seen = vec![false; usize::from(self.last)];
        let (mut unexplored, mut furthest) = (vec![start], start);
        while let Some(square) = unexplored.pop() {
            for rest in (1..=self.sides).map(|face| self.after(square, face)) {
                if rest == self.last {
                    return rest;
                }
                if !std::mem::replace(&mut seen[usize::from(rest)], true) {
                    furthest = furthest.max(rest);
                    unexplored.push(rest);
                }
            }
        }
        furthest
    }
}

/// For each square from 0 to `last`, the other end of its jump, or the square itself.
fn jump_ends(last: u32, jumps: &[[u32; 2]]) -> Result<Vec<u16>, Error> {
    let mut ends: Vec<u16> = (0..=last as u16).collect();
    for (item, &[from, to]) in jumps.iter().enumerate() {
        let fault = if from.max(to) > last && jumps == CLASSIC_JUMPS {
            let message = format!(
                "the classic board's jumps do not fit on a board that ends at square {last}; \
                 give `jumps` too, or jumps=none"
            );
            return Err(Error::new(message).at(&SQUARES));
        } else if from.max(to) > last {
            format!("is off the board, which ends at square {last}; move it, or raise `squares`")
        } else if from.min(to) == 0 {
            "is off the board, which begins at square 1; move it".to_owned()
        } else if from == last {
            "leaves the last square, where the game is won; move it, or raise `squares`".to_owned()
        } else if from == to {
            "leads nowhere; change one end, or leave it out".to_owned()
        } else if u32::from(ends[from as usize]) != from {
            format!(
                "is the second from square {from}, after {from}-{}; keep one",
                ends[from as usize]
            )
        } else {
            ends[from as usize] = to as u16;
            continue;
        };
        return Err(Error::new(format!("the jump {from}-{to} {fault}")).at_item(&JUMPS, item));
    }
    Ok(ends)
}
