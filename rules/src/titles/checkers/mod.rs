//! Checkers and its national kin, on boards of 6, 8 and 10 squares a side.

mod assess;
mod board;
mod captures;
mod evaluate;
mod fen;
mod game;
mod kernel;
mod landings;
mod moves;
mod notation;
#[cfg(test)]
mod tests;
mod weights;

use self::board::Colour;
use self::captures::{Capture, Crowning};
use self::game::Checkers;
use super::quiet::QuietLimit;
use crate::options::{Count, Flag, Key, Keyword, Options};
use crate::{Error, Host, Spec, Title, ensure};

const SIZE: Key<Count> = Key::count("size", 8, 6..=10, "Squares along a side: 6, 8 or 10");
const ROWS: Key<Count> =
    Key::count("rows", 3, 1..=4, "Rows of men for each player, fewer than half of `size`");
const BACK_CAPTURE: Key<Flag> = Key::flag("back_capture", false, "Men also capture backwards");
const FLYING_KINGS: Key<Flag> =
    Key::flag("flying_kings", false, "Kings move and capture at any distance");
const CAPTURE: Key<Keyword<Capture>> = Key::keyword(
    "capture",
    Capture::Free,
    &[
        ("free", Capture::Free),
        ("king-first", Capture::KingFirst),
        ("most", Capture::Most),
        ("optional", Capture::Optional),
    ],
    "Which captures a player may choose, and whether one must be made",
);
const CROWNING: Key<Keyword<Crowning>> = Key::keyword(
    "crowning",
    Crowning::Stop,
    &[("stop", Crowning::Stop), ("continue", Crowning::Continue), ("pass", Crowning::Pass)],
    "What a man does on reaching the far row during a capture",
);
const QUIET_LIMIT: Key<Count> =
    QuietLimit::key(80, "Turns in a row with no capture and no man's move that draw; 0 for never");
const FIRST: Key<Keyword<Colour>> = Key::keyword(
    "first",
    Colour::Black,
    &[("black", Colour::Black), ("white", Colour::White)],
    "The colour that moves first, which changes only the notation",
);

const LONG_JUMP: &str = "flying_kings=true,capture=king-first,first=white";

pub(super) struct CheckersTitle;

impl Title for CheckersTitle {
    fn spec() -> Spec {
        Spec::new("checkers", "Jump and capture on the dark squares")
            .alias("draughts")
            .alias("chequers")
            .rule(
                "Two players fill the dark squares of their nearest `rows` rows with men. Each has \
                 a dark corner at the near left.",
            )
            .rule(
                "A man steps diagonally forward to an empty square. It captures a neighbouring \
                 enemy by jumping to the empty square just beyond: forwards, and with \
                 `back_capture` backwards too.",
            )
            .rule(
                "A man whose move ends on the far row becomes a king, which steps and captures in \
                 all four directions.",
            )
            .rule(
                "With `flying_kings`, a king slides over any number of empty squares. It captures \
                 a lone enemy at any distance and lands on any of the empty squares that follow, \
                 but must pick one from which it can capture again if there is one.",
            )
            .rule(
                "A piece that has captured goes on capturing for as long as it can. Its victims \
                 stay on the board until the move is over, where they are in the way and cannot be \
                 jumped twice. The square that it left counts as empty.",
            )
            .rule(
                "A player who can capture must: with any piece and by any route (`capture=free`), \
                 with a king if a king can (`king-first`), or so as to take as many pieces as \
                 possible (`most`). With `optional` the player may step instead, but may not break \
                 off a capture.",
            )
            .rule(
                "A man that reaches the far row by a jump is crowned and stops (`crowning=stop`), \
                 is crowned and captures on as a king (`continue`), or captures on as a man if it \
                 can, and is crowned only if it ends there (`pass`).",
            )
            .rule(
                "A whole capture is one move. Routes that share their start, their end and their \
                 victims are the same move, unless only one of them crowns the man.",
            )
            .rule("A player who has no move at the start of a turn loses.")
            .assuming(
                "The game is drawn after `quiet_limit` turns in a row with no capture and no man's \
                 move, unless the player to move has then lost.",
            )
            .assuming(
                "Repeating a position does not draw, and the presets leave out the federations' \
                 rules for drawn endgames.",
            )
            .notation(
                "The dark squares are numbered from 1 in reading order, as in PDN, with Black at \
                 the top. `11-15` is a step, and `9x18x27` a capture with every landing. Where \
                 several routes make one move, any is read and the one with the lowest numbers is \
                 printed; `9x27` will do if it fits only one move. Squares may also be given as \
                 `c3`, with `a1` at White's near left, and moves as `c3d4` or `cd4`. `--after` \
                 takes a whole game in PDN, with its tags and comments. A position is a PDN FEN, such as \
                 `W:W18,K27:B1-4,14`: the side to move, which becomes seat 1, then each side's \
                 squares, with `K` before a king's.",
            )
            .option(&SIZE)
            .option(&ROWS)
            .option(&BACK_CAPTURE)
            .option(&FLYING_KINGS)
            .option(&CAPTURE)
            .option(&CROWNING)
            .option(&QUIET_LIMIT)
            .option(&FIRST)
            .preset("english", "", "English draughts, or American checkers: the defaults")
            .preset("long-jump", LONG_JUMP, "Flying kings, which must capture before men do")
            .preset("czech", LONG_JUMP, "Czech draughts: the same as `long-jump`")
            .preset(
                "russian",
                "flying_kings=true,back_capture=true,crowning=continue,first=white",
                "Russian draughts: a man crowned during a capture goes on as a king",
            )
            .preset(
                "pool",
                "flying_kings=true,back_capture=true,crowning=pass",
                "American pool checkers: flying kings, and men that capture backwards",
            )
            .preset(
                "brazilian",
                "flying_kings=true,back_capture=true,crowning=pass,capture=most,first=white",
                "Brazilian draughts: the international rules on the 8×8 board",
            )
            .preset(
                "international",
                "flying_kings=true,back_capture=true,crowning=pass,capture=most,first=white,\
                 size=10,rows=4",
                "International draughts: 10×10, and the largest capture is compulsory",
            )
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        check_board(options.get(&SIZE), options.get(&ROWS))?;
        Ok(if options.get(&FLYING_KINGS) {
            host.take(Checkers::<true>::new(options))
        } else {
            host.take(Checkers::<false>::new(options))
        })
    }
}

fn check_board(size: u32, rows: u32) -> Result<(), Error> {
    ensure!(size.is_multiple_of(2), at = SIZE, "size={size} is odd; give 6, 8 or 10");
    let most = size / 2 - 1;
    ensure!(
        rows <= most,
        at = ROWS,
        "rows={rows} leaves no room between the sides on a board of size={size}; \
             set rows={most} or fewer, or a larger size"
    );
    Ok(())
}
