//! Rule files with the games that CPython has played of them, and the same games compiled.

use std::io::{BufRead, BufReader};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use ludometer_compiler::{Compiled, Export, Options, Program, Refusal};
use ludometer_rules::{Inputs, Sides};
use serde::{Deserialize, Deserializer};

use crate::replay::Record;

/// Well beyond the time after which a build that trusts what it has seen takes over.
const WARM_UP: Duration = Duration::from_millis(60);

#[derive(Deserialize)]
pub(crate) struct Case {
    #[serde(deserialize_with = "shared")]
    export: Arc<Export>,
    /// Whether to skip the quicker code, which gives way to careful code at a large sum.
    is_careful: bool,
    /// Whether to try the builds that play games straight through.
    goes_straight: bool,
    seconds: f64,
    records: Vec<Record>,
    #[serde(skip)]
    games: [OnceLock<Result<Compiled, Refusal>>; 2],
}

fn shared<'de, D: Deserializer<'de>>(source: D) -> Result<Arc<Export>, D::Error> {
    Export::deserialize(source).map(Arc::new)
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
        let mut verdicts: Vec<_> = case.records.iter().map(|it| case.verdict(it)).collect();
        if case.goes_straight {
            case.play_through(&mut verdicts);
        }
        case.records.into_iter().map(|record| record.name).zip(verdicts).collect()
    };
    cases.flat_map(of_case).collect()
}

pub(crate) fn refusable<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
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

    /// Plays each game over and over, since later builds take over once play has taken some time.
    fn play_through(&self, verdicts: &mut [Verdict]) {
        let Ok(game) = self.game(self.is_careful) else { return };
        let (mut spent, mut were_played) = (Duration::ZERO, vec![false; verdicts.len()]);
        while spent < WARM_UP {
            let began = Instant::now();
            for (at, record) in self.records.iter().enumerate() {
                match record.play_through(game) {
                    Some(Err(it)) => verdicts[at] = Verdict::Differs(format!("straight: {it}")),
                    result => were_played[at] = result.is_some(),
                }
            }
            // A pass in which a build is made takes much longer.
            spent += began.elapsed().min(WARM_UP / 20);
        }
        for (at, record) in self.records.iter().enumerate() {
            let can_step = || refusable(|| record.step(game, false)) == Ok(Ok(()));
            if !were_played[at] && verdicts[at] == Verdict::Same && can_step() {
                verdicts[at] = Verdict::Refused(Refusal::new("it is not played straight through"));
            }
        }
    }

    fn verdict(&self, record: &Record) -> Verdict {
        let attempt = |is_careful| {
            let game = self.game(is_careful)?;
            refusable(|| record.step(game, false).and_then(|()| record.step(game, true)))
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
