//! From variants, flags and study files to studies.

use std::collections::BTreeMap;
use std::fs;

use itertools::Itertools;
use ludometer_sim::study::{
    Matchup, Metric, Plan, Question, Settings, Study, parse_games, parse_seed,
};
use ludometer_sim::{ErrorKind, Registry, Result};

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn flags(bots: &[&str], vary: &[&str]) -> Settings {
    Settings { bots: strings(bots), vary: strings(vary), ..Settings::default() }
}

fn ask(question: Question, variants: &[&str], flags: &Settings) -> Result<Study> {
    Plan::of_variants(&strings(variants)).into_study(&Registry::standard(), question, flags)
}

fn sweep(variant: &str, bots: &[&str], vary: &[&str]) -> Result<Study> {
    ask(Question::Sweep, &[variant], &flags(bots, vary))
}

fn compare() -> Question {
    Question::Compare { tolerances: BTreeMap::new() }
}

fn from_file(text: &str, flags: &Settings) -> Result<Study> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("mine.toml");
    fs::write(&path, text).expect("a scratch file");
    Plan::from_file(&path)?.into_study(&Registry::standard(), Question::Run, flags)
}

fn each<T>(study: &Study, part: impl Fn(&Matchup) -> T) -> Vec<T> {
    study.matchups.iter().map(part).collect()
}

fn seatings(study: &Study) -> Vec<String> {
    each(study, |matchup| matchup.bot_names().join(" "))
}

#[track_caller]
fn assert_refused(outcome: Result<Study>, words: &str) {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Input => {
            assert!(error.to_string().contains(words), "{error}");
        }
        other => panic!("expected bad input with {words:?}, not {other:?}"),
    }
}

#[test]
fn the_standard_study_has_every_title_and_its_grids() {
    let registry = Registry::standard();
    let study = Plan::standard().into_study(&registry, Question::Run, &Settings::default());
    let study = study.unwrap();
    let plain = study.matchups.iter().filter(|matchup| matchup.cell.is_empty());
    let plain = plain.map(|m| (m.variant.as_str(), m.bots[0].name(), m.games));
    let titles = registry.titles().map(|spec| (&*spec.name, &*spec.default_bot, 1_000_000));
    assert_eq!(plain.collect_vec(), titles.collect_vec());

    let grids = (0..study.groups.len()).filter(|&group| !study.groups[group].axes.is_empty());
    let sizes = grids.map(|group| study.matchups_of(group).len()).collect_vec();
    assert_eq!(sizes, [343, 21, 21, 49, 49, 44]);
    assert_eq!(study.games(), 14 * 1_000_000 + 527 * 20_000);
    assert_eq!(study.name, "standard");
    assert!(study.matchups.iter().map(|matchup| &matchup.label).all_unique());
}

#[test]
fn flags_override_the_standard_study() {
    let flags = Settings { games: Some(10), ..flags(&["greedy"], &[]) };
    let study = Plan::standard().into_study(&Registry::standard(), Question::Run, &flags).unwrap();
    assert!(study.matchups.iter().all(|m| m.games == 10 && m.bots[0].name() == "greedy"));
}

#[test]
fn defaults_follow_the_question_and_the_bots() {
    let study = ask(Question::Run, &["Draughts", "nim"], &Settings::default()).unwrap();
    assert_eq!((study.name.as_str(), study.seed, study.confidence), ("checkers", 1, 0.95));
    assert_eq!(each(&study, |m| (m.games, m.max_turns)), [(1_000_000, 10_000); 2]);

    let mixed = flags(&[], &["bot=random,mcts:10"]);
    let games = |question| each(&ask(question, &["nim"], &mixed).unwrap(), |m| m.games);
    assert_eq!(games(Question::Run), [1_000_000, 1_000]);
    assert_eq!(games(Question::Sweep), [100_000, 1_000]);
    assert_eq!(games(Question::Check { result: None }), [100_000, 1_000]);
    assert_eq!(games(compare()), [1_000, 1_000]);
}

#[test]
fn a_file_in_place_of_a_variant_is_told_its_flag() {
    assert_refused(sweep("mine.toml", &[], &[]), "give a study as --study FILE");
}

#[test]
fn precision_picks_the_number_of_games() {
    let games = |question, precision, confidence| {
        let flags = Settings { precision: Some(precision), confidence, ..Settings::default() };
        ask(question, &["nim"], &flags).unwrap().matchups[0].games
    };
    assert_eq!(games(Question::Run, 0.01, None), 9_604);
    assert_eq!(games(Question::Run, 0.001, None), 960_365);
    assert_eq!(games(Question::Run, 0.01, Some(0.99)), 16_588);
    assert_eq!(games(compare(), 0.01, None), 19_208);
}

