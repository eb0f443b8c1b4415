//! The bots and the solver under `pie` and `draw_after`.

use ludometer_rules::Inputs;
use ludometer_sim::End;
use ludometer_sim::solver::{Limits, Solution, Value};

use super::{moves_made, play, rows, set_up, simulator, traced};

fn solved(variant: &str, after: Option<&str>) -> Solution {
    set_up(variant, after).solve(Limits::states(100_000), |_| {}).unwrap()
}

#[test]
fn random_play_is_solved_only_once_the_swap_is_chosen() {
    let Solution { perfect, random_play, .. } = solved("tic-tac-toe:pie=true", None);
    let perfect = perfect.unwrap();
    assert_eq!((perfect.value, perfect.best_moves.len()), (Some(Value::Draw), 9));
    assert!(random_play.unwrap_err().to_string().contains("`pie`"));
    assert!(set_up("tic-tac-toe:pie=true", Some("b2")).exact_if_cheap(99, 1 << 20).is_none());

    let plain = solved("tic-tac-toe", Some("b2")).random_play.unwrap();
    let swapped = solved("tic-tac-toe:pie=true", Some("b2 swap")).random_play.unwrap();
    let found = [swapped.wins[1], swapped.wins[0], swapped.mean_turns.unwrap()];
    let expected = [plain.wins[0], plain.wins[1], plain.mean_turns.unwrap() + 1.0];
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
}

#[test]
fn the_second_seat_takes_the_winning_side() {
    for bot in ["perfect", "search:9", "mcts:2000", "expert:2000"] {
        assert_eq!(
            moves_made("nim:normal,piles=2+3,pie=true", Some("2:1"), bot),
            ["swap"],
            "{bot}"
        );
    }
    assert_eq!(
        moves_made("take-away:matches=7,max_take=2,last=wins,pie=true", Some("1"), "perfect"),
        ["swap"]
    );
    for variant in ["nim:piles=200+201+202,pie=true", "tac-tix:rows=3,cols=3,pie=true"] {
        assert!(play(variant, &["perfect"], 20).iter().all(|row| row.winner() == 2), "{variant}");
    }
}

#[test]
fn a_first_turn_that_ends_the_game_is_not_answered() {
    let games = play("nim:normal,piles=5,pie=true", &["perfect"], 10);
    assert!(games.iter().all(|row| (row.winner(), row.turns) == (1, 1)));
}

#[test]
fn a_game_of_dice_alone_has_a_choice_only_under_the_pie_rule() {
    let race = "snakes-and-ladders:squares=20,jumps=3-11+17-2";
    let limited = set_up(&format!("{race},players=4,draw_after=30"), None);
    assert_eq!(limited.inputs(), Inputs::Dice);
    assert_eq!(
        rows(&simulator(&limited, &["perfect"], 99), 50),
        rows(&simulator(&limited, &["random"], 99), 50)
    );

    let pie = format!("{race},players=2,pie=true");
    assert_eq!(set_up(&pie, None).inputs(), Inputs::Both);
    assert!(solved(&pie, None).perfect.unwrap().score < 0.49);
}

#[test]
fn a_limit_draws_just_the_games_that_a_cap_leaves_unfinished() {
    for (variant, bot, limit) in [("mill:men=3", "random", 20), ("ludo:players=3", "random", 60)] {
        let capped = traced(&simulator(&set_up(variant, None), &[bot], limit), 0..60);
        assert!(capped.iter().any(|(row, _)| row.end() == End::Unfinished), "{variant}");
        let limited = set_up(&format!("{variant},draw_after={limit}"), None);
        for cap in [limit, 1000] {
            let games = traced(&simulator(&limited, &[bot], cap), 0..60);
            for ((row, trace), (plain, plain_trace)) in games.iter().zip(&capped) {
                let end = if plain.end() == End::Unfinished { End::Draw } else { plain.end() };
                assert_eq!(
                    (row.end(), row.winner(), row.turns),
                    (end, plain.winner(), plain.turns)
                );
                // A trace covers the game's end too.
                assert_eq!(trace == plain_trace, end == plain.end());
            }
        }
        let shorter = rows(&simulator(&limited, &[bot], limit - 1), 60);
        assert!(shorter.iter().all(|row| row.end() != End::Draw), "{variant}");
    }
}

#[test]
fn perfect_play_wins_in_time_or_holds_out() {
    // Seat 1 wins by leaving multiples of 4, which takes 5 turns.
    let variant = |limit| format!("take-away:matches=9,max_take=3,last=wins,draw_after={limit}");
    assert_eq!(moves_made(&variant(5), None, "perfect"), ["1"]);
    assert_eq!(moves_made(&variant(5), None, "expert:2000"), ["1"]);
    assert!(play(&variant(5), &["perfect"], 30).iter().all(|row| row.winner() == 1));
    assert!(play(&variant(4), &["perfect"], 30).iter().all(|row| row.end() == End::Draw));
    assert!(play(&variant(4), &["random", "perfect"], 60).iter().all(|row| row.winner() != 1));
}

#[test]
fn a_limit_does_not_multiply_the_states() {
    for variant in [
        "take-away:matches=3000,max_take=3,draw_after=1400",
        "nim:piles=60+70+80+90,draw_after=300",
        "tac-tix:rows=4,cols=5,draw_after=20",
    ] {
        assert!(solved(variant, None).perfect.is_ok(), "{variant}");
    }
    assert!(solved("snakes-and-ladders:players=6,draw_after=150", None).random_play.is_ok());
    // A low limit brings a large game within reach.
    assert_eq!(solved("checkers:draw_after=3", None).perfect.unwrap().value, Some(Value::Draw));
    assert!(play("checkers:draw_after=3", &["perfect"], 3).iter().all(|row| row.turns == 3));
}
