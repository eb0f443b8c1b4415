//! Looks through some random games for secrets that a guess would not hide.
//!
//! A guess keeps the local variables of the calls that wait. So each turn is played again with one
//! thing changed. If the seat that is to choose cannot tell the two apart, and yet their guesses
//! always differ in a local variable, that variable gives a secret away. What a turn has rolled or
//! drawn into one is taken to be shown, since nothing tells a card that lies face up from another.

use std::panic::{self, AssertUnwindSafe};

use ludometer_rules::{Game, Seat};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fingerprint::combine;
use super::outline::{Difference, Outline};
use super::progress::{Phase, Progress};
use super::referee::Referee;
use super::tally_buffer::TallyBuffer;
use super::{Compiled, Position, Secrets, secrets};
use crate::exit::{Exit, Result};
use crate::refusal::Refusal;
use crate::runtime::machine::{EMPTY_ROOTS, Root};
use crate::value::Value;

/// It ends after so many games, or so many moves and rolls with those that are played again.
const GAMES: u32 = 100;
const STEPS: u32 = 20_000;
/// A part that is redealt differs in so many pairs of guesses once in 2³² times at most.
const GUESSES: u32 = 16;
/// The most moves that are tried in place of another seat's.
const OTHER_MOVES: u32 = 12;

const COPIED: &str = "at this choice a local variable holds something that determinize() hides, \
    which a bot that looks ahead would see; keep secrets on `self`, and read them after the choice";
const CHOSEN: &str = "at this choice only a local variable holds another seat's move, which a bot \
    that looks ahead would see; for secret moves use choose_together(), or else keep the move on \
    `self`, where determinize() can hide it or leave it";
const DEALT: &str = "the function that lists the moves of choose_together() changes the game, and \
    a bot that looks ahead must call it again for each guess; deal before the call, and keep the \
    cards on `self`";

/// The calls that wait at an earlier choice, and at a later one of the same turn.
type Sites = [u64; 2];

/// An input, with the position that was given it.
type Step = (Position, u32);

struct Audit<'a> {
    game: &'a Compiled,
    below: &'a mut dyn FnMut(u32) -> u32,
    steps: u32,
    /// Where another seat's move has been found in a local variable alone.
    suspects: FxHashMap<Sites, Position>,
    /// Where it has changed the moves on offer, and so is evidently shown.
    shown: FxHashSet<Sites>,
}

impl Compiled {
    /// Why guesses would not hide its secrets, if some random games show that. Only careful code
    /// names the line.
    pub fn find_leak(&self, below: &mut dyn FnMut(u32) -> u32) -> Option<Refusal> {
        let (steps, suspects, shown) = Default::default();
        let mut audit = Audit { game: self, below, steps, suspects, shown };
        if let Some(leak) = (0..GAMES).find_map(|_| audit.unless_refused(Audit::play)) {
            return Some(leak);
        }
        let unshown = audit.suspects.iter().filter(|(sites, _)| !audit.shown.contains(*sites));
        let first = unshown.map(|(_, position)| position).min_by_key(|it| it.progress.line)?;
        Some(audit.refusal(first, CHOSEN))
    }
}