#[test]
fn numbers_out_of_range_are_refused() {
    let none = Settings::default;
    for (flags, words) in [
        (Settings { games: Some(0), ..none() }, "games cannot be 0"),
        (Settings { max_turns: Some(u32::MAX), ..none() }, "give 1 to 1_000_000_000"),
        (Settings { confidence: Some(95.0), ..none() }, "as 0.95"),
        (Settings { confidence: Some(1.0), ..none() }, "as 0.95"),
        (Settings { precision: Some(f64::NAN), ..none() }, "precision cannot be NaN"),
        (Settings { precision: Some(1e-300), ..none() }, "needs more than the limit"),
        (Settings { precision: Some(0.1), games: Some(5), ..none() }, "keep one"),
    ] {
        assert_refused(ask(Question::Run, &["nim"], &flags), words);
    }
}

#[test]
fn games_are_read_in_every_usual_spelling() {
    for text in ["2000000", "2_000_000", "2e6", "2E+06", "2M", " 2 m ", "2000k", "2000000.0"] {
        assert_eq!(parse_games(text).unwrap(), 2_000_000, "{text}");
    }
    assert_eq!(parse_games("1.5M").unwrap(), 1_500_000);
    assert_eq!(parse_games("1e12").unwrap(), 1_000_000_000_000);
    for text in ["", "0", "-1", "1.5", "1.000", "1,000", "1.0005k", "2e12", "1e4000000000", "M"] {
        assert!(parse_games(text).is_err(), "{text}");
    }
}

#[test]
fn a_seed_is_any_64_bits() {
    for (text, seed) in
        [("0", 0), ("7.0", 7), ("-1", u64::MAX), ("9223372036854775809", (1 << 63) + 1)]
    {
        assert_eq!(parse_seed(text).unwrap(), seed);
    }
}

#[test]
fn each_range_in_a_list_is_an_axis() {
    let study = sweep("nim", &[], &["PILES = 1..2 + 4 + 5 .. 7", "last=wins,loses"]).unwrap();
    let axes = study.groups[0].axes.iter().map(|a| format!("{}: {}", a.label, a.values.join(" ")));
    assert_eq!(axes.collect_vec(), ["piles[1]: 1 2", "piles[3]: 5 6 7", "last: wins loses"]);
    assert_eq!(study.matchups.len(), 12);
    let matchup = &study.matchups[8];
    assert_eq!(matchup.variant, "nim:last=wins,piles=2+4+6");
    assert_eq!(matchup.cell, [1, 1, 0]);

    let study = sweep("snakes:squares=30", &[], &["jumps=3-22+27-1..9"]).unwrap();
    assert_eq!(study.groups[0].axes[0].label, "jumps[2].to");
    assert_eq!(study.matchups[8].variant, "snakes-and-ladders:jumps=3-22+27-9,squares=30");
}

#[test]
fn lists_ranges_and_steps_give_exact_values() {
    for (vary, values) in [
        ("max_take=1..5,10,3", "1 2 3 4 5 10"),
        ("max_take=2..9:3", "2 5 8"),
        ("bot.noise=0..0.3:0.05", "0 0.05 0.1 0.15 0.2 0.25 0.3"),
        (
            "bot=random,mcts:100,noise=0.1,perfect:noise=0.2",
            "random mcts:100,noise=0.1 perfect:noise=0.2",
        ),
        ("bot=search:1..2,mcts:10..30:20", "search:1 search:2 mcts:10 mcts:30"),
    ] {
        let study = sweep("take-away", &[], &[vary]).unwrap();
        assert_eq!(study.groups[0].axes[0].values.join(" "), values);
        assert_eq!(study.matchups.len(), values.split(' ').count());
    }
}

#[test]
fn presets_vary_beneath_named_options() {
    let study = sweep("nim:misere,piles=2+2", &[], &["preset=normal,marienbad"]).unwrap();
    assert_eq!(
        each(&study, |matchup| matchup.variant.clone()),
        ["nim:last=wins,last_alone=false,piles=2+2", "nim:last_alone=false,piles=2+2"]
    );
}

#[test]
fn bots_vary_by_seat_and_setting_in_any_order() {
    let bots = |given, vary| seatings(&sweep("nim", given, vary).unwrap());
    assert_eq!(bots(&["greedy"], &["bot2=search:2"]), ["greedy search:2"]);
    assert_eq!(bots(&["perfect"], &["bot2.noise=0.5"]), ["perfect perfect:noise=0.5"]);
    assert_eq!(bots(&["search:1", "greedy"], &["bot.depth=3"]), ["search:3 greedy"]);
    assert_eq!(
        bots(&[], &["bot1.noise=0.2", "bot.noise=0.1", "bot2=mcts:5", "bot=greedy"]),
        ["greedy:noise=0.2 mcts:5,noise=0.1"]
    );
    assert_eq!(bots(&["greedy"], &["players=2,3"]), ["greedy greedy", "greedy greedy greedy"]);
}

