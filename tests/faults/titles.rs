//! Titles with something wrong, in a program of their own.

#![allow(clippy::unwrap_used)]

use std::sync::atomic::{AtomicU64, Ordering};

use ludometer::options::{Count, Key, Keyword, Options};
use ludometer::{Cpu, Error, Game, Host, Inputs, Next, Registry, Seat, Spec, Title, Turn};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    PanicsInPlay,
    PanicsInBuild,
    PanicsInPicture,
    EndlessTurn,
}

const FLAWS: &[(&str, Flaw)] = &[
    ("none", Flaw::None),
    ("play", Flaw::PanicsInPlay),
    ("build", Flaw::PanicsInBuild),
    ("picture", Flaw::PanicsInPicture),
    ("endless", Flaw::EndlessTurn),
];
const FLAW: Key<Keyword<Flaw>> = Key::keyword("flaw", Flaw::None, FLAWS, "What is wrong");

/// The games that were begun, which go to the file that `COUNT_FILE` names.
static GAMES: AtomicU64 = AtomicU64::new(0);

/// The environment stands in for edits that come with no new revision.
fn edited(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn goal() -> Key<Count> {
    Key::count("goal", edited("DEFAULT_GOAL", 30), 1..=100, "The sum that wins")
}

/// Two players add 1 to 9 in turn. The flaws of play strike when the first three numbers are all 9.
struct Sums {
    goal: u32,
    numbers: u32,
    flaw: Flaw,
}

impl Title for Sums {
    fn spec() -> Spec {
        Spec::new("sums", "Reach the goal").option(&goal()).option(&FLAW)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let (goal, flaw) = (options.get(&goal()), options.get(&FLAW));
        assert!(flaw != Flaw::PanicsInBuild, "no board today");
        Ok(host.take(Self { goal, numbers: edited("NUMBERS", 9), flaw }))
    }
}

impl Game for Sums {
    /// The sum and the turns.
    type State = (u32, u32);
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Choices;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn next(&self, &(sum, turns): &(u32, u32), (): &mut ()) -> Next {
        let seat = Seat::new(turns as usize % 2);
        match self.flaw {
            _ if sum >= self.goal => Next::Win(seat.opponent()),
            Flaw::EndlessTurn if (sum, turns) == (27, 3) => Next::Choose { seat, count: 1 },
            _ => Next::Choose { seat, count: self.numbers },
        }
    }

    fn nth(&self, _: &(u32, u32), (): &(), index: u32, _: Cpu) -> u32 {
        index + 1
    }

    fn play(&self, state: &mut (u32, u32), number: u32) -> Turn {
        GAMES.fetch_add(u64::from(state.1 == 0), Ordering::Relaxed);
        match self.flaw {
            Flaw::PanicsInPlay if *state == (27, 3) => panic!("three nines"),
            Flaw::EndlessTurn if *state == (27, 3) => return Turn::Continues,
            _ => *state = (state.0 + number, state.1 + 1),
        }
        Turn::Ends
    }

    fn notation(&self, _: &(u32, u32), number: u32) -> String {
        number.to_string()
    }

    fn picture(&self, (sum, _): &(u32, u32)) -> String {
        assert!(self.flaw != Flaw::PanicsInPicture, "out of ink");
        sum.to_string()
    }
}

fn main() -> std::process::ExitCode {
    let status = ludometer::main(&Registry::default().with::<Sums>());
    if let Some(file) = std::env::var_os("COUNT_FILE") {
        std::fs::write(file, GAMES.load(Ordering::Relaxed).to_string()).unwrap();
    }
    status
}
