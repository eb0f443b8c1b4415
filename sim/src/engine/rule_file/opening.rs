//! Where a rule file's games start, found by playing the written moves in the game itself.

use std::sync::Arc;

use ludometer_rules::{Amended, Amendments, Game, Inputs, play_written};

use super::loaded::LoadedRules;
use crate::bots::Survey;
use crate::play::guard::{fail, guard};
use crate::play::start::GameAtStart;
use crate::play::turn_order::TurnOrder;
use crate::python::Live;
use crate::python::protocol::{Question, Sitting, Watch};
use crate::replay::Detail;
use crate::{Bot, Error, Result, Start};

/// How far the amendments have come in a live game.
pub(super) type LiveState = <Amended<Live> as Game>::State;

pub(super) struct Opening {
    pub(super) rules: Arc<LoadedRules>,
    pub(super) amendments: Amendments,
    pub(super) inputs: Inputs,
    /// In its canonical spelling.
    pub(super) start: Start,
    /// The choices that the file sees of those moves.
    pub(super) prefix: Vec<u32>,
    pub(super) state: LiveState,
    pub(super) turns: u32,
    order: TurnOrder,
    pub(super) is_over: bool,
    /// The legal first moves. A game with dice has none.
    pub(super) moves: Vec<String>,
}

impl Opening {
    pub(super) fn new(
        rules: &Arc<LoadedRules>,
        amendments: Amendments,
        asked: &Start,
    ) -> Result<Self> {
        if asked.position.is_some() {
            return Err(Error::input(
                "a rule file has no notation for positions; reach one with --after, or an option",
            ));
        }
        let (inputs, is_hurried) = (rules.inputs(amendments)?, rules.trial()?.is_none());
        let live = Live::new(rules.module.lease()?, rules.sides, inputs);
        let begun = live.begin(Sitting { is_hurried, ..sitting(rules, &[]) });
        if asked.after.is_some() {
            begun.clone()?;
        }
        let (root, start) = GameAtStart::new(Amended::new(live, amendments), asked)?;
        let is_over = begun.is_ok() && root.game.outcome(&root.start, &mut ()).is_some();
        if is_over && asked.after.is_none() {
            let message = "the game ends before any roll or choice; check its test for the end";
            return Err(Error::input(message).within(&rules.module.source().shown));
        }
        let (prefix, moves) = match asked.after {
            Some(_) => (root.game.inner().ask(Question::ChoicesMade), root.openings()),
            // The first game will meet any fault too, and can be replayed.
            None => (Vec::new(), guard(|| root.openings()).unwrap_or_default()),
        };
        let GameAtStart { start: state, start_turns: turns, start_order: order, .. } = root;
        let rules = Arc::clone(rules);
        Ok(Self { rules, amendments, inputs, start, prefix, state, turns, order, is_over, moves })
    }

    /// Whether bots may have anything to decide.
    pub(super) fn may_choose(&self) -> bool {
        self.rules.may_choose(self.amendments)
    }

    /// Whether one of `bots` looks ahead in guesses.
    pub(super) fn is_guessed_by(&self, bots: &[Bot]) -> bool {
        self.rules.is_guessed_by(bots, self.amendments)
    }

    /// What `expert` goes by where it cannot survey the game.
    pub(super) fn assumed_survey(&self) -> Survey {
        let branching = self.rules.trial().ok().flatten().map_or(2.0, |trial| trial.branching);
        Survey::assumed(self.inputs.has_dice(), self.rules.facts.has_evaluation, branching)
    }

    /// Some form of the game, whose `start` is this position.
    pub(super) fn root<G: Game>(&self, game: G, start: G::State) -> GameAtStart<G> {
        GameAtStart { game, start, start_turns: self.turns, start_order: self.order }
    }

    /// The game itself, in a worker of its own.
    pub(super) fn live(&self) -> Amended<Live> {
        let lease = self.rules.module.lease().unwrap_or_else(|error| fail(error));
        Amended::new(Live::new(lease, self.rules.sides, self.inputs), self.amendments)
    }

    /// A game of which nothing more is wanted than its steps.
    pub(super) fn sitting(&self) -> Sitting<'_> {
        sitting(&self.rules, &self.prefix)
    }

    /// Begins a `game`, and makes the written moves. `heed` is shown each position on the way.
    pub(super) fn begin(
        &self,
        game: &Amended<Live>,
        sitting: Sitting<'_>,
        mut heed: impl FnMut(&LiveState),
    ) -> LiveState {
        game.inner().begin(sitting).unwrap_or_else(|error| fail(error));
        let mut state = game.start();
        heed(&state);
        for word in self.start.after.iter().flat_map(|after| after.split(' ')) {
            play_written(game, &mut state, word).unwrap_or_else(|error| fail(error.into()));
            heed(&state);
        }
        state
    }
}

fn sitting<'a>(rules: &LoadedRules, prefix: &'a [u32]) -> Sitting<'a> {
    Sitting {
        title: rules.module.id(),
        prefix,
        tracking: None,
        watch: Watch { detail: Detail::Steps, notation: false },
        tallies: false,
        is_audited: false,
        is_hurried: false,
    }
}
