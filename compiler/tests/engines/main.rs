//! Holds compiled games against CPython's, on `python3` or on the one that `LUDOMETER_PYTHON` names.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod cases;
mod positions;
mod replay;

use cases::{Verdict, cases, verdicts};

/// Fails with each game whose verdict is not `is_right`.
fn expect(suite: &[&str], is_right: impl Fn(&Verdict) -> bool) -> Vec<(String, Verdict)> {
    let all = verdicts(cases(suite));
    let wrong = all.iter().filter(|(_, verdict)| !is_right(verdict));
    let wrong: Vec<_> = wrong.map(|(name, verdict)| format!("{name}\n    {verdict:?}")).collect();
    assert!(wrong.is_empty(), "{} of {}:\n{}", wrong.len(), all.len(), wrong.join("\n"));
    assert!(!all.is_empty());
    all
}

/// `LUDOMETER_SEEDS=100..900` tries other programs, and `python/cases.py show SEED` prints one.
fn compare_generated(kind: &str, seeds: &str) {
    let seeds = std::env::var("LUDOMETER_SEEDS").unwrap_or_else(|_| seeds.to_owned());
    let all = expect(&[kind, &seeds], |it| !matches!(it, Verdict::Differs(_)));
    let others: Vec<_> = all.iter().filter(|(_, verdict)| *verdict != Verdict::Same).collect();
    others.iter().for_each(|(name, verdict)| println!("{name}: {verdict:?}"));
    assert!(others.len() * 5 <= all.len(), "{} of {} were refused", others.len(), all.len());
}

#[test]
fn generated_programs_play_the_same_games() {
    compare_generated("programs", "0..8");
}

#[test]
fn sets_and_dicts_keep_their_order_under_every_operation() {
    compare_generated("tables", "0..4");
}

#[test]
fn the_language_is_covered() {
    expect(&["snippets", "language"], |it| *it == Verdict::Same);
}

#[test]
fn builtins_and_their_methods_are_covered() {
    expect(&["snippets", "builtins"], |it| *it == Verdict::Same);
}

#[test]
fn libraries_are_covered() {
    expect(&["snippets", "libraries"], |it| *it == Verdict::Same);
}

#[test]
fn odd_corners_are_the_same_or_refused() {
    expect(&["snippets", "corners"], |it| !matches!(it, Verdict::Differs(_)));
}

#[test]
fn faults_are_refused_with_their_line() {
    expect(&["snippets", "faults"], |it| matches!(it, Verdict::Faults(it) if it.place.is_some()));
}

#[test]
fn runaways_are_refused() {
    expect(&["runaways"], |it| matches!(it, Verdict::Faults(_)));
}
