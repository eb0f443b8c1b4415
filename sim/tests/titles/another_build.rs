//! A build whose rules differ, though no revision says so, may not add to a folder or merge it.

use std::path::Path;
use std::sync::Arc;

use ludometer_rules::options::Options;
use ludometer_rules::{Cpu, Game, Host, Inputs, Next, Seat, Spec, Title, Turn};
use ludometer_sim::runner::Runner;
use ludometer_sim::store::{Existing, Manifest};
use ludometer_sim::study::{Plan, Question, Settings};
use ludometer_sim::{Registry, Result};

/// The first seat picks one of ten numbers, and wins with one below `LUCKY`.
struct Lottery<const LUCKY: u32>;

impl<const LUCKY: u32> Title for Lottery<LUCKY> {
    fn spec() -> Spec {
        Spec::new("lottery", "Pick a number")
    }

    fn build<H: Host>(_: &Options, host: H) -> Result<H::Output, ludometer_rules::Error> {
        Ok(host.take(Self))
    }
}

impl<const LUCKY: u32> Game for Lottery<LUCKY> {
    type State = Option<u32>;
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Choices;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Option<u32> {
        None
    }

    fn next(&self, picked: &Option<u32>, (): &mut ()) -> Next {
        let pick = Next::Choose { seat: Seat::FIRST, count: 10 };
        picked.map_or(pick, |number| Next::Win(Seat::new(usize::from(number >= LUCKY))))
    }

    fn nth(&self, _: &Option<u32>, (): &(), index: u32, _: Cpu) -> u32 {
        index
    }

    fn play(&self, picked: &mut Option<u32>, number: u32) -> Turn {
        *picked = Some(number);
        Turn::Ends
    }

    fn notation(&self, _: &Option<u32>, number: u32) -> String {
        number.to_string()
    }

    fn picture(&self, picked: &Option<u32>) -> String {
        format!("{picked:?}")
    }
}

fn build<const LUCKY: u32>() -> Runner {
    Runner::new(Registry::default().with::<Lottery<LUCKY>>(), Arc::new(()))
}

fn play(runner: &Runner, out: &Path, games: u64, shard: &str) -> Result<()> {
    let registry = runner.registry();
    let settings = Settings { games: Some(games), ..Settings::default() };
    let plan = Plan::of_variants(&["lottery".to_owned()]);
    let study = plan.into_study(registry, Question::Run, &settings)?;
    let manifest = Manifest::new(registry, study, Some(shard.parse()?), Vec::new())?;
    runner.play(&mut runner.open(out, manifest, Existing::Resume)?)
}

#[test]
fn resuming_refuses_games_that_this_build_plays_differently() {
    let out = tempfile::tempdir().unwrap();
    play(&build::<5>(), out.path(), 1000, "1/1").unwrap();
    let refusal = play(&build::<6>(), out.path(), 2000, "1/1").unwrap_err().to_string();
    assert!(refusal.contains("which this build plays differently"), "{refusal}");
    play(&build::<5>(), out.path(), 2000, "1/1").unwrap();
}

#[test]
fn merging_refuses_shards_of_different_builds() {
    let folder = tempfile::tempdir().unwrap();
    let [first, apart, overlapping, out] =
        ["a", "b", "c", "out"].map(|name| folder.path().join(name));
    play(&build::<5>(), &first, 1000, "1/2").unwrap();
    play(&build::<6>(), &apart, 1000, "2/2").unwrap();
    play(&build::<6>(), &overlapping, 1000, "1/1").unwrap();

    for (second, cause) in [(apart, "plays differently"), (overlapping, "disagree on games")] {
        let merged = build::<5>().merge(&[first.clone(), second], &out, Existing::Resume);
        let refusal = merged.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(!out.exists());
}
