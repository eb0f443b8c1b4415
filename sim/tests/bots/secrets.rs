//! A title in Rust that has `determinize`.

use ludometer_sim::Bot;

use crate::{MAX_TURNS, first_moves, set_up};

#[test]
fn no_bot_sees_a_secret_and_each_plays_the_odds() {
    for bot in ["greedy", "search:3", "mcts:10", "mcts:100", "expert:1", "expert:100"] {
        for limit in ["", ",draw_after=5"] {
            let moves =
                |card| first_moves(&set_up(&format!("bet:theirs={card}{limit}"), None), bot, 200);
            let usual = moves(1);
            assert!((2..=5).all(|card| moves(card) == usual), "{bot}");
            assert!(
                usual["higher"] > if bot.ends_with("00") { 190 } else { 130 },
                "{bot}: {usual:?}"
            );
        }
    }
}

#[test]
fn perfect_play_is_refused() {
    let (setup, perfect) = (set_up("bet", None), "perfect".parse::<Bot>().unwrap());
    let refusal = setup.check(&[perfect, Bot::RANDOM], MAX_TURNS).unwrap_err();
    assert!(refusal.to_string().contains("what this game hides"), "{refusal}");
    assert_eq!(setup.value_if_cheap(1000), None);
}
