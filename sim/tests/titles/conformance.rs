//! Every title passes the conformance suite, in its presets and in random mixes of its options.

use ludometer_sim::Registry;
use ludometer_sim::conformance::{check_title, check_variant};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::mixes::variants;

/// The valid mixes that are checked for each title.
const MIXES: usize = 40;

#[test]
fn every_title_and_preset_conforms() {
    let registry = Registry::standard();
    for spec in registry.titles() {
        check_title(&registry, &spec.name).unwrap_or_else(|fault| panic!("{fault}"));
    }
}

#[test]
fn random_mixes_of_options_conform() {
    let registry = Registry::standard();
    let mut runner = TestRunner::deterministic();
    for spec in registry.titles() {
        let variants = variants(spec);
        let drawn = (0..100 * MIXES).map(|_| variants.new_tree(&mut runner).unwrap().current());
        let valid: Vec<String> =
            drawn.filter(|v| registry.variant(v).is_ok()).take(MIXES).collect();
        assert_eq!(valid.len(), MIXES, "too few mixes make a game of {}", spec.name);
        for variant in valid {
            check_variant(&registry, &variant).unwrap_or_else(|fault| panic!("{fault}"));
        }
    }
}

#[test]
fn every_title_conforms_under_the_amendments() {
    let registry = Registry::standard();
    for spec in registry.titles() {
        let players = if spec.find_option("players").is_ok() { ",players=2" } else { "" };
        for amendments in ["pie=true", "draw_after=7", "pie=true,draw_after=30"] {
            let variant = format!("{}:{amendments}{players}", spec.name);
            check_variant(&registry, &variant).unwrap_or_else(|fault| panic!("{fault}"));
        }
    }
}
