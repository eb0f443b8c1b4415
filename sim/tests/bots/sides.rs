//! Every bot plays for its side, and for its share of the point.

use std::collections::BTreeSet;

use crate::{MAX_TURNS, Moves, rows, set_up, simulator};

const SEARCHERS: [&str; 4] = ["greedy", "search:3", "mcts:3000", "expert:400"];

/// The first moves that `bot` makes in some games.
fn first_moves(case: &str, bot: &str) -> Vec<String> {
    let simulator = simulator(&set_up(&format!("trees:case={case}"), None), &[bot], 1);
    let first = |game| {
        let mut moves = Moves(Vec::new());
        simulator.replay(game..game + 1, &mut moves).unwrap();
        moves.0.remove(0)
    };
    (0..12).map(first).collect::<BTreeSet<_>>().into_iter().collect()
}

#[track_caller]
fn assert_all_play(case: &str, bots: &[&str], best: &str) {
    bots.iter().for_each(|bot| assert_eq!(first_moves(case, bot), [best], "{bot} in {case}"));
}

#[test]
fn a_partner_is_no_rival() {
    for case in ["relay", "bidding"] {
        assert_all_play(case, &["search:2", "mcts:300", "expert:100", "perfect"], "partner");
    }
    for bot in SEARCHERS {
        let setup = set_up("trees:case=bidding", Some("partner"));
        assert!(rows(&simulator(&setup, &[bot], 9), 9).iter().all(|it| it.winner() == 2), "{bot}");
    }
}

#[test]
fn a_shared_point_is_worth_its_share() {
    for (case, best) in [
        ("spoiler", "gamble"),
        ("sharers", "two"),
        ("joint", "alone"),
        ("odds", "gamble"),
        ("sure_half", "share"),
    ] {
        assert_all_play(case, &SEARCHERS, best);
    }
    assert_all_play("joint", &["perfect"], "alone");
}

#[test]
fn a_rival_who_chooses_in_ones_own_turn_is_a_rival() {
    assert_all_play("veto", &[&SEARCHERS[..], &["perfect"]].concat(), "draw");
}

#[test]
fn a_single_side_goes_for_the_win_first() {
    for (case, best) in [("patience", "gamble"), ("safety", "safe")] {
        assert_all_play(case, &[&SEARCHERS[..], &["perfect"]].concat(), best);
    }
}

#[test]
fn a_single_side_goes_for_points_of_any_scale_or_sign() {
    for case in ["reroll", "golf", "dust"] {
        assert_all_play(case, &["search:3", "mcts:1000", "expert:400", "perfect"], "four");
    }
}

#[test]
fn a_single_side_does_not_end_the_game_while_there_are_points_to_come() {
    for bot in ["greedy", "search:2", "mcts:200", "expert:2", "expert:100", "perfect"] {
        let rows = rows(&simulator(&set_up("trees:case=pile", None), &[bot], MAX_TURNS), 10);
        assert!(rows.with_points().all(|(_, points)| points.unwrap()[0] == 5.0), "{bot}");
    }
}
