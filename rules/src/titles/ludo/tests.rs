use super::game::Position;
use super::*;
use crate::testing::{options, variant, written_moves};
use crate::titles::walks::reachable;
use crate::{Game, Next, Seat, Turn, play_written};

pub(super) fn game_of(settings: &str) -> Race<Rules, STACKED> {
    race(&options::<Ludo>(settings)).unwrap()
}

/// A game in progress, with its count of turns.
pub(super) struct Play {
    pub(super) game: Race<Rules, STACKED>,
    pub(super) position: Position<STACKED>,
    pub(super) turns: usize,
}

impl Play {
    /// A game with each seat's pawns at the progress given and the rest in the yard, and seat 1 to roll.
    pub(super) fn from(settings: &str, pawns: &[&[u32]]) -> Self {
        let game = game_of(settings);
        Self { position: game.with_pawns(pawns), game, turns: 0 }
    }

    pub(super) fn roll(mut self, face: u32) -> Self {
        self.turns += usize::from(self.game.roll(&mut self.position, face) == Turn::Ends);
        self
    }

    pub(super) fn play(mut self, text: &str) -> Self {
        let played = play_written(&self.game, &mut self.position, text).unwrap();
        self.turns += usize::from(played[0].turn == Turn::Ends);
        self
    }

    pub(super) fn moves(&self) -> String {
        written_moves(&self.game, &self.position).join(" ")
    }

    pub(super) fn pawns(&self, seat: Seat) -> Vec<u32> {
        self.game.pawns_out(&self.position, seat)
    }

    pub(super) fn lead(&self) -> i32 {
        self.game.evaluate(&self.position, Seat::FIRST).unwrap()
    }
}

pub(super) fn moves(settings: &str, pawns: &[u32], die: u32) -> String {
    Play::from(settings, &[pawns]).roll(die).moves()
}

#[test]
fn the_constant_rulebooks_are_the_default_and_the_preset() {
    assert_eq!(game_of("").book, Printed.rules());
    assert_eq!(game_of("classic").book, Classic.rules());
    assert!(variant::<Ludo>("").unwrap().caveat().unwrap().contains("`ludo:classic`"));
}

#[test]
fn the_caveat_is_for_variants_with_one_pawn_out_and_no_captures() {
    let has_caveat = |settings| variant::<Ludo>(settings).unwrap().caveat().is_some();
    for near in ["players=2", "six_again=true", "track=52,finish=exact"] {
        assert!(has_caveat(near), "{near}");
    }
    for far in ["capture=true", "one_at_a_time=false", "classic,capture=false", "modern"] {
        assert!(!has_caveat(far), "{far}");
    }
}

#[test]
fn a_pawn_enters_on_any_roll_or_on_a_six() {
    assert_eq!(moves("", &[], 4), "0-4");
    assert_eq!(moves("entry=six", &[], 4), "");
    assert_eq!(moves("entry=six", &[], 6), "0-1");
}

#[test]
fn one_at_a_time_waits_until_the_pawn_is_home() {
    assert_eq!(moves("", &[42], 1), "42-43");
    assert_eq!(moves("", &[45], 1), "0-1");
    assert_eq!(moves("finish=lane", &[42], 1), "0-1 42-43");
}

#[test]
fn a_pawn_passes_its_own_side_and_joins_it_only_in_the_centre() {
    assert_eq!(moves("one_at_a_time=false", &[3, 4, 6], 3), "4-7 6-9");
    let play = Play::from("", &[&[43, 45, 45]]).roll(2).play("43-45");
    assert_eq!(play.pawns(Seat::FIRST), [45, 45, 45]);
}

#[test]
fn each_finish_has_its_own_reach() {
    for (finish, expected) in [
        ("any", ["40-44", "40-45", "40-45"]),
        ("exact", ["40-44", "40-45", ""]),
        ("lane", ["40-44", "", ""]),
    ] {
        assert_eq!([4, 5, 6].map(|die| moves(&format!("finish={finish}"), &[40], die)), expected);
    }
}

#[test]
fn forced_entry_clears_the_start_square_and_then_enters() {
    assert_eq!(moves("classic", &[1, 20], 3), "1-4");
    assert_eq!(moves("classic", &[1, 4], 3), "4-7");
    assert_eq!(moves("classic", &[2, 20], 6), "0-1");
    assert_eq!(moves("classic,pawns=2", &[1, 20], 3), "1-4 20-23");
}

