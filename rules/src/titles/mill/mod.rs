//! Nine men's morris.

mod assess;
mod board;
mod game;
mod kernel;
mod notation;
#[cfg(test)]
mod tests;

pub(super) use self::game::Mill;
use super::quiet::QuietLimit;
use crate::options::{Count, Flag, Key, Options};
use crate::{Error, Host, Spec, Title};

const MEN: Key<Count> = Key::count("men", 9, 3..=11, "Men for each player");
const FLYING: Key<Flag> =
    Key::flag("flying", true, "A player who is down to three men moves to any empty point");
const PROTECT_MILLS: Key<Flag> =
    Key::flag("protect_mills", false, "Men in mills are removed only when there are no others");
const QUIET_LIMIT: Key<Count> =
    QuietLimit::key(100, "Turns in a row with no placement and no removal that draw; 0 for never");

impl Title for Mill {
    fn spec() -> Spec {
        Spec::new("mill", "Nine men's morris: make lines of three to remove enemy men")
            .alias("nine-mens-morris")
            .alias("morris")
            .alias("mills")
            .alias("merels")
            .alias("muehle")
            .alias("mühle")
            .rule(
                "The board is three squares, one inside another, with the middles of their sides \
                 joined. That makes 24 points and 16 lines of three.",
            )
            .rule(
                "Two players take turns to place their `men` on empty points. Once all are placed, \
                 a turn slides one man along a line to the next point, which must be empty.",
            )
            .rule(
                "With `flying`, a player who has none left to place and only three on the board \
                 may move a man to any empty point.",
            )
            .rule(
                "Three of one player's men in a line are a mill. Whoever completes one, even one \
                 just opened, removes an enemy man as a second decision in the same turn. Two mills \
                 at once still remove only one.",
            )
            .rule(
                "With `protect_mills`, a man that stands in a mill is safe while its side has a \
                 man on the board that does not.",
            )
            .rule(
                "A player loses on having fewer than three men, counting those not yet placed, or \
                 on having no move at the start of a turn.",
            )
            .assuming(
                "The game is drawn after `quiet_limit` turns in a row with no placement and no \
                 removal, unless the player to move has then lost. Repeating a position does not \
                 draw.",
            )
            .assuming(
                "The default joins two printed versions of the game: flying and the way to win \
                 come from one, and sliding from the other.",
            )
            .notation(
                "Points are `a1` to `g7`, a column and then a row from the bottom. `d2` places a \
                 man, `d2-d3` moves one and `xa7` removes one. A whole turn may be one word, as \
                 `d2-d3xa7`. `--after` passes over comments, variations and marks, as in PDN.",
            )
            .option(&MEN)
            .option(&FLYING)
            .option(&PROTECT_MILLS)
            .option(&QUIET_LIMIT)
            .preset("no-flying", "flying=false", "The second printed version: men only ever slide")
            .preset("tournament", "protect_mills=true", "As played in clubs: mills protect their men")
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self::new(options)))
    }
}
