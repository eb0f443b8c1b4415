//! A board with its dice, checked, and where each throw leads on it.

use std::mem::replace;
use std::ops::RangeInclusive;

use super::{DICE, FINISH, JUMPS, SIDES, SIX_AGAIN, SQUARES};
use crate::options::Options;
use crate::{Error, Layout, Seat, bail};

/// Sorted, as the option's default is, so that the two compare equal.
#[rustfmt::skip]
pub(super) const CLASSIC_JUMPS: &[[u32; 2]] = &[
    [1, 38], [4, 14], [9, 31], [16, 6], [21, 42], [28, 84], [36, 44], [47, 26], [49, 11], [51, 67],
    [56, 53], [62, 19], [64, 60], [71, 91], [80, 100], [87, 24], [93, 73], [95, 75], [98, 78],
];

/// What a throw past the last square does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Exact,
    Bounce,
    Any,
}

/// A throw is the sum of the dice.
#[derive(Clone)]
pub(super) struct Board {
    pub(super) last: u16,
    pub(super) dice: u32,
    pub(super) sides: u32,
    pub(super) finish: Finish,
    pub(super) six_again: bool,
    pub(super) jumps: Vec<[u32; 2]>,
    /// For each square from 0, the other end of its jump, or the square itself.
    ends: Vec<u16>,
}

impl Board {
    pub(super) fn new(options: &Options) -> Result<Self, Error> {
        let (last, dice, sides) = (options.get(&SQUARES), options.get(&DICE), options.get(&SIDES));
        let (finish, six_again) = (options.get(&FINISH), options.get(&SIX_AGAIN));
        let jumps = options.get(&JUMPS);
        let ends = jump_ends(last, &jumps)?;
        let highest = dice * sides;
        if finish == Finish::Bounce && last < highest {
            bail!(
                at = SQUARES,
                "a roll of {highest} could bounce a counter off a board that ends at square {last}; \
                 give `squares` of at least {highest}, fewer `sides` or another `finish`"
            );
        }
        if six_again && dice > 1 {
            bail!(
                at = SIX_AGAIN,
                "`six_again` needs one die, since {dice} dice have no one top face; give dice=1, \
                 or six_again=false"
            );
        }
        Ok(Self { last: last as u16, dice, sides, finish, six_again, jumps, ends })
    }

    pub(super) fn without_jump(&self, from: u32) -> Self {
        let mut board = self.clone();
        board.jumps.retain(|jump| jump[0] != from);
        board.ends[from as usize] = from as u16;
        board
    }

    pub(super) fn throws(&self) -> RangeInclusive<u32> {
        self.dice..=self.dice * self.sides
    }

    /// Whether `throw` earns another roll wherever it leads.
    #[inline(always)]
    pub(super) fn is_lucky(&self, throw: u32) -> bool {
        self.six_again && throw == self.sides
    }

    /// Where `throw` takes a counter on `square`, before any jump, unless it stays put.
    #[inline(always)]
    pub(super) fn landing(&self, square: u16, throw: u32) -> Option<u16> {
        match (square + throw as u16, self.finish) {
            (reach, _) if reach <= self.last => Some(reach),
            (_, Finish::Exact) => None,
            (reach, Finish::Bounce) => Some(2 * self.last - reach),
            (_, Finish::Any) => Some(self.last),
        }
    }

    /// Where a counter that lands on `landing` comes to rest.
    #[inline(always)]
    pub(super) fn rest(&self, landing: u16) -> u16 {
        self.ends[usize::from(landing)]
    }

    /// Where a counter on `square`, which is not the last, is after `throw`.
    #[inline(always)]
    pub(super) fn after(&self, square: u16, throw: u32) -> u16 {
        self.landing(square, throw).map_or(square, |landing| self.rest(landing))
    }

    /// That in words, as `0 → 6, ladder to 12`.
    pub(super) fn describe(&self, from: u16, throw: u32) -> String {
        let rest = self.after(from, throw);
        match self.landing(from, throw) {
            None => format!("stays on {from}"),
            Some(landing) if rest > landing => format!("{from} → {landing}, ladder to {rest}"),
            Some(landing) if rest < landing => format!("{from} → {landing}, snake to {rest}"),
            Some(landing) => format!("{from} → {landing}"),
        }
    }

    /// A picture's line for the counter of `seat` on `square`.
    pub(super) fn show(&self, seat: Seat, square: u16) -> String {
        format!("seat {seat}: square {square} of {}", self.last)
    }

    pub(super) fn layout(&self) -> Layout {
        let layout = Layout::default().point(0, 0.0, -1.0).track(1..=self.last.into());
        self.jumps.iter().fold(layout, |layout, &[from, to]| layout.jump(from, to))
    }
}

fn jump_ends(last: u32, jumps: &[[u32; 2]]) -> Result<Vec<u16>, Error> {
    let mut ends: Vec<u16> = (0..=last as u16).collect();
    for (item, &[from, to]) in jumps.iter().enumerate() {
        let fault = if from.max(to) > last && jumps == CLASSIC_JUMPS {
            bail!(
                at = SQUARES,
                "the classic board's jumps do not fit on a board that ends at square {last}; \
                 give `jumps` too, or jumps=none"
            );
        } else if from.max(to) > last {
            format!("is off the board, which ends at square {last}; move it, or raise `squares`")
        } else if from == 0 {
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

/// The [`dead_ends`] from which no counter can win.
pub(super) fn stuck_squares(board: &Board, starts: &[u16]) -> Vec<u16> {
    dead_ends(board, starts, |square, throw| board.after(square, throw) == board.last)
}

/// The squares, in order, that a counter can reach from `starts` and from which no run of throws
/// comes to one that `is_way_out`. That is asked of a square and a throw from it.
pub(super) fn dead_ends(
    board: &Board,
    starts: &[u16],
    is_way_out: impl Fn(u16, u32) -> bool,
) -> Vec<u16> {
    let size = usize::from(board.last) + 1;
    // A square that has been reached is dead until a way out is found.
    let (mut is_dead, mut sources) = (vec![false; size], vec![Vec::new(); size]);
    let (mut unexplored, mut alive) = (starts.to_vec(), Vec::new());
    while let Some(square) = unexplored.pop() {
        if square == board.last || replace(&mut is_dead[usize::from(square)], true) {
            continue;
        }
        for rest in board.throws().map(|throw| board.after(square, throw)) {
            sources[usize::from(rest)].push(square);
            unexplored.extend((!is_dead[usize::from(rest)]).then_some(rest));
        }
        alive.extend(board.throws().any(|throw| is_way_out(square, throw)).then_some(square));
    }
    while let Some(square) = alive.pop() {
        if replace(&mut is_dead[usize::from(square)], false) {
            alive.append(&mut sources[usize::from(square)]);
        }
    }
    (0..board.last).filter(|&square| is_dead[usize::from(square)]).collect()
}
