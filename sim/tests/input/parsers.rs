//! No text makes a parser panic, and whatever is accepted has a spelling that reads back the same.

use std::fs;

use ludometer_sim::study::input::Files;
use ludometer_sim::study::{Plan, Question, Settings, Study, parse_games};
use ludometer_sim::{Bot, ErrorKind, Registry, Result, Start};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

const CASES: u32 = 1_000;

/// What has a meaning to some parser, or lies at the end of some range.
const SPLINTERS: &[&str] = &[
    "",
    ",",
    ":",
    "=",
    "+",
    "-",
    "..",
    ".",
    ";",
    "\t",
    "\n",
    "\r",
    " ",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "#",
    "\\",
    "_",
    "x",
    "K",
    "e",
    "0",
    "1",
    "9",
    "255",
    "256",
    "65536",
    "4294967295",
    "4294967296",
    "18446744073709551615",
    "340282366920938463464",
    "1e400",
    "nan",
    "é",
    "İ",
    "ß",
    "ж",
    "٣",
    "😀",
    "\0",
    "\u{FEFF}",
    "\u{301}",
];

/// Noise, and the `valid` texts with a few stretches replaced by splinters.
fn texts(valid: &'static [&'static str]) -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), 0..3usize, select(SPLINTERS)), 1..4);
    let mutant = (select(valid), edits).prop_map(|(text, edits)| {
        let mut chars: Vec<char> = text.chars().collect();
        for (place, length, splinter) in edits {
            let start = place.index(chars.len() + 1);
            chars.splice(start..chars.len().min(start + length), splinter.chars());
        }
        chars.into_iter().collect()
    });
    let splinters = prop::collection::vec(select(SPLINTERS), 0..12).prop_map(|all| all.concat());
    prop_oneof![8 => mutant, 1 => splinters, 1 => any::<String>()]
}

