//! Teams, shared points, a single side and random starters, against figures worked out by hand.

use ludometer_sim::solver::{Omission, PerfectPlay, RandomPlay, Value};
use ludometer_sim::{End, Setup};

use crate::{after, play, set_up, setup, solve};

fn case(name: &str) -> Setup {
    setup(&format!("trees:case={name}"))
}

fn random(name: &str) -> RandomPlay {
    solve(&case(name)).random_play.unwrap()
}

fn perfect(name: &str) -> PerfectPlay {
    solve(&case(name)).perfect.unwrap()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * b.abs();
    let are_near = found.len() == expected.len() && found.iter().zip(expected).all(is_near);
    assert!(are_near, "{found:?} is not {expected:?}");
}

#[test]
fn partners_win_together() {
    let play = random("relay");
    assert_near(&play.wins, &[0.5; 4]);
    assert_near(&[play.finished(), play.mean_turns.unwrap()], &[1.0, 5.0 / 3.0]);
    assert_near(&[play.first_move_advantage().unwrap() + 0.5], &[0.5]);

    let best = perfect("relay");
    assert_eq!((best.score, best.best_moves), (1.0, vec!["partner".to_owned()]));
    for variant in ["bidding", "bidding,draw_after=2"] {
        let best = perfect(variant);
        assert_eq!((best.value, best.best_moves), (Some(Value::Loss), vec!["partner".to_owned()]));
    }
    assert_eq!(perfect("bidding,draw_after=1").value, Some(Value::Draw));
}

#[test]
fn only_those_at_the_top_share_a_draw() {
    let play = random("spoiler");
    assert_near(&play.wins, &[0.375, 0.0, 0.125]);
    assert_near(play.scores.as_ref().unwrap(), &[0.625, 0.25, 0.125]);
    assert_near(&[play.draws, play.mean_points.unwrap()], &[0.5, 85.0 / 24.0]);
    // Seat 3 starts.
    assert_near(&[play.first_move_advantage().unwrap()], &[0.125 - 1.0 / 3.0]);
    assert!(matches!(solve(&case("spoiler")).perfect, Err(Omission::Inapplicable(_))));
    assert_near(&random("sharers").scores.unwrap(), &[13.0, 13.0, 13.0, 9.0].map(|it| it / 48.0));
}

#[test]
fn a_joint_win_counts_for_each_winner_and_is_worth_its_share() {
    let play = random("joint");
    assert_near(&play.wins, &[1.0, 0.5]);
    assert_near(&[play.finished(), play.draws], &[1.0, 0.0]);
    assert_near(&play.scores.unwrap(), &[0.75, 0.25]);
    assert_eq!(perfect("joint").best_moves, ["alone"]);
}

#[test]
fn the_advantage_is_that_of_the_side_that_starts() {
    let play = random("toss");
    assert_near(play.scores.as_ref().unwrap(), &[5.0 / 12.0, 7.0 / 12.0]);
    assert_near(&[play.first_move_advantage().unwrap(), play.mean_turns.unwrap()], &[0.25, 1.5]);

    // Half of the games are cut off after the starter's turn, or drawn there.
    let capped = case("toss").exact_if_cheap(1, 100).unwrap();
    assert_near(&[capped.unfinished, capped.first_move_advantage().unwrap()], &[0.5, 0.5]);
    assert_near(&[random("toss,draw_after=1").first_move_advantage().unwrap()], &[0.25]);

    // Seat 2 has started, though seat 3 is to move.
    let later = set_up("trees:case=bidding,draw_after=9", &after("rival"));
    assert_eq!(solve(&later).random_play.unwrap().starter_score, Some(0.5));
    let later = solve(&set_up("tic-tac-toe", &after("b2"))).random_play.unwrap();
    assert_eq!(later.starter_score, Some(later.scores.unwrap()[0]));
}

#[test]
fn rounds_are_even_only_where_the_turns_go_round() {
    for (name, is_even) in [("toss", true), ("veto", true), ("double", false), ("relay", false)] {
        assert_eq!(random(name).has_even_rounds, is_even, "{name}");
    }
    let skipped = set_up("trees:case=bidding", &after("partner"));
    assert!(!solve(&skipped).random_play.unwrap().has_even_rounds);
    for title in ["going-to-boston", "corridor-race", "ludo", "tic-tac-toe", "mu-torere"] {
        assert!(setup(title).exact_if_cheap(1000, 1 << 20).unwrap().has_even_rounds, "{title}");
    }
}

#[test]
fn the_chooser_need_not_be_the_mover() {
    let best = perfect("veto");
    assert_eq!((best.value, best.best_moves), (Some(Value::Draw), vec!["draw".to_owned()]));
}

#[test]
fn a_single_side_scores_only_by_winning() {
    let play = random("safety");
    assert_near(&[play.wins[0], play.draws, play.losses], &[0.55, 0.2, 0.25]);
    assert_near(
        &[play.scores.as_ref().unwrap()[0], play.mean_points.unwrap()],
        &[0.55, 277.0 / 11.0],
    );
    assert_eq!(play.first_move_advantage(), None);

    let best = perfect("patience");
    assert_eq!((best.score, best.points, best.best_moves), (0.25, None, vec!["gamble".to_owned()]));
    assert_eq!(case("pile").value_if_cheap(100), None);
}

#[test]
fn a_single_side_goes_for_the_win_and_then_for_points() {
    for (name, best_move, points) in [
        ("safety", "safe", -2.0),
        ("reroll", "four", 4.0),
        ("golf", "four", -6e12),
        ("dust", "four", 4e-12),
        ("pile", "add", 5.0),
        ("pile,draw_after=3", "add", 2.0),
    ] {
        let best = perfect(name);
        assert_near(&[best.score, best.points.unwrap()], &[1.0, points]);
        assert_eq!(best.best_moves, [best_move], "{name}");
    }
}

#[test]
fn a_single_side_that_could_wait_for_ever_takes_its_best_win() {
    let best = perfect("retry");
    assert_near(&[best.score, best.points.unwrap()], &[1.0, -1.0]);
    let rows = play(&case("retry"), &["perfect"], 100, 100);
    assert!(rows.with_points().all(|(row, it)| row.end() == End::Win && it.unwrap()[0] == -1.0));
    assert!(rows.iter().map(|row| row.turns).sum::<u32>() < 400, "it never waits");
}
