//! The rules again, on plain lists of pawns, to hold the packed game against.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::game::Race;
use super::rules::{Classic, EntryRule, Finish, Printed, Rulebook, Rules};
use crate::testing::{seeded, written_moves};
use crate::{Game, Next, Seat, Turn, legal_moves};

struct Model {
    rules: Rules,
    /// Each seat's arm, and the progress of its pawns.
    arms: Vec<u32>,
    pawns: Vec<Vec<u32>>,
}

impl Model {
    fn is_home(&self, progress: u32) -> bool {
        progress >= if self.rules.finish == Finish::Lane { 41 } else { 45 }
    }

    fn target(&self, seat: usize, from: u32, die: u32) -> Option<u32> {
        let (rules, own) = (self.rules, &self.pawns[seat]);
        let one_is_out = own.iter().any(|&pawn| pawn > 0 && !self.is_home(pawn));
        let to = match (from, rules.entry, rules.finish) {
            (45, ..) => return None,
            (0, ..) if rules.one_at_a_time && one_is_out => return None,
            (0, EntryRule::Six, _) => (die == 6).then_some(1)?,
            (.., Finish::Any) => (from + die).min(45),
            (.., Finish::Exact) => Some(from + die).filter(|&to| to <= 45)?,
            (.., Finish::Lane) => Some(from + die).filter(|&to| to <= 44)?,
        };
        (to == 45 || !own.contains(&to)).then_some(to)
    }

    fn moves(&self, seat: usize, die: u32) -> Vec<(u32, u32)> {
        let own = &self.pawns[seat];
        let moves: BTreeSet<_> =
            own.iter().filter_map(|&from| Some((from, self.target(seat, from, die)?))).collect();
        let leaving = |place| moves.iter().find(|(from, _)| *from == place);
        match leaving(1).or(leaving(0)) {
            Some(&forced) if self.rules.forced_entry && own.contains(&0) => vec![forced],
            _ => moves.into_iter().collect(),
        }
    }

    fn play(&mut self, seat: usize, (from, to): (u32, u32)) {
        *self.pawns[seat].iter_mut().find(|pawn| **pawn == from).unwrap() = to;
        let square = |seat: usize, progress| {
            (1..=40).contains(&progress).then(|| (10 * self.arms[seat] + progress) % 40)
        };
        for (other, pawns) in self.pawns.iter_mut().enumerate() {
            for pawn in pawns {
                let met = to <= 40 && square(other, *pawn) == square(seat, to);
                if self.rules.capture && other != seat && met {
                    *pawn = 0;
                }
            }
        }
        self.pawns.iter_mut().for_each(|pawns| pawns.sort_unstable());
    }

    fn tries(&self, seat: usize) -> u8 {
        let own = &self.pawns[seat];
        let on_track = own.iter().any(|pawn| (1..=40).contains(pawn));
        if own.contains(&0) && !on_track { self.rules.tries } else { 1 }
    }
}

/// Plays one whole game in both forms, with the dice and the choices that `pick` gives below a bound.
fn assert_agrees<R: Rulebook>(game: &Race<R>, mut pick: impl FnMut(u32) -> u32) {
    let (rules, seats) = (game.book.rules(), game.seats);
    let mut position = game.start();
    let mut arms: Vec<u32> = if seats == 2 { vec![0, 2] } else { (0..seats as u32).collect() };
    if seats == 3 {
        let starter = pick(3);
        arms.rotate_left(starter as usize);
        assert_eq!(game.next(&position, &mut ()), Next::Roll { seat: Seat::FIRST, sides: 3 });
        assert_eq!(game.roll(&mut position, starter + 1), Turn::Continues);
    }
    let mut model = Model { rules, arms, pawns: vec![vec![0; game.pawns as usize]; seats] };
    for seat in Seat::all(seats).cycle() {
        let (mut tries_left, mut is_extra_roll) = (model.tries(seat.index()), false);
        loop {
            assert_eq!(game.next(&position, &mut ()), Next::Roll { seat, sides: 6 });
            let die = pick(6) + 1;
            tries_left -= u8::from(!is_extra_roll);
            let mut turn = game.roll(&mut position, die);
            let moves = model.moves(seat.index(), die);
            let written: Vec<_> = moves.iter().map(|(from, to)| format!("{from}-{to}")).collect();
            assert_eq!(written_moves(game, &position), written);
            if !moves.is_empty() {
                assert_eq!(turn, Turn::Continues);
                let index = pick(moves.len() as u32) as usize;
                let choice = legal_moves(game, &position)[index];
                turn = game.play(&mut position, choice);
                model.play(seat.index(), moves[index]);
                tries_left = 0;
            }
            for (seat, pawns) in Seat::all(seats).zip(&model.pawns) {
                let out: Vec<_> = pawns.iter().copied().filter(|&pawn| pawn > 0).collect();
                assert_eq!(game.pawns_out(&position, seat), out);
            }
            if model.pawns[seat.index()].iter().all(|&pawn| model.is_home(pawn)) {
                assert_eq!((turn, game.next(&position, &mut ())), (Turn::Ends, Next::Win(seat)));
                return;
            }
            is_extra_roll = rules.six_again && die == 6;
            assert_eq!(turn == Turn::Continues, is_extra_roll || tries_left > 0);
            if turn == Turn::Ends {
                break;
            }
        }
    }
}

prop_compose! {
    fn any_rules()(
        [one_at_a_time, capture, six_again, forced_entry] in any::<[bool; 4]>(),
        entry in prop::sample::select(&[EntryRule::Any, EntryRule::Six]),
        finish in prop::sample::select(&[Finish::Any, Finish::Exact, Finish::Lane]),
        tries in 1..=3u8,
    ) -> Rules {
        Rules { one_at_a_time, entry, capture, six_again, finish, forced_entry, tries }
    }
}

/// An endless source of numbers below a bound.
fn any_picks() -> impl Strategy<Value = prop::test_runner::TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_mix_of_options_plays_as_the_model(
        book in any_rules(), seats in 2..=4usize, pawns in 1..=4u32, mut picks in any_picks(),
    ) {
        assert_agrees(&Race { seats, pawns, book }, |bound| picks.next_u32() % bound);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_constant_rulebooks_play_as_the_model(
        seats in 2..=4usize, pawns in 1..=4u32, mut picks in any_picks(),
    ) {
        assert_agrees(&Race { seats, pawns, book: Printed }, |bound| picks.next_u32() % bound);
        assert_agrees(&Race { seats, pawns, book: Classic }, |bound| picks.next_u32() % bound);
    }
}
