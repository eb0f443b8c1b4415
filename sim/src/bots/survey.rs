//! What some random games show of a game, from which `expert` picks its method.
//!
//! They have a seed of their own, so a survey depends on nothing but the game.

use ludometer_rules::{Act, Cpu, Game, Outcome, Seat, Sides, Turn};
use rustc_hash::FxHashSet;

use super::guesses::Redealer;
use super::key::{Key, key_of};
use super::moments::Moments;
use crate::play::playout::{Decision, Observer, play_out};
use crate::play::streams::Stream;

/// Games are played until they have come to so many moves and rolls, or are so many.
const STEPS: u32 = 20_000;
const MAX_GAMES: u32 = 400;
const RARE: f64 = 0.03;
/// The most turns of a playout.
pub(super) const MAX_TURNS: u32 = 1000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Survey {
    /// Whether dice are rolled once play has begun.
    pub(super) has_dice: bool,
    /// Whether some game ends without a winner.
    pub(super) has_losses: bool,
    /// The mean turns of a game, moves and rolls of a turn, and moves on offer at a choice.
    pub(super) turns: f64,
    pub(super) steps: f64,
    pub(super) branching: f64,
    /// About how many positions there are, if they are so few that most came up again.
    pub(super) positions: Option<u32>,
    /// Whether a seat makes the same move again in a game, other than rarely.
    pub(super) do_moves_recur: bool,
    /// Of the first seat's evaluations between turns, and of its final lead in points.
    pub(super) evaluations: Moments,
    pub(super) leads: Moments,
    /// Whether there is an evaluation, and it has not been found to mislead.
    pub(super) trusts_evaluation: bool,
    /// Whether moves have keys.
    pub(super) has_keys: bool,
    /// Whether each step is a request to CPython.
    pub(super) is_remote: bool,
}

impl Survey {
    /// For a rule file that CPython plays too slowly to survey. Its evaluation is taken on trust.
    pub(crate) fn assumed(has_dice: bool, has_evaluation: bool, branching: f64) -> Self {
        let spread = |deviation: f64| [-deviation, deviation].into_iter().collect();
        Self {
            has_dice,
            has_losses: true,
            turns: 30.0,
            steps: 2.0,
            branching,
            positions: None,
            do_moves_recur: true,
            // A file's evaluations are scaled to about this.
            evaluations: spread(65_536.0),
            leads: spread(10.0),
            trusts_evaluation: has_evaluation,
            has_keys: false,
            is_remote: true,
        }
    }

    #[inline(never)]
    pub(super) fn of<G: Game>(game: &G) -> Self {
        let (mut log, mut leads) = (Log::default(), Moments::default());
        let (mut games, mut turns, mut has_losses) = (0, 0, false);
        while log.steps < STEPS && games < MAX_GAMES {
            let (state, moves) = (&mut game.start(), &mut G::Moves::default());
            let chance = &mut Stream::new(0, games.into());
            let watched = &mut Watched { log: &mut log, redealer: Redealer::new(games.into()) };
            let stop = play_out(game, state, moves, MAX_TURNS, chance, watched, Cpu::PORTABLE);
            (games, turns) = (games + 1, turns + stop.turns);
            has_losses |= stop.outcome == Some(Outcome::Draw);
            let points = stop.outcome.and_then(|_| game.points(state));
            let lead = points.map(|points| lead(game.sides(), &points, Seat::FIRST));
            lead.into_iter().for_each(|lead| leads.add(lead));
            log.made.clear();
        }
        let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole.max(1));
        Self {
            has_dice: log.has_dice,
            has_losses,
            turns: share(turns, games),
            steps: share(log.steps, turns),
            branching: log.branching.mean,
            positions: Some(log.positions.len() as u32).filter(|it| 2 * it < turns),
            do_moves_recur: share(log.repeats, log.choices) > RARE,
            evaluations: log.evaluations,
            leads,
            trusts_evaluation: game.assess(&game.start(), Seat::FIRST).is_some(),
            has_keys: log.has_keys || game.has_secrets(),
            is_remote: false,
        }
    }
}

/// How far the `points` of `seat` are above the mean of its rivals'. A single side has its own mean.
pub(super) fn lead(sides: Sides, points: &[f64], seat: Seat) -> f64 {
    let mean = |are_partners| {
        let seats = Seat::all(points.len());
        let seats = seats.filter(|&it| sides.are_partners(it, seat) == are_partners);
        seats.map(|it| points[it.index()]).collect::<Moments>().mean
    };
    mean(true) - mean(false)
}

#[derive(Default)]
struct Log {
    steps: u32,
    choices: u32,
    repeats: u32,
    branching: Moments,
    has_dice: bool,
    has_keys: bool,
    evaluations: Moments,
    positions: FxHashSet<Key>,
    /// The moves of the game in play.
    made: FxHashSet<(Seat, Option<u64>)>,
}

/// One game of the survey.
struct Watched<'a, G: Game> {
    log: &'a mut Log,
    redealer: Redealer<G>,
}

impl<G: Game> Observer<G> for Watched<'_, G> {
    fn chose(&mut self, decision: &Decision<'_, G>, index: u32) {
        self.redealer.chose(decision, index);
        let (log, key) =
            (&mut *self.log, decision.game.move_key(decision.state, decision.nth(index)));
        let is_new = log.made.insert((decision.seat, key));
        log.has_keys |= key.is_some();
        if decision.count > 1 {
            log.branching.add(decision.count.into());
            (log.choices, log.repeats) = (log.choices + 1, log.repeats + u32::from(!is_new));
        }
    }

    fn rolled(&mut self, _: Seat, _: u32) {
        self.log.has_dice |= !self.log.made.is_empty();
    }

    fn apply(&mut self, game: &G, state: &mut G::State, seat: Seat, act: Act<G::Move>) -> Turn {
        self.log.steps += 1;
        self.redealer.apply(game, state, seat, act)
    }

    fn turn_ended(&mut self, game: &G, state: &G::State) {
        self.log.positions.insert(key_of(state));
        if game.outcome(state, &mut G::Moves::default()).is_none()
            && let Some(evaluation) = game.assess(state, Seat::FIRST)
        {
            self.log.evaluations.add(evaluation.into());
        }
    }
}
