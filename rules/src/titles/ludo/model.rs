//! The rules again, on plain lists of pawns, to hold the packed game against.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::game::Race;
use super::rulebook::{Classic, Plain, Printed, Rulebook};
use super::rules::{EntryRule, Finish, HouseRules, Rules, Safe};
use super::side::{FLAT, STACKED};
use super::track::Track;
use crate::testing::{seeded, written_moves};
use crate::{Game, Next, Seat, Turn, legal_moves};

#[derive(Clone)]
struct Model {
    rules: Rules,
    safe: Safe,
    /// Each seat's arm, and the progress of its pawns.
    arms: Vec<u32>,
    pawns: Vec<Vec<u32>>,
}

impl Model {
    /// The distance between the arms, the last progress on the track, and that of the centre.
    fn measures(&self) -> [u32; 3] {
        if self.rules.house.track == Track::SHORT { [10, 40, 45] } else { [13, 51, 57] }
    }

    /// The square of the track at a seat's `progress`, counted from the first arm's start.
    fn square(&self, seat: usize, progress: u32) -> Option<u32> {
        let [arm, last, _] = self.measures();
        (1..=last).contains(&progress).then(|| (arm * self.arms[seat] + progress - 1) % (4 * arm))
    }

    /// That square, unless it is safe.
    fn open_square(&self, seat: usize, progress: u32) -> Option<u32> {
        self.square(seat, progress).filter(|square| {
            let beyond_start = square % self.measures()[0];
            !matches!((self.safe, beyond_start), (Safe::Starts | Safe::Stars, 0) | (Safe::Stars, 8))
        })
    }

    /// The seat and the progress of each enemy on the open square at a seat's `progress`.
    fn enemies_at(&self, seat: usize, progress: u32) -> Vec<(usize, u32)> {
        let Some(square) = self.open_square(seat, progress) else { return Vec::new() };
        let others = (0..self.pawns.len()).filter(|&other| other != seat);
        let enemies = others.flat_map(|other| self.pawns[other].iter().map(move |&at| (other, at)));
        enemies.filter(|&(other, at)| self.square(other, at) == Some(square)).collect()
    }

    fn captives(&self, seat: usize, to: u32) -> Vec<(usize, u32)> {
        if self.rules.capture { self.enemies_at(seat, to) } else { Vec::new() }
    }

    fn is_home(&self, progress: u32) -> bool {
        let [_, last, centre] = self.measures();
        if self.rules.finish == Finish::Lane { progress > last } else { progress == centre }
    }