impl Audit<'_> {
    /// A position that it has made up may be impossible, and a run names the faults of real ones.
    fn unless_refused<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        panic::catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|payload| {
            match payload.downcast::<Refusal>() {
                Ok(it) if it.reason.ends_with(Exit::Time.reason()) => self.steps = STEPS,
                Ok(_) => {}
                Err(payload) => panic::resume_unwind(payload),
            }
            None
        })
    }

    fn play(&mut self) -> Option<Refusal> {
        let mut position = Position::new(Progress::default(), &EMPTY_ROOTS);
        self.advance(&mut position, |referee| referee.begin());
        let (mut start, mut turn) = (None, Vec::new());
        while self.steps < STEPS && !matches!(position.progress.standing.phase, Phase::Over(_)) {
            if self.is_between_turns(&position) {
                (start, turn) = (Some(position.clone()), Vec::new());
                self.advance(&mut position, |referee| referee.begin_turn());
                continue;
            }
            let standing = position.progress.standing;
            if let Some(start) = start.as_ref().filter(|_| !standing.is_roll && standing.count > 1)
                && let Some(reason) = self.examine(start, &turn, &position)
            {
                return Some(self.refusal(&position, reason));
            }
            let index = (self.below)(standing.count);
            turn.push((position.clone(), index));
            self.advance(&mut position, |referee| referee.answer(index));
        }
        None
    }

    /// What is wrong with a `choice` that the steps of a `turn` have led to from its `start`.
    fn examine(
        &mut self,
        start: &Position,
        turn: &[Step],
        choice: &Position,
    ) -> Option<&'static str> {
        let seat = choice.progress.standing.actor;
        if choice.progress.is_pick {
            let mut again = choice.clone();
            self.game.take_back_picks(&mut again, seat, self.below);
            if self.outline(&again, Root::Game) != self.outline(choice, Root::Game) {
                return Some(DEALT);
            }
        }
        if self.game.secrets != Secrets::Guessed {
            return None;
        }
        let is_rivals = |Progress { standing, is_pick, .. }: &Progress| {
            !standing.is_roll && !is_pick && standing.actor != seat
        };
        if let Some(rest) = self.rest_from_one(turn, is_rivals) {
            self.try_other_moves(rest, choice);
        }
        let redealt = |audit: &mut Self| {
            let mut other = start.clone();
            secrets::redeal(&audit.game.program, &mut other, seat, audit.below);
            let added = audit.contents(&other).wrapping_sub(audit.contents(start));
            audit.advance(&mut other, |referee| referee.begin_turn());
            audit.copies_secret(other, turn, choice, added).then_some(COPIED)
        };
        let rerolled = |audit: &mut Self| {
            let rest = audit.rest_from_one(turn, |it| it.standing.is_roll)?;
            let mut other = rest[0].0.clone();
            let face = (audit.below)(other.progress.standing.count);
            audit.advance(&mut other, |referee| referee.answer(face));
            audit.copies_secret(other, &rest[1..], choice, 0).then_some(COPIED)
        };
        self.unless_refused(redealt).or_else(|| self.unless_refused(rerolled))
    }

    /// The steps of a `turn` from a random one that is `wanted`, and could have been another.
    fn rest_from_one<'t>(
        &mut self,
        turn: &'t [Step],
        wanted: impl Fn(&Progress) -> bool,
    ) -> Option<&'t [Step]> {
        let is_wanted = |it: &Progress| it.standing.count > 1 && wanted(it);
        let places: Vec<_> =
            (0..turn.len()).filter(|&at| is_wanted(&turn[at].0.progress)).collect();
        (!places.is_empty()).then(|| &turn[places[(self.below)(places.len() as u32) as usize]..])
    }

    /// Changes the first of the `steps` that have led to a `choice`.
    fn try_other_moves(&mut self, steps: &[Step], choice: &Position) {
        let (earlier, made) = &steps[0];
        let (sites, count) =
            ([earlier, choice].map(|it| self.site(it)), earlier.progress.standing.count);
        for index in (1..count).take(OTHER_MOVES as usize).map(|step| (made + step) % count) {
            if self.shown.contains(&sites) {
                return;
            }
            self.unless_refused(|audit| {
                let mut other = earlier.clone();
                audit.advance(&mut other, |referee| referee.answer(index));
                let other = audit.replay(other, &steps[1..], choice)?;
                if audit.offer(&other) != audit.offer(choice) {
                    audit.shown.insert(sites);
                } else if !audit.suspects.contains_key(&sites)
                    && audit.only_locals_tell([choice, &other])
                {
                    audit.suspects.insert(sites, choice.clone());
                }
                Some(())
            });
        }
    }

    /// Whether a local variable shows a secret of `other`, which has had some contents `added` and is
    /// yet to make the `steps` to a `choice`.
    fn copies_secret(
        &mut self,
        other: Position,
        steps: &[Step],
        choice: &Position,
        added: u64,
    ) -> bool {
        self.replay(other, steps, choice).is_some_and(|other| {
            let [own, others] = [choice, &other].map(|it| self.outline(it, Root::Game));
            // Otherwise the variable holds a card that was drawn, or a face, and no copy of a secret.
            let is_copy = own != others && own.contents.wrapping_add(added) == others.contents;
            is_copy
                && self.offer(&other) == self.offer(choice)
                && self.only_locals_tell([choice, &other])
        })
    }

    /// Makes the same moves and rolls, if they are on offer and lead to the same seat's `choice`.
    fn replay(
        &mut self,
        mut other: Position,
        steps: &[Step],
        choice: &Position,
    ) -> Option<Position> {
        let asks_alike = |audit: &Self, own: &Position, other: &Position| {
            let [own_asking, asking] = [own, other].map(|it| it.progress.standing);
            (own_asking.phase, own_asking.actor, own_asking.is_roll)
                == (asking.phase, asking.actor, asking.is_roll)
                && !audit.is_between_turns(other)
        };
        for (own, made) in steps {
            let (key, count) = (self.game.move_key(own, *made), other.progress.standing.count);
            asks_alike(self, own, &other).then_some(())?;
            let index = match key {
                None => Some(*made).filter(|&it| it < count),
                Some(_) => [*made]
                    .into_iter()
                    .chain(0..count)
                    .find(|&it| self.game.move_key(&other, it) == key),
            }?;
            self.advance(&mut other, |referee| referee.answer(index));
        }
        asks_alike(self, choice, &other).then_some(other)
    }

    /// Whether all guesses at two `choices` differ in some local variable, and in no part of the game.
    fn only_locals_tell(&mut self, choices: [&Position; 2]) -> bool {
        let mut lasting: Option<[Vec<Difference>; 2]> = None;
        for _ in 0..GUESSES {
            let guesses = choices.map(|it| self.guess(it, it.progress.standing.actor));
            let outlines = [Root::Frames, Root::Game]
                .map(|root| guesses.each_ref().map(|it| self.outline(it, root)));
            let all = || outlines.each_ref().map(|[own, other]| own.differences(other).collect());
            let lasting = lasting.get_or_insert_with(all);
            for (differences, pair) in lasting.iter_mut().zip(&outlines) {
                differences.retain(|&(path, both)| {
                    pair.each_ref().map(|it| it.at(path)) == both.map(Some)
                });
            }
            if lasting[0].is_empty() {
                return false;
            }
        }
        lasting.is_some_and(|[_, in_game]| in_game.is_empty())
    }

    fn guess(&mut self, choice: &Position, seat: Seat) -> Position {
        self.steps += 10;
        self.game.determinize(choice, seat, self.below).expect("the game has secrets")
    }

    /// Has the referee do some `work`, and stop before any new turn.
    fn advance<T>(
        &mut self,
        position: &mut Position,
        work: impl FnOnce(&mut Referee<'_, TallyBuffer>) -> Result<T>,
    ) {
        self.steps += 1;
        let Compiled { program, sides, .. } = self.game;
        position.step(&program.image, |machine, progress| {
            let mut referee = Referee::new(&program.entries, *sides, machine, progress);
            referee.stops_before_turns = true;
            work(&mut referee)
        });
    }

    fn is_between_turns(&self, position: &Position) -> bool {
        position.progress.standing.phase == Phase::Turn && self.site(position) == 0
    }

    /// A hash of where each of its calls waits, or 0 if none does.
    fn site(&self, position: &Position) -> u64 {
        position.look(&self.game.program.image, |machine| {
            let (mut frame, mut site) = (machine.root(Root::Frames), 0);
            while frame != Value::NONE {
                site = combine(site, machine.heap.slot(frame, 0).0) | 1;
                frame = machine.heap.slot(frame, 1);
            }
            Ok(site)
        })
    }

    fn offer(&self, choice: &Position) -> Vec<Option<u64>> {
        (0..choice.progress.standing.count).map(|index| self.game.move_key(choice, index)).collect()
    }

    fn outline(&self, position: &Position, root: Root) -> Outline {
        position.look(&self.game.program.image, |machine| {
            Ok(Outline::of(&machine.heap, machine.root(root), machine.root(Root::Game)))
        })
    }

    fn contents(&self, position: &Position) -> u64 {
        self.outline(position, Root::Game).contents
    }

    fn refusal(&self, position: &Position, reason: &str) -> Refusal {
        Refusal {
            place: self.game.program.image.place(position.progress.line),
            reason: reason.to_owned(),
        }
    }
}