#[test]
fn each_distinct_rotation_is_a_matchup() {
    let rotated = |variant, bots| {
        let flags = Settings { rotate: Some(true), ..flags(bots, &[]) };
        ask(Question::Run, &[variant], &flags).unwrap()
    };
    let study = rotated("nim:players=3", &["greedy", "random", "search:2"]);
    assert_eq!(
        seatings(&study),
        ["greedy random search:2", "search:2 greedy random", "random search:2 greedy"]
    );
    assert_eq!(each(&study, |matchup| matchup.rotation), [0, 1, 2]);
    assert_eq!(study.matchups[1].label, "nim:players=3, search:2 vs greedy vs random");
    let alternating = rotated("nim:players=4", &["greedy", "random", "greedy", "random"]);
    assert_eq!(alternating.matchups.len(), 2);
    assert_eq!(rotated("nim", &["greedy"]).matchups.len(), 1);
}

#[test]
fn cells_that_make_no_game_are_listed() {
    let study = sweep("nim", &["greedy", "random"], &["players=1..3"]).unwrap();
    assert_eq!(each(&study, |matchup| matchup.cell.clone()), [[1]]);
    let skipped = &study.groups[0].skipped;
    assert_eq!(skipped.iter().map(|s| &s.cell).collect_vec(), ["players=1", "players=3"]);
    assert!(skipped[0].reason.contains("out of range"), "{skipped:?}");
    assert!(skipped[1].reason.contains("2 bots cannot fill 3 seats"), "{skipped:?}");
}

#[test]
fn a_bad_grid_is_told_how_to_fix_it() {
    for (vary, words) in [
        (&["pile=1..3"][..], "did you mean `piles`"),
        (&["last=wins,losses"], "did you mean `loses`"),
        (&["players=1", "last=wnis"], "did you mean `wins`"),
        (&["preset=normal,misery"], "did you mean `misere`"),
        (&["bot=random,gredy"], "did you mean `greedy`"),
        (&["bot.nois=0,1"], "did you mean `noise`"),
        (&["bot.noise=0..2"], "from 0 to 1"),
        (&["bot.depth=1..3"], "needs a bot that has `depth`"),
        (&["bot0=random"], "there is no seat `0`"),
        (&["bot3=random"], "beyond the game's 2"),
        (&["players=20..30"], "the first is `players=20`: option `players`: `20` is out of range"),
        (&["piles"], "has no values"),
        (&["*_hp"], "fits no further option"),
        (&["players=,"], "has no values"),
        (&["players=2,3,last=wins"], "has two keys"),
        (&["players=2", "Players=3"], "varied twice"),
        (&["players=5..2"], "runs backwards"),
        (&["players=2.."], "cannot be read"),
        (&["players=2...5"], "three dots"),
        (&["players=2..5:0"], "step of 0"),
        (&["bot.noise=0..0.5"], "no step"),
        (&["players=0..99999999999999999999"], "limit of 100,000"),
        (&["piles=1..255+1..255+1..255+1..255+1..255+1..255+1..255+1..255+1..255"], "limit of"),
        (&["piles=1..255+1..255", "players=2..8"], "limit of 100,000"),
    ] {
        assert_refused(sweep("nim", &[], vary), words);
    }
}

#[test]
fn a_grid_of_ten_thousand_cells_is_whole() {
    let study = sweep("nim", &["perfect:noise=0.1"], &["piles=1..100+1..100"]).unwrap();
    assert_eq!(study.matchups.iter().map(Matchup::fingerprint).unique().count(), 10_000);
    assert_eq!(study.matchups[9_899].label, "nim, piles=99+100");
}

#[test]
fn the_start_is_checked_and_stored_in_the_titles_notation() {
    let after = |moves: &str| Settings { after: Some(moves.to_owned()), ..Settings::default() };
    let study = ask(Question::Run, &["tic-tac-toe"], &after("1. B2, a1")).unwrap();
    assert_eq!(study.matchups[0].start.after.as_deref(), Some("b2 a1"));
    assert_refused(ask(Question::Run, &["tic-tac-toe"], &after("b2 b2")), "move 2");
    assert_refused(ask(Question::Run, &["ludo"], &after("1")), "dice");
}