    fn target(&self, seat: usize, from: u32, die: u32) -> Option<u32> {
        let (rules, own, centre) = (self.rules, &self.pawns[seat], self.measures()[2]);
        let one_is_out = own.iter().any(|&pawn| pawn > 0 && !self.is_home(pawn));
        let to = match (from, rules.entry, rules.finish) {
            _ if from == centre => return None,
            (0, ..) if rules.one_at_a_time && one_is_out => return None,
            (0, EntryRule::Six, _) => (die == 6).then_some(1)?,
            (.., Finish::Any) => (from + die).min(centre),
            (.., Finish::Exact) => Some(from + die).filter(|&to| to <= centre)?,
            (.., Finish::Lane) => Some(from + die).filter(|&to| to < centre)?,
        };
        let has_stack = |progress| !self.enemies_at(seat, progress).iter().all_unique();
        let is_barred = rules.house.blockades && (from + 1..=to).any(has_stack);
        let has_room = to == centre || rules.house.stacking || !own.contains(&to);
        (has_room && !is_barred).then_some(to)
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

    /// Gives whether it captured.
    fn play(&mut self, seat: usize, (from, to): (u32, u32)) -> bool {
        let captives = self.captives(seat, to);
        let returns = captives.iter().map(|&(enemy, at)| (enemy, at, 0));
        for (seat, from, to) in returns.chain([(seat, from, to)]) {
            *self.pawns[seat].iter_mut().find(|pawn| **pawn == from).unwrap() = to;
            self.pawns[seat].sort_unstable();
        }
        !captives.is_empty()
    }

    fn tries(&self, seat: usize) -> u8 {
        let own = &self.pawns[seat];
        let on_track = own.iter().any(|&pawn| self.square(seat, pawn).is_some());
        if own.contains(&0) && !on_track { self.rules.tries } else { 1 }
    }

    /// What `leader`, `aggressive` and `defensive` make of a move.
    fn ratings(&self, seat: usize, (from, to): (u32, u32)) -> [i32; 3] {
        let taken: u32 = self.captives(seat, to).iter().map(|&(_, at)| at).sum();
        let mut after = self.clone();
        after.play(seat, (from, to));
        let mut threatened = BTreeSet::new();
        for (enemy, die) in iproduct!((0..self.pawns.len()).filter(|&it| it != seat), 1..=6) {
            let replies = after.moves(enemy, die).into_iter();
            threatened.extend(replies.flat_map(|(_, to)| after.captives(enemy, to)));
        }
        let exposed = after.pawns[seat].iter().filter(|&&at| threatened.contains(&(seat, at)));
        [from as i32, taken as i32, -(exposed.count() as i32)]
    }
}

/// Plays one whole game in both forms, with the dice and the choices that `pick` gives below a bound.
fn assert_agrees<R: Rulebook, const LAYERS: usize>(
    game: &Race<R, LAYERS>,
    safe: Safe,
    mut pick: impl FnMut(u32) -> u32,
) {
    let (rules, seats) = (game.book.rules(), game.seats);
    let mut position = game.start();
    let mut arms: Vec<u32> = if seats == 2 { vec![0, 2] } else { (0..seats as u32).collect() };
    if seats == 3 {
        let starter = pick(3);
        arms.rotate_left(starter as usize);
        assert_eq!(game.next(&position, &mut ()), Next::Roll { seat: Seat::FIRST, sides: 3 });
        assert_eq!(game.roll(&mut position, starter + 1), Turn::Continues);
    }
    let mut model = Model { rules, safe, arms, pawns: vec![vec![0; game.pawns as usize]; seats] };
    for seat in Seat::all(seats).cycle() {
        let (mut tries_left, mut is_extra_roll) = (model.tries(seat.index()), false);
        let mut dice = Vec::new();
        loop {
            assert_eq!(game.next(&position, &mut ()), Next::Roll { seat, sides: 6 });
            let die = *dice.push_mut(pick(6) + 1);
            tries_left -= u8::from(!is_extra_roll);
            let mut turn = game.roll(&mut position, die);
            if rules.house.three_sixes && dice.ends_with(&[6, 6, 6]) {
                assert_eq!(turn, Turn::Ends);
                break;
            }
            let moves = model.moves(seat.index(), die);
            let written: Vec<_> = moves.iter().map(|(from, to)| format!("{from}-{to}")).collect();
            assert_eq!(written_moves(game, &position), written);
            let mut has_captured = false;
            if !moves.is_empty() {
                assert_eq!(turn, Turn::Continues);
                let index = pick(moves.len() as u32) as usize;
                let choice = legal_moves(game, &position)[index];
                // The model is slow to rate a move.
                if pick(8) == 0 {
                    let ratings = ["leader", "aggressive", "defensive"]
                        .map(|strategy| game.rate(strategy, &position, choice).unwrap());
                    assert_eq!(ratings, model.ratings(seat.index(), moves[index]));
                }
                turn = game.play(&mut position, choice);
                has_captured = model.play(seat.index(), moves[index]);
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
            is_extra_roll =
                (rules.six_again && die == 6) || (rules.house.capture_again && has_captured);
            assert_eq!(turn == Turn::Continues, is_extra_roll || tries_left > 0);
            if turn == Turn::Ends {
                break;
            }
        }
    }
}

prop_compose! {
    fn plain_rules()(
        [one_at_a_time, capture, six_again, forced_entry] in any::<[bool; 4]>(),
        entry in prop::sample::select(&[EntryRule::Any, EntryRule::Six]),
        finish in prop::sample::select(&[Finish::Any, Finish::Exact, Finish::Lane]),
        tries in 1..=3u8,
    ) -> Rules {
        let house = HouseRules::NONE;
        Rules { one_at_a_time, entry, capture, six_again, finish, forced_entry, tries, house }
    }
}

prop_compose! {
    /// Any valid mix of all the options.
    fn house_rules()(
        rules in plain_rules(),
        track in prop::sample::select(&[Track::SHORT, Track::LONG]),
        safe in prop::sample::select(&[Safe::None, Safe::Starts, Safe::Stars]),
        [stacking, blockades, three_sixes, capture_again] in
            prop::array::uniform4(prop::bool::weighted(0.65)),
    ) -> (Rules, Safe) {
        let house = HouseRules {
            track,
            stacking,
            safe: safe.squares(track),
            blockades: blockades && stacking,
            three_sixes: three_sixes && rules.six_again,
            capture_again: capture_again && rules.capture,
        };
        (Rules { house, ..rules }, safe)
    }
}

/// An endless source of numbers below a bound.
fn any_picks() -> impl Strategy<Value = prop::test_runner::TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_mix_without_house_rules_plays_as_the_model(
        rules in plain_rules(), seats in 2..=4usize, pawns in 1..=4u32, mut picks in any_picks(),
    ) {
        let game = Race::<_, FLAT> { seats, pawns, book: Plain(rules) };
        assert_agrees(&game, Safe::None, |bound| picks.next_u32() % bound);
    }

    #[test]
    fn every_mix_with_house_rules_plays_as_the_model(
        (book, safe) in house_rules(), seats in 2..=4usize, pawns in 1..=4u32,
        mut picks in any_picks(),
    ) {
        let game = Race::<_, STACKED> { seats, pawns, book };
        assert_agrees(&game, safe, |bound| picks.next_u32() % bound);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_constant_rulebooks_play_as_the_model(
        seats in 2..=4usize, pawns in 1..=4u32, mut picks in any_picks(),
    ) {
        let mut pick = |bound| picks.next_u32() % bound;
        assert_agrees(&Race::<_, FLAT> { seats, pawns, book: Printed }, Safe::None, &mut pick);
        assert_agrees(&Race::<_, FLAT> { seats, pawns, book: Classic }, Safe::None, &mut pick);
    }
}
