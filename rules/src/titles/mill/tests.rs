use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;

use super::board::{
    ALL_POINTS, AT_POINT, LINE_COUNT, Point, Points, closable, gaps, in_mills, mills, neighbours,
    open_pairs,
};
use super::*;
use crate::squares::SquareSet;
use crate::testing::{after, options, seeded, written_moves};
use crate::{Game, Next, Outcome, Seat, Turn, play_written};

/// Sixteen placements with no mill, after which the first seat can close one on g7, and the second
/// on g1.
const SIXTEEN: &str = "a7 a1 d7 d1 b6 d6 f6 b4 b2 f4 d2 f2 c5 d5 e5 c4";

fn mill(settings: &str) -> Mill {
    Mill::new(&options::<Mill>(settings))
}

fn next(game: &Mill, moves: &str) -> Next {
    game.next(&after(game, moves), &mut Default::default())
}

fn moves_after(game: &Mill, moves: &str) -> Vec<String> {
    written_moves(game, &after(game, moves)).into_iter().sorted().collect()
}

fn lines() -> HashSet<Points> {
    AT_POINT.iter().flat_map(|point| point.lines).collect()
}

#[test]
fn a_mill_closed_by_one_of_the_last_two_placements_is_its_makers_to_use() {
    let game = mill("");
    let after_sixteen = |moves| next(&game, &format!("{SIXTEEN} {moves}"));
    assert_eq!(after_sixteen("g7"), Next::Choose { seat: Seat::FIRST, count: 8 });
    assert_eq!(after_sixteen("e3 g1"), Next::Choose { seat: Seat::SECOND, count: 9 });
    assert!(moves_after(&game, &format!("{SIXTEEN} g7")).contains(&"xa1".to_owned()));
    assert!(moves_after(&game, &format!("{SIXTEEN} g7xa1")).contains(&"a1".to_owned()));
    assert!(moves_after(&game, &format!("{SIXTEEN} e3 g1xa7")).contains(&"d7-a7".to_owned()));
}

#[test]
fn mills_protect_their_men_unless_all_are_in_mills() {
    let (one_outside, all_in_mills) = ("a7 a1 d7 d1 b6 g1xb6 b6 b4 g7", "a7 a1 d7 d1 b6 g1xb6 g7");
    assert_eq!(moves_after(&mill("tournament"), one_outside), ["xb4"]);
    assert_eq!(moves_after(&mill("tournament"), all_in_mills), ["xa1", "xd1", "xg1"]);
    assert_eq!(moves_after(&mill(""), one_outside), ["xa1", "xb4", "xd1", "xg1"]);
}

#[test]
fn two_mills_at_once_remove_one_man() {
    let game = mill("");
    let mut position = after(&game, "d7 b6 g7 f6 a4 b2 a1 f2 a7");
    let played = play_written(&game, &mut position, "xb6").unwrap();
    assert_eq!((played.len(), &*played[0].notation, played[0].turn), (1, "xb6", Turn::Ends));
}

#[test]
fn three_men_fly_only_with_the_option() {
    let placed = "a7 b6 g7 f6 a1 b2";
    assert_eq!(moves_after(&mill("men=3"), placed).len(), 3 * 18);
    let slides = ["a1-a4", "a1-d1", "a7-a4", "a7-d7", "g7-d7", "g7-g4"];
    assert_eq!(moves_after(&mill("no-flying,men=3"), placed), slides);
}

#[test]
fn men_in_hand_count_towards_the_three() {
    assert_eq!(next(&mill("men=3"), "a7 a1 d7 d1 g7xa1"), Next::Win(Seat::FIRST));
    assert_eq!(next(&mill("men=4"), "a7 a1 d7 d1 g7xa1").outcome(), None);
}

#[test]
fn a_block_wins_even_as_the_quiet_limit_falls() {
    let game = mill("men=4,quiet_limit=1");
    assert_eq!(next(&game, "a7 d7 g7 a4 a1 g4 g1 d1"), Next::Win(Seat::SECOND));
    let placed = "d7 a7 a4 g7 g4 a1 d2 g1";
    assert_eq!(next(&game, &format!("{placed} d2-d1")), Next::Win(Seat::FIRST));
    assert_eq!(next(&game, &format!("{placed} d2-d3")), Next::Draw);
}