#[test]
fn a_capture_happens_on_the_track_and_only_if_asked_for() {
    let enemy_after = |settings, pawns: &[&[u32]], choice| {
        Play::from(settings, pawns).roll(2).play(choice).pawns(Seat::SECOND)
    };
    assert_eq!(enemy_after("capture=true", &[&[13], &[5, 15]], "13-15"), [15]);
    assert_eq!(enemy_after("capture=true,players=2", &[&[13], &[5, 35]], "13-15"), [5]);
    assert_eq!(enemy_after("capture=true", &[&[39], &[31, 41]], "39-41"), [31, 41]);
    assert_eq!(enemy_after("", &[&[13], &[5]], "13-15"), [5]);
}

#[test]
fn a_six_earns_a_roll_even_unused_but_not_after_the_win() {
    assert_eq!(Play::from("classic", &[]).roll(6).play("0-1").turns, 0);
    assert_eq!(Play::from("classic,pawns=1", &[&[40]]).roll(6).turns, 0);
    let won = Play::from("classic,pawns=2", &[&[36, 44]]).roll(6).play("36-42");
    assert_eq!((won.game.next(&won.position, &mut ()), won.turns), (Next::Win(Seat::FIRST), 1));
}

#[test]
fn tries_last_until_a_roll_allows_a_move() {
    let stranded = |pawns| Play::from("classic,tries=3", &[pawns]);
    assert_eq!(stranded(&[]).roll(1).roll(2).turns, 0);
    assert_eq!(stranded(&[]).roll(1).roll(2).roll(3).turns, 1);
    assert_eq!(stranded(&[43]).roll(1).play("43-44").turns, 1);
    assert_eq!(stranded(&[40]).roll(5).turns, 1);
}

#[test]
fn the_extra_roll_for_a_six_uses_no_try() {
    let play = Play::from("finish=exact,six_again=true,tries=2", &[&[44]]).roll(6).roll(2);
    assert_eq!(play.turns, 0);
    assert_eq!(play.roll(2).turns, 1);
}

#[test]
fn the_picture_lists_every_pawn_and_the_die() {
    let play = Play::from("players=2", &[&[7, 45], &[12]]).roll(3);
    assert_eq!(
        play.game.picture(&play.position),
        "seat 1, arm 1:  0  0  7 45\nseat 2, arm 3:  0  0  0 12\ndie: 3"
    );
}

#[test]
fn the_evaluation_likes_progress_captures_and_safety() {
    let lead = |pawns| Play::from("classic,players=2", pawns).lead();
    assert_eq!(lead(&[&[9], &[9]]), 0);
    assert!(lead(&[&[10], &[9]]) > 0);
    assert!(lead(&[&[10], &[]]) > lead(&[&[10], &[9]]));
    assert!(lead(&[&[28], &[9]]) > lead(&[&[30], &[9]]));
}

#[test]
fn only_a_game_without_captures_or_blockades_is_a_race() {
    let game = game_of("players=3");
    let solo = game.facts().solo.unwrap()(&game, Seat::SECOND);
    assert_eq!(solo.seats(), 1);
    assert_eq!(solo.next(&solo.start(), &mut ()), Next::Roll { seat: Seat::FIRST, sides: 6 });
    assert!(game_of("capture=true").facts().solo.is_none());
    assert!(game_of("stacking=true,blockades=true").facts().solo.is_none());
}

#[test]
fn the_declared_states_are_reached() {
    for (seats, settings) in [
        (2, "pawns=1"),
        (2, "classic,pawns=1"),
        (1, "classic,pawns=2,capture=false"),
        (1, "one_at_a_time=false,pawns=3,forced_entry=true"),
        (2, "modern,pawns=1"),
        (1, "modern,pawns=2,capture=false,capture_again=false,blockades=false"),
    ] {
        let game = Race { seats, ..game_of(settings) };
        assert!(game.facts().fewest_states <= reachable(&game).len() as u64, "{settings}");
    }
    assert!(game_of("classic,players=2").facts().fewest_states > 100_000_000);
}
