use proptest::collection::vec;
use proptest::prelude::*;

use super::traditions::{MADELINETTE, MU_TORERE, PONG_HAU_KI};
use super::*;
use crate::board::{BoardOption, BoardReader, Contents, Row};
use crate::legal_moves;
use crate::options::Declaration;
use crate::testing::{after, options, seeded, variant, written_moves};
use crate::titles::walks::reachable;

fn pong(settings: &str) -> Blocking {
    Blocking::new(&PONG_HAU_KI, &options::<PongHauKi>(settings)).unwrap()
}

fn mu_torere(settings: &str) -> Blocking {
    Blocking::new(&MU_TORERE, &options::<MuTorere>(settings)).unwrap()
}

fn next_after(game: &Blocking, moves: &str) -> Next {
    game.next(&after(game, moves), &mut Slides::default())
}

fn row_of(points: u32) -> String {
    (1..=points).join("-")
}

#[test]
fn a_blocked_player_loses_even_as_the_draw_falls() {
    let game = pong("lines=a-b-c-d,start=a+d,draw_after=3");
    assert_eq!(next_after(&game, "a-b d-c b-a"), Next::Draw);
    let game = pong("lines=a-b-c-d,start=a+d,draw_after=4");
    assert_eq!(next_after(&game, "a-b d-c b-a c-b"), Next::Win(Seat::SECOND));
}

#[test]
fn positions_recur_without_a_draw_limit() {
    let game = pong("lines=a-b-c-d-e,start=a+e");
    assert_eq!(after(&game, "a-b e-d b-a d-e"), game.start());
    assert_eq!(reachable(&pong("")).len(), 56);
}

#[test]
fn only_a_piece_beside_an_enemy_enters_a_guarded_centre() {
    let opening = |game: Blocking| written_moves(&game, &game.start());
    assert_eq!(opening(mu_torere("")), ["r1-c", "r4-c"]);
    assert_eq!(opening(mu_torere("centre_rule=free")), ["r1-c", "r2-c", "r3-c", "r4-c"]);
    assert_eq!(opening(mu_torere("lines=a-b-c-d-e-f,start=b+f")), ["b-a"]);
    assert_eq!(opening(mu_torere("lines=a-b-c-d-e-f,start=c+f")), ["c-b", "c-d"]);
}

#[test]
fn names_keep_their_first_case_and_match_in_any() {
    let game = pong("lines=Юг-Mid+MID-north-x,start=юг+X,centre=mid");
    assert_eq!(written_moves(&game, &game.start()), ["Юг-Mid"]);
    assert_eq!(game.picture(&after(&game, "ЮГ-mid")), "seat 1: Mid\nseat 2: x\nempty: Юг north");
}

#[test]
fn a_traditional_board_is_drawn() {
    let game = Blocking::new(&MADELINETTE, &options::<Madelinette>("")).unwrap();
    let rows = [".   2", r"|\ /|", "2-1-1", r"|/ \|", "1---2", "seat 1: bl mr c"];
    assert!(game.picture(&after(&game, "tl-c")).starts_with(&rows.join("\n")));
}

#[test]
fn the_evaluation_is_the_lead_in_moves() {
    let game = pong("lines=a-b-c-d-e,start=b+e");
    assert_eq!(game.evaluate(&game.start(), Seat::FIRST), Some(1));
    assert_eq!(game.evaluate(&after(&game, "b-c"), Seat::SECOND), Some(-1));
}

#[test]
fn a_board_may_have_64_points_and_no_centre() {
    let game = pong(&format!("lines={},start=63+1", row_of(64)));
    assert_eq!(written_moves(&game, &game.start()), ["63-62", "63-64"]);
}

#[test]
fn boards_that_make_no_game_are_refused() {
    for (settings, reason) in [
        ("lines=a-b-B-c", "a line runs from `b` to itself"),
        ("lines=a-b+c", "a line has only the point `c`"),
        (&format!("lines={}", row_of(65)), "`65` is one point too many"),
        ("start=tl-tr", "`start` needs 2 lists of points, not 1"),
        ("start=tl+tr+bl", "`start` needs 2 lists of points, not 3"),
        ("start=tl+top", "`start` names `top`, which is on no line"),
        ("start=tl-TL+tr", "two pieces on `TL`"),
        ("start=tl+tr-tl", "two pieces on `tl`"),
        ("start=tl+bl-c", "seat 1 has no move"),
        ("start=tl-tr-c+bl-br", "seat 1 has no move"),
        ("lines=a-c-b,start=a+b,centre_rule=beside-enemy", "that `centre_rule` lets it enter"),
        ("centre=hub", "`centre` names `hub`"),
        ("lines=a-b-d,start=a+d,centre_rule=beside-enemy", "`centre` names `c`"),
    ] {
        let error = variant::<PongHauKi>(settings).unwrap_err();
        assert!(error.to_string().contains(reason), "{settings}: {error}");
    }
}

/// A file with `lines` on lines 2 and 3, and `start` on lines 5 and 6.
struct File([&'static str; 4]);

impl BoardReader for File {
    fn read(&self, _: &str, _: &[&Declaration]) -> Result<Contents, Error> {
        let entry = |key: &str, line: usize, paths: &[&str]| {
            let cells = paths.iter().map(|path| path.split('-').map(str::to_owned).collect());
            let rows = (line + 1..).zip(cells).map(|(line, cells)| Row { line, cells }).collect();
            BoardOption { key: key.to_owned(), line, rows }
        };
        Ok(Contents {
            options: vec![entry("lines", 1, &self.0[..2]), entry("start", 4, &self.0[2..])],
            ..Contents::default()
        })
    }
}

#[test]
fn a_fault_in_a_file_names_its_line() {
    for (file, line) in [
        (["a-b", "b-b", "a", "b"], 3),
        (["a-b", "b-c", "a", "b"], 5),
        (["a-b", "b-c", "a", "z"], 6),
    ] {
        let mut draft = crate::testing::defaults::<PongHauKi>();
        draft.set("board", "own.toml", &File(file)).unwrap();
        let error = draft.finish().unwrap_err().to_string();
        assert!(error.starts_with(&format!("own.toml, line {line}: ")), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn pieces_and_empty_points_give_the_same_moves(
        chords in vec((1..=4, 5..=8), 1..8),
        centre in 1..=8,
        rule in prop::sample::select(&["free", "beside-enemy"][..]),
    ) {
        let chords = chords.iter().map(|(a, b)| format!("{a}-{b}")).join("+");
        let board = format!("lines={}+{chords},start=2-5+7-8", row_of(8));
        let settings = format!("{board},centre={centre},centre_rule={rule}");
        let [by_empties, by_pieces] =
            [true, false].map(|is_crowded| Blocking { is_crowded, ..pong(&settings) });
        for position in reachable(&by_empties) {
            let moves = |game| legal_moves(game, &position).into_iter().sorted().collect_vec();
            prop_assert_eq!(moves(&by_empties), moves(&by_pieces));
        }
    }
}
