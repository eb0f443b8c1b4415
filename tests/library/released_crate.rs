//! Titles that use what the released manual shows.
//!
//! NEVER EDIT THIS FILE TO FOLLOW A CHANGE. It stands for users' code: if it stops compiling or
//! passing, theirs does too, so fix the crate. What a later release adds gets a file of its own.

use std::cell::RefCell;
use std::process::ExitCode;

use ludometer::conformance::{Fault, check_title, check_variant};
use ludometer::options::{Count, Counts, Flag, Key, Keyword, Options, Pairs, Paths, Point};
use ludometer::{
    Cpu, Error, Facts, Game, Host, Inputs, Next, Outcome, Registry, Removal, Seat, Spec, Title,
    Turn,
};

/// Add 1 or 2, and reach ten. It has only the required methods, so no other may become required.
struct Ten<const IS_SOUND: bool>;

impl<const IS_SOUND: bool> Game for Ten<IS_SOUND> {
    type State = (u32, Seat);
    type Move = u32;
    type Moves = ();
    const INPUTS: Inputs = Inputs::Choices;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> (u32, Seat) {
        (0, Seat::FIRST)
    }

    fn next(&self, &(sum, seat): &(u32, Seat), _: &mut ()) -> Next {
        if sum < 10 { Next::Choose { seat, count: 2 } } else { Next::Win(seat.opponent()) }
    }

    fn nth(&self, _: &(u32, Seat), _: &(), index: u32, _: Cpu) -> u32 {
        index + 1
    }

    fn play(&self, (sum, seat): &mut (u32, Seat), step: u32) -> Turn {
        (*sum, *seat) = (*sum + step, seat.opponent());
        Turn::Ends
    }

    fn notation(&self, _: &(u32, Seat), step: u32) -> String {
        if IS_SOUND { format!("add{step}") } else { "add".to_owned() }
    }

    fn picture(&self, (sum, _): &(u32, Seat)) -> String {
        format!("sum: {sum}")
    }
}

impl<const IS_SOUND: bool> Title for Ten<IS_SOUND> {
    fn spec() -> Spec {
        Spec::new("ten", "Add 1 or 2, and be the one to reach ten")
    }

    fn build<H: Host>(_: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self))
    }
}

/// Take one pebble from a row. It provides every method that a game without dice can.
struct Pebbles {
    row: u64,
    last: Last,
}

/// It derives no more than a keyword's type must.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Wins,
    Loses,
}

const PEBBLES: Key<Count> = Key::count("pebbles", 5, 1..=8, "Pebbles in the row");
const LAST: Key<Keyword<Last>> = Key::keyword(
    "last",
    Last::Wins,
    &[("wins", Last::Wins), ("loses", Last::Loses)],
    "What taking the last pebble does",
)
.assumed();

impl Pebbles {
    fn winner(&self, (left, seat): (u64, Seat)) -> Seat {
        let takes_last = left.count_ones() % 2 == 1;
        if takes_last == (self.last == Last::Wins) { seat } else { seat.opponent() }
    }

    fn as_removal(&self) -> Removal {
        let length = self.row.count_ones();
        let takes: Vec<u64> = (0..length).map(|pebble| 1 << pebble).collect();
        let removal = match self.last {
            Last::Wins => Removal::last_wins(takes),
            Last::Loses => Removal::last_loses(takes),
        };
        removal.symmetric_under(|pebble: u32| length - 1 - pebble)
    }
}

impl Game for Pebbles {
    type State = (u64, Seat);
    type Move = u64;
    type Moves = u64;
    const INPUTS: Inputs = Inputs::Choices;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> (u64, Seat) {
        (self.row, Seat::FIRST)
    }

    fn next(&self, &(left, seat): &(u64, Seat), moves: &mut u64) -> Next {
        *moves = left;
        match left.count_ones() {
            0 => Next::Win(self.winner((left, seat))),
            count => Next::Choose { seat, count },
        }
    }

    fn nth(&self, _: &(u64, Seat), moves: &u64, index: u32, cpu: Cpu) -> u64 {
        cpu.nth_one(*moves, index)
    }

    fn play(&self, (left, seat): &mut (u64, Seat), pebble: u64) -> Turn {
        (*left, *seat) = (*left ^ pebble, seat.next(2));
        Turn::Ends
    }

    fn notation(&self, _: &(u64, Seat), pebble: u64) -> String {
        pebble.trailing_zeros().to_string()
    }

    fn picture(&self, (left, _): &(u64, Seat)) -> String {
        format!("{left:b}")
    }

    fn evaluate(&self, state: &(u64, Seat), seat: Seat) -> Option<i32> {
        Some(if self.winner(*state) == seat { 1 } else { -1 })
    }

    fn theory(&self, state: &(u64, Seat)) -> Option<Seat> {
        Some(self.winner(*state))
    }

    fn outcome(&self, state: &(u64, Seat), _: &mut u64) -> Option<Outcome> {
        (state.0 == 0).then(|| Outcome::Win(self.winner(*state)))
    }

