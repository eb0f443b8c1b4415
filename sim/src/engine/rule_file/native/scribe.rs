//! What is noted of a compiled game as the loop plays it.

use ludometer_rules::{Act, Label, Seat, Tally, Turn};

use super::counter::Counter;
use super::form::Form;
use super::root::Root;
use crate::play::playout::{Decision, Observer, Source};
use crate::replay::Relay;

/// Keeps whatever is wanted of a game beside its row.
pub(super) struct Scribe<'a> {
    pub(super) tallies: Option<Counter<'a>>,
    pub(super) relay: Option<Relay<'a>>,
    /// If the relay's watcher wants them.
    pub(super) figures: Option<StepFigures>,
    pub(super) choices: Option<&'a mut Vec<u32>>,
}

/// What a step has counted.
#[derive(Default)]
pub(super) struct StepFigures {
    counts: Vec<(String, i64)>,
    /// How many of those belong to the step's own turn, if it has ended that.
    own: Option<usize>,
}

impl<'a> Scribe<'a> {
    pub(super) fn unwatched(tallies: Option<Counter<'a>>) -> Self {
        Self { tallies, relay: None, figures: None, choices: None }
    }

    /// The position from which a game is played, with what was counted on the way there.
    pub(super) fn start<G: Form>(&mut self, Root { at_start, written }: &Root<G>) -> G::State {
        if self.tallies.is_none() && self.figures.is_none() {
            return at_start.start.clone();
        }
        let mut state = at_start.game.start();
        for &(seat, choice) in written {
            self.apply(&at_start.game, &mut state, seat, Act::Move(choice));
            self.tell_counts(true);
        }
        state
    }

    /// Tells what the last step counted for its own turn, or else for the `next` one too.
    fn tell_counts(&mut self, next: bool) {
        if let (Some(relay), Some(StepFigures { counts, own })) =
            (&mut self.relay, &mut self.figures)
        {
            let due = own.take().filter(|_| !next).unwrap_or(counts.len());
            counts.drain(..due).for_each(|(name, amount)| relay.watcher.tallied(&name, amount));
        }
    }
}

/// A rule file declares no names, and so counts nothing by their numbers.
impl Tally for StepFigures {
    fn add(&mut self, _: usize, _: Seat, _: i32) {}

    fn add_at(&mut self, _: usize, _: Seat, _: i32, _: u32) {}

    fn add_labelled(&mut self, label: &Label, _: Seat, amount: i64) {
        self.counts.push((label.name.clone(), amount));
    }

    fn end_turn(&mut self) {
        self.own.get_or_insert(self.counts.len());
    }
}

impl<G: Form> Observer<G> for Scribe<'_> {
    #[inline]
    fn pick(
        &mut self,
        decision: &Decision<'_, G>,
        earlier: usize,
        source: &mut impl Source<G>,
    ) -> u32 {
        let Some(relay) = &mut self.relay else { return source.choose(decision) };
        relay.pick_at((decision, earlier), source, || G::asking(decision.state)?.line())
    }

    #[inline]
    fn chose(&mut self, decision: &Decision<'_, G>, index: u32) {
        let Some(relay) = &mut self.relay else { return };
        if let Some(choices) = self.choices.as_mut().filter(|_| decision.count > 1) {
            choices.push(index);
        }
        if !G::asking(decision.state).is_some_and(|it| it.is_untold_pass()) {
            relay.chose(decision, index);
        }
    }

    #[inline]
    fn rolled(&mut self, seat: Seat, face: u32) {
        self.relay.iter_mut().for_each(|relay| Observer::<G>::rolled(relay, seat, face));
    }

    #[inline]
    fn apply(&mut self, game: &G, state: &mut G::State, seat: Seat, act: Act<G::Move>) -> Turn {
        match (&mut self.tallies, &mut self.figures) {
            (Some(tallies), _) => tallies.apply(game, state, seat, act),
            (None, Some(figures)) => {
                let turn = game.apply_counting(state, seat, act, figures);
                self.tell_counts(turn == Turn::Continues);
                turn
            }
            (None, None) => act.apply(game, state),
        }
    }

    #[inline]
    fn turn_ended(&mut self, game: &G, state: &G::State) {
        let Some(relay) = &mut self.relay else { return };
        if let Some(lead) = self.figures.as_ref().and_then(|_| game.evaluate(state, Seat::FIRST)) {
            relay.watcher.evaluated(lead);
        }
        relay.turn_ended(game, state);
        self.tell_counts(true);
    }

    #[inline]
    fn is_done(&self) -> bool {
        self.relay.as_ref().is_some_and(|relay| relay.watcher.is_done())
    }
}