#[test]
fn labels_are_short_and_tell_matchups_apart() {
    let text = r#"matchup = [
        { variant = "nim:last=wins,last_alone=false" },
        { variant = "mill" },
        { variant = "mill", bots = "greedy" },
        { variant = "tic-tac-toe" },
        { variant = "tic-tac-toe", after = "b2" },
        { variant = "ludo" },
        { variant = "ludo" },
        { variant = "take-away:matches=9,max_take=2", vary = "matches=5" },
        { variant = "snakes:jumps=2-12+3-13+4-14+5-15+6-16+7-17+8-18+9-19" },
        { variant = "snakes:jumps=2-12+3-13+4-14+5-25+6-16+7-17+8-18+9-19" },
    ]"#;
    assert_eq!(
        each(&from_file(text, &Settings::default()).unwrap(), |matchup| matchup.label.clone()),
        [
            "nim:last=wins,last_alone=false",
            "mill, random",
            "mill, greedy",
            "tic-tac-toe",
            "tic-tac-toe, after b2",
            "ludo, entry 6",
            "ludo, entry 7",
            "take-away:max_take=2, matches=5",
            "snakes:jumps=2-12+3-13+4-14+…+7-17+8-18+9-19",
            "snakes (jump 5: 15 → 25)",
        ]
    );
}

#[test]
fn flags_outrank_an_entry_which_outranks_the_top_level() {
    let text = r#"
        games = "50k"
        max_turns = 500
        seed = 18446744073709551615
        bots = ["greedy"]
        tolerance = { draw_rate = 0.5, mean_turns = 1 }
        [[matchup]]
        variant = "nim"
        [[matchup]]
        variant = "mill"
        precision = 0.01
        bots = ["random"]
        tolerance = { Mean-Turns = 2 }
    "#;
    let figures = |study: &Study| each(study, |m| (m.games, m.max_turns));
    let study = from_file(text, &Settings::default()).unwrap();
    assert_eq!((study.name.as_str(), study.seed), ("mine", u64::MAX));
    assert_eq!(figures(&study), [(50_000, 500), (9_604, 500)]);
    assert_eq!(seatings(&study), ["greedy greedy", "random random"]);
    let tolerances = [(Metric::DrawRate, 0.5), (Metric::MeanTurns, 2.0)];
    assert_eq!(study.groups[1].tolerances, tolerances.into());

    let flags = Settings { games: Some(7), seed: Some(3), ..flags(&["search:1"], &[]) };
    let study = from_file(text, &flags).unwrap();
    assert_eq!(figures(&study), [(7, 500); 2]);
    assert_eq!(seatings(&study), ["search:1 search:1"; 2]);
    assert_eq!(each(&study, |matchup| matchup.seed), [3; 2]);
}

#[test]
fn a_fault_in_a_study_file_is_told_with_its_line() {
    let check = |text: &str, words: &str| {
        assert_refused(from_file(text, &Settings::default()), &format!("mine.toml, line {words}"));
    };
    for (fourth_line, words) in [
        ("gmes = 5", "4: unknown key `gmes`; did you mean `games`"),
        ("games = 1.5", "4: games cannot be `1.5`"),
        ("games = 1.000", "4: games cannot be `1.000`"),
        ("games = [1]", "4: `games` has a list"),
        ("seed = 2", "4: `seed` belongs to the whole study"),
        ("Variant = 'mill'", "4: `variant` is set on line 3 too"),
        ("bots = ['random',\n'gredy']", "5: unknown bot `gredy`"),
        ("bots = ['random', 'random', 'random']", "4: nim: 3 bots cannot fill 2 seats"),
        ("vary = ['pile=1']", "4: unknown nim option `pile`"),
        ("after = '9:9'", "4: opening: move 1"),
        ("rotate = 'maybe'", "4: rotate cannot be `maybe`"),
        ("precision = 1e-9", "4: a precision of 1e-9 needs more"),
        ("tolerance = { mean_turn = 1 }", "4: unknown metric `mean_turn`; did you mean"),
        ("tolerance = { draw_rate = 5 }", "4: the tolerance of draw_rate cannot be `5`"),
        ("tolerance = 0.01", "4: a tolerance names its metrics"),
        ("name = “a”", "4: `name = “a”` is not valid TOML"),
        ("[[matchup]]\ngames = 1", "4: this matchup has no variant"),
        ("[[matchup]]\nvariant = 'nmi'", "5: unknown title `nmi`"),
        ("name = 'a'\n[[matchup]]\nname = 'a'\nvariant = 'nim'", "6: the name `a` is taken"),
        ("[[matchups]]", "4: unknown key `matchups`; did you mean `matchup`"),
    ] {
        check(&format!("\n[[matchup]]\nvariant = 'nim'\n{fourth_line}\n"), words);
    }
    check("", "1: there is nothing to play");
    check("seed = 18446744073709551616", "1: seed cannot be");
    check("seed = 1.5", "1: seed cannot be");
    check("\nconfidence = 95", "2: confidence cannot be 95");
}
