//! Ludo: race four pawns round a cross-shaped track.

mod cross;
mod game;
#[cfg(test)]
mod model;
mod rules;
mod side;
mod size;
#[cfg(test)]
mod tests;
mod worth;

use game::Race;
use rules::{Classic, EntryRule, Finish, Printed, Rulebook, Rules};

use crate::options::{Count, Flag, Key, Keyword, Options};
use crate::{Error, Host, Spec, Title};

const PLAYERS: Key<Count> = Key::count("players", 4, 2..=4, "Number of players");
const PAWNS: Key<Count> = Key::count("pawns", 4, 1..=4, "Pawns for each player");
const ONE_AT_A_TIME: Key<Flag> =
    Key::flag("one_at_a_time", true, "A pawn must get home before the next leaves the yard");
const ENTRY: Key<Keyword<EntryRule>> = Key::keyword(
    "entry",
    EntryRule::Any,
    &[("any", EntryRule::Any), ("six", EntryRule::Six)],
    "The roll that lets a pawn leave the yard",
);
const CAPTURE: Key<Flag> =
    Key::flag("capture", false, "Landing on an enemy pawn sends it back to its yard");
const SIX_AGAIN: Key<Flag> = Key::flag("six_again", false, "A six earns another roll");
const FINISH: Key<Keyword<Finish>> = Key::keyword(
    "finish",
    Finish::Any,
    &[("any", Finish::Any), ("exact", Finish::Exact), ("lane", Finish::Lane)],
    "How a pawn gets home",
)
.assumed();
const FORCED_ENTRY: Key<Flag> =
    Key::flag("forced_entry", false, "Clearing the start square and entering come first");
const TRIES: Key<Count> =
    Key::count("tries", 1, 1..=3, "Rolls allowed to a player with no pawn on the track");

pub(super) struct Ludo;

fn race(options: &Options) -> Race<Rules> {
    let book = Rules {
        one_at_a_time: options.get(&ONE_AT_A_TIME),
        entry: options.get(&ENTRY),
        capture: options.get(&CAPTURE),
        six_again: options.get(&SIX_AGAIN),
        finish: options.get(&FINISH),
        forced_entry: options.get(&FORCED_ENTRY),
        tries: options.get(&TRIES) as u8,
    };
    Race { seats: options.get(&PLAYERS) as usize, pawns: options.get(&PAWNS), book }
}

impl Title for Ludo {
    fn spec() -> Spec {
        Spec::new("ludo", "Race your pawns round the track and home")
            .caveat(
                "Bare `ludo` follows the printed rules: one pawn out at a time, no captures and no \
                 choices. For the game that most people know, use `ludo:classic`.",
            )
            .rule(
                "Each player's pawns go from the yard, once round the shared track and up the \
                 player's own lane. The first player with every pawn home wins.",
            )
            .rule(
                "The highest opening roll starts, as seat 1, and the die passes the way the pawns \
                 travel. That roll is not a turn. With two or four players every arm is like every \
                 other, so it is left out; with three it is one roll of 1 to 3, which says whether \
                 the first, the middle or the last of their arms starts.",
            )
            .rule(
                "Roll one die and move one pawn that many squares, if any can go. A pawn may pass \
                 others, but only in the centre may it join one of its own side. The pawns in a \
                 yard are alike, so entering is one move.",
            )
            .rule(
                "With `entry=any`, a pawn enters on any roll, at the progress rolled. With \
                 `entry=six`, it needs a six, and goes to its start square.",
            )
            .rule(
                "With `one_at_a_time`, no pawn enters while another of its side is on its way home.",
            )
            .rule(
                "With `forced_entry`, as long as the yard holds a pawn, the player must move a pawn \
                 off the start square if that is possible, and otherwise enter one if that is.",
            )
            .rule(
                "With `capture`, a pawn that lands on an enemy on the track sends it back to its \
                 yard. Without it, the two share the square.",
            )
            .rule("With `six_again`, a six earns another roll in the same turn, even if it was no use.")
            .rule(
                "A player who begins a turn with a pawn in the yard and none on the track has \
                 `tries` rolls to find one that allows a move. The extra roll for a six is not \
                 counted among them.",
            )
            .rule(
                "With `finish=any`, a pawn is home when it reaches or passes the centre; with \
                 `finish=exact`, it must land there. With `finish=lane` there is no centre: a pawn \
                 is home anywhere in its lane, and may still move up it, but not beyond its end.",
            )
            .assuming(
                "The track has 40 squares, and the four arms' start squares lie 10 apart. A pawn's \
                 progress is 0 in the yard, 1 to 40 on the track from its own start square, 41 to \
                 44 in its lane and 45 in the centre.",
            )
            .assuming("Two players sit at opposite arms, and three at three arms in a row.")
            .notation("The pawn's progress before and after, as `17-22`; `0-1` enters a pawn.")
            .option(&PLAYERS)
            .option(&PAWNS)
            .option(&ONE_AT_A_TIME)
            .option(&ENTRY)
            .option(&CAPTURE)
            .option(&SIX_AGAIN)
            .option(&FINISH)
            .option(&FORCED_ENTRY)
            .option(&TRIES)
            .preset(
                "classic",
                "one_at_a_time=false,entry=six,capture=true,six_again=true,finish=lane,\
                 forced_entry=true",
                "Mensch ärgere dich nicht: enter on a six, capture, and fill the lane",
            )
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let Race { seats, pawns, book } = race(options);
        Ok(if book == Classic.rules() {
            host.take(Race { seats, pawns, book: Classic })
        } else if book == Printed.rules() {
            host.take(Race { seats, pawns, book: Printed })
        } else {
            host.take(Race { seats, pawns, book })
        })
    }
}
