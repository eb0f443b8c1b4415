//! Snakes and ladders, on the classic board or a user's own.

mod board;
mod effects;
mod game;
mod house;
#[cfg(test)]
mod house_tests;
mod setup;
#[cfg(test)]
mod tests;
mod track;

use board::{CLASSIC_JUMPS, Finish};
use game::{PAIR, Race};
use house::HouseRace;
use setup::RaceSetup;

use crate::options::{Count, Counts, Flag, Key, Keyword, Options, Pairs};
use crate::text::counted;
use crate::{Error, Host, Seat, Spec, Title, bail};

const PLAYERS: Key<Count> = Key::count("players", 2, 1..=8, "Number of players");
const SQUARES: Key<Count> =
    Key::count("squares", 100, 1..=10_000, "Squares on the board").assumed();
const JUMPS: Key<Pairs> =
    Key::pairs("jumps", CLASSIC_JUMPS, ["from", "to"], "The ladders and the snakes").assumed();
const SIDES: Key<Count> = Key::count("sides", 6, 2..=100, "Faces on each die");
const DICE: Key<Count> = Key::count("dice", 1, 1..=3, "Dice that are rolled and added up");
const FINISH: Key<Keyword<Finish>> = Key::keyword(
    "finish",
    Finish::Exact,
    &[("exact", Finish::Exact), ("bounce", Finish::Bounce), ("any", Finish::Any)],
    "What a roll past the last square does",
)
.assumed();
const SIX_AGAIN: Key<Flag> =
    Key::flag("six_again", false, "The die's highest face earns another roll; needs one die");
const HEAD_START: Key<Count> = Key::count(
    "head_start",
    0,
    0..=10_000,
    "Squares by which each seat starts ahead of the one before",
);
const STARTS: Key<Counts> = Key::counts(
    "starts",
    &[],
    0..=10_000,
    64,
    "Each seat's starting square, in place of `head_start`",
);
const MISS: Key<Pairs> =
    Key::pairs("miss", &[], ["square", "turns"], "Squares that cost turns, and how many");
const AGAIN: Key<Counts> =
    Key::counts("again", &[], 0..=10_000, 10_000, "Squares that earn another roll").unordered();

pub(super) struct SnakesAndLadders;

impl Title for SnakesAndLadders {
    fn spec() -> Spec {
        let summary = "Climb the ladders and miss the snakes, by luck alone";
        let spec = Spec::new("snakes-and-ladders", summary);
        Spec { describe_board: Some(describe_board), check_board_file: check_size, ..spec }
            .alias("chutes-and-ladders")
            .alias("snakes")
            .rule(
                "Each player has one counter. Seat 1 starts on 0, which is off the board, and each \
                 later seat `head_start` squares further on. Or `starts` gives each seat's square, \
                 and any beyond the last seat are ignored. Starting on a square sets off nothing.",
            )
            .rule(
                "Roll the `dice` and advance by their sum. Counters may share a square, and the \
                 first to rest on the last square wins.",
            )
            .rule(
                "A counter that lands on the foot of a ladder or the head of a snake jumps to its \
                 other end, and stays there even if another jump begins on that square.",
            )
            .rule(
                "A roll that would pass the last square moves nothing with `finish=exact`, and wins \
                 with `finish=any`. With `finish=bounce`, the counter goes back by what is left of \
                 the roll, and takes any jump where it lands.",
            )
            .rule("With `six_again`, the die's highest face earns another roll in the same turn.")
            .rule(
                "With `miss=19-1+31-2`, a counter that moves and comes to rest on square 19, after \
                 any jump, misses one turn, and on 31 two, up to 100. That ends the turn, whatever \
                 else it earned. A missed go counts as a turn.",
            )
            .rule(
                "With `again=5+9`, a counter that moves and comes to rest on 5 or 9 earns another \
                 roll in the same turn. With a six as well it earns one, not two. Squares that \
                 make a turn endless are refused.",
            )
            .rule(
                "For a board of your own, name a file as `board`, or give `squares` and `jumps`; \
                 either alone replaces just that part. A jump joins two different squares of the \
                 board, or ends on 0. No square begins two, and the last begins none. Every seat \
                 must be able to reach the last square. Where a counter can still be stuck for \
                 good, as on 99 with two dice and `finish=exact`, a warning names the square.",
            )
            .assuming("The `classic` board has 100 squares, nine ladders and ten snakes.")
            .option(&PLAYERS)
            .board("classic", &["squares", "jumps", "miss", "again"])
            .option(&SQUARES)
            .option(&JUMPS)
            .option(&MISS)
            .option(&AGAIN)
            .option(&DICE)
            .option(&SIDES)
            .option(&FINISH)
            .option(&SIX_AGAIN)
            .option(&HEAD_START)
            .option(&STARTS)
            .warning_of(|options| RaceSetup::new(options).map_or(Vec::new(), |it| it.warnings()))
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let setup = RaceSetup::new(options)?;
        Ok(if !setup.is_plain() {
            host.take(HouseRace(setup))
        } else if setup.starts.len() <= PAIR {
            host.take(Race::<PAIR>::new(setup))
        } else {
            host.take(Race::<{ Seat::LIMIT }>::new(setup))
        })
    }
}

/// A file that gives no size has the classic one only if its jumps suggest that.
fn check_size(options: &Options, is_given: &dyn Fn(&str) -> bool) -> Result<(), Error> {
    const SMALLER_BOARDS_END: u32 = 80;
    let highest = options.get(&JUMPS).into_iter().flatten().max();
    if is_given("squares") || highest > Some(SMALLER_BOARDS_END) {
        return Ok(());
    }
    bail!(
        "it gives no size, and no jump touches a square above {SMALLER_BOARDS_END}, so it may not \
         have the usual 100; set `squares` in the file, or add squares=N to the variant"
    )
}

/// As `30 squares, 4 ladders, 4 snakes`.
fn describe_board(options: &Options) -> String {
    let jumps = options.get(&JUMPS);
    let ladders = jumps.iter().filter(|[from, to]| from < to).count() as u64;
    let mut parts = vec![
        counted(options.get(&SQUARES).into(), "square"),
        counted(ladders, "ladder"),
        counted(jumps.len() as u64 - ladders, "snake"),
    ];
    for (count, purpose) in
        [(options.get(&MISS).len(), "miss a turn"), (options.get(&AGAIN).len(), "roll again")]
    {
        parts.extend(
            (count > 0).then(|| format!("{} to {purpose}", counted(count as u64, "square"))),
        );
    }
    parts.join(", ")
}
