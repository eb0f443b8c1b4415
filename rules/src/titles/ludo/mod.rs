//! Ludo: race four pawns round a cross-shaped track.

mod assess;
mod cross;
mod game;
#[cfg(test)]
mod house_tests;
mod kernel;
#[cfg(test)]
mod model;
mod rulebook;
mod rules;
mod side;
mod size;
mod strategy;
#[cfg(test)]
mod tests;
mod track;
mod worth;

use game::Race;
use rulebook::{Classic, Plain, Printed, Rulebook};
use rules::{EntryRule, Finish, HouseRules, Rules, Safe};
use side::{FLAT, STACKED};
use track::Track;

use crate::options::{Count, Flag, Key, Keyword, Options};
use crate::{Error, Host, Spec, Title, bail};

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
const TRACK: Key<Count> = Key::count("track", 40, 40..=52, "Squares on the shared track: 40 or 52");
const STACKING: Key<Flag> = Key::flag("stacking", false, "A pawn may land on its own side's");
const SAFE: Key<Keyword<Safe>> = Key::keyword(
    "safe",
    Safe::None,
    &[("none", Safe::None), ("starts", Safe::Starts), ("stars", Safe::Stars)],
    "The squares on which no capture happens",
);
const BLOCKADES: Key<Flag> =
    Key::flag("blockades", false, "No enemy may land on a stack or pass it; needs `stacking`");
const THREE_SIXES: Key<Flag> =
    Key::flag("three_sixes", false, "A third six in a row ends the turn; needs `six_again`");
const CAPTURE_AGAIN: Key<Flag> =
    Key::flag("capture_again", false, "A capture earns another roll; needs `capture`");

pub(super) struct Ludo;

fn house_rules(options: &Options) -> Result<HouseRules, Error> {
    for (rule, needed, reason) in [
        (BLOCKADES, STACKING, "a blockade is two pawns on one square"),
        (THREE_SIXES, SIX_AGAIN, "no turn would have a run of sixes"),
        (CAPTURE_AGAIN, CAPTURE, "there would be no capture to reward"),
    ] {
        if options.get(&rule) && !options.get(&needed) {
            let (rule, needed) = (rule.name(), needed.name());
            bail!("`{rule}` needs `{needed}`, since {reason}; give {needed}=true, or {rule}=false");
        }
    }
    let length = options.get(&TRACK);
    let track = [Track::SHORT, Track::LONG].into_iter().find(|track| track.length() == length);
    let track = track.ok_or_else(|| {
        Error::new(format!("no board has a track of {length} squares; give `track` of 40 or 52"))
    })?;
    Ok(HouseRules {
        track,
        stacking: options.get(&STACKING),
        safe: options.get(&SAFE).squares(track),
        blockades: options.get(&BLOCKADES),
        three_sixes: options.get(&THREE_SIXES),
        capture_again: options.get(&CAPTURE_AGAIN),
    })
}

fn race(options: &Options) -> Result<Race<Rules, STACKED>, Error> {
    let book = Rules {
        one_at_a_time: options.get(&ONE_AT_A_TIME),
        entry: options.get(&ENTRY),
        capture: options.get(&CAPTURE),
        six_again: options.get(&SIX_AGAIN),
        finish: options.get(&FINISH),
        forced_entry: options.get(&FORCED_ENTRY),
        tries: options.get(&TRIES) as u8,
        house: house_rules(options)?,
    };
    Ok(Race { seats: options.get(&PLAYERS) as usize, pawns: options.get(&PAWNS), book })
}

impl Title for Ludo {
    fn spec() -> Spec {
        Spec::new("ludo", "Race your pawns round the track and home")
            .caveat(
                "Bare `ludo` follows the printed rules: one pawn out at a time, no captures and no \
                 choices. For the game that most people know, use `ludo:classic` or `ludo:modern`.",
            )
            .caveat_about(&[ONE_AT_A_TIME.name(), CAPTURE.name()])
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
            .rule(
                "With `track=52`, the start squares lie 13 apart. Progress is 1 to 51 on the track, \
                 52 to 56 in the lane and 57 in the centre.",
            )
            .rule(
                "With `stacking`, a pawn may land on its own side's. Pawns on one square give one \
                 move, and a capture takes every enemy pawn on its square.",
            )
            .rule(
                "With `safe=starts`, no capture happens on the four start squares, in use or not. \
                 `safe=stars` adds the four squares that lie 8 beyond them.",
            )
            .rule(
                "With `blockades`, no enemy may land on or pass two or more pawns of one side on a \
                 track square that is not safe. A pawn that enters at the progress rolled passes \
                 the squares before it.",
            )
            .rule(
                "With `three_sixes`, a third six in a row within a turn is not played, and ends the \
                 turn.",
            )
            .rule(
                "With `capture_again`, a capture earns another roll. A capture with a six earns \
                 one, not two.",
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
            .option(&TRACK)
            .option(&STACKING)
            .option(&SAFE)
            .option(&BLOCKADES)
            .option(&THREE_SIXES)
            .option(&CAPTURE_AGAIN)
            .preset(
                "classic",
                "one_at_a_time=false,entry=six,capture=true,six_again=true,finish=lane,\
                 forced_entry=true",
                "Mensch ärgere dich nicht: enter on a six, capture, and fill the lane",
            )
            .preset(
                "modern",
                "track=52,one_at_a_time=false,entry=six,capture=true,six_again=true,finish=exact,\
                 stacking=true,safe=stars,blockades=true,three_sixes=true,capture_again=true",
                "The 52-square board with stars, blockades and a roll for a capture",
            )
            .strategy(strategy::LEADER, "moves the pawn that is furthest on")
            .strategy(strategy::AGGRESSIVE, "makes the capture that costs enemies the most progress")
            .strategy(
                strategy::DEFENSIVE,
                "leaves the fewest of its pawns where an enemy could capture them with one roll",
            )
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let general = race(options)?;
        let Race { seats, pawns, book } = general;
        Ok(if book == Classic.rules() {
            host.take(Race::<_, FLAT> { seats, pawns, book: Classic })
        } else if book == Printed.rules() {
            host.take(Race::<_, FLAT> { seats, pawns, book: Printed })
        } else if book.house == HouseRules::NONE {
            host.take(Race::<_, FLAT> { seats, pawns, book: Plain(book) })
        } else {
            host.take(general)
        })
    }
}
