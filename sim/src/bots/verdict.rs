//! What the end of a game is to one of several sides.

use ludometer_rules::{Game, Outcome, Seat};

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// It has the whole point.
    Won,
    /// It has none, though others may have drawn.
    Lost,
    /// It is one of so many sides that share the point.
    Shared(usize),
}

impl Verdict {
    /// For the side of `seat`, in a `state` that has this `outcome`.
    #[inline(always)]
    pub(super) fn of<G: Game>(game: &G, state: &G::State, outcome: Outcome, seat: Seat) -> Self {
        let (sides, winners) = (game.sides(), game.ending(state, outcome).winners());
        match winners {
            _ if winners == sides.of(seat) => Self::Won,
            _ if winners.contains(seat) => Self::Shared(sides.count_among(winners)),
            _ => Self::Lost,
        }
    }
}

/// Whether a limit on the game's length has drawn it in `state`. That only cuts play short, so it
/// counts as even however many sides there are.
#[inline(always)]
pub(super) fn is_out_of_time<G: Game>(game: &G, state: &G::State, sharers: usize) -> bool {
    sharers == game.sides().count() && matches!(game.draw_clock(state), Some((_, 0)))
}

/// The worth of a point that so many `sharers` have, from `-win` for none to `win` for all of it.
#[inline(always)]
pub(super) fn share_of(win: i64, sharers: usize, sides: usize) -> i64 {
    // A half comes to 0, and must still beat an even game between more sides than two.
    win * (2 - sharers as i64) / sharers as i64 + i64::from(sharers < sides)
}