    fn facts(&self) -> Facts<Self> {
        Facts::default().at_least_states(self.row).removal(Self::as_removal, |state| state.0)
    }

    fn read_move<'t>(&self, state: &(u64, Seat), pebble: u64, text: &'t str) -> Option<&'t str> {
        text.trim_start_matches('#').strip_prefix(&self.notation(state, pebble))
    }

    fn set_position(&mut self, text: &str) -> Result<(), Error> {
        self.row = u64::from_str_radix(text, 2).map_err(|cause| Error::new(cause.to_string()))?;
        Ok(())
    }
}

impl Title for Pebbles {
    fn spec() -> Spec {
        Spec::new("pebbles", "Take a pebble")
            .alias("stones")
            .rule("Take one of the `pebbles`.")
            .assuming("Nobody may pass.")
            .caveat("Most people play `pebbles:misere`.")
            .notation("The pebble's place, from 0.")
            .option(&PEBBLES)
            .option(&LAST)
            .preset("misere", "last=loses,pebbles=4", "The last pebble loses")
            .played_by("perfect")
            .revised(3)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self { row: (1 << options.get(&PEBBLES)) - 1, last: options.get(&LAST) }))
    }
}

/// A race by die alone.
struct Sprint {
    seats: usize,
}

impl Game for Sprint {
    type State = ([u32; Seat::LIMIT], Seat);
    type Move = ();
    type Moves = ();
    const INPUTS: Inputs = Inputs::Dice;

    fn seats(&self) -> usize {
        self.seats
    }

    fn start(&self) -> Self::State {
        ([0; Seat::LIMIT], Seat::default())
    }

    fn next(&self, &(places, seat): &Self::State, _: &mut ()) -> Next {
        let winner = Seat::all(self.seats).find(|seat| places[seat.index()] >= 10);
        winner.map_or(Next::Roll { seat, sides: 6 }, Next::Win)
    }

    fn nth(&self, _: &Self::State, _: &(), _: u32, _: Cpu) {}

    fn play(&self, _: &mut Self::State, (): ()) -> Turn {
        Turn::Ends
    }

    fn roll(&self, (places, seat): &mut Self::State, face: u32) -> Turn {
        assert!((1..=6).contains(&face), "faces count from 1");
        places[seat.index()] += face;
        *seat = seat.next(self.seats);
        Turn::Ends
    }

    fn notation(&self, _: &Self::State, (): ()) -> String {
        String::new()
    }

    fn picture(&self, (places, _): &Self::State) -> String {
        format!("{places:?}")
    }

    fn facts(&self) -> Facts<Self> {
        Facts::default().race(|_: &Self, _: Seat| Self { seats: 1 })
    }
}

const PLAYERS: Key<Count> = Key::count("players", 3, 1..=9, "Number of players");

impl Title for Sprint {
    fn spec() -> Spec {
        Spec::new("sprint", "Roll to ten").option(&PLAYERS)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        match options.get(&PLAYERS) as usize {
            seats @ ..=Seat::LIMIT => Ok(host.take(Self { seats })),
            _ => Err(Error::new("the track has too few lanes").at(&PLAYERS)),
        }
    }
}

/// One turn of two steps: call a coin, then toss it. A wrong call draws.
struct Toss;

impl Game for Toss {
    type State = Vec<u32>;
    type Move = u32;
    type Moves = Vec<u32>;
    const INPUTS: Inputs = Inputs::Both;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Vec<u32> {
        Vec::new()
    }

    fn next(&self, state: &Vec<u32>, moves: &mut Vec<u32>) -> Next {
        *moves = vec![1, 2];
        match state[..] {
            [] => Next::Choose { seat: Seat::FIRST, count: 2 },
            [_] => Next::Roll { seat: Seat::FIRST, sides: 2 },
            [call, face] if call == face => Next::Win(Seat::FIRST),
            _ => Next::Draw,
        }
    }

    fn nth(&self, _: &Vec<u32>, moves: &Vec<u32>, index: u32, _: Cpu) -> u32 {
        moves[index as usize]
    }

    fn play(&self, state: &mut Vec<u32>, call: u32) -> Turn {
        state.push(call);
        Turn::Continues
    }

    fn roll(&self, state: &mut Vec<u32>, face: u32) -> Turn {
        state.push(face);
        Turn::Ends
    }

    fn notation(&self, _: &Vec<u32>, call: u32) -> String {
        call.to_string()
    }

    fn picture(&self, state: &Vec<u32>) -> String {
        format!("{state:?}")
    }

    fn facts(&self) -> Facts<Self> {
        Facts::default().endless_at_random()
    }
}

/// A title that is no game itself, with an option of each kind.
struct Maze;

