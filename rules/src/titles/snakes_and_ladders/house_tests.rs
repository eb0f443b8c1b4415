//! Several dice, special squares and listed starts.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::testing::{options, seeded, variant};
use crate::titles::walks::rolled;
use crate::{Game, Next, Turn};

fn setup(settings: &str) -> RaceSetup {
    RaceSetup::new(&options::<SnakesAndLadders>(settings)).unwrap()
}

/// Each seat's square after these `faces`, and the turns that they ended.
fn played(settings: &str, faces: &[u32]) -> (Vec<u32>, usize) {
    let game = HouseRace(setup(settings));
    let (counters, turns) = rolled(&game, faces);
    (game.pieces(&counters).iter().map(|piece| piece.place).collect(), turns)
}

fn warnings(settings: &str) -> String {
    variant::<SnakesAndLadders>(settings).unwrap().warnings().join("\n")
}

#[test]
fn a_counter_advances_by_the_sum_of_the_dice() {
    assert_eq!(played("dice=3", &[1, 2]), (vec![0, 0], 0));
    assert_eq!(played("dice=3", &[1, 2, 1, 6, 6, 1]), (vec![14, 13], 2));
}

#[test]
fn a_missed_go_is_a_turn_and_follows_the_jump() {
    assert_eq!(played("miss=14-2", &[4, 2, 1, 1, 1, 2]), (vec![14, 5], 6));
    assert_eq!(played("miss=14-2", &[4, 2, 1, 1, 1, 2, 3]), (vec![17, 5], 7));
    assert_eq!(played("miss=4-2", &[4, 2, 3]), (vec![17, 2], 3));
}

#[test]
fn a_miss_ends_the_turn_whatever_else_it_earned() {
    assert_eq!(played("miss=6-1,again=6,six_again=true", &[6, 2, 1]), (vec![6, 2], 3));
}

#[test]
fn a_square_and_a_six_earn_one_roll_between_them() {
    assert_eq!(played("again=38", &[1, 2]), (vec![40, 0], 1));
    assert_eq!(played("again=6,six_again=true", &[6, 2, 2]), (vec![8, 2], 2));
}

#[test]
fn starting_or_staying_on_a_square_sets_off_nothing_but_a_bounce_does() {
    for (effect, bounced) in [("miss=97-1", (vec![97, 2], 3)), ("again=97", (vec![99, 1], 2))] {
        let settings = format!("jumps=none,starts=97+0,{effect}");
        assert_eq!(played(&settings, &[6, 2, 1]), (vec![98, 2], 3), "{effect}");
        assert_eq!(played(&format!("{settings},finish=bounce"), &[6, 2, 1]), bounced, "{effect}");
    }
}

#[test]
fn a_jump_may_end_at_the_start() {
    assert_eq!(played("jumps=8-0", &[5, 1, 3]), (vec![0, 1], 3));
}

#[test]
fn one_list_of_starts_serves_several_numbers_of_players() {
    assert_eq!(setup("starts=0+1+1+200").starts, [0, 1]);
    let game = HouseRace(setup("players=3,starts=7+1+4,dice=2"));
    let solo = game.facts().solo.unwrap()(&game, Seat::new(2));
    assert_eq!(solo.picture(&solo.start()), "seat 1: square 4 of 100");
}

#[test]
fn squares_are_spelled_in_order_and_starts_as_given() {
    let spelled = |settings| variant::<SnakesAndLadders>(settings).unwrap().to_string();
    assert_eq!(
        spelled("again=9+5,miss=31-2+19-1,starts=2+0"),
        "snakes-and-ladders:again=5+9,miss=19-1+31-2,starts=2+0"
    );
    assert_eq!(spelled("again=none,miss=none,starts=none,dice=1"), "snakes-and-ladders");
}

