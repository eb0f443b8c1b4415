//! All that the options set out: the board, its special squares and the starts, checked together.

use itertools::Itertools;

use super::board::{Board, Finish, stuck_squares};
use super::effects::Effects;
use super::{AGAIN, HEAD_START, JUMPS, PLAYERS, STARTS};
use crate::options::Options;
use crate::text::a_few;
use crate::{Error, Seat, bail, ensure};

#[derive(Clone)]
pub(super) struct RaceSetup {
    pub(super) board: Board,
    pub(super) effects: Effects,
    /// One for each seat.
    pub(super) starts: Vec<u16>,
}

impl RaceSetup {
    pub(super) fn new(options: &Options) -> Result<Self, Error> {
        let board = Board::new(options)?;
        let (effects, starts) = (Effects::new(options, &board)?, starts(options, board.last)?);
        let stuck = stuck_squares(&board, &starts);
        if let Some((seat, &start)) = (1..).zip(&starts).find(|(_, start)| stuck.contains(start)) {
            let (furthest, last) =
                (stuck_squares(&board, &[start]).pop().unwrap_or(start), board.last);
            let remedy = if is_too_near(&board, furthest) {
                "give fewer `dice`, or another `finish`"
            } else {
                "take away a snake just after that square, or give the die more `sides`"
            };
            bail!(
                at = JUMPS,
                "the board cannot be won: seat {seat} never gets beyond square {furthest} of \
                     {last}; {remedy}"
            );
        }
        let endless = effects.endless_squares(&board, &starts);
        ensure!(
            endless.is_empty(),
            at = AGAIN,
            "a turn would never end on {}, where every roll earns another; take a square out \
                 of `again`, or move a snake",
            named(&endless)
        );
        Ok(Self { board, effects, starts })
    }

    /// The setup of `seat` without its rivals.
    pub(super) fn alone(&self, seat: Seat) -> Self {
        Self { starts: vec![self.starts[seat.index()]], ..self.clone() }
    }

    /// The jump may have been the one way out of a run of extra rolls, which must then end otherwise.
    pub(super) fn without_jump(&self, from: u32) -> Self {
        let (board, starts) = (self.board.without_jump(from), self.starts.clone());
        Self { effects: self.effects.ending_on(&board, &starts), board, starts }
    }

    /// Whether each roll is a whole throw, and only the die decides who rolls next.
    pub(super) fn is_plain(&self) -> bool {
        self.board.dice == 1 && self.effects.squares().next().is_none()
    }

    /// What is likely to be a mistake, though the game can be played.
    pub(super) fn warnings(&self) -> Vec<String> {
        let Self { board, effects, starts } = self;
        let mut warnings = Vec::new();
        let stuck = stuck_squares(board, starts);
        if !stuck.is_empty() {
            let remedy = if stuck.iter().all(|&square| is_too_near(board, square)) {
                "give finish=bounce or finish=any, or put a snake there"
            } else {
                "take away a snake that leads there, or one just ahead"
            };
            warnings.push(format!(
                "a counter can be stuck for good on {}, and a game in which all are stuck never \
                 ends; {remedy}",
                named(&stuck)
            ));
        }
        let is_left_at_once = |&square: &u16| {
            board.rest(square) != square && board.jumps.iter().all(|jump| jump[1] != square.into())
        };
        let idle =
            effects.squares().map(|(square, _)| square).filter(is_left_at_once).collect_vec();
        if !idle.is_empty() {
            warnings.push(format!(
                "`miss` and `again` do nothing on {}, where a jump takes every counter away; name \
                 the jump's other end",
                named(&idle)
            ));
        }
        warnings
    }
}

/// Whether even the lowest throw is too much for a counter on `square`.
fn is_too_near(board: &Board, square: u16) -> bool {
    board.finish == Finish::Exact && u32::from(board.last - square) < board.dice
}

/// `square 9`, or `squares 7, 8, 9`.
fn named(squares: &[u16]) -> String {
    format!("square{} {}", if squares.len() == 1 { "" } else { "s" }, a_few(squares))
}

fn starts(options: &Options, last: u16) -> Result<Vec<u16>, Error> {
    let (players, head_start) = (options.get(&PLAYERS), options.get(&HEAD_START));
    let (listed, last) = (options.get(&STARTS), u32::from(last));
    let too_far = |seat, square| {
        format!("seat {seat} would start on square {square}, and the game is won on square {last}")
    };
    if listed.is_empty() {
        let foremost = (players - 1) * head_start;
        if foremost >= last {
            let (cause, most) = (too_far(players, foremost), (last - 1) / (players - 1));
            bail!(at = HEAD_START, "{cause}; give `head_start` of at most {most}");
        }
        return Ok((0..players).map(|seat| (seat * head_start) as u16).collect());
    }
    ensure!(
        head_start == 0,
        at = STARTS,
        "`starts` and `head_start` both say where the seats start; give \
                       starts=none, or head_start=0"
    );
    let Some(starts) = listed.get(..players as usize) else {
        bail!(
            at = STARTS,
            "`starts` has a square for {} of the {players} players; give one for each",
            listed.len()
        );
    };
    if let Some(item) = starts.iter().position(|&start| start >= last) {
        let message = format!("{}; lower it in `starts`", too_far(item as u32 + 1, starts[item]));
        return Err(Error::new(message).at_item(&STARTS, item));
    }
    Ok(starts.iter().map(|&start| start as u16).collect())
}
