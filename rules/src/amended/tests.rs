use proptest::prelude::*;

use super::*;
use crate::board::NoFiles;
use crate::options::Key;
use crate::testing::{defaults, seeded, written_moves};
use crate::text::Phrase;
use crate::titles::{Visitor, visit_all};
use crate::{Draft, Host, Spec, Title, Variant, perft, play_written};

/// Hands the game of a variant, which is spelled in full, to `host`.
fn with_game<H: Host>(text: &str, host: impl FnOnce(Amendments) -> H) -> H::Output {
    struct Finder<'t, F, O>(Phrase<'t>, Option<F>, Option<O>);

    impl<H: Host, F: FnOnce(Amendments) -> H> Visitor for Finder<'_, F, H::Output> {
        fn visit<T: Title>(&mut self) {
            if let Some(host) = self.1.take_if(|_| T::spec().name == self.0.name) {
                let mut draft = defaults::<T>();
                draft.apply(&self.0, &NoFiles).unwrap();
                let variant = draft.finish().unwrap();
                self.2 = T::build(variant.options(), host(variant.amendments())).ok();
            }
        }
    }

    let mut finder = Finder(Phrase::parse(text).unwrap(), Some(host), None);
    visit_all(&mut finder);
    finder.2.unwrap()
}

/// What a step counts: names, seats, amounts and places.
#[derive(Debug, Default, PartialEq)]
struct Counts(Vec<(usize, Seat, i32, Option<u32>)>);

impl Tally for Counts {
    fn add(&mut self, name: usize, seat: Seat, amount: i32) {
        self.0.push((name, seat, amount, None));
    }

    fn add_at(&mut self, name: usize, seat: Seat, amount: i32, place: u32) {
        self.0.push((name, seat, amount, Some(place)));
    }
}

/// Takes the move or the face at `pick`, and gives what that does to the turn and what it counts.
fn step<G: Game>(game: &G, state: &mut G::State, pick: u32) -> (Turn, Counts) {
    let (seat, act) = match game.next(state, &mut G::Moves::default()) {
        Next::Choose { seat, count } => {
            (seat, Act::Move(legal_moves(game, state)[(pick % count) as usize]))
        }
        Next::Roll { seat, sides } => (seat, Act::Roll(1 + pick % sides)),
        Next::Win(_) | Next::Draw => panic!("the game is over"),
    };
    let mut counts = Counts::default();
    let turn = game.apply_counting(state, seat, act, &mut counts);
    (turn, counts)
}

/// Plays the amended game beside the plain one, for which it keeps the rules as a referee would.
struct Referee<'p>(Amendments, &'p [u32]);

impl Host for Referee<'_> {
    type Output = ();

    fn take<G: Game>(self, game: G) {
        let Self(Amendments { pie, draw_after }, picks) = self;
        let amended = Amended::new(game, self.0);
        let (game, moves) = (&amended.game, &mut G::Moves::default());
        let (mut state, mut plain) = (amended.start(), game.start());
        let (mut seat_of, mut may_swap, mut turns) = (Vec::from_iter(Seat::all(8)), pie, 0);
        for &pick in picks {
            let next = amended.next(&state, moves);
            assert_eq!(amended.outcome(&state, moves), next.outcome());
            let (side, expected) = match game.next(&plain, moves) {
                Next::Win(side) => return assert_eq!(next, Next::Win(seat_of[side.index()])),
                Next::Draw => return assert_eq!(next, Next::Draw),
                _ if draw_after > 0 && turns == draw_after => return assert_eq!(next, Next::Draw),
                Next::Choose { seat, count } => {
                    (seat, Next::Choose { seat: seat_of[seat.index()], count })
                }
                Next::Roll { seat, sides } => {
                    (seat, Next::Roll { seat: seat_of[seat.index()], sides })
                }
            };
            if may_swap && side == Seat::SECOND {
                assert_eq!(next, Next::Choose { seat: Seat::SECOND, count: 2 });
                assert_eq!(written_moves(&amended, &state), ["keep", "swap"]);
                let best = Seat::all(2).map(|side| game.evaluate(&plain, side)).max().unwrap();
                assert_eq!(amended.evaluate(&state, Seat::SECOND), best);
                let turn = [Turn::Continues, Turn::Ends][pick as usize % 2];
                assert_eq!(step(&amended, &mut state, pick), (turn, Counts::default()));
                seat_of.swap(0, pick as usize % 2);
                (may_swap, turns) = (false, turns + pick % 2);
                continue;
            }
            assert_eq!(next, expected);
            assert_eq!(written_moves(&amended, &state), written_moves(game, &plain));
            assert!(amended.picture(&state).starts_with(game.picture(&plain).trim_end()));
            let mut pieces = game.pieces(&plain);
            pieces.iter_mut().for_each(|it| it.seat = it.seat.map(|side| seat_of[side.index()]));
            assert_eq!(amended.pieces(&state), pieces);
            if !may_swap {
                let seat = seat_of[side.index()];
                assert_eq!(amended.evaluate(&state, seat), game.evaluate(&plain, side));
                assert_eq!(amended.assess(&state, seat), game.assess(&plain, side));
            }
            assert_eq!(amended.is_quiet(&state), game.is_quiet(&plain));
            let clocks = [
                game.draw_clock(&plain).map(|it| it.1),
                draw_after.checked_sub(turns).filter(|_| draw_after > 0),
            ];
            assert_eq!(
                amended.draw_clock(&state).map(|it| it.1),
                clocks.into_iter().flatten().min()
            );
            let (turn, mut counts) = step(game, &mut plain, pick);
            counts.0.iter_mut().for_each(|count| count.1 = seat_of[count.1.index()]);
            assert_eq!(step(&amended, &mut state, pick), (turn, counts));
            turns += u32::from(turn == Turn::Ends);
        }
    }
}

