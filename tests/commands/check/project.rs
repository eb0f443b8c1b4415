//! The project gates itself.

use std::collections::BTreeSet;

use ludometer_sim::study::Plan;

use crate::support::{Workspace, repository};

#[test]
fn no_game_of_the_project_has_changed() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/baseline", "tests/baseline");
    workspace.text("check tests/baseline/balance.toml");
}

#[test]
fn the_gate_has_every_title_preset_and_bot() {
    let plan = Plan::from_file(&repository().join("tests/baseline/balance.toml")).unwrap();
    let gated: BTreeSet<&str> = plan.entries.iter().map(|entry| &*entry.variant).collect();
    for spec in ludometer_sim::Registry::standard().titles() {
        let presets = spec.presets.iter().map(|preset| format!("{}:{}", spec.name, preset.name));
        for variant in presets.chain([spec.name.clone()]) {
            assert!(gated.contains(&*variant), "add {variant} to balance.toml, and bless it");
        }
    }
    for word in ["greedy", "search", "mcts", "perfect", "noise"] {
        let mut bots = plan.entries.iter().flat_map(|entry| &entry.settings.bots);
        assert!(bots.any(|bot| bot.contains(word)), "no matchup has {word}");
    }
}