#[test]
fn a_removal_restarts_the_quiet_count() {
    let game = mill("men=4,quiet_limit=3");
    let end =
        |moves| next(&game, &format!("a7 b6 d7 f6 g4 b2 c3 f2 c3-c4 b2-b4 {moves}")).outcome();
    assert_eq!(end("c4-c3"), Some(Outcome::Draw));
    assert_eq!(end("g4-g7"), None);
    assert_eq!(end("g4-g7xb4 b6-d6 c4-c3"), None);
    assert_eq!(end("g4-g7xb4 b6-d6 c4-c3 d6-b6"), Some(Outcome::Draw));
}

#[test]
fn a_whole_turn_is_one_word_only_if_it_closes_a_mill() {
    let game = mill("");
    assert_eq!(after(&game, "a7 a1 d7 d1 G7XA1"), after(&game, "a7 a1 d7 d1 g7 xa1"));
    for wrong in ["a7xa1", "a7a1", "a7 a1 d7 d1 g7xd7", "d4"] {
        let message = play_written(&game, &mut game.start(), wrong).unwrap_err().to_string();
        assert!(message.contains("is not legal"), "{message}");
    }
}

#[test]
fn the_picture_shows_each_man_on_its_point() {
    let game = mill("");
    let picture = game.picture(&after(&game, "a7 e3 d7 b4 g7"));
    let lines: Vec<&str> = picture.lines().collect();
    assert_eq!(lines[0], "7  W-----------W-----------W");
    assert_eq!(lines[6], "4  .---B---.       .---.---.");
    assert_eq!(lines[8], "3  |   |   .---.---B   |   |");
    assert_eq!(lines[14], "W (seat 1) has 6 in hand, B (seat 2) has 7 in hand; W to remove a man");
}

#[test]
fn the_declared_states_are_no_more_than_placing_reaches() {
    let triples = (0..24).combinations(3).map(|men| men.into_iter().map(Point::new).collect());
    let no_mills: Vec<Points> = triples.filter(|&men| in_mills(men).is_empty()).collect();
    let apart = |&own: &Points| no_mills.iter().filter(|&&it| (own & it).is_empty()).count() as u64;
    let (declared, reached) =
        (mill("men=3").facts().fewest_states, no_mills.iter().map(apart).sum());
    assert!((2_000_000..=reached).contains(&declared), "{declared} of {reached}");
    assert!(mill("").facts().fewest_states > 1_000_000_000);
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn counting_all_lines_at_once_agrees_with_taking_each(men in 0..=ALL_POINTS.0, others: u32) {
        let (lines, men, empty) = (lines(), SquareSet(men), ALL_POINTS & !SquareSet(men | others));
        prop_assert_eq!(lines.len(), LINE_COUNT);
        let whole = lines.iter().filter(|&&line| men & line == line);
        prop_assert_eq!(in_mills(men), whole.fold(Points::EMPTY, |all, &line| all | line));
        let is_open_pair = |&&line: &&Points| (men & line).len() == 2 && !(empty & line).is_empty();
        prop_assert_eq!(open_pairs(men, empty) as usize, lines.iter().filter(is_open_pair).count());
    }

    #[test]
    fn chances_of_a_mill_agree_with_trying_each_move(words: [u32; 3]) {
        let words = words.map(SquareSet);
        let men = words[0] & words[1] & ALL_POINTS;
        let empty = ALL_POINTS & !men & !words[2];
        let closes = |men: Points, to: Point| in_mills(men | to).contains(to);
        let [along, across] = gaps(men, empty);
        prop_assert_eq!(along | across, empty.iter().filter(|&to| closes(men, to)).collect());
        let arrows = (0..64).map(board::ends).map(|(a, b)| [a, b].map(|it| Point::new(it as u32)));
        let slides = arrows.filter(|&[from, _]| men.contains(from));
        let next_to: Points = slides.clone().map(|[_, to]| to).collect();
        let closing = slides.filter(|&[from, to]| closes(men ^ from, to)).map(|[_, to]| to);
        let closing = empty & closing.collect::<Points>();
        prop_assert_eq!((neighbours(men), closable(men, empty)), (next_to, closing));
        let whole = lines().into_iter().filter(|&line| men & line == line);
        prop_assert_eq!(mills(men) as usize, whole.count());
    }

    #[test]
    fn any_text_is_a_legal_move_or_an_error(text in "[^ ,;]{1,6}|([-xé]?[a-h][0-8]){1,3}") {
        let game = mill("");
        let start = after(&game, SIXTEEN);
        if let Ok(played) = play_written(&game, &mut start.clone(), &text) {
            let legal = written_moves(&game, &start);
            prop_assert!(played.first().is_none_or(|it| legal.contains(&it.notation)));
        }
    }
}