const TWO_SEATS: &[&str] = &[
    "tic-tac-toe:rows=3",
    "tic-tac-toe:line=1",
    "checkers:size=6,rows=2",
    "mill:men=3",
    "ludo:classic,players=2",
    "chinese-checkers:players=2",
    "going-to-boston:players=2",
    "madelinette",
    "corridor-race:players=2",
    "snakes-and-ladders:players=2,six_again=true",
    "take-away:matches=4",
    "nim:piles=1+2",
    "tac-tix:rows=3",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn games_go_as_a_referee_would_have_them(
        variant in prop::sample::select(TWO_SEATS),
        pie: bool,
        draw_after in prop_oneof![Just(0), 1..5u32, 5..60u32],
        picks in prop::collection::vec(0..1000u32, 150),
    ) {
        with_game(variant, |_| Referee(Amendments { pie, draw_after }, &picks));
    }

    #[test]
    fn a_limit_counts_the_turns_of_any_number_of_seats(
        players in 1..=4,
        draw_after in 1..40u32,
        picks in prop::collection::vec(0..1000u32, 60),
    ) {
        let variant = format!("snakes-and-ladders:players={players},draw_after={draw_after}");
        with_game(&variant, |amendments| {
            assert_eq!(amendments, Amendments { pie: false, draw_after });
            Referee(amendments, &picks)
        });
    }
}