#[test]
fn options_that_make_no_game_are_refused_with_the_remedy() {
    for (settings, words) in [
        ("dice=2,six_again=true", "give dice=1, or six_again=false"),
        ("dice=3,squares=17,jumps=none,finish=bounce", "`squares` of at least 18"),
        ("dice=2,starts=0+99", "seat 2 never gets beyond square 99 of 100; give fewer `dice`"),
        ("miss=101-1", "`miss` names square 101, but the board ends at square 100"),
        ("miss=5-0", "square 5 cannot cost 0 turns; give 1 to 100"),
        ("miss=5-256", "cannot cost 256 turns"),
        ("miss=5-1+5-2", "`miss` names square 5 twice"),
        ("again=100", "`again` names square 100, where the game is won"),
        ("again=5+5", "`again` names square 5 twice"),
        ("sides=2,jumps=1-50+3-2+4-2,again=2", "a turn would never end on square 2,"),
        ("sides=2,jumps=1-50+3-2+5-2+6-2,six_again=true,again=2", "on squares 2, 4,"),
        ("players=3,starts=0+1", "a square for 2 of the 3 players"),
        ("starts=0+1,head_start=1", "give starts=none, or head_start=0"),
        ("starts=0+100", "seat 2 would start on square 100"),
    ] {
        let error = variant::<SnakesAndLadders>(settings).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::NoGame, "{error}");
        assert!(error.to_string().contains(words), "{settings}: {error}");
    }
}

#[test]
fn a_turn_still_ends_without_the_jump_that_was_its_way_out() {
    let game = HouseRace(setup("players=1,sides=2,jumps=3-50+4-2+5-2,again=2+3"));
    let without = game.facts().without_jump.unwrap()(&game, 3);
    assert_eq!(rolled(&game, &[2, 2, 1]).1, 1);
    assert_eq!(rolled(&without, &[2, 1, 1]).1, 3);
}

#[test]
fn a_warning_names_the_squares_where_a_counter_can_be_stuck() {
    assert!(warnings("dice=2").contains("stuck for good on square 99, "));
    assert!(warnings("dice=3,jumps=none").contains("on squares 98, 99, "));
    assert!(warnings("sides=2,jumps=1-50+3-2+4-2").contains("square 2, and a game in which all"));
    assert!(warnings("miss=16-1").contains("do nothing on square 16, "));
    for sound in ["", "dice=2,finish=bounce", "dice=2,jumps=99-3", "jumps=2-16+16-6,again=16"] {
        assert_eq!(warnings(sound), "", "{sound}");
    }
}

#[test]
fn rolls_and_squares_are_described() {
    let game = HouseRace(setup("players=1,dice=2,jumps=4-14+20-0,miss=14-2,again=17"));
    let told = |faces: &[u32]| {
        let (last, earlier) = faces.split_last().unwrap();
        game.describe_roll(&rolled(&game, earlier).0, *last).unwrap_or_default()
    };
    let faces = [1, 3, 1, 1, 1, 2, 2, 1];
    assert_eq!(
        (1..=faces.len()).map(|count| told(&faces[..count])).join("; "),
        "; 0 → 4, ladder to 14, must miss 2 turns; misses a turn on 14; misses a turn on 14; ; \
         14 → 17, earns a roll; ; 17 → 20, snake to 0"
    );
    assert_eq!(game.layout().unwrap().marks, [(14, "Miss 2 turns"), (17, "Roll again")]);
}

/// The options of a small game, as plain data.
#[derive(Clone, Debug)]
struct Model {
    last: u32,
    dice: usize,
    sides: u32,
    finish: &'static str,
    six_again: bool,
    jumps: Vec<(u32, u32)>,
    miss: Vec<(u32, u32)>,
    again: Vec<u32>,
    starts: Vec<u32>,
}

impl Model {
    fn settings(&self) -> String {
        let Self { last, dice, sides, finish, six_again, .. } = self;
        let pairs = |pairs: &[(u32, u32)]| pairs.iter().map(|(a, b)| format!("{a}-{b}")).join("+");
        let lists = [
            ("jumps", pairs(&self.jumps)),
            ("miss", pairs(&self.miss)),
            ("again", self.again.iter().join("+")),
            ("starts", self.starts.iter().join("+")),
        ];
        let spelled = |(key, list): (_, String)| {
            format!("{key}={}", if list.is_empty() { "none" } else { &list })
        };
        format!(
            "players={},squares={last},dice={dice},sides={sides},finish={finish},\
             six_again={six_again},{}",
            self.starts.len(),
            lists.map(spelled).join(",")
        )
    }