const LIT: Key<Flag> = Key::flag("lit", true, "Whether the rooms are lit");
const PATIENCE: Key<Count> = Key::count("patience", 0, 0..=99, "Turns to a draw").draw_limit();
const COINS: Key<Counts> = Key::counts("coins", &[3, 4], 1..=9, 3, "Coins in each chest");
const ROOMS: Key<Count> = Key::count("rooms", 9, 2..=64, "Rooms in the maze");
const DOORS: Key<Pairs> = Key::pairs("doors", &[[1, 9]], ["from", "to"], "The rooms joined");
const HALLS: Key<Paths> = Key::paths("halls", &[&["a", "b"]], "The halls");
const EXIT: Key<Point> = Key::point("exit", "b", "The way out");

thread_local! {
    /// Only a title's `build` is ever given `Options`.
    static BUILT_WITH: RefCell<Option<Options>> = const { RefCell::new(None) };
}

impl Title for Maze {
    fn spec() -> Spec {
        let spec = Spec::new("maze", "Find the way out").option(&LIT).option(&PATIENCE);
        let spec = spec.option(&COINS).option(&HALLS).option(&EXIT);
        let spec = spec.board("small", &[ROOMS.name(), DOORS.name()]).option(&ROOMS).option(&DOORS);
        spec.preset("dark", "lit=false", "A preset that breaks the contract")
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        BUILT_WITH.set(Some(options.clone()));
        let is_stray = |door: &[u32; 2]| door.iter().any(|&room| room > options.get(&ROOMS));
        if let Some(door) = options.get(&DOORS).iter().position(is_stray) {
            return Err(Error::new("a door leads to no room").at_item(&DOORS, door));
        }
        Ok(if options.get(&LIT) { host.take(Toss) } else { host.take(Ten::<false>) })
    }
}

fn registry() -> Registry {
    Registry::default().with::<Ten<true>>().with::<Pebbles>().with::<Sprint>().with::<Maze>()
}

fn options_of(variant: &str) -> Options {
    assert_eq!(check_variant(&registry(), variant), Ok(()));
    BUILT_WITH.take().unwrap()
}

#[track_caller]
fn assert_refused(variant: &str, words: &str) {
    let fault = check_variant(&registry(), variant).unwrap_err().to_string();
    assert!(fault.contains(words), "{fault}");
}

#[test]
fn sound_titles_conform() {
    for name in ["ten", "pebbles", "stones", "sprint"] {
        assert_eq!(check_title(&registry(), name), Ok(()));
    }
    for variant in ["pebbles:misere,pebbles=3", "sprint:players=1", "sprint:players=8", "maze"] {
        assert_eq!(check_variant(&registry(), variant), Ok(()));
    }
}

#[test]
fn a_flaw_in_a_preset_is_a_fault_that_names_it() {
    let fault: Fault = check_title(&registry(), "maze").unwrap_err();
    assert_eq!(check_variant(&registry(), "maze:dark"), Err(fault.clone()));
    let boxed: Box<dyn std::error::Error + Send + Sync> = fault.into();
    assert!(boxed.to_string().contains("maze:dark"), "{boxed}");
}

#[test]
fn a_registry_has_the_titles_that_it_was_given() {
    assert!(check_title(&Registry::default(), "tic-tac-toe").is_err());
    assert!(check_title(&Registry::standard(), "ten").is_err());
    let both = Registry::standard().with::<Ten<true>>();
    assert!(check_title(&both.clone().with::<Ten<false>>(), "ten").is_err());
    assert_eq!(check_title(&both, "ten"), Ok(()));
    assert_eq!(check_variant(&both, "tic-tac-toe"), Ok(()));
}

#[test]
fn main_takes_a_registry_and_gives_an_exit_code() {
    // Calling it would parse the arguments of the test harness.
    let _: fn(&Registry) -> ExitCode = ludometer::main;
}

#[test]
fn options_read_back_with_their_types() {
    type Values = (bool, u32, Vec<u32>, Vec<[u32; 2]>, Vec<Vec<String>>, String);
    let read = |it: &Options| -> Values {
        let (halls, exit) = (it.get(&HALLS), it.get(&EXIT));
        (it.get(&LIT), it.get(&PATIENCE), it.get(&COINS), it.get(&DOORS), halls, exit)
    };
    let hall = |points: [&str; 2]| vec![points.map(str::to_owned).to_vec()];
    let plain = options_of("maze");
    let given = options_of("maze:patience=7,coins=5+1,doors=1-2+3-4,halls=In-Out,exit=c");
    assert_eq!(read(&plain), (true, 0, vec![3, 4], vec![[1, 9]], hall(["a", "b"]), "b".into()));
    let doors = vec![[1, 2], [3, 4]];
    assert_eq!(read(&given), (true, 7, vec![5, 1], doors, hall(["In", "Out"]), "c".into()));
    assert_ne!(plain, given);
    assert_eq!(plain, options_of("maze:board=small"));
}

#[test]
fn values_beyond_their_limits_or_that_make_no_game_are_refused() {
    for variant in ["maze:patience=100", "maze:coins=10", "maze:coins=1+1+1+1", "pebbles:last=x"] {
        assert!(check_variant(&registry(), variant).is_err(), "{variant}");
    }
    assert_refused("sprint:players=9", "the track has too few lanes");
    assert_refused("maze:rooms=8", "a door leads to no room");
}