/// Tells the theory, the most turns and the sequences of up to four turns after some moves.
struct Survey(Amendments, &'static str);

impl Host for Survey {
    type Output = (Option<Seat>, Option<u32>, Vec<u64>);

    fn take<G: Game>(self, game: G) -> Self::Output {
        let game = Amended::new(game, self.0);
        let mut state = game.start();
        play_written(&game, &mut state, self.1).unwrap();
        let nodes = perft(&game, &state, 4, Cpu::PORTABLE, &|_| {}).unwrap();
        (game.theory(&state), game.facts().most_turns, nodes)
    }
}

fn survey(variant: &str, after: &'static str) -> <Survey as Host>::Output {
    with_game(variant, |amendments| Survey(amendments, after))
}

#[test]
fn a_swap_is_a_whole_turn_and_keeping_is_not() {
    let (kept, swapped) = ([9 * 8, 9 * 8 * 7, 9 * 8 * 7 * 6], [9, 9 * 8, 9 * 8 * 7]);
    let later = kept.iter().zip(swapped).map(|(kept, swapped)| kept + swapped);
    assert_eq!(survey("tic-tac-toe:pie=true", "").2[1..], Vec::from_iter(later));
    assert_eq!(survey("tic-tac-toe:pie=true", "b2 KEEP").2[0], 8);
    assert_eq!(survey("tic-tac-toe:pie=true,draw_after=3", "b2 swap").2, [8, 0, 0, 0]);
}

#[test]
fn the_second_seat_wins_nim_unless_the_first_does_at_once() {
    let winner = |variant, after| survey(variant, after).0.map(Seat::number);
    assert_eq!(winner("nim:normal,piles=3+4+5,pie=true", ""), Some(2));
    assert_eq!(winner("nim:normal,piles=1+2+3,pie=true", ""), Some(2));
    assert_eq!(winner("nim:normal,piles=5,pie=true", ""), Some(1));
    assert_eq!(winner("nim:normal,piles=3+4+5,pie=true", "1:2 keep"), Some(1));
    assert_eq!(winner("nim:normal,piles=3+4+5,pie=true", "1:2 swap"), Some(2));
    assert_eq!(winner("nim:normal,piles=3+4+5,draw_after=4", ""), None);
}

#[test]
fn a_swap_makes_the_longest_game_longer() {
    for (variant, most) in
        [("nim:piles=3+4+5", 12), ("take-away:matches=7", 7), ("tac-tix:rows=2,cols=3", 6)]
    {
        assert_eq!(survey(variant, "").1, Some(most));
        assert_eq!(survey(&format!("{variant},pie=true"), "").1, Some(most + 1));
    }
}

#[test]
fn the_limit_of_a_blocking_game_counts_a_swap() {
    let amendments = |text| with_game(text, Given);
    assert!(!amendments("pong-hau-ki:draw_after=6").are_any());
    let expected = Amendments { pie: true, draw_after: 6 };
    assert_eq!(amendments("pong-hau-ki:draw_after=6,pie=true"), expected);
}

struct Given(Amendments);

impl Host for Given {
    type Output = Amendments;

    fn take<G: Game>(self, _: G) -> Amendments {
        self.0
    }
}

fn finished(spec: Spec, seats: usize, settings: &str) -> Result<Variant, Error> {
    let mut draft = Draft::new(spec, move |_| Ok(seats));
    draft.apply(&Phrase::parse(settings)?, &NoFiles)?;
    draft.finish()
}

#[test]
fn an_option_of_the_title_outranks_an_amendment() {
    let spec = Spec::new("bakery", "Bake").option(&Key::flag("pie", false, "Bake a pie"));
    let bakery = finished(spec, 3, ":pie=true,draw_after=9").unwrap();
    assert_eq!(bakery.amendments(), Amendments { pie: false, draw_after: 9 });
    assert_eq!(bakery.to_string(), "bakery:draw_after=9,pie=true");
    assert!(!bakery.without_draw_limits().amendments().are_any());
}

#[test]
fn amendments_are_listed_only_where_they_are_made() {
    let names = |settings| {
        let variant = finished(Spec::new("bare", "No options"), 2, settings).unwrap();
        Vec::from_iter(variant.values().map(|(name, _)| name.to_owned()))
    };
    assert_eq!(names(":pie=false,draw_after=0"), [""; 0]);
    assert_eq!(names(":pie=true"), ["pie"]);
}

#[test]
fn the_pie_rule_needs_two_seats() {
    for seats in [1, 3] {
        let error = finished(Spec::new("bare", "No options"), seats, ":pie=true").unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::NoGame);
        assert!(error.to_string().contains(&format!("two players, not {seats}")), "{error}");
    }
}

#[test]
fn every_item_of_the_trait_is_forwarded() {
    let items = |source: &'static str, opening: &str| {
        let body = source.split_once(opening).unwrap().1.split_once("\n}\n").unwrap().0;
        let lines = body.lines().filter_map(|line| line.strip_prefix("    "));
        let items =
            lines.filter_map(|line| line.strip_prefix("fn ").or(line.strip_prefix("const ")));
        let mut names = Vec::from_iter(items.filter_map(|item| item.split(['(', '<', ':']).next()));
        names.sort_unstable();
        names
    };
    let declared = items(include_str!("../game.rs"), "pub trait Game");
    assert!(declared.contains(&"next") && declared.contains(&"TALLIES"));
    assert_eq!(items(include_str!("mod.rs"), "Game for Amended<G>"), declared);
}
