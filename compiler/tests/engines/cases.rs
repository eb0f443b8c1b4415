//! Rule files with the games that CPython has played of them, and the same games compiled.

use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, BufReader};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use ludometer_compiler::{Compiled, Export, Options, Program, Refusal};
use ludometer_rules::{Act, Game, Inputs, Next, Seat, Sides, Tally};
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Case {
    export: Export,
    /// Whether to skip the quicker code, which gives way to careful code at a large sum.
    is_careful: bool,
    seconds: f64,
    records: Vec<Record>,
    #[serde(skip)]
    games: [OnceLock<Result<Compiled, Refusal>>; 2],
}

/// A game on CPython.
#[derive(Deserialize)]
struct Record {
    name: String,
    /// The index of each face or move, and how many there were.
    inputs: Vec<(u32, u32)>,
    tallies: Vec<String>,
    /// The winning seats as bits, or else the fault that cut the game short.
    end: Result<u64, String>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Verdict {
    Same,
    /// Though CPython plays it.
    Refused(Refusal),
    /// It is refused, and CPython cannot play it either.
    Faults(Refusal),
    Differs(String),
}

/// The cases that `python/cases.py` gives for these arguments.
pub(crate) fn cases(arguments: &[&str]) -> impl Iterator<Item = Case> + use<> {
    let python = std::env::var_os("LUDOMETER_PYTHON").unwrap_or_else(|| "python3".into());
    let mut child = Command::new(python)
        .args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/python/cases.py")])
        .args(arguments)
        .env("PYTHONHASHSEED", "0")
        .stdout(Stdio::piped())
        .spawn()
        .expect("these tests need Python");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::iter::from_fn(move || {
        let case = lines.next().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
        assert!(case.is_some() || child.wait().unwrap().success(), "Python has failed");
        case
    })
}

pub(crate) fn verdicts(cases: impl Iterator<Item = Case>) -> Vec<(String, Verdict)> {
    let of_case = |case: Case| -> Vec<_> {
        case.records.iter().map(|record| (record.name.clone(), case.verdict(record))).collect()
    };
    cases.flat_map(of_case).collect()
}

fn refusable<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}

impl Case {
    pub(crate) fn game(&self, is_careful: bool) -> Result<&Compiled, Refusal> {
        let game = self.games[usize::from(is_careful)].get_or_init(|| {
            let patience = Duration::from_secs_f64(self.seconds);
            let options = Options { strategies: Vec::new(), is_careful, patience };
            let program = Program::new(&self.export, &options).expect("every export is lowered");
            let sides = Sides::of_teams(2, vec![vec![0], vec![1]]).unwrap();
            refusable(|| Compiled::new(Arc::new(program), sides, Inputs::Both, None))
        });
        game.as_ref().map_err(Refusal::clone)
    }

    fn verdict(&self, record: &Record) -> Verdict {
        let attempt = |is_careful| {
            let game = self.game(is_careful)?;
            refusable(|| replay(game, record, false).and_then(|()| replay(game, record, true)))
        };
        let first = attempt(self.is_careful);
        match if self.is_careful { first } else { first.or_else(|_| attempt(true)) } {
            Ok(Ok(())) => Verdict::Same,
            Ok(Err(difference)) => Verdict::Differs(difference),
            Err(refusal) if record.end.is_ok() => Verdict::Refused(refusal),
            Err(refusal) => Verdict::Faults(refusal),
        }
    }
}

/// Tallies, as the records have them.
#[derive(Default)]
struct Told(Vec<String>);

impl Tally for Told {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    fn add_named(
        &mut self,
        name: &str,
        seat: Seat,
        amount: i64,
        place: Option<&str>,
        item: Option<&str>,
    ) {
        let [place, item] = [place, item].map(Option::unwrap_or_default);
        self.0.push(format!("{name} |{} {amount} {place} {item}", seat.index()));
    }
}

/// With `copies`, it goes on from a copy at every pause, as a search does.
fn replay(game: &Compiled, record: &Record, copies: bool) -> Result<(), String> {
    let (mut position, mut told, hasher) = (game.start(), Told::default(), RandomState::new());
    let mut inputs = record.inputs.iter();
    let end = loop {
        let (act, count) = match (game.next(&position, &mut ()), inputs.next()) {
            (Next::Roll { sides, .. }, Some(&(index, count))) if sides == count => {
                (Act::Roll(index + 1), count)
            }
            (Next::Choose { count: moves, .. }, Some(&(index, count))) if moves == count => {
                (Act::Move(index), count)
            }
            (next, None) if let Some(outcome) = next.outcome() => {
                break Ok(u64::from(game.ending(&position, outcome).winners().bits()));
            }
            (next, input) => break Err(format!("{next:?} where CPython has {input:?}")),
        };
        if copies {
            let mut twin = position.clone();
            position = position.clone();
            act.apply(game, &mut twin);
            game.apply_counting(&mut position, Seat::FIRST, act, &mut told);
            if twin != position || hasher.hash_one(&twin) != hasher.hash_one(&position) {
                break Err(format!("one of {count} inputs leads to two positions"));
            }
        } else {
            game.apply_counting(&mut position, Seat::FIRST, act, &mut told);
        }
    };
    let places = 0..told.0.len().max(record.tallies.len());
    let mut pairs = places.map(|at| (told.0.get(at), record.tallies.get(at)));
    match pairs.find(|(own, real)| own != real) {
        Some((own, real)) => Err(format!("{own:?} for {real:?}; {end:?} for {:?}", record.end)),
        None if end != record.end => Err(format!("{end:?} for {:?}", record.end)),
        None => Ok(()),
    }
}
