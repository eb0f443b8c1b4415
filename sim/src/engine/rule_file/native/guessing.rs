//! Refuses bots that look ahead in a file with secrets, unless they can guess at those.

use ludometer_compiler::{Refusal, Secrets};
use ludometer_rules::{Cpu, Game, Next};

use super::builder::Builder;
use super::form::Form;
use super::refusal::{attempt, carefully_if_need_be};
use super::root::Root;
use crate::play::playout::{Decision, Observer, play_out};
use crate::play::streams::Stream;
use crate::{Bot, Error, Result};

/// The random games, of so many turns at most, in which some guess must differ from the truth.
const GAMES: u64 = 200;
const TURNS: u32 = 200;

pub(super) fn check_guesses<G: Form>(builder: &Builder<G>, bots: &[Bot]) -> Result<()> {
    let rules = &builder.opening.rules;
    let never_redeals = builder.forecast(bots).and_then(|()| match rules.secrets() {
        Secrets::Guessed => {
            carefully_if_need_be(builder.verdict()?, |it| never_redeals(&builder.root(it)))
        }
        _ => Ok(false),
    });
    match never_redeals {
        Ok(false) => leak(builder).map_or(Ok(()), |leak| Err(Error::input(leak.to_string()))),
        Ok(true) => Err(Error::input(
            "`determinize` changed nothing in any sample game, so bots would see every secret; have \
             it redeal what the seat cannot see, or write `hidden = False` in its place",
        )),
        Err(refusal) if refusal.is_in_guess() => Err(Error::input(refusal.to_string())),
        Err(refusal) => Err(Error::input(format!(
            "{refusal} (only compiled code can look ahead in a game with secrets)"
        ))),
    }
}

fn leak<G: Form>(builder: &Builder<G>) -> Option<Refusal> {
    let find = |is_careful| {
        let (root, mut chance) = (builder.root(is_careful), Stream::new(0, 0));
        root.at_start.game.compiled().find_leak(&mut |bound| chance.below(bound))
    };
    let leak = attempt(|| find(builder.verdict().ok()?)).ok()??;
    Some(attempt(|| find(true)).ok().flatten().unwrap_or(leak))
}

/// Whether there are decisions, and no guess at one differs from it.
fn never_redeals<G: Form>(Root { at_start, .. }: &Root<G>) -> bool {
    let mut spy = Spy { chance: Stream::new(1, 0), has_decided: false, has_redealt: false };
    for game in 0..GAMES {
        let (state, chance) = (&mut at_start.start.clone(), &mut Stream::new(0, game));
        play_out(&at_start.game, state, &mut (), TURNS, chance, &mut spy, Cpu::PORTABLE);
    }
    spy.has_decided && !spy.has_redealt
}

struct Spy {
    chance: Stream,
    has_decided: bool,
    has_redealt: bool,
}

impl<G: Form> Observer<G> for Spy {
    fn chose(&mut self, decision: &Decision<'_, G>, _: u32) {
        let Some(truth) = G::asking(decision.state).filter(|_| decision.count > 1) else { return };
        let (game, below) = (decision.game.compiled(), &mut |bound| self.chance.below(bound));
        // After a swap, the file's own seat is not the one that decides.
        if let Next::Choose { seat, .. } = game.next(truth, &mut ()) {
            (self.has_decided, self.has_redealt) =
                (true, game.redealt(truth, seat, below) != *truth);
        }
    }

    fn is_done(&self) -> bool {
        self.has_redealt
    }
}
