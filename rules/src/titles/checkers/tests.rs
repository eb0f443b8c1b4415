use itertools::Itertools;
use proptest::prelude::*;

use super::board::Direction;
use super::game::{Move, Position};
use super::*;
use crate::squares::SquareSet;
use crate::testing::{after, options, seeded, variant, written_moves};
use crate::{Cpu, Game, Next, Outcome, Seat, legal_moves, play_written};

type Short = Checkers<false>;
type Flying = Checkers<true>;

impl<const FLYING: bool> Checkers<FLYING> {
    fn with(settings: &str) -> Self {
        let options = options::<CheckersTitle>(settings);
        assert_eq!(options.get(&FLYING_KINGS), FLYING);
        Self::new(&options)
    }

    fn at(settings: &str, fen: &str) -> Self {
        let mut game = Self::with(settings);
        game.set_position(fen).unwrap();
        game
    }

    fn first_moves(&self) -> Vec<String> {
        written_moves(self, &self.start()).into_iter().sorted().collect()
    }

    fn end_after(&self, moves: &str) -> Option<Outcome> {
        self.next(&after(self, moves), &mut Default::default()).outcome()
    }

    fn refusal(&self, moves: &str) -> String {
        play_written(self, &mut self.start(), moves).unwrap_err().to_string()
    }
}

#[test]
fn the_openings_have_their_usual_numbers() {
    let english = ["10-14", "10-15", "11-15", "11-16", "12-16", "9-13", "9-14"];
    assert_eq!(Short::with("").first_moves(), english);
    let russian = Flying::with("russian");
    assert_eq!(after(&russian, "c3-d4 F6-E5 d4:f6"), after(&russian, "22-18 11-15 18x11"));
    assert!(Flying::with("international").first_moves().contains(&"32-28".to_owned()));
}

#[test]
fn the_first_colour_changes_only_the_notation() {
    let (black, white) = (Short::with(""), Short::with("first=white"));
    assert_eq!(legal_moves(&black, &black.start()), legal_moves(&white, &white.start()));
    assert_eq!(after(&black, "11-15 22-18"), after(&white, "22-18 11-15"));
}

#[test]
fn boards_that_make_no_game_are_refused_with_the_remedy() {
    let message = |settings| variant::<CheckersTitle>(settings).unwrap_err().to_string();
    assert!(message("size=6").contains("set rows=2 or fewer"));
    assert!(message("rows=4").contains("set rows=3 or fewer"));
    assert!(message("size=9").contains("give 6, 8 or 10"));
}

#[test]
fn a_flying_king_cannot_stop_early_by_its_choice_of_landing() {
    assert_eq!(Flying::at("russian", "W:Wh6:Bg7,c5,d2").first_moves(), ["12x3x17x31"]);
}

#[test]
fn a_flying_king_crosses_the_longest_diagonal() {
    let game = Flying::at("international", "W:WK46:B1");
    assert_eq!(game.first_moves().len(), 9);
    assert_eq!(Flying::at("international", "W:WK46:B10").first_moves(), ["46x5"]);
}

#[test]
fn each_way_of_crowning_treats_a_capture_through_the_far_row() {
    let moves = |crowning: &str, fen| {
        Flying::at(&format!("russian,crowning={crowning}"), fen).first_moves()
    };
    assert_eq!(moves("stop", "W:W11:B6,7"), ["11x2"]);
    assert_eq!(moves("continue", "W:W11:B6,7"), ["11x2x13", "11x2x9"]);
    assert_eq!(moves("pass", "W:W11:B6,7"), ["11x2x9"]);
    assert_eq!(after(&Flying::at("pool", "W:W11:B6,7"), "11x9").enemy_kings, SquareSet::EMPTY);
    assert_ne!(after(&Flying::at("pool", "W:W11:B7"), "11x2").enemy_kings, SquareSet::EMPTY);
}

#[test]
fn a_mans_move_a_crowning_and_a_capture_each_restart_the_quiet_count() {
    let game = Short::at("quiet_limit=3", "W:WK29,5,28:BK4,22");
    let game_apart = Short::at("quiet_limit=3", "W:WK29,5,28:BK4");
    assert_eq!(game_apart.end_after("29-25 4-8"), None);
    assert_eq!(game_apart.end_after("29-25 4-8 25-29"), Some(Outcome::Draw));
    assert_eq!(after(&game_apart, "29-25 4-8 28-24").quiet, 0);
    assert_eq!(after(&game_apart, "29-25 4-8 5-1").quiet, 0);
    assert_eq!(after(&game, "29-25 22x29").quiet, 0);
    assert_eq!(after(&Short::at("", "W:WK29:BK18"), "29-25 18-22 25x18").quiet, 0);
}

#[test]
fn a_block_wins_even_as_the_quiet_limit_falls() {
    let game = Short::at("quiet_limit=1", "W:WK27:B28");
    assert_eq!(game.end_after("27-32"), Some(Outcome::Win(Seat::FIRST)));
    assert_eq!(game.end_after("27-23"), Some(Outcome::Draw));
}