/// Feeds `parse` its inputs. It must take some and refuse others, always as bad input.
fn feed<S: Strategy>(inputs: S, parse: impl Fn(S::Value) -> Result<()>) {
    let config = Config { cases: CASES, failure_persistence: None, ..Config::default() };
    let seeded = TestRng::deterministic_rng(RngAlgorithm::default());
    let taken = std::cell::Cell::new(0);
    let outcome = TestRunner::new_with_rng(config, seeded).run(&inputs, |input| {
        match parse(input) {
            Ok(()) => taken.set(taken.get() + 1),
            Err(error) => prop_assert!(error.kind() == ErrorKind::Input, "{error}"),
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!((10..CASES).contains(&taken.get()), "{} inputs were taken", taken.get());
}

fn assert_reads_back(registry: &Registry, spelling: &str) {
    let again = registry.variant(spelling).map(|variant| variant.to_string());
    assert_eq!(again.ok().as_deref(), Some(spelling));
}

fn assert_whole(registry: &Registry, study: &Study) {
    assert!(!study.matchups.is_empty());
    for matchup in &study.matchups {
        assert_eq!(matchup.cell.len(), study.groups[matchup.group].axes.len());
    }
    assert_reads_back(registry, &study.matchups[0].variant);
}

#[test]
fn variants() {
    let registry = Registry::standard();
    let valid = &[
        "checkers:russian,quiet_limit=30",
        "nim:misere,piles=3+4+5,players=3",
        "take-away:matches=21,max_take=3",
        "snakes:squares=30,jumps=3-22+27-1,head_start=2",
        "pong-hau-ki:lines=a-b-c-d+a-c,start=a+d,centre=c",
        "corridor-race:length=26,trap=25,trap_to=14",
        "ludo:classic,players=2",
    ];
    feed(texts(valid), |text| {
        assert_reads_back(&registry, &registry.variant(&text)?.to_string());
        Ok(())
    });
}

#[test]
fn bots() {
    feed(texts(&["random", "perfect:noise=0.1", "mcts:200,noise=.5", "search:depth=3"]), |text| {
        let bot: Bot = text.parse()?;
        assert_eq!(bot.to_string().parse::<Bot>().ok(), Some(bot));
        Ok(())
    });
}

#[test]
fn numbers_of_games() {
    feed(texts(&["2_000_000", "2e6", "1.5M", "50k"]), |text| {
        let games = parse_games(&text)?;
        assert_eq!(parse_games(&games.to_string()).ok(), Some(games));
        Ok(())
    });
}

#[test]
fn grids() {
    let registry = Registry::standard();
    let valid = &[
        "piles=1..2+3+1..2",
        "players=2..4,8",
        "last=wins,loses",
        "preset=normal,misere",
        "bot=random,mcts:100,noise=0.1,search:1..2",
        "bot2.noise=0..0.5:0.25",
    ];
    feed(texts(valid), |text| {
        let flags = Settings { vary: vec![text], ..Settings::default() };
        let plan = Plan::of_variants(&["nim".to_owned()]);
        assert_whole(&registry, &plan.into_study(&registry, Question::Sweep, &flags)?);
        Ok(())
    });
}

/// Sets `variant` up at `start`, and again at the start that this reports.
fn set_up(registry: &Registry, variant: &str, start: &Start) -> Result<()> {
    let variant = registry.variant(variant)?;
    let setup = registry.set_up(&variant, start)?;
    let again = registry.set_up(&variant, setup.start()).and_then(|again| again.picture());
    assert_eq!(again.ok(), Some(setup.picture()?));
    setup.perft(2, |_| {}).map(drop)
}

#[test]
fn positions() {
    let registry = Registry::standard();
    let variants = select(&["checkers", "checkers:russian", "checkers:international"][..]);
    let valid = &["W:Wh6:Bg7,c5,d2", "B:W18,24,K10:B12,16,K22", "W:W31-50:B1-20", "B:W21-32:B1-12"];
    feed((variants, texts(valid)), |(variant, text)| {
        set_up(&registry, variant, &Start { position: Some(text), after: None })
    });
}

#[test]
fn moves() {
    let registry = Registry::standard();
    let openings: [(&str, &[&str]); 7] = [
        ("tic-tac-toe", &["b2 a1 c3"]),
        ("checkers", &["1. 11-15 22-18 2. 15x22"]),
        ("checkers:russian", &["c3-d4 f6-e5 d4:f6"]),
        ("mill", &["a1 b2 d1 b4 g1xb2"]),
        ("nim", &["2:3 1:1"]),
        ("take-away", &["3, 10, 1"]),
        ("pong-hau-ki", &["tl-c bl-tl"]),
    ];
    for (variant, valid) in openings {
        feed(texts(valid), |text| {
            set_up(&registry, variant, &Start { position: None, after: Some(text) })
        });
    }
}

/// Text as UTF-8 or UTF-16, or else bytes that are no text at all.
fn files(valid: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let wide = |text: String| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    prop_oneof![
        8 => texts(valid).prop_map(String::into_bytes),
        1 => texts(valid).prop_map(wide),
        1 => any::<Vec<u8>>(),
    ]
}

#[test]
fn boards() {
    let (registry, folder) = (Registry::standard(), tempfile::tempdir().unwrap());
    let boards: [(&str, &str, &[&str]); 3] = [
        ("snakes", "b.toml", &["squares = 30\njumps = [[3, 22], { from = 27, to = 1 }, '5-8']"]),
        ("snakes", "b.csv", &["sep=;\nsquares;30\nfrom;to;note\n3;22;\"a\nb\"\n\n27;1\n"]),
        ("mu-torere", "b.toml", &[include_str!("../../../examples/boards/wheel.toml")]),
    ];
    for (title, name, valid) in boards {
        feed(files(valid), |bytes| {
            fs::write(folder.path().join(name), bytes).unwrap();
            let variant = format!("{title}:board={name}");
            let draft = registry.draft(&variant, &Files::relative_to(folder.path()))?;
            assert_reads_back(&registry, &draft.finish()?.to_string());
            Ok(())
        });
    }
}

#[test]
fn study_files() {
    let (registry, folder) = (Registry::standard(), tempfile::tempdir().unwrap());
    let path = folder.path().join("s.toml");
    let valid = &[
        "games = 1e3\nseed = 7\nconfidence = 0.9\n[[matchup]]\nvariant = 'nim'\nmax_turns = 9",
        "[[matchup]]\nname = 'a'\nvariant = 'nim'\nbots = ['greedy', 'random']\nrotate = true",
        "precision = 0.01\nvariant = 'nim'\nafter = '1:1'\nvary = ['piles=1..2+2']",
        "[[matchup]]\nvariant = 'mill'\ntolerance = { draw_rate = 0.01, mean_turns = 2 }",
    ];
    feed(files(valid), |bytes| {
        fs::write(&path, bytes).unwrap();
        let plan = Plan::from_file(&path)?;
        assert_whole(&registry, &plan.into_study(&registry, Question::Run, &Settings::default())?);
        Ok(())
    });
}