    /// Where `throw` brings a counter to rest, if it moves.
    fn rest(&self, square: u32, throw: u32) -> Option<u32> {
        let landing = match (square + throw, self.finish) {
            (reach, _) if reach <= self.last => reach,
            (reach, "bounce") => 2 * self.last - reach,
            (_, "any") => self.last,
            _ => return None,
        };
        Some(self.jumps.iter().find(|jump| jump.0 == landing).map_or(landing, |jump| jump.1))
    }

    /// Plays some rounds of `game` and of this model, with the faces that `roll` gives for a die.
    fn assert_agrees<G: Game>(&self, game: &G, mut roll: impl FnMut(u32) -> u32) {
        let (mut state, mut squares) = (game.start(), self.starts.clone());
        let mut to_miss = vec![0; squares.len()];
        for seat in Seat::all(squares.len()).cycle().take(200) {
            let (square, to_miss) = (&mut squares[seat.index()], &mut to_miss[seat.index()]);
            let mut step = |sides| {
                assert_eq!(game.next(&state, &mut G::Moves::default()), Next::Roll { seat, sides });
                let face = roll(sides);
                (face, game.roll(&mut state, face))
            };
            let mut goes_on = *to_miss == 0;
            if !goes_on {
                *to_miss -= 1;
                assert_eq!(step(1).1, Turn::Ends);
            }
            while goes_on {
                let (faces, turns): (Vec<_>, Vec<_>) =
                    (0..self.dice).map(|_| step(self.sides)).unzip();
                let rest = self.rest(*square, faces.iter().sum());
                *square = rest.unwrap_or(*square);
                *to_miss = self.miss.iter().find(|it| Some(it.0) == rest).map_or(0, |it| it.1);
                let is_earned = (self.six_again && faces == [self.sides])
                    || rest.is_some_and(|rest| self.again.contains(&rest));
                goes_on = is_earned && *to_miss == 0 && *square != self.last;
                let end = turns.iter().position(|&turn| turn == Turn::Ends);
                assert_eq!(end, (!goes_on).then_some(self.dice - 1));
            }
            assert_eq!(game.pieces(&state).iter().map(|piece| piece.place).collect_vec(), squares);
            if squares.contains(&self.last) {
                return assert_eq!(game.next(&state, &mut G::Moves::default()), Next::Win(seat));
            }
        }
    }
}

prop_compose! {
    fn any_model()(last in 18..40u32)(
        last in Just(last),
        (dice, sides, six_again) in (1..=3usize, 2..=6u32, any::<bool>()),
        finish in prop::sample::select(&["exact", "bounce", "any"]),
        jumps in prop::collection::btree_map(1..last, 0..=last, 0..6),
        miss in prop::collection::btree_map(0..last, 1..=3u32, 0..4),
        again in prop::collection::btree_set(0..last, 0..5),
        starts in prop::collection::vec(0..last / 2, 1..=8),
    ) -> Model {
        Model {
            last,
            dice,
            sides,
            finish,
            six_again: six_again && dice == 1,
            jumps: jumps.into_iter().filter(|(from, to)| from != to).collect(),
            miss: miss.into_iter().collect(),
            again: again.into_iter().collect(),
            starts,
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_mix_of_options_plays_as_the_model(
        model in any_model(), mut faces in Just(()).prop_perturb(|(), rng| rng),
    ) {
        let mut roll = |sides| faces.next_u32() % sides + 1;
        let plain = Model { dice: 1, miss: Vec::new(), again: Vec::new(), ..model.clone() };
        let [mixed, bare] = [&model, &plain].map(|it| variant::<SnakesAndLadders>(&it.settings()));
        prop_assume!(mixed.is_ok() && bare.is_ok());
        model.assert_agrees(&HouseRace(setup(&model.settings())), &mut roll);
        plain.assert_agrees(&Race::<{ Seat::LIMIT }>::new(setup(&plain.settings())), &mut roll);
    }
}