#[test]
fn without_a_quiet_limit_positions_repeat() {
    let game = Short::at("quiet_limit=0", "W:WK29:BK4");
    assert_eq!(after(&game, "29-25 4-8 25-29 8-4"), game.start());
}

#[test]
fn captures_with_the_same_ends_print_apart() {
    let game = Short::at("", "B:B2:W6,7,14,15");
    assert_eq!(game.first_moves(), ["2x11x18", "2x9x18"]);
    assert_ne!(after(&game, "2x11x18"), after(&game, "2x9x18"));
    assert!(game.refusal("2x18").contains("is ambiguous"));
}

#[test]
fn routes_with_the_same_effect_are_one_move() {
    let game = Short::at("", "B:BK2:W6,7,14,15");
    assert_eq!(game.first_moves(), ["2x9x18x11x2"]);
    for spelling in ["2x11x18x9x2", "2x2", "2-2", "d8:f6:d4:b6:d8"] {
        assert_eq!(after(&game, spelling), after(&game, "2x9x18x11x2"));
    }
    for wrong in ["2x9", "2x18x2", "2-9", "2x9x18x11x2x"] {
        assert!(game.refusal(wrong).contains("is not legal"), "{wrong}");
    }
}

#[test]
fn a_position_may_be_written_in_many_ways() {
    let plain = Short::at("", "W:W18,K27:B1,2,3,14").start();
    for fen in
        [r#"[FEN "W:W18,K27:B1-3,14."]"#, " 'w:b14, 1-3,:w k27 ,18' ", "W:Wd4,Kf2:Bb8,d8,f8,C5."]
    {
        assert_eq!(Short::at("", fen).start(), plain, "{fen}");
    }
    let usual = Short::at("", "B:W21-32:B1-12");
    assert_eq!(usual.start(), Short::with("").start());
    assert_eq!(usual.facts().fewest_states, Short::with("").facts().fewest_states);
    assert_eq!(Short::at("", "W:WK29:BK4").facts().fewest_states, 0);
}

#[test]
fn a_faulty_position_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "is not three parts"),
        ("X:W18:B5", "the side to move is `X`"),
        ("W:W18:W5", "one list of squares must start with W and one with B"),
        ("W:W33:B5", "`33` names no dark square on a board of size=8"),
        ("W:Wa2:B5", "`a2` names no dark square"),
        ("W:W20-18:B5", "`20-18` names no dark square"),
        ("W:W20-4294967295:B5", "names no dark square"),
        ("W:W18:B5,18", "square 18 is given twice"),
        ("W:W2:B5", "White has a man on square 2"),
    ] {
        let message = Short::with("").set_position(fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_board_full_of_kings_is_lost_for_the_side_to_move() {
    let game = Flying::at("international", "W:WK1-25:BK26-50");
    assert_eq!(game.next(&game.start(), &mut Default::default()), Next::Win(Seat::SECOND));
}

#[test]
fn a_position_may_have_hundreds_of_captures() {
    let fen = "W:WK6,K23,K25,K36,K45,K46,K50:B5,7,10,12,14,18,19,21,28,29,31,32,39-42";
    let moves = Flying::at("international,capture=free", fen).first_moves();
    assert!(moves.len() > 512 && moves.iter().all_unique(), "{}", moves.len());
}

#[test]
fn the_picture_has_white_at_the_bottom() {
    let expected = [
        " 6    B   .   .       1   2   3",
        " 5  b   .   .       4   5   6",
        " 4    .   .   .       7   8   9",
        " 3  .   .   .      10  11  12",
        " 2    .   .   w      13  14  15",
        " 1  W   .   .      16  17  18",
        "    a b c d e f",
        "Black to move",
    ];
    let game = Short::at("size=6,rows=2", "B:BK1,4:W15,K16");
    assert_eq!(game.picture(&game.start()), expected.join("\n"));
}

/// If play could reach only `n` states, two games would stop in the same one with a chance of at
/// least 1/`n`. So this plays enough games for sixteen such meetings, and allows half as many.
fn check_declared_states<const FLYING: bool>(settings: &str) {
    let game = Checkers::<FLYING>::with(&format!("{settings},quiet_limit=1"));
    let (mut moves, mut word) = (Default::default(), 1_u64);
    let mut below = |bound: u32| {
        word = word.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
        (word >> 32) as u32 % bound
    };
    let stops = std::iter::repeat_with(|| {
        let mut position = game.start();
        for _ in 0..24 + below(10) {
            let Next::Choose { count, .. } = game.next(&position, &mut moves) else {
                return None;
            };
            let choice = game.nth(&position, &moves, below(count), Cpu::PORTABLE);
            game.play(&mut position, choice);
        }
        Some(position)
    });
    let games = (2 * 16 * game.facts().fewest_states).isqrt() as usize;
    let visits = stops.flatten().take(games).counts();
    let meetings: usize = visits.values().map(|visits| visits * (visits - 1) / 2).sum();
    assert!(games > 0 && meetings <= 8, "{settings}: {meetings} meetings in {games} games");
}

#[test]
fn random_games_meet_too_seldom_for_fewer_states_than_are_declared() {
    for settings in ["english", "rows=2", "size=10,rows=1", "size=10,rows=2"] {
        check_declared_states::<false>(settings);
    }
    check_declared_states::<true>("brazilian");
}

/// The legal moves with no sets of landings: every piece is walked, and every step taken singly.
fn plain_moves<const FLYING: bool>(game: &Checkers<FLYING>, position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    game.list_captures(*position, position.own, &mut moves);
    if !moves.is_empty() && game.capture != Capture::Optional {
        return moves;
    }
    for (from, way) in
        position.own.iter().collect_vec().into_iter().cartesian_product(Direction::ALL)
    {
        let is_king = position.own_kings.contains(from);
        let reach = match is_king {
            true if FLYING => usize::MAX,
            true => 1,
            false => usize::from(way.is_up() == (position.mover == Seat::FIRST)),
        };
        let line = itertools::iterate(way.step(from), |&square| way.step(square));
        for to in line
            .map(SquareSet::single)
            .take_while(|&to| game.empty(position).contains(to))
            .take(reach)
        {
            let king = if is_king { to.into() } else { game.board.far_row(position.mover) & to };
            moves.push(Move { from, to, taken: SquareSet::EMPTY, king });
        }
    }
    moves
}

/// Scatters pieces by the bits of `words`, and checks that position and a few that follow.
fn check_scattered<const FLYING: bool>(settings: &str, words: [u64; 6], crowding: usize) {
    let game = Checkers::<FLYING>::with(settings);
    let ([a, b, c, sides, kings, _], picks) = (words.map(SquareSet), words[5]);
    let occupied = game.board.squares & [a & b & c, a & b, a, a | b][crowding];
    let pieces = [occupied & sides, occupied & !sides];
    let crowned = Seat::all(2).map(|seat| pieces[seat.index()] & game.board.far_row(seat));
    let kings = if picks.is_multiple_of(2) { kings } else { SquareSet::EMPTY };
    let mut position = Position::at_start(pieces, crowned.fold(kings, |all, some| all | some));
    for pick in picks.to_le_bytes() {
        let (fast, plain) = (legal_moves(&game, &position), plain_moves(&game, &position));
        let shown = game.picture(&position);
        assert_eq!(fast.len(), plain.len(), "{shown}");
        assert!(plain.iter().all(|choice| fast.contains(choice)), "{shown}");
        assert_eq!(game.can_move(&position), !plain.is_empty(), "{shown}");
        let has_capture = plain.iter().any(|choice| !choice.taken.is_empty());
        assert_eq!(game.is_quiet(&position), !has_capture, "{shown}");
        assert_eq!(
            game.assessment(&position),
            game.assessment(&turned(&game, position)),
            "{shown}"
        );
        let Some(index) = usize::from(pick).checked_rem(fast.len()) else {
            return;
        };
        let (mut read, written) = (position, game.notation(&position, fast[index]));
        play_written(&game, &mut read, &written).unwrap();
        game.play(&mut position, fast[index]);
        assert_eq!(read, position, "{written}\n{shown}");
    }
}

/// The same position with the board turned round, and so with the other seat to move.
fn turned<const FLYING: bool>(game: &Checkers<FLYING>, position: Position) -> Position {
    let turn =
        |set: SquareSet| SquareSet(set.0.reverse_bits() >> game.board.squares.0.leading_zeros());
    Position {
        own: turn(position.own),
        enemy: turn(position.enemy),
        own_kings: turn(position.own_kings),
        enemy_kings: turn(position.enemy_kings),
        mover: position.mover.opponent(),
        ..position
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn sets_of_landings_hold_the_same_moves_as_the_plain_rules(
        settings in "size=(6|8|10),rows=1,back_capture=(true|false),\
            capture=(free|king-first|most|optional),crowning=(stop|continue|pass)",
        words: [u64; 6],
        crowding in 0..4_usize,
    ) {
        check_scattered::<false>(&settings, words, crowding);
        check_scattered::<true>(&format!("{settings},flying_kings=true"), words, crowding);
    }

    #[test]
    fn any_text_is_a_position_or_an_error(
        text in "\\PC{0,20}|[WB]:W([K,é-]|[0-9]{1,11}|[a-k][0-9]){0,6}:B(K?[1-4][0-9],){0,9}",
    ) {
        let mut game = Flying::with("international");
        let before = game.start();
        match game.set_position(&text) {
            Ok(()) => prop_assert!(game.first_moves().iter().all_unique()),
            Err(_) => prop_assert_eq!(game.start(), before),
        }
    }

    #[test]
    fn any_text_is_a_legal_move_or_an_error(
        text in "[^ ,;]{1,8}|([0-9]{1,2}|[a-jé][0-9])([-x:×]([0-9]{0,11}|[a-j][0-9])){0,4}",
    ) {
        let game = Short::at("capture=optional", "B:BK2,12:W6,7,14,15");
        if let Ok(played) = play_written(&game, &mut game.start(), &text) {
            let is_legal = |it: &crate::WrittenMove| game.first_moves().contains(&it.notation);
            prop_assert!(played.first().is_none_or(is_legal));
        }
    }
}
